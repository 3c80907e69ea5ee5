//! Scoring and solving Tangled.

use std::path::PathBuf;

use gadgetry::tangled::{self, Board, Position, Schedule, ScoreSettings, Value};
use gadgetry::{ErrorKind, InputLimits};
use pyo3::prelude::*;

use crate::errors::{OrRaise, exception};
use crate::running::aside;
use crate::settings::{Limits, choice, unknown};

#[derive(FromPyObject)]
enum GivenBoard {
    Name(String),
    Edges(Vec<[u8; 2]>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Scoring {
    board: GivenBoard,
    state: Option<String>,
    variant: String,
    fixed: Option<[usize; 2]>,
    adjudicator: String,
    epsilon: Option<f64>,
    nanoseconds: Option<f64>,
    schedule: Option<PathBuf>,
    reads: Option<u64>,
    seed: Option<u64>,
}

impl Scoring {
    fn board(&self) -> PyResult<Board> {
        let board = match &self.board {
            GivenBoard::Name(name) => {
                Board::named(name).ok_or_else(|| unknown("board", name, Board::names()))?
            }
            GivenBoard::Edges(edges) => {
                let last = edges.iter().flatten().copied().max().unwrap_or(0);
                let labels = (0..=last).map(|vertex| vertex.to_string()).collect();
                let edges = edges.iter().map(|edge| edge.map(usize::from));
                Board::new("board", labels, edges).or_raise()?
            }
        };
        match self.fixed {
            Some([red, blue]) => board.with_fixed_vertices(red, blue).or_raise(),
            None => Ok(board),
        }
    }

    fn position(&self) -> PyResult<Position> {
        let (board, variant) = (self.board()?, choice("variant", &self.variant)?);
        match &self.state {
            Some(entries) => Position::parse(&board, variant, entries).or_raise(),
            None => Ok(Position::start(&board, variant)),
        }
    }

    fn settings(&self, limits: &Limits) -> PyResult<ScoreSettings> {
        let mut settings = ScoreSettings::default();
        settings.adjudicator = choice("adjudicator", &self.adjudicator)?;
        settings.epsilon = self.epsilon;
        settings.nanoseconds = self.nanoseconds;
        settings.reads = self.reads.unwrap_or(settings.reads);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.limits = limits.search()?;
        if let Some(path) = &self.schedule {
            let text = gadgetry::read_text(path, &InputLimits::default()).or_raise()?;
            let schedule = Schedule::parse(&text).map_err(|error| error.in_file(path.display()));
            settings.schedule = schedule.or_raise()?;
        }
        Ok(settings)
    }
}

/// `None` if a score is too close to call.
fn winner(value: Value) -> Option<String> {
    value.winner().map(|winner| winner.to_string())
}

#[derive(IntoPyObject)]
pub struct Score {
    winner: Option<String>,
    score: f64,
    error: f64,
    epsilon: f64,
    has_converged: bool,
    influences: Vec<f64>,
    correlations: Vec<Vec<f64>>,
}

#[pyfunction]
pub fn score_tangled(py: Python, asked: Scoring, limits: Limits) -> PyResult<Score> {
    let (position, settings) = (asked.position()?, asked.settings(&limits)?);
    let score = aside(py, &settings.limits, || {
        tangled::score(&position, &settings)
    })?
    .or_raise()?;
    Ok(Score {
        winner: winner(score.verdict.range),
        score: score.verdict.score,
        error: score.verdict.error,
        epsilon: score.epsilon,
        has_converged: score.verdict.has_converged,
        influences: score.influences,
        correlations: score.correlations,
    })
}

#[derive(Default, IntoPyObject)]
pub struct Solution {
    winner: Option<String>,
    stopped: Option<String>,
    moves: Vec<(String, Option<String>)>,
}

#[pyfunction]
pub fn solve_tangled(py: Python, asked: Scoring, limits: Limits) -> PyResult<Solution> {
    let (position, settings) = (asked.position()?, asked.settings(&limits)?);
    let named = |&(made, value)| (position.board().move_name(made), winner(value));
    match aside(py, &settings.limits, || {
        tangled::solve(&position, &settings)
    })? {
        Ok(solution) => Ok(Solution {
            winner: winner(solution.value),
            stopped: None,
            moves: solution.moves.iter().map(named).collect(),
        }),
        Err(error) if matches!(error.kind(), ErrorKind::Stopped(_)) => Ok(Solution {
            stopped: Some(error.to_string()),
            ..Solution::default()
        }),
        Err(error) => Err(exception(error)),
    }
}
