//! Graph formats that are not read. Several would pass for an edge list, and give another graph.

use rustc_hash::FxHashSet;

use crate::base::error::{Error, Result, Setting};
use crate::base::input::reader::lines;

const ADJACENCY_LIST: &str = "a networkx adjacency list";

fn by_extension(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "gml" => "GML",
        "gexf" => "GEXF",
        "lgl" => "LGL",
        "tgf" => "TGF",
        "adjlist" | "multiline_adjlist" => ADJACENCY_LIST,
        "metis" => "METIS",
        _ => return None,
    })
}

fn first_words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take(2)
}

/// The Trivial Graph Format numbers its vertices, and then has a lone `#` above the edges.
fn is_tgf(text: &str) -> bool {
    let vertices = lines(text)
        .take_while(|line| *line != "#")
        .map(|line| first_words(line).next());
    let numbers: Option<Vec<&str>> = (1..)
        .zip(vertices)
        .map(|(number, word): (u64, _)| word.filter(|word| word.parse() == Ok(number)))
        .collect();
    let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else {
        return false;
    };
    let mut ends = lines(text)
        .skip(numbers.len() + 1)
        .flat_map(first_words)
        .peekable();
    let numbers = FxHashSet::from_iter(numbers);
    ends.peek().is_some() && ends.all(|end| numbers.contains(end))
}

/// LGL has `# NAME` above each vertex's neighbours, which stand one to a line, perhaps with a weight.
fn is_lgl(text: &str) -> bool {
    let is_vertex = |line: &str| {
        line.strip_prefix("# ")
            .is_some_and(|name| !name.contains(' '))
    };
    let is_neighbour = |line: &str| {
        !line.starts_with('#')
            && line
                .split_once(' ')
                .is_none_or(|(_, weight)| weight.parse::<f64>().is_ok())
    };
    // An edge list may have a comment above each vertex's edges, but those then begin with that vertex.
    let heads_own_edges = |(line, next): (&str, &str)| {
        is_vertex(line) && first_words(next).next() == Some(&line[2..])
    };
    let is_listed_again = || {
        let neighbours: FxHashSet<&str> = lines(text)
            .filter_map(|line| first_words(line).next())
            .collect();
        lines(text).any(|line| is_vertex(line) && neighbours.contains(&line[2..]))
    };
    lines(text).next().is_some_and(is_vertex)
        && lines(text).filter(|line| is_vertex(line)).nth(1).is_some()
        && lines(text).all(|line| is_vertex(line) || is_neighbour(line))
        && is_listed_again()
        && !lines(text)
            .zip(lines(text).skip(1))
            .next()
            .is_some_and(heads_own_edges)
}

fn by_content(text: &str, is_graph: bool) -> Option<&'static str> {
    let is_preamble = |line: &&str| {
        line.starts_with(['#', '%'])
            || line.starts_with("Creator \"")
            || line.starts_with("Version")
    };
    let mut statements = lines(text).skip_while(is_preamble);
    let first = statements.next()?.to_ascii_lowercase();
    let second = statements.next().unwrap_or_default();
    Some(
        match first.split_whitespace().take(2).collect::<Vec<_>>()[..] {
            ["graph", "["] | ["graph[", ..] => "GML",
            ["graph"] if second == "[" => "GML",
            ["*vertices" | "*network", ..] => "Pajek's format",
            ["*node", "data" | "properties"] => "VNA",
            ["leda.graph"] => "LEDA's format",
            ["(tlp", ..] => "Tulip's format",
            ["dl", ..] if first.contains('=') || second.contains('=') => "UCINET's DL",
            [word, ..] if word.starts_with("nodedef>") => "GDF",
            // The other marks are comments, which a formula may have too.
            _ if !is_graph => return None,
            _ if lines(text).take(3).any(|line| line.starts_with("# GMT ")) => ADJACENCY_LIST,
            _ if is_tgf(text) => "TGF",
            _ if is_lgl(text) => "LGL",
            _ => return None,
        },
    )
}

pub(crate) fn refuse(text: &str, extension: &str, is_graph: bool) -> Result<()> {
    let Some(format) = by_content(text, is_graph).or_else(|| by_extension(extension)) else {
        return Ok(());
    };
    Err(
        Error::new(format!("this looks like {format}, which is not read"))
            .advise("save the graph as GraphML or DOT", [])
            .advise("name its format with {}", [Setting::InputFormat])
            .on_line(1),
    )
}
