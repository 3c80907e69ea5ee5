//! Reads one GraphML graph. The graphs nested in it, such as yEd's groups, add their nodes and edges to it.

use std::collections::BTreeMap;
use std::rc::Rc;

use quick_xml::events::BytesStart;
use rustc_hash::FxHashMap;

use super::xml::{Content, Xml};
use crate::base::error::Result;
use crate::base::input::reader::Reader;
use crate::game::files::raw_graph::{PART_FIELDS, RawGraph};
use crate::game::{Definition, Vertex};

/// Stands for the label in yEd's graphics, which has no attribute name.
const DRAWN_LABEL: &str = "<drawn label>";
/// The attributes that label a node, the best first.
const LABELS: [&str; 3] = ["label", "name", DRAWN_LABEL];
/// The attributes in which igraph keeps a node's name, while it makes up the `id`.
const ALIASES: [&str; 2] = ["name", "id"];

struct Value<'a> {
    text: String,
    place: &'a str,
    /// Whether its key's id is the attribute's name, as in the files that we write.
    has_plain_key: bool,
}

/// The attributes of a node or an edge that matter here.
type Values<'a> = BTreeMap<&'static str, Rc<Value<'a>>>;

/// An element whose end tag is still to come.
enum Open<'a> {
    Document,
    Graph {
        is_directed: bool,
        is_outermost: bool,
    },
    Node(Vertex, Values<'a>),
    Edge(usize, Values<'a>),
}

struct Edge<'a> {
    ends: [String; 2],
    is_directed: bool,
    place: &'a str,
}

struct Parser<'a, 'r> {
    reader: &'r Reader<'a>,
    xml: Xml<'a, 'r>,
    raw: RawGraph,
    /// The attribute name of each key.
    keys: FxHashMap<String, Rc<str>>,
    node_defaults: Values<'a>,
    edge_defaults: Values<'a>,
    /// Edges may come before their nodes.
    edges: Vec<Edge<'a>>,
    /// The labels and aliases of each node, which wait until it is known who wrote the file.
    names: Vec<(Vertex, Values<'a>)>,
}

/// Adds an attribute to `values` if it matters here. `key` is the id of its key, and `name` its name.
fn keep<'a>(values: &mut Values<'a>, key: &str, name: &str, content: Content, place: &'a str) {
    let mut wanted = LABELS.into_iter().chain(ALIASES).chain(PART_FIELDS);
    let value = |text| {
        Rc::new(Value {
            text,
            place,
            has_plain_key: key == name,
        })
    };
    if let Some(label) = content.drawn_label {
        values.insert(DRAWN_LABEL, value(label));
    } else if let Some(name) = wanted.find(|wanted| wanted.eq_ignore_ascii_case(name)) {
        let text = if PART_FIELDS.contains(&name) {
            content.text.trim().to_owned()
        } else {
            content.text
        };
        values.insert(name, value(text));
    }
}

