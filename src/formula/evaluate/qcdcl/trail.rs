//! The partial assignment, and unit propagation for both players.
//!
//! A constraint is a clause that its owner must satisfy: an ordinary clause for the existential
//! player, and a negated cube for the universal one. The owner's literals in it are *primary*. A
//! secondary literal can help only if it is outside some primary one.

use crate::formula::{Lit, Quantifier, Var};

pub(super) type ConstraintId = usize;

pub(super) struct Constraint {
    pub owner: Quantifier,
    /// Sorted.
    pub literals: Vec<Lit>,
    /// A primary literal, and another that is primary or outside it. While neither is false, nothing follows.
    watched: [Lit; 2],
    pub last_used: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Assignment {
    pub level: usize,
    pub place: usize,
    pub reason: Option<ConstraintId>,
}

pub(super) struct Trail<'a> {
    prefix: &'a [Quantifier],
    pub constraints: Vec<Constraint>,
    /// By literal: a constraint, and a literal of it that was true when it was last visited.
    watchers: Vec<Vec<(ConstraintId, Lit)>>,
    is_true: Vec<bool>,
    assignments: Vec<Assignment>,
    literals: Vec<Lit>,
    /// Where each decision stands in `literals`.
    decisions: Vec<usize>,
    propagated: usize,
    pub work: usize,
}

/// What became of a constraint when one of its watched literals was made false.
enum Visit {
    /// This literal satisfies it, so the watch can stay.
    Keep(Lit),
    /// It is watched elsewhere now.
    Moved,
    Conflict,
}

impl<'a> Trail<'a> {
    pub fn new(prefix: &'a [Quantifier]) -> Self {
        Self {
            prefix,
            constraints: Vec::new(),
            watchers: vec![Vec::new(); 2 * prefix.len()],
            is_true: vec![false; 2 * prefix.len()],
            assignments: vec![Assignment::default(); prefix.len()],
            literals: Vec::new(),
            decisions: Vec::new(),
            propagated: 0,
            work: 0,
        }
    }

    pub fn owner(&self, lit: Lit) -> Quantifier {
        self.prefix[lit.var().index()]
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    pub fn is_assigned(&self, var: Var) -> bool {
        self.holds(var.is(true)) || self.holds(var.is(false))
    }

    pub fn assignment(&self, lit: Lit) -> Assignment {
        self.assignments[lit.var().index()]
    }

    pub fn assign(&mut self, lit: Lit, reason: Option<ConstraintId>) {
        if reason.is_none() {
            self.decisions.push(self.literals.len());
        }
        self.is_true[lit.index()] = true;
        self.assignments[lit.var().index()] = Assignment {
            level: self.decisions.len(),
            place: self.literals.len(),
            reason,
        };
        self.literals.push(lit);
    }

    pub fn backtrack(&mut self, level: usize, mut undone: impl FnMut(Lit)) {
        let Some(&kept) = self.decisions.get(level) else {
            return;
        };
        for lit in self.literals.drain(kept..) {
            self.is_true[lit.index()] = false;
            undone(lit);
        }
        self.decisions.truncate(level);
        self.propagated = kept;
    }

    /// With no second watch, the constraint is a unit for good and the caller must assign it.
    pub fn add(
        &mut self,
        owner: Quantifier,
        literals: Vec<Lit>,
        primary: Lit,
        second: Option<Lit>,
        now: u64,
    ) -> ConstraintId {
        let id = self.constraints.len();
        if let Some(second) = second {
            self.watchers[primary.index()].push((id, second));
            self.watchers[second.index()].push((id, primary));
        }
        self.constraints.push(Constraint {
            owner,
            literals,
            watched: [primary, second.unwrap_or(primary)],
            last_used: now,
        });
        id
    }

    /// Returns a constraint that its owner can no longer satisfy.
    pub fn propagate(&mut self) -> Option<ConstraintId> {
        while let Some(&lit) = self.literals.get(self.propagated) {
            self.propagated += 1;
            let mut watchers = std::mem::take(&mut self.watchers[(!lit).index()]);
            let mut conflict = None;
            self.work += watchers.len();
            watchers.retain_mut(|(id, blocker)| {
                if conflict.is_none() && !self.holds(*blocker) {
                    match self.visit(*id, !lit) {
                        Visit::Keep(satisfied_by) => *blocker = satisfied_by,
                        Visit::Moved => return false,
                        Visit::Conflict => conflict = Some(*id),
                    }
                }
                true
            });
            self.watchers[(!lit).index()] = watchers;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    fn visit(&mut self, id: ConstraintId, falsified: Lit) -> Visit {
        let Constraint {
            owner,
            ref literals,
            watched,
            ..
        } = self.constraints[id];
        if !watched.contains(&falsified) {
            return Visit::Moved;
        }
        self.work += literals.len();
        let other = if watched[0] == falsified {
            watched[1]
        } else {
            watched[0]
        };
        let can_watch = |primary: Lit, second: Lit| {
            self.owner(primary) == owner
                && second != primary
                && (self.owner(second) == owner || second < primary)
        };
        // Look for a new pair to watch, best one that keeps `other`. Failing that, the innermost open primary is forced.
        let (mut innermost, mut pair) = (None, None);
        for &lit in literals.iter().rev() {
            if self.holds(lit) {
                return Visit::Keep(lit);
            } else if self.holds(!lit) {
                continue;
            } else if !self.holds(!other) && (can_watch(lit, other) || can_watch(other, lit)) {
                pair = Some([lit, other]);
                break;
            }
            match innermost {
                Some(primary) => pair = pair.or(Some([primary, lit])),
                None => innermost = Some(lit).filter(|&lit| self.owner(lit) == owner),
            }
        }
        match (pair, innermost) {
            (Some(pair), _) => {
                for (lit, blocker) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                    if lit != other {
                        self.watchers[lit.index()].push((id, blocker));
                    }
                }
                self.constraints[id].watched = pair;
                Visit::Moved
            }
            (None, Some(unit)) => {
                self.assign(unit, Some(id));
                Visit::Keep(unit)
            }
            (None, None) => Visit::Conflict,
        }
    }

    /// Forgets the less recently used half of the constraints from `first` on. Nothing may be decided.
    pub fn forget_half(&mut self, first: ConstraintId) {
        let learned = &self.constraints[first..];
        let mut times: Vec<u64> = learned.iter().map(|one| one.last_used).collect();
        let (_, &mut median, _) = times.select_nth_unstable(learned.len() / 2);
        let mut is_kept = vec![true; first];
        is_kept.extend(learned.iter().map(|one| one.last_used >= median));
        for &lit in &self.literals {
            if let Some(reason) = self.assignment(lit).reason {
                is_kept[reason] = true;
            }
        }
        self.keep_only(&is_kept);
    }

    /// Numbers the kept constraints afresh, and mends the watches and the reasons.
    fn keep_only(&mut self, is_kept: &[bool]) {
        self.watchers.iter_mut().for_each(Vec::clear);
        let mut new_ids = Vec::with_capacity(is_kept.len());
        for (constraint, &is_kept) in std::mem::take(&mut self.constraints)
            .into_iter()
            .zip(is_kept)
        {
            new_ids.push(self.constraints.len());
            if is_kept {
                let [primary, second] = constraint.watched;
                let second = (second != primary).then_some(second);
                let Constraint {
                    owner,
                    literals,
                    last_used,
                    ..
                } = constraint;
                self.add(owner, literals, primary, second, last_used);
            }
        }
        for lit in &self.literals {
            let reason = &mut self.assignments[lit.var().index()].reason;
            *reason = reason.map(|id| new_ids[id]);
        }
    }
}
