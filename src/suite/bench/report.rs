//! The scores and the verdict of a benchmark.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::results::Results;
use super::scores::{by_instance, is_disputed, only_solver};
use super::{Run, Score, VirtualBest, charts};
use crate::base::error::Result;
use crate::base::output::spreadsheet_text;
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
    /// How the solvers did together. `None` for a lone solver, and in a shard.
    pub virtual_best: Option<VirtualBest>,
    /// The time limit of each run, in seconds.
    pub timeout: f64,
}

impl Report {
    pub(super) fn new(results: Results, folder: PathBuf, reused: usize) -> Self {
        let runs = results.entries;
        let (solvers, timeout) = (results.recipe.solvers, results.recipe.timeout);
        let instances = || by_instance(&runs, solvers.len());
        let score = |solver: &String| Score::new(solver, &runs, timeout);
        let mut scores: Vec<Score> = solvers.iter().map(score).collect();
        // A shard has only some of the runs on each instance.
        let is_whole = runs.len() == results.total;
        let is_comparison = is_whole && solvers.len() > 1;
        if is_comparison {
            let unique = instances().filter_map(only_solver).counts();
            for score in &mut scores {
                score.unique = Some(unique.get(&*score.solver).copied().unwrap_or(0));
            }
        }
        let virtual_best = is_comparison.then(|| VirtualBest::new(instances(), timeout));
        let disputed = instances().filter(|runs| is_disputed(runs));
        let disagreements = disputed.map(|runs| runs[0].file.clone()).collect_vec();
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
            virtual_best,
            timeout,
        }
    }

    /// The runs on each instance in turn, in the order of the solvers.
    pub fn instances(&self) -> impl Iterator<Item = &[Run]> {
        by_instance(&self.runs, self.scores.len())
    }

    /// The runs on each of the [`Self::disagreements`].
    pub fn disputes(&self) -> impl Iterator<Item = &[Run]> {
        self.instances().filter(|runs| is_disputed(runs))
    }

    /// Writes `results.csv` and `cactus.svg` in [`Self::folder`], `growth.svg` if the instances have
    /// sizes, and a scatter plot for each pair of solvers.
    ///
    /// A shard writes nothing, since the other shards may share its folder.
    pub fn write_table_and_charts(&self) -> Result<()> {
        if self.shard.is_some() {
            return Ok(());
        }
        write_csv(&self.runs, &self.folder.join("results.csv"))?;
        for (name, svg) in charts::all(self) {
            write_file(&self.folder.join(name), |out| out.write_all(svg.as_bytes()))?;
        }
        Ok(())
    }
}

fn write_csv(runs: &[Run], path: &Path) -> Result<()> {
    write_file(path, |out| {
        let mut csv = csv::Writer::from_writer(out);
        for run in runs {
            csv.serialize(Run {
                solver: spreadsheet_text(&run.solver),
                file: spreadsheet_text(&run.file),
                detail: spreadsheet_text(&run.detail),
                ..run.clone()
            })?;
        }
        csv.flush()
    })
}
