//! Node Kayles as a formula: gates follow which vertices are still in the graph.

use super::NodeKayles;
use crate::formula::Wire;
use crate::game::encode::{Encoder, Encoding};
use crate::game::{Game, Player, Vertex};

impl Encoding for NodeKayles {
    /// Whoever first makes an illegal move loses. One move past the depth shows whether the mover is stuck.
    fn encode(&self, encoder: &mut Encoder, game: &Game, depth: usize) -> Wire {
        let mut is_there = vec![encoder.constant(true); game.num_vertices()];
        let mut turns = Vec::new();
        for player in Player::BOTH.into_iter().cycle().take(depth + 1) {
            let picked = encoder.choice(player, game.num_vertices());
            let mut is_taken = Vec::new();
            for (vertex, there) in is_there.iter_mut().enumerate() {
                is_taken.push(encoder.all([picked[vertex], *there]));
                let spared = game
                    .exits(vertex as Vertex)
                    .map(|(_, other)| !picked[other as usize]);
                *there = encoder.all(spared.chain([*there, !picked[vertex]]));
            }
            turns.push((player, encoder.any(is_taken)));
        }
        encoder.last_to_move_wins(turns)
    }
}
