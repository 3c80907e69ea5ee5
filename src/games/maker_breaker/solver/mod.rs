//! Solves Maker–Breaker by a search of what is left of the sets. `docs/maker-breaker.md` lists its rules.

mod board;
mod notes;
mod pairing;
mod rules;
mod search;
mod twins;

use board::Board;
use notes::Notes;
use search::Search;

use crate::base::budget::{Meter, Stop};
use crate::game::search::{Request, Solved};
use crate::game::{Game, Move, Position};

pub(super) fn solve(game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
    let mut search = Search::new(request.techniques, Notes::new(request.certify), meter);
    let win = search.run(Board::of(&Position::new(game)), game.to_move())?;
    Ok(Solved::new(win.winner.is_first(), search.notes.plan(&win)))
}

/// The free vertices that are in an unbroken set, the most promising first.
pub(super) fn promising_moves(position: &Position) -> Vec<Move> {
    let board = Board::of(position);
    let mut cells = board.ranked_cells();
    let mut is_threat = vec![false; cells.len()];
    board
        .threats()
        .for_each(|cell| is_threat[cell as usize] = true);
    cells.sort_by_key(|&cell| !is_threat[cell as usize]);
    cells.into_iter().map(|cell| board.vertex(cell)).collect()
}

/// The vertices that still matter, and a key of the sets that do.
pub(super) fn summary(
    position: &Position,
    meter: &mut Meter,
) -> Result<(Vec<Move>, Vec<u32>), Stop> {
    let board = Board::of(position).minimal(meter)?;
    let key = board.key();
    Ok((board.vertices, key))
}
