//! Random graphs.

use crate::base::rng::Rng;
use crate::game::{Game, Vertex, graph};
use crate::games::Kind;

/// `degree` arcs out of each vertex, or half as many edges in all. It must be less than `vertices` − 1.
///
/// No edge is a loop, repeats another, or joins the terminals.
pub(crate) fn random_graph(kind: Kind, vertices: usize, degree: usize, rng: &mut Rng) -> Game {
    let wanted = if kind.is_directed() {
        vertices * degree
    } else {
        vertices * degree / 2
    };
    let (mut edges, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    while edges.len() < wanted {
        let from = if kind.is_directed() {
            edges.len() / degree
        } else {
            rng.below(vertices)
        };
        let to = rng.below(vertices);
        let key = if kind.is_directed() {
            [from, to]
        } else {
            [from.min(to), from.max(to)]
        };
        if from != to
            && !kind
                .about()
                .joins_first_marks([from as Vertex, to as Vertex])
            && seen.insert(key)
        {
            edges.push([from as Vertex, to as Vertex]);
        }
    }
    Game::marking_first(kind.definition(), graph(vertices, edges))
}
