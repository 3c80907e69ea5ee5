//! Edge geography to its undirected form. The theorem is Fraenkel, Scheinerman and Ullman's (1993).
//!
//! ```text
//!          2 ─── 3
//!         ╱     ╱ ╲
//! u ─── 0 ─── 1 ─── 4 ─── v
//! ```
//!
//! Invariant: each piece plays as the arc u → v. Forward it takes five moves, so whoever steps in
//! also steps out, and either player can force that or win inside. Backward, v–4 loses to 4–1.

use crate::game::Kind;
use crate::game::equivalence::hints::Piece;
use crate::reductions::provenance::{Builder, Compiled, Role, Size};

/// Arc i becomes this many edges, numbered from i times as many. The first leads in, and the last out.
pub(crate) const PIECE_EDGES: u32 = 8;

pub(crate) fn size(directed: Size) -> Size {
    Size {
        vertices: directed.vertices + 5 * directed.edges,
        edges: u64::from(PIECE_EDGES) * directed.edges,
    }
}

pub(crate) fn reduce(directed: &Compiled) -> Compiled {
    let mut graph = Builder::copying(directed, size(Size::of(&directed.game)));
    for (arc, [from, to]) in (0..).zip(directed.game.edges()) {
        let inner = [0, 1, 2, 3, 4].map(|place| graph.vertex(Role::OneWay(arc, place)));
        graph.path(&[from, inner[0], inner[1], inner[3]]);
        graph.path(&[inner[1], inner[4]]);
        graph.path(&[inner[0], inner[2], inner[3], inner[4], to]);
    }
    graph.finish(Kind::UndirectedEdgeGeography, directed.game.setup().clone())
}

pub(crate) fn pieces(directed: &Compiled) -> Vec<Piece> {
    let piece =
        |(arc, [from, _]): (u32, [u32; 2])| (from, arc * PIECE_EDGES, (arc + 1) * PIECE_EDGES - 1);
    (0..).zip(directed.game.edges()).map(piece).collect()
}
