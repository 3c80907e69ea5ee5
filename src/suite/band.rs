//! The search for instances whose times lie in a band. It sees only sizes, answers and times.
//!
//! Times at one size vary widely, so no single run is trusted. Each size is chosen from all the runs
//! so far, which also carries what was learnt from one instance to the next.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::base::error::{Error, Result};

/// The factor by which a time should stay clear of both ends, so that a second run is inside too.
const MARGIN: f64 = 1.5;
/// The factor by which the sizes aim to stay clear of both ends, if the band is that wide. It is more
/// than [`MARGIN`], or the search would rest at the first size that is barely good enough.
const AIMED_MARGIN: f64 = 3.0;
/// The runs for one instance after which a time near an end will do.
const PATIENCE: usize = 8;
/// The runs at one size, none of them inside, after which the other answer's size is not matched.
const MOST_TO_MATCH: usize = 12;
/// The runs for one instance after which each answer goes by its own times.
const MOST_TOGETHER: usize = 30;
/// The runs at the best size, none of them inside, after which the search gives up.
const MOST_IN_VAIN: usize = 30;
const MOST_RUNS: usize = 200;

/// What came of trying a fresh instance of some size.
pub(super) enum Trial<T> {
    /// The solver took this many seconds on it.
    Finished(T, f64),
    /// The solver ran out of time.
    TooHard,
    /// The size has no instance left.
    Spent,
}

#[derive(Clone, Copy, Debug)]
struct Timing {
    size: usize,
    answer: Option<bool>,
    /// Infinite if the solver did not finish.
    seconds: f64,
}

#[derive(Debug)]
pub(super) struct Band {
    ends: RangeInclusive<f64>,
    /// The times that are taken at once.
    middle: RangeInclusive<f64>,
    /// The times that give no reason to change the size.
    centre: RangeInclusive<f64>,
    timings: Vec<Timing>,
    /// The size and the answer of each instance that was kept.
    kept: Vec<(usize, Option<bool>)>,
    spent: Vec<(usize, Option<bool>)>,
    /// Whether the answers have turned out to need different sizes.
    is_split: bool,
}

fn place(seconds: f64, range: &RangeInclusive<f64>) -> Ordering {
    match seconds {
        _ if seconds < *range.start() => Ordering::Less,
        _ if seconds > *range.end() => Ordering::Greater,
        _ => Ordering::Equal,
    }
}

impl Band {
    /// Without `aims_at_middle`, any time inside is taken at once.
    pub fn new(least: f64, most: f64, aims_at_middle: bool) -> Self {
        // Cuts a factor off each end, but no more than this share of the band on a logarithmic scale.
        let narrowed = |factor: f64, share: f64| {
            let margin = match aims_at_middle {
                true => (most / least).powf(share).min(factor),
                false => 1.0,
            };
            least * margin..=most / margin
        };
        Self {
            ends: least..=most,
            middle: narrowed(MARGIN, 0.25),
            centre: narrowed(AIMED_MARGIN, 0.45),
            timings: Vec::new(),
            kept: Vec::new(),
            spent: Vec::new(),
            is_split: false,
        }
    }

    /// Takes note of an instance that an earlier, killed run kept.
    pub fn recall(&mut self, size: usize, answer: Option<bool>) {
        self.kept.push((size, answer));
    }

    /// Tries instances with this answer until one is inside. Returns it and its time.
    pub fn find<T>(
        &mut self,
        answer: Option<bool>,
        sizes: RangeInclusive<usize>,
        mut try_size: impl FnMut(usize) -> Result<Trial<T>>,
    ) -> Result<(T, f64)> {
        let mut best: Option<(T, Timing)> = None;
        let mut runs = 0;
        while runs < MOST_RUNS && (best.is_none() || runs < PATIENCE) {
            self.is_split |= runs >= MOST_TOGETHER;
            let Some(size) = self.next_size(answer, &sizes) else {
                break;
            };
            let (found, seconds) = match try_size(size)? {
                Trial::Finished(found, seconds) => (Some(found), seconds),
                Trial::TooHard => (None, f64::INFINITY),
                Trial::Spent => {
                    self.spent.push((size, answer));
                    continue;
                }
            };
            let timing = Timing {
                size,
                answer,
                seconds,
            };
            self.timings.push(timing);
            runs += 1;
            let clearance =
                |seconds: f64| (seconds / self.ends.start()).min(self.ends.end() / seconds);
            let is_better =
                |(_, other): &(T, Timing)| clearance(seconds) > clearance(other.seconds);
            if self.ends.contains(&seconds) && best.as_ref().is_none_or(is_better) {
                best = found.map(|found| (found, timing));
            }
            if self.middle.contains(&seconds) {
                break;
            }
        }
        let (found, timing) = best.ok_or_else(|| self.failure(answer, &sizes))?;
        self.kept.push((timing.size, answer));
        Ok((found, timing.seconds))
    }

