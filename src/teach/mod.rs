//! Showing a game: pictures, best play, lessons, homework, and a page to play on.
//!
//! Most take a [`Subject`], which is a game, or a formula with a reduction.
//!
//! ```
//! use gadgetry::teach::{self, DrawSettings, Subject};
//! use gadgetry::{InputLimits, Medium, Target};
//!
//! let formula = "forall x exists y: x <-> y".parse()?;
//! let subject = Subject::formula(formula, Target::Hex.into(), &InputLimits::default())?;
//! let mut svg = Vec::new();
//! teach::draw(&subject, &DrawSettings::default())?.write_to(Medium::Svg, &mut svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appendix;
mod best_play;
mod document;
mod draw;
mod exercises;
mod grades;
mod lesson;
mod named_gadgets;
mod named_moves;
mod opponent;
mod play;
mod subject;

pub use appendix::write_appendix;
pub use best_play::{BestPlay, best_play};
pub use draw::{DrawSettings, Illustration, draw, draw_frames};
pub use exercises::{Exercise, ExerciseSettings, Homework, exercises};
pub use grades::{Grade, Submissions, submissions, write_grades};
pub use lesson::{Lesson, explain};
#[cfg(feature = "play")]
pub use play::Server;
pub use play::{Referee, export};
pub use subject::Subject;

#[cfg(test)]
mod picture_tests;
