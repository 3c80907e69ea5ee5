//! Checks the premises of the proof for all formulas, which `prove` completes.
//!
//! The idea: the induction over formulas holds only if the gadgets meet each other in a few ways. Each
//! premise rules out another way, and is read off the gadgets' edges.
//!
//! The invariant that the premises secure: each gadget hands the next the same state of play, however
//! many gadgets came before it.
//!
//! The source: the argument is our own, and `docs/gadgets.md` gives it.

use itertools::Itertools;

use super::{End, Gadget, Gadgets, Part, Slot, Unproved};
use crate::reductions::Target;

/// A gadget, with the edges that its copies really get.
struct Shape<'a> {
    gadget: &'a Gadget,
    edges: Vec<[End; 2]>,
    /// A hole is held to no premise until it is filled.
    is_hole: bool,
}

/// The ends of a gadget's edges, without those that go with the part that was removed, if any.
fn kept_edges(gadgets: &Gadgets, number: usize) -> Vec<[End; 2]> {
    let mut kept = Vec::new();
    for (index, edge) in gadgets.all[number].edges.iter().enumerate() {
        let is_removed = match gadgets.removed {
            Some(Part::Vertex { gadget, vertex }) if gadget == number => {
                edge.ends.contains(&End::Own(vertex))
            }
            removed => {
                removed
                    == Some(Part::Edge {
                        gadget: number,
                        edge: index,
                    })
            }
        };
        if !is_removed {
            kept.push(edge.ends);
        }
    }
    kept
}

fn shapes(gadgets: &Gadgets, is_hole: impl Fn(usize) -> bool) -> impl Iterator<Item = Shape<'_>> {
    gadgets
        .all
        .iter()
        .enumerate()
        .map(move |(number, gadget)| Shape {
            is_hole: is_hole(number),
            gadget,
            edges: kept_edges(gadgets, number),
        })
}

fn is_feeder(end: &End) -> bool {
    matches!(end, End::Matrix(_) | End::Clause(_))
}

/// In Hex: `roots`, the blue vertices that are joined to them, and all that those vertices touch.
pub(super) fn reach(edges: &[[End; 2]], roots: &[End], blue: &[usize]) -> Vec<End> {
    let mut reached = roots.to_vec();
    let mut done = 0;
    while let Some(&end) = reached.get(done) {
        done += 1;
        let passes_on = match end {
            End::Own(vertex) => blue.contains(&vertex),
            _ => roots.contains(&end),
        };
        if !passes_on {
            continue;
        }
        for &[a, b] in edges.iter().filter(|edge| edge.contains(&end)) {
            let other = if a == end { b } else { a };
            if !reached.contains(&other) {
                reached.push(other);
            }
        }
    }
    reached
}

impl Shape<'_> {
    fn require(&self, holds: bool, cause: &'static str) -> Result<(), Unproved> {
        if holds || self.is_hole {
            Ok(())
        } else {
            Err(Unproved::Shape {
                gadget: self.gadget.title(),
                cause,
            })
        }
    }

    fn slot(&self) -> Slot {
        self.gadget.slots[0]
    }

    fn ends(&self) -> impl Iterator<Item = End> {
        self.edges.iter().flatten().copied()
    }

    /// The vertices of the matrix that a clause touches, or of a clause that a wire touches.
    fn feeders(&self) -> impl Iterator<Item = End> {
        self.ends().filter(is_feeder).unique()
    }

    /// In geography: each end that a walk from `start` reaches, with whether the walk's length is odd.
    fn walks(&self, start: End) -> Vec<(End, bool)> {
        let mut reached = vec![(start, false)];
        let mut done = 0;
        while let Some(&(end, is_odd)) = reached.get(done) {
            done += 1;
            for &[_, to] in self.edges.iter().filter(|[from, _]| *from == end) {
                if !reached.contains(&(to, !is_odd)) {
                    reached.push((to, !is_odd));
                }
            }
        }
        reached
    }
}

/// Each stage must hand the next the same thing: its entry joined to the source, and nothing else changed.
fn check_hex(shape: &Shape) -> Result<(), Unproved> {
    let first_pads =
        [Slot::Exists, Slot::Forall, Slot::Matrix].map(|after| Slot::pad(Slot::Start, after));
    let is_always_first = shape
        .gadget
        .slots
        .iter()
        .all(|slot| first_pads.contains(slot));
    shape.require(
        is_always_first || !shape.ends().contains(&End::Source),
        "only a pad at the start may touch `s`",
    )?;
    if shape.slot() == Slot::Wire {
        shape.require(
            shape.gadget.vertices.is_empty(),
            "it must have no vertex of its own",
        )?;
        return shape.require(
            shape.feeders().count() <= 1,
            "it must touch only one vertex of its clause",
        );
    }
    shape.require(shape.gadget.is_chained(), "it must lead to `next`")?;
    shape.require(
        shape.feeders().count() == 0,
        "it must touch no vertex of the matrix",
    )?;
    if shape.slot() == Slot::End {
        return Ok(());
    }
    let num_lines = if shape.slot().is_variable() { 2 } else { 1 };
    for blue in shape.gadget.lines.iter().take(num_lines) {
        let from_source = reach(&shape.edges, &[End::Own(0), End::Source], blue);
        shape.require(
            from_source.contains(&End::Next),
            "each of its lines must join its entry to `next`",
        )?;
        let from_target = reach(&shape.edges, &[End::Target], blue);
        shape.require(
            !from_target.contains(&End::Next),
            "none of its lines may join `next` to `t`",
        )?;
    }
    Ok(())
}

