//! Games as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use super::raw_graph::{GameDetails, find_name, refuse_foreign_flags};
use crate::base::error::{Error, Result};
use crate::base::input::json::{FORMAT, Object};
use crate::base::input::reader::Reader;
use crate::game::files::raw_graph::{MARKS, colour, find_game, implied_game};
use crate::game::{
    About, Definition, Drawing, Flaw, Game, LabelledGame, Labels, Move, Pieces, Player, Setup,
    Vertex,
};

/// The form in JSON of a game that is not given by a list of edges.
pub(crate) trait OwnFields {
    /// Every field that it may have, apart from those that all games have.
    fn names(&self) -> &'static [&'static str];

    fn read(&self, reader: &mut Reader, object: &Object, given: &GameDetails) -> Result<Game>;

    /// Writes each field with a comma before it.
    fn write(&self, game: &Game, out: &mut dyn Write) -> io::Result<()>;
}

impl Flaw {
    /// Places it in the file that the game was read from.
    pub fn within(self, object: &Object) -> Error {
        object.entry_error(self.field, self.entry, &self.cause)
    }
}

pub(crate) fn num_vertices(reader: &Reader, object: &Object) -> Result<usize> {
    let count: u64 = object.required("num_vertices")?;
    reader
        .limits
        .admit(count, "vertices")
        .map_err(|cause| object.error("num_vertices", cause))?;
    Ok(count as usize)
}

/// Borrowed from the file, unless it has an escape.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Label<'a>(#[serde(borrow)] Cow<'a, str>);

impl AsRef<str> for Label<'_> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

/// The vertex that a flag names, by label or by number, or else the one in the file.
fn terminal(object: &Object, role: &str, given: &GameDetails, labels: &[Label]) -> Result<Vertex> {
    let Some(name) = given.vertex(role) else {
        return object.required(role);
    };
    let vertex = find_name(labels, name).or_else(|| name.parse().ok());
    vertex.ok_or_else(|| {
        Error::bad_settings(format!("the {role} `{name}` is not a vertex of this graph"))
    })
}

const COMMON_FIELDS: [&str; 4] = ["format", "game", "labels", "drawing"];
const GRAPH_FIELDS: [&str; 2] = ["num_vertices", "edges"];
const STONE_FIELDS: [&str; 3] = ["blue", "red", "to_move"];

/// The game that the file itself is about, which the user may override.
fn own_game(object: &Object, given: &GameDetails, games: &[Definition]) -> Result<Definition> {
    if let Some(name) = object.optional::<String>("game")? {
        return find_game(games, &name).map_err(|cause| object.error("game", cause));
    }
    let terminals = ["source", "target"];
    let has_terminals = terminals
        .iter()
        .all(|mark| object.has(mark) || given.vertex(mark).is_some());
    let implied = implied_game(games, &terminals, false).filter(|_| has_terminals);
    given
        .game
        .or(implied)
        .ok_or_else(|| object.error("game", "the field `game` is missing"))
}

/// Refuses a field that belongs to another game, and warns of one that belongs to none.
fn check_fields(reader: &mut Reader, object: &Object, game: Definition) -> Result<()> {
    let about = game.about();
    let is_own = |field: &str| match game.own_fields() {
        Some(form) => form.names().contains(&field),
        None => {
            GRAPH_FIELDS.contains(&field)
                || about.marks.contains(&field)
                || (about.pieces == Pieces::Stones && STONE_FIELDS.contains(&field))
        }
    };
    let of_some_game = || MARKS.into_iter().chain(STONE_FIELDS).chain(GRAPH_FIELDS);
    // The points of a board have their names and their places already.
    let beside_graphs = ["labels", "drawing"]
        .into_iter()
        .filter(|_| about.is_on_board);
    let mut foreign = of_some_game().chain(beside_graphs);
    if let Some(field) = foreign.find(|field| !is_own(field) && object.has(field)) {
        return Err(object.error(field, format!("`{field}` has no meaning in {}", about.name)));
    }
    for field in object.field_names() {
        let mut general = of_some_game().chain(COMMON_FIELDS);
        if !is_own(field) && !general.any(|known| known == field) {
            reader.warn(
                object.place(field),
                format!("the unknown field `{field}` is ignored"),
            );
        }
    }
    Ok(())
}

fn setup(object: &Object, about: &About, given: &GameDetails, labels: &[Label]) -> Result<Setup> {
    let marks = about
        .marks
        .iter()
        .map(|mark| terminal(object, mark, given, labels));
    let setup = Setup::marking(&marks.collect::<Result<Vec<_>>>()?);
    match about.pieces {
        Pieces::Stones => with_stones(setup, object),
        _ => Ok(setup),
    }
}

