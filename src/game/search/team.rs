//! One search on every thread, each passing on the proofs that cost it most.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::log::Log;
use crate::base::budget::{Contender, Meter, Stop, race};

/// A worker that falls behind misses proofs rather than piling them up.
const INBOX: usize = 1 << 12;

pub(crate) struct Worker<'a, News> {
    pub index: usize,
    pub meter: &'a mut Meter,
    pub log: &'a mut Log,
    pub post: Post<News>,
}

pub(crate) struct Post<News> {
    inbox: Receiver<News>,
    others: Vec<SyncSender<News>>,
}

impl<News> Post<News> {
    pub fn tell_others(&self, news: impl Fn() -> News) {
        for other in &self.others {
            other.try_send(news()).ok();
        }
    }

    /// Looks only now and then, since looking costs more than a node.
    pub fn news(&self, nodes: u64) -> Option<News> {
        nodes
            .is_multiple_of(64)
            .then(|| self.inbox.try_recv().ok())
            .flatten()
    }
}

/// Returns the first result, and every worker's log.
pub(crate) fn team<News: Send, T: Send>(
    meter: &mut Meter,
    certify: bool,
    work: impl Fn(Worker<News>) -> Result<T, Stop> + Sync,
) -> Result<(T, Vec<Log>), Stop> {
    let workers = meter.budget().threads();
    let mut logs: Vec<Log> = (0..workers)
        .map(|index| Log::new(certify, index, workers))
        .collect();
    let room = if workers > 1 { INBOX } else { 0 };
    let (senders, inboxes): (Vec<_>, Vec<_>) = (0..workers).map(|_| sync_channel(room)).unzip();
    let work = &work;
    let contenders = logs
        .iter_mut()
        .zip(inboxes)
        .enumerate()
        .map(|(index, (log, inbox))| {
            let mut others = senders.clone();
            others.remove(index);
            Box::new(move |meter: &mut Meter| {
                work(Worker {
                    index,
                    meter,
                    log,
                    post: Post { inbox, others },
                })
            }) as Contender<T>
        });
    let result = race(meter, contenders.collect())?;
    Ok((result, logs))
}
