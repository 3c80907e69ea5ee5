//! Draws a small graph in the plane.
//!
//! **Idea.** Add one path at a time, always from a piece of the graph that has the fewest faces left
//! to choose from. Each path splits a face in two. Each biconnected block is drawn by itself.
//!
//! **Invariant.** If the graph is planar, what is drawn so far can be extended to all of it. So a
//! piece that fits in no face shows that it is not.
//!
//! **Source.** Demoucron, Malgrange and Pertuiset (1964).

use rustc_hash::FxHashMap;

use crate::game::Vertex;

/// A connected part of what is not yet drawn, and a path through it between two drawn vertices.
struct Piece {
    /// The drawn vertices that it touches.
    contacts: Vec<Vertex>,
    path: Vec<Vertex>,
}

impl Piece {
    /// The faces that have all of the contacts on their boundary.
    fn fitting_faces(&self, faces_at: &[Vec<usize>]) -> Vec<usize> {
        let around = || self.contacts.iter().map(|&at| &faces_at[at as usize]);
        let fits = |face: &usize| around().all(|faces| faces.binary_search(face).is_ok());
        let fewest = around().min_by_key(|faces| faces.len());
        fewest.into_iter().flatten().copied().filter(fits).collect()
    }
}

struct Drawing {
    /// For each vertex, the neighbours that it has no drawn edge to.
    undrawn: Vec<Vec<Vertex>>,
}

impl Drawing {
    fn undrawn(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.undrawn[vertex as usize].iter().copied()
    }

    fn draw(&mut self, path: &[Vertex]) {
        for pair in path.windows(2) {
            self.undrawn[pair[0] as usize].retain(|&next| next != pair[1]);
            self.undrawn[pair[1] as usize].retain(|&next| next != pair[0]);
        }
    }

    /// The pieces that touch `block` twice or more. The others belong to other blocks.
    fn pieces(&self, block: &[Vertex]) -> Vec<Piece> {
        let mut in_block = vec![false; self.undrawn.len()];
        for &vertex in block {
            in_block[vertex as usize] = true;
        }
        let mut pieces = Vec::new();
        let mut parents = vec![None; self.undrawn.len()];
        for &root in block {
            for first in self.undrawn(root) {
                if in_block[first as usize] {
                    pieces.push(Piece {
                        contacts: vec![root, first],
                        path: vec![root, first],
                    });
                } else if parents[first as usize].is_none() {
                    let piece = self.piece_beyond([root, first], &in_block, &mut parents);
                    if piece.contacts.len() > 1 {
                        pieces.push(piece);
                    }
                }
            }
        }
        pieces
    }

    /// The piece that this edge leads into from the block. `parents` gets the way back to `root`.
    fn piece_beyond(
        &self,
        [root, first]: [Vertex; 2],
        in_block: &[bool],
        parents: &mut [Option<Vertex>],
    ) -> Piece {
        parents[first as usize] = Some(root);
        let mut contacts = vec![root];
        let mut path = Vec::new();
        let mut stack = vec![first];
        while let Some(vertex) = stack.pop() {
            for next in self.undrawn(vertex) {
                if !in_block[next as usize] && parents[next as usize].is_none() {
                    parents[next as usize] = Some(vertex);
                    stack.push(next);
                } else if in_block[next as usize] && !contacts.contains(&next) {
                    contacts.push(next);
                    let back =
                        std::iter::successors(Some(vertex), |&vertex| parents[vertex as usize]);
                    path = std::iter::once(next).chain(back).collect();
                }
            }
        }
        Piece { contacts, path }
    }

    /// The faces of the biconnected block that holds this edge, or `None` if it is not planar.
    fn block(&mut self, edge: [Vertex; 2]) -> Option<Vec<Vec<Vertex>>> {
        self.draw(&edge);
        let mut block = edge.to_vec();
        let mut faces = vec![edge.to_vec()];
        let mut faces_at = vec![Vec::new(); self.undrawn.len()];
        loop {
            let pieces = self.pieces(&block);
            for &vertex in &block {
                faces_at[vertex as usize].clear();
            }
            for (number, face) in faces.iter().enumerate() {
                for &vertex in face {
                    faces_at[vertex as usize].push(number);
                }
            }
            let most_constrained = pieces
                .iter()
                .map(|piece| (piece, piece.fitting_faces(&faces_at)))
                .min_by_key(|(_, fitting)| fitting.len());
            let Some((Piece { path, .. }, fitting)) = most_constrained else {
                return Some(faces);
            };
            let face = faces.swap_remove(*fitting.first()?);
            faces.extend(split_face(face, path)?);
            block.extend(&path[1..path.len() - 1]);
            self.draw(path);
        }
    }
}

/// The two faces that `path` makes of `face`, on whose boundary its ends lie.
fn split_face(mut face: Vec<Vertex>, path: &[Vertex]) -> Option<[Vec<Vertex>; 2]> {
    let start = face.iter().position(|vertex| *vertex == path[0])?;
    face.rotate_left(start);
    let end = face.iter().position(|vertex| Some(vertex) == path.last())?;
    let inner = &path[1..path.len() - 1];
    let one = face[..=end].iter().chain(inner.iter().rev());
    let other = face[end..].iter().chain(&face[..1]).chain(inner);
    Some([one.copied().collect(), other.copied().collect()])
}

/// Appends the edges of one block to `rotation`, in the order in which its faces turn at each vertex.
fn add_turns(faces: Vec<Vec<Vertex>>, rotation: &mut [Vec<Vertex>]) {
    // For a vertex and one neighbour, the next neighbour round.
    let mut turns = FxHashMap::default();
    for face in faces {
        let corner = |place: usize| face[place % face.len()];
        for place in 0..face.len() {
            turns.insert([corner(place + 1), corner(place)], corner(place + 2));
        }
    }
    let mut arcs: Vec<[Vertex; 2]> = turns.keys().copied().collect();
    arcs.sort_unstable();
    for [centre, mut neighbour] in arcs {
        while let Some(after) = turns.remove(&[centre, neighbour]) {
            rotation[centre as usize].push(neighbour);
            neighbour = after;
        }
    }
}

/// The neighbours of each vertex in turning order, or `None` if the simple graph is not planar.
pub(super) fn rotation(neighbours: &[Vec<Vertex>]) -> Option<Vec<Vec<Vertex>>> {
    let mut drawing = Drawing {
        undrawn: neighbours.to_vec(),
    };
    let mut rotation = vec![Vec::new(); neighbours.len()];
    for vertex in 0..neighbours.len() as Vertex {
        while let Some(next) = { drawing.undrawn(vertex).next() } {
            add_turns(drawing.block([vertex, next])?, &mut rotation);
        }
    }
    Some(rotation)
}
