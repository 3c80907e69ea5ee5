//! Several searches for one answer, on however many threads are allowed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::{Budget, Meter, Stop};

/// A search that takes part in a race.
pub(crate) type Contender<'a, T> = Box<dyn FnOnce(&mut Meter) -> Result<T, Stop> + Send + 'a>;

/// A fair queue that lets only as many contenders run at once as there are threads.
///
/// Each contender has a thread of its own, so that it can pause anywhere and lose nothing.
#[derive(Debug)]
pub(super) struct Turns {
    /// Tickets handed out, and the first ticket that must still wait.
    tickets: Mutex<(u64, u64)>,
    changed: Condvar,
}

impl Turns {
    fn enter(&self) {
        let mut tickets = self.tickets.lock().unwrap_or_else(PoisonError::into_inner);
        let mine = tickets.0;
        tickets.0 += 1;
        drop(
            self.changed
                .wait_while(tickets, |tickets| mine >= tickets.1),
        );
    }

    fn leave(&self) {
        self.tickets
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .1 += 1;
        self.changed.notify_all();
    }

    pub(super) fn give_way(&self) {
        self.leave();
        self.enter();
    }
}

/// Gives up the turn even if a contender panics, so that the others end too.
struct Turn<'a>(&'a Turns);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.leave();
    }
}

/// Returns the first answer found, and adds every contender's nodes to `meter`.
pub(crate) fn race<T: Send>(
    meter: &mut Meter,
    mut contenders: Vec<Contender<'_, T>>,
) -> Result<T, Stop> {
    if contenders.len() == 1 {
        return contenders.remove(0)(meter);
    }
    let finished = Arc::new(AtomicBool::new(false));
    let tickets = Mutex::new((0, meter.budget.threads as u64));
    let turns = Arc::new(Turns {
        tickets,
        changed: Condvar::new(),
    });
    let mut shared = Budget {
        memory: meter.budget.memory / contenders.len(),
        threads: (meter.budget.threads / contenders.len()).max(1),
        turns: Some(Arc::clone(&turns)),
        ..meter.budget.clone()
    };
    shared.stop_flags.push(Arc::clone(&finished));
    let run = |contender: Contender<'_, T>| {
        turns.enter();
        let _turn = Turn(&turns);
        let mut meter = shared.meter();
        let result = shared.check().and_then(|()| contender(&mut meter));
        finished.fetch_or(result.is_ok(), Ordering::Relaxed);
        (result, meter.nodes)
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = contenders
            .into_iter()
            .map(|one| scope.spawn(|| run(one)))
            .collect();
        let join = |thread: std::thread::ScopedJoinHandle<'_, _>| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        threads.into_iter().map(join).collect()
    });
    meter.nodes += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
    let answers = results.into_iter().map(|(result, _)| result);
    answers.reduce(Result::or).expect("a race has contenders")
}

/// Gives `quick` a moment alone on one thread, since most inputs are too small to repay a race.
pub(crate) fn quick_or<T>(
    meter: &mut Meter,
    quick: impl FnOnce(&mut Meter) -> Result<T, Stop>,
    thorough: impl FnOnce(&mut Meter) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let mut brief = meter
        .budget
        .at_most(Duration::from_millis(15))
        .with_threads(1)
        .meter();
    let result = quick(&mut brief);
    meter.nodes += brief.nodes;
    result.or_else(|_| meter.poll().and_then(|()| thorough(meter)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_contender_cannot_starve_another_on_one_thread() {
        let endless: Contender<u32> = Box::new(|meter| {
            loop {
                meter.node(1)?;
            }
        });
        let patient: Contender<u32> = Box::new(|meter| {
            (0..1_000_000).try_for_each(|_| meter.node(1))?;
            Ok(7)
        });
        let mut meter = Budget::unlimited().meter();
        assert_eq!(race(&mut meter, vec![endless, patient]), Ok(7));
        assert!(meter.nodes >= 1_000_000);
    }
}
