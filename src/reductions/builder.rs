//! Tools for writing a reduction: a graph whose vertices have roles, and the counts of a formula.

use crate::formula::Cnf;
use crate::game::{Definition, Drawing, Game, Graph, Setup, Size, Vertex};

/// A game and the role of each of its vertices. An edge's role is the pair of its ends' roles.
#[derive(Clone, Debug)]
pub(crate) struct Compiled<Role> {
    pub game: Game,
    pub roles: Vec<Role>,
    /// For a planar target, the proof that it is.
    pub drawing: Option<Drawing>,
}

impl<Role> Compiled<Role> {
    /// A game that was not compiled here. `role` stands for a vertex of it.
    pub fn given(game: &Game, role: fn(Vertex) -> Role) -> Self {
        let roles = (0..game.num_vertices() as Vertex).map(role).collect();
        Self {
            game: game.clone(),
            roles,
            drawing: None,
        }
    }
}

/// Adds vertices, each with its role, and edges between them.
pub(crate) struct Builder<Role> {
    graph: Graph,
    roles: Vec<Role>,
}

impl<Role: Copy> Builder<Role> {
    pub fn new(size: Size) -> Self {
        let vertices = size.vertices as usize;
        Self {
            graph: Graph::with_capacity(vertices, size.edges as usize),
            roles: Vec::with_capacity(vertices),
        }
    }

    /// Begins with the vertices of another game.
    pub fn copying(other: &Compiled<Role>, size: Size) -> Self {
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

    pub fn finish(self, kind: Definition, setup: Setup) -> Compiled<Role> {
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
