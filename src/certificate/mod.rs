//! Checks a certificate of the winner, from the game and the certificate alone.
//!
//! The checkers do no search, trust no digest, and share no code with the solvers.

pub(crate) mod data;
mod dual;
mod geography;
mod hex;
mod matching;
mod trees;

use crate::error::Refusal;
use crate::game::{Cells, Game, Kind, Player, Setup};
use data::{Argument, Certificate};

pub(crate) fn check(game: &Game, certificate: &Certificate) -> Result<(), Refusal> {
    let winner = match (&certificate.argument, game.setup()) {
        (Argument::Hex(steps), Setup::Hex(setup)) if game.kind() != Kind::EdgeHex => {
            hex::winner(&Cells::of(game, setup), setup.to_move, steps)?
        }
        (Argument::HexDual { rotation, steps }, Setup::Hex(setup)) => {
            let dual = dual::cells(game, setup, rotation).map_err(Refusal::new)?;
            // On the dual it is Red who joins the terminals.
            match hex::winner(&dual, !setup.to_move, steps)? {
                Player::BLUE => Player::RED,
                Player::RED => return Err(Refusal::new("a proof on the dual can only show that Red wins")),
            }
        }
        (Argument::Geography(steps), &Setup::Geography { start }) => geography::winner(game, start, steps)?,
        (Argument::Matching { matching, barrier }, &Setup::Geography { start })
            if game.kind() == Kind::UndirectedGeography =>
        {
            matching::winner(game, start, matching, barrier)?
        }
        (Argument::Trees(trees), Setup::Hex(setup)) if game.kind() == Kind::EdgeHex => {
            trees::blue_wins(game, setup, trees).map_err(Refusal::new)?
        }
        (Argument::Forests { parts, forests }, Setup::Hex(setup)) if game.kind() == Kind::EdgeHex => {
            trees::red_wins(game, setup, parts, forests).map_err(Refusal::new)?
        }
        _ => return Err(Refusal::new(format!("this kind of certificate is not for {}", game.kind()))),
    };
    if winner != Player::winner(certificate.answer) {
        return Err(Refusal::new(format!("it claims the answer {}, but shows the opposite", certificate.answer)));
    }
    Ok(())
}

/// What the steps so far have established. Each result is dropped after its last use.
struct Ledger<T> {
    results: Vec<Option<T>>,
    uses_left: Vec<u32>,
}

impl<T: Clone> Ledger<T> {
    fn new(steps: usize, premises: impl Iterator<Item = u32>) -> Self {
        let mut uses_left = vec![0; steps];
        premises.filter(|&premise| (premise as usize) < steps).for_each(|premise| uses_left[premise as usize] += 1);
        Self { results: Vec::with_capacity(steps), uses_left }
    }

    /// Counts as one use.
    fn take(&mut self, premise: u32) -> Result<T, String> {
        let missing = || format!("its premise {premise} is not an earlier step");
        let result = self.results.get_mut(premise as usize).ok_or_else(missing)?;
        self.uses_left[premise as usize] -= 1;
        if self.uses_left[premise as usize] == 0 { result.take() } else { result.clone() }.ok_or_else(missing)
    }

    /// Derives each step in turn, and returns the result of the last.
    fn run<S>(mut self, steps: &[S], mut derive: impl FnMut(&S, &mut Self) -> Result<T, String>) -> Result<T, Refusal> {
        for (index, step) in steps.iter().enumerate() {
            let result = derive(step, &mut self).map_err(|cause| Refusal::at(index, cause))?;
            self.results.push((self.uses_left[index] > 0 || index + 1 == steps.len()).then_some(result));
        }
        self.results.pop().flatten().ok_or_else(|| Refusal::new("it has no steps"))
    }
}
