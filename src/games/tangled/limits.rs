//! Refusing work that is too large, and stopping work that takes too long.

use crate::base::budget::{Budget, Stop};
use crate::base::error::{Error, Result, Setting};
use crate::base::host::HAS_THREADS;

pub(super) fn size_in_words(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = (bytes.max(1.0).log2() / 10.0) as usize;
    match units.get(power) {
        Some(unit) => format!("{:.1} {unit}", bytes / 1024f64.powi(power as i32)),
        None if bytes.is_finite() => format!("{bytes:.1e} bytes"),
        None => "more than 1e308 bytes".to_owned(),
    }
}

pub(super) fn afford(work: &str, bytes: f64, budget: &Budget) -> Result<()> {
    budget.afford(bytes as usize).map_err(|_| {
        let [needed, limit] = [bytes, budget.memory() as f64].map(size_in_words);
        let cause = format!("{work} would need {needed} of memory, and the limit is {limit}");
        Error::past_limit(cause).see(Setting::Memory)
    })
}

/// Runs rayon's work on as many threads as the budget allows.
pub(super) fn on_threads<T: Send>(
    budget: &Budget,
    work: impl FnOnce() -> Result<T, Stop> + Send,
) -> Result<T> {
    if !HAS_THREADS {
        return Ok(work()?);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(budget.threads());
    let pool = pool.build().map_err(|cause| Error::io(cause.to_string()))?;
    Ok(pool.install(work)?)
}
