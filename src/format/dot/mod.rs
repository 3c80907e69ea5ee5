//! Graphviz's DOT language.

mod write;

pub(super) use write::write;
