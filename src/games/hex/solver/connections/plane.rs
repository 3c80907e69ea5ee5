//! A position on a plane graph, as two connection games on the same cells.
//!
//! Draw the graph with an extra edge between the terminals. Red has cut them apart exactly when a
//! chain of faces and red cells leads from one side of that edge to the other. So Red too is
//! joining two terminals, and can use the same reasoning as Blue.

use rustc_hash::FxHashSet;

use super::embedding::rotation;
use crate::game::{Game, Move, Player, Position, Vertex};
use crate::games::hex::solver::board::Cell;
use crate::games::hex::{Connection, is_plain_hex};

pub(super) const MOST_CELLS: usize = 1024;
/// The drawing takes at least quadratic time.
const MOST_VERTICES: usize = 1100;

pub(crate) struct Plane {
    /// The vertex of each cell, in increasing order.
    pub original: Vec<Move>,
    /// The drawing: the neighbours of each vertex in turning order.
    pub rotation: Vec<Vec<Vertex>>,
    /// For Blue and for Red: sets of cells that are joined to each other. The first two are the terminals.
    pub groups: [Vec<Vec<Cell>>; 2],
}

impl Plane {
    /// `None` unless this is undirected Hex on a planar graph with few enough free cells.
    pub fn new(game: &Game, hex: &Connection) -> Option<Self> {
        if !is_plain_hex(game) || game.num_vertices() > MOST_VERTICES {
            return None;
        }
        let position = Position::new(game);
        let original: Vec<Move> = position.moves();
        let neighbours = simple_graph(&position, hex);
        let arcs: usize = neighbours.iter().map(Vec::len).sum();
        // By Euler's formula, a planar graph has fewer than three edges for each vertex.
        let is_too_dense = arcs > 6 * neighbours.len();
        if original.len() > MOST_CELLS || is_too_dense || position.winner().is_some() {
            return None;
        }
        let rotation = rotation(&neighbours)?;
        let cells = |mut vertices: Vec<Vertex>| -> Vec<Cell> {
            vertices.sort_unstable();
            vertices.dedup();
            vertices
                .iter()
                .filter_map(|vertex| original.binary_search(vertex).ok())
                .map(|cell| cell as Cell)
                .collect()
        };
        let groups = [
            blue_groups(&position, hex, &neighbours),
            faces(hex, &rotation),
        ];
        let groups = groups.map(|groups| groups.into_iter().map(cells).collect());
        Some(Self {
            original,
            rotation,
            groups,
        })
    }
}

/// The neighbours of each vertex, with the extra edge, and without loops, repeats or Red's stones.
fn simple_graph(position: &Position, hex: &Connection) -> Vec<Vec<Vertex>> {
    let game = position.game();
    let mut neighbours = vec![Vec::new(); game.num_vertices()];
    for [a, b] in game.edges().chain([[hex.source, hex.target]]) {
        let is_cut = [a, b]
            .iter()
            .any(|&end| position.owner(end) == Some(Player::RED));
        if a != b && !is_cut && !neighbours[a as usize].contains(&b) {
            neighbours[a as usize].push(b);
            neighbours[b as usize].push(a);
        }
    }
    neighbours
}

/// The surroundings of each chain of stones, and each edge between cells.
fn blue_groups(
    position: &Position,
    hex: &Connection,
    neighbours: &[Vec<Vertex>],
) -> Vec<Vec<Vertex>> {
    let mut seen = FxHashSet::from_iter([hex.source, hex.target]);
    let mut groups = Vec::new();
    let stones = hex.blue.iter().copied();
    let firsts = [hex.source, hex.target].into_iter().chain(stones);
    for (index, first) in firsts.enumerate() {
        let is_terminal = index < 2;
        if is_terminal || seen.insert(first) {
            let mut around = Vec::new();
            let mut stack = vec![first];
            while let Some(stone) = stack.pop() {
                for &next in &neighbours[stone as usize] {
                    around.push(next);
                    if !position.is_free(next) && seen.insert(next) {
                        stack.push(next);
                    }
                }
            }
            groups.push(around);
        }
    }
    groups.extend(position.game().edges().map(Vec::from));
    groups
}

/// The vertices around each face, beginning with the two beside the extra edge.
fn faces(hex: &Connection, rotation: &[Vec<Vertex>]) -> Vec<Vec<Vertex>> {
    let arcs = (0..)
        .zip(rotation)
        .flat_map(|(from, around)| around.iter().map(move |&to| [from, to]));
    let mut seen = FxHashSet::default();
    let trace = |[mut from, mut to]: [Vertex; 2]| {
        let mut face = Vec::new();
        while seen.insert([from, to]) {
            face.push(from);
            let around = &rotation[to as usize];
            let place = around
                .iter()
                .position(|&vertex| vertex == from)
                .expect("edges run both ways");
            (from, to) = (to, around[(place + 1) % around.len()]);
        }
        face
    };
    [[hex.source, hex.target], [hex.target, hex.source]]
        .into_iter()
        .chain(arcs)
        .map(trace)
        .collect()
}
