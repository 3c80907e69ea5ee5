//! Which variable to decide next, and with which value.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::trail::Trail;
use crate::formula::{Cnf, Lit, Var};

/// The unassigned variables: outermost block first, and then those in the latest conflicts.
pub(super) struct Order {
    /// The number of each variable's block.
    blocks: Vec<u32>,
    /// The last conflict that each variable took part in.
    last_conflicts: Vec<u64>,
    /// An entry is stale unless it has the variable's `queued` time.
    heap: BinaryHeap<(Reverse<u32>, u64, Var)>,
    queued: Vec<Option<u64>>,
    /// The value that each variable had last.
    phases: Vec<bool>,
}

/// The existential player begins with each variable's commoner sign, and the universal one with the other.
fn first_phases(cnf: &Cnf) -> Vec<bool> {
    let mut balance = vec![0i64; cnf.num_variables()];
    for lit in cnf.clauses().literals() {
        balance[lit.var().index()] += if lit.is_positive() { 1 } else { -1 };
    }
    cnf.variables()
        .map(|(var, owner)| (balance[var.index()] > 0) == owner.is_exists())
        .collect()
}

impl Order {
    pub fn new(cnf: &Cnf) -> Self {
        let mut order = Self {
            blocks: Vec::new(),
            last_conflicts: vec![0; cnf.num_variables()],
            heap: BinaryHeap::new(),
            queued: vec![None; cnf.num_variables()],
            phases: first_phases(cnf),
        };
        for (number, (_, block)) in (0..).zip(cnf.blocks()) {
            order.blocks.resize(block.end, number);
        }
        for (var, _) in cnf.variables() {
            order.enqueue(var);
        }
        order
    }

    pub fn note_conflict(&mut self, var: Var, conflict: u64) {
        self.last_conflicts[var.index()] = conflict;
    }

    fn enqueue(&mut self, var: Var) {
        let time = self.last_conflicts[var.index()];
        if self.queued[var.index()].replace(time) != Some(time) {
            self.heap
                .push((Reverse(self.blocks[var.index()]), time, var));
        }
        if self.heap.len() > 4 * self.queued.len() {
            self.heap
                .retain(|&(_, time, var)| self.queued[var.index()] == Some(time));
        }
    }

    /// Takes back a literal that is no longer assigned.
    pub fn restore(&mut self, lit: Lit) {
        self.phases[lit.var().index()] = lit.is_positive();
        self.enqueue(lit.var());
    }

    pub fn next(&mut self, trail: &Trail) -> Option<Lit> {
        while let Some((_, time, var)) = self.heap.pop() {
            if self.queued[var.index()] != Some(time) {
                continue;
            }
            self.queued[var.index()] = None;
            if !trail.is_assigned(var) {
                return Some(var.is(self.phases[var.index()]));
            }
        }
        None
    }
}
