//! Hex by a search that learns only what it can prove: the counterpart of clause learning.
//!
//! Every position that is settled yields a fact that covers it. The fact settles other positions
//! too, however play reached them, and after a refuted move only its cells remain to be tried.

mod fact;
mod order;
mod position;
mod search;
mod table;

pub(super) use order::Order;

use super::board::Board;
use super::steps::certificate_steps;
use crate::base::budget::{Meter, Stop};
use crate::game::Player;
use crate::game::proof::data::Argument;
use crate::game::search::bits::Words;
use crate::game::search::team::team;
use crate::game::search::{Request, Solved};

pub(super) fn solve(
    board: &Board,
    to_move: Player,
    order: Order,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    let solve_in = match board.len().div_ceil(64) {
        0..=1 => solve_in::<[u64; 1]>,
        2..=4 => solve_in::<[u64; 4]>,
        5..=12 => solve_in::<[u64; 12]>,
        13..=20 => solve_in::<[u64; 20]>,
        21..=28 => solve_in::<[u64; 28]>,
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
