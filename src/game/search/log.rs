//! The steps that a search derives, kept only when a certificate is wanted.
//!
//! A search records every step as it goes, with the earlier steps that it rests on, its *premises*.
//! Afterwards [`derivation`] picks out the steps that the answer needs.
//!
//! Each worker has a log of its own, but may cite the steps of another. So entry `n` of worker `w`
//! has the id `n * workers + w`, which is unique without any locking.

use super::lists::Lists;

/// A step in one worker's log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StepId(u32);

/// Each entry is the number of premises, the premises, and then whatever the solver wrote.
pub(crate) struct Log {
    /// `None` if no certificate is wanted.
    entries: Option<Lists<u32>>,
    /// The entry being written.
    scratch: Vec<u32>,
    worker: usize,
    workers: usize,
}

impl Log {
    /// The log of worker number `worker`. A search on one thread is worker 0 of 1.
    pub fn new(enabled: bool, worker: usize, workers: usize) -> Self {
        Self {
            entries: enabled.then(Lists::new),
            scratch: Vec::new(),
            worker,
            workers,
        }
    }

    pub fn is_enabled(&self) -> bool {
        self.entries.is_some()
    }

    /// Adds a step, whose content `write` appends. If the log is disabled, `write` is not called
    /// and the id means nothing.
    #[inline]
    pub fn record(
        &mut self,
        premises: impl IntoIterator<Item = StepId>,
        write: impl FnOnce(&mut Vec<u32>),
    ) -> StepId {
        let Some(entries) = &mut self.entries else {
            return StepId::default();
        };
        let id = u32::try_from(entries.len() * self.workers + self.worker)
            .expect("memory runs out before step numbers");
        self.scratch.push(0);
        self.scratch
            .extend(premises.into_iter().map(|premise| premise.0));
        self.scratch[0] = self.scratch.len() as u32 - 1;
        write(&mut self.scratch);
        entries.push(self.scratch.drain(..));
        StepId(id)
    }
}

/// The steps that `last` rests on, premises first and numbered afresh. `None` if nothing was logged.
///
/// `logs` holds every worker's log, in order. `step` builds a step from the new numbers of its
/// premises and the content that was recorded for it.
pub(crate) fn derivation<T>(
    logs: &[Log],
    last: StepId,
    step: impl Fn(Vec<u32>, &[u32]) -> T,
) -> Option<Vec<T>> {
    let logs: Vec<&Lists<u32>> = logs
        .iter()
        .map(|log| log.entries.as_ref())
        .collect::<Option<_>>()?;
    let longest = logs.iter().map(|log| log.len()).max()?;
    let mut numbers = vec![None; longest * logs.len()];
    let mut steps = Vec::new();
    // A step is popped twice: first to push its premises, and again once they have their numbers.
    let mut stack = vec![(last.0, false)];
    while let Some((id, premises_done)) = stack.pop() {
        let log = logs[id as usize % logs.len()];
        let entry = &log[id / logs.len() as u32];
        let (premises, written) = entry[1..].split_at(entry[0] as usize);
        if premises_done {
            let premises = premises
                .iter()
                .filter_map(|&premise| numbers[premise as usize])
                .collect();
            numbers[id as usize] = Some(steps.len() as u32);
            steps.push(step(premises, written));
        } else if numbers[id as usize].is_none() {
            stack.push((id, true));
            stack.extend(premises.iter().map(|&premise| (premise, false)));
        }
    }
    Some(steps)
}
