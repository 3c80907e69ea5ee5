//! The truth of a formula.
//!
//! The formula is simplified, and then two methods with different strengths race: [`qcdcl`] and
//! [`cegar`]. [`expansion`] is the slow and obvious method that the tests hold both to.

mod cegar;
#[cfg(test)]
mod circuit;
mod expansion;
mod qcdcl;
mod sat;
mod simplify;

#[cfg(test)]
pub(crate) use circuit::evaluate_circuit;
pub(crate) use sat::Sat;

use super::{Cnf, Quantifier};
use crate::base::budget::{Meter, Stop, quick_or, race_methods};

/// A way to decide a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluator {
    /// The fast ones, in a race.
    #[default]
    Auto,
    /// Try both values of each variable in turn.
    Expansion,
    /// Counterexample-guided abstraction refinement.
    Cegar,
    /// Search with clause and cube learning.
    Qcdcl,
}

pub(crate) struct Outcome {
    pub truth: bool,
    /// Values for the outermost block. They win if the block's owner does, and are empty otherwise.
    pub outer: Vec<bool>,
}

pub(crate) fn evaluate(
    cnf: &Cnf,
    evaluator: Evaluator,
    meter: &mut Meter,
) -> Result<Outcome, Stop> {
    let mut outcome = match evaluator {
        Evaluator::Expansion => expansion::evaluate(cnf, meter)?,
        Evaluator::Cegar => simplified(cnf, true, cegar::evaluate, meter)?,
        Evaluator::Qcdcl => simplified(cnf, true, qcdcl::evaluate, meter)?,
        Evaluator::Auto => simplified(cnf, true, race_all, meter)?,
    };
    if cnf.prefix().first() != Some(&Quantifier::wanting(outcome.truth)) {
        outcome.outer.clear();
    }
    Ok(outcome)
}

type Method = fn(&Cnf, &mut Meter) -> Result<Outcome, Stop>;

/// Where refinement is the better method, it is usually better by far more than this.
const FAVOUR_FOR_LEARNING: u32 = 4;

fn race_all(cnf: &Cnf, meter: &mut Meter) -> Result<Outcome, Stop> {
    let refine = |meter: &mut Meter| cegar::evaluate(cnf, meter);
    let learn = |meter: &mut Meter| {
        meter.take_longer_turns(FAVOUR_FOR_LEARNING);
        qcdcl::evaluate(cnf, meter)
    };
    quick_or(meter, learn, |meter| {
        race_methods(meter, &[&refine, &learn])
    })
}

/// Runs `method` on what simplifying leaves, and puts its values back among the original variables.
fn simplified(
    cnf: &Cnf,
    thorough: bool,
    method: Method,
    meter: &mut Meter,
) -> Result<Outcome, Stop> {
    let simplify::Simplified {
        cnf: rest,
        originals,
        mut values,
    } = simplify::simplify(cnf, thorough, meter)?;
    let Outcome { truth, outer } = match rest.num_variables() {
        0 => Outcome {
            truth: rest.clauses().is_empty(),
            outer: Vec::new(),
        },
        _ => method(&rest, meter)?,
    };
    for (var, value) in originals.iter().zip(outer) {
        values[var.index()] = value;
    }
    values.truncate(cnf.outermost_block_len());
    Ok(Outcome {
        truth,
        outer: values,
    })
}

#[cfg(test)]
mod tests;
