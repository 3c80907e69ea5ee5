//! The audit of a gadget file that is being written in the page.

use std::time::Duration;

use serde::Serialize;

use crate::api::Gadgets;
use crate::audit::{self, Audit, Counterexample, Settings, Source};
use crate::base::budget::SearchLimits;
use crate::base::error::Result;
use crate::formula::Formula;
use crate::game::{Move, Player};

/// A student waits for it, and most mistakes show within a second.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// A counterexample, as a game to play.
#[derive(Serialize)]
struct Exhibit {
    text: String,
    moves: Vec<Move>,
    /// The side that the formula says should win.
    side: usize,
}

#[derive(Serialize)]
pub(super) struct Findings {
    verdict: String,
    conclusion: String,
    account: String,
    counterexample: Option<Exhibit>,
}

fn exhibit(found: &Counterexample) -> Option<Exhibit> {
    let Source::Formula(formula) = &found.source else {
        return None;
    };
    // Reading may tidy an odd formula, and QDIMACS then keeps what made it fail.
    let is_same =
        |read: Formula| read.prefix() == formula.prefix() && read.clauses().eq(formula.clauses());
    let readable = Some(formula.to_string()).filter(|text| text.parse().is_ok_and(is_same));
    Some(Exhibit {
        text: readable.unwrap_or_else(|| found.source_text()),
        moves: found.opening.clone(),
        side: Player::winner(found.expected).index(),
    })
}

pub(super) fn run(gadgets: Gadgets, prove: bool, limits: SearchLimits) -> Result<Findings> {
    let settings = Settings {
        prove,
        budget: SEARCH_TIME,
        limits,
        ..Settings::default()
    };
    let report = Audit::new(audit::Subject::gadgets(gadgets), settings)?.run()?;
    let found = report.counterexample.as_ref();
    let evidence = found
        .map(|found| format!("\n\n{found}"))
        .unwrap_or_default();
    Ok(Findings {
        verdict: report.verdict.to_string(),
        conclusion: report.verdict_in_words(),
        account: report.work_in_words() + &evidence,
        counterexample: found.and_then(exhibit),
    })
}
