//! The graph that Tangled is played on: one of the named ones, or a file's.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::{schrodinger, size_in_words};
use crate::base::error::{Error, Result};
use crate::files as format;
use crate::files::{Contents, GameDetails, LabelledGame, Parsed, ReadSettings};
use crate::game::{Kind, Vertex};

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub name: String,
    pub labels: Vec<String>,
    /// Each is ascending, and so is the list.
    pub edges: Vec<[usize; 2]>,
    /// The vertices of red and of blue in the fixed variant.
    pub pair: [usize; 2],
    /// A score no farther than this from zero is a draw.
    pub epsilon: f64,
    pub nanoseconds: f64,
}

/// The name, edges, fixed pair, ε and annealing time.
const NAMED: [(&str, &str, [usize; 2], f64, f64); 10] = [
    ("k2", "01", [0, 1], 0.5, 40.0),
    ("p3", "01 12", [0, 2], 0.5, 350.0),
    ("k3", "01 02 12", [0, 1], 0.5, 350.0),
    ("diamond", "01 03 12 13 23", [0, 2], 0.5, 350.0),
    ("k4", "01 02 03 12 13 23", [0, 2], 0.5, 40.0),
    ("hexagon", "01 05 12 23 34 45", [0, 3], 0.5, 40.0),
    ("barbell", "01 02 12 25 34 35 45", [0, 4], 0.25, 350.0),
    ("prism", "01 02 03 12 14 25 34 35 45", [0, 4], 0.125, 100.0),
    (
        "moser",
        "01 04 06 12 15 23 25 34 35 36 46",
        [2, 4],
        0.05,
        40.0,
    ),
    (
        "petersen",
        "02 03 06 13 14 17 24 28 39 45 56 59 67 78 89",
        [5, 7],
        0.0005,
        40.0,
    ),
];

impl Board {
    /// All the spins fit in one word.
    pub const MOST_VERTICES: usize = 64;

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|named| named.0)
    }

    pub fn named(wanted: &str) -> Option<Self> {
        let &(name, edges, pair, epsilon, nanoseconds) = NAMED
            .iter()
            .find(|row| row.0.eq_ignore_ascii_case(wanted))?;
        let edge = |digits: &str| [0, 1].map(|end| usize::from(digits.as_bytes()[end] - b'0'));
        let edges: Vec<[usize; 2]> = edges.split(' ').map(edge).collect();
        let vertices = 1 + edges.iter().map(|edge| edge[1]).max()?;
        Some(Self {
            name: name.to_owned(),
            pair,
            epsilon,
            nanoseconds,
            ..Self::numbered(vertices, edges)
        })
    }

    pub(super) fn numbered(vertices: usize, edges: Vec<[usize; 2]>) -> Self {
        let labels = (0..vertices).map(|vertex| vertex.to_string()).collect();
        Self {
            name: String::new(),
            labels,
            edges,
            pair: [0, vertices - 1],
            epsilon: 0.5,
            nanoseconds: 40.0,
        }
    }

    /// Any graph that [`format::parse`] reads, and its warnings. An edge that is listed twice counts once.
    pub fn parse(text: &str, name: &str, reading: &ReadSettings) -> Result<(Self, Vec<Error>)> {
        let (game, path) = (Some(Kind::UndirectedGeography), Path::new(name));
        let details = GameDetails {
            game,
            starts_anywhere: true,
            numbers_are_names: true,
            ..reading.details.clone()
        };
        let graph = format::parse(
            text,
            path,
            &ReadSettings {
                details,
                ..reading.clone()
            },
        );
        let is_formula = || {
            format::parse(text, path, reading)
                .is_ok_and(|parsed| matches!(parsed.contents, Contents::Formula(_)))
        };
        match graph {
            Ok(Parsed {
                contents: Contents::Game(graph),
                warnings,
            }) => Self::of_graph(&graph, name).map(|board| (board, warnings)),
            Err(error) if !is_formula() => Err(error),
            _ => Err(Error::new("this is a formula, and a board is a graph")),
        }
        .map_err(|error| error.in_file(name))
    }

    fn of_graph(graph: &LabelledGame, name: &str) -> Result<Self> {
        let (vertices, most) = (graph.game.num_vertices(), Self::MOST_VERTICES);
        if vertices > most {
            let size = size_in_words(schrodinger::bytes(vertices));
            let cause = format!("the board has {vertices} vertices, and the limit is {most}");
            return Err(Error::new(format!(
                "{cause}; a quantum anneal of it would need {size} of memory"
            )));
        }
        let names: Vec<String> = (0..vertices as Vertex)
            .map(|vertex| graph.vertex_name(vertex))
            .collect();
        // Vertices that are called by numbers keep that order, whichever the file mentions first.
        let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
        let order = (0..vertices)
            .sorted_by_key(|&vertex| numbers.as_ref().map(|numbers| numbers[vertex]))
            .collect_vec();
        let places = (0..vertices)
            .sorted_by_key(|&place| order[place])
            .collect_vec();
        let mut edges = BTreeSet::new();
        for [a, b] in graph
            .game
            .edges()
            .map(|edge| edge.map(|end| places[end as usize]))
        {
            if a == b {
                return Err(Error::new(format!(
                    "a board has no loops, but `{}` has one",
                    names[order[a]]
                )));
            }
            edges.insert([a.min(b), a.max(b)]);
        }
        if edges.is_empty() {
            return Err(Error::new("a board needs an edge"));
        }
        let labels = order.iter().map(|&vertex| names[vertex].clone()).collect();
        Ok(Self {
            name: name.to_owned(),
            labels,
            ..Self::numbered(vertices, Vec::from_iter(edges))
        })
    }

    pub fn vertices(&self) -> usize {
        self.labels.len()
    }

    pub fn vertex(&self, label: &str) -> Result<usize> {
        let found = self.labels.iter().position(|known| known == label);
        found.ok_or_else(|| Error::new(format!("`{label}` is not a vertex of this board")))
    }

    pub fn edge_name(&self, edge: usize) -> String {
        self.edges[edge]
            .map(|end| self.labels[end].as_str())
            .join("–")
    }
}
