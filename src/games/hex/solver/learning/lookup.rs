//! Facts for Blue to move, filed under the live cells that touch side 0.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::fact::Fact;
use super::position::Position;
use super::prover::Prover;
use crate::game::Player;
use crate::game::search::bits::Words;
use crate::game::search::proof_index::{Condition, ProofIndex, Query};

/// The facts under one key.
pub(super) struct Entry<W> {
    pub facts: ProofIndex<Fact<W>>,
    /// The key from which play first came here at some cost.
    first_parent: Option<u64>,
    has_second_parent: bool,
}

impl<W> Entry<W> {
    /// Whether lines of play are known to meet here, counting a costly arrival from the key `parent`.
    ///
    /// Large facts are kept only where they do. Elsewhere an old fact would be found before the
    /// newer one that lies a few moves on, and would add its own conditions to the result.
    pub fn is_junction(&mut self, parent: Option<u64>) -> bool {
        if let Some(parent) = parent {
            let first = *self.first_parent.get_or_insert(parent);
            self.has_second_parent |= first != parent;
        }
        self.has_second_parent
    }
}

/// A hash only chooses the entry. Every fact taken from one passes the cover test in full.
pub(super) fn key<W: Words>(position: &Position<W>) -> u64 {
    position.rows[0]
        .inside(&position.live)
        .fold(0, |key, cell| FxBuildHasher.hash_one((key, cell + 1)))
}

pub(super) struct Table<W> {
    entries: FxHashMap<u64, Entry<W>>,
    /// How many facts the entries hold in all.
    facts: usize,
    fact_bytes: usize,
    most_bytes: usize,
}

impl<W: Words> Table<W> {
    pub fn new(set_bytes: usize, most_bytes: usize) -> Self {
        // Lists grow by doubling, so they are on average two thirds full.
        let fact_bytes = (5 * set_bytes).max(size_of::<Fact<W>>()) * 3 / 2 + 16;
        Self {
            entries: FxHashMap::default(),
            facts: 0,
            fact_bytes,
            most_bytes,
        }
    }

    /// A stored fact that covers the position, whose key is `key`.
    #[inline]
    pub fn find(
        &mut self,
        key: u64,
        position: &Position<W>,
        prover: &mut Prover,
        now: u64,
    ) -> Option<&Fact<W>> {
        let entry = self.entries.get_mut(&key)?;
        entry.facts.find(&mut Lookup { position, prover }, now)
    }

    pub fn entry(&mut self, key: u64) -> &mut Entry<W> {
        self.entries.entry(key).or_insert_with(|| Entry {
            facts: ProofIndex::default(),
            first_parent: None,
            has_second_parent: false,
        })
    }

    /// When memory is full, every entry forgets half of its facts.
    pub fn store(&mut self, key: u64, fact: Fact<W>, now: u64) {
        let index = &mut self.entry(key).facts;
        let before = index.len();
        index.store(fact, now);
        self.facts = index.len() + self.facts - before;
        let entry_bytes = 3 * size_of::<Entry<W>>();
        if self.facts * self.fact_bytes + self.entries.len() * entry_bytes > self.most_bytes {
            self.entries.retain(|_, entry| {
                entry.facts.forget_half();
                entry.facts.len() > 0
            });
            self.facts = self.entries.values().map(|entry| entry.facts.len()).sum();
        }
    }
}

/// A position as a question to an index of facts.
///
/// A condition's subject is `2 * cell` for "the cell touches side 1", and `2 * cell + 1` for "the
/// cell is free".
struct Lookup<'a, 'p, W> {
    position: &'a Position<W>,
    prover: &'a mut Prover<'p>,
}

impl<W: Words> Query<Fact<W>> for Lookup<'_, '_, W> {
    fn satisfies(&self, condition: Condition) -> bool {
        let Position { rows, free, .. } = self.position;
        condition.holds_by(|subject| {
            let set = if subject % 2 == 0 { &rows[1] } else { free };
            set.has(subject / 2)
        })
    }

    fn false_condition(&self, fact: &Fact<W>) -> Option<Condition> {
        let Position { rows, free, .. } = self.position;
        let misplaced = match fact.winner {
            Player::BLUE => fact.rows[1].outside(&rows[1]).next(),
            Player::RED => {
                // A cell outside the fact that follows a banned one is banned too.
                let banned = ((fact.followers.clone() - &fact.cells) | &fact.rows[1]) & &rows[1];
                let joined_at = &self.prover.maker.joined_at;
                banned.iter().min_by_key(|&cell| joined_at[cell as usize])
            }
        };
        if let Some(cell) = misplaced {
            return Some(Condition::new(2 * cell, fact.winner == Player::BLUE));
        }
        let taken = fact.cells.outside(free).next()?;
        Some(Condition::new(2 * taken + 1, true))
    }

    fn confirms(&mut self, fact: &Fact<W>) -> bool {
        self.prover.covers(fact, self.position)
    }
}
