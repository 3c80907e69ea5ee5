//! Geography.

pub(crate) mod certificate;
pub(crate) mod equivalence;
pub(crate) mod solver;
pub(crate) mod words;
