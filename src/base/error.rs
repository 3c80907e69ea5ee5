//! The error for input that cannot be used.

use std::borrow::Cow;
use std::fmt;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, a request past a limit, or a file that cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            file: None,
            line: None,
            column: None,
            cause: cause.to_string(),
        }
    }

    /// Places the error at `rest`, which is a slice of `text`.
    pub(crate) fn at(text: &str, rest: &str, cause: impl fmt::Display) -> Self {
        let offset = (rest.as_ptr() as usize).saturating_sub(text.as_ptr() as usize);
        let before = &text[..offset.min(text.len())];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self::new(cause)
            .on_line(before.matches('\n').count() + 1)
            .in_column(column)
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn in_column(mut self, column: usize) -> Self {
        self.column = Some(column);
        self
    }

    /// Another cause at the same place.
    pub(crate) fn with_cause(&self, cause: impl fmt::Display) -> Self {
        Self {
            cause: cause.to_string(),
            ..self.clone()
        }
    }

    /// Leaves out any advice to use a flag that is not at hand.
    ///
    /// Advice ends a cause. It stands in brackets or after a semicolon, with `, or ` between its choices.
    pub(crate) fn advising_only(&self, is_at_hand: impl Fn(&str) -> bool) -> Self {
        let works = |advice: &&str| flags_in(advice).all(&is_at_hand);
        // What comes before the last backquote may be a user's text, or may speak of another command.
        let (quoting, rest) = self
            .cause
            .split_at(self.cause.rfind('`').map_or(0, |last| last + 1));
        let mut unbracketed = String::new();
        for piece in rest.split_inclusive(')') {
            unbracketed += match piece.rsplit_once(" (") {
                Some((before, aside)) if aside.ends_with(')') && !works(&aside) => before,
                _ => piece,
            };
        }
        let mut clauses = unbracketed.split("; ");
        let mut cause = format!("{quoting}{}", clauses.next().unwrap_or_default());
        for clause in clauses {
            let choices: Vec<&str> = clause.split(", or ").filter(works).collect();
            if !choices.is_empty() {
                cause = format!("{cause}; {}", choices.join(", or "));
            }
        }
        self.with_cause(cause)
    }

    /// The error as one JSON object.
    pub(crate) fn json(&self) -> serde_json::Value {
        let Self {
            file,
            line,
            column,
            cause,
        } = self;
        serde_json::json!({"file": file, "error": self.to_string(), "line": line, "column": column, "cause": cause})
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The character at fault in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// The long flags that a text names, without their dashes.
pub(crate) fn flags_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words
        .filter_map(|word| word.strip_prefix("--"))
        .filter(|name| name.starts_with(|c: char| c.is_ascii_lowercase()))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place: Vec<String> = [
            self.file
                .as_deref()
                .map(|file| printable(file).into_owned()),
            self.line.map(|line| match self.file {
                Some(_) => line.to_string(),
                None => format!("line {line}"),
            }),
            self.column.map(|column| column.to_string()),
        ]
        .into_iter()
        .flatten()
        .collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(":"))?;
        }
        f.write_str(&printable(&self.cause))
    }
}

impl std::error::Error for Error {}

/// Escapes control characters, so that a user's text cannot drive a terminal or break a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let escape = |c: char| match c.is_control() {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    Cow::Owned(text.chars().map(escape).collect())
}

/// The first word of `text`, cut short and quoted for a message.
pub(crate) fn quote_word(text: &str) -> String {
    match text.split_whitespace().next() {
        Some(word) => format!("`{}`", word.chars().take(40).collect::<String>()),
        None => "nothing more".to_owned(),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    text.chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(text.chars().skip(1))
        .collect()
}

/// A number with its noun: "1 clause", "2 clauses", "3 vertices".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix("ex")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ices"),
        (_, None) => format!("{count} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_names_only_flags_that_are_at_hand() {
        for (cause, expected) in [
            ("no start; choose one with --start", "no start"),
            (
                "too long (see --memory); use --start",
                "too long (see --memory)",
            ),
            ("too many (see --depth). Try less", "too many. Try less"),
            (
                "too large; set --depth, or raise --memory",
                "too large; raise --memory",
            ),
            (
                "found `a; --start (--b)` (give --game)",
                "found `a; --start (--b)`",
            ),
            (
                "a formula; `compile` it with --to hex",
                "a formula; `compile` it with --to hex",
            ),
            (
                "cannot open (os error 2); a -- b",
                "cannot open (os error 2); a -- b",
            ),
        ] {
            assert_eq!(
                Error::new(cause)
                    .advising_only(|flag| flag == "memory")
                    .cause(),
                expected
            );
        }
    }
}
