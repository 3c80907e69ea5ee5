//! DIMACS graphs: `p edge VERTICES EDGES`, then `e U V` for an edge or `a U V` for an arc.

use super::raw_graph::RawGraph;
use crate::base::error::{Result, counted};
use crate::base::input::reader::{Reader, lines};
use crate::formula::files::qdimacs::is_comment;

pub(crate) fn recognises(text: &str) -> bool {
    let header = lines(text)
        .find(|line| !is_comment(line))
        .unwrap_or_default()
        .to_ascii_lowercase();
    matches!(
        header.split_whitespace().collect::<Vec<_>>()[..],
        ["p", "edge" | "edges" | "col" | "sp" | "max" | "arc", ..]
    )
}

pub(crate) fn read(reader: &mut Reader) -> Result<RawGraph> {
    let mut lines = lines(reader.text).filter(|line| !is_comment(line));
    let header = lines.next().unwrap_or(reader.end());
    let counts: Option<Vec<u64>> = header
        .split_whitespace()
        .skip(2)
        .map(|count| count.parse().ok())
        .collect();
    let Some(&[vertices, edges]) = counts.as_deref() else {
        return Err(reader.error(header, "expected `p edge VERTICES EDGES`"));
    };
    reader
        .limits
        .admit(vertices, "vertices")
        .map_err(|cause| reader.error(header, cause))?;
    let mut raw = RawGraph::numbered(vertices as usize, 1);
    for line in lines {
        let vertex = |word: &str| match word.parse::<u64>() {
            Ok(number) if (1..=vertices).contains(&number) => Ok(number as u32 - 1),
            _ => Err(reader.error(
                word,
                format!("there is no vertex `{word}`: they run from 1 to {vertices}"),
            )),
        };
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [letter @ ("e" | "E" | "a" | "A"), from, to]
            | [letter @ ("e" | "E" | "a" | "A"), from, to, _] => {
                let is_arc = letter.eq_ignore_ascii_case("a");
                if raw.is_directed.replace(is_arc) == Some(!is_arc) {
                    return Err(reader.error(line, "the file mixes edges and arcs"));
                }
                raw.edges.push([vertex(from)?, vertex(to)?]);
            }
            ["n" | "N", name, "s" | "S"] => raw.own.source = Some(name.to_owned()),
            ["n" | "N", name, "t" | "T"] => raw.own.target = Some(name.to_owned()),
            ["n" | "N", _, _] => {}
            _ => return Err(reader.error(line, "expected an edge `e U V` or an arc `a U V`")),
        }
    }
    if raw.edges.len() as u64 != edges {
        let announced = counted(edges as usize, "edge");
        reader.warn(
            header,
            format!(
                "the header announces {announced}, but the file has {}",
                raw.edges.len()
            ),
        );
    }
    Ok(raw)
}
