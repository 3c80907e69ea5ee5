//! Evaluating, compiling, solving, checking and verifying.

use gadgetry::{
    Claim, ConvertSettings, Engine, EvaluateSettings, Method, Output, SolveSettings, Stop,
    TargetReport, Verdict, VerifySettings,
};
use pyo3::prelude::*;

use crate::errors::{OrRaise, bad_settings};
use crate::formula::Formula;
use crate::game::{Game, Handle, Proof};
use crate::running::{Incidents, aside};
use crate::settings::{Limits, Way, at_most_vertices, output, unknown};

/// The answer for a formula, a built-in game or a game of the user's own.
#[derive(Default, IntoPyObject)]
pub struct Solution {
    pub answer: Option<bool>,
    pub stopped: Option<String>,
    /// Each move, and whether it wins.
    pub moves: Vec<(Py<PyAny>, Option<bool>)>,
    pub line: Option<Vec<Py<PyAny>>>,
    pub values: Vec<(String, bool)>,
    pub certificate: Option<Proof>,
    pub nodes: u64,
    pub seconds: f64,
}

fn in_words(stop: Option<Stop>) -> Option<String> {
    stop.map(|stop| stop.to_string())
}

#[pyfunction]
pub fn evaluate(py: Python, formula: &Formula, limits: Limits) -> PyResult<Solution> {
    let mut settings = EvaluateSettings::default();
    settings.limits = limits.search()?;
    let found = aside(py, &settings.limits, || {
        gadgetry::evaluate_with(&formula.0, &settings)
    })?;
    Ok(Solution {
        answer: found.answer,
        stopped: in_words(found.stopped),
        values: found.values,
        nodes: found.nodes,
        seconds: found.seconds,
        ..Solution::default()
    })
}

fn named<T: Copy>(what: &str, name: &str, table: &[(&str, T)]) -> PyResult<T> {
    let row = table.iter().find(|(known, _)| *known == name);
    let known = || table.iter().map(|(known, _)| known);
    row.map(|&(_, value)| value)
        .ok_or_else(|| unknown(what, name, known()))
}

const ENGINES: &[(&str, Engine)] = &[
    ("auto", Engine::Auto),
    ("naive", Engine::Naive),
    ("no-table", Engine::NoTable),
    ("retrograde", Engine::Retrograde),
    ("learning", Engine::Learning),
    ("connections", Engine::Connections),
];

const METHODS: &[(&str, Method)] = &[
    ("both", Method::Both),
    ("search", Method::Search),
    ("equivalence", Method::Equivalence),
];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted {
    pub moves: bool,
    pub line: bool,
    pub certificate: bool,
    pub engine: String,
}

fn best_line(
    game: &gadgetry::Game,
    settings: &SolveSettings,
) -> gadgetry::Result<Option<Vec<u32>>> {
    let subject = gadgetry::teach::Subject::game(game.clone());
    let play = gadgetry::teach::best_play(&subject, &[], &settings.limits)?;
    let moves = play.moves.iter().map(|&(_, made)| made);
    Ok(play.winner.is_ok().then(|| moves.collect()))
}

