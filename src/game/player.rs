//! The two sides of a game.

use std::ops::Not;

/// One side of a game. A game's answer is true when `First` wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Blue in Hex, and the player who starts in geography.
    First,
    /// Red in Hex, and the other player in geography.
    Second,
}

impl Player {
    /// The player who wants to join the terminals.
    pub const BLUE: Self = Self::First;
    /// The player who wants to cut them apart.
    pub const RED: Self = Self::Second;

    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Its place in a pair of things that the players have one each of.
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// Who wins a game that has this answer.
    pub fn winner(answer: bool) -> Self {
        if answer { Self::First } else { Self::Second }
    }

    /// The answer of a game that this player wins.
    pub fn is_first(self) -> bool {
        self == Self::First
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        Self::winner(!self.is_first())
    }
}
