//! Proofs of both kinds, and checking them.

use std::io::{self, Write};
use std::path::Path;

use super::Game;
use crate::base::budget::SearchLimits;
use crate::base::error::Result;
use crate::base::output::write_file;
use crate::base::refusal::{Refusal, checking_meter};
use crate::finder;
use crate::formula::{Formula, normal_form};
use crate::game::proof;
use crate::games::DEFINITIONS;

/// A certificate of a game's winner, or a proof that a game plays a formula.
#[derive(Clone, Debug)]
pub struct Proof(pub(crate) proof::Proof);

impl Proof {
    /// Reads a proof in memory. `name` goes into errors. Damage within the proof is found by [`check`].
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        proof::Proof::read(text, DEFINITIONS)
            .map(Self)
            .map_err(|error| error.in_file(name))
    }

    /// Whether it is about a formula, which [`check`] then needs.
    pub fn needs_formula(&self) -> bool {
        matches!(self.0, proof::Proof::Equivalence(_))
    }

    /// What the winner of a polynomial game plays from: its matching, trees or forests, each by name.
    pub fn witnesses(&self, game: &Game) -> Vec<(&'static str, Vec<[u32; 2]>)> {
        let proof::Proof::Winner(certificate) = &self.0 else {
            return Vec::new();
        };
        certificate.argument.witnesses(&game.0.game)
    }

    /// Writes the proof as JSON to a stream, or to memory.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.write(out)
    }

    /// Writes the proof as JSON. The file appears whole or not at all.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        write_file(path.as_ref(), |out| self.write_to(out))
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

/// Checks a certificate of the winner or, given a formula, an equivalence proof, within the default limits.
pub fn check(game: &Game, proof: &Proof, formula: Option<&Formula>) -> Result<Claim, Refusal> {
    check_with(game, proof, formula, &SearchLimits::default())
}

/// As [`check`], within these limits.
///
/// Without a time limit the work is bounded by the size of the game and the proof.
/// [`Refusal::stopped`] tells a limit from a fault in the proof.
pub fn check_with(
    game: &Game,
    proof: &Proof,
    formula: Option<&Formula>,
    limits: &SearchLimits,
) -> Result<Claim, Refusal> {
    let (game, budget) = (&game.0.game, limits.start());
    match (&proof.0, formula) {
        (proof::Proof::Damaged(refusal), _) => Err(refusal.clone()),
        (proof::Proof::Winner(certificate), None) => {
            certificate.check(game, &budget)?;
            Ok(Claim::Answer(certificate.answer))
        }
        (proof::Proof::Equivalence(hints), Some(formula)) => {
            hints.check(&formula.cnf, game, &budget)?;
            let size = formula.cnf.clauses().literals().len();
            normal_form::check(formula, &mut checking_meter(&budget, size))?;
            Ok(Claim::Equivalence)
        }
        (proof::Proof::Winner(_), Some(_)) => {
            Err("this is a certificate of a winner, and says nothing of a formula".into())
        }
        (proof::Proof::Equivalence(_), None) => {
            Err("this is an equivalence proof, and needs its formula".into())
        }
    }
}

/// Finds a proof that the game plays the formula, on the bare graph, and checks it.
///
/// This works for geography, edge geography and Hex, whichever program made the game. A refusal says where
/// the search stuck, and does not show that the game is wrong. Without a time limit the work is bounded.
///
/// ```
/// use gadgetry::{Options, SearchLimits, Target};
///
/// let formula = "forall x exists y: x <-> y".parse()?;
/// let game = gadgetry::compile(&formula, Target::Geography, &Options::default())?;
/// let proof = gadgetry::find_proof(&game, &formula, &SearchLimits::default())?;
/// assert!(proof.needs_formula());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_proof(game: &Game, formula: &Formula, limits: &SearchLimits) -> Result<Proof, Refusal> {
    let budget = limits.start();
    let hints = finder::find(&formula.cnf, &game.0, &budget)?;
    let size = formula.cnf.clauses().literals().len();
    normal_form::check(formula, &mut checking_meter(&budget, size))?;
    Ok(Proof(proof::Proof::Equivalence(hints.into())))
}
