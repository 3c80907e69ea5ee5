//! `gadgetry tangled score`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::arguments::{BoardFlags, Scoring};
use super::{Ending, Outcome};
use crate::base::error::capitalised;
use crate::cli::arguments::Origin;
use crate::cli::console::{Console, Status, row};
use crate::games::tangled::plot::{decimal, result};
use crate::games::tangled::{
    Board, Correlations, Judge, State, Symmetry, Verdict, Winner, dimod, influences, tidy,
};

/// Score a finished state, and name the winner
#[derive(Args)]
pub(super) struct Arguments {
    /// An entry for each vertex (0, 1 red, 2 blue) and then each edge (1 grey, 2 green, 3 purple)
    #[arg(long, value_name = "ENTRIES", allow_hyphen_values = true)]
    state: String,
    /// Score by a dimod sample set of the problem that `export` wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["adjudicator", "time", "schedule", "reads", "seed"])]
    samples: Option<PathBuf>,
    /// Print one JSON object, with the influences and correlations too
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: BoardFlags,
    #[command(flatten)]
    scoring: Scoring,
}

/// A verdict in JSON.
#[derive(Serialize)]
pub(super) struct Scored {
    score: f64,
    winner: Winner,
    too_close: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    standard_error: Option<f64>,
}

impl From<&Verdict> for Scored {
    fn from(verdict: &Verdict) -> Self {
        let [step_error, standard_error] = [false, true]
            .map(|sampled| (verdict.is_sampled == sampled).then(|| tidy(verdict.error)));
        Self {
            score: tidy(verdict.score),
            winner: verdict.winner,
            too_close: verdict.is_too_close(),
            step_error,
            standard_error,
        }
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    scored: Scored,
    state: Vec<u8>,
    influences: Vec<f64>,
    correlations: Correlations,
}

type Finding = (String, Verdict, Correlations);

impl Arguments {
    fn by_samples(
        &self,
        path: &Path,
        board: &Board,
        (state, pair): &(State, [usize; 2]),
        console: &Console,
    ) -> Result<Finding, Ending> {
        let origin = Origin::Path(path.to_owned());
        let read = dimod::samples(
            &origin.text(&self.flags.reading(console))?,
            board,
            &state.colours,
        );
        let (measurement, warning) = read.map_err(|error| error.in_file(origin.name()))?;
        warning.inspect(|warning| console.note("warning", warning.clone().in_file(origin.name())));
        Ok((
            "the sample set".to_owned(),
            measurement.verdict(*pair, 0, board.epsilon),
            measurement.correlations(),
        ))
    }

    fn by_simulation(
        &self,
        board: &Board,
        state: &State,
        console: &mut Console,
    ) -> Result<Finding, Ending> {
        let adjudicator = self.scoring.chosen(board, &self.flags, console)?;
        let (method, mut judge) = (
            adjudicator.to_string(),
            Judge::new(board, adjudicator, Symmetry::none(board)),
        );
        let budget = self.scoring.budget(&self.flags, console);
        console.while_spinning("annealing", || judge.prepare(state, &budget))?;
        Ok((method, judge.verdict(state), judge.correlations(state)))
    }

    pub fn run(self, console: &mut Console) -> Outcome {
        let board = self.scoring.board(&self.flags, console)?;
        let finished = self.flags.finished(&self.state, &board)?;
        let (method, verdict, correlations) = match &self.samples {
            Some(path) => self.by_samples(path, &board, &finished, console)?,
            None => self.by_simulation(&board, &finished.0, console)?,
        };
        let ((state, pair), influences) = (finished, influences(&correlations));
        if !verdict.has_converged {
            console
                .note("warning", "the evolution did not converge as its step was halved, so the score may be far off");
        } else if verdict.is_too_close() {
            let [worst, best] = verdict.range;
            console.note(
                "warning",
                format!("the score is too near the draw threshold to call: it may be from {best} to {worst}"),
            );
        }
        if self.json {
            let tidied = |row: Vec<f64>| row.into_iter().map(tidy).collect();
            let (influences, correlations) = (
                tidied(influences),
                correlations.into_iter().map(tidied).collect(),
            );
            console.json(&Report {
                scored: (&verdict).into(),
                state: state.entries(),
                influences,
                correlations,
            })?;
            return Ok(Status::Holds);
        }
        let error = match verdict.is_sampled {
            true => format!("the standard error is {:.4}", verdict.error),
            false => format!("halving the step moved it by {:.1e}", verdict.error),
        };
        writeln!(
            console,
            "{}.\nBy {method}; {error}. A draw is within ±{}.",
            capitalised(&result(&verdict)),
            board.epsilon
        )?;
        let owner = |vertex| {
            pair.iter()
                .position(|&owned| owned == vertex)
                .map_or("", |player| State::PLAYERS[player])
        };
        let rows = influences.iter().enumerate().map(|(vertex, &influence)| {
            row![board.labels[vertex], decimal(influence, 6), owner(vertex)]
        });
        console.table(&[vec![row!["vertex", "influence", "owner"]], rows.collect()].concat())?;
        Ok(Status::Holds)
    }
}
