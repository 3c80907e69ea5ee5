//! Graphviz's DOT language.

mod read;
mod write;

pub(super) use read::{read, recognises};
pub(super) use write::write;
