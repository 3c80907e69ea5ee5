//! Finds the group of any stone on a board, at a cost that follows the listed points and not the area.
//!
//! Each row is cut into runs of equal cells. A stretch of rows with no listed point is a single run.

use petgraph::unionfind::UnionFind;

use crate::game::board::Content;
use crate::game::{Board, Point};

/// Names a largest connected set of equal cells.
pub(super) type Group = u32;

pub(super) struct Groups {
    size: u32,
    /// The first point of each run, in reading order. A run ends where the next begins.
    starts: Vec<(Point, Content)>,
    group_of_run: Vec<Group>,
}

fn run_starts(board: &Board) -> Vec<(Point, Content)> {
    let (size, background) = (board.size(), board.background());
    let mut starts: Vec<(Point, Content)> = Vec::new();
    let mut begin = |x, y, content| {
        let continues = |&(last, held): &(Point, Content)| last.y == y && held == content;
        if !starts.last().is_some_and(continues) {
            starts.push((Point { x, y }, content));
        }
    };
    let mut next_row = 0;
    for row in board.listed().chunk_by(|(a, _), (b, _)| a.y == b.y) {
        let y = row[0].0.y;
        if next_row < y {
            begin(0, next_row, background);
        }
        let mut next_column = 0;
        for &(Point { x, .. }, content) in row {
            if next_column < x {
                begin(next_column, y, background);
            }
            begin(x, y, content);
            next_column = x + 1;
        }
        if next_column < size {
            begin(next_column, y, background);
        }
        next_row = y + 1;
    }
    if next_row < size {
        begin(0, next_row, background);
    }
    starts
}

impl Groups {
    pub fn of(board: &Board) -> Self {
        let mut groups = Self {
            size: board.size(),
            starts: run_starts(board),
            group_of_run: Vec::new(),
        };
        let mut joined = UnionFind::<Group>::new(groups.starts.len());
        for (run, &(Point { x, y }, content)) in groups.starts.iter().enumerate() {
            let Some(above) = y.checked_sub(1) else {
                continue;
            };
            // A cell touches the one straight above it, and the one to the right of that.
            let next = groups.starts.get(run + 1).filter(|(next, _)| next.y == y);
            let last = next.map_or(groups.size - 1, |(next, _)| next.x);
            let [first, last] = [x, last].map(|x| groups.run(Point { x, y: above }));
            for upper in (first..=last).filter(|&upper| groups.starts[upper].1 == content) {
                joined.union(run as Group, upper as Group);
            }
        }
        groups.group_of_run = joined.into_labeling();
        groups
    }

    fn run(&self, point: Point) -> usize {
        self.starts.partition_point(|&(start, _)| start <= point) - 1
    }

    /// What a point holds and its group, if it is on the board.
    pub fn at(&self, point: Point) -> Option<(Content, Group)> {
        let run = (point.x < self.size && point.y < self.size).then(|| self.run(point))?;
        Some((self.starts[run].1, self.group_of_run[run]))
    }
}

/// The six points round a point. Those beyond the first row or column wrap round, and so lie on no board.
pub(super) fn around(Point { x, y }: Point) -> [Point; 6] {
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [-1, 1]].map(|[right, down]| Point {
        x: x.wrapping_add_signed(right),
        y: y.wrapping_add_signed(down),
    })
}
