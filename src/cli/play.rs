//! `gadgetry play`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::arguments::{GraphFlags, InputFlags, Origin, SearchFlags, target};
use super::console::{Console, Failure, Status, usage};
use super::draw::{refuse_formula_flags, styled_target};
use crate::base::error::Error;
use crate::base::output::admit_file;
use crate::files as format;
use crate::files::Contents;
use crate::formula::files::readable;
use crate::game::picture::Style;
use crate::options::Options;
use crate::reductions::Target;
use crate::teach::play::{self, GraphTable, Server, Source};

const EXPORT_TIME: Duration = Duration::from_secs(60);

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
    /// The game to compile a formula to [default: hex, or geography for --style sipser]
    #[arg(long, value_name = "TARGET", value_parser = target())]
    to: Option<Target>,
    /// The layout of a formula's game
    #[arg(long, value_enum, default_value = "wide")]
    style: Style,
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
    /// The input as a table and as the page's source, which keeps a formula as it was typed.
    fn read(
        &self,
        origin: &Origin,
        options: &Options,
        console: &Console,
    ) -> Result<(GraphTable, Source), Failure> {
        let text = origin.text(&options.reading)?;
        match origin.parse(&text, options, console)?.parsed.contents {
            Contents::Game(labelled) => {
                refuse_formula_flags(self.to, self.style, labelled.game.kind())?;
                Ok((
                    GraphTable::of_game(labelled.clone())?,
                    Source::game(&labelled),
                ))
            }
            Contents::Formula(formula) => {
                let target = styled_target(self.to, self.style)?;
                options
                    .reading
                    .limits
                    .admit_game(target.size(&formula.cnf))
                    .map_err(Error::new)?;
                let table = GraphTable::of_formula(formula.cnf.clone(), target, self.style)?;
                let is_plain = format::parse(&text, Path::new(""), &Default::default()).is_ok();
                let text = if is_plain {
                    text
                } else {
                    readable::show(&formula.cnf)
                };
                Ok((table, Source::formula(&text, target, self.style)))
            }
        }
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let mut options = self
            .search
            .apply(self.graph.apply(self.limits.options(console)));
        options.reading.details.starts_anywhere = self.export.is_none();
        let origin = self
            .expression
            .clone()
            .map(Origin::Expression)
            .or(self.input.clone().map(Origin::Path));
        let given = origin
            .map(|origin| self.read(&origin, &options, console))
            .transpose()?;
        if given.is_none() {
            console.refuse_flags(
                &[GraphFlags::FLAGS, InputFlags::FLAGS].concat(),
                "is for an input, and none is given",
            )?;
        }
        admit_file(self.export.as_deref(), "html")?;
        match (&self.export, given) {
            (Some(path), Some((table, _))) => {
                let mut meter = options.limits.start_or(EXPORT_TIME).meter();
                let page = console.while_spinning("solving every position", || {
                    play::export(&table, &mut meter)
                })?;
                console.emit(Some(path), |out| out.write_all(page.as_bytes()))?;
            }
            (Some(_), None) => {
                return usage(
                    "--export needs a formula or a game, such as -e 'forall x exists y: x <-> y'",
                );
            }
            (None, None) if self.to.is_some() || self.style != Style::Wide => {
                return usage("--to and --style need a formula");
            }
            (None, given) => {
                let server = Server::bind(
                    self.port.unwrap_or(0),
                    given.map(|(_, source)| source),
                    options.limits,
                )?;
                writeln!(console, "{}", server.url())?;
                console.flush()?;
                console.note(
                    "note",
                    "open that address in a browser; Ctrl-C stops the server",
                );
                server.run()?;
            }
        }
        Ok(Status::Holds)
    }
}
