//! Decides what each instance of a suite is, and learns its answer.

use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::families::{Family, least_failing};
use super::instance::{Files, Purpose, Source, bytes};
use super::recipe::{Answers, Entry, Known, Recipe};
use crate::api;
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result};
use crate::base::process::{Reply, Solver};
use crate::formula::files::qdimacs;
use crate::options::Options;

const MOST_ATTEMPTS: usize = 1000;

/// Where answers come from, when they are not known by construction.
pub(crate) enum Labeller {
    /// Nobody will read the answer.
    Nobody,
    Own,
    Oracle(Solver),
    /// By the source's path.
    Table(FxHashMap<std::path::PathBuf, Option<bool>>),
}

pub(crate) struct Planner<'a> {
    pub recipe: &'a Recipe,
    options: &'a Options,
    labeller: Labeller,
    /// The solver that `harder_than` speaks of.
    opponent: Solver,
    /// The last size that was calibrated, and its number of clauses.
    calibrated: Option<(usize, usize)>,
    /// The last size whose instances were put in order, and that order.
    order: Option<(usize, Vec<u32>)>,
}

fn run_on(solver: &Solver, name: &str, contents: &[u8], limits: &SearchLimits) -> Result<Reply> {
    let folder = crate::base::output::scratch_folder().map_err(Error::new)?;
    std::fs::write(folder.path().join(name), contents).map_err(Error::new)?;
    match solver.run(&folder.path().join(name), limits)?.0 {
        Reply::Crashed(cause) => Err(Error::new(format!(
            "`{}` crashed on {name}: {cause}",
            solver.name
        ))),
        reply => Ok(reply),
    }
}

impl<'a> Planner<'a> {
    pub fn new(
        recipe: &'a Recipe,
        options: &'a Options,
        labeller: Labeller,
        opponent: Solver,
    ) -> Result<Self> {
        let [first, last, _] = recipe.sizes;
        let sizes = if recipe.harder_than.is_some() {
            [first, first]
        } else {
            [first, last]
        };
        recipe.family.map_or(Ok(()), |family| {
            sizes
                .into_iter()
                .try_for_each(|size| recipe.admit(family, size, options))
        })?;
        Ok(Self {
            recipe,
            options,
            labeller,
            opponent,
            calibrated: None,
            order: None,
        })
    }

    fn per_size(&self) -> usize {
        self.recipe.count
            * if self.recipe.answers == Answers::Both {
                2
            } else {
                1
            }
    }

    pub fn len(&self) -> usize {
        let [first, last, step] = self.recipe.sizes;
        match self.recipe.family {
            None => self.recipe.from.len(),
            Some(_) if self.recipe.harder_than.is_some() => self.per_size(),
            Some(_) => ((last - first) / step + 1).saturating_mul(self.per_size()),
        }
    }

    fn stop_if_interrupted(&self) -> Result<()> {
        if self.options.limits.interrupted() {
            Err(Error::new(
                "interrupted; run the same command again to go on",
            ))
        } else {
            Ok(())
        }
    }

    fn label(&self, source: &Source, origin: Option<&Path>) -> Result<(Option<bool>, Known)> {
        let time = self.options.limits.time.or(Some(Duration::from_secs(10)));
        let options = &Options {
            limits: SearchLimits {
                time,
                ..self.options.limits.clone()
            },
            ..self.options.clone()
        };
        let (answer, known) = match (&self.labeller, source) {
            (Labeller::Nobody, _) => (None, Known::Unknown),
            (Labeller::Table(table), _) => (origin.and_then(|path| table[path]), Known::Given),
            (Labeller::Oracle(oracle), Source::Formula(formula)) => {
                let reply = run_on(
                    oracle,
                    "formula.qdimacs",
                    &bytes(|out| qdimacs::write(&formula.cnf, out))?,
                    &options.limits,
                )?;
                (
                    if let Reply::Answer(answer) = reply {
                        Some(answer)
                    } else {
                        None
                    },
                    Known::Given,
                )
            }
            (_, Source::Formula(formula)) => {
                (api::evaluate(formula, options).answer, Known::Solved)
            }
            (_, Source::Game(game)) => (
                api::solve(&api::Game(game.clone()), options).answer,
                Known::Solved,
            ),
        };
        self.stop_if_interrupted().map(|()| {
            (
                answer,
                if answer.is_some() {
                    known
                } else {
                    Known::Unknown
                },
            )
        })
    }

    fn clauses(&mut self, size: usize) -> Result<usize> {
        let clauses = match (self.recipe.ratio, self.calibrated) {
            (Some(ratio), _) => (ratio * size as f64).round() as usize,
            (None, Some((same, clauses))) if same == size => clauses,
            (None, _) => {
                let found = self.recipe.shape()?.calibrate(
                    size,
                    &mut self
                        .options
                        .limits
                        .start_or(Duration::from_secs(60))
                        .meter(),
                );
                found.map_err(|stop| {
                    Error::new(format!(
                        "the phase transition of this shape was not found ({stop}); give --ratio"
                    ))
                })?
            }
        };
        Ok(self.calibrated.insert((size, clauses)).1)
    }

