//! Charts of a benchmark, as SVG.

use std::collections::BTreeMap;

use super::{Report, Run, Score};
use crate::base::chart;
use crate::base::error::printable;

fn runs_of<'a>(report: &'a Report, score: &'a Score) -> impl Iterator<Item = &'a Run> {
    report.runs.iter().filter(|run| run.solver == score.solver)
}

pub(super) fn cactus(report: &Report) -> String {
    let line = |score: &Score| {
        let times = runs_of(report, score).filter_map(Run::solved_in).collect();
        (printable(&score.solver).into_owned(), times)
    };
    let lines = report.scores.iter().map(line).collect();
    chart::cactus("Instances solved within each time", lines)
}

/// A line for each solver and answer.
pub(super) fn growth(report: &Report) -> String {
    const ANSWERS: [(Option<bool>, &str); 3] = [
        (Some(true), "true"),
        (Some(false), "false"),
        (None, "unknown"),
    ];
    let mut lines = Vec::new();
    for score in &report.scores {
        for (expected, word) in ANSWERS {
            let points = medians(runs_of(report, score).filter(|run| run.expected == expected));
            if !points.is_empty() {
                lines.push((format!("{word}: {}", printable(&score.solver)), points));
            }
        }
    }
    chart::seconds_chart("Median time by size", "size", &lines)
}

/// The median time at each size where most instances were solved.
fn medians<'a>(runs: impl Iterator<Item = &'a Run>) -> Vec<(f64, f64)> {
    let mut by_size: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
    for run in runs {
        let seconds = run.solved_in().unwrap_or(f64::INFINITY);
        by_size.entry(run.size).or_default().push(seconds);
    }
    let mut points = Vec::new();
    for (size, mut times) in by_size {
        times.sort_by(f64::total_cmp);
        let median = times[times.len() / 2];
        if median.is_finite() {
            points.push((size as f64, median));
        }
    }
    points
}
