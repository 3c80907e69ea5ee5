//! The order of the cases, running them side by side, and shrinking the first that fails.

use std::mem::discriminant;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::enumerate::Level;
use super::judge::{Failure, Judgement};
use super::subject::Form;
use super::{Audit, Case};
use crate::base::error::Result;
use crate::base::host::{self, Stopwatch};
use crate::base::rng::Rng;
use crate::base::shard::Shard;
use crate::suite::families::scrambled;

/// The rest of the budget is kept for larger, random inputs.
const SHARE_OF_SMALL_CASES: f64 = 0.75;
const SHRINKING_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub(super) struct Findings {
    pub true_cases: u64,
    pub false_cases: u64,
    pub undecided: u64,
    /// How many of all those were random.
    pub random: u64,
    /// The levels whose every case agreed.
    complete: Vec<Level>,
    pub failure: Option<Failure>,
    /// Whether no simplification of the failure fails too.
    pub is_minimal: bool,
}

fn within(inner: Level, outer: Level) -> bool {
    inner[0] <= outer[0] && inner[1] <= outer[1]
}

impl Findings {
    /// Whether every case up to this size agreed.
    pub fn covers(&self, outer: Level) -> bool {
        let inside = self.complete.iter().filter(|&&inner| within(inner, outer));
        inside.count() == (outer[0] + 1) * (outer[1] + 1)
    }

    /// The largest sizes up to which everything was covered.
    pub fn covered(&self) -> Vec<Level> {
        let mut full = self.complete.clone();
        full.retain(|&level| self.covers(level));
        let is_largest = |&level: &Level| {
            full.iter()
                .all(|&other| other == level || !within(level, other))
        };
        full.iter().copied().filter(is_largest).collect()
    }

    pub fn total(&self) -> u64 {
        self.true_cases + self.false_cases + self.undecided
    }

    fn count(&mut self, judgement: Judgement) {
        match judgement {
            Judgement::Agrees(true) => self.true_cases += 1,
            Judgement::Agrees(false) => self.false_cases += 1,
            Judgement::Undecided => self.undecided += 1,
            Judgement::Fails(failure) => {
                self.count(Judgement::Agrees(failure.expected));
                self.failure = Some(*failure);
            }
        }
    }
}

/// The work that the threads share.
struct Queue<'a, Jobs> {
    jobs: std::iter::Enumerate<Jobs>,
    findings: &'a mut Findings,
    /// The earliest job that has failed, so that the result does not depend on the threads' timing.
    halted: Option<(usize, Result<Judgement>)>,
    is_exhausted: bool,
}

impl<Jobs: Iterator> Queue<'_, Jobs> {
    fn take_job(&mut self, must_stop: impl Fn() -> bool) -> Option<(usize, Jobs::Item)> {
        if self.halted.is_some() || must_stop() {
            return None;
        }
        let job = self.jobs.next();
        self.is_exhausted |= job.is_none();
        job
    }

    fn record(&mut self, index: usize, judged: Result<Judgement>) {
        let is_earliest = self.halted.as_ref().is_none_or(|(other, _)| index < *other);
        match judged {
            Ok(judgement @ (Judgement::Agrees(_) | Judgement::Undecided)) => {
                self.findings.count(judgement)
            }
            _ if is_earliest => self.halted = Some((index, judged)),
            _ => {}
        }
    }
}

