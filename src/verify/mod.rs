//! The main job: evaluate a formula, compile it, check each game, and compare.

use std::time::Duration;

use serde::Serialize;

use crate::api::Reduction;
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Setting};
use crate::base::host::Stopwatch;
use crate::base::input::source::InputLimits;
use crate::base::refusal::Refusal;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::{Cnf, Formula, normal_form};
use crate::game::search::{Request, solve};
use crate::game::{Game, Size};
use crate::reductions::{Target, missing_property};

const SEARCH_TIME: Duration = Duration::from_secs(10);
const SEARCH_TIME_ONCE_PROVED: Duration = Duration::from_secs(1);

/// How [`verify`](crate::verify()) checks each game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// An equivalence proof, and blind search beside it.
    #[default]
    Both,
    /// Blind search alone.
    Search,
    /// An equivalence proof alone.
    Equivalence,
}

/// The settings of [`verify_with`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifySettings {
    /// The default is the built-in reductions to Hex and to geography.
    pub reductions: Vec<Reduction>,
    /// If none is chosen, both are used, and the search counts as a second opinion only.
    pub method: Option<Method>,
    /// Whether to check a certificate for each game that search decides.
    pub certify: bool,
    /// Whether anything in [`Report::unsettled`] makes the verdict undecided.
    pub strict: bool,
    /// The seed by which vertices are renamed before a game is checked.
    pub shuffle: u64,
    /// Without a time limit, each search gets 10 s, or 1 s for a game that is already proved equivalent.
    pub search: SearchLimits,
    /// A game with more vertices than these allow is not built.
    pub limits: InputLimits,
}

impl Default for VerifySettings {
    fn default() -> Self {
        Self {
            reductions: vec![Target::Hex.into(), Target::Geography.into()],
            method: None,
            certify: false,
            strict: false,
            shuffle: 1,
            search: SearchLimits::default(),
            limits: InputLimits::default(),
        }
    }
}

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
    pub too_large: Option<Error>,
    /// Why the equivalence proof was not accepted.
    #[serde(skip)]
    pub proof_refusal: Option<Refusal>,
    /// Why the certificate was not accepted.
    #[serde(skip)]
    pub certificate_refusal: Option<Refusal>,
    /// The property of its target that the graph lacks.
    #[serde(skip)]
    pub breach: Option<String>,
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
    pub cnf_refusal: Option<Refusal>,
}

fn too_large(size: Size, settings: &VerifySettings) -> Option<Error> {
    const BYTES_PER_ELEMENT: u64 = 48;
    let bytes = size.total().saturating_mul(BYTES_PER_ELEMENT);
    if let Err(cause) = settings.limits.admit_game(size) {
        return Some(cause);
    }
    (bytes > settings.search.memory as u64).then(|| {
        Error::past_limit(format!("it needs about {} MiB", bytes >> 20)).see(Setting::Memory)
    })
}

impl TargetReport {
    /// Builds the game, checks its properties and any proof, and returns it under random names.
    fn build_and_prove(
        &mut self,
        cnf: &Cnf,
        reduction: &Reduction,
        settings: &VerifySettings,
    ) -> Game {
        let instance = reduction.definition().build(cnf);
        let mut limits = settings.search.clone();
        if reduction.gadgets().is_none() {
            // A built-in proof takes no search, so it is bounded by its size and not by the clock.
            limits.time = None;
        }
        let wants_proof = settings.method != Some(Method::Search);
        let hints = wants_proof.then(|| instance.hints(cnf, &limits.start()));
        if !reduction.definition().properties().is_empty() {
            self.breach = missing_property(reduction.definition(), &*instance);
            self.has_properties = Some(self.breach.is_none());
        }
        let named = instance.game().clone();
        drop(instance);
        let (game, renaming) = named.shuffled(settings.shuffle);
        drop(named);
        if let Some(hints) = hints {
            let checked = hints.and_then(|mut hints| {
                hints.rename(&renaming);
                hints.check(cnf, &game, &limits.start())
            });
            self.proved = checked.is_ok();
            self.proof_refusal = checked.err();
        }
        game
    }

    fn search(&mut self, game: &Game, settings: &VerifySettings) {
        let budget = settings.search.start_or(if self.proved {
            SEARCH_TIME_ONCE_PROVED
        } else {
            SEARCH_TIME
        });
        let request = Request {
            certify: settings.certify,
            ..Request::default()
        };
        let solved = match solve(game, &request, &mut budget.meter()) {
            Ok(solved) => solved,
            Err(stop) => return self.stopped = Some(stop),
        };
        self.answer = Some(solved.answer);
        if let Some(certificate) = solved.certificate {
            let checked = certificate.check(game, &settings.search.start());
            self.certified = decided(&checked);
            self.certificate_refusal = checked.err();
        }
    }
}

fn check_target(cnf: &Cnf, reduction: &Reduction, settings: &VerifySettings) -> TargetReport {
    let (begun, size) = (Stopwatch::start(), reduction.definition().size(cnf));
    let mut report = TargetReport {
        target: reduction.target(),
        size,
        answer: None,
        proved: false,
        certified: None,
        has_properties: None,
        seconds: 0.0,
        stopped: settings.search.interrupted().then_some(Stop::Interrupted),
        too_large: too_large(size, settings),
        proof_refusal: None,
        certificate_refusal: None,
        breach: None,
    };
    if report.too_large.is_some() || report.stopped.is_some() {
        return report;
    }
    let game = report.build_and_prove(cnf, reduction, settings);
    if settings.method != Some(Method::Equivalence) {
        report.search(&game, settings);
    }
    report.seconds = begun.seconds();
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
    settings: &VerifySettings,
) -> Vec<String> {
    let mut open = Vec::new();
    open.extend(answer.is_none().then(|| "the formula's truth".to_owned()));
    open.extend(
        cnf_matches
            .is_none()
            .then(|| "the comparison of the formula with its CNF".to_owned()),
    );
    let wants_proof = settings.method != Some(Method::Search);
    let wants_search = matches!(settings.method, Some(Method::Search | Method::Both));
    let wants_certificate = settings.certify && settings.method != Some(Method::Equivalence);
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
pub fn verify_with(formula: &Formula, settings: &VerifySettings) -> Report {
    let meter = || settings.search.start_or(SEARCH_TIME).meter();
    let truth = evaluate(&formula.cnf, Evaluator::Auto, &mut meter()).map(|outcome| outcome.truth);
    let compared = normal_form::check(formula, &mut meter());
    let (answer, cnf_matches) = (truth.ok(), decided(&compared));
    let check = |reduction| check_target(&formula.cnf, reduction, settings);
    let targets: Vec<_> = settings.reductions.iter().map(check).collect();
    let unsettled = unsettled(answer, cnf_matches, &targets, settings);
    let verdict = match verdict(answer, cnf_matches, &targets) {
        Verdict::Agree if settings.strict && !unsettled.is_empty() => Verdict::Undecided,
        verdict => verdict,
    };
    Report {
        answer,
        verdict,
        cnf_matches,
        targets,
        unsettled,
        stopped: truth.err(),
        cnf_refusal: compared.err(),
    }
}

#[cfg(test)]
mod tests;
