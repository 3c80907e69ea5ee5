//! The way back: a game as a formula or as an integer program.

mod formula;
mod program;

pub(crate) use formula::formula;
pub(crate) use program::Program;

#[cfg(test)]
mod tests;
