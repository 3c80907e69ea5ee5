//! How finished states are scored.

use super::{Anneal, Annealer, Board, Judge, Schedule, Symmetry};
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, Result};

/// What stands in for the quantum computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Adjudicator {
    /// Evolve the quantum state
    #[default]
    #[cfg_attr(feature = "cli", value(aliases = ["schroedinger", "schrödinger"]))]
    Schrodinger,
    /// Simulated annealing
    #[cfg_attr(feature = "cli", value(aliases = ["sa", "simulated-annealing"]))]
    Annealing,
}

/// How finished states are scored. A job refuses a number that is outside its range.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoreSettings {
    /// By default, the quantum state is evolved.
    pub adjudicator: Adjudicator,
    /// A score no farther than this from zero is a draw: from 0 to 1000, or by default the board's own.
    pub epsilon: Option<f64>,
    /// The length of the quantum anneal: from 10⁻⁶ to 10⁹, or by default the board's own.
    pub nanoseconds: Option<f64>,
    /// The quantum anneal's schedule.
    pub schedule: Schedule,
    /// Runs of simulated annealing: from 1 to 10⁹, or by default 10,000.
    pub reads: u64,
    /// The seed of simulated annealing. The default is 1.
    pub seed: u64,
    /// What the whole job may spend. The anneals themselves count no steps, so only time bounds them.
    pub limits: SearchLimits,
}

impl Default for ScoreSettings {
    fn default() -> Self {
        Self {
            adjudicator: Adjudicator::default(),
            epsilon: None,
            nanoseconds: None,
            schedule: Schedule::default(),
            reads: 10_000,
            seed: 1,
            limits: SearchLimits::default(),
        }
    }
}

fn within(name: &str, number: f64, least: f64, most: f64) -> Result<f64> {
    if (least..=most).contains(&number) {
        return Ok(number);
    }
    Err(Error::bad_settings(format!(
        "{name} is {number}, and must be from {least} to {most}"
    )))
}

pub(super) fn epsilon_for(board: &Board, chosen: Option<f64>) -> Result<f64> {
    within("epsilon", chosen.unwrap_or(board.epsilon), 0.0, 1000.0)
}

impl ScoreSettings {
    pub(super) fn anneal(&self, board: &Board) -> Result<Anneal> {
        let nanoseconds = self.nanoseconds.unwrap_or(board.nanoseconds);
        Ok(Anneal {
            nanoseconds: within("the time in nanoseconds", nanoseconds, 1e-6, 1e9)?,
            schedule: self.schedule.clone(),
        })
    }

    pub(super) fn annealer(&self, adjudicator: Adjudicator, board: &Board) -> Result<Annealer> {
        let Self { reads, seed, .. } = *self;
        match adjudicator {
            Adjudicator::Schrodinger => self.anneal(board).map(Annealer::Quantum),
            Adjudicator::Annealing => {
                within("the number of reads", reads as f64, 1.0, 1e9)?;
                Ok(Annealer::Simulated { reads, seed })
            }
        }
    }

    pub(super) fn judge(&self, board: &Board, symmetry: Symmetry) -> Result<Judge> {
        let annealer = self.annealer(self.adjudicator, board)?;
        let epsilon = epsilon_for(board, self.epsilon)?;
        Ok(Judge::new(board, annealer, epsilon, symmetry))
    }
}
