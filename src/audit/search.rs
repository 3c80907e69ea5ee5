//! The order of the cases, running them side by side, and shrinking the first that fails.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::judge::{Failure, Judgement};
use super::{Audit, Case, Level, Subject};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::shard::Shard;

/// The rest of the budget is kept for larger, random inputs.
const SHARE_OF_SMALL_CASES: f64 = 0.75;
const SHRINKING_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub(crate) struct Findings {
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

fn within(inner: &Level, outer: &Level) -> bool {
    inner[0] <= outer[0] && inner[1] <= outer[1]
}

impl Findings {
    /// Whether every case up to this size agreed.
    pub fn covers(&self, outer: Level) -> bool {
        self.complete
            .iter()
            .filter(|inner| within(inner, &outer))
            .count()
            == (outer[0] + 1) * (outer[1] + 1)
    }

    /// The largest sizes up to which everything was covered.
    pub fn covered(&self) -> Vec<Level> {
        let full: Vec<Level> = self
            .complete
            .iter()
            .copied()
            .filter(|&level| self.covers(level))
            .collect();
        full.iter()
            .copied()
            .filter(|inner| {
                !full
                    .iter()
                    .any(|outer| outer != inner && within(inner, outer))
            })
            .collect()
    }

    fn total(&self) -> u64 {
        self.true_cases + self.false_cases + self.undecided
    }

    fn count(&mut self, judgement: Judgement) {
        match judgement {
            Judgement::Agrees(true) => self.true_cases += 1,
            Judgement::Agrees(false) => self.false_cases += 1,
            Judgement::Undecided => self.undecided += 1,
            Judgement::Fails(failure) => {
                *(if failure.expected {
                    &mut self.true_cases
                } else {
                    &mut self.false_cases
                }) += 1;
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

impl Audit {
    /// Returns whether every job was done and agreed.
    fn run_all<Job>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        make: impl Fn(Job) -> Option<Case> + Sync,
        deadline: &(impl Fn() -> bool + Sync),
        findings: &mut Findings,
    ) -> Result<bool> {
        let undecided = findings.undecided;
        let queue = Mutex::new(Queue {
            jobs: jobs.enumerate(),
            findings,
            halted: None,
            is_exhausted: false,
        });
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let mut queue = lock();
            if queue.halted.is_some() || deadline() || self.limits.interrupted() {
                return None;
            }
            let job = queue.jobs.next();
            queue.is_exhausted |= job.is_none();
            job
        };
        let work = || {
            for (index, case) in
                std::iter::from_fn(next).filter_map(|(index, job)| Some((index, make(job)?)))
            {
                let (judged, mut queue) = (self.judge(&case), lock());
                match judged {
                    Ok(judgement @ (Judgement::Agrees(_) | Judgement::Undecided)) => {
                        queue.findings.count(judgement)
                    }
                    _ if queue
                        .halted
                        .as_ref()
                        .is_some_and(|(earlier, _)| *earlier < index) => {}
                    _ => queue.halted = Some((index, judged)),
                }
            }
        };
        std::thread::scope(|scope| (0..self.limits.threads).for_each(|_| _ = scope.spawn(work)));
        let Queue {
            findings,
            halted,
            is_exhausted,
            ..
        } = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, judged)) = halted {
            findings.count(judged?);
        }
        Ok(is_exhausted && findings.failure.is_none() && findings.undecided == undecided)
    }

    /// Only a program can tell a repeated literal from a single one.
    fn variations(&self, case: Case, may_stutter: bool) -> impl Iterator<Item = Case> + use<> {
        let matters = may_stutter && matches!(self.subject, Subject::Program(_));
        let stuttering = matters
            .then(|| case.stuttering())
            .flatten()
            .filter(|case| self.scope.admits(case));
        [case].into_iter().chain(stuttering)
    }

    /// A reduction need not respect the symmetries, so each class is shown in a guise of its own.
    fn disguised(&self, index: usize, case: Case) -> Case {
        let mut rng = Rng::keyed([self.scope.seed, index as u64, 0, 0]);
        match case {
            Case::Formula { cnf, stutters } if !self.scope.all_signs => Case::Formula {
                cnf: crate::suite::families::scrambled(&cnf, &mut rng),
                stutters,
            },
            case => case,
        }
    }

    fn search_small(
        &self,
        deadline: &(impl Fn() -> bool + Sync),
        findings: &mut Findings,
    ) -> Result<()> {
        let mut index = 0;
        for level in self.scope.levels() {
            let cases = self
                .scope
                .members(level)
                .flat_map(|case| self.variations(case, level[0] * level[1] <= 2));
            let numbered = cases.map(|case| {
                index += 1;
                (index - 1, case)
            });
            let own = numbered.filter(|(index, _)| Shard::holds(self.scope.shard, *index));
            if self.run_all(
                own,
                |(index, case)| Some(self.disguised(index, case)),
                deadline,
                findings,
            )? {
                findings.complete.push(level);
            } else if findings.failure.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Small cases in order, and then random ones until the budget is spent.
    pub fn search(&self, budget: Duration) -> Result<Findings> {
        let (begun, mut findings) = (Instant::now(), Findings::default());
        self.search_small(
            &|| begun.elapsed().as_secs_f64() > SHARE_OF_SMALL_CASES * budget.as_secs_f64(),
            &mut findings,
        )?;
        if findings.failure.is_none() {
            let before = findings.total();
            let jobs =
                Shard::items(self.scope.shard, usize::MAX).zip([true, false].into_iter().cycle());
            let make = |(index, answer)| {
                self.scope
                    .random(index, answer, &mut self.meter())
                    .ok()
                    .flatten()
            };
            self.run_all(jobs, make, &|| begun.elapsed() >= budget, &mut findings)?;
            findings.random = findings.total() - before;
        }
        self.shrink(&mut findings)?;
        Ok(findings)
    }

    /// Judges one input, as it is.
    pub fn replay(&self, case: Case) -> Result<Findings> {
        let mut findings = Findings::default();
        self.run_all(self.variations(case, true), Some, &|| false, &mut findings)?;
        Ok(findings)
    }

    fn shrink(&self, findings: &mut Findings) -> Result<()> {
        let begun = Instant::now();
        'smaller: while let Some(failure) = &findings.failure {
            let mut is_minimal = true;
            for case in failure
                .case
                .simplifications()
                .iter()
                .filter(|case| self.scope.admits(case))
            {
                if begun.elapsed() > SHRINKING_TIME || self.limits.interrupted() {
                    return Ok(());
                }
                match self.judge(case)? {
                    Judgement::Fails(smaller)
                        if std::mem::discriminant(&smaller.fault)
                            == std::mem::discriminant(&failure.fault) =>
                    {
                        findings.failure = Some(*smaller);
                        continue 'smaller;
                    }
                    Judgement::Undecided => is_minimal = false,
                    _ => {}
                }
            }
            findings.is_minimal = is_minimal;
            break;
        }
        Ok(())
    }
}
