//! A graph that comes with its own drawing on a grid, as planar geography does.

use kurbo::Point;

use super::{Layout, Node, pill_width, through};
use crate::game::{Drawing, Game, LabelledGame, Vertex};

const ROW: f64 = 52.0;
/// Longer labels would spread a large drawing too thin, so its vertices become dots.
const WIDEST_LABEL: f64 = 90.0;

pub(crate) fn scaled(
    game: &Game,
    drawing: &Drawing,
    widest: f64,
    node: impl Fn(Vertex, Point) -> Node,
) -> Layout {
    let point =
        |[x, y]: [i32; 2]| Point::new(f64::from(x) * (widest + 10.0).max(40.0), f64::from(y) * ROW);
    placed(game, drawing, point, node)
}

/// `point_at` says where each place of the grid lies.
pub(crate) fn placed(
    game: &Game,
    drawing: &Drawing,
    point_at: impl Fn([i32; 2]) -> Point,
    node: impl Fn(Vertex, Point) -> Node,
) -> Layout {
    let point = |&place: &[i32; 2]| point_at(place);
    let way = |(&edge, bends): (&u32, &Vec<[i32; 2]>)| {
        let [from, to] = game.edge(edge).map(|end| drawing.points[end as usize]);
        let mut points = vec![point(&from)];
        points.extend(bends.iter().map(point));
        points.push(point(&to));
        (game.edge(edge), through(&points, 12.0))
    };
    let nodes = (0..)
        .zip(&drawing.points)
        .map(|(vertex, place)| node(vertex, point(place)))
        .collect();
    Layout {
        nodes,
        ways: drawing.bends.iter().map(way).collect(),
        ..Layout::default()
    }
}

pub(super) fn given(labelled: &LabelledGame, drawing: &Drawing) -> Layout {
    let names = (0..drawing.points.len() as Vertex).map(|vertex| labelled.vertex_name(vertex));
    let widest = names
        .map(|name| pill_width(&name))
        .reduce(f64::max)
        .filter(|&widest| widest <= WIDEST_LABEL);
    let node = |vertex, centre| match widest {
        Some(_) => Node::new(centre, &labelled.vertex_name(vertex)),
        None => Node::new(centre, ""),
    };
    scaled(&labelled.game, drawing, widest.unwrap_or(0.0), node)
}
