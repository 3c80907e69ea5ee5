//! Searches for an input that a reduction gets wrong.
//!
//! An [`Audit`] gives its [`Subject`] every small input and then random ones, solves each game that
//! comes out, and compares the winner with the input's answer. It shrinks the first input that
//! fails, and returns it in a [`Report`].
//!
//! ```
//! use gadgetry::audit::{Audit, Fault, Settings, Subject, Verdict};
//! use gadgetry::{Formula, Game, Kind};
//!
//! // The first player always wins this game, so it is wrong for every false formula.
//! let reduction = |_: &Formula| Game::geography(Kind::Geography, 2, &[[0, 1]], 0);
//! let report = Audit::new(Subject::formula_map(reduction), Settings::default())?.run()?;
//!
//! assert_eq!(report.verdict, Verdict::Fail);
//! let found = report.counterexample.unwrap();
//! assert_eq!((found.fault, found.expected), (Fault::Winner, false));
//! # Ok::<(), gadgetry::Error>(())
//! ```

mod account;
mod assumption;
mod case;
mod enumerate;
mod evidence;
mod judge;
mod mutate;
mod plays;
mod product;
mod random;
mod report;
mod run;
mod search;
mod settings;
mod subject;

pub use assumption::Assumption;
use case::Case;
pub use evidence::{Counterexample, Saved, Source};
pub use judge::Fault;
pub use mutate::{Mutant, Need, PartKind};
pub use plays::Plays;
pub(crate) use plays::{admits, admitted_formula};
pub use product::{OwnGame, Product, Turn};
pub use report::{Report, Unproved, Unsettled, Verdict};
pub use run::Audit;
use settings::Scope;
pub use settings::{Claim, Settings};
pub use subject::Subject;

#[cfg(test)]
mod tests;
