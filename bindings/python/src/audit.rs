//! Auditing a Python function, a gadget file or a built-in reduction.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use gadgetry::audit::{Audit, Counterexample, Fault, Product, Report, Settings, Source, Subject};
use gadgetry::{ErrorKind, Rules, Shard};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{OrRaise, exception};
use crate::game::{Game, Handle};
use crate::rules::Position;
use crate::running::{Incidents, aside};
use crate::settings::{Limits, Way, choice, kind, output, seconds};

/// The library's own default, which a bound on steps would otherwise replace.
const TIME_FOR_A_CASE: Duration = Duration::from_secs(2);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Auditing {
    source: Option<String>,
    target: Option<String>,
    assume: Vec<String>,
    claims: Vec<String>,
    budget: f64,
    strict: bool,
    prove: bool,
    up_to: Option<[usize; 2]>,
    all_signs: bool,
    largest: usize,
    seed: u64,
    shard: Option<String>,
    replay: Option<Handle>,
}

impl Auditing {
    fn settings(&self, limits: &Limits) -> PyResult<Settings> {
        let mut settings = Settings::default();
        settings.from = self.source.as_deref().map(kind).transpose()?;
        settings.to = self.target.as_deref().map(output).transpose()?;
        for name in &self.assume {
            settings.assumptions.push(choice("assumption", name)?);
        }
        for claim in &self.claims {
            settings.claims.push(claim.parse().or_raise()?);
        }
        settings.budget = seconds("budget", self.budget)?;
        settings.strict = self.strict;
        settings.prove = self.prove;
        settings.up_to = self.up_to;
        settings.all_signs = self.all_signs;
        settings.largest = self.largest;
        settings.seed = self.seed;
        settings.shard = self
            .shard
            .as_deref()
            .map(Shard::parse)
            .transpose()
            .or_raise()?;
        settings.limits = limits.search()?;
        Ok(settings)
    }

    fn run(&self, subject: Subject, settings: Settings) -> gadgetry::Result<Report> {
        let audit = Audit::new(subject, settings)?;
        match &self.replay {
            None => audit.run(),
            Some(Handle::Formula(formula)) => {
                audit.replay(&Source::Formula(formula.get().0.clone()))
            }
            Some(Handle::Game(game)) => audit.replay(&Source::Game(game.get().0.clone())),
        }
    }
}

/// A function that takes a handle, and returns a game's handle or a position.
struct Function {
    callable: Py<PyAny>,
    incidents: Arc<Incidents>,
}

impl Function {
    fn call(&self, source: impl FnOnce(Python) -> PyResult<Handle>) -> Result<Product, String> {
        Python::attach(|py| {
            let called = source(py).and_then(|source| self.callable.bind(py).call1((source,)));
            let made = called.map_err(|error| self.incidents.record(py, error))?;
            Ok(match made.cast::<Game>() {
                Ok(game) => game.get().0.clone().into(),
                Err(_) => Position::start(&made, &self.incidents).into(),
            })
        })
    }

    fn subject(&self, reads_games: bool) -> Subject<'_> {
        if reads_games {
            Subject::game_map(|game| self.call(|py| Handle::of_game(py, game.clone())))
        } else {
            Subject::formula_map(|formula| self.call(|py| Handle::of_formula(py, formula.clone())))
        }
    }

    /// The exception to raise for a counterexample, if it shows a slip in the code and not in the proof.
    fn slip(&self, py: Python, found: &Counterexample) -> Option<Py<PyAny>> {
        let Fault::Broken(error) = &found.fault else {
            return None;
        };
        let raised = self.incidents.raised_behind(error);
        let broken_promise =
            || (error.kind() == ErrorKind::Rules).then(|| exception(error.clone()));
        Some(raised.or_else(broken_promise)?.into_value(py).into_any())
    }
}

#[pyclass(frozen, module = "gadgetry._native")]
pub struct Evidence(Counterexample);

#[pymethods]
impl Evidence {
    fn save(&self, folder: PathBuf) -> PyResult<()> {
        self.0.save(folder).map(drop).or_raise()
    }
}

#[derive(IntoPyObject)]
struct Finding {
    source: Handle,
    source_text: String,
    game: Option<Game>,
    position: Option<Py<PyAny>>,
    expected: bool,
    found: Option<bool>,
    cause: String,
    line: Vec<Py<PyAny>>,
    is_minimal: bool,
    is_certified: bool,
    text: String,
    evidence: Evidence,
}

