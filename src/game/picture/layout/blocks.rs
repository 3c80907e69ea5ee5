//! A game whose vertices are known by their part of the formula: each gadget in layers of its own,
//! with the variables in a row above the clauses.

use std::collections::BTreeSet;

use itertools::Itertools;
use kurbo::{Line, ParamCurve, Point, Rect, Vec2};

use super::general::{self, add_stand_in, by_distance, forward_pairs, ranks};
use super::{ClauseTitles, Layout, Node, PILL_HEIGHT, Part, swerve, through};
use crate::game::{LabelledGame, Vertex};

/// Each edge is held against each vertex.
const MOST_VERTICES: usize = 2000;
const MOST_PAIRS: usize = 40_000_000;
const GAP: f64 = 56.0;
/// Between the rows, for the wires.
const CHANNEL: f64 = 130.0;

/// Lays out one gadget about the origin, and gives its extent.
fn arrange(layout: &mut Layout, members: &[Vertex], pairs: &BTreeSet<[Vertex; 2]>) -> Rect {
    let node = |&vertex: &Vertex| layout.nodes[vertex as usize].clone();
    let mut own = Layout {
        nodes: members.iter().map(node).collect(),
        ..Layout::default()
    };
    let own_number = |end: Vertex| {
        let place = members.iter().position(|&member| member == end)?;
        Some(place as Vertex)
    };
    let own_pair = |&[a, b]: &[Vertex; 2]| Some([own_number(a)?, own_number(b)?]);
    let own_pairs = pairs.iter().filter_map(own_pair).collect();
    let order = (0..members.len() as Vertex).collect_vec();
    general::place(&mut own, &order, own_pairs);

    let rects = own.nodes.iter().map(|node| node.pill().rect());
    let extent = rects.reduce(|all, one| all.union(one)).unwrap_or_default();
    for (own_pair, way) in own.ways {
        let pair = own_pair.map(|end| members[end as usize]);
        layout.ways.insert(pair, way);
    }
    for (&vertex, node) in members.iter().zip(own.nodes) {
        layout.nodes[vertex as usize] = node;
    }
    extent
}

fn shift(layout: &mut Layout, members: &[Vertex], by: Vec2) {
    for &vertex in members {
        layout.nodes[vertex as usize].centre += by;
    }
    for (pair, way) in &mut layout.ways {
        if members.contains(&pair[0]) {
            way.apply_affine(kurbo::Affine::translate(by));
        }
    }
}

/// Sets gadgets side by side: above the channel if `side` is -1, and below it if 1.
fn place_row(layout: &mut Layout, blocks: &[&[Vertex]], extents: &[Rect], side: f64) {
    let height = extents.iter().map(Rect::height).fold(0.0, f64::max);
    let width: f64 = extents.iter().map(|extent| extent.width() + GAP).sum();
    let middle = side * (CHANNEL + height) / 2.0;
    let mut left = -width / 2.0;
    for (members, extent) in blocks.iter().zip(extents) {
        let by = Vec2::new(left - extent.x0, middle - extent.center().y);
        shift(layout, members, by);
        left += extent.width() + GAP;
    }
}

/// From a vertex to the edge of the channel, beside any vertex that is in the way.
fn way_out(layout: &Layout, vertex: Vertex) -> Vec<Point> {
    let node = &layout.nodes[vertex as usize];
    let (from, own) = (node.centre, node.pill().rect());
    let rim = (CHANNEL / 2.0 - 20.0).copysign(from.y);
    let is_between = |other: &Rect| (other.center().y - from.y) * (other.center().y - rim) < -1.0;
    let in_the_way = layout
        .nodes
        .iter()
        .map(|node| node.pill().rect())
        .filter(|other| other.x0 < own.x1 && own.x0 < other.x1 && is_between(other));
    // Each lane is farther out than those of the vertices that it passes.
    let mut lane: Option<f64> = None;
    for other in in_the_way {
        lane = Some(lane.unwrap_or(own.x1).max(other.x1) + 7.0);
    }
    match lane {
        Some(x) => vec![
            from,
            Point::new(x, from.y - 24f64.copysign(from.y)),
            Point::new(x, rim),
        ],
        None => vec![from, Point::new(from.x, rim)],
    }
}

