//! A list of words as a geography graph: an arc runs to each other word that begins with the last letter.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::reader::{Reader, lines};
use super::sketch::Sketch;
use crate::error::Result;
use crate::game::{Kind, Vertex};

/// The same for every letter case and every way of composing accents. Through upper case, ς meets σ.
pub(super) fn folded(word: &str) -> String {
    word.nfc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

pub(super) fn read(reader: &mut Reader) -> Result<Sketch> {
    let entries = lines(reader.text)
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| line.split([',', ';', '\t', '、', '，']));
    let mut words: Vec<&str> =
        entries.map(|entry| entry.trim().trim_matches('"').trim()).filter(|word| !word.is_empty()).collect();
    if let [only] = words[..] {
        words = only.split_whitespace().collect();
    }
    let (mut sketch, mut seen, mut last_letters) = (Sketch::default(), FxHashSet::default(), Vec::new());
    let mut beginning_with: FxHashMap<char, Vec<Vertex>> = FxHashMap::default();
    for word in words {
        let plain = folded(word);
        let mut letters = plain.chars().filter(|letter| letter.is_alphabetic());
        let first = letters.next().filter(|_| !word.contains('\u{fffd}'));
        let first =
            first.ok_or_else(|| reader.error(word, format!("`{word}` has no letter, or is not UTF-8 or UTF-16")))?;
        let last = letters.next_back().unwrap_or(first);
        if seen.insert(plain) {
            beginning_with.entry(first).or_default().push(sketch.vertex(word));
            last_letters.push(last);
        } else {
            reader.warn(word, format!("`{word}` is listed twice, and counts once"));
        }
    }
    let followers = |letter: &char| beginning_with.get(letter).map_or(&[][..], Vec::as_slice);
    reader.admit(reader.end(), last_letters.iter().map(|letter| followers(letter).len()).sum(), "arcs")?;
    for (word, letter) in (0..).zip(&last_letters) {
        sketch.edges.extend(followers(letter).iter().filter(|&&next| next != word).map(|&next| [word, next]));
    }
    (sketch.is_directed, sketch.own.game) = (Some(true), Some(Kind::Geography));
    Ok(sketch)
}
