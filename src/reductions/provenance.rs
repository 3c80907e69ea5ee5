//! Where each vertex of a compiled game came from. An edge's role is the pair of its ends' roles.

use rustc_hash::FxHashMap;

use crate::formula::{Cnf, Lit, Var};
use crate::game::{Drawing, Game, Graph, Kind, Setup, Vertex};

/// A clause, counted from 0.
pub(crate) type ClauseIndex = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// A vertex of a game that was not compiled here.
    Given(Vertex),
    // Hex.
    Source,
    Target,
    Gate(Var),
    Tooth(Var),
    Yes(Var),
    No(Var),
    Key(Var),
    Lock(Var),
    Spare(Var),
    LastGate,
    LastTooth,
    Check(ClauseIndex),
    Goal,
    // Both games. In geography a literal is one side of a diamond.
    Literal(Lit),
    Clause(ClauseIndex),
    // Geography.
    Pad(Var),
    Top(Var),
    Bottom(Var),
    LastPad,
    Selector,
    Occurrence(ClauseIndex, Lit),
    // Planar geography. A side is a path, whose later vertices are counted from 1.
    Side(Lit, u32),
    Offer(ClauseIndex),
    OfferLink(ClauseIndex),
    Pick(ClauseIndex, Lit),
    PickLink(ClauseIndex, Lit),
    Crossing(u32, CrossingPart),
    /// Directed edge Hex: the far end of the arc that stands for this vertex.
    Exit(Vertex),
    /// Undirected edge geography: one of the five vertices that stand for this arc.
    OneWay(u32, u8),
}

/// The sides are 0 for left and 1 for right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CrossingPart {
    In(u8),
    Join,
    Neck,
    Fork,
    Out(u8),
    Test(u8),
    End(u8),
}

impl CrossingPart {
    fn name(self) -> String {
        let sided = |part: &str, side: u8| format!("{} {part}", ["left", "right"][side as usize]);
        match self {
            Self::In(side) => sided("in", side),
            Self::Join => "join".to_owned(),
            Self::Neck => "neck".to_owned(),
            Self::Fork => "fork".to_owned(),
            Self::Out(side) => sided("out", side),
            Self::Test(side) => sided("test", side),
            Self::End(side) => sided("end", side),
        }
    }
}

impl Role {
    /// `roles` are those of the game's vertices.
    pub fn label(self, cnf: &Cnf, roles: &[Role]) -> String {
        let of_variable = |part: &str, var: Var| format!("{part}({})", cnf.show(var.is(true)));
        match self {
            Self::Given(vertex) => vertex.to_string(),
            Self::Source => "s".to_owned(),
            Self::Target => "t".to_owned(),
            Self::Gate(var) => of_variable("gate", var),
            Self::Tooth(var) => of_variable("tooth", var),
            Self::Yes(var) => of_variable("yes", var),
            Self::No(var) => of_variable("no", var),
            Self::Key(var) => of_variable("key", var),
            Self::Lock(var) => of_variable("lock", var),
            Self::Spare(var) => of_variable("spare", var),
            Self::LastGate => "last gate".to_owned(),
            Self::LastTooth => "last tooth".to_owned(),
            Self::Check(clause) => format!("check({})", clause + 1),
            Self::Goal => "goal".to_owned(),
            Self::Literal(lit) => format!("literal({})", cnf.show(lit)),
            Self::Clause(clause) => format!("clause({})", clause + 1),
            Self::Pad(var) => of_variable("pad", var),
            Self::Top(var) => of_variable("top", var),
            Self::Bottom(var) => of_variable("bottom", var),
            Self::LastPad => "last pad".to_owned(),
            Self::Selector => "selector".to_owned(),
            Self::Occurrence(clause, lit) => format!("clause({}):{}", clause + 1, cnf.show(lit)),
            Self::Side(lit, place) => format!("side({}).{place}", cnf.show(lit)),
            Self::Offer(clause) => format!("selector({})", clause + 1),
            Self::OfferLink(clause) => format!("link({})", clause + 1),
            Self::Pick(clause, lit) => format!("pick({}):{}", clause + 1, cnf.show(lit)),
            Self::PickLink(clause, lit) => format!("link({}):{}", clause + 1, cnf.show(lit)),
            Self::Crossing(number, part) => format!("crossing({}) {}", number + 1, part.name()),
            Self::Exit(vertex) => format!("{} out", roles[vertex as usize].label(cnf, roles)),
            Self::OneWay(arc, place) => format!("arc({}).{place}", arc + 1),
        }
    }
}

