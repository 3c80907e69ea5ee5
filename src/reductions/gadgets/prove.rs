//! A proof that a set of gadgets is right for every formula.
//!
//! The gadgets must meet each other only in a few ways. Then every step of any formula's equivalence
//! proof also occurs in the proof of one of a few small formulas, and the checker checks those.
//! `docs/gadgets.md` gives the induction.

use super::hints::{LookAhead, Refused};
use super::{Gadgets, Slot, premises};
use crate::base::budget::{Budget, Stop};
use crate::formula::{Cnf, Lit, Quantifier};
use crate::reductions::Target;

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
    /// There is no argument for this target.
    Target(Target),
    Stopped(Stop),
}

/// The small formulas, each with the gadget that it is the first to exercise.
pub(super) fn witnesses(target: Target) -> Vec<(Cnf, Slot)> {
    let longest = if super::has_terminals(target) { 3 } else { 5 };
    let prefixes = (0..=longest).flat_map(|length| {
        (0..1 << length).map(move |bits| {
            (0..length)
                .map(|var| Quantifier::wanting(bits >> var & 1 == 0))
                .collect::<Vec<_>>()
        })
    });
    let mut all = Vec::new();
    for prefix in prefixes {
        let literals: Vec<Lit> = (0..2 * prefix.len()).map(Lit::from_index).collect();
        let units: Vec<Vec<Lit>> = literals.iter().map(|&lit| vec![lit]).collect();
        let mut matrices = vec![(0, Slot::Matrix, vec![]), (1, Slot::Clause, vec![vec![]])];
        if super::has_terminals(target) {
            matrices.push((2, Slot::Wire, units.clone()));
        } else {
            matrices.extend(units.iter().map(|unit| (2, Slot::Wire, vec![unit.clone()])));
        }
        matrices.push((3, Slot::Clause, vec![literals]));
        matrices.push((3, Slot::Clause, units.iter().step_by(2).cloned().collect()));
        matrices.push((3, Slot::Clause, units.into_iter().chain([vec![]]).collect()));
        all.extend(
            matrices
                .into_iter()
                .map(|(round, slot, clauses)| (round, Cnf::new(prefix.clone(), clauses), slot)),
        );
    }
    all.sort_by_key(|&(round, ..)| round);
    all.into_iter().map(|(_, cnf, slot)| (cnf, slot)).collect()
}

/// On success, the number of small formulas that were checked.
pub(crate) fn prove(gadgets: &Gadgets, budget: &Budget) -> Result<usize, Unproved> {
    premises::check(gadgets)?;
    let witnesses = witnesses(gadgets.target);
    settle_look_ahead(gadgets, &witnesses, budget)?;
    Ok(witnesses.len())
}

/// One choice of look-ahead must serve every witness, so a round that changed it does not count.
pub(super) fn settle_look_ahead(
    gadgets: &Gadgets,
    witnesses: &[(Cnf, Slot)],
    budget: &Budget,
) -> Result<LookAhead, Unproved> {
    let mut look_ahead = LookAhead::default();
    loop {
        let before = look_ahead.clone();
        for (cnf, slot) in witnesses {
            budget.check().map_err(Unproved::Stopped)?;
            let Err(Refused { gadget, refusal }) =
                look_ahead.hints(cnf, &gadgets.assemble(cnf), budget)
            else {
                continue;
            };
            return Err(match refusal.stopped() {
                Some(stop) => Unproved::Stopped(stop),
                None => Unproved::Lemma {
                    gadget: gadget.unwrap_or(slot.name().to_owned()),
                    cause: refusal.cause().to_owned(),
                    formula: cnf.clone().into(),
                },
            });
        }
        if look_ahead == before {
            return Ok(look_ahead);
        }
    }
}
