//! A game's graph and its set-up, validated once.

use std::sync::Arc;

use itertools::Either;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::{About, Board, Definition, LabelledGame, Pieces, Player};

pub(crate) type Vertex = u32;
/// A vertex, or in the edge games an index into the edges.
pub(crate) type Move = u32;

/// In an undirected game the direction of an edge means nothing.
pub(crate) type Graph = DiGraph<(), ()>;

pub(crate) fn graph(vertices: usize, edges: impl IntoIterator<Item = [Vertex; 2]>) -> Graph {
    let edges = edges.into_iter();
    let mut graph = Graph::with_capacity(vertices, edges.size_hint().0);
    for _ in 0..vertices {
        graph.add_node(());
    }
    for [from, to] in edges {
        graph.add_edge(from.into(), to.into(), ());
    }
    graph
}

/// What lies on the graph before play begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    /// A vertex for each of [`About::marks`].
    pub marks: Vec<Vertex>,
    /// The first player's stones, and the second's.
    pub stones: [Vec<Move>; 2],
    pub to_move: Player,
}

impl Setup {
    /// The names of the players' stones in a file.
    pub const COLOURS: [&str; 2] = ["blue", "red"];

    /// With no stones, and the first player to move.
    pub fn marking(marks: &[Vertex]) -> Self {
        Self {
            marks: marks.to_vec(),
            stones: Default::default(),
            to_move: Player::First,
        }
    }

    pub fn add_stone(&mut self, owner: Player, stone: Move) {
        self.stones[owner.index()].push(stone);
    }

    pub fn each_stone(&self) -> impl Iterator<Item = (Player, Move)> {
        let of = |owner: Player| {
            self.stones[owner.index()]
                .iter()
                .map(move |&stone| (owner, stone))
        };
        Player::BOTH.into_iter().flat_map(of)
    }

    fn validate(&self, about: &About, vertices: usize, edges: usize) -> Result<(), Flaw> {
        for (index, (&name, &mark)) in about.marks.iter().zip(&self.marks).enumerate() {
            let flaw = |cause| Flaw {
                field: name,
                entry: None,
                cause,
            };
            exists("vertex", mark, vertices).map_err(flaw)?;
            if let Some(other) = self.marks[..index].iter().position(|&other| other == mark) {
                return Err(flaw(format!(
                    "{} and {name} are both vertex {mark}",
                    about.marks[other]
                )));
            }
        }
        let (noun, count) = if about.moves_are_edges {
            ("edge", edges)
        } else {
            ("vertex", vertices)
        };
        let mut colours = FxHashMap::default();
        for (field, stones) in Self::COLOURS.into_iter().zip(&self.stones) {
            for (entry, &stone) in stones.iter().enumerate() {
                let flaw = |cause| Flaw {
                    field,
                    entry: Some(entry),
                    cause,
                };
                exists(noun, stone, count).map_err(flaw)?;
                if let Some(colour) = colours.insert(stone, field) {
                    return Err(flaw(format!("{noun} {stone} is {colour} already")));
                } else if !about.moves_are_edges && self.marks.contains(&stone) {
                    return Err(flaw(format!(
                        "vertex {stone} is a terminal, which takes no colour"
                    )));
                }
            }
        }
        Ok(())
    }
}

fn exists(noun: &str, index: u32, count: usize) -> Result<(), String> {
    match count {
        _ if (index as usize) < count => Ok(()),
        0 => Err(format!("there is no {noun} {index}: the graph has none")),
        _ => Err(format!(
            "there is no {noun} {index}: they run from 0 to {}",
            count - 1
        )),
    }
}

/// Why a game is not valid: the field at fault, the entry within it, and the cause.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub field: &'static str,
    pub entry: Option<usize>,
    pub cause: String,
}

/// A bare game: no labels, and nothing about where it came from. Copies share their graph.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    definition: Definition,
    /// Kept apart from the definition, so that an inner loop need not ask it.
    about: &'static About,
    graph: Arc<Graph>,
    /// A game has edges or sets, never both.
    sets: Arc<[Vec<Vertex>]>,
    /// The lengths of the sets, added up.
    num_members: usize,
    /// The board that a board game is played on. Any graph was read off it.
    board: Option<Arc<Board>>,
    setup: Setup,
}

