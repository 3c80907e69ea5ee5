//! Graphviz's DOT language.
//!
//! The crates that parse DOT recurse on subgraphs, and differ from Graphviz on names and HTML strings.

mod label;
mod read;
mod subgraphs;
mod tokens;
mod write;

pub(crate) use read::{read, recognises};
pub(crate) use write::write;
