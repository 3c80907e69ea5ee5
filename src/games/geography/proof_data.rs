//! Proofs about geography as plain data: all that the checkers have in common with the solvers and the reductions.

use serde::{Deserialize, Serialize};

use crate::game::{Move, Vertex};

/// A certificate of the winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// A step names earlier steps by their place in the list.
    Geography(Vec<GeographyStep>),
    /// Undirected geography. A pair that holds the start lists it first.
    Matching {
        matching: Vec<[Vertex; 2]>,
        barrier: Vec<Vertex>,
    },
}

/// The player to move at a vertex wins by one move, or loses by every move that is not spent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GeographyStep {
    pub at: Vertex,
    pub wins: bool,
    /// Each move, and the step that settles the position after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<(Move, u32)>,
}

/// The stages of an equivalence proof, in order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GeographyHints {
    Stages(Vec<GeographyStage>),
    /// An undirected game made of one-way pieces. The stages speak of the pieces as arcs, by their place.
    OneWay {
        pieces: Vec<Piece>,
        stages: Vec<GeographyStage>,
    },
}

/// The vertex that a piece is entered from, the edge in, and the edge out.
pub(crate) type Piece = (Vertex, Move, Move);

/// Two lines of play that give the next variable its value and then meet again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GeographyStage {
    #[serde(rename = "true")]
    pub when_true: Vec<Move>,
    #[serde(rename = "false")]
    pub when_false: Vec<Move>,
}
