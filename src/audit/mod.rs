//! Searches for an input that a reduction gets wrong.

mod assumption;
mod case;
mod enumerate;
mod evidence;
mod judge;
mod mutate;
mod random;
mod search;

pub(crate) use assumption::Assumption;
pub(crate) use case::Case;
pub(crate) use enumerate::Level;
pub(crate) use evidence::Evidence;
pub(crate) use judge::{Failure, Fault};
pub(crate) use mutate::{Mutant, Need};
pub(crate) use search::Findings;

use crate::base::budget::SearchLimits;
use crate::base::process::Solver;
use crate::base::shard::Shard;
use crate::files::ReadSettings;
use crate::game::Kind;
use crate::reductions::Target;
use crate::reductions::claim::Claim;
use crate::reductions::gadgets::Gadgets;

/// The reduction under audit.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    BuiltIn(Target),
    Gadgets(Gadgets),
    /// A shell command that reads an input and prints a game.
    Program(String),
}

/// The inputs to try.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// The game that the reduction reads, if it does not read formulas.
    pub from: Option<Kind>,
    pub assumptions: Vec<Assumption>,
    /// Every input up to this size is tried.
    pub up_to: Level,
    /// The most variables, or inner vertices, of a random input.
    pub largest: usize,
    /// Whether negating a variable makes a different formula, rather than a symmetric one.
    pub all_signs: bool,
    pub seed: u64,
    pub shard: Option<Shard>,
}

impl Scope {
    pub fn admits(&self, case: &Case) -> bool {
        self.assumptions
            .iter()
            .all(|assumption| assumption.admits(case))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Audit {
    pub subject: Subject,
    /// `None` if the game is one that only `solver` knows.
    pub to: Option<Kind>,
    pub solver: Option<Solver>,
    pub claims: Vec<Claim>,
    pub scope: Scope,
    /// Its time is for each run of a program or a solver.
    pub limits: SearchLimits,
    pub reading: ReadSettings,
}

#[cfg(test)]
mod tests;
