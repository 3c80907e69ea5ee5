//! A ladder as JSON.

use std::io::{self, Write};

use super::setup::named_prey;
use super::{BLACK, COLOURS, GoLadder, WHITE, board_of, ladder, prey_of};
use crate::base::error::{Error, Result};
use crate::base::input::json::Object;
use crate::base::input::reader::Reader;
use crate::game::files::json::OwnFields;
use crate::game::files::points::{PointList, read_board, read_point, read_points, write_points};
use crate::game::files::raw_graph::GameDetails;
use crate::game::{Game, Player, Point};

const LISTS: [PointList; 2] = [(COLOURS[0], Some(BLACK)), (COLOURS[1], Some(WHITE))];

fn hunter(object: &Object) -> Result<Player> {
    let Some(name) = object.optional::<String>("to_move")? else {
        return Ok(BLACK);
    };
    let is_named = |player: &Player| COLOURS[player.index()].eq_ignore_ascii_case(&name);
    let unknown = || format!("`to_move`: expected black or white, found `{name}`");
    let found = Player::BOTH.into_iter().find(is_named);
    found.ok_or_else(|| object.error("to_move", unknown()))
}

/// An error at the place where a stone is listed.
fn stone_error(object: &Object, stone: Point, cause: &str) -> Error {
    let place = COLOURS.into_iter().find_map(|field| {
        let points = read_points(object, field).ok()?;
        Some((field, points.iter().position(|&point| point == stone)?))
    });
    let (field, entry) = place.expect("every stone is listed");
    object.entry_error(field, Some(entry), cause)
}

impl OwnFields for GoLadder {
    fn names(&self) -> &'static [&'static str] {
        &["size", "black", "white", "prey", "to_move"]
    }

    fn read(&self, reader: &mut Reader, object: &Object, given: &GameDetails) -> Result<Game> {
        let mut board = read_board(reader, object, None, &LISTS)?;
        let (prey, hunter) = match &given.prey {
            None => (read_point(object, "prey")?, hunter(object)?),
            Some(name) => {
                let prey = named_prey(&board, name)?;
                (prey, board.at(prey).map_or(BLACK, |owner| !owner))
            }
        };
        board.mark = Some(prey);
        let is_hunter_s = board.contains(prey) && board.at(prey) == Some(hunter);
        let advice = match is_hunter_s {
            true => format!(
                "; to hunt it, give \"to_move\": \"{}\"",
                COLOURS[(!hunter).index()]
            ),
            false => String::new(),
        };
        ladder(board, hunter).map_err(|fault| match fault.stone {
            Some(stone) => stone_error(object, stone, &fault.cause),
            None => object.entry_error("prey", None, &(fault.cause + &advice)),
        })
    }

    fn write(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        let (board, Point { x, y }) = (board_of(game), prey_of(game));
        write!(out, ", \"size\": {}, \"prey\": [{x},{y}]", board.size())?;
        if game.to_move() == WHITE {
            write!(out, ", \"to_move\": \"white\"")?;
        }
        LISTS
            .into_iter()
            .try_for_each(|list| write_points(board, list, out))
    }
}
