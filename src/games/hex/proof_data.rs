//! Proofs about Hex as plain data: all that the checkers have in common with the solvers and the reductions.
//!
//! A step names earlier steps by their place in the list, so a proof is a shared graph and not a tree.

use serde::{Deserialize, Serialize};

use crate::game::{Move, Vertex};

/// A certificate of the winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Hex(Vec<HexStep>),
    /// Red's win, told as Blue's win on the dual of a plane graph.
    HexDual {
        /// The neighbours of each vertex in turning order, as if an edge joined the terminals.
        rotation: Vec<Vec<Vertex>>,
        steps: Vec<HexStep>,
    },
    /// Blue's win in edge Hex. `None` is an extra edge between the terminals.
    Trees([Vec<Option<Move>>; 2]),
    /// Red's win in edge Hex: the part of each vertex, and two forests between the parts.
    Forests {
        parts: Vec<u32>,
        forests: [Vec<Option<Move>>; 2],
    },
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

/// The stages of an equivalence proof, in order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HexHints(pub Vec<HexStage>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum HexStageKind {
    /// Blue gives the next variable its value.
    Exists,
    /// Red gives the next variable its value.
    Forall,
    /// Play moves on.
    Step,
    /// Play moves on if a clause is true, and otherwise Red wins.
    Test,
    /// Blue wins.
    Win,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HexStage {
    pub kind: HexStageKind,
    /// The cells that this stage colours.
    pub own: Vec<Move>,
    /// Cells that its lemma needs, and that stay free.
    pub ahead: Vec<Move>,
    /// For each result, true before false, the own cells that end up blue.
    pub blue: Vec<Vec<Move>>,
}
