//! A table of files and their answers.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::base::error::{Error, Result};
use crate::base::input::reader::lines;

fn answer(word: &str) -> Option<Option<bool>> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "sat" | "1" | "10" => Some(Some(true)),
        "false" | "unsat" | "0" | "20" => Some(Some(false)),
        "unknown" | "-" | "?" => Some(None),
        _ => None,
    }
}

/// The answer of each file. A row names a file by the end of its path, and the longest match counts.
///
/// The columns are a file and its answer, unless a heading names them `file` and `answer`.
pub(crate) fn read(text: &str, files: &[PathBuf]) -> Result<FxHashMap<PathBuf, Option<bool>>> {
    let separator = ['\t', ';', ',', ' ']
        .into_iter()
        .find(|&separator| text.contains(separator))
        .unwrap_or('\t');
    let split = |line| {
        str::split(line, separator)
            .map(|field| field.trim().trim_matches('"'))
            .collect::<Vec<_>>()
    };
    let mut rows = lines(text)
        .filter(|line| !line.starts_with('#'))
        .map(split)
        .peekable();
    let column = |row: &[&str], name: &str| {
        row.iter()
            .position(|field| field.eq_ignore_ascii_case(name))
    };
    let heading = rows
        .next_if(|row| column(row, "answer").is_some())
        .unwrap_or_default();
    let columns = [
        column(&heading, "file").unwrap_or(0),
        column(&heading, "answer").unwrap_or(1),
    ];
    let rows: Vec<[&str; 2]> = rows
        .map(|row| columns.map(|column| row.get(column).copied().unwrap_or(&row[0][..0])))
        .collect();

    let mut by_file_name: FxHashMap<_, Vec<[&str; 2]>> = FxHashMap::default();
    rows.into_iter().for_each(|row| {
        by_file_name
            .entry(Path::new(row[0]).file_name())
            .or_default()
            .push(row)
    });

    let look_up = |file: &PathBuf| {
        let path = std::path::absolute(file).map_err(Error::new)?;
        let rows = by_file_name
            .get(&path.file_name())
            .map_or(&[][..], Vec::as_slice);
        let matching = || {
            rows.iter().filter(|[name, _]| {
                !name.is_empty() && path.ends_with(name.trim_start_matches("./"))
            })
        };
        let depth = |[name, _]: &&[&str; 2]| Path::new(name).components().count();
        let best = matching()
            .max_by_key(depth)
            .ok_or_else(|| Error::new(format!("no row gives the answer of {}", file.display())))?;
        if matching()
            .any(|other| depth(&other) == depth(&best) && answer(other[1]) != answer(best[1]))
        {
            return Err(Error::at(
                text,
                best[0],
                format!("`{}` has two answers", best[0]),
            ));
        }
        let found = answer(best[1]).ok_or_else(|| {
            Error::at(
                text,
                best[1],
                format!("expected true, false or unknown, found `{}`", best[1]),
            )
        })?;
        Ok((file.clone(), found))
    };
    files.iter().map(look_up).collect()
}
