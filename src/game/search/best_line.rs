//! Perfect play in any game, from its bare graph.

use rustc_hash::FxHashMap;

use super::{Endgames, Request, study, winner};
use crate::base::budget::{Meter, Stop};
use crate::game::rules::after;
use crate::game::{Game, Move, Player, Position, Vertex};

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

/// Plays both sides of one game, so what it has found at one move still holds at the next.
///
/// In a polynomial game it follows the solver's argument. In a hard one it solves each move in turn.
pub(crate) struct BestLine {
    endgames: Endgames,
    winner: Option<Player>,
    /// The winner's reply at each place of the token, once it has settled on a lasting plan.
    replies: FxHashMap<Vertex, Vertex>,
}

impl BestLine {
    /// Up to this size, the winner plans afresh at each move, just as if play began there.
    const SMALL: usize = 2000;

    pub fn new(game: &Game) -> Self {
        Self {
            endgames: game.definition().endgames(game),
            winner: None,
            replies: FxHashMap::default(),
        }
    }

    /// Solves the position, and gives the winner's move if the solver names one.
    fn study(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let (winner, argument) = study(position, &Request::default(), meter)?;
        self.winner = Some(winner);
        let Some(argument) = argument else {
            return Ok(None);
        };
        if position.game().size() > Self::SMALL {
            self.replies = argument
                .lasting_pairs()
                .iter()
                .flat_map(|&[a, b]| [(a, b), (b, a)])
                .collect();
        }
        Ok(argument.winning_move(position))
    }

    /// The first of `moves` that keeps the mover's win.
    fn first_win(
        &self,
        position: &Position,
        moves: &[Move],
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let definition = position.game().definition();
        let mut moves = moves.to_vec();
        moves.retain(|&made| !definition.is_plain_blunder(position, made));
        let Some((&last, others)) = moves.split_last() else {
            return Ok(None);
        };
        let all = definition.judge_all_moves(position, meter);
        let judged: FxHashMap<_, _> = all.into_iter().flatten().collect();
        for &made in others {
            let known = judged.get(&made).copied().transpose()?;
            let wins = match known.or_else(|| self.endgames.judge(position, made)) {
                Some(wins) => wins,
                None => {
                    winner(&after(position, &made), &Request::default(), meter)?
                        == position.to_move()
                }
            };
            if wins {
                return Ok(Some(made));
            }
        }
        Ok(Some(last))
    }
}

impl MoveChooser for BestLine {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let (mover, moves) = (position.to_move(), position.ranked_moves());
        let best_looking = moves.first().copied();
        self.winner = self.winner.or(self.endgames.winner(position));
        if moves.len() < 2 || self.winner == Some(!mover) {
            return Ok(best_looking);
        }
        if let Some(&reply) = self.replies.get(&position.token()) {
            return Ok(Some(reply));
        }
        let is_polynomial = position.game().about().is_polynomial();
        let named = if is_polynomial || self.winner.is_none() {
            self.study(position, meter)?
        } else {
            None
        };
        match named {
            _ if self.winner != Some(mover) => Ok(best_looking),
            Some(made) => Ok(Some(made)),
            // With stones, an argument that names no move holds whatever the winner does.
            None if is_polynomial && position.game().has_stones() => Ok(best_looking),
            None => self.first_win(position, &moves, meter),
        }
    }
}
