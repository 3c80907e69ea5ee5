//! A page that holds one solved game, and needs neither a server nor the engine.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::{GraphTable, Table, shell};
use crate::base::budget::{Budget, SearchLimits, Stop};
use crate::base::error::{ErrorKind, Result, Setting};
use crate::base::output::script_json;
use crate::game::{Move, Pieces};
use crate::teach::Subject;
use crate::teach::subject::Matter;

pub(super) const EXPORT_TIME: Duration = Duration::from_secs(60);

/// How a handout opens.
#[derive(Default, Serialize)]
pub(super) struct Handout {
    pub title: String,
    pub moves: Vec<Move>,
    pub side: usize,
}

pub(super) fn recorded(table: &dyn Table, handout: &Handout, budget: &Budget) -> Result<String> {
    let recording = table.record(&handout.moves, budget)?;
    let data = json!({"board": table.board(), "recording": recording, "handout": handout});
    Ok(shell::page(
        include_str!("assets/exported.js"),
        &script_json(&data),
    ))
}

/// Whether the subject is a formula that is small enough to export as geography, and its game has stones,
/// which make far more positions.
fn is_cheaper_as_geography(subject: &Subject) -> bool {
    const MOST_VARIABLES: usize = 12;
    let Matter::Formula(formula, reduction) = &subject.matter else {
        return false;
    };
    let has_stones = reduction.target().kind().about().pieces == Pieces::Stones;
    has_stones && reduction.gadgets().is_none() && formula.num_variables() <= MOST_VARIABLES
}

/// Solves a game, and writes it as one HTML file that needs nothing else. Without a time limit it gets 60 s.
pub fn export(subject: &Subject, limits: &SearchLimits) -> Result<String> {
    let (table, budget) = (GraphTable::of(subject)?, limits.start_or(EXPORT_TIME));
    recorded(&table, &Handout::default(), &budget).map_err(|error| {
        if error.kind() == ErrorKind::Stopped(Stop::Interrupted) {
            return error.with_cause("the export was interrupted");
        }
        let error = error.advise("play it without {}", [Setting::Export]);
        match is_cheaper_as_geography(subject) {
            true => error.advise("export it with {} geography", [Setting::To]),
            false => error,
        }
    })
}
