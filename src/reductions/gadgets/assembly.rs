//! The game that a set of gadgets makes of a formula.

use super::{End, Gadget, Gadgets, Part, Slot};
use crate::formula::{Cnf, Lit, Var};
use crate::game::{Connection, Game, Move, Position, Setup, Vertex, graph};
use crate::reductions::Size;

const SOURCE: Vertex = 0;
const TARGET: Vertex = 1;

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
pub(super) struct Instance {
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
        if self.target.kind().is_hex() { 2 } else { 0 }
    }

    /// Exact, and known before anything is built.
    pub fn size(&self, cnf: &Cnf) -> Size {
        let terminals = u64::from(self.terminals());
        let (mut size, mut loose) = (
            Size {
                vertices: terminals,
                edges: terminals / 2,
            },
            0,
        );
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

    pub fn assemble(&self, cnf: &Cnf) -> Assembly<'_> {
        let mut vertices = self.terminals();
        let place = |(gadget, meaning): (usize, Meaning)| {
            let first = vertices;
            vertices += self.all[gadget].vertices.len() as Vertex;
            Instance {
                gadget,
                meaning,
                first,
            }
        };
        let copies: Vec<Instance> = self.copies(cnf).map(place).collect();
        let kind = self.target.kind();
        let mut edges = Vec::from_iter(kind.is_hex().then_some([SOURCE, copies[0].first]));
        edges.extend(self.edges(cnf, &copies));
        if let Some(Part::Vertex { gadget, vertex }) = self.removed {
            let copies = copies.iter().filter(|copy| copy.gadget == gadget);
            let gone: Vec<Vertex> = copies.map(|copy| copy.first + vertex as Vertex).collect();
            edges.retain(|edge| edge.iter().all(|end| gone.binary_search(end).is_err()));
        }
        let setup = if kind.is_hex() {
            Setup::Hex(Connection::between(SOURCE, TARGET))
        } else {
            Setup::Geography { start: 0 }
        };
        Assembly {
            gadgets: self,
            game: Game::from_graph(kind, graph(vertices as usize, edges), setup),
            copies,
        }
    }

    fn edges(&self, cnf: &Cnf, copies: &[Instance]) -> Vec<[Vertex; 2]> {
        let is_chained: Vec<bool> = self.all.iter().map(Gadget::is_chained).collect();
        let (mut edges, mut variables, mut matrix, mut clause) = (Vec::new(), Vec::new(), 0, 0);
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
                    edges.push([from, to]);
                }
            }
        }
        edges
    }
}

/// A game, and the copy of a gadget that each of its vertices belongs to.
pub(crate) struct Assembly<'a> {
    pub(super) gadgets: &'a Gadgets,
    pub game: Game,
    pub(super) copies: Vec<Instance>,
}

impl Assembly<'_> {
    pub fn labels(&self, cnf: &Cnf) -> Vec<String> {
        let mut labels: Vec<String> = ["s", "t"][..self.gadgets.terminals() as usize]
            .iter()
            .map(|&name| name.into())
            .collect();
        for copy in &self.copies {
            let label = |name: &String| match (copy.meaning, name.as_str()) {
                (Meaning::Variable(var), "x" | "¬x") => {
                    format!("literal({})", cnf.show(var.is(name == "x")))
                }
                (Meaning::Variable(var) | Meaning::Pad(Some(var)), _) => {
                    format!("{name}({})", cnf.show(var.is(true)))
                }
                (Meaning::Clause(clause), _) => format!("{name}({})", clause + 1),
                (Meaning::Wire(clause, lit), _) => {
                    format!("{name}({}):{}", clause + 1, cnf.show(lit))
                }
                (Meaning::Pad(None) | Meaning::Matrix | Meaning::End, _) => name.clone(),
            };
            labels.extend(self.gadgets.all[copy.gadget].vertices.iter().map(label));
        }
        labels
    }

    /// For each vertex, of which the terminals have none.
    pub fn meanings(&self) -> impl Iterator<Item = Option<Meaning>> {
        let copies = self
            .copies
            .iter()
            .flat_map(|copy| self.own(copy).map(|_| Some(copy.meaning)));
        (0..self.gadgets.terminals()).map(|_| None).chain(copies)
    }

    pub(super) fn own(&self, copy: &Instance) -> std::ops::Range<Vertex> {
        copy.first..copy.first + self.gadgets.all[copy.gadget].vertices.len() as Vertex
    }

    /// The vertices that the file lists for this value. Only a variable has a line for false.
    pub(super) fn line(&self, copy: &Instance, value: bool) -> Vec<Vertex> {
        let is_false = !value && matches!(copy.meaning, Meaning::Variable(_));
        self.gadgets.all[copy.gadget].lines[usize::from(is_false)]
            .iter()
            .map(|&vertex| copy.first + vertex as Vertex)
            .collect()
    }

    /// For each variable: its pad if it has one, its own gadget, and the gadget after.
    pub(super) fn stretches(&self) -> impl Iterator<Item = (&[Instance], &Instance)> {
        let is_variable = |copy: &Instance| matches!(copy.meaning, Meaning::Variable(_));
        let mut stretches = self.copies.split_inclusive(is_variable).peekable();
        std::iter::from_fn(move || Some((stretches.next()?, &stretches.peek().copied()?[0])))
    }

    /// The moves that follow a stretch's lines to the gadget after it, if the edges are there.
    pub(super) fn walk(
        &self,
        (stretch, next): (&[Instance], &Instance),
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
        if !self.game.kind().is_hex() {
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
        let board = graph(self.game.num_vertices(), self.game.edges());
        Some((
            Game::from_graph(self.game.kind(), board, Setup::Hex(hex)),
            Vec::new(),
        ))
    }
}
