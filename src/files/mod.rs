//! Reads any input, whichever formula or game it holds, and writes a game in any format.

mod detect;
pub(crate) mod pred;
pub(crate) mod program;
#[cfg(feature = "tangled")]
mod tangled;

use std::io::{self, Write};
use std::path::Path;

pub use detect::Syntax;
pub(crate) use detect::{holds_formula, parse};

use crate::base::error::{Error, Result, Setting};
use crate::base::input::source::{self, InputLimits};
use crate::formula::files::{latex, readable};
use crate::formula::files::{qcir, qdimacs};
use crate::formula::{Cnf, Formula};
use crate::game::files::raw_graph::GameDetails;
use crate::game::files::{dot, graphml, json, sgf};
use crate::game::{Game, LabelledGame};
use crate::games::{Kind, hex, maker_breaker};

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Formula(Formula),
    Game(LabelledGame),
}

/// What a file held, and what was odd about it.
#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub contents: Contents,
    pub warnings: Vec<Error>,
}

/// How to read an input.
///
/// A file from another tool often holds a graph that is not yet a game. The fields from `game` on supply
/// what it lacks, and override what it has. They name vertices as the file does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadSettings {
    /// Sizes past which the input is refused.
    pub limits: InputLimits,
    /// By default it is told from the content.
    pub syntax: Option<Syntax>,
    /// The game to play on the graph.
    pub game: Option<Kind>,
    /// One terminal of Hex.
    pub source: Option<String>,
    /// The other terminal.
    pub target: Option<String>,
    /// Where geography starts.
    pub start: Option<String>,
    /// Whether the first row of an edge list is a heading.
    pub header: Option<bool>,
    /// Begin at the first vertex if no start is named, because it will be chosen later or never used.
    pub starts_anywhere: bool,
    /// Take the numbers in an edge list as names, so that one which is never used makes no vertex.
    pub numbers_are_names: bool,
    /// In Go, a stone of the chain that the ladder hunts, such as `D4`. The other colour moves first.
    pub prey: Option<String>,
    /// In an SGF record, how many moves of the main line to play. By default it is all of them.
    pub after_move: Option<usize>,
}

impl From<InputLimits> for ReadSettings {
    fn from(limits: InputLimits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }
}

impl ReadSettings {
    fn details(&self) -> GameDetails {
        GameDetails {
            game: self.game.map(Kind::definition),
            source: self.source.clone(),
            target: self.target.clone(),
            start: self.start.clone(),
            prey: self.prey.clone(),
            after_move: self.after_move,
            header: self.header,
            starts_anywhere: self.starts_anywhere,
            numbers_are_names: self.numbers_are_names,
        }
    }
}

pub(crate) fn read_path(path: &Path, reading: &ReadSettings) -> Result<Parsed> {
    parse(&source::read_file(path, &reading.limits)?, path, reading)
}

/// A file format for games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Our own JSON
    #[default]
    Json,
    /// Graphviz DOT
    Dot,
    /// GraphML
    Graphml,
    /// problem-reductions JSON, for hex and for formulas
    Pred,
    /// The .pg format, for hex and maker-breaker
    Pg,
    /// SGF, for go-ladder and hex-board
    Sgf,
}

impl Format {
    /// The format that a file's extension asks for, or else JSON.
    pub fn of_path(path: &Path) -> Self {
        match source::inner_extension(path).as_str() {
            "dot" | "gv" => Self::Dot,
            "graphml" => Self::Graphml,
            "pg" => Self::Pg,
            "sgf" => Self::Sgf,
            _ => Self::Json,
        }
    }

    /// The usual extension of its files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json | Self::Pred => "json",
            Self::Dot => "dot",
            Self::Graphml => "graphml",
            Self::Pg => "pg",
            Self::Sgf => "sgf",
        }
    }

    /// `language` is `qdimacs` or `qcir`. Of the formats, only `Pred` has a form of its own for formulas.
    pub(crate) fn write_formula(
        self,
        language: &str,
        cnf: &Cnf,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (self, language) {
            (Self::Pred, _) => pred::write_formula(cnf, out),
            (_, "qcir") => qcir::write(cnf, out),
            (_, "formula") => writeln!(out, "{}", readable::show(cnf)),
            (_, "latex") => writeln!(out, "{}", latex::show(cnf)),
            _ => qdimacs::write(cnf, out),
        }
    }

    /// Fails if the format cannot hold this game.
    pub(crate) fn admit(self, game: &Game) -> Result<()> {
        match self {
            Self::Dot | Self::Graphml | Self::Pred | Self::Pg if game.board().is_some() => {
                Err(no_format_for_boards(game))
            }
            Self::Sgf => sgf::admit(game),
            Self::Pred => hex::files::admit_pred(game),
            Self::Pg if game.has_sets() => maker_breaker::pg::admit(game),
            Self::Pg => hex::files::admit(game),
            Self::Dot | Self::Graphml if game.definition().own_fields().is_some() => {
                Err(Error::bad_settings(format!(
                    "a .{} file holds a graph, and {} is not played on one; write it as JSON",
                    self.extension(),
                    game.about().name
                )))
            }
            Self::Json | Self::Dot | Self::Graphml => Ok(()),
        }
    }

    pub(crate) fn write(self, labelled: &LabelledGame, out: &mut dyn Write) -> io::Result<()> {
        self.admit(&labelled.game).map_err(io::Error::other)?;
        match self {
            Self::Json => json::write(labelled, out),
            Self::Dot => dot::write(labelled, out),
            Self::Sgf => sgf::write(&labelled.game, out),
            Self::Graphml => graphml::write(labelled, out),
            Self::Pred => hex::files::pred::write(&labelled.game, out),
            Self::Pg if labelled.game.has_sets() => maker_breaker::pg::write(labelled, out),
            Self::Pg => hex::files::pg::write(labelled, out),
        }
    }
}

fn no_format_for_boards(game: &Game) -> Error {
    let error = Error::bad_settings(format!(
        "that format holds no board, and {} is played on one; write it as JSON or SGF",
        game.about().name
    ));
    match game.graph_of_board() {
        Some(graph) => {
            let name = graph.game.about().name;
            let advice = format!("compile that file with {{}} {name} to get its graph");
            error.advise(&advice, [Setting::To])
        }
        None => error,
    }
}

#[cfg(test)]
mod tests;
