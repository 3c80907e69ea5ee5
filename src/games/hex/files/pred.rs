//! Hex in the JSON of problem-reductions (`pred`).

use std::io::{self, Write};

use crate::base::budget::SearchLimits;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::input::reader::Reader;
use crate::game::files::json;
use crate::game::files::raw_graph::RawGraph;
use crate::game::{Game, Setup};
use crate::games::hex::{Cells, Connection, HEX};

pub(crate) const TYPE: &str = "GeneralizedHex";

pub(crate) fn read(reader: &Reader, data: &Object) -> Result<RawGraph> {
    let graph = data.child("graph")?;
    let mut raw = RawGraph::numbered(json::num_vertices(reader, &graph)?, 0);
    let setup = Setup::marking(&[data.required("source")?, data.required("target")?]);
    let game = Game::new(&HEX, raw.count(), json::edges(&graph)?, setup).map_err(|flaw| {
        let object = if flaw.field == "edges" { &graph } else { data };
        object.entry_error(flaw.field, flaw.entry, &flaw.cause)
    })?;
    raw.edges = game.edges().collect();
    raw.is_directed = Some(false);
    raw.own.game = Some(&HEX);
    raw.own.source = Some(data.place("source").to_owned());
    raw.own.target = Some(data.place("target").to_owned());
    Ok(raw)
}

/// There are no stones in this format, so Red's are cut off and Blue's become edges.
pub(crate) fn write(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let hex = &Connection::of(game);
    let cells = Cells::of(game, hex, &mut SearchLimits::default().start().meter());
    let Cells {
        next,
        at_source,
        at_target,
        is_joined,
        ..
    } = cells
        .map_err(|stop| io::Error::other(format!("turning Blue's stones into edges ran {stop}")))?;
    let mut edges = Vec::new();
    edges.extend(at_source.iter().map(|&cell| [hex.source, cell]));
    edges.extend(at_target.iter().map(|&cell| [cell, hex.target]));
    for (cell, neighbours) in (0..).zip(&next) {
        let later = neighbours.iter().filter(|&&other| other > cell);
        edges.extend(later.map(|&other| [cell, other]));
    }
    if is_joined {
        edges.push([hex.source, hex.target]);
    }
    write!(
        out,
        r#"{{"type": "{TYPE}", "variant": {{"graph": "SimpleGraph"}}, "data": {{"source": {}, "target": {},"#,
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