/// A game and the role of each of its vertices.
#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    pub game: Game,
    pub roles: Vec<Role>,
    /// For a planar target, the proof that it is.
    pub drawing: Option<Drawing>,
}

impl Compiled {
    /// The vertex of each role. Occurrences are left out: they are many, and lie next to their clause.
    pub fn vertices(&self) -> FxHashMap<Role, Vertex> {
        let roles = self.roles.iter().copied().zip(0..);
        roles
            .filter(|(role, _)| !matches!(role, Role::Occurrence(..)))
            .collect()
    }
}

/// How large a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Size {
    /// The number of vertices.
    pub vertices: u64,
    /// The number of edges or arcs.
    pub edges: u64,
}

impl crate::base::input::source::InputLimits {
    pub(crate) fn admit_game(&self, size: Size) -> Result<(), crate::base::error::Error> {
        self.admit_graph(size.vertices, size.edges)
    }
}

impl Size {
    pub(crate) fn total(self) -> u64 {
        self.vertices + self.edges
    }

    pub(crate) fn of(game: &Game) -> Self {
        Self {
            vertices: game.num_vertices() as u64,
            edges: game.num_edges() as u64,
        }
    }
}

pub(super) struct Builder {
    graph: Graph,
    roles: Vec<Role>,
}

impl Builder {
    pub fn new(size: Size) -> Self {
        let vertices = size.vertices as usize;
        Self {
            graph: Graph::with_capacity(vertices, size.edges as usize),
            roles: Vec::with_capacity(vertices),
        }
    }

    /// Begins with the vertices of another game.
    pub fn copying(other: &Compiled, size: Size) -> Self {
        let mut builder = Self::new(size);
        other
            .roles
            .iter()
            .for_each(|&role| _ = builder.vertex(role));
        builder
    }

    pub fn vertex(&mut self, role: Role) -> Vertex {
        self.roles.push(role);
        self.graph.add_node(()).index() as Vertex
    }

    /// Joins each vertex to the next.
    pub fn path(&mut self, vertices: &[Vertex]) {
        for pair in vertices.windows(2) {
            self.graph.add_edge(pair[0].into(), pair[1].into(), ());
        }
    }

    pub fn num_edges(&self) -> u32 {
        self.graph.edge_count() as u32
    }

    /// A new vertex with an edge from each of `sources`.
    pub fn after(&mut self, sources: &[Vertex], role: Role) -> Vertex {
        let vertex = self.vertex(role);
        sources
            .iter()
            .for_each(|&source| self.path(&[source, vertex]));
        vertex
    }

    pub fn finish(self, kind: Kind, setup: Setup) -> Compiled {
        Compiled {
            game: Game::from_graph(kind, self.graph, setup),
            roles: self.roles,
            drawing: None,
        }
    }
}

/// The numbers that a reduction's size depends on.
pub(crate) struct Census {
    pub existentials: u64,
    pub universals: u64,
    pub variables: u64,
    pub clauses: u64,
    pub occurrences: u64,
}

impl Census {
    pub fn of(cnf: &Cnf) -> Self {
        let variables = cnf.num_variables() as u64;
        let existentials = cnf
            .prefix()
            .iter()
            .filter(|quantifier| quantifier.is_exists())
            .count() as u64;
        let (clauses, occurrences) = (
            cnf.clauses().len() as u64,
            cnf.clauses().literals().len() as u64,
        );
        Self {
            existentials,
            universals: variables - existentials,
            variables,
            clauses,
            occurrences,
        }
    }
}
