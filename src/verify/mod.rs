//! The main job: evaluate a formula, compile it, check each game, and compare.

use std::time::Duration;

use serde::Serialize;

use crate::api::Reduction;
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Setting};
use crate::base::host::Stopwatch;
use crate::base::input::source::InputLimits;
use crate::base::output::written;
use crate::base::refusal::Refusal;
use crate::files::program::{Mishap, Printed, Program};
use crate::finder;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::files::qdimacs;
use crate::formula::{Cnf, Formula, normal_form};
use crate::game::search::{Request, solve};
use crate::game::{Game, Size};
use crate::reductions::{Target, missing_property};

const PROGRAM_TIME: Duration = Duration::from_secs(60);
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
    /// A shell command that makes each game in place of its reduction, which then only names the target.
    ///
    /// It reads QDIMACS and prints a game, whose proof is then [searched for](crate::find_proof). Without a
    /// time limit it gets 60 s.
    pub program: Option<String>,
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
            program: None,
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
    /// Why [the program](VerifySettings::program) gave no game.
    #[serde(skip)]
    pub program_failure: Option<Error>,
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

    /// As [`Self::build_and_prove`], for the game that a program prints.
    fn run_and_prove(
        &mut self,
        cnf: &Cnf,
        script: &str,
        settings: &VerifySettings,
    ) -> Option<Game> {
        let mut program = Program {
            script,
            wanted: Some(self.target.kind()),
            limits: settings.search.clone(),
            input_limits: settings.limits,
        };
        program.limits.time.get_or_insert(PROGRAM_TIME);
        let mut printed = Printed::default();
        let labelled = match program.run(&written(|out| qdimacs::write(cnf, out)), &mut printed) {
            Ok(made) => made?,
            Err(Mishap::Interrupted) => {
                self.stopped = Some(Stop::Interrupted);
                return None;
            }
            Err(Mishap::Unrunnable(error) | Mishap::PastLimit(error)) => {
                self.program_failure = Some(error);
                return None;
            }
            Err(Mishap::Broken(error)) => {
                let last_words = printed.complaint.lines().next_back();
                let last_words =
                    last_words.map_or(String::new(), |line| format!("; it says: {line}"));
                self.program_failure = Some(error.followed_by(last_words));
                return None;
            }
        };
        self.size = Size::of(&labelled.game);
        let properties = self.target.reduction().properties();
        if !properties.is_empty() {
            let drawing = labelled.drawing.as_ref();
            self.breach = properties
                .iter()
                .find_map(|claim| claim.breach(&labelled.game, drawing, &Vec::new()));
            self.has_properties = Some(self.breach.is_none());
        }
        if settings.method != Some(Method::Search) {
            self.proof_refusal = finder::find(cnf, &labelled, &settings.search.start()).err();
            self.proved = self.proof_refusal.is_none();
        }
        Some(labelled.game.shuffled(settings.shuffle).0)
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
    let begun = Stopwatch::start();
    let size = match settings.program {
        Some(_) => Size::of_graph(0, 0),
        None => reduction.definition().size(cnf),
    };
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
        program_failure: None,
    };
    if report.too_large.is_some() || report.stopped.is_some() {
        return report;
    }
    let game = match &settings.program {
        Some(script) => report.run_and_prove(cnf, script, settings),
        None => Some(report.build_and_prove(cnf, reduction, settings)),
    };
    if let Some(game) = game.filter(|_| settings.method != Some(Method::Equivalence)) {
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
