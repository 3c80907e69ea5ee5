//! From a recipe and an entry to the bytes of an instance.

use super::families as generate;
use super::families::{Family, Shape};
use super::recipe::{Answers, Entry, Recipe};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::files::{Format, LabelledGame, proof};
use crate::formula::Formula;
use crate::formula::files::qdimacs;
use crate::game::Kind;
use crate::game::encode::{self, Program};
use crate::options::Options;
use crate::reductions::Target;
use crate::{api, files as format};

pub(super) enum Source {
    Formula(Formula),
    Game(LabelledGame),
}

/// Each file's name and contents. The instance's own comes first.
pub(super) type Files = Vec<(String, Vec<u8>)>;

/// What each stream of random numbers is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Structure,
    Disguise,
    Order,
}

pub(super) fn bytes(
    write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Error::new).map(|()| bytes)
}

impl Recipe {
    pub(super) fn rng(&self, purpose: Purpose, size: usize, number: usize, attempt: usize) -> Rng {
        Rng::keyed([
            self.seed,
            size as u64,
            number as u64,
            (attempt as u64) << 8 | purpose as u64,
        ])
    }

    pub(super) fn shape(&self) -> Result<Shape> {
        Shape::new(&self.prefix, &self.widths).map_err(Error::new)
    }

    /// With an answer to meet, a board needs stones, since Blue wins every empty one.
    pub(super) fn stones(&self, side: usize) -> usize {
        self.stones.unwrap_or(if self.answers == Answers::Any {
            0
        } else {
            side.div_ceil(2)
        })
    }

    pub(super) fn extension(&self) -> &str {
        match (self.to.as_str(), self.file_format) {
            (_, Format::Pred) => "json",
            (other @ ("qdimacs" | "qcir" | "lp"), _) => other,
            (_, format) => format.extension(),
        }
    }

    /// Refuses a size that the family lacks, or that is over the limits, before anything is built.
    pub(super) fn admit(&self, family: Family, size: usize, options: &Options) -> Result<()> {
        let smallest = match family {
            Family::Random => self.shape()?.widest(),
            Family::RandomGraph => family.smallest_size().max(self.degree.saturating_add(2)),
            Family::HexBoard => (1..)
                .find(|&side: &usize| side * side / 2 >= self.stones(side).min(1 << 30))
                .unwrap_or(1),
            _ => family.smallest_size(),
        };
        if size < smallest {
            return Err(Error::new(format!(
                "with these settings, the smallest size of {} is {smallest}",
                family.name()
            )));
        }
        let per_unit = match family {
            Family::Completion | Family::HexBoard => size.saturating_mul(6),
            Family::RandomGraph => self.degree,
            Family::Random => (self.ratio.unwrap_or(10.0)
                * self.widths.iter().sum::<usize>() as f64)
                .ceil() as usize,
            Family::Planted => 150,
            _ => 20,
        };
        options
            .reading
            .limits
            .admit(size.saturating_mul(per_unit) as u64, "literals or edges")
            .map_err(Error::new)
    }

    pub(super) fn source(&self, entry: &Entry, options: &Options) -> Result<Source> {
        let Some(family) = self.family else {
            let path = self
                .from
                .get(entry.index)
                .ok_or_else(|| Error::new("the manifest has more instances than sources"))?;
            let parsed = format::read_path(path, &options.reading)?;
            return api::Input {
                parsed,
                name: path.display().to_string(),
            }
            .into_formula()
            .map(Source::Formula);
        };
        let (size, form) = (entry.size, entry.answer == Some(true));
        self.admit(family, size, options)?;
        let rng = &mut self.rng(Purpose::Structure, size, entry.draw, entry.attempt);
        let cnf = match family {
            Family::Kbkf => generate::kbkf(size, form),
            Family::Qparity => generate::qparity(size, form),
            Family::Equality => generate::equality(size, form),
            Family::Completion => generate::completion(size, form),
            Family::Planted => generate::planted(size, form, rng),
            Family::Random => self.shape()?.formula(size, entry.clauses.unwrap_or(0), rng),
            Family::HexBoard => {
                let (game, labels) = generate::hex_board(size, self.stones(size), rng);
                return Ok(Source::Game(LabelledGame {
                    labels: Some(labels.into()),
                    ..LabelledGame::bare(game)
                }));
            }
            Family::RandomGraph => {
                let kind = Kind::named(&self.to).unwrap_or(Kind::Geography);
                return Ok(Source::Game(LabelledGame::bare(generate::random_graph(
                    kind,
                    size,
                    self.degree,
                    rng,
                ))));
            }
        };
        let cnf = if self.labels {
            cnf
        } else {
            generate::scrambled(&cnf, &mut self.rng(Purpose::Disguise, size, entry.index, 1))
        };
        Ok(Source::Formula(Formula::from_cnf(cnf)))
    }

    /// Also fills in the entry's sizes.
    pub(super) fn files(
        &self,
        source: Source,
        entry: &mut Entry,
        options: &Options,
    ) -> Result<Files> {
        let shuffle = (!self.labels).then(|| {
            self.rng(Purpose::Disguise, entry.size, entry.index, 0)
                .word()
        });
        let options = &Options {
            shuffle,
            ..options.clone()
        };
        let mut companions = Vec::new();
        let result = match (source, Target::named(&self.to)) {
            (Source::Game(game), _) if self.to.starts_with('q') => Source::Formula(
                encode::formula(&game.game, None, options.reading.limits.vertices)?,
            ),
            (Source::Game(game), _) => Source::Game(
                shuffle
                    .map(|seed| LabelledGame::bare(game.game.shuffled(seed).0))
                    .unwrap_or(game),
            ),
            (Source::Formula(formula), None) if self.to != "lp" => Source::Formula(formula),
            (Source::Formula(formula), target) => {
                (entry.variables, entry.clauses) =
                    (Some(formula.num_variables()), Some(formula.num_clauses()));
                let (game, found) = api::compile_with_proof(
                    &formula,
                    target.unwrap_or(Target::EdgeGeography),
                    options,
                )?;
                if self.proofs {
                    let contents = [
                        bytes(|out| qdimacs::write(&formula.cnf, out))?,
                        bytes(|out| proof::write(&found.0, out))?,
                    ];
                    companions.extend(entry.proof_files().into_iter().zip(contents));
                }
                Source::Game(game.0)
            }
        };
        let contents = match result {
            Source::Game(game) if self.to == "lp" => {
                let program = Program::of(
                    &game.game,
                    Program::MOST_POSITIONS,
                    &mut options.limits.start().meter(),
                )?;
                bytes(|out| program.write(out))
            }
            Source::Game(game) => {
                (entry.vertices, entry.edges) =
                    (Some(game.game.num_vertices()), Some(game.game.num_edges()));
                bytes(|out| self.file_format.write(&game, out))
            }
            Source::Formula(Formula { cnf, .. }) => {
                (entry.variables, entry.clauses) =
                    (Some(cnf.num_variables()), Some(cnf.clauses().len()));
                bytes(|out| self.file_format.write_formula(&self.to, &cnf, out))
            }
        }?;
        entry.sha256 = super::sha256(&contents);
        companions.insert(0, (entry.file.clone(), contents));
        Ok(companions)
    }
}
