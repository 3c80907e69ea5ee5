//! Node Kayles: players take turns removing a vertex and its neighbours, and who cannot move loses.

mod certificate;
mod encoding;
mod equivalence;
mod parts;
pub(crate) mod proof_data;
mod proofs;
mod solver;

use std::cmp::Reverse;

use itertools::Itertools;

use crate::base::budget::{Meter, Stop};
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::game::encode::Encoding;
use crate::game::proof::{Argument, Hints};
use crate::game::search::{Endgames, Request, Solved, Verdicts};
use crate::game::{About, Complexity, Game, GraphGame, Move, Position, Vertex, graph};

pub(crate) struct NodeKayles;

static ABOUT: About = About {
    is_impartial: true,
    ..About::new("node-kayles", Complexity::PspaceComplete, "Schaefer 1978")
};

/// Whether each vertex is still in the graph.
fn still_there(position: &Position) -> Vec<bool> {
    let game = position.game();
    let mut is_there = vec![true; game.num_vertices()];
    for made in position.history() {
        is_there[made as usize] = false;
        for (_, neighbour) in game.exits(made) {
            is_there[neighbour as usize] = false;
        }
    }
    is_there
}

/// The neighbours that a move would remove.
fn neighbours_among(game: &Game, made: Move, is_there: &[bool]) -> Vec<Vertex> {
    let neighbours = game.exits(made).map(|(_, neighbour)| neighbour);
    let removed = neighbours.filter(|&other| other != made && is_there[other as usize]);
    removed.sorted().dedup().collect()
}

impl GraphGame for NodeKayles {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn rules_in_words(&self) -> String {
        "Two players take turns removing a vertex and all its neighbours. Who cannot move loses."
            .to_owned()
    }

    fn is_legal(&self, position: &Position, made: Move) -> bool {
        let mut exits = position.game().exits(made);
        exits.all(|(_, neighbour)| position.is_free(neighbour))
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let is_there = still_there(position);
        (0..is_there.len() as Move)
            .filter(|&vertex| is_there[vertex as usize])
            .collect()
    }

    fn solve(&self, game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
        solver::solve(game, request.certify, meter)
    }

    fn remaining_game(&self, position: &Position) -> Option<Game> {
        let (game, vertices) = (position.game(), position.moves());
        let renumber = |vertex| Some(vertices.binary_search(&vertex).ok()? as Vertex);
        let edges = game
            .edges()
            .filter_map(|[a, b]| Some([renumber(a)?, renumber(b)?]));
        Some(Game::marking_first(
            game.definition(),
            graph(vertices.len(), edges),
        ))
    }

    fn judge_all_moves(&self, position: &Position, meter: &mut Meter) -> Option<Verdicts> {
        Some(solver::judge_moves(
            position.game(),
            &position.moves(),
            meter,
        ))
    }

    /// Those that remove the most come first.
    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        let (mut moves, is_there) = (position.moves(), still_there(position));
        moves.sort_by_cached_key(|&made| {
            Reverse(neighbours_among(position.game(), made, &is_there).len())
        });
        moves
    }

    /// Only what is left matters, and not which moves left it.
    fn summary(
        &self,
        position: &Position,
        _: &Endgames,
        _: &mut Meter,
    ) -> Result<(Vec<Move>, Vec<u32>), Stop> {
        Ok((position.moves(), position.moves()))
    }

    fn read_argument(&self, method: &str, file: &Object) -> Result<Option<Box<dyn Argument>>> {
        proofs::read_argument(method, file)
    }

    fn read_hints(&self, method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
        proofs::read_hints(method, file)
    }

    fn encoding(&self) -> Option<&dyn Encoding> {
        Some(self)
    }

    fn spent_by(&self, position: &Position, made: Move) -> Vec<Vertex> {
        neighbours_among(position.game(), made, &still_there(position))
    }
}

#[cfg(test)]
mod tests;
