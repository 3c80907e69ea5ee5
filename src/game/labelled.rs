//! What lies beside a game and never in it: the names of its vertices, and a drawing.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Game, Move, Vertex};

/// Where a graph lies in the plane, with y growing downward. It lives beside a game, never in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Drawing {
    pub points: Vec<[i32; 2]>,
    /// The corners of each edge that is not straight.
    pub bends: std::collections::BTreeMap<u32, Vec<[i32; 2]>>,
}

/// A name for each vertex, made when it is asked for.
#[derive(Clone)]
pub(crate) struct Labels(Arc<dyn Fn(Vertex) -> String + Send + Sync + RefUnwindSafe>);

impl Labels {
    pub fn new(name: impl Fn(Vertex) -> String + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(name))
    }

    /// Keeps the names in one allocation.
    pub fn copied(names: &[impl AsRef<str>]) -> Self {
        let mut text = String::with_capacity(names.iter().map(|name| name.as_ref().len()).sum());
        let mut bounds = Vec::with_capacity(names.len() + 1);
        bounds.push(0);
        for name in names {
            text.push_str(name.as_ref());
            bounds.push(text.len());
        }
        Self::new(move |vertex| {
            text[bounds[vertex as usize]..bounds[vertex as usize + 1]].to_owned()
        })
    }

    pub fn counting_from(first: u32) -> Self {
        Self::new(move |vertex| (vertex + first).to_string())
    }

    pub fn of(&self, vertex: Vertex) -> String {
        self.0(vertex)
    }
}

impl From<Vec<String>> for Labels {
    fn from(labels: Vec<String>) -> Self {
        Self(Arc::new(move |vertex| labels[vertex as usize].clone()))
    }
}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Labels")
    }
}

/// A game as a file holds it. Solvers get `game` alone.
#[derive(Clone, Debug)]
pub(crate) struct LabelledGame {
    pub game: Game,
    pub labels: Option<Labels>,
    pub drawing: Option<Drawing>,
}

impl LabelledGame {
    pub fn bare(game: Game) -> Self {
        Self {
            game,
            labels: None,
            drawing: None,
        }
    }

    pub fn named(game: Game, names: Vec<String>) -> Self {
        Self {
            labels: Some(names.into()),
            ..Self::bare(game)
        }
    }

    /// A point of a board goes by the name that players use, whatever its label.
    pub fn vertex_name(&self, vertex: Vertex) -> String {
        let label = || Some(self.labels.as_ref()?.of(vertex));
        let name = self.game.point_name(vertex).or_else(label);
        name.unwrap_or_else(|| vertex.to_string())
    }

    pub fn move_name(&self, made: Move) -> String {
        if !self.game.moves_are_edges() {
            return self.vertex_name(made);
        }
        let [from, to] = self.game.edge(made).map(|end| self.vertex_name(end));
        format!(
            "{from} {} {to}",
            if self.game.is_directed() {
                '→'
            } else {
                '–'
            }
        )
    }
}
