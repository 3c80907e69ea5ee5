//! The JSON of D-Wave's dimod library: a problem to sample, and the sample set that comes back.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::gauge::Couplings;
use super::{Board, Colour, Measurement};
use crate::base::error::{Error, Result, counted};
use crate::base::input::json::Object;

/// For `BinaryQuadraticModel.from_serializable`. A variable is a vertex's place in the state.
pub(super) fn problem(board: &Board, colours: &[Colour]) -> Value {
    let coupled = || {
        board
            .edges
            .iter()
            .zip(colours)
            .filter(|(_, colour)| colour.coupling() != 0)
    };
    let ends = |end: usize| coupled().map(|(edge, _)| edge[end]).collect_vec();
    json!({
        "type": "BinaryQuadraticModel", "version": {"bqm_schema": "3.0.0"}, "use_bytes": false,
        "index_type": "int32", "bias_type": "float64",
        "num_variables": board.vertices(), "num_interactions": coupled().count(),
        "variable_labels": (0..board.vertices()).collect_vec(), "variable_type": "SPIN", "offset": 0.0, "info": {},
        "linear_biases": vec![0.0; board.vertices()],
        "quadratic_biases": coupled().map(|(_, colour)| f64::from(colour.coupling())).collect_vec(),
        "quadratic_head": ends(0), "quadratic_tail": ends(1),
    })
}

/// The vertex of each column.
fn columns(set: &Object, vertices: usize) -> Result<Vec<usize>> {
    const FIELD: &str = "variable_labels";
    let mut columns = Vec::new();
    for (column, label) in set.required::<Vec<Value>>(FIELD)?.iter().enumerate() {
        let wrong = |cause: String| Err(set.entry_error(FIELD, Some(column), &cause));
        let number = label.as_u64().or_else(|| label.as_str()?.parse().ok());
        let Some(vertex) = number.filter(|&vertex| vertex < vertices as u64) else {
            let last = vertices - 1;
            return wrong(format!(
                "{label} is no variable of this board, which has 0 to {last}"
            ));
        };
        if columns.contains(&(vertex as usize)) {
            return wrong(format!("{label} is listed twice"));
        }
        columns.push(vertex as usize);
    }
    if let Some(missing) = (0..vertices).find(|vertex| !columns.contains(vertex)) {
        let cause = format!("variable {missing} was not sampled");
        return Err(set.entry_error(FIELD, None, &cause));
    }
    Ok(columns)
}

/// An entry of a NumPy array, which may have any type.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a finite number, true or false")]
enum Entry {
    Number(f64),
    Truth(bool),
}

/// Python writes `NaN` and `Infinity`, which JSON lacks. They become strings of the same length,
/// so that errors keep their places.
fn as_strict_json(text: &str) -> String {
    let mut strict = String::with_capacity(text.len());
    let mut rest = text;
    let mut is_in_string = false;
    while let Some(first) = rest.chars().next() {
        let word = ["NaN", "Infinity", "-Infinity"]
            .into_iter()
            .find(|word| !is_in_string && rest.starts_with(word));
        let length = if let Some(word) = word {
            strict.push_str(&format!("\"{}\"", "?".repeat(word.len() - 2)));
            word.len()
        } else {
            is_in_string ^= first == '"';
            let length = if rest.starts_with("\\\"") || rest.starts_with("\\\\") {
                2
            } else {
                first.len_utf8()
            };
            strict.push_str(&rest[..length]);
            length
        };
        rest = &rest[length..];
    }
    strict
}

/// A row as a bit for each column, which is set for +1. `down` is how −1 is written, unless the row is packed.
fn bits(row: &[Entry], columns: usize, down: Option<f64>) -> Result<u64, String> {
    let (width, length) = if down.is_some() {
        (1, columns)
    } else {
        (32, columns.div_ceil(32))
    };
    if row.len() != length {
        return Err(format!(
            "a row has {} here, not {}",
            counted(length, "number"),
            row.len()
        ));
    }
    let field = |&entry: &Entry| match (entry, down) {
        (Entry::Truth(is_up), Some(down)) if is_up || down == 0.0 => Ok(u64::from(is_up)),
        (Entry::Truth(_), Some(down)) => Err(format!("a spin is {down} or 1, not false")),
        (Entry::Truth(truth), None) => Err(format!("{truth} is not a packed word")),
        (Entry::Number(number), Some(down)) if number == down || number == 1.0 => {
            Ok(u64::from(number == 1.0))
        }
        (Entry::Number(number), Some(down)) => Err(format!("a spin is {down} or 1, not {number}")),
        (Entry::Number(number), None) if f64::from(number as u32) == number => Ok(number as u64),
        (Entry::Number(number), None) => Err(format!("{number} is not a packed word")),
    };
    let bits = row
        .iter()
        .rev()
        .map(field)
        .fold_ok(0, |bits: u64, field| bits << width | field)?;
    match bits.checked_shr(columns as u32) {
        Some(1..) => Err(format!(
            "a packed row has bits beyond its {columns} variables"
        )),
        _ => Ok(bits),
    }
}

