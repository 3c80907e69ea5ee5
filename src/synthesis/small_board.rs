//! Solves Hex on at most 64 vertices in a few microseconds, since a search for gadgets asks millions of times.
//!
//! Every result comes with its *carrier*, the free cells that the winner needs. Once a move has been
//! refuted, only the cells of that carrier remain to be tried.

use rustc_hash::FxHashMap;

use crate::game::Vertex;

type Cells = u64;

const SOURCE: Cells = 1;
const TARGET: Cells = 2;

fn lowest(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

pub(super) struct SmallBoard {
    adjacent: [Cells; 64],
    all: Cells,
    /// By what lies on the cells that some path still needs, and whose move it is.
    known: FxHashMap<[Cells; 5], (bool, Cells)>,
    pub positions: usize,
    most_positions: usize,
}

impl SmallBoard {
    /// The terminals are vertices 0 and 1. `None` if there are too many vertices.
    pub fn new(vertices: usize, edges: impl Iterator<Item = [Vertex; 2]>) -> Option<Self> {
        let all = Cells::MAX >> 64usize.checked_sub(vertices)?;
        let mut adjacent = [0; 64];
        for [a, b] in edges {
            adjacent[a as usize] |= 1 << b;
            adjacent[b as usize] |= 1 << a;
        }
        Some(Self {
            adjacent,
            all,
            known: FxHashMap::default(),
            positions: 0,
            most_positions: 0,
        })
    }

    /// `from`, and all that is reached from it by leaving only the cells of `through`.
    fn flood(&self, from: Cells, through: Cells) -> Cells {
        let (mut reached, mut left) = (from, 0);
        loop {
            let cell = lowest(reached & through & !left);
            if cell == 0 {
                return reached;
            }
            left |= cell;
            reached |= self.adjacent[cell.trailing_zeros() as usize];
        }
    }

    /// Whether Blue wins, and the carrier.
    fn solve(&mut self, blue: Cells, free: Cells, is_blue_to_move: bool) -> Option<(bool, Cells)> {
        self.positions += 1;
        let near = self.flood(SOURCE, blue);
        if near & TARGET != 0 {
            return Some((true, 0));
        } else if self.positions > self.most_positions {
            return None;
        }
        let far = self.flood(TARGET, blue) & free;
        if is_blue_to_move && near & far != 0 {
            return Some((true, lowest(near & far)));
        }
        // Every path leaves the source's surroundings for the last time by one of these.
        let exits = self.flood(TARGET, (blue | free) & !near) & near & free;
        let is_cut = exits == lowest(exits);
        if exits == 0 || (is_cut && !is_blue_to_move) {
            return Some((false, exits));
        }
        // No path needs to go on from a cell that touches the target.
        let live = self.flood(exits, (blue | free) & (!near | exits) & !far) & (!near | exits);
        let key = [
            exits,
            far & live,
            free & live,
            blue & live,
            is_blue_to_move.into(),
        ];
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let best_first = if is_cut {
            [exits; 3]
        } else {
            [exits, far, live]
        };
        let solved = self.try_moves(
            blue,
            free,
            is_blue_to_move,
            best_first.map(|moves| moves & live),
        )?;
        self.known.insert(key, solved);
        Some(solved)
    }

    /// The last of `best_first` holds every move that could win.
    fn try_moves(
        &mut self,
        blue: Cells,
        free: Cells,
        is_blue_to_move: bool,
        best_first: [Cells; 3],
    ) -> Option<(bool, Cells)> {
        let mut untried = free & best_first[2];
        // If Blue has only one move, Red threatens to take it.
        let mut carrier = if untried == lowest(untried) {
            untried
        } else {
            0
        };
        if !is_blue_to_move {
            // Red passes first, to learn where Blue's threat lies.
            let (wins, threat) = self.solve(blue, free, true)?;
            if !wins {
                return Some((false, threat));
            }
            (untried, carrier) = (threat, threat);
        }
        while let Some(cell) = best_first
            .into_iter()
            .chain([free])
            .map(|best| lowest(untried & best))
            .find(|&cell| cell != 0)
        {
            let stone = if is_blue_to_move { cell } else { 0 };
            let (wins, needed) = self.solve(blue | stone, free ^ cell, !is_blue_to_move)?;
            if wins == is_blue_to_move {
                return Some((wins, needed | cell));
            }
            untried &= needed;
            carrier |= needed;
        }
        Some((!is_blue_to_move, carrier))
    }

    /// With Blue to move on the empty board. `None` if that takes more positions than it may.
    pub fn blue_wins(&mut self, most_positions: usize) -> Option<bool> {
        self.most_positions = most_positions;
        let solved = self.solve(SOURCE | TARGET, self.all & !(SOURCE | TARGET), true);
        solved.map(|(wins, _)| wins)
    }
}
