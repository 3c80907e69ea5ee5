//! Runs solvers over a suite, and judges their answers.

mod report;

use std::path::Path;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub(crate) use report::{Score, disagreements, scores, write_reports};

use super::{Entry, Indexed, Journal, Manifest, Record, sha256};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result};
use crate::base::output::note_input;
use crate::base::process::{Reply, Solver};
use crate::base::shard::Shard;

pub(crate) const RESULTS: &str = "results";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contest {
    /// A digest of the instances and their answers.
    pub suite: String,
    pub solvers: Vec<String>,
    pub timeout: f64,
    pub memory_mib: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Correct,
    /// An answer to an instance whose answer is unknown.
    Unchecked,
    Wrong,
    Crash,
    Timeout,
    Memout,
    Unknown,
}

/// One solver on one instance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub index: usize,
    pub solver: String,
    pub file: String,
    pub size: usize,
    pub expected: Option<bool>,
    pub answer: Option<bool>,
    pub status: Outcome,
    pub seconds: f64,
    pub detail: String,
}

impl Indexed for Run {
    fn index(&self) -> usize {
        self.index
    }
}

pub(crate) type Results = Record<Contest, Run>;

pub(crate) struct Bench<'a> {
    pub folder: &'a Path,
    pub manifest: &'a Manifest,
    pub solvers: &'a [Solver],
    /// For each run; its threads are the number of runs at once.
    pub limits: SearchLimits,
}

impl Bench<'_> {
    /// The results before any run.
    pub fn blank(&self, shard: Option<Shard>) -> Results {
        let instances: String = self
            .manifest
            .entries
            .iter()
            .map(|entry| format!("{} {:?}\n", entry.sha256, entry.answer))
            .collect();
        let contest = Contest {
            suite: sha256(instances.as_bytes()),
            solvers: self
                .solvers
                .iter()
                .map(|solver| solver.name.clone())
                .collect(),
            timeout: self.limits.time.unwrap_or_default().as_secs_f64(),
            memory_mib: self.limits.memory >> 20,
        };
        Results::new(
            contest,
            shard,
            self.manifest.entries.len() * self.solvers.len(),
        )
    }

    fn run_one(&self, index: usize) -> Result<Run> {
        let solver = &self.solvers[index % self.solvers.len()];
        let &Entry {
            ref file,
            size,
            answer: expected,
            sha256: ref digest,
            ..
        } = &self.manifest.entries[index / self.solvers.len()];
        let path = self.folder.join(file);
        if !std::fs::read(&path).is_ok_and(|contents| sha256(&contents) == *digest) {
            return Err(
                Error::new("this file is missing, or differs from its manifest")
                    .in_file(path.display()),
            );
        }
        let (reply, seconds) = solver.run(&path, &self.limits)?;
        let (answer, status, detail) = match reply {
            Reply::Answer(answer) => {
                let status = expected.map_or(Outcome::Unchecked, |expected| {
                    if expected == answer {
                        Outcome::Correct
                    } else {
                        Outcome::Wrong
                    }
                });
                (Some(answer), status, String::new())
            }
            Reply::Crashed(detail) => (None, Outcome::Crash, detail),
            Reply::GaveUp => (None, Outcome::Unknown, String::new()),
            Reply::Stopped(Stop::Time | Stop::Steps) => (None, Outcome::Timeout, String::new()),
            Reply::Stopped(Stop::Memory) => (None, Outcome::Memout, String::new()),
            Reply::Stopped(Stop::Interrupted) => {
                return Err(Error::new(
                    "interrupted; run the same command again to go on",
                ));
            }
        };
        Ok(Run {
            index,
            solver: solver.name.clone(),
            file: file.clone(),
            size,
            expected,
            answer,
            status,
            seconds,
            detail,
        })
    }

    /// Makes the runs that `path` and its journal lack. Returns also how many were there already.
    pub fn run(
        &self,
        mut results: Results,
        path: &Path,
        done: &(dyn Fn() + Sync),
    ) -> Result<(Results, usize)> {
        self.manifest
            .entries
            .iter()
            .for_each(|entry| note_input(&self.folder.join(&entry.file)));
        if let Some(finished) = results.finished(path)? {
            return Ok((finished.clone(), finished.entries.len()));
        }
        let journal = Journal::open(path, &results)?;
        let earlier: FxHashSet<usize> = journal
            .entries::<Run>()?
            .map(|run| run.index)
            .inspect(|_| done())
            .collect();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.limits.threads)
            .build()
            .map_err(Error::new)?;
        let shared = Mutex::new(&journal);
        let open =
            Shard::items(results.shard, results.total).filter(|index| !earlier.contains(index));
        pool.install(|| {
            open.par_bridge().try_for_each(|index| {
                let run = self.run_one(index)?;
                shared
                    .lock()
                    .map_err(Error::new)?
                    .append(&run)
                    .map(|()| done())
            })
        })?;
        results.entries = journal.entries()?.collect();
        results.entries.sort_by_key(Run::index);
        results.write_with(path, results.entries.iter())?;
        journal.remove().map(|()| (results, earlier.len()))
    }
}
