//! Compiled geography: a chain of diamonds, and beside it the literals, the clauses and the selector.
//!
//! Places are worked out *along* the chain and *across* it. The chain is a row, or in the textbook a column.

use kurbo::{BezPath, PathEl, Point, Vec2};
use rustc_hash::FxHashMap;

use super::Role;
use super::Role::*;
use crate::formula::{Cnf, Lit};
use crate::game::Vertex;
use crate::game::picture::Style;
use crate::game::picture::layout::{
    ClauseTitles, Layout, Node, PILL_HEIGHT, clause_text, pill_width, spread, swerve, through,
    variable_titles, widest_literal,
};
use crate::games::Kind;
use crate::reductions::Compiled;
use crate::reductions::geography::undirected::PIECE_EDGES;

/// What a one-way piece adds to the length of its arc.
const PIECE: f64 = 110.0;
/// Its five vertices, as steps along the arc and to one side.
const PIECE_SHAPE: [[f64; 2]; 5] = [
    [-34.0, 0.0],
    [0.0, 0.0],
    [-17.0, 28.0],
    [17.0, 28.0],
    [34.0, 0.0],
];

struct Plan<'a> {
    cnf: &'a Cnf,
    is_column: bool,
    widest_literal: f64,
    /// [`PIECE`], or nothing.
    room: f64,
    /// Along and across.
    places: FxHashMap<Role, [f64; 2]>,
    /// Across: the outside of the diamonds' boxes, and both sides of the clauses' boxes.
    borders: [f64; 3],
    /// Along: where the chain turns, on its way round to the selector.
    turn: f64,
}

fn label(cnf: &Cnf, role: Role) -> String {
    match role {
        Pad(_) | LastPad => "pad".to_owned(),
        Top(_) => "top".to_owned(),
        Bottom(_) => "bottom".to_owned(),
        Selector => "selector".to_owned(),
        Literal(lit) | Occurrence(_, lit) => cnf.show(lit),
        Clause(clause) => clause_text(cnf, &cnf.clauses()[clause as usize]),
        _ => String::new(),
    }
}

impl<'a> Plan<'a> {
    /// Along and across, for a pill of this width.
    fn extent(&self, width: f64) -> [f64; 2] {
        if self.is_column {
            [PILL_HEIGHT, width]
        } else {
            [width, PILL_HEIGHT]
        }
    }

    fn point(&self, [along, across]: [f64; 2]) -> Point {
        if self.is_column {
            Point::new(across, along)
        } else {
            Point::new(along, across)
        }
    }

    fn new(cnf: &'a Cnf, compiled: &Compiled<Role>, style: Style) -> Self {
        let room = if compiled.game.kind() == Kind::UndirectedEdgeGeography {
            PIECE
        } else {
            0.0
        };
        let mut plan = Self {
            cnf,
            is_column: style == Style::Sipser,
            widest_literal: widest_literal(cnf),
            room,
            places: FxHashMap::default(),
            borders: [0.0; 3],
            turn: 0.0,
        };
        let length = plan.place_chain(&compiled.roles);
        plan.place_clauses(length, compiled.game.kind() == Kind::Geography);
        plan
    }

    fn place_chain(&mut self, roles: &[Role]) -> f64 {
        let literal = self.extent(self.widest_literal);
        let step = literal[0] / 2.0 + 46.0 + 0.8 * self.room;
        let side = literal[1] / 2.0 + 36.0 + 0.6 * self.room;
        let mut along = 0.0;
        let is_on_chain = |role: &&Role| matches!(role, Pad(_) | LastPad | Top(_) | Bottom(_));
        for &role in roles.iter().filter(is_on_chain) {
            let half = self.extent(pill_width(&label(self.cnf, role)))[0] / 2.0;
            along = match role {
                Bottom(var) => {
                    let middle = self.places[&Top(var)][0] + step;
                    self.places.insert(Literal(var.is(true)), [middle, -side]);
                    self.places.insert(Literal(var.is(false)), [middle, side]);
                    middle + step
                }
                Top(_) if self.is_column => along + 50.0 + half + self.room,
                _ => along + 30.0 + half + self.room,
            };
            self.places.insert(role, [along, 0.0]);
            along += half;
        }
        self.borders[0] = side + literal[1] / 2.0 + 10.0;
        along
    }

