//! Pieces of messages.

use std::borrow::Cow;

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
