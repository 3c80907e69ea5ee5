//! Judges candidates for geography.
//!
//! An arc can help either player, so a gadget is judged only once it is whole. It is then tried, by the
//! equivalence checker, on each formula that needs no gadget that is still open.

use itertools::Itertools;

use super::plan::Plan;
use super::search::{self, is_proved};
use super::trials::{Lessons, Trials};
use crate::base::budget::{Meter, Stop};
use crate::formula::Cnf;
use crate::reductions::gadgets::{End, Gadgets};

/// The walks from the last vertex of `walk` to `next`, each with `walk` before it. `None` if there is a cycle on the way.
fn walks(arcs: &[[End; 2]], walk: &[usize]) -> Option<Vec<Vec<usize>>> {
    let mut all = Vec::new();
    for &[_, to] in arcs
        .iter()
        .filter(|[from, _]| walk.last().map(|&last| End::Own(last)) == Some(*from))
    {
        match to {
            End::Own(vertex) if walk.contains(&vertex) => return None,
            End::Own(vertex) => all.extend(walks(arcs, &[walk, &[vertex]].concat())?),
            End::Next => all.push(walk.to_vec()),
            _ => {}
        }
    }
    Some(all)
}

pub(super) struct Judge<'a> {
    plan: &'a Plan,
    trials: &'a Trials,
    lessons: &'a mut Lessons,
    /// For each witness and each sample, the hole after which it can be tried.
    last_holes: [Vec<Option<usize>>; 2],
}

impl<'a> Judge<'a> {
    pub fn new(plan: &'a Plan, trials: &'a Trials, lessons: &'a mut Lessons) -> Self {
        let last_holes =
            [&trials.witnesses, &trials.samples].map(|formulas| vec![None; formulas.len()]);
        Self {
            plan,
            trials,
            lessons,
            last_holes,
        }
    }

    fn gadgets(&self, bits: &[bool]) -> Option<Gadgets> {
        self.plan.gadgets(bits, |hole, gadget| {
            if gadget.slots[0].is_variable() {
                gadget.lines = walks(&self.plan.edges(hole, bits), &[0])?.try_into().ok()?;
                if bits[hole.bits.end - 1] {
                    gadget.lines.reverse();
                }
            }
            Some(!gadget.slots[0].is_pad() || !gadget.edges.is_empty())
        })
    }
}

impl search::Judge for Judge<'_> {
    fn is_viable(&mut self, bits: &[bool], meter: &mut Meter) -> Result<bool, Stop> {
        let plan = self.plan;
        let Some(place) = plan.latest_hole(bits) else {
            return Ok(true);
        };
        let hole = &plan.holes[place];
        let (gadget, arcs) = (plan.gadget(hole), plan.edges(hole, bits));
        let mut feeders = arcs
            .iter()
            .map(|[from, _]| from)
            .filter(|from| !matches!(from, End::Own(_)));
        let is_shapely = |vertex| {
            walks(&arcs, &[vertex]).is_some_and(|walks| {
                vertex > 0 || walks.len() <= 2 || !gadget.slots[0].is_variable()
            })
        };
        if !feeders.all_equal() || !(0..gadget.vertices.len()).all(is_shapely) {
            return Ok(false);
        } else if bits.len() < hole.bits.end {
            return Ok(true);
        }
        let Some(gadgets) = self.gadgets(bits) else {
            return Ok(false);
        };
        let Self {
            trials,
            lessons,
            last_holes: [of_witnesses, of_samples],
            ..
        } = self;
        let is_due = |last: &mut Option<usize>, cnf: &Cnf| {
            *last.get_or_insert_with(|| plan.last_hole_of(cnf)) == place
        };
        let is_refuted = lessons.of_play.any_of(trials.witnesses.len(), |number| {
            let cnf = &trials.witnesses[number];
            is_due(&mut of_witnesses[number], cnf) && !gadgets.lines_prove(cnf, meter.budget())
        }) || lessons.of_claims.any_of(trials.samples.len(), |number| {
            let cnf = &trials.samples[number];
            is_due(&mut of_samples[number], cnf) && trials.breach_on(&gadgets, cnf).is_some()
        });
        // A check that a limit has ended refutes nothing.
        meter.poll()?;
        Ok(!is_refuted)
    }

    fn accept(&mut self, bits: &[bool], meter: &mut Meter) -> Result<Option<Gadgets>, Stop> {
        let Some(gadgets) = self.gadgets(bits) else {
            return Ok(None);
        };
        Ok(
            (is_proved(&gadgets, meter)? && self.trials.breach(&gadgets).is_none())
                .then_some(gadgets),
        )
    }
}
