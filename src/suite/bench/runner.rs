//! Makes a benchmark's runs, goes on after a kill, and joins shards.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tempfile::TempDir;

use super::results::{Conditions, RESULTS, Results};
use super::{Outcome, Report, Run, VirtualBest};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result};
use crate::base::input::source::{InputLimits, is_packed};
use crate::base::output::{admit_folder, note_input, scratch_folder};
use crate::base::process::{Reply, Solver};
use crate::base::shard::Shard;
use crate::suite::{Collection, Journal, Member, sha256};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const MIB: f64 = (1 << 20) as f64;

/// What [`run`] compares, and where it keeps the results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The programs to compare. Their names must differ.
    pub solvers: Vec<Solver>,
    /// The time and memory of each run, by default 10 s and 4096 MiB. Its `threads` are the runs at once.
    pub limits: SearchLimits,
    /// The folder for the results. By default it lies in the suite's, and is named for the solvers and limits.
    pub output: Option<PathBuf>,
    /// Make only this part of the runs. [`merge`] joins the parts.
    pub shard: Option<Shard>,
    /// Discard earlier results of the same benchmark, as after changing a solver.
    pub fresh: bool,
    /// A table of answers or a private manifest, as [`Collection::open`] takes it.
    pub answers: Option<PathBuf>,
}

impl Settings {
    /// These solvers, with the defaults for all else.
    pub fn new(solvers: Vec<Solver>) -> Self {
        Self {
            solvers,
            limits: SearchLimits {
                memory: 4096usize.saturating_mul(1 << 20),
                ..SearchLimits::default()
            },
            output: None,
            shard: None,
            fresh: false,
            answers: None,
        }
    }
}

/// Runs each solver on each instance of the [`Collection`] in a folder, and writes the results as JSON.
///
/// Runs that an earlier call made are reused, even if that call was killed. `progress` is told how many
/// runs are done and how many there are, at the start and after each run.
pub fn run(
    suite: &Path,
    settings: &Settings,
    progress: impl FnMut(usize, usize) + Send,
) -> Result<Report> {
    let collection = Collection::open(suite, settings.answers.as_deref())?;
    run_on(&collection, settings, progress)
}

/// As [`run`], on instances that are listed already. It makes no use of [`Settings::answers`].
pub fn run_on(
    collection: &Collection,
    settings: &Settings,
    progress: impl FnMut(usize, usize) + Send,
) -> Result<Report> {
    if let Some(output) = &settings.output {
        admit_folder(output)?;
    }
    let solvers = &settings.solvers;
    if solvers.is_empty() {
        return Err(Error::bad_settings("a benchmark needs a solver"));
    }
    if !solvers.iter().map(|solver| &solver.name).all_unique() {
        return Err(Error::bad_settings("a solver is named twice"));
    }
    if let Some(solver) = solvers.iter().find(|solver| is_misnamed(solver)) {
        let cause = format!("a solver cannot be named `{}`", solver.name);
        return Err(Error::bad_settings(cause));
    }
    let runner = Runner {
        members: &collection.members,
        solvers,
        limits: SearchLimits {
            time: settings.limits.time.or(Some(DEFAULT_TIME)),
            ..settings.limits.clone()
        },
    };
    let mut results = runner.empty_results(settings.shard);
    let folder = settings.output.clone().unwrap_or_else(|| {
        let digest = sha256(serde_json::json!(results.recipe).to_string().as_bytes());
        collection.folder.join(RESULTS).join(&digest[..8])
    });
    let path = folder.join(Shard::file_name(settings.shard, RESULTS));
    if settings.fresh {
        discard(&results, &path)?;
    }
    let reused = runner.complete(&mut results, &path, progress)?;
    Ok(Report::new(results, folder, reused))
}

fn is_misnamed(solver: &Solver) -> bool {
    ["", VirtualBest::NAME].contains(&solver.name.trim())
}

/// Joins the shards of results that lie in `folders`, and writes the whole to the folder `into`.
///
/// Returns `None` if there is no finished shard. Fails if one is missing, repeated or of another benchmark.
pub fn merge(folders: &[PathBuf], into: &Path) -> Result<Option<Report>> {
    let Some((results, _)) = Results::merge(folders, RESULTS)? else {
        return Ok(None);
    };
    let path = into.join(Shard::file_name(None, RESULTS));
    fs::create_dir_all(into).map_err(cannot_write_output)?;
    // This refuses to replace the results of another benchmark.
    results.finished(&path)?;
    results.write_with(&path, results.entries.iter())?;
    Ok(Some(Report::new(results, into.to_owned(), 0)))
}

/// Reads the results of a benchmark: a `results.json`, a shard of it, or the folder that holds one.
pub fn read(path: &Path) -> Result<Report> {
    let file = match path.is_dir() {
        true => path.join(Shard::file_name(None, RESULTS)),
        false => path.to_owned(),
    };
    let results = Results::read(&file, &InputLimits::default())?;
    Ok(Report::new(results, file.with_file_name(""), 0))
}

fn cannot_write_output(cause: std::io::Error) -> Error {
    Error::io(format!("cannot write the output: {cause}"))
}

/// Removes the results at `path` and their journal, unless they are another benchmark's.
fn discard(results: &Results, path: &Path) -> Result<()> {
    if results.finished(path)?.is_some() {
        fs::remove_file(path).map_err(cannot_write_output)?;
    }
    Journal::open(path, results)?.remove()
}

struct Runner<'a> {
    members: &'a [Member],
    solvers: &'a [Solver],
    limits: SearchLimits,
}

