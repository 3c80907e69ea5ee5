//! What an edge list says besides the ends: in named columns, and in networkx's dictionaries.

use rustc_hash::FxHashMap;

use super::heading::words;
use crate::base::input::rows::{is_comment, numbered_lines};
use crate::game::files::raw_graph::PART_FIELDS;

/// What a column, or a key in a dictionary, tells about an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A `type` or a `kind`, under which some files keep a direction and others something else.
    Type,
    /// A type that must be a direction, as in Gephi.
    GephiType,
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

    /// A column of types is Gephi's if it has Gephi's spelling, or a direction in any cell.
    pub fn of_column<'a>(name: &str, mut cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let is_direction = |cell: &str| matches!(Self::Type.direction(cell), Ok(Some(_)));
        match Self::of(name)? {
            Self::Type if name == "Type" || cells.any(is_direction) => Some(Self::GephiType),
            meaning => Some(meaning),
        }
    }

    /// Whether this value makes the edge an arc, if it says. An error if it changes the graph in some other way.
    pub fn direction(self, value: &str) -> Result<Option<bool>, String> {
        const RENAME: &str = "if its column or key means something else, rename it";
        Ok(match (self, value.to_ascii_lowercase().as_str()) {
            (_, "") => None,
            (Self::Type | Self::GephiType | Self::Direction, "undirected" | "mutual") => {
                Some(false)
            }
            (Self::Type | Self::GephiType | Self::Direction, "directed") => Some(true),
            (Self::Direction, "both" | "none") => Some(false),
            (Self::Direction, "forward") => Some(true),
            (Self::Flag(is_arc), "true" | "yes" | "1" | "1.0" | "directed") => Some(is_arc),
            (Self::Flag(is_arc), "false" | "no" | "0" | "0.0") => Some(!is_arc),
            (Self::Flag(_), "undirected") => Some(false),
            (Self::GephiType, _) => {
                return Err(format!(
                    "an edge's type is Directed or Undirected, not `{value}`; {RENAME}"
                ));
            }
            (Self::Direction, _) => {
                return Err(format!(
                    "a direction is directed or undirected, not `{value}`; {RENAME}"
                ));
            }
            (Self::Flag(_), _) => {
                return Err(format!(
                    "whether an edge is directed is true or false, not `{value}`; {RENAME}"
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
