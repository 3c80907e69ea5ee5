//! The angles of each step, a batch at a time so that they are found in vectors.

use std::f64::consts::TAU;

use fearless_simd::{Level, dispatch};

use super::Anneal;
use crate::games::tangled::schedule::Comb;

const BATCH: usize = 64;

/// A step turns each amplitude's phase by `turn` for each frustrated edge, and then applies
/// `cosine` (1 + i `tangent` X) to each spin.
#[derive(Clone, Copy, Default)]
pub(super) struct Pulse {
    pub turn: [f64; 2],
    pub cosine: f64,
    pub tangent: f64,
}

pub(super) struct Pulses<'a> {
    comb: Comb<'a, BATCH>,
    steps: usize,
    done: usize,
    nanoseconds_each: f64,
    /// A step's second half turn is made with the next one's first. The last changes no probability.
    previous_b: f64,
    batch: [Pulse; BATCH],
}

/// By Taylor's series, exact to rounding for the angles below 1 that the choice of step leaves.
#[inline(always)]
fn cos_sin(angle: f64) -> [f64; 2] {
    let (mut cosine, mut sine) = (1.0, 1.0);
    for term in [16.0, 14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0] {
        cosine = 1.0 - cosine * (angle * angle * (1.0 / (term * (term - 1.0))));
        sine = 1.0 - sine * (angle * angle * (1.0 / (term * (term + 1.0))));
    }
    [cosine, sine * angle]
}

impl<'a> Pulses<'a> {
    pub fn new(anneal: &'a Anneal, steps: usize) -> Self {
        Self {
            comb: Comb::new(&anneal.schedule, 1.0 / steps as f64),
            steps,
            done: 0,
            nanoseconds_each: anneal.nanoseconds / steps as f64,
            previous_b: 0.0,
            batch: [Pulse::default(); BATCH],
        }
    }

    #[inline(always)]
    fn fill(&mut self, count: usize) {
        let [a, b] = self.comb.read((self.done as f64 + 0.5) / self.steps as f64);
        let mut before = [self.previous_b; BATCH];
        before[1..].copy_from_slice(&b[..BATCH - 1]);
        let radians = TAU * self.nanoseconds_each;
        for (index, pulse) in self.batch.iter_mut().enumerate() {
            let [cosine, sine] = cos_sin(radians * a[index]);
            *pulse = Pulse {
                turn: cos_sin(-radians * (before[index] + b[index])),
                cosine,
                tangent: sine / cosine,
            };
        }
        self.previous_b = b[count - 1];
        self.done += count;
    }

    /// The next steps, or none once `end` of them are done.
    pub fn until(&mut self, end: usize) -> Option<&[Pulse]> {
        let count = Some(BATCH.min(end - self.done)).filter(|&count| count > 0)?;
        dispatch!(Level::new(), _ => self.fill(count));
        Some(&self.batch[..count])
    }
}
