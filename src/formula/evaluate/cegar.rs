//! Counterexample-guided abstraction refinement by clausal abstraction, with one SAT solver a block.
//!
//! All that matters of the outer blocks' play is which clauses it has satisfied. Each block proposes
//! a move. When a block has none, the clauses to blame become a goal for its owner's block before:
//! the existential player must satisfy one of them, and the universal player must keep one open.
//!
//! A block's solver only ever rules out moves that lose, so a block with no move has truly lost.
//! Each new goal rules out the move that led to it, so the search ends.
//!
//! The method is from Rabe and Tentrup, "CAQE: A Certifying QBF Solver" (FMCAD 2015), and from Janota
//! and Marques-Silva, "Solving QBF by Clause Selection" (IJCAI 2015).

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

enum Proposal {
    Move,
    /// The clauses whose state leaves the block no move.
    Stuck(Vec<Clause>),
}

impl Block {
    fn new(owner: Quantifier, variables: Range<usize>, meter: &Meter) -> Self {
        let mut sat = Sat::new(meter);
        for _ in variables.clone() {
            sat.fresh();
        }
        Self {
            owner,
            variables,
            sat,
            closing: Vec::new(),
            goals: FxHashMap::default(),
            inherited: Vec::new(),
        }
    }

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
                        for &lit in literals {
                            self.sat.add(&[!goal, lit]);
                        }
                    }
                }
                goal
            }
        };
        self.goals.insert(clause, goal);
        goal
    }

    /// Writes a move into `values`, if the outer blocks' values there leave one.
    fn propose(
        &mut self,
        cnf: &Cnf,
        values: &mut [bool],
        meter: &mut Meter,
    ) -> Result<Proposal, Stop> {
        let mut assumptions = Vec::new();
        for &(inherited, clause) in &self.inherited {
            let (outer, _) = self.split(&cnf.clauses()[clause]);
            let is_satisfied = outer.iter().any(|lit| lit.holds(values));
            if is_satisfied != self.owner.is_exists() {
                assumptions.push(!inherited);
            }
        }
        if self.sat.solve(&assumptions, meter)? {
            let model = self.sat.model();
            values[self.variables.clone()].copy_from_slice(&model[..self.variables.len()]);
            return Ok(Proposal::Move);
        }
        let core = self.sat.core(&assumptions, meter)?;
        let blamed = core.into_iter().map(|lit| self.clause_of(lit));
        Ok(Proposal::Stuck(blamed.collect()))
    }

    /// The clause that an inherited literal speaks of.
    fn clause_of(&self, lit: Lit) -> Clause {
        let place = self
            .inherited
            .partition_point(|(inherited, _)| inherited.var() < lit.var());
        self.inherited[place].1
    }

    fn satisfies(&self, clause: &[Lit], values: &[bool]) -> bool {
        let (_, own) = self.split(clause);
        own.iter().any(|lit| lit.holds(values))
    }

    /// From now on, the owner must have one of these clauses its own way.
    fn refine(&mut self, cnf: &Cnf, blamed: &[Clause]) {
        let goals: Vec<Lit> = blamed
            .iter()
            .map(|&clause| self.goal(cnf, clause))
            .collect();
        self.sat.add(&goals);
    }
}

/// At first, a block need only satisfy the clauses that end in it.
fn first_abstraction(cnf: &Cnf, meter: &mut Meter) -> Result<Vec<Block>, Stop> {
    let mut blocks = Vec::new();
    for (owner, variables) in cnf.blocks() {
        meter.work(1000)?;
        blocks.push(Block::new(owner, variables, meter));
    }
    for (clause, literals) in cnf.clauses().iter().enumerate() {
        meter.work(100)?;
        let last = literals[literals.len() - 1].var().index();
        let depth = blocks.partition_point(|block| block.variables.end <= last);
        let block = &mut blocks[depth];
        let requirement = block.requirement(cnf, clause);
        block.sat.add(&requirement);
        block.closing.push(clause);
    }
    Ok(blocks)
}

/// The formula must be simplified, and not be trivially true or false.
pub(super) fn evaluate(cnf: &Cnf, meter: &mut Meter) -> Result<Outcome, Stop> {
    let mut blocks = first_abstraction(cnf, meter)?;
    let mut values = vec![false; cnf.num_variables()];
    let mut depth = 0;
    loop {
        let proposal = match blocks.get_mut(depth) {
            Some(block) => block.propose(cnf, &mut values, meter)?,
            // Past the last block, which is existential, the universal player has lost with nothing to blame.
            None => Proposal::Stuck(Vec::new()),
        };
        let Proposal::Stuck(mut blamed) = proposal else {
            depth += 1;
            continue;
        };
        if depth < 2 {
            // The loser has no earlier move to take back.
            let outermost_wins = depth == 1;
            values.truncate(blocks[0].variables.end);
            return Ok(Outcome {
                truth: blocks[0].owner.is_exists() == outermost_wins,
                outer: values,
            });
        }
        let winner = &blocks[depth - 1];
        if winner.owner.is_exists() {
            // The same reply wins again unless a clause that it does not satisfy is left open.
            blamed.extend(&winner.closing);
            blamed.retain(|&clause| !winner.satisfies(&cnf.clauses()[clause], &values));
        }
        depth -= 2;
        blocks[depth].refine(cnf, &blamed);
    }
}
