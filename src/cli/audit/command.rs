//! Commands that a user can paste into a shell, whatever their files are named.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use itertools::Itertools;

pub(super) struct Command(Vec<OsString>);

/// A word that a terminal cannot show as it is gets spelt out in octal, for `printf`.
fn quoted(word: &OsStr) -> String {
    if let Some(text) = word
        .to_str()
        .filter(|text| !text.contains(char::is_control))
    {
        return shlex::try_quote(text)
            .expect("NUL is a control character")
            .into_owned();
    }
    let escaped = word.as_encoded_bytes().iter().map(|&byte| match byte {
        b'/' | b'.' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"$(printf '{}')\"", escaped.collect::<String>())
}

impl Command {
    pub fn new(subcommand: &str) -> Self {
        Self(vec!["gadgetry".into(), subcommand.into()])
    }

    /// A name that begins with a dash would be taken for a flag.
    pub fn file(&mut self, path: &Path) {
        let has_dash = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        self.0.push(if has_dash {
            Path::new(".").join(path).into()
        } else {
            path.into()
        });
    }

    pub fn file_flag(&mut self, flag: &str, path: &Path) {
        self.0.push(flag.into());
        self.file(path);
    }

    pub fn flag(&mut self, flag: &str, value: Option<impl ToString>) {
        match value.map(|value| value.to_string()) {
            Some(value) if value.starts_with('-') => self.0.push(format!("{flag}={value}").into()),
            Some(value) => self.0.extend([flag.into(), value.into()]),
            None => {}
        }
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|word| quoted(word)).join(" ")
    }
}
