//! A table of files and their answers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::base::error::{Error, Result};
use crate::base::input::reader::lines;
use crate::base::input::source::is_packed;

/// Both fields are slices of the table, so that an error can point at them.
struct Row<'a> {
    file: &'a str,
    answer: &'a str,
}

impl Row<'_> {
    /// In quotes, a quote is written twice.
    fn path(&self) -> PathBuf {
        composed(&self.file.trim_start_matches("./").replace("\"\"", "\""))
    }

    /// `None` if the word is no answer, and `Some(None)` if it says that none is known.
    fn answer(&self) -> Option<Option<bool>> {
        match self.answer.to_ascii_lowercase().as_str() {
            "true" | "sat" | "1" | "10" => Some(Some(true)),
            "false" | "unsat" | "0" | "20" => Some(Some(false)),
            "unknown" | "-" | "?" => Some(None),
            _ => None,
        }
    }
}

/// A Mac may keep a letter and its accent apart in a file's name, where a typed table has them as one.
fn composed(path: &str) -> PathBuf {
    path.nfc().collect::<String>().into()
}

fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !line.starts_with('#'))
}

/// The separator that the most lines have, since a file's name may hold any of the others.
fn separator(text: &str) -> char {
    let count = |&separator: &char| {
        let is_split = |line: &&str| fields(line, separator).len() > 1;
        uncommented(text).filter(is_split).count()
    };
    // Of equals, the last wins.
    let best = [',', ';', '\t'].into_iter().max_by_key(count);
    best.filter(|best| 2 * count(best) >= count(&' '))
        .unwrap_or(' ')
}

/// A field in quotes may hold the separator.
fn fields(line: &str, separator: char) -> Vec<&str> {
    let (mut is_quoted, mut is_inside, mut is_begun) = (false, false, false);
    let ends_field = |letter: char| {
        if letter == separator && !is_inside {
            (is_quoted, is_begun) = (false, false);
            return true;
        }
        is_quoted |= letter == '"' && !is_begun;
        is_inside ^= letter == '"' && is_quoted;
        is_begun |= letter != ' ';
        false
    };
    let fields = line.split(ends_field).map(str::trim);
    let filled = fields.filter(|field| separator != ' ' || !field.is_empty());
    filled.map(unquoted).collect()
}

fn unquoted(field: &str) -> &str {
    let inside = field
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(field)
}

/// The columns are a file and its answer, unless a heading names them `file` and `answer`.
fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let separator = separator(text);
    let records = uncommented(text).map(move |line| fields(line, separator));
    let mut records = records.peekable();

    let column = |fields: &[&str], name: &str| {
        let is_named = |field: &&str| field.eq_ignore_ascii_case(name);
        fields.iter().position(is_named)
    };
    let is_heading = |fields: &Vec<&str>| column(fields, "answer").is_some();
    let heading = records.next_if(is_heading).unwrap_or_default();
    let file_column = column(&heading, "file").unwrap_or(0);
    let answer_column = column(&heading, "answer").unwrap_or(1);
    records.map(move |fields| {
        let missing = &fields[0][..0];
        Row {
            file: fields.get(file_column).unwrap_or(&missing),
            answer: fields.get(answer_column).unwrap_or(&missing),
        }
    })
}

/// The answer of each file. A row names a file by the end of its path, and the longest match counts.
pub(super) fn read(text: &str, files: &[PathBuf]) -> Result<Vec<Option<bool>>> {
    let table = Table::new(text);
    let answer = |file: &PathBuf| table.answer(table.row(file)?);
    files.iter().map(answer).collect()
}

/// As [`read`], but fails if one row would answer for namesakes in two folders.
pub(super) fn read_one_each(text: &str, files: &[PathBuf]) -> Result<Vec<Option<bool>>> {
    let (table, mut taken) = (Table::new(text), FxHashMap::default());
    let answer = |file| {
        let row = table.row(file)?;
        match taken.insert(row.file, file) {
            Some(other) if other.parent() != file.parent() => {
                let (other, file) = (other.display(), file.display());
                let cause = format!("this row fits both {other} and {file}; give each its own");
                Err(Error::at(text, row.file, cause))
            }
            _ => table.answer(row),
        }
    };
    files.iter().map(PathBuf::as_path).map(answer).collect()
}

struct Table<'a> {
    text: &'a str,
    by_path: HashMap<PathBuf, Vec<Row<'a>>>,
}

impl<'a> Table<'a> {
    fn new(text: &'a str) -> Self {
        let by_path = rows(text).into_group_map_by(Row::path);
        Self { text, by_path }
    }

    fn longest_match(&self, path: &Path) -> Option<&[Row<'a>]> {
        let mut ends = (0..path.iter().count()).map(|start| path.iter().skip(start));
        ends.find_map(|end| Some(&self.by_path.get(&PathBuf::from_iter(end))?[..]))
    }

    /// A compressed file may be listed without its `.gz` or `.xz`.
    fn row(&self, file: &Path) -> Result<&Row<'a>> {
        let path = std::path::absolute(file).map_err(Error::new)?;
        // The table was decoded in the same way.
        let path = composed(&path.to_string_lossy());
        let unpacked = || is_packed(&path).then(|| self.longest_match(&path.with_extension("")))?;
        let Some(rows @ [.., row]) = self.longest_match(&path).or_else(unpacked) else {
            let cause = format!("no row gives the answer of {}", file.display());
            return Err(Error::new(cause));
        };
        if rows.iter().any(|other| other.answer() != row.answer()) {
            let cause = format!("`{}` has two answers", row.file);
            return Err(Error::at(self.text, row.file, cause));
        }
        Ok(row)
    }

    fn answer(&self, row: &Row) -> Result<Option<bool>> {
        row.answer().ok_or_else(|| {
            let cause = format!("expected true, false or unknown, found `{}`", row.answer);
            Error::at(self.text, row.answer, cause)
        })
    }
}
