//! Guesses that go by the answer of another instance: a twin, or the nearest neighbour.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::portrait::{Likeness, Topic};
use super::report::Method;
use super::table::Column;

/// In sorted order, a row is compared with this many on each side, which keeps the cost linear.
pub(super) const WINDOW: usize = 100;

/// One way to give each row an earlier row that resembles it.
pub(super) struct Link {
    likeness: Likeness,
    is_exact: bool,
    earlier: Vec<Option<usize>>,
}

pub(super) fn links(columns: &[Column], fingerprints: &[&FxHashMap<Likeness, u64>]) -> Vec<Link> {
    let likenesses = BTreeSet::from_iter(fingerprints.iter().flat_map(|row| row.keys().copied()));
    let exact = likenesses.into_iter().map(|likeness| {
        let mut latest = FxHashMap::default();
        let twin = |row: usize| latest.insert(*fingerprints[row].get(&likeness)?, row);
        Link {
            likeness,
            is_exact: true,
            earlier: (0..fingerprints.len()).map(twin).collect(),
        }
    });
    let topics = columns.chunk_by(|a, b| a.feature.topic == b.feature.topic);
    let near = topics.map(|columns| {
        let topic = columns[0].feature.topic;
        // Files are neighbours by their place alone, and not by its remainders.
        let columns = if topic == Topic::Place {
            &columns[..1]
        } else {
            columns
        };
        let point = |row: usize| columns.iter().map(|column| column.values[row]).collect();
        let points = (0..fingerprints.len()).map(point).collect_vec();
        Link {
            likeness: Likeness::Counts(topic),
            is_exact: false,
            earlier: earlier_neighbours(&points),
        }
    });
    let mut seen = FxHashSet::default();
    let is_new =
        |link: &Link| link.earlier.iter().any(Option::is_some) && seen.insert(link.earlier.clone());
    exact.chain(near).filter(is_new).collect()
}

/// Each point's distance from its nearest neighbour, and that neighbour. Of equals, the first wins.
pub(super) fn nearest(points: &[Vec<u64>]) -> Vec<Option<(u64, usize)>> {
    // Points that are near each other have about the same sum.
    let sum = |&row: &usize| points[row].iter().copied().fold(0, u64::saturating_add);
    let sorted = (0..points.len()).sorted_by_cached_key(|row| (sum(row), &points[*row]));
    let sorted = sorted.collect_vec();
    let mut nearest = vec![None; points.len()];
    for (index, &row) in sorted.iter().enumerate() {
        let after = &sorted[index + 1..];
        let sides = after.iter().interleave(sorted[..index].iter().rev());
        let mut best = (u64::MAX, usize::MAX);
        for &other in sides.take(2 * WINDOW) {
            if let Some(apart) = distance(&points[row], &points[other], best.0) {
                best = best.min((apart, other));
                nearest[row] = Some(best);
            }
        }
    }
    nearest
}

/// The sum of the differences, unless it is more than `most`.
fn distance(one: &[u64], other: &[u64], most: u64) -> Option<u64> {
    let mut sum = 0u64;
    for (a, &b) in one.iter().zip(other) {
        sum = sum.saturating_add(a.abs_diff(b));
        if sum > most {
            return None;
        }
    }
    Some(sum)
}

/// Of a point and its nearest neighbour, the later is guessed from the earlier.
fn earlier_neighbours(points: &[Vec<u64>]) -> Vec<Option<usize>> {
    let mut closest = vec![None::<(u64, usize)>; points.len()];
    for (row, found) in nearest(points).into_iter().enumerate() {
        let Some((apart, other)) = found else {
            continue;
        };
        let (offer, later) = ((apart, row.min(other)), &mut closest[row.max(other)]);
        *later = Some(later.map_or(offer, |held| held.min(offer)));
    }
    closest.into_iter().map(|held| Some(held?.1)).collect()
}

impl Link {
    pub fn method(&self, is_opposite: bool) -> Method {
        match is_opposite {
            true => Method::OppositeAnswer,
            false => Method::SameAnswer,
        }
    }

    pub fn guesses(&self, answers: &[bool], is_opposite: bool) -> Vec<Option<bool>> {
        let guess = |earlier: &Option<usize>| Some(answers[(*earlier)?] != is_opposite);
        self.earlier.iter().map(guess).collect()
    }

    /// What the other instance is.
    pub fn in_words(&self) -> String {
        let respect = match self.likeness {
            Likeness::Pair => return "its partner when files are taken two by two".to_owned(),
            Likeness::Unsigned => "clauses but for their signs",
            Likeness::Graph => "graph around each vertex",
            Likeness::Counts(Topic::Name) => "name",
            Likeness::Counts(Topic::Place) => "place",
            Likeness::Counts(Topic::Sizes) => "sizes",
            Likeness::Counts(Topic::Literals) => "counts of pure and unit literals",
            Likeness::Counts(Topic::Matrix) => "result on the bare matrix",
            Likeness::Counts(Topic::Signs) => "sign counts",
            Likeness::Counts(Topic::Clauses) => "counts of clauses",
            Likeness::Counts(Topic::Degrees) => "degree counts",
            Likeness::Counts(Topic::Neighbourhoods) => "counts of neighbourhoods",
            Likeness::Counts(Topic::Text | Topic::Twins) => "counts of characters",
        };
        match self.is_exact {
            true => format!("a twin with the same {respect}"),
            false => format!("the file with the nearest {respect}"),
        }
    }
}
