//! Writes a game as GraphML.

use std::io::{self, Write};

use crate::base::output::xml_text;
use crate::game::files::attributes::Attributes;
use crate::game::{LabelledGame, Vertex};

/// Tabs and line ends go by their numbers, which no XML reader changes.
fn escaped(text: &str) -> String {
    const KEPT: [char; 3] = ['\t', '\n', '\r'];
    let piece = |piece: &str| match piece.chars().next_back().filter(|last| KEPT.contains(last)) {
        Some(last) => format!(
            "{}&#{};",
            xml_text(&piece[..piece.len() - 1]),
            u32::from(last)
        ),
        None => xml_text(piece),
    };
    text.split_inclusive(KEPT).map(piece).collect()
}

pub(crate) fn write(
    LabelledGame { game, labels, .. }: &LabelledGame,
    out: &mut dyn Write,
) -> io::Result<()> {
    let attributes = Attributes::of(game);
    let setup = attributes.graph(|vertex| format!("n{vertex}"));
    let data = |key: &str, value: &str| format!("<data key=\"{key}\">{}</data>", escaped(value));
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
    writeln!(
        out,
        "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">"
    )?;
    let stones_lie_on = if game.moves_are_edges() {
        "edge"
    } else {
        "node"
    };
    let keys = setup
        .iter()
        .map(|(key, _)| (key.as_str(), "graph"))
        .chain([("label", "node"), ("stone", stones_lie_on)]);
    for (key, owner) in keys {
        writeln!(
            out,
            "  <key id=\"{key}\" for=\"{owner}\" attr.name=\"{key}\" attr.type=\"string\"/>"
        )?;
    }
    writeln!(
        out,
        "  <graph edgedefault=\"{}directed\">",
        if game.is_directed() { "" } else { "un" }
    )?;
    setup
        .iter()
        .try_for_each(|(key, value)| writeln!(out, "    {}", data(key, value)))?;
    let stone = |colour: Option<&str>| {
        colour
            .map(|colour| data("stone", colour))
            .unwrap_or_default()
    };
    for vertex in 0..game.num_vertices() as Vertex {
        let label = labels
            .as_ref()
            .map(|labels| data("label", &labels.of(vertex)))
            .unwrap_or_default();
        writeln!(
            out,
            "    <node id=\"n{vertex}\">{label}{}</node>",
            stone(attributes.vertex_stone(vertex))
        )?;
    }
    for (edge, [from, to]) in game.edges().enumerate() {
        writeln!(
            out,
            "    <edge source=\"n{from}\" target=\"n{to}\">{}</edge>",
            stone(attributes.edge_stone(edge))
        )?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
