//! A player for people to play against. It answers within its budget, and says how sure it is.

use std::sync::Arc;
use std::time::Duration;

use crate::base::budget::{Budget, Meter, Stop};
use crate::formula::{Cnf, Lit};
use crate::game::proof::Argument;
use crate::game::search::{Request, judge_moves, study, winner};
use crate::game::{Move, Player, Position};
use crate::reductions::{Instance, Oracle, Truths};

/// While the formula's strategy has a move, a search looks only for the other side's slips.
const GLANCE: Duration = Duration::from_millis(400);

/// Even with no time left, so many moves are tried for one that ends the game.
const ALWAYS_TRIED: usize = 128;

/// Where a compiled game came from.
pub(crate) struct Origin {
    pub cnf: Cnf,
    pub instance: Arc<dyn Instance>,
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
    /// The formula is against the mover, who plays its strategy since no winning move was found.
    Resisting,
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
        let Some(mut player) = self
            .instance
            .player(Oracle::new(&self.cnf, Some(&self.truths)))
        else {
            return Ok(None);
        };
        let mut replay = Position::new(position.game());
        for made in position.history() {
            meter.work(position.game().size())?;
            if replay.to_move() == side && player.choose(&replay, meter)? != Some(made) {
                return Ok(None);
            }
            replay.play(made);
        }
        // Stones off the intended line can make the values read back mean nothing.
        let is_read = !position.game().has_stones();
        let values: Vec<bool> = self
            .instance
            .values(&self.cnf, position)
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

/// The winner of a polynomial game, and what it plays from.
type Plan = (Player, Arc<dyn Argument>);

/// Nothing if the game is hard. With a token, a plan is kept for as long as it is followed.
pub(crate) fn polynomial_plan(
    position: &Position,
    meter: &mut Meter,
) -> Result<Option<Plan>, Stop> {
    let game = position.game();
    let mut plan_at = |position: &Position| {
        let (winner, argument) = study(position, &Request::default(), meter)?;
        Ok(argument.map(|argument| (winner, argument)))
    };
    if !game.about().is_polynomial() {
        return Ok(None);
    } else if !game.has_token() {
        return plan_at(position);
    }
    let mut replay = Position::new(game);
    let mut plan = plan_at(&replay)?;
    for made in position.history() {
        let strays = |(winner, argument): &Plan| {
            *winner == replay.to_move() && argument.winning_move(&replay) != Some(made)
        };
        let is_spoilt = plan.as_ref().is_some_and(strays);
        replay.play(made);
        if is_spoilt {
            plan = plan_at(&replay)?;
        }
    }
    Ok(plan)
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
    let (mover, mut candidates) = (position.to_move(), position.ranked_moves());
    let mut meter = budget.time_share(2).meter();
    if let Ok(Some((winner, argument))) = polynomial_plan(position, &mut meter) {
        let winning = || {
            (
                argument.winning_move(position).unwrap_or(candidates[0]),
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
            match search(position, &candidates, &budget.at_most(GLANCE)) {
                (_, Basis::Guess) => (made, Basis::Resisting),
                solved => solved,
            }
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
