//! `gadgetry merge`.

use std::path::PathBuf;

use clap::Args;

use super::console::{Console, Failure, Status, usage};
use crate::output::admit_folder;
use crate::{InputLimits, suite};

/// Join the shards of `generate` or of `bench`, and notice any that are missing or repeated
#[derive(Args)]
pub(super) struct Arguments {
    /// The folders that the shards were written to
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the whole [default: the first]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print a benchmark's scores, or a suite's size, as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let into = self.output.as_ref().unwrap_or(&self.folders[0]);
        if let Some(folder) = &self.output {
            admit_folder(folder)?;
        }
        let suite = suite::merge(&self.folders, into)?
            .map(|count| {
                super::generate::warn_of_copies(into, &InputLimits::default(), console);
                super::generate::summary(count, into, console)
            })
            .transpose()?;
        let Some(found) = suite::bench::merge(&self.folders, into)? else {
            return suite.map_or_else(|| usage("these folders hold no finished shard"), Ok);
        };
        super::bench::report(&found, self.json, console)
    }
}
