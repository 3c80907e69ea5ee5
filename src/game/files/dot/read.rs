//! Reads the statements of DOT into the graph that Graphviz makes of them.
//!
//! A statement that is interrupted by a subgraph waits on an explicit stack, so deep nesting cannot overflow.

use std::borrow::Cow;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::label::Context;
use super::subgraphs::{SubgraphId, Subgraphs};
use super::tokens::Token::{self, Keyword, Sign};
use super::tokens::{Id, Tokens};
use crate::base::error::{Error, Result, quote_word};
use crate::base::input::reader::{Reader, is_garbled};
use crate::game::files::raw_graph::{PART_FIELDS, RawGraph};
use crate::game::{Definition, Vertex};

/// igraph numbers its vertices, and keeps what the user called them in `name`.
const VERTEX_KEYS: [&str; 2] = ["label", "name"];
const EDGE_KEYS: [&str; 1] = ["dir"];

/// The number of an edge's `key`, if it has one.
type Key = Option<usize>;

type Assignments<'a> = Vec<(Id<'a>, Id<'a>)>;

/// The attributes of a vertex or an edge that matter here. There are few, so a list will do.
#[derive(Clone, Default)]
struct Attributes<'a>(Vec<(&'static str, Rc<Id<'a>>)>);

impl<'a> Attributes<'a> {
    /// Keeps `wanted` and the fields of games.
    fn among(assignments: &Assignments<'a>, wanted: &[&'static str]) -> Self {
        let last_value = |key: &'static str| {
            let (_, value) = assignments.iter().rfind(|(name, _)| name.text == key)?;
            Some((key, Rc::new(value.clone())))
        };
        let keys = PART_FIELDS.iter().chain(wanted).copied();
        Self(keys.filter_map(last_value).collect())
    }

    fn overlay(&mut self, newer: &Self) {
        self.0
            .retain(|(key, _)| newer.0.iter().all(|(other, _)| other != key));
        self.0.extend(newer.0.iter().cloned());
    }
}

/// What a vertex or an edge is given when it is made.
#[derive(Clone, Default)]
struct Defaults<'a> {
    vertex: Attributes<'a>,
    edge: Attributes<'a>,
}

impl Defaults<'_> {
    fn overlay(&mut self, newer: &Self) {
        self.vertex.overlay(&newer.vertex);
        self.edge.overlay(&newer.edge);
    }
}

/// What stands on one side of an edge sign.
enum Side {
    Vertices(Vec<Vertex>),
    Subgraph(SubgraphId),
}

/// The inside of one pair of braces.
#[derive(Default)]
struct Scope<'a> {
    defaults: Defaults<'a>,
    /// The sides of the statement that is being read.
    chain: Vec<Side>,
}

struct Parser<'a, 'r> {
    reader: &'r Reader<'a>,
    tokens: Tokens<'a>,
    is_strict: bool,
    is_directed: bool,
    raw: RawGraph,
    scope: Scope<'a>,
    outer_scopes: Vec<Scope<'a>>,
    subgraphs: Subgraphs<'a>,
    /// A subgraph that is opened again still has the defaults that it set.
    own_defaults: FxHashMap<SubgraphId, Defaults<'a>>,
    vertex_attributes: Vec<Attributes<'a>>,
    edge_attributes: FxHashMap<usize, Attributes<'a>>,
    /// A number for each value of `key`.
    keys: FxHashMap<Cow<'a, str>, usize>,
    /// The edges that a later statement can mean again, each with its key.
    known_edges: FxHashMap<([Vertex; 2], Key), (usize, Key)>,
    /// How many edges were asked for by sides that hold several vertices.
    multiplied_edges: u64,
}

struct Opening<'a> {
    is_strict: bool,
    is_directed: bool,
    name: Cow<'a, str>,
}

/// Reads up to the first brace.
fn opening<'a>(tokens: &mut Tokens<'a>) -> Result<Option<Opening<'a>>> {
    let is_strict = tokens.accept(Keyword("strict"))?;
    let is_directed = tokens.accept(Keyword("digraph"))?;
    if !is_directed && !tokens.accept(Keyword("graph"))? {
        return Ok(None);
    }
    let name = tokens.accept_id()?.unwrap_or_default().text;
    Ok((tokens.current == Sign("{")).then_some(Opening {
        is_strict,
        is_directed,
        name,
    }))
}

pub(crate) fn recognises(text: &str) -> bool {
    matches!(
        Tokens::new(text).and_then(|mut tokens| opening(&mut tokens)),
        Ok(Some(_))
    )
}

