//! The connections between two free cells that are worth knowing. Longer ones are many, and seldom matter.
//!
//! A *hop* leads to a cell that touches the first, directly or through a group, or else crosses a
//! *bridge*: two cells that each touch both ends.

use std::ops::Range;

use super::position::Mask;
use crate::games::hex::solver::board::Cell;

/// Of the cells that could carry a bridge, only this many are paired up.
const WIDEST_BRIDGE: usize = 4;

#[derive(Default)]
pub(super) struct Hops<const N: usize> {
    /// For each free cell, those that touch it.
    pub touching: Vec<Mask<N>>,
    /// For each free cell, the far ends of its bridges.
    pub bridged: Vec<Mask<N>>,
    /// Far ends and carriers, cell after cell.
    pub bridges: Vec<(Cell, Mask<N>)>,
    places: Vec<Range<usize>>,
}

impl<const N: usize> Hops<N> {
    /// `groups` has the free cells around each group that is not a terminal.
    pub fn compute(
        &mut self,
        free: Mask<N>,
        adjacent: &[Mask<N>],
        groups: &[Mask<N>],
        with_bridges: bool,
    ) {
        self.touching.clear();
        self.touching
            .extend(adjacent.iter().map(|&around| around & free));
        for &group in groups {
            for cell in group.each() {
                self.touching[cell as usize] |= group.without(cell);
            }
        }
        self.bridges.clear();
        self.places.resize(adjacent.len(), 0..0);
        self.bridged.resize(adjacent.len(), Mask::empty());
        for cell in free.each().filter(|_| with_bridges) {
            self.add_bridges(cell);
        }
    }

    fn add_bridges(&mut self, cell: Cell) {
        let around = self.touching[cell as usize];
        let (mut once, mut twice) = (Mask::empty(), Mask::empty());
        for next in around.each() {
            twice |= once & self.touching[next as usize];
            once |= self.touching[next as usize];
        }
        let ends = (twice - around).without(cell);
        let start = self.bridges.len();
        for end in ends.each() {
            let mut between = around & self.touching[end as usize];
            for (place, one) in between.each().take(WIDEST_BRIDGE).enumerate() {
                between.remove(one);
                for other in between.each().take(WIDEST_BRIDGE - 1 - place) {
                    self.bridges.push((end, Mask::from_iter([one, other])));
                }
            }
        }
        self.bridged[cell as usize] = ends;
        self.places[cell as usize] = start..self.bridges.len();
    }

    /// Places in `bridges`.
    pub fn bridges_from(&self, cell: Cell) -> Range<usize> {
        self.places[cell as usize].clone()
    }
}
