//! Whether some stones make a ladder.

use rustc_hash::FxHashSet;

use super::grid::Grid;
use super::{COLOURS, GoLadder, names};
use crate::base::error::{Error, Setting};
use crate::game::files::points::off_the_board;
use crate::game::{Board, Game, Player, Point, Setup, graph};

/// Why a board is not a ladder, in words.
#[derive(Debug)]
pub(crate) struct Fault {
    /// The stone that is at fault, unless the choice of prey is.
    pub stone: Option<Point>,
    pub cause: String,
}

/// For messages, since a file has coordinates and a player knows names.
pub(super) fn both_names(board: &Board, point: Point) -> String {
    let name = names::name(board.size(), point);
    format!("{name} ({},{})", point.x, point.y)
}

/// The point that the user has named as the prey.
pub(super) fn named_prey(board: &Board, name: &str) -> Result<Point, Error> {
    let size = board.size();
    names::named(size, name).ok_or_else(|| {
        let corners = [[0, size - 1], [size - 1, 0]].map(|at| names::name(size, at.into()));
        Error::about("{}: ", [Setting::Prey]).followed_by(format!(
            "`{name}` is not a point of this board, which runs from {} to {} and has no column I",
            corners[0], corners[1]
        ))
    })
}

fn check_chains(board: &Board, grid: &Grid) -> Result<(), Fault> {
    let mut breathing = FxHashSet::default();
    for &(stone, owner) in board.listed() {
        let walk = grid.walk(stone, 1, |other| breathing.contains(&other));
        if let Some(owner) = owner.filter(|_| !walk.has_enough) {
            let (colour, place) = (COLOURS[owner.index()], both_names(board, stone));
            return Err(Fault {
                stone: Some(stone),
                cause: format!("the {colour} chain at {place} has no liberty"),
            });
        }
        breathing.extend(walk.stones);
    }
    Ok(())
}

fn check_prey(board: &Board, grid: &Grid, hunter: Player) -> Result<(), String> {
    let prey = board.mark.ok_or("a ladder needs a prey")?;
    let (size, Point { x, y }) = (board.size(), prey);
    if !board.contains(prey) {
        return Err(format!("[{x},{y}] {}", off_the_board(size)));
    }
    let place = both_names(board, prey);
    let Some(owner) = board.at(prey) else {
        return Err(format!("there is no stone at {place} to be the prey"));
    };
    if owner == hunter {
        let [own, other] = [owner, !owner].map(|player| COLOURS[player.index()]);
        return Err(format!(
            "the stone at {place} is {own}, but the prey must be {other} when {own} is to move"
        ));
    }
    match grid.chain(prey).liberties.len() {
        2 => Ok(()),
        1 => Err(format!(
            "the chain at {place} has 1 liberty, but the prey must have exactly 2"
        )),
        count => Err(format!(
            "the chain at {place} has {count} liberties, but the prey must have exactly 2"
        )),
    }
}

/// The ladder in which `hunter` moves first, and chases the chain at the board's mark.
pub(crate) fn ladder(board: Board, hunter: Player) -> Result<Game, Fault> {
    assert_eq!(board.background(), None, "a Go board lists its stones");
    let grid = Grid::of(&board, hunter);
    check_chains(&board, &grid)?;
    check_prey(&board, &grid, hunter).map_err(|cause| Fault { stone: None, cause })?;
    let setup = Setup {
        to_move: hunter,
        ..Setup::marking(&[])
    };
    Ok(Game::from_graph(&GoLadder, graph(0, []), setup).on_board(board))
}
