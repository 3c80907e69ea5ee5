//! Plain minimax for any rules. It is the twin that the fast solvers are tested against.
//!
//! The idea: a player wins a position exactly when some move leads to a position that the same player
//! wins (Zermelo, 1913). The invariant: for each position on the current line, every move that has been
//! tried there loses for its mover.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::{Rules, WinningStrategy, after, moves_or_winner};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;

pub(crate) struct Minimax<R: Rules> {
    /// The winners of the positions that have been solved, if they are remembered.
    table: Option<FxHashMap<R::Key, Player>>,
}

/// A position whose step of a strategy is being written.
struct Unfinished<R: Rules> {
    position: R,
    /// The moves that are still to be followed, each with its place among the legal ones.
    pending: Vec<(u32, R::Move)>,
    followed: Vec<(u32, u32)>,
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

    /// The place of a move that wins for the player who makes it.
    pub fn winning_move(
        &mut self,
        position: &R,
        moves: &[R::Move],
        meter: &mut Meter,
    ) -> Result<Option<usize>, Stop> {
        // The search tries the last move first, so this order finds most of them in the table.
        for (place, made) in moves.iter().enumerate().rev() {
            if self.winner(&after(position, made), meter)? == position.to_move() {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// A strategy follows one move of the winner's, and every move of the loser's.
    fn begin_step(
        &mut self,
        position: R,
        winner: Player,
        meter: &mut Meter,
    ) -> Result<Unfinished<R>, Stop> {
        let moves = moves_or_winner(&position).unwrap_or_default();
        let is_winner_s_turn = position.to_move() == winner;
        let chosen = if is_winner_s_turn {
            self.winning_move(&position, &moves, meter)?
        } else {
            None
        };
        let mut pending: Vec<_> = (0..).zip(moves).collect();
        pending.retain(|&(place, _)| !is_winner_s_turn || chosen == Some(place as usize));
        pending.reverse();
        Ok(Unfinished {
            position,
            pending,
            followed: Vec::new(),
        })
    }

    pub fn strategy(&mut self, start: &R, meter: &mut Meter) -> Result<WinningStrategy, Stop> {
        let winner = self.winner(start, meter)?;
        let (mut steps, mut step_of) = (Vec::new(), FxHashMap::default());
        let mut stack = vec![self.begin_step(start.clone(), winner, meter)?];
        while let Some(top) = stack.last_mut() {
            meter.work(20 + start.size())?;
            let Some((place, made)) = top.pending.last() else {
                step_of.insert(top.position.key(), steps.len() as u32);
                steps.extend(stack.pop().map(|finished| finished.followed));
                continue;
            };
            let next = after(&top.position, made);
            if let Some(&step) = step_of.get(&next.key()) {
                top.followed.push((*place, step));
                top.pending.pop();
            } else {
                stack.push(self.begin_step(next, winner, meter)?);
            }
        }
        Ok(WinningStrategy {
            answer: winner.is_first(),
            steps,
        })
    }
}
