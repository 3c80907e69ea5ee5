//! Removes each edge and vertex of a set of gadgets in turn, to see which are needed.

use std::time::{Duration, Instant};

use super::{Audit, Failure, Scope, Subject};
use crate::base::error::Result;
use crate::reductions::gadgets::{Gadgets, Part, prove};

pub(crate) enum Need {
    /// Without the part, this input has the wrong winner.
    Needed(Box<Failure>),
    /// Without it the gadgets are still proved right.
    Needless,
    Unknown,
}

pub(crate) struct Mutant {
    pub part: Part,
    pub need: Need,
}

impl Audit {
    /// A witness is usually tiny, so every mutant gets a short search before any gets a long one.
    pub fn mutate(&self, gadgets: &Gadgets, budget: Duration) -> Result<Vec<Mutant>> {
        let (begun, parts) = (Instant::now(), gadgets.parts());
        let mut mutants: Vec<Mutant> = parts
            .into_iter()
            .map(|part| Mutant {
                part,
                need: Need::Unknown,
            })
            .collect();
        let scope = Scope {
            all_signs: true,
            shard: None,
            ..self.scope.clone()
        };
        for is_last_round in [false, true] {
            let mut open: Vec<&mut Mutant> = mutants
                .iter_mut()
                .rev()
                .filter(|mutant| matches!(mutant.need, Need::Unknown))
                .collect();
            while let Some(mutant) = open.pop() {
                let share = budget.saturating_sub(begun.elapsed()) / (open.len() as u32 + 1);
                let smaller = gadgets.without(mutant.part);
                if is_last_round && prove(&smaller, &self.limits.start().at_most(share)).is_ok() {
                    mutant.need = Need::Needless;
                    continue;
                }
                let audit = Audit {
                    subject: Subject::Gadgets(smaller),
                    claims: Vec::new(),
                    scope: scope.clone(),
                    ..self.clone()
                };
                let time = if is_last_round {
                    share
                } else {
                    share.min(Duration::from_millis(500))
                };
                mutant.need = audit
                    .search(time)?
                    .failure
                    .map_or(Need::Unknown, |failure| Need::Needed(Box::new(failure)));
            }
        }
        Ok(mutants)
    }
}
