//! Writes equivalence proofs for the games of a gadget file. The checker trusts none of this.
//!
//! In geography, the gadgets' own lines are the proof. In Hex, a stage may also have to see the first few
//! vertices of the next gadget. Those are found by trial: when the checker refuses a stage, the next set
//! is tried, until one is accepted or none is left.

use rustc_hash::FxHashMap;

use super::assembly::{Assembly, GadgetCopy, Meaning};
use super::{End, Gadget, Gadgets, Slot};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::Cnf;
use crate::game::Vertex;
use crate::game::proof::Hints;
use crate::games::Kind;
use crate::games::geography::proof_data::{GeographyHints, GeographyStage};
use crate::games::hex::equivalence::MOST_CELLS;
use crate::games::hex::proof_data::{HexHints, HexStage, HexStageKind};

const MOST_CELLS_AHEAD: usize = 4;
const MOST_TRIES: usize = 24;

/// The connected sets of a gadget's vertices that hold its entry, smallest first.
fn beginnings(gadget: &Gadget, largest: usize) -> Vec<Vec<usize>> {
    let mut sets = vec![vec![0]];
    let mut done = 0;
    while done < sets.len() && sets[done].len() < largest && sets.len() < MOST_TRIES {
        let set = sets[done].clone();
        done += 1;
        for vertex in (0..gadget.vertices.len()).filter(|vertex| !set.contains(vertex)) {
            let mut larger = [&set[..], &[vertex]].concat();
            larger.sort_unstable();
            let touches = set
                .iter()
                .any(|&member| gadget.leads(End::Own(member), End::Own(vertex), Kind::Hex));
            if touches && !sets.contains(&larger) {
                sets.push(larger);
            }
        }
    }
    sets
}

/// How much of the next gadget each Hex lemma needs to see. It is found by trial, for each pair of gadgets.
#[derive(Clone, Default, PartialEq)]
pub(super) struct LookAhead(FxHashMap<[usize; 2], Vec<Vec<usize>>>);

/// A proof that the checker refused, and the gadget at which it did.
pub(super) struct Refused {
    pub gadget: Option<String>,
    pub refusal: Refusal,
}

/// The kind of a gadget's stage, and the value for which each of its results stands.
fn stage_kind(cnf: &Cnf, copy: &GadgetCopy) -> (HexStageKind, &'static [bool]) {
    match copy.meaning {
        Meaning::Variable(var) if cnf.prefix()[var.index()].is_exists() => {
            (HexStageKind::Exists, &[true, false])
        }
        Meaning::Variable(_) => (HexStageKind::Forall, &[true, false]),
        Meaning::Clause(_) => (HexStageKind::Test, &[true]),
        Meaning::End => (HexStageKind::Win, &[]),
        _ => (HexStageKind::Step, &[true]),
    }
}

fn is_empty_clause(cnf: &Cnf, copy: &GadgetCopy) -> bool {
    matches!(copy.meaning, Meaning::Clause(clause) if cnf.clauses()[clause as usize].is_empty())
}

fn geography_hints(
    cnf: &Cnf,
    assembly: &Assembly,
    budget: &Budget,
) -> Result<Box<dyn Hints>, Refused> {
    let line = |stretch, value| assembly.walk(stretch, value).unwrap_or_default();
    let stage = |stretch| GeographyStage {
        when_true: line(stretch, true),
        when_false: line(stretch, false),
    };
    let hints = GeographyHints::Stages(assembly.stretches().map(stage).collect());
    let Err(refusal) = hints.check(cnf, &assembly.game, budget) else {
        return Ok(Box::new(hints));
    };
    let quantifier = refusal.step().and_then(|step| cnf.prefix().get(step));
    let gadget = quantifier.map(|&quantifier| Slot::of(quantifier).name().to_owned());
    Err(Refused { gadget, refusal })
}

impl Gadgets {
    /// Whether the gadgets' own lines make a proof that the checker accepts for this formula.
    pub fn lines_prove(&self, cnf: &Cnf, budget: &Budget) -> bool {
        LookAhead::default()
            .hints(cnf, &self.assemble(cnf), budget)
            .is_ok()
    }
}

impl LookAhead {
    /// The sets that have not yet failed.
    fn untried(
        &mut self,
        assembly: &Assembly,
        own: &GadgetCopy,
        next: &GadgetCopy,
    ) -> &mut Vec<Vec<usize>> {
        let room = MOST_CELLS
            .saturating_sub(assembly.own(own).len())
            .min(MOST_CELLS_AHEAD);
        self.0
            .entry([own.gadget, next.gadget])
            .or_insert_with(|| beginnings(&assembly.gadgets.all[next.gadget], room))
    }

    pub fn hex_stages(&mut self, cnf: &Cnf, assembly: &Assembly) -> Vec<HexStage> {
        let (chain, mut stages) = (assembly.chain(), Vec::new());
        for (index, copy) in chain.iter().enumerate() {
            let (kind, values) = stage_kind(cnf, copy);
            let mut ahead = Vec::new();
            if let Some(next) = chain.get(index + 1) {
                let seen = &self.untried(assembly, copy, next)[0];
                ahead.extend(seen.iter().map(|&vertex| next.first + vertex as Vertex));
            }
            let blue = values
                .iter()
                .map(|&value| assembly.line(copy, value))
                .collect();
            stages.push(HexStage {
                kind,
                own: assembly.own(copy).collect(),
                ahead,
                blue,
            });
            // No play gets past an empty clause.
            if is_empty_clause(cnf, copy) {
                break;
            }
        }
        stages
    }

    fn hex_hints(
        &mut self,
        cnf: &Cnf,
        assembly: &Assembly,
        budget: &Budget,
    ) -> Result<Box<dyn Hints>, Refused> {
        let chain = assembly.chain();
        let mut first_refusals = FxHashMap::default();
        loop {
            let hints = HexHints(self.hex_stages(cnf, assembly));
            let Err(refusal) = hints.check(cnf, &assembly.game, budget) else {
                return Ok(Box::new(hints));
            };
            if refusal.stopped().is_some() {
                return Err(Refused {
                    gadget: None,
                    refusal,
                });
            }
            let rest = refusal
                .step()
                .and_then(|step| chain.get(step..))
                .unwrap_or_default();
            // The first trial sees least, so its cause is the gadget's own.
            let refusal = first_refusals
                .entry(refusal.step())
                .or_insert(refusal)
                .clone();
            match rest {
                [own, next, ..] if self.untried(assembly, own, next).len() > 1 => {
                    self.untried(assembly, own, next).remove(0);
                }
                _ => {
                    let at_fault = rest.first().map(|own| &assembly.gadgets.all[own.gadget]);
                    let gadget = at_fault.map(Gadget::title);
                    return Err(Refused { gadget, refusal });
                }
            }
        }
    }

    /// Hints that the checker has accepted.
    pub fn hints(
        &mut self,
        cnf: &Cnf,
        assembly: &Assembly,
        budget: &Budget,
    ) -> Result<Box<dyn Hints>, Refused> {
        if assembly.game.has_stones() {
            self.hex_hints(cnf, assembly, budget)
        } else {
            geography_hints(cnf, assembly, budget)
        }
    }
}
