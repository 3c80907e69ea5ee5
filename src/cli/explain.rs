//! `gadgetry explain`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::arguments::{InputFlags, OneInput, SearchFlags, target};
use super::console::{Console, Failure, Status};
use super::draw::styled_target;
use crate::base::error::Error;
use crate::base::input::source::inner_extension;
use crate::base::output::admit_file;
use crate::game::picture::Style;
use crate::reductions::Target;
use crate::teach::lesson::Lesson;

/// Walk through the hardness proof on this formula
///
/// Without --timeout, each of its searches gets 10 s.
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// The game to compile it to [default: hex, or geography for --style sipser]
    #[arg(long, value_name = "TARGET", value_parser = target())]
    to: Option<Target>,
    /// The file to write: a page with pictures if it is named .html, else text [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The layout of the page's pictures
    #[arg(long, value_enum, default_value = "wide")]
    style: Style,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let (mut options, origin) = (
            self.search.apply(self.limits.options(console)),
            self.input.origin(),
        );
        options.limits.time.get_or_insert(Duration::from_secs(10));
        let text = origin.text(&options.reading)?;
        let formula = origin.parse_formula(&text, &options, console)?;
        let target = styled_target(self.to, self.style)?;
        let is_page = self
            .output
            .as_deref()
            .is_some_and(|path| ["html", "htm"].contains(&inner_extension(path).as_str()));
        admit_file(
            self.output.as_deref(),
            if is_page { "html" } else { "text" },
        )?;
        // With no --to, the style still chooses the game.
        if !is_page && self.to.is_some() {
            console.refuse_flags(
                &["style"],
                "lays out pictures, which only a page has; write one with -o lesson.html",
            )?;
        }
        options
            .reading
            .limits
            .admit_game(target.size(&formula.cnf))
            .map_err(Error::new)?;
        let lesson = Lesson::new(&text, &formula, target, self.style, &options.limits)?;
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