/// Reads the fields `blue`, `red` and `to_move`.
pub(crate) fn with_stones(mut setup: Setup, object: &Object) -> Result<Setup> {
    for (stones, field) in setup.stones.iter_mut().zip(Setup::COLOURS) {
        *stones = object.optional(field)?.unwrap_or_default();
    }
    setup.to_move = to_move(object)?;
    Ok(setup)
}

/// Reads the field `to_move`, which is `blue` if it is missing.
pub(crate) fn to_move(object: &Object) -> Result<Player> {
    match object.optional::<String>("to_move")? {
        Some(name) => colour(&name).map_err(|cause| object.error("to_move", cause)),
        None => Ok(Player::BLUE),
    }
}

pub(crate) fn read(
    reader: &mut Reader,
    object: &Object,
    given: &GameDetails,
    games: &[Definition],
) -> Result<LabelledGame> {
    let own_game = own_game(object, given, games)?;
    let definition = given.game.unwrap_or(own_game);
    let (own, about) = (own_game.about(), definition.about());
    refuse_foreign_flags(about, given)?;
    if about.moves_are_edges != own.moves_are_edges && (object.has("blue") || object.has("red")) {
        let cause = format!(
            "the stones of {} mean something else in {}",
            own.name, about.name
        );
        return Err(object.error("game", cause));
    }
    let are_graphs = own_game.own_fields().is_none() && definition.own_fields().is_none();
    if own.name != about.name && !are_graphs {
        let cause = format!("a game of {} cannot be read as {}", own.name, about.name);
        return Err(object.error("game", cause));
    }
    check_fields(reader, object, own_game)?;
    let labels: Option<Vec<Label>> = object.optional("labels")?;
    let game = match definition.own_fields() {
        Some(form) => form.read(reader, object, given)?,
        None => {
            let vertices = num_vertices(reader, object)?;
            let setup = setup(object, about, given, labels.as_deref().unwrap_or_default())?;
            Game::new(definition, vertices, edges(object)?, setup)
                .map_err(|flaw| flaw.within(object))?
        }
    };
    let vertices = game.num_vertices();
    if let Some(labels) = labels.as_ref().filter(|labels| labels.len() != vertices) {
        return Err(object.error(
            "labels",
            format!("there are {} labels for {vertices} vertices", labels.len()),
        ));
    }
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
        labels: labels.as_deref().map(Labels::copied),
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

pub(crate) fn write_list<T>(
    out: &mut dyn Write,
    field: &str,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    let mut line = format!(",\n \"{field}\": [").into_bytes();
    for (index, item) in items.enumerate() {
        match index {
            0 => {}
            _ if index % 8 == 0 => {
                out.write_all(&line)?;
                line.clear();
                line.extend(b",\n  ");
            }
            _ => line.extend(b", "),
        }
        write_item(&mut line, item)?;
    }
    line.push(b']');
    out.write_all(&line)
}

/// Writes the field `to_move`, if it says anything.
pub(crate) fn write_to_move(to_move: Player, out: &mut dyn Write) -> io::Result<()> {
    match to_move {
        Player::BLUE => Ok(()),
        Player::RED => write!(out, ", \"to_move\": \"red\""),
    }
}

/// Writes the fields `to_move`, `blue` and `red`, where they say anything.
pub(crate) fn write_stones(setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
    write_to_move(setup.to_move, out)?;
    for (field, stones) in Setup::COLOURS.into_iter().zip(&setup.stones) {
        if !stones.is_empty() {
            write_list(out, field, stones.iter(), |out, stone: &Move| {
                write!(out, "{stone}")
            })?;
        }
    }
    Ok(())
}

fn write_graph(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    write!(out, ", \"num_vertices\": {}", game.num_vertices())?;
    for (name, mark) in game.about().marks.iter().zip(&game.setup().marks) {
        write!(out, ", \"{name}\": {mark}")?;
    }
    write_stones(game.setup(), out)?;
    write_list(out, "edges", game.edges(), |out, edge| {
        Ok(serde_json::to_writer(out, &edge)?)
    })
}

pub(crate) fn write(
    LabelledGame {
        game,
        labels,
        drawing,
    }: &LabelledGame,
    out: &mut dyn Write,
) -> io::Result<()> {
    let name = game.about().name;
    write!(out, "{{\"format\": {FORMAT}, \"game\": \"{name}\"")?;
    match game.definition().own_fields() {
        Some(form) => form.write(game, out)?,
        None => write_graph(game, out)?,
    }
    if let Some(labels) = labels.as_ref().filter(|_| game.board().is_none()) {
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
