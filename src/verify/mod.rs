//! The main job: evaluate a formula, compile it, check each game, and compare.

use crate::base::budget::Stop;
use crate::base::refusal::Refusal;
use crate::formula::evaluate::evaluate;
use crate::formula::{Cnf, Formula, normal_form};
use crate::game::search::solve;
use crate::game::{equivalence, proof as certificate};
use crate::options::{Method, Options};
use crate::reductions::claim::{Claim, breach_of_target};
use crate::reductions::{Size, Target, hints};
use std::time::{Duration, Instant};

use serde::Serialize;

const SEARCH_TIME: Duration = Duration::from_secs(10);
const SEARCH_TIME_ONCE_PROVED: Duration = Duration::from_secs(1);

/// Whether a formula and its games have the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The CNF matches the formula, and every game is proved equivalent or was solved and has its answer.
    Agree,
    /// Two answers differ, a certificate failed, or a graph is not of its target's kind.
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
    /// Whether the graph has the properties that define its target, such as planarity, if there are any.
    pub has_properties: Option<bool>,
    /// The time spent on this game.
    pub seconds: f64,
    /// Why the search ended early.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// Why the game was not built.
    #[serde(skip)]
    pub(crate) too_large: Option<String>,
    /// Why the equivalence proof was not accepted.
    #[serde(skip)]
    pub(crate) proof_refusal: Option<Refusal>,
    /// Why the certificate was not accepted.
    #[serde(skip)]
    pub(crate) certificate_refusal: Option<Refusal>,
    /// The property of its target that the graph lacks.
    #[serde(skip)]
    pub(crate) breach: Option<String>,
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
    /// What was asked for but not established, in words. A verdict of agreement can rest on less than everything.
    pub unsettled: Vec<String>,
    /// Why the evaluation ended early.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// Why the CNF was not accepted.
    #[serde(skip)]
    pub(crate) cnf_refusal: Option<Refusal>,
}

fn too_large(size: Size, options: &Options) -> Option<String> {
    const BYTES_PER_ELEMENT: u64 = 48;
    let bytes = (size.vertices + size.edges).saturating_mul(BYTES_PER_ELEMENT);
    let needs_memory = format!("it needs about {} MiB (see --memory)", bytes >> 20);
    options
        .reading
        .limits
        .admit_game(size)
        .err()
        .map(|error| error.to_string())
        .or((bytes > options.limits.memory as u64).then_some(needs_memory))
}

fn check_target(cnf: &Cnf, target: Target, options: &Options) -> TargetReport {
    let (begun, size) = (Instant::now(), options.size(cnf, target));
    let mut report = TargetReport {
        target,
        size,
        answer: None,
        proved: false,
        certified: None,
        has_properties: None,
        seconds: 0.0,
        stopped: options.limits.interrupted().then_some(Stop::Interrupted),
        too_large: too_large(size, options),
        proof_refusal: None,
        certificate_refusal: None,
        breach: None,
    };
    if report.too_large.is_some() || report.stopped.is_some() {
        return report;
    }
    let with_hints = options.method != Some(Method::Search);
    let (hints, named, drawing) = match &options.gadgets {
        Some(gadgets) => {
            let assembly = gadgets.assemble(cnf);
            (
                with_hints.then(|| assembly.hints(cnf, &options.limits.start())),
                assembly.game,
                None,
            )
        }
        None => {
            let compiled = target.reduce(cnf);
            (
                with_hints.then(|| Ok(hints(cnf, &compiled))),
                compiled.game,
                compiled.drawing,
            )
        }
    };
    report.breach = breach_of_target(target, &named, drawing.as_ref());
    report.has_properties =
        (!Claim::defining(target).is_empty()).then_some(report.breach.is_none());
    let (game, renaming) = named.shuffled(options.shuffle.unwrap_or(1));
    drop((named, drawing));
    if let Some(hints) = hints {
        let checked = hints.and_then(|mut hints| {
            hints.rename(&renaming);
            equivalence::check(cnf, &game, &hints, &options.limits.start())
        });
        (report.proved, report.proof_refusal) = (checked.is_ok(), checked.err());
    }
    if options.method != Some(Method::Equivalence) {
        let budget = options.limits.start_or(if report.proved {
            SEARCH_TIME_ONCE_PROVED
        } else {
            SEARCH_TIME
        });
        let solved = solve(&game, &options.request, &mut budget.meter());
        (report.answer, report.stopped) = (
            solved.as_ref().ok().map(|solved| solved.answer),
            solved.as_ref().err().copied(),
        );
        if let Some(certificate) = solved.ok().and_then(|solved| solved.certificate) {
            let checked = certificate::check(&game, &certificate, &options.limits.start());
            (report.certified, report.certificate_refusal) = (decided(&checked), checked.err());
        }
    }
    report.seconds = begun.elapsed().as_secs_f64();
    report
}

