//! The wave function, and one step of it in vectors of four amplitudes.
//!
//! Turning every spin over leaves an amplitude the same, so only those with the last spin down are kept.
//! Turning that spin over is then the same as turning all the others, which reverses the list.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4};
use rayon::prelude::*;

use super::pulses::Pulse;
use crate::base::budget::{Budget, Stop};
use crate::games::tangled::gauge::Couplings;
use crate::games::tangled::measurement::{Correlations, correlations};

/// Two spins fill a block, and one is not kept. A smaller board gets a spin that is coupled to nothing.
const FEWEST_SPINS: usize = 3;
/// So many blocks stay in a core's cache, and are one thread's share of a larger wave.
const CHUNK: usize = 1 << 10;

/// The real and the imaginary parts of four amplitudes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([[f64; 4]; 2]);

type Complex<S> = [f64x4<S>; 2];

/// What a [`Wave`] of this many spins takes.
pub(crate) fn bytes(spins: usize) -> f64 {
    (size_of::<Block>() + size_of::<[u16; 4]>()) as f64
        * (spins as f64 - FEWEST_SPINS as f64).exp2()
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> Complex<S> {
    [
        f64x4::load_array_ref(simd, &block.0[0]),
        f64x4::load_array_ref(simd, &block.0[1]),
    ]
}

#[inline(always)]
fn store<S: Simd>([real, imaginary]: Complex<S>) -> Block {
    Block([real.to_array(), imaginary.to_array()])
}

/// `own` + i `tangent` `other`.
#[inline(always)]
fn mixed<S: Simd>(own: Complex<S>, other: Complex<S>, tangent: f64) -> Complex<S> {
    [
        other[1].mul_add(-tangent, own[0]),
        other[0].mul_add(tangent, own[1]),
    ]
}

#[inline(always)]
fn reversed<S: Simd>([real, imaginary]: Complex<S>) -> Complex<S> {
    [real.reverse(), imaginary.reverse()]
}

#[inline(always)]
fn halves_swapped<S: Simd>([real, imaginary]: Complex<S>) -> Complex<S> {
    [
        real.rotate_elements_left::<2>(),
        imaginary.rotate_elements_left::<2>(),
    ]
}

/// Mixes the spin in which the two lists differ.
#[inline(always)]
fn mix_lists<S: Simd>(simd: S, down: &mut [Block], up: &mut [Block], tangent: f64) {
    for (down, up) in down.iter_mut().zip(up) {
        let (a, b) = (load(simd, down), load(simd, up));
        *down = store(mixed(a, b, tangent));
        *up = store(mixed(b, a, tangent));
    }
}

/// Mixes the last spin, for two lists that lie equally far from the two ends.
#[inline(always)]
fn mix_mirrored<S: Simd>(simd: S, front: &mut [Block], back: &mut [Block], tangent: f64) {
    for (front, back) in front.iter_mut().zip(back.iter_mut().rev()) {
        let (a, b) = (load(simd, front), load(simd, back));
        *front = store(mixed(a, reversed(b), tangent));
        *back = store(mixed(b, reversed(a), tangent));
    }
}

/// Turns the phases, and mixes the two spins that vary within a block.
#[inline(always)]
fn turn_and_mix<S: Simd>(
    simd: S,
    [real, imaginary]: Complex<S>,
    levels: &[u16; 4],
    phases: &[[f64; 2]],
    tangent: f64,
) -> Complex<S> {
    let (a, b, c, d) = (
        phases[levels[0] as usize],
        phases[levels[1] as usize],
        phases[levels[2] as usize],
        phases[levels[3] as usize],
    );
    let [cosine, sine] = load(
        simd,
        &Block([[a[0], b[0], c[0], d[0]], [a[1], b[1], c[1], d[1]]]),
    );
    let turned = [
        real.mul_sub(cosine, imaginary * sine),
        real.mul_add(sine, imaginary * cosine),
    ];
    let half = mixed(turned, halves_swapped(turned), tangent);
    mixed(half, reversed(halves_swapped(half)), tangent)
}

/// Turns the phases, and mixes every spin that varies within these blocks.
#[inline(always)]
fn step_within<S: Simd>(
    simd: S,
    blocks: &mut [Block],
    levels: &[[u16; 4]],
    phases: &[[f64; 2]],
    tangent: f64,
) {
    for (block, levels) in blocks.iter_mut().zip(levels) {
        let turned = turn_and_mix(simd, load(simd, block), levels, phases, tangent);
        *block = store(turned);
    }
    for width in (0..blocks.len().ilog2()).map(|spin| 1 << spin) {
        for both in blocks.chunks_mut(2 * width) {
            let (down, up) = both.split_at_mut(width);
            mix_lists(simd, down, up, tangent);
        }
    }
}

fn step_within_on_threads(
    blocks: &mut [Block],
    levels: &[[u16; 4]],
    phases: &[[f64; 2]],
    tangent: f64,
) {
    if blocks.len() <= CHUNK {
        return dispatch!(Level::new(), simd => step_within(simd, blocks, levels, phases, tangent));
    }
    let (down, up) = blocks.split_at_mut(levels.len() / 2);
    let levels = levels.split_at(levels.len() / 2);
    rayon::join(
        || step_within_on_threads(down, levels.0, phases, tangent),
        || step_within_on_threads(up, levels.1, phases, tangent),
    );
    let chunks = down.par_chunks_mut(CHUNK).zip(up.par_chunks_mut(CHUNK));
    chunks
        .for_each(|(down, up)| dispatch!(Level::new(), simd => mix_lists(simd, down, up, tangent)));
}

/// The factor for each number of frustrated edges, which takes in the cosine of every spin too.
#[inline(always)]
fn set_phases(phases: &mut [[f64; 2]], pulse: &Pulse, spins: u32) {
    let [cosine, sine] = pulse.turn;
    let mut phase = [(0..spins).fold(1.0, |scale, _| scale * pulse.cosine), 0.0];
    for entry in phases {
        *entry = phase;
        phase = [
            phase[0] * cosine - phase[1] * sine,
            phase[0] * sine + phase[1] * cosine,
        ];
    }
}

pub(super) struct Wave {
    vertices: usize,
    blocks: Vec<Block>,
    /// How many edges are frustrated, for each amplitude.
    levels: Vec<[u16; 4]>,
    phases: Vec<[f64; 2]>,
}

impl Wave {
    /// Every amplitude is equal. Their scale does not matter.
    pub fn new(couplings: &Couplings) -> Self {
        let vertices = couplings.0.len();
        let blocks = 1 << vertices.saturating_sub(FEWEST_SPINS);
        let levels = (0..blocks as u64)
            .map(|block| [0, 1, 2, 3].map(|lane| couplings.frustration(4 * block + lane) as u16));
        let levels: Vec<[u16; 4]> = levels.collect();
        let highest = levels.as_flattened().iter().copied().fold(0, u16::max);
        let phases = vec![[0.0; 2]; 1 + usize::from(highest)];
        Self {
            vertices,
            blocks: vec![Block([[1.0; 4], [0.0; 4]]); blocks],
            levels,
            phases,
        }
    }

    pub fn correlations(&self, budget: &Budget) -> Result<Correlations, Stop> {
        let blocks = self
            .blocks
            .chunks(CHUNK)
            .take_while(|_| budget.check().is_ok())
            .flatten();
        let weights = blocks.flat_map(|Block([real, imaginary])| {
            real.iter().zip(imaginary).map(|(a, b)| a * a + b * b)
        });
        let table = correlations(self.vertices, (0..).zip(weights));
        budget.check().map(|()| table)
    }

    /// The whole wave stays in registers.
    #[inline(always)]
    fn advance_one_block<S: Simd>(&mut self, simd: S, pulses: &[Pulse]) {
        let mut block = load(simd, &self.blocks[0]);
        let mut phases = [[0.0; 2]; 4];
        for pulse in pulses {
            set_phases(&mut phases, pulse, FEWEST_SPINS as u32);
            block = turn_and_mix(simd, block, &self.levels[0], &phases, pulse.tangent);
            block = mixed(block, reversed(block), pulse.tangent);
        }
        self.blocks[0] = store(block);
    }

    #[inline(always)]
    fn advance_one_chunk<S: Simd>(&mut self, simd: S, pulses: &[Pulse]) {
        for pulse in pulses {
            set_phases(&mut self.phases, pulse, self.vertices as u32);
            step_within(
                simd,
                &mut self.blocks,
                &self.levels,
                &self.phases,
                pulse.tangent,
            );
            let (front, back) = self.blocks.split_at_mut(self.levels.len() / 2);
            mix_mirrored(simd, front, back, pulse.tangent);
        }
    }

    fn step_on_threads(&mut self, pulse: &Pulse) {
        set_phases(&mut self.phases, pulse, self.vertices as u32);
        step_within_on_threads(&mut self.blocks, &self.levels, &self.phases, pulse.tangent);
        let (front, back) = self.blocks.split_at_mut(self.levels.len() / 2);
        let chunks = front.par_chunks_mut(CHUNK).zip(back.par_rchunks_mut(CHUNK));
        chunks
            .for_each(|(front, back)| dispatch!(Level::new(), simd => mix_mirrored(simd, front, back, pulse.tangent)));
    }

    pub fn advance(&mut self, pulses: &[Pulse], budget: &Budget) -> Result<(), Stop> {
        match self.blocks.len() {
            1 => dispatch!(Level::new(), simd => self.advance_one_block(simd, pulses)),
            ..=CHUNK => dispatch!(Level::new(), simd => self.advance_one_chunk(simd, pulses)),
            _ => {
                for pulse in pulses {
                    budget.check()?;
                    self.step_on_threads(pulse);
                }
            }
        }
        budget.check()
    }
}
