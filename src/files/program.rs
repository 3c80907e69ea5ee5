//! Runs another program's reduction, and reads the game that it prints.

use std::path::Path;

use super::{Contents, ReadSettings};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Setting};
use crate::base::input::source::{InputLimits, read_text};
use crate::base::process::{self, Ending};
use crate::game::LabelledGame;
use crate::games::Kind;

/// Why a program gave no game.
pub(crate) enum Mishap {
    /// It cannot be started, whatever its input.
    Unrunnable(Error),
    /// It crashed, or printed something else than was asked for.
    Broken(Error),
    /// It was ended for taking too much time or memory.
    PastLimit(Error),
    Interrupted,
}

/// What a program wrote.
#[derive(Default)]
pub(crate) struct Printed {
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub complaint: String,
}

/// A shell command, and what it must print.
pub(crate) struct Program<'a> {
    pub script: &'a str,
    /// `None` if the game is one that only the user's solver knows.
    pub wanted: Option<Kind>,
    pub limits: SearchLimits,
    pub input_limits: InputLimits,
}

fn broken<T>(cause: impl Into<Error>) -> Result<T, Mishap> {
    Err(Mishap::Broken(cause.into()))
}

impl Program<'_> {
    /// The game, if one is wanted.
    pub fn run(&self, input: &str, printed: &mut Printed) -> Result<Option<LabelledGame>, Mishap> {
        let script = self.script;
        let cannot_run =
            |cause: &str| Mishap::Unrunnable(Error::io(format!("cannot run `{script}`: {cause}")));
        let past_limit =
            |cause: String, setting| Err(Mishap::PastLimit(Error::past_limit(cause).see(setting)));
        let run = process::filter(script, input, &self.limits)
            .map_err(|cause| cannot_run(&cause.to_string()))?;
        (printed.output, printed.complaint) = (run.output, run.complaint);
        match run.ending {
            // The shell's codes for a command that is not there, or may not be run.
            Ending::Exited(status) if matches!(status.code(), Some(126 | 127)) => {
                Err(cannot_run(printed.complaint.trim()))
            }
            Ending::Exited(status) if !status.success() => {
                broken(format!("the program crashes ({status})"))
            }
            Ending::Exited(_) => {
                (self.wanted.map(|wanted| self.read(&printed.output, wanted))).transpose()
            }
            Ending::Flooded => broken("the program floods its output"),
            Ending::Stopped(Stop::Interrupted | Stop::Steps) => Err(Mishap::Interrupted),
            Ending::Stopped(Stop::Memory) => {
                past_limit("the program runs out of memory".to_owned(), Setting::Memory)
            }
            Ending::Stopped(Stop::Time) => {
                let seconds = self.limits.time.unwrap_or_default().as_secs_f64();
                past_limit(
                    format!("the program hangs: it has not ended after {seconds} s"),
                    Setting::Timeout,
                )
            }
        }
    }

    fn read(&self, printed: &[u8], wanted: Kind) -> Result<LabelledGame, Mishap> {
        const NO_GAME: &str = "the program prints neither JSON nor another form of game";
        let reading = ReadSettings::from(self.input_limits);
        let parsed = read_text(printed, &reading.limits)
            .and_then(|text| super::parse(&text, Path::new(""), &reading));
        let is_meant_as_json = matches!(printed.trim_ascii(), [] | [b'{', ..]);
        match parsed.map(|parsed| parsed.contents) {
            Ok(Contents::Game(labelled)) => match labelled.game.kind() {
                kind if kind == wanted => Ok(labelled),
                kind => broken(format!("the program prints {kind}, not {wanted}")),
            },
            Ok(Contents::Formula(_)) => broken(NO_GAME),
            Err(error) if is_meant_as_json => {
                broken(error.wholly_after("the program prints bad JSON"))
            }
            Err(error) => broken(error.wholly_after(NO_GAME)),
        }
    }
}
