//! Tries the candidates in order of size, deciding one edge at a time.
//!
//! **Idea.** A formula that has refuted one candidate usually refutes many, and often before all their edges
//! are decided. So a [`Judge`] tries those formulas first, and the search leaves a branch at the first refutation.
//!
//! **Invariant.** The candidates of one size fall into *batches* by their first bits, which the threads and
//! the shards take in order. Every batch before the bookmark has been ruled out, and the result is the
//! first in that order, whatever the threads' timing.
//!
//! **Source.** This is counterexample-guided synthesis. Bergold, Scheucher and Schröder (arXiv 2402.06397)
//! found gadgets for NP-hardness in a similar way, with a SAT solver.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use sha2::{Digest, Sha256};

use super::bookmarks::{Bookmark, Bookmarks};
use super::plan::{self, Plan};
use super::trials::{Lessons, Trials};
use super::{Progress, Search, Settings, geography, hex};
use crate::base::budget::{Budget, Meter, Stop};
use crate::base::error::Result;
use crate::base::host::{self, Stopwatch};
use crate::base::shard::Shard;
use crate::reductions::Target;
use crate::reductions::gadgets::{Gadgets, Sketch};

const MOST_BITS_OF_A_BATCH: usize = 24;
const TIME_BETWEEN_REPORTS: Duration = Duration::from_secs(2);
/// Raise this when the order of the candidates changes, so that older bookmarks are not followed.
const ORDER_VERSION: u32 = 1;

/// What one game knows of its candidates.
pub(super) trait Judge {
    /// False if no candidate that begins with these bits can succeed. All but the last bit have passed already.
    fn is_viable(&mut self, bits: &[bool], meter: &mut Meter) -> Result<bool, Stop>;

    /// The gadgets of a whole candidate, if they are proved and keep the claims.
    fn accept(&mut self, bits: &[bool], meter: &mut Meter) -> Result<Option<Gadgets>, Stop>;
}

/// One thread's walk through one batch.
struct Walk<'a> {
    plan: &'a Plan,
    judge: &'a mut dyn Judge,
    meter: &'a mut Meter,
    /// The bits with which the batch begins.
    batch: Vec<bool>,
    /// The candidates before this one were ruled out by an earlier run.
    resumed_at: Vec<bool>,
    /// The most bits of any viable candidate so far.
    deepest: usize,
}

impl Walk<'_> {
    /// An edge is left out before it is put in, so the first gadgets that are found have no needless edge.
    fn extend(&mut self, bits: &mut Vec<bool>) -> Result<Option<Gadgets>, Stop> {
        self.meter.node(100)?;
        let hole = self
            .plan
            .latest_hole(bits)
            .map(|hole| &self.plan.holes[hole]);
        if !hole.is_none_or(|hole| self.plan.comes_first(hole, bits))
            || !self.judge.is_viable(bits, self.meter)?
        {
            return Ok(None);
        }
        self.deepest = self.deepest.max(bits.len());
        if bits.len() == self.plan.num_bits() {
            return self.judge.accept(bits, self.meter);
        }
        for bit in [false, true] {
            let is_done =
                self.resumed_at.starts_with(bits) && self.resumed_at.get(bits.len()) > Some(&bit);
            if !is_done
                && self
                    .batch
                    .get(bits.len())
                    .is_none_or(|&wanted| wanted == bit)
            {
                bits.push(bit);
                if let Some(found) = self.extend(bits)? {
                    return Ok(Some(found));
                }
                bits.pop();
            }
        }
        Ok(None)
    }
}

/// The batches of one plan, which the threads share.
struct Queue<'a> {
    next: u64,
    /// Those that have been begun and not ruled out, each with the candidate at which it was last stopped.
    open: BTreeMap<u64, Vec<bool>>,
    found: Option<(u64, Gadgets)>,
    stopped: Option<Stop>,
    progress: Progress,
    since_report: Stopwatch,
    /// Where the search began.
    mark: Bookmark,
    report: &'a mut (dyn FnMut(Bookmark, &Progress) + Send),
}

