//! A graph with named vertices, as other tools' files give it, and the flags that make it a game.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::error::{Error, Result, Setting};
use crate::base::input::json::unknown_version;
use crate::base::input::reader::{Reader, folded};
use crate::game::{
    About, Definition, Game, LabelledGame, Labels, Move, Pieces, Player, Setup, Vertex,
};

/// The names that a game may give to its special vertices.
pub(crate) const MARKS: [&str; 3] = ["source", "target", "start"];

/// The setting that gives one of the [`MARKS`].
fn setting_of(mark: &str) -> Setting {
    match mark {
        "source" => Setting::Source,
        "target" => Setting::Target,
        _ => Setting::Start,
    }
}

/// What the user adds to a file, or overrides in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameDetails {
    pub game: Option<Definition>,
    pub source: Option<String>,
    pub target: Option<String>,
    pub start: Option<String>,
    /// A stone of the chain that a ladder hunts.
    pub prey: Option<String>,
    /// How many moves of a record to play.
    pub after_move: Option<usize>,
    /// Whether the first row of an edge list is a heading.
    pub header: Option<bool>,
    /// Begin at the first vertex if no start is named, because it will be chosen later or never used.
    pub starts_anywhere: bool,
    /// Take the numbers in an edge list as names, so that one which is never used makes no vertex.
    pub numbers_are_names: bool,
}

