//! Looks for disjoint pairs of cells such that every set holds one. It is greedy, so it may miss them.
//!
//! A set with just two unused cells must have them as its pair. If there is none, the next pair is the one
//! that does the least harm, which is to use up a cell of a set without looking after that set.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::board::{Board, Cell};

/// Longer sets, and cells in more sets, are not searched for partners. That keeps the work linear.
const MOST_SEARCHED: usize = 32;

/// The harm that a pair does, the number of sets that it looks after, and the pair. The least is best.
type Offer = (u32, Reverse<u32>, [Cell; 2]);

struct Pairing<'a> {
    board: &'a Board,
    pairs: Vec<[Cell; 2]>,
    is_used: Vec<bool>,
    /// For each set that is not looked after yet, how many of its cells are unused.
    room: Vec<Option<u32>>,
    /// For each cell, how many of those open sets hold it.
    loads: Vec<u32>,
    /// The sets that have come down to two unused cells, or fewer.
    tight: Vec<u32>,
    offers: BinaryHeap<Reverse<Offer>>,
    /// The cells whose best offer may have changed, each once.
    stale: Vec<Cell>,
    is_stale: Vec<bool>,
    /// All zero between uses.
    shared: Vec<u32>,
    /// No set before this one is open.
    first_open: u32,
}

impl<'a> Pairing<'a> {
    fn new(board: &'a Board) -> Self {
        let (cells, sets) = (board.vertices.len(), 0..board.sets.len() as u32);
        Self {
            board,
            pairs: Vec::new(),
            is_used: vec![false; cells],
            room: board.each_set().map(|set| Some(set.len() as u32)).collect(),
            loads: (board.cells().map(|cell| board.holders[cell].len() as u32)).collect(),
            tight: sets.filter(|&set| board.sets[set].len() <= 2).collect(),
            offers: BinaryHeap::new(),
            stale: board.cells().collect(),
            is_stale: vec![true; cells],
            shared: vec![0; cells],
            first_open: 0,
        }
    }

    fn is_open(&self, set: u32) -> bool {
        self.room[set as usize].is_some()
    }

    fn is_unused(&self, cell: Cell) -> bool {
        !self.is_used[cell as usize]
    }

    fn holds(&self, set: u32, cell: Cell) -> bool {
        self.board.sets[set].binary_search(&cell).is_ok()
    }

    fn close(&mut self, set: u32) {
        self.room[set as usize] = None;
        for &cell in &self.board.sets[set] {
            self.loads[cell as usize] -= 1;
            if !std::mem::replace(&mut self.is_stale[cell as usize], true) {
                self.stale.push(cell);
            }
        }
    }

    fn take(&mut self, [a, b]: [Cell; 2]) {
        self.pairs.push([a, b]);
        for (cell, partner) in [(a, b), (b, a)] {
            self.is_used[cell as usize] = true;
            for &set in &self.board.holders[cell] {
                match self.room[set as usize] {
                    None => {}
                    Some(_) if self.holds(set, partner) => self.close(set),
                    Some(room) => {
                        self.room[set as usize] = Some(room - 1);
                        self.tight.extend((room <= 3).then_some(set));
                    }
                }
            }
        }
    }

    fn best_offer(&mut self, cell: Cell) -> Option<Offer> {
        let (board, room) = (self.board, &self.room);
        if !self.is_unused(cell) || board.holders[cell].len() > MOST_SEARCHED {
            return None;
        }
        let open = board.holders[cell]
            .iter()
            .filter(|&&set| room[set as usize].is_some());
        let searched = open
            .map(|&set| &board.sets[set])
            .filter(|set| set.len() <= MOST_SEARCHED);
        let others = searched.flatten().filter(|&&other| other != cell);
        others
            .clone()
            .for_each(|&other| self.shared[other as usize] += 1);
        let offer = |&other: &Cell| {
            let shared = std::mem::take(&mut self.shared[other as usize]);
            let harm = self.loads[cell as usize] + self.loads[other as usize] - 2 * shared;
            let is_offer = shared > 0 && !self.is_used[other as usize];
            is_offer.then_some((harm, Reverse(shared), [cell, other]))
        };
        others.filter_map(offer).min()
    }

    fn least_harmful(&mut self) -> Option<[Cell; 2]> {
        while let Some(cell) = self.stale.pop() {
            self.is_stale[cell as usize] = false;
            let offer = self.best_offer(cell);
            self.offers.extend(offer.map(Reverse));
        }
        loop {
            let Reverse((_, _, [a, b])) = self.offers.pop()?;
            let mut sets = self.board.holders[a].iter();
            if self.is_unused(b)
                && self.is_unused(a)
                && sets.any(|&set| self.is_open(set) && self.holds(set, b))
            {
                return Some([a, b]);
            }
            let offer = self.best_offer(a);
            self.offers.extend(offer.map(Reverse));
        }
    }

    fn any_pair_in(&self, set: u32) -> Option<[Cell; 2]> {
        let cells = self.board.sets[set].iter().copied();
        cells.filter(|&cell| self.is_unused(cell)).next_array()
    }

    fn finish(mut self) -> Option<Vec<[Cell; 2]>> {
        while (self.first_open as usize) < self.room.len() {
            let pair = match self.tight.pop() {
                Some(set) if self.is_open(set) => self.any_pair_in(set),
                Some(_) => continue,
                None if self.is_open(self.first_open) => {
                    (self.least_harmful()).or_else(|| self.any_pair_in(self.first_open))
                }
                None => {
                    self.first_open += 1;
                    continue;
                }
            };
            self.take(pair?);
        }
        Some(self.pairs)
    }
}

/// Pairs for all the sets that Breaker's stone, if he has one to place, does not break.
pub(super) fn find(board: &Board, stone: Option<Cell>) -> Option<Vec<[Cell; 2]>> {
    let mut pairing = Pairing::new(board);
    for &set in stone.iter().flat_map(|&cell| &board.holders[cell]) {
        pairing.close(set);
    }
    pairing.finish()
}
