//! An index of proofs that finds one that holds in the present position.
//!
//! **Idea.** A proof holds when each of its conditions does. Each proof *watches* one condition
//! that was false when last tried, and is not looked at again until that one is true. Watching the
//! condition nearest the start of play, which changes least often, makes a lookup cost far less
//! than a scan.
//!
//! A proof that keeps being tried in vain is *retired*, once the tries have cost about as much as
//! it would to find the proof again.
//!
//! **Invariant.** Every proof that is not retired is either in `unwatched` or in the list of exactly
//! one of its own conditions. A lookup skips only the lists of false conditions, so it misses none.
//!
//! **Source.** The watched literals of SAT solvers (Moskewicz and others, "Chaff", 2001).

/// That the vertex or edge with this number is, or is not, in some set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Condition(u32);

impl Condition {
    pub fn new(subject: u32, wanted: bool) -> Self {
        Self(subject << 1 | u32::from(wanted))
    }

    pub fn holds_by(self, is_member: impl FnOnce(u32) -> bool) -> bool {
        is_member(self.0 >> 1) == (self.0 & 1 == 1)
    }
}

/// A position, as the index sees it.
pub(crate) trait Query<Proof> {
    fn satisfies(&self, condition: Condition) -> bool;

    /// The proof's false condition that is likely to stay false longest, if any is false.
    fn false_condition(&self, proof: &Proof) -> Option<Condition>;

    /// The full test of a proof whose conditions hold, where those alone are not enough.
    fn confirms(&mut self, _: &Proof) -> bool {
        true
    }

    fn accepts(&mut self, proof: &Proof) -> bool {
        self.false_condition(proof).is_none() && self.confirms(proof)
    }
}

/// What came of trying a proof in a position.
#[derive(PartialEq)]
enum Outcome {
    Holds,
    /// Its conditions hold, but it failed the full test.
    Unconfirmed,
    FailsOn(Condition),
}

fn try_proof<Proof>(query: &mut impl Query<Proof>, proof: &Proof) -> Outcome {
    match query.false_condition(proof) {
        Some(condition) => Outcome::FailsOn(condition),
        None if query.confirms(proof) => Outcome::Holds,
        None => Outcome::Unconfirmed,
    }
}

struct Stored<Proof> {
    proof: Proof,
    /// When it was last stored or found.
    used: u64,
    /// How many more tries it may fail, and how many it gains when it is found.
    tries_left: u32,
    patience: u32,
}

pub(crate) struct ProofIndex<Proof> {
    proofs: Vec<Stored<Proof>>,
    /// The places of the retired proofs, which new ones take over.
    retired: Vec<u32>,
    /// The proofs that watch each condition, sorted by condition.
    watchers: Vec<(Condition, Vec<u32>)>,
    /// The proofs with no condition known to be false. A lookup tries them from the end.
    unwatched: Vec<u32>,
    /// The proof that was last stored or found.
    latest: usize,
    hits: usize,
    stores: usize,
}

impl<Proof> Default for ProofIndex<Proof> {
    fn default() -> Self {
        Self {
            proofs: Vec::new(),
            watchers: Vec::new(),
            unwatched: Vec::new(),
            retired: Vec::new(),
            latest: 0,
            hits: 0,
            stores: 0,
        }
    }
}

impl<Proof> ProofIndex<Proof> {
    /// Past this size, the older proofs cost more to search than they save.
    const CAPACITY: usize = 1 << 13;
    /// A proof that has been of use once is likely to be so again.
    const GAIN_WHEN_FOUND: u32 = 4;

    pub fn len(&self) -> usize {
        self.proofs.len()
    }

    /// The proof that was last stored or found.
    pub fn latest(&self) -> Option<&Proof> {
        self.proofs.get(self.latest).map(|stored| &stored.proof)
    }

    /// False once the index has shown that its proofs are seldom asked for.
    pub fn is_worth_filling(&self) -> bool {
        self.stores < 16 + 16 * self.hits
    }

    fn watch(&mut self, condition: Condition, proof: u32) {
        let found = self
            .watchers
            .binary_search_by_key(&condition, |watchers| watchers.0);
        match found {
            Ok(place) => self.watchers[place].1.push(proof),
            Err(place) => self.watchers.insert(place, (condition, vec![proof])),
        }
    }

    /// Moves to `unwatched` every proof whose watched condition has become true.
    #[inline]
    fn release_watchers(&mut self, query: &impl Query<Proof>) {
        for (condition, watchers) in &mut self.watchers {
            if !watchers.is_empty() && query.satisfies(*condition) {
                self.unwatched.append(watchers);
            }
        }
    }

