//! Tells an adjacency matrix from a list of edges.

use crate::base::error::Result;
use crate::base::input::rows::Row;

fn number(field: &str) -> Option<f64> {
    match field.to_ascii_lowercase().as_str() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        field => field
            .trim_matches(['[', ']'])
            .replace(',', ".")
            .parse()
            .ok(),
    }
}

/// Numbers alone. A square of two or three rows may well be edges, so it needs more of a matrix's look.
fn is_bare_matrix(rows: &[Row]) -> bool {
    let size = rows.len();
    let numbers = |row: &Row| {
        row.fields
            .iter()
            .map(|field| number(field))
            .collect::<Option<Vec<f64>>>()
    };
    if size < 2 || rows.iter().any(|row| row.fields.len() != size) {
        return false;
    }
    let Some(cells) = rows.iter().map(numbers).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let is_binary = cells
        .iter()
        .flatten()
        .all(|&cell| cell == 0.0 || cell == 1.0);
    let has_no_loops = (0..size).all(|at| cells[at][at] == 0.0);
    let is_symmetric =
        (0..size).all(|row| (0..row).all(|column| cells[row][column] == cells[column][row]));
    match size {
        // `0 1` above `1 0` is the same two arcs either way.
        2 => is_binary && has_no_loops && cells[0][1] + cells[1][0] < 2.0,
        3 => is_binary || has_no_loops || is_symmetric,
        _ => true,
    }
}

/// The first row names the columns, and the rows have the same names, or none.
fn is_labelled_matrix(first: &Row, rest: &[Row]) -> bool {
    // One more field than there are rows is the corner above their names.
    let Some(corner @ 0..=1) = first.fields.len().checked_sub(rest.len()) else {
        return false;
    };
    let names = &first.fields[corner..];
    let has_row_names = names.iter().eq(rest.iter().map(|row| &row.fields[0]))
        && rest
            .iter()
            .flat_map(|row| &row.fields[1..])
            .all(|cell| cell.is_empty() || number(cell).is_some());
    let is_wide = rest.iter().any(|row| row.fields.len() > 2);
    let is_named = is_wide || first.fields.iter().all(|name| number(name).is_none());
    (has_row_names && is_wide) || (corner == 0 && is_named && is_bare_matrix(rest))
}

/// An error if the rows look like a matrix, unless a heading names the ends of an edge.
pub(super) fn refuse(rows: &[Row], has_named_ends: bool) -> Result<()> {
    let Some((first, rest)) = rows.split_first().filter(|_| !has_named_ends) else {
        return Ok(());
    };
    // A line above the matrix may give its size, or a title.
    let below_title = rest.len() > 2 && first.fields.len() < 3 && is_bare_matrix(rest);
    let is_binary_row = |row: &Row| {
        row.fields.len() > 3 && row.fields.iter().all(|cell| cell == "0" || cell == "1")
    };
    if is_bare_matrix(rows)
        || is_labelled_matrix(first, rest)
        || below_title
        || rows.iter().all(is_binary_row)
    {
        let advice = "list the edges instead, or if these are edges, add a heading that names the columns `from` and `to`";
        return Err(first.error(format!(
            "this looks like an adjacency matrix, which is not read; {advice}"
        )));
    }
    Ok(())
}
