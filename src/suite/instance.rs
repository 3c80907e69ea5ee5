//! From a recipe and an entry to the text of an instance. Nothing here learns an answer.

use std::io::{self, Write};

use super::families::{self, Family};
use super::{Entry, Recipe, Settings, sha256};
use crate::api::{self, Compilation, CompileSettings, Input, Output, Reduction};
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::base::rng::Rng;
use crate::files::ReadSettings;
use crate::formula::Formula;
use crate::formula::files::qdimacs;
use crate::game::encode::{self, Program};
use crate::game::{LabelledGame, Size};
use crate::games::Kind;
use crate::reductions::Target;

/// An instance in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instance {
    /// Its answer and its sizes, as a manifest lists them.
    pub entry: Entry,
    /// The contents of its file. A formula or a game can be parsed from them.
    pub text: String,
    /// If the recipe asks for proofs, the contents of the two [`Entry::proof_files`].
    pub proof_texts: Option<[String; 2]>,
}

/// What a family or a file gives, before it is compiled or encoded.
pub(super) enum Source {
    Formula(Formula),
    Game(LabelledGame),
}

/// What each stream of random numbers is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Structure,
    Renaming,
    Order,
}

pub(super) fn text_of(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Error::new)?;
    Ok(String::from_utf8(bytes).expect("the writers write text"))
}

#[derive(Debug)]
pub(super) struct Builder {
    pub recipe: Recipe,
    reduction: Reduction,
    reading: ReadSettings,
    search: SearchLimits,
    /// One for each of the recipe's parts.
    parts: Vec<Self>,
}

impl Builder {
    pub fn new(recipe: Recipe, settings: &Settings) -> Result<Self> {
        let reduction = match recipe.parsed_gadgets()? {
            Some(gadgets) => gadgets.into(),
            // A linear program is made from a game of edge geography.
            None => recipe.to.target().unwrap_or(Target::EdgeGeography).into(),
        };
        let reading = ReadSettings {
            limits: settings.input_limits,
            ..ReadSettings::default()
        };
        let part = |part: &Recipe| Self::new(part.clone(), settings);
        Ok(Self {
            parts: recipe.parts().iter().map(part).collect::<Result<_>>()?,
            recipe,
            reduction,
            reading,
            search: settings.limits.clone(),
        })
    }

    /// A builder that is only asked for sources, and so has no search to limit.
    pub fn within(recipe: &Recipe, limits: &InputLimits) -> Result<Self> {
        let settings = Settings {
            input_limits: *limits,
            ..Settings::default()
        };
        Self::new(recipe.clone(), &settings)
    }

    pub fn rng(&self, purpose: Purpose, size: usize, number: usize, attempt: usize) -> Rng {
        let stream = (attempt as u64) << 8 | purpose as u64;
        Rng::keyed([self.recipe.seed, size as u64, number as u64, stream])
    }

    fn own_formula(&self, index: usize) -> Result<Formula> {
        let Some(path) = self.recipe.from.get(index) else {
            return Err(Error::new("the manifest has more instances than sources"));
        };
        Input::read(path, &self.reading)?.into_formula()
    }

    /// The builder of an entry's own recipe: this one, or that of one of its parts.
    pub fn maker_of(&self, entry: &Entry) -> Result<&Self> {
        self.recipe.maker_of(entry)?;
        Ok(entry.origin.map_or(self, |origin| &self.parts[origin.part]))
    }

    /// The instance of an entry that is already complete.
    pub fn remake(&self, entry: &Entry) -> Result<Instance> {
        let maker = self.maker_of(entry)?;
        let made = entry.as_made();
        let mut instance = maker.build(maker.source(&made)?, made)?;
        if instance.entry.sha256 != entry.sha256 {
            return Err(Error::new(format!(
                "{} does not come out as the manifest says; has its source or its entry changed?",
                entry.file
            )));
        }
        instance.entry = entry.clone();
        Ok(instance)
    }

    pub fn source(&self, entry: &Entry) -> Result<Source> {
        self.source_with(entry, self.recipe.labels)
    }