impl Runner<'_> {
    fn empty_results(&self, shard: Option<Shard>) -> Results {
        let line = |member: &Member| {
            // A manifest fixes its files' names. Other files may be renamed, and old rows would mislead.
            let is_listed = (member.entry.as_ref()).is_some_and(|entry| entry.file == member.file);
            let name = if is_listed { "" } else { &member.file };
            format!("{} {:?}{name}\n", member.sha256, member.answer)
        };
        let answers: String = self.members.iter().map(line).collect();
        let has_names = self.solvers.iter().any(|one| one.name != one.command);
        let commands = self.solvers.iter().map(|solver| solver.command.clone());
        let names = self.solvers.iter().map(|solver| solver.name.clone());
        let conditions = Conditions {
            suite: sha256(answers.as_bytes()),
            solvers: names.collect(),
            commands: commands.filter(|_| has_names).collect(),
            timeout: self.limits.time.unwrap_or_default().as_secs_f64(),
            memory_mib: self.limits.memory >> 20,
        };
        Results::new(conditions, shard, self.members.len() * self.solvers.len())
    }

    /// Makes the runs that `path` and its journal lack. Returns how many were there already.
    fn complete(
        &self,
        results: &mut Results,
        path: &Path,
        mut progress: impl FnMut(usize, usize) + Send,
    ) -> Result<usize> {
        for member in self.members {
            note_input(&member.path);
        }
        if let Some(finished) = results.finished(path)? {
            *results = finished;
            progress(results.entries.len(), results.entries.len());
            return Ok(results.entries.len());
        }
        let journal = Journal::open(path, results)?;
        let earlier: FxHashSet<usize> = journal.entries::<Run>()?.map(|run| run.index).collect();
        let wanted = Shard::items(results.shard, results.total);
        let total = wanted.len();
        let mut done = earlier.len();
        progress(done, total);

        let record = Mutex::new(|run: Run| -> Result<()> {
            journal.append(&run)?;
            done += 1;
            progress(done, total);
            Ok(())
        });
        let run_and_record = |index| {
            let run = self.run_one(index)?;
            record.lock().unwrap_or_else(PoisonError::into_inner)(run)
        };
        let missing = wanted.filter(|index| !earlier.contains(index));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.limits.threads.max(1));
        let pool = pool.build().map_err(|cause| Error::io(cause.to_string()))?;
        pool.install(|| missing.par_bridge().try_for_each(run_and_record))?;

        results.entries = journal.entries()?.collect();
        results.entries.sort_by_key(|run| run.index);
        results.write_with(path, results.entries.iter())?;
        journal.remove()?;
        Ok(earlier.len())
    }

    fn run_one(&self, index: usize) -> Result<Run> {
        let solver = &self.solvers[index % self.solvers.len()];
        let member = &self.members[index / self.solvers.len()];
        member.verify()?;
        let unpacked = is_packed(&member.path)
            .then(|| unpack(member))
            .transpose()?;
        let path = unpacked.as_ref().map_or(&member.path, |(_, path)| path);
        let (reply, usage) = solver.measure(path, &self.limits)?;
        let status = outcome(&reply, member.answer)?;
        let (answer, detail) = match reply {
            Reply::Answer(answer) => (Some(answer), String::new()),
            Reply::Crashed(detail) => (None, detail),
            _ => (None, String::new()),
        };
        Ok(Run {
            index,
            solver: solver.name.clone(),
            file: member.file.clone(),
            size: member.size.unwrap_or(0),
            expected: member.answer,
            answer,
            status,
            seconds: usage.seconds,
            detail,
            cpu_seconds: usage.cpu_seconds.map(|seconds| rounded(seconds, 1e6)),
            peak_mib: (usage.peak_bytes).map(|bytes| rounded(bytes as f64 / MIB, 1e2)),
            sha256: Some(member.sha256.clone()),
        })
    }
}

fn rounded(number: f64, steps_in_one: f64) -> f64 {
    (number * steps_in_one).round() / steps_in_one
}

/// Few solvers read compressed files, so each gets a plain copy. It lasts as long as its folder.
fn unpack(member: &Member) -> Result<(TempDir, PathBuf)> {
    let most = InputLimits::default().bytes;
    let copy = || {
        let folder = scratch_folder()?;
        let path = (folder.path()).join(member.path.file_stem().unwrap_or_default());
        let mut contents = member.unpacked()?.take(most + 1);
        if io::copy(&mut contents, &mut File::create(&path)?)? > most {
            let cause = format!("it holds over {} MiB; unpack it first", most >> 20);
            return Err(io::Error::other(cause));
        }
        Ok((folder, path))
    };
    copy().map_err(|cause| {
        Error::io(format!("cannot unpack: {cause}")).in_file(member.path.display())
    })
}

/// An interrupted run has no outcome, so that it is made again.
fn outcome(reply: &Reply, expected: Option<bool>) -> Result<Outcome> {
    Ok(match *reply {
        Reply::Answer(_) if expected.is_none() => Outcome::Unchecked,
        Reply::Answer(answer) if expected == Some(answer) => Outcome::Correct,
        Reply::Answer(_) => Outcome::Wrong,
        Reply::Crashed(_) => Outcome::Crash,
        Reply::GaveUp => Outcome::Unknown,
        Reply::Stopped(Stop::Time | Stop::Steps) => Outcome::Timeout,
        Reply::Stopped(Stop::Memory) => Outcome::Memout,
        Reply::Stopped(Stop::Interrupted) => {
            let cause = "interrupted; run the same command again to go on";
            return Err(Error::stopped(Stop::Interrupted, cause));
        }
    })
}
