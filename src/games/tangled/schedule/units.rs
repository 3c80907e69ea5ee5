//! The units of A and B, and what a schedule's comments and titles say of them.

use itertools::Itertools;

/// How many of each unit make a GHz.
const FREQUENCIES: [([&str; 2], f64); 5] = [
    (["thz", "terahertz"], 1e-3),
    (["ghz", "gigahertz"], 1.0),
    (["mhz", "megahertz"], 1e3),
    (["khz", "kilohertz"], 1e6),
    (["hz", "hertz"], 1e9),
];
pub(super) const OTHER_UNITS: [&str; 12] = [
    "j", "joule", "joules", "k", "mk", "kelvin", "ev", "mev", "uev", "µev", "μev", "rad",
];

/// A line with no other words than these and a unit can only be about A and B.
const PLAIN_WORDS: &str = "a all and are b both energies energy frequencies frequency given h in is \
    note of s schedule the unit units values";

/// How many of the unit with this lower-case name make a GHz.
pub(super) fn frequency(word: &str) -> Option<f64> {
    FREQUENCIES
        .into_iter()
        .find(|(names, _)| names.contains(&word))
        .map(|(_, per_gigahertz)| per_gigahertz)
}

/// What a comment or a title says of the unit of A and B.
pub(super) enum Remark {
    Nothing,
    /// The name of the unit of both, in lower case.
    Unit(String),
    /// It has a unit other than GHz, which may be that of something else.
    Unclear,
}

impl Remark {
    pub fn of(line: &str) -> Self {
        let line = line.to_lowercase();
        let words = line
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect_vec();
        let has = |word: &str| words.contains(&word);
        let is_unit = |word: &str| frequency(word).is_some() || OTHER_UNITS.contains(&word);
        let is_plain = |word: &str| PLAIN_WORDS.split(' ').contains(&word);

        let mut units = words.iter().copied().filter(|word| is_unit(word));
        if let Ok(unit) = units.all_equal_value() {
            let is_statement =
                has("a") == has("b") && words.iter().all(|&word| word == unit || is_plain(word));
            let is_title =
                words.ends_with(&["schedule", unit]) || words.ends_with(&["schedule", "in", unit]);
            if is_statement || is_title {
                return Self::Unit(unit.to_owned());
            }
        }

        // `5 kHz` is a quantity, and a `J` or a `K` may be anything unless a word introduces it.
        let is_quantity = |before: &str, word: &str| {
            before.parse::<f64>().is_ok()
                && line.contains(&format!("{before} {word}"))
                && !(has("unit") || has("units"))
        };
        let may_be_meant = |(before, word): (&str, &str)| match frequency(word) {
            Some(per_gigahertz) => per_gigahertz != 1.0 && !is_quantity(before, word),
            None => is_unit(word) && ["in", "unit", "units", "a", "b", "s"].contains(&before),
        };
        let mut pairs = [""]
            .into_iter()
            .chain(words.iter().copied())
            .tuple_windows();
        if pairs.any(may_be_meant) {
            Self::Unclear
        } else {
            Self::Nothing
        }
    }
}