impl Audit<'_> {
    /// Judges the case that `make` gives for each job. Returns whether all were done and agreed.
    fn judge_all<Job>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        make: impl Fn(Job) -> Option<Case> + Sync,
        is_late: impl Fn() -> bool + Sync,
        findings: &mut Findings,
    ) -> Result<bool> {
        let undecided_before = findings.undecided;
        let limits = &self.settings.limits;
        let queue = Mutex::new(Queue {
            jobs: jobs.enumerate(),
            findings,
            halted: None,
            is_exhausted: false,
        });
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next_job = || lock().take_job(|| is_late() || limits.interrupted());
        let work = || {
            while let Some((index, job)) = next_job() {
                if let Some(case) = make(job) {
                    let judged = self.judge(&case);
                    lock().record(index, judged);
                }
            }
        };
        host::run_together(std::iter::repeat_n(&work, limits.threads.max(1)));

        let queue = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, judged)) = queue.halted {
            queue.findings.count(judged?);
            return Ok(false);
        }
        Ok(queue.is_exhausted && queue.findings.undecided == undecided_before)
    }

    /// The case, and the same with repeated literals, which only a command can tell from it.
    fn variations(&self, case: Case, may_repeat: bool) -> Vec<Case> {
        let repeating = match self.subject.0 {
            Form::Command(_) if may_repeat => case.with_repeated_literals(),
            _ => None,
        };
        let mut cases = vec![case];
        cases.extend(repeating.filter(|case| self.scope.admits(case)));
        cases
    }

    /// A reduction need not respect the symmetries, so a random member stands for each class.
    fn random_member(&self, index: usize, mut case: Case) -> Case {
        if let (Case::Formula { cnf, .. }, false) = (&mut case, self.scope.all_signs) {
            *cnf = scrambled(cnf, &mut Rng::keyed([self.scope.seed, index as u64, 0, 0]));
        }
        case
    }

    fn search_small(
        &self,
        is_late: impl Fn() -> bool + Sync,
        findings: &mut Findings,
    ) -> Result<()> {
        let mut numbers = 0..;
        for level in self.scope.levels() {
            let is_tiny = level[0] * level[1] <= 2;
            let members = self.scope.members(level);
            let jobs = members
                .flat_map(|case| self.variations(case, is_tiny))
                .zip(&mut numbers)
                .filter(|&(_, index)| Shard::holds(self.scope.shard, index));
            let make = |(case, index)| Some(self.random_member(index, case));
            if self.judge_all(jobs, make, &is_late, findings)? {
                findings.complete.push(level);
            } else if findings.failure.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// True and false inputs take turns.
    fn search_random(
        &self,
        is_late: impl Fn() -> bool + Sync,
        findings: &mut Findings,
    ) -> Result<()> {
        let before = findings.total();
        let answers = [true, false].into_iter().cycle();
        let jobs = Shard::items(self.scope.shard, usize::MAX).zip(answers);
        let make = |(index, answer)| self.scope.random(index, answer, &mut self.meter()).ok()?;
        self.judge_all(jobs, make, is_late, findings)?;
        findings.random = findings.total() - before;
        Ok(())
    }

    /// Small cases in order, and then random ones until the budget is spent.
    pub(super) fn search(&self, budget: Duration) -> Result<Findings> {
        let begun = Stopwatch::start();
        let mut findings = Findings::default();
        let small_seconds = SHARE_OF_SMALL_CASES * budget.as_secs_f64();
        let is_time_for_random = || begun.seconds() > small_seconds;
        self.search_small(is_time_for_random, &mut findings)?;
        if findings.failure.is_none() {
            self.search_random(|| begun.elapsed() >= budget, &mut findings)?;
        }
        if let Some(failure) = &mut findings.failure {
            findings.is_minimal = self.shrink(failure)?;
        }
        Ok(findings)
    }

    pub(super) fn judge_one(&self, case: Case) -> Result<Findings> {
        let mut findings = Findings::default();
        let cases = self.variations(case, true).into_iter();
        self.judge_all(cases, Some, || false, &mut findings)?;
        Ok(findings)
    }

    /// Moves to simpler inputs that fail in the same way. Returns whether there is surely no other.
    fn shrink(&self, failure: &mut Failure) -> Result<bool> {
        let begun = Stopwatch::start();
        'smaller: loop {
            let mut is_minimal = true;
            let mut simpler = failure.case.simplifications();
            simpler.retain(|case| self.scope.admits(case));
            for case in simpler {
                if begun.elapsed() > SHRINKING_TIME || self.settings.limits.interrupted() {
                    return Ok(false);
                }
                match self.judge(&case)? {
                    Judgement::Fails(smaller)
                        if discriminant(&smaller.fault) == discriminant(&failure.fault) =>
                    {
                        *failure = *smaller;
                        continue 'smaller;
                    }
                    Judgement::Undecided => is_minimal = false,
                    _ => {}
                }
            }
            return Ok(is_minimal);
        }
    }
}
