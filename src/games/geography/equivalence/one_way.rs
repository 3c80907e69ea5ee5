//! Reads a directed game off undirected edge geography, one piece at a time.
//!
//! The idea: a piece hangs between two vertices by two edges. Play that crosses it uses both, so what
//! it left inside never matters. Entering is therefore a function of one bit: whether the player to
//! move at the far vertex wins. The piece is an arc if entering forward wins exactly when that player
//! loses, and entering backward always loses, which is the same as having no such move.
//!
//! The invariant: the pieces read so far share no edge, and each plays as an arc.
//!
//! The source: the argument is our own, and `docs/proofs.md` gives it.

use std::cell::Cell;

use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Move, Setup, Vertex, graph};
use crate::games::geography::EDGE_GEOGRAPHY;
use crate::games::geography::proof_data::Piece;

const MOST_EDGES: usize = 12;

/// The vertices inside a piece, and its edges.
struct Extent {
    inside: Vec<Vertex>,
    edges: Vec<Move>,
}

struct Reader<'a> {
    /// The moves that have been tried since they were last counted.
    moves_tried: Cell<usize>,
    game: &'a Game,
    is_edge_taken: Vec<bool>,
    is_inside: Vec<bool>,
}

impl Reader<'_> {
    /// The other end of `edge`, if it is an edge at `from`.
    fn across(&self, edge: Move, from: Vertex) -> Option<Vertex> {
        let [a, b] = ((edge as usize) < self.game.num_edges()).then(|| self.game.edge(edge))?;
        (a == from || b == from).then_some(a ^ b ^ from)
    }

    /// Whether making a move wins, if the player to move after `exit` wins exactly when `far_mover_wins`.
    fn wins(
        &self,
        (edge, to): (Move, Vertex),
        used: &mut Vec<Move>,
        exit: Move,
        far_mover_wins: bool,
    ) -> bool {
        self.moves_tried.set(self.moves_tried.get() + 1);
        if edge == exit {
            return !far_mover_wins;
        }
        used.push(edge);
        let is_answered = self
            .game
            .exits(to)
            .any(|reply| !used.contains(&reply.0) && self.wins(reply, used, exit, far_mover_wins));
        used.pop();
        !is_answered
    }

    /// Finds all that can be reached from `first` without crossing the entry or the exit.
    fn explore(&self, first: Vertex, entry: Move, exit: Move) -> Result<Extent, Refusal> {
        let mut inside = vec![first];
        let mut edges = vec![entry];
        let mut done = 0;
        while let Some(&vertex) = inside.get(done) {
            done += 1;
            for (edge, to) in self.game.exits(vertex) {
                require(edges.len() <= MOST_EDGES, "it has more than 12 edges")?;
                if edges.contains(&edge) {
                    continue;
                }
                edges.push(edge);
                if edge != exit && !inside.contains(&to) {
                    inside.push(to);
                }
            }
        }
        Ok(Extent { inside, edges })
    }

    /// Marks the edges as taken, and returns false at the first that was taken already.
    fn take_edges(&mut self, edges: &[Move]) -> bool {
        for &edge in edges {
            if self.is_edge_taken[edge as usize] {
                return false;
            }
            self.is_edge_taken[edge as usize] = true;
        }
        true
    }

    /// Checks one piece, and returns the ends of the arc that it plays as.
    fn arc(&mut self, (from, entry, exit): Piece) -> Result<[Vertex; 2], Refusal> {
        let first = self
            .across(entry, from)
            .ok_or("its entry does not touch its first vertex")?;
        let Extent { inside, edges } = self.explore(first, entry, exit)?;
        let way_out = inside
            .iter()
            .find_map(|&last| Some((last, self.across(exit, last)?)));
        let (last, to) = way_out.ok_or("it does not reach its exit")?;
        require(self.take_edges(&edges), "it overlaps another")?;
        require(!inside.contains(&from), "its first vertex lies inside it")?;
        require(!inside.contains(&to), "its last vertex lies inside it")?;
        for &vertex in &inside {
            self.is_inside[vertex as usize] = true;
        }
        for far_mover_wins in [true, false] {
            let wins_forward = self.wins((entry, first), &mut Vec::new(), exit, far_mover_wins);
            require(wins_forward != far_mover_wins, "it does not play as an arc")?;
            let wins_backward = self.wins((exit, last), &mut Vec::new(), entry, far_mover_wins);
            require(!wins_backward, "it pays to enter it backward")?;
        }
        Ok([from, to])
    }
}

pub(crate) fn directed_game(
    game: &Game,
    start: Vertex,
    pieces: &[Piece],
    meter: &mut Meter,
) -> Result<Game, Refusal> {
    let mut reader = Reader {
        moves_tried: Cell::new(0),
        game,
        is_edge_taken: vec![false; game.num_edges()],
        is_inside: vec![false; game.num_vertices()],
    };
    let mut arcs = Vec::with_capacity(pieces.len());
    for (index, &piece) in pieces.iter().enumerate() {
        let about_piece = |refusal: Refusal| refusal.within(format!("piece {index}"));
        arcs.push(reader.arc(piece).map_err(about_piece)?);
        meter.work(20 * reader.moves_tried.take())?;
    }
    // No piece ends inside another, since the two would share an edge.
    require(
        reader.is_edge_taken.iter().all(|&taken| taken),
        "an edge belongs to no piece",
    )?;
    require(
        !reader.is_inside[start as usize],
        "the start lies inside a piece",
    )?;
    Ok(Game::from_graph(
        &EDGE_GEOGRAPHY,
        graph(game.num_vertices(), arcs),
        Setup::marking(&[start]),
    ))
}
