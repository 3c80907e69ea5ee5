//! A reduction given as data: a gadget for each part of a formula, and how they chain.
//!
//! ```text
//! (pad) variable₁ (pad) variable₂ … (pad) matrix clause₁ … clauseₘ end
//! ```
//!
//! Each gadget's `next` is the first vertex of the one after it. A clause that has no `next` is not
//! in the chain, and hangs from the matrix instead. A wire joins a clause to one of its literals.

mod assembly;
mod flaw;
mod hints;
mod lemmas;
mod premises;
mod prove;
pub(crate) mod read;
mod reduction;
mod sketch;

use std::sync::Arc;

pub(crate) use lemmas::{Lemma, lemmas};
pub(crate) use prove::{PROVABLE, Unproved, prove, witnesses};
pub(crate) use sketch::Sketch;

use super::Target;
use super::claim::Claim;
use crate::formula::Quantifier;
use crate::game::Pieces;
use crate::games::Kind;

/// The language has two dialects. With terminals, a line lists the vertices that end up blue, and
/// with a token it lists a walk.
fn has_terminals(target: Target) -> bool {
    target.kind().about().has_terminals()
}

/// Whether the language can describe games of this target.
fn is_describable(target: Target) -> bool {
    let about = target.kind().about();
    let claims_vertices = has_terminals(target) && !about.moves_are_edges;
    !about.is_on_board && (about.pieces == Pieces::Token || claims_vertices)
}

/// A place in the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// Holds no gadget, but a pad may follow it.
    Start,
    Exists,
    Forall,
    Matrix,
    Clause,
    Wire,
    End,
    /// Numbered by its two neighbours.
    Pad(u8),
}

impl Slot {
    pub fn pad(before: Self, after: Self) -> Self {
        let number = |slot| {
            [Self::Exists, Self::Forall]
                .iter()
                .position(|&known| known == slot)
                .unwrap_or(2) as u8
        };
        Self::Pad(3 * number(before) + number(after))
    }

    fn of(quantifier: Quantifier) -> Self {
        if quantifier.is_exists() {
            Self::Exists
        } else {
            Self::Forall
        }
    }

    pub fn is_variable(self) -> bool {
        matches!(self, Self::Exists | Self::Forall)
    }

    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Exists => "exists",
            Self::Forall => "forall",
            Self::Matrix => "matrix",
            Self::Clause => "clause",
            Self::Wire => "wire",
            Self::End => "end",
            Self::Pad(_) => "pad",
        }
    }
}

/// One end of an edge. The numbers count the vertices of a gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Own(usize),
    Source,
    Target,
    Next,
    Matrix(usize),
    Clause(usize),
    /// In the gadget of a wire's variable: for ∃ and for ∀, and in each for a positive and a negative literal.
    Variable([[usize; 2]; 2]),
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub ends: [End; 2],
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Gadget {
    pub slots: Vec<Slot>,
    /// The first is the entry.
    pub vertices: Vec<String>,
    pub edges: Vec<Edge>,
    /// The vertices that play passes, or that end up blue, for true and for false. Only a variable uses the second.
    pub lines: [Vec<usize>; 2],
}

impl Gadget {
    pub fn title(&self) -> String {
        match self.slots[..] {
            [Slot::Exists | Slot::Forall, _] => "variable".to_owned(),
            _ => self.slots[0].name().to_owned(),
        }
    }

    pub fn leads(&self, from: End, to: End, kind: Kind) -> bool {
        self.edges
            .iter()
            .any(|edge| edge.ends == [from, to] || (!kind.is_directed() && edge.ends == [to, from]))
    }

    /// In Hex: `roots`, the blue vertices that are joined to them, and all that those vertices touch.
    pub fn reach(&self, roots: &[End], blue: &[usize]) -> Vec<End> {
        let edges: Vec<_> = self.edges.iter().map(|edge| edge.ends).collect();
        premises::reach(&edges, roots, blue)
    }

