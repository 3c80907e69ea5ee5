//! The proofs about Node Kayles, as plain data. This is all that their makers and checkers share.

use serde::{Deserialize, Serialize};

use crate::game::Vertex;

/// The connected parts of a graph. Each is given by one of its vertices, and by the step that has a
/// part of the same shape.
pub(crate) type Citations = Vec<(Vertex, u32)>;

/// A certificate of the winner, from the Grundy values of connected parts of the graph.
#[derive(Debug)]
pub(crate) struct Grundy {
    pub steps: Vec<GrundyStep>,
    /// The parts of the whole graph.
    pub parts: Citations,
}

/// Shows that a part has at least, or exactly, the value `reach.len()`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GrundyStep {
    pub vertices: Vec<Vertex>,
    /// For each smaller value, a move that leaves it, and the parts that the move leaves.
    pub reach: Vec<(Vertex, Citations)>,
    /// If the value is exact, the parts that each vertex leaves, which never add up to that value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avoid: Option<Vec<Citations>>,
}

/// An equivalence proof: the intended turns, in order.
#[derive(Debug)]
pub(crate) struct Turns(pub Vec<Turn>);

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Turn {
    /// The move for true, and the move for false.
    pub moves: [Vertex; 2],
    /// Whether it gives the next variable its value. Otherwise it is idle.
    pub binds: bool,
    /// One of these answers any other move.
    pub replies: Vec<Vertex>,
}
