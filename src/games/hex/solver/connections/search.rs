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
use super::position::{Mask, Networks, Position};
use super::table::{Effort, State, Table, Verdict};
use crate::base::budget::{Meter, Stop};
use crate::game::search::technique::Technique;
use crate::games::hex::solver::board::Cell;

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
            if let State::Settled(verdict) = self.explore(position, Effort::UNLIMITED, None)? {
                return Ok(verdict);
            }
        }
    }

    /// Searches until the position is settled or an estimate reaches its limit. The depth of the
    /// recursion is at most the number of cells. `killer` has won in a position much like this one.
    fn explore(
        &mut self,
        position: &Position<N>,
        limit: Effort,
        killer: Option<Cell>,
    ) -> Result<State<N>, Stop> {
        let (key, networks) = (position.key, self.analyser.networks);
        let begun = self.meter.nodes;
        let (mut state, choices) = match self.table.get(&key) {
            Some((state, Some(choices))) => (state, choices),
            Some((settled, None)) => return Ok(settled),
            None => {
                self.meter.node(networks.cost_of_analysis())?;
                match self.analyser.analyse(position) {
                    Analysis::Open(mut choices) => {
                        if let Some(cell) =
                            killer.filter(|_| networks.techniques.has(Technique::Killer))
                        {
                            choices.prefer(cell);
                        }
                        (State::open(Effort::UNKNOWN), Arc::new(choices))
                    }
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
        // The last that was known of each move, in case the table has forgotten.
        let mut states = vec![None; choices.moves.len()];
        loop {
            self.meter.work(500)?;
            let next;
            (state, next) = self.review(position, &choices, &mut states, limit);
            let Some((child, child_limit)) = next else {
                break;
            };
            if self.table.verdict(&key).is_some() {
                // Another thread has settled it meanwhile.
                break;
            }
            let killer = states
                .iter()
                .rev()
                .find_map(|&state| state?.verdict()?.winning_move);
            let after = choices.after(child, networks, position);
            states[child] = Some(self.explore(after, child_limit, killer)?);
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
        states: &mut [Option<State<N>>],
        limit: Effort,
    ) -> Review<N> {
        let mover = position.key.to_move;
        let mut untried = common_cells(position.key.free, &choices.threats);
        // What the opponent needs for the threats and refutations so far.
        let mut carrier = all_cells(&choices.threats);
        for ((state, after), &cell) in states.iter_mut().zip(&choices.after).zip(&choices.moves) {
            let Some(after) = after.get() else {
                continue;
            };
            if state.and_then(State::verdict).is_none() {
                *state = self.table.state(&after.key).or(*state);
            }
            if let Some(verdict) = state.and_then(State::verdict) {
                let needed = after.with_captures(verdict.carrier, verdict.winner);
                if verdict.winner == mover {
                    return (State::settled(mover, needed.with(cell), Some(cell)), None);
                } else if untried.has(cell) {
                    untried &= needed;
                    carrier |= needed;
                }
            }
        }
        match self.focus(position, choices, states, untried) {
            None => self.review(position, choices, states, limit),
            Some(mut focus) if !focus.is_empty() => choose_child(&mut focus, limit),
            Some(_) => {
                // Every move is refuted or dominated, and the winner needs the replies to the latter.
                for &[cell, reply] in &choices.dominated {
                    if untried.has(cell) {
                        carrier.insert(reply);
                    }
                }
                (State::settled(!mover, carrier, None), None)
            }
        }
    }

    /// The first few untried moves. `None` if one of them turns out to be settled, which `states` then says.
    fn focus(
        &self,
        position: &Position<N>,
        choices: &Choices<N>,
        states: &mut [Option<State<N>>],
        mut wanted: Mask<N>,
    ) -> Option<Vec<Candidate>> {
        let networks = self.analyser.networks;
        let width = 1 + (wanted.len() as usize).div_ceil(5);
        let mut focus: Vec<Candidate> = Vec::with_capacity(width);
        for (child, &cell) in choices.moves.iter().enumerate() {
            if focus.len() == width {
                break;
            } else if !wanted.has(cell) {
                continue;
            }
            let after = choices.after(child, networks, position);
            states[child] = states[child].or_else(|| self.table.state(&after.key));
            let State::Open { effort, threads } =
                states[child].unwrap_or(State::open(Effort::UNKNOWN))
            else {
                return None;
            };
            if networks.techniques.has(Technique::Dominated) {
                // Whatever refutes this move also refutes a move on any cell that it captures or kills.
                let spared = after.with_captures(after.key.free, after.key.to_move);
                wanted &= spared;
                focus.retain(|other| spared.has(choices.moves[other.child]));
            }
            focus.push(Candidate {
                child,
                effort,
                threads,
            });
        }
        Some(focus)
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
        Some(second) => second.cost().saturating_add(1 + second.effort.loss / 8),
        None => u32::MAX,
    };
    let child_limit = Effort {
        win: (limit.loss - loss).saturating_add(best.effort.win),
        loss: runner_up.min(limit.win).max(best.effort.loss + 1),
    };
    (state, Some((best.child, child_limit)))
}
