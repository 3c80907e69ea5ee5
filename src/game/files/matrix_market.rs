//! A sparse adjacency matrix in the Matrix Market format: an entry in row i and column j is an arc from i to j.

use rustc_hash::FxHashSet;

use super::raw_graph::RawGraph;
use crate::base::error::Result;
use crate::base::input::reader::{Reader, lines};
use crate::game::Vertex;

pub(crate) fn recognises(text: &str) -> bool {
    let banner = text
        .trim_start()
        .strip_prefix('%')
        .unwrap_or_default()
        .trim_start_matches(['%', ' ']);
    banner
        .split_whitespace()
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

/// How many numbers make an entry's value, and whether an entry also stands for its mirror image.
fn banner(line: &str) -> Result<(usize, bool), String> {
    let line = line.trim_start_matches(['%', ' ']).to_ascii_lowercase();
    let ["matrixmarket", "matrix", layout, field, symmetry] =
        line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err("expected `%%MatrixMarket matrix coordinate FIELD SYMMETRY`".to_owned());
    };
    if layout != "coordinate" {
        return Err(format!(
            "Matrix Market's `{layout}` form is not read; save the matrix as a sparse one"
        ));
    }
    let numbers = match field {
        "pattern" => 0,
        "integer" | "unsigned-integer" | "real" | "double" => 1,
        "complex" => 2,
        _ => {
            return Err(format!(
                "expected pattern, integer, real or complex, found `{field}`"
            ));
        }
    };
    match symmetry {
        "general" => Ok((numbers, false)),
        "symmetric" | "skew-symmetric" | "hermitian" => Ok((numbers, true)),
        _ => Err(format!(
            "expected general, symmetric, skew-symmetric or hermitian, found `{symmetry}`"
        )),
    }
}

/// An entry's ends, and whether its value is other than 1.
fn entry(line: &str, vertices: u64, numbers: usize) -> Result<([Vertex; 2], bool), String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    if words.len() != 2 + numbers {
        return Err(format!(
            "an entry has {} numbers in this file, not {}",
            2 + numbers,
            words.len()
        ));
    }
    let vertex = |word: &str| match word.parse::<u64>() {
        Ok(number) if (1..=vertices).contains(&number) => Ok(number as Vertex - 1),
        _ => Err(format!(
            "there is no vertex `{word}`: they run from 1 to {vertices}"
        )),
    };
    let number = |word: &&str| {
        word.parse::<f64>()
            .map_err(|_| format!("expected a number, found `{word}`"))
    };
    let value = words[2..]
        .iter()
        .map(number)
        .collect::<Result<Vec<_>, _>>()?;
    if numbers > 0 && value.iter().all(|&part| part == 0.0) {
        return Err(
            "an entry of 0 may be an edge or none; remove it, or give it another value".to_owned(),
        );
    }
    Ok((
        [vertex(words[0])?, vertex(words[1])?],
        numbers > 0 && value != [1.0],
    ))
}

pub(crate) fn read(reader: &mut Reader) -> Result<RawGraph> {
    let mut lines = lines(reader.text);
    let first = lines.next().unwrap_or(reader.end());
    let (numbers, is_symmetric) = banner(first).map_err(|cause| reader.error(first, cause))?;
    let mut lines = lines.filter(|line| !line.starts_with('%'));
    let sizes = lines.next().unwrap_or(reader.end());
    let counts: Option<Vec<u64>> = sizes
        .split_whitespace()
        .map(|count| count.parse().ok())
        .collect();
    let Some(&[rows, columns, entries]) = counts.as_deref() else {
        return Err(reader.error(sizes, "expected the numbers of rows, columns and entries"));
    };
    if rows != columns {
        let cause = format!("a graph's matrix is square, but this is {rows} by {columns}");
        return Err(reader.error(sizes, cause));
    }
    reader
        .limits
        .admit(rows, "vertices")
        .map_err(|cause| reader.error(sizes, cause))?;

    let (mut raw, mut seen, mut first_weight) = (
        RawGraph::numbered(rows as usize, 1),
        FxHashSet::default(),
        None,
    );
    for line in lines {
        let ([row, column], is_weighted) =
            entry(line, rows, numbers).map_err(|cause| reader.error(line, cause))?;
        if !seen.insert(if is_symmetric {
            [row.max(column), row.min(column)]
        } else {
            [row, column]
        }) {
            let cause = "this entry is given twice, so it may be one edge or two";
            return Err(reader.error(line, cause));
        }
        first_weight = first_weight.or(is_weighted.then_some(line));
        raw.edges.push([row, column]);
    }
    if raw.edges.len() as u64 != entries {
        let found = raw.edges.len();
        let cause = format!("the number of entries is given as {entries}, but is {found}");
        return Err(reader.error(sizes, cause));
    }
    if let Some(line) = first_weight {
        reader.warn(
            line,
            "the values are taken as weights, and ignored: each entry is one edge",
        );
    }
    raw.is_directed = Some(!is_symmetric);
    Ok(raw)
}
