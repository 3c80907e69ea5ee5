//! Reads and writes each kind of proof about a ladder, and hands it to its checker.

use std::io;

use super::proof_data::Exits;
use super::{GoLadder, certificate, equivalence};
use crate::base::budget::Meter;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::refusal::Refusal;
use crate::formula::Cnf;
use crate::game::proof::{Argument, Hints, ProofWriter, foreign_certificate, foreign_proof};
use crate::game::{Game, Player, Point, Renaming};

const REPLIES: &str = "go-ladder-replies";
const EXITS: &str = "go-ladder";

/// The winner's move wherever it is the winner's turn, in the order of a depth-first walk that tries the
/// loser's legal moves row by row.
#[derive(Debug)]
pub(super) struct Replies {
    pub winner: Player,
    pub steps: Vec<Point>,
}

pub(super) fn read_argument(method: &str, file: &Object) -> Result<Option<Box<dyn Argument>>> {
    if method != REPLIES {
        return Ok(None);
    }
    let (winner, steps) = (
        Player::winner(file.required("answer")?),
        file.required("steps")?,
    );
    Ok(Some(Box::new(Replies { winner, steps })))
}

impl Argument for Replies {
    fn method(&self) -> &'static str {
        REPLIES
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.list("steps", &self.steps)
    }

    fn num_steps(&self) -> usize {
        self.steps.len()
    }

    fn winner(&self, game: &Game, meter: &mut Meter) -> Result<Player, Refusal> {
        if !game.is(&GoLadder) {
            return Err(foreign_certificate(game));
        }
        certificate::check(game, self, meter).map(|()| self.winner)
    }
}

pub(super) fn read_hints(method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
    if method != EXITS {
        return Ok(None);
    }
    Ok(Some(Box::new(Exits(file.required("steps")?))))
}

impl Hints for Exits {
    fn method(&self) -> &'static str {
        EXITS
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.list("steps", &self.0)
    }

    /// A board's points have no other names.
    fn rename(&mut self, _: &Renaming) {}

    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal> {
        if !game.is(&GoLadder) {
            return Err(foreign_proof(game));
        }
        equivalence::check(cnf, game, &self.0, meter)
    }
}
