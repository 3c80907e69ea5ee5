//! Hex of every hard kind. Long, narrow graphs and open boards favour different searches, so by
//! default two of them race.

mod board;
mod connections;
mod learning;
mod steps;
mod stones;
pub(crate) mod trees;

use board::Board;
use connections::Plane;
use learning::Order;

use super::Connection;
use crate::base::budget::{Meter, Stop, quick_or, race_methods};
use crate::game::Game;
use crate::game::search::{Engine, Request, Solved};
use crate::games::hex::proof_data::Argument;

/// An open board with more cells than this is out of reach in any order.
const LARGEST_OPEN_BOARD: usize = 200;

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
    let open_board = |meter: &mut Meter| match Plane::new(game, hex) {
        Some(plane) => connections::solve(&plane, hex.to_move, request, meter),
        None => learn(Order::Central, meter),
    };
    let both = |meter: &mut Meter| match board.len() {
        ..=LARGEST_OPEN_BOARD => race_methods(meter, &[&open_board, &outward]),
        _ => outward(meter),
    };
    match request.engine {
        Engine::Connections => open_board(meter),
        Engine::Learning => outward(meter),
        _ if meter.budget().threads() == 1 && board.len() > LARGEST_OPEN_BOARD => outward(meter),
        _ => quick_or(meter, outward, both),
    }
}
