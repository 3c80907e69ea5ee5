//! `gadgetry tangled plot`.

use clap::Args;

use super::arguments::{BoardFlags, Scoring};
use super::{Ending, Outcome};
use crate::base::error::Error;
use crate::cli::arguments::PictureFile;
use crate::cli::console::{Console, Status};
use crate::game::picture::{Medium, Picture};
use crate::games::tangled::{Adjudicator, Board, Judge, State, Symmetry, plot};

const STAGES: usize = 400;

/// Draw a state, a sheet of all unique states, or the course of an anneal
#[derive(Args)]
pub(super) struct Arguments {
    /// An entry for each vertex and then each edge [default: draw the sheet]
    #[arg(long, value_name = "ENTRIES", allow_hyphen_values = true)]
    state: Option<String>,
    /// Draw every unique terminal state
    #[arg(long, conflicts_with = "state")]
    sheet: bool,
    /// Chart the state's correlations, influences and score during the quantum anneal, as SVG
    #[arg(long, requires = "state")]
    course: bool,
    #[command(flatten)]
    file: PictureFile,
    #[command(flatten)]
    flags: BoardFlags,
    #[command(flatten)]
    scoring: Scoring,
}

impl Arguments {
    fn judge(
        &self,
        board: &Board,
        symmetry: Symmetry,
        from: &State,
        console: &mut Console,
    ) -> Result<Judge, Ending> {
        let mut judge = Judge::new(
            board,
            self.scoring.chosen(board, &self.flags, console)?,
            symmetry,
        );
        let budget = self.scoring.budget(&self.flags, console);
        console.while_spinning("annealing", || judge.prepare(from, &budget))?;
        Ok(judge)
    }

    fn sheet(&self, board: &Board, console: &mut Console) -> Result<Picture, Ending> {
        let (whole, variant, most) = (
            Symmetry::of(board, &self.scoring.budget(&self.flags, console))?,
            self.flags.variant,
            plot::MOST_ON_A_SHEET,
        );
        let group = whole.within(board, variant);
        let [_, unique] = group.counts(board, variant);
        if unique > most {
            return Err(Error::new(format!(
                "there are {unique} unique states, and a sheet holds {most}; draw one with --state"
            ))
            .into());
        }
        let judge = self.judge(board, whole, &State::start(board, variant), console)?;
        Ok(plot::sheet(
            board,
            &Vec::from_iter(
                group
                    .orbits(board, variant)
                    .map(|state| (state.clone(), judge.verdict(&state))),
            ),
        ))
    }

    fn state(&self, text: &str, board: &Board, console: &mut Console) -> Result<Picture, Ending> {
        let state = State::parse(text, board, self.flags.variant)?;
        if state.finished().is_none()
            && let Some(flag) = console.invocation.first_changed(Scoring::FLAGS)
        {
            // Not refused, since a script may draw every position of a game with the same flags.
            console.note(
                "warning",
                format!("--{flag} is for scoring, and this state is not finished"),
            );
        }
        let judge = state
            .finished()
            .map(|_| self.judge(board, Symmetry::none(board), &state, console))
            .transpose()?;
        Ok(plot::state(
            board,
            &state,
            judge.map(|judge| judge.verdict(&state)).as_ref(),
        ))
    }

    fn course(&self, text: &str, board: &Board, console: &mut Console) -> Outcome {
        let (Adjudicator::Schrodinger(anneal), Medium::Svg) = (
            self.scoring.chosen(board, &self.flags, console)?,
            self.file.medium()?,
        ) else {
            return Err(Error::new("--course charts the Schrödinger evolution, as SVG").into());
        };
        let ((state, pair), budget) = (
            self.flags.finished(text, board)?,
            self.scoring.budget(&self.flags, console),
        );
        let course = console.while_spinning("annealing", || {
            anneal.course(board, &state.colours, STAGES, &budget)
        })?;
        console.emit(self.file.output.as_deref(), |out| {
            out.write_all(plot::course(board, pair, &course).as_bytes())
        })?;
        Ok(Status::Holds)
    }

    pub fn run(self, console: &mut Console) -> Outcome {
        let (board, medium) = (
            self.scoring.board(&self.flags, console)?,
            self.file.medium()?,
        );
        let picture = match &self.state {
            Some(text) if self.course => return self.course(text, &board, console),
            Some(text) => self.state(text, &board, console)?,
            None => self.sheet(&board, console)?,
        };
        console.emit(self.file.output.as_deref(), |out| {
            medium.write(&picture, out)
        })?;
        Ok(Status::Holds)
    }
}
