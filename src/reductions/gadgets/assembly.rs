//! The game that a set of gadgets makes of a formula.

use itertools::Itertools;

use super::{End, Gadget, Gadgets, Part, Slot, has_terminals};
use crate::formula::{Cnf, Lit, Var};
use crate::game::{Game, Move, Position, Size, Vertex, graph};
use crate::games::hex::Connection;

const SOURCE: Vertex = 0;
const TARGET: Vertex = 1;

/// The number of the gadget that an edge is a copy from, and its number there. The edge at the source has none.
pub(crate) type Origin = Option<[usize; 2]>;

/// The part of the formula that a copy of a gadget stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Variable(Var),
    /// Before this variable, or with none before the matrix.
    Pad(Option<Var>),
    Matrix,
    Clause(u32),
    Wire(u32, Lit),
    End,
}

/// One copy of a gadget.
#[derive(Clone, Copy, Debug)]
pub(super) struct GadgetCopy {
    pub gadget: usize,
    pub meaning: Meaning,
    pub first: Vertex,
}

impl Gadgets {
    /// In the order of their vertices.
    fn copies(&self, cnf: &Cnf) -> impl Iterator<Item = (usize, Meaning)> {
        let links = cnf
            .variables()
            .map(|(var, quantifier)| (Slot::of(quantifier), Some(var)))
            .chain([(Slot::Matrix, None)]);
        let spine = links.scan(Slot::Start, |before, (slot, var)| {
            let pad = Slot::pad(std::mem::replace(before, slot), slot);
            Some([
                (pad, Meaning::Pad(var)),
                (slot, var.map_or(Meaning::Matrix, Meaning::Variable)),
            ])
        });
        let clauses = (0..).zip(cnf.clauses().iter()).flat_map(|(index, clause)| {
            let wires = clause
                .iter()
                .map(move |&lit| (Slot::Wire, Meaning::Wire(index, lit)));
            [(Slot::Clause, Meaning::Clause(index))]
                .into_iter()
                .chain(wires)
        });
        let all = spine
            .flatten()
            .chain(clauses)
            .chain([(Slot::End, Meaning::End)]);
        all.filter_map(|(slot, meaning)| Some((self.number(slot)?, meaning)))
    }

    fn terminals(&self) -> Vertex {
        if has_terminals(self.target) { 2 } else { 0 }
    }

    /// Exact, and known before anything is built.
    pub(super) fn count(&self, cnf: &Cnf) -> Size {
        let terminals = u64::from(self.terminals());
        let (mut size, mut loose) = (Size::of_graph(terminals, terminals / 2), 0);
        for gadget in self.copies(cnf).map(|(gadget, _)| &self.all[gadget]) {
            size.vertices += gadget.vertices.len() as u64;
            size.edges += gadget.edges.len() as u64;
            if gadget.is_chained() {
                loose = gadget
                    .edges
                    .iter()
                    .filter(|edge| edge.ends.contains(&End::Next))
                    .count() as u64;
            }
        }
        // The last gadget of the chain has no `next`.
        Size {
            edges: size.edges - loose,
            ..size
        }
    }

    /// The numbers of the gadgets that the formula's game has a copy of.
    pub fn used_by(&self, cnf: &Cnf) -> Vec<usize> {
        self.copies(cnf)
            .map(|(gadget, _)| gadget)
            .unique()
            .collect()
    }

    /// The copies with their places, and the number of vertices.
    fn placed(&self, cnf: &Cnf) -> (Vec<GadgetCopy>, Vertex) {
        let mut vertices = self.terminals();
        let place = |(gadget, meaning): (usize, Meaning)| {
            let first = vertices;
            vertices += self.all[gadget].vertices.len() as Vertex;
            GadgetCopy {
                gadget,
                meaning,
                first,
            }
        };
        (self.copies(cnf).map(place).collect(), vertices)
    }

    /// The number of vertices of the formula's game, and its edges.
    pub fn edges_by_origin(&self, cnf: &Cnf) -> (usize, Vec<([Vertex; 2], Origin)>) {
        let ((copies, vertices), mut edges) = (self.placed(cnf), Vec::new());
        self.list_edges(cnf, &copies, |ends, origin| edges.push((ends, origin)));
        (vertices as usize, edges)
    }

    pub fn assemble(&self, cnf: &Cnf) -> Assembly {
        let ((copies, vertices), mut edges) = (self.placed(cnf), Vec::new());
        self.list_edges(cnf, &copies, |ends, _| edges.push(ends));
        if let Some(Part::Vertex { gadget, vertex }) = self.removed {
            let copies = copies.iter().filter(|copy| copy.gadget == gadget);
            let gone: Vec<Vertex> = copies.map(|copy| copy.first + vertex as Vertex).collect();
            edges.retain(|edge| edge.iter().all(|end| gone.binary_search(end).is_err()));
        }
        let game = Game::marking_first(
            self.target.kind().definition(),
            graph(vertices as usize, edges),
        );
        Assembly {
            gadgets: self.clone(),
            game,
            copies,
        }
    }

