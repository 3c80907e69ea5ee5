//! Tables of text, as people, scripts and spreadsheets write them.

use crate::error::{Error, Result};

pub(crate) struct Row {
    pub line: usize,
    pub fields: Vec<String>,
}

impl Row {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(cause).on_line(self.line)
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("sep=")
}

/// The separator that the most lines have. `None` for blanks.
pub(crate) fn separator(text: &str) -> Option<&'static str> {
    let lines = || super::reader::lines(text).filter(|line| !is_comment(line)).take(1000);
    let count = |separator: &&str| lines().filter(|line| line.contains(*separator)).count();
    let best = ["--", "|", ",", ";", "\t", "→", "->"].into_iter().max_by_key(count);
    best.filter(|best| 2 * count(best) >= lines().count() || count(best) >= count(&" ").max(1))
}

pub(crate) fn rows(text: &str, separator: Option<&str>) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let delimiter =
        separator.filter(|separator| separator.len() == 1).map_or(b' ', |separator| separator.as_bytes()[0]);
    for (line, content) in (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim)) {
        let mut fields: Vec<String> = match separator {
            _ if is_comment(content) => continue,
            _ if content.matches('"').count() % 2 == 1 => {
                return Err(Error::new("a quote is not closed; a name cannot span lines").on_line(line));
            }
            Some(arrow) if arrow.len() > 1 => content
                .trim_end_matches(';')
                .split(arrow)
                .map(|name| name.trim().trim_matches('"').to_owned())
                .collect(),
            // Only a row with quotes needs a CSV reader, and making one is slow.
            _ if content.contains('"') => {
                let mut csv =
                    csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(content.as_bytes());
                let record = csv.records().next().transpose().map_err(|cause| Error::new(cause).on_line(line))?;
                record.iter().flatten().map(|field| field.trim().trim_matches('"').to_owned()).collect()
            }
            Some(separator) => content.split(separator).map(|field| field.trim().to_owned()).collect(),
            None => content.split_whitespace().map(str::to_owned).collect(),
        };
        fields.retain(|field| separator.is_some() || !field.is_empty());
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        rows.extend((!fields.is_empty()).then_some(Row { line, fields }));
    }
    Ok(rows)
}
