//! Search in prefix order with clause and cube learning, by long-distance Q-resolution.
//!
//! It complements abstraction refinement, which slows down as the quantifiers alternate more often.

mod trail;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Outcome;
use crate::base::budget::{Meter, Stop};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use trail::Trail;

/// The unassigned variables: outermost block first, and then those in the latest conflicts.
struct Agenda {
    blocks: Vec<u32>,
    bumped: Vec<u64>,
    /// An entry is stale unless it has the variable's `queued` time.
    heap: BinaryHeap<(Reverse<u32>, u64, Var)>,
    queued: Vec<Option<u64>>,
    phases: Vec<bool>,
}

impl Agenda {
    fn new(cnf: &Cnf) -> Self {
        let mut balance = vec![0i64; cnf.num_variables()];
        cnf.clauses()
            .literals()
            .iter()
            .for_each(|lit| balance[lit.var().index()] += if lit.is_positive() { 1 } else { -1 });
        let phases = cnf
            .variables()
            .map(|(var, owner)| (balance[var.index()] > 0) == owner.is_exists())
            .collect();
        let blocks = (0..)
            .zip(cnf.blocks())
            .flat_map(|(index, (_, block))| block.map(move |_| index))
            .collect();
        let mut agenda = Self {
            blocks,
            bumped: vec![0; balance.len()],
            heap: BinaryHeap::new(),
            queued: vec![None; balance.len()],
            phases,
        };
        cnf.variables().for_each(|(var, _)| agenda.offer(var));
        agenda
    }

    fn offer(&mut self, var: Var) {
        let bumped = self.bumped[var.index()];
        if self.queued[var.index()].replace(bumped) != Some(bumped) {
            self.heap
                .push((Reverse(self.blocks[var.index()]), bumped, var));
        }
        if self.heap.len() > 4 * self.queued.len() {
            self.heap
                .retain(|&(_, time, var)| self.queued[var.index()] == Some(time));
        }
    }

    fn restore(&mut self, lit: Lit) {
        self.phases[lit.var().index()] = lit.is_positive();
        self.offer(lit.var());
    }

    fn next(&mut self, trail: &Trail) -> Option<Lit> {
        loop {
            let (_, time, var) = self.heap.pop()?;
            if self.queued[var.index()]
                .take_if(|queued| *queued == time)
                .is_some()
                && !trail.is_assigned(var)
            {
                return Some(var.is(self.phases[var.index()]));
            }
        }
    }
}

/// A constraint whose primary literals are all false, on its way to being learned.
#[derive(Default)]
struct Resolvent {
    primaries: BTreeSet<Lit>,
    /// The primaries again, by their place on the trail.
    latest: BinaryHeap<(usize, Lit)>,
    secondaries: BTreeSet<Lit>,
}

struct Search<'a> {
    cnf: &'a Cnf,
    trail: Trail<'a>,
    agenda: Agenda,
    conflicts: u64,
}