    /// With `keeps_order`, a formula is not scrambled.
    pub fn source_with(&self, entry: &Entry, keeps_order: bool) -> Result<Source> {
        let recipe = &self.recipe;
        let Some(family) = recipe.family else {
            return self.own_formula(entry.index).map(Source::Formula);
        };
        let (size, answer) = (entry.size, entry.answer == Some(true));
        recipe.admit(family, size, &self.reading.limits)?;
        let rng = &mut self.rng(Purpose::Structure, size, entry.draw, entry.attempt);
        let mut cnf = match family {
            Family::Kbkf => families::kbkf(size, answer),
            Family::Qparity => families::qparity(size, answer),
            Family::Equality => families::equality(size, answer),
            Family::Completion => families::completion(size, answer),
            Family::Planted => families::planted(size, answer, rng),
            Family::Hidden => families::hidden(size, answer, rng),
            Family::Random => {
                let clauses = entry.clauses.unwrap_or(0);
                recipe.shape()?.formula(size, clauses, rng)
            }
            Family::HexBoard if recipe.to.kind() == Some(Kind::HexBoard) => {
                let game = families::random_board(size, recipe.stones(size), rng);
                return Ok(Source::Game(LabelledGame::bare(game)));
            }
            Family::HexBoard => {
                let (game, labels) = families::hex_board(size, recipe.stones(size), rng);
                return Ok(Source::Game(LabelledGame {
                    labels: Some(labels.into()),
                    ..LabelledGame::bare(game)
                }));
            }
            Family::RandomGraph => {
                let kind = recipe.to.kind().unwrap_or(Kind::Geography);
                let game = families::random_graph(kind, size, recipe.degree, rng);
                return Ok(Source::Game(LabelledGame::bare(game)));
            }
        };
        if !keeps_order {
            let rng = &mut self.rng(Purpose::Renaming, size, entry.index, 1);
            cnf = families::scrambled(&cnf, rng);
        }
        Ok(Source::Formula(Formula::from_cnf(cnf)))
    }

    /// The seed that renames the vertices, unless the recipe keeps their order.
    fn shuffle(&self, entry: &Entry) -> Option<u64> {
        let mut rng = self.rng(Purpose::Renaming, entry.size, entry.index, 0);
        (!self.recipe.labels).then(|| rng.word())
    }

    /// The game and, if the recipe asks for them, the texts of the formula and the proof.
    fn compile(
        &self,
        formula: &Formula,
        entry: &Entry,
    ) -> Result<(LabelledGame, Option<[String; 2]>)> {
        let has_gadgets = self.reduction.gadgets().is_some();
        let settings = CompileSettings {
            limits: self.reading.limits,
            search: self.search.clone(),
            shuffle: self.shuffle(entry),
            proof: has_gadgets || self.recipe.proofs,
        };
        let Compilation { game, proof } = api::compile_with(formula, &self.reduction, &settings)?;
        let Some(found) = proof else {
            return Ok((game.0, None));
        };
        if has_gadgets {
            // The manifest gives the formula's answer, and only this shows that the game has it.
            api::check_with(&game, &found, Some(formula), &self.search).map_err(|refusal| {
                Error::new(refusal.to_string()).after("these gadgets give no proof")
            })?;
        }
        if !self.recipe.proofs {
            return Ok((game.0, None));
        }
        let texts = [
            text_of(|out| qdimacs::write(&formula.cnf, out))?,
            text_of(|out| found.write_to(out))?,
        ];
        Ok((game.0, Some(texts)))
    }

    fn write_formula(&self, formula: &Formula, entry: &mut Entry) -> Result<String> {
        entry.variables = Some(formula.num_variables());
        entry.clauses = Some(formula.num_clauses());
        let Recipe { format, to, .. } = &self.recipe;
        text_of(|out| format.write_formula(to.name(), &formula.cnf, out))
    }

    fn write_game(&self, labelled: &LabelledGame, entry: &mut Entry) -> Result<String> {
        if self.recipe.to == Output::Lp {
            let meter = &mut self.search.start().meter();
            let program = Program::of(&labelled.game, Program::MOST_POSITIONS, meter)?;
            return text_of(|out| program.write(out));
        }
        let size = Size::of(&labelled.game);
        entry.board = size.board;
        if size.board.is_none() {
            entry.vertices = Some(size.vertices as usize);
            entry.edges = Some(size.edges as usize);
        }
        text_of(|out| self.recipe.format.write(labelled, out))
    }

    /// Also fills in the entry's sizes and digest.
    pub fn build(&self, source: Source, mut entry: Entry) -> Result<Instance> {
        let wants_formula = matches!(self.recipe.to, Output::Qdimacs | Output::Qcir);
        let (text, proof_texts) = match source {
            Source::Formula(formula) if wants_formula => {
                (self.write_formula(&formula, &mut entry)?, None)
            }
            Source::Formula(formula) => {
                entry.variables = Some(formula.num_variables());
                entry.clauses = Some(formula.num_clauses());
                let (game, proof_texts) = self.compile(&formula, &entry)?;
                (self.write_game(&game, &mut entry)?, proof_texts)
            }
            Source::Game(labelled) if wants_formula => {
                let most = self.reading.limits.vertices;
                let formula = encode::formula(&labelled.game, None, most)?;
                (self.write_formula(&formula, &mut entry)?, None)
            }
            Source::Game(mut labelled) => {
                if let Some(seed) = self.shuffle(&entry) {
                    labelled = LabelledGame::bare(labelled.game.shuffled(seed).0);
                }
                (self.write_game(&labelled, &mut entry)?, None)
            }
        };
        entry.sha256 = sha256(text.as_bytes());
        Ok(Instance {
            entry,
            text,
            proof_texts,
        })
    }
}
