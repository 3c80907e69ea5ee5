//! What an anneal found, and the verdict that follows from it.

use super::verdict::denoised;
use super::{Value, Verdict, Winner};

/// Rounding errors stay below this.
const NOISE: f64 = 1e-9;

/// A square table with ones on its diagonal.
pub(super) type Correlations = Vec<Vec<f64>>;

/// +1 if the spin's bit is set, else −1.
pub(super) fn sign(spins: u64, spin: usize) -> f64 {
    if spins >> spin & 1 == 1 { 1.0 } else { -1.0 }
}

pub(super) fn correlations(
    vertices: usize,
    weighted: impl Iterator<Item = (u64, f64)>,
) -> Correlations {
    let mut sums = vec![vec![0.0; vertices]; vertices];
    let mut total = 0.0;
    for (spins, weight) in weighted {
        total += weight;
        for (a, row) in sums.iter_mut().enumerate() {
            let signed = weight * sign(spins, a);
            for (b, sum) in row.iter_mut().enumerate() {
                *sum += signed * sign(spins, b);
            }
        }
    }
    for sum in sums.iter_mut().flatten() {
        *sum /= total;
    }
    sums
}

pub(super) fn influences(correlations: &Correlations) -> Vec<f64> {
    let influence = |row: &Vec<f64>| row.iter().sum::<f64>() - 1.0;
    correlations.iter().map(influence).collect()
}

#[derive(Clone, Debug)]
pub(super) enum Measurement {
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

struct Estimate {
    score: f64,
    error: f64,
    /// How far the true score may lie from this one.
    margin: f64,
}

impl Measurement {
    pub fn correlations(&self) -> Correlations {
        match self {
            Self::Evolved { fine, .. } => fine.clone(),
            Self::Sampled { vertices, counts } => {
                let weighted = counts.iter().map(|&(spins, count)| (spins, count as f64));
                correlations(*vertices, weighted)
            }
        }
    }

    /// For red and blue on `pair`, in the colouring that differs from the measured one by the `turned` spins.
    pub fn verdict(&self, pair: [usize; 2], turned: u64, epsilon: f64) -> Verdict {
        let estimate = self.estimate(pair, turned);
        let winner_at = |offset: f64| Winner::of(estimate.score + offset, epsilon);
        Verdict {
            score: estimate.score,
            error: estimate.error,
            has_converged: estimate.margin.is_finite(),
            is_sampled: matches!(self, Self::Sampled { .. }),
            winner: winner_at(0.0),
            range: Value::between(winner_at(-estimate.margin), winner_at(estimate.margin)),
        }
    }

    fn estimate(&self, pair: [usize; 2], turned: u64) -> Estimate {
        match self {
            Self::Sampled { vertices, counts } => sample_mean(*vertices, counts, pair, turned),
            Self::Evolved {
                fine,
                coarse,
                has_converged,
            } => {
                let score = table_score(fine, pair, turned);
                let error = (score - table_score(coarse, pair, turned)).abs();
                let margin = if *has_converged {
                    error + NOISE
                } else {
                    f64::INFINITY
                };
                Estimate {
                    score: denoised(score),
                    error,
                    margin,
                }
            }
        }
    }
}

fn table_score(table: &Correlations, [red, blue]: [usize; 2], turned: u64) -> f64 {
    let row_sum = |own: usize| -> f64 {
        let term = |(other, value)| value * sign(turned, own) * sign(turned, other);
        table[own].iter().enumerate().map(term).sum()
    };
    row_sum(red) - row_sum(blue)
}

fn sample_mean(
    vertices: usize,
    counts: &[(u64, u64)],
    [red, blue]: [usize; 2],
    turned: u64,
) -> Estimate {
    let vertices = vertices as f64;
    let [mut reads, mut sum, mut squares] = [0.0; 3];
    for &(spins, count) in counts {
        let spins = spins ^ turned;
        let count = count as f64;
        let total_spin = 2.0 * f64::from(spins.count_ones()) - vertices;
        let score = (sign(spins, red) - sign(spins, blue)) * total_spin;
        reads += count;
        sum += count * score;
        squares += count * score * score;
    }
    let variance = (squares - sum * sum / reads).max(0.0) / reads;
    let error = (variance / (reads - 1.0).max(1.0)).sqrt();
    // An outcome that never came may still have a share of 3 / reads, and scores lie 4 (N − 2) apart.
    let unseen = 12.0 * (vertices - 2.0) / reads;
    Estimate {
        score: sum / reads,
        error,
        margin: (3.0 * error).max(unseen),
    }
}
