//! The stones of a ladder in progress, and walks along their chains.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Board, Player, Point};

/// What a point holds. The rules care about a stone's role, and not about its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Empty,
    Hunter,
    Prey,
    /// A stone of the prey's colour that is not joined to it.
    Friend,
}

/// The side of a tile.
const TILE: u32 = 8;

/// Keeps only the tiles that have held a stone.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    size: u32,
    tiles: FxHashMap<[u32; 2], [Cell; (TILE * TILE) as usize]>,
}

fn tile_and_place(Point { x, y }: Point) -> ([u32; 2], usize) {
    ([x / TILE, y / TILE], (y % TILE * TILE + x % TILE) as usize)
}

/// As much of a chain as a walk has seen.
#[derive(Default)]
pub(super) struct Walk {
    pub stones: Vec<Point>,
    pub liberties: Vec<Point>,
    /// Whether it stopped short of the whole chain.
    pub has_enough: bool,
}

impl Grid {
    /// No stone is the prey's yet.
    pub fn of(board: &Board, hunter: Player) -> Self {
        let mut grid = Self {
            size: board.size(),
            tiles: FxHashMap::default(),
        };
        for &(point, owner) in board.listed() {
            let is_hunter = owner == Some(hunter);
            grid.set(
                point,
                if is_hunter {
                    Cell::Hunter
                } else {
                    Cell::Friend
                },
            );
        }
        grid
    }

    pub fn at(&self, point: Point) -> Cell {
        let (tile, place) = tile_and_place(point);
        self.tiles.get(&tile).map_or(Cell::Empty, |all| all[place])
    }

    /// Returns what the point held.
    pub fn set(&mut self, point: Point, cell: Cell) -> Cell {
        let (tile, place) = tile_and_place(point);
        let empty = || [Cell::Empty; (TILE * TILE) as usize];
        let cells = self.tiles.entry(tile).or_insert_with(empty);
        std::mem::replace(&mut cells[place], cell)
    }

    pub fn around(&self, Point { x, y }: Point) -> impl Iterator<Item = Point> + use<> {
        let (size, left, above) = (self.size, x.wrapping_sub(1), y.wrapping_sub(1));
        let around = [[x, above], [left, y], [x + 1, y], [x, y + 1]].into_iter();
        around
            .filter(move |&[x, y]| x < size && y < size)
            .map(Point::from)
    }

    /// The neighbours of a point that hold `cell`.
    pub fn beside(&self, point: Point, cell: Cell) -> impl Iterator<Item = Point> {
        self.around(point).filter(move |&at| self.at(at) == cell)
    }

    pub fn touches(&self, point: Point, cell: Cell) -> bool {
        self.beside(point, cell).next().is_some()
    }

    /// Walks the chain of `stone` until it has `enough` liberties, or comes to a stone that is known to.
    pub fn walk(&self, stone: Point, enough: usize, is_safe: impl Fn(Point) -> bool) -> Walk {
        let mut walk = Walk {
            has_enough: true,
            ..Walk::default()
        };
        // Most stones have the liberties themselves, and then nothing is allocated.
        if self.beside(stone, Cell::Empty).take(enough).count() == enough {
            return walk;
        }
        let (colour, mut seen) = (self.at(stone), FxHashSet::from_iter([stone]));
        walk.stones.push(stone);
        let mut visited = 0;
        while let Some(&next) = walk.stones.get(visited) {
            visited += 1;
            for point in self.around(next) {
                match self.at(point) {
                    Cell::Empty if seen.insert(point) => walk.liberties.push(point),
                    cell if cell == colour && seen.insert(point) => walk.stones.push(point),
                    _ => {}
                }
            }
            if walk.liberties.len() >= enough || is_safe(next) {
                return walk;
            }
        }
        walk.has_enough = false;
        walk
    }

    /// The stones and the liberties of a whole chain.
    pub fn chain(&self, stone: Point) -> Walk {
        self.walk(stone, usize::MAX, |_| false)
    }
}
