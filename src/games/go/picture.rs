//! How a Go board looks: a grid on wood, with round stones.

use kurbo::{Point, Rect};

use super::{BLACK, GoLadder};
use crate::game::board::Content;
use crate::game::picture::board::{Look, lines};
use crate::game::picture::shapes::colour::{INK, PAPER};
use crate::game::picture::shapes::{Figure, Shape};
use crate::game::{Board, Player};

const SPACING: f64 = 24.0;
const WOOD: u32 = 0xecd3a0;
const GRID: u32 = 0x8a7347;

/// The dots that players count from, on the sizes that are played on.
fn star_points(size: u32) -> &'static [f64] {
    match size {
        9 => &[2.0, 6.0],
        13 => &[3.0, 9.0],
        19 => &[3.0, 9.0, 15.0],
        _ => &[],
    }
}

impl Look for GoLadder {
    fn centre(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(SPACING * x, SPACING * y)
    }

    fn ground(&self, board: &Board) -> Vec<Shape> {
        let last = f64::from(board.size() - 1);
        let wood = Rect::from_points(self.centre([-0.6; 2]), self.centre([last + 0.6; 2]));
        let crossing = |at: f64| [[[0.0, at], [last, at]], [[at, 0.0], [at, last]]];
        let grid = (0..board.size()).map(f64::from).flat_map(crossing);
        let grid = lines(grid.map(|ends| ends.map(|end| self.centre(end))));
        let stars = star_points(board.size());
        let stars = itertools::iproduct!(stars, stars).map(|(&x, &y)| self.centre([x, y]));
        let mut shapes = vec![
            Figure::Box(wood.to_rounded_rect(3.0)).filled("wood", WOOD),
            grid.stroked("grid", GRID, 0.8),
        ];
        shapes.extend(stars.map(|at| Figure::disc(at, 2.5).filled("grid", GRID)));
        shapes
    }

    fn piece(&self, at: Point, content: Content) -> Shape {
        let disc = Figure::disc(at, SPACING / 2.0 - 0.5);
        match content {
            Some(owner) => disc.filled("stone", self.ink_on(!owner)).outlined(INK, 1.0),
            None => disc.stroked("stone", INK, 0.0),
        }
    }

    fn margin(&self) -> f64 {
        1.1
    }

    fn ink_on(&self, owner: Player) -> u32 {
        if owner == BLACK { PAPER } else { INK }
    }

    fn mark_in_words(&self) -> &'static str {
        "the prey"
    }
}
