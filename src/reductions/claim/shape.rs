//! Whether a game's graph is planar, and whether it is bipartite. Directions do not count.

use itertools::Itertools;
use petgraph::graph::UnGraph;
use petgraph::unionfind::UnionFind;

use crate::game::{Drawing, Game, Vertex};

/// The general test takes far more time and memory than a drawing does, so it comes second.
pub(super) fn is_planar(game: &Game, drawing: Option<&Drawing>) -> bool {
    let drawing = drawing.filter(|_| !game.has_sets());
    drawing.is_some_and(|drawing| shows_planarity(drawing, game)) || passes_planarity_test(game)
}

/// A set counts as one more vertex, which is joined to its members.
fn passes_planarity_test(game: &Game) -> bool {
    let hubs = (game.num_vertices() as Vertex..).zip(game.sets());
    let spokes = hubs.flat_map(|(hub, set)| set.iter().map(move |&member| [member, hub]));
    let mut edges: Vec<_> = game
        .edges()
        .chain(spokes)
        .filter(|[a, b]| a != b)
        .map(|[a, b]| (a.min(b), a.max(b)))
        .collect();
    edges.sort_unstable();
    edges.dedup();
    rustworkx_core::planar::is_planar(&UnGraph::<(), ()>::from_edges(edges))
}

/// The direction in which an edge leaves a vertex. End 2e is the tail of edge e, and end 2e + 1 its head.
fn angle(drawing: &Drawing, game: &Game, end: u32) -> f32 {
    let (edge, is_head) = (end / 2, end % 2 == 1);
    let [tail, head] = game
        .edge(edge)
        .map(|vertex| drawing.points[vertex as usize]);
    let bends = drawing.bends.get(&edge).map_or(&[][..], Vec::as_slice);
    let (from, to) = if is_head {
        (head, bends.last().unwrap_or(&tail))
    } else {
        (tail, bends.first().unwrap_or(&head))
    };
    let [across, down] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
    down.atan2(across) as f32
}

/// A drawing only suggests an order of the edges round each vertex. Any such order lays the graph on
/// some surface, and by Euler's formula that is a sphere exactly when V − E + F = 2 in each component.
fn shows_planarity(drawing: &Drawing, game: &Game) -> bool {
    if drawing.points.len() != game.num_vertices() {
        return false;
    }
    let vertex = |end: u32| game.edge(end / 2)[end as usize % 2];
    let mut ends: Vec<_> = (0..2 * game.num_edges() as u32)
        .map(|end| (vertex(end), angle(drawing, game, end), end))
        .collect();
    ends.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

    // A face arrives by one end, and goes on to the far end of the next edge in turning order.
    let (mut faces, mut vertices) = (UnionFind::new(ends.len()), 0);
    let mut num_faces = ends.len();
    for around in ends.chunk_by(|a, b| a.0 == b.0) {
        vertices += 1;
        for (arrival, departure) in around.iter().zip(around.iter().cycle().skip(1)) {
            num_faces -= usize::from(faces.union(arrival.2, departure.2 ^ 1));
        }
    }
    let mut components = UnionFind::new(game.num_vertices());
    let merges = game.edges().filter(|&[a, b]| components.union(a, b));
    let num_components = vertices - merges.count();
    vertices + num_faces == game.num_edges() + 2 * num_components
}

/// Each vertex has a copy for either colour. An odd cycle joins the two.
///
/// The members of a set count as joined to each other, so any three of them are an odd cycle.
pub(super) fn is_bipartite(game: &Game) -> bool {
    let mut agreeing = UnionFind::new(2 * game.num_vertices());
    let within_sets = game.sets().iter().flat_map(|set| {
        let members = set.iter().copied().unique().take(3);
        members.array_combinations()
    });
    let edges = game.edges().chain(within_sets);
    for [a, b] in edges.map(|edge| edge.map(|end| 2 * end as usize)) {
        agreeing.union(a, b + 1);
        agreeing.union(a + 1, b);
    }
    (0..game.num_vertices()).all(|vertex| !agreeing.equiv(2 * vertex, 2 * vertex + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::games::Kind;
    use crate::reductions::Target;
    use crate::testing::{cnfs, damaged, for_all, games};

    #[test]
    fn the_planar_reduction_s_drawing_shows_it_and_no_drawing_deceives() {
        let crossed = std::cell::Cell::new(0);
        for_all(
            300,
            (cnfs(4, 4), games(Kind::Geography, 7), 0..u64::MAX),
            |(cnf, random, seed)| {
                let (compiled, rng) = (
                    Target::PlanarGeography.reduction().build(&cnf),
                    &mut Rng::new(seed),
                );
                let drawing = compiled.drawing().unwrap().clone();
                assert!(shows_planarity(&drawing, compiled.game()));
                let points = (0..random.num_vertices())
                    .map(|_| [(); 2].map(|()| rng.below(9) as i32))
                    .collect();
                for (game, drawing) in [
                    (damaged(compiled.game(), rng), drawing),
                    (
                        random,
                        Drawing {
                            points,
                            ..Drawing::default()
                        },
                    ),
                ] {
                    assert_eq!(
                        is_planar(&game, Some(&drawing)),
                        passes_planarity_test(&game)
                    );
                    crossed.set(crossed.get() + u32::from(!passes_planarity_test(&game)));
                }
            },
        );
        assert!(crossed.get() > 50, "{crossed:?}");
    }
}
