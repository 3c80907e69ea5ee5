//! Where each gadget lies: the variables in a row to the north, and the clauses in rows below them.

use super::gadget::{EAST, Gadget, NORTH, Place, SOUTH, Shape, WEST};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Player, Point, Size};
use crate::games::go::{BLACK, WHITE};
use crate::reductions::Census;

/// The columns from one use of a literal to the next.
const USE_WIDTH: i64 = 4;
/// The rows from a true lane to each half of the false lane. The breakers stand halfway.
const DETOUR: i64 = 8;
const FIRST_CLAUSE_ROW: i64 = 15;
const CLAUSE_HEIGHT: i64 = 8;

/// What a gadget is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Job {
    Start,
    /// Straight on makes the variable true.
    Choice(Var),
    /// Steers the variable's false lane.
    Detour(Var),
    Join(Var),
    /// Saves the prey from a use of this literal, if it gets so far.
    FalseLiteral(Lit),
    /// Leads from the last variable to the clauses.
    ToClauses,
    /// Turning challenges this clause.
    Clause(usize),
    /// Turning defends a clause with this literal.
    Literal(usize, Lit),
    /// Saves the prey if Black takes no literal of this clause.
    NoLiteral(usize),
    /// Ends the ladder if White challenges no clause.
    NoClause,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub gadgets: Vec<(Gadget, Job)>,
    /// From a place to its point of the board.
    shift: Place,
}

pub(super) fn size(cnf: &Cnf) -> Size {
    let census = Census::of(cnf);
    let (n, a) = (census.variables.max(1), census.universals);
    let (m, l) = (census.clauses, census.occurrences);
    let black = 15 * n + a + 3 * m + 2 * l + 6;
    let white = 13 * n + a + 4 * m + 3 * l + 3;
    let side = 10 * n + 2 * l + 4 * m + (n + 9).max(16);
    Size::of_board(side, [black, white], black + white)
}

impl Layout {
    pub fn of(cnf: &Cnf) -> Self {
        // The geometry needs a variable, so a formula with none gets one that it does not use.
        let prefix = match cnf.prefix() {
            [] => &[Quantifier::Exists],
            prefix => prefix,
        };
        let mut uses = vec![0; 2 * prefix.len()];
        for lit in cnf.clauses().literals() {
            uses[lit.index()] += 1;
        }
        let mut layout = Self {
            gadgets: vec![(Gadget::plain(Shape::Start, [-5, 0]), Job::Start)],
            shift: [4 * cnf.clauses().len() as i64 + 5, 5],
        };
        let (mut corner, mut columns) = ([1, 0], Vec::new());
        for (index, quantifier) in prefix.iter().enumerate() {
            let (var, owner) = (Var::new(index), Player::winner(quantifier.is_exists()));
            let uses = [true, false].map(|value| uses[var.is(value).index()]);
            columns.extend(layout.add_variable(var, owner, uses, &mut corner));
        }
        layout.add_clauses(cnf, corner, columns);
        layout
    }

    fn add(&mut self, job: Job, shape: Shape, crossing: [i64; 2], ways: [Place; 2]) {
        self.gadgets.push((Gadget::new(shape, crossing, ways), job));
    }

    fn add_end(&mut self, job: Job, winner: Player, crossing: [i64; 2]) {
        let end = Gadget::plain(Shape::End(winner), crossing);
        self.gadgets.push((end, job));
    }

