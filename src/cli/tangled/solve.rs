//! `gadgetry tangled solve`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::arguments::{BoardFlags, Scoring};
use super::{Ending, Outcome};
use crate::cli::console::{Console, Status, row};
use crate::games::tangled::{Judge, Move, Solver, State, Symmetry, Value, Winner};

/// Find who wins a position with perfect play, and who wins after each move
#[derive(Args)]
pub(super) struct Arguments {
    /// An entry for each vertex and then each edge, with 0 for what is unplayed [default: the start]
    #[arg(long, value_name = "ENTRIES", allow_hyphen_values = true)]
    state: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: BoardFlags,
    #[command(flatten)]
    scoring: Scoring,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Outcome {
        let (board, variant) = (
            self.scoring.board(&self.flags, console)?,
            self.flags.variant,
        );
        let state = self
            .state
            .as_ref()
            .map_or(Ok(State::start(&board, variant)), |text| {
                State::parse(text, &board, variant)
            })?;
        let (adjudicator, budget) = (
            self.scoring.chosen(&board, &self.flags, console)?,
            self.scoring.budget(&self.flags, console),
        );
        // Here symmetry only saves time, so a board with too much of it does without.
        let mut judge = Judge::new(
            &board,
            adjudicator,
            Symmetry::of(&board, &budget.at_most(Duration::from_secs(1)))
                .unwrap_or_else(|_| Symmetry::none(&board)),
        );
        let solved = console.while_spinning("solving", || {
            Ok(Solver::new(&mut judge, &state, &budget)?.solve(&budget)?)
        });
        let mover = state
            .finished()
            .is_none()
            .then(|| State::PLAYERS[state.mover()]);
        let (value, moves) = match &solved {
            Ok((value, moves)) => (*value, moves.as_slice()),
            Err(Ending::Undecided(_)) => (Value([Winner::Blue, Winner::Red]), &[][..]),
            Err(Ending::Failed(_)) => return solved.map(|_| Status::BadInput),
        };
        if self.json {
            let entry = |&(made, value): &(Move, Value)| json!({"move": made.name(&board), "state": state.after(made).entries(), "winner": value.winner()});
            let moves: Vec<_> = moves.iter().map(entry).collect();
            console
                .json(&json!({"winner": value.winner(), "state": state.entries(), "to_move": mover, "moves": moves}))?;
        } else if solved.is_ok() {
            let turn = mover.map_or("The game is over".to_owned(), |mover| {
                format!("With {mover} to move and perfect play")
            });
            writeln!(console, "{turn}: {value}.")?;
            let rows = moves
                .iter()
                .map(|&(made, value)| row![made.name(&board), state.after(made), value]);
            console.table(&Vec::from_iter(
                mover
                    .map(|_| row!["move", "state after it", "result"])
                    .into_iter()
                    .chain(rows),
            ))?;
        }
        solved.map(|(value, _)| {
            if value.winner().is_some() {
                Status::Holds
            } else {
                Status::Undecided
            }
        })
    }
}
