//! Reads and writes the equivalence proof for a board, and hands it to its checker.

use std::io;

use super::proof_data::BoardHints;
use super::{HexBoard, board_of, equivalence};
use crate::base::budget::Meter;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::refusal::Refusal;
use crate::formula::Cnf;
use crate::game::proof::{Hints, ProofWriter, foreign_proof};
use crate::game::{Game, Renaming};

const METHOD: &str = "hex-board";

pub(super) fn read_hints(method: &str, file: &Object) -> Result<Option<Box<dyn Hints>>> {
    if method != METHOD {
        return Ok(None);
    }
    Ok(Some(Box::new(BoardHints {
        cells: file.required("cells")?,
        variables: file.required("variables")?,
        steps: file.required("steps")?,
    })))
}

impl Hints for BoardHints {
    fn method(&self) -> &'static str {
        METHOD
    }

    fn write(&self, out: &mut ProofWriter) -> io::Result<()> {
        out.field("cells", &self.cells)?;
        out.list("variables", &self.variables)?;
        out.list("steps", &self.steps)
    }

    /// A board is never renamed.
    fn rename(&mut self, _: &Renaming) {}

    fn follow(&self, cnf: &Cnf, game: &Game, meter: &mut Meter) -> Result<(), Refusal> {
        if !game.is(&HexBoard) {
            return Err(foreign_proof(game));
        }
        equivalence::check(cnf, board_of(game), game.to_move(), self, meter)
    }
}