    /// Begins at `corner`, and moves it on to where the next variable begins. `uses` and the result are
    /// for the variable and for its negation: how often each is used, and the column of its first use.
    fn add_variable(
        &mut self,
        var: Var,
        owner: Player,
        uses: [i64; 2],
        corner: &mut [i64; 2],
    ) -> [i64; 2] {
        let [west, row] = *corner;
        let middle = west + 7 + USE_WIDTH * uses[0];
        let east = middle + 7 + USE_WIDTH * uses[1];
        let (above, below) = (row - DETOUR, row + DETOUR);
        self.add(Job::Choice(var), Shape::Fork(owner), *corner, [EAST, NORTH]);
        for (crossing, ways) in [
            ([west, above], [NORTH, EAST]),
            ([middle, above], [EAST, SOUTH]),
            ([middle, below], [SOUTH, EAST]),
            ([east, below], [EAST, NORTH]),
        ] {
            self.add(Job::Detour(var), Shape::Mirror, crossing, ways);
        }
        self.add(Job::Join(var), Shape::Join, [east, row], [EAST, NORTH]);

        // Coming from the south, a use meets its own literal's lane first, and then its breaker.
        let tests = [(true, west + 6, row), (false, middle + 5, below)];
        for ((value, first, lane), uses) in tests.into_iter().zip(uses) {
            for index in 0..uses {
                let crossing = [first + USE_WIDTH * index, lane - DETOUR / 2];
                self.add_end(Job::FalseLiteral(var.is(value)), WHITE, crossing);
            }
        }
        *corner = [east + 6, row - 2];
        tests.map(|(_, first, _)| first)
    }

    /// `columns` has the column of each literal's first use.
    fn add_clauses(&mut self, cnf: &Cnf, [column, row]: [i64; 2], mut columns: Vec<i64>) {
        let selector = column + 1;
        let row_of = |clause: usize| FIRST_CLAUSE_ROW + CLAUSE_HEIGHT * clause as i64;
        self.add(
            Job::ToClauses,
            Shape::Mirror,
            [selector, row],
            [EAST, SOUTH],
        );
        for (clause, literals) in cnf.clauses().iter().enumerate() {
            let (job, row) = (Job::Clause(clause), row_of(clause));
            self.add(job, Shape::Fork(WHITE), [selector, row], [SOUTH, WEST]);
            for &lit in literals {
                let (job, column) = (Job::Literal(clause, lit), &mut columns[lit.index()]);
                self.add(job, Shape::Fork(BLACK), [*column, row], [WEST, NORTH]);
                *column += USE_WIDTH;
            }
            self.add_end(Job::NoLiteral(clause), WHITE, [1, row]);
        }
        let end = [selector, row_of(cnf.clauses().len())];
        self.add_end(Job::NoClause, BLACK, end);
    }

    pub fn point(&self, place: Place) -> Point {
        let on_board = |axis: usize| u32::try_from(place[axis] + self.shift[axis]);
        let point = [0, 1].map(|axis| on_board(axis).expect("the shift clears the edges"));
        point.into()
    }

    pub fn prey(&self) -> Point {
        let (start, _) = self.gadgets[0];
        self.point(start.anchor())
    }

    pub fn stones<'a>(&'a self, gadget: &'a Gadget) -> impl Iterator<Item = (Point, Player)> {
        let stones = gadget.stones();
        stones.map(|(place, owner)| (self.point(place), owner))
    }

    /// The corners of a box around a gadget, with its sides along the lanes.
    pub fn outline(&self, gadget: &Gadget) -> Vec<[f64; 2]> {
        const MARGIN: f64 = 0.9;
        let extent = |slope: f64| {
            let stones = self.stones(gadget);
            let lanes = stones.map(|(point, _)| f64::from(point.y) + slope * f64::from(point.x));
            let widen = |[low, high]: [f64; 2], lane: f64| {
                [low.min(lane - MARGIN), high.max(lane + MARGIN)]
            };
            lanes.fold([f64::INFINITY, f64::NEG_INFINITY], widen)
        };
        let ([west, east], [north, south]) = (extent(1.0), extent(-1.0));
        let corners = [[west, north], [east, north], [east, south], [west, south]];
        let on_board = |[column, row]: [f64; 2]| [(column - row) / 2.0, (column + row) / 2.0];
        corners.map(on_board).into()
    }
}
