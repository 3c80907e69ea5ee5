//! The places of a token from which the winner does not depend on how the token got there.

use crate::game::{Move, Player, Position, Vertex};

/// For each such vertex, whether the player to move there wins. Most games have none.
#[derive(Default)]
pub(crate) struct Endgames(pub Vec<Option<bool>>);

impl Endgames {
    pub fn mover_wins(&self, token: Vertex) -> Option<bool> {
        *self.0.get(token as usize)?
    }

    pub fn winner(&self, position: &Position) -> Option<Player> {
        let mover = position.to_move();
        self.mover_wins(position.token())
            .map(|wins| if wins { mover } else { !mover })
    }

    /// Whether a legal move wins for the player who makes it.
    pub fn judge(&self, position: &Position, made: Move) -> Option<bool> {
        let destination = position
            .game()
            .has_token()
            .then(|| position.destination(made))?;
        self.mover_wins(destination).map(|reply_wins| !reply_wins)
    }

    /// How many vertices are settled.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }
}
