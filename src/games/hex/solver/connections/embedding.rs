//! Draws a small graph in the plane, by Demoucron, Malgrange and Pertuiset's method: add one path at
//! a time, always from a piece of the graph that has the fewest faces left to choose from.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::Vertex;

/// A connected part of what is not yet drawn, and a path through it between two drawn vertices.
struct Piece {
    contacts: Vec<Vertex>,
    path: Vec<Vertex>,
}

struct Drawing<'a> {
    neighbours: &'a [Vec<Vertex>],
    drawn_arcs: FxHashSet<[Vertex; 2]>,
}

impl Drawing<'_> {
    fn undrawn(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.neighbours[vertex as usize]
            .iter()
            .copied()
            .filter(move |&next| !self.drawn_arcs.contains(&[vertex, next]))
    }

    fn draw(&mut self, path: &[Vertex]) {
        self.drawn_arcs.extend(
            path.windows(2)
                .flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]]),
        );
    }

    /// The pieces that touch `block` twice or more. The others belong to other blocks.
    fn pieces(&self, block: &[Vertex]) -> Vec<Piece> {
        let mut in_block = vec![false; self.neighbours.len()];
        block
            .iter()
            .for_each(|&vertex| in_block[vertex as usize] = true);
        let (mut pieces, mut parents) = (Vec::new(), vec![None; self.neighbours.len()]);
        for (root, first) in block
            .iter()
            .flat_map(|&root| self.undrawn(root).map(move |first| (root, first)))
        {
            if in_block[first as usize] {
                pieces.push(Piece {
                    contacts: vec![root, first],
                    path: vec![root, first],
                });
                continue;
            }
            if parents[first as usize].is_some() {
                continue;
            }
            parents[first as usize] = Some(root);
            let (mut piece, mut stack) = (
                Piece {
                    contacts: vec![root],
                    path: Vec::new(),
                },
                vec![first],
            );
            while let Some(vertex) = stack.pop() {
                for next in self.undrawn(vertex) {
                    if !in_block[next as usize] && parents[next as usize].is_none() {
                        parents[next as usize] = Some(vertex);
                        stack.push(next);
                    } else if in_block[next as usize] && !piece.contacts.contains(&next) {
                        piece.contacts.push(next);
                        let back =
                            std::iter::successors(Some(vertex), |&vertex| parents[vertex as usize]);
                        piece.path = std::iter::once(next).chain(back).collect();
                    }
                }
            }
            pieces.extend((piece.contacts.len() > 1).then_some(piece));
        }
        pieces
    }

    /// The faces of the biconnected block that holds this edge.
    fn block(&mut self, edge: [Vertex; 2]) -> Option<Vec<Vec<Vertex>>> {
        self.draw(&edge);
        let (mut block, mut faces) = (edge.to_vec(), vec![edge.to_vec()]);
        loop {
            let pieces = self.pieces(&block);
            let homes = |piece: &Piece| -> Vec<usize> {
                (0..faces.len())
                    .filter(|&face| piece.contacts.iter().all(|at| faces[face].contains(at)))
                    .collect()
            };
            let Some((Piece { path, .. }, homes)) = pieces
                .iter()
                .map(|piece| (piece, homes(piece)))
                .min_by_key(|(_, homes)| homes.len())
            else {
                return Some(faces);
            };
            let mut face = faces.swap_remove(*homes.first()?);
            let start = face.iter().position(|vertex| *vertex == path[0])?;
            face.rotate_left(start);
            let end = face.iter().position(|vertex| Some(vertex) == path.last())?;
            let inner = &path[1..path.len() - 1];
            faces.push(
                face[..=end]
                    .iter()
                    .chain(inner.iter().rev())
                    .copied()
                    .collect(),
            );
            faces.push(
                face[end..]
                    .iter()
                    .chain(&face[..1])
                    .chain(inner)
                    .copied()
                    .collect(),
            );
            block.extend(inner);
            self.draw(path);
        }
    }
}

/// The neighbours of each vertex in turning order, or `None` if the simple graph is not planar.
pub(super) fn rotation(neighbours: &[Vec<Vertex>]) -> Option<Vec<Vec<Vertex>>> {
    let mut drawing = Drawing {
        neighbours,
        drawn_arcs: FxHashSet::default(),
    };
    let mut rotation = vec![Vec::new(); neighbours.len()];
    for vertex in 0..neighbours.len() as Vertex {
        while let Some(next) = { drawing.undrawn(vertex).next() } {
            let mut turns = FxHashMap::default();
            for face in drawing.block([vertex, next])? {
                let corner = |place: usize| face[place % face.len()];
                turns.extend(
                    (0..face.len())
                        .map(|place| ([corner(place + 1), corner(place)], corner(place + 2))),
                );
            }
            let mut arcs: Vec<[Vertex; 2]> = turns.keys().copied().collect();
            arcs.sort_unstable();
            for [centre, mut spoke] in arcs {
                while let Some(after) = turns.remove(&[centre, spoke]) {
                    rotation[centre as usize].push(spoke);
                    spoke = after;
                }
            }
        }
    }
    Some(rotation)
}
