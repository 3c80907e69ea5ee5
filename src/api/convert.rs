//! Turning a formula or a game into any other game, a formula, or an integer program.

use std::fmt;
use std::io::{self, Write};

use super::{Compilation, CompileSettings, Game, Input, Proof, Reduction, compile_with};
use crate::base::error::{Error, Result, Setting};
use crate::files::{Contents, Format};
use crate::formula::Formula;
use crate::game::encode::{self, Program};
use crate::game::{BoardSize, LabelledGame, Size};
use crate::games::Kind;
use crate::reductions::{Target, route};

/// What an input can be turned into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A game that formulas can be compiled to.
    Target(Target),
    /// Any other game.
    Game(Kind),
    /// A formula in QDIMACS.
    Qdimacs,
    /// A formula in QCIR.
    Qcir,
    /// An integer program in the CPLEX LP format.
    Lp,
    /// A formula in the readable syntax.
    Formula,
    /// A formula as LaTeX.
    Latex,
}

impl Output {
    /// Every output, each under one name.
    pub fn all() -> Vec<Self> {
        let targets = Target::ALL.iter().copied().map(Self::Target);
        let other_games = Kind::ALL
            .iter()
            .copied()
            .filter(|kind| Target::named(kind.name()).is_none());
        targets
            .chain(other_games.map(Self::Game))
            .chain([
                Self::Qdimacs,
                Self::Qcir,
                Self::Lp,
                Self::Formula,
                Self::Latex,
            ])
            .collect()
    }

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Target(target) => target.name(),
            Self::Game(kind) => kind.name(),
            Self::Qdimacs => "qdimacs",
            Self::Qcir => "qcir",
            Self::Lp => "lp",
            Self::Formula => "formula",
            Self::Latex => "latex",
        }
    }

    /// The output that has this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all()
            .into_iter()
            .find(|output| output.name().eq_ignore_ascii_case(name))
    }

    /// The game that is played on it, if it is a game.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Target(target) => Some(target.kind()),
            Self::Game(kind) => Some(kind),
            _ => None,
        }
    }

    fn is_formula(self) -> bool {
        self.kind().is_none() && self != Self::Lp
    }

    /// Its target, if formulas can be compiled to it.
    pub fn target(self) -> Option<Target> {
        Target::named(self.name())
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The settings of [`convert`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertSettings {
    /// Those of any step from a formula to a game. The limits also bound the other steps.
    pub compile: CompileSettings,
    /// In place of the built-in reduction to the output.
    pub reduction: Option<Reduction>,
    /// From a game to a formula: ask for a win within this many moves of both players.
    pub depth: Option<usize>,
    /// The most positions of an integer program, which has a variable for each. The default is 200,000.
    pub most_positions: usize,
}

impl Default for ConvertSettings {
    fn default() -> Self {
        Self {
            compile: CompileSettings::default(),
            reduction: None,
            depth: None,
            most_positions: Program::MOST_POSITIONS,
        }
    }
}

/// How large an output is: two counts, of vertices and edges, variables and clauses, or variables and constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dimensions {
    /// What is counted, in the singular.
    pub nouns: [&'static str; 2],
    /// How many there are of each.
    pub counts: [u64; 2],
    /// The size of the board, if it is a game on one. That says more than the counts do.
    pub board: Option<BoardSize>,
}

impl Dimensions {
    fn of(kind: Kind, size: Size) -> Self {
        Self {
            nouns: ["vertex", kind.about().edge_noun()],
            ..size.into()
        }
    }
}

impl From<Size> for Dimensions {
    fn from(size: Size) -> Self {
        Self {
            nouns: ["vertex", "edge"],
            counts: [size.vertices, size.edges],
            board: size.board,
        }
    }
}

enum Made {
    Game(Compilation),
    Formula(Formula, Output),
    Program(Program),
}

/// What [`convert`] makes.
pub struct Converted(Made);

impl Converted {
    /// The game, if it is one.
    pub fn game(&self) -> Option<&Game> {
        if let Made::Game(compilation) = &self.0 {
            Some(&compilation.game)
        } else {
            None
        }
    }

    /// The formula, if it is one.
    pub fn formula(&self) -> Option<&Formula> {
        if let Made::Formula(formula, _) = &self.0 {
            Some(formula)
        } else {
            None
        }
    }

    /// The proof that the game plays the formula, if one was asked for.
    pub fn proof(&self) -> Option<&Proof> {
        if let Made::Game(compilation) = &self.0 {
            compilation.proof.as_ref()
        } else {
            None
        }
    }

    /// How large it is.
    pub fn dimensions(&self) -> Dimensions {
        let (nouns, counts) = match &self.0 {
            Made::Game(Compilation { game, .. }) => {
                return Dimensions::of(game.kind(), game.size());
            }
            Made::Formula(formula, _) => (
                ["variable", "clause"],
                [formula.num_variables(), formula.num_clauses()],
            ),
            Made::Program(program) => (["variable", "constraint"], program.size()),
        };
        Dimensions {
            nouns,
            counts: counts.map(|count| count as u64),
            board: None,
        }
    }

    /// Writes it. `format` is that of a game; of the formats, only `Pred` has a form for formulas too.
    pub fn write_to(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Made::Game(compilation) => compilation.game.write_to(format, out),
            Made::Formula(formula, language) => {
                format.write_formula(language.name(), &formula.cnf, out)
            }
            Made::Program(program) => program.write(out),
        }
    }
}

/// All but the last step from a formula to a game, whose size is known without taking it.
enum Plan {
    Done(Made),
    Compile(Formula, Reduction),
}

fn program(game: &Game, settings: &ConvertSettings) -> Result<Plan> {
    let mut meter = settings.compile.search.start().meter();
    Ok(Plan::Done(Made::Program(Program::of(
        &game.0.game,
        settings.most_positions,
        &mut meter,
    )?)))
}

fn plan_for_formula(formula: Formula, to: Output, settings: &ConvertSettings) -> Result<Plan> {
    match (to.target(), to) {
        (Some(target), _) => Ok(Plan::Compile(
            formula,
            settings.reduction.clone().unwrap_or(target.into()),
        )),
        (None, _) if to.is_formula() => Ok(Plan::Done(Made::Formula(formula, to))),
        (None, Output::Lp) => {
            let compiled =
                compile_with(&formula, &Target::EdgeGeography.into(), &settings.compile)?;
            program(&compiled.game, settings)
        }
        (None, _) if to.kind().is_some_and(Kind::is_polynomial) => Err(Error::bad_settings(
            format!("{to} is solved in polynomial time, so no formula can be compiled to it"),
        )),
        (None, _) => Err(Error::bad_settings(format!(
            "there is no reduction from formulas to {to}"
        ))),
    }
}

fn plan_for_game(game: Game, to: Output, settings: &ConvertSettings) -> Result<Plan> {
    if to == Output::Lp {
        return program(&game, settings);
    }
    // A target with properties of its own is reached only by its own reduction.
    let kind = Kind::named(to.name());
    let graph = game.0.game.graph_of_board();
    let game = graph
        .filter(|_| kind != Some(game.kind()))
        .map_or(game, Game);
    let direct = match kind.and_then(|kind| route(game.kind(), kind)) {
        _ if kind == Some(game.kind()) => game,
        Some(reduce) => Game(LabelledGame::bare(reduce(&game.0.game))),
        None => {
            let formula = encode::formula(
                &game.0.game,
                settings.depth,
                settings.compile.limits.vertices,
            )?;
            return plan_for_formula(formula, to, settings);
        }
    };
    settings
        .compile
        .limits
        .admit_game(direct.size())
        .map_err(Error::new)?;
    let game = settings
        .compile
        .shuffle
        .map(|seed| direct.shuffled(seed))
        .unwrap_or(direct);
    Ok(Plan::Done(Made::Game(Compilation { game, proof: None })))
}

fn plan(input: Input, to: Output, settings: &ConvertSettings) -> Result<Plan> {
    let is_formula = input.is_formula();
    if settings.compile.proof && !(is_formula && to.kind().is_some()) {
        return Err(Error::about(
            "{} is for a formula that is compiled to a game",
            [Setting::Proof],
        ));
    } else if settings.depth.is_some() && (is_formula || !to.is_formula()) {
        return Err(Error::about(
            "{} is for a game that is compiled to qdimacs or qcir",
            [Setting::Depth],
        ));
    }
    if let Some(made) = settings
        .reduction
        .as_ref()
        .map(Reduction::target)
        .filter(|&made| to.target() != Some(made))
    {
        return Err(Error::bad_settings(format!(
            "the reduction makes {made}, not {to}"
        )));
    }
    match input.parsed.contents {
        Contents::Formula(formula) => plan_for_formula(formula, to, settings),
        Contents::Game(game) => plan_for_game(Game(game), to, settings),
    }
}

/// Turns an input into something else that has the same answer.
///
/// One game becomes another directly where a reduction runs between them, and otherwise by way of a
/// formula. A game that is turned into its own kind stays as it is. Otherwise a Hex board first
/// becomes the game of Generalized Hex that is read off it.
pub fn convert(input: Input, to: Output, settings: &ConvertSettings) -> Result<Converted> {
    Ok(Converted(match plan(input, to, settings)? {
        Plan::Done(made) => made,
        Plan::Compile(formula, reduction) => {
            Made::Game(compile_with(&formula, &reduction, &settings.compile)?)
        }
    }))
}

/// The size of what [`convert`] would make. The game of a formula is not built, however large it is.
pub fn converted_size(input: Input, to: Output, settings: &ConvertSettings) -> Result<Dimensions> {
    Ok(match plan(input, to, settings)? {
        Plan::Done(made) => Converted(made).dimensions(),
        Plan::Compile(formula, reduction) => {
            Dimensions::of(reduction.target().kind(), reduction.size(&formula))
        }
    })
}
