//! Why a checker did not accept a proof.

use std::fmt;

use super::budget::{Budget, Meter, Stop};
use super::error::printable;

/// Why a proof was not accepted. A refusal says nothing about who wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    step: Option<usize>,
    cause: String,
    stopped: Option<Stop>,
}

impl Refusal {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            step: None,
            cause: cause.to_string(),
            stopped: None,
        }
    }

    pub(crate) fn at(self, step: usize) -> Self {
        Self {
            step: Some(step),
            ..self
        }
    }

    /// Says which part of the proof the cause is about.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self {
            cause: format!("{part}: {}", self.cause),
            ..self
        }
    }

    /// The step that fails, counted from 0, unless the proof fails as a whole.
    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The limit that ended the check, if one did. The proof may then still be right.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        Self {
            stopped: Some(stop),
            ..Self::new(stop)
        }
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step) => write!(f, "step {step}: {}", printable(&self.cause)),
            None => f.write_str(&printable(&self.cause)),
        }
    }
}

impl std::error::Error for Refusal {}

/// One condition of a checker. Each has its own words, by which the tests find its forgery.
pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    #[cfg(test)]
    let holds = holds || waiver::waives(otherwise);
    if holds {
        Ok(())
    } else {
        Err(Refusal::new(otherwise))
    }
}

/// A condition that has conditions of its own, the first of which to fail completes the cause.
pub(crate) fn require_that(
    parts: Result<(), Refusal>,
    otherwise: &'static str,
) -> Result<(), Refusal> {
    match parts {
        Err(part) if part.stopped.is_none() => {
            require(false, otherwise).map_err(|_| part.within(otherwise))
        }
        held_or_stopped => held_or_stopped,
    }
}

/// The meter of one check, whose game and proof have `size` parts in all.
///
/// Without a time limit the work is bounded by that size, so that no small file can keep a checker busy.
pub(crate) fn checking_meter(budget: &Budget, size: usize) -> Meter {
    const STEPS_FOR_ANY_PROOF: u64 = 1_000_000_000;
    const STEPS_FOR_EACH_PART: u64 = 10_000;
    budget
        .or_at_most_steps(STEPS_FOR_ANY_PROOF + STEPS_FOR_EACH_PART * size as u64)
        .meter()
}

/// Lets a test switch off one condition, to show that no other catches its forgery.
#[cfg(test)]
pub(crate) mod waiver {
    use std::cell::RefCell;

    thread_local! {
        pub static WAIVED: RefCell<String> = RefCell::default();
        pub static FAILED: RefCell<Vec<&'static str>> = RefCell::default();
    }

    pub(crate) fn waives(condition: &'static str) -> bool {
        FAILED.with_borrow_mut(|failed| {
            if !failed.contains(&condition) {
                failed.push(condition)
            }
        });
        WAIVED.with_borrow(|waived| waived == condition)
    }
}
