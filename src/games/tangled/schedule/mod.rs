//! The strengths A and B of the two parts of the Hamiltonian, in GHz, as s runs from 0 to 1.

mod read;

use itertools::Itertools;

use crate::base::error::Result;

#[derive(Clone, Debug, Default)]
pub(crate) enum Schedule {
    #[default]
    Fitted,
    /// Rows of s, A and B, joined by straight lines.
    Table(Vec<[f64; 3]>),
}

/// The fitted A and B each have a logistic factor: its slope and its middle.
const LOGISTICS: [[f64; 2]; 2] = [[20.0, 0.41], [-17.0, 0.465]];

#[inline(always)]
fn fitted(s: f64, exponentials: [f64; 2]) -> [f64; 2] {
    [
        2.7 * (1.0 - s) * (1.0 - s) / (1.0 + exponentials[0]),
        s * (2.0 + 4.7 / (1.0 + exponentials[1])),
    ]
}

impl Schedule {
    pub fn parse(text: &str) -> Result<Self> {
        read::table(text).map(Self::Table)
    }

    /// A and B for a step of this width about `s`. A table is averaged, since it may change within the step.
    pub(super) fn during(&self, s: f64, width: f64) -> [f64; 2] {
        let Self::Table(rows) = self else {
            return fitted(
                s,
                LOGISTICS.map(|[slope, middle]| (slope * (s - middle)).exp()),
            );
        };
        let ([begin, end], mut means) = ([s - width / 2.0, s + width / 2.0], [0.0; 2]);
        let first = rows
            .partition_point(|row| row[0] <= begin)
            .saturating_sub(1);
        for (from, to) in rows[first..]
            .iter()
            .tuple_windows()
            .take_while(|(from, _)| from[0] < end)
        {
            let (left, right) = (begin.max(from[0]), end.min(to[0]));
            let (along, share) = (
                (left.midpoint(right) - from[0]) / (to[0] - from[0]),
                (right - left) / (end - begin),
            );
            means = [1, 2].map(|column| {
                means[column - 1] + share * (from[column] + along * (to[column] - from[column]))
            });
        }
        means
    }

    /// If not, equal amplitudes are far from the ground state in which an anneal begins.
    pub fn begins_with_a(&self) -> bool {
        !matches!(self, Self::Table(rows) if rows[0][1] < rows[0][2])
    }

    /// Neither A nor B is ever more.
    pub(super) fn peak(&self) -> f64 {
        match self {
            Self::Fitted => 6.7,
            Self::Table(rows) => rows
                .iter()
                .flat_map(|row| [row[1], row[2]])
                .fold(0.0, f64::max),
        }
    }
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
        let (bases, mut values) = (
            LOGISTICS.map(|[slope, middle]| (slope * (first - middle)).exp()),
            [[0.0; LEN]; 2],
        );
        for (index, offset) in self.offsets.iter().enumerate() {
            [values[0][index], values[1][index]] = match self.schedule {
                Schedule::Fitted => fitted(
                    first + offset,
                    [
                        bases[0] * self.growth[0][index],
                        bases[1] * self.growth[1][index],
                    ],
                ),
                table => table.during(first + offset, self.offsets[1]),
            };
        }
        values
    }
}
