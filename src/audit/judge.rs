//! Runs the reduction on one input, and compares what comes out with what went in.

use std::path::Path;
use std::time::Duration;

use super::case::Case;
use super::{Audit, Subject};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result};
use crate::base::output::{scratch_folder, written};
use crate::base::process::{self, Ending, Reply, Solver};
use crate::base::rng::Rng;
use crate::files::{Contents, Format, LabelledGame};
use crate::formula::Cnf;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::game::search::{Request, solve};
use crate::game::{Game, Move, Position};
use crate::reductions::claim::Claim;
use crate::reductions::gadgets::Gadgets;
use crate::{files as format, reductions as reduce};

const PROGRAM_TIME: Duration = Duration::from_secs(5);
const SEARCH_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The game has the other answer.
    Winner,
    /// It has once the first variables are chosen so.
    Choice(Vec<bool>),
    Claim(String),
    /// The reduction or the solver crashed, hung, or printed nonsense.
    Program(String),
}

/// What the reduction made.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    pub game: Option<LabelledGame>,
    /// The moves that have been made in it.
    pub opening: Vec<Move>,
    /// What a program printed.
    pub printed: Option<Vec<u8>>,
    pub complaint: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub case: Case,
    pub fault: Fault,
    /// The input's answer, after any choices.
    pub expected: bool,
    pub output: Output,
}

pub(super) enum Judgement {
    Agrees(bool),
    Undecided,
    Fails(Box<Failure>),
}

/// Why a case ends before it is seen to agree.
enum Halt {
    Undecided,
    Fault(Fault),
    Unrunnable(Error),
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Undecided
    }
}

fn broken<T>(cause: impl Into<String>) -> Result<T, Halt> {
    Err(Halt::Fault(Fault::Program(cause.into())))
}

/// Every choice of the first variables if there are few, and otherwise one of each length.
fn choices(cnf: &Cnf, seed: u64) -> Vec<Vec<bool>> {
    let lengths = 1..=cnf.num_variables();
    if cnf.num_variables() <= 2 {
        return lengths
            .flat_map(|length| {
                (0..1 << length)
                    .map(move |bits| (0..length).map(|var| bits >> var & 1 == 0).collect())
            })
            .collect();
    }
    let digest = cnf.clauses().literals().iter().fold(0u64, |sum, lit| {
        sum.wrapping_mul(31).wrapping_add(lit.index() as u64)
    });
    let mut rng = Rng::keyed([seed, digest, 2, 0]);
    let values: Vec<bool> = lengths.clone().map(|_| rng.coin()).collect();
    lengths.map(|length| values[..length].to_vec()).collect()
}

impl Audit {
    /// The cases run side by side, so each has one thread.
    pub(super) fn limits(&self, time: Duration) -> SearchLimits {
        SearchLimits {
            time: self.limits.time.or(Some(time)),
            threads: 1,
            ..self.limits.clone()
        }
    }

    pub(super) fn meter(&self) -> crate::base::budget::Meter {
        self.limits(SEARCH_TIME).start().meter()
    }

    /// The solver sees the position under random names.
    fn first_wins(&self, game: &Game, opening: &[Move]) -> Result<bool, Stop> {
        let position = Position::after(game, opening).expect("the opening is legal");
        let solved = solve(
            &position.remaining_game().shuffled(self.scope.seed).0,
            &Request::default(),
            &mut self.meter(),
        )?;
        Ok(position.winner_from(solved.answer).is_first())
    }

    fn truth(&self, cnf: &Cnf) -> Result<bool, Stop> {
        let evaluator = if cnf.num_variables() <= 16 {
            Evaluator::Expansion
        } else {
            Evaluator::Auto
        };
        Ok(evaluate(cnf, evaluator, &mut self.meter())?.truth)
    }

    fn run_program(&self, script: &str, case: &Case, output: &mut Output) -> Result<(), Halt> {
        let limits = self.limits(PROGRAM_TIME);
        let unrunnable = |cause: &dyn std::fmt::Display| {
            Halt::Unrunnable(Error::new(format!("cannot run `{script}`: {cause}")))
        };
        let run =
            process::filter(script, &case.text(), &limits).map_err(|cause| unrunnable(&cause))?;
        output.complaint = run.complaint;
        let printed = output.printed.insert(run.output);
        match run.ending {
            // The shell's codes for a command that is not there, or may not be run.
            Ending::Exited(status) if matches!(status.code(), Some(126 | 127)) => {
                return Err(unrunnable(&output.complaint.trim()));
            }
            Ending::Exited(status) if !status.success() => {
                return broken(format!("the program crashes ({status})"));
            }
            Ending::Exited(_) => {}
            Ending::Flooded => return broken("the program floods its output"),
            Ending::Stopped(Stop::Interrupted | Stop::Steps) => return Err(Halt::Undecided),
            Ending::Stopped(Stop::Memory) => {
                return broken("the program runs out of memory (see --memory)");
            }
            Ending::Stopped(Stop::Time) => {
                let seconds = limits.time.unwrap_or_default().as_secs_f64();
                return broken(format!(
                    "the program hangs: it has not ended after {seconds} s (see --timeout)"
                ));
            }
        }
        let Some(wanted) = self.to else { return Ok(()) };
        let parsed = crate::base::input::source::read_text(&printed[..], &self.reading.limits)
            .and_then(|text| format::parse(&text, Path::new(""), &self.reading));
        match parsed.map(|parsed| parsed.contents) {
            Ok(Contents::Game(game)) if game.game.kind() == wanted => output.game = Some(game),
            Ok(Contents::Game(game)) => {
                return broken(format!(
                    "the program prints {}, not {wanted}",
                    game.game.kind()
                ));
            }
            Err(error)
                if printed
                    .trim_ascii()
                    .first()
                    .is_none_or(|&first| first == b'{') =>
            {
                return broken(format!("the program prints bad JSON: {error}"));
            }
            Err(error) => {
                return broken(format!(
                    "the program prints neither JSON nor another form of game: {error}"
                ));
            }
            Ok(Contents::Formula(_)) => {
                return broken("the program prints neither JSON nor another form of game");
            }
        }
        Ok(())
    }

