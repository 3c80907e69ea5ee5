//! Hex.

pub(crate) mod cells;
pub(crate) mod certificate;
pub(crate) mod equivalence;
pub(crate) mod files;
pub(crate) mod picture;
pub(crate) mod solver;
