//! Plays either side by the formula's strategy.
//!
//! Every move that leaves the intended lines loses within a few plies. So a short look ahead both keeps the
//! player on those lines and punishes an opponent who leaves them, and only the forks need the formula.

use super::{Course, Job};
use crate::base::budget::{Meter, Stop};
use crate::formula::Lit;
use crate::game::search::MoveChooser;
use crate::game::{Move, Player, Position};
use crate::reductions::{Instance, Oracle};

/// The plies, after its own, within which a departure loses.
const LOOK_AHEAD: usize = 10;

pub(super) struct Follower<'a> {
    pub course: &'a Course,
    pub oracle: Oracle<'a>,
}

/// The player who can force a win within so many plies after this move, if either can.
pub(super) fn quick_winner(
    position: &mut Position,
    made: Move,
    plies: usize,
    meter: &mut Meter,
) -> Result<Option<Player>, Stop> {
    meter.work(100)?;
    position.play(made);
    let winner = match position.winner() {
        None if plies > 0 => best_quick_winner(position, plies - 1, meter),
        winner => Ok(winner),
    };
    position.undo();
    winner
}

fn best_quick_winner(
    position: &mut Position,
    plies: usize,
    meter: &mut Meter,
) -> Result<Option<Player>, Stop> {
    let mover = position.to_move();
    let mut best = Some(!mover);
    for made in position.moves() {
        match quick_winner(position, made, plies, meter)? {
            Some(winner) if winner == mover => return Ok(Some(mover)),
            Some(_) => {}
            None => best = None,
        }
    }
    Ok(best)
}

/// The quickest win, or else the moves that are not soon seen to lose, or else the slowest loss.
fn best_looking(position: &mut Position, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
    let (mover, mut open) = (position.to_move(), position.moves());
    for plies in 0..=LOOK_AHEAD {
        let mut index = 0;
        while open.len() > 1 && index < open.len() {
            match quick_winner(position, open[index], plies, meter)? {
                Some(winner) if winner == mover => return Ok(vec![open[index]]),
                Some(_) => _ = open.remove(index),
                None => index += 1,
            }
        }
    }
    Ok(open)
}

impl Follower<'_> {
    /// Whether a fork's owner should turn the ladder. A player with no good choice takes the first that comes.
    fn should_turn(
        &mut self,
        job: Job,
        position: &Position,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let cnf = self.oracle.cnf;
        let mut values = vec![false; cnf.num_variables()];
        for lit in self.course.values(cnf, position) {
            values[lit.var().index()] = lit.is_positive();
        }
        Ok(match job {
            Job::Choice(var) if var.index() < values.len() => {
                !self.oracle.next_value(&values[..var.index()], meter)?
            }
            Job::Clause(clause) => {
                let is_false = |clause: &[Lit]| !clause.iter().any(|lit| lit.holds(&values));
                let clauses = cnf.clauses();
                is_false(&clauses[clause]) || !clauses.iter().skip(clause).any(is_false)
            }
            Job::Literal(clause, lit) => {
                let mut literals = cnf.clauses()[clause].iter();
                lit.holds(&values) || !literals.any(|other| other.holds(&values))
            }
            _ => false,
        })
    }

    /// It leaves the position as it was.
    fn best_move(
        &mut self,
        position: &mut Position,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let open = best_looking(position, meter)?;
        for &made in open.iter().filter(|_| open.len() > 1) {
            if let Some(decision) = self.course.decision(position.to_move(), made)
                && decision.turns == self.should_turn(decision.job, position, meter)?
            {
                return Ok(Some(made));
            }
        }
        Ok(open.first().copied())
    }
}

impl MoveChooser for Follower<'_> {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        self.best_move(&mut position.clone(), meter)
    }

    /// Looks ahead in place, since a copy of the position for each move would cost the square of the stones.
    fn finish(&mut self, position: &mut Position, meter: &mut Meter) -> Result<Player, Stop> {
        loop {
            if let Some(winner) = position.winner() {
                return Ok(winner);
            }
            let made = self.best_move(position, meter)?;
            position.play(made.expect("a game that is not over has a move"));
        }
    }
}