/// Whether a check holds, unless a limit ended it.
fn decided(checked: &Result<(), Refusal>) -> Option<bool> {
    match checked {
        Err(refusal) if refusal.stopped().is_some() => None,
        _ => Some(checked.is_ok()),
    }
}

fn verdict(answer: Option<bool>, cnf_matches: Option<bool>, targets: &[TargetReport]) -> Verdict {
    let answers = || targets.iter().map(|target| target.answer).chain([answer]);
    let differ = [true, false]
        .iter()
        .all(|&value| answers().any(|answer| answer == Some(value)));
    let is_faulty = |target: &TargetReport| {
        target.certified == Some(false) || target.has_properties == Some(false)
    };
    let has_the_answer =
        |target: &TargetReport| target.proved || (answer.is_some() && target.answer == answer);
    if differ || cnf_matches == Some(false) || targets.iter().any(is_faulty) {
        Verdict::Disagree
    } else if cnf_matches.is_some() && targets.iter().all(has_the_answer) {
        Verdict::Agree
    } else {
        Verdict::Undecided
    }
}

fn unsettled(
    answer: Option<bool>,
    cnf_matches: Option<bool>,
    targets: &[TargetReport],
    options: &Options,
) -> Vec<String> {
    let mut open = Vec::new();
    open.extend(answer.is_none().then(|| "the formula's truth".to_owned()));
    open.extend(
        cnf_matches
            .is_none()
            .then(|| "the comparison of the formula with its CNF".to_owned()),
    );
    let wants_proof = options.method != Some(Method::Search);
    let wants_search = matches!(options.method, Some(Method::Search | Method::Both));
    let wants_certificate = options.request.certify && options.method != Some(Method::Equivalence);
    for game in targets {
        let gaps = [
            (wants_proof && !game.proved, "the equivalence proof"),
            (wants_search && game.answer.is_none(), "the blind search"),
            (
                wants_certificate && game.certified != Some(true),
                "the certificate",
            ),
        ];
        open.extend(
            gaps.iter()
                .filter(|(is_open, _)| *is_open)
                .map(|(_, what)| format!("{what} of {}", game.target)),
        );
    }
    open
}

/// Evaluates the formula, compiles it to each target, checks each game, and compares.
///
/// Every game is renamed at random before a solver or a checker sees it.
pub fn verify(formula: &Formula, options: &Options) -> Report {
    let meter = || options.limits.start_or(SEARCH_TIME).meter();
    let truth =
        evaluate(&formula.cnf, options.evaluator, &mut meter()).map(|outcome| outcome.truth);
    let compared = normal_form::check(formula, &mut meter());
    let cnf_matches = decided(&compared);
    let targets: Vec<_> = options
        .targets
        .iter()
        .map(|&target| check_target(&formula.cnf, target, options))
        .collect();
    Report {
        answer: truth.ok(),
        verdict: verdict(truth.ok(), cnf_matches, &targets),
        cnf_matches,
        unsettled: unsettled(truth.ok(), cnf_matches, &targets, options),
        targets,
        stopped: truth.err(),
        cnf_refusal: compared.err(),
    }
}

#[cfg(test)]
mod tests;
