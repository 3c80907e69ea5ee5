//! A certificate for any rules: the winner's whole strategy.
//!
//! The idea: follow the strategy against every reply, and see that each line ends in a win. The
//! invariant: a step names only earlier steps, so every line ends.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Rules, after, moves_or_winner};
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::Player;

/// One move for each position in which the winner is to move, and an answer to every move of the loser's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinningStrategy {
    /// Whether it is the first player's.
    pub(crate) answer: bool,
    /// Each step lists moves, by their place among the legal ones, with the step that follows each.
    /// The last step is for the start.
    pub(crate) steps: Vec<Vec<(u32, u32)>>,
}

impl WinningStrategy {
    /// The steps and positions that follow this one.
    fn follow<R: Rules>(&self, step: usize, position: &R) -> Result<Vec<(usize, R)>, Refusal> {
        let (winner, listed) = (Player::winner(self.answer), &self.steps[step]);
        let moves = match moves_or_winner(position) {
            Ok(moves) => moves,
            Err(found) => {
                return require(found == winner, "the game ends in a loss").map(|()| Vec::new());
            }
        };
        if position.to_move() == winner {
            require(!listed.is_empty(), "it gives the winner no move")?;
        } else {
            let places = listed.iter().map(|&(place, _)| place as usize);
            require(
                places.eq(0..moves.len()),
                "it does not answer each of the loser's moves in turn",
            )?;
        }
        let mut following = Vec::new();
        for &(place, next) in listed {
            require(
                (next as usize) < step,
                "it leads to a step that is not earlier",
            )?;
            let made = moves
                .get(place as usize)
                .ok_or("it names a move that is not there")?;
            following.push((next as usize, after(position, made)));
        }
        Ok(following)
    }

    pub(crate) fn check<R: Rules>(&self, start: &R, meter: &mut Meter) -> Result<Player, Refusal> {
        let last = self
            .steps
            .len()
            .checked_sub(1)
            .ok_or("the strategy is empty")?;
        let (mut pending, mut seen) = (vec![(last, start.clone())], FxHashSet::default());
        while let Some((step, position)) = pending.pop() {
            if seen.insert((step, position.key())) {
                meter.work((1 + self.steps[step].len()) * (20 + start.size()))?;
                pending.extend(
                    self.follow(step, &position)
                        .map_err(|refusal| refusal.at(step))?,
                );
            }
        }
        // Rules that have failed give no moves, which must not pass for the end of the game.
        match start.failure() {
            Some(cause) => Err(Refusal::new(cause)),
            None => Ok(Player::winner(self.answer)),
        }
    }
}
