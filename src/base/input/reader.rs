//! What every reader of a text format needs: the text, the limits, and a place for warnings.

use nom::Parser;
use unicode_normalization::UnicodeNormalization;

use super::source::InputLimits;
use crate::base::error::{Error, Result, quote_word};

pub(crate) type Mismatch<'a> = nom::error::Error<&'a str>;

/// The same for every letter case and every way of composing accents. Through upper case, ς meets σ.
pub(crate) fn folded(word: &str) -> String {
    word.nfc()
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .collect()
}

pub(crate) struct Reader<'a> {
    pub text: &'a str,
    pub limits: InputLimits,
    pub warnings: Vec<Error>,
}

impl<'a> Reader<'a> {
    /// `place` is a slice of the text.
    pub fn error(&self, place: &str, cause: impl Into<Error>) -> Error {
        Error::at(self.text, place, cause)
    }

    pub fn warn(&mut self, place: &str, cause: impl Into<Error>) {
        let text = self.text;
        self.warn_with(|| Error::at(text, place, cause));
    }

    /// To find a warning's line costs a pass over the text, so only the first few are made.
    pub fn warn_with(&mut self, warning: impl FnOnce() -> Error) {
        const MOST: usize = 20;
        match self.warnings.len() {
            ..MOST => self.warnings.push(warning()),
            MOST => self
                .warnings
                .push(warning().with_cause("further warnings, from here on, are left out")),
            _ => {}
        }
    }

    /// Refuses a name in which bytes were lost, since two such names could become one.
    pub fn require_text(&self, place: &str, name: &str) -> Result<()> {
        if is_garbled(name) {
            Err(self.error(place, garbled(name)))
        } else {
            Ok(())
        }
    }

    pub fn expected(&self, place: &str, wanted: &str) -> Error {
        let found = place.trim_start();
        let place = if found.is_empty() { place } else { found };
        self.error(
            place,
            format!("expected {wanted}, found {}", quote_word(found)),
        )
    }

    /// Takes what `parser` matches off the front of `rest`, or says what was wanted there.
    pub fn expect<T>(
        &self,
        rest: &mut &'a str,
        parser: impl Parser<&'a str, Output = T, Error = Mismatch<'a>>,
        wanted: &str,
    ) -> Result<T> {
        accept(rest, parser).ok_or_else(|| self.expected(rest, wanted))
    }

    pub fn admit(&self, place: &str, count: usize, things: &str) -> Result<()> {
        self.limits
            .admit(count as u64, things)
            .map_err(|cause| self.error(place, cause))
    }

    pub fn admit_nesting(&self, place: &str, depth: usize, things: &str) -> Result<()> {
        self.limits
            .admit_nesting(depth, things)
            .map_err(|cause| self.error(place, cause))
    }

    /// The place just after the last visible character.
    pub fn end(&self) -> &'a str {
        &self.text[self.text.trim_end().len()..]
    }

    pub fn warn_of_free_variables(&mut self, place: &str, names: &[&str]) {
        self.warn(
            place,
            format!(
                "no quantifier binds {}; taken as existential and outermost",
                first_few(names)
            ),
        );
    }
}

pub(crate) fn first_few(names: &[&str]) -> String {
    let shown = names
        .iter()
        .take(5)
        .map(|name| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ");
    if names.len() > 5 {
        format!("{shown} and {} more", names.len() - 5)
    } else {
        shown
    }
}

/// Whether decoding put its mark in place of bytes that are not text.
pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

pub(crate) fn garbled(name: &str) -> String {
    format!("`{name}` has bytes that are not UTF-8 or UTF-16; save the file as UTF-8")
}

/// Takes what `parser` matches off the front of `rest`, if it matches.
pub(crate) fn accept<'a, T>(
    rest: &mut &'a str,
    mut parser: impl Parser<&'a str, Output = T, Error = Mismatch<'a>>,
) -> Option<T> {
    let (after, value) = parser.parse(rest).ok()?;
    *rest = after;
    Some(value)
}

/// The lines that are not blank, trimmed.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || unicode_ident::is_xid_continue(c)
}
