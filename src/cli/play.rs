//! `gadgetry play`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{GraphFlags, InputFlags, Origin, SearchFlags};
use super::console::{Console, Failure, Status, usage};
use super::subject::{ReductionFlags, StyleFlag};
use crate::Style;
use crate::output::admit_file;
use crate::teach::{self, Server};

/// Play the games in a browser, or write one game as a file that needs nothing else
///
/// The page is served on the loopback address until Ctrl-C. Without --timeout, each search for the
/// page gets 3 s, and an export 60 s.
#[derive(Args)]
pub(super) struct Arguments {
    /// A formula or a game to begin with, or - for standard input
    input: Option<PathBuf>,
    /// A formula, such as 'forall x exists y: x <-> y'
    #[arg(
        short,
        long,
        value_name = "FORMULA",
        allow_hyphen_values = true,
        conflicts_with = "input"
    )]
    expression: Option<String>,
    #[command(flatten)]
    reduction: ReductionFlags,
    #[command(flatten)]
    layout: StyleFlag,
    /// The port to listen on [default: any free one]
    #[arg(long, value_name = "N", conflicts_with = "export")]
    port: Option<u16>,
    /// Write the game, solved, as one HTML file
    #[arg(long, value_name = "FILE.html")]
    export: Option<PathBuf>,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

impl Arguments {
    fn refuse_flags_without_input(&self, console: &Console) -> Result<(), Failure> {
        let flags = [GraphFlags::FLAGS, InputFlags::FLAGS, &["gadgets"]].concat();
        console.refuse_flags(&flags, "is for an input, and none is given")?;
        if self.export.is_some() {
            return usage(
                "--export needs a formula or a game, such as -e 'forall x exists y: x <-> y'",
            );
        } else if self.reduction.to.is_some() || self.layout.style != Style::Wide {
            return usage("--to and --style need a formula");
        }
        Ok(())
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let (mut reading, limits) = (
            self.graph.settings(&self.limits),
            self.search.limits(console),
        );
        reading.starts_anywhere = self.export.is_none();
        let origin = self
            .expression
            .clone()
            .map(Origin::Expression)
            .or(self.input.clone().map(Origin::Path));
        let subject = match origin {
            Some(origin) => {
                Some(
                    self.reduction
                        .read(&origin, self.layout.style, &reading, console)?,
                )
            }
            None => self.refuse_flags_without_input(console).map(|()| None)?,
        };
        if let (Some(path), Some(subject)) = (&self.export, &subject) {
            admit_file(Some(path), "html")?;
            let page = console
                .while_spinning("solving every position", || teach::export(subject, &limits))?;
            console.emit(Some(path), |out| out.write_all(page.as_bytes()))?;
            return Ok(Status::Holds);
        }
        let server = Server::bind(self.port.unwrap_or(0), subject.as_ref(), limits)?;
        writeln!(console, "{}", server.url())?;
        console.flush()?;
        console.note(
            "note",
            "open that address in a browser; Ctrl-C stops the server",
        );
        server.run()?;
        Ok(Status::Holds)
    }
}
