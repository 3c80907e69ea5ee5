//! Where each gadget lies on the board, and the stones that join them.
//!
//! The gadgets are drawn as Red, the attacker, sees them: he goes down the page. The board is their
//! mirror image in the diagonal, since on a Hex board Red goes from left to right. So a picture's
//! row is the board's x, and its column is the board's y.

use std::ops::RangeInclusive;

use crate::formula::{Cnf, Quantifier, Var};
use crate::game::Point;

/// `#` is a red stone, `.` a blue one, and a letter a free cell.
type Picture = &'static [&'static str];

#[rustfmt::skip]
const FOR_ALL: Picture = &[
    "##.g....#",
    ".#h####.#",
    ".xu...vy.",
    "#.w##W.#.",
    "#z.#.Z###",
];
#[rustfmt::skip]
const EXISTS: Picture = &[
    "##.g....#",
    ".#.##h.##",
    ".xu.v#y..",
    "#.w#..#..",
    "#..#z####",
];
#[rustfmt::skip]
const LAST_GATE: Picture = &[
    "g.#",
    "#h.",
    "#..",
];
#[rustfmt::skip]
const SELECTOR: Picture = &[
    ".###q",
    "#.o.#",
    "..rp.",
    ".#.i.",
    ".#.##",
];
#[rustfmt::skip]
const TILE: Picture = &[
    ".#d.f",
    "#.#jD",
    "#.##.",
    "#.el.",
    "##aA#",
    "#.#B#",
    "#.b..",
    "###.#",
    "#.cC.",
    ".k.K.",
    ".####",
    "...##",
];
/// The tiles of the first variable end on Red's far side, and need no stones to lead on.
const ROWS_OF_LAST_TILE: usize = 10;

/// Variables and clauses count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Gadget {
    Variable(usize),
    /// Between the last variable and the selector of the last clause.
    LastGate,
    Selector(usize),
    Tile {
        variable: usize,
        clause: usize,
    },
}

/// What a free cell stands for: its letter in the picture of its gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Role {
    pub gadget: Gadget,
    pub letter: char,
}

fn point(row: u64, column: u64) -> Point {
    let [x, y] = [row, column].map(|at| u32::try_from(at).expect("the side was admitted"));
    Point { x, y }
}

/// The formula as the board has it, with at least one variable and one clause.
///
/// With no variable it gains an unused ∃, and with no clause a clause that is always true.
pub(super) fn padded(cnf: &Cnf) -> Cnf {
    let prefix = match cnf.prefix() {
        [] => vec![Quantifier::Exists],
        prefix => prefix.to_vec(),
    };
    let always_true = [true, false].map(|value| Var::new(0).is(value));
    let filler = cnf.clauses().is_empty().then_some(&always_true[..]);
    let clauses = cnf.clauses().iter().chain(filler);
    Cnf::new(prefix, clauses.map(|clause| clause.iter().copied()))
}

/// The measurements of the board of a padded formula, in the rows and columns of the pictures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    variables: u64,
    clauses: u64,
}

impl Layout {
    pub fn of(padded: &Cnf) -> Self {
        Self {
            variables: padded.num_variables() as u64,
            clauses: padded.clauses().len() as u64,
        }
    }

    pub fn width(self) -> u64 {
        4 * self.variables + 5 * self.clauses + 7
    }

    pub fn height(self) -> u64 {
        17 * self.variables + 7
    }

    /// The first column of a clause's lane. The loops lie to the left of the first lane.
    fn lane(self, clause: u64) -> u64 {
        2 * self.variables + 1 + 5 * clause
    }

    /// The column of the variables' gates, just past the last lane.
    fn spine(self) -> u64 {
        self.lane(self.clauses)
    }

    fn selectors_top(self) -> u64 {
        5 * self.variables + 3
    }

    /// The loops are nested, so the last variable has the first row of tiles.
    fn tiles_top(self, variable: u64) -> u64 {
        self.selectors_top() + 5 + 12 * (self.variables - 1 - variable)
    }

    /// The variables, the last gate, and then each clause's selector and tiles.
    pub fn gadgets(self) -> impl Iterator<Item = Gadget> {
        let variables = 0..self.variables as usize;
        let lane = move |clause| {
            let tile = move |variable| Gadget::Tile { variable, clause };
            let tiles = (0..self.variables as usize).rev().map(tile);
            [Gadget::Selector(clause)].into_iter().chain(tiles)
        };
        let lanes = (0..self.clauses as usize).flat_map(lane);
        (variables.map(Gadget::Variable))
            .chain([Gadget::LastGate])
            .chain(lanes)
    }

    /// A gadget's picture, and the row and the column of its top left corner.
    fn place(self, padded: &Cnf, gadget: Gadget) -> (Picture, [u64; 2]) {
        match gadget {
            Gadget::Variable(variable) => {
                let is_exists = padded.prefix()[variable].is_exists();
                let picture = if is_exists { EXISTS } else { FOR_ALL };
                (picture, [5 * variable as u64 + 2, self.spine() - 3])
            }
            Gadget::LastGate => (LAST_GATE, [self.selectors_top() - 1, self.spine()]),
            Gadget::Selector(clause) => {
                (SELECTOR, [self.selectors_top(), self.lane(clause as u64)])
            }
            Gadget::Tile { variable, clause } => {
                let picture = match variable {
                    0 => &TILE[..ROWS_OF_LAST_TILE],
                    _ => TILE,
                };
                let top = self.tiles_top(variable as u64);
                (picture, [top, self.lane(clause as u64)])
            }
        }
    }

