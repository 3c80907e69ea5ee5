//! Splits what is left of a graph into connected parts, and gives parts of one shape one number.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::budget::{Meter, Stop};
use crate::game::{Game, Vertex};

/// A connected part of the graph.
pub(super) struct Part {
    /// In breadth-first order.
    pub vertices: Vec<Vertex>,
    /// Parts with the same number are the same graph, vertex by vertex.
    pub shape: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The edges by the places of their ends, so that a path is known wherever it lies.
    Sparse(Vec<[u32; 2]>),
    /// The vertices themselves, since the edges would take far more room.
    Dense(Vec<Vertex>),
}

const OUTSIDE: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX - 1;

pub(super) struct Splitter {
    neighbours: Vec<Vec<Vertex>>,
    /// Each vertex's place in its part. Between calls, all are `OUTSIDE`.
    places: Vec<u32>,
    shapes: FxHashMap<Key, usize>,
}

impl Splitter {
    pub fn new(game: &Game) -> Self {
        let neighbours_of = |vertex| {
            let ends = game.exits(vertex).map(|(_, end)| end);
            ends.filter(|&end| end != vertex).sorted().dedup().collect()
        };
        Self {
            neighbours: (0..game.num_vertices() as Vertex)
                .map(neighbours_of)
                .collect(),
            places: vec![OUTSIDE; game.num_vertices()],
            shapes: FxHashMap::default(),
        }
    }

    /// The parts of `vertices` that are left after the move, if there is one. The largest comes last.
    ///
    /// Shapes are numbered from 0 in the order in which this returns them.
    pub fn split(
        &mut self,
        vertices: &[Vertex],
        made: Option<Vertex>,
        meter: &mut Meter,
    ) -> Result<Vec<Part>, Stop> {
        let degrees = vertices
            .iter()
            .map(|&vertex| self.neighbours[vertex as usize].len());
        meter.work(20 * vertices.len() + 3 * degrees.sum::<usize>())?;
        self.mark(vertices, UNSEEN);
        if let Some(made) = made {
            for &removed in self.neighbours[made as usize].iter().chain([&made]) {
                self.places[removed as usize] = OUTSIDE;
            }
        }
        // A walk from a vertex of least degree meets the vertices of any path in the same order.
        let mut roots = vertices.to_vec();
        roots.retain(|&vertex| self.places[vertex as usize] == UNSEEN);
        roots.sort_by_cached_key(|&vertex| (self.degree(vertex), vertex));
        let mut walks = Vec::new();
        for root in roots {
            if self.places[root as usize] == UNSEEN {
                walks.push(self.walk(root));
            }
        }
        walks.sort_by_key(Vec::len);
        let parts = walks.into_iter().map(|walk| self.identify(walk)).collect();
        self.mark(vertices, OUTSIDE);
        Ok(parts)
    }

    /// The vertices of a part, with those that have the most neighbours in it first.
    pub fn by_degree(&mut self, vertices: &[Vertex]) -> Vec<Vertex> {
        self.mark(vertices, UNSEEN);
        let mut sorted = vertices.to_vec();
        sorted.sort_by_cached_key(|&vertex| std::cmp::Reverse(self.degree(vertex)));
        self.mark(vertices, OUTSIDE);
        sorted
    }

    fn mark(&mut self, vertices: &[Vertex], place: u32) {
        for &vertex in vertices {
            self.places[vertex as usize] = place;
        }
    }

    fn neighbours_inside(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let all = self.neighbours[vertex as usize].iter().copied();
        all.filter(|&other| self.places[other as usize] != OUTSIDE)
    }

    fn degree(&self, vertex: Vertex) -> usize {
        self.neighbours_inside(vertex).count()
    }

    /// Lists the part of `root` breadth first, and gives each of its vertices a place.
    fn walk(&mut self, root: Vertex) -> Vec<Vertex> {
        let (mut order, mut done) = (vec![root], 0);
        self.places[root as usize] = 0;
        while let Some(&vertex) = order.get(done) {
            for &other in &self.neighbours[vertex as usize] {
                if self.places[other as usize] == UNSEEN {
                    self.places[other as usize] = order.len() as u32;
                    order.push(other);
                }
            }
            done += 1;
        }
        order
    }

    fn key(&self, vertices: &[Vertex]) -> Key {
        let mut edges = Vec::with_capacity(vertices.len());
        for (place, &vertex) in (0..).zip(vertices) {
            let others = self
                .neighbours_inside(vertex)
                .map(|other| self.places[other as usize]);
            edges.extend(
                others
                    .filter(|&other| other < place)
                    .map(|other| [place, other]),
            );
            if edges.len() > 2 * vertices.len() {
                return Key::Dense(vertices.to_vec());
            }
        }
        edges.sort_unstable();
        Key::Sparse(edges)
    }

    fn identify(&mut self, vertices: Vec<Vertex>) -> Part {
        let (key, next) = (self.key(&vertices), self.shapes.len());
        Part {
            shape: *self.shapes.entry(key).or_insert(next),
            vertices,
        }
    }
}
