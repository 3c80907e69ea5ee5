//! Judges candidates for Hex.
//!
//! An edge can only help Blue. So if Blue loses a true formula's game with every undecided edge present,
//! or wins a false one's with all of them absent, no way of deciding them can be right.

use itertools::Itertools;

use super::plan::Plan;
use super::search::{self, is_proved};
use super::small_board::SmallBoard;
use super::trials::{Lessons, Trials};
use crate::base::budget::{Meter, Stop};
use crate::formula::Cnf;
use crate::game::{Game, Vertex, graph};
use crate::games::Kind;
use crate::reductions::claim::formula_letters;
use crate::reductions::gadgets::{End, Gadget, Gadgets, Slot};

/// A game that takes more positions than this refutes nothing.
const MOST_POSITIONS: usize = 20_000;

/// The game of one formula, with every edge that it might have.
struct Board {
    vertices: usize,
    /// Each with the bit that decides it, if it comes from a hole.
    edges: Vec<([Vertex; 2], Option<usize>)>,
}

impl Board {
    fn new(plan: &Plan, cnf: &Cnf) -> Self {
        let (vertices, edges) = plan.frame.edges_by_origin(cnf);
        let bit = |[gadget, edge]: [usize; 2]| {
            Some(
                plan.holes
                    .iter()
                    .find(|hole| hole.gadget == gadget)?
                    .bits
                    .start
                    + edge,
            )
        };
        let edges = edges
            .into_iter()
            .map(|(ends, origin)| (ends, origin.and_then(bit)));
        Self {
            vertices,
            edges: edges.collect(),
        }
    }

    fn edges(&self, bits: &[bool], with_undecided: bool) -> impl Iterator<Item = [Vertex; 2]> {
        let is_there = move |bit: usize| bits.get(bit).copied().unwrap_or(with_undecided);
        self.edges
            .iter()
            .filter(move |(_, bit)| bit.is_none_or(is_there))
            .map(|&(ends, _)| ends)
    }
}

/// Two neighbours of the entry, or of `t`, are joined whenever it matters. An edge between them is needless.
fn has_needless_edge(edges: &[[End; 2]]) -> bool {
    let touches = |hub: End, end: End| edges.contains(&[hub, end]) || edges.contains(&[end, hub]);
    let hubs = [End::Own(0), End::Target].into_iter();
    hubs.cartesian_product(edges)
        .any(|(hub, &[a, b])| touches(hub, a) && touches(hub, b))
}

/// The fewest blue vertices that join the entry to `next`, and `literal` to `t`, and leave `other` red.
fn line(gadget: &Gadget, literals: Option<[usize; 2]>) -> Option<Vec<usize>> {
    let is_right = |blue: &Vec<usize>| {
        let [near, far] = [End::Own(0), End::Target].map(|root| gadget.reach(&[root], blue));
        let is_joined =
            |&vertex: &usize| near.contains(&End::Own(vertex)) != far.contains(&End::Own(vertex));
        blue.contains(&0)
            && near.contains(&End::Next)
            && !far.contains(&End::Next)
            && blue.iter().all(is_joined)
            && literals.is_none_or(|[literal, other]| {
                blue.contains(&literal)
                    && far.contains(&End::Own(literal))
                    && !blue.contains(&other)
            })
    };
    (0..gadget.vertices.len()).powerset().find(is_right)
}

pub(super) struct Judge<'a> {
    plan: &'a Plan,
    trials: &'a Trials,
    lessons: &'a mut Lessons,
    /// Those of the tiny formulas and of the samples, made when they are first needed.
    boards: [Vec<Option<Board>>; 2],
}

impl<'a> Judge<'a> {
    pub fn new(plan: &'a Plan, trials: &'a Trials, lessons: &'a mut Lessons) -> Self {
        let boards = [trials.tiny.len(), trials.samples.len()]
            .map(|count| (0..count).map(|_| None).collect());
        Self {
            plan,
            trials,
            lessons,
            boards,
        }
    }

