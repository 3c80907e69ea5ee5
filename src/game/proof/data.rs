//! Certificates of a winner, as plain data: all that the solvers and the checkers have in common.
//!
//! A step names earlier steps by their place in the list, so a proof is a shared graph and not a tree.

use serde::{Deserialize, Serialize};

use crate::game::{Move, Vertex};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Certificate {
    pub answer: bool,
    pub argument: Argument,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Hex(Vec<HexStep>),
    /// Red's win, told as Blue's win on the dual of a plane graph.
    HexDual {
        /// The neighbours of each vertex in turning order, as if an edge joined the terminals.
        rotation: Vec<Vec<Vertex>>,
        steps: Vec<HexStep>,
    },
    Geography(Vec<GeographyStep>),
    /// Undirected geography. A pair that holds the start lists it first.
    Matching {
        matching: Vec<[Vertex; 2]>,
        barrier: Vec<Vertex>,
    },
    /// Blue's win in edge Hex. `None` is an extra edge between the terminals.
    Trees([Vec<Option<Move>>; 2]),
    /// Red's win in edge Hex: the part of each vertex, and two forests between the parts.
    Forests {
        parts: Vec<u32>,
        forests: [Vec<Option<Move>>; 2],
    },
}

impl Argument {
    /// How many steps there are that can cost more than a moment each.
    pub fn num_steps(&self) -> usize {
        match self {
            Self::Hex(steps) | Self::HexDual { steps, .. } => steps.len(),
            Self::Geography(steps) => steps.len(),
            Self::Matching { .. } | Self::Trees(_) | Self::Forests { .. } => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum HexRule {
    Win,
    Empty,
    Move,
    Split,
    Pair,
    Path,
    Join,
    Capture,
}

impl HexRule {
    pub const ALL: [Self; 8] = [
        Self::Win,
        Self::Empty,
        Self::Move,
        Self::Split,
        Self::Pair,
        Self::Path,
        Self::Join,
        Self::Capture,
    ];
}

/// A fact and the rule that gives it. Its four sets are those of its first premise, or empty,
/// with the listed members added or removed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HexStep {
    pub rule: HexRule,
    /// The cells that the rule speaks of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on: Vec<Move>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Move>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stones: Vec<Move>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub s: Vec<Move>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub t: Vec<Move>,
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
