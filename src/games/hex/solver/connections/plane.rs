//! A position on a plane graph, as two connection games on the same cells.
//!
//! Draw the graph with an extra edge between the terminals. Red has cut them apart exactly when a
//! chain of faces and red cells leads from one side of that edge to the other. So Red too is
//! joining two terminals, and can use the same reasoning as Blue.

use rustc_hash::FxHashSet;

use super::embedding::rotation;
use crate::game::{Connection, Game, Move, Player, Position, Vertex};
use crate::games::hex::solver::board::Cell;

pub(super) const MOST_CELLS: usize = 128;
/// The drawing takes cubic time at worst.
const MOST_VERTICES: usize = 500;

pub(crate) struct Plane {
    pub original: Vec<Move>,
    pub rotation: Vec<Vec<Vertex>>,
    /// For Blue and for Red: sets of cells that are joined to each other. The first two are the terminals.
    pub groups: [Vec<Vec<Cell>>; 2],
}

impl Plane {
    /// `None` unless this is undirected Hex on a planar graph with few enough free cells.
    pub fn new(game: &Game, hex: &Connection) -> Option<Self> {
        if game.kind() != crate::game::Kind::Hex || game.num_vertices() > MOST_VERTICES {
            return None;
        }
        let position = Position::new(game);
        let original: Vec<Move> = position.moves();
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
        let arcs: usize = neighbours.iter().map(Vec::len).sum();
        if original.len() > MOST_CELLS || arcs > 6 * neighbours.len() || position.winner().is_some()
        {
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

/// The surroundings of each chain of stones, and each edge between cells.
fn blue_groups(
    position: &Position,
    hex: &Connection,
    neighbours: &[Vec<Vertex>],
) -> Vec<Vec<Vertex>> {
    let mut seen = FxHashSet::from_iter([hex.source, hex.target]);
    let mut groups = Vec::new();
    let stones = hex.blue.iter().copied();
    for (index, first) in [hex.source, hex.target]
        .into_iter()
        .chain(stones)
        .enumerate()
    {
        if index < 2 || seen.insert(first) {
            let (mut around, mut stack) = (Vec::new(), vec![first]);
            while let Some(stone) = stack.pop() {
                around.extend(&neighbours[stone as usize]);
                stack.extend(
                    neighbours[stone as usize]
                        .iter()
                        .filter(|&&next| !position.is_free(next) && seen.insert(next)),
                );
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
