//! Facts for Blue to move, filed under the live cells that touch side 0.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::fact::Fact;
use super::position::Position;
use crate::game::search::bits::Words;
use crate::game::search::proof_index::ProofIndex;

pub(super) struct Entry<W> {
    pub facts: ProofIndex<Fact<W>>,
    first_parent: Option<u64>,
    has_second_parent: bool,
}

impl<W> Entry<W> {
    /// Whether lines of play are known to meet here, counting a costly arrival from the shelf `parent`.
    ///
    /// Large facts are kept only where they do. Elsewhere an old fact would be found before the
    /// newer one that lies a few moves on, and would add its own conditions to the result.
    pub fn is_junction(&mut self, parent: Option<u64>) -> bool {
        self.has_second_parent |=
            parent.is_some_and(|parent| *self.first_parent.get_or_insert(parent) != parent);
        self.has_second_parent
    }
}

/// A hash only chooses the shelf. Every fact taken from one passes the cover test in full.
pub(super) fn key<W: Words>(position: &Position<W>) -> u64 {
    position.rows[0]
        .inside(&position.live)
        .fold(0, |key, cell| FxBuildHasher.hash_one((key, cell + 1)))
}

pub(super) struct Table<W> {
    entries: FxHashMap<u64, Entry<W>>,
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

    pub fn get(&mut self, key: u64) -> Option<&mut Entry<W>> {
        self.entries.get_mut(&key)
    }

    pub fn entry(&mut self, key: u64) -> &mut Entry<W> {
        self.entries.entry(key).or_insert_with(|| Entry {
            facts: ProofIndex::default(),
            first_parent: None,
            has_second_parent: false,
        })
    }

    pub fn store(&mut self, key: u64, fact: Fact<W>, now: u64) {
        let shelf = &mut self.entry(key).facts;
        let before = shelf.len();
        shelf.store(fact, now);
        self.facts = shelf.len() + self.facts - before;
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
