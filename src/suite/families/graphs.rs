//! Random graphs.

use rustc_hash::FxHashSet;

use crate::base::rng::Rng;
use crate::game::{Game, Vertex, graph};
use crate::games::Kind;

/// `degree` arcs out of each vertex, or half as many edges in all. It must be less than `vertices` − 1.
///
/// No edge is a loop, repeats another, or joins the terminals.
pub(crate) fn random_graph(kind: Kind, vertices: usize, degree: usize, rng: &mut Rng) -> Game {
    let is_directed = kind.is_directed();
    let wanted = vertices * degree / if is_directed { 1 } else { 2 };
    let (mut edges, mut seen) = (Vec::new(), FxHashSet::default());
    while edges.len() < wanted {
        let from = if is_directed {
            edges.len() / degree
        } else {
            rng.below(vertices)
        };
        let edge @ [a, b] = [from as Vertex, rng.below(vertices) as Vertex];
        let is_allowed = a != b && !kind.about().joins_first_marks(edge);
        let key = if is_directed || a < b { edge } else { [b, a] };
        if is_allowed && seen.insert(key) {
            edges.push(edge);
        }
    }
    Game::marking_first(kind.definition(), graph(vertices, edges))
}
