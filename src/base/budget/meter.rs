//! Counting a search's work, cheaply enough to do so at every node.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Budget, Heartbeat, Stop};
use crate::base::host::{Stopwatch, resident_bytes};

const STEPS_BETWEEN_POLLS: usize = 20_000;
/// Reading the memory gauge and changing turns cost far more than reading the clock.
const TIME_BETWEEN_SLOW_POLLS: Duration = Duration::from_millis(4);

/// Counts a search's work, and looks at its budget often enough to stop promptly.
///
/// It draws steps from the budget in batches, and settles up when it polls or is dropped.
#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    /// The size of the present batch.
    batch: usize,
    /// What is left of it.
    credit: usize,
    since_slow_poll: Stopwatch,
    /// In a race, how many slow polls its turn lasts, and how many of them are left.
    turn: (u32, u32),
    pub nodes: u64,
}

impl Meter {
    pub(super) fn new(budget: Budget) -> Self {
        let mut meter = Self {
            budget,
            batch: 0,
            credit: 0,
            since_slow_poll: Stopwatch::start(),
            turn: (1, 1),
            nodes: 0,
        };
        meter.draw_batch();
        meter
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Counts one node of a search that took about `work` simple steps.
    #[inline]
    pub fn node(&mut self, work: usize) -> Result<(), Stop> {
        self.nodes += 1;
        self.work(work)
    }

    #[inline]
    pub fn work(&mut self, work: usize) -> Result<(), Stop> {
        if self.credit > work {
            self.credit -= work;
            return Ok(());
        }
        self.spend(work);
        self.poll()
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.spend(self.batch - self.credit);
        self.draw_batch();
        self.budget.check()?;
        if self.since_slow_poll.elapsed() < TIME_BETWEEN_SLOW_POLLS {
            return Ok(());
        }
        if resident_bytes() > self.budget.most_resident {
            return Err(Stop::Memory);
        }
        if let Some(Heartbeat(beat)) = &self.budget.heartbeat {
            beat();
        }
        if let Some(turns) = &self.budget.turns {
            let (length, left) = &mut self.turn;
            *left -= 1;
            if *left == 0 {
                *left = *length;
                turns.give_way();
            }
        }
        self.since_slow_poll = Stopwatch::start();
        Ok(())
    }

    /// For the favourite in a race: where it shares a thread, its turns last this many times as long.
    pub fn take_longer_turns(&mut self, times: u32) {
        self.turn = (times, times);
    }

    /// Runs `search` on a meter of `share`, which was cut from this one's budget, and adds its nodes.
    pub fn within<T>(&mut self, share: &Budget, search: impl FnOnce(&mut Self) -> T) -> T {
        let mut meter = share.meter();
        let result = search(&mut meter);
        self.nodes += meter.nodes;
        result
    }

    #[cold]
    fn spend(&self, steps: usize) {
        let add = |spent: u64| Some(spent.saturating_add(steps as u64));
        let spent = &self.budget.steps_spent;
        _ = spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add);
    }

    fn draw_batch(&mut self) {
        let left = self.budget.steps_left().unwrap_or(u64::MAX);
        self.batch = left.min(STEPS_BETWEEN_POLLS as u64) as usize;
        self.credit = self.batch;
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.spend(self.batch - self.credit);
    }
}
