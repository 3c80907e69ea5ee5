//! Tables of text, as people, scripts and spreadsheets write them.

use std::io::{Cursor, SeekFrom};

use super::reader::lines;
use crate::base::error::{Error, Result};

pub(crate) struct Row {
    pub line: usize,
    pub fields: Vec<String>,
}

impl Row {
    pub fn error(&self, cause: impl Into<Error>) -> Error {
        Error::new(cause).on_line(self.line)
    }
}

/// What a spreadsheet saves for a cell that it could not work out: `#REF!`, `#NAME?`, `#N/A`, or their translations.
pub(crate) fn is_failed_cell(cell: &str) -> bool {
    let Some(code) = cell.strip_prefix('#') else {
        return false;
    };
    let is_shouted =
        |word: &str| word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    ["N/A", "N/B", "N/D", "NV", "NA"].contains(&code)
        || code
            .strip_suffix(['!', '?'])
            .is_some_and(|word| is_shouted(word) && !word.contains(' '))
}

pub(crate) fn is_comment(line: &str) -> bool {
    if !line.starts_with('#') {
        return line.starts_with('%') || line.starts_with("//") || line.starts_with("sep=");
    }
    let (first, rest) = line.split_at(line.find([',', ';', '\t', '|', ' ']).unwrap_or(line.len()));
    // A number that is too wide for its column is saved as a run of hashes.
    let is_too_wide = first.len() > 2
        && first.bytes().all(|byte| byte == b'#')
        && rest.starts_with([',', ';', '\t'])
        && rest.contains(|c: char| c.is_ascii_digit());
    // A comment may shout too, but then prose follows it, or nothing.
    let is_prose = rest.starts_with(' ')
        && rest.split_whitespace().count() > 1
        && !rest.contains(char::is_numeric);
    let is_remark = is_prose
        || ["#TODO", "#NOTE", "#FIXME", "#WARNING"]
            .iter()
            .any(|word| first.starts_with(word));
    !is_too_wide && (is_remark || !is_failed_cell(first))
}

/// The separator that the most lines have. `None` for blanks.
pub(crate) fn separator(text: &str) -> Option<&'static str> {
    // A comment at the end of a row has no say.
    let before_comment = |line| str::split_once(line, " # ").map_or(line, |(row, _)| row);
    let lines = || {
        lines(text)
            .filter(|line| !is_comment(line))
            .map(before_comment)
            .take(1000)
    };
    let count = |separator: &&str| lines().filter(|line| line.contains(*separator)).count();
    let best = ["--", "|", ",", ";", "\t", "→", "->", "-->"]
        .into_iter()
        .max_by_key(count);
    best.filter(|best| 2 * count(best) >= lines().count() || count(best) >= count(&" ").max(1))
}

/// The lines with their numbers, untrimmed.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(
        text.split('\n')
            .flat_map(|line| line.trim_end_matches('\r').split('\r')),
    )
}

struct Splitter<'a> {
    separator: Option<&'a str>,
    /// Making a CSV reader is slow, so one serves for every row that has quotes.
    csv: csv::Reader<Cursor<Vec<u8>>>,
}

impl<'a> Splitter<'a> {
    fn new(separator: Option<&'a str>) -> Self {
        let delimiter = separator
            .filter(|separator| separator.len() == 1)
            .map_or(b' ', |one| one.as_bytes()[0]);
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter);
        Self {
            separator,
            csv: builder.from_reader(Cursor::default()),
        }
    }

    fn quoted_fields(&mut self, line: &str) -> csv::Result<Vec<String>> {
        *self.csv.get_mut() = Cursor::new(line.into());
        self.csv
            .seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        let record = self.csv.records().next().transpose()?;
        Ok(record
            .iter()
            .flatten()
            .map(|field| field.trim().trim_matches('"').to_owned())
            .collect())
    }

    fn fields(&mut self, line: &str) -> Result<Vec<String>, String> {
        // A tab at the front may close an empty cell.
        let line = line.trim_end().trim_start_matches(|c: char| {
            c.is_whitespace() && (c != '\t' || self.separator != Some("\t"))
        });
        if line.matches('"').count() % 2 == 1 {
            return Err("a quote is not closed; a name cannot span lines".to_owned());
        }
        let mut fields = match self.separator {
            Some(arrow) if arrow.len() > 1 => {
                let line = line
                    .split_once(" # ")
                    .filter(|_| !line.contains('"'))
                    .map_or(line, |(row, _)| row);
                line.trim_end()
                    .trim_end_matches(';')
                    .split(arrow)
                    .map(arrow_end)
                    .collect::<Result<_, _>>()?
            }
            _ if line.contains('"') => self
                .quoted_fields(line)
                .map_err(|cause| cause.to_string())?,
            Some(separator) => line
                .split(separator)
                .map(|field| field.trim().to_owned())
                .collect(),
            None => line.split_whitespace().map(str::to_owned).collect(),
        };
        fields.retain(|field| self.separator.is_some() || !field.is_empty());
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(fields)
    }
}

/// The name on one side of an arrow.
fn arrow_end(side: &str) -> Result<String, String> {
    let side = side.trim();
    if let Some(name) = side
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|name| !name.contains('"'))
    {
        Ok(name.to_owned())
    } else if side.ends_with('<') {
        Err("`<->` is not read, nor any arrow that points back; write each arc forward, or `--` throughout".to_owned())
    } else if side.contains(['[', '{', ',', ';', '"'])
        || side.contains(": ")
        || side.starts_with('>')
        || side.starts_with("- ")
        || side.ends_with('-')
    {
        Err(format!(
            "`{side}` may be more than a name; if it is one, put quotes round it"
        ))
    } else {
        Ok(side.to_owned())
    }
}

pub(crate) fn rows(text: &str, separator: Option<&str>) -> Result<Vec<Row>> {
    let (mut splitter, mut rows) = (Splitter::new(separator), Vec::new());
    for (line, content) in numbered_lines(text).filter(|(_, content)| !is_comment(content.trim())) {
        let fields = splitter
            .fields(content)
            .map_err(|cause| Error::new(cause).on_line(line))?;
        rows.extend((!fields.is_empty()).then_some(Row { line, fields }));
    }
    // A table need not begin in a sheet's first column.
    let indent = |row: &Row| row.fields.iter().position(|field| !field.is_empty());
    let margin = rows.iter().filter_map(indent).min().unwrap_or(0);
    for row in &mut rows {
        row.fields.drain(..margin);
    }
    Ok(rows)
}

/// The comments above the first row, read as rows. NumPy writes its heading so.
pub(crate) fn commented_rows(text: &str) -> impl Iterator<Item = Row> {
    let filled = numbered_lines(text)
        .map(|(line, content)| (line, content.trim()))
        .filter(|(_, content)| !content.is_empty());
    let comments: Vec<_> = filled
        .take_while(|(_, content)| is_comment(content))
        .collect();
    // A heading stands close above its table.
    comments
        .into_iter()
        .rev()
        .take(5)
        .filter_map(|(line, content)| {
            let content = content.trim_start_matches(['#', '%', '/']);
            let fields = Splitter::new(separator(content)).fields(content).ok()?;
            Some(Row { line, fields })
        })
}
