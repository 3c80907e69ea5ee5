//! Proofs about a game: certificates of its winner, and proofs that it plays a formula.
//!
//! Each game has its own kinds of both. Their checkers do no search, trust no hint, know no gadget,
//! and share no code with the solvers or the reductions.

pub(crate) mod file;
mod ledger;
mod prefix;
pub(crate) mod term;

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) use file::ProofWriter;
pub(crate) use ledger::Ledger;
pub(crate) use prefix::{Played, WithPrefix};

use super::rules::WinningStrategy;
use super::{Game, Move, Player, Position, Renaming, Vertex};
use crate::base::budget::{Budget, Meter};
use crate::base::refusal::{Refusal, checking_meter, require};
use crate::formula::Cnf;

/// A name, and the edges that it stands for.
pub(crate) type EdgeSet = (&'static str, Vec<u32>);

/// Why one player wins a game.
pub(crate) trait Argument: Debug + Send + Sync + RefUnwindSafe {
    /// What a file calls this kind of argument.
    fn method(&self) -> &'static str;

    fn write(&self, out: &mut ProofWriter) -> io::Result<()>;

    /// How many steps there are that can cost more than a moment each.
    fn num_steps(&self) -> usize;

    /// Checks the argument, and returns the player whom it shows to win.
    fn winner(&self, game: &Game, meter: &mut Meter) -> Result<Player, Refusal>;

    // The argument of a polynomial game is also a way to play, which the rest describes.

    /// Named lists of edges by their ends, to print.
    fn witnesses(&self, _game: &Game) -> Vec<(&'static str, Vec<[Vertex; 2]>)> {
        Vec::new()
    }

    /// The same edges by number, to draw. The argument may be about what remains of `game`.
    fn edge_sets(&self, _game: &Game) -> Vec<EdgeSet> {
        Vec::new()
    }

    /// The winner's move, if the winner is to move and it matters which.
    fn winning_move(&self, _position: &Position) -> Option<Move> {
        None
    }

    /// Pairs of vertices such that the winner, all through the game, answers either with the other.
    fn lasting_pairs(&self) -> &[[Vertex; 2]] {
        &[]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Certificate {
    pub answer: bool,
    pub argument: Arc<dyn Argument>,
}

impl Certificate {
    pub fn check(&self, game: &Game, budget: &Budget) -> Result<(), Refusal> {
        let mut meter = checking_meter(budget, game.size() + self.argument.num_steps());
        let winner = self.argument.winner(game, &mut meter)?;
        require(
            winner == Player::winner(self.answer),
            "it claims one answer, but shows the opposite",
        )
    }
}

/// Where each stage of a game lies, so that a checker can read the formula back off the bare graph.
pub(crate) trait Hints: Debug + Send + Sync + RefUnwindSafe {
    /// What a file calls this kind of proof.
    fn method(&self) -> &'static str;

    fn write(&self, out: &mut ProofWriter) -> io::Result<()>;

    fn rename(&mut self, renaming: &Renaming);

    /// On success, the first player wins the game exactly when the formula is true.
    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal>;

    /// As [`Self::follow`], within the usual bound on work.
    fn check(&self, cnf: &Cnf, game: &Game, budget: &Budget) -> Result<(), Refusal> {
        self.follow(cnf, game, &mut checking_meter(budget, game.size()))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    Winner(Certificate),
    Equivalence(Arc<dyn Hints>),
    /// JSON of a known format version that is not a proof's. Checking it fails, as for any other damage.
    Damaged(Refusal),
}

pub(crate) fn foreign_certificate(game: &Game) -> Refusal {
    Refusal::new("this kind of certificate is for another game").within(game.about().name)
}

pub(crate) fn foreign_proof(game: &Game) -> Refusal {
    Refusal::new("this kind of proof is for another game").within(game.about().name)
}

impl Argument for WinningStrategy {
    fn method(&self) -> &'static str {
        "strategy"
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.list("steps", &self.steps)
    }

    fn num_steps(&self) -> usize {
        self.steps.iter().map(Vec::len).sum()
    }

    fn winner(&self, game: &Game, meter: &mut Meter) -> Result<Player, Refusal> {
        self.check(&Position::new(game), meter)
    }
}
