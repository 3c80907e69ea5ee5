//! Checks a certificate for undirected geography: a matching, and a set of vertices called a barrier.
//!
//! The idea: the winner always moves along the matching. That fails only if some matching covers the
//! loser's first vertex and all that this one does. A count rules that out: without the barrier, those
//! vertices hold more odd components than the barrier has members.
//!
//! The invariant: each vertex that the loser moves to is matched, and its partner is unvisited.
//!
//! The source: the strategy is that of Fraenkel, Scheinerman and Ullman ("Undirected edge geography",
//! 1993), and the count is Tutte's (1947).

use petgraph::unionfind::UnionFind;

use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Player, Vertex};

/// Among the present vertices, counts the components of odd size whose vertices are all covered.
fn count_odd_covered_components(game: &Game, is_present: &[bool], is_covered: &[bool]) -> usize {
    let count = game.num_vertices();
    let mut components = UnionFind::new(count);
    for [a, b] in game.edges() {
        if is_present[a as usize] && is_present[b as usize] {
            components.union(a, b);
        }
    }
    let mut is_odd = vec![false; count];
    let mut is_all_covered = vec![true; count];
    for (vertex, component) in components.into_labeling().into_iter().enumerate() {
        if is_present[vertex] {
            is_odd[component as usize] ^= true;
            is_all_covered[component as usize] &= is_covered[vertex];
        }
    }
    (0..count)
        .filter(|&component| is_odd[component] && is_all_covered[component])
        .count()
}

/// If the matching covers the start, its partner is the first player's opening move.
pub(crate) fn winner(
    game: &Game,
    start: Vertex,
    matching: &[[Vertex; 2]],
    barrier: &[Vertex],
) -> Result<Player, Refusal> {
    let count = game.num_vertices();
    let mut is_covered = vec![false; count];
    let mut cover = |[a, b]: [Vertex; 2]| {
        require(
            (a as usize) < count && game.exits(a).any(|(_, to)| to == b),
            "it is not an edge",
        )?;
        let is_new = [a, b].map(|end| !std::mem::replace(&mut is_covered[end as usize], true));
        require(is_new == [true; 2], "it shares a vertex with another")
    };
    for (step, &pair) in matching.iter().enumerate() {
        cover(pair).map_err(|refusal| refusal.at(step))?;
    }
    let first_wins = std::mem::replace(&mut is_covered[start as usize], true);

    let mut is_present = vec![true; count];
    is_present[start as usize] = !first_wins;
    // A vertex that is named twice, or is not in play, only raises the count that must be beaten.
    for &vertex in barrier {
        if (vertex as usize) < count {
            is_present[vertex as usize] = false;
        }
    }
    let odd = count_odd_covered_components(game, &is_present, &is_covered);
    require(
        odd > barrier.len(),
        "the barrier leaves too few odd components",
    )?;
    Ok(Player::winner(first_wins))
}
