//! Maker–Breaker: players take turns claiming a vertex of a hypergraph, and Maker wants all of one set.
//!
//! It is Schaefer's game on a positive formula in CNF, with a clause for each set.

mod certificate;
mod encoding;
mod equivalence;
mod json;
pub(crate) mod pg;
pub(crate) mod proof_data;
mod proofs;
mod solver;

use itertools::Itertools;

use crate::base::budget::{Meter, Stop};
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::game::encode::Encoding;
use crate::game::files::json::OwnFields;
use crate::game::proof::{Argument, Hints};
use crate::game::search::{Endgames, Request, Solved};
use crate::game::{
    About, Complexity, Game, GraphGame, Move, Pieces, Player, Position, Setup, Vertex,
};

pub(crate) struct MakerBreaker;

pub(crate) const MAKER: Player = Player::First;
pub(crate) const BREAKER: Player = Player::Second;

static ABOUT: About = About {
    has_sets: true,
    pieces: Pieces::Stones,
    players: ["Maker", "Breaker"],
    ..About::new("maker-breaker", Complexity::PspaceComplete, "Schaefer 1978")
};

/// An empty board with Maker to move. Every member of a set must be one of the vertices.
pub(crate) fn game(vertices: usize, sets: Vec<Vec<Vertex>>) -> Game {
    debug_assert!(
        sets.iter()
            .flatten()
            .all(|&member| (member as usize) < vertices)
    );
    Game::from_sets(&MakerBreaker, vertices, sets, Setup::marking(&[]))
}

/// The sets in which Breaker has no vertex.
fn open_sets<'a>(position: &'a Position) -> impl Iterator<Item = &'a Vec<Vertex>> {
    let is_broken = |&vertex: &Vertex| position.owner(vertex) == Some(BREAKER);
    let sets = position.game().sets().iter();
    sets.filter(move |set| !set.iter().any(is_broken))
}

impl GraphGame for MakerBreaker {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn rules_in_words(&self) -> String {
        "Maker and Breaker take turns claiming a free vertex. Maker wins by owning every vertex of \
         one set, and Breaker by owning a vertex of every set."
            .to_owned()
    }

    fn is_legal(&self, _: &Position, _: Move) -> bool {
        true
    }

    /// The game is over once Maker has a whole set, or can have none.
    fn winner(&self, position: &Position) -> Option<Player> {
        let is_made = |set: &Vec<Vertex>| set.iter().all(|&vertex| !position.is_free(vertex));
        if open_sets(position).any(is_made) {
            return Some(MAKER);
        }
        open_sets(position).next().is_none().then_some(BREAKER)
    }

    fn ending_in_words(&self, winner: Player) -> String {
        ["a set is complete", "every set is broken"][winner.index()].to_owned()
    }

    fn solve(&self, game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
        solver::solve(game, request, meter)
    }

    fn remaining_game(&self, position: &Position) -> Option<Game> {
        Some(position.with_moves_as_stones())
    }

    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        let promising = solver::promising_moves(position).into_iter();
        promising.chain(position.moves()).unique().collect()
    }

    fn summary(
        &self,
        position: &Position,
        _: &Endgames,
        meter: &mut Meter,
    ) -> Result<(Vec<Move>, Vec<u32>), Stop> {
        solver::summary(position, meter)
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

    fn own_fields(&self) -> Option<&dyn OwnFields> {
        Some(self)
    }
}

#[cfg(test)]
mod tests;
