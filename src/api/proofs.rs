//! Proofs of both kinds, and checking them.

use std::path::Path;

use super::Game;
use super::game::build;
use crate::base::error::Result;
use crate::base::input::source;
use crate::base::output::write_file;
use crate::base::refusal::{Refusal, checking_meter};
use crate::files::proof;
use crate::formula::{Formula, normal_form};
use crate::game::{equivalence, proof as certificate};
use crate::options::Options;
use crate::reductions::Target;

/// A certificate of a game's winner, or a proof that a game plays a formula.
#[derive(Clone, Debug)]
pub struct Proof(pub(crate) proof::Proof);

impl Proof {
    /// Reads a proof. Damage within it is found by [`check`].
    pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = path.as_ref();
        let text = source::read_file(path, &options.reading.limits)?;
        proof::read(&text)
            .map(Self)
            .map_err(|error| error.in_file(path.display()))
    }

    /// Writes the proof as JSON. The file appears whole or not at all.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        write_file(path.as_ref(), |out| proof::write(&self.0, out))
    }
}

/// What a checked proof establishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// Whether Blue, or the first player, wins the game.
    Answer(bool),
    /// Blue, or the first player, wins exactly when the formula is true.
    Equivalence,
}

/// As [`compile`](crate::compile), with a proof that the game plays the formula.
pub fn compile_with_proof(
    formula: &Formula,
    target: Target,
    options: &Options,
) -> Result<(Game, Proof)> {
    let (game, hints) = build(formula, target, options, true)?;
    Ok((
        game,
        Proof(proof::Proof::Equivalence(
            hints.expect("hints were asked for"),
        )),
    ))
}

/// Checks a certificate of the winner or, given a formula, an equivalence proof, within the default limits.
pub fn check(game: &Game, proof: &Proof, formula: Option<&Formula>) -> Result<Claim, Refusal> {
    check_with(game, proof, formula, &Options::default())
}

/// As [`check`], within the options' limits on time and memory.
///
/// Without a time limit the work is bounded by the size of the game and the proof.
/// [`Refusal::stopped`] tells a limit from a fault in the proof.
pub fn check_with(
    game: &Game,
    proof: &Proof,
    formula: Option<&Formula>,
    options: &Options,
) -> Result<Claim, Refusal> {
    let (game, budget) = (&game.0.game, options.limits.start());
    match (&proof.0, formula) {
        (proof::Proof::Damaged(refusal), _) => Err(refusal.clone()),
        (proof::Proof::Winner(found), None) => {
            certificate::check(game, found, &budget)?;
            Ok(Claim::Answer(found.answer))
        }
        (proof::Proof::Equivalence(hints), Some(formula)) => {
            equivalence::check(&formula.cnf, game, hints, &budget)?;
            let size = formula.cnf.clauses().literals().len();
            normal_form::check(formula, &mut checking_meter(&budget, size))?;
            Ok(Claim::Equivalence)
        }
        (proof::Proof::Winner(_), Some(_)) => Err(Refusal::new(
            "this is a certificate of a winner, and says nothing of a formula",
        )),
        (proof::Proof::Equivalence(_), None) => Err(Refusal::new(
            "this is an equivalence proof, and needs its formula",
        )),
    }
}
