//! The proofs about Maker–Breaker, as plain data. This is all that their makers and checkers share.

use serde::{Deserialize, Serialize};

use crate::game::Vertex;

/// The place of a step in its list.
pub(crate) type Citation = u32;

/// The winner's plan. Its last step is about the whole game.
#[derive(Debug)]
pub(crate) struct Plan {
    /// The winner's first move, if the winner is to move and needs it.
    pub first: Option<Vertex>,
    pub steps: Vec<Step>,
}

/// Why a player wins, though the other is to move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Step {
    /// Maker owns a whole set.
    Complete,
    /// Maker has these winning moves, and no one vertex stops them all.
    Threats(Vec<(Vertex, Citation)>),
    /// The sets are few or large enough for the bound of Erdős and Selfridge.
    Potential,
    /// Breaker answers either vertex of a pair with the other, and wins on the sets that hold no pair.
    Pairs(Vec<[Vertex; 2]>, Citation),
    /// Each set lies within one of these groups of vertices, and Breaker wins on each group.
    Parts(Vec<(Vec<Vertex>, Citation)>),
    /// Each move of Maker's that no other of them dominates, with Breaker's reply.
    Replies(Vec<(Vertex, Vertex, Citation)>),
}

impl Step {
    pub fn citations(&self) -> Vec<Citation> {
        match self {
            Self::Complete | Self::Potential => Vec::new(),
            Self::Threats(threats) => threats.iter().map(|threat| threat.1).collect(),
            Self::Pairs(_, rest) => vec![*rest],
            Self::Parts(parts) => parts.iter().map(|part| part.1).collect(),
            Self::Replies(replies) => replies.iter().map(|reply| reply.2).collect(),
        }
    }
}

/// An equivalence proof: the regions that Maker passes through, in order. She then wins with the one
/// vertex that is in none.
#[derive(Debug)]
pub(crate) struct Gates(pub Vec<Stage>);

/// A region that plays one variable or tests one clause.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    /// The vertex that lets Maker into the next region.
    pub gate: Vertex,
    /// For a variable, the vertex that Maker has if it is true, and the one that she has if it is false.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub literals: Option<[Vertex; 2]>,
    pub others: Vec<Vertex>,
}

impl Stage {
    /// The gate, then any literals, then the others.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> {
        let rest = self.literals.iter().flatten().chain(&self.others);
        [self.gate].into_iter().chain(rest.copied())
    }
}
