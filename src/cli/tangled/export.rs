//! `gadgetry tangled export`.

use std::path::PathBuf;

use clap::Args;

use super::Outcome;
use super::arguments::BoardFlags;
use crate::cli::console::{Console, Status};
use crate::output::admit_file;
use crate::tangled;

/// Write a finished state as a dimod problem, to sample and then give to `score --samples`
#[derive(Args)]
pub(super) struct Arguments {
    /// An entry for each vertex and then each edge, such as 0,1,2,2,3,2
    #[arg(long, value_name = "ENTRIES", allow_hyphen_values = true)]
    state: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: BoardFlags,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Outcome {
        let board = self.flags.board(console)?;
        admit_file(self.output.as_deref(), "json")?;
        let problem = tangled::export(&self.flags.position(&board, &self.state)?)?;
        console.emit(self.output.as_deref(), |out| writeln!(out, "{problem}"))?;
        Ok(Status::Holds)
    }
}
