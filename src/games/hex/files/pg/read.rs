//! Reads the grid form, with neighbours and borders, and the graph form, with edges and terminals.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{NO_CELL, SIDES};
use crate::base::error::Result;
use crate::base::input::reader::{Reader, lines};
use crate::game::files::raw_graph::RawGraph;
use crate::game::{Player, Vertex};
use crate::games::hex::HEX;

pub(crate) fn recognises(text: &str) -> bool {
    lines(text).any(|line| line.eq_ignore_ascii_case("#positions"))
}

const KEYWORDS: &str = "positions neighbours startboarder endboarder edges source target \
                        blackinitials whiteinitials times blackturns \
                        blackwins whitewins distances unreachablepairs";

/// Each section's heading, and its lines as lists of names.
type Sections<'a> = FxHashMap<String, (&'a str, Vec<Vec<&'a str>>)>;

fn sections<'a>(reader: &Reader<'a>) -> Result<Sections<'a>> {
    let (mut sections, mut current) = (Sections::default(), String::new());
    let uncommented = lines(reader.text).filter_map(|line| line.split('%').next());
    for line in uncommented.map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(keyword) = line.strip_prefix('#') {
            current = keyword.trim().to_ascii_lowercase();
            current = current.replace("border", "boarder");
            if !KEYWORDS.split(' ').any(|known| known == current) {
                let cause = format!("`{line}` is not a section of a Hex position");
                return Err(reader.error(line, cause));
            }
            let earlier = sections.insert(current.clone(), (line, Vec::new()));
            if earlier.is_some() {
                return Err(reader.error(line, format!("the section `{line}` is given twice")));
            }
        } else {
            let section = sections
                .get_mut(&current)
                .ok_or_else(|| reader.expected(line, "a `#keyword` line"))?;
            reader.require_text(line, line)?;
            section.1.push(line.split_whitespace().collect());
        }
    }
    Ok(sections)
}

const GRID_FORM: [&str; 3] = ["neighbours", "startboarder", "endboarder"];
const GRAPH_FORM: [&str; 3] = ["edges", "source", "target"];

struct Position<'a, 'r> {
    reader: &'r Reader<'a>,
    sections: Sections<'a>,
    raw: RawGraph,
}

