//! Looks for disjoint pairs of cells such that every set holds one. It is greedy, so it may miss them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::board::{Board, Cell};

/// How many cells of a set are considered for its pair.
const MOST_CANDIDATES: usize = 6;

struct Pairing<'a> {
    board: &'a Board,
    is_used: Vec<bool>,
    /// For each set, how many of its cells are unused, or nothing once it is looked after.
    room: Vec<Option<u32>>,
    /// The sets by their room. An entry is stale if its set has been looked after since.
    tightest: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Pairing<'_> {
    fn open_sets(&self, cell: Cell) -> impl Iterator<Item = u32> {
        let sets = self.board.holders[cell].iter().copied();
        sets.filter(|&set| self.room[set as usize].is_some())
    }

    fn holds(&self, set: u32, cell: Cell) -> bool {
        self.board.sets[set].binary_search(&cell).is_ok()
    }

    /// The pair that looks after the most sets, and takes room from the fewest.
    fn best_pair(&self, set: u32) -> Option<[Cell; 2]> {
        let cells = self.board.sets[set].iter().copied();
        let unused = cells.filter(|&cell| !self.is_used[cell as usize]);
        if self.room[set as usize] <= Some(2) {
            return unused.collect_array();
        }
        let with_load = unused.map(|cell| (self.open_sets(cell).count(), cell));
        let candidates = with_load.k_smallest(MOST_CANDIDATES);
        let worth = |&[(load_a, a), (load_b, b)]: &[(usize, Cell); 2]| {
            let shared = self.open_sets(a).filter(|&set| self.holds(set, b)).count();
            4 * shared as i64 - (load_a + load_b) as i64
        };
        let [(_, a), (_, b)] = candidates.array_combinations().max_by_key(worth)?;
        Some([a, b])
    }

    fn take(&mut self, [a, b]: [Cell; 2]) {
        for (cell, partner) in [(a, b), (b, a)] {
            self.is_used[cell as usize] = true;
            for &set in &self.board.holders[cell] {
                let Some(room) = self.room[set as usize] else {
                    continue;
                };
                if self.holds(set, partner) {
                    self.room[set as usize] = None;
                } else {
                    self.room[set as usize] = Some(room - 1);
                    self.tightest.push(Reverse((room - 1, set)));
                }
            }
        }
    }
}

/// Pairs for all the sets that Breaker's stone, if he has one to place, does not break.
pub(super) fn find(board: &Board, stone: Option<Cell>) -> Option<Vec<[Cell; 2]>> {
    let mut room = (board.each_set().map(|set| Some(set.len() as u32))).collect_vec();
    for &set in stone.iter().flat_map(|&cell| &board.holders[cell]) {
        room[set as usize] = None;
    }
    let entry = |(set, room): (u32, &Option<u32>)| Some(Reverse(((*room)?, set)));
    let mut pairing = Pairing {
        board,
        is_used: vec![false; board.vertices.len()],
        tightest: (0..).zip(&room).filter_map(entry).collect(),
        room,
    };
    let mut pairs = Vec::new();
    while let Some(Reverse((_, set))) = pairing.tightest.pop() {
        if pairing.room[set as usize].is_some() {
            let pair = pairing.best_pair(set)?;
            pairing.take(pair);
            pairs.push(pair);
        }
    }
    Some(pairs)
}
