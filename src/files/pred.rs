//! The JSON of problem-reductions (`pred`), for Hex and for QBF.

use std::io::{self, Write};

use serde::Deserialize;
use serde_json::json;

use super::Contents;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::input::reader::Reader;
use crate::formula::{Cnf, Formula, Lit, Quantifier, Var};
use crate::game::files::raw_graph::GameDetails;
use crate::games::hex::files::pred;

pub(super) const QBF: &str = "QuantifiedBooleanFormulas";

#[derive(Deserialize, serde::Serialize)]
enum Binder {
    Exists,
    ForAll,
}

#[derive(Deserialize, serde::Serialize)]
struct Clause {
    literals: Vec<i64>,
}

fn formula(reader: &Reader, data: &Object) -> Result<Cnf> {
    let binders: Vec<Binder> = data.required("quantifiers")?;
    reader.admit(data.place("quantifiers"), binders.len(), "variables")?;
    if data.required::<u64>("num_vars")? != binders.len() as u64 {
        return Err(data.error(
            "num_vars",
            format!(
                "`num_vars` differs from the number of quantifiers, {}",
                binders.len()
            ),
        ));
    }
    let clauses: Vec<Clause> = data.required("clauses")?;
    let is_bound = |literal: &i64| (1..=binders.len() as u64).contains(&literal.unsigned_abs());
    if let Some(entry) = clauses
        .iter()
        .position(|clause| !clause.literals.iter().all(is_bound))
    {
        return Err(data.entry_error(
            "clauses",
            Some(entry),
            &format!("variables run from 1 to {}", binders.len()),
        ));
    }
    let literal = |literal: i64| Var::new(literal.unsigned_abs() as usize - 1).is(literal > 0);
    let prefix = binders
        .iter()
        .map(|binder| Quantifier::wanting(matches!(binder, Binder::Exists)));
    Ok(Cnf::new(
        prefix.collect(),
        clauses
            .into_iter()
            .map(|clause| clause.literals.into_iter().map(literal)),
    ))
}

pub(super) fn read(reader: &mut Reader, object: &Object, given: &GameDetails) -> Result<Contents> {
    let data = object.child("data")?;
    match object.required::<String>("type")?.as_str() {
        QBF => Ok(Contents::Formula(Formula::from_cnf(formula(
            reader, &data,
        )?))),
        pred::TYPE => {
            let mut raw = pred::read(reader, &data)?;
            raw.own.game = given.game.or(raw.own.game);
            raw.finish(given, reader).map(Contents::Game)
        }
        other => Err(object.error(
            "type",
            format!("`{other}` is not read; only {} and {QBF} are", pred::TYPE),
        )),
    }
}

pub(crate) fn write_formula(cnf: &Cnf, out: &mut dyn Write) -> io::Result<()> {
    let number =
        |lit: &Lit| (lit.var().index() as i64 + 1) * if lit.is_positive() { 1 } else { -1 };
    let binders: Vec<_> = cnf
        .prefix()
        .iter()
        .map(|quantifier| {
            if quantifier.is_exists() {
                Binder::Exists
            } else {
                Binder::ForAll
            }
        })
        .collect();
    let clauses: Vec<_> = cnf
        .clauses()
        .iter()
        .map(|clause| Clause {
            literals: clause.iter().map(number).collect(),
        })
        .collect();
    let data = json!({"num_vars": binders.len(), "quantifiers": binders, "clauses": clauses});
    writeln!(out, "{}", json!({"type": QBF, "variant": {}, "data": data}))
}
