//! What follows once a search can name the winner of any position: winning moves, and whole strategies.

use rustc_hash::FxHashMap;

use super::{Rules, WinningStrategy, after, moves_or_winner};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;

/// A search that remembers what it has found.
pub(crate) trait Adviser<R: Rules>: Sized {
    type Error: From<Stop>;

    fn winner(&mut self, start: &R, meter: &mut Meter) -> Result<Player, Self::Error>;

    /// The place of a move that won here before. It is tried first, and not trusted.
    fn remembered_move(&self, _position: &R) -> Option<usize> {
        None
    }

    /// The place of a move that wins for the player who makes it.
    fn winning_move(
        &mut self,
        position: &R,
        moves: &[R::Move],
        meter: &mut Meter,
    ) -> Result<Option<usize>, Self::Error> {
        let remembered = self.remembered_move(position);
        let remembered = remembered.filter(|&place| place < moves.len());
        // Plain minimax tries the last move first, so this order finds most of them in its table.
        for place in remembered.into_iter().chain((0..moves.len()).rev()) {
            if self.winner(&after(position, &moves[place]), meter)? == position.to_move() {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn strategy(&mut self, start: &R, meter: &mut Meter) -> Result<WinningStrategy, Self::Error> {
        let winner = self.winner(start, meter)?;
        let (mut steps, mut step_of) = (Vec::new(), FxHashMap::default());
        let mut stack = vec![Unfinished::begin(self, start.clone(), winner, meter)?];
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
                stack.push(Unfinished::begin(self, next, winner, meter)?);
            }
        }
        Ok(WinningStrategy {
            answer: winner.is_first(),
            steps,
        })
    }
}

/// A position whose step of a strategy is being written.
struct Unfinished<R: Rules> {
    position: R,
    /// The moves that are still to be followed, each with its place among the legal ones.
    pending: Vec<(u32, R::Move)>,
    followed: Vec<(u32, u32)>,
}

impl<R: Rules> Unfinished<R> {
    /// A strategy follows one move of the winner's, and every move of the loser's.
    fn begin<A: Adviser<R>>(
        adviser: &mut A,
        position: R,
        winner: Player,
        meter: &mut Meter,
    ) -> Result<Self, A::Error> {
        let moves = moves_or_winner(&position).unwrap_or_default();
        let is_winner_s_turn = position.to_move() == winner;
        let chosen = if is_winner_s_turn {
            adviser.winning_move(&position, &moves, meter)?
        } else {
            None
        };
        let mut pending: Vec<_> = (0..).zip(moves).collect();
        pending.retain(|&(place, _)| !is_winner_s_turn || chosen == Some(place as usize));
        pending.reverse();
        Ok(Self {
            position,
            pending,
            followed: Vec::new(),
        })
    }
}
