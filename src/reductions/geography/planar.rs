//! QBF to geography on a planar, bipartite graph with at most three arcs at a vertex. The theorem
//! is Lichtenstein and Sipser's (J. ACM 27(2), 1980); these gadgets were derived here.
//!
//! ```text
//! variable   (pad →) top → two side paths, with a tap for each occurrence → bottom
//! clauses    selector₁ → link → selector₂ → …,  each → its first pick
//! literals   pick₁ → link → pick₂ → …,  each → an occurrence, wired to its own tap
//! crossing   in → join → neck → fork → out → end,  and on each side  out → test → in
//! ```
//!
//! Invariant: each vertex has a fixed mover. A wire must leave a crossing on the side that it did
//! not enter, or the test leaves its mover stuck. A crossing can be passed only once, which is enough
//! because a play follows only one wire.
//!
//! The spine runs downward with the clauses below it. The wires drop in lanes, which crossings sort,
//! and then climb to their taps in nested arcs: positive ones on the left, negative on the right.

use std::sync::Arc;

use super::{CrossingPart, Role, lesson};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Drawing, Setup, Size, Vertex};
use crate::games::Kind;
use crate::reductions::claim::{Claim, Measure, Polynomial, Property};
use crate::reductions::{Builder, Census, Compiled, Explanation, Facts, Instance, Reduction};

#[derive(Debug)]
pub(crate) struct ToPlanar;

impl Reduction for ToPlanar {
    fn facts(&self) -> Facts {
        Facts {
            name: "planar-geography",
            kind: Kind::Geography,
            from: "formula",
            vertices: "2n - a + 5L + 2U + 11X + m + 2z",
            edges: "vertices - 1 + n + L + 3X",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        size(cnf)
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(reduce(cnf))
    }

    fn explanation(&self) -> Explanation {
        let size =
            "Any two of the L wires cross at most once, so in general the size is quadratic.";
        let deviation = "Whoever leaves a crossing by the wrong side, or tests an honest exit, \
                         gets stuck inside it.";
        lesson::explanation(&lesson::PLANAR, size, Some(deviation))
    }

    fn properties(&self) -> Vec<Claim> {
        let degree = Property::Bound {
            measure: Measure::Degree,
            is_exact: false,
            bound: Polynomial::Number(3),
        };
        vec![
            Claim::new("degree <= 3", degree),
            Claim::new("bipartite", Property::Bipartite),
            Claim::new("planar", Property::Planar),
        ]
    }

    fn quantifier(&self, _: Option<Quantifier>, has: &dyn Fn(&str) -> bool) -> Option<Quantifier> {
        Some(Quantifier::wanting(!has("pad")))
    }
}

/// Lanes end up sorted by this: the last variable's positive literal first, its negative one last.
fn rank(lit: Lit, variables: usize) -> usize {
    if lit.is_positive() {
        variables - 1 - lit.var().index()
    } else {
        variables + lit.var().index()
    }
}

fn occurrence_counts(cnf: &Cnf) -> Vec<u32> {
    let mut counts = vec![0; 2 * cnf.num_variables()];
    for lit in cnf.clauses().literals() {
        counts[lit.index()] += 1;
    }
    counts
}

/// The pairs of wires that are out of order, counted with a Fenwick tree.
fn count_crossings(cnf: &Cnf) -> u64 {
    let mut tree = vec![0u64; 2 * cnf.num_variables() + 1];
    let mut crossings = 0;
    for (earlier, &lit) in (0..).zip(cnf.clauses().literals()) {
        let place = rank(lit, cnf.num_variables()) + 1;
        let (mut node, mut in_order) = (place, 0u64);
        while node > 0 {
            in_order += tree[node];
            node &= node - 1;
        }
        crossings += earlier - in_order;
        let mut node = place;
        while node < tree.len() {
            tree[node] += 1;
            node += 1 << node.trailing_zeros();
        }
    }
    crossings
}

pub(crate) fn size(cnf: &Cnf) -> Size {
    let Census {
        variables,
        universals,
        clauses,
        occurrences,
        ..
    } = Census::of(cnf);
    let unused = occurrence_counts(cnf)
        .iter()
        .filter(|&&count| count == 0)
        .count() as u64;
    let empty = cnf
        .clauses()
        .iter()
        .filter(|clause| clause.is_empty())
        .count() as u64;
    let crossings = count_crossings(cnf);
    let selectors = if clauses == 0 { 2 } else { clauses + 2 * empty };
    let vertices =
        2 * variables - universals + 5 * occurrences + 2 * unused + 11 * crossings + selectors;
    Size::of_graph(
        vertices,
        vertices - 1 + variables + occurrences + 3 * crossings,
    )
}

/// A wire on its way down.
#[derive(Clone, Copy)]
struct Lane {
    end: Vertex,
    lit: Lit,
}

struct Plan {
    graph: Builder<Role>,
    drawing: Drawing,
}

impl Plan {
    fn after(&mut self, sources: &[Vertex], role: Role, point: [i32; 2]) -> Vertex {
        self.drawing.points.push(point);
        self.graph.after(sources, role)
    }

