//! A graph with named vertices, as other tools' files give it, and the flags that make it a game.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reader::Reader;
use super::{LabelledGame, Labels, json};
use crate::error::{Error, Result};
use crate::game::{Connection, Game, Kind, Move, Player, Setup, Vertex};

/// What the user adds to a file, or overrides in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Supplement {
    pub game: Option<Kind>,
    pub source: Option<String>,
    pub target: Option<String>,
    pub start: Option<String>,
    /// Whether the first row of an edge list is a heading.
    pub header: Option<bool>,
    /// Begin at the first vertex if no start is named, because it will be chosen later or never used.
    pub starts_anywhere: bool,
    /// Take the numbers in an edge list as names, so that one which is never used makes no vertex.
    pub numbers_are_names: bool,
}

impl Supplement {
    pub fn describes_a_game(&self) -> bool {
        self.game.is_some() || [&self.source, &self.target, &self.start].iter().any(|name| name.is_some())
    }

    pub fn vertex(&self, role: &str) -> Option<&str> {
        match role {
            "source" => self.source.as_deref(),
            "target" => self.target.as_deref(),
            _ => self.start.as_deref(),
        }
    }
}

/// The vertex of exactly this name, or else the only one of this name in another case.
pub(super) fn find_name(names: &[String], wanted: &str) -> Option<Vertex> {
    let only = |matches: &dyn Fn(&str) -> bool| {
        let mut found = (0..).zip(names).filter(|(_, name)| matches(name));
        found.next().filter(|_| found.next().is_none()).map(|(vertex, _)| vertex)
    };
    only(&|name| name == wanted).or_else(|| only(&|name| super::words::folded(name) == super::words::folded(wanted)))
}

#[derive(Default)]
pub(super) struct Sketch {
    /// Empty if the vertices are simply numbered, from `first_number`.
    names: Vec<String>,
    vertices: FxHashMap<String, Vertex>,
    count: usize,
    first_number: u32,
    pub labels: FxHashMap<Vertex, String>,
    pub edges: Vec<[Vertex; 2]>,
    /// `None` if the format does not say.
    pub is_directed: Option<bool>,
    /// What the file says of its game.
    pub own: Supplement,
    pub vertex_stones: Vec<(Vertex, Player)>,
    pub edge_stones: Vec<(Move, Player)>,
    pub to_move: Option<Player>,
}