impl Game {
    /// In a game on a hypergraph, each edge is a set of two vertices.
    pub fn new(
        definition: Definition,
        vertices: usize,
        edges: Vec<[Vertex; 2]>,
        setup: Setup,
    ) -> Result<Self, Flaw> {
        for (entry, edge) in edges.iter().enumerate() {
            for &end in edge {
                exists("vertex", end, vertices).map_err(|cause| Flaw {
                    field: "edges",
                    entry: Some(entry),
                    cause,
                })?;
            }
        }
        setup.validate(definition.about(), vertices, edges.len())?;
        Ok(Self::from_graph(definition, graph(vertices, edges), setup))
    }

    /// A game on a hypergraph. A set may be empty, be listed twice, or list a vertex twice.
    pub fn with_sets(
        definition: Definition,
        vertices: usize,
        sets: Vec<Vec<Vertex>>,
        setup: Setup,
    ) -> Result<Self, Flaw> {
        for (entry, set) in sets.iter().enumerate() {
            for &member in set {
                exists("vertex", member, vertices).map_err(|cause| Flaw {
                    field: "sets",
                    entry: Some(entry),
                    cause,
                })?;
            }
        }
        setup.validate(definition.about(), vertices, 0)?;
        Ok(Self::from_sets(definition, vertices, sets, setup))
    }

    /// For hypergraphs that this crate built, which are valid by construction.
    pub fn from_sets(
        definition: Definition,
        vertices: usize,
        sets: Vec<Vec<Vertex>>,
        setup: Setup,
    ) -> Self {
        assert!(definition.about().has_sets, "the game has sets");
        Self {
            definition,
            about: definition.about(),
            graph: Arc::new(graph(vertices, [])),
            num_members: sets.iter().map(Vec::len).sum(),
            sets: sets.into(),
            board: None,
            setup,
        }
    }

    /// For graphs that this crate built, whose setup is valid by construction.
    pub fn from_graph(definition: Definition, graph: Graph, setup: Setup) -> Self {
        let about = definition.about();
        assert_eq!(
            setup.marks.len(),
            about.marks.len(),
            "the setup fits the game"
        );
        if about.has_sets {
            let ends = |edge: &petgraph::graph::Edge<()>| {
                vec![
                    edge.source().index() as Vertex,
                    edge.target().index() as Vertex,
                ]
            };
            let pairs = graph.raw_edges().iter().map(ends).collect();
            return Self::from_sets(definition, graph.node_count(), pairs, setup);
        }
        Self {
            definition,
            about,
            graph: Arc::new(graph),
            sets: Arc::default(),
            num_members: 0,
            board: None,
            setup,
        }
    }

    /// An empty board whose marks are its first vertices.
    pub fn marking_first(definition: Definition, graph: Graph) -> Self {
        let marks: Vec<Vertex> = (0..).take(definition.about().marks.len()).collect();
        Self::from_graph(definition, graph, Setup::marking(&marks))
    }

    /// For a board game, whose graph and setup were read off this board.
    pub fn on_board(self, board: Board) -> Self {
        assert!(self.about.is_on_board, "the game has a board");
        Self {
            board: Some(Arc::new(board)),
            ..self
        }
    }

    /// The graph and the setup that were read off a board, as a game of another kind.
    pub fn off_board(&self, definition: Definition) -> Self {
        Self {
            definition,
            about: definition.about(),
            board: None,
            ..self.clone()
        }
    }

    /// The same graph with another setup, which must be valid.
    pub fn with_setup(&self, setup: Setup) -> Self {
        Self {
            setup,
            graph: Arc::clone(&self.graph),
            sets: Arc::clone(&self.sets),
            board: self.board.clone(),
            ..*self
        }
    }

    /// As [`Self::with_setup`], for a setup that may not be valid.
    pub fn try_setup(&self, setup: Setup) -> Result<Self, Flaw> {
        setup.validate(self.about, self.num_vertices(), self.num_edges())?;
        Ok(self.with_setup(setup))
    }

    pub fn definition(&self) -> Definition {
        self.definition
    }

