//! The computer's moves in an exported game, chosen so that there is little to record.

use rustc_hash::FxHashMap;

use super::summary::Summary;
use crate::base::budget::{Meter, Stop};
use crate::game::rules::after;
use crate::game::search::{Endgames, Request, winner};
use crate::game::{Game, Move, Player, Position};

pub(super) fn passed<'a>(position: &Position<'a>) -> Position<'a> {
    let mut next = position.clone();
    next.pass();
    next
}

/// With more stones for one player, and the same mover.
pub(super) fn granted<'a>(position: &Position<'a>, player: Player, moves: &[Move]) -> Position<'a> {
    let mut next = position.clone();
    for &made in moves {
        if next.to_move() != player {
            next.pass();
        }
        next.play(made);
    }
    if next.to_move() == position.to_move() {
        next
    } else {
        passed(&next)
    }
}

fn finishing_move(position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
    for made in position.moves() {
        meter.work(position.game().size())?;
        if after(position, &made).winner() == Some(position.to_move()) {
            return Ok(Some(made));
        }
    }
    Ok(None)
}

pub(super) struct Planner<'m> {
    winners: FxHashMap<Summary, Player>,
    endgames: Endgames,
    pub meter: &'m mut Meter,
}

impl<'m> Planner<'m> {
    pub fn new(game: &Game, meter: &'m mut Meter) -> Self {
        Self {
            winners: FxHashMap::default(),
            endgames: game.definition().endgames(game),
            meter,
        }
    }

    pub fn summary(&mut self, position: &Position) -> Result<Summary, Stop> {
        Summary::of(position, &self.endgames, self.meter)
    }

    pub fn winner(&mut self, position: &Position) -> Result<Player, Stop> {
        let summary = self.summary(position)?;
        let known = position
            .winner()
            .or(self.endgames.winner(position))
            .or(self.winners.get(&summary).copied());
        if let Some(winner) = known {
            return Ok(winner);
        }
        let winner = winner(position, &Request::default(), self.meter)?;
        self.winners.insert(summary, winner);
        Ok(winner)
    }

    /// Gives the opponent as many of `moves` as the mover can spare and still win, the last first.
    fn concede<'a>(
        &mut self,
        position: Position<'a>,
        moves: &[Move],
    ) -> Result<Position<'a>, Stop> {
        let (mover, (kept, spared)) = (position.to_move(), moves.split_at(moves.len() / 2));
        let generous = granted(&position, !mover, moves);
        match moves {
            _ if self.winner(&generous)? == mover => Ok(generous),
            [] | [_] => Ok(position),
            _ => {
                let position = self.concede(position, spared)?;
                self.concede(position, kept)
            }
        }
    }

    /// With stones, a winner can ignore all that it does not need: the end of the game depends on its own stones alone.
    pub fn narrowed<'a>(&mut self, position: &Position<'a>) -> Result<Position<'a>, Stop> {
        let (mover, mut moves) = (position.to_move(), position.moves());
        if !position.game().has_stones() || position.winner().is_some() {
            return Ok(position.clone());
        }
        if let Some(last) = finishing_move(position, self.meter)? {
            moves.retain(|&made| made != last);
            return Ok(granted(position, !mover, &moves));
        }
        if self.winner(position)? != mover {
            return Ok(position.clone());
        }
        let nearest_moves = position.game().definition().nearest_moves(position);
        let near = self.concede(position.clone(), &nearest_moves)?;
        let promising = self.concede(position.clone(), &position.ranked_moves())?;
        let size = |narrow: &Position| narrow.moves().len();
        Ok(std::cmp::min_by_key(near, promising, size))
    }

    /// How easy a loser's stone makes it for the winner, if it is a threat: the less, the better.
    fn ease(&mut self, next: &Position) -> Result<Option<[usize; 2]>, Stop> {
        if self.winner(&passed(next))? == next.to_move() {
            return Ok(None);
        }
        let (answers, mut winning) = (self.narrowed(&passed(next))?.moves(), 0);
        for &made in &answers {
            winning += usize::from(self.winner(&after(next, &made))? == next.to_move());
        }
        Ok(Some([winning, answers.len()]))
    }

    /// A winner keeps its win. A loser with stones makes the threat that has the fewest good answers.
    pub fn reply(&mut self, position: &Position) -> Result<Move, Stop> {
        let (mover, moves) = (position.to_move(), position.ranked_moves());
        if self.winner(position)? == mover {
            for made in moves {
                if self.winner(&after(position, &made))? == mover {
                    return Ok(made);
                }
            }
            unreachable!("a winner has a winning move");
        }
        if !position.game().has_stones() {
            return Ok(moves[0]);
        }
        let (mut first_safe, mut threats) = (None, Vec::new());
        for (rank, &made) in moves.iter().enumerate() {
            let next = after(position, &made);
            if finishing_move(&next, self.meter)?.is_none() {
                first_safe.get_or_insert(made);
                threats.extend(self.ease(&next)?.map(|ease| (ease, rank, made)));
            }
        }
        let best_threat = threats.iter().min().map(|&(_, _, made)| made);
        Ok(best_threat.or(first_safe).unwrap_or(moves[0]))
    }
}
