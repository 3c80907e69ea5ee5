//! Reductions from formulas to games, and the one route to each target.

pub(crate) mod claim;
pub(crate) mod gadgets;
pub(crate) mod geography;
pub(crate) mod hex;
mod provenance;
pub(crate) mod strategy;

use crate::formula::Cnf;
use crate::game::equivalence::hints::Hints;
use crate::game::{Game, Kind, Vertex};
use geography::{planar, undirected};
use hex::directed;
use std::fmt;

pub(crate) use geography::undirected::PIECE_EDGES;
pub use provenance::Size;
pub(crate) use provenance::{Census, Compiled, CrossingPart, Role};

/// A kind of instance that a formula can be compiled to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// Generalized Hex.
    Hex,
    /// Hex on a directed graph.
    DirectedHex,
    /// Directed Hex in which players claim arcs.
    DirectedEdgeHex,
    /// Directed vertex geography.
    Geography,
    /// Directed edge geography.
    EdgeGeography,
    /// Edge geography on an undirected graph.
    UndirectedEdgeGeography,
    /// Directed vertex geography on a planar, bipartite graph of degree at most 3.
    PlanarGeography,
}

impl Target {
    /// Every target. Later releases may add more.
    pub const ALL: &[Self] = &[
        Self::Hex,
        Self::DirectedHex,
        Self::DirectedEdgeHex,
        Self::Geography,
        Self::EdgeGeography,
        Self::UndirectedEdgeGeography,
        Self::PlanarGeography,
    ];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        if self == Self::PlanarGeography {
            "planar-geography"
        } else {
            self.kind().name()
        }
    }

    /// The game that is played on the instance.
    pub fn kind(self) -> Kind {
        match self {
            Self::Hex => Kind::Hex,
            Self::DirectedHex => Kind::DirectedHex,
            Self::DirectedEdgeHex => Kind::DirectedEdgeHex,
            Self::Geography | Self::PlanarGeography => Kind::Geography,
            Self::EdgeGeography => Kind::EdgeGeography,
            Self::UndirectedEdgeGeography => Kind::UndirectedEdgeGeography,
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|target| target.name().eq_ignore_ascii_case(name))
    }

    /// Exact, and known before anything is built.
    pub(crate) fn size(self, cnf: &Cnf) -> Size {
        match self {
            Self::Hex => hex::size(cnf),
            Self::DirectedHex => directed::size_with_arcs(Self::Hex.size(cnf)),
            Self::DirectedEdgeHex => directed::size_on_arcs(Self::DirectedHex.size(cnf)),
            Self::Geography | Self::EdgeGeography => geography::size(cnf, self.kind()),
            Self::UndirectedEdgeGeography => undirected::size(Self::EdgeGeography.size(cnf)),
            Self::PlanarGeography => planar::size(cnf),
        }
    }

    /// Blue, or the first player, wins the result exactly when the formula is true.
    pub(crate) fn reduce(self, cnf: &Cnf) -> Compiled {
        match self {
            Self::Hex => hex::reduce(cnf),
            Self::DirectedHex => directed::with_arcs(&Self::Hex.reduce(cnf)),
            Self::DirectedEdgeHex => directed::on_arcs(&Self::DirectedHex.reduce(cnf)),
            Self::Geography | Self::EdgeGeography => geography::reduce(cnf, self.kind()),
            Self::UndirectedEdgeGeography => undirected::reduce(&Self::EdgeGeography.reduce(cnf)),
            Self::PlanarGeography => planar::reduce(cnf),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

type Step = fn(&Compiled) -> Compiled;

fn direct_route(from: Kind, to: Kind) -> Option<&'static [Step]> {
    Some(match (from, to) {
        (Kind::Hex, Kind::DirectedHex) => &[directed::with_arcs],
        (Kind::Hex, Kind::DirectedEdgeHex) => &[directed::with_arcs, directed::on_arcs],
        (Kind::DirectedHex, Kind::DirectedEdgeHex) => &[directed::on_arcs],
        (Kind::EdgeGeography, Kind::UndirectedEdgeGeography) => &[undirected::reduce],
        _ => return None,
    })
}

pub(crate) fn is_direct(from: Kind, to: Kind) -> bool {
    direct_route(from, to).is_some()
}

/// The same game as another kind, where a reduction runs straight from one to the other.
pub(crate) fn directly(game: &Game, to: Kind) -> Option<Game> {
    let steps = direct_route(game.kind(), to)?;
    let given = Compiled {
        game: game.clone(),
        roles: (0..game.num_vertices() as Vertex)
            .map(Role::Given)
            .collect(),
        drawing: None,
    };
    Some(
        steps
            .iter()
            .fold(given, |compiled, step| step(&compiled))
            .game,
    )
}

/// The hints of an equivalence proof for a game that was compiled from `cnf`.
pub(crate) fn hints(cnf: &Cnf, compiled: &Compiled) -> Hints {
    match compiled.game.kind() {
        kind if kind.is_hex() => Hints::Hex(hex::hints(cnf, compiled)),
        Kind::UndirectedEdgeGeography => {
            let directed = Target::EdgeGeography.reduce(cnf);
            Hints::OneWay {
                pieces: undirected::pieces(&directed),
                stages: geography::hints(cnf, &directed),
            }
        }
        _ => Hints::Geography(geography::hints(cnf, compiled)),
    }
}

#[cfg(test)]
mod tests;
