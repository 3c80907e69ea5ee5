//! Finds an equivalence proof on a bare graph, with no help from whatever made the graph.
//!
//! **Idea.** A game is cut into stages by trial, from the start of play onward. The stages spell a formula,
//! up to the sign of each variable and to variables that are in no clause. `matching` settles those.
//!
//! **Invariant.** Nothing here is trusted, and nothing knows a particular gadget. A proof counts only once
//! the game's checker has accepted it.

pub(crate) mod geography;
pub(crate) mod hex;
mod matching;

use crate::base::budget::{Budget, Meter};
use crate::base::refusal::{Refusal, checking_meter};
use crate::formula::{Cnf, Lit, Quantifier};
use crate::game::proof::{Hints, WithPrefix};
use crate::game::{LabelledGame, Move};
use crate::games::Kind;

/// The games whose proofs can be found.
pub(crate) const KINDS: [Kind; 3] = [Kind::Geography, Kind::EdgeGeography, Kind::Hex];

/// The formula that a game's stages spell. Variable i is that of the i-th choice, whose first result is "true".
#[derive(Default)]
struct Reading {
    prefix: Vec<Quantifier>,
    clauses: Vec<Vec<Lit>>,
}

/// The names of the first few moves, for a message.
pub(crate) fn named_moves(labelled: &LabelledGame, moves: &[Move]) -> String {
    const MOST: usize = 16;
    let names = moves
        .iter()
        .take(MOST)
        .map(|&made| labelled.move_name(made));
    let more = (moves.len() > MOST).then(|| "…".to_owned());
    Vec::from_iter(names.chain(more)).join(", ")
}

/// `hints` writes the proof, given which choices must have their results exchanged.
fn matched<H: Hints + 'static>(
    reading: &Reading,
    cnf: &Cnf,
    meter: &mut Meter,
    hints: impl FnOnce(&[bool]) -> H,
) -> Result<Box<dyn Hints>, Refusal> {
    let found = matching::find(reading, cnf, meter)?;
    let hints = Box::new(hints(&found.is_exchanged));
    Ok(match found.prefix {
        Some(prefix) => Box::new(WithPrefix { prefix, hints }),
        None => hints,
    })
}

/// A proof that the checker has accepted, or where the search stuck. The labels serve only for that message.
pub(crate) fn find(
    cnf: &Cnf,
    labelled: &LabelledGame,
    budget: &Budget,
) -> Result<Box<dyn Hints>, Refusal> {
    // Trials may take as much work as the check of a game of this size.
    const ROOM_FOR_TRIALS: usize = 1_000_000;
    let game = &labelled.game;
    let meter = &mut checking_meter(budget, game.size() + ROOM_FOR_TRIALS);
    let hints = match game.kind() {
        Kind::Geography | Kind::EdgeGeography => geography::find(cnf, labelled, meter)?,
        Kind::Hex => hex::find(cnf, labelled, meter)?,
        other => {
            return Err(Refusal::new(format!(
                "proofs are found for geography, edge-geography and hex, but not for {other}"
            )));
        }
    };
    hints.follow(cnf, game, meter)?;
    Ok(hints)
}

#[cfg(test)]
mod tests;
