//! What the page asks to play. A source is text and numbers, and never names a file.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::graph_table::MOST;
#[cfg(feature = "tangled")]
use super::tangled_table::TangledTable;
use super::{GraphTable, Table};
use crate::api::{Gadgets, Reduction};
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::base::output::written;
use crate::base::rng::Rng;
use crate::files::{Contents, Format, ReadSettings, Syntax};
use crate::formula::Formula;
use crate::formula::files::readable;
use crate::game::picture::Style;
use crate::game::{LabelledGame, Setup, Vertex};
use crate::games::Kind;
#[cfg(feature = "tangled")]
use crate::games::tangled::Variant;
use crate::reductions::Target;
use crate::suite::families::{hex_board, random_graph};
use crate::teach::Subject;
use crate::teach::subject::Matter;

/// What an error in the text of the gadgets gives as its file.
pub(super) const GADGETS_FIELD: &str = "gadgets";

const WORD_GAME: &str = "Each word must begin with the last letter of the word before, in either case. \
                         An arrow leads from each word to those that may follow it. ";

/// A name outlasts changes to the rest of the graph. A number tells equal names apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Start {
    Number(Vertex),
    Name(String),
}

impl Start {
    fn in_game(&self, labelled: &LabelledGame) -> Option<Vertex> {
        let is_it = |&vertex: &Vertex| match self {
            Self::Number(number) => vertex == *number,
            Self::Name(name) => labelled.vertex_name(vertex) == *name,
        };
        let mut vertices = 0..labelled.game.num_vertices() as Vertex;
        vertices.find(is_it).filter(|_| labelled.game.has_token())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Origin {
    Formula,
    Words,
    Graph,
    Random,
    Board,
    #[cfg(feature = "tangled")]
    Tangled,
    #[cfg(feature = "tangled")]
    FixedTangled,
}

/// The page shows a control for each field that is there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Source {
    pub origin: Origin,
    pub game: String,
    pub text: Option<String>,
    pub style: Option<Style>,
    pub size: Option<usize>,
    pub seed: Option<u64>,
    pub start: Option<Start>,
    /// An empty name leaves the choice to the text.
    #[serde(default)]
    pub prey: Option<String>,
    /// The text of a gadget file, which then makes the formula's game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gadgets: Option<String>,
}

fn within(size: Option<usize>, [least, most]: [usize; 2]) -> Result<usize> {
    size.filter(|size| (least..=most).contains(size))
        .ok_or_else(|| Error::bad_settings(format!("the size must be from {least} to {most}")))
}

fn random_game(kind: Kind, size: usize, rng: &mut Rng) -> Result<LabelledGame> {
    if kind.is_on_board() {
        return Err(Error::bad_settings(format!(
            "{kind} is not played on a graph"
        )));
    }
    let has_terminals = kind.about().has_terminals();
    let degree = if kind.is_directed() && !has_terminals {
        2
    } else {
        3
    };
    let name = |vertex: usize| match vertex {
        0 if has_terminals => "s".to_owned(),
        1 if has_terminals => "t".to_owned(),
        _ => vertex.to_string(),
    };
    let game = random_graph(kind, size, degree, rng);
    Ok(LabelledGame::named(game, (0..size).map(name).collect()))
}

impl Source {
    pub fn new(origin: Origin, game: &str) -> Self {
        Self {
            origin,
            game: game.to_owned(),
            text: None,
            style: None,
            size: None,
            seed: None,
            start: None,
            prey: None,
            gadgets: None,
        }
    }

    pub fn text(origin: Origin, game: &str, text: &str) -> Self {
        Self {
            text: Some(text.to_owned()),
            ..Self::new(origin, game)
        }
    }

    pub fn formula(text: &str, target: Target, style: Style) -> Self {
        Self {
            style: Some(style),
            ..Self::text(Origin::Formula, target.name(), text)
        }
    }

