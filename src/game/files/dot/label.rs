//! Between a label's text and its spelling in DOT. Graphviz expands backslashes and entities even inside quotes.

use itertools::Itertools;

use super::tokens::Id;
use crate::base::error::printable;

/// A tab stands for itself, since Graphviz would show `\t` as `t`.
pub(super) fn quoted(label: &str) -> String {
    let escaped = label
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('\n', "\\n");
    format!("\"{}\"", escaped.split('\t').map(printable).join("\t"))
}

/// What the escapes in one vertex's label stand for.
pub(super) struct Context<'a> {
    pub vertex: &'a str,
    pub graph: &'a str,
    /// Our own files spell control characters as Rust does.
    pub is_ours: bool,
}

impl Context<'_> {
    /// No less than the length of [`Self::text`].
    pub fn most_bytes(&self, label: &Id) -> u64 {
        let copies = |escape: &str, name: &str| {
            label.text.matches(escape).count() as u64 * name.len() as u64
        };
        label.text.len() as u64 + copies("\\N", self.vertex) + copies("\\G", self.graph)
    }

    /// The text that Graphviz shows.
    pub fn text(&self, label: &Id) -> String {
        if label.is_html {
            self.expanded(&without_tags(&label.text))
        } else {
            self.expanded(&label.text)
        }
    }

    fn expanded(&self, mut rest: &str) -> String {
        let mut text = String::new();
        while let Some(first) = rest.chars().next() {
            rest = &rest[first.len_utf8()..];
            let special = match first {
                '&' => entity(rest, &mut text),
                '\\' => self.escape(rest, &mut text),
                _ => None,
            };
            match special {
                Some(after) => rest = after,
                None => text.push(first),
            }
        }
        text
    }

    /// Appends what follows a backslash, and returns the rest.
    fn escape<'a>(&self, rest: &'a str, text: &mut String) -> Option<&'a str> {
        if let Some((control, after)) = code_point(rest).filter(|_| self.is_ours) {
            text.push(control);
            return Some(after);
        }
        let letter = rest.chars().next()?;
        match letter {
            't' if self.is_ours => text.push('\t'),
            'r' if self.is_ours => text.push('\r'),
            'n' | 'l' | 'r' => text.push('\n'),
            'N' => text.push_str(self.vertex),
            'G' => text.push_str(self.graph),
            other => text.push(other),
        }
        Some(&rest[letter.len_utf8()..])
    }
}

/// Splits at `end`, unless it is too far off to close an escape.
fn split_soon(text: &str, end: u8) -> Option<(&str, &str)> {
    let at = text.bytes().take(10).position(|byte| byte == end)?;
    Some((&text[..at], &text[at + 1..]))
}

/// Reads `u{1b}`.
fn code_point(text: &str) -> Option<(char, &str)> {
    let (digits, after) = split_soon(text.strip_prefix("u{")?, b'}')?;
    Some((
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)?,
        after,
    ))
}

/// Appends what follows an ampersand, and returns the rest.
fn entity<'a>(rest: &'a str, text: &mut String) -> Option<&'a str> {
    let (name, after) = split_soon(rest, b';')?;
    text.push_str(&quick_xml::escape::unescape(&format!("&{name};")).ok()?);
    Some(after)
}

/// The words of an HTML label. Cells and lines are parted by a blank.
fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (tag, after) in pieces.filter_map(|piece| piece.split_once('>')) {
        let name = tag.split([' ', '/']).next().unwrap_or_default();
        if ["br", "td"]
            .iter()
            .any(|parting| name.eq_ignore_ascii_case(parting))
        {
            text.push(' ');
        }
        text.push_str(after);
    }
    text.split_whitespace().join(" ")
}
