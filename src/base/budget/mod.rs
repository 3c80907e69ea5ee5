//! Time, steps, memory, threads and Ctrl-C: what ends a search before it has an answer.
//!
//! A caller gives [`SearchLimits`]. Starting them makes a [`Budget`], which can be cut into shares,
//! and each search counts its work on a [`Meter`] of that budget. Steps are kept as time is: all
//! the meters of a budget and of its shares advance one count, and each budget ends at a reading of it.

mod meter;
mod race;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

pub(crate) use meter::Meter;
pub(crate) use race::{Contender, quick_or, race, race_methods};

use super::host::{self, Deadline, resident_bytes};

/// Roughly how many steps a search takes in this time.
fn steps_in(time: Duration) -> u64 {
    const NANOSECONDS_PER_STEP: u128 = 10;
    u64::try_from(time.as_nanos() / NANOSECONDS_PER_STEP).unwrap_or(u64::MAX)
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit ran out.
    Time,
    /// The memory limit was reached.
    Memory,
    /// The user pressed Ctrl-C, or the caller raised the interrupt flag.
    Interrupted,
    /// The bound on work was reached.
    Steps,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Time => "out of time",
            Stop::Memory => "out of memory",
            Stop::Interrupted => "interrupted",
            Stop::Steps => "out of steps",
        })
    }
}

/// A function that a running search calls every few milliseconds, on whichever thread is searching.
///
/// It suits a host that learns of Ctrl-C only by asking, and can then raise the interrupt flag.
#[derive(Clone)]
pub struct Heartbeat(Arc<dyn Fn() + Send + Sync + RefUnwindSafe>);

impl Heartbeat {
    /// The search waits while `beat` runs.
    pub fn new(beat: impl Fn() + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(beat))
    }
}

impl fmt::Debug for Heartbeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heartbeat").finish_non_exhaustive()
    }
}

/// What one search may spend. The clock starts when the search does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchLimits {
    /// By default there is no limit, though a job may set its own.
    pub time: Option<Duration>,
    /// A bound on work, past which the search ends with [`Stop::Steps`]. By default there is none.
    ///
    /// A step is about one simple operation, and what counts as one may change between releases.
    /// This bound takes the place of any time limit that a job would set by itself. With one thread
    /// and no time limit, a search that stays within its memory then gives the same result on every
    /// run, however fast or busy the machine is.
    pub steps: Option<u64>,
    /// How many bytes the search may add to the process. The default is 1024 MiB.
    pub memory: usize,
    /// The default is one for each core. In WebAssembly there is only ever one.
    pub threads: usize,
    /// Once this is set, the search ends as undecided.
    pub interrupt: Arc<AtomicBool>,
    /// By default there is none.
    pub heartbeat: Option<Heartbeat>,
}

impl Default for SearchLimits {
    fn default() -> Self {
        Self {
            time: None,
            steps: None,
            memory: 1024 << 20,
            threads: host::cores(),
            interrupt: Arc::default(),
            heartbeat: None,
        }
    }
}

impl SearchLimits {
    pub(crate) fn start(&self) -> Budget {
        Budget {
            deadline: self.time.and_then(Deadline::after),
            steps_spent: Arc::default(),
            last_step: self.steps,
            memory: self.memory,
            most_resident: resident_bytes().saturating_add(self.memory),
            threads: if host::HAS_THREADS {
                self.threads.max(1)
            } else {
                1
            },
            stop_flags: vec![Arc::clone(&self.interrupt)],
            heartbeat: self.heartbeat.clone(),
            turns: None,
        }
    }

    /// Starts the clock, with `time` as the limit if neither time nor steps are limited.
    pub(crate) fn start_or(&self, time: Duration) -> Budget {
        match (self.time, self.steps) {
            (None, None) => self.start().at_most(time),
            _ => self.start(),
        }
    }

    pub(crate) fn interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}

