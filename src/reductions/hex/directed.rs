//! Hex to directed Hex, and that to the game on arcs.
//!
//! ```text
//! u ── v      becomes      u ⇄ v      becomes      u → u_out ⇉ v → v_out ⇉ u
//! ```
//!
//! Invariant: Blue answers either of two parallel arcs with the other, so only the arc that stands
//! for a vertex is worth claiming.

use std::sync::Arc;

use super::{Role, ToHex, lesson};
use crate::formula::{Cnf, Quantifier};
use crate::game::{Game, Move, Size, Vertex};
use crate::games::Kind;
use crate::games::hex::Connection;
use crate::reductions::{Builder, Compiled, Explanation, Facts, Instance, LINEAR_SIZE, Reduction};

/// The terminals have no arc of their own. In a compiled board they come first.
const TERMINALS: u32 = 2;

#[derive(Debug)]
pub(crate) struct ToDirectedHex;

impl Reduction for ToDirectedHex {
    fn facts(&self) -> Facts {
        Facts {
            name: "directed-hex",
            kind: Kind::DirectedHex,
            from: "hex",
            vertices: "V",
            edges: "2E",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        size_with_arcs(ToHex.size(cnf))
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(with_arcs(&super::reduce(cnf)))
    }

    fn explanation(&self) -> Explanation {
        lesson::explanation(&[lesson::OPPOSITE_ARCS], LINEAR_SIZE)
    }

    fn route_from(&self, kind: Kind) -> Option<fn(&Game) -> Game> {
        (kind == Kind::Hex).then_some(|game| with_arcs(&Compiled::given(game, Role::Given)).game)
    }

    fn quantifier(
        &self,
        previous: Option<Quantifier>,
        has: &dyn Fn(&str) -> bool,
    ) -> Option<Quantifier> {
        ToHex.quantifier(previous, has)
    }
}

#[derive(Debug)]
pub(crate) struct ToDirectedEdgeHex;

impl Reduction for ToDirectedEdgeHex {
    fn facts(&self) -> Facts {
        Facts {
            name: "directed-edge-hex",
            kind: Kind::DirectedEdgeHex,
            from: "directed-hex",
            vertices: "2V - 2",
            edges: "V - 2 + 2E",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        size_on_arcs(ToDirectedHex.size(cnf))
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        let directed = with_arcs(&super::reduce(cnf));
        Arc::new(on_arcs(&directed))
    }

    fn explanation(&self) -> Explanation {
        let mut explanation =
            lesson::explanation(&[lesson::OPPOSITE_ARCS, lesson::PARALLEL_ARCS], LINEAR_SIZE);
        explanation.deviations.push(
            "Taking one of two parallel arcs gains nothing: Blue can always have one of them.",
        );
        explanation
    }

    fn route_from(&self, kind: Kind) -> Option<fn(&Game) -> Game> {
        match kind {
            Kind::Hex => Some(|game| on_arcs(&with_arcs(&Compiled::given(game, Role::Given))).game),
            Kind::DirectedHex => Some(|game| on_arcs(&Compiled::given(game, Role::Given)).game),
            _ => None,
        }
    }

    fn quantifier(
        &self,
        previous: Option<Quantifier>,
        has: &dyn Fn(&str) -> bool,
    ) -> Option<Quantifier> {
        ToHex.quantifier(previous, has)
    }
}

pub(crate) fn size_with_arcs(hex: Size) -> Size {
    Size {
        edges: 2 * hex.edges,
        ..hex
    }
}

pub(crate) fn with_arcs(hex: &Compiled<Role>) -> Compiled<Role> {
    let mut board = Builder::copying(hex, size_with_arcs(Size::of(&hex.game)));
    for [a, b] in hex.game.edges() {
        board.path(&[a, b, a]);
    }
    board.finish(Kind::DirectedHex.definition(), hex.game.setup().clone())
}

pub(crate) fn size_on_arcs(directed: Size) -> Size {
    let inner = directed.vertices - u64::from(TERMINALS);
    Size::of_graph(directed.vertices + inner, inner + 2 * directed.edges)
}

pub(crate) fn on_arcs(directed: &Compiled<Role>) -> Compiled<Role> {
    let hex = Connection::of(&directed.game);
    let mut board = Builder::copying(directed, size_on_arcs(Size::of(&directed.game)));
    let terminals = [hex.source, hex.target];
    let exit = |vertex| {
        if terminals.contains(&vertex) {
            vertex
        } else {
            board.after(&[vertex], Role::Exit(vertex))
        }
    };
    let exits: Vec<Vertex> = (0..directed.roles.len() as Vertex).map(exit).collect();
    for [from, to] in directed.game.edges().flat_map(|arc| [arc, arc]) {
        board.path(&[exits[from as usize], to]);
    }
    let arcs = |stones: &[Vertex]| {
        stones
            .iter()
            .map(|&stone| exits[stone as usize] - exits.len() as u32)
            .collect()
    };
    let on_arcs = Connection {
        blue: arcs(&hex.blue),
        red: arcs(&hex.red),
        ..hex
    };
    board.finish(Kind::DirectedEdgeHex.definition(), on_arcs.into())
}

impl Compiled<Role> {
    /// In any compiled Hex game, the move that claims a vertex of the undirected board.
    pub fn claiming(&self, vertex: Vertex) -> Move {
        if self.game.moves_are_edges() {
            vertex - TERMINALS
        } else {
            vertex
        }
    }

    /// The reverse of [`Self::claiming`]. For one of two parallel arcs, the other is the error.
    pub fn claimed_by(&self, made: Move) -> Result<Vertex, Move> {
        let inner = (self.game.num_vertices() as u32 - TERMINALS) / 2;
        match made.checked_sub(inner) {
            _ if !self.game.moves_are_edges() => Ok(made),
            Some(parallel) => Err(inner + (parallel ^ 1)),
            None => Ok(made + TERMINALS),
        }
    }
}
