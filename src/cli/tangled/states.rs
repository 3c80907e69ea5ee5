//! `gadgetry tangled states`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::arguments::{BoardFlags, Scoring};
use super::{Outcome, decimal};
use crate::Error;
use crate::cli::console::{Console, Failure, Status};
use crate::output::{admit_file, counted, printable};
use crate::tangled::{
    self, Board, Counts, ListSettings, Listing, Position, Row, Variant, Verdict, Winner,
};

const MOST_AUTOMORPHISMS_SHOWN: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    Text,
    Csv,
    Json,
}

/// List a board's terminal states up to symmetry, with their scores and winners
#[derive(Args)]
pub(super) struct Arguments {
    /// Only give the automorphisms and count the states
    #[arg(long, conflicts_with_all = ["all", "compare"])]
    count: bool,
    /// List every terminal state, not one of each orbit
    #[arg(long)]
    all: bool,
    /// List the states whose winner differs between Schrödinger evolution and simulated annealing
    #[arg(long, conflicts_with = "adjudicator")]
    compare: bool,
    /// The table's form [default: by the output's extension, else text]
    #[arg(long, value_enum, group = "layout")]
    format: Option<Layout>,
    /// The same as --format json: one object to a line
    #[arg(long, group = "layout")]
    json: bool,
    /// The same as --format csv
    #[arg(long, group = "layout")]
    csv: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: BoardFlags,
    #[command(flatten)]
    scoring: Scoring,
}

impl Layout {
    /// By the extension, under any `.gz` or `.xz`.
    fn of_path(path: &Path) -> Self {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let unpacked = name
            .strip_suffix(".gz")
            .or(name.strip_suffix(".xz"))
            .unwrap_or(&name);
        match Path::new(unpacked)
            .extension()
            .and_then(|extension| extension.to_str())
        {
            Some("csv") => Self::Csv,
            Some("json" | "jsonl" | "ndjson") => Self::Json,
            _ => Self::Text,
        }
    }

    fn file_format(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Json => "json lines",
        }
    }
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Outcome {
        console.invocation.is_json |= self.format == Some(Layout::Json);
        if self.count {
            self.count(console)?;
        } else {
            self.list(console)?;
        }
        Ok(Status::Holds)
    }

    fn layout(&self) -> Layout {
        match self.format {
            Some(layout) => layout,
            None if self.json => Layout::Json,
            None if self.csv => Layout::Csv,
            None => self.output.as_deref().map_or(Layout::Text, Layout::of_path),
        }
    }

    fn count(&self, console: &mut Console) -> Result<(), Failure> {
        if let Some(flag) = console.invocation.first_changed(Scoring::FLAGS) {
            let warning = format!("--{flag} is for scoring, and --count scores nothing");
            console.note("warning", warning);
        }
        let board = self.flags.board(console)?;
        let path = self.output.as_deref();
        admit_file(path, self.layout().file_format())?;
        let counts = tangled::count(&board, self.flags.variant, &self.scoring.limits(console))?;
        console.emit(path, |out| self.write_counts(&board, &counts, out))
    }

    fn list(&self, console: &mut Console) -> Result<(), Failure> {
        let board = self.flags.board(console)?;
        let mut settings = ListSettings::default();
        settings.scoring = if self.compare {
            self.scoring.for_both(&self.flags, console)?
        } else {
            self.scoring.settings(&self.flags, console)?
        };
        settings.all = self.all;
        settings.compare = self.compare;
        let path = self.output.as_deref();
        admit_file(path, self.layout().file_format())?;
        let list = || tangled::list(&board, self.flags.variant, &settings);
        let listing = console.while_spinning("annealing", list)?;

        let mut tally = Tally::default();
        let written = console.emit(path, |out| {
            self.write_listing(&board, &listing, &mut tally, out)
        });
        if let Err(failure) = written {
            return Err(listing
                .stopped()
                .map_or(failure, |stop| Error::from(stop).into()));
        }
        if tally.too_close > 0 && self.layout() != Layout::Text {
            let states = counted(tally.too_close, "state");
            console.note(
                "warning",
                format!("too near the draw threshold to call: {states}"),
            );
        }
        Ok(())
    }

    fn write_counts(&self, board: &Board, counts: &Counts, out: &mut dyn Write) -> io::Result<()> {
        let Counts {
            terminal, unique, ..
        } = counts;
        let order = counts.automorphisms.len();
        match self.layout() {
            Layout::Csv => writeln!(
                out,
                "automorphisms,terminal,unique\n{order},{terminal},{unique}"
            ),
            Layout::Json => {
                let lists = json!({
                    "vertices": board.labels(),
                    "edges": board.edges(),
                    "permutations": counts.automorphisms,
                });
                // By hand, since the counts can pass 64 bits.
                let numbers =
                    format!(r#""automorphisms":{order},"terminal":{terminal},"unique":{unique}"#);
                writeln!(out, "{{{numbers},{}", &lists.to_string()[1..])
            }
            Layout::Text => {
                writeln!(
                    out,
                    "{}",
                    printable(&describe_board(board, self.flags.variant))
                )?;
                writeln!(out, "{}", printable(&describe_symmetry(board, counts)))?;
                writeln!(out, "{terminal} terminal states, {unique} unique")
            }
        }
    }

    fn write_listing(
        &self,
        board: &Board,
        listing: &Listing,
        tally: &mut Tally,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let layout = self.layout();
        match layout {
            Layout::Json => {}
            Layout::Csv => writeln!(out, "{}", self.csv_heading())?,
            Layout::Text => {
                self.write_counts(board, &listing.counts(), out)?;
                let method = listing.method();
                writeln!(out, "By {method}. A draw is within ±{}.", listing.epsilon())?;
                writeln!(out, "{}", self.text_heading(board))?;
            }
        }
        for row in listing.rows() {
            let row = row.map_err(io::Error::other)?;
            tally.add(&row);
            let line = match layout {
                Layout::Json => serde_json::to_string(&row)?,
                Layout::Csv => csv_line(&row),
                Layout::Text => text_line(&row),
            };
            writeln!(out, "{line}")?;
        }
        if layout == Layout::Text {
            writeln!(out, "{}", self.summary(tally, listing))?;
        }
        Ok(())
    }

    fn csv_heading(&self) -> String {
        let mut heading = "state,orbit,score,winner,error,too_close".to_owned();
        if self.compare {
            heading += ",annealing_score,annealing_winner,annealing_error,annealing_too_close";
        }
        heading
    }

    fn text_heading(&self, board: &Board) -> String {
        let width = Position::start(board, self.flags.variant).to_string().len();
        let verdicts = if self.compare {
            "     quantum  winner   annealing  winner"
        } else {
            "       score  winner"
        };
        format!("  {:width$}  orbit{verdicts}", "state")
    }

    fn summary(&self, tally: &Tally, listing: &Listing) -> String {
        let Tally {
            red,
            blue,
            draw,
            too_close,
        } = *tally;
        let mut summary = if self.compare {
            format!("They disagree on {}.", counted(red + blue + draw, "state"))
        } else {
            let anneals = counted(listing.anneals(), "anneal");
            format!("{red} red, {blue} blue, {draw} draw, from {anneals}.")
        };
        if too_close > 0 {
            summary += &format!(" {too_close} marked ? are too close to call.");
        }
        summary
    }
}

