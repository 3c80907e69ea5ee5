//! The proofs that a search keeps, each filed under a key for the point of play at which it holds.
//!
//! **Idea.** A proof is usually handed straight up the line of play, and turns into a more general
//! one at each *junction*, where lines meet. To index all of those would bury the few that matter.
//! So the newest is only *held*, where the next line to arrive finds it. It is indexed if that line
//! needs another proof, or if play may come to its junction without passing the one above.
//!
//! **Invariant.** The table only ever offers a proof. Its [`Query`] decides whether the proof holds.

use rustc_hash::FxHashMap;

use super::proof_index::{ProofIndex, Query};
use super::team::Channel;

/// What is known under one key.
struct Entry<Proof> {
    index: ProofIndex<Proof>,
    /// The junction that its proofs were last handed up to, and how often that has changed.
    handed_to: Option<u64>,
    changes_of_way: u8,
    /// The key from which play first came here at some cost.
    first_parent: Option<u64>,
    has_second_parent: bool,
}

impl<Proof> Default for Entry<Proof> {
    fn default() -> Self {
        Self {
            index: ProofIndex::default(),
            handed_to: None,
            changes_of_way: 0,
            first_parent: None,
            has_second_parent: false,
        }
    }
}

/// Where a proof was sought, and at what cost.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub key: u64,
    /// The count of nodes on arrival.
    pub entered: u64,
    /// Whether another line had just arrived here and needed another proof.
    pub is_rival: bool,
}

/// A proof that is to be indexed, with the count of nodes that it took to find.
#[derive(Clone)]
pub(crate) struct Kept<Proof> {
    key: u64,
    proof: Proof,
    work: u64,
}

struct Held<Proof> {
    proof: Proof,
    visit: Visit,
    /// The count of nodes when it came to be held.
    since: u64,
    is_indexed: bool,
}

pub(crate) struct ProofTable<Proof> {
    entries: FxHashMap<u64, Entry<Proof>>,
    held: Option<Held<Proof>>,
    channel: Channel<Kept<Proof>>,
    /// How many proofs the entries hold in all.
    stored: usize,
    proof_bytes: usize,
    most_bytes: usize,
}

impl<Proof: Clone> ProofTable<Proof> {
    /// Proofs that took this many nodes are indexed even where the index is seldom of use.
    const COSTLY: u64 = 128;
    /// Cheaper proofs are quicker to find again than to pass between threads.
    const WORTH_SHARING: u64 = 16;
    /// A proof may be tried in vain this often, and once more for each so many nodes that it took.
    const LEAST_PATIENCE: u64 = 8;
    const NODES_FOR_A_TRY: u64 = 64;
    /// A search that learns where its junctions are may be wrong about them this often at first.
    const EARLY_CHANGES: u8 = 4;

    pub fn new(proof_bytes: usize, most_bytes: usize, channel: Channel<Kept<Proof>>) -> Self {
        Self {
            entries: FxHashMap::default(),
            held: None,
            channel,
            stored: 0,
            proof_bytes,
            most_bytes,
        }
    }

    /// The held proof, if it is for this key and was not yet held at the time `after`.
    pub fn held_at(&self, key: u64, after: u64) -> Option<&Proof> {
        let held = self.held.as_ref()?;
        (held.visit.key == key && held.since > after).then_some(&held.proof)
    }

    /// A proof that holds in the position, or else what to tell [`Self::hold`] once it is settled.
    ///
    /// A proof from the index is held next, unless `is_local` says that it is of no use further up.
    #[inline]
    pub fn find(
        &mut self,
        key: u64,
        query: &mut impl Query<Proof>,
        now: u64,
        is_local: impl FnOnce(&Proof) -> bool,
    ) -> Result<&Proof, Visit> {
        let held = self.held.as_mut().filter(|held| held.visit.key == key);
        let visit = Visit {
            key,
            entered: now,
            is_rival: held.is_some(),
        };
        if let Some(held) = held
            && query.accepts(&held.proof)
        {
            // It serves both lines, so the choice between them does not matter to it.
            held.visit.is_rival = false;
            return self.held_at(key, 0).ok_or(visit);
        }
        if visit.is_rival {
            self.index_held();
        }
        let entry = self.entries.get_mut(&key).ok_or(visit)?;
        let found = entry.index.find(query, now).ok_or(visit)?;
        if is_local(found) {
            return self.entries[&key].index.latest().ok_or(visit);
        }
        let found = found.clone();
        self.index_held();
        let held = self.held.insert(Held {
            proof: found,
            visit,
            since: now,
            is_indexed: true,
        });
        Ok(&held.proof)
    }

