//! Text for terminals and pages, in which a user's words stay words.

use std::io::{self, Write};

use crate::base::error::printable;

/// What one of this crate's writers writes.
pub(crate) fn written(contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    contents(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the writers write text")
}

/// Text for XML, SVG or HTML, between tags or in a quoted attribute.
pub(crate) fn xml_text(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// JSON that can stand in a script element, which any `<` might end.
pub(crate) fn script_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value)
        .expect("the value is plain data")
        .replace('<', "\\u003c")
}

/// Puts each part where the template has its name in double braces. Parts are not searched in turn.
pub(crate) fn filled(template: &str, parts: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |page, piece| {
        let (name, rest) = piece.split_once("}}").expect("the braces close");
        page + parts
            .iter()
            .find(|part| part.0 == name)
            .expect("every part is given")
            .1
            + rest
    })
}

/// Lays rows out in columns. The first row is the heading, and columns of numbers are aligned right.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |text: &str| unicode_width::UnicodeWidthStr::width(&*printable(text));
    let column = |index: usize| rows.iter().filter_map(move |row| row.get(index));
    let layout = |index| {
        let is_numeric = rows.len() > 1
            && column(index)
                .skip(1)
                .all(|cell| cell.parse::<f64>().is_ok() || cell == "-");
        (
            column(index).map(|cell| width(cell)).max().unwrap_or(0),
            is_numeric,
        )
    };
    let layouts: Vec<(usize, bool)> = (0..rows.first().map_or(0, Vec::len)).map(layout).collect();
    let line = |row: &Vec<String>| {
        let cell = |(text, &(widest, is_numeric)): (&String, _)| {
            let (padding, text) = (" ".repeat(widest - width(text)), printable(text));
            if is_numeric {
                format!("  {padding}{text}")
            } else {
                format!("  {text}{padding}")
            }
        };
        format!(
            "{}\n",
            row.iter()
                .zip(&layouts)
                .map(cell)
                .collect::<String>()
                .trim_end()
        )
    };
    rows.iter().map(line).collect()
}
