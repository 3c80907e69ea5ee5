//! The JSON of problem-reductions (`pred`), for Hex and for QBF.

use std::io::{self, Write};

use serde::Deserialize;
use serde_json::json;

use super::{Contents, json};
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::input::reader::Reader;
use crate::formula::{Cnf, Formula, Lit, Quantifier, Var};
use crate::game::files::raw_graph::{GameDetails, RawGraph};
use crate::game::{Cells, Connection, Game, Kind, Setup};

const HEX: &str = "GeneralizedHex";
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
        HEX => {
            let (graph, kind) = (data.child("graph")?, given.game.unwrap_or(Kind::Hex));
            let mut raw = RawGraph::numbered(json::num_vertices(reader, &graph)?, 0);
            let setup = Connection::between(data.required("source")?, data.required("target")?);
            let game = Game::new(
                Kind::Hex,
                raw.count(),
                json::edges(&graph)?,
                Setup::Hex(setup),
            );
            let game = game.map_err(|flaw| {
                let object = if flaw.field == "edges" { &graph } else { &data };
                object.entry_error(flaw.field, flaw.entry, &flaw.cause)
            })?;
            (raw.edges, raw.is_directed, raw.own.game) =
                (game.edges().collect(), Some(false), Some(kind));
            (raw.own.source, raw.own.target) = (
                Some(data.place("source").to_owned()),
                Some(data.place("target").to_owned()),
            );
            raw.finish(given, reader).map(Contents::Game)
        }
        other => Err(object.error(
            "type",
            format!("`{other}` is not read; only {HEX} and {QBF} are"),
        )),
    }
}

/// There are no stones in this format, so Red's are cut off and Blue's become edges.
pub(super) fn write_hex(game: &Game, hex: &Connection, out: &mut dyn Write) -> io::Result<()> {
    let cells = Cells::of(
        game,
        hex,
        &mut crate::base::budget::SearchLimits::default().start().meter(),
    );
    let Cells {
        next,
        at_source,
        at_target,
        is_joined,
        ..
    } = cells
        .map_err(|stop| io::Error::other(format!("turning Blue's stones into edges ran {stop}")))?;
    let inner = (0..).zip(&next).flat_map(|(cell, next)| {
        next.iter()
            .filter(move |&&other| other > cell)
            .map(move |&other| [cell, other])
    });
    let outer = at_source
        .iter()
        .map(|&cell| [hex.source, cell])
        .chain(at_target.iter().map(|&cell| [cell, hex.target]));
    let edges: Vec<_> = outer
        .chain(inner)
        .chain(is_joined.then_some([hex.source, hex.target]))
        .collect();
    write!(
        out,
        r#"{{"type": "{HEX}", "variant": {{"graph": "SimpleGraph"}}, "data": {{"source": {}, "target": {},"#,
        hex.source, hex.target
    )?;
    write!(
        out,
        "\n \"graph\": {{\"num_vertices\": {}, \"edges\": ",
        game.num_vertices()
    )?;
    serde_json::to_writer(&mut *out, &edges)?;
    writeln!(out, "}}}}}}")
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