    /// The last unwatched proof that holds. Those that fail on the way watch their false condition.
    #[inline]
    fn scan_unwatched(&mut self, query: &mut impl Query<Proof>) -> Option<usize> {
        for place in (0..self.unwatched.len()).rev() {
            let proof = self.unwatched[place];
            let stored = &mut self.proofs[proof as usize];
            match try_proof(query, &stored.proof) {
                Outcome::Holds => return Some(proof as usize),
                Outcome::Unconfirmed => {}
                Outcome::FailsOn(condition) => {
                    self.unwatched.swap_remove(place);
                    stored.tries_left = stored.tries_left.saturating_sub(1);
                    match stored.tries_left {
                        0 => self.retired.push(proof),
                        _ => self.watch(condition, proof),
                    }
                }
            }
        }
        None
    }

    /// A proof that holds in the position. `now` is any clock, such as a count of nodes.
    pub fn find(&mut self, query: &mut impl Query<Proof>, now: u64) -> Option<&Proof> {
        if !query.accepts(self.latest()?) {
            self.release_watchers(query);
            self.latest = self.scan_unwatched(query)?;
        }
        self.hits += 1;
        let stored = &mut self.proofs[self.latest];
        stored.used = now;
        stored.tries_left = stored.tries_left.saturating_add(stored.patience);
        Some(&stored.proof)
    }

    /// The proof is retired if it fails `patience` tries before it is found.
    pub fn store(&mut self, proof: Proof, now: u64, patience: u32) {
        if self.retired.is_empty() && self.proofs.len() >= Self::CAPACITY {
            self.forget_half();
        }
        let stored = Stored {
            proof,
            used: now,
            tries_left: patience,
            patience: patience.saturating_mul(Self::GAIN_WHEN_FOUND),
        };
        self.latest = self
            .retired
            .pop()
            .map_or(self.proofs.len(), |place| place as usize);
        match self.proofs.get_mut(self.latest) {
            Some(place) => *place = stored,
            None => self.proofs.push(stored),
        }
        self.unwatched.push(self.latest as u32);
        self.stores += 1;
    }

    /// Keeps the proofs that were used last.
    pub fn forget_half(&mut self) {
        self.proofs.sort_by_cached_key(|stored| stored.used);
        self.proofs.drain(..self.proofs.len().div_ceil(2));
        self.proofs.shrink_to_fit();
        self.watchers.clear();
        self.retired.clear();
        self.unwatched = (0..self.proofs.len() as u32).collect();
        self.latest = self.proofs.len().saturating_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    struct Bits(u64);

    impl Query<Vec<Condition>> for Bits {
        fn satisfies(&self, condition: Condition) -> bool {
            condition.holds_by(|bit| self.0 >> bit & 1 == 1)
        }

        fn false_condition(&self, proof: &Vec<Condition>) -> Option<Condition> {
            proof
                .iter()
                .copied()
                .find(|&condition| !self.satisfies(condition))
        }
    }

    #[test]
    fn finds_a_proof_exactly_when_a_plain_scan_does() {
        let mut rng = Rng::new(1);
        let mut index = ProofIndex::default();
        let mut found = 0;
        for now in 0..3000 {
            let mut position = Bits(rng.word());
            let scan = index
                .proofs
                .iter()
                .any(|stored| position.false_condition(&stored.proof).is_none());
            let hit = index.find(&mut position, now);
            assert_eq!(
                hit.map(|proof| position.false_condition(proof)),
                scan.then_some(None)
            );
            found += usize::from(scan);
            index.store(
                (0..8)
                    .map(|_| Condition::new(rng.below(20) as u32, rng.coin()))
                    .collect(),
                now,
                u32::MAX,
            );
            if now % 500 == 499 {
                index.forget_half();
            }
        }
        assert!((500..2900).contains(&found), "both outcomes occur: {found}");
    }

    #[test]
    fn a_proof_that_is_tried_in_vain_makes_room_for_another() {
        let both = vec![Condition::new(0, true), Condition::new(1, true)];
        let mut index = ProofIndex::default();
        index.store(both.clone(), 0, 3);
        for half in [0b01, 0b10, 0b01] {
            assert_eq!(index.find(&mut Bits(half), 1), None);
        }
        index.store(vec![Condition::new(2, true)], 2, 3);
        assert_eq!(index.len(), 1);
        assert_eq!(index.find(&mut Bits(0b11), 3), None);
    }
}
