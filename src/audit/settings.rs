//! What an audit is asked to do, and which requests make no sense.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use itertools::Itertools;

use super::enumerate::Level;
use super::subject::{Form, Subject};
use super::{Assumption, Case};
use crate::api::Output;
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, Result, Setting};
use crate::base::input::source::InputLimits;
use crate::base::process::Solver;
use crate::base::shard::Shard;
use crate::formula::{Lit, Quantifier};
use crate::games::Kind;
use crate::reductions::claim::{self, FORMULA_LETTERS, GAME_LETTERS};
use crate::reductions::{self, Target};

/// Something that every game of a reduction is said to satisfy, besides having the right winner.
///
/// It is parsed from text such as `planar`, `bipartite`, `degree <= 3` or `vertices <= 4n + m + L`.
#[derive(Clone, Debug)]
pub struct Claim(pub(super) claim::Claim);

impl FromStr for Claim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        claim::read::parse(text).map(Self)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.text)
    }
}

/// What to check, on which inputs, and for how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The game that the reduction makes. Gadgets and functions need not say, and nor need a
    /// command whose games only `solver` knows.
    pub to: Option<Output>,
    /// The game that the reduction reads, if it does not read formulas.
    pub from: Option<Kind>,
    /// A program that decides each game in place of our own solver.
    pub solver: Option<Solver>,
    /// What else to check of every game.
    pub claims: Vec<Claim>,
    /// Only the inputs that satisfy all of these are tried.
    pub assumptions: Vec<Assumption>,
    /// How long to search. The default is 30 s.
    pub budget: Duration,
    /// Whether anything [unsettled](super::Report::unsettled) makes the verdict undecided.
    pub strict: bool,
    /// Whether to prove the gadgets right for every formula.
    pub prove: bool,
    /// Whether to remove each edge and vertex of the gadgets in turn, to see which are needed.
    pub mutate: bool,
    /// Every input up to so many variables and clauses, or vertices and edges, is to be tried. The
    /// most is `[5, 12]`. Without it the search aims at `[3, 3]`, or `[4, 4]` for games.
    pub up_to: Option<[usize; 2]>,
    /// Whether a formula counts as new when only the signs of its variables differ.
    pub all_signs: bool,
    /// The most variables, or inner vertices, of a random input: from 1 to 16, and by default 10.
    pub largest: usize,
    /// The seed of the random inputs. The default is 1.
    pub seed: u64,
    /// The part of the inputs to try, if not all.
    pub shard: Option<Shard>,
    /// The time is for each case: by default 5 s for a program and 2 s for a search. Each thread
    /// takes one case at a time.
    pub limits: SearchLimits,
    /// The limits on what a command prints.
    pub input_limits: InputLimits,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            to: None,
            from: None,
            solver: None,
            claims: Vec::new(),
            assumptions: Vec::new(),
            budget: Duration::from_secs(30),
            strict: false,
            prove: false,
            mutate: false,
            up_to: None,
            all_signs: false,
            largest: 10,
            seed: 1,
            shard: None,
            limits: SearchLimits::default(),
            input_limits: InputLimits::default(),
        }
    }
}

pub(super) fn refuse<T>(cause: impl Into<Error>) -> Result<T> {
    Err(Error::bad_settings(cause))
}

/// Refuses to check claims of a game that has no graph of its own.
pub(super) fn admit_claims(kind: Kind) -> Result<()> {
    match kind.is_on_board() {
        true => refuse(format!(
            "a claim is about a graph, and {kind} is played on a board"
        )),
        false => Ok(()),
    }
}

impl Settings {
    pub(super) fn target(&self) -> Option<Target> {
        self.to?.target()
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        self.to?.kind()
    }

    /// Checks the settings, and adds the target and the claims that go without saying.
    pub(super) fn completed_for(mut self, subject: &Subject) -> Result<Self> {
        self.check_subject(subject)?;
        if let Some(gadgets) = subject.as_gadgets() {
            self.to = Some(Output::Target(gadgets.target));
            let stated = gadgets.claims.iter().cloned();
            self.claims.extend(stated.map(Claim));
        }
        if let Some(target) = self.target() {
            let defining = target.reduction().properties();
            self.claims.extend(defining.into_iter().map(Claim));
        }
        self.check_claims(subject)?;
        self.check_inputs()?;
        Ok(self)
    }

