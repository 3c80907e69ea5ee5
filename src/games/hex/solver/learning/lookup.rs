//! How the table is asked for a fact. Facts are for Blue to move, and are filed under the live cells that touch side 0.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::fact::Fact;
use super::position::Position;
use super::prover::Prover;
use crate::game::Player;
use crate::game::search::bits::{Words, members};
use crate::game::search::proof_index::{Condition, Query};

/// A hash only chooses the entry. Every fact taken from one passes the cover test in full.
pub(super) fn key<W: Words>(position: &Position<W>) -> u64 {
    position.rows[0]
        .inside(&position.live)
        .fold(0, |key, cell| FxBuildHasher.hash_one((key, cell + 1)))
}

/// A position as a question to an index of facts.
///
/// A condition's subject is `2 * cell` for "the cell touches side 1", and `2 * cell + 1` for "the
/// cell is free".
pub(super) struct Lookup<'a, 'p, W> {
    pub position: &'a Position<W>,
    pub prover: &'a mut Prover<'p>,
}

impl<W: Words> Query<Arc<Fact<W>>> for Lookup<'_, '_, W> {
    fn satisfies(&self, condition: Condition) -> bool {
        let Position { rows, free, .. } = self.position;
        condition.holds_by(|subject| {
            let set = if subject % 2 == 0 { &rows[1] } else { free };
            set.has(subject / 2)
        })
    }

    fn false_condition(&self, fact: &Arc<Fact<W>>) -> Option<Condition> {
        let Position { rows, free, .. } = self.position;
        let misplaced = match fact.winner {
            Player::BLUE => fact.rows[1].outside(&rows[1]).next(),
            Player::RED => {
                // A cell outside the fact that follows a banned one is banned too.
                let words = (fact.followers.words().iter().zip(fact.cells.words()))
                    .zip(fact.rows[1].words().iter().zip(rows[1].words()))
                    .map(|((follows, cells), (bans, row))| (follows & !cells | bans) & row);
                let joined_at = &self.prover.maker.joined_at;
                members(words).min_by_key(|&cell| joined_at[cell as usize])
            }
        };
        if let Some(cell) = misplaced {
            return Some(Condition::new(2 * cell, fact.winner == Player::BLUE));
        }
        let taken = fact.cells.outside(free).next()?;
        Some(Condition::new(2 * taken + 1, true))
    }

    fn confirms(&mut self, fact: &Arc<Fact<W>>) -> bool {
        self.prover.covers(fact, self.position)
    }
}
