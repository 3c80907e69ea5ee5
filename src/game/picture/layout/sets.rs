//! A hypergraph as a table: a row for each vertex, and a column for each set.

use itertools::Itertools;
use kurbo::Point;

use super::{Layout, Node, PILL_HEIGHT, Part};
use crate::game::picture::shapes::{SMALL_FONT, text_width};
use crate::game::{LabelledGame, Vertex};

const ROW_PITCH: f64 = PILL_HEIGHT + 4.0;
/// For the boxes round two parts, and a title.
const GAP_BETWEEN_PARTS: f64 = 38.0;

/// The rows of one part lie together. `part` gives each vertex's part, if it has one.
pub(super) fn layout(labelled: &LabelledGame, part: impl Fn(Vertex) -> Option<Part>) -> Layout {
    let vertices = 0..labelled.game.num_vertices() as Vertex;
    let node = |vertex| Node::of_part(part(vertex), Point::ZERO, &labelled.vertex_name(vertex));
    let mut nodes = vertices.map(node).collect_vec();
    let mut rows = nodes.iter_mut().collect_vec();
    rows.sort_by_key(|node| (node.part.is_none(), node.part));
    let (mut y, mut part_above, mut widest) = (0.0, None, PILL_HEIGHT);
    for node in rows {
        if std::mem::replace(&mut part_above, node.part) != node.part {
            y += GAP_BETWEEN_PARTS;
        }
        y += ROW_PITCH;
        node.centre = Point::new(0.0, y);
        widest = widest.max(node.pill().width());
    }
    let sets = labelled.game.sets().len();
    let pitch = (text_width(&sets.to_string(), SMALL_FONT) + 6.0).max(22.0);
    let column = |set: usize| widest / 2.0 + 30.0 + pitch * set as f64;
    Layout {
        nodes,
        columns: (0..sets).map(column).collect(),
        ..Layout::default()
    }
}
