//! The library's one error: its kind, its place, its cause, and the settings that would help.
//!
//! No message spells the name of a setting. It has a `{}` there and a [`Setting`] to fill it:
//! `Error::past_limit("too deep").advise("raise {}", [Setting::MaxNesting])`. To pass an error on,
//! use [`Error::after`] and the like, since `format!` would keep only its words.

mod message;
mod setting;
mod words;

use std::{fmt, io};

use itertools::Itertools;
use message::{Part, Phrase};
pub use setting::Setting;
pub(crate) use words::{capitalised, quote_word};
pub use words::{counted, printable};

use super::budget::Stop;

/// A result whose error is usually an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or is not what the job needs.
    Input,
    /// A setting is missing, is out of range, or does not suit the input or another setting.
    Settings,
    /// The job is larger than a limit allows.
    Limit,
    /// A file could not be read or written, or a program could not be run.
    Io,
    /// A search that the job needs ended without an answer.
    Stopped(Stop),
    /// A fault in gadgetry itself. Please report it.
    Internal,
    /// The [rules](crate::Rules) of a game of your own failed, or broke one of their promises.
    Rules,
}

/// Why a job could not be done, or what was odd about its input.
///
/// ```
/// use gadgetry::{ErrorKind, Formula, Setting};
///
/// let error = "(".repeat(20_000).parse::<Formula>().unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(1)));
/// assert_eq!(error.advice(), [Setting::MaxNesting]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    parts: Vec<Part>,
    /// The parts, in the library's words.
    cause: String,
}

/// Making an error.
impl Error {
    /// An error of bad input if `cause` is text, and otherwise of the kind that suits it.
    pub fn new(cause: impl Into<Self>) -> Self {
        cause.into()
    }

    pub(crate) fn bad_settings(cause: impl Into<Self>) -> Self {
        Self::new(cause).with_kind(ErrorKind::Settings)
    }

    /// Bad settings, in a sentence that names them.
    pub(crate) fn about(template: &str, settings: impl AsRef<[Setting]>) -> Self {
        Self::bad_settings("").naming(template, settings)
    }

    pub(crate) fn past_limit(cause: impl Into<Self>) -> Self {
        Self::new(cause).with_kind(ErrorKind::Limit)
    }

    pub(crate) fn io(cause: impl Into<Self>) -> Self {
        Self::new(cause).with_kind(ErrorKind::Io)
    }

    pub(crate) fn stopped(stop: Stop, cause: impl Into<Self>) -> Self {
        Self::new(cause).with_kind(ErrorKind::Stopped(stop))
    }

    pub(crate) fn internal(cause: impl Into<Self>) -> Self {
        Self::new(cause).with_kind(ErrorKind::Internal)
    }

    /// Places the error at `rest`, which is a slice of `text`.
    pub(crate) fn at(text: &str, rest: &str, cause: impl Into<Self>) -> Self {
        let offset = (rest.as_ptr() as usize).saturating_sub(text.as_ptr() as usize);
        let before = &text[..offset.min(text.len())];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self::new(cause)
            .on_line(before.matches('\n').count() + 1)
            .in_column(column)
    }

    /// The same error, of another kind.
    #[must_use]
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn in_column(mut self, column: usize) -> Self {
        self.0.column = Some(column);
        self
    }

    /// Another cause, of the same kind and at the same place.
    #[must_use]
    pub fn with_cause(&self, cause: impl fmt::Display) -> Self {
        self.clone()
            .edit(|parts| *parts = vec![Part::Text(cause.to_string())])
    }

    /// Puts `context` and a colon before the cause.
    pub(crate) fn after(self, context: impl fmt::Display) -> Self {
        self.edit(|parts| parts.insert(0, Part::Text(format!("{context}: "))))
    }

    /// As [`Self::after`], but the place too comes after `context`, as part of the cause.
    pub(crate) fn wholly_after(mut self, context: impl fmt::Display) -> Self {
        let start = format!("{context}: {}", self.with_cause(""));
        (self.0.file, self.0.line, self.0.column) = (None, None, None);
        self.edit(|parts| parts.insert(0, Part::Text(start)))
    }

    /// Goes on with plain words, which may be a user's.
    pub(crate) fn followed_by(self, words: impl fmt::Display) -> Self {
        self.push(Part::Text(words.to_string()))
    }

