//! GraphML.

mod read;
mod write;
mod xml;

pub(crate) use read::read;
pub(crate) use write::write;
