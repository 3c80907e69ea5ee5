//! Suites of instances with known answers.
//!
//! A [`Recipe`] says which instances to make. A [`Generator`] makes them, one in memory or all in a
//! folder, beside a [`Manifest`] that lists their answers. From the manifest alone, [`rebuild`]
//! makes the same bytes anywhere. [`merge`] joins the shards of a suite, and [`bench`](mod@bench)
//! runs solvers on one. [`select()`] mixes and filters suites, and writes a public copy.
//!
//! ```
//! use gadgetry::suite::{Answers, Family, Generator, Recipe, Settings};
//! use gadgetry::{Game, Options, Output, Target};
//!
//! let mut recipe = Recipe::new(Family::Qparity, 2);
//! recipe.answers = Answers::True;
//! recipe.to = Output::Target(Target::Geography);
//! let instance = Generator::new(recipe, Settings::default())?.instance(0)?;
//!
//! let game: Game = instance.text.parse()?;
//! assert_eq!(gadgetry::solve(&game, &Options::default()).answer, Some(true));
//! # Ok::<(), gadgetry::Error>(())
//! ```

mod answers;
mod band;
pub mod bench;
mod collection;
pub(crate) mod families;
mod generator;
mod hardness;
mod instance;
pub mod leaks;
mod manifest;
mod recipe;
mod record;
mod repeats;
mod select;
mod settings;
mod store;

pub use collection::{Collection, Member};
pub use families::Family;
pub use generator::Generator;
pub use instance::Instance;
pub use manifest::{Entry, Known, Manifest, Origin, read_manifest};
pub(crate) use manifest::{MANIFEST, sha256};
pub use recipe::{Answers, Hardness, Recipe};
pub(crate) use record::{Indexed, Journal, Record};
pub use select::{Filter, Selected, Selection, select};
pub use settings::{AnswerSource, Settings};
pub use store::{merge, rebuild};
