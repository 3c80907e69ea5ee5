//! A proof that a set of gadgets is right for every formula.
//!
//! The gadgets must meet each other only in a few ways. Then every step of any formula's equivalence
//! proof also occurs in the proof of one of a few small formulas, and the checker checks those.
//! `docs/gadgets.md` gives the induction.

use super::hints::{LookAhead, Refused};
use super::{End, Gadget, Gadgets, Slot};
use crate::budget::{Budget, Stop};
use crate::formula::{Cnf, Lit, Quantifier};
use crate::game::Kind;

/// Why there is no proof. None of these shows that the reduction is wrong.
#[derive(Debug)]
pub(crate) enum Unproved {
    /// The induction does not cover gadgets that are joined in this way.
    Shape {
        gadget: String,
        cause: &'static str,
    },
    Lemma {
        gadget: String,
        cause: String,
        formula: Box<Cnf>,
    },
    Game(Kind),
    Stopped(Stop),
}

fn require(holds: bool, gadget: &Gadget, cause: &'static str) -> Result<(), Unproved> {
    if holds { Ok(()) } else { Err(Unproved::Shape { gadget: gadget.title(), cause }) }
}

fn hex_is_local(gadgets: &Gadgets) -> Result<(), Unproved> {
    let [clause, wire] = [Slot::Clause, Slot::Wire].map(|slot| gadgets.required(slot));
    require(clause.is_chained(), clause, "it must lead to `next`")?;
    require(wire.vertices.is_empty(), wire, "it must have no vertex of its own")
}

/// Play must pass each gadget once, in order, and be shut in once it returns to a variable.
fn geography_is_local(gadgets: &Gadgets) -> Result<(), Unproved> {
    for gadget in &gadgets.all {
        let arcs = || gadget.edges.iter().map(|edge| edge.ends);
        let goes_back = |[from, to]: [End; 2]| {
            matches!(from, End::Next | End::Variable(_)) || matches!(to, End::Matrix(_) | End::Clause(_))
        };
        require(!arcs().any(goes_back), gadget, "an arc leads back towards the start")?;
        let mut feeders = arcs().map(|[from, _]| from).filter(|from| matches!(from, End::Matrix(_) | End::Clause(_)));
        let feeder = feeders.next();
        require(feeders.all(|other| Some(other) == feeder), gadget, "all arcs into it must leave one vertex")?;
        require(
            feeder.is_none() || !gadget.is_chained(),
            gadget,
            "it cannot both hang from the matrix and lead to `next`",
        )?;
        let is_spine = matches!(gadget.slots[0], Slot::Exists | Slot::Forall | Slot::Pad(_));
        let may_leak = is_spine
            && gadgets.target.kind().moves_are_edges()
            && arcs().filter(|[_, to]| *to == End::Next).count() > 1;
        require(!may_leak, gadget, "it must have only one arc to `next`")?;
    }
    Ok(())
}

/// The small formulas, each with the gadget that it is the first to exercise.
fn witnesses(kind: Kind) -> Vec<(Cnf, Slot)> {
    let longest = if kind.is_hex() { 3 } else { 5 };
    let prefixes = (0..=longest).flat_map(|length| {
        (0..1 << length)
            .map(move |bits| (0..length).map(|var| Quantifier::wanting(bits >> var & 1 == 0)).collect::<Vec<_>>())
    });
    let mut all = Vec::new();
    for prefix in prefixes {
        let literals: Vec<Lit> = (0..2 * prefix.len()).map(Lit::from_index).collect();
        let units: Vec<Vec<Lit>> = literals.iter().map(|&lit| vec![lit]).collect();
        let mut matrices = vec![(0, Slot::Matrix, vec![]), (1, Slot::Clause, vec![vec![]])];
        if kind.is_hex() {
            matrices.push((2, Slot::Wire, units.clone()));
        } else {
            matrices.extend(units.iter().map(|unit| (2, Slot::Wire, vec![unit.clone()])));
        }
        matrices.push((3, Slot::Clause, vec![literals]));
        matrices.push((3, Slot::Clause, units.iter().step_by(2).cloned().collect()));
        matrices.push((3, Slot::Clause, units.into_iter().chain([vec![]]).collect()));
        all.extend(matrices.into_iter().map(|(round, slot, clauses)| (round, Cnf::new(prefix.clone(), clauses), slot)));
    }
    all.sort_by_key(|&(round, ..)| round);
    all.into_iter().map(|(_, cnf, slot)| (cnf, slot)).collect()
}

/// On success, the number of small formulas that were checked.
pub(crate) fn prove(gadgets: &Gadgets, budget: &Budget) -> Result<usize, Unproved> {
    let kind = gadgets.target.kind();
    match kind {
        Kind::Hex => hex_is_local(gadgets)?,
        Kind::Geography | Kind::EdgeGeography => geography_is_local(gadgets)?,
        _ => return Err(Unproved::Game(kind)),
    }
    let (witnesses, mut look_ahead) = (witnesses(kind), LookAhead::default());
    // One choice of look-ahead must serve them all, so a round that changed it does not count.
    loop {
        let before = look_ahead.clone();
        for (cnf, slot) in &witnesses {
            budget.check().map_err(Unproved::Stopped)?;
            look_ahead.hints(cnf, &gadgets.assemble(cnf)).map_err(|Refused { gadget, refusal }| Unproved::Lemma {
                gadget: gadget.unwrap_or(slot.name().to_owned()),
                cause: refusal.cause().to_owned(),
                formula: cnf.clone().into(),
            })?;
        }
        if look_ahead == before {
            return Ok(witnesses.len());
        }
    }
}