#[pyfunction]
pub fn solve(py: Python, game: &Game, wanted: Wanted, limits: Limits) -> PyResult<Solution> {
    let mut settings = SolveSettings::default();
    settings.limits = limits.search()?;
    settings.moves = wanted.moves;
    settings.certificate = wanted.certificate;
    settings.engine = named("engine", &wanted.engine, ENGINES)?;
    let found = aside(py, &settings.limits, || {
        gadgetry::solve_with(&game.0, &settings)
    })?
    .or_raise()?;
    let line = if wanted.line && found.answer.is_some() {
        aside(py, &settings.limits, || best_line(&game.0, &settings))?.or_raise()?
    } else {
        None
    };
    let number = |made: u32| pyo3::types::PyInt::new(py, made).into_any().unbind();
    Ok(Solution {
        answer: found.answer,
        stopped: in_words(found.stopped),
        moves: found
            .moves
            .iter()
            .map(|one| (number(one.played), one.wins))
            .collect(),
        line: line.map(|line| line.into_iter().map(number).collect()),
        certificate: found.certificate.map(Proof),
        nodes: found.nodes,
        seconds: found.seconds,
        ..Solution::default()
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Compiling {
    to: Way,
    proof: bool,
    shuffle: Option<u64>,
    depth: Option<usize>,
    max_vertices: Option<usize>,
}

#[pyfunction]
pub fn compile(py: Python, source: Handle, asked: Compiling) -> PyResult<(Handle, Option<Proof>)> {
    let mut settings = ConvertSettings::default();
    settings.compile.proof = asked.proof;
    settings.compile.shuffle = asked.shuffle;
    settings.compile.limits = at_most_vertices(asked.max_vertices);
    settings.depth = asked.depth;
    let to = match &asked.to {
        Way::Name(name) => output(name)?,
        gadgets => Output::Target(settings.reduction.insert(gadgets.reduction()?).target()),
    };
    if to == Output::Lp {
        return Err(bad_settings(
            "only the command writes integer programs".to_owned(),
        ));
    }
    // An audit may compile thousands of formulas a second, which is too often to start a thread.
    let incidents = Incidents::watch(&mut settings.compile.search);
    let converted = py.detach(|| gadgetry::convert(source.input(), to, &settings));
    incidents.raise_fatal()?;
    let converted = converted.or_raise()?;
    let made = match (converted.game(), converted.formula()) {
        (Some(game), _) => Handle::of_game(py, game.clone())?,
        (_, formula) => Handle::of_formula(py, formula.expect("it is no program").clone())?,
    };
    Ok((made, converted.proof().cloned().map(Proof)))
}

#[derive(IntoPyObject)]
pub struct Check {
    holds: Option<bool>,
    answer: Option<bool>,
    reason: Option<String>,
}

#[pyfunction]
pub fn check(
    py: Python,
    game: &Game,
    proof: &Proof,
    formula: Option<&Formula>,
    limits: Limits,
) -> PyResult<Check> {
    let (limits, formula) = (limits.search()?, formula.map(|formula| &formula.0));
    let checked = aside(py, &limits, || {
        gadgetry::check_with(&game.0, &proof.0, formula, &limits)
    })?;
    Ok(Check {
        holds: match &checked {
            Err(refusal) if refusal.stopped().is_some() => None,
            _ => Some(checked.is_ok()),
        },
        answer: match checked {
            Ok(Claim::Answer(answer)) => Some(answer),
            _ => None,
        },
        reason: checked.err().map(|refusal| refusal.to_string()),
    })
}

#[pyfunction]
pub fn find_proof(
    py: Python,
    game: &Game,
    formula: &Formula,
    limits: Limits,
) -> PyResult<(Option<Proof>, Option<String>)> {
    let limits = limits.search()?;
    let found = aside(py, &limits, || {
        gadgetry::find_proof(&game.0, &formula.0, &limits)
    })?;
    Ok(match found {
        Ok(proof) => (Some(Proof(proof)), None),
        Err(refusal) => (None, Some(refusal.to_string())),
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Verifying {
    to: Vec<Way>,
    method: Option<String>,
    certify: bool,
    strict: bool,
    max_vertices: Option<usize>,
}

#[derive(IntoPyObject)]
struct Outcome {
    target: &'static str,
    vertices: u64,
    edges: u64,
    answer: Option<bool>,
    proved: bool,
    certified: Option<bool>,
    remarks: Vec<String>,
    seconds: f64,
}

impl From<TargetReport> for Outcome {
    fn from(report: TargetReport) -> Self {
        let remarks = [
            report
                .too_large
                .map(|error| format!("it was not built: {error}")),
            report
                .stopped
                .map(|stop| format!("the search was stopped: {stop}")),
            report
                .proof_refusal
                .map(|why| format!("the proof was not accepted: {why}")),
            report
                .certificate_refusal
                .map(|why| format!("the certificate was not accepted: {why}")),
            report.breach,
        ];
        Self {
            target: report.target.name(),
            vertices: report.size.vertices,
            edges: report.size.edges,
            answer: report.answer,
            proved: report.proved,
            certified: report.certified,
            remarks: remarks.into_iter().flatten().collect(),
            seconds: report.seconds,
        }
    }
}

#[derive(IntoPyObject)]
pub struct Verification {
    verdict: &'static str,
    answer: Option<bool>,
    cnf_matches: Option<bool>,
    targets: Vec<Outcome>,
    unsettled: Vec<String>,
}

#[pyfunction]
pub fn verify(
    py: Python,
    formula: &Formula,
    asked: Verifying,
    limits: Limits,
) -> PyResult<Verification> {
    let mut settings = VerifySettings::default();
    let reductions = asked.to.iter().map(Way::reduction);
    settings.reductions = reductions.collect::<PyResult<_>>()?;
    if settings.reductions.is_empty() {
        return Err(bad_settings(
            "`to` names no game, so there is nothing to verify".to_owned(),
        ));
    }
    let method = |name: &str| named("method", name, METHODS);
    settings.method = asked.method.as_deref().map(method).transpose()?;
    settings.certify = asked.certify;
    settings.strict = asked.strict;
    settings.search = limits.search()?;
    settings.limits = at_most_vertices(asked.max_vertices);
    let report = aside(py, &settings.search, || {
        gadgetry::verify_with(&formula.0, &settings)
    })?;
    Ok(Verification {
        verdict: match report.verdict {
            Verdict::Agree => "agree",
            Verdict::Disagree => "disagree",
            _ => "undecided",
        },
        answer: report.answer,
        cnf_matches: report.cnf_matches,
        targets: report.targets.into_iter().map(Outcome::from).collect(),
        unsettled: report.unsettled,
    })
}
