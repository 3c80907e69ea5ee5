//! A position as a few bit sets over a board that never changes.

use crate::game::search::bits::{Set, Words};
use crate::games::hex::solver::board::{Board, Cell};

#[derive(Clone)]
pub(super) struct Position<W> {
    pub free: Set<W>,
    pub blue: Set<W>,
    /// Blue stones that are joined to neither terminal.
    pub loose: Set<W>,
    /// For each side, the free cells that touch that terminal's group.
    pub rows: [Set<W>; 2],
    /// Free or loose, and not seen to be dead. It guides the search; no proof depends on it.
    pub live: Set<W>,
}

impl<W: Words> Position<W> {
    pub fn sets(&self) -> [&Set<W>; 6] {
        let [near, far] = &self.rows;
        [&self.free, &self.blue, &self.loose, near, far, &self.live]
    }

    pub fn sets_mut(&mut self) -> [&mut Set<W>; 6] {
        let [near, far] = &mut self.rows;
        let (free, blue) = (&mut self.free, &mut self.blue);
        [free, blue, &mut self.loose, near, far, &mut self.live]
    }

    /// Unlike `clone`, never allocates.
    pub fn copy_from(&mut self, other: &Self) {
        self.free.copy_from(&other.free);
        self.blue.copy_from(&other.blue);
        self.loose.copy_from(&other.loose);
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            row.copy_from(other);
        }
        self.live.copy_from(&other.live);
    }
}

/// Makes moves and walks through stones, with scratch space that it keeps between calls.
pub(super) struct MoveMaker<'a> {
    pub board: &'a Board,
    /// Orders the cells in a row by when they came to touch their terminal on the present line.
    pub joined_at: Vec<u64>,
    /// The arcs looked at since the search last charged them to its meter.
    pub work: usize,
    /// For each cell, the number of the last walk that visited it.
    last_visit: Vec<u64>,
    visits: u64,
    /// The stones that the last walk went through, and the free cells at which it stopped.
    pub group: Vec<Cell>,
    around: Vec<Cell>,
    pub finds_dead_cells: bool,
    /// Cells that may have died, and are yet to be looked at.
    pub suspects: Vec<Cell>,
    /// Suspects with so many neighbours that they wait until no other is left.
    pub hubs: Vec<Cell>,
    /// Dead cells that touch side 0.
    pub dead_ends: Vec<Cell>,
}

impl<'a> MoveMaker<'a> {
    /// After this much work in one node, whatever only guides the search is cut short.
    pub const MOST_WORK: usize = 1 << 23;

    pub fn new(board: &'a Board, finds_dead_cells: bool) -> Self {
        let last_visit = vec![0; board.len()];
        Self {
            board,
            joined_at: last_visit.clone(),
            work: 0,
            finds_dead_cells,
            last_visit,
            visits: 0,
            group: vec![],
            around: vec![],
            suspects: vec![],
            hubs: vec![],
            dead_ends: vec![],
        }
    }

    pub fn start<W: Words>(&mut self) -> Position<W> {
        let cells = self.board.len();
        let all = Set::of(cells, 0..cells as Cell);
        let stones = Set::of(cells, self.board.stones.iter().copied());
        let touching = self.board.touching.each_ref();
        let rows = touching.map(|row| Set::of(cells, row.iter().copied()));
        let mut position = Position {
            free: all.clone() - &stones,
            blue: stones.clone(),
            loose: stones,
            rows,
            live: all,
        };
        self.suspects.extend(0..cells as Cell);
        self.drop_dead_cells(&mut position);
        position
    }

    /// `cell` and the loose stones that follow it, going away from `side`; and the free cells after those.
    #[inline]
    pub fn group_and_neighbours<W: Words>(
        &mut self,
        position: &Position<W>,
        cell: Cell,
        side: usize,
    ) -> (&[Cell], &[Cell]) {
        self.visits += 1;
        self.last_visit[cell as usize] = self.visits;
        self.group.clear();
        self.around.clear();
        self.group.push(cell);
        let mut done = 0;
        while let Some(&member) = self.group.get(done) {
            done += 1;
            let onward = &self.board.away[side][member];
            self.work += onward.len();
            for &next in onward {
                let last_visit =
                    std::mem::replace(&mut self.last_visit[next as usize], self.visits);
                if last_visit == self.visits {
                    continue;
                }
                if position.free.has(next) {
                    self.around.push(next);
                } else if position.loose.has(next) {
                    self.group.push(next);
                }
            }
        }
        (&self.group, &self.around)
    }

    pub fn play_red<W: Words>(&mut self, position: &mut Position<W>, cell: Cell) {
        position.free.remove(cell);
        for row in &mut position.rows {
            row.remove(cell);
        }
        if position.live.take(cell) {
            self.suspect_neighbours(position, cell);
            self.drop_dead_cells(position);
        }
    }

    /// The cell must not touch both terminals.
    pub fn play_blue<W: Words>(&mut self, position: &mut Position<W>, cell: Cell) {
        position.free.remove(cell);
        position.blue.insert(cell);
        let Some(side) = position.rows.iter_mut().position(|row| row.take(cell)) else {
            position.loose.insert(cell);
            return;
        };
        // The stone's group joins that terminal, and the cells around the group join its row.
        self.group_and_neighbours(position, cell, side);
        for &stone in &self.group {
            position.loose.remove(stone);
            position.live.remove(stone);
        }
        for index in 0..self.around.len() {
            let joined = self.around[index];
            let is_new = !position.rows[side].has(joined);
            if is_new {
                position.rows[side].insert(joined);
                self.joined_at[joined as usize] = self.visits;
            }
            if position.live.has(joined) {
                self.suspects.push(joined);
                if is_new {
                    self.suspect_neighbours(position, joined);
                }
            } else if side == 0 {
                self.dead_ends.push(joined);
            }
        }
        self.drop_dead_cells(position);
    }
}
