//! Runs solvers over a suite or a plain folder of instances, judges their answers, and compares them.
//!
//! ```no_run
//! use std::path::Path;
//!
//! use gadgetry::Solver;
//! use gadgetry::suite::bench::{self, Settings};
//!
//! let settings = Settings::new(vec![Solver::parse("depqbf {}")?]);
//! let report = bench::run(Path::new("suite"), &settings, |_, _| {})?;
//! report.write_table_and_charts()?;
//! println!("{} solved: {:?}", report.scores[0].solved, report.verdict);
//! # Ok::<(), gadgetry::Error>(())
//! ```

mod charts;
mod report;
mod results;
mod runner;
mod scatter;
mod scores;

pub use report::{Report, Verdict};
pub use results::{Outcome, Run};
pub use runner::{Settings, merge, read, run, run_on};
pub use scores::{Score, VirtualBest};
