//! Running a job without the interpreter's lock, so that Ctrl-C ends it.
//!
//! Python learns of a signal only when its main thread asks. So that thread either waits and asks
//! while another does the job, or, if the job calls the user's code, does the job and asks in passing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gadgetry::{Heartbeat, SearchLimits};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

const TIME_BETWEEN_ASKING: Duration = Duration::from_millis(50);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a job that heeds the interrupt flag of these limits on a thread of its own.
pub fn aside<T: Send>(
    py: Python,
    limits: &SearchLimits,
    job: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let wait_for_job = || {
        thread::scope(|scope| {
            let (is_running, watcher) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = worker.spawn_scoped(scope, move || {
                let _until_the_end = is_running;
                job()
            })?;
            while watcher.recv_timeout(TIME_BETWEEN_ASKING) == Err(RecvTimeoutError::Timeout) {
                if let Err(signalled) = Python::attach(|py| py.check_signals()) {
                    limits.interrupt.store(true, Ordering::Relaxed);
                    return Err(signalled);
                }
            }
            Ok(worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    };
    py.detach(wait_for_job)
}

/// The exceptions that arise while a job runs on the caller's thread.
pub struct Incidents {
    interrupt: Arc<AtomicBool>,
    /// One that must end the job, such as `KeyboardInterrupt`.
    fatal: Mutex<Option<PyErr>>,
    /// The latest from the user's code, and its words.
    latest: Mutex<Option<(String, PyErr)>>,
}

impl Incidents {
    /// Keeps the job on one thread, and makes it ask for signals as it goes.
    pub fn watch(limits: &mut SearchLimits) -> Arc<Self> {
        let incidents = Arc::new(Self {
            interrupt: Arc::clone(&limits.interrupt),
            fatal: Mutex::default(),
            latest: Mutex::default(),
        });
        let (watcher, last_asked) = (Arc::clone(&incidents), Mutex::new(Instant::now()));
        limits.threads = 1;
        // Any bound on steps makes a solver's methods take turns on one thread.
        limits.steps = Some(u64::MAX);
        limits.heartbeat = Some(Heartbeat::new(move || {
            if lock(&last_asked).elapsed() >= TIME_BETWEEN_ASKING {
                if let Err(signalled) = Python::attach(|py| py.check_signals()) {
                    watcher.end_with(signalled);
                }
                *lock(&last_asked) = Instant::now();
            }
        }));
        incidents
    }

    fn end_with(&self, error: PyErr) {
        lock(&self.fatal).get_or_insert(error);
        self.interrupt.store(true, Ordering::Relaxed);
    }

    /// Keeps an exception from the user's code, and returns the words by which the library knows it.
    pub fn record(&self, py: Python, error: PyErr) -> String {
        let words = error.to_string();
        if error.is_instance_of::<PyException>(py) {
            // Dropping the earlier one may run the user's code, so the lock is not held then.
            let _earlier = lock(&self.latest).replace((words.clone(), error));
        } else {
            self.end_with(error);
        }
        words
    }

    pub fn raise_fatal(&self) -> PyResult<()> {
        lock(&self.fatal).take().map_or(Ok(()), Err)
    }

    /// The user's own exception, if this error came of one.
    pub fn raised_behind(&self, error: &gadgetry::Error) -> Option<PyErr> {
        let (words, raised) = lock(&self.latest).take()?;
        error.cause().ends_with(&words).then_some(raised)
    }
}
