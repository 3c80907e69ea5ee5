//! The kinds of game, and their two players.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Players claim vertices, and Blue wants a path between two terminals.
    Hex,
    /// Hex in which Blue's path must follow the arcs.
    DirectedHex,
    /// Directed Hex in which players claim arcs.
    DirectedEdgeHex,
    /// Shannon's switching game: Hex in which players claim edges.
    EdgeHex,
    /// Players move a token along arcs to unvisited vertices. Who cannot move loses.
    Geography,
    /// Geography in which vertices may be revisited, but each arc is used once.
    EdgeGeography,
    /// Edge geography on an undirected graph.
    UndirectedEdgeGeography,
    /// Geography on an undirected graph.
    UndirectedGeography,
}

impl Kind {
    pub(crate) const ALL: [Self; 8] = [
        Self::Hex,
        Self::DirectedHex,
        Self::DirectedEdgeHex,
        Self::EdgeHex,
        Self::Geography,
        Self::EdgeGeography,
        Self::UndirectedEdgeGeography,
        Self::UndirectedGeography,
    ];

    /// The name used in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hex => "hex",
            Self::DirectedHex => "directed-hex",
            Self::DirectedEdgeHex => "directed-edge-hex",
            Self::EdgeHex => "edge-hex",
            Self::Geography => "geography",
            Self::EdgeGeography => "edge-geography",
            Self::UndirectedEdgeGeography => "undirected-edge-geography",
            Self::UndirectedGeography => "undirected-geography",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn is_hex(self) -> bool {
        matches!(
            self,
            Self::Hex | Self::DirectedHex | Self::DirectedEdgeHex | Self::EdgeHex
        )
    }

    pub(crate) fn is_directed(self) -> bool {
        matches!(
            self,
            Self::DirectedHex | Self::DirectedEdgeHex | Self::Geography | Self::EdgeGeography
        )
    }

    pub(crate) fn moves_are_edges(self) -> bool {
        matches!(
            self,
            Self::DirectedEdgeHex
                | Self::EdgeHex
                | Self::EdgeGeography
                | Self::UndirectedEdgeGeography
        )
    }

    pub(crate) fn is_polynomial(self) -> bool {
        matches!(self, Self::EdgeHex | Self::UndirectedGeography)
    }

    pub(crate) fn player_name(self, player: Player) -> &'static str {
        match (self.is_hex(), player) {
            (true, Player::First) => "Blue",
            (true, Player::Second) => "Red",
            (false, Player::First) => "first player",
            (false, Player::Second) => "second player",
        }
    }

    pub(crate) fn rules(self) -> String {
        let thing = match (self.moves_are_edges(), self.is_directed()) {
            (false, _) => "vertex",
            (true, true) => "arc",
            (true, false) => "edge",
        };
        let way = if self.is_directed() {
            "an arc"
        } else {
            "an edge"
        };
        match (self.is_hex(), self.moves_are_edges()) {
            (true, _) => format!(
                "Blue and Red take turns claiming a free {thing}. Blue wins with a blue path from s to t{}, and Red by cutting every such path.",
                if self.is_directed() {
                    " that follows the arrows"
                } else {
                    ""
                }
            ),
            (false, false) => format!(
                "Two players take turns moving a token along {way} to an unvisited vertex. Who cannot move loses."
            ),
            (false, true) => {
                format!(
                    "Two players take turns moving a token along an unused {thing}. Who cannot move loses."
                )
            }
        }
    }

    /// As [`Self::player_name`], for the middle of a sentence.
    pub(crate) fn player_in_prose(self, player: Player) -> String {
        format!(
            "{}{}",
            if self.is_hex() { "" } else { "the " },
            self.player_name(player)
        )
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One side of a game. A game's answer is true when `First` wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Blue in Hex, and the player who starts in geography.
    First,
    /// Red in Hex, and the other player in geography.
    Second,
}

impl Player {
    /// The player who wants to join the terminals.
    pub const BLUE: Self = Self::First;
    /// The player who wants to cut them apart.
    pub const RED: Self = Self::Second;

    pub(crate) fn winner(answer: bool) -> Self {
        if answer { Self::First } else { Self::Second }
    }

    pub(crate) fn is_first(self) -> bool {
        self == Self::First
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        Self::winner(!self.is_first())
    }
}
