//! Simulated annealing: Metropolis sweeps from random spins, as the temperature falls.

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;
use rayon::prelude::*;

use super::gauge::Couplings;
use super::measurement::Measurement;
use crate::budget::{Budget, Stop};
use crate::rng::Rng;

const SWEEPS: usize = 16;
const COLDEST: f64 = 3.0;
/// Reads that run side by side, since each proposal waits for the one before it.
const LANES: usize = 8;
/// Reads that share a random stream, so that the number of threads changes nothing.
const SHARE: u64 = 2048;

/// For each spin, and each number of its edges that are frustrated: the chance that it turns over, in 2³²nds.
type Chances = Vec<[u64; 64]>;

fn sweeps(couplings: &Couplings) -> Vec<Chances> {
    let hottest = 1.0 / (f64::from(couplings.edges()) + 0.001).sqrt();
    let sweep = |number: usize| {
        let beta = hottest * (COLDEST / hottest).powf(number as f64 / (SWEEPS - 1) as f64);
        let chance = |degree: u32, frustrated: usize| match 2.0 * f64::from(degree) - 4.0 * frustrated as f64 {
            ..=0.0 => 1 << 32,
            rise => ((-beta * rise).exp() * 32f64.exp2()) as u64,
        };
        (0..couplings.0.len())
            .map(|spin| std::array::from_fn(|frustrated| chance(couplings.degree(spin), frustrated)))
            .collect()
    };
    (0..SWEEPS).map(sweep).collect()
}

#[inline(always)]
fn read(couplings: &Couplings, sweeps: &[Chances], rng: &mut Pcg64Mcg) -> [u64; LANES] {
    let count = couplings.0.len() as u64;
    let mut lanes = [(); LANES].map(|()| rng.next_u64() >> (64 - count));
    for chances in sweeps {
        for _ in 0..count {
            for spins in &mut lanes {
                // The upper half of a word picks the spin, and the lower half is its luck.
                let word = rng.next_u64();
                let spin = (((word >> 32) * count) >> 32) as usize;
                let chance = chances[spin][couplings.frustration_at(*spins, spin) as usize % 64];
                *spins ^= u64::from(u64::from(word as u32) < chance) << spin;
            }
        }
    }
    lanes
}

pub(super) fn measure(couplings: &Couplings, reads: u64, seed: u64, budget: &Budget) -> Result<Measurement, Stop> {
    let sweeps = sweeps(couplings);
    let share = |number: u64| {
        // ChaCha would take half of the time, so it only seeds a faster generator.
        let (mut seeds, wanted) = (Rng::keyed([seed, number, 0, 0]), SHARE.min(reads - number * SHARE) as usize);
        let mut rng = Pcg64Mcg::new(u128::from(seeds.word()) << 64 | u128::from(seeds.word()));
        let mut outcomes = Vec::with_capacity(wanted + LANES);
        while outcomes.len() < wanted {
            outcomes.extend(dispatch!(Level::new(), _ => read(couplings, &sweeps, &mut rng)));
        }
        outcomes[..wanted].sort_unstable();
        let counted = outcomes[..wanted].iter().dedup_with_count().map(|(count, &spins)| (spins, count as u64));
        budget.check().map(|()| counted.collect_vec())
    };
    let add = |a: (u64, u64), b: (u64, u64)| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) };
    let merged = |a: Vec<_>, b| Ok(a.into_iter().merge(b).coalesce(add).collect());
    let counts = (0..reads.div_ceil(SHARE)).into_par_iter().map(share).try_reduce(Vec::new, merged)?;
    Ok(Measurement::Sampled { vertices: couplings.0.len(), counts })
}

/// What the outcomes of one anneal may take.
pub(super) fn bytes(spins: usize, reads: u64) -> f64 {
    2.0 * size_of::<(u64, u64)>() as f64 * (spins as f64).exp2().min(reads as f64)
}
