//! Reads and writes the certificate of Maker–Breaker, and hands it to its checker.

use std::io;

use super::proof_data::{Plan, Step};
use super::{MakerBreaker, certificate};
use crate::base::budget::Meter;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::refusal::Refusal;
use crate::game::proof::{Argument, ProofWriter, foreign_certificate};
use crate::game::{Game, Player};

const PLAN: &str = "maker-breaker-plan";

pub(super) fn read_argument(method: &str, file: &Object) -> Result<Option<Box<dyn Argument>>> {
    if method != PLAN {
        return Ok(None);
    }
    let (first, steps) = (file.optional("first")?, file.required("steps")?);
    Ok(Some(Box::new(Plan { first, steps })))
}

impl Argument for Plan {
    fn method(&self) -> &'static str {
        PLAN
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        if let Some(first) = &self.first {
            out.field("first", first)?;
        }
        out.list("steps", &self.steps)
    }

    fn num_steps(&self) -> usize {
        let cost = |step: &Step| 1 + step.citations().len();
        self.steps.iter().map(cost).sum()
    }

    fn winner(&self, game: &Game, meter: &mut Meter) -> Result<Player, Refusal> {
        if !game.is(&MakerBreaker) {
            return Err(foreign_certificate(game));
        }
        certificate::winner(game, self, meter)
    }
}
