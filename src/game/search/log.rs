//! The steps that a search derives, kept only when a certificate is wanted.

use super::lists::Lists;

/// A step in one worker's log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StepId(u32);

/// Each entry is the number of premises, the premises, and then whatever the solver wrote.
pub(crate) struct Log {
    entries: Option<Lists<u32>>,
    scratch: Vec<u32>,
    worker: usize,
    workers: usize,
}

impl Log {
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
    let (mut steps, mut stack) = (Vec::new(), vec![(last.0, false)]);
    while let Some((id, premises_done)) = stack.pop() {
        let entry = &logs[id as usize % logs.len()][id / logs.len() as u32];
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
