//! Generating instances with known answers.

use std::path::PathBuf;
use std::time::Duration;

use gadgetry::suite::{self, AnswerSource, Entry, Generator, Recipe, Settings};
use gadgetry::{InputLimits, Solver};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::running::aside;
use crate::settings::{Limits, Way, choice, optional_choice, output, seconds};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Generating {
    family: String,
    sizes: [usize; 3],
    count: usize,
    seed: u64,
    answer: String,
    to: Option<Way>,
    format: Option<String>,
    labels: bool,
    prefix: Option<String>,
    widths: Option<Vec<usize>>,
    ratio: Option<f64>,
    degree: Option<usize>,
    stones: Option<usize>,
    oracle: Option<String>,
    harder_than: Option<f64>,
    easier_than: Option<f64>,
    solver: Option<String>,
    /// The words that start the command, whose solver is timed if no other is given.
    launcher: Vec<String>,
    output: Option<PathBuf>,
}

impl Generating {
    fn recipe(&self) -> PyResult<Recipe> {
        let mut recipe = Recipe::new(choice("family", &self.family)?, self.sizes[0]);
        match &self.to {
            Some(Way::Name(name)) => recipe.to = output(name)?,
            Some(Way::Gadgets(gadgets)) => recipe = recipe.with_gadgets(&gadgets.get().0),
            None => {}
        }
        recipe.sizes = self.sizes;
        recipe.count = self.count;
        recipe.seed = self.seed;
        recipe.answers = choice("answer", &self.answer)?;
        recipe.format = optional_choice("format", self.format.as_deref())?.unwrap_or_default();
        recipe.labels = self.labels;
        recipe.prefix = self.prefix.clone().unwrap_or(recipe.prefix);
        recipe.widths = self.widths.clone().unwrap_or_default();
        recipe.ratio = self.ratio;
        recipe.degree = self.degree.unwrap_or(recipe.degree);
        recipe.stones = self.stones;
        Ok(recipe)
    }

    /// One end of a band of hardness.
    fn bound(&self, what: &str, time: Option<f64>) -> PyResult<Option<(Solver, Duration)>> {
        let Some(time) = time else { return Ok(None) };
        let solver = match &self.solver {
            Some(command) => Solver::parse(command).or_raise()?,
            None => Solver::own(&self.launcher),
        };
        Ok(Some((solver, seconds(what, time)?)))
    }
}

#[derive(IntoPyObject)]
pub struct Instance {
    name: String,
    size: usize,
    answer: Option<bool>,
    seconds: Option<f64>,
    /// `None` if it is in a file.
    text: Option<String>,
}

impl Instance {
    fn of(entry: Entry, text: Option<String>) -> Self {
        Self {
            name: entry.file,
            size: entry.size,
            answer: entry.answer,
            seconds: entry.seconds,
            text,
        }
    }
}

fn in_memory(mut generator: Generator) -> gadgetry::Result<Vec<Instance>> {
    let indices = generator.indices();
    let made = indices.map(|index| generator.instance(index));
    made.map(|made| made.map(|made| Instance::of(made.entry, Some(made.text))))
        .collect()
}

fn in_folder(
    mut generator: Generator,
    folder: &std::path::Path,
) -> gadgetry::Result<Vec<Instance>> {
    generator.write(folder, |_| {})?;
    let manifest = suite::read_manifest(folder.join("manifest.json"), &InputLimits::default())?;
    let entries = manifest.entries.into_iter();
    Ok(entries.map(|entry| Instance::of(entry, None)).collect())
}

#[pyfunction]
pub fn generate(py: Python, asked: Generating, limits: Limits) -> PyResult<Vec<Instance>> {
    let (recipe, limits) = (asked.recipe()?, limits.search()?);
    let mut settings = Settings::default();
    settings.limits = limits.clone();
    if let Some(command) = &asked.oracle {
        settings.answers = AnswerSource::Oracle(Solver::parse(command).or_raise()?);
    }
    settings.harder_than = asked.bound("harder_than", asked.harder_than)?;
    settings.easier_than = asked.bound("easier_than", asked.easier_than)?;
    let folder = asked.output;
    let job = || {
        let generator = Generator::new(recipe, settings)?;
        match &folder {
            Some(folder) => in_folder(generator, folder),
            None => in_memory(generator),
        }
    };
    aside(py, &limits, job)?.or_raise()
}
