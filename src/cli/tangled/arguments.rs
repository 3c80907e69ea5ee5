//! Arguments that the subcommands of `tangled` share.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::cli::arguments::{InputFlags, Origin, SearchFlags};
use crate::cli::console::Console;
use crate::files::{ReadSettings, Syntax};
use crate::games::tangled::{Adjudicator, Anneal, Board, Schedule, State, Variant};

#[derive(Args)]
pub(super) struct BoardFlags {
    /// k2, p3, k3, diamond, k4, hexagon, barbell, prism, moser, petersen, or a graph's file
    #[arg(long, value_name = "NAME|FILE")]
    board: PathBuf,
    /// Whether the players claim their vertices
    #[arg(long, value_enum, default_value = "free")]
    pub variant: Variant,
    /// Red's vertex in the fixed variant [default: the board's own, or a file's first]
    #[arg(long, value_name = "VERTEX", requires = "blue")]
    red: Option<String>,
    /// Blue's vertex in the fixed variant [default: the board's own, or a file's last]
    #[arg(long, value_name = "VERTEX", requires = "red")]
    blue: Option<String>,
    /// Whether the first row of an edge list is a heading
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true, help_heading = "For a board's file")]
    header: Option<bool>,
    /// The file's format, where its content leaves a doubt (see `list`)
    #[arg(
        long,
        value_name = "FORMAT",
        value_enum,
        hide_possible_values = true,
        help_heading = "For a board's file"
    )]
    input_format: Option<Syntax>,
    #[command(flatten)]
    limits: InputFlags,
}

impl BoardFlags {
    pub fn reading(&self, console: &Console) -> ReadSettings {
        let mut reading = self.limits.options(console).reading;
        (reading.details.header, reading.syntax) = (self.header, self.input_format);
        reading
    }

    pub fn board(&self, console: &Console) -> Result<Board> {
        let (origin, reading) = (Origin::Path(self.board.clone()), self.reading(console));
        let mut board = match Board::named(&origin.name()) {
            Some(board) => {
                console.refuse_flags(
                    &["header", "input-format"],
                    "is for a board's file, and this board is built in",
                )?;
                board
            }
            None if self.board != Path::new("-") && !self.board.exists() => {
                let names = Board::names().join(", ");
                return Err(Error::new(format!(
                    "`{}` is neither a file nor one of the boards {names}",
                    origin.name()
                )));
            }
            None => {
                let (board, warnings) =
                    Board::parse(&origin.text(&reading)?, &origin.name(), &reading)?;
                warnings.iter().for_each(|warning| console.warn(warning));
                board
            }
        };
        if let (Some(red), Some(blue)) = (&self.red, &self.blue) {
            board.pair = [board.vertex(red)?, board.vertex(blue)?];
            if self.variant != Variant::Fixed || red == blue {
                return Err(Error::new(
                    "--red and --blue name two different vertices, for --variant fixed",
                ));
            }
        }
        Ok(board)
    }

    pub fn finished(&self, state: &str, board: &Board) -> Result<(State, [usize; 2])> {
        let state = State::parse(state, board, self.variant)?;
        state.require_finished(board).map(|pair| (state, pair))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Method {
    /// Evolve the quantum state
    #[value(aliases = ["schroedinger", "schrödinger"])]
    Schrodinger,
    /// Simulated annealing
    #[value(aliases = ["sa", "simulated-annealing"])]
    Annealing,
}

fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from {least} to {most}"))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Scoring")]
pub(super) struct Scoring {
    /// How a finished state is scored
    #[arg(long, value_enum, default_value = "schrodinger")]
    pub adjudicator: Method,
    /// A score no farther than this from 0 is a draw [default: the board's own, or 0.5]
    #[arg(long, value_name = "SCORE", value_parser = within(0.0, 1000.0))]
    epsilon: Option<f64>,
    /// The length of the quantum anneal, in nanoseconds [default: the board's own, or 40]
    #[arg(long, visible_alias = "anneal-time", value_name = "NS", value_parser = within(1e-6, 1e9))]
    time: Option<f64>,
    /// The quantum anneal's schedule: rows of s, A and B, in GHz
    #[arg(long, value_name = "FILE.csv")]
    schedule: Option<PathBuf>,
    /// Runs of simulated annealing [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    reads: Option<u64>,
    /// The seed of simulated annealing [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    search: SearchFlags,
}

impl Scoring {
    pub const FLAGS: &[&str] = &[
        "adjudicator",
        "epsilon",
        "time",
        "schedule",
        "reads",
        "seed",
    ];

    /// With the chosen threshold and time.
    pub fn board(&self, flags: &BoardFlags, console: &Console) -> Result<Board> {
        let board = flags.board(console)?;
        Ok(Board {
            epsilon: self.epsilon.unwrap_or(board.epsilon),
            nanoseconds: self.time.unwrap_or(board.nanoseconds),
            ..board
        })
    }

    pub fn budget(&self, flags: &BoardFlags, console: &Console) -> Budget {
        self.search
            .apply(flags.limits.options(console))
            .limits
            .start()
    }

    pub fn both(
        &self,
        board: &Board,
        flags: &BoardFlags,
        console: &Console,
    ) -> Result<[Adjudicator; 2]> {
        let reading = &flags.reading(console);
        let read = |origin: Origin| {
            Schedule::parse(&origin.text(reading)?).map_err(|error| error.in_file(origin.name()))
        };
        let schedule = self
            .schedule
            .clone()
            .map(Origin::Path)
            .map(read)
            .transpose()?
            .unwrap_or_default();
        if !schedule.begins_with_a() {
            console.note(
                "warning",
                "an anneal begins with A well above B, but this one does not; are A and B swapped?",
            );
        }
        let (reads, seed) = (self.reads.unwrap_or(10_000), self.seed.unwrap_or(1));
        Ok([
            Adjudicator::Schrodinger(Anneal {
                nanoseconds: board.nanoseconds,
                schedule,
            }),
            Adjudicator::Annealing { reads, seed },
        ])
    }

    /// A flag of the other adjudicator would change nothing, which its user should know.
    pub fn chosen(
        &self,
        board: &Board,
        flags: &BoardFlags,
        console: &Console,
    ) -> Result<Adjudicator> {
        let [quantum, classical] = self.both(board, flags, console)?;
        let (chosen, idle) = match self.adjudicator {
            Method::Schrodinger => (
                quantum,
                (self.reads.or(self.seed).is_some())
                    .then_some("--reads and --seed are for --adjudicator annealing"),
            ),
            Method::Annealing => (
                classical,
                (self.time.is_some() || self.schedule.is_some())
                    .then_some("--time and --schedule are for --adjudicator schrodinger"),
            ),
        };
        idle.inspect(|idle| console.note("warning", idle));
        Ok(chosen)
    }
}
