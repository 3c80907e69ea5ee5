//! An index of proofs that finds one that holds in the present position.
//!
//! A proof holds when each of its conditions does. As in a SAT solver, each proof watches one
//! condition that was false when last tried, and is not looked at again until that one is true.
//! Watching the condition nearest the start of play, which changes least often, makes a search of
//! the shelf cost far less than its size.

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

/// A position, as the shelf sees it.
pub(crate) trait Query<Proof> {
    fn satisfies(&self, condition: Condition) -> bool;

    /// The proof's false condition that is likely to stay false longest, if any is false.
    fn obstacle(&self, proof: &Proof) -> Option<Condition>;

    /// Has the last word on a proof whose conditions hold.
    fn confirms(&mut self, _: &Proof) -> bool {
        true
    }
}

fn holds<Proof>(query: &mut impl Query<Proof>, proof: &Proof) -> Result<bool, Condition> {
    query
        .obstacle(proof)
        .map_or_else(|| Ok(query.confirms(proof)), Err)
}

pub(crate) struct ProofIndex<Proof> {
    /// Each proof, and when it was last stored or found.
    proofs: Vec<(Proof, u64)>,
    /// Sorted by condition.
    watchers: Vec<(Condition, Vec<u32>)>,
    /// The proofs that held when last tried, oldest first.
    unwatched: Vec<u32>,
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
            latest: 0,
            hits: 0,
            stores: 0,
        }
    }
}

impl<Proof> ProofIndex<Proof> {
    /// Past this size, the older proofs cost more to search than they save.
    const CAPACITY: usize = 1 << 13;

    pub fn len(&self) -> usize {
        self.proofs.len()
    }

    /// The proof that was last stored or found, and when.
    pub fn latest(&self) -> Option<&(Proof, u64)> {
        self.proofs.get(self.latest)
    }

    /// False once the shelf has shown that its proofs are seldom asked for.
    pub fn is_worth_filling(&self) -> bool {
        self.stores < 16 + 16 * self.hits
    }

    fn watch(&mut self, condition: Condition, proof: u32) {
        match self
            .watchers
            .binary_search_by_key(&condition, |watchers| watchers.0)
        {
            Ok(place) => self.watchers[place].1.push(proof),
            Err(place) => self.watchers.insert(place, (condition, vec![proof])),
        }
    }

    pub fn find(&mut self, query: &mut impl Query<Proof>, now: u64) -> Option<&Proof> {
        if holds(query, &self.latest()?.0) != Ok(true) {
            for (condition, watchers) in &mut self.watchers {
                if !watchers.is_empty() && query.satisfies(*condition) {
                    self.unwatched.append(watchers);
                }
            }
            let mut place = self.unwatched.len();
            self.latest = loop {
                place = place.checked_sub(1)?;
                let proof = self.unwatched[place];
                match holds(query, &self.proofs[proof as usize].0) {
                    Ok(true) => break proof as usize,
                    Ok(false) => {}
                    Err(obstacle) => {
                        self.unwatched.swap_remove(place);
                        self.watch(obstacle, proof);
                    }
                }
            };
        }
        self.hits += 1;
        let (proof, used) = &mut self.proofs[self.latest];
        *used = now;
        Some(proof)
    }

    pub fn store(&mut self, proof: Proof, now: u64) {
        if self.proofs.len() >= Self::CAPACITY {
            self.forget_half();
        }
        self.latest = self.proofs.len();
        self.unwatched.push(self.latest as u32);
        self.proofs.push((proof, now));
        self.stores += 1;
    }

    /// Keeps the proofs that were used last.
    pub fn forget_half(&mut self) {
        self.proofs.sort_by_cached_key(|&(_, used)| used);
        self.proofs.drain(..self.proofs.len().div_ceil(2));
        self.proofs.shrink_to_fit();
        self.watchers.clear();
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

        fn obstacle(&self, proof: &Vec<Condition>) -> Option<Condition> {
            proof
                .iter()
                .copied()
                .find(|&condition| !self.satisfies(condition))
        }
    }

    #[test]
    fn finds_a_proof_exactly_when_a_plain_scan_does() {
        let (mut rng, mut shelf, mut found) = (Rng::new(1), ProofIndex::default(), 0);
        for now in 0..3000 {
            let mut position = Bits(rng.word());
            let scan = shelf
                .proofs
                .iter()
                .any(|(proof, _)| position.obstacle(proof).is_none());
            let hit = shelf.find(&mut position, now);
            assert_eq!(
                hit.map(|proof| position.obstacle(proof)),
                scan.then_some(None)
            );
            found += usize::from(scan);
            shelf.store(
                (0..8)
                    .map(|_| Condition::new(rng.below(20) as u32, rng.coin()))
                    .collect(),
                now,
            );
            if now % 500 == 499 {
                shelf.forget_half();
            }
        }
        assert!((500..2900).contains(&found), "both outcomes occur: {found}");
    }
}
