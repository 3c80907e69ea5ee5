//! Tells a text's format from its content, and reads it.

use std::path::Path;

use super::json::{self, Object};
use super::reader::Reader;
use super::source::{inner_extension, read_file};
use super::{Contents, Parsed, Reading, qcir, qdimacs, readable};
use crate::error::{Error, Result};
use crate::formula::Formula;

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Json,
    Qdimacs,
    Qcir,
    Readable,
}

fn by_content(text: &str) -> Option<Syntax> {
    match text.trim_start() {
        text if text.starts_with('{') => Some(Syntax::Json),
        text if qdimacs::recognises(text) => Some(Syntax::Qdimacs),
        text if qcir::recognises(text) => Some(Syntax::Qcir),
        _ => None,
    }
}

/// Only for a file too damaged to be told by its content, so that the error speaks of the right format.
fn by_extension(path: &Path) -> Option<Syntax> {
    match inner_extension(path).as_str() {
        "json" => Some(Syntax::Json),
        "qdimacs" | "dimacs" | "cnf" => Some(Syntax::Qdimacs),
        "qcir" => Some(Syntax::Qcir),
        "qbf" => Some(Syntax::Readable),
        _ => None,
    }
}

/// Whether a file in a folder counts as a formula.
pub(crate) fn holds_formula(path: &Path, reading: &Reading) -> bool {
    let is_named_so = by_extension(path).is_some_and(|syntax| syntax != Syntax::Json);
    let is_prose = matches!(inner_extension(path).as_str(), "md" | "rs" | "html");
    let is_formula = |text: String| matches!(by_content(&text), Some(Syntax::Qdimacs | Syntax::Qcir));
    is_named_so || (!is_prose && read_file(path, &reading.limits).is_ok_and(is_formula))
}

fn contents(reader: &mut Reader, syntax: Syntax) -> Result<Contents> {
    let most_nodes = reader.limits.vertices;
    let circuit = |circuit| Formula::from_circuit(circuit, most_nodes).map(Contents::Formula);
    match syntax {
        Syntax::Json => json::read(reader, &Object::parse(reader.text)?).map(Contents::Game),
        Syntax::Qdimacs => Ok(Contents::Formula(Formula::from_cnf(qdimacs::read(reader)?))),
        Syntax::Qcir => circuit(qcir::read(reader)?),
        Syntax::Readable => circuit(readable::read(reader)?),
    }
}

/// `name` goes into errors and warnings.
pub(crate) fn parse(text: &str, name: &Path, reading: &Reading) -> Result<Parsed> {
    let named = |error: Error| if name.as_os_str().is_empty() { error } else { error.in_file(name.display()) };
    if text.trim().is_empty() {
        return Err(named(Error::new("the input is empty").on_line(1)));
    }
    let syntax = by_content(text).or_else(|| by_extension(name)).unwrap_or(Syntax::Readable);
    let mut reader = Reader { text, limits: reading.limits, warnings: Vec::new() };
    let contents = contents(&mut reader, syntax).map_err(named)?;
    Ok(Parsed { contents, warnings: reader.warnings.into_iter().map(named).collect() })
}
