//! The library's errors and warnings, as the classes of `gadgetry._errors`.

use gadgetry::{Error, ErrorKind, Setting};
use pyo3::prelude::*;

/// The settings that some function of the package takes as a keyword of the same name.
const OFFERED: &[Setting] = &[
    Setting::MaxInput,
    Setting::MaxVertices,
    Setting::MaxNesting,
    Setting::Timeout,
    Setting::Memory,
    Setting::InputFormat,
    Setting::Header,
    Setting::Game,
    Setting::Source,
    Setting::Target,
    Setting::Start,
    Setting::To,
    Setting::Format,
    Setting::Depth,
    Setting::Assume,
    Setting::Answer,
    Setting::Oracle,
    Setting::Prefix,
    Setting::Widths,
    Setting::Ratio,
    Setting::Degree,
    Setting::Stones,
    Setting::Engine,
    Setting::Moves,
];

fn instance<'py>(py: Python<'py>, class: &str, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let error = error.advising_only(|setting| OFFERED.contains(&setting));
    let class = py.import("gadgetry._errors")?.getattr(class)?;
    let place = (error.file(), error.line(), error.column());
    class.call_method1("_at", (error.to_string(), error.cause(), place))
}

pub fn exception(error: Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Input => "InputError",
        ErrorKind::Settings => "SettingsError",
        ErrorKind::Limit => "LimitError",
        ErrorKind::Io => "FileError",
        ErrorKind::Stopped(_) => "UndecidedError",
        ErrorKind::Rules => "RulesError",
        _ => "Error",
    };
    Python::attach(|py| instance(py, class, &error).map_or_else(|failed| failed, PyErr::from_value))
}

pub fn bad_settings(cause: String) -> PyErr {
    exception(Error::new(cause).with_kind(ErrorKind::Settings))
}

pub fn warn(py: Python, warning: &Error) -> PyResult<()> {
    let warning = instance(py, "InputWarning", warning)?;
    py.import("gadgetry._errors")?
        .call_method1("warn", (warning,))?;
    Ok(())
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.into()))
    }
}

/// What a writer writes, as text.
pub fn text_of(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> PyResult<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).or_raise()?;
    Ok(String::from_utf8(bytes)?)
}
