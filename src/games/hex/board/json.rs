//! A Hex board as JSON. A file lists two of `blue`, `red` and `free`, and the third is all the rest.

use std::io::{self, Write};

use super::{HexBoard, admit, board_of, game};
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::input::reader::Reader;
use crate::game::files::json::{OwnFields, to_move, write_to_move};
use crate::game::files::points::{PointList, read_board, read_points, write_points};
use crate::game::files::raw_graph::GameDetails;
use crate::game::{Board, Game, Player, Point};

const LISTS: [PointList; 3] = [
    ("blue", Some(Player::BLUE)),
    ("red", Some(Player::RED)),
    ("free", None),
];

/// The board of a file that has all three lists, which must cover it.
fn fully_listed(reader: &Reader, object: &Object) -> Result<Board> {
    let board = read_board(reader, object, None, &LISTS)?;
    let mut free = read_points(object, "free")?;
    free.sort_unstable();
    let is_unlisted = |&(index, point): &(usize, Point)| free.get(index) != Some(&point);
    let mut stoneless = (0..).map_while(|index| board.free_point(index)).enumerate();
    match stoneless.find(is_unlisted) {
        None => Ok(board),
        Some((_, Point { x, y })) => Err(object.error(
            "free",
            format!(
                "[{x},{y}] is in none of `blue`, `red` and `free`; list it, or leave out the \
                 list that holds all the rest"
            ),
        )),
    }
}

fn board(reader: &Reader, object: &Object) -> Result<Board> {
    let background = match LISTS.map(|(field, _)| object.has(field)) {
        [_, _, false] => None,
        [false, true, true] => Some(Player::BLUE),
        [true, false, true] => Some(Player::RED),
        [true, true, true] => return fully_listed(reader, object),
        [false, false, true] => {
            let cause = "`free` needs `blue` or `red` beside it, to say whose the other cells are";
            return Err(object.error("free", cause));
        }
    };
    read_board(reader, object, background, &LISTS)
}

impl OwnFields for HexBoard {
    fn names(&self) -> &'static [&'static str] {
        &["size", "blue", "red", "free", "to_move"]
    }

    fn read(&self, reader: &mut Reader, object: &Object, _: &GameDetails) -> Result<Game> {
        let board = board(reader, object)?;
        admit(&board, &reader.limits).map_err(|cause| object.error("size", cause))?;
        Ok(game(board, to_move(object)?))
    }

    fn write(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        let board = board_of(game);
        write!(out, ", \"size\": {}", board.size())?;
        write_to_move(game.to_move(), out)?;
        let is_listed = |&(_, content): &PointList| content != board.background();
        let mut lists = LISTS.into_iter().filter(is_listed);
        lists.try_for_each(|list| write_points(board, list, out))
    }
}
