//! Reads and writes each kind of proof about Maker–Breaker, and hands it to its checker.

use std::io;

use super::proof_data::{Gates, Plan, Step};
use super::{MakerBreaker, certificate, equivalence};
use crate::base::budget::Meter;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::refusal::Refusal;
use crate::formula::Cnf;
use crate::game::proof::{Argument, Hints, ProofWriter, foreign_certificate, foreign_proof};
use crate::game::{Game, Player, Renaming};

const PLAN: &str = "maker-breaker-plan";
const GATES: &str = "maker-breaker";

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

pub(super) fn read_hints(method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
    if method != GATES {
        return Ok(None);
    }
    Ok(Some(Box::new(Gates(file.required("steps")?))))
}

impl Hints for Gates {
    fn method(&self) -> &'static str {
        GATES
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.list("steps", &self.0)
    }

    fn rename(&mut self, renaming: &Renaming) {
        for stage in &mut self.0 {
            let rest = stage.literals.iter_mut().flatten().chain(&mut stage.others);
            for vertex in rest.chain([&mut stage.gate]) {
                *vertex = renaming.vertex(*vertex);
            }
        }
    }

    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal> {
        if !game.is(&MakerBreaker) {
            return Err(foreign_proof(game));
        }
        equivalence::check(cnf, game, &self.0, meter)
    }
}
