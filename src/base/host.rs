//! All that the core asks of the machine it runs on: a clock, a memory gauge and threads.
//!
//! In a browser, the standard library's clock panics and no thread can be started. So nothing else
//! in the core names either, and every job can do without threads.

use std::sync::LazyLock;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    pub fn seconds(self) -> f64 {
        self.elapsed().as_secs_f64()
    }
}

/// A moment to come. The earlier one is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    /// `None` if it is further off than the clock can tell.
    pub fn after(time: Duration) -> Option<Self> {
        Instant::now().checked_add(time).map(Self)
    }

    pub fn remaining(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }

    pub fn has_passed(self) -> bool {
        Instant::now() >= self.0
    }
}

/// The memory that this process holds, or 0 if the host does not say.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The size of the module's memory, which never shrinks.
#[cfg(target_arch = "wasm32")]
pub(crate) fn resident_bytes() -> usize {
    const PAGE: usize = 1 << 16;
    std::arch::wasm32::memory_size::<0>().saturating_mul(PAGE)
}

pub(crate) fn cores() -> usize {
    // Counting them reads several files.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs each task on a thread of its own, and returns their results in order.
///
/// A single task runs on the caller's thread. So do all, in turn, where there are no threads.
pub(crate) fn run_together<T: Send>(
    tasks: impl IntoIterator<Item = impl FnOnce() -> T + Send>,
) -> Vec<T> {
    let tasks = Vec::from_iter(tasks);
    if !HAS_THREADS || tasks.len() == 1 {
        return tasks.into_iter().map(|task| task()).collect();
    }
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(tasks.into_iter().map(|task| scope.spawn(task)));
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
