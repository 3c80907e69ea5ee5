//! Certificates for undirected geography: a matching, and a barrier that shows it cannot be beaten.
//!
//! The loser stands on an unmatched vertex, and the winner always moves along the matching. That
//! fails only if some matching covers the loser's vertex and all that this one does. Tutte's count
//! rules that out: without the barrier, those vertices hold more odd components than it has members.

use petgraph::unionfind::UnionFind;

use crate::error::{Refusal, require};
use crate::game::{Game, Player, Vertex};

/// If the matching covers the start, its partner is the first player's opening move.
pub(super) fn winner(
    game: &Game,
    start: Vertex,
    matching: &[[Vertex; 2]],
    barrier: &[Vertex],
) -> Result<Player, Refusal> {
    let count = game.num_vertices();
    let mut is_covered = vec![false; count];
    for (step, &[a, b]) in matching.iter().enumerate() {
        let is_edge = (a as usize) < count && game.exits(a).any(|(_, to)| to == b);
        let is_new = is_edge && [a, b].iter().all(|&end| !std::mem::replace(&mut is_covered[end as usize], true));
        require(is_new, "it is not an edge, or shares a vertex with another")
            .map_err(|cause| Refusal::at(step, cause))?;
    }
    let first_wins = std::mem::replace(&mut is_covered[start as usize], true);

    let mut is_present = vec![true; count];
    is_present[start as usize] = !first_wins;
    let is_removable = |&vertex: &Vertex| is_present.get_mut(vertex as usize).is_some_and(std::mem::take);
    require(barrier.iter().all(is_removable), "the barrier names a vertex twice, or one not in play")
        .map_err(Refusal::new)?;
    let mut components = UnionFind::new(count);
    for [a, b] in game.edges().filter(|ends| ends.iter().all(|&end| is_present[end as usize])) {
        components.union(a, b);
    }
    let (mut is_odd, mut is_whole) = (vec![false; count], vec![true; count]);
    for (vertex, component) in
        components.into_labeling().into_iter().enumerate().filter(|&(vertex, _)| is_present[vertex])
    {
        is_odd[component as usize] ^= true;
        is_whole[component as usize] &= is_covered[vertex];
    }
    let odd = (0..count).filter(|&component| is_odd[component] && is_whole[component]).count();
    require(odd > barrier.len(), "the barrier leaves too few odd components").map_err(Refusal::new)?;
    Ok(Player::winner(first_wins))
}
