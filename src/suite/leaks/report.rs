//! Scores every guess, and says what the scores show.

use itertools::{Itertools, iproduct};
use serde::{Serialize, Serializer};

use super::chance::Bets;
use super::portrait::Topic;
use super::table::Table;
use crate::base::error::Error;

/// What the guesses show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// A guess beats chance.
    Leak,
    /// None does. A guess that was not tried still might, and so might a weak one on more instances.
    NoneFound,
    /// None does, but there are so few instances of an answer that even a perfect guess might not.
    TooFew,
    /// None does, but some files could not be read as formulas or games.
    Unread,
}

/// How a guess gets from what it looks at to an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// One answer for low values, and the other for high ones.
    Threshold,
    /// The commoner answer among instances with the same value.
    Value,
    /// The same by the value's parity, or by a higher bit if the parity never varies.
    Parity,
    /// The answer of an instance that is alike.
    SameAnswer,
    /// The opposite of that.
    OppositeAnswer,
}

/// One way to guess the answers, and how well it did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// The rule as it fits all the instances, in words that may change between releases.
    pub words: String,
    /// What it looks at.
    pub topic: Topic,
    /// What kind of rule it is.
    pub method: Method,
    /// On how many instances it ventured an answer. It had not been fitted to any of them.
    pub tested: usize,
    /// On how many of those it was right.
    pub right: usize,
    /// The one over the other, or 0 if it was never tested.
    pub accuracy: f64,
    /// A p-value that allows for all the guesses: random answers give any guess one so low at most this often.
    pub p_value: f64,
    /// Whether its accuracy is above chance, with a p-value of at most [`Report::RISK`].
    pub beats_chance: bool,
}

/// How much of the collection the guesses could see.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The instances that were read as formulas.
    pub formulas: usize,
    /// Those that were read as games.
    pub games: usize,
    /// The games off which clauses could be read, so that they have a formula's features too.
    pub games_with_clauses: usize,
    /// The instances whose bare matrix was not decided within its steps.
    pub undecided_matrices: usize,
    /// The instances that were left out, because their answers are unknown.
    pub unknown_answers: usize,
    /// An error for each file that is neither. Only its name, place and text were looked at.
    #[serde(serialize_with = "messages")]
    pub unread: Vec<Error>,
}

fn messages<S: Serializer>(errors: &[Error], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(errors.iter().map(Error::to_string))
}

/// The result of [`find`](super::find).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What the guesses show.
    pub verdict: Verdict,
    /// The instances whose answers are known.
    pub instances: usize,
    /// How many of those are true.
    pub true_instances: usize,
    /// The accuracy of always giving the commoner answer.
    pub chance: f64,
    /// About the least accuracy at which any guess that answers throughout would beat chance.
    pub noticeable: Option<f64>,
    /// How much of the collection the guesses could see.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// Every guess, the most convincing first.
    pub guesses: Vec<Guess>,
}

impl Report {
    /// At most this share of suites with random answers are said to leak.
    pub const RISK: f64 = 0.01;

    /// `answers` are in the order of the table's rows.
    pub(super) fn new(table: &Table, answers: &[bool], coverage: Coverage) -> Self {
        let instances = answers.len();
        let true_instances = answers.iter().filter(|&&answer| answer).count();
        let chance = true_instances.max(instances - true_instances) as f64 / instances as f64;
        let bets = Bets::new(answers);
        let mut scored = score_all(table, answers, &bets);

        // The risk is split evenly among the topics, and then among each topic's guesses.
        let per_topic = scored.iter().counts_by(|(guess, _)| guess.topic);
        let handicap = |guesses: usize| ((per_topic.len() * guesses).max(1) as f64).ln();
        for (guess, evidence) in &mut scored {
            *evidence -= handicap(per_topic[&guess.topic]);
            guess.p_value = (-*evidence).exp().min(1.0);
            guess.beats_chance = guess.p_value <= Self::RISK && guess.accuracy > chance;
        }
        scored.sort_by(|(a, of_a), (b, of_b)| {
            (b.beats_chance.cmp(&a.beats_chance)).then(of_b.total_cmp(of_a))
        });
        let guesses = scored.into_iter().map(|(guess, _)| guess).collect_vec();

        let greatest_handicap = handicap(per_topic.values().copied().max().unwrap_or(0));
        let noticeable = bets.least_noticeable(greatest_handicap - Self::RISK.ln(), chance);
        let verdict = if guesses.iter().any(|guess| guess.beats_chance) {
            Verdict::Leak
        } else if noticeable.is_none() {
            Verdict::TooFew
        } else if !coverage.unread.is_empty() {
            Verdict::Unread
        } else {
            Verdict::NoneFound
        };
        Self {
            verdict,
            instances,
            true_instances,
            chance,
            noticeable,
            coverage,
            guesses,
        }
    }
}

/// Each guess with its evidence, before any allowance for the other guesses.
fn score_all(table: &Table, answers: &[bool], bets: &Bets) -> Vec<(Guess, f64)> {
    let score = |topic, method, words, guesses: Vec<Option<bool>>| {
        let tested = guesses.iter().flatten().count();
        let is_right = |&(&guess, &answer): &(&Option<bool>, &bool)| guess == Some(answer);
        let right = guesses.iter().zip(answers).filter(is_right).count();
        let guess = Guess {
            words,
            topic,
            method,
            tested,
            right,
            accuracy: right as f64 / tested.max(1) as f64,
            p_value: 1.0,
            beats_chance: false,
        };
        (guess, bets.evidence(&guesses))
    };
    let by_rules = table.trials.iter().map(|trial| {
        let feature = &table.columns[trial.column].feature;
        let (guesses, words) = trial.run(feature, &table.rounds, answers);
        score(feature.topic, trial.method(), words, guesses)
    });
    let by_twins = iproduct!(&table.links, [false, true]).map(|(link, is_opposite)| {
        let relation = if is_opposite { "opposite" } else { "answer" };
        let words = format!("the {relation} of {}", link.in_words());
        let guesses = link.guesses(answers, is_opposite);
        score(Topic::Twins, link.method(is_opposite), words, guesses)
    });
    by_rules.chain(by_twins).collect()
}
