//! Runs the reduction on one input, and compares what comes out with what went in.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::settings::admit_claims;
use super::subject::Form;
use super::{Audit, Case, OwnGame, Product};
use crate::base::budget::{Meter, SearchLimits, Stop};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::output::{scratch_folder, written};
use crate::base::process::{Reply, Solver};
use crate::base::rng::Rng;
use crate::files::Format;
use crate::files::program::{Mishap, Printed, Program};
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::{Cnf, Formula};
use crate::game::search::{Request, solve};
use crate::game::{Game, LabelledGame, Move, Position};
use crate::reductions::Reduction;
use crate::reductions::gadgets::Gadgets;
use crate::{api, reductions};

const PROGRAM_TIME: Duration = Duration::from_secs(5);
const SEARCH_TIME: Duration = Duration::from_secs(2);

/// What is wrong with a reduction on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The game has the other answer.
    Winner,
    /// It has the other answer once the first variables are given these values.
    Choice(Vec<(String, bool)>),
    /// The game breaks a claim, as the text says.
    Claim(String),
    /// The reduction or the solver returned an error, crashed, hung, or gave something else than
    /// was asked for, as the error says.
    Broken(Error),
}

impl Fault {
    /// Whether the solver found the other answer, with or without choices.
    pub fn is_wrong_winner(&self) -> bool {
        matches!(self, Self::Winner | Self::Choice(_))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Winner => "the game has the wrong winner",
            Self::Choice(_) => "a choice in the game does not match that value in the formula",
            Self::Claim(cause) => cause,
            Self::Broken(error) => return error.fmt(f),
        })
    }
}

/// What the reduction made.
#[derive(Clone, Debug, Default)]
pub(super) struct Made {
    pub game: Option<LabelledGame>,
    pub own_game: Option<OwnGame>,
    /// The moves that have been made in it.
    pub opening: Vec<Move>,
    /// What a command printed.
    pub printed: Option<Vec<u8>>,
    pub complaint: String,
}

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub case: Case,
    pub fault: Fault,
    /// The input's answer, after any choices.
    pub expected: bool,
    pub output: Made,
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

fn broken<T>(cause: impl Into<Error>) -> Result<T, Halt> {
    Err(Halt::Fault(Fault::Broken(cause.into())))
}

fn unrunnable(cause: String) -> Halt {
    Halt::Unrunnable(Error::io(cause))
}

/// Runs the user's code. A panic there is a fault of this input, which can then be shown.
fn guarded<T>(run: impl FnOnce() -> T) -> Result<T, Halt> {
    catch_unwind(AssertUnwindSafe(run)).or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(panic.downcast_ref::<&str>().copied());
        broken(format!("your code panics: {}", message.unwrap_or_default()))
    })
}

/// Every choice of the first variables if there are few, and otherwise one of each length.
fn choices(cnf: &Cnf, seed: u64) -> Vec<Vec<bool>> {
    let lengths = 1..=cnf.num_variables();
    if cnf.num_variables() <= 2 {
        let mut all = Vec::new();
        for length in lengths {
            let values = |bits: usize| (0..length).map(|var| bits >> var & 1 == 0).collect();
            all.extend((0..1 << length).map(values));
        }
        return all;
    }
    let digest = cnf.clauses().literals().iter().fold(0u64, |sum, lit| {
        sum.wrapping_mul(31).wrapping_add(lit.index() as u64)
    });
    let mut rng = Rng::keyed([seed, digest, 2, 0]);
    let values: Vec<bool> = lengths.clone().map(|_| rng.coin()).collect();
    lengths.map(|length| values[..length].to_vec()).collect()
}

