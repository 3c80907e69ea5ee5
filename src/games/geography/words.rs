//! A list of words as a geography graph: an arc runs to each other word that begins with the last letter.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::error::Result;
use crate::base::input::reader::{Reader, folded, lines};
use crate::base::input::rows::is_comment;
use crate::game::Vertex;
use crate::game::files::raw_graph::RawGraph;
use crate::games::geography::GEOGRAPHY;

/// The entries of a line. A separator between quotes is part of a word.
fn entries(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let separates = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && [',', ';', '\t', '、', '，'].contains(&c)
    };
    line.split(separates)
        .map(str::trim)
        .filter(|entry| !entry.trim_matches('"').is_empty())
        .collect()
}

fn words<'a>(reader: &Reader<'a>) -> Result<Vec<&'a str>> {
    let rows: Vec<Vec<&str>> = lines(reader.text)
        .filter(|line| !line.starts_with('#') && !is_comment(line))
        .map(entries)
        .collect();
    let singles = rows.iter().filter(|row| row.len() == 1).count();
    if let Some(row) = rows
        .iter()
        .find(|row| row.len() > 1)
        .filter(|_| 2 * singles > rows.len())
    {
        return Err(reader.error(
            row[0],
            "this line may be one word or several; put quotes round it, or split it",
        ));
    }
    Ok(match rows.concat()[..] {
        [only] if !only.starts_with('"') => only.split_whitespace().collect(),
        ref words => words
            .iter()
            .map(|word| word.trim_matches('"').trim())
            .collect(),
    })
}

pub(crate) fn read(reader: &mut Reader) -> Result<RawGraph> {
    let words = words(reader)?;
    let (mut raw, mut seen, mut last_letters) =
        (RawGraph::default(), FxHashSet::default(), Vec::new());
    let mut beginning_with: FxHashMap<char, Vec<Vertex>> = FxHashMap::default();
    for word in words {
        let plain = folded(word);
        let mut letters = plain.chars().filter(|letter| letter.is_alphabetic());
        let first = letters.next().filter(|_| !word.contains('\u{fffd}'));
        let first = first.ok_or_else(|| {
            reader.error(
                word,
                format!("`{word}` has no letter, or is not UTF-8 or UTF-16"),
            )
        })?;
        let last = letters.next_back().unwrap_or(first);
        if seen.insert(plain) {
            beginning_with
                .entry(first)
                .or_default()
                .push(raw.vertex(word));
            last_letters.push(last);
        } else {
            reader.warn(word, format!("`{word}` is listed twice, and counts once"));
        }
    }
    let followers = |letter: &char| beginning_with.get(letter).map_or(&[][..], Vec::as_slice);
    reader.admit(
        reader.end(),
        last_letters
            .iter()
            .map(|letter| followers(letter).len())
            .sum(),
        "arcs",
    )?;
    for (word, letter) in (0..).zip(&last_letters) {
        raw.edges.extend(
            followers(letter)
                .iter()
                .filter(|&&next| next != word)
                .map(|&next| [word, next]),
        );
    }
    raw.is_directed = Some(true);
    raw.own.game = Some(&GEOGRAPHY);
    Ok(raw)
}
