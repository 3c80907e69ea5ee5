//! How large a game is, and whether the limits admit it.

use std::fmt;

use super::{Board, Game, Player};
use crate::base::error::Result;
use crate::base::input::source::InputLimits;

/// How large a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Size {
    /// The number of vertices. On a board, it is the number of points that take up memory.
    pub vertices: u64,
    /// The number of edges or arcs, or in a hypergraph the number of sets. On a board, it is 0.
    pub edges: u64,
    /// The size of the board, if the game is played on one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<BoardSize>,
}

/// How large a square board is, and what lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct BoardSize {
    /// The number of points on a side.
    pub side: u64,
    /// How many stones the first player has, and how many the second.
    pub stones: [u64; 2],
    /// The number of points with no stone.
    pub free: u64,
}

impl fmt::Display for BoardSize {
    /// Such as "19 × 19, 40 stones, 321 free".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { side, free, .. } = self;
        let stones = self.stones[0].saturating_add(self.stones[1]);
        let noun = if stones == 1 { "stone" } else { "stones" };
        write!(f, "{side} × {side}, {stones} {noun}, {free} free")
    }
}

impl Size {
    pub(crate) fn of_graph(vertices: u64, edges: u64) -> Self {
        Self {
            vertices,
            edges,
            board: None,
        }
    }

    /// `stored` counts the points that differ from the background, and any others that are vertices.
    pub(crate) fn of_board(side: u64, stones: [u64; 2], stored: u64) -> Self {
        let area = side.saturating_mul(side);
        let free = area.saturating_sub(stones[0]).saturating_sub(stones[1]);
        Self {
            board: Some(BoardSize { side, stones, free }),
            ..Self::of_graph(stored, 0)
        }
    }

    pub(crate) fn of(game: &Game) -> Self {
        let (vertices, edges) = (game.num_vertices(), game.num_edges() + game.sets().len());
        let Some(board) = game.board() else {
            return Self::of_graph(vertices as u64, edges as u64);
        };
        let unlisted_vertices = match board.background() {
            None if vertices > 0 => board.count(None),
            _ => 0,
        };
        let stored = board.listed().len() as u64 + unlisted_vertices;
        let stones = Player::BOTH.map(|player| board.count(Some(player)));
        Self::of_board(board.size().into(), stones, stored)
    }

    pub(crate) fn total(self) -> u64 {
        self.vertices.saturating_add(self.edges)
    }
}

impl InputLimits {
    pub(crate) fn admit_game(&self, size: Size) -> Result<()> {
        let Some(board) = size.board else {
            return self.admit_graph(size.vertices, size.edges);
        };
        self.admit(size.vertices, "points to store")?;
        Board::admit_side(board.side).map(drop)
    }
}
