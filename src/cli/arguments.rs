//! Arguments that several subcommands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::Console;
use super::invocation::flag_of;
use crate::api::Input;
use crate::base::budget::SearchLimits;
use crate::base::error::Result;
use crate::base::input::source::{self, InputLimits};
use crate::base::output::{admit_file, note_standard_input};
use crate::files as format;
use crate::files::{GameDetails, ReadSettings, Syntax};
use crate::formula::Formula;
use crate::game::Kind;
use crate::game::picture::Medium;
use crate::options::Options;
use crate::reductions::Target;
use crate::reductions::gadgets::Gadgets;
use crate::{ErrorKind, Setting};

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

    pub fn limits(&self) -> InputLimits {
        let mut limits = InputLimits::default();
        limits.bytes = self.max_input.saturating_mul(1 << 20);
        limits.vertices = self.max_vertices;
        limits.nesting = self.max_nesting;
        limits
    }

    pub fn options(&self, console: &Console) -> Options {
        Options::default()
            .with_interrupt(console.interrupt.clone())
            .with_max_input_mib(self.max_input)
            .with_max_vertices(self.max_vertices)
            .with_max_nesting(self.max_nesting)
    }
}

pub(super) fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.map(Kind::name))
        .try_map(|name| Kind::named(&name).ok_or("not a game"))
}

#[derive(Args, Clone)]
#[command(next_help_heading = "For a graph that is not yet a game")]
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
        "header",
        "input-format",
    ];

    pub fn apply(&self, mut options: Options) -> Options {
        let Self {
            game,
            source,
            target,
            start,
            header,
            input_format,
        } = self.clone();
        (options.reading.details, options.reading.syntax) = (
            GameDetails {
                game,
                source,
                target,
                start,
                header,
                ..GameDetails::default()
            },
            input_format,
        );
        options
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

    pub fn apply(&self, options: Options) -> Options {
        let mut options = options.with_memory_mib(self.memory as usize);
        options.limits.time = self.timeout;
        options.limits.threads = self.threads.map_or(options.limits.threads, usize::from);
        options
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
                source::read_text(std::io::stdin().lock(), &reading.limits)
                    .map_err(|error| error.in_file(self.name()))
            }
            Self::Path(path) => source::read_file(path, &reading.limits),
        }
    }

    pub fn read(&self, options: &Options, console: &Console) -> Result<Input> {
        self.parse(&self.text(&options.reading)?, options, console)
    }

    /// A formula or a game, unless there are gadgets, which take only a formula.
    pub fn read_for(
        &self,
        has_gadgets: bool,
        options: &Options,
        console: &Console,
    ) -> Result<Input> {
        if !has_gadgets {
            return self.read(options, console);
        }
        let contents = format::Contents::Formula(self.read_formula(options, console)?);
        Ok(Input {
            parsed: format::Parsed {
                contents,
                warnings: Vec::new(),
            },
            name: self.name(),
        })
    }

    pub fn read_formula(&self, options: &Options, console: &Console) -> Result<Formula> {
        self.parse_formula(&self.text(&options.reading)?, options, console)
    }

    /// Where only a formula will do, no flag that makes a graph into a game can help.
    pub fn parse_formula(
        &self,
        text: &str,
        options: &Options,
        console: &Console,
    ) -> Result<Formula> {
        let is_for_graphs = |setting| GraphFlags::FLAGS.contains(&flag_of(setting).as_str());
        let input = self.parse(text, options, console).map_err(|error| {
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
    pub fn parse(&self, text: &str, options: &Options, console: &Console) -> Result<Input> {
        let name = self.name();
        let parsed = format::parse(text, Path::new(&name), &options.reading)?;
        parsed
            .warnings
            .iter()
            .for_each(|warning| console.warn(warning));
        Ok(Input { parsed, name })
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

/// A folder stands for every formula below it, in order of name.
pub(super) fn expand_folders(paths: &[PathBuf], reading: &ReadSettings) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in walkdir::WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_visible)
        {
            let file = entry
                .map_err(|cause| crate::Error::new(cause.to_string()))?
                .into_path();
            files.extend((file.is_file() && format::holds_formula(&file, reading)).then_some(file));
        }
        if files.len() == before {
            return Err(
                crate::base::error::Error::new("this folder holds no formula")
                    .in_file(path.display()),
            );
        }
    }
    Ok(files)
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

/// Reads a gadget file, whose game must be each that `--to` names.
pub(super) fn gadgets_for(path: &Path, to: &[String], options: &Options) -> Result<Gadgets> {
    let gadgets = crate::reductions::gadgets::read::read(path, &options.reading.limits)?;
    match to
        .iter()
        .find(|name| Target::named(name) != Some(gadgets.target))
    {
        Some(other) => Err(crate::base::error::Error::new(format!(
            "these gadgets make {}, not {other}",
            gadgets.target
        ))
        .in_file(path.display())),
        None => Ok(gadgets),
    }
}
