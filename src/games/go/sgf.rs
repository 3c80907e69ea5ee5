//! Go in SGF: the names of points, captures in a record, and the choice of the prey.

use itertools::Itertools;

use super::grid::Grid;
use super::setup::{both_names, named_prey};
use super::{BLACK, GoLadder, ladder};
use crate::base::error::{Error, Result, Setting};
use crate::base::input::reader::Reader;
use crate::game::files::raw_graph::GameDetails;
use crate::game::files::sgf::{Dialect, Numbers, Replay, Turn};
use crate::game::{Board, Game, GraphGame, Point};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// On a board up to this size, `tt` is a pass.
const LARGEST_WITHOUT_TT: u32 = 19;

fn around(size: u32, Point { x, y }: Point) -> impl Iterator<Item = Point> {
    let (left, above) = (x.wrapping_sub(1), y.wrapping_sub(1));
    let points = [[x, above], [left, y], [x + 1, y], [x, y + 1]].into_iter();
    points
        .filter(move |&[x, y]| x.max(y) < size)
        .map(Point::from)
}

/// Takes a stone's chain off the board if it has no liberty, and returns the stones that it took.
fn capture(replay: &mut Replay, stone: Point) -> Vec<Point> {
    let (owner, mut chain, mut visited) = (replay.owner(stone), vec![stone], 0);
    let mut seen = rustc_hash::FxHashSet::from_iter([stone]);
    while let Some(&member) = chain.get(visited) {
        visited += 1;
        for point in around(replay.size, member) {
            match replay.owner(point) {
                None => return Vec::new(),
                held if held == owner && seen.insert(point) => chain.push(point),
                _ => {}
            }
        }
    }
    for point in &chain {
        replay.stones.remove(point);
    }
    chain
}

/// The stone of the record's only marked chain.
fn marked_prey(replay: &Replay, board: &Board) -> Result<Point> {
    let marked = replay.marked.iter().map(|&(point, _)| point);
    let stones = marked
        .filter(|&point| board.at(point).is_some())
        .collect_vec();
    let Some(&first) = stones.first() else {
        let error = Error::bad_settings("a ladder needs a prey, and no stone has a triangle");
        return Err(error.advise(
            "name a stone of the prey with {}, such as D4",
            [Setting::Prey],
        ));
    };
    let chain = Grid::of(board, BLACK).chain(first).stones;
    if stones.iter().all(|stone| chain.contains(stone)) {
        return Ok(first);
    }
    let error = Error::bad_settings("several chains have a triangle, so the prey is not clear");
    Err(error.advise("name a stone of the prey with {}", [Setting::Prey]))
}

impl Dialect for GoLadder {
    fn numbers(&self) -> Numbers {
        Numbers {
            game: 1,
            usual_size: 19,
            largest_size: LETTERS.len() as u32,
        }
    }

    fn point(&self, value: &str) -> Option<Point> {
        let place = |letter| LETTERS.iter().position(|&known| known == letter);
        let [x, y] = value.as_bytes().try_into().ok()?;
        Some([place(x)? as u32, place(y)? as u32].into())
    }

    fn value(&self, Point { x, y }: Point) -> String {
        String::from_iter([x, y].map(|place| char::from(LETTERS[place as usize])))
    }

    /// As SGF prescribes, a move is made even if it is suicide or retakes a ko.
    fn play<'a>(&self, replay: &mut Replay<'a>, turn: &Turn<'a>) -> Result<(), String> {
        if turn.value.is_empty() || (turn.value == "tt" && replay.size <= LARGEST_WITHOUT_TT) {
            return Ok(());
        }
        let (stone, enemy) = (replay.place_stone(turn)?, Some(!turn.mover));
        let mut captives = Vec::new();
        for point in around(replay.size, stone) {
            if replay.owner(point) == enemy {
                captives.extend(capture(replay, point));
            }
        }
        capture(replay, stone);
        let open_sides = around(replay.size, stone).filter(|&point| replay.owner(point) != enemy);
        let takes_ko = captives.len() == 1 && open_sides.eq(captives.iter().copied());
        replay.barred = takes_ko.then(|| captives[0]);
        Ok(())
    }

    fn game(&self, reader: &mut Reader, replay: &Replay, given: &GameDetails) -> Result<Game> {
        let mut board = replay.board();
        let prey = match &given.prey {
            Some(name) => named_prey(&board, name)?,
            None => marked_prey(replay, &board)?,
        };
        board.mark = Some(prey);
        let hunter = board.at(prey).map_or(BLACK, |owner| !owner);
        let game = ladder(board.clone(), hunter).map_err(|fault| match fault.stone {
            Some(stone) => reader.error(replay.stones[&stone].1, fault.cause),
            None => reader
                .error(replay.place, fault.cause)
                .advise("take an earlier position with {}", [Setting::AfterMove]),
        })?;

        let [own, other] = [hunter, !hunter].map(|player| self.about().player_name(player));
        if replay.to_move == Some(!hunter) {
            let cause =
                format!("it is {other}'s turn here, but the ladder is read with {own} to move");
            reader.warn(replay.place, cause);
        } else if let Some(ko) = replay.barred
            && Grid::of(&board, hunter).chain(prey).liberties.contains(&ko)
        {
            // The ban would take away one of the hunter's two first moves.
            let cause = format!(
                "{own} may not retake the ko at {} yet, and a ladder cannot begin with such a ban",
                both_names(&board, ko)
            );
            let error = reader.error(replay.place, cause);
            return Err(error.advise("take another position with {}", [Setting::AfterMove]));
        }
        Ok(game)
    }
}