impl GameDetails {
    pub fn describes_a_game(&self) -> bool {
        self.game.is_some()
            || [&self.source, &self.target, &self.start]
                .iter()
                .any(|name| name.is_some())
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
pub(crate) fn find_name(names: &[impl AsRef<str>], wanted: &str) -> Option<Vertex> {
    let only = |matches: &dyn Fn(&str) -> bool| {
        let mut found = (0..).zip(names).filter(|(_, name)| matches(name.as_ref()));
        found
            .next()
            .filter(|_| found.next().is_none())
            .map(|(vertex, _)| vertex)
    };
    only(&|name| name == wanted).or_else(|| only(&|name| folded(name) == folded(wanted)))
}

/// The attributes of a vertex or an edge that belong to a game. Readers hand them over without knowing their sense.
pub(crate) const PART_FIELDS: [&str; 1] = ["stone"];

/// The player whose stones have this colour.
pub(crate) fn colour(name: &str) -> Result<Player, String> {
    let index = Setup::COLOURS
        .iter()
        .position(|colour| colour.eq_ignore_ascii_case(name));
    index
        .map(|index| Player::BOTH[index])
        .ok_or_else(|| format!("expected blue or red, found `{name}`"))
}

pub(crate) fn find_game(games: &[Definition], name: &str) -> Result<Definition, String> {
    let names = || games.iter().map(|game| game.about().name);
    let index = names().position(|known| known.eq_ignore_ascii_case(name));
    index.map(|index| games[index]).ok_or_else(|| {
        format!(
            "unknown game `{name}`; the games are {}",
            names().join(", ")
        )
    })
}

/// The first of `games` that has just these marks and this direction.
pub(crate) fn implied_game(
    games: &[Definition],
    marks: &[&str],
    is_directed: bool,
) -> Option<Definition> {
    let fits =
        |game: &Definition| game.about().marks == marks && game.about().is_directed == is_directed;
    games.iter().copied().find(fits)
}

/// An empty value is how other tools write that there is none.
fn stone(key: &str, value: &str) -> Result<Option<Player>, String> {
    (key == "stone" && !value.is_empty())
        .then(|| colour(value))
        .transpose()
}

#[derive(Default)]
pub(crate) struct RawGraph {
    /// The games that the file may name.
    pub games: &'static [Definition],
    /// Empty if the vertices are simply numbered, from `first_number`.
    names: Vec<String>,
    vertices: FxHashMap<String, Vertex>,
    count: usize,
    first_number: u32,
    pub labels: FxHashMap<Vertex, String>,
    /// Further names that vertices go by.
    pub aliases: Vec<(Vertex, String)>,
    pub edges: Vec<[Vertex; 2]>,
    /// In place of edges, if the file holds a hypergraph.
    pub sets: Option<Vec<Vec<Vertex>>>,
    /// `None` if the format does not say.
    pub is_directed: Option<bool>,
    /// The edges without a direction, in a graph that also has arcs.
    two_way_edges: FxHashSet<usize>,
    /// Whether the file bears our format's version.
    pub is_ours: bool,
    /// What the file says of its game.
    pub own: GameDetails,
    pub vertex_stones: Vec<(Vertex, Player)>,
    pub edge_stones: Vec<(Move, Player)>,
    pub to_move: Option<Player>,
}

impl RawGraph {
    /// For a format in which a file may name one of these games.
    pub fn among(games: &'static [Definition]) -> Self {
        Self {
            games,
            ..Self::default()
        }
    }

    pub fn numbered(count: usize, first_number: u32) -> Self {
        Self {
            count,
            first_number,
            ..Self::default()
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn known(&self, name: &str) -> Option<Vertex> {
        self.vertices.get(name).copied()
    }

    /// The name of a vertex that was made by [`Self::vertex`].
    pub fn name(&self, vertex: Vertex) -> &str {
        &self.names[vertex as usize]
    }

    pub fn vertex(&mut self, name: &str) -> Vertex {
        self.known(name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.vertices.insert(name.to_owned(), self.count as Vertex);
            self.count += 1;
            self.count as Vertex - 1
        })
    }

    /// Takes in whether each edge is an arc.
    pub fn direct_each(&mut self, are_arcs: impl Iterator<Item = bool> + Clone) {
        self.is_directed = are_arcs.clone().max().or(self.is_directed);
        if self.is_directed == Some(true) {
            self.two_way_edges = are_arcs.positions(|is_arc| !is_arc).collect();
        }
    }

    /// Takes in an attribute of the whole graph, as DOT and GraphML give them.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let given = Some(value).filter(|value| !value.is_empty());
        match key {
            // Other tools have a `format` too, such as `svg`.
            "format" => match value.parse::<u64>() {
                Ok(crate::base::input::json::FORMAT) => self.is_ours = true,
                Ok(_) => return Err(unknown_version(value)),
                Err(_) => {}
            },
            "game" => self.own.game = given.map(|name| find_game(self.games, name)).transpose()?,
            "source_vertex" => self.own.source = given.map(str::to_owned),
            "target_vertex" => self.own.target = given.map(str::to_owned),
            "start_vertex" => self.own.start = given.map(str::to_owned),
            "to_move" => self.to_move = given.map(colour).transpose()?,
            _ => {}
        }
        Ok(())
    }

    pub fn set_on_vertex(&mut self, vertex: Vertex, key: &str, value: &str) -> Result<(), String> {
        self.vertex_stones
            .extend(stone(key, value)?.map(|owner| (vertex, owner)));
        Ok(())
    }

    pub fn set_on_edge(&mut self, edge: usize, key: &str, value: &str) -> Result<(), String> {
        self.edge_stones
            .extend(stone(key, value)?.map(|owner| (edge as Move, owner)));
        Ok(())
    }

    fn shown_names(&self) -> Vec<String> {
        let name = |vertex: Vertex| {
            self.labels
                .get(&vertex)
                .or(self.names.get(vertex as usize))
                .cloned()
        };
        (0..self.count as Vertex).map_while(name).collect()
    }

    /// Whether the names are just the vertices' numbers, as in `0` or `n0`.
    fn are_plain(names: &[String]) -> bool {
        let count_up = |prefix| {
            names
                .iter()
                .enumerate()
                .all(|(vertex, name)| *name == format!("{prefix}{vertex}"))
        };
        count_up("") || count_up("n")
    }

    fn find_named(&self, name: &str) -> Option<Vertex> {
        let bearers = self
            .aliases
            .iter()
            .filter(|(_, alias)| alias == name)
            .map(|&(vertex, _)| vertex);
        let by_alias = bearers.dedup().exactly_one().ok();
        // Where a tool made up the names, the aliases are what its user knows.
        let preferred = by_alias.filter(|_| Self::are_plain(&self.names));
        preferred
            .or(self.known(name))
            .or_else(|| find_name(&self.shown_names(), name))
            .or(by_alias)
    }

    fn find(&self, role: &str, given: &GameDetails, reader: &mut Reader) -> Result<Vertex> {
        let missing = || {
            Error::bad_settings(format!("the file names no {role} vertex"))
                .advise("choose one with {}", [setting_of(role)])
        };
        let name = match given.vertex(role).or(self.own.vertex(role)) {
            None if role == "start" && given.starts_anywhere => return Ok(0),
            name => name.ok_or_else(missing)?,
        };
        let number = || {
            name.parse::<u32>()
                .ok()?
                .checked_sub(self.first_number)
                .filter(|&vertex| (vertex as usize) < self.count)
        };
        let found = if self.names.is_empty() {
            number()
        } else {
            self.find_named(name)
        };
        let is_label_of_another = self
            .labels
            .iter()
            .any(|(&vertex, label)| label == name && Some(vertex) != found);
        let Some(found) = found else {
            let fault = if is_label_of_another {
                "is the label of several vertices"
            } else {
                "is not a vertex"
            };
            return Err(Error::new(format!(
                "the {role} `{name}` {fault} of this graph"
            )));
        };
        if is_label_of_another && given.vertex(role).is_some() {
            let cause = format!(
                "the {role} is the vertex whose id or name is `{name}`, not the one with that label"
            );
            reader.warnings.push(Error::new(cause));
        }
        Ok(found)
    }

    fn game(&self, given: &GameDetails) -> Result<Definition> {
        let has = |role| given.vertex(role).or(self.own.vertex(role)).is_some();
        let implied = match (
            has("source") || has("target"),
            has("start"),
            self.is_directed,
        ) {
            (true, false, None | Some(false)) => {
                implied_game(self.games, &["source", "target"], false)
            }
            (false, true, Some(true)) => implied_game(self.games, &["start"], true),
            _ => None,
        };
        given.game.or(self.own.game).or(implied).ok_or_else(|| {
            Error::bad_settings("this is a graph, and several games can be played on it")
                .advise(
                    "choose one with {}, and give {} and {}",
                    [Setting::Game, Setting::Source, Setting::Target],
                )
                .advise("{}", [Setting::Start])
        })
    }

    /// Adds the opposite arc of each edge that has no direction, with that edge's stone.
    fn add_opposite_arcs(&mut self) {
        let stones: FxHashMap<Move, Player> = self.edge_stones.iter().copied().collect();
        for edge in 0..self.edges.len() {
            let [a, b] = self.edges[edge];
            if a != b && (self.is_directed == Some(false) || self.two_way_edges.contains(&edge)) {
                self.edge_stones.extend(
                    stones
                        .get(&(edge as Move))
                        .map(|&owner| (self.edges.len() as Move, owner)),
                );
                self.edges.push([b, a]);
            }
        }
    }

    /// Makes the edges fit the game, and says so.
    fn orient(&mut self, kind: &About, reader: &mut Reader) {
        let arcs: FxHashSet<[Vertex; 2]> = self
            .edges
            .iter()
            .copied()
            .filter(|_| kind.moves_are_edges)
            .collect();
        let is_doubled =
            arcs.iter().any(|[a, b]| a != b) && arcs.iter().all(|&[a, b]| arcs.contains(&[b, a]));
        let warning = match (self.is_directed, kind.is_directed) {
            (Some(false), true) => {
                self.add_opposite_arcs();
                "the graph is undirected, so each edge becomes two opposite arcs"
            }
            (_, true) if !self.two_way_edges.is_empty() => {
                self.add_opposite_arcs();
                "some edges are undirected, so each of them becomes two opposite arcs"
            }
            (_, false) if is_doubled => {
                "every edge is listed in both directions; each listing counts as an edge of its own"
            }
            (Some(true), false) => {
                "the game is undirected, so the directions of the arcs are ignored"
            }
            _ => return,
        };
        reader.warnings.push(Error::new(warning));
    }

    pub fn finish(mut self, given: &GameDetails, reader: &mut Reader) -> Result<LabelledGame> {
        reader
            .limits
            .admit(self.count as u64, "vertices")
            .map_err(Error::new)?;
        let definition = self.game(given)?;
        let kind = definition.about();
        refuse_foreign_flags(kind, given)?;
        if self.sets.is_some() && !kind.has_sets {
            let cause = format!("this file has sets, and {} is played on a graph", kind.name);
            return Err(Error::bad_settings(cause));
        } else if self.sets.is_none() && definition.own_fields().is_some() {
            return Err(Error::bad_settings(format!(
                "this is a graph, and {} is not played on one; give the game as JSON",
                kind.name
            )));
        }
        self.orient(kind, reader);
        let (stones, misplaced) = match kind.moves_are_edges {
            true => (&self.edge_stones, &self.vertex_stones),
            false => (&self.vertex_stones, &self.edge_stones),
        };
        if !misplaced.is_empty() || !(kind.pieces == Pieces::Stones || stones.is_empty()) {
            return Err(Error::new(format!(
                "the file has stones that {} cannot have",
                kind.name
            )));
        }
        let marks = kind.marks.iter().map(|mark| self.find(mark, given, reader));
        let mut setup = Setup::marking(&marks.collect::<Result<Vec<_>>>()?);
        for &(stone, owner) in stones {
            setup.add_stone(owner, stone);
        }
        setup.to_move = self
            .to_move
            .filter(|_| kind.pieces == Pieces::Stones)
            .unwrap_or(Player::First);
        let (names, first) = (self.shown_names(), self.first_number);
        let labels = match self.labels.is_empty() && Self::are_plain(&names) {
            true => (first > 0).then(|| Labels::counting_from(first)),
            false => Some(Labels::from(names)),
        };
        let game = match self.sets {
            Some(sets) => Game::with_sets(definition, self.count, sets, setup),
            None => Game::new(definition, self.count, self.edges, setup),
        };
        let game = game.map_err(|flaw| Error::new(flaw.cause))?;
        Ok(LabelledGame {
            game,
            labels,
            drawing: None,
        })
    }
}

pub(crate) fn refuse_foreign_flags(kind: &About, given: &GameDetails) -> Result<()> {
    let mut foreign = MARKS
        .iter()
        .filter(|mark| kind.is_on_board || !kind.marks.contains(mark));
    match foreign.find(|mark| given.vertex(mark).is_some()) {
        Some(mark) => {
            Err(Error::about("{} has no meaning in ", [setting_of(mark)]).followed_by(kind.name))
        }
        None => Ok(()),
    }
}
