//! Homework: a different formula for each student, with its game and its answer key.

mod formulas;
mod sheet;

use std::path::Path;

use formulas::{NAMES, Supply};

use super::Subject;
use super::document::Document;
use crate::api::Reduction;
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, Result, Setting};
use crate::base::input::source::InputLimits;
use crate::base::output::{fill_folder, write_file};
use crate::base::rng::Rng;
use crate::formula::Formula;
use crate::game::picture::Style;
use crate::reductions::Target;
use crate::verify::{Method, Verdict, VerifySettings, verify_with};

const MOST_EXERCISES: usize = 2000;
const MOST_CLAUSES: usize = 9;

/// The settings of [`exercises`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExerciseSettings {
    /// How many to make: from 1 to 2,000, and by default 10.
    pub count: usize,
    /// The same seed and sizes give the same formulas on every machine. The default is 1.
    pub seed: u64,
    /// The variables of each formula: from 3 to 6, and by default 4.
    pub variables: usize,
    /// The clauses of each formula: from 3 to 9, and by default one more than its variables.
    pub clauses: Option<usize>,
    /// The game on the sheets. The default is geography.
    pub to: Target,
    /// For each search.
    pub limits: SearchLimits,
}

impl Default for ExerciseSettings {
    fn default() -> Self {
        Self {
            count: 10,
            seed: 1,
            variables: 4,
            clauses: None,
            to: Target::Geography,
            limits: SearchLimits::default(),
        }
    }
}

/// One student's homework.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// What its files are named after, such as `exercise-07`.
    pub name: String,
    /// Its formula, whose quantifiers alternate.
    pub formula: Formula,
    /// Whether that is true.
    pub answer: bool,
    number: usize,
}

/// The exercises for one class.
#[derive(Clone, Debug)]
pub struct Homework {
    exercises: Vec<Exercise>,
    settings: ExerciseSettings,
}

fn within(setting: Setting, value: usize, [least, most]: [usize; 2]) -> Result<usize> {
    let refusal =
        || Error::about("{} ", [setting]).followed_by(format!("must be from {least} to {most}"));
    (least..=most)
        .contains(&value)
        .then_some(value)
        .ok_or_else(refusal)
}

/// Draws the formulas for a class. Half are true, in a random order.
///
/// No two have the same clauses, even with variables renamed or negated. No clause contains another, or
/// both signs of a variable. Each formula gets the other answer if its winner must choose all values first.
/// Fails if there are too few such formulas of this size.
pub fn exercises(settings: &ExerciseSettings) -> Result<Homework> {
    let count = within(Setting::Count, settings.count, [1, MOST_EXERCISES])?;
    let variables = within(Setting::Variables, settings.variables, [3, NAMES.len()])?;
    let clauses = settings.clauses.unwrap_or(variables + 1);
    let clauses = within(Setting::Clauses, clauses, [3, MOST_CLAUSES])?;

    let mut rng = Rng::new(settings.seed);
    let odd_one = rng.coin();
    let mut answers = Vec::from_iter([odd_one, !odd_one].into_iter().cycle().take(count));
    rng.shuffle(&mut answers);

    let mut supply = Supply::new(variables, clauses, rng);
    let mut meter = settings.limits.start().meter();
    let digits = count.to_string().len().max(2);
    let mut exercises = Vec::new();
    for (number, answer) in (1..).zip(answers) {
        let too_few = || {
            Error::bad_settings(format!(
                "only {} different exercises were found with {variables} variables and {clauses} clauses",
                number - 1
            ))
            .advise("raise {} or {}", [Setting::Variables, Setting::Clauses])
        };
        exercises.push(Exercise {
            name: format!("exercise-{number:0digits$}"),
            formula: Formula::from_cnf(supply.next(answer, &mut meter)?.ok_or_else(too_few)?),
            answer,
            number,
        });
    }
    Ok(Homework {
        exercises,
        settings: settings.clone(),
    })
}

impl Homework {
    /// In the order of their numbers.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// A key is written only for a game that is proved to have the formula's answer.
    fn confirm(&self, exercise: &Exercise) -> Result<()> {
        let settings = VerifySettings {
            reductions: vec![self.settings.to.into()],
            method: Some(Method::Equivalence),
            strict: true,
            search: self.settings.limits.clone(),
            ..VerifySettings::default()
        };
        let report = verify_with(&exercise.formula, &settings);
        self.settings.limits.start().check()?;
        match (report.verdict, report.answer == Some(exercise.answer)) {
            (Verdict::Agree, true) => Ok(()),
            _ => Err(Error::internal(format!(
                "the game of {} could not be confirmed; please report it",
                exercise.formula
            ))),
        }
    }

    /// The sheet, and its key.
    fn documents(&self, exercise: &Exercise) -> Result<[Document; 2]> {
        self.confirm(exercise)?;
        let (cnf, reduction) = (&exercise.formula.cnf, Reduction::from(self.settings.to));
        // A column fits a sheet of paper better than a row does.
        let style = Some(Style::Sipser).filter(|&style| reduction.has_style(style));
        let subject =
            Subject::formula(exercise.formula.clone(), reduction, &InputLimits::default())?;
        let subject = subject.with_style(style.unwrap_or_default())?;
        let diagram = subject.diagram();
        let limits = &self.settings.limits;
        Ok([
            Document {
                title: format!("Exercise {}", exercise.number),
                blocks: sheet::questions(cnf, &diagram),
            },
            Document {
                title: format!("Key to exercise {}", exercise.number),
                blocks: sheet::answers(cnf, exercise.answer, (&subject, &diagram), limits)?,
            },
        ])
    }

    fn write_exercise(&self, exercise: &Exercise, folder: &Path) -> Result<()> {
        let [sheet, key] = self.documents(exercise)?;
        let files = [
            (".qbf", format!("{}\n", exercise.formula)),
            (".html", sheet.html()),
            (".tex", sheet.latex()),
            ("-key.html", key.html()),
            ("-key.tex", key.latex()),
        ];
        files.iter().try_for_each(|(ending, text)| {
            let path = folder.join(format!("{}{ending}", exercise.name));
            write_file(&path, |out| out.write_all(text.as_bytes()))
        })
    }

    /// Writes each formula as `NAME.qbf`, its sheet as `NAME.html` and `NAME.tex`, and its key as
    /// `NAME-key.html` and `NAME-key.tex`.
    ///
    /// Fails if the folder holds exercises already, since the keys to sheets that were handed out must not be lost.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        let mut present = std::fs::read_dir(folder).into_iter().flatten().flatten();
        if present.any(|entry| {
            entry
                .file_name()
                .as_encoded_bytes()
                .starts_with(b"exercise-")
        }) {
            let error = Error::bad_settings("this folder holds exercises already");
            return Err(error
                .advise("choose another with {}", [Setting::Output])
                .in_file(folder.display()));
        }
        fill_folder(folder, |folder| {
            (self.exercises.iter()).try_for_each(|exercise| self.write_exercise(exercise, folder))
        })
    }
}
