//! Hex by a search that learns only what it can prove.
//!
//! **Idea.** Every position that is settled yields a *fact*: that one player wins, using only
//! certain cells. The fact *covers* every position that meets its conditions, however play reached
//! it, and settles those too. After a refuted move, only the cells of the refutation remain to be
//! tried, since any move elsewhere loses in the same way.
//!
//! **Invariant.** Whatever settles a position returns a fact that covers it, derived by one rule
//! from earlier facts. Dead cells, hashes and the order of moves only guide the search, so a mistake
//! in them costs time and never a wrong answer.
//!
//! **Source.** This is the counterpart of clause learning in a SAT solver. `docs/proofs.md` states
//! the rules and the cover test, and says why they are sound.
//!
//! The two terminals are *side* 0 and side 1, and a side's *row* is the set of free cells that touch
//! it, directly or through Blue's stones. Read `position` and `fact` first, and then `search`.

mod dead;
mod fact;
mod line;
mod lookup;
mod order;
mod position;
mod premises;
mod prover;
mod search;

pub(super) use order::Order;

use super::board::Board;
use super::steps::certificate_steps;
use crate::base::budget::{Meter, Stop};
use crate::game::Player;
use crate::game::search::bits::Words;
use crate::game::search::team::team;
use crate::game::search::{Request, Solved};
use crate::games::hex::proof_data::Argument;

pub(super) fn solve(
    board: &Board,
    to_move: Player,
    order: Order,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    // Sets of a fixed width need no allocation, so the search is compiled for several widths.
    let solve_in = match board.len().div_ceil(64) {
        0..=1 => solve_in::<[u64; 1]>,
        2..=4 => solve_in::<[u64; 4]>,
        5..=12 => solve_in::<[u64; 12]>,
        13..=20 => solve_in::<[u64; 20]>,
        21..=28 => solve_in::<[u64; 28]>,
        29..=36 => solve_in::<[u64; 36]>,
        _ => solve_in::<Vec<u64>>,
    };
    solve_in(board, to_move, order, request, meter)
}

fn solve_in<W: Words>(
    board: &Board,
    to_move: Player,
    order: Order,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    let ((winner, last), logs) = team(meter, request.certify, |worker| {
        search::run::<W>(board, to_move, order, request.techniques, worker)
    })?;
    let steps = certificate_steps(&logs, last, &board.original, board.is_reversed);
    Ok(Solved::new(
        winner == Player::BLUE,
        steps.map(Argument::Hex),
    ))
}
