//! What every game's `.pg` files share: sections of names, the players' turns, and names for cells.
//!
//! The format is that of Q-sage and the positional-games encoders. Black is the first player.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::error::Result;
use crate::base::input::reader::{Reader, is_garbled, lines};
use crate::game::{LabelledGame, Player, Vertex};

/// Q-sage's word for a missing neighbour.
pub(crate) const NO_CELL: &str = "na";

/// The sections that hold each player's stones.
pub(crate) const INITIALS: [&str; 2] = ["blackinitials", "whiteinitials"];

pub(crate) fn recognises(text: &str) -> bool {
    lines(text).any(|line| line.eq_ignore_ascii_case("#positions"))
}

fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    let lines = lines(text).filter_map(|line| line.split('%').next());
    lines.map(str::trim).filter(|line| !line.is_empty())
}

fn keyword(line: &str) -> Option<String> {
    let word = line.strip_prefix('#')?.trim().to_ascii_lowercase();
    Some(word.replace("border", "boarder"))
}

/// The keyword of each section.
pub(crate) fn keywords(text: &str) -> impl Iterator<Item = String> {
    uncommented(text).filter_map(keyword)
}

/// Each section's heading, and its lines as lists of names.
pub(crate) struct Sections<'a>(FxHashMap<String, (&'a str, Vec<Vec<&'a str>>)>);

impl<'a> Sections<'a> {
    /// `known` lists the keywords that `subject` may have.
    pub fn read(reader: &Reader<'a>, known: &str, subject: &str) -> Result<Self> {
        let (mut sections, mut current) = (Self(FxHashMap::default()), String::new());
        for line in uncommented(reader.text) {
            if let Some(keyword) = keyword(line) {
                current = keyword;
                if !known.split(' ').contains(&current.as_str()) {
                    let cause = format!("`{line}` is not a section of {subject}");
                    return Err(reader.error(line, cause));
                }
                let earlier = sections.0.insert(current.clone(), (line, Vec::new()));
                if earlier.is_some() {
                    return Err(reader.error(line, format!("the section `{line}` is given twice")));
                }
            } else {
                let section = sections.0.get_mut(&current);
                let section = section.ok_or_else(|| reader.expected(line, "a `#keyword` line"))?;
                reader.require_text(line, line)?;
                section.1.push(line.split_whitespace().collect());
            }
        }
        Ok(sections)
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.0.contains_key(keyword)
    }

    /// The line that opens a section, which must be there.
    pub fn heading(&self, keyword: &str) -> &'a str {
        self.0[keyword].0
    }

    pub fn rows(&self, keyword: &str) -> &[Vec<&'a str>] {
        self.0.get(keyword).map_or(&[], |(_, rows)| rows)
    }

    pub fn names(&self, keyword: &str) -> Vec<&'a str> {
        self.rows(keyword).concat()
    }

    /// Who has the first turn, if there is one. `game` is what the file is taken for.
    pub fn to_move(&self, reader: &Reader, game: &str) -> Result<Option<Player>> {
        let times = self.names("times");
        let black_turns = FxHashSet::from_iter(self.names("blackturns"));
        let is_black = times.iter().map(|time| black_turns.contains(time));
        if is_black.clone().tuple_windows().any(|(a, b)| a == b) {
            let cause = format!("the players do not take turns, so this is not {game}");
            return Err(reader.error(times[0], cause));
        }
        Ok(is_black.map(Player::winner).next())
    }

    /// Warns if the turns run out before the free cells do.
    pub fn warn_of_bound(&self, reader: &mut Reader, free_cells: usize) {
        let times = self.names("times");
        if (1..free_cells).contains(&times.len()) {
            let bound = times.len();
            let cause =
                format!("the bound of {bound} moves is ignored, and the whole game is played");
            reader.warn(times[0], cause);
        }
    }
}

/// Writes `#times` and `#blackturns`. There is one turn at least, to say who is to move.
pub(crate) fn write_turns(
    free_cells: usize,
    to_move: Player,
    out: &mut dyn Write,
) -> io::Result<()> {
    let times = |first: usize, step| {
        let times = (first..=free_cells.max(1)).step_by(step);
        times.map(|time| format!("t{time}")).join(" ")
    };
    writeln!(out, "#times\n{}", times(1, 1))?;
    writeln!(out, "#blackturns\n{}", times(1 + to_move.index(), 2))
}

/// A label serves as its cell's name if it is one word that no earlier cell has.
pub(crate) fn cell_names(labelled: &LabelledGame) -> Vec<String> {
    let is_word = |name: &String| {
        let is_special = |c: char| c.is_whitespace() || c.is_control() || "#%".contains(c);
        !name.is_empty() && name != NO_CELL && !name.contains(is_special) && !is_garbled(name)
    };
    let mut taken = FxHashSet::default();
    let label = |vertex| {
        labelled
            .labels
            .as_ref()
            .map(|labels| labels.of(vertex))
            .filter(is_word)
    };
    let vertices = 0..labelled.game.num_vertices() as Vertex;
    let labels = vertices
        .map(|vertex| label(vertex).filter(|name| taken.insert(name.clone())))
        .collect_vec();
    let made_up = |vertex| {
        let mut name = format!("v{vertex}");
        while taken.contains(&name) {
            name.push('x');
        }
        name
    };
    labels
        .into_iter()
        .enumerate()
        .map(|(vertex, label)| label.unwrap_or_else(|| made_up(vertex)))
        .collect()
}
