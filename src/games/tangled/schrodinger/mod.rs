//! The quantum anneal: dψ/dt = −2πi H ψ, where H = −A Σ X + B Σ J Z Z, by Strang splitting.
//!
//! The idea: each of the two parts of H is easy to apply alone, so a step applies half of the couplings'
//! part, the whole of the other, and the second half (Strang, 1968). The error then falls with the square of
//! the step. Every anneal is run with two lengths of step, and their difference is reported as its error.

mod pulses;
mod wave;

use pulses::Pulses;
use wave::Wave;
pub(super) use wave::bytes;

use super::gauge::Couplings;
use super::limits::{afford, on_threads};
use super::measurement::{Correlations, Measurement};
use super::{Board, Colour, Schedule};
use crate::base::budget::{Budget, Stop};
use crate::base::error::{Error, Result};

/// In nanoseconds.
const LONGEST_STEP: f64 = 0.005;
/// The step is halved until that moves no correlation by more than this, or [`MOST_HALVINGS`] times.
const TOLERANCE: f64 = 1e-3;
const MOST_HALVINGS: usize = 6;
const MOST_STEPS: f64 = 1e9;

#[derive(Clone, Debug)]
pub(super) struct Anneal {
    pub nanoseconds: f64,
    pub schedule: Schedule,
}

impl Anneal {
    /// Even. Long steps resonate with the energy of one spin, and are then wrong by whole points.
    fn steps(&self, degree: u32) -> f64 {
        let step = LONGEST_STEP.min(0.15 / self.schedule.peak() / f64::from(degree.max(4)));
        2.0 * (self.nanoseconds / step / 2.0 - 1e-6).ceil().max(32.0)
    }

    fn steps_for(&self, couplings: &Couplings) -> usize {
        let degrees = (0..couplings.0.len()).map(|spin| couplings.degree(spin));
        self.steps(degrees.fold(0, u32::max)) as usize
    }

    pub fn admit(&self, board: &Board, budget: &Budget) -> Result<()> {
        let vertices = board.vertices();
        let work = format!("a quantum anneal of {vertices} spins");
        afford(&work, bytes(vertices), budget)?;
        match self.steps(vertices as u32 - 1) {
            steps if steps > MOST_STEPS => Err(Error::past_limit(format!(
                "the anneal would take {steps:.1e} steps, and the limit is {MOST_STEPS:e}"
            ))),
            _ => Ok(()),
        }
    }

    /// The correlations after each of `stages` equal parts of the anneal.
    pub fn evolve(
        &self,
        couplings: &Couplings,
        steps: usize,
        stages: usize,
        budget: &Budget,
    ) -> Result<Vec<Correlations>, Stop> {
        let mut wave = Wave::new(couplings);
        let mut pulses = Pulses::new(self, steps);
        let stage = |number: usize| {
            while let Some(batch) = pulses.until(steps * number / stages) {
                wave.advance(batch, budget)?;
            }
            wave.correlations(budget)
        };
        (1..=stages).map(stage).collect()
    }

    pub fn measure(&self, couplings: &Couplings, budget: &Budget) -> Result<Measurement, Stop> {
        let end = |steps| Ok(self.evolve(couplings, steps, 1, budget)?.remove(0));
        let mut steps = self.steps_for(couplings);
        let mut coarse = end(steps / 2)?;
        let mut fine = end(steps)?;
        let agree = |a: &Correlations, b: &Correlations| {
            let mut entries = a.iter().flatten().zip(b.iter().flatten());
            entries.all(|(a, b)| (a - b).abs() <= TOLERANCE)
        };
        for _ in 1..MOST_HALVINGS {
            if agree(&fine, &coarse) {
                break;
            }
            steps *= 2;
            (coarse, fine) = (fine, end(steps)?);
        }
        Ok(Measurement::Evolved {
            has_converged: agree(&fine, &coarse),
            fine,
            coarse,
        })
    }

    /// The correlations at the start, and after each of `stages` equal parts.
    pub fn course(
        &self,
        board: &Board,
        colours: &[Colour],
        stages: usize,
        budget: &Budget,
    ) -> Result<Vec<Correlations>> {
        self.admit(board, budget)?;
        let couplings = Couplings::new(board, colours);
        let steps = self.steps_for(&couplings).next_multiple_of(stages);
        on_threads(budget, || {
            let mut course = vec![Wave::new(&couplings).correlations(budget)?];
            course.extend(self.evolve(&couplings, steps, stages, budget)?);
            Ok(course)
        })
    }
}
