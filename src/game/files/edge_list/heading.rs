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
    let (mut parted, mut follows_lower_case) = (String::new(), false);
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

/// The columns of a heading such as `source,target`, `id,to_city,from_city` or `node1,node2`.
pub(super) fn columns(row: &Row) -> Option<[usize; 2]> {
    let names: Vec<Vec<String>> = row.fields.iter().map(|field| words(field)).collect();
    // `source` goes before `source_id`, and that before `source_type`.
    let doubt = |column: usize| match &names[column][..] {
        [_] => 0,
        name if name
            .iter()
            .any(|word| ["id", "name", "node", "vertex", "label"].contains(&word.as_str())) =>
        {
            1
        }
        _ => 2,
    };
    let best = |wanted: &[&str]| {
        let has_word = |column: &usize| {
            names[*column]
                .iter()
                .any(|word| wanted.contains(&word.as_str()))
        };
        (0..names.len())
            .filter(has_word)
            .min_by_key(|&column| doubt(column))
    };
    let pair = |tails: &[&str], heads: &[&str]| {
        Some([best(tails)?, best(heads)?]).filter(|[tail, head]| tail != head)
    };
    let mismatched = || pair(&ENDS.map(|[tail, _]| tail), &ENDS.map(|[_, head]| head));
    let numbered = || {
        let (stem, same) = (
            row.fields.first()?.strip_suffix('1')?,
            row.fields.get(1)?.strip_suffix('2')?,
        );
        (stem.eq_ignore_ascii_case(same) && stem.chars().filter(|c| c.is_alphabetic()).count() > 1)
            .then_some([0, 1])
    };
    ENDS.iter()
        .find_map(|[tail, head]| pair(&[tail], &[head]))
        .or_else(mismatched)
        .or_else(numbered)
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
    let numbers: Option<Vec<usize>> = first
        .fields
        .iter()
        .map(|field| field.parse().ok())
        .collect();
    let counts = match numbers.as_deref() {
        Some(&[vertices, edges]) => Some((vertices, edges)),
        Some(&[rows, columns, entries]) if rows == columns => Some((rows, entries)),
        _ => None,
    };
    if let Some((vertices, edges)) = counts
        && edges == rest.len()
        && ends().all(|name| name.parse().is_ok_and(|number: usize| number <= vertices))
        && ends().any(|name| {
            name.parse()
                .is_ok_and(|number: usize| number.saturating_add(1) >= vertices)
        })
    {
        return ambiguous("the numbers of vertices and edges");
    }
    Ok(!rest.is_empty()
        && ends().all(|name| is_number(name))
        && !first.fields.iter().take(2).any(|name| is_number(name)))
}
