//! What an edge list says besides the ends: in named columns, in networkx's dictionaries, and in its first lines.

use rustc_hash::FxHashMap;

use super::heading::words;
use crate::base::error::{Error, Result, Setting};
use crate::base::input::rows::{is_comment, numbered_lines};
use crate::game::files::raw_graph::PART_FIELDS;

/// What a column, or a key in a dictionary, tells about an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Gephi's `Type`. Other files keep something else under that name.
    Type,
    Direction,
    /// Yes or no, and whether yes means an arc.
    Flag(bool),
    Multiplicity,
    Weight,
    Field(&'static str),
}

impl Meaning {
    pub fn of(name: &str) -> Option<Self> {
        let name = words(name).concat();
        Some(
            match name.trim_start_matches("edge").trim_start_matches("is") {
                "type" | "kind" => Self::Type,
                "direction" | "dir" => Self::Direction,
                "directed" | "oneway" => Self::Flag(true),
                "undirected" | "bidirectional" | "twoway" | "mutual" => Self::Flag(false),
                "multiplicity" => Self::Multiplicity,
                "weight" => Self::Weight,
                _ => Self::Field(PART_FIELDS.into_iter().find(|field| *field == name)?),
            },
        )
    }

    /// Whether this value makes the edge an arc, if it says. An error if it changes the graph in some other way.
    pub fn direction(self, value: &str) -> Result<Option<bool>, String> {
        Ok(match (self, value.to_ascii_lowercase().as_str()) {
            (_, "") => None,
            (Self::Type | Self::Direction, "undirected" | "mutual") => Some(false),
            (Self::Type | Self::Direction, "directed") => Some(true),
            (Self::Direction, "both" | "none") => Some(false),
            (Self::Direction, "forward") => Some(true),
            (Self::Flag(is_arc), "true" | "yes" | "1" | "1.0" | "directed") => Some(is_arc),
            (Self::Flag(is_arc), "false" | "no" | "0" | "0.0") => Some(!is_arc),
            (Self::Flag(_), "undirected") => Some(false),
            (Self::Direction, _) => {
                return Err(format!(
                    "a direction is directed or undirected, not `{value}`"
                ));
            }
            (Self::Flag(_), _) => {
                return Err(format!(
                    "whether an edge is directed is true or false, not `{value}`"
                ));
            }
            (Self::Multiplicity, count) if count.parse() != Ok(1.0) => {
                return Err(format!(
                    "a multiplicity of {value} is not read; give each edge a row of its own"
                ));
            }
            _ => None,
        })
    }
}

/// The entries of a Python dictionary, without its braces. Nested values stay whole.
fn entries(dictionary: &str) -> Vec<(Meaning, &str)> {
    let mut quote = None;
    let mut is_escaped = false;
    let mut depth = 0;
    let ends_entry = |c: char| {
        match (quote, c) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = Some(open).filter(|&open| open != c),
            (None, '\'' | '"') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, _) => return c == ',' && depth == 0,
        }
        false
    };
    let bare = |text| str::trim_matches(text, [' ', '\'', '"']);
    let pairs = dictionary
        .split(ends_entry)
        .filter_map(|entry| entry.split_once(':'));
    pairs
        .filter_map(|(key, value)| Some((Meaning::of(bare(key))?, bare(value))))
        .collect()
}

/// A line's front, and the inside of the dictionary that ends it.
fn split_dictionary(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_end().strip_suffix('}')?;
    line.match_indices('{').find_map(|(at, _)| {
        let front = line[..at].strip_suffix([' ', '\t', ',', ';', '|'])?;
        let inside = &line[at + 1..];
        (inside.is_empty() || inside.starts_with(['\'', '"'])).then_some((front, inside))
    })
}

pub(super) type Dictionaries<'a> = FxHashMap<usize, Vec<(Meaning, &'a str)>>;

/// The text without networkx's dictionaries, whose commas and quotes would split its rows, and those by their line.
pub(super) fn take_dictionaries(text: &str) -> (String, Dictionaries<'_>) {
    let mut table = String::new();
    let mut dictionaries = Dictionaries::default();
    for (number, line) in numbered_lines(text) {
        match split_dictionary(line) {
            Some((front, inside)) if !is_comment(line.trim()) => {
                dictionaries.insert(number, entries(inside));
                table.push_str(front);
            }
            _ => table.push_str(line),
        }
        table.push('\n');
    }
    (table, dictionaries)
}

/// Whether the graph is directed, if a comment at the top says so in the way of KONECT or SNAP.
pub(super) fn declared_direction(text: &str) -> Result<Option<bool>> {
    let filled = numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
    for (number, line) in filled.take_while(|(_, line)| is_comment(line.trim())) {
        let refuse = |cause: &str| Err(Error::new(cause).on_line(number));
        match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["%", "sym", ..] | ["#", "Undirected", "graph" | "graph:"] => return Ok(Some(false)),
            ["%", "asym", ..] | ["#", "Directed", "graph" | "graph:"] => return Ok(Some(true)),
            ["%", "bip", ..] => {
                return refuse("a bipartite list numbers its two sides apart, which is not read");
            }
            ["%%MatrixMarket", ..] => {
                return Err(Error::new("this is no edge list")
                    .advise("use {} matrix-market", [Setting::InputFormat])
                    .on_line(number));
            }
            _ => {}
        }
    }
    Ok(None)
}
