//! The main job: evaluate a formula, compile it, check each game, and compare.

mod normal_form;

use std::time::{Duration, Instant};

use serde::Serialize;

pub(crate) use normal_form::Comparison;

use crate::budget::Stop;
use crate::error::Refusal;
use crate::evaluate::evaluate;
use crate::formula::{Cnf, Formula};
use crate::options::{Method, Options};
use crate::reduce::{Size, Target, hints};
use crate::solve::solve;
use crate::{certificate, equivalence};

const SEARCH_TIME: Duration = Duration::from_secs(10);
const SEARCH_TIME_ONCE_PROVED: Duration = Duration::from_secs(1);

/// Whether a formula and its games have the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Every game is proved equivalent, or was solved and has the formula's answer.
    Agree,
    /// Two answers differ, or a certificate failed. This is a fault in gadgetry.
    Disagree,
    /// Nothing disagrees, but something could not be established within the limits.
    Undecided,
}

/// What [`verify`](crate::verify()) found about one game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TargetReport {
    /// What the formula was compiled to.
    pub target: Target,
    /// The size of the game.
    #[serde(flatten)]
    pub size: Size,
    /// Whether Blue or the first player wins, by blind search alone.
    pub answer: Option<bool>,
    /// Whether an equivalence proof was checked.
    pub proved: bool,
    /// Whether the search's certificate holds, if one was checked.
    pub certified: Option<bool>,
    /// The time spent on this game.
    pub seconds: f64,
    /// Why the search ended early.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// Why the game was not built.
    #[serde(skip)]
    pub(crate) too_large: Option<String>,
    /// The proofs that were not accepted.
    #[serde(skip)]
    pub(crate) refusals: Vec<Refusal>,
}

/// What [`verify`](crate::verify()) found about one formula.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The truth of the formula.
    pub answer: Option<bool>,
    /// The outcome of the comparison.
    pub verdict: Verdict,
    /// Whether the prenex CNF matches the formula as it was written; `None` if that stayed undecided.
    pub cnf_matches: Option<bool>,
    /// One entry for each target.
    pub targets: Vec<TargetReport>,
    /// Why the evaluation ended early.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    #[serde(skip)]
    pub(crate) comparison: Option<Comparison>,
}

fn too_large(size: Size, options: &Options) -> Option<String> {
    const BYTES_PER_ELEMENT: u64 = 48;
    let bytes = (size.vertices + size.edges).saturating_mul(BYTES_PER_ELEMENT);
    let needs_memory = format!("it needs about {} MiB (see --memory)", bytes >> 20);
    options.reading.limits.admit_game(size).err().or((bytes > options.allowance.memory as u64).then_some(needs_memory))
}

fn check_target(cnf: &Cnf, target: Target, options: &Options) -> TargetReport {
    let (begun, size) = (Instant::now(), options.size(cnf, target));
    let mut report = TargetReport {
        target,
        size,
        answer: None,
        proved: false,
        certified: None,
        seconds: 0.0,
        stopped: options.allowance.interrupted().then_some(Stop::Interrupted),
        too_large: too_large(size, options),
        refusals: Vec::new(),
    };
    if report.too_large.is_some() || report.stopped.is_some() {
        return report;
    }
    let with_hints = options.method != Method::Search;
    let (hints, named) = match &options.gadgets {
        Some(gadgets) => {
            let assembly = gadgets.assemble(cnf);
            let hints = with_hints.then(|| assembly.hints(cnf).map_err(|refusal| report.refusals.push(refusal)).ok());
            (hints.flatten(), assembly.game)
        }
        None => {
            let compiled = target.reduce(cnf);
            (with_hints.then(|| hints(cnf, &compiled)), compiled.game)
        }
    };
    let (game, renaming) = named.shuffled(options.shuffle.unwrap_or(1));
    drop(named);
    if let Some(mut hints) = hints {
        hints.rename(&renaming);
        report.proved = equivalence::check(cnf, &game, &hints).map_err(|refusal| report.refusals.push(refusal)).is_ok();
    }
    if options.method != Method::Equivalence {
        let budget = options.allowance.start_or(if report.proved { SEARCH_TIME_ONCE_PROVED } else { SEARCH_TIME });
        match solve(&game, &options.request, &mut budget.meter()) {
            Err(stop) => report.stopped = Some(stop),
            Ok(solved) => {
                report.answer = Some(solved.answer);
                let checked = solved.certificate.map(|certificate| certificate::check(&game, &certificate));
                report.certified =
                    checked.map(|checked| checked.map_err(|refusal| report.refusals.push(refusal)).is_ok());
            }
        }
    }
    report.seconds = begun.elapsed().as_secs_f64();
    report
}

fn verdict(answer: Option<bool>, cnf_matches: Option<bool>, targets: &[TargetReport]) -> Verdict {
    let answers = || targets.iter().map(|target| target.answer).chain([answer]);
    let differ = [true, false].iter().all(|&value| answers().any(|answer| answer == Some(value)));
    if differ || cnf_matches == Some(false) || targets.iter().any(|target| target.certified == Some(false)) {
        Verdict::Disagree
    } else if targets.iter().all(|target| target.proved || (answer.is_some() && target.answer == answer)) {
        Verdict::Agree
    } else {
        Verdict::Undecided
    }
}

/// Evaluates the formula, compiles it to each target, checks each game, and compares.
///
/// Every game is renamed at random before a solver or a checker sees it.
pub fn verify(formula: &Formula, options: &Options) -> Report {
    let meter = || options.allowance.start_or(SEARCH_TIME).meter();
    let truth = evaluate(&formula.cnf, options.evaluator, &mut meter()).map(|outcome| outcome.truth);
    let compared = formula.source.as_ref().map(|source| normal_form::check(&formula.cnf, source, truth, &mut meter()));
    let cnf_matches = compared.map_or(Some(true), |(_, matches)| matches.ok());
    let targets: Vec<_> = options.targets.iter().map(|&target| check_target(&formula.cnf, target, options)).collect();
    Report {
        answer: truth.ok(),
        verdict: verdict(truth.ok(), cnf_matches, &targets),
        cnf_matches,
        targets,
        stopped: truth.err(),
        comparison: compared.map(|(comparison, _)| comparison),
    }
}

#[cfg(test)]
mod tests;
