//! The scores and the verdict of a benchmark.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::results::Results;
use super::{Outcome, Run, charts};
use crate::base::error::{Result, printable};
use crate::base::output::write_file;
use crate::base::shard::Shard;

/// What a benchmark says of its solvers as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every run gave an answer, and none contradicts a known answer or another solver.
    Solved,
    /// A solver gave a wrong answer or crashed, or two solvers disagree.
    Faulty,
    /// Nothing is faulty, but some run gave no answer.
    Undecided,
}

/// How one solver did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The solver's name.
    pub solver: String,
    /// Runs with a correct answer, or with an answer where none is known.
    pub solved: usize,
    /// Runs that gave up, or ran out of time or memory.
    pub undecided: usize,
    /// Runs with a wrong answer.
    pub wrong: usize,
    /// Runs that crashed.
    pub crashed: usize,
    /// The mean time in seconds, with twice the limit for each instance that was not solved.
    pub par2: f64,
}

impl Score {
    fn new(solver: &str, all_runs: &[Run], timeout: f64) -> Self {
        let runs: Vec<&Run> = all_runs.iter().filter(|run| run.solver == solver).collect();
        let count = |status| runs.iter().filter(|run| run.status == status).count();
        let solved = runs.iter().filter_map(|run| run.solved_in()).count();
        let wrong = count(Outcome::Wrong);
        let crashed = count(Outcome::Crash);
        let penalised = |run: &&Run| run.solved_in().unwrap_or(2.0 * timeout);
        Self {
            solver: solver.to_owned(),
            solved,
            undecided: runs.len() - solved - wrong - crashed,
            wrong,
            crashed,
            par2: runs.iter().map(penalised).sum::<f64>() / runs.len().max(1) as f64,
        }
    }
}

/// What a benchmark found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Whether the solvers answered everything, and rightly.
    pub verdict: Verdict,
    /// One for each solver, in their order.
    pub scores: Vec<Score>,
    /// Every run, by instance and then by solver.
    pub runs: Vec<Run>,
    /// The files of unknown answer on which two solvers differ.
    pub disagreements: Vec<String>,
    /// How many runs [`run`](super::run) took from an earlier call instead of making them.
    pub reused: usize,
    /// Where the results were written.
    pub folder: PathBuf,
    /// The part of the benchmark that this covers, if not the whole.
    pub shard: Option<Shard>,
}

impl Report {
    pub(super) fn new(results: Results, folder: PathBuf, reused: usize) -> Self {
        let runs = results.entries;
        let score = |solver: &String| Score::new(solver, &runs, results.recipe.timeout);
        let scores: Vec<Score> = results.recipe.solvers.iter().map(score).collect();
        let disagreements = disagreements(&runs);
        let verdict = if !disagreements.is_empty() || runs.iter().any(Run::is_fault) {
            Verdict::Faulty
        } else if scores.iter().any(|score| score.undecided > 0) {
            Verdict::Undecided
        } else {
            Verdict::Solved
        };
        Self {
            verdict,
            scores,
            runs,
            disagreements,
            reused,
            folder,
            shard: results.shard,
        }
    }

    /// Writes `results.csv`, `cactus.svg` and `growth.svg` in [`Self::folder`].
    ///
    /// A shard writes nothing, since the other shards may share its folder.
    pub fn write_table_and_charts(&self) -> Result<()> {
        if self.shard.is_some() {
            return Ok(());
        }
        write_csv(&self.runs, &self.folder.join("results.csv"))?;
        for (name, svg) in [
            ("cactus.svg", charts::cactus(self)),
            ("growth.svg", charts::growth(self)),
        ] {
            write_file(&self.folder.join(name), |out| out.write_all(svg.as_bytes()))?;
        }
        Ok(())
    }
}

fn disagreements(runs: &[Run]) -> Vec<String> {
    let someone_says = |runs: &[Run], answer| {
        runs.iter()
            .any(|run| run.expected.is_none() && run.answer == Some(answer))
    };
    runs.chunk_by(|a, b| a.file == b.file)
        .filter(|runs| someone_says(runs, true) && someone_says(runs, false))
        .map(|runs| runs[0].file.clone())
        .collect()
}

/// A spreadsheet would run a cell that begins like a formula.
fn spreadsheet_text(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@']);
    let quote = if is_formula { "'" } else { "" };
    format!("{quote}{}", printable(text))
}

fn write_csv(runs: &[Run], path: &Path) -> Result<()> {
    write_file(path, |out| {
        let mut csv = csv::Writer::from_writer(out);
        for run in runs {
            csv.serialize(Run {
                solver: spreadsheet_text(&run.solver),
                file: spreadsheet_text(&run.file),
                ..run.clone()
            })?;
        }
        csv.flush()
    })
}
