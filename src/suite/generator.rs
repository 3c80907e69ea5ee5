//! Decides what each instance of a suite is, and learns its answer.

use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::band::Band;
use super::families::Family;
use super::instance::{Builder, Purpose, Source, text_of};
use super::repeats::Digest;
use super::{AnswerSource, Answers, Entry, Instance, Known, Recipe, Settings, answers, store};
use crate::api::{self, EvaluateSettings, SolveSettings};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result, Setting};
use crate::base::output::scratch_folder;
use crate::base::process::{Reply, Solver};
use crate::base::shard::Shard;
use crate::formula::files::qdimacs;

pub(super) const MOST_ATTEMPTS: usize = 1000;
const ANSWER_TIME: Duration = Duration::from_secs(10);
const CALIBRATION_TIME: Duration = Duration::from_secs(60);

/// Makes the instances of a recipe.
#[derive(Debug)]
pub struct Generator {
    pub(super) builder: Builder,
    pub(super) settings: Settings,
    /// What the table of answers, if there is one, says of each of the recipe's files.
    given: Vec<Option<bool>>,
    /// The last size that was calibrated, and its number of clauses.
    calibrated: Option<(usize, usize)>,
    /// The last size whose instances were put in order, and that order.
    order: Option<(usize, Vec<u32>)>,
    /// The identity of each instance that was made, with its index.
    pub(super) made: FxHashMap<Digest, usize>,
    /// The search for a band, once it has begun.
    band: Option<Band>,
}

/// The solver's reply, and the seconds that it took.
pub(super) fn run_on(
    solver: &Solver,
    name: &str,
    text: &str,
    limits: &SearchLimits,
) -> Result<(Reply, f64)> {
    let folder = scratch_folder().map_err(Error::new)?;
    let file = folder.path().join(name);
    std::fs::write(&file, text).map_err(Error::new)?;
    match solver.run(&file, limits)? {
        (Reply::Crashed(cause), _) => Err(Error::io(format!(
            "`{}` crashed on {name}: {cause}",
            solver.name()
        ))),
        timed => Ok(timed),
    }
}

impl Generator {
    /// Fails if the recipe makes no sense, has a size that is out of range, or does not go with the
    /// settings.
    pub fn new(recipe: Recipe, settings: Settings) -> Result<Self> {
        let recipe = recipe.completed(&settings)?;
        let given = match &settings.answers {
            AnswerSource::Table { name, text } => {
                answers::read(text, &recipe.from).map_err(|error| error.in_file(name))?
            }
            _ => Vec::new(),
        };
        Ok(Self {
            builder: Builder::new(recipe, &settings)?,
            settings,
            given,
            calibrated: None,
            order: None,
            made: FxHashMap::default(),
            band: None,
        })
    }

    /// The recipe, as the manifest records it.
    pub fn recipe(&self) -> &Recipe {
        &self.builder.recipe
    }

    /// The number of each instance in the suite, or in the settings' shard of it.
    pub fn indices(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        Shard::items(self.settings.shard, self.recipe().num_instances())
    }

    /// Makes one instance in memory, with the bytes that it has in the suite.
    ///
    /// A draw that repeats an earlier instance is passed over. So for sizes at which that may happen,
    /// ask for the instances in order. If the settings have a solver to time, the bytes depend on
    /// its times, and so may differ from one call to the next.
    ///
    /// If the recipe takes any answer and the settings name no source of answers, nothing is solved,
    /// so an answer is known only by construction.
    pub fn instance(&mut self, index: usize) -> Result<Instance> {
        let total = self.recipe().num_instances();
        if index >= total {
            return Err(Error::bad_settings(format!(
                "instances count from 0, and this recipe has {total}"
            )));
        }
        let needs_answer = self.recipe().answers != Answers::Any
            || !matches!(self.settings.answers, AnswerSource::Own);
        self.make(index, needs_answer)
    }

    /// Writes the suite, or the settings' shard of it, and then its manifest.
    ///
    /// It holds one instance in memory at a time, and calls `progress` after each. A run that was
    /// killed goes on where it stopped. A file that belongs to other work is an error, and is never
    /// replaced.
    pub fn write(
        &mut self,
        folder: impl AsRef<Path>,
        mut progress: impl FnMut(&Entry),
    ) -> Result<()> {
        // What was made in memory has no bearing on the folder.
        self.made.clear();
        self.band = None;
        store::generate(self, folder.as_ref(), &mut progress)
    }

    pub(super) fn make(&mut self, index: usize, needs_answer: bool) -> Result<Instance> {
        self.stop_if_interrupted()?;
        let Some(family) = self.recipe().family else {
            return self.of_file(index, needs_answer);
        };
        let plan = self.plan(index);
        let Some(most) = self.settings.easier_than.clone() else {
            return self.unrepeated(family, plan, needs_answer);
        };
        let mut band = self.take_band();
        let found = self.in_band(&mut band, family, plan, needs_answer, &most);
        self.band = Some(band);
        found
    }