    /// The first and the last point of the box round a gadget, on the board.
    pub fn bounds(self, padded: &Cnf, gadget: Gadget) -> [Point; 2] {
        let (picture, [top, left]) = self.place(padded, gadget);
        let (rows, columns) = (picture.len() as u64, picture[0].len() as u64);
        [point(top, left), point(top + rows - 1, left + columns - 1)]
    }

    /// Red's stones on a board of this side, before any are added for balance.
    pub fn num_red(self, side: u64) -> u64 {
        let (n, m) = (self.variables, self.clauses);
        let tiles = 30u64.saturating_mul(n * m);
        let loops = 21u64.saturating_mul(n * n);
        let rest = 71 * n + 13 * m + 23 + (side - self.height());
        tiles.saturating_add(loops).saturating_add(rest)
    }

    /// Each literal closes one exit of a tile.
    pub fn num_free(self, padded: &Cnf) -> u64 {
        let (n, m) = (self.variables, self.clauses);
        let universals = padded.prefix().iter().filter(|kind| !kind.is_exists());
        let rest = 8 * n + 2 * universals.count() as u64 + 5 * m + 1;
        let cells = 14u64.saturating_mul(n * m).saturating_add(rest);
        cells - padded.clauses().literals().len() as u64
    }

    /// Points beyond the outermost loop, where a red stone only thickens Red's far side.
    /// They keep clear of his near side, and of the stones that lead to the far one.
    pub fn idle_points(self, side: u64) -> impl Iterator<Item = Point> {
        (1..side).flat_map(move |row| {
            let first = if row < self.height() { self.width() } else { 1 };
            (first..side).map(move |column| point(row, column))
        })
    }

    /// Draws everything on a board of this side, which is at least the width and the height.
    pub fn draw(self, padded: &Cnf, side: u64) -> Marks {
        let mut marks = Marks::default();
        let mut is_literal = Vec::new();
        for gadget in self.gadgets() {
            if let Gadget::Selector(clause) = gadget {
                is_literal = vec![false; 2 * padded.num_variables()];
                for lit in &padded.clauses()[clause] {
                    is_literal[lit.index()] = true;
                }
            }
            let (picture, corner) = self.place(padded, gadget);
            marks.stamp(gadget, picture, corner, &is_literal);
        }
        self.draw_loops(&mut marks);

        let (spine, last_row) = (self.spine(), self.height() - 1);
        marks.fill(0..=1, spine..=spine);
        marks.fill(1..=1, spine + 2..=spine + 5);
        marks.fill(last_row..=last_row, 0..=self.width() - 1);
        marks.fill(last_row..=side - 1, 0..=0);
        marks.red.sort_unstable();
        marks.red.dedup();
        marks.free.sort_unstable();
        marks
    }

    /// A variable's loop runs from its gadget round to both ends of its row of tiles. One more loop,
    /// outside the others, is Red's far side.
    fn draw_loops(self, marks: &mut Marks) {
        let (first_lane, spine) = (self.lane(0), self.spine());
        for depth in 0..=self.variables {
            let tiles = depth
                .checked_sub(1)
                .map(|variable| self.tiles_top(variable));
            let (top, bottom) = (
                5 * depth + 1,
                tiles.map_or(self.height() - 1, |row| row + 4),
            );
            let (left, right) = (2 * depth, self.width() - 1 - 2 * depth);
            marks.fill(top..=top, left..=spine - 3);
            marks.fill(top..=top, spine + 5..=right);
            marks.fill(top..=bottom, left..=left);
            marks.fill(top..=bottom, right..=right);
            marks.fill(bottom..=bottom, left..=first_lane);
            marks.fill(bottom..=bottom, spine..=right);
            if let Some(row) = tiles {
                // The last tile's neighbour, had there been one, would have these stones.
                marks.fill(row + 1..=row + 8, spine..=spine);
            }
        }
    }
}

/// All that is not a blue stone, each list in the board's order.
#[derive(Default)]
pub(super) struct Marks {
    pub red: Vec<Point>,
    pub free: Vec<(Point, Role)>,
}

impl Marks {
    fn fill(&mut self, rows: RangeInclusive<u64>, columns: RangeInclusive<u64>) {
        let points = itertools::iproduct!(rows, columns);
        (self.red).extend(points.map(|(row, column)| point(row, column)));
    }

    /// `is_literal` says which literals the clause of a tile has.
    fn stamp(
        &mut self,
        gadget: Gadget,
        picture: Picture,
        [top, left]: [u64; 2],
        is_literal: &[bool],
    ) {
        let holds = |variable, value| is_literal[Var::new(variable).is(value).index()];
        for (row, line) in (top..).zip(picture) {
            for (column, letter) in (left..).zip(line.chars()) {
                let place = point(row, column);
                match (gadget, letter) {
                    (_, '.') => {}
                    // The first selector has no other to lead to, and would touch the innermost loop.
                    (Gadget::Selector(0), '#') if column == left => {}
                    // Red has played the first gate already.
                    (_, '#') | (Gadget::Variable(0), 'g') => self.red.push(place),
                    (Gadget::Tile { variable, .. }, 'k') if holds(variable, false) => {}
                    (Gadget::Tile { variable, .. }, 'K') if holds(variable, true) => {}
                    _ => self.free.push((place, Role { gadget, letter })),
                }
            }
        }
    }
}
