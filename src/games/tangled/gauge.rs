//! Turning a spin over swaps green and purple on its edges, and changes nothing else about the anneal.

use super::{Board, Colour};

/// Makes a spanning forest of the coupled edges green, which is the same result for all colourings that
/// differ by turned spins. Returns the spins that it turned.
pub(super) fn normalise(board: &Board, colours: &mut [Colour]) -> u64 {
    let mut components: [u64; Board::MOST_VERTICES] = std::array::from_fn(|vertex| 1 << vertex);
    let is_cut = |turned: u64, [a, b]: [usize; 2]| (turned >> a ^ turned >> b) & 1 == 1;
    let mut turned = 0;
    for (&[a, b], &colour) in board.edges.iter().zip(&*colours) {
        if colour.coupling() != 0 && components[a] != components[b] {
            if (colour == Colour::Purple) != is_cut(turned, [a, b]) {
                turned ^= components[b];
            }
            let joined = components[a] | components[b];
            for component in &mut components[..board.vertices()] {
                if *component & joined != 0 {
                    *component = joined;
                }
            }
        }
    }
    for (&edge, colour) in board.edges.iter().zip(colours) {
        *colour = match (*colour, is_cut(turned, edge)) {
            (Colour::Green, true) => Colour::Purple,
            (Colour::Purple, true) => Colour::Green,
            (same, _) => same,
        };
    }
    turned
}

/// How many edges of one spin, which has these masks, do not have their way.
#[inline(always)]
pub(super) fn frustration_at([coupled, opposed]: [u64; 2], spins: u64, spin: usize) -> u32 {
    ((spins ^ (spins >> spin & 1).wrapping_neg() ^ opposed) & coupled).count_ones()
}

/// A coloured board as masks: each spin's coupled neighbours, and those of them that it opposes.
pub(super) struct Couplings(pub Vec<[u64; 2]>);

impl Couplings {
    pub fn new(board: &Board, colours: &[Colour]) -> Self {
        let mut masks = vec![[0; 2]; board.vertices()];
        for (&[a, b], &colour) in board.edges.iter().zip(colours) {
            if colour.coupling() == 0 {
                continue;
            }
            for (from, to) in [(a, b), (b, a)] {
                masks[from][0] |= 1 << to;
                masks[from][1] |= u64::from(colour == Colour::Purple) << to;
            }
        }
        Self(masks)
    }

    pub fn degree(&self, spin: usize) -> u32 {
        self.0[spin][0].count_ones()
    }

    pub fn edges(&self) -> u32 {
        (0..self.0.len()).map(|spin| self.degree(spin)).sum::<u32>() / 2
    }

    /// The energy is twice this, less the number of edges.
    pub fn frustration(&self, spins: u64) -> u32 {
        let at = |spin| frustration_at(self.0[spin], spins, spin);
        (0..self.0.len()).map(at).sum::<u32>() / 2
    }
}
