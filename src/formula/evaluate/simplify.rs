//! Cheap rewriting that keeps the truth of a formula, and the winning values of its outermost block.
//!
//! Tautologies, universal reduction, units, pure literals, subsumption, self-subsuming resolution,
//! blocked clauses and literals, and variable elimination. The last two leave the outermost block alone.
//!
//! Between steps, every clause is sorted, is no tautology and ends in an existential literal. A
//! changed clause is removed and added anew, which queues it and its variables for another look.
//!
//! For blocked clauses and elimination under quantifiers, see Biere, Lonsing and Seidl, "Blocked
//! Clause Elimination for QBF" (CADE 2011).

use itertools::iproduct;

use crate::base::budget::{Meter, Stop};
use crate::formula::{Cnf, Lit, Quantifier, Var};

/// Longer lists of clauses are not searched, which keeps the work near linear.
const LONGEST_LIST: usize = 300;

pub(super) struct Simplified {
    pub cnf: Cnf,
    /// The original of each remaining variable.
    pub originals: Vec<Var>,
    /// Winning values for the variables of the outermost block that are gone.
    pub values: Vec<bool>,
}

struct Simplifier<'a> {
    prefix: &'a [Quantifier],
    /// For each variable, the first variable of the next block.
    block_ends: Vec<usize>,
    /// Sorted. A removed clause is left empty.
    clauses: Vec<Vec<Lit>>,
    /// By literal. It may still list removed clauses.
    occurrences: Vec<Vec<u32>>,
    /// The clauses from here on have not yet been used to subsume others.
    fresh: usize,
    /// The variables whose clauses have changed since they were last looked at.
    touched: Vec<Var>,
    is_touched: Vec<bool>,
    values: Vec<bool>,
    is_refuted: bool,
    work: usize,
}

