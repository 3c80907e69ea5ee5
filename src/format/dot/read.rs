//! Reads DOT without subgraphs, ports or HTML labels: what we write, and most of what people type.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, none_of, one_of};
use nom::combinator::{eof, opt, recognize};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::error::Result;
use crate::format::json::colour;
use crate::format::reader::{Mismatch, Reader, accept, is_name_character};
use crate::format::sketch::Sketch;

fn blank(input: &str) -> IResult<&str, usize> {
    let line = recognize((alt((tag("//"), tag("#"))), take_till(|c| c == '\n')));
    many0_count(alt((take_while1(char::is_whitespace), line, recognize((tag("/*"), take_until("*/"), tag("*/"))))))
        .parse(input)
}

fn symbol<'a>(symbol: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Mismatch<'a>> {
    preceded(blank, tag_no_case(symbol))
}

fn id(input: &str) -> IResult<&str, String> {
    let escaped = preceded(char('\\'), anychar).map(|c| if c == 'n' { '\n' } else { c });
    let quoted = delimited(char('"'), many0(alt((escaped, none_of("\"\u{fffd}")))), char('"'));
    let bare = recognize((opt(char('-')), take_while1(|c| is_name_character(c) || c == '.')));
    preceded(blank, alt((quoted.map(|text| String::from_iter(text).replace("&amp;", "&")), bare.map(str::to_owned))))
        .parse(input)
}

fn attributes(input: &str) -> IResult<&str, Vec<(String, String)>> {
    let attribute = terminated(separated_pair(id, symbol("="), id), opt((blank, one_of(",;"))));
    many0(delimited(symbol("["), many0(attribute), symbol("]"))).map(|lists| lists.concat()).parse(input)
}

/// Whether the graph is directed.
fn opening(input: &str) -> IResult<&str, bool> {
    let keyword = alt((symbol("digraph").map(|_| true), symbol("graph").map(|_| false)));
    delimited(opt(symbol("strict")), keyword, (opt(id), symbol("{"))).parse(input)
}

pub(in crate::format) fn recognises(text: &str) -> bool {
    opening(text).is_ok()
}

fn statement<'a>(reader: &Reader<'a>, rest: &mut &'a str, sketch: &mut Sketch) -> Result<()> {
    accept(rest, blank);
    let place = *rest;
    let fail = |cause: String| reader.error(place, cause);
    let mut chain = vec![reader.expect(rest, id, "a vertex, an edge or `}`")?];
    let keyword = if place.starts_with('"') { String::new() } else { chain[0].to_ascii_lowercase() };
    if keyword == "subgraph" {
        return Err(fail("subgraphs are not read".to_owned()));
    } else if accept(rest, symbol("=")).is_some() {
        return sketch.set(&chain[0], &reader.expect(rest, id, "a value")?).map_err(fail);
    }
    while accept(rest, symbol(if sketch.is_directed == Some(true) { "->" } else { "--" })).is_some() {
        chain.push(reader.expect(rest, id, "a vertex")?);
    }
    let list = reader.expect(rest, attributes, "attributes")?;
    // These would change the game, so they cannot be passed over like other attributes.
    let usual_direction = if sketch.is_directed == Some(true) { "forward" } else { "none" };
    if list.iter().any(|(key, value)| key == "dir" && value != usual_direction) {
        return Err(fail("`dir` is not read; write each arc in its own direction".to_owned()));
    } else if ["node", "edge"].contains(&keyword.as_str()) && list.iter().any(|(key, _)| key == "stone") {
        return Err(fail("a default `stone` is not read; give it to each vertex or edge".to_owned()));
    }
    match keyword.as_str() {
        "graph" => return list.iter().try_for_each(|(key, value)| sketch.set(key, value)).map_err(fail),
        "node" | "edge" => return Ok(()),
        _ => {}
    }
    let value = |wanted: &str| list.iter().rfind(|(key, _)| key == wanted).map(|(_, value)| value);
    let stone = value("stone").map(|name| colour(name)).transpose().map_err(fail)?;
    let chain: Vec<_> = chain.iter().map(|name| sketch.vertex(name)).collect();
    if let [vertex] = chain[..] {
        sketch.labels.extend(value("label").map(|label| (vertex, label.clone())));
        sketch.vertex_stones.extend(stone.map(|owner| (vertex, owner)));
    }
    for pair in chain.windows(2) {
        sketch.edge_stones.extend(stone.map(|owner| (sketch.edges.len() as u32, owner)));
        sketch.edges.push([pair[0], pair[1]]);
    }
    Ok(())
}

pub(in crate::format) fn read(reader: &Reader) -> Result<Sketch> {
    let (mut rest, mut sketch) = (reader.text, Sketch::default());
    let is_strict = symbol("strict").parse(rest).is_ok();
    let is_directed = reader.expect(&mut rest, opening, "`graph {` or `digraph {`")?;
    sketch.is_directed = Some(is_directed);
    while accept(&mut rest, symbol("}")).is_none() {
        statement(reader, &mut rest, &mut sketch)?;
        accept(&mut rest, symbol(";"));
    }
    reader.expect(&mut rest, (blank, eof), "nothing after the graph")?;
    if is_strict && sketch.edge_stones.is_empty() {
        let mut seen = rustc_hash::FxHashSet::default();
        sketch.edges.retain(|&[a, b]| seen.insert(if is_directed { [a, b] } else { [a.min(b), a.max(b)] }));
    }
    Ok(sketch)
}
