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

use std::sync::Arc;

use super::{Role, ToGeography, lesson};
use crate::formula::{Cnf, Quantifier};
use crate::game::picture::Style;
use crate::game::{Game, Size};
use crate::games::Kind;
use crate::games::geography::proof_data::GeographyHints;
use crate::reductions::{Builder, Compiled, Explanation, Facts, Instance, LINEAR_SIZE, Reduction};

/// Arc i becomes this many edges, numbered from i times as many. The first leads in, and the last out.
pub(crate) const PIECE_EDGES: u32 = 8;

const DIRECTED: ToGeography = ToGeography(Kind::EdgeGeography);

#[derive(Debug)]
pub(crate) struct ToUndirected;

impl Reduction for ToUndirected {
    fn facts(&self) -> Facts {
        let kind = Kind::UndirectedEdgeGeography;
        Facts {
            name: kind.name(),
            kind,
            from: "edge-geography",
            vertices: "V + 5E",
            edges: "8E",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        size(DIRECTED.size(cnf))
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(reduce(&super::reduce(cnf, DIRECTED.0)))
    }

    fn explanation(&self) -> Explanation {
        let deviation =
            "Whoever enters a piece backward, or turns aside in one, gets stuck inside it.";
        lesson::explanation(
            &[lesson::ON_EDGES, lesson::ONE_WAY_PIECES],
            LINEAR_SIZE,
            Some(deviation),
        )
    }

    fn route_from(&self, kind: Kind) -> Option<fn(&Game) -> Game> {
        (kind == DIRECTED.0).then_some(|game| reduce(&Compiled::given(game, Role::Given)).game)
    }

    fn has_style(&self, _: Style) -> bool {
        true
    }

    fn quantifier(
        &self,
        previous: Option<Quantifier>,
        has: &dyn Fn(&str) -> bool,
    ) -> Option<Quantifier> {
        DIRECTED.quantifier(previous, has)
    }
}

pub(crate) fn size(directed: Size) -> Size {
    Size::of_graph(
        directed.vertices + 5 * directed.edges,
        u64::from(PIECE_EDGES) * directed.edges,
    )
}

pub(crate) fn reduce(directed: &Compiled<Role>) -> Compiled<Role> {
    let mut graph = Builder::copying(directed, size(Size::of(&directed.game)));
    for (arc, [from, to]) in (0..).zip(directed.game.edges()) {
        let inner = [0, 1, 2, 3, 4].map(|place| graph.vertex(Role::OneWay(arc, place)));
        graph.path(&[from, inner[0], inner[1], inner[3]]);
        graph.path(&[inner[1], inner[4]]);
        graph.path(&[inner[0], inner[2], inner[3], inner[4], to]);
    }
    graph.finish(
        Kind::UndirectedEdgeGeography.definition(),
        directed.game.setup().clone(),
    )
}

/// The pieces, and the proof for the directed game that they stand for.
pub(super) fn hints(cnf: &Cnf) -> GeographyHints {
    let directed = super::reduce(cnf, DIRECTED.0);
    let piece =
        |(arc, [from, _]): (u32, [u32; 2])| (from, arc * PIECE_EDGES, (arc + 1) * PIECE_EDGES - 1);
    let pieces = (0..).zip(directed.game.edges()).map(piece).collect();
    GeographyHints::OneWay {
        pieces,
        stages: super::hints(cnf, &directed),
    }
}
