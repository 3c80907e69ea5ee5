//! Arguments that several subcommands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::Console;
use super::invocation::flag_of;
use crate::output::{admit_file, note_standard_input};
use crate::{
    Error, ErrorKind, Formula, Gadgets, Input, InputLimits, Kind, Medium, Output, ReadSettings,
    Result, SearchLimits, Setting, Syntax, Target,
};

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits on input")]
pub(super) struct InputFlags {
    /// Largest input, after decompression
    #[arg(long, value_name = "MIB", default_value_t = InputLimits::default().bytes >> 20)]
    max_input: u64,
    /// Most vertices, variables or gates
    #[arg(long, value_name = "N", default_value_t = InputLimits::default().vertices)]
    max_vertices: usize,
    /// Deepest nesting of brackets
    #[arg(long, value_name = "N", default_value_t = InputLimits::default().nesting)]
    max_nesting: usize,
}

impl InputFlags {
    pub const FLAGS: &[&str] = &["max-input", "max-vertices", "max-nesting"];

    /// For an input that no other flag describes.
    pub fn settings(&self) -> ReadSettings {
        self.limits().into()
    }

    pub fn limits(&self) -> InputLimits {
        let mut limits = InputLimits::default();
        limits.bytes = self.max_input.saturating_mul(1 << 20);
        limits.vertices = self.max_vertices;
        limits.nesting = self.max_nesting;
        limits
    }
}

pub(super) fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name()))
        .try_map(|name| Kind::named(&name).ok_or("not a game"))
}

#[derive(Args, Clone)]
#[command(next_help_heading = "For a graph or a record that is not yet a game")]
pub(super) struct GraphFlags {
    /// The game to play on the graph
    #[arg(long, value_name = "GAME", value_parser = kind(), id = "game_kind")]
    game: Option<Kind>,
    /// One terminal of Hex, as the file names it
    #[arg(long, value_name = "VERTEX")]
    source: Option<String>,
    /// The other terminal
    #[arg(long, value_name = "VERTEX")]
    target: Option<String>,
    /// Where geography starts
    #[arg(long, value_name = "VERTEX")]
    start: Option<String>,
    /// In Go, a stone of the chain that the ladder hunts, such as D4 [default: the one with a triangle]
    #[arg(long, value_name = "POINT")]
    prey: Option<String>,
    /// In an SGF record, take the position after this many moves [default: the end of the main line]
    #[arg(long, value_name = "N")]
    after_move: Option<usize>,
    /// Whether the first row of an edge list is a heading
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// The input's format, where its content leaves a doubt (see `list`)
    #[arg(long, value_name = "FORMAT", value_enum, hide_possible_values = true)]
    input_format: Option<Syntax>,
}

impl GraphFlags {
    pub const FLAGS: &[&str] = &[
        "game",
        "source",
        "target",
        "start",
        "prey",
        "after-move",
        "header",
        "input-format",
    ];

    pub fn settings(&self, limits: &InputFlags) -> ReadSettings {
        let mut settings = limits.settings();
        settings.syntax = self.input_format;
        settings.game = self.game;
        settings.source = self.source.clone();
        settings.target = self.target.clone();
        settings.start = self.start.clone();
        settings.prey = self.prey.clone();
        settings.after_move = self.after_move;
        settings.header = self.header;
        settings
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".to_owned())
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits on search")]
pub(super) struct SearchFlags {
    /// Time for each search, after which it is undecided
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Memory for each search, after which it is undecided
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), default_value_t = (SearchLimits::default().memory >> 20) as u32)]
    pub memory: u32,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl SearchFlags {
    pub fn limits(&self, console: &Console) -> SearchLimits {
        let mut limits = SearchLimits::default();
        limits.time = self.timeout;
        limits.memory = (self.memory as usize) << 20;
        limits.threads = self.threads.map_or(limits.threads, usize::from);
        limits.interrupt = console.interrupt.clone();
        limits
    }
}

