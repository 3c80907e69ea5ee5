//! The JSON of D-Wave's dimod library: a problem to sample, and the sample set that comes back.

use itertools::Itertools;
use serde_json::{Value, json};

use super::gauge::Couplings;
use super::{Board, Colour, Measurement};
use crate::error::{Error, Result, counted};
use crate::format::json::Object;

/// For `BinaryQuadraticModel.from_serializable`. A variable is a vertex's place in the state.
pub(crate) fn problem(board: &Board, colours: &[Colour]) -> Value {
    let coupled = || board.edges.iter().zip(colours).filter(|(_, colour)| colour.coupling() != 0);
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
    let (labels, mut columns) = (set.required::<Vec<Value>>("variable_labels")?, Vec::new());
    for (column, label) in labels.iter().enumerate() {
        let wrong = |cause: String| set.entry_error("variable_labels", Some(column), &cause);
        match label.as_u64().or_else(|| label.as_str()?.parse().ok()).filter(|&vertex| vertex < vertices as u64) {
            None => {
                return Err(wrong(format!("{label} is no variable of this board, which has 0 to {}", vertices - 1)));
            }
            Some(vertex) if columns.contains(&(vertex as usize)) => {
                return Err(wrong(format!("{label} is listed twice")));
            }
            Some(vertex) => columns.push(vertex as usize),
        }
    }
    let missing = (0..vertices).find(|vertex| !columns.contains(vertex));
    missing.map_or(Ok(columns), |vertex| {
        Err(set.entry_error("variable_labels", None, &format!("variable {vertex} was not sampled")))
    })
}

/// A row as a bit for each column, which is set for +1. `down` is how −1 is written, unless the row is packed.
fn bits(row: &[f64], columns: usize, down: Option<f64>) -> Result<u64, String> {
    let (width, length) = if down.is_some() { (1, columns) } else { (32, columns.div_ceil(32)) };
    if row.len() != length {
        return Err(format!("a row has {} here, not {}", counted(length, "number"), row.len()));
    }
    let field = |&number: &f64| match down {
        Some(down) if number == down || number == 1.0 => Ok(u64::from(number == 1.0)),
        Some(down) => Err(format!("a spin is {down} or 1, not {number}")),
        None if f64::from(number as u32) == number => Ok(number as u64),
        None => Err(format!("{number} is not a packed word")),
    };
    let bits = row.iter().rev().map(field).fold_ok(0, |bits: u64, field| bits << width | field)?;
    match bits.checked_shr(columns as u32) {
        Some(1..) => Err(format!("a packed row has bits beyond its {columns} variables")),
        _ => Ok(bits),
    }
}

/// Reads what `SampleSet.to_serializable` gives. Warns if its energies are not those of these colours.
pub(crate) fn samples(text: &str, board: &Board, colours: &[Colour]) -> Result<(Measurement, Option<Error>)> {
    let set = Object::parse(text)?;
    let kind = set.required::<String>("type")?;
    if kind != "SampleSet" {
        return Err(set.error("type", format!("this is a {kind}, and samples are a dimod SampleSet")));
    }
    let down = match set.required::<String>("variable_type")?.as_str() {
        "SPIN" => -1.0,
        "BINARY" => 0.0,
        other => return Err(set.error("variable_type", format!("variables are SPIN or BINARY, not {other}"))),
    };
    let down = (set.optional("sample_packed")? == Some(false)).then_some(down);
    let (columns, data, vectors) = (columns(&set, board.vertices())?, set.child("sample_data")?, set.child("vectors")?);
    let (rows, occurrences) = (data.required::<Vec<Vec<f64>>>("data")?, vectors.child("num_occurrences")?);
    let weights: Vec<u64> = occurrences.required("data")?;
    if weights.len() != rows.len() {
        return Err(occurrences.error(
            "data",
            format!("there are {} for {}", counted(weights.len(), "count"), counted(rows.len(), "row")),
        ));
    }
    if weights.iter().all(|&weight| weight == 0) {
        return Err(occurrences.error("data", "the sample set has no reads"));
    }
    let spins = |(number, row): (usize, &Vec<f64>)| {
        let bits = bits(row, columns.len(), down).map_err(|cause| data.entry_error("data", Some(number), &cause))?;
        Ok(columns.iter().enumerate().fold(0, |spins, (column, vertex)| spins | (bits >> column & 1) << vertex))
    };
    let outcomes: Vec<u64> = rows.iter().enumerate().map(spins).collect::<Result<_>>()?;
    let warning = vectors
        .child("energy")
        .ok()
        .and_then(|energies| foreign_energy(&energies, &outcomes, &Couplings::new(board, colours)));
    Ok((
        Measurement::Sampled { vertices: board.vertices(), counts: outcomes.into_iter().zip(weights).collect() },
        warning,
    ))
}

fn foreign_energy(energies: &Object, outcomes: &[u64], couplings: &Couplings) -> Option<Error> {
    let own =
        outcomes.iter().map(|&spins| 2.0 * f64::from(couplings.frustration(spins)) - f64::from(couplings.edges()));
    let stated: Vec<f64> = energies.required("data").ok()?;
    let (row, (own, stated)) = own.zip(stated).find_position(|(own, stated)| (own - stated).abs() > 1e-6)?;
    let cause =
        format!("this row's energy is {stated}, but {own} in the given state; are these the samples of another state?");
    Some(energies.entry_error("data", Some(row), &cause))
}
