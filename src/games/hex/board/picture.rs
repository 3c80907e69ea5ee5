//! How a Hex board looks: a rhombus of hexagons, with each player's sides in their colour.

use itertools::{Itertools, iproduct};
use kurbo::{Point, Vec2};

use super::HexBoard;
use crate::game::board::Content;
use crate::game::picture::board::{Look, lines};
use crate::game::picture::body;
use crate::game::picture::shapes::colour::{BLUE, DARK_BLUE, INK, PAPER, RED};
use crate::game::picture::shapes::{Figure, Shape};
use crate::game::{Board, Player};

/// From the top, clockwise. The hexagon is a little wide, so that every centre lies on whole pixels.
const CORNERS: [(f64, f64); 6] = [
    (0.0, -16.0),
    (14.0, -8.0),
    (14.0, 8.0),
    (0.0, 16.0),
    (-14.0, 8.0),
    (-14.0, -8.0),
];

/// A viewer draws each dash by itself, so a larger board shows only the cells that it lists.
const LARGEST_WITH_LATTICE: u32 = 300;

fn corner(cell: [i64; 2], index: usize) -> Point {
    HexBoard.centre(cell.map(|at| at as f64)) + CORNERS[index]
}

/// The top, the right, the bottom and the left, which together run once round the board.
fn sides(size: i64) -> [Vec<Point>; 4] {
    let last = size - 1;
    let along = |cell: &dyn Fn(i64) -> [i64; 2], corners: [usize; 3]| {
        let points = (0..size).flat_map(|step| corners.map(|index| corner(cell(step), index)));
        points.dedup().collect_vec()
    };
    let mut sides = [
        along(&|step| [step, 0], [5, 0, 1]),
        along(&|step| [last, step], [0, 1, 2]),
        along(&|step| [last - step, last], [2, 3, 4]),
        along(&|step| [0, last - step], [3, 4, 5]),
    ];
    // Each blunt corner has an edge that would belong to two sides.
    sides[1].remove(0);
    sides[3].remove(0);
    sides
}

/// The edges between cells. Those of one direction lie on straight lines, with two gaps to each edge,
/// so three dashed paths draw them all.
fn lattice(size: i64, colour: u32) -> [Shape; 3] {
    // The neighbour beyond an edge, the step to the next cell on the edge's line, and the edge's ends.
    let families = [
        ([1, 0], [-1, 2], [1, 2]),
        ([0, 1], [2, -1], [3, 2]),
        ([-1, 1], [1, 1], [4, 3]),
    ];
    families.map(|(beyond, step, [from, to])| {
        let moved = |[x, y]: [i64; 2], [right, down]: [i64; 2]| [x + right, y + down];
        let is_inside = |cell: [i64; 2]| cell.iter().all(|at| (0..size).contains(at));
        let has_edge = |&cell: &[i64; 2]| is_inside(cell) && is_inside(moved(cell, beyond));
        let is_first =
            |&cell: &[i64; 2]| has_edge(&cell) && !has_edge(&moved(cell, step.map(|by| -by)));
        let line = |first: [i64; 2]| {
            let onward = std::iter::successors(Some(first), |&cell| Some(moved(cell, step)));
            let last = onward.take_while(has_edge).last().unwrap_or(first);
            [corner(first, from), corner(last, to)]
        };
        let firsts = iproduct!(0..size, 0..size)
            .map(<[i64; 2]>::from)
            .filter(is_first);
        let length = (Vec2::from(CORNERS[from]) - Vec2::from(CORNERS[to])).length();
        let shape = lines(firsts.map(line)).stroked("lattice", colour, 1.0);
        shape.dashed(Some([length, 2.0 * length]))
    })
}

impl Look for HexBoard {
    fn centre(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(28.0 * x + 14.0 * y, 24.0 * y)
    }

    fn ground(&self, board: &Board) -> Vec<Shape> {
        let (size, background) = (i64::from(board.size()), board.background());
        let sides = sides(size);
        let bands = [("band", BLUE), ("own red band", RED)].into_iter().cycle();
        let band = |(side, (class, colour)): (&Vec<Point>, _)| {
            Figure::line(side).stroked(class, colour, 12.0)
        };
        let mut shapes = sides.iter().zip(bands).map(band).collect_vec();
        shapes.push(Shape {
            class: ["first body", "second body", "body"][background.map_or(2, Player::index)],
            ..body(Figure::polygon(&sides.concat()), background)
        });
        if board.size() <= LARGEST_WITH_LATTICE && size > 1 {
            shapes.extend(lattice(size, background.map_or(INK, |_| DARK_BLUE)));
        }
        shapes
    }

    fn piece(&self, at: Point, content: Content) -> Shape {
        body(Figure::polygon(&CORNERS.map(|offset| at + offset)), content)
    }

    fn margin(&self) -> f64 {
        1.25
    }

    fn ink_on(&self, owner: Player) -> u32 {
        if owner == Player::BLUE { PAPER } else { INK }
    }
}
