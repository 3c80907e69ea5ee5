//! Finds dead cells: those that no shortest path between the terminals needs.
//!
//! The test is local. A move makes *suspects* of the cells near it, and a cell that dies makes
//! suspects of its own neighbours. No proof depends on the result, so it is safe to overlook some.

use super::position::{MoveMaker, Position};
use crate::game::search::bits::Words;
use crate::games::hex::solver::board::Cell;

/// A cell with more neighbours than this is a hub.
const HUB_DEGREE: usize = 256;

impl MoveMaker<'_> {
    pub fn suspect_neighbours<W: Words>(&mut self, position: &Position<W>, cell: Cell) {
        let directions = 1 + usize::from(self.board.is_directed);
        for lists in &self.board.away[..directions] {
            let live = lists[cell].iter().filter(|&&next| position.live.has(next));
            self.suspects.extend(live);
        }
    }

    /// Looks at suspects until none is left, and takes the dead ones out of `live`.
    pub fn drop_dead_cells<W: Words>(&mut self, position: &mut Position<W>) {
        if !self.finds_dead_cells {
            self.suspects.clear();
            return;
        }
        while !self.suspects.is_empty() {
            while let Some(cell) = self.suspects.pop() {
                if !position.live.has(cell) {
                    continue;
                }
                let away = &self.board.away;
                if away.iter().any(|lists| lists[cell].len() > HUB_DEGREE) {
                    self.hubs.push(cell);
                } else {
                    self.drop_if_dead(position, cell);
                }
            }
            if !self.hubs.is_empty() {
                self.check_hubs(position);
            }
        }
        while let Some(cell) = self.dead_ends.pop() {
            self.discard_dead_end(position, cell);
        }
    }

    /// Looks at a hub once, however many of its neighbours have died.
    #[cold]
    fn check_hubs<W: Words>(&mut self, position: &mut Position<W>) {
        let mut hubs = std::mem::take(&mut self.hubs);
        hubs.sort_unstable();
        hubs.dedup();
        for cell in hubs {
            // To overlook a dead cell is safe, and one move must not take long.
            if self.work < Self::MOST_WORK {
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
            if position.rows[0].has(cell) {
                self.dead_ends.push(cell);
            }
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
                if self.group.len() > LARGEST || self.work > Self::MOST_WORK {
                    return;
                }
                let is_present = position.free.has(next) || position.loose.has(next);
                if is_present && !position.rows[0].has(next) && !self.group.contains(&next) {
                    self.group.push(next);
                }
            }
        }
        for &cell in &self.group {
            position.free.remove(cell);
            position.loose.remove(cell);
            position.rows[0].remove(cell);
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