    /// Each literal of a clause has a lane, whether or not the game has a vertex there.
    fn place_clauses(&mut self, chain: f64, has_occurrences: bool) {
        let literal = self.extent(self.widest_literal);
        let lane = if has_occurrences {
            literal[0] + 8.0
        } else {
            16.0 + 0.3 * self.room
        };
        let extent = |clause: &[Lit]| self.extent(pill_width(&clause_text(self.cnf, clause)));
        let extents: Vec<[f64; 2]> = self.cnf.clauses().iter().map(extent).collect();
        let gap = if self.is_column { 42.0 } else { 28.0 };
        let width = |(clause, extent): (&[Lit], &[f64; 2])| {
            (lane * clause.len() as f64).max(extent[0]).max(56.0) + gap
        };
        let widths: Vec<f64> = self.cnf.clauses().iter().zip(&extents).map(width).collect();
        let total: f64 = widths.iter().sum();
        let span = chain.max(total);
        let slack = ((chain - total) / widths.len() as f64).clamp(0.0, 120.0);
        let padded: Vec<f64> = widths.iter().map(|width| width + slack).collect();
        let alongs = spread(&padded, chain / 2.0 + 15.0);
        let deepest = extents
            .iter()
            .map(|extent| extent[1])
            .fold(PILL_HEIGHT, f64::max);
        let depth = if has_occurrences {
            literal[1]
        } else {
            0.8 * self.room
        };
        self.borders[1] =
            self.borders[0] + (span * if self.is_column { 0.24 } else { 0.16 }).clamp(60.0, 400.0);
        let lanes = self.borders[1] + 10.0 + depth / 2.0;
        let clauses = lanes + depth / 2.0 + 30.0 + deepest / 2.0;
        self.borders[2] = clauses + deepest / 2.0 + 26.0 + self.room;
        for ((index, clause), along) in (0..).zip(self.cnf.clauses().iter()).zip(alongs) {
            self.places.insert(Clause(index), [along, clauses]);
            for (&lit, along) in clause.iter().zip(spread(&vec![lane; clause.len()], along)) {
                self.places.insert(Occurrence(index, lit), [along, lanes]);
            }
        }
        let selector =
            self.borders[2] + (0.06 * span).clamp(30.0, 150.0) + self.extent(64.0)[1] / 2.0;
        self.places.insert(Selector, [chain / 2.0 + 15.0, selector]);
        self.turn = chain / 2.0 + span / 2.0 + 50.0 + self.room;
    }

    /// From a lane to a side of a diamond. A wire to the far side goes round the diamond, and crosses
    /// the chain squarely just beyond it.
    fn wire(&self, way: &mut BezPath, lane: f64, lit: Lit) {
        const CLEARANCE: f64 = 14.0;
        let [along, across] = self.places[&Literal(lit)];
        let bottom = Bottom(lit.var());
        let bottom_length = self.extent(pill_width(&label(self.cnf, bottom)))[0];
        let approach = match lit.is_positive() {
            true => self.places[&bottom][0] + bottom_length / 2.0 + CLEARANCE,
            false => along,
        };
        let rest = [
            [approach, self.borders[0]],
            [approach, across],
            [along, across],
        ];
        let rest = rest.map(|place| self.point(place));
        way.line_to(self.point([lane, self.borders[1]]));
        swerve(way, rest[0], self.axis());
        way.extend(through(&rest, 14.0).into_iter().skip(1));
    }

    /// Across the chain.
    fn axis(&self) -> Vec2 {
        self.point([0.0, 1.0]).to_vec2()
    }

    /// The middle of the straight part where an arc's piece lies, and its direction.
    fn straight_part(&self, from: Role, to: Role) -> (Point, Vec2) {
        let [start, end] = [from, to].map(|role| self.point(self.places[&role]));
        match (from, to) {
            (Clause(clause), Literal(lit)) => (
                self.point(self.places[&Occurrence(clause, lit)]),
                -self.axis(),
            ),
            (Selector, _) => (
                self.point([self.places[&to][0], self.borders[2] - self.room / 2.0]),
                -self.axis(),
            ),
            (_, Selector) => {
                let corner = self.point([self.turn, 0.0]);
                (start.midpoint(corner), (corner - start).normalize())
            }
            _ => (start.midpoint(end), (end - start).normalize()),
        }
    }

