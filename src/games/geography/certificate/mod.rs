//! Checks who wins.

pub(crate) mod matching;
pub(crate) mod steps;
