//! `gadgetry tangled`: one file for each of its subcommands.

mod arguments;
mod export;
mod plot;
mod score;
mod solve;
mod states;

use clap::{Args, Subcommand};

use super::console::{Console, Failure, Status};
use crate::{ErrorKind, Player, Stop};

/// Enumerate, score and solve Tangled, the quantum-annealing game
#[derive(Args)]
#[command(after_help = "Try: gadgetry tangled score --board k3 --state 0,1,2,2,3,2")]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    States(states::Arguments),
    Score(score::Arguments),
    Solve(solve::Arguments),
    Plot(plot::Arguments),
    Export(export::Arguments),
}

type Outcome = Result<Status, Failure>;

fn player_name(player: Player) -> &'static str {
    if player == Player::RED { "red" } else { "blue" }
}

/// To six decimals, and never as −0.
fn decimal(number: f64) -> String {
    format!("{:.6}", (number * 1e6).round() / 1e6 + 0.0)
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let outcome = match self.command {
            Command::States(arguments) => arguments.run(console),
            Command::Score(arguments) => arguments.run(console),
            Command::Solve(arguments) => arguments.run(console),
            Command::Plot(arguments) => arguments.run(console),
            Command::Export(arguments) => arguments.run(console),
        };
        if let Err(Failure::Input(error)) = &outcome
            && let ErrorKind::Stopped(stop) = error.kind()
        {
            console.note("undecided", stop);
            return Ok(match stop {
                Stop::Interrupted => Status::Interrupted,
                _ => Status::Undecided,
            });
        }
        outcome
    }
}
