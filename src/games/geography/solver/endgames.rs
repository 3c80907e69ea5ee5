//! Directed geography from the vertices that lead to no cycle.
//!
//! From such a vertex the token never meets its own trail, so the winner does not depend on how it
//! got there. One pass back from the dead ends settles them all.

use crate::game::search::Endgames;
use crate::game::{Game, Vertex};

pub(crate) fn endgames(game: &Game) -> Endgames {
    if !game.is_directed() {
        return Endgames(Vec::new());
    }
    let count = game.num_vertices();
    let mut unsettled_exits = vec![0u32; count];
    game.edges()
        .for_each(|[from, _]| unsettled_exits[from as usize] += 1);
    let mut ready: Vec<Vertex> = (0..count as Vertex)
        .filter(|&at| unsettled_exits[at as usize] == 0)
        .collect();
    let mut mover_wins = vec![None; count];
    while let Some(vertex) = ready.pop() {
        mover_wins[vertex as usize] = Some(
            game.exits(vertex)
                .any(|(_, to)| mover_wins[to as usize] == Some(false)),
        );
        for (_, from) in game.entries(vertex) {
            unsettled_exits[from as usize] -= 1;
            if unsettled_exits[from as usize] == 0 {
                ready.push(from);
            }
        }
    }
    Endgames(mover_wins)
}
