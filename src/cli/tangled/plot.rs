//! `gadgetry tangled plot`.

use clap::Args;

use super::Outcome;
use super::arguments::{BoardFlags, Scoring};
use crate::cli::arguments::PictureFile;
use crate::cli::console::{Console, Status};
use crate::tangled::{self, Adjudicator, Board, ScoreSettings, Sheet};
use crate::{Error, Medium};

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

type Drawn = Result<String, Error>;

impl Arguments {
    pub fn run(self, console: &mut Console) -> Outcome {
        let board = self.flags.board(console)?;
        let medium = self.file.medium()?;
        let picture = match &self.state {
            Some(entries) if self.course => self.course(&board, entries, medium, console)?,
            Some(entries) => self.state(&board, entries, medium, console)?,
            None => self.sheet(&board, medium, console)?,
        };
        let path = self.file.output.as_deref();
        console.emit(path, |out| out.write_all(picture.as_bytes()))?;
        Ok(Status::Holds)
    }

    fn sheet(&self, board: &Board, medium: Medium, console: &mut Console) -> Drawn {
        let sheet = Sheet::new(board, self.flags.variant, &self.scoring.limits(console))?;
        sheet
            .require_fit()
            .map_err(|error| error.with_cause(format!("{error}; draw one with --state")))?;
        let settings = self.scoring.settings(&self.flags, console)?;
        console.while_spinning("annealing", || sheet.plot(&settings, medium))
    }

    fn state(&self, board: &Board, entries: &str, medium: Medium, console: &mut Console) -> Drawn {
        let position = self.flags.position(board, entries)?;
        if position.is_finished() {
            let settings = self.scoring.settings(&self.flags, console)?;
            let plot = || tangled::plot(&position, &settings, medium);
            return console.while_spinning("annealing", plot);
        }
        // Not refused, since a script may draw every position of a game with the same flags.
        if let Some(flag) = console.invocation.first_changed(Scoring::FLAGS) {
            let warning = format!("--{flag} is for scoring, and this state is not finished");
            console.note("warning", warning);
        }
        tangled::plot(&position, &ScoreSettings::default(), medium)
    }

    fn course(&self, board: &Board, entries: &str, medium: Medium, console: &mut Console) -> Drawn {
        let settings = self.scoring.settings(&self.flags, console)?;
        if settings.adjudicator != Adjudicator::Schrodinger || medium != Medium::Svg {
            return Err(Error::new(
                "--course charts the Schrödinger evolution, as SVG",
            ));
        }
        let position = self.flags.position(board, entries)?;
        console.while_spinning("annealing", || tangled::plot_course(&position, &settings))
    }
}
