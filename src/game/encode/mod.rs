//! The way back: a game as a formula or as an integer program.

mod formula;
mod program;

pub(crate) use formula::{Encoder, Encoding, formula};
pub(crate) use program::Program;
