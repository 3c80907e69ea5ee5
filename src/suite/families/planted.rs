//! Parity equations whose answer is known at any size.
//!
//! There are as many equations as existentials, and each variable is in an even number of them.
//! Every fourth existential follows a universal, which joins it in all its equations.
//!
//! True form: the right-hand sides fit a hidden assignment, and the existential player flips a
//! variable whenever its universal is true. False form: one right-hand side is flipped, so the
//! equations sum to 0 = 1. Resolution is slow on both; Gaussian elimination would be quick.

use crate::base::rng::Rng;
use crate::formula::{Cnf, Lit, Quantifier, Var};

const OCCURRENCES: usize = 4;
const EXISTENTIALS_PER_UNIVERSAL: usize = 4;

/// A variable that is drawn twice for one equation cancels out.
fn equations(size: usize, rng: &mut Rng) -> Vec<Vec<u32>> {
    let columns = [(); OCCURRENCES].map(|()| rng.permutation(size));
    let equation = |row: usize| {
        let mut drawn = columns.each_ref().map(|column| column[row]);
        drawn.sort_unstable();
        let runs = drawn.chunk_by(u32::eq).filter(|same| same.len() % 2 == 1);
        Vec::from_iter(runs.map(|same| same[0]))
    };
    let mut all: Vec<_> = (0..size).map(equation).collect();
    all.retain(|equation| !equation.is_empty());
    if all.is_empty() {
        equations(size, rng)
    } else {
        all
    }
}

/// The prefix, and for each existential the variables that stand in its place in an equation.
fn terms(size: usize) -> (Vec<Quantifier>, Vec<Vec<Var>>) {
    let (mut prefix, mut terms) = (Vec::new(), Vec::new());
    for number in 1..=size {
        let first = prefix.len();
        if number.is_multiple_of(EXISTENTIALS_PER_UNIVERSAL) {
            prefix.push(Quantifier::Forall);
        }
        prefix.push(Quantifier::Exists);
        terms.push((first..prefix.len()).map(Var::new).collect());
    }
    (prefix, terms)
}

/// A clause against each assignment of the wrong parity.
fn parity_clauses(vars: &[Var], is_odd: bool) -> impl Iterator<Item = Vec<Lit>> {
    let is_wrong = move |values: &u32| (values.count_ones() % 2 == 1) != is_odd;
    (0..1u32 << vars.len()).filter(is_wrong).map(|values| {
        let differs = |bit: usize| vars[bit].is(values >> bit & 1 == 0);
        (0..vars.len()).map(differs).collect()
    })
}

pub(crate) fn planted(size: usize, answer: bool, rng: &mut Rng) -> Cnf {
    let (prefix, terms) = terms(size);
    let hidden: Vec<bool> = (0..size).map(|_| rng.coin()).collect();
    let mut clauses = Vec::new();
    for (row, equation) in equations(size, rng).into_iter().enumerate() {
        let mut is_odd = row == 0 && !answer;
        let mut vars = Vec::new();
        for term in equation {
            is_odd ^= hidden[term as usize];
            vars.extend(&terms[term as usize]);
        }
        clauses.extend(parity_clauses(&vars, is_odd));
    }
    Cnf::new(prefix, clauses)
}