/// The moves' own names, for a line that is given by places among the legal moves.
fn names_along(py: Python, start: &Position, places: &[u32]) -> Vec<Py<PyAny>> {
    let mut position = start.clone();
    let mut follow = |&place: &u32| {
        let made = position.moves().into_iter().nth(place as usize)?;
        position.play(&made);
        Some(made.name(py))
    };
    places.iter().map_while(&mut follow).collect()
}

impl Finding {
    fn of(py: Python, found: Counterexample) -> PyResult<Self> {
        let position = found
            .own_game
            .as_ref()
            .and_then(|own| own.position::<Position>());
        let labels = found.turns.iter().map(|turn| PyString::new(py, &turn.name));
        Ok(Self {
            source: match found.source.clone() {
                Source::Formula(formula) => Handle::of_formula(py, formula)?,
                Source::Game(game) => Handle::of_game(py, game)?,
                _ => unreachable!("only formulas and games are asked for"),
            },
            source_text: found.describe_source(),
            game: found.game.clone().map(Game),
            position: position.map(|position| position.object(py)),
            expected: found.expected,
            found: match found.fault.is_wrong_winner() {
                true => Some(!found.expected),
                false => found.certified_answer,
            },
            cause: found.fault.to_string(),
            line: match position {
                Some(start) => names_along(py, start, &found.line),
                None => labels.map(|label| label.into_any().unbind()).collect(),
            },
            is_minimal: found.is_minimal,
            is_certified: found.certified_answer.is_some(),
            text: found.to_string(),
            evidence: Evidence(found),
        })
    }
}

#[derive(IntoPyObject)]
pub struct Outcome {
    verdict: String,
    true_cases: u64,
    false_cases: u64,
    undecided: u64,
    random_cases: u64,
    covered: Vec<(usize, usize)>,
    unsettled: Vec<String>,
    seconds: f64,
    text: String,
    counterexample: Option<Finding>,
    exception: Option<Py<PyAny>>,
}

impl Outcome {
    fn of(py: Python, report: Report, exception: Option<Py<PyAny>>) -> PyResult<Self> {
        Ok(Self {
            verdict: report.verdict.to_string(),
            true_cases: report.true_cases,
            false_cases: report.false_cases,
            undecided: report.undecided,
            random_cases: report.random_cases,
            covered: report.covered.iter().map(|&level| level.into()).collect(),
            unsettled: report.unsettled.iter().map(ToString::to_string).collect(),
            seconds: report.seconds,
            text: report.to_string(),
            counterexample: report
                .counterexample
                .map(|found| Finding::of(py, found))
                .transpose()?,
            exception,
        })
    }
}

fn audit_function(
    py: Python,
    callable: Py<PyAny>,
    asked: &Auditing,
    mut settings: Settings,
) -> PyResult<Outcome> {
    settings.limits.time.get_or_insert(TIME_FOR_A_CASE);
    let incidents = Incidents::watch(&mut settings.limits);
    let function = Function {
        callable,
        incidents,
    };
    let report = py.detach(|| asked.run(function.subject(settings.from.is_some()), settings));
    function.incidents.raise_fatal()?;
    let report = report.or_raise()?;
    let found = report.counterexample.as_ref();
    let exception = found.and_then(|found| function.slip(py, found));
    Outcome::of(py, report, exception)
}

#[pyfunction]
pub fn audit(
    py: Python,
    reduction: &Bound<PyAny>,
    asked: Auditing,
    limits: Limits,
) -> PyResult<Outcome> {
    let mut settings = asked.settings(&limits)?;
    if reduction.is_callable() {
        return audit_function(py, reduction.clone().unbind(), &asked, settings);
    }
    let gadgets = match reduction.extract()? {
        Way::Gadgets(gadgets) => Some(gadgets.get().0.clone()),
        Way::Name(name) => {
            settings.to = Some(output(&name)?);
            None
        }
    };
    let limits = settings.limits.clone();
    let job = || {
        asked.run(
            gadgets.map_or_else(Subject::built_in, Subject::gadgets),
            settings,
        )
    };
    Outcome::of(py, aside(py, &limits, job)?.or_raise()?, None)
}