impl Simplifier<'_> {
    fn is_existential(&self, lit: Lit) -> bool {
        self.prefix[lit.var().index()].is_exists()
    }

    fn set(&mut self, lit: Lit) {
        self.values[lit.var().index()] = lit.is_positive();
    }

    fn touch(&mut self, clause: &[Lit]) {
        self.work += clause.len();
        for var in clause.iter().map(|lit| lit.var()) {
            if !self.is_touched[var.index()] {
                self.is_touched[var.index()] = true;
                self.touched.push(var);
            }
        }
    }

    fn add(&mut self, clause: Vec<Lit>) {
        let Some(mut clause) = normalised(clause).filter(|_| !self.is_refuted) else {
            return;
        };
        let Some(last) = clause.iter().rposition(|&lit| self.is_existential(lit)) else {
            // The universal player wins by making every literal false.
            for &lit in &clause {
                self.set(!lit);
            }
            self.is_refuted = true;
            return;
        };
        clause.truncate(last + 1);
        self.touch(&clause);
        for lit in &clause {
            self.occurrences[lit.index()].push(self.clauses.len() as u32);
        }
        self.clauses.push(clause);
    }

    fn remove(&mut self, clause: u32) -> Vec<Lit> {
        let removed = std::mem::take(&mut self.clauses[clause as usize]);
        self.touch(&removed);
        removed
    }

    fn strengthen(&mut self, clause: u32, without: Lit) {
        let mut shorter = self.remove(clause);
        shorter.retain(|&lit| lit != without);
        self.add(shorter);
    }

    /// For a literal that its owner can set at no cost: one player makes it true, the other false.
    fn settle(&mut self, clause: u32, lit: Lit) {
        if self.is_existential(lit) {
            self.remove(clause);
        } else {
            self.strengthen(clause, lit);
        }
    }

    fn clauses_with(&mut self, lit: Lit) -> Vec<u32> {
        let list = &mut self.occurrences[lit.index()];
        self.work += list.len();
        list.retain(|&clause| !self.clauses[clause as usize].is_empty());
        list.clone()
    }

    /// Removes the clauses that contain this one, and shortens those that do but for one sign.
    fn subsume_with(&mut self, index: u32) {
        let clause = self.clauses[index as usize].clone();
        let count = |lit: &Lit| {
            self.occurrences[lit.index()].len() + self.occurrences[(!*lit).index()].len()
        };
        let Some(rarest) = clause.iter().copied().min_by_key(count) else {
            return;
        };
        if clause.len() > 1 && count(&rarest) > LONGEST_LIST {
            return;
        }
        for other in [self.clauses_with(rarest), self.clauses_with(!rarest)].concat() {
            let larger = &self.clauses[other as usize];
            let mut missing = clause
                .iter()
                .filter(|lit| larger.binary_search(lit).is_err());
            match (missing.next(), missing.next()) {
                (None, _) if other != index => drop(self.remove(other)),
                (Some(&lit), None) if larger.binary_search(&!lit).is_ok() => {
                    self.strengthen(other, !lit)
                }
                _ => {}
            }
        }
    }

    fn remove_if_pure(&mut self, lit: Lit) {
        let clauses = self.clauses_with(lit);
        if !clauses.is_empty() && self.clauses_with(!lit).is_empty() {
            self.set(lit.negated_if(!self.is_existential(lit)));
            for clause in clauses {
                self.settle(clause, lit);
            }
        }
    }

    /// A literal is blocked in a clause if every resolvent on it is a tautology in variables no deeper.
    fn remove_blocked(&mut self, lit: Lit) {
        let partners = self.clauses_with(!lit);
        for clause in self.clauses_with(lit) {
            if partners
                .iter()
                .all(|&partner| self.clashes(clause, partner, lit))
            {
                self.settle(clause, lit);
            }
        }
    }

    /// Whether two clauses differ in the sign of a second variable, no deeper than the pivot's block.
    fn clashes(&mut self, clause: u32, partner: u32, pivot: Lit) -> bool {
        self.work += 4;
        let end = self.block_ends[pivot.var().index()];
        let partner = &self.clauses[partner as usize];
        self.clauses[clause as usize]
            .iter()
            .filter(|&&lit| lit != pivot && lit.var().index() < end)
            .any(|&lit| partner.binary_search(&!lit).is_ok())
    }

    /// `None` for a tautology.
    fn resolvent(&mut self, a: u32, b: u32, pivot: Var) -> Option<Vec<Lit>> {
        let (a, b) = (&self.clauses[a as usize], &self.clauses[b as usize]);
        self.work += 4 * (a.len() + b.len());
        let others = a.iter().chain(b).filter(|lit| lit.var() != pivot);
        normalised(others.copied().collect())
    }

    /// Replaces the variable's clauses by their resolvents, if those are no more, and no deeper variable is in them.
    fn eliminate(&mut self, var: Var) {
        const LONGEST_RESOLVENT: usize = 24;
        let [positive, negative] = [true, false].map(|value| self.clauses_with(var.is(value)));
        let all = [&positive[..], &negative].concat();
        let last_literal = |&clause: &u32| self.clauses[clause as usize].last();
        let deepest = all.iter().filter_map(last_literal).max();
        if deepest.is_none_or(|lit| lit.var().index() >= self.block_ends[var.index()]) {
            return;
        }
        let mut resolvents = Vec::new();
        for (&a, &b) in iproduct!(&positive, &negative) {
            let Some(resolvent) = self.resolvent(a, b, var) else {
                continue;
            };
            if resolvents.len() == all.len() || resolvent.len() > LONGEST_RESOLVENT {
                return;
            }
            resolvents.push(resolvent);
        }
        for clause in all {
            self.remove(clause);
        }
        for resolvent in resolvents {
            self.add(resolvent);
        }
    }

    fn simplify_around(&mut self, var: Var) {
        let literals = [var.is(true), var.is(false)];
        for lit in literals {
            self.remove_if_pure(lit);
        }
        let is_common = |lit: &Lit| self.occurrences[lit.index()].len() > LONGEST_LIST;
        let is_outermost = var.index() < self.block_ends[0];
        if is_outermost || literals.iter().any(is_common) {
            return;
        }
        for lit in literals {
            self.remove_blocked(lit);
        }
        if self.prefix[var.index()].is_exists() {
            self.eliminate(var);
        }
    }

    /// Returns whether there was anything to try.
    fn step(&mut self) -> bool {
        if self.fresh < self.clauses.len() {
            self.fresh += 1;
            self.subsume_with(self.fresh as u32 - 1);
        } else if let Some(var) = self.touched.pop() {
            self.is_touched[var.index()] = false;
            self.simplify_around(var);
        } else {
            return false;
        }
        true
    }

    /// Numbers the remaining variables afresh.
    fn finish(mut self) -> Simplified {
        self.clauses.retain(|clause| !clause.is_empty());
        if self.is_refuted {
            self.clauses = vec![Vec::new()];
        }
        let mut originals: Vec<Var> = self.clauses.iter().flatten().map(|lit| lit.var()).collect();
        originals.sort_unstable();
        originals.dedup();
        let mut places = vec![Var::new(0); self.prefix.len()];
        let mut prefix = Vec::new();
        for (place, var) in originals.iter().enumerate() {
            places[var.index()] = Var::new(place);
            prefix.push(self.prefix[var.index()]);
        }
        let moved = |lit: Lit| places[lit.var().index()].is(lit.is_positive());
        let clauses = self.clauses.into_iter();
        Simplified {
            cnf: Cnf::new(prefix, clauses.map(|clause| clause.into_iter().map(moved))),
            originals,
            values: self.values,
        }
    }
}

/// Sorted and without repeats, or `None` for a tautology.
fn normalised(mut clause: Vec<Lit>) -> Option<Vec<Lit>> {
    clause.sort_unstable();
    clause.dedup();
    clause
        .windows(2)
        .all(|pair| pair[0] != !pair[1])
        .then_some(clause)
}

/// The result has no tautology and no unused variable, and each clause is sorted and ends in an
/// existential. Without `thorough`, nothing more is done.
pub(super) fn simplify(cnf: &Cnf, thorough: bool, meter: &mut Meter) -> Result<Simplified, Stop> {
    let variables = cnf.num_variables();
    let mut simplifier = Simplifier {
        prefix: cnf.prefix(),
        block_ends: cnf
            .blocks()
            .flat_map(|(_, block)| std::iter::repeat_n(block.end, block.len()))
            .collect(),
        clauses: Vec::new(),
        occurrences: vec![Vec::new(); 2 * variables],
        fresh: 0,
        touched: Vec::new(),
        is_touched: vec![false; variables],
        values: vec![false; variables],
        is_refuted: false,
        work: 0,
    };
    for clause in cnf.clauses().iter() {
        meter.work(10 + 10 * clause.len())?;
        simplifier.add(clause.to_vec());
    }
    let most_work = if thorough {
        20_000_000 + 10 * simplifier.work
    } else {
        0
    };
    let mut counted = simplifier.work;
    while simplifier.work < most_work && !simplifier.is_refuted && simplifier.step() {
        meter.work(10 + simplifier.work - counted)?;
        counted = simplifier.work;
    }
    Ok(simplifier.finish())
}
