//! Time, memory, threads and Ctrl-C: what ends a search before it has an answer.

mod race;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

pub(crate) use race::{Contender, quick_or, race};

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

/// What one search may spend. The clock starts when the search does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchLimits {
    /// By default there is no limit, though a job may set its own.
    pub time: Option<Duration>,
    /// How many bytes the search may add to the process. The default is 1024 MiB.
    pub memory: usize,
    /// The default is one for each core.
    pub threads: usize,
    /// Once this is set, the search ends as undecided.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for SearchLimits {
    fn default() -> Self {
        // Counting them reads several files.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        Self {
            time: None,
            memory: 1024 << 20,
            threads: *CORES,
            interrupt: Arc::default(),
        }
    }
}

impl SearchLimits {
    pub(crate) fn start(&self) -> Budget {
        Budget {
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            steps: u64::MAX,
            memory: self.memory,
            most_resident: resident_bytes().saturating_add(self.memory),
            threads: self.threads.max(1),
            stop_flags: vec![Arc::clone(&self.interrupt)],
            turns: None,
        }
    }

    /// Starts the clock, with `time` as the limit if none was chosen.
    pub(crate) fn start_or(&self, time: Duration) -> Budget {
        match self.time {
            Some(_) => self.start(),
            None => self.start().at_most(time),
        }
    }

    pub(crate) fn interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The limits of a running search.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    /// The work that each meter may count.
    steps: u64,
    memory: usize,
    most_resident: usize,
    threads: usize,
    stop_flags: Vec<Arc<AtomicBool>>,
    turns: Option<Arc<race::Turns>>,
}

impl Budget {
    /// One thread, with no limit on time or memory.
    #[cfg(test)]
    pub fn unlimited() -> Self {
        Self {
            deadline: None,
            steps: u64::MAX,
            memory: 1024 << 20,
            most_resident: usize::MAX,
            threads: 1,
            stop_flags: Vec::new(),
            turns: None,
        }
    }

    pub fn at_most(&self, time: Duration) -> Self {
        let deadline = [self.deadline, Instant::now().checked_add(time)]
            .into_iter()
            .flatten()
            .min();
        Self {
            deadline,
            ..self.clone()
        }
    }

    /// Bounds the work, unless a time limit was chosen instead.
    pub fn or_at_most_steps(&self, steps: u64) -> Self {
        Self {
            steps: if self.deadline.is_some() {
                self.steps
            } else {
                self.steps.min(steps)
            },
            ..self.clone()
        }
    }

    /// An equal part of the remaining time, for one of `tasks` that run in turn.
    pub fn time_share(&self, tasks: usize) -> Self {
        self.time_share_or(tasks, Duration::ZERO)
    }

    /// As [`Self::time_share`], for a task that needs `least` to get anywhere.
    pub fn time_share_or(&self, tasks: usize, least: Duration) -> Self {
        match self.deadline {
            Some(end) => self.at_most(
                end.saturating_duration_since(Instant::now())
                    .div_f64(tasks as f64)
                    .max(least),
            ),
            None => self.clone(),
        }
    }

    /// Also ends, as interrupted, once `flag` is raised.
    #[cfg(feature = "play")]
    pub fn until(mut self, flag: Arc<AtomicBool>) -> Self {
        self.stop_flags.push(flag);
        self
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
        if self
            .stop_flags
            .iter()
            .any(|flag| flag.load(Ordering::Relaxed))
        {
            Err(Stop::Interrupted)
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub fn meter(&self) -> Meter {
        Meter {
            budget: self.clone(),
            credit: Meter::POLL,
            steps: 0,
            last_slow_poll: Instant::now(),
            nodes: 0,
        }
    }
}

/// Counts a search's work, and looks at its budget often enough to stop promptly.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    budget: Budget,
    credit: usize,
    /// The work counted up to the last poll.
    steps: u64,
    last_slow_poll: Instant,
    pub nodes: u64,
}

impl Meter {
    const POLL: usize = 20_000;
    const SLOW_POLL: Duration = Duration::from_millis(4);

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
        self.steps = self.steps.saturating_add(work as u64);
        self.poll()
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.steps = self.steps.saturating_add((Self::POLL - self.credit) as u64);
        self.credit = Self::POLL;
        if self.steps > self.budget.steps {
            return Err(Stop::Steps);
        }
        self.budget.check()?;
        if self.last_slow_poll.elapsed() < Self::SLOW_POLL {
            return Ok(());
        }
        if resident_bytes() > self.budget.most_resident {
            return Err(Stop::Memory);
        }
        if let Some(turns) = &self.budget.turns {
            turns.give_way();
        }
        self.last_slow_poll = Instant::now();
        Ok(())
    }
}
