//! Geography, on directed and undirected graphs, and with vertices or edges used up.
//!
//! Two players take turns moving one token along an edge. No vertex, or no edge, may be used twice, and
//! a player who cannot move loses.

mod certificate;
mod encoding;
mod equivalence;
pub(crate) mod proof_data;
mod proofs;
mod solver;
pub(crate) mod words;

use rustc_hash::FxHashMap;
use solver::matching;

use crate::base::budget::{Meter, Stop};
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::game::encode::Encoding;
use crate::game::proof::{Argument, Hints};
use crate::game::search::{Endgames, Engine, Request, Solved, Verdicts};
use crate::game::{
    About, Complexity, Game, GraphGame, Move, Pieces, Player, Position, Setup, Vertex, graph,
};

pub(crate) struct Geography(About);

const UNDIRECTED_SOURCE: &str = "Fraenkel, Scheinerman and Ullman 1993";

const fn about(name: &'static str, citation: &'static str) -> About {
    About {
        is_impartial: true,
        pieces: Pieces::Token,
        marks: &["start"],
        ..About::new(name, Complexity::PspaceComplete, citation)
    }
}

pub(crate) static GEOGRAPHY: Geography = Geography(About {
    is_directed: true,
    ..about("geography", "Schaefer 1978; Lichtenstein and Sipser 1980")
});
pub(crate) static EDGE_GEOGRAPHY: Geography = Geography(About {
    is_directed: true,
    moves_are_edges: true,
    ..about("edge-geography", "Schaefer 1978")
});
pub(crate) static UNDIRECTED_EDGE_GEOGRAPHY: Geography = Geography(About {
    moves_are_edges: true,
    ..about("undirected-edge-geography", UNDIRECTED_SOURCE)
});
pub(crate) static UNDIRECTED_GEOGRAPHY: Geography = Geography(About {
    complexity: Complexity::Polynomial,
    ..about("undirected-geography", UNDIRECTED_SOURCE)
});

fn is_geography(game: &Game) -> bool {
    [
        &GEOGRAPHY,
        &EDGE_GEOGRAPHY,
        &UNDIRECTED_EDGE_GEOGRAPHY,
        &UNDIRECTED_GEOGRAPHY,
    ]
    .into_iter()
    .any(|kind| game.is(kind))
}

fn start(game: &Game) -> Vertex {
    game.setup().marks[0]
}

/// The moves that would be legal if the token stood on `vertex`.
fn moves_from(position: &Position, vertex: Vertex) -> Vec<Move> {
    let all = position.game().steps(vertex).map(|(made, _)| made);
    let mut moves: Vec<Move> = all.filter(|&made| position.is_free(made)).collect();
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// The free moves that the token can still reach, in ascending order.
fn reachable(position: &Position) -> Vec<Move> {
    let game = position.game();
    let mut is_seen = vec![false; game.num_vertices()];
    let mut stack = vec![position.token()];
    let mut moves = Vec::new();
    while let Some(vertex) = stack.pop() {
        if !std::mem::replace(&mut is_seen[vertex as usize], true) {
            for (made, to) in game.steps(vertex) {
                if position.is_free(made) {
                    moves.push(made);
                    stack.push(to);
                }
            }
        }
    }
    moves.sort_unstable();
    moves.dedup();
    moves
}

impl GraphGame for Geography {
    fn about(&self) -> &About {
        &self.0
    }

    fn rules_in_words(&self) -> String {
        let way = match (self.0.moves_are_edges, self.0.is_directed) {
            (true, _) => format!("an unused {}", self.0.move_noun()),
            (false, true) => "an arc to an unvisited vertex".to_owned(),
            (false, false) => "an edge to an unvisited vertex".to_owned(),
        };
        format!("Two players take turns moving a token along {way}. Who cannot move loses.")
    }

    fn is_legal(&self, position: &Position, made: Move) -> bool {
        let (game, token) = (position.game(), position.token());
        match (self.0.moves_are_edges, self.0.is_directed) {
            (true, true) => game.edge(made)[0] == token,
            (true, false) => game.edge(made).contains(&token),
            (false, _) => game.edge_between(token, made).is_some(),
        }
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        moves_from(position, position.token())
    }

    fn winner(&self, position: &Position) -> Option<Player> {
        let can_move = position
            .game()
            .steps(position.token())
            .any(|(made, _)| position.is_free(made));
        (!can_move).then_some(!position.to_move())
    }

    fn marks_in_words(&self, names: &[String]) -> Option<String> {
        Some(format!("starting at {}", names[0]))
    }

    fn solve(&self, game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
        if self.0.is_polynomial() && request.engine == Engine::Auto {
            return matching::solve(game, start(game), meter);
        }
        solver::solve(game, start(game), request, meter)
    }

    fn has_engine(&self, engine: Engine) -> bool {
        engine == Engine::Learning
    }

    /// Spent edges are left out, and so are the edges of visited vertices.
    fn remaining_game(&self, position: &Position) -> Option<Game> {
        let (game, token) = (position.game(), position.token());
        let is_usable = |&(edge, ends): &(Move, [Vertex; 2])| match self.0.moves_are_edges {
            true => position.is_free(edge),
            false => ends
                .iter()
                .all(|&end| end == token || position.is_free(end)),
        };
        let edges = (0..)
            .zip(game.edges())
            .filter(is_usable)
            .map(|(_, ends)| ends);
        Some(Game::from_graph(
            game.definition(),
            graph(game.num_vertices(), edges),
            Setup::marking(&[token]),
        ))
    }

    fn judge_all_moves(&self, position: &Position, meter: &mut Meter) -> Option<Verdicts> {
        if !self.0.is_polynomial() {
            return None;
        }
        let rest = self.remaining_game(position)?;
        let wins = matching::winning_destinations(&rest, position.token(), meter);
        let verdict = |made: Move| match &wins {
            Ok(wins) => (made, Ok(wins[made as usize])),
            Err(stop) => (made, Err(*stop)),
        };
        Some(position.moves().into_iter().map(verdict).collect())
    }

    fn endgames(&self, game: &Game) -> Endgames {
        solver::endgames::endgames(game)
    }

    /// Those that leave the fewest replies come first.
    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.moves();
        // Parallel edges leave the same number of replies.
        let mut replies_at = FxHashMap::default();
        moves.sort_by_cached_key(|&made| {
            let count = |&to: &Vertex| {
                let replies = moves_from(position, to);
                replies.iter().filter(|&&reply| reply != made).count()
            };
            *replies_at
                .entry(position.destination(made))
                .or_insert_with_key(count)
        });
        moves
    }

    fn summary(
        &self,
        position: &Position,
        endgames: &Endgames,
        _: &mut Meter,
    ) -> Result<(Vec<Move>, Vec<u32>), Stop> {
        let mut key = vec![position.token()];
        // With no cycle ahead, the token's place says what it can reach.
        if endgames.winner(position).is_none() {
            key.extend(reachable(position));
        }
        Ok((position.moves(), key))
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

    /// The start is spent once the token has left it.
    fn spent_by(&self, position: &Position, _: Move) -> Vec<Vertex> {
        let leaves_start = position.history().len() == 0 && !self.0.moves_are_edges;
        Vec::from_iter(leaves_start.then(|| position.token()))
    }
}
