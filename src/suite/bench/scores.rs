//! How each solver did, and how they did together.

use itertools::Itertools;
use serde::Serialize;

use super::{Outcome, Run};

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
    /// The instances that no other solver solved. `None` for a lone solver, and in a shard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<usize>,
    /// The CPU time of all its runs together, if each has one.
    #[serde(skip)]
    pub cpu_seconds: Option<f64>,
    /// The highest peak of memory among its runs, in MiB, if each has one.
    #[serde(skip)]
    pub peak_mib: Option<f64>,
}

/// A solver that is as fast on each instance as the fastest one that solved it.
///
/// It leaves unsolved any instance on which the solvers disagree and no answer is known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VirtualBest {
    /// The instances that some solver solved.
    pub solved: usize,
    /// The other instances.
    pub undecided: usize,
    /// As [`Score::par2`].
    pub par2: f64,
}

/// `None` stands for an instance that was not solved.
fn par2(times: &[Option<f64>], timeout: f64) -> f64 {
    let penalised = times.iter().map(|time| time.unwrap_or(2.0 * timeout));
    penalised.sum::<f64>() / times.len().max(1) as f64
}

impl Score {
    pub(super) fn new(solver: &str, all_runs: &[Run], timeout: f64) -> Self {
        let runs: Vec<&Run> = all_runs.iter().filter(|run| run.solver == solver).collect();
        let count = |status| runs.iter().filter(|run| run.status == status).count();
        let times = runs.iter().map(|run| run.solved_in()).collect_vec();
        let solved = times.iter().flatten().count();
        let wrong = count(Outcome::Wrong);
        let crashed = count(Outcome::Crash);
        let higher = |peak: f64, run: &&Run| Some(peak.max(run.peak_mib?));
        Self {
            solver: solver.to_owned(),
            solved,
            undecided: runs.len() - solved - wrong - crashed,
            wrong,
            crashed,
            par2: par2(&times, timeout),
            unique: None,
            cpu_seconds: runs.iter().map(|run| run.cpu_seconds).sum(),
            peak_mib: runs.iter().try_fold(0.0, higher),
        }
    }
}

impl VirtualBest {
    /// What tables and plots call it. No solver may have this name.
    pub const NAME: &str = "virtual best";

    pub(super) fn new<'a>(instances: impl Iterator<Item = &'a [Run]>, timeout: f64) -> Self {
        let times = instances.map(best_time).collect_vec();
        let solved = times.iter().flatten().count();
        Self {
            solved,
            undecided: times.len() - solved,
            par2: par2(&times, timeout),
        }
    }
}

/// The runs of each instance in turn.
pub(super) fn by_instance(runs: &[Run], solvers: usize) -> impl Iterator<Item = &[Run]> {
    let instance = move |run: &Run| run.index / solvers.max(1);
    runs.chunk_by(move |a, b| instance(a) == instance(b))
}

/// Whether the runs of one instance differ on an answer that is not known.
pub(super) fn is_disputed(runs: &[Run]) -> bool {
    let unchecked = runs.iter().filter(|run| run.expected.is_none());
    !unchecked.filter_map(|run| run.answer).all_equal()
}

pub(super) fn best_time(runs: &[Run]) -> Option<f64> {
    let fastest = runs.iter().filter_map(Run::solved_in).reduce(f64::min);
    fastest.filter(|_| !is_disputed(runs))
}

/// The solver that alone solved this instance, if there is one.
pub(super) fn only_solver(runs: &[Run]) -> Option<&str> {
    let solving = runs.iter().filter(|run| run.solved_in().is_some());
    Some(&solving.exactly_one().ok()?.solver)
}
