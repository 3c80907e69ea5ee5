//! One reader and one writer for each file format.

mod detect;
pub(crate) mod json;
pub(crate) mod pred;
pub(crate) mod proof;
#[cfg(feature = "tangled")]
mod tangled;

use crate::base::error::{Error, Result};
use crate::base::input::source::{self, InputLimits};
use crate::formula::files::{qcir, qdimacs};
use crate::formula::{Cnf, Formula};
use crate::game::files::{dot, graphml};
use crate::game::{Drawing, Game, Kind, Player, Setup, Vertex};
use crate::games::hex::files::pg;
use crate::reductions::Compiled;
use crate::reductions::gadgets::Assembly;
use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

pub(crate) use crate::game::files::raw_graph::GameDetails;
pub(crate) use detect::{Syntax, holds_formula, parse};

/// A name for each vertex, made when it is asked for.
#[derive(Clone)]
pub(crate) struct Labels(Arc<dyn Fn(Vertex) -> String + Send + Sync + std::panic::RefUnwindSafe>);

impl Labels {
    pub(crate) fn counting_from(first: u32) -> Self {
        Self(Arc::new(move |vertex| (vertex + first).to_string()))
    }

    pub fn of(&self, vertex: Vertex) -> String {
        self.0(vertex)
    }
}

impl From<Vec<String>> for Labels {
    fn from(labels: Vec<String>) -> Self {
        Self(Arc::new(move |vertex| labels[vertex as usize].clone()))
    }
}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Labels")
    }
}

/// A game as a file holds it. Solvers get `game` alone.
#[derive(Clone, Debug)]
pub(crate) struct LabelledGame {
    pub game: Game,
    pub labels: Option<Labels>,
    pub drawing: Option<Drawing>,
}

impl LabelledGame {
    pub fn bare(game: Game) -> Self {
        Self {
            game,
            labels: None,
            drawing: None,
        }
    }

    pub fn compiled(
        Compiled {
            game,
            roles,
            drawing,
        }: Compiled,
        cnf: &Cnf,
    ) -> Self {
        let cnf = cnf.clone();
        Self {
            game,
            labels: Some(Labels(Arc::new(move |vertex| {
                roles[vertex as usize].label(&cnf, &roles)
            }))),
            drawing,
        }
    }

    pub fn assembled(assembly: Assembly, cnf: &Cnf) -> Self {
        Self {
            labels: Some(assembly.labels(cnf).into()),
            game: assembly.game,
            drawing: None,
        }
    }

    pub fn vertex_name(&self, vertex: Vertex) -> String {
        self.labels
            .as_ref()
            .map_or_else(|| vertex.to_string(), |labels| labels.of(vertex))
    }

    pub fn move_name(&self, made: crate::game::Move) -> String {
        if !self.game.kind().moves_are_edges() {
            return self.vertex_name(made);
        }
        let [from, to] = self.game.edge(made).map(|end| self.vertex_name(end));
        format!(
            "{from} {} {to}",
            if self.game.kind().is_directed() {
                '→'
            } else {
                '–'
            }
        )
    }
}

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
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadSettings {
    pub limits: InputLimits,
    /// `None` to tell it from the content.
    pub syntax: Option<Syntax>,
    pub details: GameDetails,
}

pub(crate) fn read_path(path: &Path, reading: &ReadSettings) -> Result<Parsed> {
    parse(&source::read_file(path, &reading.limits)?, path, reading)
}

/// A file format for games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    /// Our own JSON
    #[default]
    Json,
    /// Graphviz DOT
    Dot,
    /// GraphML
    Graphml,
    /// problem-reductions JSON, for hex and for formulas
    Pred,
    /// The .pg format, for hex
    Pg,
}

impl Format {
    /// The format that a file's extension asks for, or else JSON.
    pub fn of_path(path: &Path) -> Self {
        match source::inner_extension(path).as_str() {
            "dot" | "gv" => Self::Dot,
            "graphml" => Self::Graphml,
            "pg" => Self::Pg,
            _ => Self::Json,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json | Self::Pred => "json",
            Self::Dot => "dot",
            Self::Graphml => "graphml",
            Self::Pg => "pg",
        }
    }

    /// `language` is `qdimacs` or `qcir`. Of the formats, only `Pred` has a form of its own for formulas.
    pub fn write_formula(self, language: &str, cnf: &Cnf, out: &mut dyn Write) -> io::Result<()> {
        match (self, language) {
            (Self::Pred, _) => pred::write_formula(cnf, out),
            (_, "qcir") => qcir::write(cnf, out),
            _ => qdimacs::write(cnf, out),
        }
    }

    /// Fails if the format cannot hold this game.
    pub fn admit(self, game: &Game) -> Result<()> {
        match self {
            Self::Pred | Self::Pg if game.kind() != Kind::Hex => Err(Error::new(format!(
                "that format holds hex, but not {}",
                game.kind()
            ))),
            Self::Pred if game.to_move() == Player::RED => Err(Error::new(
                "in problem-reductions JSON, Blue is always to move",
            )),
            _ => Ok(()),
        }
    }

    pub fn write(self, labelled: &LabelledGame, out: &mut dyn Write) -> io::Result<()> {
        self.admit(&labelled.game).map_err(io::Error::other)?;
        match (self, labelled.game.setup()) {
            (Self::Pred, Setup::Hex(hex)) => pred::write_hex(&labelled.game, hex, out),
            (Self::Pg, Setup::Hex(hex)) => pg::write(labelled, hex, out),
            (Self::Dot, _) => dot::write(labelled, out),
            (Self::Graphml, _) => graphml::write(labelled, out),
            _ => json::write(labelled, out),
        }
    }
}

#[cfg(test)]
mod tests;
