//! A game whose vertices are known by their part of the formula: each gadget in layers of its own, with the variables in a row above the clauses.

use std::collections::BTreeSet;

use itertools::Itertools;
use kurbo::{Line, ParamCurve, Point, Rect, Vec2};

use super::general::{self, by_distance};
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
    let mut own = Layout {
        nodes: members
            .iter()
            .map(|&vertex| layout.nodes[vertex as usize].clone())
            .collect(),
        ..Layout::default()
    };
    let place = |end: Vertex| {
        members
            .iter()
            .position(|&member| member == end)
            .map(|place| place as Vertex)
    };
    let own_pairs = pairs
        .iter()
        .filter_map(|&[a, b]| Some([place(a)?, place(b)?]))
        .collect();
    general::place(
        &mut own,
        &(0..members.len() as Vertex).collect_vec(),
        own_pairs,
    );
    layout.ways.extend(
        own.ways
            .into_iter()
            .map(|(pair, way)| (pair.map(|end| members[end as usize]), way)),
    );
    let extent = own
        .nodes
        .iter()
        .map(|node| node.pill().rect())
        .reduce(|all, one| all.union(one))
        .unwrap_or_default();
    members
        .iter()
        .zip(own.nodes)
        .for_each(|(&vertex, node)| layout.nodes[vertex as usize] = node);
    extent
}

fn shift(layout: &mut Layout, members: &[Vertex], by: Vec2) {
    members
        .iter()
        .for_each(|&vertex| layout.nodes[vertex as usize].centre += by);
    let own = layout
        .ways
        .iter_mut()
        .filter(|(pair, _)| members.contains(&pair[0]));
    own.for_each(|(_, way)| way.apply_affine(kurbo::Affine::translate(by)));
}

/// From a vertex to the edge of the channel, beside any vertex that is in the way.
fn way_out(layout: &Layout, vertex: Vertex) -> Vec<Point> {
    let (from, own) = (
        layout.nodes[vertex as usize].centre,
        layout.nodes[vertex as usize].pill().rect(),
    );
    let rim = (CHANNEL / 2.0 - 20.0).copysign(from.y);
    let is_between = |other: &Rect| (other.center().y - from.y) * (other.center().y - rim) < -1.0;
    let in_the_way = layout
        .nodes
        .iter()
        .map(|node| node.pill().rect())
        .filter(|other| other.x0 < own.x1 && own.x0 < other.x1 && is_between(other));
    // Each lane is farther out than those of the vertices that it passes.
    match in_the_way
        .map(|other| other.x1)
        .fold(None, |lane: Option<f64>, right| {
            Some(lane.unwrap_or(own.x1).max(right) + 7.0)
        }) {
        Some(x) => vec![
            from,
            Point::new(x, from.y - 24f64.copysign(from.y)),
            Point::new(x, rim),
        ],
        None => vec![from, Point::new(from.x, rim)],
    }
}

fn connect(layout: &mut Layout, pair: [Vertex; 2]) {
    let [from, to] = pair.map(|end| layout.nodes[end as usize].centre);
    let is_crossed = |rect: Rect| {
        (1..60).any(|step| rect.contains(Line::new(from, to).eval(f64::from(step) / 60.0)))
    };
    let others = (0..)
        .zip(&layout.nodes)
        .filter(|(vertex, _)| !pair.contains(vertex));
    let marks = layout
        .stand_ins
        .values()
        .map(|&at| Rect::from_center_size(at, (PILL_HEIGHT, PILL_HEIGHT)));
    let is_level = from.y * to.y > 0.0;
    if is_level
        && !others
            .map(|(_, node)| node.pill().rect().inflate(3.0, 3.0))
            .chain(marks)
            .any(is_crossed)
    {
        return;
    }
    let [out, mut back] = pair.map(|end| way_out(layout, end));
    back.reverse();
    let mut way = through(&out, 12.0);
    match (is_level, out[out.len() - 1], back[0]) {
        (true, start, end) => way.curve_to((start.x, 0.0), (end.x, 0.0), (end.x, end.y)),
        (false, _, end) => swerve(&mut way, end, Vec2::new(0.0, 1.0)),
    }
    way.extend(through(&back, 12.0).into_iter().skip(1));
    layout.ways.insert(pair, way);
}

pub(crate) fn layout(
    labelled: &LabelledGame,
    variable_titles: &[String],
    parts: &[Option<Part>],
) -> Layout {
    if parts.len() > MOST_VERTICES || parts.len() * labelled.game.num_edges() > MOST_PAIRS {
        return general::layout(labelled);
    }
    let (game, mut ranks) = (&labelled.game, vec![0; parts.len()]);
    by_distance(game)
        .into_iter()
        .enumerate()
        .for_each(|(rank, vertex)| ranks[vertex as usize] = rank);
    let node = |(vertex, &part)| Node {
        part,
        ..Node::new(Point::ZERO, &labelled.vertex_name(vertex))
    };
    let mut layout = Layout {
        nodes: (0..).zip(parts).map(node).collect(),
        ..Layout::default()
    };
    let forward = |[a, b]: [Vertex; 2]| {
        if ranks[a as usize] < ranks[b as usize] {
            [a, b]
        } else {
            [b, a]
        }
    };
    let mut pairs: BTreeSet<[Vertex; 2]> =
        game.edges().filter(|[a, b]| a != b).map(forward).collect();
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
    for (row, side) in [(0..above, -1.0), (above..blocks.len(), 1.0)] {
        let height = extents[row.clone()]
            .iter()
            .map(Rect::height)
            .fold(0.0, f64::max);
        let mut left = -extents[row.clone()]
            .iter()
            .map(|extent| extent.width() + GAP)
            .sum::<f64>()
            / 2.0;
        for (members, extent) in blocks[row.clone()].iter().zip(&extents[row]) {
            shift(
                &mut layout,
                members,
                Vec2::new(
                    left - extent.x0,
                    side * (CHANNEL + height) / 2.0 - extent.center().y,
                ),
            );
            left += extent.width() + GAP;
        }
    }
    let mark = |&[vertex, _]: &[Vertex; 2]| {
        (
            vertex,
            layout.nodes[vertex as usize].centre - (0.0, PILL_HEIGHT),
        )
    };
    layout.stand_ins = marked.iter().map(mark).collect();
    let block = |vertex| blocks.iter().position(|members| members.contains(&vertex));
    pairs
        .into_iter()
        .filter(|&[a, b]| block(a) != block(b))
        .for_each(|pair| connect(&mut layout, pair));
    layout.with_frames(variable_titles, ClauseTitles::Below)
}