    /// Goes on with words that name settings, and are never left out.
    pub(crate) fn naming(self, template: &str, settings: impl AsRef<[Setting]>) -> Self {
        self.push(Part::Statement(Phrase::new(template, settings.as_ref())))
    }

    /// Adds advice after a semicolon. Further advice is joined to it by ", or".
    pub(crate) fn advise(self, template: &str, settings: impl AsRef<[Setting]>) -> Self {
        self.push(Part::Remedy(Phrase::new(template, settings.as_ref())))
    }

    /// Adds advice in brackets.
    pub(crate) fn aside(self, template: &str, settings: impl AsRef<[Setting]>) -> Self {
        self.push(Part::Aside(Phrase::new(template, settings.as_ref())))
    }

    /// Points to the limit that was passed.
    pub(crate) fn see(self, setting: Setting) -> Self {
        self.aside("see {}", [setting])
    }

    fn push(self, part: Part) -> Self {
        self.edit(|parts| parts.push(part))
    }

    fn edit(mut self, change: impl FnOnce(&mut Vec<Part>)) -> Self {
        change(&mut self.0.parts);
        self.0.cause = message::worded(&self.0.parts, &Setting::quoted);
        self
    }
}

/// Reading an error.
impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The character at fault in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The settings that the cause advises to give or to change.
    pub fn advice(&self) -> Vec<Setting> {
        let advised = self.0.parts.iter().flat_map(Part::advice);
        advised.copied().unique().collect()
    }

    /// Leaves out any advice that needs a setting which your user cannot change.
    #[must_use]
    pub fn advising_only(&self, is_offered: impl Fn(Setting) -> bool) -> Self {
        let can_be_followed = |part: &Part| part.advice().iter().copied().all(&is_offered);
        self.clone().edit(|parts| parts.retain(can_be_followed))
    }

    /// Calls each setting by your own name for it. The result is plain text, with no [`Self::advice`].
    #[must_use]
    pub fn worded(&self, name: impl Fn(Setting) -> String) -> Self {
        self.with_cause(message::worded(&self.0.parts, &name))
    }
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::Input,
            file: None,
            line: None,
            column: None,
            parts: vec![Part::Text(cause.clone())],
            cause,
        }))
    }
}

impl From<&str> for Error {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        cause
            .downcast()
            .unwrap_or_else(|cause| Self::io(cause.to_string()))
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::stopped(stop, stop.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut place = Vec::from_iter(self.file().map(|file| printable(file).into_owned()));
        match (self.file(), self.line()) {
            (Some(_), Some(line)) => place.push(line.to_string()),
            (None, Some(line)) => place.push(format!("line {line}")),
            (_, None) => {}
        }
        place.extend(self.column().map(|column| column.to_string()));
        if !place.is_empty() {
            write!(f, "{}: ", place.join(":"))?;
        }
        f.write_str(&printable(self.cause()))
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::Setting::{Depth, Memory, Start};
    use super::*;

    fn for_a_program_with_only_memory(error: &Error) -> String {
        let error = error.advising_only(|setting| setting == Memory);
        error
            .worded(|setting| setting.name().to_uppercase())
            .to_string()
    }

    #[test]
    fn advice_that_cannot_be_followed_is_left_out() {
        let large = || Error::past_limit("too large");
        let either = |first, second| {
            large()
                .advise("set {}", [first])
                .advise("raise {}", [second])
        };
        for (error, expected) in [
            (large().see(Start), "too large"),
            (large().see(Memory), "too large (see MEMORY)"),
            (
                large().advise("set {} and {}", [Memory, Start]),
                "too large",
            ),
            (either(Depth, Memory), "too large; raise MEMORY"),
            (
                either(Memory, Memory),
                "too large; set MEMORY, or raise MEMORY",
            ),
            (
                large().see(Depth).naming(". {} is less", [Start]),
                "too large. START is less",
            ),
        ] {
            assert_eq!(for_a_program_with_only_memory(&error), expected);
        }
    }

    #[test]
    fn an_error_that_is_passed_on_keeps_its_kind_and_its_advice() {
        let inner = Error::past_limit("`{}` is too large").see(Memory);
        let outer = Error::new(inner).after("`edges`");
        assert_eq!(
            (outer.kind(), outer.advice()),
            (ErrorKind::Limit, vec![Memory])
        );
        assert_eq!(outer.cause(), "`edges`: `{}` is too large (see `memory`)");
        assert_eq!(Error::new(io::Error::other(outer.clone())), outer);
    }
}
