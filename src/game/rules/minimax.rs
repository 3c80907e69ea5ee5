//! Plain minimax for any rules. It is the twin that the fast solvers are tested against.
//!
//! The idea: a player wins a position exactly when some move leads to a position that the same player
//! wins (Zermelo, 1913). The invariant: for each position on the current line, every move that has been
//! tried there loses for its mover.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::{Adviser, Rules, moves_or_winner};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;

pub(crate) struct Minimax<R: Rules> {
    /// The winners of the positions that have been solved, if they are remembered.
    table: Option<FxHashMap<R::Key, Player>>,
}

impl<R: Rules> Minimax<R> {
    pub fn with_table() -> Self {
        Self {
            table: Some(FxHashMap::default()),
        }
    }

    /// It takes only polynomial space: one line of play, and the moves not yet tried along it.
    pub fn without_table() -> Self {
        Self { table: None }
    }

    fn recall(&self, position: &R) -> Option<Player> {
        self.table.as_ref()?.get(&position.key()).copied()
    }

    pub fn winner(&mut self, start: &R, meter: &mut Meter) -> Result<Player, Stop> {
        let most_remembered = meter.budget().table_bytes() / (128 + start.size() / 4);
        let node_cost = 20 + start.size();
        let (mut line, mut untried) = (Line::from(start), Vec::new());
        loop {
            meter.node(node_cost)?;
            let known = self
                .recall(&line.position)
                .map_or_else(|| moves_or_winner(&line.position), Err);
            let winner = known.map(|moves| untried.push(moves)).err();
            // Back up to a position whose mover has neither won nor run out of moves.
            loop {
                let Some(moves) = untried.last_mut() else {
                    return Ok(winner.expect("the start is settled"));
                };
                if winner.is_some() {
                    line.undo();
                }
                if let Some(next) = moves.pop_if(|_| winner != Some(line.position.to_move())) {
                    line.play(&next);
                    break;
                }
                meter.work(node_cost)?;
                untried.pop();
                let table = self
                    .table
                    .as_mut()
                    .filter(|table| table.len() < most_remembered);
                if let (Some(table), Some(winner)) = (table, winner) {
                    table.insert(line.position.key(), winner);
                }
            }
        }
    }
}

impl<R: Rules> Adviser<R> for Minimax<R> {
    type Error = Stop;

    fn winner(&mut self, start: &R, meter: &mut Meter) -> Result<Player, Stop> {
        self.winner(start, meter)
    }
}
