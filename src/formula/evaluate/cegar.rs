//! Counterexample-guided abstraction refinement by clausal abstraction, with one SAT solver a block.
//!
//! All that matters of the outer blocks' play is which clauses it has satisfied. Each block proposes
//! a move. When a block has none, the clauses to blame become a goal for its owner's block before:
//! the existential player must satisfy one of them, and the universal player must keep one open.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Outcome;
use super::sat::Sat;
use crate::base::budget::{Meter, Stop};
use crate::formula::{Cnf, Lit, Quantifier, Var};

type Clause = usize;

struct Block {
    owner: Quantifier,
    variables: Range<usize>,
    /// Its first variables are the block's own.
    sat: Sat,
    /// The clauses whose last variable is here.
    closing: Vec<Clause>,
    /// For each clause, a literal that may be true only if it suits the owner once this block has moved.
    goals: FxHashMap<Clause, Lit>,
    /// Literals that are assumed false unless the outer blocks have left the clause as the owner wants it.
    inherited: Vec<(Lit, Clause)>,
}

impl Block {
    /// The clause's literals before this block, and in it.
    fn split<'a>(&self, clause: &'a [Lit]) -> (&'a [Lit], &'a [Lit]) {
        let below = |limit: usize| clause.partition_point(|lit| lit.var().index() < limit);
        clause[..below(self.variables.end)].split_at(below(self.variables.start))
    }

    /// Existential: literals of which one must hold. Universal: literals that must all hold.
    fn requirement(&mut self, cnf: &Cnf, clause: Clause) -> Vec<Lit> {
        let (outer, own) = self.split(&cnf.clauses()[clause]);
        let local = |lit: &Lit| {
            Var::new(lit.var().index() - self.variables.start)
                .is(lit.is_positive() == self.owner.is_exists())
        };
        let mut literals: Vec<Lit> = own.iter().map(local).collect();
        if !outer.is_empty() {
            let inherited = self.sat.fresh();
            self.inherited.push((inherited, clause));
            literals.push(inherited);
        }
        literals
    }

    fn goal(&mut self, cnf: &Cnf, clause: Clause) -> Lit {
        if let Some(&goal) = self.goals.get(&clause) {
            return goal;
        }
        let goal = match self.requirement(cnf, clause)[..] {
            [only] => only,
            ref literals => {
                let goal = self.sat.fresh();
                match self.owner {
                    Quantifier::Exists => self.sat.add(&[&[!goal], literals].concat()),
                    Quantifier::Forall => {
                        literals.iter().for_each(|&lit| self.sat.add(&[!goal, lit]))
                    }
                }
                goal
            }
        };
        self.goals.insert(clause, goal);
        goal
    }

    /// Writes a move into `values`, or returns the clauses whose state leaves none.
    fn propose(
        &mut self,
        cnf: &Cnf,
        values: &mut [bool],
        meter: &mut Meter,
    ) -> Result<Option<Vec<Clause>>, Stop> {
        let is_satisfied = |clause: Clause| {
            self.split(&cnf.clauses()[clause])
                .0
                .iter()
                .any(|lit| lit.holds(values))
        };
        let against = self
            .inherited
            .iter()
            .filter(|&&(_, clause)| is_satisfied(clause) != self.owner.is_exists());
        let assumptions: Vec<Lit> = against.map(|&(lit, _)| !lit).collect();
        if self.sat.solve(&assumptions, meter)? {
            values[self.variables.clone()]
                .copy_from_slice(&self.sat.model()[..self.variables.len()]);
            return Ok(None);
        }
        let clause_of = |lit: Lit| {
            self.inherited[self
                .inherited
                .partition_point(|entry| entry.0.var() < lit.var())]
            .1
        };
        Ok(Some(
            self.sat
                .core(&assumptions, meter)?
                .into_iter()
                .map(clause_of)
                .collect(),
        ))
    }
}

/// The formula must be simplified, and not be trivially true or false.
pub(super) fn evaluate(cnf: &Cnf, meter: &mut Meter) -> Result<Outcome, Stop> {
    let mut blocks = Vec::new();
    for (owner, variables) in cnf.blocks() {
        meter.work(1000)?;
        let mut sat = Sat::new(meter);
        variables.clone().for_each(|_| _ = sat.fresh());
        blocks.push(Block {
            owner,
            variables,
            sat,
            closing: Vec::new(),
            goals: FxHashMap::default(),
            inherited: Vec::new(),
        });
    }
    for (clause, literals) in cnf.clauses().iter().enumerate() {
        meter.work(100)?;
        let last = literals[literals.len() - 1].var().index();
        let depth = blocks.partition_point(|block| block.variables.end <= last);
        let requirement = blocks[depth].requirement(cnf, clause);
        blocks[depth].sat.add(&requirement);
        blocks[depth].closing.push(clause);
    }

    let (mut values, mut depth) = (vec![false; cnf.num_variables()], 0);
    loop {
        // Past the last block, which is existential, the universal player has lost with nothing to blame.
        let failure = blocks
            .get_mut(depth)
            .map_or(Ok(Some(Vec::new())), |block| {
                block.propose(cnf, &mut values, meter)
            })?;
        let Some(mut blamed) = failure else {
            depth += 1;
            continue;
        };
        if depth < 2 {
            values.truncate(blocks[0].variables.end);
            return Ok(Outcome {
                truth: blocks[0].owner.is_exists() == (depth == 1),
                outer: values,
            });
        }
        let winner = &blocks[depth - 1];
        if winner.owner.is_exists() {
            blamed.extend(&winner.closing);
            blamed.retain(|&clause| {
                !winner
                    .split(&cnf.clauses()[clause])
                    .1
                    .iter()
                    .any(|lit| lit.holds(&values))
            });
        }
        depth -= 2;
        let goals: Vec<Lit> = blamed
            .into_iter()
            .map(|clause| blocks[depth].goal(cnf, clause))
            .collect();
        blocks[depth].sat.add(&goals);
    }
}