impl Queue<'_> {
    fn bookmark(&self) -> Bookmark {
        let first = self.open.first_key_value();
        let (batch, candidate) = first.map_or((self.next, &[][..]), |(&batch, bits)| (batch, bits));
        Bookmark {
            sizes: self.mark.sizes,
            batch,
            candidate: candidate.to_vec(),
        }
        .max(self.mark.clone())
    }

    fn take(&mut self, batches: u64, shard: Option<Shard>) -> Option<u64> {
        let is_ours = |&batch: &u64| {
            Shard::holds(shard, (FxBuildHasher.hash_one(batch) as u32 >> 8) as usize)
        };
        if self.found.is_some() || self.stopped.is_some() {
            return None;
        }
        let batch = (self.next..batches).find(is_ours);
        self.next = batch.map_or(batches, |batch| batch + 1);
        self.open.extend(batch.map(|batch| (batch, Vec::new())));
        batch
    }

    /// `like_it` is how many of the last bits of the batch had no part in ruling it out.
    fn finish(&mut self, batch: u64, result: Result<Option<Gadgets>, Stop>, like_it: usize) {
        match result {
            Ok(None) => {
                self.open.remove(&batch);
                self.next = self.next.max(((batch >> like_it) + 1) << like_it);
            }
            Ok(Some(found)) if self.found.as_ref().is_none_or(|(other, _)| batch < *other) => {
                self.found = Some((batch, found))
            }
            Ok(Some(_)) => {}
            Err(stop) => self.stopped = Some(stop),
        }
        if self.since_report.elapsed() > TIME_BETWEEN_REPORTS {
            self.since_report = Stopwatch::start();
            let mark = self.bookmark();
            (self.report)(mark, &self.progress);
        }
    }
}

pub(super) struct Searcher<'a> {
    trials: &'a Trials,
    settings: &'a Settings,
    budget: Budget,
    bookmarks: Bookmarks,
    report: &'a (dyn Fn(&Progress) + Sync),
    /// One for each thread.
    lessons: Vec<Lessons>,
    pub searches: Vec<Search>,
    pub candidates: u64,
    pub stopped: Option<Stop>,
}

impl<'a> Searcher<'a> {
    pub fn new(
        trials: &'a Trials,
        settings: &'a Settings,
        bookmarks: Bookmarks,
        report: &'a (dyn Fn(&Progress) + Sync),
    ) -> Self {
        let budget = settings.limits.start().at_most(settings.budget);
        Self {
            lessons: (0..budget.threads()).map(|_| Lessons::default()).collect(),
            searches: Vec::new(),
            candidates: 0,
            stopped: None,
            trials,
            settings,
            budget,
            bookmarks,
            report,
        }
    }