    fn timings_of(&self, answer: Option<bool>) -> impl Iterator<Item = &Timing> {
        self.timings.iter().filter(move |run| run.answer == answer)
    }

    /// Whether this size has had so many runs with this answer, and none inside.
    fn has_failed(&self, size: usize, answer: Option<bool>, runs: usize) -> bool {
        let mut here = self.timings_of(answer).filter(|run| run.size == size);
        let misses = here.try_fold(0, |misses, run| {
            (!self.ends.contains(&run.seconds)).then_some(misses + 1)
        });
        misses.is_some_and(|misses| misses >= runs)
    }

    /// `None` if no size is worth another run.
    fn next_size(&self, answer: Option<bool>, sizes: &RangeInclusive<usize>) -> Option<usize> {
        let unmatched = self.unmatched_size(answer, sizes);
        let size = unmatched.or_else(|| self.unspent_near(self.aim(answer, sizes), answer, sizes));
        size.filter(|&size| !self.has_failed(size, answer, MOST_IN_VAIN))
    }

    /// A size that has more instances of the other answer. Filling it keeps sizes from telling answers.
    fn unmatched_size(&self, answer: Option<bool>, sizes: &RangeInclusive<usize>) -> Option<usize> {
        let other = Some(!answer?);
        let counts = self.kept.iter().counts();
        let count = |size, answer| counts.get(&(size, answer)).copied().unwrap_or(0);
        let mut kept_sizes = self.kept.iter().rev().map(|&(size, _)| size);
        kept_sizes.find(|&size| {
            sizes.contains(&size)
                && count(size, other) > count(size, answer)
                && !self.spent.contains(&(size, answer))
                && !self.has_failed(size, answer, MOST_TO_MATCH)
        })
    }

    /// The size at which runs are as often too quick as too slow, as far as is known.
    fn aim(&self, answer: Option<bool>, sizes: &RangeInclusive<usize>) -> usize {
        let (first, last) = (*sizes.start(), *sizes.end());
        let counts = |run: &&Timing| !self.is_split || run.answer == answer;
        let runs = Vec::from_iter(self.timings.iter().filter(counts));
        let verdicts = runs
            .iter()
            .map(|run| (run.size, place(run.seconds, &self.centre)));
        let misses = Vec::from_iter(verdicts.filter(|(_, verdict)| verdict.is_ne()));
        if misses.is_empty() {
            let latest = self.kept.last().map_or(first, |&(size, _)| size);
            return latest.clamp(first, last);
        }
        let size = match turning_sizes(&misses) {
            (low, None) => low + low / 2,
            (low, Some(high)) if low < high => low.max(first).midpoint(high),
            // The turn lies between two neighbours, so take the one that has been inside more often.
            (low, Some(_)) => {
                let promise = |size: usize| {
                    let here = Vec::from_iter(runs.iter().filter(|run| run.size == size));
                    let hits = here.iter().filter(|run| self.ends.contains(&run.seconds));
                    (hits.count() + 1) as f64 / (here.len() + 2) as f64
                };
                let below = low.saturating_sub(1);
                if promise(below) > promise(low) {
                    below
                } else {
                    low
                }
            }
        };
        size.clamp(first, last)
    }

