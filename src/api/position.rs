//! A built-in game in progress.

use crate::base::error::{Error, Result};
use crate::game::rules::Rules;
use crate::game::{self, Player};

/// A [`Game`](crate::Game) in progress. It implements [`Rules`], as a game of your own would.
#[derive(Clone, Debug)]
pub struct Position<'a>(pub(crate) game::Position<'a>);

impl Position<'_> {
    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.0.to_move()
    }

    /// The legal moves in ascending order. There are none once the game is over.
    pub fn moves(&self) -> Vec<u32> {
        if self.winner().is_some() {
            Vec::new()
        } else {
            self.0.moves()
        }
    }

    /// Makes a move, or fails if the rules do not allow it.
    pub fn play(&mut self, made: u32) -> Result<()> {
        if !self.0.is_legal(made) {
            let number = self.0.history().len() + 1;
            return Err(Error::new(format!(
                "{made} is not legal as move number {number}"
            )));
        }
        self.0.play(made);
        Ok(())
    }

    /// Takes the last move back, if there is one.
    pub fn undo(&mut self) {
        self.0.undo();
    }

    /// The moves that have been made.
    pub fn history(&self) -> Vec<u32> {
        self.0.history().collect()
    }

    /// The winner, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        self.0.winner()
    }
}

impl Rules for Position<'_> {
    type Move = u32;
    type Key = Vec<u64>;
    const CAN_UNDO: bool = true;

    fn to_move(&self) -> Player {
        self.to_move()
    }

    fn moves(&self) -> Vec<u32> {
        self.0.moves()
    }

    fn play(&mut self, made: &u32) {
        self.0.play(*made);
    }

    fn key(&self) -> Vec<u64> {
        self.0.key()
    }

    fn winner(&self) -> Option<Player> {
        self.winner()
    }

    fn failure(&self) -> Option<String> {
        self.0.failure()
    }

    fn undo(&mut self) {
        self.undo();
    }

    fn size(&self) -> usize {
        self.0.game().size()
    }
}
