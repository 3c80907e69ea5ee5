//! The curve of each edge, from outline to outline.

use kurbo::{
    BezPath, CubicBez, Line, ParamCurve, ParamCurveArclen, PathSeg, Point, Rect, RoundedRect,
    Shape, Vec2,
};
use rustc_hash::FxHashMap;

use super::layout::{Layout, STAND_IN_RADIUS};
use crate::game::{Game, Vertex};

const HEAD_LENGTH: f64 = 8.5;
const ACCURACY: f64 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub line: BezPath,
    pub head: Option<[Point; 3]>,
    /// Where a hint about the edge goes.
    pub badge: Point,
}

/// Leaves out the start of a curve, as far as it lies inside.
fn trimmed(segments: &[PathSeg], is_inside: impl Fn(Point) -> bool) -> Vec<PathSeg> {
    let Some(first) = segments
        .iter()
        .position(|segment| !is_inside(segment.end()))
    else {
        return segments.to_vec();
    };
    let [mut inside, mut outside] = [0.0, 1.0];
    for _ in 0..24 {
        let middle = f64::midpoint(inside, outside);
        if is_inside(segments[first].eval(middle)) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    let mut rest = segments[first..].to_vec();
    rest[0] = rest[0].subsegment(outside..1.0);
    rest
}

fn reversed(segments: &[PathSeg]) -> Vec<PathSeg> {
    segments.iter().rev().map(PathSeg::reverse).collect()
}

/// The same ends, with everything between them moved sideways.
fn bent(segments: &[PathSeg], by: f64) -> Vec<PathSeg> {
    let aside = |along: Vec2| {
        if along.hypot() > 0.0 {
            along.normalize().turn_90() * by
        } else {
            Vec2::ZERO
        }
    };
    let bend = |(index, segment): (usize, &PathSeg)| {
        let CubicBez { p0, p1, p2, p3 } = segment.to_cubic();
        let (before, after) = (segment.eval(0.01) - p0, p3 - segment.eval(0.99));
        let (p1, p2) = if let PathSeg::Line(_) = segment {
            (p0.lerp(p3, 0.3), p0.lerp(p3, 0.7))
        } else {
            (p1, p2)
        };
        let start = if index == 0 { p0 } else { p0 + aside(before) };
        let end = if index + 1 == segments.len() {
            p3
        } else {
            p3 + aside(after)
        };
        CubicBez::new(start, p1 + aside(before), p2 + aside(after), end).into()
    };
    segments.iter().enumerate().map(bend).collect()
}

/// A point near the middle, or on a long edge near its tail, where it is plain which edge is meant.
fn badge(segments: &[PathSeg], from_tail: f64) -> Point {
    let length: f64 = segments
        .iter()
        .map(|segment| segment.arclen(ACCURACY))
        .sum();
    let mut left = (length / 2.0).min(from_tail);
    for segment in segments {
        match segment.arclen(ACCURACY) {
            length if length > left => return segment.eval(segment.inv_arclen(left, ACCURACY)),
            length => left -= length,
        }
    }
    segments[0].start()
}

fn finish(segments: &[PathSeg], [from, to]: [RoundedRect; 2], has_head: bool) -> Route {
    let forward = trimmed(segments, |point| from.contains(point));
    let mut backward = trimmed(&reversed(&forward), |point| to.contains(point));
    let tip = backward[0].start();
    let head = has_head.then(|| {
        backward = trimmed(&backward, |point| point.distance(tip) < HEAD_LENGTH - 1.0);
        let back = Vec2::from_angle((backward[0].eval(0.001) - tip).angle());
        [
            tip,
            tip + back * HEAD_LENGTH + back.turn_90() * 3.6,
            tip + back * HEAD_LENGTH - back.turn_90() * 3.6,
        ]
    });
    let line = reversed(&backward);
    Route {
        badge: badge(&line, 70.0),
        line: BezPath::from_path_segments(line.into_iter()),
        head,
    }
}

/// The way that the layout gives for an edge, in whichever direction it was planned.
fn planned_way(layout: &Layout, [a, b]: [Vertex; 2]) -> Option<Vec<PathSeg>> {
    let way = |pair: [Vertex; 2]| {
        let segments: Vec<PathSeg> = layout.ways.get(&pair)?.segments().collect();
        (!segments.is_empty()).then_some(segments)
    };
    way([a, b]).or_else(|| way([b, a]).map(|way| reversed(&way)))
}

/// A loop above a vertex. Those with higher numbers reach farther.
fn self_loop(centre: Point, number: f64) -> Vec<PathSeg> {
    let reach = 34.0 + 14.0 * number;
    let left = centre + (-0.8 * reach, -reach);
    let right = centre + (0.8 * reach, -reach);
    let curve = CubicBez::new(centre, left, right, centre);
    vec![
        curve.subsegment(0.0..0.5).into(),
        curve.subsegment(0.5..1.0).into(),
    ]
}

/// The edges between one pair of vertices.
#[derive(Default)]
struct Bundle {
    count: f64,
    drawn: f64,
}

pub(crate) fn routes(game: &Game, layout: &Layout) -> Vec<Route> {
    let target = super::layout::repeated_terminal(game);
    let outline = |vertex: Vertex, other: Vertex| match layout.stand_ins.get(&other) {
        Some(&at) if Some(vertex) == target => {
            let diameter = 2.0 * STAND_IN_RADIUS;
            Rect::from_center_size(at, (diameter, diameter)).to_rounded_rect(STAND_IN_RADIUS)
        }
        _ => layout.nodes[vertex as usize].pill(),
    };
    // Where only vertices are claimed, two opposite arcs are one line with two heads.
    let shares_lines = target.is_some() && !game.moves_are_edges();
    let mut bundles: FxHashMap<[Vertex; 2], Bundle> = FxHashMap::default();
    for [a, b] in game.edges() {
        bundles.entry([a.min(b), a.max(b)]).or_default().count += 1.0;
    }
    let mut routes = Vec::new();
    for [a, b] in game.edges() {
        let ends = [outline(a, b), outline(b, a)];
        let bundle = bundles.entry([a.min(b), a.max(b)]).or_default();
        bundle.drawn += 1.0;
        let straight = || vec![Line::new(ends[0].center(), ends[1].center()).into()];
        let mut segments = planned_way(layout, [a, b]).unwrap_or_else(straight);
        if a == b {
            segments = self_loop(ends[0].center(), bundle.drawn);
        } else if bundle.count > 1.0 && !shares_lines {
            let gap = if segments.len() > 1 { 7.0 } else { 16.0 };
            let from_middle = bundle.drawn - (bundle.count + 1.0) / 2.0;
            segments = bent(&segments, from_middle * if a < b { gap } else { -gap });
        }
        let has_head = game.is_directed() && !layout.nodes[b as usize].is_boxed_in();
        routes.push(finish(&segments, ends, has_head));
    }
    routes
}