    pub fn about(&self) -> &'static About {
        self.about
    }

    pub fn is(&self, definition: Definition) -> bool {
        self.about.name == definition.about().name
    }

    pub fn is_directed(&self) -> bool {
        self.about.is_directed
    }

    pub fn moves_are_edges(&self) -> bool {
        self.about.moves_are_edges
    }

    pub fn has_stones(&self) -> bool {
        self.about.pieces == Pieces::Stones
    }

    pub fn has_terminals(&self) -> bool {
        self.about.has_terminals()
    }

    pub fn has_sets(&self) -> bool {
        self.about.has_sets
    }

    pub fn has_token(&self) -> bool {
        self.about.pieces == Pieces::Token
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn num_vertices(&self) -> usize {
        self.graph.node_count()
    }

    pub fn num_edges(&self) -> usize {
        self.graph.edge_count()
    }

    /// The sets of a hypergraph, as they were given. A graph has none.
    pub fn sets(&self) -> &[Vec<Vertex>] {
        &self.sets
    }

    pub fn board(&self) -> Option<&Board> {
        self.board.as_deref()
    }

    /// The game on a graph that was read off its board, if one was.
    pub fn graph_of_board(&self) -> Option<LabelledGame> {
        self.definition.board_game()?.graph(self)
    }

    /// What players call the point of a move, if it has one.
    pub fn point_name(&self, made: Move) -> Option<String> {
        let (rules, board) = self.definition.board_game().zip(self.board())?;
        Some(rules.point_name(board.size(), rules.point_of(self, made)?))
    }

    /// Vertices, edges, sets, their members and listed points together: the cost of one walk through the game.
    pub fn size(&self) -> usize {
        let listed = self.board().map_or(0, |board| board.listed().len());
        self.num_vertices() + self.num_edges() + self.sets.len() + self.num_members + listed
    }

    /// Every move is below this number.
    pub fn move_limit(&self) -> usize {
        if self.moves_are_edges() {
            self.num_edges()
        } else {
            self.num_vertices()
        }
    }

    pub fn edge(&self, index: u32) -> [Vertex; 2] {
        let edge = &self.graph.raw_edges()[index as usize];
        [
            edge.source().index() as Vertex,
            edge.target().index() as Vertex,
        ]
    }

    pub fn edges(&self) -> impl ExactSizeIterator<Item = [Vertex; 2]> + Clone {
        (0..self.num_edges() as u32).map(|index| self.edge(index))
    }

    /// The edges that can be followed from `vertex`, each with the vertex it leads to.
    pub fn exits(&self, vertex: Vertex) -> impl Iterator<Item = (u32, Vertex)> {
        let edges = move |direction| {
            self.graph
                .edges_directed(NodeIndex::from(vertex), direction)
        };
        let forward = edges(Direction::Outgoing).map(|edge| (edge.id(), edge.target()));
        let backward = (!self.is_directed())
            .then(|| edges(Direction::Incoming))
            .into_iter()
            .flatten();
        let backward = backward
            .filter(|edge| edge.source() != edge.target())
            .map(|edge| (edge.id(), edge.source()));
        forward
            .chain(backward)
            .map(|(edge, to)| (edge.index() as u32, to.index() as Vertex))
    }

    /// As [`Self::exits`], with the move that uses each: the edge itself, or the vertex it leads to.
    pub fn steps(&self, vertex: Vertex) -> impl Iterator<Item = (Move, Vertex)> {
        self.exits(vertex)
            .map(|(edge, to)| (if self.moves_are_edges() { edge } else { to }, to))
    }

    /// The edges that can be followed to `vertex`, each with the vertex it comes from.
    pub fn entries(&self, vertex: Vertex) -> impl Iterator<Item = (u32, Vertex)> {
        let incoming = self
            .graph
            .edges_directed(NodeIndex::from(vertex), Direction::Incoming);
        let arcs = incoming.map(|edge| (edge.id().index() as u32, edge.source().index() as Vertex));
        if self.is_directed() {
            Either::Left(arcs)
        } else {
            Either::Right(self.exits(vertex))
        }
    }

    /// The first edge that can be followed from one vertex to the other.
    pub fn edge_between(&self, from: Vertex, to: Vertex) -> Option<u32> {
        // Either list has all such edges, so the shorter one sets the cost.
        let in_step = self.exits(from).zip(self.entries(to));
        let joining = |((exit, head), (entry, tail))| {
            [
                (head == to).then_some(exit),
                (tail == from).then_some(entry),
            ]
        };
        in_step.flat_map(joining).flatten().min()
    }

    pub fn to_move(&self) -> Player {
        self.setup.to_move
    }
}
