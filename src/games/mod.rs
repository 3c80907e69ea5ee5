//! The games, one to a folder.

pub(crate) mod geography;
pub(crate) mod hex;
#[cfg(feature = "tangled")]
pub mod tangled;

#[cfg(test)]
mod tests;