impl Search<'_> {
    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |lit| self.agenda.restore(lit));
    }

    /// With every clause satisfied: the negation of a few true literals that satisfy them all.
    ///
    /// Deep existential literals are best, since they are the first to be reduced away.
    fn negated_model(&mut self) -> Vec<Lit> {
        let mut chosen = vec![false; 2 * self.cnf.num_variables()];
        let mut negated = Vec::new();
        self.trail.work += self.cnf.clauses().literals().len();
        // The outermost block's values are the answer, so they are kept even if it is the only one.
        let innermost = self
            .agenda
            .blocks
            .last()
            .copied()
            .filter(|&block| block > 0);
        let is_free = |lit: &Lit| Some(self.agenda.blocks[lit.var().index()]) == innermost;
        for needs_universal in [true, false] {
            for clause in self.cnf.clauses().iter() {
                let true_literals = || {
                    clause
                        .iter()
                        .rev()
                        .copied()
                        .filter(|&lit| self.trail.holds(lit))
                };
                if true_literals().any(|lit| chosen[lit.index()] || is_free(&lit)) {
                    continue;
                }
                let existential = true_literals().find(|&lit| self.trail.owner(lit).is_exists());
                if let Some(lit) = existential
                    .or(true_literals().next_back())
                    .filter(|_| needs_universal == existential.is_none())
                {
                    chosen[lit.index()] = true;
                    negated.push(!lit);
                }
            }
        }
        negated
    }

    /// Resolves the loser's failed constraint until it forces a literal on an earlier level, and
    /// learns it. Returns the outcome if it resolves to nothing.
    fn learn(&mut self, loser: Quantifier, mut literals: Vec<Lit>) -> Option<Outcome> {
        let mut resolvent = Resolvent::default();
        loop {
            self.trail.work += 10 * literals.len();
            for lit in literals.drain(..) {
                self.agenda.bumped[lit.var().index()] = self.conflicts;
                if self.trail.owner(lit) != loser {
                    resolvent.secondaries.insert(lit);
                } else if resolvent.primaries.insert(lit) {
                    resolvent
                        .latest
                        .push((self.trail.assignment(lit).place, lit));
                }
            }
            let (Some((_, last)), Some(innermost)) =
                (resolvent.latest.pop(), resolvent.primaries.last())
            else {
                let outer =
                    (0..self.agenda.blocks.partition_point(|&block| block == 0)).map(Var::new);
                let outer = outer
                    .map(|var| resolvent.secondaries.contains(&var.is(false)))
                    .collect();
                return Some(Outcome {
                    truth: !loser.is_exists(),
                    outer,
                });
            };
            resolvent.secondaries.split_off(innermost);

            let level_of = |lit: &Lit| self.trail.assignment(*lit).level;
            let level = level_of(&last);
            let others = || {
                resolvent
                    .latest
                    .peek()
                    .map(|(_, lit)| lit)
                    .into_iter()
                    .chain(resolvent.secondaries.range(..last))
            };
            if level > 0 && others().all(|lit| self.trail.holds(!*lit) && level_of(lit) < level) {
                let second = others().copied().max_by_key(level_of);
                self.backtrack(second.as_ref().map_or(0, level_of));
                let literals = resolvent
                    .primaries
                    .union(&resolvent.secondaries)
                    .copied()
                    .collect();
                let id = self
                    .trail
                    .add(loser, literals, last, second, self.conflicts);
                self.trail.assign(last, Some(id));
                return None;
            }
            let reason = self
                .trail
                .assignment(last)
                .reason
                .expect("a decision is always asserting");
            let reason = &mut self.trail.constraints[reason];
            reason.last_used = self.conflicts;
            resolvent.primaries.remove(&last);
            literals.extend(reason.literals.iter().filter(|&&lit| lit != !last));
        }
    }
}

/// The formula must be simplified, and not be trivially true or false.
pub(super) fn evaluate(cnf: &Cnf, meter: &mut Meter) -> Result<Outcome, Stop> {
    const CONFLICTS_PER_RESTART: u64 = 200;
    let mut search = Search {
        cnf,
        trail: Trail::new(cnf.prefix()),
        agenda: Agenda::new(cnf),
        conflicts: 0,
    };
    let mut failed = None;
    for clause in cnf.clauses().iter() {
        meter.work(10 + clause.len())?;
        let (&last, rest) = clause.split_last().expect("no clause is empty");
        let id = search.trail.add(
            Quantifier::Exists,
            clause.to_vec(),
            last,
            rest.last().copied(),
            0,
        );
        if rest.is_empty() && search.trail.holds(!last) {
            failed = Some(id);
        } else if rest.is_empty() && !search.trail.holds(last) {
            search.trail.assign(last, Some(id));
        }
    }
    let (originals, mut most_learned) = (cnf.clauses().len(), 2000);
    loop {
        meter.node(20 + std::mem::take(&mut search.trail.work))?;
        let (loser, literals) = if let Some(id) = failed.take().or_else(|| search.trail.propagate())
        {
            let constraint = &mut search.trail.constraints[id];
            constraint.last_used = search.conflicts;
            (constraint.owner, constraint.literals.clone())
        } else if let Some(decision) = search.agenda.next(&search.trail) {
            search.trail.assign(decision, None);
            continue;
        } else {
            (Quantifier::Forall, search.negated_model())
        };
        search.conflicts += 1;
        if let Some(outcome) = search.learn(loser, literals) {
            return Ok(outcome);
        }
        if search.conflicts.is_multiple_of(CONFLICTS_PER_RESTART) {
            search.backtrack(0);
            if search.trail.constraints.len() > originals + most_learned {
                search.trail.forget_half(originals);
                most_learned += 300;
            }
        }
    }
}
