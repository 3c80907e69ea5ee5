//! Benzene's solver, asked by the Go Text Protocol. `BENZENE_PROGRAM` gives the path of its `mohex`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

pub struct Benzene {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Benzene {
    /// `None` unless the environment names the program.
    pub fn start() -> Option<Self> {
        let mut child = Command::new(std::env::var_os("BENZENE_PROGRAM")?)
            .args(["--quiet", "--use-logfile=false"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("BENZENE_PROGRAM names a program");
        let replies = BufReader::new(child.stdout.take().unwrap());
        Some(Self { child, replies })
    }

    fn ask(&mut self, command: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{command}").unwrap();
        let lines = (&mut self.replies).lines().map(Result::unwrap);
        let reply: String = lines.take_while(|line| !line.is_empty()).collect();
        let answer = reply.strip_prefix('=');
        let answer = answer.unwrap_or_else(|| panic!("Benzene refuses `{command}`: {reply}"));
        answer.trim().to_owned()
    }

    /// Whether Black, who is our Blue and moves first, wins after the moves, and the seconds of the search alone.
    pub fn solve(&mut self, side: usize, moves: &[String], limit: f64) -> Option<(bool, f64)> {
        let colour = |number: usize| ["b", "w"][number % 2];
        self.ask(&format!("boardsize {side} {side}"));
        self.ask("clear_board");
        self.ask("dfpn-clear-tt");
        self.ask(&format!("param_dfpn timelimit {limit}"));
        for (number, cell) in moves.iter().enumerate() {
            self.ask(&format!("play {} {cell}", colour(number)));
        }
        let begun = Instant::now();
        let winner = self.ask(&format!("dfpn-solve-state {}", colour(moves.len())));
        (winner != "empty").then(|| (winner == "black", begun.elapsed().as_secs_f64()))
    }
}

impl Drop for Benzene {
    fn drop(&mut self) {
        // It ends when its input does, which `wait` closes.
        self.child.wait().ok();
    }
}
