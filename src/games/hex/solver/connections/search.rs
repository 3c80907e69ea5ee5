//! Depth-first proof-number search, focused on the few most promising moves at a time.
//!
//! Each open position has two estimates, of the work left to prove a win and to prove a loss. A win
//! needs one move, so it costs as much as the cheapest; a loss needs every move refuted, so it costs
//! their sum. The search stays below a move until the estimates say that another is cheaper (Nagai's
//! df-pn, 2002). Only the first few moves that are not yet refuted count: they are *in focus*.
//!
//! Threads share one table, and each avoids the moves that others are busy with.

use std::sync::Arc;

use super::analysis::{Analyser, Analysis, Choices};
use super::links::{all_cells, common_cells};
use super::position::{Networks, Position};
use super::table::{Effort, State, Table, Verdict};
use crate::base::budget::{Meter, Stop};
use crate::games::hex::solver::board::Cell;

/// A move of the position that is being explored.
struct Child<const N: usize> {
    cell: Cell,
    /// Made when the move first comes into focus.
    position: Option<Position<N>>,
    /// The last that was known, in case the table has forgotten.
    state: Option<State<N>>,
}

impl<const N: usize> Child<N> {
    fn new(cell: Cell) -> Self {
        Self {
            cell,
            position: None,
            state: None,
        }
    }
}

/// A move in focus. Its effort is the opponent's, who is to move after it.
#[derive(Clone, Copy)]
struct Candidate {
    /// An index into the children.
    child: usize,
    effort: Effort,
    threads: u32,
}

impl Candidate {
    /// The work left to show that the move wins, made to look larger if other threads are at it.
    fn cost(&self) -> u32 {
        self.effort.loss.saturating_mul(1 + self.threads)
    }
}

/// A position's state and, if it should be searched further, the child to search with its limits.
type Review<const N: usize> = (State<N>, Option<(usize, Effort)>);

pub(super) struct Search<'a, const N: usize> {
    pub analyser: Analyser<'a, N>,
    pub table: &'a Table<N>,
    pub meter: &'a mut Meter,
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(networks: &'a Networks<N>, table: &'a Table<N>, meter: &'a mut Meter) -> Self {
        Self {
            analyser: Analyser::new(networks),
            table,
            meter,
        }
    }

    pub fn settle(&mut self, position: &Position<N>) -> Result<Verdict<N>, Stop> {
        loop {
            if let State::Settled(verdict) = self.explore(position, Effort::UNLIMITED)? {
                return Ok(verdict);
            }
        }
    }

    /// Searches until the position is settled or an estimate reaches its limit. The depth of the
    /// recursion is at most the number of cells.
    fn explore(&mut self, position: &Position<N>, limit: Effort) -> Result<State<N>, Stop> {
        let key = position.key;
        let begun = self.meter.nodes;
        let (mut state, choices) = match self.table.get(&key) {
            Some((state, Some(choices))) => (state, choices),
            Some((settled, None)) => return Ok(settled),
            None => {
                self.meter.node(20_000)?;
                match self.analyser.analyse(position) {
                    Analysis::Open(choices) => (State::open(Effort::UNKNOWN), Arc::new(choices)),
                    Analysis::Won {
                        winner, carrier, ..
                    } => {
                        let state = State::settled(winner, carrier, None);
                        self.table.update(key, state, None, 1, 0);
                        return Ok(state);
                    }
                }
            }
        };
        self.table
            .update(key, state, Some(Arc::clone(&choices)), 0, 1);
        let mut children: Vec<_> = choices.moves.iter().copied().map(Child::new).collect();
        loop {
            self.meter.work(500)?;
            let next;
            (state, next) = self.review(position, &choices, &mut children, limit);
            let Some((index, child_limit)) = next else {
                break;
            };
            if self.table.verdict(&key).is_some() {
                // Another thread has settled it meanwhile.
                break;
            }
            let child = &mut children[index];
            let after = child
                .position
                .as_ref()
                .expect("a move in focus has been made");
            child.state = Some(self.explore(after, child_limit)?);
        }
        let choices = matches!(state, State::Open { .. }).then_some(choices);
        self.table
            .update(key, state, choices, self.meter.nodes - begun, -1);
        Ok(state)
    }

    /// Gathers what is known of the children. Each refuted move rules out those outside its carrier.
    fn review(
        &self,
        position: &Position<N>,
        choices: &Choices<N>,
        children: &mut [Child<N>],
        limit: Effort,
    ) -> Review<N> {
        let mover = position.key.to_move;
        let mut untried = common_cells(position.key.free, &choices.threats);
        // What the opponent needs for the threats and refutations so far.
        let mut carrier = all_cells(&choices.threats);
        let mut focus: Vec<Candidate> = Vec::new();
        for index in 0..children.len() {
            let child = &mut children[index];
            let width = 1 + (untried.len() as usize).div_ceil(5);
            if !untried.has(child.cell) || (focus.len() >= width && child.position.is_none()) {
                continue;
            }
            let after = child
                .position
                .get_or_insert_with(|| self.analyser.networks.play(position, child.cell));
            child.state = self.table.state(&after.key).or(child.state);
            match child.state.unwrap_or(State::open(Effort::UNKNOWN)) {
                State::Settled(verdict) => {
                    let needed = after.with_captures(verdict.carrier, verdict.winner);
                    if verdict.winner == mover {
                        let won = State::settled(mover, needed.with(child.cell), Some(child.cell));
                        return (won, None);
                    }
                    untried &= needed;
                    carrier |= needed;
                    focus.retain(|candidate| untried.has(children[candidate.child].cell));
                }
                State::Open { effort, threads } => focus.push(Candidate {
                    child: index,
                    effort,
                    threads,
                }),
            }
        }
        let Some(open) = children.iter_mut().find(|child| untried.has(child.cell)) else {
            // Every move is refuted or dominated, and the winner needs the replies to the latter.
            for &[cell, reply] in &choices.dominated {
                if untried.has(cell) {
                    carrier.insert(reply);
                }
            }
            return (State::settled(!mover, carrier, None), None);
        };
        if focus.is_empty() {
            // A late refutation ruled out every move in focus; make the next one and look again.
            open.position = Some(self.analyser.networks.play(position, open.cell));
            return self.review(position, choices, children, limit);
        }
        choose_child(&mut focus, limit)
    }
}

/// Estimates an open position from its moves in focus, and picks the cheapest if within `limit`.
#[inline]
fn choose_child<const N: usize>(focus: &mut [Candidate], limit: Effort) -> Review<N> {
    let efforts = || focus.iter().map(|candidate| candidate.effort);
    let win = efforts().map(|effort| effort.loss).min().unwrap_or(1);
    let sum = efforts()
        .map(|effort| effort.win)
        .fold(0, u32::saturating_add);
    let loss = sum.min(u32::MAX / 2);
    let state = State::open(Effort { win, loss });
    if win >= limit.win || loss >= limit.loss {
        return (state, None);
    }
    focus.sort_by_key(Candidate::cost);
    let best = focus[0];
    // Staying a little past the runner-up saves switching back and forth.
    let runner_up = match focus.get(1) {
        Some(second) => second.cost().saturating_add(1 + second.effort.loss / 4),
        None => u32::MAX,
    };
    let child_limit = Effort {
        win: (limit.loss - loss).saturating_add(best.effort.win),
        loss: runner_up.min(limit.win).max(best.effort.loss + 1),
    };
    (state, Some((best.child, child_limit)))
}
