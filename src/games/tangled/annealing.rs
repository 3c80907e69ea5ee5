//! Simulated annealing: Metropolis sweeps from random spins, as the temperature falls.
//!
//! The idea: a random spin is turned over if that does not raise the energy, and otherwise with a chance
//! that shrinks as it cools (Kirkpatrick, Gelatt and Vecchi, 1983). Each read ends in one sample. The
//! invariant: the samples depend only on the couplings, the number of reads and the seed.

use std::array::from_fn;
use std::hint::black_box;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;
use rayon::prelude::*;

use super::gauge::{Couplings, frustration_at};
use super::measurement::Measurement;
use crate::base::budget::{Budget, Stop};
use crate::base::rng::Rng;

const SWEEPS: usize = 16;
const COLDEST: f64 = 3.0;
/// Reads that share a random stream, so that the number of threads changes nothing.
const SHARE: u64 = 2048;

/// Tables of fixed sizes, whose indices need no checks.
struct Chain {
    count: u64,
    /// For each spin: its masks, and `EVEN` plus its degree.
    spins: [([u64; 2], u32); 64],
    /// For each sweep, and `EVEN` plus half the rise in energy: the chance of a turn, in 2³²nds.
    chances: [[u64; 128]; SWEEPS],
}

const EVEN: u32 = 64;

impl Chain {
    fn new(couplings: &Couplings) -> Self {
        let hottest = 1.0 / (f64::from(couplings.edges()) + 0.001).sqrt();
        let sweep = |number: usize| {
            let beta = hottest * (COLDEST / hottest).powf(number as f64 / (SWEEPS - 1) as f64);
            from_fn(|index| {
                let half_rise = index as f64 - f64::from(EVEN);
                let chance = (-2.0 * beta * half_rise).exp().min(1.0);
                (chance * 32f64.exp2()) as u64
            })
        };
        let spin = |spin: usize| match couplings.0.get(spin) {
            Some(&masks) => (masks, EVEN + couplings.degree(spin)),
            None => ([0; 2], 0),
        };
        Self {
            count: couplings.0.len() as u64,
            spins: from_fn(spin),
            chances: from_fn(sweep),
        }
    }

    /// The whole part of `random` · `count` / 2³² picks the spin, and the fraction is its luck.
    #[inline(always)]
    fn propose(&self, chances: &[u64; 128], spins: u64, random: u32) -> u64 {
        let scaled = u64::from(random) * self.count;
        let spin = (scaled >> 32) as usize % 64;
        let (masks, calm) = self.spins[spin];
        let chance = chances[(calm - 2 * frustration_at(masks, spins, spin)) as usize % 128];
        // Left to itself the compiler makes vector gathers of the four reads, which are slower.
        black_box(spins ^ u64::from(u64::from(scaled as u32) < chance) << spin)
    }

    /// Four reads side by side, since each proposal waits for the one before it.
    #[inline(always)]
    fn read(&self, mut rng: Pcg64Mcg, outcomes: &mut [[u64; 4]]) {
        for outcome in outcomes {
            let [mut a, mut b, mut c, mut d] =
                [(); 4].map(|()| rng.next_u64() >> (64 - self.count));
            for chances in &self.chances {
                for _ in 0..self.count {
                    let (first, second) = (rng.next_u64(), rng.next_u64());
                    a = self.propose(chances, a, first as u32);
                    b = self.propose(chances, b, (first >> 32) as u32);
                    c = self.propose(chances, c, second as u32);
                    d = self.propose(chances, d, (second >> 32) as u32);
                }
            }
            *outcome = [a, b, c, d];
        }
    }
}

pub(super) fn measure(
    couplings: &Couplings,
    reads: u64,
    seed: u64,
    budget: &Budget,
) -> Result<Measurement, Stop> {
    let chain = Chain::new(couplings);
    let share = |number: u64| {
        let wanted = SHARE.min(reads - number * SHARE) as usize;
        // ChaCha would take half of the time, so it only seeds a faster generator.
        let mut seeds = Rng::keyed([seed, number, 0, 0]);
        let rng = Pcg64Mcg::new(u128::from(seeds.word()) << 64 | u128::from(seeds.word()));
        let mut outcomes = vec![[0; 4]; wanted.div_ceil(4)];
        dispatch!(Level::new(), _ => chain.read(rng, &mut outcomes));
        let outcomes = &mut outcomes.as_flattened_mut()[..wanted];
        outcomes.sort_unstable();
        let counted = outcomes
            .iter()
            .dedup_with_count()
            .map(|(count, &spins)| (spins, count as u64));
        budget.check().map(|()| counted.collect_vec())
    };
    let add = |a: (u64, u64), b: (u64, u64)| {
        if a.0 == b.0 {
            Ok((a.0, a.1 + b.1))
        } else {
            Err((a, b))
        }
    };
    let merged = |a: Vec<_>, b| Ok(a.into_iter().merge(b).coalesce(add).collect());
    let counts = (0..reads.div_ceil(SHARE))
        .into_par_iter()
        .map(share)
        .try_reduce(Vec::new, merged)?;
    Ok(Measurement::Sampled {
        vertices: couplings.0.len(),
        counts,
    })
}

/// What the outcomes of one anneal may take.
pub(super) fn bytes(spins: usize, reads: u64) -> f64 {
    2.0 * size_of::<(u64, u64)>() as f64 * (spins as f64).exp2().min(reads as f64)
}
