//! The public face of the search: winners, verdicts on moves, lines of play and strategies.

use super::promises::require_working;
use super::search::Search;
use super::{Adviser, Rules, WinningStrategy, after, moves_or_winner};
use crate::base::budget::{Meter, SearchLimits};
use crate::base::error::{ErrorKind, Result};
use crate::game::Player;

/// Answers several questions about one game, within one set of limits and from one table of positions.
///
/// Each method fails with [`ErrorKind::Stopped`] once a limit is reached, and with
/// [`ErrorKind::Rules`] if the rules fail or are seen to break a promise.
pub struct Solver<R: Rules> {
    search: Search<R>,
    meter: Meter,
}

impl<R: Rules> Solver<R> {
    /// The clock starts now.
    pub fn new(limits: &SearchLimits) -> Self {
        Self::on(limits.start().meter())
    }

    pub(crate) fn on(meter: Meter) -> Self {
        Self {
            search: Search::new(),
            meter,
        }
    }

    /// The positions that have been searched so far.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// Who wins with best play.
    pub fn winner(&mut self, position: &R) -> Result<Player> {
        self.search.winner(position, &mut self.meter)
    }

    /// Each legal move, with whether it wins for the player who makes it.
    ///
    /// A limit is no error here: it leaves moves undecided, which is `None`.
    pub fn judge_moves(&mut self, position: &R) -> Result<Vec<(R::Move, Option<bool>)>> {
        let mut judged = Vec::new();
        for made in moves_or_winner(position).unwrap_or_default() {
            let wins = match self.winner(&after(position, &made)) {
                Ok(winner) => Some(winner == position.to_move()),
                Err(error) if matches!(error.kind(), ErrorKind::Stopped(_)) => None,
                Err(error) => return Err(error),
            };
            judged.push((made, wins));
        }
        require_working(position)?;
        Ok(judged)
    }

    /// The moves of both players to the end of the game. The winner never lets the win slip.
    pub fn best_line(&mut self, start: &R) -> Result<Vec<R::Move>> {
        let winner = self.winner(start)?;
        let (mut position, mut line) = (start.clone(), Vec::new());
        while let Ok(mut moves) = moves_or_winner(&position) {
            self.meter.work(20 + position.size())?;
            let best = if position.to_move() == winner {
                self.search
                    .winning_move(&position, &moves, &mut self.meter)?
            } else {
                None
            };
            let made = moves.swap_remove(best.unwrap_or(0));
            position.play(&made);
            line.push(made);
        }
        require_working(&position)?;
        Ok(line)
    }

    /// The winner's whole strategy, for [`check`](super::check).
    pub fn certify(&mut self, position: &R) -> Result<WinningStrategy> {
        let strategy = self.search.strategy(position, &mut self.meter)?;
        require_working(position)?;
        Ok(strategy)
    }
}
