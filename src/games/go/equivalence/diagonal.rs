//! Points and diagonal runs of points, and an index that finds the first of them along a diagonal.

use std::collections::BTreeSet;
use std::ops::{Add, Mul, Sub};

use crate::game::Point;

/// A point that may lie off the board, or the step from one point to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot {
    pub x: i64,
    pub y: i64,
}

pub(super) const SIDE_STEPS: [Spot; 4] = [
    Spot { x: 1, y: 0 },
    Spot { x: 0, y: 1 },
    Spot { x: -1, y: 0 },
    Spot { x: 0, y: -1 },
];

impl Spot {
    pub fn neighbours(self) -> [Self; 4] {
        SIDE_STEPS.map(|step| self + step)
    }

    /// Its place on its diagonal of this slope, which is 1 or −1. Places go up in twos.
    pub fn along(self, slope: i64) -> i64 {
        self.x + slope * self.y
    }

    /// Which diagonal of this slope it lies on.
    pub fn across(self, slope: i64) -> i64 {
        self.along(-slope)
    }
}

impl From<Point> for Spot {
    fn from(Point { x, y }: Point) -> Self {
        let [x, y] = [x, y].map(i64::from);
        Self { x, y }
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (x, y) = (self.x + other.x, self.y + other.y);
        Self { x, y }
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i64> for Spot {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        let (x, y) = (self.x * factor, self.y * factor);
        Self { x, y }
    }
}

/// The points of one diagonal from the place `low` to the place `high`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub slope: i64,
    pub across: i64,
    pub low: i64,
    pub high: i64,
}

impl Run {
    /// `heading` is a diagonal step, and there is at least one point.
    pub fn new(first: Spot, heading: Spot, points: i64) -> Self {
        let slope = heading.x * heading.y;
        let [one, other] = [first, first + heading * (points - 1)].map(|end| end.along(slope));
        Self {
            slope,
            across: first.across(slope),
            low: one.min(other),
            high: one.max(other),
        }
    }

    pub fn single(spot: Spot) -> Self {
        Self::new(spot, Spot { x: 1, y: 1 }, 1)
    }
}

/// A place at which 2^`level` neighbouring diagonals are barred: those whose numbers begin with `block`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bar {
    slope: i8,
    level: u8,
    block: i64,
    along: i64,
}

/// A segment tree of runs. Adding one or looking along a diagonal takes a few steps for each level,
/// however long the runs are and however many of them cross.
#[derive(Default)]
pub(super) struct Obstacles {
    bars: BTreeSet<Bar>,
    /// Each bar with the time of its addition, oldest first.
    added: Vec<(usize, Bar)>,
    top_level: u8,
}

impl Obstacles {
    fn add_bar(&mut self, time: usize, slope: i64, level: u8, block: i64, along: i64) {
        let bar = Bar {
            slope: slope as i8,
            level,
            block,
            along,
        };
        if self.bars.insert(bar) {
            self.added.push((time, bar));
            self.top_level = self.top_level.max(level);
        }
    }

    /// The time must be no earlier than that of any run that is still held.
    pub fn add(&mut self, run: Run, time: usize) {
        for end in [run.low, run.high] {
            self.add_bar(time, run.slope, 0, run.across, end);
        }
        // The run's own places are the numbers of the diagonals that cross it.
        let (mut from, mut to, mut level) = (run.low, run.high + 1, 0);
        while from < to {
            if from & 1 == 1 {
                self.add_bar(time, -run.slope, level, from, run.across);
            }
            if to & 1 == 1 {
                self.add_bar(time, -run.slope, level, to - 1, run.across);
            }
            (from, to, level) = ((from + 1) >> 1, to >> 1, level + 1);
        }
    }

    pub fn forget_since(&mut self, time: usize) {
        while let Some((_, bar)) = self.added.pop_if(|(added, _)| *added >= time) {
            self.bars.remove(&bar);
        }
    }

    /// How many points there are from `start` onward before the diagonal meets or crosses a run, if it does.
    /// The start must not lie within a run on that same diagonal.
    pub fn points_before(&self, start: Spot, heading: Spot) -> Option<i64> {
        let slope = heading.x * heading.y;
        let (across, along) = (start.across(slope), start.along(slope));
        let distance_at = |level| {
            let bar = |along| Bar {
                slope: slope as i8,
                level,
                block: across >> level,
                along,
            };
            let nearest = match heading.x > 0 {
                true => self.bars.range(bar(along)..bar(i64::MAX)).next(),
                false => self.bars.range(bar(i64::MIN)..=bar(along)).next_back(),
            };
            nearest.map(|bar| (bar.along - along).abs())
        };
        let distance = (0..=self.top_level).filter_map(distance_at).min()?;
        Some((distance + 1) / 2)
    }
}
