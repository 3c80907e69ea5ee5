//! The graph that Tangled is played on.

use std::collections::BTreeSet;

use super::limits::size_in_words;
use super::{Move, schrodinger};
use crate::base::error::{Error, Result};

/// The graph that Tangled is played on. Its vertices and edges count from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub(super) name: String,
    pub(super) labels: Vec<String>,
    pub(super) edges: Vec<[usize; 2]>,
    /// The vertices of red and of blue in the fixed variant.
    pub(super) pair: [usize; 2],
    pub(super) epsilon: f64,
    pub(super) nanoseconds: f64,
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
    pub(super) const MOST_VERTICES: usize = 64;

    /// The names of the boards that are built in.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|named| named.0)
    }

    /// A board that is built in. Upper and lower case are the same.
    pub fn named(name: &str) -> Option<Self> {
        let row = NAMED.iter().find(|row| row.0.eq_ignore_ascii_case(name))?;
        let &(name, edges, pair, epsilon, nanoseconds) = row;
        let edge = |digits: &str| [0, 1].map(|end| usize::from(digits.as_bytes()[end] - b'0'));
        let edges: Vec<[usize; 2]> = edges.split(' ').map(edge).collect();
        let last = edges.iter().map(|edge| edge[1]).max()?;
        Some(Self {
            name: name.to_owned(),
            labels: (0..=last).map(|vertex| vertex.to_string()).collect(),
            edges,
            pair,
            epsilon,
            nanoseconds,
        })
    }

    /// A board with a vertex for each label. An edge that is listed twice counts once.
    ///
    /// Fails if there are more than 64 vertices, or no edges, or an edge does not join two of the vertices.
    pub fn new(
        name: &str,
        labels: Vec<String>,
        edges: impl IntoIterator<Item = [usize; 2]>,
    ) -> Result<Self> {
        Self::admit(labels.len())?;
        let mut sorted = BTreeSet::new();
        for [a, b] in edges {
            let last = a.max(b);
            let label = labels.get(last).ok_or_else(|| no_vertex(last))?;
            if a == b {
                let cause = format!("a board has no loops, but `{label}` has one");
                return Err(Error::new(cause));
            }
            sorted.insert([a.min(b), last]);
        }
        if sorted.is_empty() {
            return Err(Error::new("a board needs an edge"));
        }
        Ok(Self {
            name: name.to_owned(),
            pair: [0, labels.len() - 1],
            labels,
            edges: Vec::from_iter(sorted),
            epsilon: 0.5,
            nanoseconds: 40.0,
        })
    }

    pub(crate) fn admit(vertices: usize) -> Result<()> {
        let most = Self::MOST_VERTICES;
        if vertices <= most {
            return Ok(());
        }
        let size = size_in_words(schrodinger::bytes(vertices));
        Err(Error::past_limit(format!(
            "the board has {vertices} vertices, and the limit is {most}; \
             a quantum anneal of it would need {size} of memory"
        )))
    }

    /// The same board with other vertices for the fixed variant. Fails unless they are two of its vertices.
    pub fn with_fixed_vertices(self, red: usize, blue: usize) -> Result<Self> {
        if red.max(blue) >= self.vertices() {
            return Err(no_vertex(red.max(blue)));
        }
        if red == blue {
            return Err(Error::bad_settings(
                "red and blue cannot own the same vertex",
            ));
        }
        let pair = [red, blue];
        Ok(Self { pair, ..self })
    }

    /// What titles call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of each vertex.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The ends of each edge. Each pair is ascending, and so is the list.
    pub fn edges(&self) -> &[[usize; 2]] {
        &self.edges
    }

    /// The vertices of Red and Blue in the fixed variant. A new board has its first and its last.
    pub fn fixed_vertices(&self) -> [usize; 2] {
        self.pair
    }

    /// Unless the settings say otherwise, a score no farther than this from zero is a draw. A new board has 0.5.
    pub fn epsilon(&self) -> f64 {
        self.epsilon
    }

    /// The length of the quantum anneal, unless the settings say otherwise. A new board has 40.
    pub fn nanoseconds(&self) -> f64 {
        self.nanoseconds
    }

    pub(super) fn vertices(&self) -> usize {
        self.labels.len()
    }

    /// The vertex with this label.
    pub fn vertex(&self, label: &str) -> Result<usize> {
        let found = self.labels.iter().position(|known| known == label);
        found.ok_or_else(|| no_vertex(label))
    }

    /// An edge in words, such as "0–1".
    ///
    /// # Panics
    /// If the board has no such edge.
    pub fn edge_name(&self, edge: usize) -> String {
        let [a, b] = self.edges[edge];
        format!("{}–{}", self.labels[a], self.labels[b])
    }

    /// A move in words, such as "claim 2" or "0–1 green".
    ///
    /// # Panics
    /// If the board has no such vertex or edge.
    pub fn move_name(&self, made: Move) -> String {
        match made {
            Move::Claim(vertex) => format!("claim {}", self.labels[vertex]),
            Move::Paint(edge, colour) => format!("{} {}", self.edge_name(edge), colour.name()),
        }
    }
}

fn no_vertex(name: impl std::fmt::Display) -> Error {
    Error::new(format!("`{name}` is not a vertex of this board"))
}
