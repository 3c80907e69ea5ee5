//! The flags of the subcommand that is running: those that it has, and those that it was given.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::{Error, Setting};

/// The flag that gives a setting, without the dashes.
pub(super) fn flag_of(setting: Setting) -> String {
    setting.name().replace('_', "-")
}

/// The error with each setting called by its flag.
pub(super) fn with_flags(error: &Error) -> Error {
    error.worded(|setting| format!("--{}", flag_of(setting)))
}

/// Flags go by their long names, without the dashes.
#[derive(Default)]
pub(super) struct Invocation {
    flags: Vec<String>,
    /// Those that were given, with another value than their default.
    changed: Vec<String>,
    pub is_json: bool,
}

impl Invocation {
    pub fn of(mut command: &Command, mut matches: &ArgMatches) -> Self {
        while let Some((name, inner)) = matches.subcommand() {
            (command, matches) = (
                command.find_subcommand(name).expect("it was just parsed"),
                inner,
            );
        }
        let values = |flag: &Arg| {
            matches
                .try_get_raw(flag.get_id().as_str())
                .ok()
                .flatten()
                .into_iter()
                .flatten()
        };
        let is_changed = |flag: &&Arg| {
            values(flag).next().is_some()
                && matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
                && !values(flag).eq(flag
                    .get_default_values()
                    .iter()
                    .map(|value| value.as_os_str()))
        };
        let name = |flag: &Arg| flag.get_long().map(str::to_owned);
        let flags: Vec<String> = command.get_arguments().filter_map(name).collect();
        let changed: Vec<String> = command
            .get_arguments()
            .filter(is_changed)
            .filter_map(name)
            .collect();
        let is_json = changed.iter().any(|flag| flag == "json");
        Self {
            flags,
            changed,
            is_json,
        }
    }

    /// For a command line that cannot be parsed.
    pub fn guessed(words: &[OsString]) -> Self {
        Self {
            is_json: words
                .iter()
                .take_while(|&word| word != "--")
                .any(|word| word == "--json"),
            ..Self::default()
        }
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    /// The error with each setting called by its flag, less any advice about a flag that is lacking.
    pub fn worded(&self, error: &Error) -> Error {
        with_flags(&error.advising_only(|setting| self.has(&flag_of(setting))))
    }

    /// The first of these flags that asks for something other than its default.
    pub fn first_changed<'a>(&self, flags: &[&'a str]) -> Option<&'a str> {
        flags
            .iter()
            .copied()
            .find(|flag| self.changed.iter().any(|changed| changed == flag))
    }
}
