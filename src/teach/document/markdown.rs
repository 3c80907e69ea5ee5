//! A document as Markdown, with each picture in a file beside it.

use itertools::Itertools;

use super::{Block, Document, Replay, Rows};
use crate::base::error::printable;
use crate::formula::files::readable;

/// A backslash makes any punctuation mark plain. Those that mean nothing within a line are left alone.
fn text(words: &str) -> String {
    let escaped = |letter: char| match r"\`*_[]<>|&#~$!".contains(letter) {
        true => format!("\\{letter}"),
        false => letter.to_string(),
    };
    printable(words).chars().map(escaped).collect()
}

fn table(rows: &Rows) -> String {
    let row =
        |cells: &Vec<String>| format!("| {} |", cells.iter().map(|cell| text(cell)).join(" | "));
    let rule = format!("|{}", "---|".repeat(rows[0].len()));
    [row(&rows[0]), rule]
        .into_iter()
        .chain(rows[1..].iter().map(row))
        .join("\n")
}

fn verbatim(words: &str) -> String {
    words
        .lines()
        .map(|line| format!("    {}", printable(line)))
        .join("\n")
}

impl Document {
    /// The text, and the name and the contents of each picture that it shows.
    pub fn markdown(&self) -> (String, Vec<(String, String)>) {
        let mut pictures = Vec::new();
        let block = |block: &Block| match block {
            Block::Heading(heading) => format!("## {}", text(heading)),
            Block::Subheading(heading) => format!("### {}", text(heading)),
            Block::Paragraph(words) => text(words),
            Block::List(items) => items
                .iter()
                .map(|item| format!("- {}", text(item)))
                .join("\n"),
            Block::Verbatim(words) => verbatim(words),
            Block::Formula(cnf) => verbatim(&readable::show(cnf)),
            Block::Table(rows) | Block::Replay(Replay { rows, .. }) => table(rows),
            Block::Figure(picture) => {
                let number = pictures.len() + 1;
                pictures.push((format!("figure-{number}.svg"), picture.svg()));
                format!("![Figure {number}](figure-{number}.svg)")
            }
        };
        let body = self.blocks.iter().map(block).join("\n\n");
        (format!("# {}\n\n{body}\n", text(&self.title)), pictures)
    }
}
