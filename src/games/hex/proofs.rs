//! Reads and writes each kind of proof about Hex, and hands it to its checker.

use std::io;

use petgraph::unionfind::UnionFind;

use super::certificate::{cells, dual, trees};
use super::proof_data::{Argument, HexHints, HexStage};
use super::{Cells, Connection, EDGE_HEX, equivalence, is_hex};
use crate::base::budget::Meter;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::refusal::{Refusal, require};
use crate::formula::Cnf;
use crate::game::proof::{self, EdgeSet, Hints, ProofWriter, foreign_certificate, foreign_proof};
use crate::game::{Game, Move, Player, Position, Renaming, Vertex};

pub(super) fn read_argument(
    method: &str,
    file: &Object,
) -> Result<Option<Box<dyn proof::Argument>>> {
    Ok(Some(Box::new(match method {
        "hex" => Argument::Hex(file.required("steps")?),
        "hex-dual" => Argument::HexDual {
            rotation: file.required("rotation")?,
            steps: file.required("steps")?,
        },
        "trees" => Argument::Trees(file.required("steps")?),
        "forests" => Argument::Forests {
            parts: file.required("parts")?,
            forests: file.required("steps")?,
        },
        _ => return Ok(None),
    })))
}

pub(super) fn read_hints(method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
    Ok(if method == "hex" {
        Some(Box::new(HexHints(file.required("steps")?)))
    } else {
        None
    })
}

impl Argument {
    /// The two trees or forests without their extra edges, each under the name for its kind.
    fn named_edges(&self, trees: [&'static str; 2], forests: [&'static str; 2]) -> Vec<EdgeSet> {
        let (names, lists) = match self {
            Self::Trees(lists) => (trees, lists),
            Self::Forests { forests: lists, .. } => (forests, lists),
            _ => return Vec::new(),
        };
        let real_edges = lists
            .iter()
            .map(|list| list.iter().flatten().copied().collect());
        names.into_iter().zip(real_edges).collect()
    }
}

/// The edge of one list that would join the terminals, where the other list's extra edge did.
///
/// Blue mends one tree with it. Red cuts one forest with it, which makes room for another extra edge.
fn crucial_edge(
    game: &Game,
    hex: &Connection,
    lists: &[Vec<Option<Move>>; 2],
    parts: Option<&[u32]>,
) -> Option<Move> {
    let with_extra = lists.iter().position(|list| list.contains(&None))?;
    let mut joined = UnionFind::new(game.num_vertices());
    match parts {
        Some(parts) => (0..)
            .zip(parts)
            .for_each(|(vertex, &part)| _ = joined.union(vertex, part)),
        None => lists[with_extra]
            .iter()
            .flatten()
            .chain(&hex.blue)
            .map(|&edge| game.edge(edge))
            .for_each(|[a, b]| _ = joined.union(a, b)),
    }
    lists[1 - with_extra]
        .iter()
        .flatten()
        .copied()
        .find(|&edge| {
            let [a, b] = game.edge(edge);
            joined.union(a, b) && joined.equiv(hex.source, hex.target)
        })
}

impl proof::Argument for Argument {
    fn method(&self) -> &'static str {
        match self {
            Self::Hex(_) => "hex",
            Self::HexDual { .. } => "hex-dual",
            Self::Trees(_) => "trees",
            Self::Forests { .. } => "forests",
        }
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        match self {
            Self::Hex(steps) => out.list("steps", steps),
            Self::HexDual { rotation, steps } => {
                out.list("rotation", rotation)?;
                out.list("steps", steps)
            }
            Self::Trees(trees) => out.list("steps", trees),
            Self::Forests { parts, forests } => {
                out.list("parts", parts)?;
                out.list("steps", forests)
            }
        }
    }

    fn num_steps(&self) -> usize {
        match self {
            Self::Hex(steps) | Self::HexDual { steps, .. } => steps.len(),
            Self::Trees(_) | Self::Forests { .. } => 0,
        }
    }

    fn winner(&self, game: &Game, meter: &mut Meter) -> Result<Player, Refusal> {
        if !is_hex(game) {
            return Err(foreign_certificate(game));
        }
        let hex = &Connection::of(game);
        match self {
            Self::Hex(steps) => {
                require(
                    !game.is(&EDGE_HEX),
                    "a certificate about cells is not for edge-hex",
                )?;
                cells::winner(&Cells::of(game, hex, meter)?, hex.to_move, steps, meter)
            }
            Self::HexDual { rotation, steps } => {
                let dual = dual::cells(game, hex, rotation, meter)?;
                // On the dual it is Red who joins the terminals.
                let joins = cells::winner(&dual, !hex.to_move, steps, meter)? == Player::BLUE;
                require(joins, "a proof on the dual can only show that Red wins")?;
                Ok(Player::RED)
            }
            Self::Trees(lists) => {
                require(game.is(&EDGE_HEX), "trees are only for edge-hex")?;
                trees::blue_wins(game, hex, lists)
            }
            Self::Forests { parts, forests } => {
                require(game.is(&EDGE_HEX), "forests are only for edge-hex")?;
                trees::red_wins(game, hex, parts, forests)
            }
        }
    }

    fn witnesses(&self, game: &Game) -> Vec<(&'static str, Vec<[Vertex; 2]>)> {
        let sets = self.named_edges(
            ["first tree", "second tree"],
            ["first forest", "second forest"],
        );
        let by_ends = |(name, edges): EdgeSet| {
            let present = edges
                .into_iter()
                .filter(|&edge| (edge as usize) < game.num_edges());
            (name, present.map(|edge| game.edge(edge)).collect())
        };
        sets.into_iter().map(by_ends).collect()
    }

    fn edge_sets(&self, _: &Game) -> Vec<EdgeSet> {
        self.named_edges(
            ["Blue's first tree", "Blue's second tree"],
            ["Red's first forest", "Red's second forest"],
        )
    }

    fn winning_move(&self, position: &Position) -> Option<Move> {
        let game = position.with_moves_as_stones();
        let hex = Connection::of(&game);
        match self {
            Self::Trees(trees) => crucial_edge(&game, &hex, trees, None),
            Self::Forests { parts, forests } => crucial_edge(&game, &hex, forests, Some(parts)),
            _ => None,
        }
    }
}

impl Hints for HexHints {
    fn method(&self) -> &'static str {
        "hex"
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.list("steps", &self.0)
    }

    fn rename(&mut self, renaming: &Renaming) {
        for HexStage {
            own, ahead, blue, ..
        } in &mut self.0
        {
            for cell in own.iter_mut().chain(ahead).chain(blue.iter_mut().flatten()) {
                *cell = renaming.of_move(*cell);
            }
        }
    }

    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal> {
        if !is_hex(game) {
            return Err(foreign_proof(game));
        }
        require(
            !game.is(&EDGE_HEX),
            "a proof about cells is not for edge-hex",
        )?;
        equivalence::check(cnf, game, &Connection::of(game), &self.0, meter)
    }
}
