//! `gadgetry explain`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{InputFlags, OneInput, SearchFlags};
use super::console::{Console, Failure, Status};
use super::subject::{ReductionFlags, StyleFlag};
use crate::output::admit_file;
use crate::teach;

/// Walk through the hardness proof on this formula
///
/// Without --timeout, each of its searches gets 10 s.
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    #[command(flatten)]
    reduction: ReductionFlags,
    /// The file to write: a page with pictures if it is named .html, else text [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    layout: StyleFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

fn is_page(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    let unpacked = name
        .strip_suffix(".gz")
        .or(name.strip_suffix(".xz"))
        .unwrap_or(&name);
    unpacked.ends_with(".html") || unpacked.ends_with(".htm")
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let reading = self.limits.settings();
        let subject = self.reduction.read_formula(
            &self.input.origin(),
            self.layout.style,
            &reading,
            console,
        )?;
        let is_page = self.output.as_deref().is_some_and(is_page);
        admit_file(
            self.output.as_deref(),
            if is_page { "html" } else { "text" },
        )?;
        // With no --to, the style still chooses the game.
        if !is_page && self.reduction.to.is_some() {
            console.refuse_flags(
                &["style"],
                "lays out pictures, which only a page has; write one with -o lesson.html",
            )?;
        }
        let lesson = teach::explain(&subject, &self.search.limits(console))?;
        let written = if is_page {
            lesson.html()
        } else {
            lesson.text()
        };
        console.emit(self.output.as_deref(), |out| {
            out.write_all(written.as_bytes())
        })?;
        Ok(Status::Holds)
    }
}
