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
    not(all(
        feature = "cli",
        feature = "images",
        feature = "play",
        feature = "tangled"
    )),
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
#[allow(
    clippy::field_reassign_with_default,
    unreachable_patterns,
    reason = "it is written as an outside program would be, to which our types are non-exhaustive"
)]
mod cli;
mod files;
mod finder;
#[cfg(test)]
mod forgeries;
mod formula;
mod game;
mod games;
mod options;
mod reductions;
pub mod suite;
pub mod synthesis;
pub mod teach;
#[cfg(test)]
mod testing;
mod verify;

pub use api::{
    Advice, Claim, Compilation, CompileSettings, ConvertSettings, Converted, Dimensions,
    EvaluateSettings, Evaluation, Gadgets, Game, Input, MoveResult, Output, Position, Proof,
    Reduction, Solution, SolveSettings, Strategy, check, check_with, compile_with, convert,
    converted_size, evaluate_with, find_proof, formulas_in, read_text, read_text_from, size,
    solve_with,
};
pub use base::budget::{Heartbeat, SearchLimits, Stop};
pub use base::error::{Error, ErrorKind, Result, Setting};
pub use base::input::source::InputLimits;
pub use base::output;
pub use base::process::Solver;
pub use base::refusal::Refusal;
pub use base::shard::Shard;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
#[cfg(feature = "cli")]
pub use cli::run_command;
pub use files::{Format, ReadSettings, Syntax};
pub use formula::evaluate::Evaluator;
pub use formula::{Formula, Quantifier};
pub use game::picture::{Medium, Style};
pub use game::rules::{self, Rules};
pub use game::search::{Engine, Technique};
pub use game::{BoardSize, Complexity, Player, Size};
pub use games::Kind;
#[cfg(feature = "tangled")]
pub use games::tangled;
pub use options::{Options, compile, compile_with_proof, evaluate, read, solve, verify, write};
pub use reductions::Target;
pub use verify::{Method, Report, TargetReport, Verdict, VerifySettings, verify_with};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
