//! The state of play in a game where a move can be made more than once.

use std::any::Any;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{Move, Player};

/// What a [`Position`](super::Position) keeps in place of an owner for each move.
///
/// The game's definition gets it back from the position, and answers all else from it.
pub(crate) trait OwnState: Any + Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn copy(&self) -> Box<dyn OwnState>;

    /// Whose piece now stands where this move would put one.
    fn owner(&self, made: Move) -> Option<Player>;

    /// The move is legal.
    fn play(&mut self, made: Move);

    /// A move has been made.
    fn undo(&mut self);
}

impl Clone for Box<dyn OwnState> {
    fn clone(&self) -> Self {
        self.copy()
    }
}
