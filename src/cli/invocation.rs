//! The flags of the subcommand that is running: those that it has, and those that it was given.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::{Error, Setting};

/// The flag that gives a setting, without the dashes.
pub(super) fn flag_of(setting: Setting) -> String {
    setting.name().replace('_', "-")
}

/// The flag as a message spells it.
fn spelling_of(setting: Setting) -> String {
    match setting {
        Setting::Output => "-o".to_owned(),
        _ => format!("--{}", flag_of(setting)),
    }
}

/// The error with each setting called by its flag.
pub(super) fn with_flags(error: &Error) -> Error {
    error.worded(spelling_of)
}

/// Whether the flag was given, with another value than its default.
fn is_changed(flag: &Arg, matches: &ArgMatches) -> bool {
    let id = flag.get_id().as_str();
    let Ok(Some(values)) = matches.try_get_raw(id) else {
        return false;
    };
    let defaults = flag.get_default_values().iter();
    values.len() > 0
        && matches.value_source(id) == Some(ValueSource::CommandLine)
        && !values.eq(defaults.map(|value| value.as_os_str()))
}

/// Flags go by their long names, without the dashes.
#[derive(Default)]
pub(super) struct Invocation {
    flags: Vec<String>,
    /// Those that were given, with another value than their default.
    changed: Vec<String>,
    pub is_json: bool,
    /// The words that start this command again.
    pub launcher: Vec<String>,
}

impl Invocation {
    pub fn of(mut command: &Command, mut matches: &ArgMatches) -> Self {
        while let Some((name, inner)) = matches.subcommand() {
            (command, matches) = (
                command.find_subcommand(name).expect("it was just parsed"),
                inner,
            );
        }
        let mut invocation = Self::default();
        for flag in command.get_arguments() {
            let Some(name) = flag.get_long() else {
                continue;
            };
            invocation.flags.push(name.to_owned());
            if is_changed(flag, matches) {
                invocation.changed.push(name.to_owned());
                invocation.is_json |= name == "json";
            }
        }
        invocation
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