    fn point(&self, vertex: Vertex) -> [i32; 2] {
        self.drawing.points[vertex as usize]
    }

    fn below(&mut self, previous: Option<Vertex>, role: Role) -> Vertex {
        let y = previous.map_or(0, |previous| self.point(previous)[1] + 1);
        self.after(previous.as_slice(), role, [0, y])
    }

    /// Returns the last vertex, and the taps from the top down. The first player moves at a tap.
    fn side(
        &mut self,
        top: Vertex,
        lit: Lit,
        owner: Quantifier,
        taps: u32,
    ) -> (Vertex, Vec<Vertex>) {
        let (x, y) = (if lit.is_positive() { -1 } else { 1 }, self.point(top)[1]);
        let length = 2 * taps - u32::from(owner == Quantifier::Forall);
        let mut path = vec![top];
        for place in 0..length {
            let role = if place == 0 {
                Role::Literal(lit)
            } else {
                Role::Side(lit, place)
            };
            path.push(self.after(&path[place as usize..], role, [x, y + 1 + place as i32]));
        }
        let first_tap = 2 - length as usize % 2;
        let taps = path.iter().copied().skip(first_tap).step_by(2).collect();
        (path[length as usize], taps)
    }

    /// Returns the last pad, and the taps of each literal.
    fn spine(&mut self, cnf: &Cnf) -> (Vertex, Vec<Vec<Vertex>>) {
        let counts = occurrence_counts(cnf);
        let (mut taps, mut previous) = (Vec::new(), None);
        for (var, owner) in cnf.variables() {
            if owner == Quantifier::Forall {
                previous = Some(self.below(previous, Role::Pad(var)));
            }
            let top = self.below(previous, Role::Top(var));
            let ends = [true, false].map(|value| Var::is(var, value)).map(|lit| {
                let (end, own) = self.side(top, lit, owner, counts[lit.index()].max(1));
                taps.push(own);
                end
            });
            let y = self.point(ends[0])[1].max(self.point(ends[1])[1]) + 1;
            previous = Some(self.after(&ends, Role::Bottom(var), [0, y]));
        }
        (self.below(previous, Role::LastPad), taps)
    }

    fn clauses(&mut self, cnf: &Cnf, last_pad: Vertex) -> Vec<Lane> {
        let y = self.point(last_pad)[1] + 1;
        let width = |clause: &[Lit]| clause.len().max(1) as i32;
        let mut x = 1 - cnf.clauses().iter().map(width).sum::<i32>();
        let mut selector = self.after(&[last_pad], Role::Selector, [x, y]);
        let mut lanes = Vec::new();
        for (index, clause) in (0..).zip(cnf.clauses().iter()) {
            if index > 0 {
                let link = self.after(&[selector], Role::OfferLink(index), [x - 1, y]);
                selector = self.after(&[link], Role::Offer(index), [x, y]);
            }
            let mut pick = self.after(&[selector], Role::Clause(index), [x, y + 1]);
            for (place, &lit) in clause.iter().enumerate() {
                if place > 0 {
                    x += 2;
                    let link = self.after(&[pick], Role::PickLink(index, lit), [x - 1, y + 1]);
                    pick = self.after(&[link], Role::Pick(index, lit), [x, y + 1]);
                }
                lanes.push(Lane {
                    end: self.after(&[pick], Role::Occurrence(index, lit), [x, y + 2]),
                    lit,
                });
            }
            x += 2;
        }
        lanes
    }

