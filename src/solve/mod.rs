//! The winner of a game, from its bare graph.
//!
//! Nothing here sees a formula or a label, or gives a meaning to the order of the vertices.

mod bits;
mod geography;
mod hex;
mod lists;
mod log;
mod matching;
mod minimax;
mod retrograde;
mod shelf;
mod team;
mod technique;
mod trees;

pub(crate) use technique::{Technique, Techniques};

use crate::budget::{Meter, Stop};
use crate::certificate::data::{Argument, Certificate};
use crate::game::{Game, Kind, Move, Position, Setup};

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
    fn new(answer: bool, argument: Option<Argument>) -> Self {
        Self { answer, certificate: argument.map(|argument| Certificate { answer, argument }) }
    }
}

pub(crate) fn solve(game: &Game, request: &Request, meter: &mut Meter) -> Result<Solved, Stop> {
    match (request.engine, game.setup()) {
        (Engine::Naive | Engine::NoTable, _) => {
            let winner = minimax::winner(game, request.engine == Engine::Naive, meter)?;
            Ok(Solved::new(winner.is_first(), None))
        }
        (Engine::Retrograde, _) => Ok(Solved::new(retrograde::winner(game, meter)?.is_first(), None)),
        (Engine::Auto, Setup::Geography { start }) if game.kind().is_polynomial() => {
            matching::solve(game, *start, meter)
        }
        (_, Setup::Hex(hex)) if game.kind().is_polynomial() => trees::solve(game, hex, meter),
        (_, Setup::Hex(hex)) => hex::solve(game, hex, request, meter),
        (_, Setup::Geography { start }) => geography::solve(game, *start, request, meter),
    }
}

/// Whether each legal move wins for the player who makes it.
pub(crate) fn judge_moves(
    position: &Position,
    request: &Request,
    meter: &mut Meter,
) -> Vec<(Move, Result<bool, Stop>)> {
    let request = Request { certify: false, ..*request };
    let mut position = position.clone();
    let mut results: Vec<_> = position.moves().into_iter().map(|made| (made, Err(Stop::Time))).collect();
    // A hard move must not starve the others, so each first gets a share of the time.
    for eagerness in [4, 1] {
        let mut open: Vec<_> = results.iter_mut().filter(|(_, result)| *result == Err(Stop::Time)).collect();
        open.reverse();
        while let Some((made, result)) = open.pop() {
            let mover = position.to_move();
            let mut share = meter.budget().time_share((open.len() + 1).div_ceil(eagerness)).meter();
            position.play(*made);
            let solved = share.poll().and_then(|()| solve(&position.remaining_game(), &request, &mut share));
            *result = solved.map(|solved| position.winner_from(solved.answer) == mover);
            position.undo();
            meter.nodes += share.nodes;
        }
    }
    results
}

#[cfg(test)]
mod tests;
