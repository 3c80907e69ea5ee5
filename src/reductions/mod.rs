//! Reductions from formulas to games. This file lists the built-in ones, and a gadget file makes another.

mod builder;
pub(crate) mod claim;
pub(crate) mod gadgets;
mod geography;
mod go_ladder;
mod hex;
mod hex_board;
mod kayles;
mod maker_breaker;
mod oracle;
mod recognition;
mod reduction;

use std::fmt;

pub(crate) use builder::{Builder, Census, Compiled};
pub(crate) use oracle::{Oracle, Truths};
pub(crate) use recognition::diagram_by_labels;
pub(crate) use reduction::{
    Explanation, Facts, Instance, LINEAR_SIZE, Reduction, Remark, first_values, missing_property,
};
use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::games::Kind;

/// Makes [`Target`] from a list of its variants, each with its reduction.
macro_rules! targets {
    ($($(#[$doc:meta])* $target:ident => $reduction:expr,)*) => {
        /// A kind of instance that a formula can be compiled to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Target { $($(#[$doc])* $target,)* }

        impl Target {
            /// Every target. Later releases may add more.
            pub const ALL: &[Self] = &[$(Self::$target),*];

            pub(crate) fn reduction(self) -> &'static dyn Reduction {
                match self { $(Self::$target => &$reduction,)* }
            }
        }
    };
}

// A new target goes last, since the variants' numbers are public.
targets! {
    /// Generalized Hex.
    Hex => hex::ToHex,
    /// Hex on a directed graph.
    DirectedHex => hex::directed::ToDirectedHex,
    /// Directed Hex in which players claim arcs.
    DirectedEdgeHex => hex::directed::ToDirectedEdgeHex,
    /// Directed vertex geography.
    Geography => geography::ToGeography(Kind::Geography),
    /// Directed edge geography.
    EdgeGeography => geography::ToGeography(Kind::EdgeGeography),
    /// Edge geography on an undirected graph.
    UndirectedEdgeGeography => geography::undirected::ToUndirected,
    /// Directed vertex geography on a planar, bipartite graph of degree at most 3.
    PlanarGeography => geography::planar::ToPlanar,
    /// Node Kayles.
    NodeKayles => kayles::ToKayles,
    /// Maker–Breaker on a hypergraph.
    MakerBreaker => maker_breaker::ToMakerBreaker,
    /// A ladder in Go.
    GoLadder => go_ladder::ToGoLadder,
    /// Hex on its ordinary board.
    HexBoard => hex_board::ToHexBoard { is_balanced: false },
    /// The same with equal numbers of stones, so that a real game could reach it.
    HexBoardBalanced => hex_board::ToHexBoard { is_balanced: true },
}

impl Target {
    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        self.reduction().facts().name
    }

    /// The target that has this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|target| target.name().eq_ignore_ascii_case(name))
    }

    /// The game that is played on the instance.
    pub fn kind(self) -> Kind {
        self.reduction().facts().kind
    }

    /// What its reduction begins with: `formula`, or the name of another target.
    pub fn made_from(self) -> &'static str {
        self.reduction().facts().from
    }

    /// The numbers of its vertices and of its edges, in the letters that the manual defines.
    /// For a board, they are two other measures, and each says what it is.
    pub fn size_formulas(self) -> [&'static str; 2] {
        let Facts {
            vertices, edges, ..
        } = self.reduction().facts();
        [vertices, edges]
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A reduction that runs straight from one kind of game to another, with no formula between.
pub(crate) fn route(from: Kind, to: Kind) -> Option<fn(&Game) -> Game> {
    let mut arriving = Target::ALL.iter().filter(|target| target.kind() == to);
    arriving.find_map(|target| target.reduction().route_from(from))
}

#[cfg(test)]
mod strategy_tests;
#[cfg(test)]
mod tests;
