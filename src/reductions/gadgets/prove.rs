//! Proves that a set of gadgets is right for every formula.
//!
//! The idea: the gadgets must meet each other only in a few ways, which `premises` checks. Then every step
//! of any formula's equivalence proof also occurs in the proof of one of a few small formulas, called the
//! witnesses, and the equivalence checker checks those.
//!
//! The invariant: all witnesses are checked with one choice of look-ahead, so their steps fit together.
//!
//! The source: the induction is our own, and `docs/gadgets.md` gives it.

use super::flaw::Explainer;
use super::hints::{LookAhead, Refused};
use super::{Gadgets, Slot, premises};
use crate::base::budget::{Budget, Stop};
use crate::base::refusal::checking_meter;
use crate::formula::{Cnf, Lit, Quantifier};
use crate::reductions::Target;

/// The targets that have lemmas.
pub(crate) const PROVABLE: [Target; 3] = [Target::Hex, Target::Geography, Target::EdgeGeography];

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
        /// What breaks it, once [`Self::explained`] has looked.
        flaw: Option<String>,
    },
    /// There is no argument for this target.
    Target(Target),
    Stopped(Stop),
}

impl Unproved {
    /// Adds to a failed lemma the vertex or the line of play that breaks it.
    pub fn explained(mut self, gadgets: &Gadgets, budget: &Budget) -> Self {
        if let Self::Lemma { formula, flaw, .. } = &mut self {
            let (cnf, assembly) = (&**formula, &gadgets.assemble(formula));
            let mut look_ahead = LookAhead::default();
            let refused = look_ahead.hints(cnf, assembly, budget).err();
            let meter = &mut checking_meter(budget, 0);
            let mut explainer = Explainer {
                cnf,
                assembly,
                meter,
            };
            let explain = |step: usize| match super::has_terminals(gadgets.target) {
                true => {
                    let stages = look_ahead.hex_stages(cnf, assembly);
                    explainer.in_hex(&stages[..stages.len().min(step + 1)])
                }
                false => explainer.in_geography(step),
            };
            let step = refused.and_then(|refused| refused.refusal.step());
            *flaw = step.map(explain).and_then(Result::ok).flatten();
        }
        self
    }
}

/// Every list of at most `longest` quantifiers, shortest first.
fn prefixes(longest: usize) -> Vec<Vec<Quantifier>> {
    let mut prefixes = Vec::new();
    for length in 0..=longest {
        for bits in 0..1 << length {
            let quantifier = |var: usize| Quantifier::wanting(bits >> var & 1 == 0);
            prefixes.push((0..length).map(quantifier).collect());
        }
    }
    prefixes
}

/// The small formulas, each with the gadget that it is the first to exercise.
pub(crate) fn witnesses(target: Target) -> Vec<(Cnf, Slot)> {
    let longest = if super::has_terminals(target) { 3 } else { 5 };
    let mut all = Vec::new();
    for prefix in prefixes(longest) {
        let literals: Vec<Lit> = (0..2 * prefix.len()).map(Lit::from_index).collect();
        let units: Vec<Vec<Lit>> = literals.iter().map(|&lit| vec![lit]).collect();
        let one_unit_per_variable = units.iter().step_by(2).cloned().collect();
        let mut add = |round: u8, slot: Slot, clauses: Vec<Vec<Lit>>| {
            all.push((round, Cnf::new(prefix.clone(), clauses), slot));
        };
        add(0, Slot::Matrix, vec![]);
        add(1, Slot::Clause, vec![vec![]]);
        if super::has_terminals(target) {
            add(2, Slot::Wire, units.clone());
        } else {
            for unit in &units {
                add(2, Slot::Wire, vec![unit.clone()]);
            }
        }
        add(3, Slot::Clause, vec![literals]);
        add(3, Slot::Clause, one_unit_per_variable);
        add(3, Slot::Clause, units.into_iter().chain([vec![]]).collect());
    }
    // Simpler matrices come first, so that a failure is blamed on the gadget that its round adds.
    all.sort_by_key(|&(round, ..)| round);
    all.into_iter().map(|(_, cnf, slot)| (cnf, slot)).collect()
}

/// On success, the number of small formulas that were checked.
pub(crate) fn prove(gadgets: &Gadgets, budget: &Budget) -> Result<usize, Unproved> {
    premises::check(gadgets, |_| false)?;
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
                    flaw: None,
                },
            });
        }
        if look_ahead == before {
            return Ok(look_ahead);
        }
    }
}
