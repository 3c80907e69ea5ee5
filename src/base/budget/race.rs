//! Several searches for one answer, on however many threads are allowed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::{Budget, Meter, Stop, steps_in};
use crate::base::host;

/// A search that takes part in a race.
pub(crate) type Contender<'a, T> = Box<dyn FnOnce(&mut Meter) -> Result<T, Stop> + Send + 'a>;

/// A search that can be started again from the beginning.
pub(crate) type Method<'a, T> = &'a (dyn Fn(&mut Meter) -> Result<T, Stop> + Sync);

/// Most inputs are settled in less time than this, and so do not repay a race.
const MOMENT: Duration = Duration::from_millis(15);

/// A fair queue that lets only as many contenders run at once as there are threads.
///
/// Each contender has a thread of its own, so that it can pause anywhere and lose nothing.
#[derive(Debug)]
pub(super) struct Turns {
    tickets: Mutex<Tickets>,
    changed: Condvar,
}

#[derive(Debug)]
struct Tickets {
    handed_out: u64,
    /// Tickets below this one may run.
    first_waiting: u64,
}

impl Turns {
    fn new(threads: usize) -> Self {
        Self {
            tickets: Mutex::new(Tickets {
                handed_out: 0,
                first_waiting: threads as u64,
            }),
            changed: Condvar::new(),
        }
    }

    fn enter(&self) {
        let mut tickets = self.tickets.lock().unwrap_or_else(PoisonError::into_inner);
        let mine = tickets.handed_out;
        tickets.handed_out += 1;
        drop(
            self.changed
                .wait_while(tickets, |tickets| mine >= tickets.first_waiting),
        );
    }

    fn leave(&self) {
        self.tickets
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .first_waiting += 1;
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
///
/// This is for one contender to each of the budget's threads. For more, see [`race_methods`].
pub(crate) fn race<T: Send>(
    meter: &mut Meter,
    mut contenders: Vec<Contender<'_, T>>,
) -> Result<T, Stop> {
    if contenders.len() == 1 {
        return contenders.remove(0)(meter);
    }
    let budget = meter.budget();
    let finished = Arc::new(AtomicBool::new(false));
    let turns = Arc::new(Turns::new(budget.threads));
    let mut shared = Budget {
        memory: budget.memory / contenders.len(),
        threads: (budget.threads / contenders.len()).max(1),
        turns: Some(Arc::clone(&turns)),
        ..budget.clone()
    };
    shared.stop_flags.push(Arc::clone(&finished));
    let run = &|contender: Contender<'_, T>| {
        turns.enter();
        let _turn = Turn(&turns);
        let mut meter = shared.meter();
        let result = shared.check().and_then(|()| contender(&mut meter));
        finished.fetch_or(result.is_ok(), Ordering::Relaxed);
        (result, meter.nodes)
    };
    let results = host::run_together(contenders.into_iter().map(|one| move || run(one)));
    meter.nodes += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
    let answers = results.into_iter().map(|(result, _)| result);
    answers.reduce(Result::or).expect("a race has contenders")
}

/// Races different methods, however few threads there are.
pub(crate) fn race_methods<T: Send>(
    meter: &mut Meter,
    methods: &[Method<'_, T>],
) -> Result<T, Stop> {
    let budget = meter.budget();
    // Threads that share a core change turns by the clock, which no two runs repeat.
    let must_repeat = budget.threads == 1 && budget.last_step.is_some();
    if must_repeat || !host::HAS_THREADS {
        return restart_in_turn(meter, methods);
    }
    let contenders = methods
        .iter()
        .map(|&method| Box::new(method) as Contender<T>);
    race(meter, contenders.collect())
}

/// A race with no thread and no clock: each method starts afresh in turn, with twice the steps in each round.
///
/// Two methods thus take less than eight times the steps that the better one needs, past the first round.
fn restart_in_turn<T>(meter: &mut Meter, methods: &[Method<'_, T>]) -> Result<T, Stop> {
    let mut running = methods.to_vec();
    let mut steps = steps_in(MOMENT);
    let mut next = 0;
    while running.len() > 1 {
        let share = meter.budget().at_most_steps(steps);
        match meter.within(&share, running[next]) {
            Err(Stop::Steps) => next += 1,
            Err(Stop::Memory) => _ = running.remove(next),
            ended => return ended,
        }
        meter.poll()?;
        if next == running.len() {
            next = 0;
            steps = steps.saturating_mul(2);
        }
    }
    running[0](meter)
}

/// Gives `quick` a moment alone on one thread, and calls `thorough` only if that is not enough.
pub(crate) fn quick_or<T>(
    meter: &mut Meter,
    quick: impl FnOnce(&mut Meter) -> Result<T, Stop>,
    thorough: impl FnOnce(&mut Meter) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let budget = meter.budget().with_threads(1);
    let moment = match budget.last_step {
        Some(_) => budget.at_most_steps(steps_in(MOMENT)),
        None => budget.at_most(MOMENT),
    };
    if let Ok(answer) = meter.within(&moment, quick) {
        return Ok(answer);
    }
    meter.poll()?;
    thorough(meter)
}
