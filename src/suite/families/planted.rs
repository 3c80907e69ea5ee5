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
        drawn
            .chunk_by(u32::eq)
            .filter(|same| same.len() % 2 == 1)
            .map(|same| same[0])
            .collect::<Vec<_>>()
    };
    let all: Vec<_> = (0..size)
        .map(equation)
        .filter(|equation| !equation.is_empty())
        .collect();
    if all.is_empty() {
        equations(size, rng)
    } else {
        all
    }
}

pub(crate) fn planted(size: usize, answer: bool, rng: &mut Rng) -> Cnf {
    let mut prefix = Vec::new();
    let terms = |index: usize| -> Vec<Var> {
        let first = prefix.len();
        prefix.extend(
            (index % EXISTENTIALS_PER_UNIVERSAL == EXISTENTIALS_PER_UNIVERSAL - 1)
                .then_some(Quantifier::Forall),
        );
        prefix.push(Quantifier::Exists);
        (first..prefix.len()).map(Var::new).collect()
    };
    let terms: Vec<Vec<Var>> = (0..size).map(terms).collect();
    let hidden: Vec<bool> = (0..size).map(|_| rng.coin()).collect();
    let mut clauses: Vec<Vec<Lit>> = Vec::new();
    for (row, equation) in equations(size, rng).into_iter().enumerate() {
        let is_odd = equation.iter().fold(row == 0 && !answer, |sum, &term| {
            sum ^ hidden[term as usize]
        });
        let vars: Vec<Var> = equation
            .iter()
            .flat_map(|&term| terms[term as usize].clone())
            .collect();
        let forbidden =
            (0..1u32 << vars.len()).filter(|values| (values.count_ones() % 2 == 1) != is_odd);
        clauses.extend(forbidden.map(|values| {
            vars.iter()
                .enumerate()
                .map(|(bit, var)| var.is(values >> bit & 1 == 0))
                .collect()
        }));
    }
    Cnf::new(prefix, clauses)
}
