//! Runs the `gadgetry` program as a user would.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::path::{Path, PathBuf};
use std::process::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gadgetry");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:?}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "no `{words}` in {self:?}"
        );
        self
    }
}

/// A scratch folder to run commands in. `$ROOT` is the project, and `gadgetry` is on the path.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn sh(&self, script: &str) -> Run {
        let path = format!(
            "{}:{}",
            Path::new(PROGRAM).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-c", script])
            .current_dir(self.0.path())
            .env("PATH", path)
            .env("ROOT", ROOT)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.sh(&format!("gadgetry {arguments}"))
    }

    /// Runs each `$` line in the `console` blocks of a page, which must print the lines below it. `…` is any text.
    pub fn follow(&self, page: &str) {
        self.sh("cp -R \"$ROOT/examples\" .").exits(0);
        let text = manual_page(page);
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|block| block.split("```").next().unwrap());
        let steps: Vec<&str> = blocks
            .flat_map(|block| block.split("\n$ ").skip(1))
            .collect();
        assert!(!steps.is_empty());
        for step in steps {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            let run = self.sh(command);
            assert!(run.code != 2 && run.code != 127, "{command}: {run:?}");
            let mut rest = run.out.as_str();
            for words in expected.split(['\n', '…']).map(str::trim) {
                rest = rest
                    .split_once(words)
                    .unwrap_or_else(|| panic!("`{command}` does not print `{words}`: {run:?}"))
                    .1;
            }
        }
    }
}

/// Needs Linux.
pub fn is_running(process: &str) -> bool {
    std::fs::read(format!("/proc/{}/cmdline", process.trim()))
        .is_ok_and(|command| !command.is_empty())
}

pub fn manual_page(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/docs/{name}.md")).unwrap()
}

/// A Hex position on the usual board, as JSON. Cells are named like `b3`, and Blue joins row 1 to the last.
pub fn board(side: usize, blue: &str, red: &str, to_move: &str) -> String {
    let cell = |name: &str| {
        (name[1..].parse::<usize>().unwrap() - 1) * side + usize::from(name.as_bytes()[0] - b'a')
    };
    let (source, target) = (side * side, side * side + 1);
    let mut edges: Vec<_> = (0..side)
        .flat_map(|column| [[source, column], [target, source - side + column]])
        .collect();
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let around = [
            (row, column + 1),
            (row + 1, column),
            (row + 1, column.wrapping_sub(1)),
        ];
        edges.extend(
            around
                .into_iter()
                .filter(|&(r, c)| r < side && c < side)
                .map(|(r, c)| [row * side + column, r * side + c]),
        );
    }
    let [blue, red] =
        [blue, red].map(|names| names.split_whitespace().map(cell).collect::<Vec<_>>());
    let (vertices, format) = (target + 1, 1);
    serde_json::json!({"format": format, "num_vertices": vertices, "edges": edges, "source": source, "target": target, "blue": blue, "red": red, "to_move": to_move}).to_string()
}

/// The rows of a table in the shared data, without its heading.
pub fn shared_table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{ROOT}/../shared/{name}"))
        .expect("the shared data lies beside the project");
    text.lines()
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect()
}
