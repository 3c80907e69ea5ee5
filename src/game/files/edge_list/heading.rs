//! Whether an edge list has a heading, and which columns it names as the ends.

use super::is_number;
use crate::base::error::{Error, Result, Setting};
use crate::base::input::rows::Row;

/// Words for an edge's tail and head, the surest first: `start` and `end` may be times.
const ENDS: [[&str; 2]; 10] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "destination"],
    ["origin", "destination"],
    ["tail", "head"],
    ["u", "v"],
    ["parent", "child"],
    ["start", "end"],
];

/// The lower-case words of `to_city`, `To City` or `toCity`.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut parted = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if follows_lower_case && letter.is_uppercase() {
            parted.push(' ');
        }
        parted.extend(letter.to_lowercase());
        follows_lower_case = letter.is_lowercase();
    }
    parted
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn has_any(name: &[String], wanted: &[&str]) -> bool {
    name.iter().any(|word| wanted.contains(&word.as_str()))
}

/// How unlikely a column is to hold vertices: `source` goes before `source_id`, and that before
/// `source_type`.
fn doubt(name: &[String]) -> u8 {
    if name.len() == 1 {
        0
    } else if has_any(name, &["id", "name", "node", "vertex", "label"]) {
        1
    } else {
        2
    }
}

/// The first two columns, if they are named like `node1,node2`.
fn numbered_columns(row: &Row) -> Option<[usize; 2]> {
    let stem = row.fields.first()?.strip_suffix('1')?;
    let second_stem = row.fields.get(1)?.strip_suffix('2')?;
    let is_word = stem.chars().filter(|c| c.is_alphabetic()).count() > 1;
    (is_word && stem.eq_ignore_ascii_case(second_stem)).then_some([0, 1])
}

/// The columns of a heading such as `source,target`, `id,to_city,from_city` or `node1,node2`.
pub(super) fn columns(row: &Row) -> Option<[usize; 2]> {
    let names: Vec<Vec<String>> = row.fields.iter().map(|field| words(field)).collect();
    let best = |wanted: &[&str]| {
        (0..names.len())
            .filter(|&column| has_any(&names[column], wanted))
            .min_by_key(|&column| doubt(&names[column]))
    };
    let pair = |tails: &[&str], heads: &[&str]| {
        Some([best(tails)?, best(heads)?]).filter(|[tail, head]| tail != head)
    };
    let mismatched = || pair(&ENDS.map(|[tail, _]| tail), &ENDS.map(|[_, head]| head));
    ENDS.iter()
        .find_map(|[tail, head]| pair(&[tail], &[head]))
        .or_else(mismatched)
        .or_else(|| numbered_columns(row))
}

/// The numbers of vertices and edges that the row would give, if it were a line of counts.
fn counts(row: &Row) -> Option<(usize, usize)> {
    let numbers = row.fields.iter().map(|field| field.parse().ok());
    match numbers.collect::<Option<Vec<usize>>>()?[..] {
        [vertices, edges] => Some((vertices, edges)),
        [rows, columns, entries] if rows == columns => Some((rows, entries)),
        _ => None,
    }
}

/// Whether the first row is a heading, or an error if it could as well be an edge.
pub(super) fn is_present(first: &Row, rest: &[Row]) -> Result<bool> {
    let ambiguous = |what: &str| {
        let error = Error::bad_settings(format!("this row may be {what} or an edge"));
        Err(first.error(error.advise("say which with {} yes or {} no", [Setting::Header; 2])))
    };
    let ends = || rest.iter().flat_map(|row| row.fields.iter().take(2));
    if let Some(columns) = columns(first) {
        let recurs = columns
            .iter()
            .any(|&column| ends().any(|name| *name == first.fields[column]));
        return if recurs {
            ambiguous("a heading")
        } else {
            Ok(true)
        };
    }
    if let Some((vertices, edges)) = counts(first)
        && edges == rest.len()
        && ends().all(|name| name.parse().is_ok_and(|number: usize| number <= vertices))
        && ends().any(|name| {
            name.parse()
                .is_ok_and(|number: usize| number.saturating_add(1) >= vertices)
        })
    {
        return ambiguous("the numbers of vertices and edges");
    }
    // Words above nothing but numbers are a heading.
    Ok(!rest.is_empty()
        && ends().all(|name| is_number(name))
        && !first.fields.iter().take(2).any(|name| is_number(name)))
}
