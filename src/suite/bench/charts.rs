//! Charts of a benchmark, as SVG.

use std::collections::BTreeMap;

use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::scatter;
use super::scores::best_time;
use super::{Outcome, Report, Run, Score, VirtualBest};
use crate::base::chart::{self, Line, TIMED_OUT, Timing};
use crate::base::error::{counted, printable};

pub(super) const ANSWERS: [(Option<bool>, &str); 3] = [
    (Some(true), "true"),
    (Some(false), "false"),
    (None, "unknown"),
];

/// Each chart with the name of its file.
pub(super) fn all(report: &Report) -> impl Iterator<Item = (String, String)> {
    let has_sizes = report.runs.iter().any(|run| run.size > 0);
    let growth = has_sizes.then(|| ("growth.svg".to_owned(), growth(report)));
    let solvers = report.scores.len();
    let scatter = move |pair: Vec<usize>| {
        let name = match solvers {
            2 => "scatter.svg".to_owned(),
            _ => format!("scatter-{}-{}.svg", pair[0] + 1, pair[1] + 1),
        };
        (name, scatter::draw(report, [pair[0], pair[1]]))
    };
    std::iter::once(("cactus.svg".to_owned(), cactus(report)))
        .chain(growth)
        .chain((0..solvers).combinations(2).map(scatter))
}

/// A solver's name as XML can hold it. A long one loses its middle, since commands differ at their ends.
pub(super) fn label(name: &str) -> String {
    /// The columns that are kept at each end.
    const KEPT: usize = 24;
    let name = printable(name).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    if name.width() <= 2 * KEPT + 1 {
        return name;
    }
    let fits = |columns: &mut usize, letter: char| {
        *columns += letter.width().unwrap_or(0);
        (*columns <= KEPT).then_some(letter)
    };
    let start = name.chars().scan(0, fits);
    let end = name.chars().rev().scan(0, fits).collect_vec();
    start.chain(['…']).chain(end.into_iter().rev()).collect()
}

fn runs_of<'a>(report: &'a Report, score: &'a Score) -> impl Iterator<Item = &'a Run> {
    report.runs.iter().filter(|run| run.solver == score.solver)
}

fn cactus(report: &Report) -> String {
    let line = |score: &Score| -> Line {
        let mut name = label(&score.solver);
        let runs = || runs_of(report, score);
        let mut points = chart::ranked(runs().filter_map(Run::solved_in).collect());
        let timeouts = runs().filter(|run| run.status == Outcome::Timeout).count();
        if timeouts > 0 {
            name += &format!(" ({})", counted(timeouts, "timeout"));
            points.push((points.len() as f64, TIMED_OUT));
        }
        (name, points)
    };
    let best = report.virtual_best.as_ref().map(|_| {
        let times = report.instances().filter_map(best_time).collect();
        (VirtualBest::NAME.to_owned(), chart::ranked(times))
    });
    chart::seconds_chart(
        ["Instances solved within each time", "instances solved"],
        &report.scores.iter().map(line).collect_vec(),
        &Timing {
            limit: Some(report.timeout),
            best,
        },
    )
}

/// A line for each solver and answer.
fn growth(report: &Report) -> String {
    let mut lines = Vec::new();
    for score in &report.scores {
        for (expected, word) in ANSWERS {
            let points = medians(runs_of(report, score).filter(|run| run.expected == expected));
            if !points.is_empty() {
                lines.push((format!("{word}: {}", label(&score.solver)), points));
            }
        }
    }
    let timing = Timing {
        limit: Some(report.timeout),
        best: None,
    };
    chart::seconds_chart(["Median time by size", "size"], &lines, &timing)
}

/// The median time at each size. A size is left out if its median run failed other than by a timeout.
fn medians<'a>(runs: impl Iterator<Item = &'a Run>) -> Vec<(f64, f64)> {
    let mut by_size: BTreeMap<usize, Vec<Option<f64>>> = BTreeMap::new();
    for run in runs {
        let timed_out = (run.status == Outcome::Timeout).then_some(TIMED_OUT);
        let time = run.solved_in().or(timed_out);
        by_size.entry(run.size).or_default().push(time);
    }
    let median = |(size, times): (usize, Vec<Option<f64>>)| {
        let mut ascending = times.iter().flatten().sorted_by(|a, b| a.total_cmp(b));
        Some((size as f64, *ascending.nth(times.len() / 2)?))
    };
    by_size.into_iter().filter_map(median).collect()
}
