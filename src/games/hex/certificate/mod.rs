//! Checks who wins.

pub(crate) mod cells;
pub(crate) mod dual;
pub(crate) mod trees;
