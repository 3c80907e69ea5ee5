//! Hex positions in the `.pg` format of Q-sage and the positional-games encoders. Black is Blue.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

/// The grid form has borders in place of terminals. These are our names for them, which no cell can have.
const SIDES: [&str; 2] = ["source side", "target side"];
