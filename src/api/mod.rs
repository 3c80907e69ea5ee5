//! The public functions, and the opaque types that they pass around.

mod answers;
mod files;
mod game;
mod proofs;
mod strategy;

pub use answers::{Evaluation, MoveResult, Solution, evaluate, solve};
pub use files::{Input, read, write};
pub(crate) use game::reduce;
pub use game::{Game, compile, size};
pub use proofs::{Claim, Proof, check, check_with, compile_with_proof};
pub use strategy::{Advice, Strategy};
