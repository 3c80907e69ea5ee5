//! Hex as a formula: gates colour the cells move by move, and then look for a blue path.

use super::{Connection, Hex};
use crate::formula::Wire;
use crate::game::encode::{Encoder, Encoding};
use crate::game::{Game, Player, Position, Vertex};

fn longest_path(game: &Game, hex: &Connection, depth: usize) -> usize {
    (hex.blue.len() + depth.div_ceil(2) + 1).min(game.num_vertices() - 1)
}

impl Encoding for Hex {
    fn longest_play(&self, game: &Game) -> usize {
        Position::new(game).moves().len()
    }

    fn rounds(&self, game: &Game, depth: usize) -> usize {
        depth + longest_path(game, &Connection::of(game), depth)
    }

    /// An illegal move counts as a pass, which never helps.
    fn encode(&self, encoder: &mut Encoder, game: &Game, depth: usize) -> Wire {
        let hex = &Connection::of(game);
        let start = Position::new(game);
        let (cells, moves) = (start.moves(), 0..game.move_limit() as u32);
        let mut owns = [Player::BLUE, Player::RED].map(|player| -> Vec<Wire> {
            moves
                .clone()
                .map(|made| encoder.constant(start.owner(made) == Some(player)))
                .collect()
        });
        for player in [hex.to_move, !hex.to_move].into_iter().cycle().take(depth) {
            let own = usize::from(player == Player::RED);
            for (&cell, picked) in cells.iter().zip(encoder.choice(player, cells.len())) {
                let takes = encoder.all([picked, !owns[1 - own][cell as usize]]);
                owns[own][cell as usize] = encoder.any([owns[own][cell as usize], takes]);
            }
        }
        let vertices = 0..game.num_vertices() as Vertex;
        let mut reached: Vec<Wire> = vertices
            .clone()
            .map(|vertex| encoder.constant(vertex == hex.source))
            .collect();
        for _ in 0..longest_path(game, hex, depth) {
            let mut ways: Vec<Vec<Wire>> = reached.iter().map(|&already| vec![already]).collect();
            for (from, (made, to)) in vertices
                .clone()
                .flat_map(|from| game.steps(from).map(move |step| (from, step)))
            {
                ways[to as usize]
                    .push(encoder.all([reached[from as usize], owns[0][made as usize]]));
            }
            reached = ways.into_iter().map(|ways| encoder.any(ways)).collect();
        }
        reached[hex.target as usize]
    }
}
