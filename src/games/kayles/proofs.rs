//! Reads and writes each kind of proof about Node Kayles, and hands it to its checker.

use std::io;

use super::proof_data::{Grundy, GrundyStep, Turns};
use super::{NodeKayles, certificate, equivalence};
use crate::base::budget::Meter;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::refusal::Refusal;
use crate::formula::Cnf;
use crate::game::proof::{Argument, Hints, ProofWriter, foreign_certificate, foreign_proof};
use crate::game::{Game, Player, Renaming};

const GRUNDY: &str = "grundy";
const TURNS: &str = "node-kayles";

pub(super) fn read_argument(method: &str, file: &Object) -> Result<Option<Box<dyn Argument>>> {
    if method != GRUNDY {
        return Ok(None);
    }
    let (steps, parts) = (file.required("steps")?, file.required("parts")?);
    Ok(Some(Box::new(Grundy { steps, parts })))
}

pub(super) fn read_hints(method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
    if method != TURNS {
        return Ok(None);
    }
    Ok(Some(Box::new(Turns(file.required("steps")?))))
}

impl Argument for Grundy {
    fn method(&self) -> &'static str {
        GRUNDY
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.list("parts", &self.parts)?;
        out.list("steps", &self.steps)
    }

    fn num_steps(&self) -> usize {
        let moves = |step: &GrundyStep| step.reach.len() + step.avoid.as_ref().map_or(0, Vec::len);
        self.steps.iter().map(moves).sum()
    }

    fn winner(&self, game: &Game, meter: &mut Meter) -> Result<Player, Refusal> {
        if !game.is(&NodeKayles) {
            return Err(foreign_certificate(game));
        }
        certificate::winner(game, self, meter)
    }
}

impl Hints for Turns {
    fn method(&self) -> &'static str {
        TURNS
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.list("steps", &self.0)
    }

    fn rename(&mut self, renaming: &Renaming) {
        for turn in &mut self.0 {
            for vertex in turn.moves.iter_mut().chain(&mut turn.replies) {
                *vertex = renaming.vertex(*vertex);
            }
        }
    }

    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal> {
        if !game.is(&NodeKayles) {
            return Err(foreign_proof(game));
        }
        equivalence::check(cnf, game, &self.0, meter)
    }
}
