//! Maker–Breaker as a formula: gates give out the vertices move by move, and then look for a whole set.

use super::{MAKER, MakerBreaker};
use crate::formula::Wire;
use crate::game::encode::{Encoder, Encoding};
use crate::game::{Game, Move, Player, Position};

impl Encoding for MakerBreaker {
    fn longest_play(&self, game: &Game) -> usize {
        Position::new(game).moves().len()
    }

    /// An illegal move counts as a pass, which never helps.
    fn encode(&self, encoder: &mut Encoder, game: &Game, depth: usize) -> Wire {
        let start = Position::new(game);
        let (free, mover) = (start.moves(), game.to_move());
        let mut owns = Player::BOTH.map(|player| -> Vec<Wire> {
            let is_owned = |vertex| encoder.constant(start.owner(vertex) == Some(player));
            (0..game.num_vertices() as Move).map(is_owned).collect()
        });
        for player in [mover, !mover].into_iter().cycle().take(depth) {
            let (own, other) = (player.index(), (!player).index());
            for (&vertex, picked) in free.iter().zip(encoder.choice(player, free.len())) {
                let vertex = vertex as usize;
                let takes = encoder.all([picked, !owns[other][vertex]]);
                owns[own][vertex] = encoder.any([owns[own][vertex], takes]);
            }
        }
        let is_makers = |&vertex: &Move| owns[MAKER.index()][vertex as usize];
        let sets = game.sets().iter();
        let are_made: Vec<Wire> = sets
            .map(|set| encoder.all(set.iter().map(is_makers)))
            .collect();
        encoder.any(are_made)
    }
}
