//! Checks that a ladder plays a formula.
//!
//! The idea: play the ladder out symbolically, one stage for each variable. A stage must be a free choice,
//! by the variable's owner, between two lines of play that leave the prey the same liberties. After the last
//! stage, the winner of all remaining play, as a function of those choices, must be the matrix.
//!
//! The invariant: whichever lines were chosen so far, the world says exactly what each point holds, the head
//! is right about the prey's liberties and White's captures, Black is to move, and Black has captured nothing.
//!
//! The source: the argument is our own, and `docs/go-reduction.md` gives it.

mod diagonal;
mod lane;
mod play_out;
mod rules;
mod world;

use diagonal::Spot;
use play_out::{Exit, Reader};
use rules::{Head, Outcome};
use world::World;

use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::formula::{Cnf, Quantifier, Var};
use crate::game::Game;
use crate::game::proof::term::{Terms, Value};
use crate::games::go::proof_data::Stage;

impl Reader<'_> {
    /// Plays both lines of a stage, and returns the head at which they meet.
    fn check_stage(
        &mut self,
        head: &Head,
        (var, quantifier): (Var, Quantifier),
        stage: &Stage,
    ) -> Result<Head, Refusal> {
        let mut liberties = stage.exit.map(Spot::from).to_vec();
        liberties.sort_unstable();
        let captures = Vec::new();
        let mut exit = Exit {
            var,
            head: Head {
                liberties,
                captures,
            },
            witness: stage.when_true.into(),
            lines: [None, None],
        };
        let found = self.play_out(head, Some(&mut exit))?;
        let [yes, no] = [true, false].map(|value| Value::literal(var.is(value)));
        let choice = self.terms.join(quantifier.is_exists(), yes, no);
        require(
            found == self.terms.close(choice),
            "the variable's owner has no free choice between two lines to its exit",
        )?;
        let lines = exit.lines.map(Option::unwrap_or_default);
        self.world.play_either(var, &lines);
        Ok(exit.head)
    }

    fn check_matrix(&mut self, head: &Head, cnf: &Cnf) -> Result<(), Refusal> {
        let found = self.play_out(head, None)?;
        let matrix = self.terms.matrix(cnf);
        require(
            found == matrix,
            "the ladder after the last variable does not test the formula's clauses",
        )
    }
}

/// The game must be a ladder.
pub(super) fn check(
    cnf: &Cnf,
    game: &Game,
    stages: &[Stage],
    meter: &mut Meter,
) -> Result<(), Refusal> {
    require(
        game.to_move().is_first(),
        "this kind of proof is for a ladder in which Black hunts",
    )?;
    let last = stages.len().min(cnf.num_variables());
    require(
        stages.len() == cnf.num_variables(),
        "the proof does not give one exit for each variable of the formula",
    )
    .map_err(|refusal| refusal.at(last))?;

    let exits = stages.iter().flat_map(|stage| stage.exit.map(Spot::from));
    let board = game.board().expect("a ladder has a board");
    let mut world = World::new(board, exits);
    let prey = board.mark.expect("a ladder has a prey");
    let Outcome::GoesOn(mut head) = Head::start(&mut world, prey.into()) else {
        unreachable!("a ladder's prey has two liberties");
    };
    let terms = Terms::default();
    let mut reader = Reader {
        world,
        terms,
        meter,
    };
    for (index, (variable, stage)) in cnf.variables().zip(stages).enumerate() {
        head = (reader.check_stage(&head, variable, stage)).map_err(|refusal| refusal.at(index))?;
    }
    (reader.check_matrix(&head, cnf)).map_err(|refusal| refusal.at(last))
}

#[cfg(test)]
mod tests;
