//! All that the guesses may know of one instance.

use std::hash::{BuildHasher, Hash};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

/// What a guess looks at. Each topic has an equal share of the risk of a false alarm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// The file's name, with its subfolders.
    Name,
    /// Its place among the others.
    Place,
    /// The numbers of variables, clauses, vertices, edges, stones and the like.
    Sizes,
    /// Pure and unit literals.
    Literals,
    /// Whether the clauses can be satisfied, with the quantifiers left out.
    Matrix,
    /// How often variables occur with each sign.
    Signs,
    /// Clauses and their sets of variables, by length, signs and quantifiers.
    Clauses,
    /// How many variables or vertices have each degree.
    Degrees,
    /// What lies next to the vertices of a game.
    Neighbourhoods,
    /// The file's length, its characters, and the words at both its ends.
    Text,
    /// The answer of another instance that is alike.
    Twins,
}

/// A number that every instance has. It is 0 where a portrait does not give it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Feature {
    pub topic: Topic,
    pub words: String,
    /// Whether the words are a statement, which has the value 1 where it holds.
    pub is_statement: bool,
}

/// A respect in which two instances can be alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Likeness {
    /// They have the same counts of this topic.
    Counts(Topic),
    /// Their clauses look the same if signs are ignored.
    Unsigned,
    /// Their graphs look the same around each vertex.
    Graph,
    /// They come together when the files are taken two by two.
    Pair,
}

#[derive(Default)]
pub(super) struct Portrait {
    /// Plainer features come first.
    pub values: Vec<(Feature, u64)>,
    /// Instances are alike where their fingerprints are equal.
    pub fingerprints: FxHashMap<Likeness, u64>,
}

impl Portrait {
    fn add(&mut self, feature: Feature, value: u64) {
        if value > 0 {
            let counts = Likeness::Counts(feature.topic);
            let sum = self.fingerprints.entry(counts).or_default();
            *sum = sum.wrapping_add(fingerprint((&feature.words, value)));
        }
        self.values.push((feature, value));
    }

    pub fn measure(&mut self, topic: Topic, words: impl Into<String>, value: u64) {
        let feature = Feature {
            topic,
            words: words.into(),
            is_statement: false,
        };
        self.add(feature, value);
    }

    pub fn count(&mut self, topic: Topic, things: &str, count: usize) {
        self.measure(topic, format!("the number of {things}"), count as u64);
    }

    pub fn state(&mut self, topic: Topic, words: impl Into<String>, holds: bool) {
        let feature = Feature {
            topic,
            words: words.into(),
            is_statement: true,
        };
        self.add(feature, holds.into());
    }

    /// Counts the things in each class. `name` gives the plural for a class's things.
    pub fn histogram<C: Hash + Ord>(
        &mut self,
        topic: Topic,
        classes: impl IntoIterator<Item = C>,
        name: impl Fn(&C) -> String,
    ) {
        // A large random graph has nearly as many classes as vertices.
        const MOST_CLASSES: usize = 200;
        let mut counts = FxHashMap::<C, usize>::default();
        for class in classes {
            *counts.entry(class).or_default() += 1;
        }
        for (class, count) in counts.into_iter().k_smallest(MOST_CLASSES) {
            self.count(topic, &name(&class), count);
        }
    }
}

/// A hash whose bits are mixed well enough that a sum of them stands for a multiset.
pub(super) fn fingerprint(value: impl Hash) -> u64 {
    let mut word = FxBuildHasher.hash_one((1u8, value));
    for _ in 0..2 {
        word = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    word ^ word >> 32
}

/// The same for the same fingerprints in any order.
pub(super) fn multiset(fingerprints: impl IntoIterator<Item = u64>) -> u64 {
    fingerprint(fingerprints.into_iter().fold(0, u64::wrapping_add))
}

/// A count for naming a class, where all large counts are one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Few(u8);

impl Few {
    const MANY: u8 = 12;

    pub fn of(count: usize) -> Self {
        Self(count.min(Self::MANY.into()) as u8)
    }
}

impl std::fmt::Display for Few {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let more = if self.0 == Self::MANY { "+" } else { "" };
        write!(f, "{}{more}", self.0)
    }
}