    /// Fills in the rest of an entry that has its index, size and draw, and the answer that is wanted.
    fn settle(&mut self, family: Family, mut entry: Entry) -> Result<(Entry, Source)> {
        let (recipe, wanted, size) = (self.recipe, entry.answer, entry.size);
        recipe.admit(family, size, self.options)?;
        entry.file = format!(
            "{}-n{size:04}-{:04}.{}",
            family.name(),
            entry.index % self.per_size() + 1,
            recipe.extension()
        );
        entry.clauses = (family == Family::Random)
            .then(|| self.clauses(size))
            .transpose()?;
        let is_empty_board = family == Family::HexBoard && recipe.stones(size) == 0;
        if is_empty_board && wanted == Some(false) {
            return Err(Error::new(
                "Blue wins every empty board, so a false one needs --stones",
            ));
        } else if let Some(usual) = family.usual_answer().or(is_empty_board.then_some(true)) {
            (entry.answer, entry.known) = (wanted.or(Some(usual)), Known::Construction);
            return recipe
                .source(&entry, self.options)
                .map(|source| (entry, source));
        }
        // Passing over an undecided instance would make the bytes depend on the machine's speed.
        for attempt in 0..MOST_ATTEMPTS {
            entry.attempt = attempt;
            let source = recipe.source(&entry, self.options)?;
            (entry.answer, entry.known) = self.label(&source, None)?;
            if wanted.is_none() || wanted == entry.answer {
                return Ok((entry, source));
            } else if entry.answer.is_none() {
                let hint = "raise --timeout, take --answer any, or use the planted family";
                return Err(Error::new(format!(
                    "an instance of size {size} was not decided in time; {hint}"
                )));
            }
        }
        let cause = format!(
            "none of {MOST_ATTEMPTS} instances of size {size} was {}",
            wanted == Some(true)
        );
        let flag = match family {
            Family::HexBoard => "--stones",
            Family::RandomGraph => "--degree",
            _ => "--ratio",
        };
        Err(Error::new(format!(
            "{cause}; change {flag}, or take --answer any"
        )))
    }

    fn files(&mut self, family: Family, entry: Entry) -> Result<(Entry, Files)> {
        let (mut entry, source) = self.settle(family, entry)?;
        self.recipe
            .files(source, &mut entry, self.options)
            .map(|files| (entry, files))
    }

    fn own_formula(&self, index: usize) -> Result<(Entry, Files)> {
        // The source's name may well give its answer away.
        let mut entry = Entry {
            index,
            file: format!("given-{:04}.{}", index + 1, self.recipe.extension()),
            ..Entry::default()
        };
        let source = self.recipe.source(&entry, self.options)?;
        (entry.answer, entry.known) = self.label(&source, Some(&self.recipe.from[index]))?;
        if let Source::Formula(formula) = &source {
            entry.size = formula.num_variables();
        }
        self.recipe
            .files(source, &mut entry, self.options)
            .map(|files| (entry, files))
    }

    pub fn make(&mut self, index: usize) -> Result<(Entry, Files)> {
        self.stop_if_interrupted()?;
        let (recipe, per_size) = (self.recipe, self.per_size());
        let Some(family) = recipe.family else {
            return self.own_formula(index);
        };
        let size = recipe.sizes[0] + index / per_size * recipe.sizes[2];
        let (draw, answer) = match recipe.answers {
            Answers::Both => {
                // The true and false forms of a size are numbered in a random order.
                self.order.take_if(|(ordered, _)| *ordered != size);
                let (_, order) = self.order.get_or_insert_with(|| {
                    (
                        size,
                        recipe.rng(Purpose::Order, size, 0, 0).permutation(per_size),
                    )
                });
                let slot = order[index % per_size] as usize;
                (slot / 2, Some(slot.is_multiple_of(2)))
            }
            Answers::Any => (index % per_size, None),
            one => (index % per_size, Some(one == Answers::True)),
        };
        let entry = |size| Entry {
            index,
            size,
            draw,
            answer,
            ..Entry::default()
        };
        let Some(hardness) = &recipe.harder_than else {
            return self.files(family, entry(size));
        };

        let limits = SearchLimits {
            time: Duration::try_from_secs_f64(hardness.seconds).ok(),
            ..self.options.limits.clone()
        };
        let mut is_finished = |size| {
            let (entry, files) = self.files(family, entry(size))?;
            let reply = run_on(&self.opponent, &entry.file, &files[0].1, &limits)?;
            self.stop_if_interrupted()?;
            match reply {
                Reply::Answer(answer) if entry.answer == Some(!answer) => Err(Error::new(format!(
                    "`{}` is wrong on {}",
                    hardness.solver, entry.file
                ))),
                Reply::Answer(_) => Ok(true),
                Reply::Stopped(Stop::Time) => Ok(false),
                _ => Err(Error::new(format!(
                    "`{}` gave up or ran out of memory on {} before the time was over",
                    hardness.solver, entry.file
                ))),
            }
        };
        let hard = least_failing(size, recipe.sizes[1], &mut is_finished)?;
        let none = || {
            Error::new(format!(
                "`{}` finishes in time up to size {}",
                hardness.solver, recipe.sizes[1]
            ))
        };
        self.files(family, entry(hard.ok_or_else(none)?))
    }
}