/// The rows that have been written.
#[derive(Default)]
struct Tally {
    red: usize,
    blue: usize,
    draw: usize,
    too_close: usize,
}

impl Tally {
    fn add(&mut self, row: &Row) {
        match row.verdict.winner {
            Winner::Red => self.red += 1,
            Winner::Blue => self.blue += 1,
            _ => self.draw += 1,
        }
        self.too_close += usize::from(verdicts(row).any(Verdict::is_too_close));
    }
}

fn verdicts(row: &Row) -> impl Iterator<Item = &Verdict> {
    std::iter::once(&row.verdict).chain(&row.annealing)
}

fn csv_line(row: &Row) -> String {
    let mut line = format!("\"{}\",{}", row.position, row.orbit);
    for verdict in verdicts(row) {
        let [score, error] = [verdict.score, verdict.error].map(decimal);
        line += &format!(
            ",{score},{},{error},{}",
            verdict.winner,
            verdict.is_too_close()
        );
    }
    line
}

fn text_line(row: &Row) -> String {
    let mut line = format!("  {}  {:5}", row.position, row.orbit);
    for verdict in verdicts(row) {
        let doubt = if verdict.is_too_close() { "?" } else { "" };
        let winner = format!("{}{doubt}", verdict.winner);
        line += &format!("{:>12}  {winner:6}", decimal(verdict.score));
    }
    line.trim_end().to_owned()
}

fn describe_board(board: &Board, variant: Variant) -> String {
    let vertices = board.labels().join(" ");
    let edges = (0..board.edges().len())
        .map(|edge| board.edge_name(edge))
        .join(" ");
    let mut line = format!("{}: vertices {vertices}; edges {edges}", board.name());
    if variant == Variant::Fixed {
        let [red, blue] = board.fixed_vertices().map(|vertex| &board.labels()[vertex]);
        line += &format!("; red owns {red} and blue {blue}");
    }
    line
}

fn describe_symmetry(board: &Board, counts: &Counts) -> String {
    let order = counts.automorphisms.len();
    let mut line = format!(
        "{}, as images of the vertices:",
        counted(order, "automorphism")
    );
    for images in counts.automorphisms.iter().take(MOST_AUTOMORPHISMS_SHOWN) {
        let mut labels = images.iter().map(|&vertex| &board.labels()[vertex]);
        line += &format!(" ({})", labels.join(" "));
    }
    if order > MOST_AUTOMORPHISMS_SHOWN {
        line += " …";
    }
    line
}