impl<'a> Parser<'a, '_> {
    fn expected(&self, wanted: &str) -> Error {
        self.reader.expected(self.tokens.place(), wanted)
    }

    fn expect(&mut self, sign: &'static str) -> Result<()> {
        if self.tokens.accept(Sign(sign))? {
            Ok(())
        } else {
            Err(self.expected(&format!("`{sign}`")))
        }
    }

    fn id(&mut self, wanted: &str) -> Result<Id<'a>> {
        self.tokens
            .accept_id()?
            .ok_or_else(|| self.expected(wanted))
    }

    /// Reads up to and including the brace that closes the graph.
    fn statements(&mut self) -> Result<()> {
        loop {
            let begins_statement = self.scope.chain.is_empty();
            let side = match self.tokens.current {
                Keyword("subgraph") | Sign("{") => {
                    self.open_subgraph()?;
                    continue;
                }
                Keyword(subject @ ("graph" | "node" | "edge")) if begins_statement => {
                    self.default_statement(subject)?;
                    continue;
                }
                Sign("}") if begins_statement => {
                    self.expect("}")?;
                    let Some(subgraph) = self.close_subgraph() else {
                        return Ok(());
                    };
                    Side::Subgraph(subgraph)
                }
                _ => {
                    let first = self.id(if begins_statement {
                        "a vertex, an edge or `}`"
                    } else {
                        "a vertex"
                    })?;
                    if begins_statement && self.tokens.accept(Sign("="))? {
                        let value = self.id("a value")?;
                        self.set_on_graph(&first, &value)?;
                        self.tokens.accept(Sign(";"))?;
                        continue;
                    }
                    Side::Vertices(self.vertex_list(first)?)
                }
            };
            self.scope.chain.push(side);
            if !self.edge_sign()? {
                self.end_statement()?;
            }
        }
    }

    /// Steps past `->` or `--`, and says whether one was there.
    fn edge_sign(&mut self) -> Result<bool> {
        let (own, other, kind) = if self.is_directed {
            ("->", "--", "digraph")
        } else {
            ("--", "->", "graph")
        };
        if self.tokens.current == Sign(other) {
            return Err(self.expected(&format!("`{own}`, since this is a {kind}")));
        }
        self.tokens.accept(Sign(own))
    }

    fn open_subgraph(&mut self) -> Result<()> {
        let depth = self.outer_scopes.len();
        self.reader
            .admit_nesting(self.tokens.place(), depth, "subgraphs")?;
        let name = if self.tokens.accept(Keyword("subgraph"))? {
            self.tokens.accept_id()?
        } else {
            None
        };
        if let Some(name) = &name {
            self.reader.require_text(name.place, &name.text)?;
        }
        self.expect("{")?;
        let subgraph = self.subgraphs.open(name.map(|name| name.text));
        let mut defaults = self.scope.defaults.clone();
        if let Some(own) = self.own_defaults.get(&subgraph) {
            defaults.overlay(own);
        }
        let inner = Scope {
            defaults,
            chain: Vec::new(),
        };
        let outer = std::mem::replace(&mut self.scope, inner);
        self.outer_scopes.push(outer);
        Ok(())
    }

    /// Goes back to the statement that the subgraph interrupted. `None` if the graph itself ends.
    fn close_subgraph(&mut self) -> Option<SubgraphId> {
        let (subgraph, outer) = self.subgraphs.close().zip(self.outer_scopes.pop())?;
        self.scope = outer;
        Some(subgraph)
    }

    /// Reads any number of lists such as `[a=b, c=d]`.
    fn assignments(&mut self) -> Result<Assignments<'a>> {
        let mut assignments = Vec::new();
        while self.tokens.accept(Sign("["))? {
            while !self.tokens.accept(Sign("]"))? {
                let key = self.id("an attribute or `]`")?;
                self.expect("=")?;
                assignments.push((key, self.id("a value")?));
                if !self.tokens.accept(Sign(","))? {
                    self.tokens.accept(Sign(";"))?;
                }
            }
        }
        Ok(assignments)
    }

    /// A subgraph's attributes are not the graph's.
    fn set_on_graph(&mut self, key: &Id, value: &Id) -> Result<()> {
        if self.outer_scopes.is_empty() {
            self.raw
                .set(&key.text, &value.text)
                .map_err(|cause| self.reader.error(value.place, cause))?;
        }
        Ok(())
    }

    /// Reads `graph [...]`, `node [...]` or `edge [...]`.
    fn default_statement(&mut self, subject: &'static str) -> Result<()> {
        self.tokens.accept(Keyword(subject))?;
        // Graphviz passes over the name of a macro here.
        if self.tokens.current == Token::Id {
            self.id("a name")?;
            self.expect("=")?;
        }
        if self.tokens.current != Sign("[") {
            return Err(self.expected(&format!(
                "`[` after the keyword `{subject}` (as a name, it needs quotes)"
            )));
        }
        let assignments = self.assignments()?;
        let mut newer = Defaults::default();
        match subject {
            "node" => newer.vertex = Attributes::among(&assignments, &VERTEX_KEYS),
            "edge" => newer.edge = Attributes::among(&assignments, &EDGE_KEYS),
            _ => {
                for (key, value) in &assignments {
                    self.set_on_graph(key, value)?;
                }
            }
        }
        self.scope.defaults.overlay(&newer);
        if let Some(subgraph) = self.subgraphs.current() {
            self.own_defaults
                .entry(subgraph)
                .or_default()
                .overlay(&newer);
        }
        self.tokens.accept(Sign(";")).map(drop)
    }

    /// Reads the rest of `a:port:nw, b, c`.
    fn vertex_list(&mut self, mut name: Id<'a>) -> Result<Vec<Vertex>> {
        let mut vertices = Vec::new();
        loop {
            vertices.push(self.vertex(&name)?);
            for part in ["a port", "a compass point"] {
                if self.tokens.accept(Sign(":"))? {
                    self.id(part)?;
                }
            }
            if !self.tokens.accept(Sign(","))? {
                return Ok(vertices);
            }
            name = self.id("a vertex")?;
        }
    }

    fn vertex(&mut self, name: &Id) -> Result<Vertex> {
        let vertex = self.raw.vertex(&name.text);
        if vertex as usize == self.vertex_attributes.len() {
            self.reader.require_text(name.place, &name.text)?;
            self.reader
                .admit(name.place, self.raw.count(), "vertices")?;
            self.vertex_attributes
                .push(self.scope.defaults.vertex.clone());
        }
        self.subgraphs.mention(vertex);
        Ok(vertex)
    }

    /// Reads the attributes that end a statement, and gives them to its vertices or its new edges.
    fn end_statement(&mut self) -> Result<()> {
        let place = self.tokens.place();
        let chain = std::mem::take(&mut self.scope.chain);
        let assignments = self.assignments()?;
        if let [Side::Vertices(vertices)] = &chain[..] {
            let attributes = Attributes::among(&assignments, &VERTEX_KEYS);
            for &vertex in vertices {
                self.vertex_attributes[vertex as usize].overlay(&attributes);
            }
        } else {
            let attributes = Attributes::among(&assignments, &EDGE_KEYS);
            let key = self.key(&assignments)?;
            for (tails, heads) in chain.iter().tuple_windows() {
                let [tails, heads] = self.ends([tails, heads], place)?;
                for (&tail, &head) in tails.iter().cartesian_product(&heads) {
                    self.edge([tail, head], key, &attributes);
                }
            }
        }
        self.tokens.accept(Sign(";")).map(drop)
    }

    fn key(&mut self, assignments: &Assignments<'a>) -> Result<Key> {
        let Some((_, key)) = assignments.iter().rfind(|(name, _)| name.text == "key") else {
            return Ok(None);
        };
        self.reader.require_text(key.place, &key.text)?;
        let fresh = self.keys.len();
        Ok(Some(*self.keys.entry(key.text.clone()).or_insert(fresh)))
    }

    /// The vertices on both sides of an edge sign, if the edges between them are within the limits.
    fn ends(&mut self, sides: [&Side; 2], place: &str) -> Result<[Vec<Vertex>; 2]> {
        let is_empty = |side: &Side| match side {
            Side::Vertices(_) => false,
            Side::Subgraph(subgraph) => self.subgraphs.is_empty(*subgraph),
        };
        if sides.into_iter().any(is_empty) {
            return Ok(Default::default());
        }
        let ends = sides.map(|side| match side {
            Side::Vertices(vertices) => vertices.clone(),
            Side::Subgraph(subgraph) => self.subgraphs.members(*subgraph),
        });
        let pairs = ends[0].len() as u64 * ends[1].len() as u64;
        if pairs > 1 {
            self.multiplied_edges += pairs;
            let admitted = self
                .reader
                .limits
                .admit_implied_edges(self.multiplied_edges);
            admitted.map_err(|cause| self.reader.error(place, cause))?;
        }
        Ok(ends)
    }

    /// Makes an edge, unless `strict` or its key says that it is an earlier one.
    fn edge(&mut self, [tail, head]: [Vertex; 2], key: Key, attributes: &Attributes<'a>) {
        let fresh = self.raw.edges.len();
        let mut edge = fresh;
        if self.is_strict || key.is_some() {
            let ends = if self.is_directed {
                [tail, head]
            } else {
                [tail.min(head), tail.max(head)]
            };
            let identity = (ends, key.filter(|_| !self.is_strict));
            let first_key;
            (edge, first_key) = *self.known_edges.entry(identity).or_insert((fresh, key));
            if key.is_some() && key != first_key {
                return;
            }
        }
        if edge == fresh {
            self.raw.edges.push([tail, head]);
            if !self.scope.defaults.edge.0.is_empty() {
                self.edge_attributes
                    .insert(edge, self.scope.defaults.edge.clone());
            }
        }
        if !attributes.0.is_empty() {
            self.edge_attributes
                .entry(edge)
                .or_default()
                .overlay(attributes);
        }
    }

    /// Hands the vertices' attributes to the graph, now that no statement can change them. Returns
    /// the first warning.
    fn finish_vertices(&mut self, graph: &str) -> Result<Option<Error>> {
        let mut label_bytes = 0;
        let mut warning = None;
        for (vertex, attributes) in (0..).zip(&self.vertex_attributes) {
            for (key, value) in &attributes.0 {
                let fail = |cause| self.reader.error(value.place, cause);
                if PART_FIELDS.contains(key) {
                    self.raw
                        .set_on_vertex(vertex, key, &value.text)
                        .map_err(fail)?;
                    continue;
                }
                let context = Context {
                    vertex: self.raw.name(vertex),
                    graph,
                    is_ours: self.raw.is_ours,
                };
                label_bytes += context.most_bytes(value);
                let admitted = self.reader.limits.admit_labels(label_bytes);
                admitted.map_err(|error| self.reader.error(value.place, error))?;
                if *key == "name" {
                    self.raw.aliases.push((vertex, value.text.to_string()));
                    continue;
                }
                let label = context.text(value);
                if is_garbled(&label) && !context.is_ours {
                    let cause = "a label is not UTF-8 or UTF-16, so its vertex goes by its name";
                    warning.get_or_insert_with(|| self.reader.error(value.place, cause));
                } else if value.text != "\\N" && (context.is_ours || !label.trim().is_empty()) {
                    self.raw.labels.insert(vertex, label);
                }
            }
        }
        Ok(warning)
    }

    /// The same for the edges.
    fn finish_edges(&mut self) -> Result<Option<Error>> {
        let usual_arrowheads = if self.is_directed { "forward" } else { "none" };
        let mut warning = None;
        let edges = self.edge_attributes.iter();
        for (&edge, attributes) in edges.sorted_unstable_by_key(|(edge, _)| **edge) {
            for (key, value) in &attributes.0 {
                if *key != "dir" {
                    let set = self.raw.set_on_edge(edge, key, &value.text);
                    set.map_err(|cause| self.reader.error(value.place, cause))?;
                } else if !["", usual_arrowheads].contains(&&*value.text) {
                    let cause = "`dir` only moves arrowheads in Graphviz's picture, so each edge counts as it is \
                                 written; to change the game, write each arc with `->` in its own direction";
                    warning.get_or_insert_with(|| self.reader.error(value.place, cause));
                }
            }
        }
        Ok(warning)
    }
}