impl Sketch {
    pub fn numbered(count: usize, first_number: u32) -> Self {
        Self { count, first_number, ..Self::default() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn known(&self, name: &str) -> Option<Vertex> {
        self.vertices.get(name).copied()
    }

    pub fn vertex(&mut self, name: &str) -> Vertex {
        self.known(name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.vertices.insert(name.to_owned(), self.count as Vertex);
            self.count += 1;
            self.count as Vertex - 1
        })
    }

    /// Takes in an attribute of the whole graph, as DOT and GraphML give them.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "format" if value != json::FORMAT.to_string() => return Err(json::unknown_version(value)),
            "game" => self.own.game = Some(Kind::named(value).ok_or_else(|| json::unknown_game(value))?),
            "source_vertex" => self.own.source = Some(value.to_owned()),
            "target_vertex" => self.own.target = Some(value.to_owned()),
            "start_vertex" => self.own.start = Some(value.to_owned()),
            "to_move" => self.to_move = Some(json::colour(value)?),
            _ => {}
        }
        Ok(())
    }

    fn shown_names(&self) -> Vec<String> {
        let name = |vertex: Vertex| self.labels.get(&vertex).or(self.names.get(vertex as usize)).cloned();
        (0..self.count as Vertex).map_while(name).collect()
    }

    fn find(&self, role: &str, given: &Supplement) -> Result<Vertex> {
        let missing = || Error::new(format!("the file names no {role} vertex; choose one with --{role}"));
        let name = match given.vertex(role).or(self.own.vertex(role)) {
            None if role == "start" && given.starts_anywhere => return Ok(0),
            name => name.ok_or_else(missing)?,
        };
        let number = || {
            name.parse::<u32>().ok()?.checked_sub(self.first_number).filter(|&vertex| (vertex as usize) < self.count)
        };
        let found = if self.names.is_empty() {
            number()
        } else {
            self.known(name).or_else(|| find_name(&self.shown_names(), name))
        };
        found.ok_or_else(|| Error::new(format!("the {role} `{name}` is not a vertex of this graph")))
    }

    fn kind(&self, given: &Supplement) -> Result<Kind> {
        let has = |role| given.vertex(role).or(self.own.vertex(role)).is_some();
        let implied = match (has("source") || has("target"), has("start"), self.is_directed) {
            (true, false, None | Some(false)) => Some(Kind::Hex),
            (false, true, Some(true)) => Some(Kind::Geography),
            _ => None,
        };
        given.game.or(self.own.game).or(implied).ok_or_else(|| {
            Error::new("this is a graph, and several games can be played on it; choose one with --game, and give --source and --target, or --start")
        })
    }

    /// Makes the edges fit the game, and says so.
    fn orient(&mut self, kind: Kind, reader: &mut Reader) {
        let arcs: FxHashSet<[Vertex; 2]> = self.edges.iter().copied().filter(|_| kind.moves_are_edges()).collect();
        let is_doubled = arcs.iter().any(|[a, b]| a != b) && arcs.iter().all(|&[a, b]| arcs.contains(&[b, a]));
        let warning = match (self.is_directed, kind.is_directed()) {
            (Some(false), true) => {
                let reversed: Vec<_> = self.edges.iter().filter(|[a, b]| a != b).map(|&[a, b]| [b, a]).collect();
                self.edges.extend(reversed);
                "the graph is undirected, so each edge becomes two opposite arcs"
            }
            (_, false) if is_doubled => {
                "every edge is listed in both directions; each listing counts as an edge of its own"
            }
            (Some(true), false) => "the game is undirected, so the directions of the arcs are ignored",
            _ => return,
        };
        reader.warnings.push(Error::new(warning));
    }

    pub fn finish(mut self, given: &Supplement, reader: &mut Reader) -> Result<LabelledGame> {
        reader.limits.admit(self.count as u64, "vertices").map_err(Error::new)?;
        let kind = self.kind(given)?;
        refuse_foreign_flags(kind, given)?;
        self.orient(kind, reader);
        let (stones, misplaced) = match kind.moves_are_edges() {
            true => (&self.edge_stones, &self.vertex_stones),
            false => (&self.vertex_stones, &self.edge_stones),
        };
        if !misplaced.is_empty() || !(kind.is_hex() || stones.is_empty()) {
            return Err(Error::new(format!("the file has stones that {kind} cannot have")));
        }
        let setup = if kind.is_hex() {
            let mut hex = Connection::between(self.find("source", given)?, self.find("target", given)?);
            stones.iter().for_each(|&(stone, owner)| hex.stones_mut(owner).push(stone));
            Setup::Hex(Connection { to_move: self.to_move.unwrap_or(Player::BLUE), ..hex })
        } else {
            Setup::Geography { start: self.find("start", given)? }
        };
        let (names, first) = (self.shown_names(), self.first_number);
        let is_plain =
            |prefix: &str| (0..).zip(&names).all(|(vertex, name): (u32, _)| *name == format!("{prefix}{vertex}"));
        let labels = match self.labels.is_empty() && (is_plain("") || is_plain("n")) {
            true => (first > 0).then(|| Labels::counting_from(first)),
            false => Some(Labels::from(names)),
        };
        let game = Game::new(kind, self.count, self.edges, setup).map_err(|flaw| Error::new(flaw.cause))?;
        Ok(LabelledGame { game, labels, drawing: None })
    }
}

pub(super) fn refuse_foreign_flags(kind: Kind, given: &Supplement) -> Result<()> {
    let foreign: &[&str] = if kind.is_hex() { &["start"] } else { &["source", "target"] };
    let flag = foreign.iter().find(|role| given.vertex(role).is_some());
    flag.map_or(Ok(()), |flag| Err(Error::new(format!("--{flag} has no meaning in {kind}"))))
}
