//! Scores, a CSV file and plots from the results of a benchmark.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::{Outcome, Results, Run};
use crate::base::chart::{self, Line};
use crate::base::error::{Result, printable};
use crate::base::output::write_file;

#[derive(Serialize)]
pub(crate) struct Score<'a> {
    pub solver: &'a str,
    pub solved: usize,
    pub undecided: usize,
    pub wrong: usize,
    pub crashed: usize,
    /// The mean time, with twice the limit for each instance that was not solved.
    pub par2: f64,
}

impl Run {
    fn is_solved(&self) -> bool {
        matches!(self.status, Outcome::Correct | Outcome::Unchecked)
    }
}

fn by_solver(results: &Results) -> impl Iterator<Item = (&str, Vec<&Run>)> {
    results.recipe.solvers.iter().map(|name| {
        (
            name.as_str(),
            results
                .entries
                .iter()
                .filter(|run| run.solver == *name)
                .collect(),
        )
    })
}

pub(crate) fn scores(results: &Results) -> Vec<Score<'_>> {
    let penalised = |run: &&Run| {
        if run.is_solved() {
            run.seconds
        } else {
            2.0 * results.recipe.timeout
        }
    };
    let score = |(solver, runs): (_, Vec<&Run>)| {
        let [wrong, crashed] = [Outcome::Wrong, Outcome::Crash]
            .map(|status| runs.iter().filter(|run| run.status == status).count());
        let solved = runs.iter().filter(|run| run.is_solved()).count();
        let par2 = runs.iter().map(penalised).sum::<f64>() / runs.len().max(1) as f64;
        Score {
            solver,
            solved,
            undecided: runs.len() - solved - wrong - crashed,
            wrong,
            crashed,
            par2,
        }
    };
    by_solver(results).map(score).collect()
}

/// The instances of unknown answer on which two solvers differ.
pub(crate) fn disagreements(results: &Results) -> Vec<&str> {
    let differ = |runs: &&[Run]| {
        [true, false].iter().all(|&said| {
            runs.iter()
                .any(|run| run.expected.is_none() && run.answer == Some(said))
        })
    };
    results
        .entries
        .chunk_by(|a, b| a.file == b.file)
        .filter(differ)
        .map(|runs| runs[0].file.as_str())
        .collect()
}

/// For each solver and answer, the median time at each size where most instances were solved.
fn growth(results: &Results) -> Vec<Line> {
    let mut lines = Vec::new();
    for (solver, runs) in by_solver(results) {
        for (expected, word) in [
            (Some(true), "true"),
            (Some(false), "false"),
            (None, "unknown"),
        ] {
            let mut times: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
            for run in runs.iter().filter(|run| run.expected == expected) {
                times.entry(run.size).or_default().push(if run.is_solved() {
                    run.seconds
                } else {
                    f64::INFINITY
                });
            }
            let median = |(size, mut times): (usize, Vec<f64>)| {
                times.sort_by(f64::total_cmp);
                Some((size as f64, times[times.len() / 2])).filter(|point| point.1.is_finite())
            };
            let points: Vec<_> = times.into_iter().filter_map(median).collect();
            lines.extend(
                (!points.is_empty()).then(|| (format!("{word}: {}", printable(solver)), points)),
            );
        }
    }
    lines
}

/// A spreadsheet would run a cell that begins like a formula.
fn inert(text: &str) -> String {
    format!(
        "{}{}",
        if text.starts_with(['=', '+', '-', '@']) {
            "'"
        } else {
            ""
        },
        printable(text)
    )
}

pub(crate) fn write_reports(results: &Results, folder: &Path) -> Result<()> {
    write_file(&folder.join("results.csv"), |out| {
        let mut csv = csv::Writer::from_writer(out);
        for run in &results.entries {
            csv.serialize(Run {
                solver: inert(&run.solver),
                file: inert(&run.file),
                ..run.clone()
            })?;
        }
        csv.flush()
    })?;
    let times = |(solver, runs): (_, Vec<&Run>)| {
        (
            printable(solver).into_owned(),
            runs.iter()
                .filter(|run| run.is_solved())
                .map(|run| run.seconds)
                .collect(),
        )
    };
    let cactus = chart::cactus(
        "Instances solved within each time",
        by_solver(results).map(times).collect(),
    );
    write_file(&folder.join("cactus.svg"), |out| {
        out.write_all(cactus.as_bytes())
    })?;
    let growth = chart::seconds_chart("Median time by size", "size", &growth(results));
    write_file(&folder.join("growth.svg"), |out| {
        out.write_all(growth.as_bytes())
    })
}
