//! Checks that a game plays a formula, by reading the formula back off the bare graph.
//!
//! The checkers know no gadget and trust no hint: a wrong hint or a wrong gadget makes them refuse.
//! Their time is linear in the graph. `docs/proofs.md` says why they are sound.

mod geography;
mod hex;
pub(crate) mod hints;
mod lemma;
mod one_way;
mod term;

use crate::error::Refusal;
use crate::formula::Cnf;
use crate::game::{Game, Kind, Setup};
use hints::Hints;
pub(crate) use lemma::MOST_CELLS;

/// On success, Blue or the first player wins the game exactly when the formula is true.
pub(crate) fn check(cnf: &Cnf, game: &Game, hints: &Hints) -> Result<(), Refusal> {
    match (hints, game.setup()) {
        (Hints::Hex(stages), Setup::Hex(setup)) if game.kind() != Kind::EdgeHex => hex::check(cnf, game, setup, stages),
        (Hints::Geography(stages), &Setup::Geography { start }) => geography::check(cnf, game, start, stages),
        (Hints::OneWay { pieces, stages }, &Setup::Geography { start })
            if game.kind() == Kind::UndirectedEdgeGeography =>
        {
            geography::check(cnf, &one_way::directed_game(game, start, pieces)?, start, stages)
        }
        _ => Err(Refusal::new(format!("this kind of proof is not for {}", game.kind()))),
    }
}
