//! Search in prefix order with clause and cube learning, by long-distance Q-resolution.
//!
//! The players assign variables until one of them has lost: the existential player when a clause is
//! false, and the universal player when all are true. The loser resolves the cause into a constraint
//! that forces another value earlier on (see [`trail`] for the terms). Adding a learned constraint
//! never changes the formula's truth, so a player who learns an empty one has lost the whole game.
//!
//! It complements abstraction refinement, which slows down as the quantifiers alternate more often.
//!
//! The method is from Zhang and Malik, "Conflict Driven Learning in a Quantified Boolean
//! Satisfiability Solver" (ICCAD 2002).

mod cover;
mod order;
mod trail;

use std::collections::{BTreeSet, BinaryHeap};

use cover::Cover;
use order::Order;
use trail::{ConstraintId, Trail};

use super::Outcome;
use crate::base::budget::{Meter, Stop};
use crate::formula::{Cnf, Lit, Quantifier, Var};

const CONFLICTS_PER_RESTART: u64 = 200;
/// How many learned constraints are kept at first, and how many more after each purge.
const FIRST_ROOM: usize = 2000;
const MORE_ROOM: usize = 1500;

/// A constraint whose primary literals are all false, on its way to being learned.
#[derive(Default)]
struct Resolvent {
    primaries: BTreeSet<Lit>,
    /// The primaries again, by their place on the trail.
    latest: BinaryHeap<(usize, Lit)>,
    secondaries: BTreeSet<Lit>,
}

impl Resolvent {
    /// Drops the secondary literals that are inside every primary one, since they cannot help.
    fn reduce(&mut self) {
        if let Some(innermost) = self.primaries.last() {
            self.secondaries.split_off(innermost);
        }
    }

    /// The literals that must be false before `last` is forced. The latest other primary stands for them all.
    fn premises(&self, last: Lit) -> impl Iterator<Item = Lit> {
        let primary = self.latest.peek().map(|&(_, lit)| lit);
        primary
            .into_iter()
            .chain(self.secondaries.range(..last).copied())
    }
}

struct Search<'a> {
    cnf: &'a Cnf,
    trail: Trail<'a>,
    order: Order,
    conflicts: u64,
    room: usize,
}

impl Search<'_> {
    /// Returns a unit clause that contradicts another, if there is one.
    fn add_clauses(&mut self, meter: &mut Meter) -> Result<Option<ConstraintId>, Stop> {
        let mut failed = None;
        for clause in self.cnf.clauses().iter() {
            meter.work(10 + clause.len())?;
            let (&last, rest) = clause.split_last().expect("no clause is empty");
            let second = rest.last().copied();
            let id = self
                .trail
                .add(Quantifier::Exists, clause.to_vec(), last, second, 0);
            if rest.is_empty() && self.trail.holds(!last) {
                failed = Some(id);
            } else if rest.is_empty() && !self.trail.holds(last) {
                self.trail.assign(last, Some(id));
            }
        }
        Ok(failed)
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |lit| self.order.restore(lit));
    }

    fn restart(&mut self) {
        self.backtrack(0);
        let originals = self.cnf.clauses().len();
        if self.trail.constraints.len() > originals + self.room {
            self.trail.forget_half(originals);
            self.room += MORE_ROOM;
        }
    }

    /// Resolves the loser's failed constraint until it forces a literal on an earlier level, and
    /// learns it. Returns the outcome if it resolves to nothing.
    fn learn(&mut self, loser: Quantifier, mut literals: Vec<Lit>) -> Option<Outcome> {
        let mut resolvent = Resolvent::default();
        loop {
            self.merge(&literals, loser, &mut resolvent);
            let Some((_, last)) = resolvent.latest.pop() else {
                return Some(self.outcome(loser, &resolvent));
            };
            resolvent.reduce();
            if self.is_asserting(&resolvent, last) {
                self.backjump(loser, &resolvent, last);
                return None;
            }
            let reason = self.trail.assignment(last).reason;
            let reason =
                &mut self.trail.constraints[reason.expect("a decision is always asserting")];
            reason.last_used = self.conflicts;
            resolvent.primaries.remove(&last);
            literals.clear();
            literals.extend(reason.literals.iter().filter(|&&lit| lit != !last));
        }
    }

    fn merge(&mut self, literals: &[Lit], loser: Quantifier, resolvent: &mut Resolvent) {
        self.trail.work += 10 * literals.len();
        for &lit in literals {
            self.order.note_conflict(lit.var(), self.conflicts);
            if self.trail.owner(lit) != loser {
                resolvent.secondaries.insert(lit);
            } else if resolvent.primaries.insert(lit) {
                let place = self.trail.assignment(lit).place;
                resolvent.latest.push((place, lit));
            }
        }
    }

    fn level(&self, lit: Lit) -> usize {
        self.trail.assignment(lit).level
    }

    /// Whether the resolvent would have forced `last` on an earlier level than it was made false on.
    fn is_asserting(&self, resolvent: &Resolvent, last: Lit) -> bool {
        let level = self.level(last);
        let was_false_before = |lit: Lit| self.trail.holds(!lit) && self.level(lit) < level;
        level > 0 && resolvent.premises(last).all(was_false_before)
    }

    /// Goes back to the first level on which the resolvent forces `last`, and learns it there.
    fn backjump(&mut self, loser: Quantifier, resolvent: &Resolvent, last: Lit) {
        let second = resolvent.premises(last).max_by_key(|&lit| self.level(lit));
        self.backtrack(second.map_or(0, |lit| self.level(lit)));
        let literals = resolvent.primaries.union(&resolvent.secondaries);
        let literals = literals.copied().collect();
        let id = self
            .trail
            .add(loser, literals, last, second, self.conflicts);
        self.trail.assign(last, Some(id));
    }

    /// With no primary literal left, the winner need only make the secondary ones false.
    fn outcome(&self, loser: Quantifier, resolvent: &Resolvent) -> Outcome {
        let value = |var| resolvent.secondaries.contains(&Var::new(var).is(false));
        Outcome {
            truth: !loser.is_exists(),
            outer: (0..self.cnf.outermost_block_len()).map(value).collect(),
        }
    }
}

/// The formula must be simplified, and not be trivially true or false.
pub(super) fn evaluate(cnf: &Cnf, meter: &mut Meter) -> Result<Outcome, Stop> {
    let mut search = Search {
        cnf,
        trail: Trail::new(cnf.prefix()),
        order: Order::new(cnf),
        conflicts: 0,
        room: FIRST_ROOM,
    };
    let mut cover = Cover::new(cnf);
    let mut failed_unit = search.add_clauses(meter)?;
    loop {
        meter.node(20 + std::mem::take(&mut search.trail.work))?;
        let failed = failed_unit.take().or_else(|| search.trail.propagate());
        let (loser, literals) = if let Some(id) = failed {
            let constraint = &mut search.trail.constraints[id];
            constraint.last_used = search.conflicts;
            (constraint.owner, constraint.literals.clone())
        } else if let Some(decision) = search.order.next(&search.trail) {
            search.trail.assign(decision, None);
            continue;
        } else {
            search.trail.work += cnf.clauses().literals().len();
            (Quantifier::Forall, cover.negated_model(&search.trail))
        };
        search.conflicts += 1;
        if let Some(outcome) = search.learn(loser, literals) {
            return Ok(outcome);
        }
        if search.conflicts.is_multiple_of(CONFLICTS_PER_RESTART) {
            search.restart();
        }
    }
}
