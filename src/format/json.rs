//! Games as JSON, and the errors that every JSON format shares.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::reader::Reader;
use super::sketch::{Supplement, find_name, refuse_foreign_flags};
use super::{LabelledGame, Labels};
use crate::error::{Error, Result};
use crate::game::{Connection, Drawing, Flaw, Game, Kind, Move, Player, Setup, Vertex};

/// The version of every JSON format that this release writes.
pub(crate) const FORMAT: u64 = 1;

/// Places a JSON error in the file. `part` is the slice of `text` that was parsed.
pub(crate) fn located(text: &str, part: &str, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let cause = cause.replace("u32", "a whole number from 0 to 4294967295").replace("u64", "a whole number");
    let cause = if error.is_eof() { format!("the JSON is cut short ({cause})") } else { cause };
    let line = part.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(part);
    let column = (0..=error.column().saturating_sub(1).min(line.len())).rfind(|&at| line.is_char_boundary(at));
    Error::at(text, &line[column.unwrap_or(0)..], cause)
}

/// A JSON object whose fields are still text, so that each can be placed in the file.
pub(crate) struct Object<'a> {
    text: &'a str,
    whole: &'a str,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    /// Refuses a `format` that this release does not know.
    pub fn parse(text: &'a str) -> Result<Self> {
        let object = Self::within(text, text.trim())?;
        match object.optional::<u64>("format")? {
            None | Some(FORMAT) => Ok(object),
            Some(other) => Err(object.error("format", unknown_version(&other.to_string()))),
        }
    }

    fn within(text: &'a str, whole: &'a str) -> Result<Self> {
        let Fields(fields) = serde_json::from_str(whole).map_err(|error| located(text, whole, &error))?;
        Ok(Self { text, whole, fields })
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields.get(field).is_some_and(|raw| raw.get() != "null")
    }

    pub fn place(&self, field: &str) -> &'a str {
        self.fields.get(field).map_or(self.whole, |raw| raw.get())
    }

    pub fn error(&self, field: &str, cause: impl std::fmt::Display) -> Error {
        Error::at(self.text, self.place(field), cause)
    }

    pub fn entry_error(&self, field: &str, entry: Option<usize>, cause: &str) -> Error {
        let entries = || serde_json::from_str::<Vec<&RawValue>>(self.place(field)).ok();
        let place = entry.and_then(|entry| Some(entries()?.get(entry)?.get()));
        Error::at(self.text, place.unwrap_or(self.place(field)), format!("`{field}`: {cause}"))
    }

    /// The entry of a list in which an error from reading that list lies.
    pub fn entry_holding(&self, field: &str, error: &Error) -> Option<usize> {
        let entries: Vec<&RawValue> = serde_json::from_str(self.place(field)).ok()?;
        let place = |error: &Error| (error.line(), error.column());
        let begun = entries.partition_point(|entry| place(&Error::at(self.text, entry.get(), "")) <= place(error));
        begun.checked_sub(1).filter(|_| error.cause().starts_with(&format!("`{field}`")))
    }

    pub fn optional<T: Deserialize<'a>>(&self, field: &str) -> Result<Option<T>> {
        let Some(raw) = self.fields.get(field) else { return Ok(None) };
        serde_json::from_str(raw.get()).map_err(|error| {
            let error = located(self.text, raw.get(), &error);
            error.with_cause(format!("`{field}`: {}", error.cause()))
        })
    }

    pub fn required<T: Deserialize<'a>>(&self, field: &str) -> Result<T> {
        self.optional(field)?.ok_or_else(|| self.error(field, format!("the field `{field}` is missing")))
    }

    pub fn child(&self, field: &str) -> Result<Self> {
        self.required::<IgnoredAny>(field)?;
        Self::within(self.text, self.place(field))
    }

    pub fn flaw(&self, flaw: Flaw) -> Error {
        self.entry_error(flaw.field, flaw.entry, &flaw.cause)
    }
}

/// Unlike a map, refuses a field that is given twice.
struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(BTreeMap::new()))
    }
}

impl<'de> serde::de::Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.0.contains_key(&key) {
                return Err(serde::de::Error::custom(format!("the field `{key}` is given twice")));
            }
            self.0.insert(key, map.next_value()?);
        }
        Ok(self)
    }
}

pub(super) fn unknown_version(version: &str) -> String {
    format!("unknown format version {version}; this release reads version {FORMAT}")
}

pub(super) fn unknown_game(name: &str) -> String {
    format!("unknown game `{name}`; the games are {}", Kind::ALL.map(Kind::name).join(", "))
}

pub(super) fn colour(name: &str) -> Result<Player, String> {
    let mut players = [Player::BLUE, Player::RED].into_iter();
    let found = players.find(|&player| Kind::Hex.player_name(player).eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("expected blue or red, found `{name}`"))
}

pub(super) fn num_vertices(reader: &Reader, object: &Object) -> Result<usize> {
    let count: u64 = object.required("num_vertices")?;
    reader.limits.admit(count, "vertices").map_err(|cause| object.error("num_vertices", cause))?;
    Ok(count as usize)
}

