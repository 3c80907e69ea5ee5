//! What a search has found, and the steps that prove it.

use std::rc::Rc;

use itertools::Itertools;

use super::super::proof_data::{Citation, Plan, Step};
use crate::game::{Player, Vertex};

/// The steps that all notes begin with.
pub(super) const COMPLETE: Citation = 0;
pub(super) const POTENTIAL: Citation = 1;

/// The outcome of one position.
#[derive(Clone)]
pub(super) struct Win {
    pub winner: Player,
    /// The winner's move, if the winner is to move and needs one.
    pub first: Option<Vertex>,
    /// Why the winner wins after that.
    pub step: Citation,
    /// The vertices that Maker's win needs, ascending. Breaker's wins have none.
    pub zone: Rc<[Vertex]>,
}

impl Win {
    pub fn new(winner: Player, step: Citation) -> Self {
        Self {
            winner,
            first: None,
            step,
            zone: Rc::default(),
        }
    }

    /// The same win, one move of the winner's earlier.
    pub fn opened_by(mut self, first: Vertex) -> Self {
        if self.winner.is_first() {
            self.zone = self.zone.iter().copied().merge([first]).collect();
        }
        self.first = Some(first);
        self
    }

    pub fn needs(&self, vertex: Vertex) -> bool {
        self.zone.binary_search(&vertex).is_ok()
    }
}

/// The steps so far, if a certificate is wanted.
pub(super) struct Notes(Option<Vec<Step>>);

impl Notes {
    pub fn new(certify: bool) -> Self {
        Self(certify.then(|| vec![Step::Complete, Step::Potential]))
    }

    fn add(&mut self, step: impl FnOnce() -> Step) -> Citation {
        let Some(steps) = &mut self.0 else { return 0 };
        steps.push(step());
        steps.len() as Citation - 1
    }

    /// Breaker's win with Maker to move.
    pub fn defence(&mut self, step: Step) -> Win {
        Win::new(Player::Second, self.add(|| step))
    }

    /// Maker's win with Breaker to move, from wins with Maker to move that no one vertex stops.
    pub fn attack(&mut self, mut threats: Vec<Win>) -> Win {
        // The later threats were found against the better defences, and often do without the earlier.
        threats.reverse();
        let (mut stoppers, mut is_first) = (threats[0].zone.to_vec(), true);
        threats.retain(|threat| {
            let before = stoppers.len();
            stoppers.retain(|&vertex| threat.needs(vertex));
            std::mem::take(&mut is_first) || stoppers.len() < before
        });
        let zones = threats.iter().map(|threat| threat.zone.iter().copied());
        let opening = |threat: &Win| (threat.first.expect("no set is complete yet"), threat.step);
        let step = self.add(|| Step::Threats(threats.iter().map(opening).collect()));
        Win {
            zone: zones.kmerge().dedup().collect(),
            ..Win::new(Player::First, step)
        }
    }

    /// The steps that a win rests on, numbered anew.
    pub fn plan(self, win: &Win) -> Option<Plan> {
        let mut all = self.0?;
        all.truncate(win.step as usize + 1);
        let mut is_needed = vec![false; all.len()];
        is_needed[win.step as usize] = true;
        for (index, step) in all.iter().enumerate().rev() {
            if is_needed[index] {
                for cited in step.citations() {
                    is_needed[cited as usize] = true;
                }
            }
        }
        let (mut steps, mut numbers) = (Vec::new(), Vec::new());
        for (mut step, is_needed) in all.into_iter().zip(is_needed) {
            numbers.push(steps.len() as Citation);
            if is_needed {
                renumber(&mut step, &numbers);
                steps.push(step);
            }
        }
        let first = win.first;
        Some(Plan { first, steps })
    }
}

fn renumber(step: &mut Step, numbers: &[Citation]) {
    let renumber = |cited: &mut Citation| *cited = numbers[*cited as usize];
    match step {
        Step::Complete | Step::Potential => {}
        Step::Threats(threats) => threats
            .iter_mut()
            .for_each(|threat| renumber(&mut threat.1)),
        Step::Pairs(_, rest) => renumber(rest),
        Step::Parts(parts) => parts.iter_mut().for_each(|part| renumber(&mut part.1)),
        Step::Replies(replies) => replies.iter_mut().for_each(|reply| renumber(&mut reply.2)),
    }
}
