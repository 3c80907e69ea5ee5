//! GNU Go as a peer, over the Go Text Protocol.
//!
//! It needs only the standard library, so a file in `tests/` can include it by its path.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

/// What GNU Go makes of a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Escapes,
    Captured,
    /// It is captured if the hunter wins a ko.
    Ko,
}

/// A running GNU Go. Points are `[x, y]` from the top left, and the side is at most 19.
pub(crate) struct GnuGo {
    child: Child,
    answers: BufReader<ChildStdout>,
}

/// The protocol's name for a point.
pub(crate) fn vertex(size: u32, [x, y]: [u32; 2]) -> String {
    let column = ('A'..='Z').filter(|&letter| letter != 'I').nth(x as usize);
    format!("{}{}", column.unwrap(), size - y)
}

impl GnuGo {
    pub fn start() -> Self {
        // Debian puts it in a folder that is not on root's path.
        let installed = Some("/usr/games/gnugo").filter(|path| Path::new(path).exists());
        let mut child = Command::new(installed.unwrap_or("gnugo"))
            .args(["--mode", "gtp"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("gnugo is installed");
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self { child, answers }
    }

    /// The answer to one command, or the words with which it was refused.
    pub fn try_ask(&mut self, command: &str) -> Result<String, String> {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(format!("{command}\n").as_bytes()).unwrap();
        let mut answer = String::new();
        while !answer.ends_with("\n\n") {
            let read = self.answers.read_line(&mut answer).unwrap();
            assert!(read > 0, "gnugo ended at `{command}`");
        }
        let words = answer[1..].trim().to_owned();
        if answer.starts_with('=') {
            Ok(words)
        } else {
            Err(words)
        }
    }

    pub fn ask(&mut self, command: &str) -> String {
        let answer = self.try_ask(command);
        answer.unwrap_or_else(|words| panic!("gnugo refuses `{command}`: {words}"))
    }

    /// Every chain must have a liberty, so that no stone is captured on the way.
    pub fn set_up(&mut self, size: u32, black: &[[u32; 2]], white: &[[u32; 2]]) {
        self.ask(&format!("boardsize {size}"));
        self.ask("clear_board");
        for (colour, stones) in [("black", black), ("white", white)] {
            for &stone in stones {
                self.ask(&format!("play {colour} {}", vertex(size, stone)));
            }
        }
    }

    pub fn size(&mut self) -> u32 {
        self.ask("query_boardsize").parse().unwrap()
    }

    /// The stones of `black` or `white`, row by row.
    pub fn stones(&mut self, colour: &str) -> Vec<[u32; 2]> {
        let (size, listed) = (self.size(), self.ask(&format!("list_stones {colour}")));
        let names: Vec<&str> = listed.split_whitespace().collect();
        let points = (0..size).flat_map(|y| (0..size).map(move |x| [x, y]));
        let is_listed = |&point: &[u32; 2]| names.contains(&vertex(size, point).as_str());
        points.filter(is_listed).collect()
    }

    /// The chain at `prey` must have two liberties.
    pub fn ladder_attack(&mut self, prey: [u32; 2]) -> Reading {
        let prey = vertex(self.size(), prey);
        let answer = self.ask(&format!("ladder_attack {prey}"));
        match answer.split_whitespace().next() {
            Some("0") => Reading::Escapes,
            Some("1") => Reading::Captured,
            Some("2" | "3") => Reading::Ko,
            _ => panic!("gnugo reads the ladder as `{answer}`"),
        }
    }
}

impl Drop for GnuGo {
    fn drop(&mut self) {
        // It ends when its input does, and waiting closes that.
        _ = self.child.wait();
    }
}
