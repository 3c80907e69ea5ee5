//! Checks that a game plays a formula, by reading the formula back off the bare graph.
//!
//! The checkers know no gadget and trust no hint: a wrong hint or a wrong gadget makes them refuse.
//! On the games of a reduction their time is linear in the graph. `docs/proofs.md` says why they are sound.

pub(crate) mod hints;

use super::{Game, Kind, Setup};
use crate::base::budget::Budget;
use crate::base::refusal::{Refusal, checking_meter, require};
use crate::formula::Cnf;
use crate::games::geography::equivalence as geography;
use crate::games::geography::equivalence::one_way;
use crate::games::hex::equivalence as hex;
pub(crate) use crate::games::hex::equivalence::lemma::MOST_CELLS;
use hints::Hints;

/// On success, Blue or the first player wins the game exactly when the formula is true.
pub(crate) fn check(cnf: &Cnf, game: &Game, hints: &Hints, budget: &Budget) -> Result<(), Refusal> {
    let (kind, meter) = (
        game.kind(),
        &mut checking_meter(budget, game.num_vertices() + game.num_edges()),
    );
    match (hints, game.setup()) {
        (Hints::Hex(stages), Setup::Hex(setup)) => {
            require(
                kind != Kind::EdgeHex,
                "a proof about cells is not for edge-hex",
            )?;
            hex::check(cnf, game, setup, stages, meter)
        }
        (Hints::Geography(stages), &Setup::Geography { start }) => {
            geography::check(cnf, game, start, stages, meter)
        }
        (Hints::OneWay { pieces, stages }, &Setup::Geography { start }) => {
            require(
                kind == Kind::UndirectedEdgeGeography,
                "one-way pieces are only for undirected-edge-geography",
            )?;
            geography::check(
                cnf,
                &one_way::directed_game(game, start, pieces, meter)?,
                start,
                stages,
                meter,
            )
        }
        _ => Err(Refusal::new("this kind of proof is for another game").within(kind)),
    }
}