/// Whether the straight line between two vertices runs into another vertex or a stand-in.
fn is_blocked(layout: &Layout, pair: [Vertex; 2]) -> bool {
    let [from, to] = pair.map(|end| layout.nodes[end as usize].centre);
    let is_crossed = |rect: Rect| {
        (1..60).any(|step| rect.contains(Line::new(from, to).eval(f64::from(step) / 60.0)))
    };
    let others = (0..)
        .zip(&layout.nodes)
        .filter(|(vertex, _)| !pair.contains(vertex))
        .map(|(_, node)| node.pill().rect().inflate(3.0, 3.0));
    let marks = layout
        .stand_ins
        .values()
        .map(|&at| Rect::from_center_size(at, (PILL_HEIGHT, PILL_HEIGHT)));
    others.chain(marks).any(is_crossed)
}

/// Leads an edge between two gadgets through the channel, unless it can stay straight in its row.
fn connect(layout: &mut Layout, pair: [Vertex; 2]) {
    let [from, to] = pair.map(|end| layout.nodes[end as usize].centre);
    let is_level = from.y * to.y > 0.0;
    if is_level && !is_blocked(layout, pair) {
        return;
    }
    let [out, mut back] = pair.map(|end| way_out(layout, end));
    back.reverse();
    let mut way = through(&out, 12.0);
    let (start, end) = (out[out.len() - 1], back[0]);
    if is_level {
        way.curve_to((start.x, 0.0), (end.x, 0.0), (end.x, end.y));
    } else {
        swerve(&mut way, end, Vec2::new(0.0, 1.0));
    }
    way.extend(through(&back, 12.0).into_iter().skip(1));
    layout.ways.insert(pair, way);
}

pub(crate) fn layout(
    labelled: &LabelledGame,
    variable_titles: &[String],
    parts: &[Option<Part>],
) -> Layout {
    if labelled.game.has_sets() {
        let rows = super::sets::layout(labelled, |vertex| parts[vertex as usize]);
        return rows.with_frames(variable_titles, ClauseTitles::Above);
    }
    if parts.len() > MOST_VERTICES || parts.len() * labelled.game.num_edges() > MOST_PAIRS {
        return general::layout(labelled);
    }
    let game = &labelled.game;
    let node = |(vertex, &part)| Node {
        part,
        ..Node::new(Point::ZERO, &labelled.vertex_name(vertex))
    };
    let mut layout = Layout {
        nodes: (0..).zip(parts).map(node).collect(),
        ..Layout::default()
    };
    let mut pairs = forward_pairs(game, &ranks(&by_distance(game)));
    let target = super::repeated_terminal(game);
    // The last to touch t keeps its edge, so that t stays in the picture.
    let marked = pairs
        .iter()
        .filter(|pair| Some(pair[1]) == target)
        .copied()
        .dropping_back(1)
        .collect_vec();
    pairs.retain(|pair| !marked.contains(pair));

    let order = (0..parts.len() as Vertex)
        .sorted_by_key(|&vertex| Some(vertex) == target)
        .collect_vec();
    let blocks = order
        .chunk_by(|&a, &b| parts[a as usize] == parts[b as usize])
        .collect_vec();
    let extents = blocks
        .iter()
        .map(|members| arrange(&mut layout, members, &pairs))
        .collect_vec();
    let above = blocks
        .iter()
        .take_while(|members| !matches!(parts[members[0] as usize], Some(Part::Clause(_))))
        .count();
    place_row(&mut layout, &blocks[..above], &extents[..above], -1.0);
    place_row(&mut layout, &blocks[above..], &extents[above..], 1.0);
    for [vertex, _] in marked {
        add_stand_in(&mut layout, vertex);
    }
    let block = |vertex| blocks.iter().position(|members| members.contains(&vertex));
    for [a, b] in pairs {
        if block(a) != block(b) {
            connect(&mut layout, [a, b]);
        }
    }
    layout.with_frames(variable_titles, ClauseTitles::Below)
}
