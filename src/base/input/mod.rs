//! From a file to its text, and the tools that every reader of text shares.

pub(crate) mod json;
pub(crate) mod reader;
pub(crate) mod rows;
pub(crate) mod source;
