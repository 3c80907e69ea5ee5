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
    /// Unlike `clone`, never allocates.
    pub fn copy_from(&mut self, other: &Self) {
        self.free.copy_from(&other.free);
        self.blue.copy_from(&other.blue);
        self.loose.copy_from(&other.loose);
        self.rows
            .iter_mut()
            .zip(&other.rows)
            .for_each(|(row, other)| row.copy_from(other));
        self.live.copy_from(&other.live);
    }
}

/// Makes moves and walks through stones, with scratch space that it keeps between calls.
pub(super) struct Mover<'a> {
    pub board: &'a Board,
    /// Orders the cells in a row by when they came to touch their terminal on the present line.
    pub joined_at: Vec<u64>,
    /// The arcs looked at since the search last charged them to its meter.
    pub work: usize,
    finds_dead_cells: bool,
    last_visit: Vec<u64>,
    visits: u64,
    group: Vec<Cell>,
    around: Vec<Cell>,
    suspects: Vec<Cell>,
    /// Suspects with so many neighbours that they wait until no other is left.
    busy_suspects: Vec<Cell>,
    /// Dead cells that touch side 0.
    dead_ends: Vec<Cell>,
}

impl<'a> Mover<'a> {
    const BUSY: usize = 256;
    /// After this much work in one node, whatever only guides the search is cut short.
    pub const PATIENCE: usize = 1 << 23;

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
            busy_suspects: vec![],
            dead_ends: vec![],
        }
    }

    pub fn start<W: Words>(&mut self) -> Position<W> {
        let cells = self.board.len();
        let (all, stones) = (
            Set::of(cells, 0..cells as Cell),
            Set::of(cells, self.board.stones.iter().copied()),
        );
        let rows = self
            .board
            .touching
            .each_ref()
            .map(|row| Set::of(cells, row.iter().copied()));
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
    pub fn spread<W: Words>(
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
                if std::mem::replace(&mut self.last_visit[next as usize], self.visits)
                    == self.visits
                {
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
        position.rows.iter_mut().for_each(|row| row.remove(cell));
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
            return position.loose.insert(cell);
        };
        self.spread(position, cell, side);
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

    fn suspect_neighbours<W: Words>(&mut self, position: &Position<W>, cell: Cell) {
        for lists in &self.board.away[..1 + usize::from(self.board.is_directed)] {
            self.suspects
                .extend(lists[cell].iter().filter(|&&next| position.live.has(next)));
        }
    }

    fn drop_dead_cells<W: Words>(&mut self, position: &mut Position<W>) {
        if !self.finds_dead_cells {
            return self.suspects.clear();
        }
        while !self.suspects.is_empty() {
            while let Some(cell) = self.suspects.pop() {
                if !position.live.has(cell) {
                    continue;
                } else if self
                    .board
                    .away
                    .iter()
                    .any(|lists| lists[cell].len() > Self::BUSY)
                {
                    self.busy_suspects.push(cell);
                } else {
                    self.drop_if_dead(position, cell);
                }
            }
            if !self.busy_suspects.is_empty() {
                self.try_busy_suspects(position);
            }
        }
        while let Some(cell) = self.dead_ends.pop() {
            self.discard_dead_end(position, cell);
        }
    }

    /// Looks at a hub once, however many of its neighbours have died.
    #[cold]
    fn try_busy_suspects<W: Words>(&mut self, position: &mut Position<W>) {
        let mut busy = std::mem::take(&mut self.busy_suspects);
        busy.sort_unstable();
        busy.dedup();
        for cell in busy {
            // To overlook a dead cell is safe, and one move must not take long.
            if self.work < Self::PATIENCE {
                self.work += self.board.away[0][cell].len() + self.board.away[1][cell].len();
                self.drop_if_dead(position, cell);
            }
        }
    }

    #[inline]
    fn drop_if_dead<W: Words>(&mut self, position: &mut Position<W>, cell: Cell) {
        if self.looks_dead(position, cell) {
            position.live.remove(cell);
            self.suspect_neighbours(position, cell);
            self.dead_ends
                .extend(position.rows[0].has(cell).then_some(cell));
        }
    }

    /// Takes a small part off the board if it leads nowhere but back to side 0. Every fact that
    /// covers the position without it covers the position with it, and the cover test has less to walk.
    fn discard_dead_end<W: Words>(&mut self, position: &mut Position<W>, first: Cell) {
        const LARGEST: usize = 8;
        self.group.clear();
        self.group.push(first);
        let mut done = 0;
        while let Some(&cell) = self.group.get(done) {
            done += 1;
            if position.live.has(cell) || position.rows[1].has(cell) || done > LARGEST {
                return;
            }
            for &next in &self.board.away[0][cell] {
                self.work += 1;
                if self.group.len() > LARGEST || self.work > Self::PATIENCE {
                    return;
                }
                let is_present = position.free.has(next) || position.loose.has(next);
                if is_present && !position.rows[0].has(next) && !self.group.contains(&next) {
                    self.group.push(next);
                }
            }
        }
        for &cell in &self.group {
            [
                &mut position.free,
                &mut position.loose,
                &mut position.rows[0],
            ]
            .into_iter()
            .for_each(|set| set.remove(cell));
        }
    }

    /// A shortest path through a cell goes on, in each direction, to a terminal or to a cell that
    /// does not touch the terminal behind it; and the two are not the same cell.
    fn looks_dead<W: Words>(&self, position: &Position<W>, cell: Cell) -> bool {
        let onward = |side: usize| {
            let next = self.board.away[side][cell].iter().copied();
            next.filter(move |&next| position.live.has(next) && !position.rows[side].has(next))
        };
        match position.rows.each_ref().map(|row| row.has(cell)) {
            [true, true] => false,
            [true, false] => onward(0).next().is_none(),
            [false, true] => onward(1).next().is_none(),
            [false, false] => !onward(0)
                .take(2)
                .any(|after| onward(1).any(|before| before != after)),
        }
    }
}
