//! Random new numbers for a game's vertices and edges.

use super::{Game, Move, Setup, Vertex, graph};
use crate::base::rng::Rng;

/// The new number of each vertex and, in the edge games, of each edge.
pub(crate) struct Renaming {
    vertices: Vec<Vertex>,
    edges: Option<Vec<u32>>,
}

impl Renaming {
    pub fn vertex(&self, vertex: Vertex) -> Vertex {
        self.vertices[vertex as usize]
    }

    pub fn of_move(&self, made: Move) -> Move {
        self.edges.as_ref().unwrap_or(&self.vertices)[made as usize]
    }
}

impl Game {
    /// The same game under random names. Edges and sets are sorted, so their order gives nothing away.
    ///
    /// A board has no names to hide: its moves are numbered by where they lie. So it stays as it is.
    pub fn shuffled(&self, seed: u64) -> (Game, Renaming) {
        if self.board().is_some() {
            let vertices = (0..self.num_vertices() as Vertex).collect();
            let edges = None;
            return (self.clone(), Renaming { vertices, edges });
        }
        let vertices = Rng::new(seed).permutation(self.num_vertices());
        let rename = |(index, ends): (usize, [Vertex; 2])| {
            let mut ends = ends.map(|end| vertices[end as usize]);
            if !self.is_directed() {
                ends.sort_unstable();
            }
            (u64::from(ends[0]) << 32 | u64::from(ends[1]), index as u32)
        };
        let mut sorted: Vec<(u64, u32)> = self.edges().enumerate().map(rename).collect();
        sorted.sort_unstable();
        let edges = self.moves_are_edges().then(|| {
            let mut edges = vec![0; sorted.len()];
            sorted
                .iter()
                .enumerate()
                .for_each(|(new, &(_, old))| edges[old as usize] = new as u32);
            edges
        });
        let renaming = Renaming { vertices, edges };
        let renamed = |moves: &Vec<Move>| {
            let mut moves: Vec<Move> = moves.iter().map(|&made| renaming.of_move(made)).collect();
            moves.sort_unstable();
            moves
        };
        let setup = Setup {
            marks: self
                .setup()
                .marks
                .iter()
                .map(|&mark| renaming.vertex(mark))
                .collect(),
            stones: self.setup().stones.each_ref().map(renamed),
            to_move: self.to_move(),
        };
        if self.has_sets() {
            let mut sets: Vec<_> = self.sets().iter().map(renamed).collect();
            sets.sort_unstable();
            let game = Game::from_sets(self.definition(), self.num_vertices(), sets, setup);
            return (game, renaming);
        }
        let edges = sorted
            .into_iter()
            .map(|(ends, _)| [(ends >> 32) as Vertex, ends as Vertex]);
        (
            Game::from_graph(self.definition(), graph(self.num_vertices(), edges), setup),
            renaming,
        )
    }
}