/// The vertex that a flag names, by label or by number, or else the one in the file.
fn terminal(object: &Object, role: &str, given: &Supplement, labels: &[String]) -> Result<Vertex> {
    let Some(name) = given.vertex(role) else { return object.required(role) };
    let vertex = find_name(labels, name).or_else(|| name.parse().ok());
    vertex.ok_or_else(|| Error::new(format!("the {role} `{name}` is not a vertex of this graph")))
}

const COMMON_FIELDS: [&str; 6] = ["format", "game", "num_vertices", "edges", "labels", "drawing"];
const HEX_FIELDS: [&str; 5] = ["source", "target", "blue", "red", "to_move"];

pub(super) fn read(reader: &mut Reader, object: &Object, given: &Supplement) -> Result<LabelledGame> {
    let own_kind = match object.optional::<String>("game")? {
        Some(name) => Kind::named(&name).ok_or_else(|| object.error("game", unknown_game(&name)))?,
        None if ["source", "target"].iter().all(|role| object.has(role) || given.vertex(role).is_some()) => {
            given.game.unwrap_or(Kind::Hex)
        }
        None => given.game.ok_or_else(|| object.error("game", "the field `game` is missing"))?,
    };
    let kind = given.game.unwrap_or(own_kind);
    refuse_foreign_flags(kind, given)?;
    if kind.moves_are_edges() != own_kind.moves_are_edges() && (object.has("blue") || object.has("red")) {
        return Err(object.error("game", format!("the stones of {own_kind} mean something else in {kind}")));
    }
    let (own, foreign) =
        if own_kind.is_hex() { (&HEX_FIELDS[..], &["start"][..]) } else { (&["start"][..], &HEX_FIELDS[..]) };
    if let Some(field) = foreign.iter().find(|field| object.has(field)) {
        return Err(object.error(field, format!("`{field}` has no meaning in {own_kind}")));
    }
    for field in object.fields.keys().map(String::as_str) {
        if ![&COMMON_FIELDS[..], own, foreign].concat().contains(&field) {
            reader.warn(object.place(field), format!("the unknown field `{field}` is ignored"));
        }
    }
    let vertices = num_vertices(reader, object)?;
    let labels: Option<Vec<String>> = object.optional("labels")?;
    let vertex = |role| terminal(object, role, given, labels.as_deref().unwrap_or_default());
    let setup = if kind.is_hex() {
        let to_move = object.optional::<String>("to_move")?.map_or(Ok(Player::BLUE), |name| colour(&name));
        Setup::Hex(Connection {
            source: vertex("source")?,
            target: vertex("target")?,
            blue: object.optional("blue")?.unwrap_or_default(),
            red: object.optional("red")?.unwrap_or_default(),
            to_move: to_move.map_err(|cause| object.error("to_move", cause))?,
        })
    } else {
        Setup::Geography { start: vertex("start")? }
    };
    if let Some(labels) = labels.as_ref().filter(|labels| labels.len() != vertices) {
        return Err(object.error("labels", format!("there are {} labels for {vertices} vertices", labels.len())));
    }
    let game = Game::new(kind, vertices, edges(object)?, setup).map_err(|flaw| object.flaw(flaw))?;
    let drawing: Option<Drawing> = object.optional("drawing")?;
    let fits = |drawing: &Drawing| {
        drawing.points.len() == vertices && drawing.bends.keys().all(|&edge| (edge as usize) < game.num_edges())
    };
    if !drawing.as_ref().is_none_or(fits) {
        return Err(
            object.error("drawing", "a drawing has one point for each vertex, and bends only for edges that exist")
        );
    }
    Ok(LabelledGame { game, labels: labels.map(Labels::from), drawing })
}

pub(super) fn edges(object: &Object) -> Result<Vec<[Vertex; 2]>> {
    object.required("edges").map_err(|error| match error.cause().contains("trailing characters") {
        true => error.with_cause("`edges`: an edge is a pair of vertices"),
        false => error,
    })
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

pub(super) fn write(LabelledGame { game, labels, drawing }: &LabelledGame, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"format\": {FORMAT}, \"game\": \"{}\", \"num_vertices\": {}", game.kind(), game.num_vertices())?;
    match game.setup() {
        Setup::Geography { start } => write!(out, ", \"start\": {start}")?,
        Setup::Hex(hex) => {
            write!(out, ", \"source\": {}, \"target\": {}", hex.source, hex.target)?;
            if hex.to_move == Player::RED {
                write!(out, ", \"to_move\": \"red\"")?;
            }
            for (field, stones) in [("blue", &hex.blue), ("red", &hex.red)] {
                if !stones.is_empty() {
                    write_list(out, field, stones.iter(), |out, stone: &Move| write!(out, "{stone}"))?;
                }
            }
        }
    }
    write_list(out, "edges", game.edges(), |out, [from, to]| write!(out, "[{from},{to}]"))?;
    if let Some(labels) = labels {
        let vertices = 0..game.num_vertices() as Vertex;
        write_list(out, "labels", vertices, |out, vertex| Ok(serde_json::to_writer(out, &labels.of(vertex))?))?;
    }
    if let Some(drawing) = drawing {
        write!(out, ",\n \"drawing\": ")?;
        serde_json::to_writer(&mut *out, drawing)?;
    }
    writeln!(out, "}}")
}
