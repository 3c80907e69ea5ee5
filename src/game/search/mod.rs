//! The winner of a game, from its bare graph.
//!
//! Nothing here sees a formula or a label, or gives a meaning to the order of the vertices.

pub(crate) mod best_line;
pub(crate) mod bits;
mod endgames;
pub(crate) mod lists;
pub(crate) mod log;
mod moves;
pub(crate) mod proof_index;
pub(crate) mod team;
pub(crate) mod technique;

pub(crate) use endgames::Endgames;
pub(crate) use moves::{judge_moves, judge_moves_knowing};
pub(crate) use technique::{Technique, Techniques};

use super::proof::data::{Argument, Certificate};
use super::{Game, Kind, Player, Position, Setup};
use crate::base::budget::{Meter, Stop};
use crate::game::rules::minimax::Minimax;
use crate::games::geography::solver as geography;
use crate::games::geography::solver::matching;
use crate::games::hex::solver as hex;
use crate::games::hex::solver::trees;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Engine {
    #[default]
    Auto,
    /// Plain minimax, with a table of whole positions.
    Naive,
    /// Plain minimax in polynomial space.
    NoTable,
    Retrograde,
    Learning,
    /// Hex only: the search for open boards.
    Connections,
}

impl Engine {
    pub fn plays(self, kind: Kind) -> bool {
        match self {
            Self::Connections => kind == Kind::Hex,
            Self::Learning => kind != Kind::EdgeHex,
            _ => true,
        }
    }

    pub fn certifies(self) -> bool {
        !matches!(self, Self::Naive | Self::NoTable | Self::Retrograde)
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
    pub(crate) fn new(answer: bool, argument: Option<Argument>) -> Self {
        Self {
            answer,
            certificate: argument.map(|argument| Certificate { answer, argument }),
        }
    }
}

pub(crate) fn solve(game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
    match (request.engine, game.setup()) {
        (Engine::Naive | Engine::NoTable, _) => {
            let winner = if request.engine == Engine::Naive {
                Minimax::with_table()
            } else {
                Minimax::without_table()
            }
            .winner(&Position::new(game), meter)?;
            Ok(Solved::new(winner.is_first(), None))
        }
        (Engine::Retrograde, _) => Ok(Solved::new(
            crate::game::rules::retrograde::winner(&Position::new(game), meter)?.is_first(),
            None,
        )),
        (Engine::Auto, Setup::Geography { start }) if game.kind().is_polynomial() => {
            matching::solve(game, *start, meter)
        }
        (_, Setup::Hex(hex)) if game.kind().is_polynomial() => trees::solve(game, hex, meter),
        (_, Setup::Hex(hex)) => hex::solve(game, hex, request, meter),
        (_, Setup::Geography { start }) => geography::solve(game, *start, request, meter),
    }
}

/// Who wins a game in progress.
pub(crate) fn winner(
    position: &Position,
    request: &Request,
    meter: &mut Meter,
) -> Result<Player, Stop> {
    meter.poll()?;
    let solved = solve(
        &position.remaining_game(),
        &Request {
            certify: false,
            ..*request
        },
        meter,
    )?;
    Ok(position.winner_from(solved.answer))
}
