//! The sets of a hypergraph in a picture. Each is a line down its column, with a dot in each member's row.

use kurbo::Point;

use super::layout::Layout;
use super::overlay::{edge_id, player_class, vertex_id};
use super::scene::body;
use super::shapes::colour::{BLUE, FAINT, INK, LINE};
use super::shapes::{Figure, Group, SMALL_FONT, Sample, Shape};
use crate::game::{Player, Position, Vertex};

const DOT_RADIUS: f64 = 5.5;

/// A faint line from each vertex across all the columns.
fn rows(layout: &Layout) -> Group {
    let rule = |(centre, &end): (Point, &f64)| {
        Figure::line(&[centre, Point::new(end + 10.0, centre.y)]).stroked("rule", FAINT, 0.5)
    };
    let centres = layout.nodes.iter().map(|node| node.centre);
    let ends = layout.columns.last().into_iter().cycle();
    Vec::from_iter(centres.zip(ends).map(rule)).into()
}

/// Bold once the first player has all of the set, and faint once the second has any.
fn spine(ends: [Point; 2], set: &[Vertex], position: &Position) -> Shape {
    let mut owners = set.iter().map(|&member| position.owner(member));
    let line = Figure::line(&ends);
    if owners.clone().any(|owner| owner == Some(Player::Second)) {
        line.stroked("line", FAINT, 1.6).dashed(Some([3.0, 3.0]))
    } else if owners.all(|owner| owner.is_some()) {
        line.stroked("line", BLUE, 5.0)
    } else {
        line.stroked("line", LINE, 2.0)
    }
}

/// A dot bears its vertex's id, so a page paints it with the vertex, and a click on it makes the move.
fn dot(at: Point, vertex: Vertex, position: &Position) -> Group {
    let owner = position.owner(vertex);
    let classes = ["vertex"].into_iter().chain(owner.map(player_class));
    Group {
        id: vertex_id(vertex),
        classes: classes.map(str::to_owned).collect(),
        ..vec![body(Figure::disc(at, DOT_RADIUS), owner)].into()
    }
}

/// What lies behind the vertices, and the dots, which come after them.
pub(super) fn groups(layout: &Layout, position: &Position) -> [Vec<Group>; 2] {
    let (mut lines, mut dots) = (vec![rows(layout)], Vec::new());
    for ((index, set), &x) in (0..).zip(position.game().sets()).zip(&layout.columns) {
        let place = |member: Vertex| Point::new(x, layout.nodes[member as usize].centre.y);
        let name = if set.is_empty() {
            "{}".to_owned()
        } else {
            index.to_string()
        };
        let mut shapes = vec![Shape::label(Point::new(x, 4.0), &name, SMALL_FONT, INK)];
        let heights = set.iter().map(|&member| place(member).y);
        let span = (heights.clone().reduce(f64::min)).zip(heights.reduce(f64::max));
        if let Some((top, bottom)) = span {
            let ends = [Point::new(x, top - 9.0), Point::new(x, bottom + 9.0)];
            shapes.push(spine(ends, set, position));
        }
        lines.push(Group {
            id: edge_id(index),
            classes: vec!["edge".to_owned()],
            tooltip: format!("set {index}"),
            shapes,
        });
        dots.extend(
            set.iter()
                .map(|&member| dot(place(member), member, position)),
        );
    }
    [lines, dots]
}

pub(super) fn key() -> (Sample<'static>, String) {
    let sample = |at: Point| {
        let ends = [at - (0.0, 7.0), at + (0.0, 7.0)];
        let dots = ends.map(|end| body(Figure::disc(end, 4.0), None));
        let line = Figure::line(&ends).stroked("line", LINE, 2.0);
        [line].into_iter().chain(dots).collect()
    };
    let text = "each column is a set, with a dot for each of its vertices";
    (Box::new(sample), text.to_owned())
}
