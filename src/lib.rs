//! Compiles quantified Boolean formulas to games, and checks that they agree.
//!
//! ```
//! let formula = "forall x exists y: x <-> y".parse()?;
//! let report = gadgetry::verify(&formula, &gadgetry::Options::default());
//! assert_eq!((report.answer, report.verdict), (Some(true), gadgetry::Verdict::Agree));
//! # Ok::<(), gadgetry::Error>(())
//! ```
//!
//! [`verify`] does the whole job. Its parts are [`read`], [`evaluate`], [`compile`], [`solve`],
//! [`check`] and [`write`](write()), and [`Options`] holds the settings of them all.

#![cfg_attr(
    not(all(feature = "cli", feature = "play", feature = "tangled")),
    allow(
        dead_code,
        unused_imports,
        reason = "shared modules have parts that only a feature uses"
    )
)]

mod api;
pub mod audit;
mod base;
#[cfg(feature = "cli")]
mod cli;
pub(crate) mod files;
#[cfg(test)]
mod forgeries;
mod formula;
mod game;
mod games;
mod options;
pub(crate) mod reductions;
pub mod suite;
pub mod teach;
#[cfg(test)]
mod testing;
mod verify;

pub use crate::base::budget::Stop;
pub use crate::base::error::{Error, ErrorKind, Setting};
pub use crate::base::refusal::Refusal;
pub use crate::reductions::{Size, Target};
pub use api::{
    Advice, Claim, Evaluation, Game, Input, MoveResult, Proof, Solution, Strategy, check,
    check_with, compile, compile_with_proof, evaluate, read, size, solve, write,
};
pub use base::budget::SearchLimits;
pub use base::input::source::InputLimits;
pub use base::output;
pub use base::process::Solver;
pub use base::shard::Shard;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use formula::{Formula, Quantifier};
pub use game::rules::{self, Rules};
pub use game::{Kind, Player};
#[cfg(feature = "tangled")]
pub use games::tangled;
pub use options::{Method, Options};
pub use verify::{Report, TargetReport, Verdict, verify};