    fn cross(&mut self, number: u32, lanes: [Lane; 2]) -> [Lane; 2] {
        use CrossingPart::*;
        let [[left, left_y], [right, right_y]] = lanes.map(|lane| self.point(lane.end));
        let xs = [left, right];
        let middle = left.midpoint(right);
        let y = left_y.max(right_y) + 1;
        let role = |part| Role::Crossing(number, part);
        let entries =
            [0, 1].map(|side| self.after(&[lanes[side].end], role(In(side as u8)), [xs[side], y]));
        let join = self.after(&entries, role(Join), [middle, y + 1]);
        let neck = self.after(&[join], role(Neck), [middle, y + 2]);
        let fork = self.after(&[neck], role(Fork), [middle, y + 3]);
        [0, 1].map(|side| {
            let out = self.after(&[fork], role(Out(side as u8)), [xs[side], y + 4]);
            let test = self.after(&[out], role(Test(side as u8)), [xs[side], y + 2]);
            self.graph.path(&[test, entries[side]]);
            Lane {
                end: self.after(&[out], role(End(side as u8)), [xs[side], y + 5]),
                lit: lanes[1 - side].lit,
            }
        })
    }

    /// A stable insertion sort, with a crossing for each swap.
    fn sort(&mut self, lanes: &mut [Lane], variables: usize) {
        let mut crossings = 0;
        for mut place in 1..lanes.len() {
            while place > 0
                && rank(lanes[place - 1].lit, variables) > rank(lanes[place].lit, variables)
            {
                [lanes[place - 1], lanes[place]] =
                    self.cross(crossings, [lanes[place - 1], lanes[place]]);
                crossings += 1;
                place -= 1;
            }
        }
    }

    /// The outermost lane on each side turns first, and takes the lowest tap.
    fn climb(&mut self, lanes: &[Lane], mut taps: Vec<Vec<Vertex>>) {
        let [width, depth] = [0, 1].map(|axis| {
            let reaches = self.drawing.points.iter().map(|point| point[axis].abs());
            reaches.max().unwrap_or(0)
        });
        let (positive, negative) =
            lanes.split_at(lanes.partition_point(|lane| lane.lit.is_positive()));
        for (nesting, lane) in (1..).zip(positive).chain((1..).zip(negative.iter().rev())) {
            let tap = taps[lane.lit.index()]
                .pop()
                .expect("each occurrence has a tap");
            let side = if lane.lit.is_positive() { -1 } else { 1 };
            let (x, y) = ((width + nesting) * side, depth + nesting);
            let bends = vec![
                [self.point(lane.end)[0], y],
                [x, y],
                [x, self.point(tap)[1]],
            ];
            self.drawing.bends.insert(self.graph.num_edges(), bends);
            self.graph.path(&[lane.end, tap]);
        }
    }
}

pub(crate) fn reduce(cnf: &Cnf) -> Compiled<Role> {
    let mut plan = Plan {
        graph: Builder::new(size(cnf)),
        drawing: Drawing::default(),
    };
    let (last_pad, taps) = plan.spine(cnf);
    let mut lanes = plan.clauses(cnf, last_pad);
    plan.sort(&mut lanes, cnf.num_variables());
    plan.climb(&lanes, taps);
    Compiled {
        drawing: Some(plan.drawing),
        ..plan
            .graph
            .finish(Kind::Geography.definition(), Setup::marking(&[0]))
    }
}
