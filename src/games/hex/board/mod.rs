//! Hex on its ordinary board, a rhombus of hexagons. Blue joins the first row to the last.
//!
//! A game keeps its board, and the graph that is read off it. That graph is a position of Generalized
//! Hex with the same winner, so the rules, the solvers and the checkers are those of Generalized Hex.

pub(crate) mod equivalence;
mod graph;
mod json;
mod names;
mod picture;
pub(crate) mod proof_data;
mod proofs;
mod sgf;

use super::{HEX, about, terminals};
use crate::base::budget::{Meter, Stop};
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::input::source::InputLimits;
use crate::game::board::Content;
use crate::game::encode::Encoding;
use crate::game::files::json::OwnFields;
use crate::game::files::sgf::Dialect;
use crate::game::picture::board::Look;
use crate::game::proof::Hints;
use crate::game::search::{Endgames, Engine, Request, Solved};
use crate::game::{
    About, Board, BoardGame, Game, GraphGame, LabelledGame, Labels, Move, Player, Point, Position,
};

pub(crate) struct HexBoard;

const SIDES: [&str; 2] = ["the top and the bottom", "the left and the right"];

static ABOUT: About = About {
    is_on_board: true,
    citation: "Reisch 1981",
    ..about("hex-board")
};

/// The game on a board whose size has been admitted.
///
/// Its moves are the free cells, numbered row by row from 0. The source and the target come next, and
/// then a blue stone for each of Blue's other groups.
pub(crate) fn game(board: Board, to_move: Player) -> Game {
    let (graph, setup) = graph::read(&board, to_move);
    Game::from_graph(&HexBoard, graph, setup).on_board(board)
}

/// Each free cell becomes a vertex, even where the board does not list it, and brings about three edges.
pub(crate) fn admit(board: &Board, limits: &InputLimits) -> Result<()> {
    let free = board.count(None);
    limits.admit(free, "free cells")?;
    if board.background().is_none() {
        let edges = limits.admit_implied_edges(3 * free);
        edges.map_err(|cause| cause.after(format!("the board has {free} free cells")))?;
    }
    Ok(())
}

fn board_of(game: &Game) -> &Board {
    game.board().expect("a game of hex-board has its board")
}

/// The same game from the other side: rows become columns, and the players swap colours.
///
/// A full board has exactly one winner, so Blue wins this game exactly when Red wins the given one.
#[cfg(test)]
pub(crate) fn transposed(original: &Game) -> Game {
    let board = board_of(original);
    let swapped = |content: Content| content.map(|player| !player);
    let mirrored =
        |&(Point { x, y }, held): &(Point, Content)| (Point { x: y, y: x }, swapped(held));
    let points: Vec<_> = board.listed().iter().map(mirrored).collect();
    let mirror = Board::new(board.size(), swapped(board.background()), &points);
    game(mirror.expect("the board is square"), !original.to_move())
}

/// The board with a stone for each move that has been made.
fn board_after(position: &Position) -> Board {
    let board = board_of(position.game());
    let now = |&(point, held): &(Point, Content)| {
        let taken = board
            .free_index(point)
            .and_then(|cell| position.owner(cell as Move));
        (point, held.or(taken))
    };
    let mut points: Vec<_> = board.listed().iter().map(now).collect();
    if board.background().is_none() {
        let stone = |made: Move| Some((board.free_point(made.into())?, position.owner(made)));
        points.extend(position.history().filter_map(stone));
    }
    Board::new(board.size(), board.background(), &points).expect("each move took a free cell")
}

impl GraphGame for HexBoard {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn rules_in_words(&self) -> String {
        "Blue and Red take turns placing a stone on a free cell. Blue wins by joining the top of the \
         board to the bottom, and Red by joining the left side to the right."
            .to_owned()
    }

    fn is_legal(&self, position: &Position, made: Move) -> bool {
        HEX.is_legal(position, made)
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        HEX.moves(position)
    }

    /// Red has cut every path of Blue's exactly when Red's stones join the sides.
    fn winner(&self, position: &Position) -> Option<Player> {
        HEX.winner(position)
    }

    fn ending_in_words(&self, winner: Player) -> String {
        format!("{} are joined", SIDES[winner.index()])
    }

    fn outcome_in_words(&self, game: &Game, winner: Player) -> Option<String> {
        let [mover, joiner] = [game.to_move(), winner].map(|player| ABOUT.player_name(player));
        Some(format!(
            "With {mover} to move, {joiner} joins {}.",
            SIDES[winner.index()]
        ))
    }

    fn solve(&self, game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
        HEX.solve(game, request, meter)
    }

    fn has_engine(&self, engine: Engine) -> bool {
        HEX.has_engine(engine)
    }

    fn remaining_game(&self, position: &Position) -> Option<Game> {
        Some(game(board_after(position), position.to_move()))
    }

    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        HEX.ranked_moves(position)
    }

    fn nearest_moves(&self, position: &Position) -> Vec<Move> {
        HEX.nearest_moves(position)
    }

    fn summary(
        &self,
        position: &Position,
        endgames: &Endgames,
        meter: &mut Meter,
    ) -> Result<(Vec<Move>, Vec<u32>), Stop> {
        HEX.summary(position, endgames, meter)
    }

    fn own_fields(&self) -> Option<&dyn OwnFields> {
        Some(self)
    }

    fn board_game(&self) -> Option<&dyn BoardGame> {
        Some(self)
    }

    fn read_hints(&self, method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
        proofs::read_hints(method, file)
    }

    fn encoding(&self) -> Option<&dyn Encoding> {
        HEX.encoding()
    }
}

impl BoardGame for HexBoard {
    fn on_board(&self, board: Board, to_move: Player) -> Result<Game> {
        admit(&board, &InputLimits::default())?;
        Ok(game(board, to_move))
    }

    fn dialect(&self) -> &'static dyn Dialect {
        &Self
    }

    fn look(&self) -> &'static dyn Look {
        &Self
    }

    fn move_at(&self, game: &Game, point: Point) -> Option<Move> {
        board_of(game).free_index(point).map(|cell| cell as Move)
    }

    fn point_of(&self, game: &Game, made: Move) -> Option<Point> {
        board_of(game).free_point(made.into())
    }

    fn point_name(&self, _size: u32, point: Point) -> String {
        names::name(point)
    }

    fn point_named(&self, size: u32, name: &str) -> Option<Point> {
        names::point(name).filter(|point| point.x < size && point.y < size)
    }

    fn graph(&self, game: &Game) -> Option<LabelledGame> {
        let (on_board, [source, target]) = (game.clone(), terminals(game));
        let label = move |vertex| match on_board.point_name(vertex) {
            Some(name) => name,
            None if vertex == source => "s".to_owned(),
            None if vertex == target => "t".to_owned(),
            None => format!("group-{}", vertex - target),
        };
        Some(LabelledGame {
            labels: Some(Labels::new(label)),
            ..LabelledGame::bare(game.off_board(&HEX))
        })
    }
}

#[cfg(test)]
mod tests;
