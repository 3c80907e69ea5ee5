//! Games as JSON, and the errors that every JSON format shares.

use std::io::{self, Write};

use super::{LabelledGame, Labels};
use crate::base::error::{Error, Result};
use crate::base::input::json::{FORMAT, Object};
use crate::base::input::reader::Reader;
use crate::game::files::raw_graph::{GameDetails, find_name, refuse_foreign_flags};
use crate::game::{Connection, Drawing, Game, Kind, Move, Player, Setup, Vertex};

pub(crate) fn unknown_game(name: &str) -> String {
    format!(
        "unknown game `{name}`; the games are {}",
        Kind::ALL.map(Kind::name).join(", ")
    )
}

pub(crate) fn colour(name: &str) -> Result<Player, String> {
    let mut players = [Player::BLUE, Player::RED].into_iter();
    let found = players.find(|&player| Kind::Hex.player_name(player).eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("expected blue or red, found `{name}`"))
}

pub(crate) fn num_vertices(reader: &Reader, object: &Object) -> Result<usize> {
    let count: u64 = object.required("num_vertices")?;
    reader
        .limits
        .admit(count, "vertices")
        .map_err(|cause| object.error("num_vertices", cause))?;
    Ok(count as usize)
}

/// The vertex that a flag names, by label or by number, or else the one in the file.
fn terminal(object: &Object, role: &str, given: &GameDetails, labels: &[String]) -> Result<Vertex> {
    let Some(name) = given.vertex(role) else {
        return object.required(role);
    };
    let vertex = find_name(labels, name).or_else(|| name.parse().ok());
    vertex.ok_or_else(|| Error::new(format!("the {role} `{name}` is not a vertex of this graph")))
}

const COMMON_FIELDS: [&str; 6] = [
    "format",
    "game",
    "num_vertices",
    "edges",
    "labels",
    "drawing",
];
const HEX_FIELDS: [&str; 5] = ["source", "target", "blue", "red", "to_move"];

pub(crate) fn read(
    reader: &mut Reader,
    object: &Object,
    given: &GameDetails,
) -> Result<LabelledGame> {
    let own_kind = match object.optional::<String>("game")? {
        Some(name) => {
            Kind::named(&name).ok_or_else(|| object.error("game", unknown_game(&name)))?
        }
        None if ["source", "target"]
            .iter()
            .all(|role| object.has(role) || given.vertex(role).is_some()) =>
        {
            given.game.unwrap_or(Kind::Hex)
        }
        None => given
            .game
            .ok_or_else(|| object.error("game", "the field `game` is missing"))?,
    };
    let kind = given.game.unwrap_or(own_kind);
    refuse_foreign_flags(kind, given)?;
    if kind.moves_are_edges() != own_kind.moves_are_edges()
        && (object.has("blue") || object.has("red"))
    {
        return Err(object.error(
            "game",
            format!("the stones of {own_kind} mean something else in {kind}"),
        ));
    }
    let (own, foreign) = if own_kind.is_hex() {
        (&HEX_FIELDS[..], &["start"][..])
    } else {
        (&["start"][..], &HEX_FIELDS[..])
    };
    if let Some(field) = foreign.iter().find(|field| object.has(field)) {
        return Err(object.error(field, format!("`{field}` has no meaning in {own_kind}")));
    }
    for field in object.field_names() {
        if ![&COMMON_FIELDS[..], own, foreign].concat().contains(&field) {
            reader.warn(
                object.place(field),
                format!("the unknown field `{field}` is ignored"),
            );
        }
    }
    let vertices = num_vertices(reader, object)?;
    let labels: Option<Vec<String>> = object.optional("labels")?;
    let vertex = |role| terminal(object, role, given, labels.as_deref().unwrap_or_default());
    let setup = if kind.is_hex() {
        let to_move = object
            .optional::<String>("to_move")?
            .map_or(Ok(Player::BLUE), |name| colour(&name));
        Setup::Hex(Connection {
            source: vertex("source")?,
            target: vertex("target")?,
            blue: object.optional("blue")?.unwrap_or_default(),
            red: object.optional("red")?.unwrap_or_default(),
            to_move: to_move.map_err(|cause| object.error("to_move", cause))?,
        })
    } else {
        Setup::Geography {
            start: vertex("start")?,
        }
    };
    if let Some(labels) = labels.as_ref().filter(|labels| labels.len() != vertices) {
        return Err(object.error(
            "labels",
            format!("there are {} labels for {vertices} vertices", labels.len()),
        ));
    }
    let game = Game::new(kind, vertices, edges(object)?, setup)
        .map_err(|flaw| object.entry_error(flaw.field, flaw.entry, &flaw.cause))?;
    let drawing: Option<Drawing> = object.optional("drawing")?;
    let fits = |drawing: &Drawing| {
        drawing.points.len() == vertices
            && drawing
                .bends
                .keys()
                .all(|&edge| (edge as usize) < game.num_edges())
    };
    if !drawing.as_ref().is_none_or(fits) {
        return Err(object.error(
            "drawing",
            "a drawing has one point for each vertex, and bends only for edges that exist",
        ));
    }
    Ok(LabelledGame {
        game,
        labels: labels.map(Labels::from),
        drawing,
    })
}

pub(crate) fn edges(object: &Object) -> Result<Vec<[Vertex; 2]>> {
    object.required("edges").map_err(
        |error| match error.cause().contains("trailing characters") {
            true => error.with_cause("`edges`: an edge is a pair of vertices"),
            false => error,
        },
    )
}

fn write_list<T>(
    out: &mut dyn Write,
    field: &str,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, ",\n \"{field}\": [")?;
    for (index, item) in items.enumerate() {
        match index {
            0 => {}
            _ if index % 8 == 0 => out.write_all(b",\n  ")?,
            _ => out.write_all(b", ")?,
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

pub(crate) fn write(
    LabelledGame {
        game,
        labels,
        drawing,
    }: &LabelledGame,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(
        out,
        "{{\"format\": {FORMAT}, \"game\": \"{}\", \"num_vertices\": {}",
        game.kind(),
        game.num_vertices()
    )?;
    match game.setup() {
        Setup::Geography { start } => write!(out, ", \"start\": {start}")?,
        Setup::Hex(hex) => {
            write!(
                out,
                ", \"source\": {}, \"target\": {}",
                hex.source, hex.target
            )?;
            if hex.to_move == Player::RED {
                write!(out, ", \"to_move\": \"red\"")?;
            }
            for (field, stones) in [("blue", &hex.blue), ("red", &hex.red)] {
                if !stones.is_empty() {
                    write_list(out, field, stones.iter(), |out, stone: &Move| {
                        write!(out, "{stone}")
                    })?;
                }
            }
        }
    }
    write_list(out, "edges", game.edges(), |out, [from, to]| {
        write!(out, "[{from},{to}]")
    })?;
    if let Some(labels) = labels {
        let vertices = 0..game.num_vertices() as Vertex;
        write_list(out, "labels", vertices, |out, vertex| {
            Ok(serde_json::to_writer(out, &labels.of(vertex))?)
        })?;
    }
    if let Some(drawing) = drawing {
        write!(out, ",\n \"drawing\": ")?;
        serde_json::to_writer(&mut *out, drawing)?;
    }
    writeln!(out, "}}")
}
