//! Finds cells that are in just the same sets. Breaker can pair them, and so break those sets at no cost.

use rustc_hash::FxHashMap;

use super::board::{Board, Cell};

/// Scatters a set's number over a word, so that different lists of sets seldom have the same sum.
fn fingerprint(set: u32) -> u64 {
    let spread = (u64::from(set) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Disjoint pairs, each of which are twins once the sets of the earlier pairs are left out.
pub(super) fn find(board: &Board) -> Vec<[Cell; 2]> {
    let sum_of = |cell| {
        let fingerprints = board.holders[cell].iter().map(|&set| fingerprint(set));
        fingerprints.fold(0, u64::wrapping_add)
    };
    let mut sums: Vec<u64> = board.cells().map(sum_of).collect();
    let mut by_sum = FxHashMap::with_capacity_and_hasher(sums.len(), Default::default());
    let mut is_open = vec![true; board.sets.len()];
    let (mut changed, mut pairs) = (Vec::from_iter(board.cells()), Vec::new());
    while let Some(cell) = changed.pop() {
        let sum = sums[cell as usize];
        let rival = by_sum.insert(sum, cell);
        let Some(other) = rival.filter(|&other| other != cell && sum != 0) else {
            continue;
        };
        let open_sets = |cell: Cell| {
            let sets = board.holders[cell].iter().copied();
            sets.filter(|&set| is_open[set as usize])
        };
        if !open_sets(cell).eq(open_sets(other)) {
            continue;
        }
        for set in Vec::from_iter(open_sets(cell)) {
            is_open[set as usize] = false;
            for &member in &board.sets[set] {
                sums[member as usize] = sums[member as usize].wrapping_sub(fingerprint(set));
                changed.push(member);
            }
        }
        pairs.push([cell, other]);
    }
    pairs
}
