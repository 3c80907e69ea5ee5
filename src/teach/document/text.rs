//! A document for the terminal.

use super::{Block, Document, Replay};
use crate::base::error::printable;
use crate::base::output::table;
use crate::formula::files::readable;

const WIDTH: usize = 88;

fn wrapped(text: &str, first: &str, rest: &str) -> String {
    textwrap::fill(
        &printable(text),
        textwrap::Options::new(WIDTH)
            .initial_indent(first)
            .subsequent_indent(rest),
    ) + "\n"
}

impl Document {
    /// For a terminal, without the pictures.
    pub fn text(&self) -> String {
        let mut sections = 1..;
        let block = |block: &Block| {
            Some(match block {
                Block::Heading(heading) => format!("{}. {heading}\n", sections.next()?),
                Block::Subheading(text) | Block::Paragraph(text) => wrapped(text, "", ""),
                Block::List(items) => items.iter().map(|item| wrapped(item, "- ", "  ")).collect(),
                Block::Verbatim(text) => text
                    .lines()
                    .map(|line| wrapped(&line.replace('\t', " "), "    ", "      "))
                    .collect(),
                Block::Formula(cnf) => wrapped(&readable::show(cnf), "    ", "      "),
                Block::Table(rows) | Block::Replay(Replay { rows, .. }) => table(rows),
                Block::Figure(_) => wrapped(
                    "For pictures, write this lesson with -o lesson.html.",
                    "",
                    "",
                ),
            })
        };
        [format!("{}\n", self.title)]
            .into_iter()
            .chain(self.blocks.iter().filter_map(block))
            .collect::<Vec<_>>()
            .join("\n")
    }
}
