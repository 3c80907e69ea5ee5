//! The part of a position that still matters, so that an exported game can store many positions as one.

use crate::base::budget::{Meter, Stop};
use crate::game::search::Endgames;
use crate::game::{Move, Player, Position};

/// Positions of one game with equal summaries have the same mover, the same live moves, and the same result
/// after any of those. Every other legal move is a pass.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    mover: Player,
    /// Ascending. None if the game is over.
    pub live: Vec<Move>,
    shape: Vec<u32>,
}

impl Summary {
    pub fn of(position: &Position, endgames: &Endgames, meter: &mut Meter) -> Result<Self, Stop> {
        meter.work(position.game().size())?;
        if let Some(winner) = position.winner() {
            return Ok(Self {
                mover: winner,
                live: Vec::new(),
                shape: Vec::new(),
            });
        }
        let (live, shape) = position
            .game()
            .definition()
            .summary(position, endgames, meter)?;
        Ok(Self {
            mover: position.to_move(),
            live,
            shape,
        })
    }
}
