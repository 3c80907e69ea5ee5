//! Plain expansion: try both values of each variable in turn. The twin of the fast evaluators.
//!
//! `values` is the present line of play. Each variable tries false first, so wherever one is true,
//! its owner has already lost with false.

use super::Outcome;
use crate::base::budget::{Meter, Stop};
use crate::formula::{Cnf, Lit, Quantifier};

pub(super) fn evaluate(cnf: &Cnf, meter: &mut Meter) -> Result<Outcome, Stop> {
    let mut values: Vec<bool> = Vec::new();
    loop {
        meter.node(cnf.clauses().literals().len() + 1)?;
        let is_false = |lit: &Lit| lit.var().index() < values.len() && !lit.holds(&values);
        let truth = !cnf
            .clauses()
            .iter()
            .any(|clause| clause.iter().all(is_false));
        if truth && values.len() < cnf.num_variables() {
            values.push(false);
            continue;
        }
        // Back up to the last variable whose owner has just lost and has a value left to try.
        let loser = Quantifier::wanting(!truth);
        match (0..values.len()).rfind(|&var| cnf.prefix()[var] == loser && !values[var]) {
            Some(var) => {
                values.truncate(var);
                values.push(true);
            }
            None => {
                values.resize(cnf.outermost_block_len(), false);
                return Ok(Outcome {
                    truth,
                    outer: values,
                });
            }
        }
    }
}
