//! The features of all the instances, in the order in which their answers are revealed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::portrait::{Feature, Likeness, Portrait, Topic};
use super::rules::Trial;
use super::twins::{self, Link};

/// A feature that sets fewer instances apart could never be told from luck.
const FEWEST_APART: usize = 3;
/// Of the features of one topic, those that the most instances have are kept.
const MOST_FEATURES: usize = 400;
/// A round holds about this part of the instances before it, and so may one group of twins.
const PARTS: usize = 8;

pub(super) struct Column {
    pub feature: Feature,
    pub values: Vec<u64>,
}

pub(super) struct Table {
    /// For each row, the instance's place in its collection.
    pub places: Vec<usize>,
    /// A rule is fitted to the rows before a round, and tested on those in it. Twins share a round.
    pub rounds: Vec<Range<usize>>,
    pub columns: Vec<Column>,
    pub trials: Vec<Trial>,
    pub links: Vec<Link>,
}

/// The values of a feature that are not 0, each with the number of its portrait.
struct Sparse {
    /// Its place in the first portrait that had it.
    place: usize,
    values: Vec<(usize, u64)>,
}

#[derive(Default)]
pub(super) struct Draft {
    places: Vec<usize>,
    features: FxHashMap<Feature, Sparse>,
    fingerprints: Vec<FxHashMap<Likeness, u64>>,
}

impl Draft {
    pub fn add(&mut self, place: usize, portrait: Portrait) {
        for (index, (feature, value)) in portrait.values.into_iter().enumerate() {
            let sparse = self.features.entry(feature).or_insert(Sparse {
                place: index,
                values: Vec::new(),
            });
            if value > 0 {
                sparse.values.push((self.places.len(), value));
            }
        }
        self.places.push(place);
        self.fingerprints.push(portrait.fingerprints);
    }

    pub fn finish(self) -> Table {
        let groups = self.groups();
        let order = groups.concat();
        let columns = self.columns(&order);
        let fingerprints = Vec::from_iter(order.iter().map(|&one| &self.fingerprints[one]));
        Table {
            places: order.iter().map(|&one| self.places[one]).collect(),
            rounds: rounds(&groups),
            trials: Trial::all(&columns),
            links: twins::links(&columns, &fingerprints),
            columns,
        }
    }

    /// The portraits, with twins together. Too many that are alike are a family, and not twins.
    fn groups(&self) -> Vec<Vec<usize>> {
        let kinds = [
            Likeness::Unsigned,
            Likeness::Counts(Topic::Degrees),
            Likeness::Counts(Topic::Text),
        ];
        let outline = |&one: &usize| kinds.iter().find_map(|by| self.fingerprints[one].get(by));
        let (total, mut groups) = (self.places.len(), Vec::new());
        for (outline, alike) in (0..total).into_group_map_by(outline) {
            if outline.is_some() && alike.len() <= (total / PARTS).max(2) {
                groups.push(alike);
            } else {
                groups.extend(alike.into_iter().map(|one| vec![one]));
            }
        }
        groups.sort_unstable();
        groups
    }

    fn columns(&self, order: &[usize]) -> Vec<Column> {
        let mut by_topic = BTreeMap::<Topic, Vec<_>>::new();
        for (feature, sparse) in &self.features {
            if sparse.values.len() >= FEWEST_APART {
                let features = by_topic.entry(feature.topic).or_default();
                features.push((feature, sparse));
            }
        }
        let mut columns = Vec::new();
        for mut features in by_topic.into_values() {
            features.sort_by_key(|&(feature, sparse)| (Reverse(sparse.values.len()), feature));
            features.truncate(MOST_FEATURES);
            // Of equal columns, the one with the plainest name stays.
            features.sort_by_key(|(_, sparse)| sparse.place);
            let mut seen = FxHashSet::default();
            for (feature, sparse) in features {
                let values = sparse.in_order(order);
                if varies(&values) && seen.insert(&sparse.values) {
                    let feature = feature.clone();
                    columns.push(Column { feature, values });
                }
            }
        }
        columns
    }
}

impl Sparse {
    fn in_order(&self, order: &[usize]) -> Vec<u64> {
        let mut dense = vec![0; order.len()];
        for &(portrait, value) in &self.values {
            dense[portrait] = value;
        }
        order.iter().map(|&portrait| dense[portrait]).collect()
    }
}

fn varies(values: &[u64]) -> bool {
    let runs = values.iter().sorted_unstable().dedup_with_count();
    let commonest = runs.map(|(count, _)| count).max().unwrap_or(0);
    values.len() - commonest >= FEWEST_APART
}

/// Rounds grow in proportion, so a rule is fitted only a logarithmic number of times.
fn rounds(groups: &[Vec<usize>]) -> Vec<Range<usize>> {
    let mut rounds: Vec<Range<usize>> = Vec::new();
    let mut end = 0;
    for group in groups {
        let start = end;
        end += group.len();
        match rounds.last_mut() {
            Some(last) if last.len() < last.start / PARTS => last.end = end,
            _ => rounds.push(start..end),
        }
    }
    rounds
}