    fn is_chained(&self) -> bool {
        match self.slots[0] {
            Slot::Wire => false,
            Slot::Clause => self.edges.iter().any(|edge| edge.ends.contains(&End::Next)),
            _ => true,
        }
    }
}

/// An edge or a vertex of a gadget, each by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Edge { gadget: usize, edge: usize },
    Vertex { gadget: usize, vertex: usize },
}

/// There is always a gadget for ∃, ∀, the matrix, a clause and a wire.
#[derive(Clone, Debug)]
pub(crate) struct Gadgets {
    pub target: Target,
    pub claims: Vec<Claim>,
    /// The file as it was written.
    pub text: Arc<str>,
    /// Shared, since each game that they make keeps them.
    all: Arc<Vec<Gadget>>,
    /// Left out of every copy of its gadget. A vertex stays, with no edges.
    removed: Option<Part>,
}

impl Gadgets {
    pub fn new(target: Target, all: Vec<Gadget>, claims: Vec<Claim>, text: &str) -> Self {
        Self {
            target,
            claims,
            text: text.into(),
            all: all.into(),
            removed: None,
        }
    }

    fn number(&self, slot: Slot) -> Option<usize> {
        self.all
            .iter()
            .position(|gadget| gadget.slots.contains(&slot))
    }

    pub fn all(&self) -> &[Gadget] {
        &self.all
    }

    pub fn in_slot(&self, slot: Slot) -> Option<&Gadget> {
        self.number(slot).map(|number| &self.all[number])
    }

    /// The same file with other gadgets. Its text no longer describes them.
    pub fn with_all(&self, all: Vec<Gadget>) -> Self {
        Self {
            target: self.target,
            claims: Vec::new(),
            text: Arc::clone(&self.text),
            all: all.into(),
            removed: None,
        }
    }

    /// What a wire calls `literal` and `¬literal`, if the variables have such vertices.
    pub fn literals(&self) -> Option<[End; 2]> {
        let vertex = |slot, name| {
            self.in_slot(slot)?
                .vertices
                .iter()
                .position(|known| known == name)
        };
        let [exists, forall] =
            [Slot::Exists, Slot::Forall].map(|slot| vertex(slot, "x").zip(vertex(slot, "¬x")));
        let ((a, not_a), (b, not_b)) = exists.zip(forall)?;
        Some([[[a, not_a], [b, not_b]], [[not_a, a], [not_b, b]]].map(End::Variable))
    }

    /// Whether a wire touches some vertex of its variable whatever the sign of its literal.
    pub fn has_unsigned_wire(&self) -> bool {
        let mut ends = self
            .all
            .iter()
            .flat_map(|gadget| &gadget.edges)
            .flat_map(|edge| edge.ends);
        ends.any(
            |end| matches!(end, End::Variable([[positive, negative], _]) if positive == negative),
        )
    }

    /// Every edge, and then every vertex.
    pub fn parts(&self) -> Vec<Part> {
        let all = || self.all.iter().enumerate();
        let edges = all().flat_map(|(gadget, one)| {
            (0..one.edges.len()).map(move |edge| Part::Edge { gadget, edge })
        });
        let vertices = all().flat_map(|(gadget, one)| {
            (0..one.vertices.len()).map(move |vertex| Part::Vertex { gadget, vertex })
        });
        edges.chain(vertices).collect()
    }

    /// The title of the part's gadget, and the part as the file spells it.
    pub fn describe(&self, part: Part) -> (String, &str) {
        match part {
            Part::Edge { gadget, edge } => {
                (self.all[gadget].title(), &self.all[gadget].edges[edge].text)
            }
            Part::Vertex { gadget, vertex } => {
                (self.all[gadget].title(), &self.all[gadget].vertices[vertex])
            }
        }
    }

    pub fn without(&self, part: Part) -> Self {
        Self {
            removed: Some(part),
            claims: Vec::new(),
            ..self.clone()
        }
    }

    pub fn is_mutant(&self) -> bool {
        self.removed.is_some()
    }
}

#[cfg(test)]
pub(crate) mod tests;
