//! What the search learns.

use crate::game::Player;
use crate::game::search::bits::{Set, Words};
use crate::game::search::log::StepId;

/// That a player wins every position that has these cells free and meets the conditions on rows.
#[derive(Clone)]
pub(super) struct Fact<W> {
    pub winner: Player,
    pub cells: Set<W>,
    /// Blue's fact needs these stones; Red's tolerates them.
    pub stones: Set<W>,
    /// For each side, the cells that must touch that terminal (Blue), or must not (Red).
    pub rows: [Set<W>; 2],
    /// Red: the cells that follow those of `rows[1]`, going away from side 0.
    pub followers: Set<W>,
    /// The step of the log that derived it.
    pub step: StepId,
}

impl<W: Words> Fact<W> {
    pub fn blank(winner: Player, cells: usize) -> Self {
        let none = || Set::new(cells);
        Self {
            winner,
            cells: none(),
            stones: none(),
            rows: [none(), none()],
            followers: none(),
            step: StepId::default(),
        }
    }

    pub fn sets(&self) -> [&Set<W>; 5] {
        let [near, far] = &self.rows;
        [&self.cells, &self.stones, near, far, &self.followers]
    }

    pub fn sets_mut(&mut self) -> [&mut Set<W>; 5] {
        let [near, far] = &mut self.rows;
        let (cells, stones) = (&mut self.cells, &mut self.stones);
        [cells, stones, near, far, &mut self.followers]
    }

    /// Whether it has so few cells that it is a matter of local tactics.
    pub fn is_tactical(&self) -> bool {
        const MOST_CELLS: usize = 32;
        self.cells.iter().nth(MOST_CELLS - 1).is_none()
    }

    /// Cells, stones, and the cells that touch each terminal, as a certificate states them.
    pub fn stated(&self) -> [Set<W>; 4] {
        let [near, far] = self.rows.each_ref().map(|row| match self.winner {
            Player::BLUE => row.clone(),
            Player::RED => self.cells.clone() - row,
        });
        [self.cells.clone(), self.stones.clone(), near, far]
    }
}
