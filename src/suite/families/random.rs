//! Chen and Interian's random formulas (IJCAI 2005): each clause takes a fixed number of variables from each block.

use super::least_failing;
use crate::base::budget::{Meter, Stop};
use crate::base::error::{Error, Result, Setting};
use crate::base::rng::Rng;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::{Cnf, Lit, Quantifier, Var};

/// Each block's quantifier, and how many of its variables a clause has.
#[derive(Clone, Debug)]
pub(crate) struct Shape(Vec<(Quantifier, usize)>);

impl Shape {
    /// `prefix` has a letter `a` or `e` for each block.
    pub fn new(prefix: &str, widths: &[usize]) -> Result<Self> {
        if !prefix.ends_with('e') || prefix.contains(|letter| letter != 'a' && letter != 'e') {
            let cause = "{} is a word of the letters a and e that ends in e, such as eae";
            return Err(Error::about(cause, [Setting::Prefix]));
        } else if widths.len() != prefix.len() || widths.last() == Some(&0) {
            let cause = format!(
                "{{}} needs one number for each of the {} blocks, and the last is not 0",
                prefix.len()
            );
            return Err(Error::about(&cause, [Setting::Widths]));
        }
        let owner = |letter| Quantifier::wanting(letter == 'e');
        let blocks = prefix.chars().map(owner).zip(widths.iter().copied());
        Ok(Self(blocks.collect()))
    }

    pub fn widest(&self) -> usize {
        self.0.iter().map(|&(_, width)| width).max().unwrap_or(1)
    }

    /// With the same `rng`, more clauses extend the same formula. `size` is at least [`Self::widest`].
    pub fn formula(&self, size: usize, clauses: usize, rng: &mut Rng) -> Cnf {
        let block = |&(owner, _)| std::iter::repeat_n(owner, size);
        let prefix = self.0.iter().flat_map(block).collect();
        let clause = |_| {
            let mut literals: Vec<Lit> = Vec::new();
            for (block, &(_, width)) in self.0.iter().enumerate() {
                let wanted = literals.len() + width;
                while literals.len() < wanted {
                    let var = Var::new(block * size + rng.below(size));
                    if literals.iter().all(|lit| lit.var() != var) {
                        literals.push(var.is(rng.coin()));
                    }
                }
            }
            literals
        };
        Cnf::new(prefix, (0..clauses).map(clause))
    }

    /// The number of clauses at which about half the formulas are true.
    ///
    /// It is the median, over fixed seeds, of the first number that makes a formula false. Only truth
    /// values go in, so it is the same everywhere. Larger sizes keep the ratio of one that is quick to solve.
    pub fn calibrate(&self, size: usize, meter: &mut Meter) -> Result<usize, Stop> {
        const SEEDS: u64 = 21;
        let literals: usize = self.0.iter().map(|&(_, width)| width).sum();
        let quick_variables = if literals <= 4 { 48 } else { 24 };
        let sample = size.min((quick_variables / self.0.len()).max(self.widest()));
        let mut thresholds = Vec::new();
        for seed in 0..SEEDS {
            let mut is_true = |clauses| {
                let cnf = self.formula(sample, clauses, &mut Rng::new(seed));
                Ok(evaluate(&cnf, Evaluator::Auto, meter)?.truth)
            };
            let first_false = least_failing(1, usize::MAX, &mut is_true)?;
            thresholds.push(first_false.unwrap_or(usize::MAX));
        }
        thresholds.sort_unstable();
        Ok((thresholds[thresholds.len() / 2] - 1).max(1) * size / sample)
    }
}
