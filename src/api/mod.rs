//! The public types, and the small jobs on them: reading, evaluating, compiling, solving and checking.

mod answers;
pub(crate) mod compile;
mod convert;
mod game;
mod input;
mod position;
mod proofs;
mod strategy;

pub use answers::{
    EvaluateSettings, Evaluation, MoveResult, Solution, SolveSettings, evaluate_with, solve_with,
};
pub use compile::{Compilation, CompileSettings, Gadgets, Reduction, compile_with, size};
pub use convert::{ConvertSettings, Converted, Dimensions, Output, convert, converted_size};
pub use game::Game;
pub use input::{Input, formulas_in, read_text, read_text_from};
pub use position::Position;
pub use proofs::{Claim, Proof, check, check_with, find_proof};
pub use strategy::{Advice, Strategy};
