//! The games. Each folder holds all that is particular to one of them, and this file lists them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{About, Complexity, Definition, Game, Player};

pub(crate) mod geography;
pub(crate) mod go;
pub(crate) mod hex;
pub(crate) mod kayles;
pub(crate) mod maker_breaker;
#[cfg(feature = "tangled")]
pub mod tangled;

/// Makes [`Kind`] from a list of its variants, each with its definition.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident => $definition:path,)*) => {
        /// The rules that a game is played by.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Kind { $($(#[$doc])* $kind,)* }

        impl Kind {
            /// Every kind of game. Later releases may add more.
            pub const ALL: &[Self] = &[$(Self::$kind),*];
        }

        /// In the order of [`Kind::ALL`].
        pub(crate) static DEFINITIONS: &[Definition] = &[$(&$definition),*];
    };
}

// A new game goes last, since the variants' numbers are public.
kinds! {
    /// Players claim vertices, and Blue wants a path between two terminals.
    Hex => hex::HEX,
    /// Hex in which Blue's path must follow the arcs.
    DirectedHex => hex::DIRECTED_HEX,
    /// Directed Hex in which players claim arcs.
    DirectedEdgeHex => hex::DIRECTED_EDGE_HEX,
    /// Shannon's switching game: Hex in which players claim edges.
    EdgeHex => hex::EDGE_HEX,
    /// Players move a token along arcs to unvisited vertices. Who cannot move loses.
    Geography => geography::GEOGRAPHY,
    /// Geography in which vertices may be revisited, but each arc is used once.
    EdgeGeography => geography::EDGE_GEOGRAPHY,
    /// Edge geography on an undirected graph.
    UndirectedEdgeGeography => geography::UNDIRECTED_EDGE_GEOGRAPHY,
    /// Geography on an undirected graph.
    UndirectedGeography => geography::UNDIRECTED_GEOGRAPHY,
    /// Players remove a vertex and its neighbours. Who cannot move loses.
    NodeKayles => kayles::NodeKayles,
    /// Players claim the vertices of a hypergraph, and Maker wants all of one set.
    MakerBreaker => maker_breaker::MakerBreaker,
    /// A ladder on a Go board: one player keeps a chain in atari until it is caught or escapes.
    GoLadder => go::GoLadder,
    /// Hex on its ordinary board, a rhombus of hexagons.
    HexBoard => hex::board::HexBoard,
}

impl Kind {
    pub(crate) fn definition(self) -> Definition {
        DEFINITIONS[self as usize]
    }

    pub(crate) fn about(self) -> &'static About {
        self.definition().about()
    }

    /// The name used in files and on the command line.
    pub fn name(self) -> &'static str {
        self.about().name
    }

    /// The kind that has this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// Whether its edges are arcs.
    pub fn is_directed(self) -> bool {
        self.about().is_directed
    }

    /// Whether a move is an index into the edges, rather than a vertex.
    pub fn moves_are_edges(self) -> bool {
        self.about().moves_are_edges
    }

    /// Whether it is played on a hypergraph, which has sets of vertices in place of edges.
    pub fn has_sets(self) -> bool {
        self.about().has_sets
    }

    /// Whether it is played on a square board, and not on any graph that one likes.
    pub fn is_on_board(self) -> bool {
        self.about().is_on_board
    }

    /// How hard it is to find its winner.
    pub fn complexity(self) -> Complexity {
        self.about().complexity
    }

    pub(crate) fn is_polynomial(self) -> bool {
        self.about().is_polynomial()
    }

    /// Who settled its complexity.
    pub fn citation(self) -> &'static str {
        self.about().citation
    }

    /// Its rules, in a sentence or two.
    pub fn rules(self) -> String {
        self.definition().rules_in_words()
    }

    /// "Blue", or "first player".
    pub fn player_name(self, player: Player) -> &'static str {
        self.about().player_name(player)
    }

    /// For the middle of a sentence: "Blue", or "the first player".
    pub fn player_in_prose(self, player: Player) -> String {
        self.about().player_in_prose(player)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Game {
    pub fn kind(&self) -> Kind {
        Kind::named(self.about().name).expect("every game is listed")
    }
}

#[cfg(test)]
mod encoding_tests;
#[cfg(test)]
mod tests;