/// A wire may carry only what its variable has joined to the target.
fn check_hex_wires(variable: &Shape, wire: &Shape) -> Result<(), Unproved> {
    let mut wired = Vec::new();
    for end in wire.ends() {
        let End::Variable(by_quantifier) = end else {
            continue;
        };
        for (slot, vertices) in [Slot::Exists, Slot::Forall].iter().zip(by_quantifier) {
            if variable.gadget.slots.contains(slot) {
                wired.extend(vertices);
            }
        }
    }
    for blue in &variable.gadget.lines {
        let from_source = reach(&variable.edges, &[End::Own(0)], blue);
        let carries_source =
            |vertex: &usize| blue.contains(vertex) && from_source.contains(&End::Own(*vertex));
        wire.require(
            !wired.iter().any(carries_source),
            "it must touch no vertex that a line joins to `s`",
        )?;
    }
    Ok(())
}

/// Play must pass each gadget once, in order, and be shut in once it returns to a variable.
fn check_geography(shape: &Shape, uses_arcs_up: bool) -> Result<(), Unproved> {
    let goes_back =
        |[from, to]: &[End; 2]| matches!(from, End::Next | End::Variable(_)) || is_feeder(to);
    shape.require(
        !shape.edges.iter().any(goes_back),
        "an arc leads back towards the start",
    )?;
    shape.require(
        shape.feeders().count() <= 1,
        "all arcs into it must leave one vertex",
    )?;
    let hangs = shape.feeders().count() > 0;
    shape.require(
        !(hangs && shape.gadget.is_chained()),
        "it cannot both hang from the matrix and lead to `next`",
    )?;
    let precedes_matrix = matches!(shape.slot(), Slot::Exists | Slot::Forall | Slot::Pad(_));
    let arcs_to_next = shape.ends().filter(|&end| end == End::Next).count();
    shape.require(
        !(precedes_matrix && uses_arcs_up && arcs_to_next > 1),
        "it must have only one arc to `next`",
    )
}

/// After the last variable, the same player must always be to move where one gadget hands over to another.
fn check_turns(shape: &Shape, dependent: Option<&Shape>) -> Result<(), Unproved> {
    let walks = shape.walks(shape.feeders().next().unwrap_or(End::Own(0)));
    let has_one_mover = |end: End| !(walks.contains(&(end, false)) && walks.contains(&(end, true)));
    for feeder in dependent.into_iter().flat_map(Shape::feeders) {
        let (End::Matrix(vertex) | End::Clause(vertex)) = feeder else {
            continue;
        };
        shape.require(
            has_one_mover(End::Own(vertex)),
            "the same player must always move where other gadgets branch off",
        )?;
    }
    shape.require(
        has_one_mover(End::Next),
        "the same player must always move to `next`",
    )?;
    let passes_the_turn = shape.slot() == Slot::Clause && walks.contains(&(End::Next, true));
    shape.require(
        !passes_the_turn,
        "it must take an even number of moves to reach `next`",
    )
}

/// `is_hole` takes the number of a gadget.
pub(super) fn check(gadgets: &Gadgets, is_hole: impl Fn(usize) -> bool) -> Result<(), Unproved> {
    let shapes: Vec<Shape> = shapes(gadgets, is_hole).collect();
    let in_slot = |slot: Slot| gadgets.number(slot).map(|number| &shapes[number]);
    let required = |slot: Slot| in_slot(slot).expect("the reader requires this gadget");
    match gadgets.target {
        Target::Hex => {
            for shape in &shapes {
                check_hex(shape)?;
            }
            check_hex_wires(required(Slot::Exists), required(Slot::Wire))?;
            check_hex_wires(required(Slot::Forall), required(Slot::Wire))
        }
        Target::Geography | Target::EdgeGeography => {
            let uses_arcs_up = gadgets.target == Target::EdgeGeography;
            for shape in &shapes {
                check_geography(shape, uses_arcs_up)?;
            }
            for before in [Slot::Start, Slot::Exists, Slot::Forall] {
                if let Some(last_pad) = in_slot(Slot::pad(before, Slot::Matrix)) {
                    check_turns(last_pad, None)?;
                }
            }
            check_turns(required(Slot::Matrix), Some(required(Slot::Clause)))?;
            check_turns(required(Slot::Clause), Some(required(Slot::Wire)))
        }
        other => Err(Unproved::Target(other)),
    }
}
