//! Scoring one finished state, here or on another sampler.

use serde::{Serialize, Serializer};

use super::measurement::influences;
use super::settings::epsilon_for;
use super::verdict::denoised;
use super::{Position, ScoreSettings, Symmetry, Verdict, dimod};
use crate::base::error::{Error, Result};

/// The verdict on a finished state, and what it rests on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The score, its error and the winner.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// What was scored.
    #[serde(rename = "state")]
    pub position: Position,
    /// For each vertex, the sum of its spin's correlations with the others.
    #[serde(serialize_with = "serialize_row")]
    pub influences: Vec<f64>,
    /// For each two vertices, the mean product of their spins.
    #[serde(serialize_with = "serialize_table")]
    pub correlations: Vec<Vec<f64>>,
    /// How it was scored, in words that can follow "by".
    #[serde(skip)]
    pub method: String,
    /// A score no farther than this from zero is a draw.
    #[serde(skip)]
    pub epsilon: f64,
    /// What was odd about a sample set, such as energies that belong to another state.
    #[serde(skip)]
    pub warnings: Vec<Error>,
}

fn denoised_row(row: &[f64]) -> Vec<f64> {
    row.iter().copied().map(denoised).collect()
}

fn serialize_row<S: Serializer>(row: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    denoised_row(row).serialize(serializer)
}

fn serialize_table<S: Serializer>(table: &[Vec<f64>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(table.iter().map(|row| denoised_row(row)))
}

/// Scores a finished state by simulating its anneal.
pub fn score(position: &Position, settings: &ScoreSettings) -> Result<Score> {
    position.require_finished()?;
    let board = position.board();
    let mut judge = settings.judge(board, Symmetry::none(board))?;
    judge.prepare(&position.state, &settings.limits.start())?;
    let correlations = judge.correlations(&position.state);
    Ok(Score {
        verdict: judge.verdict(&position.state),
        position: position.clone(),
        influences: influences(&correlations),
        correlations,
        method: judge.annealer.to_string(),
        epsilon: judge.epsilon,
        warnings: Vec::new(),
    })
}

/// A finished state as JSON for dimod's `BinaryQuadraticModel.from_serializable`. Its variables are the vertices.
pub fn export(position: &Position) -> Result<String> {
    position.require_finished()?;
    Ok(dimod::problem(position.board(), position.colours()).to_string())
}

/// Scores a finished state by samples of the problem that [`export`] gives.
///
/// `sample_set` is the JSON of dimod's `SampleSet.to_serializable`. `epsilon` is as in [`ScoreSettings`].
pub fn score_samples(position: &Position, sample_set: &str, epsilon: Option<f64>) -> Result<Score> {
    let board = position.board();
    let pair = position.state.require_finished(board)?;
    let epsilon = epsilon_for(board, epsilon)?;
    let (measurement, warning) = dimod::samples(sample_set, board, position.colours())?;
    let correlations = measurement.correlations();
    Ok(Score {
        verdict: measurement.verdict(pair, 0, epsilon),
        position: position.clone(),
        influences: influences(&correlations),
        correlations,
        method: "the sample set".to_owned(),
        epsilon,
        warnings: Vec::from_iter(warning),
    })
}
