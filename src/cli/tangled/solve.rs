//! `gadgetry tangled solve`.

use std::io::Write;

use clap::Args;
use serde_json::json;

use super::arguments::{BoardFlags, Scoring};
use super::{Outcome, player_name};
use crate::cli::console::{Console, Failure, Status, row};
use crate::tangled::{self, Move, Position, Solution};
use crate::{Error, ErrorKind};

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
        let board = self.flags.board(console)?;
        let position = match &self.state {
            Some(entries) => self.flags.position(&board, entries)?,
            None => Position::start(&board, self.flags.variant),
        };
        let settings = self.scoring.settings(&self.flags, console)?;
        let solved = console.while_spinning("solving", || tangled::solve(&position, &settings));
        let is_undecided = |error: &Error| matches!(error.kind(), ErrorKind::Stopped(_));
        if self.json && solved.as_ref().is_err_and(is_undecided) {
            write_json(&position, None, console)?;
        }
        let solution = solved?;
        if self.json {
            write_json(&position, Some(&solution), console)?;
        } else {
            write_text(&position, &solution, console)?;
        }
        Ok(match solution.value.winner() {
            Some(_) => Status::Holds,
            None => Status::Undecided,
        })
    }
}

fn after(position: &Position, made: Move) -> Result<Position, Error> {
    let mut next = position.clone();
    next.play(made)?;
    Ok(next)
}

fn write_json(
    position: &Position,
    solution: Option<&Solution>,
    console: &mut Console,
) -> Result<(), Failure> {
    let mut moves = Vec::new();
    for &(made, value) in solution.iter().flat_map(|solution| &solution.moves) {
        moves.push(json!({
            "move": position.board().move_name(made),
            "state": after(position, made)?,
            "winner": value.winner(),
        }));
    }
    Ok(console.json(&json!({
        "winner": solution.and_then(|solution| solution.value.winner()),
        "state": position,
        "to_move": position.to_move().map(player_name),
        "moves": moves,
    }))?)
}

fn write_text(
    position: &Position,
    solution: &Solution,
    console: &mut Console,
) -> Result<(), Failure> {
    let value = solution.value;
    let Some(mover) = position.to_move().map(player_name) else {
        return Ok(writeln!(console, "The game is over: {value}.")?);
    };
    writeln!(console, "With {mover} to move and perfect play: {value}.")?;
    let mut rows = vec![row!["move", "state after it", "result"]];
    for &(made, value) in &solution.moves {
        let name = position.board().move_name(made);
        rows.push(row![name, after(position, made)?, value]);
    }
    Ok(console.table(&rows)?)
}
