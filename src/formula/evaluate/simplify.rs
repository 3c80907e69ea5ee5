//! Cheap rewriting that keeps the truth of a formula, and the winning values of its outermost block.
//!
//! Tautologies, universal reduction, units, pure literals, subsumption, self-subsuming resolution,
//! blocked clauses and literals, and variable elimination. The last two leave the outermost block alone.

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
        let untouched = clause
            .iter()
            .filter(|lit| !std::mem::replace(&mut self.is_touched[lit.var().index()], true));
        self.touched.extend(untouched.map(|lit| lit.var()));
    }

    fn add(&mut self, clause: Vec<Lit>) {
        let Some(mut clause) = normalised(clause).filter(|_| !self.is_refuted) else {
            return;
        };
        let Some(last) = clause.iter().rposition(|&lit| self.is_existential(lit)) else {
            clause.iter().for_each(|&lit| self.set(!lit));
            self.is_refuted = true;
            return;
        };
        clause.truncate(last + 1);
        self.touch(&clause);
        clause
            .iter()
            .for_each(|lit| self.occurrences[lit.index()].push(self.clauses.len() as u32));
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
        let Some(rarest) = clause
            .iter()
            .copied()
            .min_by_key(count)
            .filter(|lit| clause.len() == 1 || count(lit) <= LONGEST_LIST)
        else {
            return;
        };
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
            let is_existential = self.is_existential(lit);
            self.set(lit.negated_if(!is_existential));
            clauses.into_iter().for_each(|clause| {
                if is_existential {
                    drop(self.remove(clause))
                } else {
                    self.strengthen(clause, lit)
                }
            });
        }
    }

    /// A literal is blocked in a clause if every resolvent on it is a tautology in variables no deeper.
    fn remove_blocked(&mut self, lit: Lit) {
        let (partners, end) = (self.clauses_with(!lit), self.block_ends[lit.var().index()]);
        for clause in self.clauses_with(lit) {
            let outer = || {
                self.clauses[clause as usize]
                    .iter()
                    .filter(|&&other| other != lit && other.var().index() < end)
            };
            let clashes = |&partner: &u32| {
                self.work += 4;
                outer().any(|&other| {
                    self.clauses[partner as usize]
                        .binary_search(&!other)
                        .is_ok()
                })
            };
            if partners.iter().all(clashes) {
                if self.is_existential(lit) {
                    drop(self.remove(clause))
                } else {
                    self.strengthen(clause, lit)
                }
            }
        }
    }

    /// Replaces the variable's clauses by their resolvents, if those are no more, and no deeper variable is in them.
    fn eliminate(&mut self, var: Var) {
        const LONGEST_RESOLVENT: usize = 24;
        let [positive, negative] = [true, false].map(|value| self.clauses_with(var.is(value)));
        let all = [&positive[..], &negative].concat();
        let deepest = all
            .iter()
            .filter_map(|&clause| self.clauses[clause as usize].last())
            .max();
        if deepest.is_none_or(|lit| lit.var().index() >= self.block_ends[var.index()]) {
            return;
        }
        let mut resolvents = Vec::new();
        for (&a, &b) in positive
            .iter()
            .flat_map(|a| negative.iter().map(move |b| (a, b)))
        {
            let both = self.clauses[a as usize]
                .iter()
                .chain(&self.clauses[b as usize]);
            self.work += 4 * both.size_hint().0;
            resolvents.extend(normalised(
                both.copied().filter(|lit| lit.var() != var).collect(),
            ));
            if resolvents.len() > all.len()
                || resolvents
                    .last()
                    .is_some_and(|last| last.len() > LONGEST_RESOLVENT)
            {
                return;
            }
        }
        all.into_iter().for_each(|clause| drop(self.remove(clause)));
        resolvents
            .into_iter()
            .for_each(|resolvent| self.add(resolvent));
    }

    /// Returns whether there was anything to try.
    fn step(&mut self) -> bool {
        if self.fresh < self.clauses.len() {
            self.fresh += 1;
            self.subsume_with(self.fresh as u32 - 1);
            return true;
        }
        let Some(var) = self.touched.pop() else {
            return false;
        };
        self.is_touched[var.index()] = false;
        let literals = [var.is(true), var.is(false)];
        literals
            .into_iter()
            .for_each(|lit| self.remove_if_pure(lit));
        let is_rare = literals
            .iter()
            .all(|lit| self.occurrences[lit.index()].len() <= LONGEST_LIST);
        if is_rare && var.index() >= self.block_ends[0] {
            literals
                .into_iter()
                .for_each(|lit| self.remove_blocked(lit));
            if self.prefix[var.index()].is_exists() {
                self.eliminate(var);
            }
        }
        true
    }

    fn finish(mut self) -> Simplified {
        self.clauses.retain(|clause| !clause.is_empty());
        if self.is_refuted {
            self.clauses = vec![Vec::new()];
        }
        let mut originals: Vec<Var> = self.clauses.iter().flatten().map(|lit| lit.var()).collect();
        originals.sort_unstable();
        originals.dedup();
        let mut places = vec![Var::new(0); self.prefix.len()];
        originals
            .iter()
            .enumerate()
            .for_each(|(place, var)| places[var.index()] = Var::new(place));
        let moved = |lit: Lit| places[lit.var().index()].is(lit.is_positive());
        let prefix = originals
            .iter()
            .map(|var| self.prefix[var.index()])
            .collect();
        let cnf = Cnf::new(
            prefix,
            self.clauses
                .into_iter()
                .map(|clause| clause.into_iter().map(moved)),
        );
        Simplified {
            cnf,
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
        meter.work(10 + simplifier.work - std::mem::replace(&mut counted, simplifier.work))?;
    }
    Ok(simplifier.finish())
}
