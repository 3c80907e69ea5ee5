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

/// A spreadsheet would run a cell that begins like a formula.
pub(crate) fn spreadsheet_text(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@']);
    let quote = if is_formula { "'" } else { "" };
    format!("{quote}{}", printable(text))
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
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("the braces close");
        let part = parts.iter().find(|part| part.0 == name);
        page += part.expect("every part is given").1;
        page += rest;
    }
    page
}

fn width(cell: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(&*printable(cell))
}

struct Column {
    width: usize,
    is_numeric: bool,
}

impl Column {
    fn of(rows: &[Vec<String>], index: usize) -> Self {
        let cells = || rows.iter().filter_map(|row| row.get(index));
        let is_number = |cell: &String| cell.parse::<f64>().is_ok() || cell == "-";
        Self {
            width: cells().map(|cell| width(cell)).max().unwrap_or(0),
            is_numeric: rows.len() > 1 && cells().skip(1).all(is_number),
        }
    }

    fn padded(&self, cell: &str) -> String {
        let padding = " ".repeat(self.width - width(cell));
        match self.is_numeric {
            true => format!("  {padding}{}", printable(cell)),
            false => format!("  {}{padding}", printable(cell)),
        }
    }
}

/// Lays rows out in columns. The first row is the heading, and columns of numbers are aligned right.
pub fn table(rows: &[Vec<String>]) -> String {
    let count = rows.first().map_or(0, Vec::len);
    let columns: Vec<Column> = (0..count).map(|index| Column::of(rows, index)).collect();
    let mut table = String::new();
    for row in rows {
        let cells = columns.iter().zip(row);
        let line: String = cells.map(|(column, cell)| column.padded(cell)).collect();
        table += line.trim_end();
        table.push('\n');
    }
    table
}
