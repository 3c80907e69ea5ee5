//! The features of a file that need no parsing: its name, its place and its text.

use itertools::Itertools;

use super::portrait::{Likeness, Portrait, Topic};

/// How many characters at each end of a text are searched for words.
const END_LENGTH: usize = 400;
/// How many numbers, and how many characters of a name, are taken one by one from each end.
const FROM_EACH_END: usize = 12;

pub(super) fn of_name(name: &str, portrait: &mut Portrait) {
    let (topic, letters) = (Topic::Name, name.chars().collect_vec());
    of_words(topic, "the name", name, portrait);
    portrait.count(topic, "characters in the name", letters.len());
    for (index, number) in numbers(name).rev().take(FROM_EACH_END).enumerate() {
        let words = format!("number {} from the end of the name", index + 1);
        portrait.measure(topic, words, number);
    }
    let counted = |letter: &char| format!("characters `{letter}` in the name");
    portrait.histogram(topic, letters.iter().copied(), counted);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let ends = stem.chars().zip(stem.chars().rev());
    for (place, (early, late)) in (1..=FROM_EACH_END).zip(ends) {
        let words = format!("character {place} of the name is `{early}`");
        portrait.state(topic, words, true);
        let words = format!("character {place} from the end of the name's stem is `{late}`");
        portrait.state(topic, words, true);
    }
}

/// Both places count from 0. They differ if a manifest lists the files in an order of its own.
pub(super) fn of_place(by_name: usize, as_listed: usize, portrait: &mut Portrait) {
    for (order, place) in [("order of name", by_name), ("the listing", as_listed)] {
        let (words, place) = (format!("the file's place in {order}"), place as u64 + 1);
        portrait.measure(Topic::Place, words.as_str(), place);
        for period in 3..=6 {
            let words = format!("{words}, modulo {period},");
            portrait.measure(Topic::Place, words, place % period);
        }
    }
    let pair = by_name as u64 / 2;
    portrait.fingerprints.insert(Likeness::Pair, pair);
}

pub(super) fn of_text(text: &str, portrait: &mut Portrait) {
    let topic = Topic::Text;
    portrait.count(topic, "bytes in the file", text.len());
    let mut counts = [0; 256];
    for byte in text.bytes() {
        counts[usize::from(byte)] += 1;
    }
    portrait.count(topic, "lines in the file", counts[usize::from(b'\n')]);
    for (byte, count) in (0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0) {
        let things = format!("characters `{}` in the file", byte.escape_ascii());
        portrait.count(topic, &things, count);
    }
    let head: String = text.chars().take(END_LENGTH).collect();
    of_words(topic, "the start of the file", &head, portrait);
    let tail_start = text.char_indices().rev().take(END_LENGTH).last();
    let tail = &text[tail_start.map_or(0, |(at, _)| at)..];
    of_words(topic, "the end of the file", tail, portrait);
    for (index, number) in numbers(tail).rev().take(FROM_EACH_END).enumerate() {
        let words = format!("number {} from the end of the file", index + 1);
        portrait.measure(topic, words, number);
    }
}

fn of_words(topic: Topic, whole: &str, text: &str, portrait: &mut Portrait) {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    for word in words.filter(|word| !word.is_empty()).unique() {
        portrait.state(topic, format!("{whole} has the word `{word}`"), true);
    }
    for (index, number) in numbers(text).take(FROM_EACH_END).enumerate() {
        portrait.measure(topic, format!("number {} in {whole}", index + 1), number);
    }
}

/// A number that is too long keeps its last digits, and so its parity.
fn numbers(text: &str) -> impl DoubleEndedIterator<Item = u64> {
    const MOST_DIGITS: usize = 18;
    let runs = text.split(|letter: char| !letter.is_ascii_digit());
    runs.filter_map(|run| run[run.len().saturating_sub(MOST_DIGITS)..].parse().ok())
}
