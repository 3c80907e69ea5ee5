//! A player for people to play against. It answers within its budget, and says how sure it is.

use std::time::Duration;

use crate::base::budget::{Budget, Meter, Stop};
use crate::formula::{Cnf, Lit};
use crate::game::proof::data::Argument;
use crate::game::search::best_line::follow;
use crate::game::search::{Request, judge_moves, solve, winner};
use crate::game::{Kind, Move, Player, Position};
use crate::reductions::Compiled;
use crate::reductions::strategy::{MoveChooser, Transferred, Truths, ranked_moves, read_back};

/// While the formula's strategy has a move, a search looks only for the other side's slips.
const GLANCE: Duration = Duration::from_millis(400);

/// Even with no time left, so many moves are tried for one that ends the game.
const ALWAYS_TRIED: usize = 128;

/// Where a compiled game came from.
pub(crate) struct Origin {
    pub cnf: Cnf,
    pub compiled: Compiled,
    pub truths: Truths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The move wins, by the formula's strategy.
    Formula,
    /// The move wins, by a matching or a pair of trees.
    Polynomial,
    /// The move wins, by a search of the graph.
    Search,
    /// Every move loses.
    Lost,
    Guess,
}

impl Origin {
    /// Nothing if `side` has ever left the strategy. Else its next move, if it is to move, and whether it must win.
    fn plan(
        &self,
        position: &Position,
        side: Player,
        meter: &mut Meter,
    ) -> Result<Option<(Option<Move>, bool)>, Stop> {
        let mut player = Transferred::repeatable(&self.cnf, &self.compiled, &self.truths);
        let mut replay = Position::new(position.game());
        for made in position.history() {
            meter.work(position.game().size())?;
            if replay.to_move() == side && player.choose(&replay, meter)? != Some(made) {
                return Ok(None);
            }
            replay.play(made);
        }
        // In Hex, stones off the intended line can make the values read back mean nothing.
        let is_read = !position.game().kind().is_hex();
        let values: Vec<bool> = read_back(&self.cnf, &self.compiled, position)
            .into_iter()
            .filter(|_| is_read)
            .map(Lit::is_positive)
            .collect();
        let wins = self.truths.after(&self.cnf, &values, meter)? == side.is_first();
        Ok(Some((
            if position.to_move() == side {
                player.choose(position, meter)?
            } else {
                None
            },
            wins,
        )))
    }
}

/// In a polynomial game, the winner and what it plays from. A matching is kept for as long as it is followed.
pub(crate) fn polynomial_plan(
    position: &Position,
    meter: &mut Meter,
) -> Result<Option<(Player, Argument)>, Stop> {
    let mut plan_at = |position: &Position| {
        let solved = solve(&position.remaining_game(), &Request::default(), meter)?;
        Ok(solved
            .certificate
            .map(|certificate| (position.winner_from(solved.answer), certificate.argument)))
    };
    match position.game().kind() {
        Kind::EdgeHex => plan_at(position),
        Kind::UndirectedGeography => {
            let mut replay = Position::new(position.game());
            let mut plan = plan_at(&replay)?;
            for made in position.history() {
                let strays = |(winner, argument): &(Player, Argument)| {
                    *winner == replay.to_move() && planned(&replay, argument) != Some(made)
                };
                let is_spoilt = plan.as_ref().is_some_and(strays);
                replay.play(made);
                plan = if is_spoilt { plan_at(&replay)? } else { plan };
            }
            Ok(plan)
        }
        _ => Ok(None),
    }
}

fn planned(position: &Position, argument: &Argument) -> Option<Move> {
    match argument {
        Argument::Matching { matching, .. } => matching
            .iter()
            .flat_map(|&[a, b]| [[a, b], [b, a]])
            .find(|pair| pair[0] == position.token())
            .map(|pair| pair[1]),
        _ => follow(&position.remaining_game(), argument),
    }
}

/// `candidates` are the legal moves, best first.
fn search(position: &Position, candidates: &[Move], budget: &Budget) -> (Move, Basis) {
    let mover = position.to_move();
    let wins = |position: &Position, budget: Budget| {
        winner(position, &Request::default(), &mut budget.meter()).map(|winner| winner == mover)
    };
    if wins(position, budget.time_share(3)) == Ok(false) {
        return (candidates[0], Basis::Lost);
    }
    let (mut position, mut open) = (position.clone(), Vec::new());
    for (rank, &made) in candidates.iter().enumerate() {
        if rank >= ALWAYS_TRIED && budget.check().is_err() {
            open.push(made);
            break;
        }
        position.play(made);
        match position.winner().map_or_else(
            || wins(&position, budget.time_share(2)),
            |winner| Ok(winner == mover),
        ) {
            Ok(true) => return (made, Basis::Search),
            Ok(false) => {}
            Err(_) => open.push(made),
        }
        position.undo();
    }
    open.first()
        .map_or((candidates[0], Basis::Lost), |&made| (made, Basis::Guess))
}

/// The game must not be over.
pub(crate) fn reply(
    position: &Position,
    origin: Option<&Origin>,
    budget: &Budget,
) -> (Move, Basis) {
    let (mover, mut candidates) = (position.to_move(), ranked_moves(position));
    let mut meter = budget.time_share(2).meter();
    if let Ok(Some((winner, argument))) = polynomial_plan(position, &mut meter) {
        let winning = || {
            (
                planned(position, &argument).unwrap_or(candidates[0]),
                Basis::Polynomial,
            )
        };
        return if winner == mover {
            winning()
        } else {
            (candidates[0], Basis::Lost)
        };
    }
    match origin.and_then(|origin| origin.plan(position, mover, &mut meter).ok()?) {
        Some((Some(made), true)) => (made, Basis::Formula),
        Some((Some(made), false)) => {
            candidates.sort_by_key(|&candidate| candidate != made);
            search(position, &candidates, &budget.at_most(GLANCE))
        }
        _ => search(position, &candidates, budget),
    }
}

/// Whether each legal move wins, where that can be found in time.
pub(crate) fn hints(
    position: &Position,
    origin: Option<&Origin>,
    budget: &Budget,
) -> Vec<(Move, Option<bool>)> {
    let mut meter = budget.time_share(2).meter();
    let mut sure_plan = |side| {
        origin?
            .plan(position, side, &mut meter)
            .ok()?
            .filter(|&(_, wins)| wins)
    };
    if sure_plan(!position.to_move()).is_some() {
        return position
            .moves()
            .into_iter()
            .map(|made| (made, Some(false)))
            .collect();
    }
    let sure = sure_plan(position.to_move()).and_then(|(made, _)| made);
    let judged = judge_moves(position, &Request::default(), &mut budget.meter());
    judged
        .into_iter()
        .map(|(made, wins)| (made, wins.ok().or((sure == Some(made)).then_some(true))))
        .collect()
}
