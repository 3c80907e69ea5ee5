//! Guesses that go by one feature: by a threshold, by its value, or by its parity.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::portrait::Feature;
use super::report::Method;
use super::table::Column;

/// A rule by value is spelled out if it has at most this many values for an answer.
const MOST_VALUES_SHOWN: usize = 4;

/// One kind of rule, to be tried on one column.
pub(super) struct Trial {
    pub column: usize,
    kind: Kind,
    /// The distinct values, or remainders, in ascending order.
    levels: Vec<u64>,
    /// Each row's index into those.
    rows: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Threshold,
    Value,
    /// The remainder modulo this power of two, which keeps the lowest bit that ever varies.
    Remainder(u64),
}

/// For each level, by how much its true rows outnumber its false ones, if it has any rows.
type Leads = [Option<i64>];

impl Trial {
    /// Leaves out a trial that would make the same guesses as an earlier one of its topic.
    pub fn all(columns: &[Column]) -> Vec<Self> {
        let (mut trials, mut seen) = (Vec::new(), FxHashSet::default());
        for (index, Column { feature, values }) in columns.iter().enumerate() {
            let varying = values
                .iter()
                .fold(0, |bits, value| bits | value ^ values[0]);
            let modulus = 2 << varying.trailing_zeros().min(62);
            for kind in [Kind::Value, Kind::Threshold, Kind::Remainder(modulus)] {
                let trial = Self::new(index, kind, values);
                let is_ordered = kind == Kind::Threshold && trial.levels.len() > 2;
                let pattern = match is_ordered {
                    true => trial.rows.clone(),
                    false => trial.partition(),
                };
                let repeats = trial.levels.len() < values.len();
                if (is_ordered || repeats) && seen.insert((feature.topic, is_ordered, pattern)) {
                    trials.push(trial);
                }
            }
        }
        trials
    }

    fn new(column: usize, kind: Kind, values: &[u64]) -> Self {
        let level = |&value: &u64| match kind {
            Kind::Remainder(modulus) => value % modulus,
            _ => value,
        };
        let mut levels = values.iter().map(level).collect_vec();
        levels.sort_unstable();
        levels.dedup();
        let row = |value| levels.binary_search(&level(value)).expect("it is listed");
        Self {
            column,
            kind,
            rows: values.iter().map(row).collect(),
            levels,
        }
    }

    /// For each row, the first row of its level.
    fn partition(&self) -> Vec<usize> {
        let mut firsts = vec![None; self.levels.len()];
        let first = |(row, &level): (usize, &usize)| *firsts[level].get_or_insert(row);
        self.rows.iter().enumerate().map(first).collect()
    }

    pub fn method(&self) -> Method {
        match self.kind {
            Kind::Threshold => Method::Threshold,
            Kind::Value => Method::Value,
            Kind::Remainder(_) => Method::Parity,
        }
    }

    /// Its guess for each row, from earlier rounds alone, and in words the rule that fits all rows.
    pub fn run(
        &self,
        feature: &Feature,
        rounds: &[Range<usize>],
        answers: &[bool],
    ) -> (Vec<Option<bool>>, String) {
        let (mut leads, mut guesses) = (vec![None; self.levels.len()], Vec::new());
        for round in rounds {
            let cut = (self.kind == Kind::Threshold).then(|| best_cut(&leads));
            guesses.extend(self.rows[round.clone()].iter().map(|&level| match cut {
                Some(cut) => cut.map(|(least, above)| (level >= least) == above),
                None => favourite(leads[level]),
            }));
            for row in round.clone() {
                *leads[self.rows[row]].get_or_insert(0) += if answers[row] { 1 } else { -1 };
            }
        }
        (guesses, self.in_words(feature, &leads))
    }

    fn in_words(&self, feature: &Feature, leads: &Leads) -> String {
        let words = &feature.words;
        let levels_of = |answer| {
            let fitting = leads
                .iter()
                .positions(|&lead| favourite(lead) == Some(answer));
            fitting.map(|level| self.levels[level]).collect_vec()
        };
        let [trues, falses] = [true, false].map(levels_of);
        let (answer, levels) = match falses.len() < trues.len() {
            true => (false, falses),
            false => (true, trues),
        };
        match (self.kind, &levels[..]) {
            (Kind::Threshold, _) => match best_cut(leads) {
                Some((least, above)) => {
                    format!("{above} if {words} is at least {}", self.levels[least])
                }
                None => format!("by a threshold on {words}"),
            },
            (_, &[value]) if feature.is_statement => {
                format!("{} if {words}", answer == (value == 1))
            }
            _ if feature.is_statement => format!("by whether {words}"),
            (Kind::Remainder(2), [0]) => format!("{answer} if {words} is even"),
            (Kind::Remainder(2), [_]) => format!("{answer} if {words} is odd"),
            (Kind::Remainder(modulus), [rest]) => {
                format!("{answer} if {words} is {rest} modulo {modulus}")
            }
            (Kind::Remainder(modulus), _) => format!("by {words} modulo {modulus}"),
            _ if (1..=MOST_VALUES_SHOWN).contains(&levels.len()) => {
                format!("{answer} if {words} is {}", levels.iter().join(" or "))
            }
            _ => format!("the usual answer where {words} is the same"),
        }
    }
}

fn favourite(lead: Option<i64>) -> Option<bool> {
    match lead?.cmp(&0) {
        Ordering::Equal => None,
        order => Some(order.is_gt()),
    }
}

/// The threshold that is right most often: the least level above it, and the answer from there on.
///
/// It lies midway between two levels that have rows.
pub(super) fn best_cut(leads: &Leads) -> Option<(usize, bool)> {
    let total: i64 = leads.iter().flatten().sum();
    let (mut best, mut best_gain) = (None, 0);
    let (mut below, mut previous) = (0, None);
    for (level, lead) in leads.iter().enumerate() {
        let Some(lead) = lead else { continue };
        let gain = total - 2 * below;
        if let Some(previous) = previous
            && gain.abs() > best_gain
        {
            best = Some((usize::midpoint(previous, level) + 1, gain > 0));
            best_gain = gain.abs();
        }
        below += lead;
        previous = Some(level);
    }
    best
}