    /// Takes the proof that has just settled a position at a junction.
    pub fn hold(&mut self, proof: &Proof, visit: Visit, now: u64) {
        if !self.is_replaced_by(visit) {
            self.index_held();
        }
        match &mut self.held {
            Some(held) => {
                held.proof.clone_from(proof);
                (held.visit, held.since, held.is_indexed) = (visit, now, false);
            }
            None => {
                self.held = Some(Held {
                    proof: proof.clone(),
                    visit,
                    since: now,
                    is_indexed: false,
                });
            }
        }
    }

    /// Whether play reaches the junction of the held proof only by way of this one, as far as is known.
    fn is_replaced_by(&mut self, above: Visit) -> bool {
        let Some(held) = &self.held else {
            return true;
        };
        if held.is_indexed || held.visit.is_rival || held.visit.entered < above.entered {
            return false;
        }
        let entry = self.entries.entry(held.visit.key).or_default();
        let is_usual = entry.handed_to.replace(above.key) == Some(above.key);
        entry.changes_of_way = entry.changes_of_way.saturating_add(u8::from(!is_usual));
        is_usual && entry.changes_of_way <= Self::EARLY_CHANGES
    }

    pub fn index_held(&mut self) {
        if let Some(held) = self.held.as_mut().filter(|held| !held.is_indexed) {
            held.is_indexed = true;
            let (proof, visit, now) = (held.proof.clone(), held.visit, held.since);
            self.index(proof, visit, now);
        }
    }

    /// Indexes a proof if it is likely to repay its keep, and passes a costly one to the other threads.
    pub fn index(&mut self, proof: Proof, visit: Visit, now: u64) {
        let work = now - visit.entered;
        let index = &self.entries.entry(visit.key).or_default().index;
        if work >= Self::COSTLY || index.is_worth_filling() {
            let key = visit.key;
            let kept = Kept { key, proof, work };
            if work >= Self::WORTH_SHARING {
                self.channel.send(|| kept.clone());
            }
            self.store(kept, now);
        }
    }

    /// Indexes what the other threads have sent. Says whether there was anything.
    #[inline]
    pub fn receive(&mut self, now: u64) -> bool {
        let mut has_news = false;
        while let Some(kept) = self.channel.receive(now) {
            self.store(kept, now);
            has_news = true;
        }
        has_news
    }

    /// When memory is full, every entry forgets half of its proofs.
    fn store(&mut self, Kept { key, proof, work }: Kept<Proof>, now: u64) {
        let patience =
            u32::try_from(Self::LEAST_PATIENCE + work / Self::NODES_FOR_A_TRY).unwrap_or(u32::MAX);
        let index = &mut self.entries.entry(key).or_default().index;
        self.stored -= index.len();
        index.store(proof, now, patience);
        self.stored += index.len();
        let entry_bytes = 3 * size_of::<Entry<Proof>>();
        if self.stored * self.proof_bytes + self.entries.len() * entry_bytes > self.most_bytes {
            self.entries.retain(|_, entry| {
                entry.index.forget_half();
                entry.index.len() > 0
            });
            self.stored = self.entries.values().map(|entry| entry.index.len()).sum();
        }
    }

    /// Whether lines of play are known to meet under this key, counting a costly arrival from the key `parent`.
    pub fn is_junction(&mut self, key: u64, parent: Option<u64>) -> bool {
        let entry = self.entries.entry(key).or_default();
        if let Some(parent) = parent {
            let first = *entry.first_parent.get_or_insert(parent);
            entry.has_second_parent |= first != parent;
        }
        entry.has_second_parent
    }
}
