//! Finds the winner of a game from its bare graph, and holds the tools that the games' solvers share.
//!
//! No solver sees a formula or a label, or gives a meaning to the order of the vertices.

mod best_line;
pub(crate) mod bits;
mod endgames;
pub(crate) mod lists;
pub(crate) mod log;
mod moves;
pub(crate) mod proof_index;
pub(crate) mod proof_table;
pub(crate) mod team;
pub(crate) mod technique;

use std::sync::Arc;

pub(crate) use best_line::{BestLine, MoveChooser};
pub(crate) use endgames::Endgames;
pub(crate) use moves::{Verdicts, judge_moves, judge_moves_knowing};
pub use technique::Technique;
pub(crate) use technique::Techniques;

use super::proof::{Argument, Certificate};
use super::rules::minimax::Minimax;
use super::rules::{Adviser, retrograde};
use super::{Definition, Game, Player, Position};
use crate::base::budget::{Meter, Stop};

/// A way to solve a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The best method for the game.
    #[default]
    Auto,
    /// Plain minimax, with a table of whole positions.
    Naive,
    /// Plain minimax in polynomial space.
    NoTable,
    /// List every position, and work back from the end.
    Retrograde,
    /// Search that learns reusable proofs.
    Learning,
    /// Virtual connections and proof-number search, for open Hex boards.
    Connections,
}

impl Engine {
    /// Whether it needs nothing but the rules. These engines write no certificate.
    pub(crate) fn is_plain(self) -> bool {
        matches!(self, Self::Naive | Self::NoTable | Self::Retrograde)
    }

    pub(crate) fn plays(self, game: Definition) -> bool {
        self == Self::Auto || self.is_plain() || game.has_engine(self)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub engine: Engine,
    pub techniques: Techniques,
    pub certify: bool,
}

pub(crate) struct Solved {
    /// Whether Blue, or the first player, wins.
    pub answer: bool,
    /// If one was asked for. The polynomial games always have one.
    pub certificate: Option<Certificate>,
}

impl Solved {
    pub fn new(answer: bool, argument: Option<impl Argument + 'static>) -> Self {
        let certificate = argument.map(|argument| Certificate {
            answer,
            argument: Arc::new(argument),
        });
        Self {
            answer,
            certificate,
        }
    }

    pub fn uncertified(answer: bool) -> Self {
        Self {
            answer,
            certificate: None,
        }
    }
}

pub(crate) fn solve(game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
    if request.engine.is_plain() {
        let winner = plain_winner(&Position::new(game), request.engine, meter)?;
        return Ok(Solved::uncertified(winner.is_first()));
    }
    game.definition().solve(game, request, meter)
}

fn plain_winner(position: &Position, engine: Engine, meter: &mut Meter) -> Result<Player, Stop> {
    match engine {
        Engine::Retrograde => retrograde::winner(position, meter),
        Engine::NoTable => Minimax::without_table().winner(position, meter),
        _ => Minimax::with_table().winner(position, meter),
    }
}

/// For a game that has no solver of its own.
pub(crate) fn solve_plainly(
    game: &Game,
    request: &Request,
    meter: &mut Meter,
) -> Result<Solved, Stop> {
    let start = Position::new(game);
    if !request.certify {
        return Ok(Solved::uncertified(
            plain_winner(&start, Engine::Naive, meter)?.is_first(),
        ));
    }
    let strategy = Minimax::with_table().strategy(&start, meter)?;
    Ok(Solved::new(strategy.answer, Some(strategy)))
}

/// Who wins a game in progress and, in a polynomial game, the argument to play from.
pub(crate) fn study(
    position: &Position,
    request: &Request,
    meter: &mut Meter,
) -> Result<(Player, Option<Arc<dyn Argument>>), Stop> {
    let request = &Request {
        certify: false,
        ..*request
    };
    let Some(rest) = position.remaining_game() else {
        let definition = position.game().definition();
        let own = (!request.engine.is_plain())
            .then(|| definition.solve_position(position, request, meter));
        let winner = own
            .flatten()
            .unwrap_or_else(|| plain_winner(position, request.engine, meter));
        return Ok((winner?, None));
    };
    let Solved {
        answer,
        certificate,
    } = solve(&rest, request, meter)?;
    Ok((
        position.winner_from(answer),
        certificate.map(|certificate| certificate.argument),
    ))
}

/// Who wins a game in progress.
pub(crate) fn winner(
    position: &Position,
    request: &Request,
    meter: &mut Meter,
) -> Result<Player, Stop> {
    meter.poll()?;
    Ok(study(position, request, meter)?.0)
}
