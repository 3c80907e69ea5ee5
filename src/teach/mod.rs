//! Pictures, lessons and play.

pub(crate) mod lesson;
pub(crate) mod opponent;
#[cfg(test)]
mod picture_tests;
#[cfg(feature = "play")]
pub(crate) mod play;
