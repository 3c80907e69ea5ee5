//! The syntax of SGF: a tree of nodes, of which only the main line is kept.
//!
//! The crates for SGF give no place for a fault, and nest one level for each move. This reader keeps
//! slices of the text, and counts brackets, so a record of any length or depth takes no stack.

use nom::bytes::complete::take_while1;
use nom::character::complete::char;

use crate::base::error::Result;
use crate::base::input::reader::{Reader, accept};

/// A name and one of its values, each as a slice of the text.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    name: &'a str,
    pub value: &'a str,
}

impl Property<'_> {
    /// Only capitals count, since old files write `AB` as `AddBlack`.
    pub fn is(&self, name: &str) -> bool {
        let capitals = self.name.bytes().filter(u8::is_ascii_uppercase);
        capitals.eq(name.bytes())
    }
}

pub(super) type Node<'a> = Vec<Property<'a>>;

fn begins_a_game(text: &str) -> bool {
    let inside = text.strip_prefix('(');
    inside.is_some_and(|inside| inside.trim_start().starts_with(';'))
}

/// The text from the next game on. Records often travel with a mail's header or a signature.
fn next_game(text: &str) -> Option<&str> {
    let mut openings = text.match_indices('(').map(|(at, _)| &text[at..]);
    openings.find(|rest| begins_a_game(rest))
}

pub(crate) fn recognises(text: &str) -> bool {
    begins_a_game(text)
}

/// Takes a value off the front of `rest`, which begins just after its opening bracket.
fn value<'a>(reader: &Reader<'a>, rest: &mut &'a str) -> Result<&'a str> {
    let mut bytes = rest.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b']' => {
                let value = &rest[..at];
                *rest = &rest[at + 1..];
                return Ok(value.trim());
            }
            _ => {}
        }
    }
    Err(reader.error(rest, "this value has no closing `]`; the file is cut short"))
}

fn takes(rest: &mut &str, sign: char) -> bool {
    *rest = rest.trim_start();
    accept(rest, char(sign)).is_some()
}

/// `rest` begins just after the node's semicolon.
fn node<'a>(reader: &Reader<'a>, rest: &mut &'a str) -> Result<Node<'a>> {
    let mut properties = Vec::new();
    loop {
        *rest = rest.trim_start();
        let Some(name) = accept(rest, take_while1(|c: char| c.is_ascii_alphabetic())) else {
            return Ok(properties);
        };
        if !name.contains(|c: char| c.is_ascii_uppercase()) {
            return Err(reader.expected(name, "a property's name, in capitals"));
        }
        let before = properties.len();
        while takes(rest, '[') {
            let value = value(reader, rest)?;
            properties.push(Property { name, value });
        }
        if properties.len() == before {
            return Err(reader.expected(rest, &format!("`[` after `{name}`")));
        }
    }
}

/// The nodes of the first game, taking the first variation at each fork. There is at least one.
pub(super) fn main_line<'a>(reader: &mut Reader<'a>) -> Result<Vec<Node<'a>>> {
    let Some(mut rest) = next_game(reader.text) else {
        return Err(reader.expected(reader.text, "an SGF record, which begins with `(;`"));
    };
    // The main line is all that comes before the first closing bracket.
    let (mut nodes, mut depth, mut is_on_main_line) = (Vec::new(), 0usize, true);
    loop {
        if takes(&mut rest, ';') {
            let node = node(reader, &mut rest)?;
            nodes.extend(is_on_main_line.then_some(node));
        } else if takes(&mut rest, '(') {
            depth += 1;
        } else if takes(&mut rest, ')') {
            (depth, is_on_main_line) = (depth - 1, false);
            if depth == 0 {
                break;
            }
        } else if rest.is_empty() {
            let cause = "the record has no closing `)`; the file is cut short";
            return Err(reader.error(reader.end(), cause));
        } else {
            return Err(reader.expected(rest, "a property, `;`, `(` or `)`"));
        }
    }
    if let Some(second) = next_game(rest) {
        reader.warn(
            second,
            "the file has more games, and only the first is read",
        );
    } else if rest.trim_start().starts_with([';', ')']) {
        return Err(reader.expected(rest, "nothing more of the record after its last `)`"));
    }
    Ok(nodes)
}
