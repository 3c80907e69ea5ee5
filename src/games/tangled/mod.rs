//! Tangled: two players colour a graph's edges, and a quantum anneal scores the result.

mod annealing;
mod board;
pub(crate) mod dimod;
mod gauge;
mod judge;
mod measurement;
pub(crate) mod plot;
mod rules;
mod schedule;
mod schrodinger;
mod solve;
mod symmetry;

pub(crate) use board::Board;
pub(crate) use judge::{Adjudicator, Judge};
pub(crate) use measurement::{Correlations, Measurement, Verdict, Winner, influences, tidy};
pub(crate) use rules::{Colour, Move, State, Variant};
pub(crate) use schedule::Schedule;
pub(crate) use schrodinger::Anneal;
pub(crate) use solve::{Solver, Value};
pub(crate) use symmetry::Symmetry;

use crate::base::budget::{Budget, Stop};
use crate::base::error::{Error, Result};

/// Why there is no result.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Halt {
    /// The work was never begun.
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("{0}")]
    Stopped(Stop),
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refused(error) => error,
            Halt::Stopped(stop) => stop.into(),
        }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

fn size_in_words(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = (bytes.max(1.0).log2() / 10.0) as usize;
    match units.get(power) {
        Some(unit) => format!("{:.1} {unit}", bytes / 1024f64.powi(power as i32)),
        None if bytes.is_finite() => format!("{bytes:.1e} bytes"),
        None => "more than 1e308 bytes".to_owned(),
    }
}

fn afford(work: &str, bytes: f64, budget: &Budget) -> Result<()> {
    budget.afford(bytes as usize).map_err(|_| {
        let [needed, limit] = [bytes, budget.memory() as f64].map(size_in_words);
        Error::new(format!(
            "{work} would need {needed} of memory, and the limit is {limit} (see --memory)"
        ))
    })
}

/// Runs rayon's work on as many threads as the budget allows.
fn on_threads<T: Send>(
    budget: &Budget,
    work: impl FnOnce() -> Result<T, Stop> + Send,
) -> Result<T, Halt> {
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(budget.threads())
        .build()
        .map_err(|cause| Error::io(cause.to_string()))?
        .install(work)?)
}

#[cfg(test)]
mod tests;
