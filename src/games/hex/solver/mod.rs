//! Hex of every hard kind. Long, narrow graphs and open boards favour different searches, so by
//! default two of them race.

mod board;
mod connections;
mod learning;
mod steps;
mod stones;
pub(crate) mod trees;

use std::sync::OnceLock;

use board::Board;
use connections::Plane;
use learning::Order;

use super::Connection;
use crate::base::budget::{Meter, Stop, quick_or, race_methods};
use crate::game::Game;
use crate::game::search::{Engine, Request, Solved};
use crate::games::hex::proof_data::Argument;

/// Without a drawing, an open board with more cells than this is out of reach in any order.
const LARGEST_OPEN_BOARD: usize = 200;
/// A plane graph that was not settled at once is nearly always one for virtual connections.
const FAVOUR_ON_A_PLANE: u32 = 15;

pub(crate) fn solve(
    game: &Game,
    hex: &Connection,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    let Some(board) = Board::new(game, hex, !request.certify, meter)? else {
        return Ok(Solved::new(
            true,
            request.certify.then(|| Argument::Hex(Vec::new())),
        ));
    };
    let learn =
        |order, meter: &mut Meter| learning::solve(&board, hex.to_move, order, request, meter);
    let outward = |meter: &mut Meter| learn(Order::Outward, meter);
    let plane = OnceLock::new();
    let plane = || plane.get_or_init(|| Plane::new(game, hex)).as_ref();
    let open_board = |meter: &mut Meter| match plane() {
        Some(plane) => {
            meter.take_longer_turns(FAVOUR_ON_A_PLANE);
            connections::solve(plane, hex.to_move, request, meter)
        }
        None => learn(Order::Central, meter),
    };
    let is_open = || board.len() <= LARGEST_OPEN_BOARD || plane().is_some();
    let both = |meter: &mut Meter| match is_open() {
        true => race_methods(meter, &[&open_board, &outward]),
        false => outward(meter),
    };
    match request.engine {
        Engine::Connections => open_board(meter),
        Engine::Learning => outward(meter),
        _ if meter.budget().threads() == 1 && !is_open() => outward(meter),
        _ => quick_or(meter, outward, both),
    }
}
