//! Depth-first proof-number search, focused on the few most promising moves at a time.
//!
//! Threads share one table, and each avoids the moves that others are busy with.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::analysis::{Analyser, Analysis, Choices};
use super::position::{Key, Mask, Networks, Position};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;
use crate::games::hex::solver::board::Cell;

#[derive(Clone, Copy)]
pub(super) struct Verdict<const N: usize> {
    pub winner: Player,
    /// The free cells that the winner needs.
    pub carrier: Mask<N>,
    pub winning_move: Option<Cell>,
}

/// Estimates of the work left to show that the player to move wins, and to show the opposite.
#[derive(Clone, Copy)]
struct Effort {
    win: u32,
    loss: u32,
}

impl Effort {
    const UNKNOWN: Self = Self { win: 1, loss: 1 };
}

#[derive(Clone, Copy)]
enum State<const N: usize> {
    Settled(Verdict<N>),
    Open { effort: Effort, threads: u32 },
}

struct Entry<const N: usize> {
    state: State<N>,
    choices: Option<Arc<Choices<N>>>,
    work: u64,
}

pub(super) struct Table<const N: usize> {
    entries: Mutex<FxHashMap<Key<N>, Entry<N>>>,
    capacity: usize,
}

impl<const N: usize> Table<N> {
    pub fn new(bytes: usize) -> Self {
        Self {
            entries: Mutex::default(),
            capacity: (bytes / (400 + 100 * N)).max(1 << 10),
        }
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<Key<N>, Entry<N>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn state(&self, key: &Key<N>) -> Option<State<N>> {
        self.lock().get(key).map(|entry| entry.state)
    }

    pub fn verdict(&self, key: &Key<N>) -> Option<Verdict<N>> {
        match self.state(key)? {
            State::Settled(verdict) => Some(verdict),
            State::Open { .. } => None,
        }
    }

    /// Another thread's verdict is never overwritten. When the table is full, the cheaper half goes.
    fn update(
        &self,
        key: Key<N>,
        mut state: State<N>,
        choices: Option<Arc<Choices<N>>>,
        work: u64,
        arrivals: i32,
    ) {
        let mut entries = self.lock();
        if entries.len() >= self.capacity {
            let mut works: Vec<u64> = entries.values().map(|entry| entry.work).collect();
            let median = *works.select_nth_unstable(entries.len() / 2).1;
            entries.retain(|_, entry| entry.work > median);
        }
        let entry = entries.entry(key).or_insert(Entry {
            state,
            choices: None,
            work: 0,
        });
        if let (
            State::Open { threads, .. },
            State::Open {
                threads: before, ..
            },
        ) = (&mut state, entry.state)
        {
            *threads = before.saturating_add_signed(arrivals);
        }
        if matches!(entry.state, State::Open { .. }) {
            *entry = Entry {
                state,
                choices,
                work: entry.work + work,
            };
        }
    }
}

struct Child<const N: usize> {
    cell: Cell,
    /// Made when the move first comes into focus.
    position: Option<Position<N>>,
    /// The last that was known, in case the table has forgotten.
    state: Option<State<N>>,
}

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
            if let State::Settled(verdict) = self.explore(
                position,
                Effort {
                    win: u32::MAX,
                    loss: u32::MAX,
                },
            )? {
                return Ok(verdict);
            }
        }
    }

    /// Searches until the position is settled or an estimate reaches its limit. The depth of the
    /// recursion is at most the number of cells.
    fn explore(&mut self, position: &Position<N>, limit: Effort) -> Result<State<N>, Stop> {
        let (key, begun) = (position.key, self.meter.nodes);
        let known = self
            .table
            .lock()
            .get(&key)
            .map(|entry| (entry.state, entry.choices.clone()));
        let (mut state, choices) = match known {
            Some((state, Some(choices))) => (state, choices),
            Some((settled, None)) => return Ok(settled),
            None => {
                self.meter.node(20_000)?;
                match self.analyser.analyse(position) {
                    Analysis::Open(choices) => (
                        State::Open {
                            effort: Effort::UNKNOWN,
                            threads: 0,
                        },
                        Arc::new(choices),
                    ),
                    Analysis::Won {
                        winner, carrier, ..
                    } => {
                        let state = State::Settled(Verdict {
                            winner,
                            carrier,
                            winning_move: None,
                        });
                        self.table.update(key, state, None, 1, 0);
                        return Ok(state);
                    }
                }
            }
        };
        self.table
            .update(key, state, Some(Arc::clone(&choices)), 0, 1);
        let mut children: Vec<_> = choices
            .moves
            .iter()
            .map(|&cell| Child {
                cell,
                position: None,
                state: None,
            })
            .collect();
        loop {
            self.meter.work(500)?;
            let next;
            (state, next) = self.review(position, &choices, &mut children, limit);
            let Some((index, limit)) = next.filter(|_| self.table.verdict(&key).is_none()) else {
                break;
            };
            let child = &mut children[index];
            child.state = Some(
                self.explore(
                    child
                        .position
                        .as_ref()
                        .expect("a move in focus has been made"),
                    limit,
                )?,
            );
        }
        let choices = matches!(state, State::Open { .. }).then_some(choices);
        self.table
            .update(key, state, choices, self.meter.nodes - begun, -1);
        Ok(state)
    }

    /// The position's state, and the child to search next with its limits, if within `limit`.
    fn review(
        &self,
        position: &Position<N>,
        choices: &Choices<N>,
        children: &mut [Child<N>],
        limit: Effort,
    ) -> (State<N>, Option<(usize, Effort)>) {
        let mover = position.key.to_move;
        let mut untried = choices
            .threats
            .iter()
            .fold(position.key.free, |common, &(carrier, _)| common & carrier);
        let mut carrier = choices
            .threats
            .iter()
            .fold(Mask::new(0), |union, &(carrier, _)| union | carrier);
        let mut focus: Vec<(usize, Effort, u32)> = Vec::new();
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
            match child.state {
                Some(State::Settled(Verdict {
                    winner,
                    carrier: needed,
                    ..
                })) => {
                    let needed = after.with_captures(needed, winner);
                    if winner == mover {
                        let verdict = Verdict {
                            winner,
                            carrier: needed.with(child.cell),
                            winning_move: Some(child.cell),
                        };
                        return (State::Settled(verdict), None);
                    }
                    untried &= needed;
                    carrier |= needed;
                    focus.retain(|&(index, ..)| untried.has(children[index].cell));
                }
                Some(State::Open { effort, threads }) => focus.push((index, effort, threads)),
                None => focus.push((index, Effort::UNKNOWN, 0)),
            }
        }
        let mut open_moves = children.iter().filter(|child| untried.has(child.cell));
        if open_moves.next().is_none() {
            let replies = choices
                .dominated
                .iter()
                .filter(|[cell, _]| untried.has(*cell));
            let carrier = replies.fold(carrier, |carrier, &[_, reply]| carrier.with(reply));
            return (
                State::Settled(Verdict {
                    winner: !mover,
                    carrier,
                    winning_move: None,
                }),
                None,
            );
        }
        if focus.is_empty() {
            // A late refutation ruled out every move in focus; make the next one and look again.
            let child = children
                .iter_mut()
                .find(|child| untried.has(child.cell))
                .expect("a move is open");
            child.position = Some(self.analyser.networks.play(position, child.cell));
            return self.review(position, choices, children, limit);
        }

        let win = focus
            .iter()
            .map(|(_, effort, _)| effort.loss)
            .min()
            .unwrap_or(1);
        let loss = focus
            .iter()
            .fold(0u32, |sum, (_, effort, _)| sum.saturating_add(effort.win))
            .min(u32::MAX / 2);
        let state = State::Open {
            effort: Effort { win, loss },
            threads: 0,
        };
        if win >= limit.win || loss >= limit.loss {
            return (state, None);
        }
        let crowded =
            |&(_, effort, threads): &(usize, Effort, u32)| effort.loss.saturating_mul(1 + threads);
        focus.sort_by_key(crowded);
        let (index, effort, _) = focus[0];
        // Staying a little past the runner-up saves switching back and forth.
        let runner_up = focus.get(1).map_or(u32::MAX, |second| {
            crowded(second).saturating_add(1 + second.1.loss / 4)
        });
        let child_limit = Effort {
            win: (limit.loss - loss).saturating_add(effort.win),
            loss: runner_up.min(limit.win).max(effort.loss + 1),
        };
        (state, Some((index, child_limit)))
    }
}
