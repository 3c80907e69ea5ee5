//! Catches rules that break their promises: that every line ends, and that a position has one list of moves.

use std::fmt::Debug;

use itertools::Itertools;

use super::{Rules, moves_or_winner};
use crate::base::error::{Error, ErrorKind, Result, counted};
use crate::game::Player;

/// Asking twice takes twice the time, so beyond these first positions only some are asked twice.
const ALWAYS_ASKED_TWICE: u64 = 256;
const ASKED_TWICE_ONE_IN: u64 = 16;

const MOST_MOVES_SHOWN: usize = 12;

pub(crate) fn broken_rules(cause: String) -> Error {
    Error::new(cause).with_kind(ErrorKind::Rules)
}

pub(crate) fn require_working<R: Rules>(position: &R) -> Result<()> {
    position
        .failure()
        .map_or(Ok(()), |cause| Err(broken_rules(cause)))
}

fn listed<M: Debug>(moves: &[M]) -> String {
    let shown = moves.iter().take(MOST_MOVES_SHOWN);
    let names = shown.map(|made| format!("{made:?}")).join(", ");
    let rest = moves.get(MOST_MOVES_SHOWN).map_or("", |_| ", …");
    format!("[{names}{rest}]")
}

fn reply_in_words<M: Debug>(reply: &Result<Vec<M>, Player>) -> String {
    match reply {
        Ok(moves) => listed(moves),
        Err(Player::First) => "a win for the first player".to_owned(),
        Err(Player::Second) => "a win for the second player".to_owned(),
    }
}

/// Asks the rules about positions, and now and then asks again.
#[derive(Default)]
pub(super) struct Questioner {
    asked: u64,
}

impl Questioner {
    pub fn moves_or_winner<R: Rules>(
        &mut self,
        position: &R,
    ) -> Result<Result<Vec<R::Move>, Player>> {
        let reply = moves_or_winner(position);
        require_working(position)?;
        self.asked += 1;
        if self.asked > ALWAYS_ASKED_TWICE && !self.asked.is_multiple_of(ASKED_TWICE_ONE_IN) {
            return Ok(reply);
        }
        let second = moves_or_winner(position);
        let is_same = second == reply;
        require_working(position)?;
        if is_same {
            return Ok(reply);
        }
        let [first, second] = [reply, second].map(|reply| reply_in_words(&reply));
        let difference = if first == second {
            format!("{first} both times, but leading to different positions")
        } else {
            format!("first {first}, and then {second}")
        };
        Err(broken_rules(format!(
            "the rules give different moves on a second call in {position:?}: {difference}"
        )))
    }
}

/// The error for a line of play that comes back to this position by these moves.
pub(super) fn repetition<R: Rules>(position: &R, cycle: &[R::Move]) -> Error {
    broken_rules(format!(
        "the position {position:?} repeats after {}, {}, so the game need never end",
        counted(cycle.len(), "move"),
        listed(cycle)
    ))
}
