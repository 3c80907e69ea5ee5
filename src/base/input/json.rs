//! Reading JSON so that every error has its line and column.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::base::error::{Error, Result};

/// The version of every JSON format that this release writes.
pub(crate) const FORMAT: u64 = 1;

/// Places a JSON error in the file. `part` is the slice of `text` that was parsed.
pub(crate) fn located(text: &str, part: &str, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(message.as_str(), |(cause, _)| cause);
    let cause = cause
        .replace("u32", "a whole number from 0 to 4294967295")
        .replace("u64", "a whole number");
    let cause = if error.is_eof() {
        format!("the JSON is cut short ({cause})")
    } else {
        cause
    };
    let line = part
        .split('\n')
        .nth(error.line().saturating_sub(1))
        .unwrap_or(part);
    let column = (0..=error.column().saturating_sub(1).min(line.len()))
        .rfind(|&at| line.is_char_boundary(at));
    Error::at(text, &line[column.unwrap_or(0)..], cause)
}

/// A JSON object whose fields are still text, so that each can be placed in the file.
pub(crate) struct Object<'a> {
    text: &'a str,
    whole: &'a str,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    /// Refuses a `format` that this release does not know.
    pub fn parse(text: &'a str) -> Result<Self> {
        let object = Self::within(text, text.trim())?;
        match object.optional::<u64>("format")? {
            None | Some(FORMAT) => Ok(object),
            Some(other) => Err(object.error("format", unknown_version(&other.to_string()))),
        }
    }

    fn within(text: &'a str, whole: &'a str) -> Result<Self> {
        let Fields(fields) =
            serde_json::from_str(whole).map_err(|error| located(text, whole, &error))?;
        Ok(Self {
            text,
            whole,
            fields,
        })
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields
            .get(field)
            .is_some_and(|raw| raw.get() != "null")
    }

    pub fn place(&self, field: &str) -> &'a str {
        self.fields.get(field).map_or(self.whole, |raw| raw.get())
    }

    pub fn error(&self, field: &str, cause: impl Into<Error>) -> Error {
        Error::at(self.text, self.place(field), cause)
    }

    pub fn entry_error(&self, field: &str, entry: Option<usize>, cause: &str) -> Error {
        let entries = || serde_json::from_str::<Vec<&RawValue>>(self.place(field)).ok();
        let place = entry.and_then(|entry| Some(entries()?.get(entry)?.get()));
        Error::at(
            self.text,
            place.unwrap_or(self.place(field)),
            format!("`{field}`: {cause}"),
        )
    }

    /// The entry of a list in which an error from reading that list lies.
    pub fn entry_holding(&self, field: &str, error: &Error) -> Option<usize> {
        let entries: Vec<&RawValue> = serde_json::from_str(self.place(field)).ok()?;
        let place = |error: &Error| (error.line(), error.column());
        let begun = entries
            .partition_point(|entry| place(&Error::at(self.text, entry.get(), "")) <= place(error));
        begun
            .checked_sub(1)
            .filter(|_| error.cause().starts_with(&format!("`{field}`")))
    }

    pub fn optional<T: Deserialize<'a>>(&self, field: &str) -> Result<Option<T>> {
        let Some(raw) = self.fields.get(field) else {
            return Ok(None);
        };
        serde_json::from_str(raw.get())
            .map_err(|error| located(self.text, raw.get(), &error).after(format!("`{field}`")))
    }

    pub fn required<T: Deserialize<'a>>(&self, field: &str) -> Result<T> {
        self.optional(field)?
            .ok_or_else(|| self.error(field, format!("the field `{field}` is missing")))
    }

    pub fn child(&self, field: &str) -> Result<Self> {
        self.required::<IgnoredAny>(field)?;
        Self::within(self.text, self.place(field))
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.keys().map(String::as_str)
    }
}

/// Unlike a map, refuses a field that is given twice.
struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(BTreeMap::new()))
    }
}

impl<'de> serde::de::Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.0.contains_key(&key) {
                return Err(serde::de::Error::custom(format!(
                    "the field `{key}` is given twice"
                )));
            }
            self.0.insert(key, map.next_value()?);
        }
        Ok(self)
    }
}

pub(crate) fn unknown_version(version: &str) -> String {
    format!("unknown format version {version}; this release reads version {FORMAT}")
}
