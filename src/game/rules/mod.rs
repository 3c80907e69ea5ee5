//! The rules of any game for two players, and all that follows from the rules alone.
//!
//! Implement [`Rules`] for the positions of a game, and the functions here solve it, judge its moves,
//! play it out and certify its winner.
//!
//! ```
//! use gadgetry::{Player, Rules, SearchLimits, rules};
//!
//! /// Players take one or two stones in turn, and whoever cannot move loses.
//! #[derive(Clone, Debug, PartialEq, Eq, Hash)]
//! struct Heap {
//!     stones: u32,
//!     mover: Player,
//! }
//!
//! impl Rules for Heap {
//!     type Move = u32;
//!     type Key = Self;
//!
//!     fn to_move(&self) -> Player {
//!         self.mover
//!     }
//!
//!     fn moves(&self) -> Vec<u32> {
//!         (1..=self.stones.min(2)).collect()
//!     }
//!
//!     fn play(&mut self, taken: &u32) {
//!         self.stones -= taken;
//!         self.mover = !self.mover;
//!     }
//!
//!     fn key(&self) -> Self {
//!         self.clone()
//!     }
//! }
//!
//! let heap = Heap { stones: 30, mover: Player::First };
//! assert_eq!(rules::solve(&heap, &SearchLimits::default()), Ok(Player::Second));
//! ```

mod adviser;
mod line;
pub(crate) mod minimax;
pub(crate) mod position_graph;
mod promises;
pub(crate) mod retrograde;
mod search;
mod solver;
pub(crate) mod strategy;

use std::fmt::Debug;
use std::hash::Hash;

pub(crate) use adviser::Adviser;
pub(crate) use promises::{broken_rules, require_working};
pub use solver::Solver;
pub use strategy::WinningStrategy;

use super::Player;
use crate::base::budget::SearchLimits;
use crate::base::error::Result;
use crate::base::refusal::Refusal;

/// A position of a game in which two players see everything, nothing is left to chance, and one wins.
///
/// Every line of play must end, and a position must always give the same moves. A search that sees
/// otherwise fails with [`ErrorKind::Rules`](crate::ErrorKind::Rules). Errors and counterexamples show
/// positions and moves as `Debug` prints them.
pub trait Rules: Clone + Debug {
    /// What a player does in one turn. A search tries first the moves that won in other positions,
    /// which it knows by their hashes.
    type Move: Clone + Debug + PartialEq + Hash;

    /// What a search remembers a position by. The position's own type will do.
    type Key: Eq + Hash;

    /// Whether [`Self::undo`] is implemented. Without it, a search keeps a copy of each position on its line.
    const CAN_UNDO: bool = false;

    /// Whose turn it is. Turns need not alternate.
    fn to_move(&self) -> Player;

    /// The legal moves, in the same order at every call. A player who has none loses.
    fn moves(&self) -> Vec<Self::Move>;

    /// Makes one of the legal moves.
    fn play(&mut self, made: &Self::Move);

    /// Two positions may have the same key only if the same play remains in both.
    fn key(&self) -> Self::Key;

    /// The winner, if the game has ended in some other way than by a player having no move.
    fn winner(&self) -> Option<Player> {
        None
    }

    /// For rules that call on something that can fail: what went wrong, once anything has.
    ///
    /// From then on every position of the game must say so, and nothing else that it says is believed.
    fn failure(&self) -> Option<String> {
        None
    }

    /// Takes the last move back. It is called only if [`Self::CAN_UNDO`] is set.
    fn undo(&mut self) {}

    /// About how many simple steps it takes to look at the position. A search paces its limits by this.
    fn size(&self) -> usize {
        100
    }
}

/// The moves that can be made, of which there is at least one, or else who has won.
pub(crate) fn moves_or_winner<R: Rules>(position: &R) -> Result<Vec<R::Move>, Player> {
    if let Some(winner) = position.winner() {
        return Err(winner);
    }
    let moves = position.moves();
    if moves.is_empty() {
        Err(!position.to_move())
    } else {
        Ok(moves)
    }
}

pub(crate) fn after<R: Rules>(position: &R, made: &R::Move) -> R {
    let mut next = position.clone();
    next.play(made);
    next
}

/// Who wins with best play. This and the next three are short for one call to a new [`Solver`].
pub fn solve<R: Rules>(position: &R, limits: &SearchLimits) -> Result<Player> {
    Solver::new(limits).winner(position)
}

/// Each legal move, with whether it wins for the player who makes it. `None` means undecided.
pub fn judge_moves<R: Rules>(
    position: &R,
    limits: &SearchLimits,
) -> Result<Vec<(R::Move, Option<bool>)>> {
    Solver::new(limits).judge_moves(position)
}

/// The moves of both players to the end of the game. The winner never lets the win slip.
pub fn best_line<R: Rules>(position: &R, limits: &SearchLimits) -> Result<Vec<R::Move>> {
    Solver::new(limits).best_line(position)
}

/// The winner's whole strategy, for [`check`].
pub fn certify<R: Rules>(position: &R, limits: &SearchLimits) -> Result<WinningStrategy> {
    Solver::new(limits).certify(position)
}

/// Follows a strategy against every reply, with no search, and returns the player whom it shows to win.
pub fn check<R: Rules>(
    position: &R,
    strategy: &WinningStrategy,
    limits: &SearchLimits,
) -> Result<Player, Refusal> {
    strategy.check(position, &mut limits.start().meter())
}

#[cfg(test)]
mod tests;
