//! Standard output and error, and exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::invocation::Invocation;
use crate::{Error, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// For `solve`, undecided.
    Holds = 0,
    Fails = 1,
    BadInput = 2,
    Undecided = 3,
    True = 10,
    False = 20,
    Interrupted = 130,
    ClosedPipe = 141,
}

impl Status {
    pub fn of_answer(answer: Option<bool>) -> Self {
        answer.map_or(
            Self::Holds,
            |answer| if answer { Self::True } else { Self::False },
        )
    }

    /// The one that a script most needs to hear of.
    pub fn worse(self, other: Self) -> Self {
        [Self::Fails, Self::BadInput, Self::Undecided]
            .into_iter()
            .find(|status| [self, other].contains(status))
            .unwrap_or(self)
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Input(#[from] Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

pub(super) fn usage<T>(cause: impl Into<Error>) -> Result<T, Failure> {
    Err(Error::new(cause).into())
}

pub(super) fn error_as_json(error: &Error) -> serde_json::Value {
    serde_json::json!({
        "file": error.file(),
        "error": error.to_string(),
        "line": error.line(),
        "column": error.column(),
        "cause": error.cause(),
    })
}

pub(super) struct Console {
    out: BufWriter<io::Stdout>,
    pub interrupt: Arc<AtomicBool>,
    bar: ProgressBar,
    pub invocation: Invocation,
    has_written: bool,
}

impl Console {
    pub fn own_solver(&self) -> Solver {
        Solver::own(&self.invocation.launcher)
    }

    pub fn new(invocation: Invocation, interrupt: Arc<AtomicBool>) -> Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        Self {
            out,
            interrupt,
            bar: ProgressBar::hidden(),
            invocation,
            has_written: false,
        }
    }

    /// Refuses the first of these flags that would change nothing, and says `why` after its name.
    pub fn refuse_flags(&self, flags: &[&str], why: &str) -> Result<(), Error> {
        self.invocation
            .first_changed(flags)
            .map_or(Ok(()), |flag| Err(Error::new(format!("--{flag} {why}"))))
    }

    /// Reports an error on standard error, and under `--json` on standard output too.
    pub fn error(&mut self, error: &Error) -> io::Result<()> {
        let error = self.invocation.worded(error);
        self.note("error", &error);
        if self.invocation.is_json {
            self.json(&error_as_json(&error))
        } else {
            Ok(())
        }
    }

    pub fn warn(&self, warning: &Error) {
        self.note("warning", self.invocation.worded(warning));
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// A line on standard error.
    pub fn note(&self, kind: &str, message: impl Display) {
        self.bar
            .suspend(|| writeln!(io::stderr(), "{kind}: {message}"))
            .ok();
    }

    /// A bar on standard error, if that is a terminal and there is more than one item.
    pub fn progress(&mut self, items: usize) -> ProgressBar {
        self.bar.finish_and_clear();
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left")
            .expect("the template is valid");
        self.bar = if items > 1 {
            ProgressBar::new(items as u64).with_style(style)
        } else {
            ProgressBar::hidden()
        };
        self.bar.clone()
    }

    /// Shows on a terminal that work of unknown length goes on.
    pub fn spinner(&mut self, message: &'static str) -> ProgressBar {
        let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}")
            .expect("the template is valid");
        self.bar = ProgressBar::new_spinner()
            .with_style(style)
            .with_message(message);
        // Ticking takes a thread.
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(200));
        }
        self.bar.clone()
    }

    pub fn while_spinning<T>(&mut self, message: &'static str, work: impl FnOnce() -> T) -> T {
        let (spinner, done) = (self.spinner(message), work());
        spinner.finish_and_clear();
        done
    }

    /// Writes to a file, or to standard output if there is none or it is `-`.
    pub fn emit(
        &mut self,
        path: Option<&Path>,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match path.filter(|&path| path != Path::new("-")) {
            Some(path) => Ok(crate::output::write_file(path, contents)?),
            None => Ok(contents(self)?),
        }
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }

    pub fn table(&mut self, rows: &[Vec<String>]) -> io::Result<()> {
        self.write_all(crate::output::table(rows).as_bytes())
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_written, true) {
            crate::output::claim_standard_output().map_err(io::Error::other)?;
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.bar.suspend(|| self.out.flush())
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A row of a table.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(super) use row;
