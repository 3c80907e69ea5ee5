//! Checks a certificate of who wins Hex, from the game and the certificate alone.

pub(crate) mod cells;
pub(crate) mod dual;
pub(crate) mod trees;