    fn take_band(&mut self) -> Band {
        let recipe = &self.builder.recipe;
        let [least, most] = [recipe.hardness(), recipe.easiness()]
            .map(|bound| bound.map_or(0.0, |bound| bound.seconds));
        // Where each size has one instance and several are wanted, none that is inside can be spared.
        let has_choice = recipe.count == 1 || !recipe.is_fixed_by_size(recipe.sizes[0]);
        let begin = || Band::new(least, most, has_choice);
        self.band.take().unwrap_or_else(begin)
    }

    /// Takes note of an instance that an earlier, killed run made.
    pub(super) fn recall(&mut self, entry: &Entry) -> Result<()> {
        let identity = self.builder.identity(entry)?;
        self.made.entry(identity).or_insert(entry.index);
        if self.settings.easier_than.is_some() {
            let mut band = self.take_band();
            band.recall(entry.size, self.plan(entry.index).answer);
            self.band = Some(band);
        }
        Ok(())
    }

    /// The planned instance, or a later attempt at it if it repeats an earlier one.
    fn unrepeated(
        &mut self,
        family: Family,
        mut plan: Entry,
        needs_answer: bool,
    ) -> Result<Instance> {
        let mut size = plan.size;
        while plan.attempt < MOST_ATTEMPTS {
            self.stop_if_interrupted()?;
            if let Some(least) = self.settings.harder_than.clone() {
                size = self.hard_size(family, &plan, needs_answer, &least)?;
            }
            let sized = Entry {
                size,
                ..plan.clone()
            };
            let instance = self.of_family(family, sized, needs_answer)?;
            let identity = self.builder.identity(&instance.entry)?;
            if *self.made.entry(identity).or_insert(plan.index) >= plan.index {
                return Ok(instance);
            } else if self.recipe().is_fixed_by_size(size) {
                break;
            }
            plan.attempt = instance.entry.attempt + 1;
        }
        let kind = plan
            .answer
            .map_or(String::new(), |answer| format!("{answer} "));
        let (name, count) = (family.name(), self.recipe().count);
        Err(Error::bad_settings(format!(
            "{name} has too few different {kind}instances of size {size} for a count of {count}; lower the count, or take larger sizes"
        )))
    }

    pub(super) fn stop_if_interrupted(&self) -> Result<()> {
        if self.settings.limits.interrupted() {
            let cause = "interrupted; run the same command again to go on";
            return Err(Error::stopped(Stop::Interrupted, cause));
        }
        Ok(())
    }

    fn of_file(&self, index: usize, needs_answer: bool) -> Result<Instance> {
        // The source's name may well give its answer away.
        let mut entry = Entry {
            index,
            file: format!("given-{:04}.{}", index + 1, self.recipe().extension()),
            ..Entry::default()
        };
        let source = self.builder.source(&entry)?;
        if needs_answer {
            self.learn_answer(&source, &mut entry)?;
        }
        if let Source::Formula(formula) = &source {
            entry.size = formula.num_variables();
        }
        self.builder.build(source, entry)
    }

    /// An entry that has only its index, size and draw, and the answer that is wanted.
    fn plan(&mut self, index: usize) -> Entry {
        let recipe = &self.builder.recipe;
        let per_size = recipe.instances_per_size();
        let size = recipe.sizes[0] + index / per_size * recipe.sizes[2];
        let number = index % per_size;
        let (draw, answer) = match recipe.answers {
            Answers::True => (number, Some(true)),
            Answers::False => (number, Some(false)),
            Answers::Any => (number, None),
            // The true and false forms of a size are numbered in a random order.
            Answers::Both => {
                let mut rng = self.builder.rng(Purpose::Order, size, 0, 0);
                self.order.take_if(|(ordered, _)| *ordered != size);
                let shuffle = || (size, rng.permutation(per_size));
                let slot = self.order.get_or_insert_with(shuffle).1[number] as usize;
                (slot / 2, Some(slot.is_multiple_of(2)))
            }
        };
        Entry {
            index,
            size,
            draw,
            answer,
            ..Entry::default()
        }
    }

