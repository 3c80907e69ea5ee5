//! What every part needs, and none is about: errors, limits, seeds, files, child programs and plots.

pub(crate) mod budget;
pub(crate) mod chart;
pub(crate) mod error;
pub(crate) mod host;
pub(crate) mod input;
pub mod output;
pub(crate) mod process;
pub(crate) mod refusal;
pub(crate) mod rng;
pub(crate) mod shard;