#[derive(Args, Clone)]
pub(super) struct PictureFile {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The kind of picture [default: by the output's extension, else svg]
    #[arg(long, value_enum)]
    format: Option<Medium>,
}

impl PictureFile {
    pub fn medium(&self) -> Result<Medium> {
        let path = self.output.as_deref();
        let medium = self.format.map_or_else(|| Medium::of_path(path), Ok);
        // This comes first, since no --format can mend a name that claims some other format.
        admit_file(path, &name_of(medium.clone().unwrap_or(Medium::Svg)))?;
        medium
    }
}

/// What a flag's value is called on the command line.
pub(super) fn name_of(value: impl clap::ValueEnum) -> String {
    value
        .to_possible_value()
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}

/// Where one input comes from.
pub(super) enum Origin {
    Path(PathBuf),
    Expression(String),
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) if path == Path::new("-") => "<stdin>".to_owned(),
            Self::Path(path) => path.display().to_string(),
            Self::Expression(_) => "<expression>".to_owned(),
        }
    }

    pub fn text(&self, reading: &ReadSettings) -> Result<String> {
        match self {
            Self::Expression(text) => Ok(text.clone()),
            Self::Path(path) if path == Path::new("-") => {
                note_standard_input();
                crate::read_text_from(std::io::stdin().lock(), &self.name(), &reading.limits)
            }
            Self::Path(path) => crate::read_text(path, &reading.limits),
        }
    }

    pub fn read(&self, reading: &ReadSettings, console: &Console) -> Result<Input> {
        self.parse(&self.text(reading)?, reading, console)
    }

    pub fn read_formula(&self, reading: &ReadSettings, console: &Console) -> Result<Formula> {
        self.parse_formula(&self.text(reading)?, reading, console)
    }

    /// Where only a formula will do, no flag that makes a graph into a game can help.
    pub fn parse_formula(
        &self,
        text: &str,
        reading: &ReadSettings,
        console: &Console,
    ) -> Result<Formula> {
        let is_for_graphs = |setting| GraphFlags::FLAGS.contains(&flag_of(setting).as_str());
        let input = self.parse(text, reading, console).map_err(|error| {
            let advice = error.advice();
            let lacks_a_graph_setting =
                error.kind() == ErrorKind::Settings && advice.iter().copied().any(is_for_graphs);
            if lacks_a_graph_setting || advice.contains(&Setting::InputFormat) {
                error.with_cause("this is a graph, but a formula is needed here")
            } else {
                error.advising_only(|setting| !is_for_graphs(setting))
            }
        });
        input?.into_formula()
    }

    /// Prints any warnings.
    pub fn parse(&self, text: &str, reading: &ReadSettings, console: &Console) -> Result<Input> {
        let input = Input::parse(text, &self.name(), reading)?;
        for warning in input.warnings() {
            console.warn(warning);
        }
        Ok(input)
    }
}

#[derive(Args, Clone)]
#[group(required = true, multiple = false)]
pub(super) struct OneInput {
    /// A file, or - for standard input
    input: Option<PathBuf>,
    /// A formula, such as 'forall x exists y: x <-> y'
    #[arg(short, long, value_name = "FORMULA", allow_hyphen_values = true)]
    expression: Option<String>,
}

impl OneInput {
    pub fn origin(&self) -> Origin {
        match &self.expression {
            Some(text) => Origin::Expression(text.clone()),
            None => Origin::Path(self.input.clone().unwrap_or_default()),
        }
    }
}

/// The name of a target, or one of `others`.
pub(super) fn target_names(others: &[&'static str]) -> PossibleValuesParser {
    PossibleValuesParser::new(
        Target::ALL
            .iter()
            .map(|target| target.name())
            .chain(others.iter().copied()),
    )
}

pub(super) fn target() -> impl TypedValueParser<Value = Target> {
    target_names(&[]).try_map(|name| Target::named(&name).ok_or("not a target"))
}

/// A game, or with `also_formulas` a format of formulas too.
pub(super) fn output(also_formulas: bool) -> impl TypedValueParser<Value = Output> {
    let outputs = Output::all()
        .into_iter()
        .filter(|output| also_formulas || output.kind().is_some());
    PossibleValuesParser::new(outputs.map(Output::name))
        .try_map(|name| Output::named(&name).ok_or("not an output"))
}

/// Reads a gadget file, whose game must be each that `--to` names.
pub(super) fn gadgets_for(
    path: &Path,
    to: &[impl ToString],
    limits: &InputLimits,
) -> Result<Gadgets> {
    let gadgets = Gadgets::read(path, limits)?;
    let made = gadgets.target();
    match to
        .iter()
        .map(ToString::to_string)
        .find(|name| name != made.name())
    {
        Some(other) => Err(
            Error::new(format!("these gadgets make {made}, not {other}")).in_file(path.display()),
        ),
        None => Ok(gadgets),
    }
}
