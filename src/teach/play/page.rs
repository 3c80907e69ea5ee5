//! The page, whole in one file: with an editor for the server, or with a solved game for export.

use std::time::Duration;

use serde::Serialize;

use super::recording::{MOST_STATES, Recording, record};
use super::source::{Source, presets};
use super::{Board, GraphTable, Table};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result, Setting};
use crate::base::output::{filled, script_json};
use crate::game::Pieces;
use crate::game::picture::{SCRIPT, STYLE_SHEET};
use crate::teach::Subject;
use crate::teach::subject::Matter;

fn page(editor: &str, data: &impl Serialize, script: &str) -> String {
    let style = [STYLE_SHEET, include_str!("assets/page.css")].concat();
    let script = [SCRIPT, include_str!("assets/game.js"), script].concat();
    let parts = [
        ("style", style.as_str()),
        ("editor", editor),
        ("data", &script_json(data)),
        ("script", &script),
    ];
    filled(include_str!("assets/page.html"), &parts)
}

pub(super) fn served(given: Option<Source>) -> String {
    let script = [
        include_str!("assets/growth.js"),
        include_str!("assets/served.js"),
    ]
    .concat();
    page(include_str!("assets/editor.html"), &presets(given), &script)
}

#[derive(Serialize)]
struct Handout {
    board: Board,
    recording: Recording,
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
    const TIME: Duration = Duration::from_secs(60);
    let table = GraphTable::of(subject)?;
    let meter = &mut limits.start_or(TIME).meter();
    let cause = match record(&table.diagram.labelled, meter) {
        Ok(Some(recording)) => {
            let board = table.board();
            let handout = Handout { board, recording };
            return Ok(page("", &handout, include_str!("assets/exported.js")));
        }
        Ok(None) => Error::past_limit(format!(
            "a player can reach more than {MOST_STATES} positions"
        )),
        Err(stop @ Stop::Interrupted) => {
            return Err(Error::stopped(stop, "the export was interrupted"));
        }
        Err(stop) => Error::stopped(stop, format!("solving every position ran {stop}")),
    };
    let error = cause
        .after("cannot export this game")
        .advise("play it without {}", [Setting::Export]);
    Err(match is_cheaper_as_geography(subject) {
        true => error.advise("export it with {} geography", [Setting::To]),
        false => error,
    })
}