    pub(super) fn of_family(
        &mut self,
        family: Family,
        plan: Entry,
        needs_answer: bool,
    ) -> Result<Instance> {
        let mut entry = plan;
        let size = entry.size;
        self.recipe()
            .admit(family, size, &self.settings.input_limits)?;
        if family == Family::Random {
            entry.clauses = Some(self.clauses(size)?);
        }
        let recipe = self.recipe();
        let number = entry.index % recipe.instances_per_size() + 1;
        let (name, extension) = (family.name(), recipe.extension());
        entry.file = format!("{name}-n{size:04}-{number:04}.{extension}");

        let is_empty_board = family == Family::HexBoard && recipe.stones(size) == 0;
        if is_empty_board && entry.answer == Some(false) {
            let cause = "Blue wins every empty board, so a false one needs {}";
            return Err(Error::about(cause, [Setting::Stones]));
        }
        if family == Family::Hidden {
            // A usual answer would be no secret.
            let mut rng = self.builder.rng(Purpose::Order, size, entry.draw, 1);
            entry.answer.get_or_insert(rng.coin());
        }
        let source = match family.usual_answer().or(is_empty_board.then_some(true)) {
            Some(usual) => {
                entry.answer = entry.answer.or(Some(usual));
                entry.known = Known::Construction;
                self.builder.source(&entry)?
            }
            None if needs_answer => self.draw_until_right(family, &mut entry)?,
            None => self.builder.source(&entry)?,
        };
        self.builder.build(source, entry)
    }

    /// Draws random instances until one has the answer that the entry wants.
    fn draw_until_right(&self, family: Family, entry: &mut Entry) -> Result<Source> {
        let (wanted, size) = (entry.answer, entry.size);
        for attempt in entry.attempt..entry.attempt + MOST_ATTEMPTS {
            entry.attempt = attempt;
            let source = self.builder.source(entry)?;
            self.learn_answer(&source, entry)?;
            if wanted.is_none() || wanted == entry.answer {
                return Ok(source);
            }
            // Passing over an undecided instance would make the bytes depend on the machine's speed.
            if entry.answer.is_none() {
                let cause = format!("an instance of size {size} was not decided in time");
                let advice = "raise {}, take {} any, or use the planted family";
                let settings = [Setting::Timeout, Setting::Answer];
                return Err(Error::past_limit(cause).advise(advice, settings));
            }
        }
        let parameter = match family {
            Family::HexBoard => Setting::Stones,
            Family::RandomGraph => Setting::Degree,
            _ => Setting::Ratio,
        };
        let answer = wanted == Some(true);
        let cause = format!("none of {MOST_ATTEMPTS} instances of size {size} was {answer}");
        Err(Error::bad_settings(cause)
            .advise("change {}", [parameter])
            .advise("take {} any", [Setting::Answer]))
    }

    fn learn_answer(&self, source: &Source, entry: &mut Entry) -> Result<()> {
        let mut limits = self.settings.limits.clone();
        // A bound on steps takes the place of the usual time, but cannot stop another program.
        if limits.steps.is_none() || matches!(self.settings.answers, AnswerSource::Oracle(_)) {
            limits.time.get_or_insert(ANSWER_TIME);
        }
        let (answer, known) = match (&self.settings.answers, source) {
            (AnswerSource::Table { .. }, _) => (self.given[entry.index], Known::Given),
            (AnswerSource::Oracle(oracle), Source::Formula(formula)) => {
                let text = text_of(|out| qdimacs::write(&formula.cnf, out))?;
                match run_on(oracle, "formula.qdimacs", &text, &limits)?.0 {
                    Reply::Answer(answer) => (Some(answer), Known::Given),
                    _ => (None, Known::Unknown),
                }
            }
            (_, Source::Formula(formula)) => {
                let settings = EvaluateSettings {
                    limits,
                    ..Default::default()
                };
                (api::evaluate_with(formula, &settings).answer, Known::Solved)
            }
            (_, Source::Game(game)) => {
                let game = api::Game(game.clone());
                let settings = SolveSettings {
                    limits,
                    ..Default::default()
                };
                (api::solve_with(&game, &settings)?.answer, Known::Solved)
            }
        };
        entry.answer = answer;
        entry.known = answer.map_or(Known::Unknown, |_| known);
        self.stop_if_interrupted()
    }

    /// How many clauses a random formula of this size has.
    fn clauses(&mut self, size: usize) -> Result<usize> {
        match (self.recipe().ratio, self.calibrated) {
            (Some(ratio), _) => return Ok((ratio * size as f64).round() as usize),
            (None, Some((same, clauses))) if same == size => return Ok(clauses),
            _ => {}
        }
        let mut meter = self.settings.limits.start_or(CALIBRATION_TIME).meter();
        let found = self.recipe().shape()?.calibrate(size, &mut meter);
        let clauses = found.map_err(|stop| {
            let cause = format!("the phase transition of this shape was not found ({stop})");
            Error::stopped(stop, cause).advise("give {}", [Setting::Ratio])
        })?;
        self.calibrated = Some((size, clauses));
        Ok(clauses)
    }
}
