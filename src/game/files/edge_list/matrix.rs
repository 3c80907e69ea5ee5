//! Tells an adjacency matrix from a list of edges.

use itertools::Itertools;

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

/// A square of numbers.
struct Square(Vec<Vec<f64>>);

impl Square {
    /// The square that the rows make, if they do, once the first `margin` fields of each are left out.
    fn of(rows: &[Row], margin: usize) -> Option<Self> {
        let size = rows.len();
        if size < 2 || rows.iter().any(|row| row.fields.len() != margin + size) {
            return None;
        }
        let numbers = |row: &Row| {
            row.fields[margin..]
                .iter()
                .map(|field| number(field))
                .collect()
        };
        rows.iter().map(numbers).collect::<Option<_>>().map(Self)
    }

    fn is_binary(&self) -> bool {
        self.0
            .iter()
            .flatten()
            .all(|&cell| cell == 0.0 || cell == 1.0)
    }

    fn has_no_loops(&self) -> bool {
        (0..self.0.len()).all(|at| self.0[at][at] == 0.0)
    }

    fn is_symmetric(&self) -> bool {
        let cells = &self.0;
        (0..cells.len()).all(|row| (0..row).all(|column| cells[row][column] == cells[column][row]))
    }

    /// Two or three rows may well be edges with weights, so they need more of a matrix's look.
    fn looks_like_matrix(&self) -> bool {
        match self.0.len() {
            2 => self.has_no_loops() && self.is_binary(),
            3 => self.has_no_loops() || self.is_binary() || self.is_symmetric(),
            _ => true,
        }
    }
}

/// Numbers alone.
fn is_bare_matrix(rows: &[Row]) -> bool {
    // `0 1` above `1 0` is the same two arcs either way.
    Square::of(rows, 0)
        .is_some_and(|square| square.looks_like_matrix() && square.0 != [[0.0, 1.0], [1.0, 0.0]])
}

/// Each row has a name of its own before its numbers, and the columns have none.
fn is_matrix_with_row_names(rows: &[Row]) -> bool {
    Square::of(rows, 1).is_some_and(|square| square.looks_like_matrix())
        && rows.iter().map(|row| &row.fields[0]).all_unique()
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
    let is_headless = |rows| is_bare_matrix(rows) || is_matrix_with_row_names(rows);
    // A line above the matrix may give its size, or a title.
    let below_title = rest.len() > 2 && first.fields.len() < 3 && is_headless(rest);
    let is_binary_row = |row: &Row| {
        row.fields.len() > 3 && row.fields.iter().all(|cell| cell == "0" || cell == "1")
    };
    if is_headless(rows)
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
