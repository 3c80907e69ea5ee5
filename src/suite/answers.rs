//! A table of files and their answers.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::base::error::{Error, Result};
use crate::base::input::reader::lines;

/// Both fields are slices of the table, so that an error can point at them.
struct Row<'a> {
    file: &'a str,
    answer: &'a str,
}

impl Row<'_> {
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

/// The columns are a file and its answer, unless a heading names them `file` and `answer`.
fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut separators = ['\t', ';', ',', ' '].into_iter();
    let separator = separators.find(|&one| text.contains(one)).unwrap_or('\t');
    let split = move |line| {
        let fields = str::split(line, separator);
        Vec::from_iter(fields.map(|field| field.trim().trim_matches('"')))
    };
    let uncommented = lines(text).filter(|line| !line.starts_with('#'));
    let mut records = uncommented.map(split).peekable();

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
    let by_file_name = rows(text).into_group_map_by(|row| Path::new(row.file).file_name());
    let look_up = |file: &PathBuf| {
        let path = std::path::absolute(file).map_err(Error::new)?;
        let namesakes = by_file_name.get(&path.file_name()).into_iter().flatten();
        let longest = namesakes
            .filter(|row| !row.file.is_empty() && path.ends_with(row.file.trim_start_matches("./")))
            .max_set_by_key(|row| Path::new(row.file).components().count());
        let Some(row) = longest.last() else {
            let cause = format!("no row gives the answer of {}", file.display());
            return Err(Error::new(cause));
        };
        if longest.iter().any(|other| other.answer() != row.answer()) {
            let cause = format!("`{}` has two answers", row.file);
            return Err(Error::at(text, row.file, cause));
        }
        row.answer().ok_or_else(|| {
            let cause = format!("expected true, false or unknown, found `{}`", row.answer);
            Error::at(text, row.answer, cause)
        })
    };
    files.iter().map(look_up).collect()
}
