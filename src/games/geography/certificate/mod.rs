//! Checks a certificate of who wins geography, from the game and the certificate alone.

pub(crate) mod matching;
pub(crate) mod steps;
