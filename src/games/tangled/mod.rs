//! Tangled: two players colour a graph's edges, and a quantum anneal scores the result.
//!
//! Red and Blue each own one vertex of a [`Board`], and take turns to colour its edges. The colours couple
//! spins on the vertices. After an anneal, a vertex's influence is the sum of its spin's correlations with
//! the others, and the score is Red's influence less Blue's. A score close to zero is a draw.
//!
//! A [`Position`] can be played on, scored ([`score()`], or [`export`] and then [`score_samples`]), solved
//! ([`solve()`]) and drawn ([`plot()`], [`plot_course`]). A board's terminal states can be counted ([`count`]),
//! listed ([`list()`]) and drawn ([`Sheet`]). A [`Question`] makes Tangled a game for [`crate::rules`].
//!
//! A job that runs into its limits fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
//!
//! ```
//! use gadgetry::tangled::{self, Board, Position, ScoreSettings, Variant, Winner};
//!
//! let board = Board::named("k3").expect("it is built in");
//! let settings = ScoreSettings::default();
//!
//! let start = Position::start(&board, Variant::Free);
//! assert_eq!(tangled::solve(&start, &settings)?.value.winner(), Some(Winner::Draw));
//!
//! let end = Position::parse(&board, Variant::Free, "0,1,2,2,3,2")?;
//! println!("{}", tangled::score(&end, &settings)?.verdict);
//! # Ok::<(), gadgetry::Error>(())
//! ```

mod annealing;
mod board;
mod dimod;
mod gauge;
mod judge;
mod limits;
mod list;
mod measurement;
pub(crate) mod page;
mod picture;
mod plot;
mod position;
mod rules;
mod schedule;
mod schrodinger;
mod score;
mod settings;
mod solve;
mod state;
mod symmetry;
mod verdict;

pub use board::Board;
use judge::{Annealer, Judge};
pub use list::{Counts, ListSettings, Listing, Row, count, list};
use measurement::{Correlations, Measurement};
pub use plot::{Sheet, plot, plot_course};
pub use position::Position;
pub use rules::Question;
pub use schedule::Schedule;
use schrodinger::Anneal;
pub use score::{Score, export, score, score_samples};
pub use settings::{Adjudicator, ScoreSettings};
pub use solve::{Solution, solve};
use state::State;
pub use state::{Colour, Move, Variant};
use symmetry::Symmetry;
pub use verdict::{Value, Verdict, Winner};

#[cfg(test)]
mod tests;
