//! The instances that a benchmark's results pick out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::error::{Error, Result};
use crate::suite::Manifest;
use crate::suite::bench::{self, Outcome, Run};
use crate::suite::recipe::check_band;

/// Picks out each instance that has runs, if every one of them meets all of the conditions.
///
/// A run is matched to its instance by digest, so it may have been made on any copy of the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// The files `results.json` that `bench` wrote, or their folders. Each suite needs some runs.
    pub results: Vec<PathBuf>,
    /// The names of the solvers whose runs count. If empty, all do.
    pub solvers: Vec<String>,
    /// How a run may have ended. If empty, it must have solved the instance, or have run out of time
    /// where `harder_than` is the only bound.
    pub statuses: Vec<Outcome>,
    /// The least time of a run.
    pub harder_than: Option<Duration>,
    /// The most time of a run.
    pub easier_than: Option<Duration>,
}

fn refuse<T>(cause: impl Into<Error>, path: &Path) -> Result<T> {
    Err(Error::bad_settings(cause).in_file(path.display()))
}

impl Filter {
    fn admits(&self, run: &Run) -> bool {
        let has_status = match run.status {
            status if !self.statuses.is_empty() => self.statuses.contains(&status),
            Outcome::Correct | Outcome::Unchecked => true,
            Outcome::Timeout => self.harder_than.is_some() && self.easier_than.is_none(),
            _ => false,
        };
        let least = self.harder_than.unwrap_or(Duration::ZERO).as_secs_f64();
        let most = self.easier_than.unwrap_or(Duration::MAX).as_secs_f64();
        has_status && (least..=most).contains(&run.seconds)
    }

    /// Every run, by the digest of its instance.
    fn runs(&self, manifests: &[Manifest]) -> Result<FxHashMap<String, Vec<Run>>> {
        let entries = manifests.iter().flat_map(|manifest| &manifest.entries);
        let given = FxHashSet::from_iter(entries.map(|entry| &entry.sha256));
        let mut runs = FxHashMap::<_, Vec<Run>>::default();
        for path in &self.results {
            let report = bench::read(path)?;
            if report.shard.is_some() {
                let cause = "this is only a shard of the results; merge the shards first";
                return refuse(cause, path);
            }
            let mut is_of_use = false;
            for run in report.runs {
                // A name is not enough, since suites of different seeds have the same names.
                let Some(digest) = run.sha256.clone() else {
                    let cause = "these results are too old to have their instances' digests; run the benchmark afresh";
                    return refuse(cause, path);
                };
                is_of_use |= given.contains(&digest);
                runs.entry(digest).or_default().push(run);
            }
            if !is_of_use {
                return refuse("these are not the results of any of the given suites", path);
            }
        }
        Ok(runs)
    }

    /// Fails unless each of the named solvers has one of an instance's runs.
    fn require_solvers(&self, runs: &[Run], suite: &Path) -> Result<()> {
        let has_run = |name: &&String| runs.iter().any(|run| run.solver == **name);
        let Some(name) = self.solvers.iter().find(|name| !has_run(name)) else {
            return Ok(());
        };
        let names = runs.iter().map(|run| &run.solver).unique().join("`, `");
        let cause = format!("the results of this suite have no solver `{name}`, only `{names}`");
        refuse(cause, suite)
    }

    /// The digests of the instances that are picked out.
    pub(super) fn pick(
        &self,
        suites: &[PathBuf],
        manifests: &[Manifest],
    ) -> Result<FxHashSet<String>> {
        if let (Some(least), Some(most)) = (self.harder_than, self.easier_than) {
            check_band(least, most)?;
        }
        let runs = self.runs(manifests)?;
        let counts = |run: &&Run| self.solvers.is_empty() || self.solvers.contains(&run.solver);
        let mut picked = FxHashSet::default();
        for (suite, manifest) in suites.iter().zip(manifests) {
            let entries = manifest.entries.iter();
            let measured = entries.filter_map(|entry| runs.get_key_value(&entry.sha256));
            let measured = measured.collect_vec();
            if measured.is_empty() {
                return refuse("none of the given results are of this suite", suite);
            }
            for (digest, runs) in measured {
                self.require_solvers(runs, suite)?;
                if runs.iter().filter(counts).all(|run| self.admits(run)) {
                    picked.insert(digest.clone());
                }
            }
        }
        Ok(picked)
    }
}
