//! The stones by which the proof names groups. Left, right, above and below are as in the gadgets' pictures.

use crate::formula::Cnf;
use crate::game::Point;
use crate::games::hex::board::proof_data::{Join, Meaning};
use crate::reductions::hex_board::layout::{Gadget, Layout};

const LANE_WIDTH: i32 = 5;

pub(super) struct Stones<'a> {
    pub padded: &'a Cnf,
    /// The number of points on a side of the board.
    pub side: u32,
}

impl Stones<'_> {
    pub fn variables(&self) -> usize {
        self.padded.num_variables()
    }

    pub fn clauses(&self) -> usize {
        self.padded.clauses().len()
    }

    /// The point at this row and column of a gadget's picture, or beside it.
    fn at(&self, gadget: Gadget, row: u32, column: i32) -> Point {
        let [corner, _] = Layout::of(self.padded).bounds(self.padded, gadget);
        Point {
            x: corner.x + row,
            y: corner.y.wrapping_add_signed(column),
        }
    }

    /// As [`Self::at`] for a tile, whose lane may be one past the last.
    fn in_tile(&self, variable: usize, lane: usize, row: u32, column: i32) -> Point {
        let first = Gadget::Tile {
            variable,
            clause: 0,
        };
        self.at(first, row, LANE_WIDTH * lane as i32 + column)
    }

    /// As [`Self::at`] for a selector, whose lane may be one past the last.
    fn in_selector(&self, lane: usize, row: u32, column: i32) -> Point {
        self.at(Gadget::Selector(0), row, LANE_WIDTH * lane as i32 + column)
    }

    /// Counts rows and columns from the gate of a variable. After the last variable comes the last gate.
    fn by_gate(&self, variable: usize, row: u32, column: i32) -> Point {
        match variable < self.variables() {
            true => self.at(Gadget::Variable(variable), row, column + 3),
            false => self.at(Gadget::LastGate, row, column),
        }
    }

    pub fn far_side(&self) -> Point {
        [self.side - 1, 0].into()
    }

    /// Red's part of a variable's row, just before a lane.
    pub fn row(&self, variable: usize, lane: usize) -> Point {
        self.in_tile(variable, lane, 4, 0)
    }

    /// Red's stones below a gate. Those of the first gate reach up to his near side.
    pub fn behind_gate(&self, variable: usize) -> Point {
        match variable {
            0 => [0, self.by_gate(0, 0, 0).y].into(),
            _ => self.by_gate(variable, 1, 0),
        }
    }

    /// Red's stones between the selectors, when this many are still ahead of him.
    pub fn among_selectors(&self, ahead: usize) -> Point {
        match ahead < self.clauses() {
            true => self.in_selector(ahead, 0, 1),
            false => self.behind_gate(self.variables()),
        }
    }

    /// Red's stones in a lane, when this many rows are still ahead of him.
    pub fn in_lane(&self, lane: usize, ahead: usize) -> Point {
        match ahead < self.variables() {
            true => self.in_tile(ahead, lane, 10, 3),
            false => self.in_selector(lane, 4, 3),
        }
    }

    /// Blue's sides, left and right.
    pub fn blue_sides(&self) -> Join {
        [[0, 0].into(), [0, self.side - 1].into()]
    }

    /// Blue's part of the wall below a variable's row, just before a lane.
    pub fn wall(&self, variable: usize, lane: usize) -> Point {
        self.in_tile(variable, lane, 9, 0)
    }

    /// Blue's stones to the left and to the right of [`Self::behind_gate`].
    pub fn beside_gate(&self, variable: usize) -> [Point; 2] {
        [-1, 1].map(|column| self.by_gate(variable, 0, column))
    }

    /// Blue's stones above and below [`Self::among_selectors`], which lead to his left side and his right.
    pub fn beside_selectors(&self, ahead: usize) -> [Point; 2] {
        let [above, _] = self.beside_gate(self.variables());
        [above, self.in_selector(ahead, 2, 0)]
    }

    /// Blue's stones to the left and to the right of [`Self::in_lane`].
    pub fn beside_lane(&self, lane: usize, ahead: usize) -> [Point; 2] {
        match ahead < self.variables() {
            true => [lane, lane + 1].map(|lane| self.wall(ahead, lane)),
            false => [2, 4].map(|column| self.in_selector(lane, 3, column)),
        }
    }

    /// A value joins one end of the variable's row to the loop outside it, and the other end of its
    /// wall to Blue's side.
    pub fn meaning(&self, variable: usize) -> Meaning {
        let outer_loop = |lane| match variable {
            0 => self.far_side(),
            _ => self.row(variable - 1, lane),
        };
        let [left, right] = self.blue_sides();
        Meaning {
            blue: [
                [right, self.wall(variable, self.clauses())],
                [left, self.wall(variable, 0)],
            ],
            red: [0, self.clauses()].map(|lane| [self.row(variable, lane), outer_loop(lane)]),
        }
    }
}
