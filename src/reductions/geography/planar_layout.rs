//! Compiled planar geography, on the grid that its reduction gives.
//!
//! A page shows every vertex. A figure shows each crossing as a closed box, with the first one opened beside the game.

use std::collections::BTreeMap;

use itertools::Itertools;
use kurbo::{Point, Rect, Vec2};

use super::{CrossingPart, Role};
use crate::formula::Cnf;
use crate::game::picture::Part;
use crate::game::picture::layout::plane::{placed, scaled};
use crate::game::picture::layout::{
    ClauseTitles, Frame, Layout, Node, Outline, variable_titles, widest_literal,
};
use crate::game::{Drawing, Game, LabelledGame, Setup, Vertex};
use crate::reductions::Compiled;

/// Between two wires that run side by side.
const LANE: f64 = 12.0;

fn node(cnf: &Cnf, role: Role, centre: Point) -> Node {
    let label = match role {
        Role::Literal(lit) | Role::Occurrence(_, lit) => cnf.show(lit),
        Role::Clause(clause) => format!("C{}", clause + 1),
        _ => String::new(),
    };
    Node::of_part(role.part(), centre, &label)
}

/// The room that a vertex needs between its row and the one above.
fn room_above(role: Role) -> f64 {
    match role {
        Role::Crossing(_, CrossingPart::In(_)) => 32.0,
        Role::Crossing(_, CrossingPart::Join | CrossingPart::Out(_)) => 7.0,
        Role::Crossing(..) => 0.0,
        Role::Top(_) => 54.0,
        Role::Literal(_) | Role::Side(_, 1) | Role::Bottom(_) | Role::Clause(_) => 38.0,
        Role::Occurrence(..) => 42.0,
        _ => 28.0,
    }
}

/// Squeezes the grid, but keeps the order of its rows and of its columns.
struct Squeeze {
    rows: BTreeMap<i32, f64>,
    last_column: i32,
    column: f64,
}

impl Squeeze {
    fn new(cnf: &Cnf, roles: &[Role], drawing: &Drawing) -> Self {
        let mut rows = BTreeMap::<i32, f64>::new();
        for (&role, &[_, row]) in roles.iter().zip(&drawing.points) {
            let room = rows.entry(row).or_default();
            *room = room.max(room_above(role));
        }
        let mut height = 0.0;
        for room in rows.values_mut() {
            height += *room;
            *room = height;
        }
        let columns = drawing.points.iter().map(|&[column, _]| column.abs());
        Self {
            rows,
            last_column: columns.max().unwrap_or(0),
            column: widest_literal(cnf) + 4.0,
        }
    }

    /// Beyond the vertices there are only wires.
    fn point(&self, [column, row]: [i32; 2]) -> Point {
        let beyond = |lanes: i32| match lanes {
            0 => 0.0,
            _ => self.column / 2.0 + LANE * f64::from(lanes),
        };
        let inside = column.abs().min(self.last_column);
        let x = f64::from(inside) * self.column + beyond(column.abs() - inside);
        let above = self.rows.range(..=row).next_back();
        let (&last_row, &y) = above.expect("the start is in the first row");
        Point::new(x * f64::from(column.signum()), y + beyond(row - last_row))
    }
}

/// The first crossing as a game of its own, laid out from a corner. The token enters on the left.
fn opened(
    compiled: &Compiled<Role>,
    drawing: &Drawing,
    corner: Point,
) -> Option<(LabelledGame, Layout)> {
    let part_of = |(vertex, &role): (Vertex, &Role)| match role {
        Role::Crossing(0, part) => Some((vertex, part)),
        _ => None,
    };
    let members = (0..).zip(&compiled.roles).filter_map(part_of).collect_vec();
    let [left, top] = drawing.points[members.first()?.0 as usize];
    let node = |&(vertex, part): &(Vertex, CrossingPart)| {
        let [column, row] = drawing.points[vertex as usize];
        let offset = Vec2::new(f64::from(column - left) * 80.0, f64::from(row - top) * 52.0);
        Node::new(corner + offset, &part.name())
    };
    let number = |end: Vertex| Some(members.iter().position(|it| it.0 == end)? as Vertex);
    let edges = (compiled.game.edges()).filter_map(|[from, to]| Some([number(from)?, number(to)?]));
    let (definition, setup) = (compiled.game.definition(), Setup::marking(&[0]));
    let game = Game::new(definition, members.len(), edges.collect_vec(), setup).ok()?;

    let nodes = members.iter().map(node).collect_vec();
    let extent = (nodes.iter().map(|node| node.pill().rect())).reduce(|all, one| all.union(one))?;
    let rect = Rect {
        y0: extent.y0 - 38.0,
        ..extent.inflate(14.0, 14.0)
    };
    let frame = Frame {
        part: Part::Crossing(0),
        rect,
        title: "a crossing, opened".to_owned(),
        title_at: rect.origin() + (8.0, 15.0),
    };
    let layout = Layout {
        nodes,
        frames: vec![frame],
        ..Layout::default()
    };
    Some((LabelledGame::bare(game), layout))
}

fn with_closed_crossings(cnf: &Cnf, compiled: &Compiled<Role>, drawing: &Drawing) -> Layout {
    let squeeze = Squeeze::new(cnf, &compiled.roles, drawing);
    let closed = |vertex: Vertex, centre| {
        let role = compiled.roles[vertex as usize];
        let outline = match role {
            Role::Crossing(_, CrossingPart::Test(_)) => Outline::Unseen,
            Role::Crossing(..) => Outline::Joint,
            _ => Outline::Pill,
        };
        Node {
            outline,
            ..node(cnf, role, centre)
        }
    };
    let mut layout = placed(&compiled.game, drawing, |at| squeeze.point(at), closed);

    let places = drawing.bends.values().flatten().chain(&drawing.points);
    let reach = places
        .map(|&at| squeeze.point(at))
        .fold(Point::ZERO, |far, at| {
            Point::new(far.x.max(at.x), far.y.max(at.y))
        });
    let corner = reach + (100.0, -290.0);
    layout.opened = opened(compiled, drawing, corner).map(Box::new);
    layout
}

pub(super) fn layout(cnf: &Cnf, compiled: &Compiled<Role>, drawing: &Drawing) -> Layout {
    let framed = |layout: Layout| layout.with_frames(&variable_titles(cnf), ClauseTitles::None);
    let open = |vertex: Vertex, centre| node(cnf, compiled.roles[vertex as usize], centre);
    Layout {
        simplified: Some(Box::new(framed(with_closed_crossings(
            cnf, compiled, drawing,
        )))),
        ..framed(scaled(&compiled.game, drawing, widest_literal(cnf), open))
    }
}
