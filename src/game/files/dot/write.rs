//! Writes a game in Graphviz's DOT language.

use std::io::{self, Write};

use super::label::quoted;
use crate::game::files::attributes::Attributes;
use crate::game::{LabelledGame, Vertex};

/// In points, as `neato -n2` reads them.
fn point([x, y]: [i32; 2]) -> String {
    format!("{},{}", 100 * i64::from(x), -100 * i64::from(y))
}

/// Graphviz wants cubic curves, so each corner stands three times.
fn polyline(from: [i32; 2], bends: &[[i32; 2]], to: [i32; 2]) -> String {
    let controls = [from; 2]
        .into_iter()
        .chain(bends.iter().flat_map(|&bend| [bend; 3]))
        .chain([to; 2]);
    format!(
        "pos=\"{}\"",
        controls.map(point).collect::<Vec<_>>().join(" ")
    )
}

pub(crate) fn write(
    LabelledGame {
        game,
        labels,
        drawing,
    }: &LabelledGame,
    out: &mut dyn Write,
) -> io::Result<()> {
    let attributes = Attributes::of(game);
    let (keyword, connector) = if game.is_directed() {
        ("digraph", "->")
    } else {
        ("graph", "--")
    };
    let stone = |colour: &str| format!("stone={colour}, color={colour}, penwidth=3");
    let mut statement = |subject: String, list: Vec<String>| match list.is_empty() {
        true => writeln!(out, "{subject}"),
        false => writeln!(out, "{subject} [{}]", list.join(", ")),
    };
    statement(format!("{keyword} {{"), Vec::new())?;
    let setup = attributes.graph(|vertex| vertex.to_string());
    statement(
        "  graph".to_owned(),
        setup
            .iter()
            .map(|(key, value)| format!("{key}={}", quoted(value)))
            .collect(),
    )?;
    for vertex in 0..game.num_vertices() as Vertex {
        let list = [
            labels
                .as_ref()
                .map(|labels| format!("label={}", quoted(&labels.of(vertex)))),
            attributes
                .is_terminal(vertex)
                .then(|| "peripheries=2".to_owned()),
            attributes.vertex_stone(vertex).map(stone),
            drawing
                .as_ref()
                .map(|drawing| format!("pos=\"{}\"", point(drawing.points[vertex as usize]))),
        ];
        statement(format!("  {vertex}"), list.into_iter().flatten().collect())?;
    }
    for (edge, [from, to]) in game.edges().enumerate() {
        let route = drawing.as_ref().and_then(|drawing| {
            let bends = drawing.bends.get(&(edge as u32))?;
            Some(polyline(
                drawing.points[from as usize],
                bends,
                drawing.points[to as usize],
            ))
        });
        let list = [attributes.edge_stone(edge).map(stone), route];
        statement(
            format!("  {from} {connector} {to}"),
            list.into_iter().flatten().collect(),
        )?;
    }
    writeln!(out, "}}")
}
