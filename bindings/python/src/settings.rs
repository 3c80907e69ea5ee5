//! Settings that several jobs take, and choices that Python gives by name.

use std::time::Duration;

use clap::ValueEnum;
use gadgetry::{InputLimits, Kind, Output, ReadSettings, Reduction, SearchLimits, Target};
use pyo3::prelude::*;

use crate::errors::bad_settings;
use crate::formula::Gadgets;

pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl ToString>) -> PyErr {
    let known: Vec<String> = known.into_iter().map(|one| one.to_string()).collect();
    bad_settings(format!(
        "unknown {what} {name:?}; the choices are {}",
        known.join(", ")
    ))
}

/// One of an enum's values, by its name on the command line. An underscore may stand for a hyphen.
pub fn choice<T: ValueEnum>(what: &str, name: &str) -> PyResult<T> {
    T::from_str(&name.replace('_', "-"), true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        unknown(what, name, values.map(|value| value.get_name().to_owned()))
    })
}

pub fn optional_choice<T: ValueEnum>(what: &str, name: Option<&str>) -> PyResult<Option<T>> {
    name.map(|name| choice(what, name)).transpose()
}

pub fn kind(name: &str) -> PyResult<Kind> {
    Kind::named(name).ok_or_else(|| unknown("game", name, Kind::ALL))
}

pub fn output(name: &str) -> PyResult<Output> {
    Output::named(name).ok_or_else(|| unknown("target", name, Output::all()))
}

pub fn seconds(what: &str, seconds: f64) -> PyResult<Duration> {
    match Duration::try_from_secs_f64(seconds) {
        Ok(time) => Ok(time),
        Err(_) if seconds > 0.0 => Ok(Duration::MAX),
        Err(_) => Err(bad_settings(format!(
            "`{what}` is a number of seconds, not {seconds}"
        ))),
    }
}

/// A target's name, or gadgets.
#[derive(FromPyObject)]
pub enum Way {
    Name(String),
    Gadgets(Py<Gadgets>),
}

impl Way {
    pub fn reduction(&self) -> PyResult<Reduction> {
        match self {
            Self::Gadgets(gadgets) => Ok(gadgets.get().0.clone().into()),
            Self::Name(name) => {
                let target = Target::named(name);
                Ok(target
                    .ok_or_else(|| unknown("target", name, Target::ALL))?
                    .into())
            }
        }
    }
}

/// Seconds, MiB and threads.
#[derive(FromPyObject)]
pub struct Limits(Option<f64>, Option<usize>, Option<usize>);

impl Limits {
    pub fn search(&self) -> PyResult<SearchLimits> {
        let Self(timeout, memory, threads) = *self;
        if memory == Some(0) || threads == Some(0) {
            return Err(bad_settings(
                "`memory` and `threads` are at least 1".to_owned(),
            ));
        }
        let mut limits = SearchLimits::default();
        limits.time = timeout.map(|time| seconds("timeout", time)).transpose()?;
        limits.memory = memory.map_or(limits.memory, |mib| mib.saturating_mul(1 << 20));
        limits.threads = threads.unwrap_or(limits.threads);
        Ok(limits)
    }
}

pub fn at_most_vertices(most: Option<usize>) -> InputLimits {
    let mut limits = InputLimits::default();
    limits.vertices = most.unwrap_or(limits.vertices);
    limits
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    input_format: Option<String>,
    game: Option<String>,
    source: Option<String>,
    target: Option<String>,
    start: Option<String>,
    prey: Option<String>,
    after_move: Option<usize>,
    header: Option<bool>,
    /// In MiB.
    max_input: Option<u64>,
    max_vertices: Option<usize>,
    max_nesting: Option<usize>,
}

impl Reading {
    pub fn settings(self) -> PyResult<ReadSettings> {
        let mut limits = at_most_vertices(self.max_vertices);
        limits.bytes = self
            .max_input
            .map_or(limits.bytes, |mib| mib.saturating_mul(1 << 20));
        limits.nesting = self.max_nesting.unwrap_or(limits.nesting);
        let mut settings = ReadSettings::from(limits);
        settings.syntax = optional_choice("input format", self.input_format.as_deref())?;
        settings.game = self.game.as_deref().map(kind).transpose()?;
        settings.source = self.source;
        settings.target = self.target;
        settings.start = self.start;
        settings.prey = self.prey;
        settings.after_move = self.after_move;
        settings.header = self.header;
        Ok(settings)
    }
}
