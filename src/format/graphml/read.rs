//! Reads one GraphML graph, without nesting or hyperedges.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::format::json::colour;
use crate::format::reader::Reader;
use crate::format::sketch::Sketch;
use crate::game::Vertex;

/// What the next `data` element belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Graph,
    Node(Vertex),
    Edge,
}

struct Draft<'a> {
    sketch: Sketch,
    /// The attribute name of each key.
    keys: FxHashMap<String, String>,
    last_key: String,
    owner: Owner,
    /// The ends of each edge, and where it stands. Edges may come before their nodes.
    edges: Vec<([String; 2], &'a str)>,
}

fn optional(element: &BytesStart, name: &str) -> Result<Option<String>, String> {
    let attribute = element.try_get_attribute(name).map_err(|cause| cause.to_string())?;
    let value = attribute.map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0).map(String::from));
    value.transpose().map_err(|cause| cause.to_string())
}

fn required(element: &BytesStart, name: &str) -> Result<String, String> {
    optional(element, name)?.ok_or_else(|| format!("this element lacks `{name}`"))
}

impl<'a> Draft<'a> {
    fn data(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (self.owner, self.keys.get(key).map_or(key, String::as_str)) {
            (Owner::Graph, name) => self.sketch.set(name, value.trim())?,
            (Owner::Node(vertex), "label") => _ = self.sketch.labels.insert(vertex, value.to_owned()),
            (Owner::Node(vertex), "stone") => self.sketch.vertex_stones.push((vertex, colour(value.trim())?)),
            (Owner::Edge, "stone") => {
                self.sketch.edge_stones.push((self.edges.len() as u32 - 1, colour(value.trim())?))
            }
            _ => {}
        }
        Ok(())
    }

    fn open(
        &mut self,
        element: &BytesStart,
        xml: &mut quick_xml::Reader<&'a [u8]>,
        place: &'a str,
    ) -> Result<(), String> {
        match element.local_name().as_ref() {
            "key" => {
                let id = required(element, "id")?;
                self.last_key = optional(element, "attr.name")?.unwrap_or(id.clone());
                self.keys.insert(id, self.last_key.clone());
            }
            "default" if self.last_key == "stone" => {
                return Err("a default `stone` is not read; give it to each node or edge".to_owned());
            }
            "graph" if self.sketch.is_directed.is_none() => {
                self.sketch.is_directed = Some(required(element, "edgedefault")? == "directed")
            }
            "graph" | "hyperedge" => return Err("only one graph is read, without nesting or hyperedges".to_owned()),
            "node" => self.owner = Owner::Node(self.sketch.vertex(&required(element, "id")?)),
            "edge"
                if optional(element, "directed")?.is_some_and(|own| Some(own == "true") != self.sketch.is_directed) =>
            {
                return Err("the file mixes edges and arcs".to_owned());
            }
            "edge" => {
                self.owner = Owner::Edge;
                self.edges.push(([required(element, "source")?, required(element, "target")?], place));
            }
            "data" => {
                let text = xml.read_text(element.name()).map_err(|cause| cause.to_string())?.xml10_content();
                self.data(
                    &required(element, "key")?,
                    &quick_xml::escape::unescape(&text).map_err(|cause| cause.to_string())?,
                )?;
            }
            _ => {}
        }
        Ok(())
    }
}

pub(in crate::format) fn read(reader: &Reader) -> Result<Sketch> {
    let mut xml = quick_xml::Reader::from_str(reader.text);
    xml.config_mut().expand_empty_elements = true;
    let mut draft = Draft {
        sketch: Sketch::default(),
        keys: FxHashMap::default(),
        last_key: String::new(),
        owner: Owner::Graph,
        edges: Vec::new(),
    };
    loop {
        let place = reader.text.get(xml.buffer_position() as usize..).unwrap_or(reader.end());
        match xml.read_event().map_err(|cause| reader.error(place, cause))? {
            Event::Start(element) => {
                draft.open(&element, &mut xml, place).map_err(|cause| reader.error(place, cause))?
            }
            Event::End(element) if element.local_name().as_ref() == "graphml" => break,
            Event::End(element) if matches!(element.local_name().as_ref(), "node" | "edge") => {
                draft.owner = Owner::Graph
            }
            Event::Eof => return Err(reader.error(reader.end(), "there is no `</graphml>`; the file may be cut short")),
            _ => {}
        }
    }
    let Draft { mut sketch, edges, .. } = draft;
    for (ends, place) in edges {
        let [from, to] =
            ends.map(|id| sketch.known(&id).ok_or_else(|| reader.error(place, format!("there is no node `{id}`"))));
        sketch.edges.push([from?, to?]);
    }
    Ok(sketch)
}
