//! Hex to directed Hex, and that to the game on arcs.
//!
//! ```text
//! u ── v      becomes      u ⇄ v      becomes      u → u_out ⇉ v → v_out ⇉ u
//! ```
//!
//! Invariant: Blue answers either of two parallel arcs with the other, so only the arc that stands
//! for a vertex is worth claiming.

use super::hex::{SOURCE, TARGET};
use super::provenance::{Builder, Compiled, Role, Size};
use crate::game::{Kind, Move, Vertex};

/// The terminals come first and have no arc of their own.
const TERMINALS: u32 = 2;

pub(super) fn size_with_arcs(hex: Size) -> Size {
    Size { edges: 2 * hex.edges, ..hex }
}

pub(super) fn with_arcs(hex: &Compiled) -> Compiled {
    let mut board = Builder::copying(hex, size_with_arcs(hex.size()));
    hex.game.edges().for_each(|[a, b]| board.path(&[a, b, a]));
    board.finish(Kind::DirectedHex, hex.game.setup().clone())
}

pub(super) fn size_on_arcs(directed: Size) -> Size {
    let inner = directed.vertices - u64::from(TERMINALS);
    Size { vertices: directed.vertices + inner, edges: inner + 2 * directed.edges }
}

pub(super) fn on_arcs(directed: &Compiled) -> Compiled {
    let mut board = Builder::copying(directed, size_on_arcs(directed.size()));
    let mut exits = vec![SOURCE, TARGET];
    exits.extend((TERMINALS..directed.roles.len() as Vertex).map(|vertex| board.after(&[vertex], Role::Exit(vertex))));
    for [from, to] in directed.game.edges().flat_map(|arc| [arc, arc]) {
        board.path(&[exits[from as usize], to]);
    }
    board.finish(Kind::DirectedEdgeHex, directed.game.setup().clone())
}

impl Compiled {
    /// In any compiled Hex game, the move that claims a vertex of the undirected board.
    pub fn claiming(&self, vertex: Vertex) -> Move {
        if self.game.kind().moves_are_edges() { vertex - TERMINALS } else { vertex }
    }

    /// The reverse of [`Self::claiming`]. For one of two parallel arcs, the other is the error.
    pub fn claimed_by(&self, made: Move) -> Result<Vertex, Move> {
        let inner = (self.game.num_vertices() as u32 - TERMINALS) / 2;
        match made.checked_sub(inner) {
            _ if !self.game.kind().moves_are_edges() => Ok(made),
            Some(parallel) => Err(inner + (parallel ^ 1)),
            None => Ok(made + TERMINALS),
        }
    }
}
