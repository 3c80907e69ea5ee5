//! Directed geography from the vertices that lead to no cycle.
//!
//! From such a vertex the token never meets its own trail, so the winner does not depend on how it
//! got there. One pass back from the dead ends settles them all.

use crate::game::{Game, Player, Position, Vertex};

/// For each vertex that leads to no cycle, whether the player to move there wins. Other games have none.
pub(crate) struct Endgames(Vec<Option<bool>>);

impl Endgames {
    pub fn of(game: &Game) -> Self {
        if game.kind().is_hex() || !game.kind().is_directed() {
            return Self(Vec::new());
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
        Self(mover_wins)
    }

    pub fn mover_wins(&self, token: Vertex) -> Option<bool> {
        *self.0.get(token as usize)?
    }

    pub fn winner(&self, position: &Position) -> Option<Player> {
        let mover = position.to_move();
        self.mover_wins(position.token())
            .map(|wins| if wins { mover } else { !mover })
    }

    /// How many vertices are settled.
    pub(crate) fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }
}