    /// Whether some formula shows every candidate that begins with these bits to be wrong.
    ///
    /// A whole candidate is tried on all formulas. Any other is tried on those that have refuted one
    /// before, and that its last bit could have turned against it.
    fn is_refuted(
        &mut self,
        bits: &[bool],
        is_whole: bool,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Self {
            plan,
            trials,
            lessons,
            boards: [games, samples],
        } = self;
        let is_at_risk = |needs_edges: bool| is_whole || bits.last() != Some(&needs_edges);
        let mut work = 0;
        let loses = |number: usize| {
            let (cnf, truth) = &trials.tiny[number];
            let board = games[number].get_or_insert_with(|| Board::new(plan, cnf));
            let small = is_at_risk(*truth)
                .then(|| SmallBoard::new(board.vertices, board.edges(bits, *truth)));
            let Some(mut small) = small.flatten() else {
                return false;
            };
            // Most partial candidates are not refuted, and to be sure of that would take far longer.
            let effort = lessons.efforts.entry(number).or_default();
            let most = if is_whole {
                MOST_POSITIONS
            } else {
                2 * *effort
            };
            let is_lost = small.blue_wins(most) == Some(!truth);
            work += 50 * small.positions;
            if is_lost {
                *effort = small.positions.max(*effort).min(MOST_POSITIONS);
            }
            is_lost
        };
        let breaks_a_claim = |number: usize| {
            let cnf = &trials.samples[number];
            let board = samples[number].get_or_insert_with(|| Board::new(plan, cnf));
            is_at_risk(false) && {
                let game = Game::marking_first(
                    Kind::Hex.definition(),
                    graph(board.vertices, board.edges(bits, false)),
                );
                trials
                    .claims
                    .iter()
                    .any(|claim| claim.rules_out_more_edges(&game, &formula_letters(cnf)))
            }
        };
        let is_refuted = match is_whole {
            true => {
                lessons
                    .of_claims
                    .any_of(trials.samples.len(), breaks_a_claim)
                    || lessons.of_play.any_of(trials.tiny.len(), loses)
            }
            false => lessons.of_play.any(loses) || lessons.of_claims.any(breaks_a_claim),
        };
        meter.work(work)?;
        Ok(is_refuted)
    }

    fn gadgets(&self, bits: &[bool]) -> Option<Gadgets> {
        let edges_alone = self.plan.gadgets(bits, |_, _| Some(true))?;
        let wired = |end: &End| match end {
            End::Variable(literals) => Some(*literals),
            _ => None,
        };
        let wires = edges_alone
            .in_slot(Slot::Wire)?
            .edges
            .iter()
            .flat_map(|edge| &edge.ends);
        let literals = wires
            .filter_map(wired)
            .find(|[[positive, negative], _]| positive != negative)?;
        self.plan.gadgets(bits, |_, gadget| {
            match gadget.slots[0] {
                Slot::Exists | Slot::Forall => {
                    let [positive, negative] =
                        literals[usize::from(gadget.slots[0] == Slot::Forall)];
                    gadget.lines = [
                        line(gadget, Some([positive, negative]))?,
                        line(gadget, Some([negative, positive]))?,
                    ];
                }
                Slot::Wire | Slot::End => {}
                _ => gadget.lines[0] = line(gadget, None)?,
            }
            Some(true)
        })
    }
}

impl search::Judge for Judge<'_> {
    fn is_viable(&mut self, bits: &[bool], meter: &mut Meter) -> Result<bool, Stop> {
        if let Some(hole) = self
            .plan
            .latest_hole(bits)
            .map(|place| &self.plan.holes[place])
        {
            let (gadget, edges) = (self.plan.gadget(hole), self.plan.edges(hole, bits));
            let latest = gadget.edges[bits.len() - 1 - hole.bits.start].ends;
            let is_shapely = match (bits.last(), gadget.slots[0]) {
                (Some(true), Slot::Wire) => edges.len() == 1,
                (Some(true), _) => !has_needless_edge(&edges),
                (_, slot) => {
                    !slot.is_variable() || !matches!(latest, [End::Own(1 | 2), End::Target])
                }
            };
            if !is_shapely {
                return Ok(false);
            }
        }
        Ok(!self.is_refuted(bits, false, meter)?)
    }

    fn accept(&mut self, bits: &[bool], meter: &mut Meter) -> Result<Option<Gadgets>, Stop> {
        if self.is_refuted(bits, true, meter)? {
            return Ok(None);
        }
        let Some(gadgets) = self.gadgets(bits) else {
            return Ok(None);
        };
        Ok(
            (self.trials.breach(&gadgets).is_none() && is_proved(&gadgets, meter)?)
                .then_some(gadgets),
        )
    }
}