    pub fn of(subject: &Subject) -> Self {
        let (formula, reduction) = match &subject.matter {
            Matter::Formula(formula, reduction) => (formula, reduction),
            Matter::Game(game) => {
                let json = written(|out| game.write_to(Format::Json, out));
                return Self::text(Origin::Graph, game.kind().name(), &json);
            }
        };
        // The page reads the text with no file name or setting to help it.
        let text = subject
            .text
            .clone()
            .filter(|text| text.parse::<Formula>().is_ok());
        let text = text.unwrap_or_else(|| readable::show(&formula.cnf));
        let source = Self::formula(&text, reduction.target(), subject.style);
        match reduction.gadgets() {
            Some(gadgets) => Self {
                gadgets: Some(gadgets.text().to_owned()),
                style: None,
                ..source
            },
            None => source,
        }
    }

    pub fn gadgets(&self) -> Result<Gadgets> {
        let read = self.gadgets.as_deref().unwrap_or_default().parse();
        read.map_err(|error: Error| error.in_file(GADGETS_FIELD))
    }

    pub fn reduction(&self) -> Result<Reduction> {
        if self.gadgets.is_some() {
            return Ok(self.gadgets()?.into());
        }
        let target = Target::named(&self.game).ok_or_else(|| {
            Error::bad_settings(format!("no formula compiles to `{}`", self.game))
        })?;
        Ok(target.into())
    }

    pub fn kind(&self) -> Result<Kind> {
        Kind::named(&self.game)
            .ok_or_else(|| Error::bad_settings(format!("there is no game `{}`", self.game)))
    }

    fn parse(&self, syntax: Option<Syntax>, game: Option<Kind>) -> Result<(Contents, Vec<String>)> {
        let limits = InputLimits {
            vertices: MOST as usize,
            ..InputLimits::default()
        };
        let settings = ReadSettings {
            syntax,
            game,
            prey: self.prey.clone().filter(|name| !name.trim().is_empty()),
            starts_anywhere: true,
            ..limits.into()
        };
        let text = self.text.as_deref().unwrap_or_default();
        let parsed = crate::files::parse(text, Path::new(""), &settings)?;
        let without_advice = |warning: &Error| warning.advising_only(|_| false).to_string();
        let warnings = parsed.warnings.iter().map(without_advice).collect();
        Ok((parsed.contents, warnings))
    }

    pub(super) fn table(&self) -> Result<Arc<dyn Table>> {
        let mut rng = Rng::new(self.seed.unwrap_or(1));
        let labelled = match self.origin {
            Origin::Formula => return self.graph_table(self.parse(None, None)?),
            Origin::Words => {
                return self.graph_table(self.parse(Some(Syntax::Words), Some(self.kind()?))?);
            }
            Origin::Graph => return self.graph_table(self.parse(None, Some(self.kind()?))?),
            #[cfg(feature = "tangled")]
            Origin::Tangled => return Ok(Arc::new(TangledTable::new(&self.game, Variant::Free)?)),
            #[cfg(feature = "tangled")]
            Origin::FixedTangled => {
                return Ok(Arc::new(TangledTable::new(&self.game, Variant::Fixed)?));
            }
            Origin::Random => random_game(self.kind()?, within(self.size, [5, 60])?, &mut rng)?,
            Origin::Board => {
                let (game, labels) = hex_board(within(self.size, [2, 9])?, 0, &mut rng);
                LabelledGame {
                    labels: Some(labels.into()),
                    ..LabelledGame::bare(game)
                }
            }
        };
        self.graph_table((Contents::Game(labelled), Vec::new()))
    }

    fn graph_table(&self, (contents, warnings): (Contents, Vec<String>)) -> Result<Arc<dyn Table>> {
        let subject = match contents {
            Contents::Formula(formula) => {
                let reduction = self.reduction()?;
                // The page keeps its choice of layout while another game is shown.
                let style = self
                    .style
                    .filter(|&style| reduction.has_style(style))
                    .unwrap_or_default();
                let subject = Subject::formula(formula, reduction, &InputLimits::default())?;
                (subject.with_style(style)?).with_text(self.text.as_deref().unwrap_or_default())
            }
            Contents::Game(mut labelled) => {
                if let Some(start) = self.start.as_ref().and_then(|it| it.in_game(&labelled)) {
                    labelled.game = labelled.game.with_setup(Setup::marking(&[start]));
                }
                Subject::game(crate::api::Game(labelled))
            }
        };
        let mut table = GraphTable::of(&subject)?;
        table.warnings = warnings;
        if self.origin == Origin::Words {
            table.preface = WORD_GAME;
        }
        Ok(Arc::new(table))
    }
}
