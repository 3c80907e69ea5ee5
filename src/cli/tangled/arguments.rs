//! Arguments that the subcommands of `tangled` share.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use crate::cli::arguments::{InputFlags, Origin, SearchFlags};
use crate::cli::console::Console;
use crate::tangled::{Adjudicator, Board, Position, Schedule, ScoreSettings, Variant};
use crate::{Error, ReadSettings, SearchLimits, Syntax};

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
    pub fn reading(&self) -> ReadSettings {
        let mut reading = self.limits.settings();
        (reading.header, reading.syntax) = (self.header, self.input_format);
        reading
    }

    fn named_or_read(&self, console: &Console) -> Result<Board, Error> {
        let origin = Origin::Path(self.board.clone());
        let name = origin.name();
        if let Some(board) = Board::named(&name) {
            let why = "is for a board's file, and this board is built in";
            console.refuse_flags(&["header", "input-format"], why)?;
            return Ok(board);
        }
        if self.board != Path::new("-") && !self.board.exists() {
            let names = Board::names().join(", ");
            let cause = format!("`{name}` is neither a file nor one of the boards {names}");
            return Err(Error::new(cause));
        }
        let reading = self.reading();
        let (board, warnings) = Board::parse(&origin.text(&reading)?, &name, &reading)?;
        for warning in &warnings {
            console.warn(warning);
        }
        Ok(board)
    }

    pub fn board(&self, console: &Console) -> Result<Board, Error> {
        let board = self.named_or_read(console)?;
        let (Some(red), Some(blue)) = (&self.red, &self.blue) else {
            return Ok(board);
        };
        let red = board.vertex(red)?;
        let blue = board.vertex(blue)?;
        if self.variant != Variant::Fixed || red == blue {
            let cause = "--red and --blue name two different vertices, for --variant fixed";
            return Err(Error::new(cause));
        }
        board.with_fixed_vertices(red, blue)
    }

    pub fn position(&self, board: &Board, entries: &str) -> Result<Position, Error> {
        Position::parse(board, self.variant, entries)
    }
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
    adjudicator: Adjudicator,
    /// A score no farther than this from 0 is a draw [default: the board's own, or 0.5]
    #[arg(long, value_name = "SCORE", value_parser = within(0.0, 1000.0))]
    pub epsilon: Option<f64>,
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

    pub fn limits(&self, console: &Console) -> SearchLimits {
        self.search.limits(console)
    }

    /// For a job that may use both adjudicators.
    pub fn for_both(&self, flags: &BoardFlags, console: &Console) -> Result<ScoreSettings, Error> {
        let mut settings = ScoreSettings::default();
        settings.adjudicator = self.adjudicator;
        settings.epsilon = self.epsilon;
        settings.nanoseconds = self.time;
        settings.reads = self.reads.unwrap_or(settings.reads);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.limits = self.limits(console);
        if let Some(path) = &self.schedule {
            let origin = Origin::Path(path.clone());
            let schedule = Schedule::parse(&origin.text(&flags.reading())?);
            settings.schedule = schedule.map_err(|error| error.in_file(origin.name()))?;
        }
        if !settings.schedule.begins_with_a() {
            console.note(
                "warning",
                "an anneal begins with A well above B, but this one does not; are A and B swapped?",
            );
        }
        Ok(settings)
    }

    /// A flag of the other adjudicator would change nothing, which its user should know.
    pub fn settings(&self, flags: &BoardFlags, console: &Console) -> Result<ScoreSettings, Error> {
        let settings = self.for_both(flags, console)?;
        let warning = match self.adjudicator {
            Adjudicator::Schrodinger if self.reads.is_some() || self.seed.is_some() => {
                "--reads and --seed are for --adjudicator annealing"
            }
            Adjudicator::Annealing if self.time.is_some() || self.schedule.is_some() => {
                "--time and --schedule are for --adjudicator schrodinger"
            }
            _ => return Ok(settings),
        };
        console.note("warning", warning);
        Ok(settings)
    }
}
