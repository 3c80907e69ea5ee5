//! QBF to geography, after Schaefer (J. Comput. Syst. Sci. 16(2), 1978).
//!
//! ```text
//!          ↗  x ↘
//! (pad →) top    bottom → … → selector → clauseⱼ → occurrence of l → l
//!          ↘ ¬x ↗
//! ```
//!
//! Invariant: each variable's owner moves at its top, and the side that the token passes is the
//! true literal. A diamond takes three moves, so owners alternate; a pad cancels that. The second
//! player names a clause and the first a literal of it. A true literal is used up, which leaves the
//! second player stuck. A false one lets the second player step onto it, which leaves the first stuck.
//!
//! In the edge game it is the arc out of a side that is used up, so no occurrence vertex is needed.

mod layout;
mod lesson;
pub(super) mod planar;
mod planar_layout;
mod role;
mod strategy;
pub(super) mod undirected;

use std::sync::Arc;

pub(super) use role::{CrossingPart, Role};

use crate::formula::{Cnf, Quantifier, Var};
use crate::game::picture::Style;
use crate::game::{Move, Setup, Size, Vertex};
use crate::games::Kind;
use crate::games::geography::proof_data::GeographyStage;
use crate::reductions::{Builder, Census, Compiled, Explanation, Facts, Instance, Reduction};

/// The kind is geography or edge geography.
#[derive(Debug)]
pub(super) struct ToGeography(pub Kind);

impl Reduction for ToGeography {
    fn facts(&self) -> Facts {
        let (vertices, edges) = match self.0.moves_are_edges() {
            true => ("4n + p + 1 + m", "5n + p + m + L"),
            false => ("4n + p + 1 + m + L", "5n + p + m + 2L"),
        };
        Facts {
            name: self.0.name(),
            kind: self.0,
            from: "formula",
            vertices,
            edges,
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        size(cnf, self.0)
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(reduce(cnf, self.0))
    }

    fn explanation(&self) -> Explanation {
        if self.0.moves_are_edges() {
            let size =
                "In general it has 4n + m + 1 vertices and at most n + 1 pads, which is linear.";
            return lesson::explanation(&[lesson::ON_EDGES], size, None);
        }
        let size =
            "In general it has 4n + m + L + 1 vertices and at most n + 1 pads, which is linear.";
        lesson::explanation(&[], size, None)
    }

    fn has_style(&self, _: Style) -> bool {
        true
    }

    fn quantifier(
        &self,
        previous: Option<Quantifier>,
        has: &dyn Fn(&str) -> bool,
    ) -> Option<Quantifier> {
        let previous = previous.unwrap_or(Quantifier::Forall);
        Some(if has("pad") { previous } else { !previous })
    }
}

/// Whether a pad precedes each diamond, and then the selector, which the second player owns.
fn pads(cnf: &Cnf) -> impl Iterator<Item = bool> {
    let second_player = || std::iter::once(Quantifier::Forall);
    let prefix = || cnf.prefix().iter().copied();
    second_player()
        .chain(prefix())
        .zip(prefix().chain(second_player()))
        .map(|(before, owner)| before == owner)
}

pub(super) fn size(cnf: &Cnf, kind: Kind) -> Size {
    let Census {
        variables,
        clauses,
        occurrences,
        ..
    } = Census::of(cnf);
    let pads = pads(cnf).filter(|&padded| padded).count() as u64;
    let occurrence_vertices = if kind.moves_are_edges() {
        0
    } else {
        occurrences
    };
    Size::of_graph(
        4 * variables + pads + 1 + clauses + occurrence_vertices,
        5 * variables + pads + clauses + occurrences + occurrence_vertices,
    )
}

/// `kind` is geography or edge geography.
pub(super) fn reduce(cnf: &Cnf, kind: Kind) -> Compiled<Role> {
    let mut graph = Builder::new(size(cnf, kind));
    let (selector, sides) = spine(&mut graph, cnf);
    for (index, clause) in (0..).zip(cnf.clauses().iter()) {
        let vertex = graph.after(&[selector], Role::Clause(index));
        for &lit in clause {
            let from = if kind.moves_are_edges() {
                vertex
            } else {
                graph.after(&[vertex], Role::Occurrence(index, lit))
            };
            graph.path(&[from, sides[lit.index()]]);
        }
    }
    graph.finish(kind.definition(), Setup::marking(&[0]))
}

/// Returns the selector, and the side of each literal.
fn spine(graph: &mut Builder<Role>, cnf: &Cnf) -> (Vertex, Vec<Vertex>) {
    let mut pads = pads(cnf);
    let mut enter = |graph: &mut Builder<Role>, mut previous: Option<Vertex>, pad, role| {
        if pads.next() == Some(true) {
            previous = Some(graph.after(previous.as_slice(), pad));
        }
        graph.after(previous.as_slice(), role)
    };
    let (mut bottom, mut sides) = (None, Vec::with_capacity(2 * cnf.num_variables()));
    for (var, _) in cnf.variables() {
        let top = enter(graph, bottom, Role::Pad(var), Role::Top(var));
        let pair = [true, false].map(|value| graph.after(&[top], Role::Literal(var.is(value))));
        bottom = Some(graph.after(&pair, Role::Bottom(var)));
        sides.extend(pair);
    }
    (enter(graph, bottom, Role::LastPad, Role::Selector), sides)
}

/// For each variable, the two lines of play from the bottom before it to its own.
pub(super) fn hints(cnf: &Cnf, compiled: &Compiled<Role>) -> Vec<GeographyStage> {
    let Compiled { game, roles, .. } = compiled;
    let mut token = 0;
    let stage = |(var, _): (Var, _)| {
        let from = token;
        let [when_true, when_false] = [true, false].map(|value| {
            let avoided = Role::Literal(var.is(!value));
            let mut line: Vec<Move> = Vec::new();
            token = from;
            while roles[token as usize] != Role::Bottom(var) {
                let step = game
                    .steps(token)
                    .find(|&(_, to)| roles[to as usize] != avoided);
                let (made, to) = step.expect("each side of a diamond leads to its bottom");
                line.push(made);
                token = to;
            }
            line
        });
        GeographyStage {
            when_true,
            when_false,
        }
    };
    cnf.variables().map(stage).collect()
}
