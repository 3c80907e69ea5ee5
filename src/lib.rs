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
    not(all(feature = "play", feature = "tangled")),
    allow(dead_code, unused_imports, reason = "shared modules have parts that only a feature uses")
)]

mod api;
mod audit;
mod bench;
mod budget;
mod certificate;
mod chart;
mod claim;
mod cli;
mod draw;
mod encode;
mod equivalence;
mod error;
mod evaluate;
mod explain;
#[cfg(test)]
mod forgeries;
mod format;
mod formula;
mod gadgets;
mod game;
mod generate;
mod options;
mod output;
#[cfg(feature = "play")]
mod play;
mod process;
mod reduce;
mod refusal;
mod rng;
mod solve;
mod strategy;
mod suite;
#[cfg(feature = "tangled")]
mod tangled;
#[cfg(test)]
mod testing;
mod verify;

pub use api::{
    Advice, Claim, Evaluation, Game, Input, MoveResult, Proof, Solution, Strategy, check, check_with, compile,
    compile_with_proof, evaluate, read, size, solve, write,
};
pub use budget::Stop;
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::Error;
pub use formula::Formula;
pub use game::{Kind, Player};
pub use options::{Method, Options};
pub use reduce::{Size, Target};
pub use refusal::Refusal;
pub use verify::{Report, TargetReport, Verdict, verify};
