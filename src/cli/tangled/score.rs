//! `gadgetry tangled score`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{BoardFlags, Scoring};
use super::{Outcome, decimal, player_name};
use crate::Error;
use crate::cli::arguments::Origin;
use crate::cli::console::{Console, Status, row};
use crate::tangled::{self, Position, Score, Value, Verdict};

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

impl Arguments {
    pub fn run(self, console: &mut Console) -> Outcome {
        let board = self.flags.board(console)?;
        let position = self.flags.position(&board, &self.state)?;
        position.require_finished()?;
        let score = match &self.samples {
            Some(path) => self.by_samples(path, &position, console)?,
            None => {
                let settings = self.scoring.settings(&self.flags, console)?;
                console.while_spinning("annealing", || tangled::score(&position, &settings))?
            }
        };
        warn_of_doubt(&score.verdict, console);
        if self.json {
            console.json(&score)?;
        } else {
            write_text(&score, console)?;
        }
        Ok(Status::Holds)
    }

    fn by_samples(
        &self,
        path: &Path,
        position: &Position,
        console: &Console,
    ) -> Result<Score, Error> {
        let origin = Origin::Path(path.to_owned());
        let text = origin.text(&self.flags.reading())?;
        let score = tangled::score_samples(position, &text, self.scoring.epsilon)
            .map_err(|error| error.in_file(origin.name()))?;
        for warning in &score.warnings {
            console.note("warning", warning.clone().in_file(origin.name()));
        }
        Ok(score)
    }
}

fn warn_of_doubt(verdict: &Verdict, console: &Console) {
    if !verdict.has_converged {
        console.note(
            "warning",
            "the evolution did not converge as its step was halved, so the score may be far off",
        );
    } else if verdict.is_too_close() {
        let Value { worst, best, .. } = verdict.range;
        let warning = format!(
            "the score is too near the draw threshold to call: it may be from {best} to {worst}"
        );
        console.note("warning", warning);
    }
}

fn write_text(score: &Score, console: &mut Console) -> io::Result<()> {
    let verdict = &score.verdict;
    let error = if verdict.is_sampled {
        format!("the standard error is {:.4}", verdict.error)
    } else {
        format!("halving the step moved it by {:.1e}", verdict.error)
    };
    let Score {
        method, epsilon, ..
    } = score;
    writeln!(console, "{}", verdict.sentence())?;
    writeln!(
        console,
        "By {method}; {error}. A draw is within ±{epsilon}."
    )?;
    let mut rows = vec![row!["vertex", "influence", "owner"]];
    for (vertex, label) in score.position.board().labels().iter().enumerate() {
        let owner = score.position.owner(vertex).map_or("", player_name);
        rows.push(row![label, decimal(score.influences[vertex]), owner]);
    }
    console.table(&rows)
}