impl Audit<'_> {
    fn program_limits(&self) -> SearchLimits {
        let mut limits = self.settings.limits.clone();
        limits.time.get_or_insert(PROGRAM_TIME);
        limits
    }

    /// The cases run side by side, so each has one thread.
    pub(super) fn meter(&self) -> Meter {
        let mut limits = self.settings.limits.clone();
        if limits.steps.is_none() {
            limits.time.get_or_insert(SEARCH_TIME);
        }
        if limits.threads <= 1 {
            // Under any bound on steps, a solver's methods take turns without threads of their own.
            limits.steps.get_or_insert(u64::MAX);
        }
        limits.threads = 1;
        limits.start().meter()
    }

    /// The solver sees the position under random names.
    fn first_wins(&self, game: &Game, opening: &[Move]) -> Result<bool, Stop> {
        let position = Position::after(game, opening).expect("the opening is legal");
        let rest = position
            .remaining_game()
            .expect("only Hex and geography have openings");
        let (renamed, _) = rest.shuffled(self.scope.seed);
        let solved = solve(&renamed, &Request::default(), &mut self.meter())?;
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

    pub(super) fn program<'s>(&self, script: &'s str) -> Program<'s> {
        Program {
            script,
            wanted: self.settings.kind(),
            limits: self.program_limits(),
            input_limits: self.settings.input_limits,
        }
    }

    fn run_command(&self, script: &str, case: &Case, output: &mut Made) -> Result<(), Halt> {
        let mut printed = Printed::default();
        let made = self.program(script).run(&case.text(), &mut printed);
        (output.printed, output.complaint) = (Some(printed.output), printed.complaint);
        output.game = made.map_err(|mishap| match mishap {
            Mishap::Unrunnable(error) => Halt::Unrunnable(error),
            Mishap::Broken(error) | Mishap::PastLimit(error) => Halt::Fault(Fault::Broken(error)),
            Mishap::Interrupted => Halt::Undecided,
        })?;
        Ok(())
    }

    fn accept(
        &self,
        call: impl FnOnce() -> Result<Product, String>,
        output: &mut Made,
    ) -> Result<(), Halt> {
        let settings = &self.settings;
        match (guarded(call)?, settings.kind()) {
            (Err(cause), _) => return broken(format!("the reduction fails: {cause}")),
            (Ok(Product::Game(game)), Some(wanted)) if game.kind() != wanted => {
                return broken(format!("the reduction makes {}, not {wanted}", game.kind()));
            }
            (Ok(Product::Game(game)), _) => output.game = Some(game.0),
            (Ok(Product::Own(_)), Some(wanted)) => {
                return broken(format!(
                    "the reduction makes a game of its own, not {wanted}"
                ));
            }
            (Ok(Product::Own(_)), _)
                if !settings.claims.is_empty() || settings.solver.is_some() =>
            {
                let cause = "claims and outside solvers need a built-in game, not one of your own";
                return Err(Halt::Unrunnable(Error::bad_settings(cause)));
            }
            (Ok(Product::Own(game)), _) => output.own_game = Some(game),
        }
        Ok(())
    }

    fn reduce(&self, case: &Case, output: &mut Made) -> Result<(), Halt> {
        let target = || self.settings.target().expect("the settings were checked");
        output.game = Some(match (&self.subject.0, case) {
            (Form::Command(script), _) => return self.run_command(script, case, output),
            (Form::BuiltIn, Case::Formula { cnf, .. }) => {
                target().reduction().build(cnf).labelled(cnf)
            }
            (Form::BuiltIn, Case::Game(game)) => {
                let convert = reductions::route(game.kind(), target().kind());
                LabelledGame::bare(convert.expect("the settings were checked")(game))
            }
            (Form::Gadgets(gadgets), Case::Formula { cnf, .. }) => gadgets.build(cnf).labelled(cnf),
            (Form::FormulaMap(map), Case::Formula { cnf, .. }) => {
                return self.accept(|| map(&Formula::from_cnf(cnf.clone())), output);
            }
            (Form::GameMap(map), Case::Game(game)) => {
                let source = api::Game(LabelledGame::bare(game.clone()));
                return self.accept(|| map(&source), output);
            }
            _ => unreachable!("the settings were checked"),
        });
        Ok(())
    }

    /// The solver gets what the command printed, or else the game as JSON.
    fn ask(&self, solver: &Solver, output: &mut Made) -> Result<bool, Halt> {
        let contents = match (&output.printed, &output.game) {
            (None, Some(game)) => written(|out| Format::Json.write(game, out)).into_bytes(),
            (printed, _) => printed.clone().unwrap_or_default(),
        };
        let unwritable = |cause| unrunnable(format!("cannot write the solver's input: {cause}"));
        let folder = scratch_folder().map_err(unwritable)?;
        let file = folder.path().join("game");
        std::fs::write(&file, contents).map_err(unwritable)?;
        let (reply, complaint) = solver
            .run_and_listen(&file, &self.program_limits())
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

    fn own_answer(&self, game: &OwnGame) -> Result<bool, Halt> {
        match guarded(|| game.0.solved(self.meter()))? {
            Ok(winner) => Ok(winner.is_first()),
            Err(error) if matches!(error.kind(), ErrorKind::Stopped(_)) => Err(Halt::Undecided),
            Err(error) => broken(error),
        }
    }

    fn game_answer(&self, output: &mut Made) -> Result<bool, Halt> {
        if let Some(game) = &output.own_game {
            return self.own_answer(game);
        }
        if let Some(solver) = &self.settings.solver {
            return self.ask(solver, output);
        }
        let labelled = output.game.as_ref().expect("only a solver needs no game");
        Ok(self.first_wins(&labelled.game, &[])?)
    }

    fn check_claims(&self, case: &Case, game: &Game) -> Result<(), Halt> {
        for claim in &self.settings.claims {
            // A function need not say beforehand what it makes.
            admit_claims(game.kind()).map_err(Halt::Unrunnable)?;
            if let Some(breach) = claim.0.breach(game, None, &case.letters()) {
                return Err(Halt::Fault(Fault::Claim(breach)));
            }
        }
        Ok(())
    }

    /// Each line that the gadgets list for a value must lead to the formula with that value.
    fn check_choices(
        &self,
        gadgets: &Gadgets,
        cnf: &Cnf,
        expected: &mut bool,
        output: &mut Made,
    ) -> Result<(), Halt> {
        let assembly = gadgets.assemble(cnf);
        for values in choices(cnf, self.scope.seed) {
            let Some((game, opening)) = assembly.after_choosing(&values) else {
                let cause = "a line that the gadgets list cannot be played";
                return Err(Halt::Fault(Fault::Claim(cause.to_owned())));
            };
            let truth = self.truth(&cnf.restricted(&values))?;
            if self.first_wins(&game, &opening)? != truth {
                if let Some(labelled) = &mut output.game {
                    labelled.game = game;
                }
                output.opening = opening;
                *expected = truth;
                let names = cnf.variables().map(|(var, _)| cnf.show(var.is(true)));
                return Err(Halt::Fault(Fault::Choice(names.zip(values).collect())));
            }
        }
        Ok(())
    }

    fn compare(&self, case: &Case, expected: &mut bool, output: &mut Made) -> Result<(), Halt> {
        self.reduce(case, output)?;
        let found = self.game_answer(output);
        if found.as_ref().is_ok_and(|found| found != expected) {
            return Err(Halt::Fault(Fault::Winner));
        }
        // A claim can fail on a game that nobody could solve.
        if let Some(labelled) = &output.game {
            self.check_claims(case, &labelled.game)?;
        }
        found?;
        match (self.subject.as_gadgets(), case) {
            (Some(gadgets), Case::Formula { cnf, .. }) if !gadgets.is_mutant() => {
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
        let Ok(mut expected) = answer else {
            return Ok(Judgement::Undecided);
        };
        let mut output = Made::default();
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
