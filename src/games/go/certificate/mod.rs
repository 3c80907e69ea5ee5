//! Checks a certificate of a ladder's winner, by playing it against every legal move of the loser's.
//!
//! The certificate gives only the winner's moves. The checker has a board of its own, on which it finds
//! the loser's moves and the end of each line. It remembers nothing from one line to the next, so each
//! ko and each repetition is judged by the line in which it arises.

mod referee;

use super::proofs::Replies;
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Point};
use referee::Referee;

pub(super) fn check(game: &Game, replies: &Replies, meter: &mut Meter) -> Result<(), Refusal> {
    let mut referee = Referee::new(game);
    let mut steps = replies.steps.iter().copied().enumerate();
    // The loser's moves that are still to be answered, each with the length of the line before it.
    let mut unanswered: Vec<(usize, Point)> = Vec::new();
    loop {
        let legal = referee.legal_moves(meter)?;
        if referee.to_move() == replies.winner {
            let (step, reply) = steps
                .next()
                .ok_or("the replies end before the ladder does")?;
            let is_legal = legal.contains(&reply);
            require(is_legal, "the reply is not a legal move of the ladder")
                .map_err(|refusal| refusal.at(step))?;
            referee.play(reply, meter)?;
            continue;
        }
        let plies = referee.plies();
        unanswered.extend(legal.into_iter().rev().map(|point| (plies, point)));
        let Some((plies, point)) = unanswered.pop() else {
            let is_used_up = steps.next().is_none();
            return require(is_used_up, "replies are left over when the ladder is read");
        };
        referee.go_back_to(plies);
        referee.play(point, meter)?;
    }
}