impl<'a> Position<'a, '_> {
    fn rows(&self, keyword: &str) -> &[Vec<&'a str>] {
        self.sections.get(keyword).map_or(&[], |(_, rows)| rows)
    }

    fn names(&self, keyword: &str) -> Vec<&'a str> {
        self.rows(keyword).concat()
    }

    fn cell(&self, name: &str) -> Result<Vertex> {
        self.raw.known(name).ok_or_else(|| {
            self.reader
                .error(name, format!("`{name}` is not among the #positions"))
        })
    }

    fn only_name(&self, keyword: &str) -> Result<&'a str> {
        match self.names(keyword)[..] {
            [only] => Ok(only),
            _ => Err(self.reader.error(
                self.sections[keyword].0,
                format!("`#{keyword}` takes exactly one name"),
            )),
        }
    }

    fn listed_edges(&self) -> Result<Vec<[Vertex; 2]>> {
        let edge = |row: &Vec<&str>| match row[..] {
            [a, b] => Ok([self.cell(a)?, self.cell(b)?]),
            _ => Err(self
                .reader
                .error(row[0], "an edge is a line with two names")),
        };
        self.rows("edges").iter().map(edge).collect()
    }

    /// Each edge once, and no loops.
    fn grid_edges(&self, terminals: [Vertex; 2]) -> Result<Vec<[Vertex; 2]>> {
        let mut edges = Vec::new();
        for row in self.rows("neighbours") {
            for other in &row[1..] {
                if *other != NO_CELL || self.raw.known(other).is_some() {
                    edges.push([self.cell(row[0])?, self.cell(other)?]);
                }
            }
        }
        for (terminal, border) in terminals.into_iter().zip(&GRID_FORM[1..]) {
            for cell in self.names(border) {
                edges.push([terminal, self.cell(cell)?]);
            }
        }
        let mut seen = FxHashSet::default();
        edges.retain(|&[a, b]| a != b && seen.insert([a.min(b), a.max(b)]));
        Ok(edges)
    }

    /// In a file with both forms, a change to one alone must not pass unseen.
    fn compare_forms(&self, edges: &[[Vertex; 2]], terminals: [Vertex; 2]) -> Result<()> {
        let as_set = |edges: &[[Vertex; 2]]| -> FxHashSet<[Vertex; 2]> {
            edges
                .iter()
                .filter(|[a, b]| a != b)
                .map(|&[a, b]| [a.min(b), a.max(b)])
                .collect()
        };
        if as_set(edges) == as_set(&self.grid_edges(terminals)?) {
            return Ok(());
        }
        let cause = "#edges, #source and #target differ from #neighbours and the borders; \
                     remove one of the two forms";
        Err(self.reader.error(self.sections["edges"].0, cause))
    }

    fn stones(&self, terminals: [Vertex; 2]) -> Result<Vec<(Vertex, Player)>> {
        let mut stones = Vec::new();
        for (keyword, owner) in [
            ("blackinitials", Player::BLUE),
            ("whiteinitials", Player::RED),
        ] {
            for cell in self.names(keyword) {
                stones.push((self.cell(cell)?, owner));
            }
        }
        // The terminals may be listed among Black's stones.
        stones.retain(|&(cell, owner)| owner == Player::RED || !terminals.contains(&cell));
        Ok(stones)
    }

    fn to_move(&self) -> Result<Option<Player>> {
        let times = self.names("times");
        let black_turns = FxHashSet::from_iter(self.names("blackturns"));
        let is_black: Vec<bool> = times
            .iter()
            .map(|time| black_turns.contains(time))
            .collect();
        if is_black.windows(2).any(|pair| pair[0] == pair[1]) {
            let cause = "the players do not take turns, so this is not Hex";
            return Err(self.reader.error(times[0], cause));
        }
        Ok(is_black.first().map(|&black| Player::winner(black)))
    }
}

pub(crate) fn read(reader: &mut Reader) -> Result<RawGraph> {
    let sections = sections(reader)?;
    let has_grid = sections.contains_key("neighbours");
    let has_graph = !has_grid || sections.contains_key("edges");
    let forms = [(GRID_FORM, has_grid), (GRAPH_FORM, has_graph)];
    let mut needed = forms
        .into_iter()
        .filter(|&(_, is_there)| is_there)
        .flat_map(|(keywords, _)| keywords);
    if let Some(missing) = needed.find(|keyword| !sections.contains_key(*keyword)) {
        let hint = "a Hex position has #neighbours and two borders, \
                    or #edges, #source and #target; winning sets are not read";
        let cause = format!("there is no section `#{missing}`; {hint}");
        return Err(reader.error(reader.end(), cause));
    }

    let mut position = Position {
        reader,
        sections,
        raw: RawGraph::default(),
    };
    for name in position.names("positions") {
        position.raw.vertex(name);
    }
    let [source, target] = if has_graph {
        [position.only_name("source")?, position.only_name("target")?]
    } else {
        SIDES
    };
    let terminals = [source, target].map(|name| position.raw.vertex(name));
    let edges = if has_graph {
        position.listed_edges()?
    } else {
        position.grid_edges(terminals)?
    };
    if has_graph && has_grid {
        position.compare_forms(&edges, terminals)?;
    }
    let stones = position.stones(terminals)?;
    let to_move = position.to_move()?;
    let times = position.names("times");
    let mut raw = position.raw;
    if !times.is_empty() && times.len() + stones.len() + 2 < raw.count() {
        let bound = times.len();
        let cause = format!("the bound of {bound} moves is ignored, and the whole game is played");
        reader.warn(times[0], cause);
    }
    raw.edges = edges;
    raw.vertex_stones = stones;
    raw.to_move = to_move;
    raw.own.game = Some(&HEX);
    raw.own.source = Some(source.to_owned());
    raw.own.target = Some(target.to_owned());
    Ok(raw)
}