    /// The nearest size that has instances left, short of any spent size that was outside the band.
    fn unspent_near(
        &self,
        aim: usize,
        answer: Option<bool>,
        sizes: &RangeInclusive<usize>,
    ) -> Option<usize> {
        let is_spent = |size: usize| self.spent.contains(&(size, answer));
        let (mut first, mut last) = (*sizes.start(), *sizes.end());
        let is_wall = |run: &&Timing| is_spent(run.size) && self.has_failed(run.size, answer, 1);
        for run in self.timings_of(answer).filter(is_wall) {
            match place(run.seconds, &self.ends) {
                Ordering::Less => first = first.max(run.size),
                _ => last = last.min(run.size),
            }
        }
        let aim = aim.max(first).min(last);
        let outward = (aim..=last).interleave((first..aim).rev());
        outward
            .take_while(|_| first <= last)
            .find(|&size| !is_spent(size))
    }

    fn failure(&self, answer: Option<bool>, sizes: &RangeInclusive<usize>) -> Error {
        let kind = answer.map_or(String::new(), |answer| format!("{answer} "));
        let band = format!("between {} and {} s", self.ends.start(), self.ends.end());
        let is_kept =
            |&&(size, kept): &&(usize, Option<bool>)| kept == answer && sizes.contains(&size);
        let found = self.kept.iter().filter(is_kept).count();
        if found > 0 && self.spent.iter().any(|&(_, spent)| spent == answer) {
            return Error::bad_settings(format!(
                "this family has too few different {kind}instances that take {band}: only {found}; widen the band, or lower the count"
            ));
        }
        let sizes_that_were = |verdict| {
            let runs = self
                .timings_of(answer)
                .filter(|run| sizes.contains(&run.size));
            let runs = runs.filter(move |run| place(run.seconds, &self.ends) == verdict);
            runs.map(|run| run.size)
        };
        let quick = sizes_that_were(Ordering::Less).max();
        let slow = sizes_that_were(Ordering::Greater).min();
        let seen = [
            quick.map(|size| format!("; the solver was too quick at sizes up to {size}")),
            slow.map(|size| format!("; it ran out of time from size {size}")),
        ];
        let seen = seen.into_iter().flatten().join("");
        Error::bad_settings(format!(
            "gave up looking for a {kind}instance that takes {band}{seen}; widen the band, or allow other sizes"
        ))
    }
}