    fn key(&self, sketch: &Sketch, most: Option<usize>) -> String {
        let assumptions = self
            .settings
            .assumptions
            .iter()
            .map(|one| one.name())
            .sorted()
            .join(",");
        let course = serde_json::json!([
            ORDER_VERSION,
            &*sketch.gadgets.text,
            most,
            assumptions,
            self.settings.shard
        ]);
        Sha256::digest(course.to_string())[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    /// Searches one plan from the bookmark on, and moves the bookmark.
    fn search(
        &mut self,
        plan: &Plan,
        key: &str,
        mark: &Bookmark,
        progress: Progress,
    ) -> Result<Option<Gadgets>> {
        let (trials, shard, budget) = (self.trials, self.settings.shard, &self.budget);
        let length = (plan.num_bits() / 2).min(MOST_BITS_OF_A_BATCH);
        let mut saved = Ok(());
        let mut report = |mark, progress: &Progress| {
            (self.report)(progress);
            self.bookmarks.searches.insert(key.to_owned(), mark);
            saved = self.bookmarks.save();
        };
        let queue = Mutex::new(Queue {
            next: mark.batch,
            open: BTreeMap::new(),
            mark: mark.clone(),
            found: None,
            stopped: None,
            progress,
            since_report: Stopwatch::start(),
            report: &mut report,
        });
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |lessons: &mut Lessons| {
            let mut judge: Box<dyn Judge> = match plan.frame.target {
                Target::Hex => Box::new(hex::Judge::new(plan, trials, lessons)),
                _ => Box::new(geography::Judge::new(plan, trials, lessons)),
            };
            let meter = &mut budget.meter();
            while let Some(number) = { lock().take(1 << length, shard) } {
                let batch = (0..length)
                    .rev()
                    .map(|place| number >> place & 1 == 1)
                    .collect();
                let mut walk = Walk {
                    plan,
                    judge: &mut *judge,
                    meter,
                    batch,
                    resumed_at: mark.candidate.clone(),
                    deepest: 0,
                };
                let mut bits = Vec::new();
                let result = budget.check().and_then(|()| walk.extend(&mut bits));
                let like_it = length.saturating_sub(walk.deepest + 1);
                let mut queue = lock();
                queue.progress.candidates += std::mem::take(&mut meter.nodes);
                queue.open.insert(number, bits);
                queue.finish(number, result, like_it);
            }
        };
        host::run_together(self.lessons.iter_mut().map(|lessons| || work(lessons)));

        let queue = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (mark, found) = (queue.bookmark(), queue.found.map(|(_, found)| found));
        (self.candidates, self.stopped) = (
            queue.progress.candidates,
            queue.stopped.filter(|_| found.is_none()),
        );
        self.bookmarks.searches.insert(key.to_owned(), mark);
        saved.map(|()| found)
    }

    /// The sketch's text with its holes filled, if that can be done. No hole gets more than `most` vertices.
    pub fn fill(&mut self, sketch: &Sketch, most: Option<usize>) -> Result<Option<String>> {
        let totals = || plan::all_sizes(sketch, most).map(|sizes| plan::total(&sizes));
        if totals().next().is_none() {
            return Ok(None);
        }
        let holes = sketch
            .gadgets
            .all()
            .iter()
            .zip(&sketch.spans)
            .filter(|(_, span)| span.is_hole);
        let holes = holes
            .map(|(gadget, _)| gadget.title())
            .unique()
            .collect_vec();
        let key = self.key(sketch, most);
        let mut mark = self
            .bookmarks
            .searches
            .get(&key)
            .cloned()
            .unwrap_or_default();
        let mut text = None;
        for sizes in plan::all_sizes(sketch, most).skip(mark.sizes) {
            let (holes, vertices, candidates) =
                (holes.clone(), plan::total(&sizes), self.candidates);
            let progress = Progress {
                holes,
                vertices,
                candidates,
            };
            (self.report)(&progress);
            let plan = Plan::new(sketch, &sizes);
            text = self
                .search(&plan, &key, &mark, progress)?
                .map(|found| plan.written(sketch, &found));
            if text.is_some() || self.stopped.is_some() {
                break;
            }
            mark = Bookmark {
                sizes: mark.sizes + 1,
                ..Bookmark::default()
            };
            self.bookmarks.searches.insert(key.clone(), mark.clone());
        }
        let reached = totals().nth(mark.sizes);
        let done = totals().take(mark.sizes);
        self.searches.push(Search {
            holes,
            exhausted: done.filter(|&total| Some(total) != reached).max(),
            found: reached.filter(|_| text.is_some()),
        });
        Ok(text)
    }

    /// Keeps the bookmarks if there is more to search, and otherwise removes them.
    pub fn close(&self) -> Result<()> {
        match self.stopped {
            Some(_) => self.bookmarks.save(),
            None => self.bookmarks.remove(),
        }
    }
}

/// Whether the lemmas prove the gadgets, unless a limit is reached first.
pub(super) fn is_proved(gadgets: &Gadgets, meter: &Meter) -> Result<bool, Stop> {
    match crate::reductions::gadgets::prove(gadgets, meter.budget()) {
        Err(crate::reductions::gadgets::Unproved::Stopped(stop)) => Err(stop),
        proved => Ok(proved.is_ok()),
    }
}
