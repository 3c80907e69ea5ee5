//! Games on graphs, validated once, and their rules.

pub(crate) mod encode;
pub(crate) mod equivalence;
pub(crate) mod files;
mod kind;
pub(crate) mod picture;
mod position;
pub(crate) mod proof;
mod renaming;
pub mod rules;
pub(crate) mod search;

use itertools::Either;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

pub(crate) use crate::games::hex::cells::Cells;
pub use kind::{Kind, Player};
pub(crate) use position::Position;
pub(crate) use renaming::Renaming;
pub(crate) use rules::position_graph::PositionGraph;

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

/// Where a graph lies in the plane, with y growing downward. It lives beside a game, never in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Drawing {
    pub points: Vec<[i32; 2]>,
    /// The corners of each edge that is not straight.
    pub bends: std::collections::BTreeMap<u32, Vec<[i32; 2]>>,
}

/// The terminals of a Hex game, and the moves made so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Connection {
    pub source: Vertex,
    pub target: Vertex,
    pub blue: Vec<Move>,
    pub red: Vec<Move>,
    pub to_move: Player,
}

impl Connection {
    pub fn between(source: Vertex, target: Vertex) -> Self {
        Self {
            source,
            target,
            blue: Vec::new(),
            red: Vec::new(),
            to_move: Player::BLUE,
        }
    }

    pub fn stones_mut(&mut self, player: Player) -> &mut Vec<Move> {
        if player == Player::BLUE {
            &mut self.blue
        } else {
            &mut self.red
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setup {
    Hex(Connection),
    Geography { start: Vertex },
}

/// Why a game is not valid: the field at fault, the entry within it, and the cause.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub field: &'static str,
    pub entry: Option<usize>,
    pub cause: String,
}

/// A bare game: no labels, and nothing about where it came from.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    kind: Kind,
    graph: Graph,
    setup: Setup,
}

impl Game {
    pub fn new(
        kind: Kind,
        vertices: usize,
        edges: Vec<[Vertex; 2]>,
        setup: Setup,
    ) -> Result<Self, Flaw> {
        let flaw = |field, entry, cause| Flaw {
            field,
            entry,
            cause,
        };
        let exists = |field, entry, noun: &str, index: u32, count: usize| match count {
            _ if (index as usize) < count => Ok(()),
            0 => Err(flaw(
                field,
                entry,
                format!("there is no {noun} {index}: the graph has none"),
            )),
            _ => Err(flaw(
                field,
                entry,
                format!(
                    "there is no {noun} {index}: they run from 0 to {}",
                    count - 1
                ),
            )),
        };
        for (entry, edge) in edges.iter().enumerate() {
            edge.iter()
                .try_for_each(|&end| exists("edges", Some(entry), "vertex", end, vertices))?;
        }
        match &setup {
            Setup::Geography { start } => exists("start", None, "vertex", *start, vertices)?,
            Setup::Hex(hex) => {
                exists("source", None, "vertex", hex.source, vertices)?;
                exists("target", None, "vertex", hex.target, vertices)?;
                if hex.source == hex.target {
                    return Err(flaw(
                        "target",
                        None,
                        format!("source and target are both vertex {}", hex.source),
                    ));
                }
                let (noun, count) = if kind.moves_are_edges() {
                    ("edge", edges.len())
                } else {
                    ("vertex", vertices)
                };
                let mut owners = rustc_hash::FxHashMap::default();
                for (field, stones) in [("blue", &hex.blue), ("red", &hex.red)] {
                    for (entry, &stone) in stones.iter().enumerate() {
                        exists(field, Some(entry), noun, stone, count)?;
                        let cause = match owners.insert(stone, field) {
                            Some(owner) => format!("{noun} {stone} is {owner} already"),
                            None if !kind.moves_are_edges()
                                && [hex.source, hex.target].contains(&stone) =>
                            {
                                format!("vertex {stone} is a terminal, which takes no colour")
                            }
                            None => continue,
                        };
                        return Err(flaw(field, Some(entry), cause));
                    }
                }
            }
        }
        Ok(Self::from_graph(kind, graph(vertices, edges), setup))
    }

    /// For graphs that this crate built, whose setup is valid by construction.
    pub fn from_graph(kind: Kind, graph: Graph, setup: Setup) -> Self {
        assert_eq!(
            kind.is_hex(),
            matches!(setup, Setup::Hex(_)),
            "the setup fits the kind"
        );
        Self { kind, graph, setup }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same graph as geography of this kind, from a vertex that exists.
    pub fn restarted(self, kind: Kind, start: Vertex) -> Self {
        Self::from_graph(kind, self.graph, Setup::Geography { start })
    }

    pub fn num_vertices(&self) -> usize {
        self.graph.node_count()
    }

    pub fn num_edges(&self) -> usize {
        self.graph.edge_count()
    }

    /// Vertices and edges together: the cost of one walk through the graph.
    pub fn size(&self) -> usize {
        self.num_vertices() + self.num_edges()
    }

    /// Every move is below this number.
    pub fn move_limit(&self) -> usize {
        if self.kind.moves_are_edges() {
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
        let backward = (!self.kind.is_directed())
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
        self.exits(vertex).map(|(edge, to)| {
            (
                if self.kind.moves_are_edges() {
                    edge
                } else {
                    to
                },
                to,
            )
        })
    }

    /// The edges that can be followed to `vertex`, each with the vertex it comes from.
    pub fn entries(&self, vertex: Vertex) -> impl Iterator<Item = (u32, Vertex)> {
        let incoming = self
            .graph
            .edges_directed(NodeIndex::from(vertex), Direction::Incoming);
        let arcs = incoming.map(|edge| (edge.id().index() as u32, edge.source().index() as Vertex));
        if self.kind.is_directed() {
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
        match &self.setup {
            Setup::Hex(hex) => hex.to_move,
            Setup::Geography { .. } => Player::First,
        }
    }
}
