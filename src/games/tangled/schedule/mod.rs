//! The strengths A and B of the two parts of the Hamiltonian, in GHz, as s runs from 0 to 1.

mod read;
mod units;

use itertools::Itertools;

use crate::base::error::Result;

/// How a quantum anneal proceeds: the strengths A and B, in GHz, as s runs from 0 to 1.
///
/// A turns the spins, and B couples them. The default is the smooth schedule that the manual gives.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// Rows of s, A and B, joined by straight lines, in place of the fitted curves.
    table: Option<Vec<[f64; 3]>>,
}

/// The fitted A and B each have a logistic factor: its slope and its middle.
const LOGISTICS: [[f64; 2]; 2] = [[20.0, 0.41], [-17.0, 0.465]];

#[inline(always)]
fn exponentials(s: f64) -> [f64; 2] {
    LOGISTICS.map(|[slope, middle]| (slope * (s - middle)).exp())
}

#[inline(always)]
fn fitted(s: f64, exponentials: [f64; 2]) -> [f64; 2] {
    [
        2.7 * (1.0 - s) * (1.0 - s) / (1.0 + exponentials[0]),
        s * (2.0 + 4.7 / (1.0 + exponentials[1])),
    ]
}

impl Schedule {
    /// Reads rows of s, A and B, as a spreadsheet or a script saves them. Straight lines join the rows.
    pub fn parse(text: &str) -> Result<Self> {
        let table = Some(read::table(text)?);
        Ok(Self { table })
    }

    /// Whether A begins at least as strong as B. If not, the two columns have probably been swapped.
    pub fn begins_with_a(&self) -> bool {
        self.table
            .as_ref()
            .is_none_or(|rows| rows[0][1] >= rows[0][2])
    }

    /// A and B for a step of this width about `s`. A table is averaged, since it may change within the step.
    pub(super) fn during(&self, s: f64, width: f64) -> [f64; 2] {
        match &self.table {
            Some(rows) => means(rows, s - width / 2.0, s + width / 2.0),
            None => fitted(s, exponentials(s)),
        }
    }

    /// Neither A nor B is ever more.
    pub(super) fn peak(&self) -> f64 {
        let Some(rows) = &self.table else { return 6.7 };
        rows.iter()
            .flat_map(|&[_, a, b]| [a, b])
            .fold(0.0, f64::max)
    }
}

/// The means of A and B as s runs from `begin` to `end`.
fn means(rows: &[[f64; 3]], begin: f64, end: f64) -> [f64; 2] {
    let first = rows
        .partition_point(|row| row[0] <= begin)
        .saturating_sub(1);
    let segments = rows[first..].iter().tuple_windows();
    let mut means = [0.0; 2];
    for (from, to) in segments.take_while(|(from, _)| from[0] < end) {
        let left = begin.max(from[0]);
        let right = end.min(to[0]);
        let along = (left.midpoint(right) - from[0]) / (to[0] - from[0]);
        let share = (right - left) / (end - begin);
        for (mean, column) in means.iter_mut().zip([1, 2]) {
            *mean += share * (from[column] + along * (to[column] - from[column]));
        }
    }
    means
}

/// Reads a schedule at `LEN` evenly spaced places at once. On a small board, one `exp` costs more than a step.
pub(super) struct Comb<'a, const LEN: usize> {
    schedule: &'a Schedule,
    offsets: [f64; LEN],
    growth: [[f64; LEN]; 2],
}

impl<'a, const LEN: usize> Comb<'a, LEN> {
    pub fn new(schedule: &'a Schedule, spacing: f64) -> Self {
        let offsets = std::array::from_fn(|index| index as f64 * spacing);
        Self {
            schedule,
            offsets,
            growth: LOGISTICS.map(|[slope, _]| offsets.map(|offset| (slope * offset).exp())),
        }
    }

    /// All the values of A, and all those of B.
    #[inline(always)]
    pub fn read(&self, first: f64) -> [[f64; LEN]; 2] {
        let [base_a, base_b] = exponentials(first);
        let mut values = [[0.0; LEN]; 2];
        for (index, offset) in self.offsets.iter().enumerate() {
            let s = first + offset;
            let grown = [
                base_a * self.growth[0][index],
                base_b * self.growth[1][index],
            ];
            [values[0][index], values[1][index]] = match self.schedule.table {
                None => fitted(s, grown),
                Some(_) => self.schedule.during(s, self.offsets[1]),
            };
        }
        values
    }
}
