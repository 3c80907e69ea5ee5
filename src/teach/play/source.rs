//! What the page asks to play, and the presets that it offers. A source is text and numbers, and never names a file.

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
use crate::games::tangled::{self, Variant};
use crate::reductions::Target;
use crate::suite::families::{hex_board, random_graph};
use crate::teach::Subject;
use crate::teach::subject::Matter;

const DIRECTED: [Kind; 2] = [Kind::Geography, Kind::EdgeGeography];
const UNDIRECTED: [Kind; 2] = [Kind::UndirectedGeography, Kind::UndirectedEdgeGeography];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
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
    origin: Origin,
    game: String,
    text: Option<String>,
    style: Option<Style>,
    size: Option<usize>,
    seed: Option<u64>,
    start: Option<Vertex>,
    /// An empty name leaves the choice to the text.
    #[serde(default)]
    prey: Option<String>,
    /// The text of a gadget file, which then makes the formula's game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gadgets: Option<String>,
}

#[derive(Clone, Serialize)]
pub(super) struct Preset {
    name: &'static str,
    games: Vec<&'static str>,
    source: Source,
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
    fn new(origin: Origin, game: &str) -> Self {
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

    fn text(origin: Origin, game: &str, text: &str) -> Self {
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

    fn reduction(&self) -> Result<Reduction> {
        if let Some(text) = &self.gadgets {
            return Ok(text.parse::<Gadgets>()?.into());
        }
        let target = Target::named(&self.game).ok_or_else(|| {
            Error::bad_settings(format!("no formula compiles to `{}`", self.game))
        })?;
        Ok(target.into())
    }

    fn kind(&self) -> Result<Kind> {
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
        let warnings = parsed.warnings.iter().map(Error::to_string).collect();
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
                Subject::formula(formula, reduction, &InputLimits::default())?.with_style(style)?
            }
            Contents::Game(mut labelled) => {
                let game = &labelled.game;
                let can_start =
                    |&start: &Vertex| game.has_token() && (start as usize) < game.num_vertices();
                if let Some(start) = self.start.filter(can_start) {
                    labelled.game = game.with_setup(Setup::marking(&[start]));
                }
                Subject::game(crate::api::Game(labelled))
            }
        };
        let mut table = GraphTable::of(&subject)?;
        table.warnings = warnings;
        Ok(Arc::new(table))
    }
}

fn formula_preset(name: &'static str, source: Source) -> Preset {
    Preset {
        name,
        games: Target::ALL.iter().map(|target| target.name()).collect(),
        source,
    }
}

fn preset(name: &'static str, kinds: &[Kind], source: Source) -> Preset {
    Preset {
        name,
        games: kinds.iter().map(|kind| kind.name()).collect(),
        source: Source {
            game: kinds[0].to_string(),
            ..source
        },
    }
}

#[cfg(feature = "tangled")]
fn tangled_preset(name: &'static str, origin: Origin) -> Preset {
    Preset {
        name,
        games: tangled::Board::names().collect(),
        source: Source::new(origin, "k3"),
    }
}

/// The first is the one that the page opens with.
pub(super) fn presets(given: Option<Source>) -> Vec<Preset> {
    let formula =
        |name, text| formula_preset(name, Source::formula(text, Target::Hex, Style::Wide));
    let graph = |text| Source::text(Origin::Graph, "", text);
    let random = Source {
        size: Some(10),
        seed: Some(1),
        ..Source::new(Origin::Random, "")
    };
    let given = given.map(|source| match (source.kind(), source.reduction()) {
        (Ok(kind), _) if source.origin == Origin::Graph => preset("Your game", &[kind], source),
        (_, Ok(reduction)) if source.gadgets.is_some() => Preset {
            name: "Your formula and gadgets",
            games: vec![reduction.target().name()],
            source,
        },
        _ => formula_preset("Your formula", source),
    });
    // Geography comes first, since its random graphs make the best games.
    let all_with_direction = |first: &[Kind], is_directed: bool| -> Vec<Kind> {
        let others = Kind::ALL
            .iter()
            .filter(|kind| !kind.is_on_board())
            .filter(|kind| kind.is_directed() == is_directed && !first.contains(kind));
        first.iter().chain(others).copied().collect()
    };
    let cities = include_str!("../../../examples/cities.words");
    let gadget = "digraph {\n  A -> B -> D -> E -> G -> H -> A\n  \
                  A -> C -> D -> F -> G\n  C -> F -> B\n}";
    let board = Source {
        size: Some(4),
        ..Source::new(Origin::Board, "")
    };
    let built_in = [
        formula("Formula: y copies x", "forall x exists y:\n  x <-> y"),
        formula("Formula: x must guess y", "exists x forall y:\n  x <-> y"),
        formula(
            "Formula: three variables",
            "exists x forall y exists z:\n  (x | y | z) & (!x | y | !z) & (!y | z)",
        ),
        preset(
            "Word list: cities, or yours",
            &DIRECTED,
            Source::text(Origin::Words, "", cities),
        ),
        preset("Geography: a gadget", &DIRECTED, graph(gadget)),
        preset(
            "Undirected: a path of 6",
            &UNDIRECTED,
            graph("graph { A -- B -- C -- D -- E -- F }"),
        ),
        preset(
            "Undirected: a path of 7",
            &UNDIRECTED,
            graph("graph { A -- B -- C -- D -- E -- F -- G }"),
        ),
        preset(
            "Undirected: two triangles",
            &UNDIRECTED,
            graph("graph {\n  A -- B -- C -- A\n  C -- D -- E -- F -- D\n  F -- G\n}"),
        ),
        preset(
            "Random directed graph",
            &all_with_direction(&DIRECTED, true),
            random.clone(),
        ),
        preset(
            "Random undirected graph",
            &all_with_direction(&UNDIRECTED, false),
            random,
        ),
        preset(
            "Maker–Breaker: tic-tac-toe",
            &[Kind::MakerBreaker],
            graph(include_str!("../../../examples/tic-tac-toe.json")),
        ),
        preset("Hex board", &[Kind::Hex], board),
        preset(
            "Hex on 8 vertices",
            &[Kind::Hex, Kind::EdgeHex],
            graph(include_str!("../../../examples/eight-vertices.dot")),
        ),
        preset(
            "Hex: a record in SGF, or yours",
            &[Kind::HexBoard],
            graph(include_str!("../../../examples/hex-game.sgf")),
        ),
        preset(
            "Go: a ladder in SGF, or yours",
            &[Kind::GoLadder],
            Source {
                prey: Some(String::new()),
                ..graph(include_str!("../../../examples/ladder.sgf"))
            },
        ),
        #[cfg(feature = "tangled")]
        tangled_preset("Tangled: claim a vertex", Origin::Tangled),
        #[cfg(feature = "tangled")]
        tangled_preset("Tangled: fixed vertices", Origin::FixedTangled),
    ];
    given.into_iter().chain(built_in).collect()
}
