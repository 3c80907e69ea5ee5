//! The time and memory that a program and its descendants used.
//!
//! The kernel's account of a reaped child is exact however short the run. But it covers only the
//! descendants that were waited for, and its memory is that of the largest one. Samples fill those gaps.

use rustc_hash::FxHashMap;

/// What one run used. The last two are `None` where the system keeps no account.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<usize>,
}

/// What the kernel says of a child as it is reaped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Account {
    pub cpu_seconds: f64,
    pub peak_bytes: usize,
}

/// What the samples of a family have shown so far.
#[derive(Default)]
pub(super) struct Samples {
    /// The latest CPU time of each process ever seen, without its children's, by its number and birth.
    pub cpu_seconds: FxHashMap<(i32, u64), f64>,
    pub peak_bytes: usize,
    /// A child begins as a copy of this process, and the kernel's peak is never less than that copy.
    pub inherited_bytes: usize,
}

impl Samples {
    /// `at_the_end` is the CPU time that was read just before the family was ended.
    pub fn cpu_seconds(&self, account: Account, at_the_end: f64) -> f64 {
        // Each of the three may miss some process, and none counts one twice.
        let sampled = self.cpu_seconds.values().sum();
        account.cpu_seconds.max(at_the_end).max(sampled)
    }

    pub fn peak_bytes(&self, account: Account) -> usize {
        let may_be_ours = account.peak_bytes <= self.inherited_bytes + (1 << 20);
        match may_be_ours && self.peak_bytes > 0 {
            true => self.peak_bytes,
            false => self.peak_bytes.max(account.peak_bytes),
        }
    }
}
