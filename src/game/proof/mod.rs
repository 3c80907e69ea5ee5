//! Checks a certificate of the winner, from the game and the certificate alone.
//!
//! The checkers do no search, trust no digest, and share no code with the solvers.

pub(crate) mod data;

use super::{Cells, Game, Kind, Player, Setup};
use crate::base::budget::Budget;
use crate::base::refusal::{Refusal, checking_meter, require};
use crate::games::geography::certificate::{matching, steps as geography};
use crate::games::hex::certificate::{cells as hex, dual, trees};
use data::{Argument, Certificate};

pub(crate) fn check(
    game: &Game,
    certificate: &Certificate,
    budget: &Budget,
) -> Result<(), Refusal> {
    let size = game.num_vertices() + game.num_edges() + certificate.argument.num_steps();
    let (kind, meter) = (game.kind(), &mut checking_meter(budget, size));
    let winner = match (&certificate.argument, game.setup()) {
        (Argument::Hex(steps), Setup::Hex(setup)) => {
            require(
                kind != Kind::EdgeHex,
                "a certificate about cells is not for edge-hex",
            )?;
            hex::winner(&Cells::of(game, setup, meter)?, setup.to_move, steps, meter)?
        }
        (Argument::HexDual { rotation, steps }, Setup::Hex(setup)) => {
            let dual = dual::cells(game, setup, rotation, meter)?;
            // On the dual it is Red who joins the terminals.
            let joins = hex::winner(&dual, !setup.to_move, steps, meter)? == Player::BLUE;
            require(joins, "a proof on the dual can only show that Red wins")?;
            Player::RED
        }
        (Argument::Geography(steps), &Setup::Geography { start }) => {
            geography::winner(game, start, steps, meter)?
        }
        (Argument::Matching { matching, barrier }, &Setup::Geography { start }) => {
            require(
                kind == Kind::UndirectedGeography,
                "a matching is only for undirected-geography",
            )?;
            matching::winner(game, start, matching, barrier)?
        }
        (Argument::Trees(trees), Setup::Hex(setup)) => {
            require(kind == Kind::EdgeHex, "trees are only for edge-hex")?;
            trees::blue_wins(game, setup, trees)?
        }
        (Argument::Forests { parts, forests }, Setup::Hex(setup)) => {
            require(kind == Kind::EdgeHex, "forests are only for edge-hex")?;
            trees::red_wins(game, setup, parts, forests)?
        }
        _ => return Err(Refusal::new("this kind of certificate is for another game").within(kind)),
    };
    require(
        winner == Player::winner(certificate.answer),
        "it claims one answer, but shows the opposite",
    )
}

/// What the steps so far have established. Each result is dropped after its last use.
pub(crate) struct Ledger<T> {
    results: Vec<Option<T>>,
    uses_left: Vec<u32>,
}

impl<T: Clone> Ledger<T> {
    pub(crate) fn new(steps: usize, premises: impl Iterator<Item = u32>) -> Self {
        let mut uses_left = vec![0; steps];
        premises
            .filter(|&premise| (premise as usize) < steps)
            .for_each(|premise| uses_left[premise as usize] += 1);
        Self {
            results: Vec::with_capacity(steps),
            uses_left,
        }
    }

    /// Counts as one use.
    pub(crate) fn take(&mut self, premise: u32) -> Result<T, Refusal> {
        let missing =
            || Refusal::new("it is not an earlier step").within(format!("premise {premise}"));
        let result = self.results.get_mut(premise as usize).ok_or_else(missing)?;
        self.uses_left[premise as usize] -= 1;
        if self.uses_left[premise as usize] == 0 {
            result.take()
        } else {
            result.clone()
        }
        .ok_or_else(missing)
    }

    /// Derives each step in turn, and returns the result of the last.
    pub(crate) fn run<S>(
        mut self,
        steps: &[S],
        mut derive: impl FnMut(&S, &mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        for (index, step) in steps.iter().enumerate() {
            let result = derive(step, &mut self).map_err(|refusal| refusal.at(index))?;
            self.results
                .push((self.uses_left[index] > 0 || index + 1 == steps.len()).then_some(result));
        }
        self.results
            .pop()
            .flatten()
            .ok_or_else(|| Refusal::new("it has no steps"))
    }
}
