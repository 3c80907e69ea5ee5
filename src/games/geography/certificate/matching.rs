//! Certificates for undirected geography: a matching, and a barrier that shows it cannot be beaten.
//!
//! The loser stands on an unmatched vertex, and the winner always moves along the matching. That
//! fails only if some matching covers the loser's vertex and all that this one does. Tutte's count
//! rules that out: without the barrier, those vertices hold more odd components than it has members.

use petgraph::unionfind::UnionFind;

use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Player, Vertex};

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
    barrier
        .iter()
        .filter(|&&vertex| (vertex as usize) < count)
        .for_each(|&vertex| is_present[vertex as usize] = false);
    let mut components = UnionFind::new(count);
    for [a, b] in game
        .edges()
        .filter(|ends| ends.iter().all(|&end| is_present[end as usize]))
    {
        components.union(a, b);
    }
    let (mut is_odd, mut is_whole) = (vec![false; count], vec![true; count]);
    for (vertex, component) in components
        .into_labeling()
        .into_iter()
        .enumerate()
        .filter(|&(vertex, _)| is_present[vertex])
    {
        is_odd[component as usize] ^= true;
        is_whole[component as usize] &= is_covered[vertex];
    }
    let odd = (0..count)
        .filter(|&component| is_odd[component] && is_whole[component])
        .count();
    require(
        odd > barrier.len(),
        "the barrier leaves too few odd components",
    )?;
    Ok(Player::winner(first_wins))
}
