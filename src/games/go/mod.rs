//! Go ladders: one player keeps a chain in atari until it is caught or gets away.
//!
//! The chain is the *prey*, and the board's mark is one of its stones. The other player is the *hunter*,
//! and moves first. Black is [`Player::First`] whichever of the two that is.

mod certificate;
mod equivalence;
mod grid;
mod json;
mod ladder;
mod names;
mod picture;
mod play;
pub(crate) mod proof_data;
mod proofs;
mod setup;
mod sgf;
mod solver;

use itertools::Itertools;

use crate::base::budget::{Meter, Stop};
use crate::base::error::{Error, Result};
use crate::base::input::json::Object;
use crate::game::files::json::OwnFields;
use crate::game::files::sgf::Dialect;
use crate::game::picture::board::Look;
use crate::game::proof::{Argument, Hints};
use crate::game::search::{Request, Solved};
use crate::game::{
    About, Board, BoardGame, Complexity, Game, GraphGame, Move, OwnState, Player, Point, Position,
    Vertex,
};
use play::{Outlook, Play};
pub(crate) use setup::ladder;

pub(crate) struct GoLadder;

pub(crate) const BLACK: Player = Player::First;
pub(crate) const WHITE: Player = Player::Second;

/// The names of the players' stones.
const COLOURS: [&str; 2] = ["black", "white"];

static ABOUT: About = About {
    is_on_board: true,
    players: ["Black", "White"],
    ..About::new(
        "go-ladder",
        Complexity::PspaceComplete,
        "Crâşmaru and Tromp 2000",
    )
};

fn board_of(game: &Game) -> &Board {
    game.board().expect("a ladder has a board")
}

fn prey_of(game: &Game) -> Point {
    board_of(game).mark.expect("a ladder has a prey")
}

fn play_of<'a>(position: &'a Position) -> &'a Play {
    position.own_state()
}

impl GraphGame for GoLadder {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn rules_in_words(&self) -> String {
        "One marked chain is the prey, and the other player hunts it by the rules of Go. Each move of \
         the hunter's must put the prey in atari, and each reply must get it out. The prey is caught \
         if it has no such reply. It escapes if the hunter has no atari, or if a position repeats."
            .to_owned()
    }

    fn own_state(&self, game: &Game) -> Option<Box<dyn OwnState>> {
        Some(Box::new(Play::new(game)))
    }

    fn admit_play(&self, game: &Game) -> Result<()> {
        let (size, largest) = (board_of(game).size(), names::LARGEST_IN_PLAY);
        if size <= largest {
            return Ok(());
        }
        Err(Error::past_limit(format!(
            "moves can be listed and played only on a board whose side is at most {largest}, and \
             this one's is {size}"
        )))
    }

    fn is_legal(&self, position: &Position, made: Move) -> bool {
        play_of(position).choice(made).is_some()
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let play = play_of(position);
        play.numbered(play.choices().iter().map(|choice| choice.point))
    }

    fn winner(&self, position: &Position) -> Option<Player> {
        let is_over = play_of(position).choices().is_empty();
        is_over.then_some(!position.to_move())
    }

    fn ending_in_words(&self, winner: Player) -> String {
        let loser = ABOUT.player_name(!winner);
        format!("{loser} has no move that keeps the ladder going")
    }

    fn outcome_in_words(&self, game: &Game, winner: Player) -> Option<String> {
        let hunter = ABOUT.player_name(game.to_move());
        let prey = names::name(board_of(game).size(), prey_of(game));
        Some(match winner == game.to_move() {
            true => format!("The ladder works: {hunter}, to move, captures the chain at {prey}."),
            false => {
                format!("The ladder fails: with {hunter} to move, the chain at {prey} escapes.")
            }
        })
    }

    fn membership_in_words(&self) -> Option<&'static str> {
        Some(
            "A captured stone frees its point, so the points do not bound the length of a play. The \
             paper of Crâşmaru and Tromp argues that reading a ladder takes only polynomial space all \
             the same. gadgetry does not check that argument.",
        )
    }

    fn solve(&self, game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
        solver::solve(game, request, meter)
    }

    fn solve_position(
        &self,
        position: &Position,
        request: &Request,
        meter: &mut Meter,
    ) -> Option<Result<Player, Stop>> {
        let ladder = play_of(position).ladder().clone();
        Some(solver::winner(ladder, request, meter))
    }

    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        let play = play_of(position);
        let ranked = play.choices().iter().sorted_by_key(|choice| choice.outlook);
        play.numbered(ranked.map(|choice| choice.point))
    }

    fn is_plain_blunder(&self, position: &Position, made: Move) -> bool {
        let choice = play_of(position).choice(made);
        choice.is_some_and(|choice| choice.outlook == Outlook::AllowsEscape)
    }

    fn own_fields(&self) -> Option<&dyn OwnFields> {
        Some(self)
    }

    fn board_game(&self) -> Option<&dyn BoardGame> {
        Some(self)
    }

    fn read_argument(&self, method: &str, file: &Object) -> Result<Option<Box<dyn Argument>>> {
        proofs::read_argument(method, file)
    }

    fn read_hints(&self, method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
        proofs::read_hints(method, file)
    }

    fn spent_by(&self, position: &Position, made: Move) -> Vec<Vertex> {
        let play = play_of(position);
        let captives = play.choice(made).into_iter().flat_map(|it| &it.captives);
        play.numbered(captives.copied())
    }
}

impl BoardGame for GoLadder {
    /// The player to move is the hunter.
    fn on_board(&self, board: Board, to_move: Player) -> Result<Game> {
        ladder(board, to_move).map_err(|fault| Error::new(fault.cause))
    }

    fn dialect(&self) -> &'static dyn Dialect {
        &Self
    }

    fn look(&self) -> &'static dyn Look {
        &Self
    }

    fn move_at(&self, game: &Game, point: Point) -> Option<Move> {
        names::move_at(board_of(game).size(), point)
    }

    fn point_of(&self, game: &Game, made: Move) -> Option<Point> {
        names::point_of(board_of(game).size(), made)
    }

    fn point_name(&self, size: u32, point: Point) -> String {
        names::name(size, point)
    }

    fn point_named(&self, size: u32, name: &str) -> Option<Point> {
        names::named(size, name)
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod twin_tests;
