//! Equivalence proofs for the games of a gadget file. The checker trusts none of this.

use rustc_hash::FxHashMap;

use super::assembly::{Assembly, GadgetCopy, Meaning};
use super::{End, Gadget};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::Cnf;
use crate::game::Vertex;
use crate::game::proof::Hints;
use crate::games::Kind;
use crate::games::geography::proof_data::{GeographyHints, GeographyStage};
use crate::games::hex::equivalence::MOST_CELLS;
use crate::games::hex::proof_data::{HexHints, HexStage, HexStageKind};

const FURTHEST: usize = 4;
const MOST_TRIES: usize = 24;

/// The connected sets of a gadget's vertices that hold its entry, smallest first.
fn beginnings(gadget: &Gadget, largest: usize) -> Vec<Vec<usize>> {
    let (mut sets, mut done) = (vec![vec![0]], 0);
    while let Some(set) = sets
        .get(done)
        .filter(|set| set.len() < largest && sets.len() < MOST_TRIES)
        .cloned()
    {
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
            .min(FURTHEST);
        self.0
            .entry([own.gadget, next.gadget])
            .or_insert_with(|| beginnings(&assembly.gadgets.all[next.gadget], room))
    }

    fn hex_stages(
        &mut self,
        cnf: &Cnf,
        assembly: &Assembly,
        chain: &[&GadgetCopy],
    ) -> Vec<HexStage> {
        let mut stages = Vec::new();
        for (index, copy) in chain.iter().enumerate() {
            let (kind, values): (_, &[bool]) = match copy.meaning {
                Meaning::Variable(var) if cnf.prefix()[var.index()].is_exists() => {
                    (HexStageKind::Exists, &[true, false])
                }
                Meaning::Variable(_) => (HexStageKind::Forall, &[true, false]),
                Meaning::Clause(_) => (HexStageKind::Test, &[true]),
                Meaning::End => (HexStageKind::Win, &[]),
                _ => (HexStageKind::Step, &[true]),
            };
            let ahead = chain.get(index + 1).map_or(Vec::new(), |next| {
                self.untried(assembly, copy, next)[0]
                    .iter()
                    .map(|&vertex| next.first + vertex as Vertex)
                    .collect()
            });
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
            if matches!(copy.meaning, Meaning::Clause(clause) if cnf.clauses()[clause as usize].is_empty())
            {
                break;
            }
        }
        stages
    }

    fn hex(
        &mut self,
        cnf: &Cnf,
        assembly: &Assembly,
        budget: &Budget,
    ) -> Result<Box<dyn Hints>, Refused> {
        let chain: Vec<&GadgetCopy> = assembly
            .copies
            .iter()
            .filter(|copy| !matches!(copy.meaning, Meaning::Wire(..)))
            .collect();
        let mut first_refusals = FxHashMap::default();
        loop {
            let hints = HexHints(self.hex_stages(cnf, assembly, &chain));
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
                    self.untried(assembly, own, next).remove(0)
                }
                _ => {
                    return Err(Refused {
                        gadget: rest
                            .first()
                            .map(|own| assembly.gadgets.all[own.gadget].title()),
                        refusal,
                    });
                }
            };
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
            return self.hex(cnf, assembly, budget);
        }
        let line = |stretch, value| assembly.walk(stretch, value).unwrap_or_default();
        let stage = |stretch| GeographyStage {
            when_true: line(stretch, true),
            when_false: line(stretch, false),
        };
        let hints = GeographyHints::Stages(assembly.stretches().map(stage).collect());
        hints
            .check(cnf, &assembly.game, budget)
            .map(|()| Box::new(hints) as Box<dyn Hints>)
            .map_err(|refusal| {
                let quantifier = refusal.step().and_then(|step| cnf.prefix().get(step));
                Refused {
                    gadget: quantifier.map(|&quantifier| {
                        crate::reductions::gadgets::Slot::of(quantifier)
                            .name()
                            .to_owned()
                    }),
                    refusal,
                }
            })
    }
}