    fn reduce(&self, case: &Case, output: &mut Output) -> Result<(), Halt> {
        output.game = match (&self.subject, case) {
            (Subject::Program(script), _) => return self.run_program(script, case, output),
            (Subject::BuiltIn(target), Case::Formula { cnf, .. }) => {
                Some(LabelledGame::compiled(target.reduce(cnf), cnf))
            }
            (Subject::BuiltIn(target), Case::Game(game)) => {
                reduce::directly(game, target.kind()).map(LabelledGame::bare)
            }
            (Subject::Gadgets(gadgets), Case::Formula { cnf, .. }) => {
                Some(LabelledGame::assembled(gadgets.assemble(cnf), cnf))
            }
            (Subject::Gadgets(_), Case::Game(_)) => unreachable!("gadgets reduce formulas"),
        };
        Ok(())
    }

    fn ask(&self, solver: &Solver, output: &mut Output) -> Result<bool, Halt> {
        let json = || {
            output
                .game
                .iter()
                .flat_map(|game| written(|out| Format::Json.write(game, out)).into_bytes())
                .collect()
        };
        let unwritable = |cause| {
            Halt::Unrunnable(Error::new(format!(
                "cannot write the solver's input: {cause}"
            )))
        };
        let folder = scratch_folder().map_err(unwritable)?;
        let file = folder.path().join("game");
        std::fs::write(&file, output.printed.clone().unwrap_or_else(json)).map_err(unwritable)?;
        let (reply, complaint) = solver
            .run_and_listen(&file, &self.limits(PROGRAM_TIME))
            .map_err(Halt::Unrunnable)?;
        match reply {
            Reply::Answer(answer) => Ok(answer),
            Reply::GaveUp | Reply::Stopped(_) => Err(Halt::Undecided),
            Reply::Crashed(cause) => {
                output.complaint = complaint;
                broken(format!("the solver crashes ({cause})"))
            }
        }
    }

    fn check_choices(
        &self,
        gadgets: &Gadgets,
        cnf: &Cnf,
        expected: &mut bool,
        output: &mut Output,
    ) -> Result<(), Halt> {
        let assembly = gadgets.assemble(cnf);
        for values in choices(cnf, self.scope.seed) {
            let Some((game, opening)) = assembly.after_choosing(&values) else {
                return Err(Halt::Fault(Fault::Claim(
                    "a line that the gadgets list cannot be played".to_owned(),
                )));
            };
            let truth = self.truth(&cnf.restricted(&values))?;
            if self.first_wins(&game, &opening)? != truth {
                output.game = output
                    .game
                    .take()
                    .map(|labelled| LabelledGame { game, ..labelled });
                (*expected, output.opening) = (truth, opening);
                return Err(Halt::Fault(Fault::Choice(values)));
            }
        }
        Ok(())
    }

    fn compare(&self, case: &Case, expected: &mut bool, output: &mut Output) -> Result<(), Halt> {
        self.reduce(case, output)?;
        let asked = self.solver.as_ref().map(|solver| self.ask(solver, output));
        let game = output.game.as_ref().map(|labelled| &labelled.game);
        let found = match (asked, game) {
            (Some(found), _) => found,
            (None, game) => self
                .first_wins(game.expect("without a solver the game is known"), &[])
                .map_err(Halt::from),
        };
        if found.as_ref().is_ok_and(|found| found != expected) {
            return Err(Halt::Fault(Fault::Winner));
        }
        let breach = |claim: &Claim| claim.breach(game?, None, &case.letters());
        if let Some(breach) = self.claims.iter().find_map(breach) {
            return Err(Halt::Fault(Fault::Claim(breach)));
        }
        match (found?, &self.subject, case) {
            (_, Subject::Gadgets(gadgets), Case::Formula { cnf, .. }) if !gadgets.is_mutant() => {
                self.check_choices(gadgets, cnf, expected, output)
            }
            _ => Ok(()),
        }
    }

    /// Fails only if a program cannot be run at all.
    pub(super) fn judge(&self, case: &Case) -> Result<Judgement> {
        let answer = match case {
            Case::Formula { cnf, .. } => self.truth(cnf),
            Case::Game(game) => self.first_wins(game, &[]),
        };
        let (Ok(mut expected), mut output) = (answer, Output::default()) else {
            return Ok(Judgement::Undecided);
        };
        match self.compare(case, &mut expected, &mut output) {
            Ok(()) => Ok(Judgement::Agrees(expected)),
            Err(Halt::Undecided) => Ok(Judgement::Undecided),
            Err(Halt::Fault(fault)) => Ok(Judgement::Fails(Box::new(Failure {
                case: case.clone(),
                fault,
                expected,
                output,
            }))),
            Err(Halt::Unrunnable(error)) => Err(error),
        }
    }
}
