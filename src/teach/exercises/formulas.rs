//! Random formulas that are worth setting as homework.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use crate::base::budget::{Meter, Stop};
use crate::base::rng::Rng;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::{Cnf, Lit, Quantifier, Var};

pub(super) const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// So many draws in a row that give nothing new mean that too few formulas are left.
const PATIENCE: usize = 300_000;

/// A clause, with a bit for each of its literals.
type Literals = u16;

pub(super) fn truth(cnf: &Cnf, meter: &mut Meter) -> Result<bool, Stop> {
    Ok(evaluate(cnf, Evaluator::Expansion, meter)?.truth)
}

/// The same formula, with one player choosing all its values before the other chooses any.
pub(super) fn with_first(cnf: &Cnf, first: Quantifier) -> Cnf {
    let order = (cnf.variables().sorted_by_key(|&(_, owner)| owner != first)).collect_vec();
    let moved = |lit: &Lit| {
        let place = order.iter().position(|&(var, _)| var == lit.var());
        Var::new(place.expect("every variable has a place")).is(lit.is_positive())
    };
    let prefix = order.iter().map(|&(_, owner)| owner).collect_vec();
    let names = order.iter().map(|&(var, _)| cnf.name(var).into_owned());
    let clauses = cnf.clauses().iter().map(|clause| clause.iter().map(moved));
    Cnf::new(prefix, clauses).named(names.collect())
}

fn literals(clause: impl Iterator<Item = Lit>) -> Literals {
    clause.map(|lit| 1 << lit.index()).sum()
}

/// Equal for two sets of clauses exactly when renaming and negating variables makes one of the other.
fn outline(cnf: &Cnf) -> Vec<Literals> {
    let count = cnf.num_variables();
    let form = |(places, signs): (Vec<usize>, usize)| {
        let image = |lit: &Lit| {
            let var = lit.var().index();
            Var::new(places[var]).is(lit.is_positive() == (signs >> var & 1 == 0))
        };
        let clauses = cnf.clauses().iter();
        Vec::from_iter(clauses.map(|it| literals(it.iter().map(image))).sorted())
    };
    let symmetries = iproduct!((0..count).permutations(count), 0..1 << count);
    symmetries.map(form).min().unwrap_or_default()
}

/// No clause contains another, and every variable occurs with both signs.
fn has_no_idle_part(clauses: &[Vec<Lit>], variables: usize) -> bool {
    let sets = Vec::from_iter(clauses.iter().map(|it| literals(it.iter().copied())));
    let are_independent = |[a, b]: [&Literals; 2]| a & b != *a && a & b != *b;
    let all = sets.iter().fold(0, |all, set| all | set);
    all.count_ones() as usize == 2 * variables
        && sets.iter().array_combinations().all(are_independent)
}

/// Gives formulas of one size, no two of them alike.
pub(super) struct Supply {
    variables: usize,
    clauses: usize,
    rng: Rng,
    given: FxHashSet<Vec<Literals>>,
}

impl Supply {
    pub fn new(variables: usize, clauses: usize, rng: Rng) -> Self {
        Self {
            variables,
            clauses,
            rng,
            given: FxHashSet::default(),
        }
    }

    fn clause(&mut self) -> Vec<Lit> {
        let mut chosen = self.rng.permutation(self.variables);
        chosen.truncate(2 + usize::from(self.rng.coin()));
        let signed = |var: u32| Var::new(var as usize).is(self.rng.coin());
        chosen.into_iter().sorted().map(signed).collect()
    }

    /// A formula with this answer, which the loser would win by choosing last. `None` if too few are left.
    pub fn next(&mut self, answer: bool, meter: &mut Meter) -> Result<Option<Cnf>, Stop> {
        // The prefix is drawn first and kept, so that it says nothing of the answer.
        let first = Quantifier::wanting(self.rng.coin());
        let prefix = Vec::from_iter([first, !first].into_iter().cycle().take(self.variables));
        let names = Vec::from_iter(NAMES[..self.variables].iter().map(|&name| name.to_owned()));
        for _ in 0..PATIENCE {
            meter.work(100)?;
            let clauses = Vec::from_iter((0..self.clauses).map(|_| self.clause()));
            if !has_no_idle_part(&clauses, self.variables) {
                continue;
            }
            let cnf = Cnf::new(prefix.clone(), clauses).named(names.clone());
            let winner_first = || with_first(&cnf, Quantifier::wanting(answer));
            if truth(&cnf, meter)? == answer
                && truth(&winner_first(), meter)? != answer
                && self.given.insert(outline(&cnf))
            {
                return Ok(Some(cnf));
            }
        }
        Ok(None)
    }
}
