//! Commands that a user can paste into a shell, whatever their files are named.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Arguments;
use crate::{SearchLimits, Solver};

struct Command(Vec<OsString>);

/// A word that a terminal cannot show as it is gets spelt out in octal, for `printf`.
fn quoted(word: &OsStr) -> String {
    let is_plain = |text: &&str| !text.contains(char::is_control);
    if let Some(text) = word.to_str().filter(is_plain) {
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
    fn new(subcommand: &str) -> Self {
        Self(vec!["gadgetry".into(), subcommand.into()])
    }

    /// A name that begins with a dash would be taken for a flag.
    fn file(&mut self, path: &Path) {
        let has_dash = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        self.0.push(if has_dash {
            Path::new(".").join(path).into()
        } else {
            path.into()
        });
    }

    fn file_flag(&mut self, flag: &str, path: &Path) {
        self.0.push(flag.into());
        self.file(path);
    }

    fn flag(&mut self, flag: &str, value: Option<impl ToString>) {
        match value.map(|value| value.to_string()) {
            Some(value) if value.starts_with('-') => self.0.push(format!("{flag}={value}").into()),
            Some(value) => self.0.extend([flag.into(), value.into()]),
            None => {}
        }
    }

    fn text(&self) -> String {
        self.0.iter().map(|word| quoted(word)).join(" ")
    }
}

/// Judges a saved input again, with every flag that bears on one case.
pub(super) fn replay_command(given: &Arguments, source: &Path) -> String {
    let mut command = Command::new("audit");
    command.flag("--to", given.to);
    command.flag("--from", given.from);
    command.flag("--run", given.run.as_ref());
    for path in &given.gadgets {
        command.file_flag("--gadgets", path);
    }
    command.flag("--solver", given.solver.as_ref().map(Solver::name));
    let assumptions = given.assume.iter().map(|one| one.name()).join(",");
    command.flag("--assume", Some(assumptions).filter(|all| !all.is_empty()));
    command.flag("--seed", Some(given.seed).filter(|&seed| seed != 1));
    let seconds = given.search.timeout.map(|time| time.as_secs_f64());
    command.flag("--timeout", seconds);
    let is_unusual = |&mebibytes: &u32| mebibytes as usize != SearchLimits::default().memory >> 20;
    command.flag("--memory", Some(given.search.memory).filter(is_unusual));
    for claim in &given.claim {
        command.flag("--claim", Some(claim));
    }
    command.file_flag("--replay", source);
    command.text()
}

pub(super) fn check_command([game, certificate]: &[PathBuf; 2]) -> String {
    let mut command = Command::new("check");
    command.file(game);
    command.file(certificate);
    command.text()
}
