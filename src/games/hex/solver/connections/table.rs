//! What is known of each position, shared by all threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::analysis::Choices;
use super::position::{Key, Mask};
use crate::game::Player;
use crate::games::hex::solver::board::Cell;

#[derive(Clone, Copy)]
pub(super) struct Verdict<const N: usize> {
    pub winner: Player,
    /// The free cells that the winner needs.
    pub carrier: Mask<N>,
    /// Known only if the winner is to move, and the win was found by search.
    pub winning_move: Option<Cell>,
}

/// Estimates of the work left to show that the player to move wins, and to show the opposite.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub win: u32,
    pub loss: u32,
}

impl Effort {
    pub const UNKNOWN: Self = Self { win: 1, loss: 1 };
    pub const UNLIMITED: Self = Self {
        win: u32::MAX,
        loss: u32::MAX,
    };
}

#[derive(Clone, Copy)]
pub(super) enum State<const N: usize> {
    Settled(Verdict<N>),
    /// `threads` counts those that are searching the position now.
    Open {
        effort: Effort,
        threads: u32,
    },
}

impl<const N: usize> State<N> {
    pub fn settled(winner: Player, carrier: Mask<N>, winning_move: Option<Cell>) -> Self {
        Self::Settled(Verdict {
            winner,
            carrier,
            winning_move,
        })
    }

    pub fn verdict(self) -> Option<Verdict<N>> {
        match self {
            Self::Settled(verdict) => Some(verdict),
            Self::Open { .. } => None,
        }
    }

    pub fn open(effort: Effort) -> Self {
        Self::Open { effort, threads: 0 }
    }
}

struct Entry<const N: usize> {
    state: State<N>,
    /// Kept while the position is open, so that it is analysed only once.
    choices: Option<Arc<Choices<N>>>,
    /// The nodes spent on it so far.
    work: u64,
}

pub(super) struct Table<const N: usize> {
    entries: Mutex<FxHashMap<Key<N>, Entry<N>>>,
    capacity: usize,
}

impl<const N: usize> Table<N> {
    /// An open position is kept with the positions after its first few moves.
    pub fn new(bytes: usize) -> Self {
        Self {
            entries: Mutex::default(),
            capacity: (bytes / (1000 + 500 * N)).max(1 << 10),
        }
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<Key<N>, Entry<N>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: &Key<N>) -> Option<(State<N>, Option<Arc<Choices<N>>>)> {
        self.lock()
            .get(key)
            .map(|entry| (entry.state, entry.choices.clone()))
    }

    pub fn state(&self, key: &Key<N>) -> Option<State<N>> {
        self.lock().get(key).map(|entry| entry.state)
    }

    pub fn verdict(&self, key: &Key<N>) -> Option<Verdict<N>> {
        self.state(key)?.verdict()
    }

    /// Another thread's verdict is never overwritten. When the table is full, the cheaper half goes.
    ///
    /// `arrivals` is 1 when a thread begins to search the position, and -1 when it leaves.
    pub fn update(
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
        let State::Open {
            threads: before, ..
        } = entry.state
        else {
            return;
        };
        if let State::Open { threads, .. } = &mut state {
            *threads = before.saturating_add_signed(arrivals);
        }
        *entry = Entry {
            state,
            choices,
            work: entry.work + work,
        };
    }
}
