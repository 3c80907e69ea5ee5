//! Runs one search on every thread, each passing on the proofs that cost it most.
//!
//! The workers all solve the whole problem, and differ only in the order of their choices, as in a
//! portfolio SAT solver. A proof is true whoever found it, and no worker waits for one, so a proof
//! that is lost on the way costs only time.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::log::Log;
use crate::base::budget::{Contender, Meter, Stop, race};

/// A worker that falls behind misses proofs rather than piling them up.
const INBOX_CAPACITY: usize = 1 << 12;
/// Looking in the inbox costs more than a node, so it is done once in this many.
const NODES_BETWEEN_LOOKS: u64 = 64;

/// What the search on one thread is given.
pub(crate) struct Worker<'a, Proof> {
    /// Counts from 0. A search uses it to vary its choices.
    pub index: usize,
    pub meter: &'a mut Meter,
    pub log: &'a mut Log,
    pub channel: Channel<Proof>,
}

/// When a worker goes back to the start of play, where it can use what the others have proved meanwhile.
///
/// The gaps grow without bound, so a search ends even if its table forgets.
pub(crate) struct Restarts {
    next: u64,
    gap: u64,
}

impl Restarts {
    pub fn new() -> Self {
        // The tests restart often, so that small games show any fault in it.
        let gap = if cfg!(test) { 64 } else { 20_000 };
        Self { next: gap, gap }
    }

    /// To be asked when proofs have come in.
    pub fn is_due(&mut self, nodes: u64) -> bool {
        let is_due = nodes >= self.next;
        if is_due {
            self.gap += self.gap / 64;
            self.next = nodes + self.gap;
        }
        is_due
    }
}

/// Carries proofs between one worker and all the others.
pub(crate) struct Channel<Proof> {
    inbox: Receiver<Proof>,
    others: Vec<SyncSender<Proof>>,
}

impl<Proof> Channel<Proof> {
    /// Sends a copy to each other worker that has room for it.
    pub fn send(&self, copy: impl Fn() -> Proof) {
        for other in &self.others {
            other.try_send(copy()).ok();
        }
    }

    /// A proof from another worker, if one is waiting and `nodes` says that it is time to look.
    pub fn receive(&self, nodes: u64) -> Option<Proof> {
        if nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.inbox.try_recv().ok()
        } else {
            None
        }
    }
}

/// Runs `work` once on each thread. Returns the first result, and every worker's log.
pub(crate) fn team<Proof: Send, T: Send>(
    meter: &mut Meter,
    certify: bool,
    work: impl Fn(Worker<Proof>) -> Result<T, Stop> + Sync,
) -> Result<(T, Vec<Log>), Stop> {
    let workers = meter.budget().threads();
    let mut logs: Vec<Log> = (0..workers)
        .map(|index| Log::new(certify, index, workers))
        .collect();
    let capacity = if workers > 1 { INBOX_CAPACITY } else { 0 };
    let (senders, inboxes): (Vec<_>, Vec<_>) = (0..workers).map(|_| sync_channel(capacity)).unzip();
    let work = &work;
    let mut contenders: Vec<Contender<T>> = Vec::with_capacity(workers);
    for (index, (log, inbox)) in logs.iter_mut().zip(inboxes).enumerate() {
        let mut others = senders.clone();
        others.remove(index);
        let channel = Channel { inbox, others };
        contenders.push(Box::new(move |meter: &mut Meter| {
            work(Worker {
                index,
                meter,
                log,
                channel,
            })
        }));
    }
    let result = race(meter, contenders)?;
    Ok((result, logs))
}