impl<'a> Parser<'a, '_> {
    /// Reads a `<key>`, which names an attribute and may give its default.
    fn key(&mut self, element: &BytesStart) -> Result<()> {
        let id = self.xml.required(element, "id")?;
        let name = self
            .xml
            .optional(element, "attr.name")?
            .unwrap_or(id.clone());
        let domain = self
            .xml
            .optional(element, "for")?
            .unwrap_or("all".to_owned());
        let is_for = |wanted: &str| [wanted, "all"].contains(&domain.trim());
        while let Some(child) = self.xml.child()? {
            if child.local_name().as_ref() != "default" {
                self.xml.skip(&child)?;
                continue;
            }
            let place = self.xml.place;
            let text = self.xml.content()?.text;
            for (owner, defaults) in [
                ("node", &mut self.node_defaults),
                ("edge", &mut self.edge_defaults),
            ] {
                if is_for(owner) {
                    let content = Content {
                        text: text.clone(),
                        drawn_label: None,
                    };
                    keep(defaults, &id, &name, content, place);
                }
            }
            if is_for("graph") || is_for("graphml") {
                self.raw
                    .set(&name, text.trim())
                    .map_err(|cause| self.reader.error(place, cause))?;
            }
        }
        self.keys.insert(id, name.into());
        Ok(())
    }

    /// Reads a `<data>`, which gives one attribute of `owner`.
    fn data(&mut self, element: &BytesStart, owner: &mut Open<'a>) -> Result<()> {
        let place = self.xml.place;
        let key = self.xml.required(element, "key")?;
        let content = self.xml.content()?;
        let name = self.keys.get(&key).map_or(key.as_str(), |name| name);
        match owner {
            Open::Node(_, values) | Open::Edge(_, values) => {
                keep(values, &key, name, content, place)
            }
            Open::Graph {
                is_outermost: false,
                ..
            } => {}
            Open::Graph { .. } | Open::Document => {
                self.raw
                    .set(name, content.text.trim())
                    .map_err(|cause| self.reader.error(place, cause))?;
            }
        }
        Ok(())
    }

    fn graph(&mut self, element: &BytesStart, is_outermost: bool) -> Result<Open<'a>> {
        let is_directed = match self.xml.required(element, "edgedefault")?.trim() {
            "directed" => true,
            "undirected" => false,
            other => {
                return Err(self.xml.error(format!(
                    "`edgedefault` is directed or undirected, not `{other}`"
                )));
            }
        };
        if is_outermost && self.raw.is_directed.replace(is_directed).is_some() {
            return Err(self
                .xml
                .error("the file holds more than one graph; pass one at a time"));
        }
        Ok(Open::Graph {
            is_directed,
            is_outermost,
        })
    }

    fn node(&mut self, element: &BytesStart) -> Result<Open<'a>> {
        let id = self.xml.required(element, "id")?;
        if self.raw.known(&id).is_some() {
            return Err(self.xml.error(format!("two nodes have the id `{id}`")));
        }
        self.reader
            .admit(self.xml.place, self.raw.count() + 1, "vertices")?;
        Ok(Open::Node(self.raw.vertex(&id), self.node_defaults.clone()))
    }

    fn edge(&mut self, element: &BytesStart, is_directed_by_default: bool) -> Result<Open<'a>> {
        let directed = self.xml.optional(element, "directed")?;
        let is_directed = match directed.as_deref().map(str::trim) {
            None => is_directed_by_default,
            Some("true" | "True" | "1") => true,
            Some("false" | "False" | "0") => false,
            Some(other) => {
                return Err(self
                    .xml
                    .error(format!("`directed` is true, false, 1 or 0, not `{other}`")));
            }
        };
        let ends = [
            self.xml.required(element, "source")?,
            self.xml.required(element, "target")?,
        ];
        self.edges.push(Edge {
            ends,
            is_directed,
            place: self.xml.place,
        });
        Ok(Open::Edge(self.edges.len() - 1, self.edge_defaults.clone()))
    }

    /// Takes in a start tag. Returns the element if what it holds is still to be read.
    fn open(&mut self, element: &BytesStart, parent: &mut Open<'a>) -> Result<Option<Open<'a>>> {
        match (element.local_name().as_ref(), &*parent) {
            ("graph", Open::Document) => return self.graph(element, true).map(Some),
            ("graph", Open::Node(..) | Open::Edge(..)) => {
                return self.graph(element, false).map(Some);
            }
            ("node", Open::Graph { .. }) => return self.node(element).map(Some),
            ("edge", &Open::Graph { is_directed, .. }) => {
                return self.edge(element, is_directed).map(Some);
            }
            ("key", Open::Document) if self.raw.is_directed.is_none() => self.key(element)?,
            ("data", _) => self.data(element, parent)?,
            ("desc" | "port", _) => self.xml.skip(element)?,
            ("hyperedge", _) => return Err(self.xml.error("hyperedges are not read")),
            ("locator", _) => {
                return Err(self
                    .xml
                    .error("a `locator` points to another file, which is not read"));
            }
            (other, _) => {
                return Err(self
                    .xml
                    .error(format!("GraphML has no element `{other}` in this place")));
            }
        }
        Ok(None)
    }

    /// Takes in an end tag, after which the element's attributes are complete.
    fn close(&mut self, element: Open<'a>) -> Result<()> {
        let (Open::Node(_, values) | Open::Edge(_, values)) = &element else {
            return Ok(());
        };
        for (field, value) in values.iter().filter(|(name, _)| PART_FIELDS.contains(name)) {
            let set = match element {
                Open::Node(vertex, _) => self.raw.set_on_vertex(vertex, field, &value.text),
                Open::Edge(edge, _) => self.raw.set_on_edge(edge, field, &value.text),
                _ => Ok(()),
            };
            set.map_err(|cause| self.reader.error(value.place, cause))?;
        }
        if let Open::Node(vertex, values) = element {
            self.names.push((vertex, values));
        }
        Ok(())
    }

    /// Reads the whole document. The open elements are on a stack, so deep nesting cannot overflow.
    fn elements(&mut self) -> Result<()> {
        let root = self
            .xml
            .child()?
            .ok_or_else(|| self.xml.error("expected `<graphml>`"))?;
        if root.local_name().as_ref() != "graphml" {
            let name = root.local_name();
            return Err(self.xml.error(format!(
                "this XML is `{}`, and only GraphML is read",
                name.as_ref()
            )));
        }
        let mut open = vec![Open::Document];
        while let Some(mut parent) = open.pop() {
            let Some(element) = self.xml.child()? else {
                self.close(parent)?;
                continue;
            };
            // Another prefix marks some tool's own extension.
            let is_extension = element.name().prefix().is_some()
                && element.name().prefix() != root.name().prefix();
            let child = if is_extension {
                self.xml.skip(&element)?;
                None
            } else {
                self.open(&element, &mut parent)?
            };
            open.push(parent);
            open.extend(child);
        }
        if self.raw.is_directed.is_none() {
            return Err(self.xml.error("there is no `<graph>`"));
        }
        self.xml.expect_end_of_file()
    }

    /// Gives each vertex its best label, and its aliases.
    fn name_nodes(&mut self) -> Result<()> {
        let mut bytes = 0;
        for (vertex, values) in &self.names {
            // Other tools write an empty value for a missing one.
            let is_ours = |value: &Value| self.raw.is_ours && value.has_plain_key;
            let given = |name| {
                values
                    .get(name)
                    .filter(|value| is_ours(value) || !value.text.is_empty())
            };
            let label = LABELS.into_iter().find_map(given);
            let aliases: Vec<_> = ALIASES.into_iter().filter_map(given).collect();
            for value in label.iter().chain(&aliases) {
                bytes += value.text.len() as u64;
                self.reader
                    .limits
                    .admit_labels(bytes)
                    .map_err(|cause| self.reader.error(value.place, cause))?;
                if !is_ours(value) {
                    self.reader.require_text(value.place, &value.text)?;
                }
            }
            if let Some(label) = label {
                self.raw.labels.insert(*vertex, label.text.clone());
            }
            for alias in aliases {
                self.raw.aliases.push((*vertex, alias.text.clone()));
            }
        }
        Ok(())
    }
}

pub(crate) fn read(reader: &Reader, games: &'static [Definition]) -> Result<RawGraph> {
    let mut parser = Parser {
        reader,
        xml: Xml::new(reader),
        raw: RawGraph::among(games),
        keys: FxHashMap::default(),
        node_defaults: Values::new(),
        edge_defaults: Values::new(),
        edges: Vec::new(),
        names: Vec::new(),
    };
    parser.elements()?;
    parser.name_nodes()?;
    let Parser { mut raw, edges, .. } = parser;
    for Edge { ends, place, .. } in &edges {
        let node = |id: &String| {
            raw.known(id)
                .ok_or_else(|| reader.error(place, format!("there is no node `{id}`")))
        };
        raw.edges.push([node(&ends[0])?, node(&ends[1])?]);
    }
    raw.direct_each(edges.iter().map(|edge| edge.is_directed));
    Ok(raw)
}
