//! The command line: one file for each subcommand. Only this module prints or exits.

mod arguments;
mod audit;
mod bench;
mod check;
mod compile;
mod console;
mod draw;
mod exercises;
mod explain;
mod generate;
mod invocation;
mod leaks;
mod list;
mod merge;
#[cfg(feature = "play")]
mod play;
mod select;
mod signals;
mod solve;
mod strategy;
mod subject;
mod synthesize;
#[cfg(feature = "tangled")]
mod tangled;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::{Console, Failure, Status, error_as_json};
use invocation::Invocation;

use crate::Error;

/// Compiles quantified Boolean formulas to games, and checks that they agree.
#[derive(Parser)]
#[command(
    name = "gadgetry",
    version,
    after_help = "Try: gadgetry verify -e 'forall x exists y: x <-> y'"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::Arguments),
    Compile(compile::Arguments),
    Solve(solve::Arguments),
    Check(check::Arguments),
    Generate(Box<generate::Arguments>),
    Bench(bench::Arguments),
    Audit(Box<audit::Arguments>),
    Synthesize(synthesize::Arguments),
    Draw(draw::Arguments),
    Explain(explain::Arguments),
    Exercises(exercises::Arguments),
    #[cfg(feature = "play")]
    Play(play::Arguments),
    #[cfg(feature = "tangled")]
    Tangled(Box<tangled::Arguments>),
    Merge(merge::Arguments),
    Select(select::Arguments),
    List(list::Arguments),
    Strategy(strategy::Arguments),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self, console: &mut Console) -> Result<Status, Failure> {
        match self {
            Self::Verify(arguments) => arguments.run(console),
            Self::Compile(arguments) => arguments.run(console),
            Self::Solve(arguments) => arguments.run(console),
            Self::Check(arguments) => arguments.run(console),
            Self::Generate(arguments) => arguments.run(console),
            Self::Bench(arguments) => arguments.run(console),
            Self::Audit(arguments) => arguments.run(console),
            Self::Synthesize(arguments) => arguments.run(console),
            Self::Draw(arguments) => arguments.run(console),
            Self::Explain(arguments) => arguments.run(console),
            Self::Exercises(arguments) => arguments.run(console),
            #[cfg(feature = "play")]
            Self::Play(arguments) => arguments.run(console),
            #[cfg(feature = "tangled")]
            Self::Tangled(arguments) => arguments.run(console),
            Self::Merge(arguments) => arguments.run(console),
            Self::Select(arguments) => arguments.run(console),
            Self::List(arguments) => arguments.run(console),
            Self::Strategy(arguments) => arguments.run(console),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "gadgetry", &mut script);
                console.write_all(&script)?;
                Ok(Status::Holds)
            }
        }
    }
}

fn parse(words: &[OsString]) -> Result<(Command, Invocation), clap::Error> {
    let mut definition = Arguments::command();
    let matches = definition.try_get_matches_from_mut(words)?;
    let arguments =
        Arguments::from_arg_matches(&matches).map_err(|mistake| mistake.format(&mut definition))?;
    Ok((arguments.command, Invocation::of(&definition, &matches)))
}

/// Prints what clap has to say, which may also be help that was asked for.
fn exit_with_usage(mistake: &clap::Error, words: &[OsString]) -> ! {
    if mistake.use_stderr() && Invocation::guessed(words).is_json {
        let text = mistake.to_string();
        let first_paragraph = text
            .trim_start_matches("error: ")
            .lines()
            .take_while(|line| !line.is_empty());
        let cause = first_paragraph.map(str::trim).collect::<Vec<_>>().join(" ");
        writeln!(io::stdout(), "{}", error_as_json(&Error::new(cause))).ok();
    }
    mistake.exit()
}

/// Runs the `gadgetry` command. Not part of the public API.
pub fn main() -> ExitCode {
    let program = std::env::current_exe().unwrap_or_else(|_| "gadgetry".into());
    let words: Vec<OsString> = std::env::args_os().collect();
    ExitCode::from(run_command(&words, &[program.display().to_string()]))
}

/// Runs the `gadgetry` command as the whole work of this process, and returns its exit code.
///
/// This is for a package that ships the command inside another program. `words` begin with the
/// command's name. `launcher` is the words that start the command again, as `bench` must. The command
/// takes over the process's signals, and may end the process.
pub fn run_command(words: &[OsString], launcher: &[String]) -> u8 {
    let (command, mut invocation) =
        parse(words).unwrap_or_else(|mistake| exit_with_usage(&mistake, words));
    invocation.launcher = launcher.to_vec();
    crate::output::protect_files();
    let mut console = Console::new(invocation, signals::watch());
    let status = match command
        .run(&mut console)
        .and_then(|status| Ok(console.flush().map(|()| status)?))
    {
        Ok(status) => status,
        Err(Failure::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {
            Status::ClosedPipe
        }
        Err(failure) => {
            let error = match failure {
                Failure::Input(error) => error,
                Failure::Output(_) => Error::new(failure.to_string()),
            };
            // Standard output may be the very thing that failed.
            console.error(&error).ok();
            if console.is_interrupted() {
                Status::Interrupted
            } else {
                Status::BadInput
            }
        }
    };
    status as u8
}