    fn check_subject(&self, subject: &Subject) -> Result<()> {
        if (self.prove || self.mutate) && subject.as_gadgets().is_none() {
            return Err(Error::about(
                "{} and {} work on the gadgets of a file, so they need {}",
                [Setting::Prove, Setting::Mutate, Setting::Gadgets],
            ));
        }
        if let Some(from) = self.from.filter(|from| from.is_on_board()) {
            return refuse(format!(
                "an audit tries formulas, graphs and hypergraphs, and {from} is played on a board"
            ));
        }
        let is_built_in = self.target().is_some_and(|target| {
            self.from
                .is_none_or(|from| reductions::route(from, target.kind()).is_some())
        });
        match (&subject.0, self.to) {
            (_, Some(to)) if self.kind().is_none() => refuse(format!("{to} is not a game")),
            (Form::BuiltIn, None) if self.solver.is_some() => Err(Error::about(
                "{} judges the output of {} or {}, or of the built-in reduction {} a target",
                [Setting::Solver, Setting::Run, Setting::Gadgets, Setting::To],
            )),
            (Form::BuiltIn | Form::Command(_), None) if self.solver.is_none() => {
                refuse("the settings must name the game that this reduction makes")
            }
            (Form::BuiltIn, Some(to)) if !is_built_in => {
                let cause = format!("no built-in reduction leads straight to {to} from there");
                refuse(Error::new(cause).advise("give your own with {}", [Setting::Run]))
            }
            (Form::Gadgets(gadgets), Some(to)) if self.target() != Some(gadgets.target) => {
                refuse(format!("these gadgets make {}, not {to}", gadgets.target))
            }
            (Form::Gadgets(_) | Form::FormulaMap(_), _) if self.from.is_some() => {
                refuse("this reduction reads formulas, not games")
            }
            (Form::GameMap(_), _) if self.from.is_none() => {
                refuse("the settings must name the game that this reduction reads")
            }
            _ => Ok(()),
        }
    }

    fn check_claims(&self, subject: &Subject) -> Result<()> {
        let letters = match self.from {
            Some(_) => GAME_LETTERS,
            None => FORMULA_LETTERS,
        };
        for claim in &self.claims {
            if let Some(letter) = claim.0.foreign_letter(letters) {
                return refuse(format!(
                    "{letter} in a claim says nothing of a {}, whose letters are {}",
                    self.input_noun(),
                    letters.chars().join(", ")
                ));
            }
        }
        if let Some(kind) = self.kind().filter(|_| !self.claims.is_empty()) {
            admit_claims(kind)?;
        }
        let is_game_unread = self.to.is_none() && matches!(subject.0, Form::Command(_));
        if is_game_unread && !self.claims.is_empty() {
            return Err(Error::about(
                "a claim is about a graph, so it needs {}",
                [Setting::To],
            ));
        }
        Ok(())
    }

    fn check_inputs(&self) -> Result<()> {
        let is_idle = |assumption: &&Assumption| !assumption.concerns(self.from);
        let assumes = |assumption| self.assumptions.contains(&assumption);
        if let Some(idle) = self.assumptions.iter().find(is_idle) {
            let input = self.from.map_or("a formula", Kind::name);
            let name = idle.name();
            let cause = format!("{{}} {name} says nothing of {input}");
            Err(Error::about(&cause, [Setting::Assume]))
        } else if assumes(Assumption::ExistsLast) && assumes(Assumption::ForallLast) {
            refuse("no prefix ends with both quantifiers")
        } else if self.up_to.is_some_and(|[wide, long]| wide > 5 || long > 12) {
            refuse("every input can be tried only up to 5,12")
        } else if !(1..=16).contains(&self.largest) {
            refuse("the largest random input must be from 1 to 16")
        } else {
            Ok(())
        }
    }

    pub(super) fn input_noun(&self) -> &'static str {
        match self.from {
            Some(_) => "game",
            None => "formula",
        }
    }

    pub(super) fn scope(&self) -> Scope {
        let usual = if self.from.is_some() { [4, 4] } else { [3, 3] };
        Scope {
            from: self.from,
            assumptions: self.assumptions.clone(),
            up_to: self.up_to.unwrap_or(usual),
            largest: self.largest,
            all_signs: self.all_signs,
            seed: self.seed,
            shard: self.shard,
        }
    }
}

/// The part of the settings that says which inputs to try.
#[derive(Clone, Debug)]
pub(super) struct Scope {
    pub from: Option<Kind>,
    pub assumptions: Vec<Assumption>,
    pub up_to: Level,
    pub largest: usize,
    pub all_signs: bool,
    pub seed: u64,
    pub shard: Option<Shard>,
}

impl Scope {
    pub fn admits(&self, case: &Case) -> bool {
        self.assumptions.iter().all(|one| one.admits(case))
    }

    pub fn admits_prefix(&self, prefix: &[Quantifier]) -> bool {
        self.assumptions.iter().all(|one| one.admits_prefix(prefix))
    }

    pub fn admits_clause(&self, clause: &[Lit]) -> bool {
        self.assumptions.iter().all(|one| one.admits_clause(clause))
    }
}
