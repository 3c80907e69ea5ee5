//! Other people's programs, run under limits that also end whatever they start.

mod family;
mod reaping;
mod table;
mod usage;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use family::Family;
pub(crate) use family::end_all_children;
use usage::Usage;

use super::budget::{SearchLimits, Stop};
use super::error::{Error, Result};
use super::host::Stopwatch;

const MOST_OUTPUT: u64 = 256 << 20;

/// Another program that answers instances: a command line with `{}` for the file.
///
/// No shell ever sees the command. The program answers by exiting with 10 for true and 20 for
/// false, or by printing an `s` line as QDIMACS describes.
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) name: String,
    /// The command as it was given, which is also the name unless it has another.
    pub(crate) command: String,
    words: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Answer(bool),
    GaveUp,
    Stopped(Stop),
    Crashed(String),
}

impl Solver {
    /// Splits words as a shell would. With no `{}`, the file comes last.
    pub fn parse(text: &str) -> Result<Self> {
        let mut words = shlex::split(text)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| Error::bad_settings("expected a command, with its quotes closed"))?;
        let is_argument = |word: &String| {
            let is_flag = |flag: &str| {
                flag.ends_with('=')
                    && flag
                        .chars()
                        .all(|c| c.is_ascii_alphanumeric() || "-_=".contains(c))
            };
            word.strip_suffix("{}")
                .is_some_and(|before| before.is_empty() || is_flag(before))
        };
        if words
            .iter()
            .any(|word| word.contains("{}") && !is_argument(word))
        {
            return Err(Error::new(
                "`{}` must be an argument of its own, so that no file name becomes shell text; for a shell, write sh -c '… \"$1\"' sh {}",
            ));
        }
        if !words.iter().any(is_argument) {
            words.push("{}".into());
        }
        Ok(Self {
            name: text.to_owned(),
            command: text.to_owned(),
            words,
        })
    }

    /// The same solver, under another name in reports.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// What reports call it: the command as it was given, unless it was [named](Self::named).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `gadgetry` command's own solver. `launcher` is the words that start that command.
    pub fn own(launcher: &[String]) -> Self {
        let name = format!("gadgetry {} solve", env!("CARGO_PKG_VERSION"));
        Self {
            command: name.clone(),
            name,
            words: [launcher, &["solve".into(), "{}".into()]].concat(),
        }
    }

    /// The reply and the seconds it took. Fails only if the program cannot be run at all.
    pub(crate) fn run(&self, file: &Path, limits: &SearchLimits) -> Result<(Reply, f64)> {
        let run = self.try_run(file, limits, None, |_| {});
        let (reply, usage) = run.map_err(|cause| self.cannot_run(&cause))?;
        Ok((reply, usage.seconds))
    }

    /// As [`Self::run`], with all that the run used.
    pub(crate) fn measure(&self, file: &Path, limits: &SearchLimits) -> Result<(Reply, Usage)> {
        self.try_run(file, limits, None, reaping::start_apart)
            .map_err(|cause| self.cannot_run(&cause))
    }

    /// The reply, and the end of its standard error.
    pub(crate) fn run_and_listen(
        &self,
        file: &Path,
        limits: &SearchLimits,
    ) -> Result<(Reply, String)> {
        let listen = || {
            let stderr = tempfile::tempfile()?;
            Ok((
                self.try_run(file, limits, Some(&stderr), |_| {})?.0,
                complaint(stderr)?,
            ))
        };
        listen().map_err(|cause| self.cannot_run(&cause))
    }

    fn cannot_run(&self, cause: &io::Error) -> Error {
        Error::io(format!("cannot run `{}`: {cause}", self.command))
    }

    fn try_run(
        &self,
        file: &Path,
        limits: &SearchLimits,
        stderr: Option<&File>,
        prepare: fn(&mut Command),
    ) -> io::Result<(Reply, Usage)> {
        // An absolute path cannot be taken for a flag.
        let file = std::path::absolute(file)?;
        let argument = |word: &String| {
            word.strip_suffix("{}").map_or(word.into(), |flag| {
                OsString::from_iter([flag.as_ref(), file.as_os_str()])
            })
        };
        let mut output = tempfile::tempfile()?;
        let errors = match stderr {
            Some(file) => file.try_clone()?.into(),
            None => Stdio::null(),
        };
        let mut command = Command::new(&self.words[0]);
        command
            .args(self.words[1..].iter().map(argument))
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(errors);
        prepare(&mut command);
        let outputs = Vec::from_iter(stderr.into_iter().chain([&output]));
        let (ending, usage) = supervise(command, &outputs, limits)?;
        let reply = match ending {
            Ending::Exited(status) => {
                output.rewind()?;
                Reply::of(status, output)
            }
            Ending::Stopped(stop) => Reply::Stopped(stop),
            Ending::Flooded => Reply::Crashed("it floods its output".into()),
        };
        Ok((reply, usage))
    }
}

