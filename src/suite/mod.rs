//! Suites of instances: what to make, making it, and the manifest that describes it.

pub(crate) mod answers;
pub mod bench;
pub(crate) mod families;
mod instance;
mod plan;
mod recipe;
mod record;
mod store;

pub(crate) use plan::{Labeller, Planner};
pub(crate) use recipe::{Answers, Entry, Hardness, Recipe};
pub(crate) use record::{Indexed, Journal, Record};
pub(crate) use store::{MANIFEST, Manifest, generate, merge, read_manifest, rebuild, sha256};