/// The least and the greatest size at which runs may turn from too quick to too slow, if as few as
/// possible are to be on the wrong side. There is no greatest while none has been too slow.
fn turning_sizes(misses: &[(usize, Ordering)]) -> (usize, Option<usize>) {
    let by_size = misses.iter().sorted().chunk_by(|(size, _)| *size);
    // Each step up mends the quick runs of a size, and puts its slow ones on the wrong side.
    let (mut wrong, mut fewest) = (0, 0);
    let (mut low, mut high) = (0, None);
    for (size, verdicts) in &by_size {
        if wrong == fewest {
            high = Some(size);
        }
        wrong += verdicts
            .map(|&(_, verdict)| verdict as isize)
            .sum::<isize>();
        if wrong < fewest {
            (fewest, low) = (wrong, size + 1);
        }
    }
    (low, high.filter(|_| wrong > fewest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    /// A solver that is cut off at 10 s.
    fn timed(size: usize, seconds: f64) -> Result<Trial<usize>> {
        Ok(match seconds <= 10.0 {
            true => Trial::Finished(size, seconds),
            false => Trial::TooHard,
        })
    }

    #[test]
    fn the_turn_is_where_counting_every_size_puts_it() {
        let rng = &mut Rng::new(1);
        for _ in 0..500 {
            let count = 1 + rng.below(8);
            let miss = |_| (rng.below(6), rng.pick(&[Ordering::Less, Ordering::Greater]));
            let misses = Vec::from_iter((0..count).map(miss));
            let wrong = |turn: &usize| {
                let is_wrong =
                    |(size, verdict): &&(usize, Ordering)| (size < turn) == verdict.is_gt();
                misses.iter().filter(is_wrong).count()
            };
            let best = (0..=9).min_set_by_key(wrong);
            let high = best.last().copied().filter(|&high| high < 9);
            assert_eq!(turning_sizes(&misses), (best[0], high), "{misses:?}");
        }
    }

    /// Times double every three sizes, and vary by a factor of 16. False takes four times as long.
    #[test]
    fn noisy_times_give_equal_sizes_in_few_runs_and_mostly_in_the_middle() {
        for seed in 0..20 {
            let rng = &mut Rng::new(seed);
            let mut band = Band::new(1.0, 10.0, true);
            let mut central = 0;
            for slot in rng.permutation(60) {
                let answer = slot % 2 == 0;
                let found = band.find(Some(answer), 5..=10_000, |size| {
                    let luck = rng.below(1000) as f64 / 250.0 - 2.0;
                    let doublings =
                        (size as f64 - 50.0) / 3.0 + luck + if answer { 0.0 } else { 2.0 };
                    timed(size, doublings.exp2())
                });
                let seconds = found.unwrap().1;
                assert!((1.0..=10.0).contains(&seconds));
                central += usize::from((1.5..=6.7).contains(&seconds));
            }
            let sizes = |answer| {
                let kept = band.kept.iter().filter(|kept| kept.1 == Some(answer));
                kept.map(|kept| kept.0).sorted().collect_vec()
            };
            let differing = sizes(true)
                .into_iter()
                .zip(sizes(false))
                .filter(|(a, b)| a != b);
            assert!(differing.count() <= 3, "{seed}: {:?}", band.kept);
            assert!(central >= 54, "{seed}: {central}");
            assert!(band.timings.len() <= 200, "{seed}: {}", band.timings.len());
        }
    }

    #[test]
    fn steady_times_settle_at_the_centre_and_not_where_they_first_fit() {
        let mut band = Band::new(1.0, 10.0, true);
        let time = |size| timed(size, 1.6 * 1.1f64.powi(size as i32 - 15));
        let find = |number| {
            band.find(Some(number % 2 == 0), 5..=10_000, time)
                .unwrap()
                .1
        };
        let times = Vec::from_iter((0..20).map(find));
        let is_central = |seconds: &f64| (2.5..4.0).contains(seconds);
        assert!(times[10..].iter().all(is_central), "{times:?}");
    }

    #[test]
    fn answers_that_need_different_sizes_get_them() {
        let mut band = Band::new(1.0, 10.0, true);
        for answer in [true, false, false, true, true, false] {
            let centre = if answer { 90.0 } else { 20.0 };
            let time = |size| timed(size, 3.0 * (size as f64 - centre).exp2());
            let (size, _) = band.find(Some(answer), 5..=10_000, time).unwrap();
            assert!((size as f64 - centre).abs() < 2.0);
        }
    }

    #[test]
    fn a_band_that_no_size_meets_is_given_up() {
        type Time = fn(usize) -> f64;
        let cases: [(Time, &str); 3] = [
            (|_| 0.1, "too quick at sizes up to 99;"),
            (|_| 99.0, "out of time from size 5;"),
            (
                |size| if size < 20 { 0.1 } else { 99.0 },
                "up to 19; it ran out of time from size 20",
            ),
        ];
        for (time, words) in cases {
            let mut band = Band::new(1.0, 10.0, true);
            let found = band.find(None, 5..=99, |size| timed(size, time(size)));
            assert!(found.unwrap_err().cause().contains(words), "{words}");
            assert!(band.timings.len() < 80);
        }
    }

    #[test]
    fn one_instance_to_a_size_gives_each_size_in_the_band_once() {
        let mut band = Band::new(1.0, 10.0, false);
        let mut tried = Vec::new();
        let mut find = || {
            band.find(Some(false), 5..=10_000, |size| {
                if tried.contains(&size) {
                    return Ok(Trial::Spent);
                }
                tried.push(size);
                timed(size, (size as f64 - 20.0).exp2())
            })
        };
        let sizes = [(); 4].map(|()| find().unwrap().0);
        assert_eq!(sizes.into_iter().sorted().collect_vec(), [20, 21, 22, 23]);
        let error = find().unwrap_err();
        assert!(error.cause().contains("too few") && error.cause().contains("only 4"));
    }
}