/// The limits of a running search.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    deadline: Option<Deadline>,
    /// Shared with every budget that is cut from this one.
    steps_spent: Arc<AtomicU64>,
    /// The highest that `steps_spent` may read.
    last_step: Option<u64>,
    memory: usize,
    most_resident: usize,
    threads: usize,
    stop_flags: Vec<Arc<AtomicBool>>,
    heartbeat: Option<Heartbeat>,
    turns: Option<Arc<race::Turns>>,
}

impl Budget {
    /// One thread, with no limit on time or memory.
    #[cfg(test)]
    pub fn unlimited() -> Self {
        Self {
            deadline: None,
            steps_spent: Arc::default(),
            last_step: None,
            memory: 1024 << 20,
            most_resident: usize::MAX,
            threads: 1,
            stop_flags: Vec::new(),
            heartbeat: None,
            turns: None,
        }
    }

    pub fn at_most(&self, time: Duration) -> Self {
        let deadlines = self.deadline.into_iter().chain(Deadline::after(time));
        Self {
            deadline: deadlines.min(),
            ..self.clone()
        }
    }

    /// Ends after this many more steps, if not sooner.
    fn at_most_steps(&self, steps: u64) -> Self {
        let last = self.steps_spent().saturating_add(steps);
        Self {
            last_step: Some(self.last_step.map_or(last, |own| own.min(last))),
            ..self.clone()
        }
    }

    /// Bounds the work, unless time or steps are limited already.
    pub fn or_at_most_steps(&self, steps: u64) -> Self {
        if self.deadline.is_some() || self.last_step.is_some() {
            return self.clone();
        }
        Self {
            // Other threads may be spending from `self`, and their work is not to count.
            steps_spent: Arc::default(),
            last_step: Some(steps),
            ..self.clone()
        }
    }

    fn steps_spent(&self) -> u64 {
        self.steps_spent.load(Ordering::Relaxed)
    }

    fn steps_left(&self) -> Option<u64> {
        Some(self.last_step?.saturating_sub(self.steps_spent()))
    }

    /// An equal part of the remaining time and steps, for one of `tasks` that run in turn.
    pub fn time_share(&self, tasks: usize) -> Self {
        self.time_share_or(tasks, Duration::ZERO)
    }

    /// As [`Self::time_share`], for a task that needs `least` to get anywhere.
    pub fn time_share_or(&self, tasks: usize, least: Duration) -> Self {
        let mut share = self.clone();
        if let Some(deadline) = self.deadline {
            share = share.at_most(deadline.remaining().div_f64(tasks as f64).max(least));
        }
        if let Some(steps) = self.steps_left() {
            share = share.at_most_steps((steps / tasks as u64).max(steps_in(least)));
        }
        share
    }

    pub fn with_threads(&self, threads: usize) -> Self {
        Self {
            threads,
            ..self.clone()
        }
    }

    #[cfg(test)]
    pub fn with_table_bytes(&self, bytes: usize) -> Self {
        Self {
            memory: bytes / 2 * 5,
            ..self.clone()
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn memory(&self) -> usize {
        self.memory
    }

    /// How many bytes a table may fill. The rest is left for stacks, logs and the allocator.
    pub fn table_bytes(&self) -> usize {
        self.memory / 5 * 2
    }

    /// Refuses an allocation that is known beforehand to be too large.
    pub fn afford(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.memory {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }

    /// As [`Self::afford`], but counts what the search holds already.
    pub fn afford_more(&self, bytes: usize) -> Result<(), Stop> {
        // Asking the system takes longer than a small search does.
        const TRIFLE: usize = 1 << 20;
        let is_too_much =
            bytes > TRIFLE && resident_bytes().saturating_add(bytes) > self.most_resident;
        if is_too_much {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }

    pub fn check(&self) -> Result<(), Stop> {
        let is_raised = |flag: &Arc<AtomicBool>| flag.load(Ordering::Relaxed);
        if self.stop_flags.iter().any(is_raised) {
            Err(Stop::Interrupted)
        } else if self.last_step.is_some_and(|last| self.steps_spent() > last) {
            Err(Stop::Steps)
        } else if self.deadline.is_some_and(Deadline::has_passed) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub fn meter(&self) -> Meter {
        Meter::new(self.clone())
    }
}

#[cfg(test)]
mod tests;
