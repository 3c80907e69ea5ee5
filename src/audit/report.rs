//! What an audit returns.

use std::fmt;

use super::{Claim, Counterexample, Mutant, Plays, Settings};
use crate::base::budget::Stop;
use crate::base::error::counted;
use crate::formula::Formula;
use crate::formula::files::readable;
use crate::reductions::{Target, gadgets};

/// What an audit found. It prints as an account for people, with any counterexample.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The conclusion.
    pub verdict: Verdict,
    /// How many true inputs were judged.
    pub true_cases: u64,
    /// How many false inputs were judged.
    pub false_cases: u64,
    /// How many inputs could not be judged within the limits.
    pub undecided: u64,
    /// How many of all those were random.
    pub random_cases: u64,
    /// The largest sizes up to which every input agreed, as variables and clauses or as vertices
    /// and edges. Only the inputs that the assumptions admit and the shard holds count.
    pub covered: Vec<[usize; 2]>,
    /// The claims that were tested: those of the settings, of the gadgets and of the target.
    pub claims: Vec<Claim>,
    /// If a proof was asked for: how many small formulas its lemmas were checked on, or why there
    /// is none.
    pub proof: Option<Result<usize, Unproved>>,
    /// Whether a command's games play large formulas. That is tried once no small input has failed, if the
    /// command makes geography, edge geography or Hex of a formula.
    pub plays: Option<Plays>,
    /// An input that fails. There is one exactly when the verdict is [`Verdict::Fail`].
    pub counterexample: Option<Counterexample>,
    /// Each edge and vertex of the gadgets, if mutation was asked for and no input failed.
    pub mutants: Option<Vec<Mutant>>,
    /// What was asked for but not established. A pass can rest on less than everything.
    pub unsettled: Vec<Unsettled>,
    /// The time taken.
    pub seconds: f64,
    pub(super) settings: Box<Settings>,
}

/// The conclusion of an audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The game has the formula's answer, for every formula.
    Proved,
    /// No input failed, and both true and false ones were decided, or the one that was replayed.
    Pass,
    /// An input failed.
    Fail,
    /// No input failed, but too little was decided to pass.
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Proved => "proved",
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Undecided => "undecided",
        })
    }
}

/// Something that was asked for but not established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsettled {
    /// The proof for all formulas.
    Proof,
    /// So many inputs were undecided.
    Cases(u64),
    /// Not every input up to this size was seen to agree.
    Coverage([usize; 2]),
    /// The claims, since no input was decided.
    Claims,
    /// Whether so many parts of the gadgets are needed.
    Parts(usize),
}

impl fmt::Display for Unsettled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Proof => f.write_str("the proof for all formulas"),
            Self::Cases(count) => f.write_str(&counted(count as usize, "undecided case")),
            Self::Coverage([wide, long]) => write!(f, "every input up to {wide},{long}"),
            Self::Claims => f.write_str("the claims"),
            Self::Parts(count) => write!(f, "the need for {}", counted(count, "part")),
        }
    }
}

/// Why gadgets were not proved right. None of these shows that they are wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Unproved {
    /// The induction does not cover gadgets that are joined in this way.
    #[non_exhaustive]
    Shape {
        /// The gadget's title.
        gadget: String,
        /// What is unusual about it.
        cause: String,
    },
    /// The checker refused a gadget's lemma.
    #[non_exhaustive]
    Lemma {
        /// The gadget's title.
        gadget: String,
        /// The checker's reason.
        cause: String,
        /// The small formula whose proof it refused.
        formula: Box<Formula>,
        /// The vertex or the line of play that breaks the lemma, in words.
        flaw: Option<String>,
    },
    /// There are no lemmas for this target.
    Target(Target),
    /// A limit was reached.
    Stopped(Stop),
}

impl Unproved {
    pub(crate) fn of(unproved: gadgets::Unproved) -> Self {
        match unproved {
            gadgets::Unproved::Shape { gadget, cause } => Self::Shape {
                gadget,
                cause: cause.to_owned(),
            },
            gadgets::Unproved::Lemma {
                gadget,
                cause,
                formula,
                flaw,
            } => Self::Lemma {
                flaw,
                gadget,
                cause,
                formula: Box::new(Formula::from_cnf(*formula)),
            },
            gadgets::Unproved::Target(target) => Self::Target(target),
            gadgets::Unproved::Stopped(stop) => Self::Stopped(stop),
        }
    }
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape { gadget, cause } => write!(
                f,
                "the induction does not cover the {gadget} gadget: {cause}"
            ),
            Self::Lemma {
                gadget,
                cause,
                formula,
                flaw,
            } => write!(
                f,
                "the lemma of the {gadget} gadget fails on {}: {cause}{}",
                readable::show(&formula.cnf),
                flaw.as_ref()
                    .map_or(String::new(), |flaw| format!("; {flaw}"))
            ),
            Self::Target(target) => write!(
                f,
                "there are lemmas for hex, geography and edge-geography, but not for {target}"
            ),
            Self::Stopped(stop) => stop.fmt(f),
        }
    }
}
