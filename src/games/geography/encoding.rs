//! Geography as a formula: gates follow the token, and mark what it has used up.

use super::{Geography, start};
use crate::formula::Wire;
use crate::game::encode::{Encoder, Encoding};
use crate::game::{Game, Player, Position, Vertex};

impl Encoding for Geography {
    /// Whoever first makes an illegal move loses. One move past the depth shows whether the mover is stuck.
    fn encode(&self, encoder: &mut Encoder, game: &Game, depth: usize) -> Wire {
        let start = start(game);
        let (position, vertices) = (Position::new(game), 0..game.num_vertices() as Vertex);
        let mut at: Vec<Wire> = vertices
            .clone()
            .map(|vertex| encoder.constant(vertex == start))
            .collect();
        let mut spent: Vec<Wire> = (0..game.move_limit() as u32)
            .map(|made| encoder.constant(!position.is_free(made)))
            .collect();
        let mut legal = Vec::new();
        for player in [Player::First, Player::Second]
            .into_iter()
            .cycle()
            .take(depth + 1)
        {
            let possible: Vec<Vertex> = vertices
                .clone()
                .filter(|&vertex| at[vertex as usize] != encoder.constant(false))
                .collect();
            let Some(widest) = possible
                .iter()
                .map(|&vertex| game.steps(vertex).count())
                .max()
            else {
                break;
            };
            let picked = encoder.choice(player, widest);
            let mut arrivals = vec![Vec::new(); at.len()];
            let mut uses: Vec<Vec<Wire>> = spent.iter().map(|&already| vec![already]).collect();
            for from in possible {
                for ((made, to), &picked) in game.steps(from).zip(&picked) {
                    let taken = encoder.all([at[from as usize], picked, !spent[made as usize]]);
                    arrivals[to as usize].push(taken);
                    uses[made as usize].push(taken);
                }
            }
            at = arrivals.into_iter().map(|ways| encoder.any(ways)).collect();
            spent = uses.into_iter().map(|ways| encoder.any(ways)).collect();
            legal.push((player, encoder.any(at.clone())));
        }
        encoder.last_to_move_wins(legal)
    }
}