    fn list_edges(
        &self,
        cnf: &Cnf,
        copies: &[GadgetCopy],
        mut add: impl FnMut([Vertex; 2], Origin),
    ) {
        if has_terminals(self.target) {
            add([SOURCE, copies[0].first], None);
        }
        let is_chained: Vec<bool> = self.all.iter().map(Gadget::is_chained).collect();
        let (mut variables, mut matrix, mut clause) = (Vec::new(), 0, 0);
        for (index, copy) in copies.iter().enumerate() {
            match copy.meaning {
                Meaning::Variable(_) => variables.push(copy.first),
                Meaning::Matrix => matrix = copy.first,
                Meaning::Clause(_) => clause = copy.first,
                _ => {}
            }
            let vertex = |end| match (end, copy.meaning) {
                (End::Own(vertex), _) => Some(copy.first + vertex as Vertex),
                (End::Source, _) => Some(SOURCE),
                (End::Target, _) => Some(TARGET),
                (End::Next, _) => copies[index + 1..]
                    .iter()
                    .find(|next| is_chained[next.gadget])
                    .map(|next| next.first),
                (End::Matrix(vertex), _) => Some(matrix + vertex as Vertex),
                (End::Clause(vertex), _) => Some(clause + vertex as Vertex),
                (End::Variable(vertices), Meaning::Wire(_, lit)) => {
                    let (var, sign) = (lit.var().index(), usize::from(!lit.is_positive()));
                    Some(
                        variables[var]
                            + vertices[usize::from(!cnf.prefix()[var].is_exists())][sign] as Vertex,
                    )
                }
                (End::Variable(_), _) => {
                    unreachable!("the reader lets only a wire name a variable")
                }
            };
            for (edge, one) in self.all[copy.gadget].edges.iter().enumerate() {
                let is_kept = self.removed
                    != Some(Part::Edge {
                        gadget: copy.gadget,
                        edge,
                    });
                if let ([Some(from), Some(to)], true) = (one.ends.map(vertex), is_kept) {
                    add([from, to], Some([copy.gadget, edge]));
                }
            }
        }
    }
}

/// A game, and the copy of a gadget that each of its vertices belongs to.
#[derive(Debug)]
pub(crate) struct Assembly {
    pub(super) gadgets: Gadgets,
    pub game: Game,
    pub(super) copies: Vec<GadgetCopy>,
}

impl Assembly {
    /// The copy that a vertex lies in, and its name there. The terminals lie in none.
    pub(super) fn locate(&self, vertex: Vertex) -> Option<(&GadgetCopy, &str)> {
        let copy = &self.copies[self
            .copies
            .partition_point(|copy| copy.first <= vertex)
            .checked_sub(1)?];
        Some((
            copy,
            &self.gadgets.all[copy.gadget].vertices[(vertex - copy.first) as usize],
        ))
    }

    pub(super) fn own(&self, copy: &GadgetCopy) -> std::ops::Range<Vertex> {
        copy.first..copy.first + self.gadgets.all[copy.gadget].vertices.len() as Vertex
    }

    /// The vertices that the file lists for this value. Only a variable has a line for false.
    pub(super) fn line(&self, copy: &GadgetCopy, value: bool) -> Vec<Vertex> {
        let is_false = !value && matches!(copy.meaning, Meaning::Variable(_));
        self.gadgets.all[copy.gadget].lines[usize::from(is_false)]
            .iter()
            .map(|&vertex| copy.first + vertex as Vertex)
            .collect()
    }

    /// In Hex, the copies that are stages.
    pub(super) fn chain(&self) -> Vec<&GadgetCopy> {
        let is_stage = |copy: &&GadgetCopy| !matches!(copy.meaning, Meaning::Wire(..));
        self.copies.iter().filter(is_stage).collect()
    }

    /// For each variable: its pad if it has one, its own gadget, and the gadget after.
    pub(super) fn stretches(&self) -> impl Iterator<Item = (&[GadgetCopy], &GadgetCopy)> {
        let is_variable = |copy: &GadgetCopy| matches!(copy.meaning, Meaning::Variable(_));
        let mut stretches = self.copies.split_inclusive(is_variable).peekable();
        std::iter::from_fn(move || Some((stretches.next()?, &stretches.peek().copied()?[0])))
    }

    /// The moves that follow a stretch's lines to the gadget after it, if the edges are there.
    pub(super) fn walk(
        &self,
        (stretch, next): (&[GadgetCopy], &GadgetCopy),
        value: bool,
    ) -> Option<Vec<Move>> {
        let stops: Vec<Vertex> = stretch
            .iter()
            .flat_map(|copy| self.line(copy, value))
            .chain([next.first])
            .collect();
        let step = |pair: &[Vertex]| {
            self.game
                .steps(pair[0])
                .find(|&(_, to)| to == pair[1])
                .map(|(made, _)| made)
        };
        stops.windows(2).map(step).collect()
    }

    /// The game once the first variables have these values: a Hex board with stones, or the moves of geography.
    pub fn after_choosing(&self, values: &[bool]) -> Option<(Game, Vec<Move>)> {
        let chosen = self.stretches().zip(values);
        if !self.game.has_stones() {
            let moves = chosen
                .map(|(stretch, &value)| self.walk(stretch, value))
                .collect::<Option<Vec<_>>>()?
                .concat();
            return Position::after(&self.game, &moves)
                .is_ok()
                .then(|| (self.game.clone(), moves));
        }
        let mut hex = Connection::between(SOURCE, TARGET);
        for (copy, value) in
            chosen.flat_map(|((stretch, _), &value)| stretch.iter().map(move |copy| (copy, value)))
        {
            let blue = self.line(copy, value);
            hex.red
                .extend(self.own(copy).filter(|vertex| !blue.contains(vertex)));
            hex.blue.extend(blue);
        }
        Some((self.game.with_setup(hex.into()), Vec::new()))
    }
}
