//! For each condition of each checker, a forged proof that only that condition catches.
//!
//! A condition is a call of `require`, and is known by its words. The tests read them out of the
//! source, so a new condition fails here until it has a forgery.

mod games;
mod normal_form;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::base::refusal::Refusal;
use crate::base::refusal::waiver::{FAILED, WAIVED};

/// The last string among the arguments of the call whose opening bracket has just been passed.
fn last_string(arguments: &str) -> &str {
    let (mut depth, mut last, mut rest) = (1, "", arguments);
    while depth > 0 {
        let (before, after) = rest.split_at(rest.find(['(', ')', '"']).expect("the call ends") + 1);
        rest = after;
        match before.as_bytes()[before.len() - 1] {
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ => (last, rest) = after.split_once('"').expect("the string ends"),
        }
    }
    last
}

/// The words of every condition in the checkers below these places in the source.
fn conditions(places: &[&str]) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    let files = places.iter().flat_map(|place| {
        walkdir::WalkDir::new(format!("{}/src/{place}", env!("CARGO_MANIFEST_DIR")))
    });
    for file in files
        .map(Result::unwrap)
        .filter(|file| file.file_type().is_file())
    {
        let source = std::fs::read_to_string(file.path()).unwrap();
        if !source.contains("base::refusal") {
            continue;
        }
        for opening in ["require(", "require_that(", ".ok_or("] {
            for (at, _) in source.match_indices(opening) {
                let words = last_string(&source[at + opening.len()..]);
                assert!(all.insert(words.to_owned()), "two conditions say `{words}`");
            }
        }
    }
    all
}

/// What becomes of a forgery once one condition is switched off.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Accepted,
    /// The condition keeps the checker from looking at something that is not there.
    Crashes,
    Refused,
}

fn without(condition: &str, check: impl FnOnce() -> Result<(), Refusal>) -> Fate {
    WAIVED.set(condition.to_owned());
    let checked = catch_unwind(AssertUnwindSafe(check));
    WAIVED.take();
    checked.map_or(Fate::Crashes, |checked| {
        if checked.is_ok() {
            Fate::Accepted
        } else {
            Fate::Refused
        }
    })
}

/// The conditions that fail: none, or one and those that it is a part of.
fn failing(
    check: impl FnOnce() -> Result<(), Refusal>,
) -> (Result<(), Refusal>, Vec<&'static str>) {
    FAILED.take();
    (check(), FAILED.take())
}
