//! A Hex board from which stages are taken off one at a time, and the small regions at its front.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::base::budget::{Meter, Stop};
use crate::formula::Lit;
use crate::game::{Game, Move};
use crate::games::hex::equivalence::lemma::{Mask, Region, SOURCE, TARGET};
use crate::games::hex::proof_data::HexStage;
use crate::games::hex::{Cells, Connection};

pub(super) struct Board {
    /// Sorted.
    next: Vec<Vec<Move>>,
    is_free: Vec<bool>,
    pub at_source: Vec<Move>,
    at_target: Vec<bool>,
    /// The literals that make each cell touch the target.
    pub conditions: Vec<Vec<Lit>>,
}

/// The places of `members` among `cells`.
pub(super) fn mask(cells: &[Move], members: &[Move]) -> Mask {
    let places = cells.iter().positions(|cell| members.contains(cell));
    places.map(|place| 1 << place).sum()
}

pub(super) fn members(cells: &[Move], mask: Mask) -> Vec<Move> {
    let places = (0..cells.len()).filter(|place| mask >> place & 1 == 1);
    places.map(|place| cells[place]).collect()
}

impl Board {
    pub fn new(game: &Game, meter: &mut Meter) -> Result<Self, Stop> {
        let cells = Cells::of(game, &Connection::of(game), meter)?;
        let flags = |members: &[Move]| {
            let mut flags = vec![false; cells.next.len()];
            members.iter().for_each(|&cell| flags[cell as usize] = true);
            flags
        };
        Ok(Self {
            is_free: flags(&cells.free),
            at_target: flags(&cells.at_target),
            conditions: vec![Vec::new(); cells.next.len()],
            at_source: cells.at_source,
            next: cells.next,
        })
    }

    pub fn neighbours(&self, cell: Move) -> impl Iterator<Item = Move> {
        let all = self.next[cell as usize].iter().copied();
        all.filter(|&next| self.is_free[next as usize])
    }

    pub fn are_adjacent(&self, a: Move, b: Move) -> bool {
        self.next[a as usize].binary_search(&b).is_ok()
    }

    pub fn touches_target(&self, cell: Move) -> bool {
        self.at_target[cell as usize]
    }

    pub fn is_conditional(&self, cell: Move) -> bool {
        !self.touches_target(cell) && !self.conditions[cell as usize].is_empty()
    }

    /// Whether a path from the source may have to go on from this cell.
    pub fn leads_on(&self, cell: Move) -> bool {
        !self.touches_target(cell) && !self.is_conditional(cell)
    }

    /// The nearest cells that paths from the source reach without passing `cut`, up to one more than `most`.
    pub fn nearest(&self, cut: &[Move], most: usize) -> Vec<Move> {
        let first = self
            .at_source
            .iter()
            .copied()
            .filter(|cell| !cut.contains(cell));
        let mut cells: Vec<Move> = first.take(most + 1).collect();
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for next in self.neighbours(cell).take_while(|_| self.leads_on(cell)) {
                if cells.len() > most {
                    return cells;
                } else if !cut.contains(&next) && !cells.contains(&next) {
                    cells.push(next);
                }
            }
        }
        cells
    }

    /// `own`, and the small parts of the board that hang from it and lead nowhere else, as far as there is room.
    pub fn with_dead_ends(&self, own: &[Move], cut: &[Move], room: usize) -> Vec<Move> {
        let mut all = own.to_vec();
        let last_cells = own.iter().filter(|&&cell| !self.leads_on(cell));
        for first in last_cells.flat_map(|&cell| self.neighbours(cell)) {
            let (known, mut done) = (all.len(), all.len());
            all.extend((!all.contains(&first)).then_some(first));
            while let Some(&cell) = all.get(done) {
                done += 1;
                let new = self.neighbours(cell).filter(|next| !all.contains(next));
                all.extend(new.take(room).collect_vec());
                if all.len() > room || cut.contains(&cell) || self.is_conditional(cell) {
                    all.truncate(known);
                }
            }
        }
        all
    }

    /// Conditional cells touch the target if `is_satisfied`.
    pub fn region(&self, cells: &[Move], is_satisfied: bool) -> Region {
        let around = |&cell: &Move| {
            let inner = cells
                .iter()
                .positions(|&other| self.are_adjacent(cell, other));
            let touches_target =
                self.touches_target(cell) || (is_satisfied && self.is_conditional(cell));
            inner.map(|place| 1 << place).sum::<Mask>()
                | if self.at_source.contains(&cell) {
                    SOURCE
                } else {
                    0
                }
                | if touches_target { TARGET } else { 0 }
        };
        let leads_out = |&cell: &Move| self.neighbours(cell).any(|next| !cells.contains(&next));
        Region {
            adjacent: cells.iter().map(around).collect(),
            border: cells
                .iter()
                .positions(leads_out)
                .map(|place| 1 << place)
                .sum(),
        }
    }

    /// Sorts the cells from `first` on by their part in the region. Regions of one shape then look the
    /// same whatever their cells are called, and their lemma is computed once.
    pub fn sort_by_shape(&self, cells: &mut [Move], first: usize) {
        const ROUNDS: usize = 3;
        let region = self.region(cells, true);
        let kind = |place: usize| {
            let terminals = region.adjacent[place] & (SOURCE | TARGET);
            FxBuildHasher.hash_one((terminals, region.border >> place & 1, place.min(first)))
        };
        let mut colours: Vec<u64> = (0..cells.len()).map(kind).collect();
        for _ in 0..ROUNDS {
            let refined = |(place, around): (usize, &Mask)| {
                let neighbours = (0..cells.len()).filter(|other| around >> other & 1 == 1);
                let mixed = neighbours.map(|other| {
                    colours[other]
                        .rotate_left(29)
                        .wrapping_mul(colours[other] | 1)
                });
                FxBuildHasher.hash_one((colours[place], mixed.fold(0, u64::wrapping_add)))
            };
            colours = region.adjacent.iter().enumerate().map(refined).collect();
        }
        let sorted = (first..cells.len()).sorted_by_key(|&place| colours[place]);
        let sorted: Vec<Move> = sorted.map(|place| cells[place]).collect();
        cells[first..].copy_from_slice(&sorted);
    }

    /// Takes a stage off the board. `literals` are what its results stand for, if it is a choice.
    pub fn remove(&mut self, stage: &HexStage, literals: Option<[Lit; 2]>) {
        let own = &stage.own;
        let region = self.region(own, true);
        own.iter()
            .for_each(|&cell| self.is_free[cell as usize] = false);
        self.at_source.retain(|cell| !own.contains(cell));
        for (result, blue) in stage.blue.iter().enumerate() {
            let blue = mask(own, blue);
            let [at_source, at_target] = [SOURCE, TARGET].map(|terminal| {
                let group = members(own, region.group(terminal, blue) & blue);
                let around = group.into_iter().flat_map(|cell| self.neighbours(cell));
                around.sorted_unstable().dedup().collect_vec()
            });
            self.at_source = (self.at_source.iter().copied().merge(at_source).dedup()).collect();
            for cell in at_target {
                match literals {
                    Some(literals) => self.conditions[cell as usize].push(literals[result]),
                    None => self.at_target[cell as usize] = true,
                }
            }
        }
    }
}
