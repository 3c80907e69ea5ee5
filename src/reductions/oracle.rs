//! A strategy for the formula's own game, from the evaluator.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::budget::{Meter, Stop};
use crate::formula::Cnf;
use crate::formula::evaluate::{Evaluator, evaluate};

/// The formula's truth after each choice of its first values, remembered from game to game.
#[derive(Default)]
pub(crate) struct Truths(Mutex<FxHashMap<Vec<bool>, bool>>);

impl Truths {
    pub fn after(&self, cnf: &Cnf, values: &[bool], meter: &mut Meter) -> Result<bool, Stop> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&truth) = known().get(values) {
            return Ok(truth);
        }
        let truth = evaluate(&cnf.restricted(values), Evaluator::Auto, meter)?.truth;
        known().insert(values.to_vec(), truth);
        Ok(truth)
    }
}

pub(crate) struct Oracle<'a> {
    pub cnf: &'a Cnf,
    /// The values last asked about, and after them the best values for the rest of that block.
    plan: Vec<bool>,
    planned_from: usize,
    /// With these it says true unless only false wins, which costs more but is the same every time.
    truths: Option<&'a Truths>,
}

impl<'a> Oracle<'a> {
    pub fn new(cnf: &'a Cnf, truths: Option<&'a Truths>) -> Self {
        Self {
            cnf,
            plan: Vec::new(),
            planned_from: 0,
            truths,
        }
    }

    /// The best value for the variable that follows `values`, for its owner. Any, if both lose.
    pub fn next_value(&mut self, values: &[bool], meter: &mut Meter) -> Result<bool, Stop> {
        if let Some(truths) = self.truths {
            let wanted = self.cnf.prefix()[values.len()].is_exists();
            let mut wins =
                |value| Ok(truths.after(self.cnf, &[values, &[value]].concat(), meter)? == wanted);
            return Ok(wins(true)? || !wins(false)?);
        }
        if !(self.planned_from..self.plan.len()).contains(&values.len())
            || !self.plan.starts_with(values)
        {
            let rest = self.cnf.restricted(values);
            let mut plan = evaluate(&rest, Evaluator::Auto, meter)?.outer;
            plan.resize(
                rest.blocks().next().map_or(0, |(_, block)| block.end),
                false,
            );
            plan[..values.len()].copy_from_slice(values);
            (self.plan, self.planned_from) = (plan, values.len());
        }
        Ok(self.plan[values.len()])
    }
}