impl Reply {
    /// What a solver says by its exit code and its last `s` line.
    fn of(status: ExitStatus, output: File) -> Self {
        let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        let printed = lines.filter_map(|line| printed_answer(&line)).last();
        match (status.code(), printed) {
            (Some(code @ (10 | 20)), Some(answer)) if answer != (code == 10) => {
                Self::Crashed("its exit code contradicts its `s` line".into())
            }
            (Some(code @ (10 | 20)), _) => Self::Answer(code == 10),
            (Some(0), Some(answer)) => Self::Answer(answer),
            // CAQE gives up with 30.
            (Some(0 | 30), _) => Self::GaveUp,
            _ => Self::Crashed(status.to_string()),
        }
    }
}

/// How a program's run came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    Stopped(Stop),
    Flooded,
}

impl Ending {
    /// Whether the program died of SIGTERM or SIGHUP.
    fn is_by_request(self) -> bool {
        #[cfg(unix)]
        if let Self::Exited(status) = self {
            use rustix::process::Signal;
            let signal = std::os::unix::process::ExitStatusExt::signal(&status);
            return [Signal::TERM, Signal::HUP]
                .iter()
                .any(|request| Some(request.as_raw()) == signal);
        }
        false
    }
}

/// Waits for a program within the limits. `outputs` are the files that it writes to.
fn supervise(
    command: Command,
    outputs: &[&File],
    limits: &SearchLimits,
) -> io::Result<(Ending, Usage)> {
    let begun = Stopwatch::start();
    let budget = limits.start();
    let mut family = Family::spawn(command)?;
    let mut last_weighed = begun;
    let is_flooded = |file: &&File| file.metadata().is_ok_and(|about| about.len() > MOST_OUTPUT);
    loop {
        let has_exited = family.has_exited()?;
        let mut cut_short = match has_exited {
            true => None,
            false => budget.check().err().map(Ending::Stopped),
        };
        let is_running = !has_exited && cut_short.is_none();
        if outputs.iter().any(is_flooded) {
            cut_short = Some(Ending::Flooded);
        } else if is_running && last_weighed.elapsed() > Duration::from_millis(50) {
            last_weighed = Stopwatch::start();
            cut_short = family
                .outgrows(limits.memory)
                .then_some(Ending::Stopped(Stop::Memory));
        }
        if has_exited || cut_short.is_some() {
            let (status, usage) = family.finish(begun.seconds())?;
            let ending = cut_short.unwrap_or(Ending::Exited(status));
            if ending.is_by_request() {
                // A scheduler signals every process of a job. If our turn is next, this is no crash to record.
                std::thread::sleep(Duration::from_millis(500));
            }
            return Ok((ending, usage));
        }
        std::thread::sleep(
            (begun.elapsed() / 50).clamp(Duration::from_micros(200), Duration::from_millis(10)),
        );
    }
}

/// What a filter printed.
pub(crate) struct Filtered {
    pub ending: Ending,
    /// Empty unless it exited.
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub complaint: String,
}

/// Runs a shell command with `input` on its standard input. Fails only if the shell cannot be run.
pub(crate) fn filter(script: &str, input: &str, limits: &SearchLimits) -> io::Result<Filtered> {
    let [mut stdin, mut stdout, stderr] = [
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    ];
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let [shell, flag] = if cfg!(windows) {
        ["cmd", "/C"]
    } else {
        ["sh", "-c"]
    };
    let mut command = Command::new(shell);
    command
        .args([flag, script])
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let (ending, _) = supervise(command, &[&stdout, &stderr], limits)?;
    let mut filtered = Filtered {
        ending,
        output: Vec::new(),
        complaint: String::new(),
    };
    if let Ending::Exited(_) = ending {
        stdout.rewind()?;
        stdout.read_to_end(&mut filtered.output)?;
        filtered.complaint = complaint(stderr)?;
    }
    Ok(filtered)
}

fn complaint(mut stderr: File) -> io::Result<String> {
    const BYTES: u64 = 2000;
    let mut end = Vec::new();
    stderr.seek(io::SeekFrom::Start(
        stderr.metadata()?.len().saturating_sub(BYTES),
    ))?;
    stderr.read_to_end(&mut end)?;
    Ok(String::from_utf8_lossy(&end).into_owned())
}

fn printed_answer(line: &[u8]) -> Option<bool> {
    let words = str::from_utf8(line).ok()?.split_whitespace();
    match Vec::from_iter(words.take(3))[..] {
        ["s", "cnf", "1"] | ["s", "SATISFIABLE"] => Some(true),
        ["s", "cnf", "0"] | ["s", "UNSATISFIABLE"] => Some(false),
        _ => None,
    }
}
