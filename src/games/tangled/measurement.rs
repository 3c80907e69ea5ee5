//! What an anneal found, and the verdict that follows from it.

use std::fmt;

use serde::Serialize;

/// A square table with ones on its diagonal.
pub(crate) type Correlations = Vec<Vec<f64>>;

/// +1 if the spin's bit is set, else −1.
pub(super) fn sign(spins: u64, spin: usize) -> f64 {
    if spins >> spin & 1 == 1 { 1.0 } else { -1.0 }
}

pub(super) fn correlations(
    vertices: usize,
    weighted: impl Iterator<Item = (u64, f64)>,
) -> Correlations {
    let (mut sums, mut total) = (vec![vec![0.0; vertices]; vertices], 0.0);
    for (spins, weight) in weighted {
        total += weight;
        for (a, row) in sums.iter_mut().enumerate() {
            let signed = weight * sign(spins, a);
            row.iter_mut()
                .enumerate()
                .for_each(|(b, sum)| *sum += signed * sign(spins, b));
        }
    }
    sums.iter_mut().flatten().for_each(|sum| *sum /= total);
    sums
}

pub(crate) fn influences(correlations: &Correlations) -> Vec<f64> {
    correlations
        .iter()
        .map(|row| row.iter().sum::<f64>() - 1.0)
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Winner {
    Blue,
    Draw,
    Red,
}

impl Winner {
    pub fn of(score: f64, epsilon: f64) -> Self {
        match score {
            _ if score > epsilon => Self::Red,
            _ if score < -epsilon => Self::Blue,
            _ => Self::Draw,
        }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blue", "draw", "red"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub score: f64,
    /// How far halving the step moved the score, or the standard error of a sample.
    pub error: f64,
    pub is_sampled: bool,
    pub has_converged: bool,
    pub winner: Winner,
    /// The worst and the best result for red that the error leaves open.
    pub range: [Winner; 2],
}

impl Verdict {
    pub fn is_too_close(&self) -> bool {
        self.range[0] != self.range[1]
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Measurement {
    /// `coarse` took steps twice as long.
    Evolved {
        fine: Correlations,
        coarse: Correlations,
        has_converged: bool,
    },
    /// Each outcome, and how often it came.
    Sampled {
        vertices: usize,
        counts: Vec<(u64, u64)>,
    },
}

/// Rounding errors stay below this.
const NOISE: f64 = 1e-9;

/// Without its rounding errors.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}

impl Measurement {
    pub fn correlations(&self) -> Correlations {
        match self {
            Self::Evolved { fine, .. } => fine.clone(),
            Self::Sampled { vertices, counts } => correlations(
                *vertices,
                counts.iter().map(|&(spins, count)| (spins, count as f64)),
            ),
        }
    }

    /// For red and blue on `pair`, in the colouring that differs from the measured one by the `turned` spins.
    pub fn verdict(&self, pair: [usize; 2], turned: u64, epsilon: f64) -> Verdict {
        let (score, error, doubt) = match self {
            Self::Evolved {
                fine,
                coarse,
                has_converged,
            } => {
                let [score, rough] = [fine, coarse].map(|table| {
                    let row = |own: usize| {
                        table[own].iter().enumerate().map(move |(other, value)| {
                            value * sign(turned, own) * sign(turned, other)
                        })
                    };
                    row(pair[0]).sum::<f64>() - row(pair[1]).sum::<f64>()
                });
                let error = (score - rough).abs();
                (
                    tidy(score),
                    error,
                    if *has_converged {
                        error + NOISE
                    } else {
                        f64::INFINITY
                    },
                )
            }
            Self::Sampled { vertices, counts } => {
                let (spin_count, [mut reads, mut sum, mut squares]) = (*vertices as f64, [0.0; 3]);
                for (spins, count) in counts
                    .iter()
                    .map(|&(spins, count)| (spins ^ turned, count as f64))
                {
                    let score = (sign(spins, pair[0]) - sign(spins, pair[1]))
                        * (2.0 * f64::from(spins.count_ones()) - spin_count);
                    [reads, sum, squares] = [
                        reads + count,
                        sum + count * score,
                        squares + count * score * score,
                    ];
                }
                let error =
                    ((squares - sum * sum / reads).max(0.0) / reads / (reads - 1.0).max(1.0))
                        .sqrt();
                // An outcome that never came may still have a share of 3 / reads, and scores lie 4 (N − 2) apart.
                (
                    sum / reads,
                    error,
                    (3.0 * error).max(12.0 * (spin_count - 2.0) / reads),
                )
            }
        };
        let range = [score - doubt, score + doubt].map(|score| Winner::of(score, epsilon));
        Verdict {
            score,
            error,
            has_converged: doubt.is_finite(),
            is_sampled: matches!(self, Self::Sampled { .. }),
            winner: Winner::of(score, epsilon),
            range,
        }
    }
}
