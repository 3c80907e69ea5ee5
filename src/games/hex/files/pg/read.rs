//! Reads the grid form, with neighbours and borders, and the graph form, with edges and terminals.

use rustc_hash::FxHashSet;

use super::SIDES;
use crate::base::error::Result;
use crate::base::input::reader::Reader;
use crate::game::files::pg::{NO_CELL, Sections};
use crate::game::files::raw_graph::RawGraph;
use crate::game::{Player, Vertex};
use crate::games::hex::HEX;

const KEYWORDS: &str = "positions neighbours startboarder endboarder edges source target \
                        blackinitials whiteinitials times blackturns \
                        blackwins whitewins distances unreachablepairs";

const GRID_FORM: [&str; 3] = ["neighbours", "startboarder", "endboarder"];
const GRAPH_FORM: [&str; 3] = ["edges", "source", "target"];

struct Position<'a, 'r> {
    reader: &'r Reader<'a>,
    sections: Sections<'a>,
    raw: RawGraph,
}

impl<'a> Position<'a, '_> {
    fn cell(&self, name: &str) -> Result<Vertex> {
        self.raw.known(name).ok_or_else(|| {
            self.reader
                .error(name, format!("`{name}` is not among the #positions"))
        })
    }

    fn only_name(&self, keyword: &str) -> Result<&'a str> {
        match self.sections.names(keyword)[..] {
            [only] => Ok(only),
            _ => Err(self.reader.error(
                self.sections.heading(keyword),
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
        self.sections.rows("edges").iter().map(edge).collect()
    }

    /// Each edge once, and no loops.
    fn grid_edges(&self, terminals: [Vertex; 2]) -> Result<Vec<[Vertex; 2]>> {
        let mut edges = Vec::new();
        for row in self.sections.rows("neighbours") {
            for other in &row[1..] {
                if *other != NO_CELL || self.raw.known(other).is_some() {
                    edges.push([self.cell(row[0])?, self.cell(other)?]);
                }
            }
        }
        for (terminal, border) in terminals.into_iter().zip(&GRID_FORM[1..]) {
            for cell in self.sections.names(border) {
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
        Err(self.reader.error(self.sections.heading("edges"), cause))
    }

    fn stones(&self, terminals: [Vertex; 2]) -> Result<Vec<(Vertex, Player)>> {
        let mut stones = Vec::new();
        for (keyword, owner) in [
            ("blackinitials", Player::BLUE),
            ("whiteinitials", Player::RED),
        ] {
            for cell in self.sections.names(keyword) {
                stones.push((self.cell(cell)?, owner));
            }
        }
        // The terminals may be listed among Black's stones.
        stones.retain(|&(cell, owner)| owner == Player::RED || !terminals.contains(&cell));
        Ok(stones)
    }
}

pub(crate) fn read(reader: &mut Reader) -> Result<RawGraph> {
    let sections = Sections::read(reader, KEYWORDS, "a Hex position")?;
    let has_grid = sections.has("neighbours");
    let has_graph = !has_grid || sections.has("edges");
    let forms = [(GRID_FORM, has_grid), (GRAPH_FORM, has_graph)];
    let mut needed = forms
        .into_iter()
        .filter(|&(_, is_there)| is_there)
        .flat_map(|(keywords, _)| keywords);
    if let Some(missing) = needed.find(|keyword| !sections.has(keyword)) {
        let hint = "a Hex position has #neighbours and two borders, \
                    or #edges, #source and #target; Maker–Breaker has #blackwins and none of those";
        let cause = format!("there is no section `#{missing}`; {hint}");
        return Err(reader.error(reader.end(), cause));
    }

    let mut position = Position {
        reader,
        sections,
        raw: RawGraph::default(),
    };
    for name in position.sections.names("positions") {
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
    let Position {
        sections, mut raw, ..
    } = position;
    let to_move = sections.to_move(reader, "Hex")?;
    sections.warn_of_bound(reader, raw.count().saturating_sub(stones.len() + 2));
    raw.edges = edges;
    raw.vertex_stones = stones;
    raw.to_move = to_move;
    raw.own.game = Some(&HEX);
    raw.own.source = Some(source.to_owned());
    raw.own.target = Some(target.to_owned());
    Ok(raw)
}
