//! A square board of points, stored sparsely.
//!
//! A compiled board has millions of points, nearly all of which hold the same thing. So a board keeps
//! only the points that differ from its background, and nothing here costs as much as its area.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Player;
use crate::base::error::Error;

/// A point of a Go board, or a cell of a Hex board. Both coordinates count from 0 at the top left.
///
/// The fields are in this order so that points sort as they are read, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub(crate) struct Point {
    pub y: u32,
    pub x: u32,
}

impl From<[u32; 2]> for Point {
    fn from([x, y]: [u32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [u32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// A player's stone, or `None` on a free point.
pub(crate) type Content = Option<Player>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    size: u32,
    background: Content,
    /// Sorted, and each different from the background.
    listed: Vec<(Point, Content)>,
    /// The free points among those.
    listed_free: Vec<Point>,
    /// The point that the game is about, if there is one: in a ladder, a stone of the prey.
    pub mark: Option<Point>,
}

/// Why some points do not make a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misplaced {
    /// The point with this index is off the board.
    Outside(usize),
    /// The points with these indices, the earlier one first, are the same.
    Twice(usize, usize),
}

impl Board {
    /// The most points on a side. Sums and differences of coordinates then fit an `i32`.
    pub const LARGEST: u32 = 1 << 29;

    /// Refuses a side that is longer than that.
    pub fn admit_side(side: u64) -> Result<u32, Error> {
        let (fitting, most) = (u32::try_from(side).ok(), Self::LARGEST);
        fitting.filter(|&side| side <= most).ok_or_else(|| {
            Error::past_limit(format!("a board's side is at most {most}, and not {side}"))
        })
    }

    pub fn new(
        size: u32,
        background: Content,
        points: &[(Point, Content)],
    ) -> Result<Self, Misplaced> {
        assert!(size <= Self::LARGEST, "the caller has admitted the size");
        let is_outside = |(point, _): &(Point, Content)| point.x >= size || point.y >= size;
        if let Some(index) = points.iter().position(is_outside) {
            return Err(Misplaced::Outside(index));
        }
        let order = (0..points.len()).sorted_unstable_by_key(|&index| (points[index].0, index));
        let mut neighbours = order.clone().tuple_windows();
        if let Some((one, other)) = neighbours.find(|&(a, b)| points[a].0 == points[b].0) {
            return Err(Misplaced::Twice(one, other));
        }
        let sorted = order.map(|index| points[index]);
        let listed: Vec<_> = sorted.filter(|&(_, held)| held != background).collect();
        let free = listed.iter().filter(|(_, held)| held.is_none());
        Ok(Self {
            size,
            background,
            listed_free: free.map(|&(point, _)| point).collect(),
            listed,
            mark: None,
        })
    }

    /// A board that is empty but for the first player's stones and the second's.
    pub fn of_stones(size: u32, stones: [&[[u32; 2]]; 2]) -> Result<Self, Error> {
        if Self::admit_side(size.into())? == 0 {
            return Err(Error::new("a board has at least one point"));
        }
        let owned = |owner: Player| {
            stones[owner.index()]
                .iter()
                .map(move |&at| (at.into(), Some(owner)))
        };
        let points = Player::BOTH.into_iter().flat_map(owned).collect_vec();
        Self::new(size, None, &points).map_err(|misplaced| {
            let (index, fault) = match misplaced {
                Misplaced::Outside(index) => (index, format!("is off the {size} × {size} board")),
                Misplaced::Twice(_, index) => (index, "has two stones".to_owned()),
            };
            let Point { x, y } = points[index].0;
            Error::new(format!("[{x},{y}] {fault}"))
        })
    }

    /// The number of points on a side.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// What every point holds that is not listed.
    pub fn background(&self) -> Content {
        self.background
    }

    /// The points that differ from the background, row by row.
    pub fn listed(&self) -> &[(Point, Content)] {
        &self.listed
    }

    pub fn contains(&self, point: Point) -> bool {
        point.x < self.size && point.y < self.size
    }

    /// The point must be on the board.
    pub fn at(&self, point: Point) -> Content {
        debug_assert!(self.contains(point));
        let found = self.listed.binary_search_by_key(&point, |&(at, _)| at);
        found.map_or(self.background, |index| self.listed[index].1)
    }

    /// How many points come before this one, row by row.
    fn index(&self, point: Point) -> u64 {
        u64::from(point.y) * u64::from(self.size) + u64::from(point.x)
    }

    /// How many free points come before this one, row by row, if it is a free point of the board.
    pub fn free_index(&self, point: Point) -> Option<u64> {
        if self.background.is_some() {
            return Some(self.listed_free.binary_search(&point).ok()? as u64);
        }
        let found = self.listed.binary_search_by_key(&point, |&(at, _)| at);
        let stones_before = found.err().filter(|_| self.contains(point))?;
        Some(self.index(point) - stones_before as u64)
    }

    /// The free point that has this many free points before it.
    pub fn free_point(&self, free_index: u64) -> Option<Point> {
        if self.background.is_some() {
            let index = usize::try_from(free_index).ok()?;
            return self.listed_free.get(index).copied();
        }
        // Finds how many stones come before it.
        let (mut low, mut high) = (0, self.listed.len());
        while low < high {
            let stone = low.midpoint(high);
            if self.index(self.listed[stone].0) - stone as u64 <= free_index {
                low = stone + 1;
            } else {
                high = stone;
            }
        }
        let (index, size) = (free_index + low as u64, u64::from(self.size));
        (index < size * size).then(|| [index % size, index / size].map(|at| at as u32).into())
    }

    /// How many points hold this.
    pub fn count(&self, content: Content) -> u64 {
        if content == self.background {
            return u64::from(self.size).pow(2) - self.listed.len() as u64;
        }
        let holding = self.listed.iter().filter(|&&(_, held)| held == content);
        holding.count() as u64
    }
}

/// A part of a compiled board, for pictures.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// Such as "∃x" or "clause 2".
    pub title: String,
    pub part: Option<super::picture::Part>,
    /// The corners of a polygon around it, in the board's coordinates.
    pub corners: Vec<[f64; 2]>,
}