/// How often each row was read.
fn counts(occurrences: &Object) -> Result<Vec<u64>> {
    let count = |(row, entry): (usize, Entry)| match entry {
        Entry::Number(count) if count as u64 as f64 == count => Ok(count as u64),
        _ => Err(occurrences.entry_error("data", Some(row), "a count is a whole number from 0 up")),
    };
    occurrences
        .required::<Vec<Entry>>("data")?
        .into_iter()
        .enumerate()
        .map(count)
        .collect()
}

/// How −1 is written, or `None` if the rows are packed.
fn spin_down(set: &Object) -> Result<Option<f64>> {
    let down = match set.required::<String>("variable_type")?.as_str() {
        "SPIN" => -1.0,
        "BINARY" => 0.0,
        other => {
            let cause = format!("variables are SPIN or BINARY, not {other}");
            return Err(set.error("variable_type", cause));
        }
    };
    Ok((set.optional("sample_packed")? == Some(false)).then_some(down))
}

/// Reads what `SampleSet.to_serializable` gives. Warns if its energies are not those of these colours.
pub(super) fn samples(
    text: &str,
    board: &Board,
    colours: &[Colour],
) -> Result<(Measurement, Option<Error>)> {
    let text = as_strict_json(text);
    let set = Object::parse(&text)?;
    let kind = set.required::<String>("type")?;
    if kind != "SampleSet" {
        let cause = format!("this is a {kind}, and samples are a dimod SampleSet");
        return Err(set.error("type", cause));
    }
    let down = spin_down(&set)?;
    let columns = columns(&set, board.vertices())?;
    let data = set.child("sample_data")?;
    let vectors = set.child("vectors")?;
    let rows = data.required::<Vec<Vec<Entry>>>("data")?;
    let occurrences = vectors.child("num_occurrences")?;
    let counts = counts(&occurrences)?;
    if counts.len() != rows.len() {
        let counts = counted(counts.len(), "count");
        let cause = format!("there are {counts} for {}", counted(rows.len(), "row"));
        return Err(occurrences.error("data", cause));
    }
    if counts.iter().all(|&count| count == 0) {
        return Err(occurrences.error("data", "the sample set has no reads"));
    }
    let mut outcomes = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let bits = bits(row, columns.len(), down)
            .map_err(|cause| data.entry_error("data", Some(number), &cause))?;
        let spin = |(column, vertex): (usize, &usize)| (bits >> column & 1) << vertex;
        outcomes.push(columns.iter().enumerate().map(spin).sum());
    }
    let warning = foreign_energy(&vectors, &outcomes, &Couplings::new(board, colours));
    let measurement = Measurement::Sampled {
        vertices: board.vertices(),
        counts: outcomes.into_iter().zip(counts).collect(),
    };
    Ok((measurement, warning))
}

/// The first row whose stated energy is not the one that it has under these couplings.
fn foreign_energy(vectors: &Object, outcomes: &[u64], couplings: &Couplings) -> Option<Error> {
    let energies = vectors.child("energy").ok()?;
    let stated: Vec<Value> = energies.required("data").ok()?;
    for (row, (&spins, stated)) in outcomes.iter().zip(stated).enumerate() {
        let own = 2.0 * f64::from(couplings.frustration(spins)) - f64::from(couplings.edges());
        // An energy that was never worked out is NaN, and says nothing.
        if let Some(stated) = stated.as_f64()
            && (own - stated).abs() > 1e-6
        {
            let cause = format!(
                "this row's energy is {stated}, but {own} in the given state; are these the samples of another state?"
            );
            return Some(energies.entry_error("data", Some(row), &cause));
        }
    }
    None
}
