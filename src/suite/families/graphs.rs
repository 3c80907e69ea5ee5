//! Random graphs.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::base::rng::Rng;
use crate::game::{Game, Setup, Vertex, graph};
use crate::games::Kind;

/// `degree` arcs out of each vertex, or half as many edges in all. It must be less than `vertices` − 1.
///
/// No edge is a loop, repeats another, or joins the terminals.
pub(crate) fn random_graph(kind: Kind, vertices: usize, degree: usize, rng: &mut Rng) -> Game {
    if kind.has_sets() {
        return random_hypergraph(kind, vertices, degree, rng);
    }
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

/// Different sets of three or four vertices, so many that a vertex is in about `degree` of them.
fn random_hypergraph(kind: Kind, vertices: usize, degree: usize, rng: &mut Rng) -> Game {
    let (mut sets, mut members) = (BTreeSet::<Vec<Vertex>>::new(), 0);
    while members + 3 <= vertices * degree {
        let (length, mut set) = ((3 + rng.below(2)).min(vertices), BTreeSet::new());
        while set.len() < length {
            set.insert(rng.below(vertices) as Vertex);
        }
        if sets.insert(set.into_iter().collect()) {
            members += length;
        }
    }
    let sets = sets.into_iter().collect();
    Game::from_sets(kind.definition(), vertices, sets, Setup::marking(&[]))
}
