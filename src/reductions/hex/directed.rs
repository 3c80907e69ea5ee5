//! Hex to directed Hex, and that to the game on arcs.
//!
//! ```text
//! u ── v      becomes      u ⇄ v      becomes      u → u_out ⇉ v → v_out ⇉ u
//! ```
//!
//! Invariant: Blue answers either of two parallel arcs with the other, so only the arc that stands
//! for a vertex is worth claiming.

use crate::game::{Connection, Kind, Move, Setup, Vertex};
use crate::reductions::provenance::{Builder, Compiled, Role, Size};

/// The terminals have no arc of their own. In a compiled board they come first.
const TERMINALS: u32 = 2;

pub(crate) fn size_with_arcs(hex: Size) -> Size {
    Size {
        edges: 2 * hex.edges,
        ..hex
    }
}

pub(crate) fn with_arcs(hex: &Compiled) -> Compiled {
    let mut board = Builder::copying(hex, size_with_arcs(Size::of(&hex.game)));
    hex.game.edges().for_each(|[a, b]| board.path(&[a, b, a]));
    board.finish(Kind::DirectedHex, hex.game.setup().clone())
}

pub(crate) fn size_on_arcs(directed: Size) -> Size {
    let inner = directed.vertices - u64::from(TERMINALS);
    Size {
        vertices: directed.vertices + inner,
        edges: inner + 2 * directed.edges,
    }
}

pub(crate) fn on_arcs(directed: &Compiled) -> Compiled {
    let Setup::Hex(hex) = directed.game.setup() else {
        unreachable!("only Hex is reduced this way")
    };
    let mut board = Builder::copying(directed, size_on_arcs(Size::of(&directed.game)));
    let terminals = [hex.source, hex.target];
    let exit = |vertex| {
        if terminals.contains(&vertex) {
            vertex
        } else {
            board.after(&[vertex], Role::Exit(vertex))
        }
    };
    let exits: Vec<Vertex> = (0..directed.roles.len() as Vertex).map(exit).collect();
    for [from, to] in directed.game.edges().flat_map(|arc| [arc, arc]) {
        board.path(&[exits[from as usize], to]);
    }
    let arcs = |stones: &[Vertex]| {
        stones
            .iter()
            .map(|&stone| exits[stone as usize] - exits.len() as u32)
            .collect()
    };
    board.finish(
        Kind::DirectedEdgeHex,
        Setup::Hex(Connection {
            blue: arcs(&hex.blue),
            red: arcs(&hex.red),
            ..hex.clone()
        }),
    )
}

impl Compiled {
    /// In any compiled Hex game, the move that claims a vertex of the undirected board.
    pub fn claiming(&self, vertex: Vertex) -> Move {
        if self.game.kind().moves_are_edges() {
            vertex - TERMINALS
        } else {
            vertex
        }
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
