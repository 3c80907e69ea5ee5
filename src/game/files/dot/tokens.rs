//! The words of DOT, by the rules of Graphviz's scanner.

use std::borrow::Cow;

use crate::base::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A name, a numeral, a quoted string or an HTML string.
    Id,
    /// In lower case, however it was spelt.
    Keyword(&'static str),
    Sign(&'static str),
    /// A character that DOT has no use for.
    Stray,
    End,
}

const KEYWORDS: [&str; 6] = ["node", "edge", "graph", "digraph", "subgraph", "strict"];
const SIGNS: [&str; 10] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":"];

#[derive(Clone, Debug, Default)]
pub(super) struct Id<'a> {
    pub text: Cow<'a, str>,
    pub is_html: bool,
    pub place: &'a str,
}

/// Stands at one token.
pub(super) struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    pub current: Token,
    /// The current token's place and, if it is an ID, its text.
    id: Id<'a>,
    /// The first numeral that runs into another token, as in `2nd`.
    pub split_numeral: Option<&'a str>,
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_' || !c.is_ascii()
}

/// The length of the numeral at the front of `text`, if there is one.
fn numeral_length(text: &str) -> Option<usize> {
    let after_digits = |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit());
    let after_whole = after_digits(text.strip_prefix('-').unwrap_or(text));
    let rest = after_whole
        .strip_prefix('.')
        .map_or(after_whole, after_digits);
    let numeral = &text[..text.len() - rest.len()];
    numeral
        .contains(|c: char| c.is_ascii_digit())
        .then_some(numeral.len())
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut tokens = Self {
            text,
            rest: text,
            current: Token::End,
            id: Id::default(),
            split_numeral: None,
        };
        tokens.advance()?;
        Ok(tokens)
    }

    pub fn place(&self) -> &'a str {
        self.id.place
    }

    /// Steps past the current token if it is `wanted`.
    pub fn accept(&mut self, wanted: Token) -> Result<bool> {
        let is_there = self.current == wanted;
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    pub fn accept_id(&mut self) -> Result<Option<Id<'a>>> {
        if self.current != Token::Id {
            return Ok(None);
        }
        let id = std::mem::take(&mut self.id);
        self.advance()?;
        Ok(Some(id))
    }

    fn advance(&mut self) -> Result<()> {
        self.skip_blanks()?;
        let place = self.rest;
        self.id = Id {
            place,
            ..Id::default()
        };
        self.current = if place.is_empty() {
            self.id.place = &self.text[self.text.trim_end().len()..];
            Token::End
        } else if place.starts_with(['"', '<']) {
            self.joined_strings()?
        } else if place.starts_with(is_letter) {
            self.word()
        } else if let Some(sign) = SIGNS.into_iter().find(|sign| place.starts_with(sign)) {
            self.take(sign.len());
            Token::Sign(sign)
        } else if let Some(length) = numeral_length(place) {
            self.id.text = self.take(length).into();
            if self
                .rest
                .starts_with(|c: char| c == '.' || (is_letter(c) && !c.is_whitespace()))
            {
                self.split_numeral.get_or_insert(place);
            }
            Token::Id
        } else {
            Token::Stray
        };
        Ok(())
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn unclosed(&self, what: &str) -> Error {
        Error::at(self.text, self.rest, format!("this {what} is never closed"))
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment
                    .split_once("*/")
                    .ok_or_else(|| self.unclosed("comment"))?
                    .1;
            } else {
                return Ok(());
            }
        }
    }

    fn word(&mut self) -> Token {
        let length = self
            .rest
            .find(|c: char| !is_letter(c) && !c.is_ascii_digit())
            .unwrap_or(self.rest.len());
        // A no-break space is a letter to Graphviz, but at either end of a name nobody means it so.
        let word = self.take(length).trim_end();
        self.id.text = word.into();
        KEYWORDS
            .into_iter()
            .find(|keyword| word.eq_ignore_ascii_case(keyword))
            .map_or(Token::Id, Token::Keyword)
    }

    /// Strings with `+` between them are one ID.
    fn joined_strings(&mut self) -> Result<Token> {
        self.id.is_html = self.rest.starts_with('<');
        let mut text = String::new();
        loop {
            match self.rest.chars().next() {
                Some('"') => self.quoted_string(&mut text)?,
                Some('<') => self.html_string(&mut text)?,
                _ => {
                    return Err(Error::at(
                        self.text,
                        self.rest,
                        "expected a quoted string after `+`",
                    ));
                }
            }
            self.skip_blanks()?;
            let Some(rest) = self.rest.strip_prefix('+') else {
                break;
            };
            (self.rest, self.id.is_html) = (rest, false);
            self.skip_blanks()?;
        }
        self.id.text = text.into();
        Ok(Token::Id)
    }

    /// A backslash escapes only a quote or the end of a line. All others are part of the text.
    fn quoted_string(&mut self, text: &mut String) -> Result<()> {
        const ESCAPES: [(&str, &str); 5] = [
            ("\"", "\""),
            ("\\", "\\\\"),
            ("\r\n", ""),
            ("\n", ""),
            ("\r", ""),
        ];
        let mut rest = &self.rest[1..];
        loop {
            let stop = rest
                .find(['"', '\\'])
                .ok_or_else(|| self.unclosed("quote"))?;
            text.push_str(&rest[..stop]);
            let after = &rest[stop + 1..];
            if rest[stop..].starts_with('"') {
                self.rest = after;
                return Ok(());
            }
            let escape = ESCAPES
                .into_iter()
                .find(|(escaped, _)| after.starts_with(escaped));
            let (escaped, meaning) = escape.unwrap_or(("", "\\"));
            text.push_str(meaning);
            rest = &after[escaped.len()..];
        }
    }

    fn html_string(&mut self, text: &mut String) -> Result<()> {
        let mut depth = 0_usize;
        let closes_all = |&(_, bracket): &(usize, &str)| {
            depth = if bracket == "<" { depth + 1 } else { depth - 1 };
            depth == 0
        };
        let (end, _) = self
            .rest
            .match_indices(['<', '>'])
            .find(closes_all)
            .ok_or_else(|| self.unclosed("`<`"))?;
        text.push_str(&self.take(end + 1)[1..end]);
        Ok(())
    }
}
