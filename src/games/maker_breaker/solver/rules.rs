//! What can be told about a board with no search.

use itertools::Itertools;

use super::board::{Board, Cell, is_within};
use crate::base::budget::{Meter, Stop};

/// 2^−length, for ordering moves only. It stops falling before it would round to zero.
fn weight(set: &[Cell]) -> f64 {
    0.5f64.powi(set.len().min(1000) as i32)
}

impl Board {
    /// The cells with which Maker would complete a set.
    pub fn threats(&self) -> impl Iterator<Item = Cell> {
        let last_cells = self.each_set().filter(|set| set.len() == 1);
        last_cells.map(|set| set[0]).dedup()
    }

    pub fn would_threaten(&self, cell: Cell) -> bool {
        let mut sets = self.holders[cell].iter();
        sets.any(|&set| self.sets[set].len() == 2)
    }

    /// A move that makes two threats, and those threats.
    pub fn fork(&self) -> Option<(Cell, [Cell; 2])> {
        let mut partners = vec![None; self.vertices.len()];
        for set in self.each_set().filter(|set| set.len() == 2) {
            for (cell, partner) in [(set[0], set[1]), (set[1], set[0])] {
                match partners[cell as usize].replace(partner) {
                    Some(other) if other != partner => return Some((cell, [other, partner])),
                    _ => {}
                }
            }
        }
        None
    }

    /// A threat whose answer is in no other set, and that answer. Maker loses nothing by making it now.
    pub fn free_threat(&self) -> Option<[Cell; 2]> {
        let couples = self.each_set().filter(|set| set.len() == 2);
        let mut both_ways = couples.flat_map(|set| [[set[0], set[1]], [set[1], set[0]]]);
        both_ways.find(|&[_, answer]| self.holders[answer].len() == 1)
    }

    /// Whether the sum of 2^−length over the sets is under ½, so that Breaker wins with Maker to move.
    pub fn is_light(&self) -> bool {
        let mut counts = vec![0usize; self.sets.longest().max(1) + 1];
        self.each_set().for_each(|set| counts[set.len()] += 1);
        // Two sets weigh as much as one that is shorter by one. What is rounded off never adds up to another.
        let halves = (counts[2..].iter().rev()).fold(0, |carried, count| (carried + count) / 2);
        halves + counts[1] + counts[0] == 0
    }

    /// The cells of these sets, by how much of their weight each would take away.
    fn heaviest_in<'a>(&self, sets: impl Iterator<Item = &'a [Cell]>) -> Vec<Cell> {
        let mut weights = vec![0.0; self.vertices.len()];
        for set in sets {
            let weight = weight(set);
            set.iter()
                .for_each(|&cell| weights[cell as usize] += weight);
        }
        let rank = |cell: Cell| (weights[cell as usize], self.holders[cell].len());
        let mut cells = self
            .cells()
            .filter(|&cell| rank(cell).0 > 0.0)
            .collect_vec();
        cells.sort_by(|&a, &b| rank(b).partial_cmp(&rank(a)).expect("weights are numbers"));
        cells
    }

    /// Every cell, the most promising first.
    pub fn ranked_cells(&self) -> Vec<Cell> {
        self.heaviest_in(self.each_set())
    }

    /// The cells that share a set with a move, the most promising answer first.
    pub fn answers_to(&self, made: Cell) -> impl Iterator<Item = Cell> {
        let touched = self.holders[made].iter().map(|&set| &self.sets[set]);
        let cells = self.heaviest_in(touched).into_iter();
        cells.filter(move |&cell| cell != made)
    }

    /// Leaves out each cell whose sets all hold an earlier one that is kept.
    pub fn undominated(&self, cells: Vec<Cell>, meter: &mut Meter) -> Result<Vec<Cell>, Stop> {
        let (mut kept, mut is_kept) = (Vec::new(), vec![false; self.vertices.len()]);
        for cell in cells {
            let own = &self.holders[cell];
            let sets = own.iter().map(|&set| &self.sets[set]);
            let rivals = sets.min_by_key(|set| set.len()).unwrap_or_default();
            meter.work(own.len() + rivals.len())?;
            let dominates =
                |&rival: &Cell| is_kept[rival as usize] && is_within(own, &self.holders[rival]);
            if !rivals.iter().any(dominates) {
                is_kept[cell as usize] = true;
                kept.push(cell);
            }
        }
        Ok(kept)
    }
}