pub(crate) fn read(reader: &mut Reader, games: &'static [Definition]) -> Result<RawGraph> {
    let mut tokens = Tokens::new(reader.text)?;
    let Opening {
        is_strict,
        is_directed,
        name,
    } = opening(&mut tokens)?
        .ok_or_else(|| reader.expected(tokens.place(), "`graph {` or `digraph {`"))?;
    let mut parser = Parser {
        reader,
        tokens,
        is_strict,
        is_directed,
        raw: RawGraph::among(games),
        scope: Scope::default(),
        outer_scopes: Vec::new(),
        subgraphs: Subgraphs::default(),
        own_defaults: FxHashMap::default(),
        vertex_attributes: Vec::new(),
        edge_attributes: FxHashMap::default(),
        keys: FxHashMap::default(),
        known_edges: FxHashMap::default(),
        multiplied_edges: 0,
    };
    parser.expect("{")?;
    parser.statements()?;
    match parser.tokens.current {
        Token::End => {}
        Keyword("graph" | "digraph" | "strict") => {
            return Err(reader.error(
                parser.tokens.place(),
                "the file holds more than one graph; pass one at a time",
            ));
        }
        _ => return Err(parser.expected("nothing after the graph")),
    }
    let warnings = [parser.finish_vertices(&name)?, parser.finish_edges()?];
    let Parser {
        mut raw, tokens, ..
    } = parser;
    reader.warnings.extend(warnings.into_iter().flatten());
    if let Some(numeral) = tokens.split_numeral {
        let word = quote_word(numeral);
        reader.warn(
            numeral,
            format!("Graphviz splits {word} in two after the number; as one name, it needs quotes"),
        );
    }
    raw.is_directed = Some(is_directed);
    Ok(raw)
}
