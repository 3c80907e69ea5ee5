//! `gadgetry tangled`: one file for each of its subcommands.

mod arguments;
mod export;
mod plot;
mod score;
mod solve;
mod states;

use std::io;

use clap::{Args, Subcommand};

use super::console::{Console, Failure, Status};
use crate::base::budget::Stop;
use crate::base::error::Error;
use crate::games::tangled::Halt;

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

/// Why a subcommand ended early.
enum Ending {
    Failed(Failure),
    Undecided(Stop),
}

type Outcome = Result<Status, Ending>;

impl From<Failure> for Ending {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Error> for Ending {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<io::Error> for Ending {
    fn from(cause: io::Error) -> Self {
        Self::Failed(cause.into())
    }
}

impl From<Halt> for Ending {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refused(error) => error.into(),
            Halt::Stopped(stop) => Self::Undecided(stop),
        }
    }
}

impl From<Stop> for Ending {
    fn from(stop: Stop) -> Self {
        Self::Undecided(stop)
    }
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
        outcome.or_else(|ending| match ending {
            Ending::Failed(failure) => Err(failure),
            Ending::Undecided(stop) => {
                console.note("undecided", stop);
                Ok(if stop == Stop::Interrupted {
                    Status::Interrupted
                } else {
                    Status::Undecided
                })
            }
        })
    }
}
