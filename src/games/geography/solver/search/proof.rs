//! What the search learns, and the test of whether it holds in a position.

use crate::game::search::bits::Set;
use crate::game::search::log::StepId;
use crate::game::search::proof_index::{Condition, Query};

pub(super) type Resources = Set<Vec<u64>>;

/// Who wins at one place, whenever all of `spent` is used and none of `open` is.
pub(crate) struct Proof {
    pub mover_wins: bool,
    pub spent: Resources,
    pub open: Resources,
    pub step: StepId,
}

impl Clone for Proof {
    fn clone(&self) -> Self {
        Self {
            spent: self.spent.clone(),
            open: self.open.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.mover_wins = other.mover_wins;
        self.step = other.step;
        self.spent.copy_from(&other.spent);
        self.open.copy_from(&other.open);
    }
}

impl Proof {
    pub fn blank(resources: usize) -> Self {
        Self {
            mover_wins: false,
            spent: Resources::new(resources),
            open: Resources::new(resources),
            step: StepId::default(),
        }
    }

    #[inline]
    pub fn also_needs(&mut self, other: &Self) {
        self.spent |= &other.spent;
        self.open |= &other.open;
    }
}

/// At a given place, a position is the set of resources used so far.
impl Query<Proof> for Resources {
    #[inline]
    fn satisfies(&self, condition: Condition) -> bool {
        condition.holds_by(|resource| self.has(resource))
    }

    /// Resources are numbered outward, so the lowest is the nearest to the start of play.
    #[inline]
    fn false_condition(&self, proof: &Proof) -> Option<Condition> {
        let words = self
            .words()
            .iter()
            .zip(proof.spent.words())
            .zip(proof.open.words());
        for (index, ((used, spent), open)) in words.enumerate() {
            let wrong = (spent & !used) | (open & used);
            if wrong != 0 {
                let resource = index as u32 * 64 + wrong.trailing_zeros();
                return Some(Condition::new(resource, !self.has(resource)));
            }
        }
        None
    }
}
