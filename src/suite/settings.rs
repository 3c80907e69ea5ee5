//! What making a suite needs besides its recipe: limits, other programs, and which part to make.

use std::time::Duration;

use crate::base::budget::SearchLimits;
use crate::base::input::source::InputLimits;
use crate::base::process::Solver;
use crate::base::shard::Shard;

/// Where answers come from, when they are not known by construction.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum AnswerSource {
    /// Our own evaluator and solvers.
    #[default]
    Own,
    /// A program that decides formulas in QDIMACS.
    Oracle(Solver),
    /// A table of the recipe's files and their answers, with a row for each.
    Table {
        /// What errors and the manifest call the table.
        name: String,
        /// Its contents.
        text: String,
    },
}

/// How to make a suite. [`rebuild`](super::rebuild) reads only the limits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Where answers come from.
    pub answers: AnswerSource,
    /// Makes each instance in the smallest of the recipe's sizes that this solver cannot finish in
    /// this time. The step is not used, and a single size stands for that size and all up to 10,000.
    pub harder_than: Option<(Solver, Duration)>,
    /// Keeps only instances that this solver was seen to finish in this time. With `harder_than`,
    /// which must have the same solver, the sizes are searched for instances between the two times.
    pub easier_than: Option<(Solver, Duration)>,
    /// The part of the suite to write, if not all.
    pub shard: Option<Shard>,
    /// The time is for each instance's answer, and is 10 s by default.
    pub limits: SearchLimits,
    /// The limits on the files that are read, and on the size of an instance.
    pub input_limits: InputLimits,
}
