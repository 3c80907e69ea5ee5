//! McKay's graph6, sparse6 and digraph6. petgraph's decoder panics on a short line, and knows only the first.

use super::raw_graph::RawGraph;
use crate::base::error::Result;
use crate::base::input::reader::{Reader, lines};
use crate::game::Vertex;

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// Each character holds six bits, as its distance from this one.
const ZERO: u8 = b'?';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Graph6,
    Sparse6,
    Digraph6,
}

/// One graph, whose length has been checked.
struct Code<'a> {
    dialect: Dialect,
    vertices: u64,
    body: &'a [u8],
}

impl<'a> Code<'a> {
    fn split(line: &'a str) -> Result<Self, String> {
        let line = HEADERS
            .iter()
            .find_map(|header| line.strip_prefix(header))
            .unwrap_or(line);
        let (dialect, digits) = match line.as_bytes() {
            [b':', digits @ ..] => (Dialect::Sparse6, digits),
            [b'&', digits @ ..] => (Dialect::Digraph6, digits),
            [b';', ..] => return Err("incremental sparse6 is not read".to_owned()),
            digits => (Dialect::Graph6, digits),
        };
        if !digits.iter().all(|digit| (ZERO..=b'~').contains(digit)) {
            return Err(
                "graph6, sparse6 and digraph6 use only the characters from `?` to `~`".to_owned(),
            );
        }
        let (size, body) = match digits {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            all => all.split_at_checked(1),
        }
        .ok_or("the number of vertices is cut short")?;
        let vertices = size
            .iter()
            .fold(0, |size, &digit| size << 6 | u64::from(digit - ZERO));
        let needed = match dialect {
            Dialect::Graph6 => {
                (u128::from(vertices) * u128::from(vertices.saturating_sub(1)) / 2).div_ceil(6)
            }
            Dialect::Digraph6 => u128::from(vertices).pow(2).div_ceil(6),
            Dialect::Sparse6 => body.len() as u128,
        };
        if needed != body.len() as u128 {
            return Err(format!(
                "{vertices} vertices take {needed} more characters, but there are {}",
                body.len()
            ));
        }
        Ok(Self {
            dialect,
            vertices,
            body,
        })
    }

    fn bits(&self) -> impl Iterator<Item = bool> {
        self.body.iter().flat_map(|digit| {
            (0..6)
                .rev()
                .map(move |place| (digit - ZERO) >> place & 1 == 1)
        })
    }

    /// The pairs whose bits are set.
    fn chosen(
        &self,
        pairs: impl Iterator<Item = [Vertex; 2]>,
    ) -> impl Iterator<Item = [Vertex; 2]> {
        pairs
            .zip(self.bits())
            .filter_map(|(pair, is_edge)| is_edge.then_some(pair))
    }

    /// Each record has a bit that steps to the next vertex, and a number: a neighbour, or a vertex to jump to.
    fn sparse_edges(&self) -> impl Iterator<Item = [Vertex; 2]> {
        let width = u64::BITS - self.vertices.saturating_sub(1).leading_zeros();
        let (mut bits, mut current) = (self.bits(), 0);
        std::iter::from_fn(move || {
            loop {
                current += u64::from(bits.next()?);
                let number = (0..width)
                    .try_fold(0, |number, _| Some(number << 1 | u64::from(bits.next()?)))?;
                if number > current {
                    current = number;
                } else {
                    // The padding runs past the last vertex.
                    return (current < self.vertices)
                        .then_some([number as Vertex, current as Vertex]);
                }
            }
        })
    }

    fn edges(&self) -> Box<dyn Iterator<Item = [Vertex; 2]> + '_> {
        let count = self.vertices as Vertex;
        let upper_triangle = (0..count).flat_map(|high| (0..high).map(move |low| [low, high]));
        let whole_matrix =
            (0..count).flat_map(move |tail| (0..count).map(move |head| [tail, head]));
        match self.dialect {
            Dialect::Graph6 => Box::new(self.chosen(upper_triangle)),
            Dialect::Digraph6 => Box::new(self.chosen(whole_matrix)),
            Dialect::Sparse6 => Box::new(self.sparse_edges()),
        }
    }
}

/// Whether the text can be nothing else. The graph6 of 60 vertices begins with a brace, as JSON does.
pub(crate) fn recognises(text: &str) -> bool {
    HEADERS.iter().any(|header| text.starts_with(header))
        || (text.starts_with([':', '&', '{']) && is_valid(text))
}

pub(crate) fn is_valid(text: &str) -> bool {
    lines(text).all(|line| Code::split(line).is_ok())
}

pub(crate) fn read(reader: &Reader) -> Result<RawGraph> {
    let mut lines = lines(reader.text).filter(|line| !HEADERS.contains(line));
    let line = lines.next().unwrap_or(reader.end());
    let code = Code::split(line).map_err(|cause| reader.error(line, cause))?;
    if let Some(second) = lines.next() {
        let cause = "the file holds more than one graph; pass one line at a time";
        return Err(reader.error(second, cause));
    }
    let limits = reader.limits;
    limits
        .admit(code.vertices, "vertices")
        .and_then(|()| limits.admit_implied_edges(code.edges().count() as u64))
        .map_err(|error| reader.error(line, error))?;
    let mut raw = RawGraph::numbered(code.vertices as usize, 0);
    raw.edges.extend(code.edges());
    raw.is_directed = Some(code.dialect == Dialect::Digraph6);
    Ok(raw)
}