    /// The ways from an arc's tail to `entry`, and from `exit` to its head. Without a piece, those are one point.
    fn ways(&self, from: Role, to: Role, [entry, exit]: [Point; 2]) -> [BezPath; 2] {
        let [start, end] = [from, to].map(|role| self.point(self.places[&role]));
        let mut ways = [start, exit].map(|from| BezPath::from_iter([PathEl::MoveTo(from)]));
        match (from, to) {
            (Clause(clause) | Occurrence(clause, _), Literal(lit)) => {
                if let Clause(_) = from {
                    swerve(&mut ways[0], entry, self.axis());
                }
                self.wire(&mut ways[1], self.places[&Occurrence(clause, lit)][0], lit);
            }
            (Selector, _) => {
                let [across, mouth] = [
                    self.borders[2].midpoint(self.places[&Selector][1]),
                    self.borders[2],
                ];
                ways[0].quad_to(
                    self.point([self.places[&to][0], across]),
                    self.point([self.places[&to][0], mouth]),
                );
                ways[0].line_to(entry);
                ways[1].line_to(end);
            }
            (_, Selector) => {
                let corners =
                    [0.0, self.places[&Selector][1]].map(|across| self.point([self.turn, across]));
                ways = [
                    through(&[start, entry], 0.0),
                    through(&[exit, corners[0], corners[1], end], 14.0),
                ];
            }
            _ => ways = [through(&[start, entry], 0.0), through(&[exit, end], 0.0)],
        }
        ways
    }

    /// Places the one-way piece that stands for an arc, given the piece's first and last edges.
    fn place_piece(
        &self,
        layout: &mut Layout,
        from: Role,
        to: Role,
        [first, last]: [[Vertex; 2]; 2],
    ) {
        let (middle, direction) = self.straight_part(from, to);
        // A diamond's pieces bulge outward, to leave its middle free.
        let outward = direction.turn_90().dot(self.axis()) * middle.to_vec2().dot(self.axis());
        let side = direction.turn_90() * if outward < 0.0 { -1.0 } else { 1.0 };
        let is_in_part = matches!(from, Clause(_)) || from.part() == to.part();
        let nodes = &mut layout.nodes[first[1] as usize..];
        for (node, [forward, aside]) in nodes.iter_mut().zip(PIECE_SHAPE) {
            node.centre = middle + direction * forward + side * aside;
            node.part = from.part().filter(|_| is_in_part);
        }
        let ends = [first[1], last[0]].map(|end| layout.nodes[end as usize].centre);
        let [way_in, way_out] = self.ways(from, to, ends);
        layout.ways.insert(first, way_in);
        layout.ways.insert(last, way_out);
    }

    /// Gives a plain arc its way, unless it is straight.
    fn route_arc(&self, layout: &mut Layout, from: Role, to: Role, arc: [Vertex; 2]) {
        let middle = match (from, to) {
            (Occurrence(..), Literal(_) | Selector) => layout.nodes[arc[0] as usize].centre,
            (Selector, _) | (_, Selector) | (Clause(_), Literal(_)) => {
                self.straight_part(from, to).0
            }
            _ => return,
        };
        let [mut way, rest] = self.ways(from, to, [middle; 2]);
        way.extend(rest.into_iter().skip(1));
        layout.ways.insert(arc, way);
    }
}

pub(crate) fn layout(cnf: &Cnf, compiled: &Compiled<Role>, style: Style) -> Layout {
    let Compiled { game, roles, .. } = compiled;
    let plan = Plan::new(cnf, compiled, style);
    let node = |&role: &Role| {
        let place = plan.places.get(&role);
        let centre = place.map_or(Point::ZERO, |&place| plan.point(place));
        Node::of_part(role.part(), centre, &label(cnf, role))
    };
    let mut layout = Layout {
        nodes: roles.iter().map(node).collect(),
        ..Layout::default()
    };
    let edges: Vec<[Vertex; 2]> = game.edges().collect();
    let edges_per_arc = if plan.room > 0.0 { PIECE_EDGES } else { 1 };
    for piece in edges.chunks(edges_per_arc as usize) {
        let (first, last) = (piece[0], piece[piece.len() - 1]);
        let (from, to) = (roles[first[0] as usize], roles[last[1] as usize]);
        if piece.len() > 1 {
            plan.place_piece(&mut layout, from, to, [first, last]);
        } else {
            plan.route_arc(&mut layout, from, to, first);
        }
    }
    let titles = if plan.is_column {
        ClauseTitles::Above
    } else {
        ClauseTitles::Below
    };
    layout.with_frames(&variable_titles(cnf), titles)
}
