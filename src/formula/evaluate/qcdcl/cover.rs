//! Picks a few true literals that satisfy every clause, from which the universal player learns.

use super::trail::Trail;
use crate::formula::{Cnf, Lit};

pub(super) struct Cover<'a> {
    cnf: &'a Cnf,
    /// By literal, the clauses that hold it.
    occurrences: Vec<Vec<u32>>,
    /// The first variable of the last block, if there are two blocks or more.
    innermost: usize,
    /// For each clause, its deepest existential literal that is true.
    deepest: Vec<Option<Lit>>,
    is_covered: Vec<bool>,
}

impl<'a> Cover<'a> {
    pub fn new(cnf: &'a Cnf) -> Self {
        let mut occurrences = vec![Vec::new(); 2 * cnf.num_variables()];
        for (number, clause) in (0..).zip(cnf.clauses().iter()) {
            for lit in clause {
                occurrences[lit.index()].push(number);
            }
        }
        let last_block = cnf.blocks().skip(1).last();
        Self {
            cnf,
            occurrences,
            innermost: last_block.map_or(cnf.num_variables(), |(_, block)| block.start),
            deepest: vec![None; cnf.clauses().len()],
            is_covered: vec![false; cnf.clauses().len()],
        }
    }

    fn choose(&mut self, lit: Lit, negated: &mut Vec<Lit>) {
        for &clause in &self.occurrences[lit.index()] {
            self.is_covered[clause as usize] = true;
        }
        negated.push(!lit);
    }

    /// With every clause satisfied: the negation of a few true literals that satisfy them all.
    ///
    /// Deep existential literals are best, since they are the first to be reduced away. Those of the
    /// innermost block are left out at once, unless it is also the outermost, whose values are the answer.
    pub fn negated_model(&mut self, trail: &Trail) -> Vec<Lit> {
        self.deepest.fill(None);
        self.is_covered.fill(false);
        for (var, _) in self.cnf.variables().filter(|(_, owner)| owner.is_exists()) {
            let lit = var.is(trail.holds(var.is(true)));
            for &clause in &self.occurrences[lit.index()] {
                self.deepest[clause as usize] = Some(lit);
            }
        }
        let mut negated = Vec::new();
        // Clauses that only a universal literal satisfies go first, since that literal may cover others too.
        for clause in 0..self.deepest.len() {
            if self.deepest[clause].is_none() && !self.is_covered[clause] {
                let mut literals = self.cnf.clauses()[clause].iter().copied();
                let universal = literals.find(|&lit| trail.holds(lit));
                self.choose(universal.expect("every clause is true"), &mut negated);
            }
        }
        for clause in 0..self.deepest.len() {
            if let Some(lit) = self.deepest[clause]
                && !self.is_covered[clause]
                && lit.var().index() < self.innermost
            {
                self.choose(lit, &mut negated);
            }
        }
        negated
    }
}
