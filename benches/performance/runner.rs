//! Runs one program at a time, and measures it from outside.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

#[derive(Clone)]
pub struct Run {
    /// `None` if the time ran out.
    pub answer: Option<bool>,
    pub succeeded: bool,
    pub seconds: f64,
    pub mebibytes: f64,
    pub out: String,
}

impl Run {
    pub fn time(&self) -> String {
        if self.answer.is_some() || self.succeeded {
            format!("{:.2}", self.seconds)
        } else {
            "–".to_owned()
        }
    }
}

pub struct Runner {
    folder: tempfile::TempDir,
}

/// The program that is measured. Cargo rebuilds the benchmark when the variable changes.
pub const GADGETRY: &str = match option_env!("GADGETRY_PROGRAM") {
    Some(other_build) => other_build,
    None => env!("CARGO_BIN_EXE_gadgetry"),
};

impl Runner {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Needs GNU `time` and `timeout`.
    pub fn run(&self, limit: f64, command: &[&str]) -> Run {
        let begun = Instant::now();
        let wrapper = [
            "-f",
            "%M",
            "-o",
            "peak",
            "timeout",
            "-s",
            "KILL",
            "--foreground",
            &limit.to_string(),
        ];
        let output = Command::new("time")
            .args(wrapper)
            .args(command)
            .current_dir(self.folder.path())
            .output()
            .expect("GNU time is installed");
        let seconds = begun.elapsed().as_secs_f64();
        let kibibytes: f64 = std::fs::read_to_string(self.path("peak"))
            .unwrap()
            .lines()
            .last()
            .unwrap()
            .parse()
            .unwrap();
        let out = String::from_utf8_lossy(&output.stdout).into_owned();
        let answer = match output.status.code() {
            Some(code @ (10 | 20)) => Some(code == 10),
            _ => out.contains("\"Or(").then(|| out.contains("Or(true)")),
        };
        Run {
            answer,
            succeeded: output.status.success(),
            seconds,
            mebibytes: kibibytes / 1024.0,
            out,
        }
    }

    pub fn gadgetry(&self, limit: f64, arguments: &str) -> Run {
        self.run(
            limit,
            &[GADGETRY]
                .into_iter()
                .chain(arguments.split_whitespace())
                .collect::<Vec<_>>(),
        )
    }

    pub fn compile(&self, arguments: &str) {
        assert!(
            self.gadgetry(600.0, &format!("compile {arguments}"))
                .succeeded,
            "compile {arguments}"
        );
    }
}

pub fn table(heading: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: String = rows
        .into_iter()
        .map(|row| format!("| {} |\n", row.join(" | ")))
        .collect();
    format!(
        "| {heading} |\n|{}\n{rows}",
        "---|".repeat(heading.split('|').count())
    )
}

macro_rules! row {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;
