//! Strategies carried between a formula and its games.
//!
//! A [`Transferred`] player needs the formula's evaluator and no search of the game. It answers any
//! legal move, and wins whenever its side wins the formula.

pub(crate) mod oracle;
mod promise;

use super::geography::strategy as geography;
use super::hex::strategy as hex;
use super::{Compiled, Role};
use crate::base::budget::{Meter, Stop};
use crate::formula::{Cnf, Lit};
pub(crate) use crate::game::search::best_line::Blind;
use crate::game::{Move, Player, Position};
use oracle::Oracle;
pub(crate) use oracle::Truths;
pub(crate) use promise::ranked_moves;

/// Chooses moves for whoever is to move.
pub(crate) trait MoveChooser {
    /// `None` if there is no legal move.
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop>;

    /// Plays both sides until the game is over.
    fn finish(&mut self, position: &mut Position, meter: &mut Meter) -> Result<Player, Stop> {
        loop {
            meter.work(position.game().size())?;
            if let Some(winner) = position.winner() {
                return Ok(winner);
            }
            let made = self.choose(position, meter)?;
            position.play(made.expect("a game that is not over has a move"));
        }
    }
}

pub(crate) struct Transferred<'a> {
    compiled: &'a Compiled,
    oracle: Oracle<'a>,
    /// Blue's and Red's, in Hex.
    hex: Option<[hex::Follower<'a>; 2]>,
}

impl<'a> Transferred<'a> {
    pub fn new(cnf: &'a Cnf, compiled: &'a Compiled) -> Self {
        Self::asking(Oracle::new(cnf, None), compiled)
    }

    /// Makes the same moves in every run, so it can take up a game that an earlier one began.
    pub fn repeatable(cnf: &'a Cnf, compiled: &'a Compiled, truths: &'a Truths) -> Self {
        Self::asking(Oracle::new(cnf, Some(truths)), compiled)
    }

    fn asking(oracle: Oracle<'a>, compiled: &'a Compiled) -> Self {
        let followers =
            || [Player::BLUE, Player::RED].map(|side| hex::Follower::new(compiled, side));
        Self {
            compiled,
            oracle,
            hex: compiled.game.kind().is_hex().then(followers),
        }
    }
}

impl MoveChooser for Transferred<'_> {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        match &mut self.hex {
            Some(followers) => followers[usize::from(position.to_move() == Player::RED)].choose(
                position,
                &mut self.oracle,
                meter,
            ),
            None => geography::choose(self.compiled, position, &mut self.oracle, meter),
        }
    }
}

/// The literals that the moves so far have made true, in the order of play.
///
/// In geography that is the first side of each diamond that the token enters. In Hex the first
/// literal of a variable to be coloured decides: it is true if blue, and false if red.
pub(crate) fn read_back(cnf: &Cnf, compiled: &Compiled, position: &Position) -> Vec<Lit> {
    let events: Box<dyn Iterator<Item = (u32, bool)>> = if compiled.game.kind().is_hex() {
        let colour = |made| {
            Some((
                compiled.claimed_by(made).ok()?,
                position.owner(made) == Some(Player::BLUE),
            ))
        };
        Box::new(position.history().filter_map(colour))
    } else {
        Box::new(position.visited().map(|vertex| (vertex, true)))
    };
    let mut is_set = vec![false; cnf.num_variables()];
    let literal = |(vertex, holds): (u32, bool)| match compiled.roles[vertex as usize] {
        Role::Literal(lit) if !std::mem::replace(&mut is_set[lit.var().index()], true) => {
            Some(lit.negated_if(!holds))
        }
        _ => None,
    };
    events.filter_map(literal).collect()
}

pub(crate) fn named_values(cnf: &Cnf, literals: &[Lit]) -> Vec<(String, bool)> {
    literals
        .iter()
        .map(|lit| (cnf.name(lit.var()).into_owned(), lit.is_positive()))
        .collect()
}

/// Plays until the game is over.
pub(crate) fn play_out(
    position: &mut Position,
    chooser: &mut dyn MoveChooser,
    meter: &mut Meter,
) -> Result<Player, Stop> {
    chooser.finish(position, meter)
}

#[cfg(test)]
mod tests;
