//! A compiled Hex board: the ladder from left to right, with its literals facing the clauses below.

use kurbo::{Point, Vec2};

use super::Role;
use super::Role::*;
use crate::formula::{Cnf, Quantifier, Var};
use crate::game::Vertex;
use crate::game::picture::layout::{
    ClauseTitles, Layout, Node, clause_text, pill_width, spread, swerve, through, variable_titles,
    widest_literal,
};
use crate::reductions::Compiled;

/// From one gate to the next, in columns.
const GADGET: f64 = 4.45;

struct Grid<'a> {
    cnf: &'a Cnf,
    /// The game on arcs needs room for them.
    scale: f64,
    column: f64,
    row: f64,
    clause_xs: Vec<f64>,
    /// The ends of the path of checks.
    left: f64,
    right: f64,
    clause_y: f64,
}

impl<'a> Grid<'a> {
    fn new(cnf: &'a Cnf, scale: f64) -> Self {
        let (column, row) = (scale * (widest_literal(cnf) + 42.0).max(72.0), scale * 54.0);
        let width =
            |clause| pill_width(&clause_text(cnf, clause)).max(52.0) + 30.0 + 90.0 * (scale - 1.0);
        let widths: Vec<f64> = cnf.clauses().iter().map(width).collect();
        let ladder = GADGET * column * cnf.num_variables() as f64;
        let clauses: f64 = widths.iter().sum();
        // Few clauses are spread out under a long ladder, which keeps their wires steep.
        let slack =
            ((ladder - 2.0 * column - clauses) / widths.len() as f64).clamp(0.0, 3.0 * column);
        let widths: Vec<f64> = widths.iter().map(|width| width + slack).collect();
        let middle = ladder / 2.0 - 0.6 * column;
        let half = (widths.iter().sum::<f64>() - slack).max(0.0) / 2.0;
        let drop = (0.16 * ladder.max(clauses)).clamp(90.0, 400.0) * scale.sqrt();
        Self {
            cnf,
            scale,
            column,
            row,
            clause_xs: spread(&widths, middle),
            left: middle - half,
            right: middle + half,
            clause_y: 2.0 * row + drop,
        }
    }

    fn place(&self, role: Role) -> (Point, String) {
        let at = |gadget: usize, column: f64, row: f64| {
            Point::new(
                (GADGET * gadget as f64 + column) * self.column,
                row * self.row,
            )
        };
        let either = |var: Var, exists: [f64; 2], forall: [f64; 2]| {
            let [column, row] = if self.cnf.prefix()[var.index()] == Quantifier::Exists {
                exists
            } else {
                forall
            };
            at(var.index(), column, row)
        };
        let (last, check_y) = (self.cnf.num_variables(), self.clause_y + self.row);
        let of_clause = |clause: u32, y| Point::new(self.clause_xs[clause as usize], y);
        let (point, label) = match role {
            Source => (at(0, -1.0, 1.0), "s"),
            Gate(var) => (at(var.index(), 0.0, 1.0), "gate"),
            Tooth(var) => (either(var, [0.0, 0.0], [3.0, 0.0]), "tooth"),
            Yes(var) => (either(var, [3.0, 1.0], [2.0, 0.0]), "yes"),
            No(var) => (either(var, [2.0, 0.0], [1.0, 1.0]), "no"),
            Key(var) => (at(var.index(), 1.0, 1.0), "key"),
            Lock(var) => (at(var.index(), 1.0, 2.0), "lock"),
            Spare(var) => (at(var.index(), 2.05, 2.0), "spare"),
            Literal(lit) if lit.is_positive() => {
                let point = either(lit.var(), [2.0, 2.0], [1.0, 2.0]);
                return (point, self.cnf.show(lit));
            }
            Literal(lit) => return (at(lit.var().index(), 3.0, 2.0), self.cnf.show(lit)),
            LastGate => (at(last, 0.0, 1.0), "gate"),
            LastTooth => (at(last, 0.0, 0.0), "tooth"),
            Check(clause) => (of_clause(clause, check_y), "check"),
            Clause(clause) => {
                let text = clause_text(self.cnf, &self.cnf.clauses()[clause as usize]);
                return (of_clause(clause, self.clause_y), text);
            }
            Goal => (Point::new(self.right + 36.0 * self.scale, check_y), "goal"),
            _ => (Point::new(self.right + 100.0 * self.scale, check_y), "t"),
        };
        (point, label.to_owned())
    }

    /// From the last gate, round the clauses, to the start of their path.
    fn way_round(&self, from: Point, to: Point, lane: f64) -> Vec<Point> {
        let right = from.x.max(self.right + 100.0 * self.scale + 30.0) + lane;
        let (left, bottom) = (self.left - 14.0 - lane, to.y + 56.0 * self.scale + lane);
        let first = if right - lane > from.x {
            Point::new(right, from.y)
        } else {
            Point::new(right, from.y + lane)
        };
        vec![
            from,
            first,
            Point::new(right, bottom),
            Point::new(left, bottom),
            Point::new(left, to.y),
            to,
        ]
    }
}

pub(crate) fn layout(cnf: &Cnf, compiled: &Compiled<Role>) -> Layout {
    let Compiled { game, roles, .. } = compiled;
    let on_arcs = game.moves_are_edges();
    let grid = Grid::new(cnf, if on_arcs { 2.0 } else { 1.0 });
    let owner = |vertex: Vertex| {
        if let Exit(owner) = roles[vertex as usize] {
            owner
        } else {
            vertex
        }
    };
    let role = |vertex| roles[owner(vertex) as usize];
    let node = |vertex: Vertex| {
        let (centre, label) = grid.place(role(vertex));
        let part = role(vertex).part();
        if owner(vertex) == vertex {
            return Node::of_part(part, centre, &label);
        }
        let beside = centre + (pill_width(&label) / 2.0 + 22.0, 30.0);
        Node::of_part(part, beside, "")
    };
    let mut layout = Layout {
        nodes: (0..roles.len() as Vertex).map(node).collect(),
        ..Layout::default()
    };
    for [a, b] in game.edges().flat_map(|[a, b]| [[a, b], [b, a]]) {
        let [from, to] = [a, b].map(|end| layout.nodes[end as usize].centre);
        match [a, b].map(role) {
            [Goal, Target] => {}
            [_, Target] if on_arcs => {
                let pill = layout.nodes[owner(a) as usize].pill().rect();
                let at = Point::new(pill.x1 + 44.0, pill.y0 - 12.0);
                layout.stand_ins.insert(a, at);
            }
            [_, Target] => {
                let width = layout.nodes[a as usize].pill().width();
                layout.stand_ins.insert(a, from + (width / 2.0 + 14.0, 0.0));
            }
            [Clause(_), Literal(_)] => {
                let mut wire = through(&[from, from - (0.0, 22.0)], 0.0);
                swerve(&mut wire, to + (0.0, 22.0), Vec2::new(0.0, 1.0));
                wire.line_to(to);
                layout.ways.insert([a, b], wire);
            }
            [LastGate, Check(_) | Goal] => {
                let lane = if owner(a) == a { 0.0 } else { 24.0 };
                let way = through(&grid.way_round(from, to, lane), 14.0);
                layout.ways.insert([a, b], way);
            }
            _ => {}
        }
    }
    layout.with_frames(&variable_titles(cnf), ClauseTitles::Below)
}
