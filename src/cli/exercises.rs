//! `gadgetry exercises`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::arguments::target;
use super::console::{Console, Failure, Status};
use crate::Target;
use crate::output::{admit_folder, counted, printable};
use crate::teach::{self, ExerciseSettings};

/// Write homework: a sheet and an answer key for each student, as HTML and LaTeX
///
/// Half of the formulas are true. No two are alike, and each depends on the order of its quantifiers.
#[derive(Args)]
pub(super) struct Arguments {
    /// How many sheets to write
    #[arg(long, value_name = "N", default_value_t = ExerciseSettings::default().count)]
    count: usize,
    /// The seed of the formulas
    #[arg(long, default_value_t = ExerciseSettings::default().seed)]
    seed: u64,
    /// The variables of each formula, from 3 to 6
    #[arg(long, value_name = "N", default_value_t = ExerciseSettings::default().variables)]
    variables: usize,
    /// The clauses of each formula, from 3 to 9 [default: one more than the variables]
    #[arg(long, value_name = "N")]
    clauses: Option<usize>,
    /// The game on the sheets
    #[arg(long, value_name = "TARGET", value_parser = target(), default_value = "geography")]
    to: Target,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Print one JSON object for each exercise, with its answer
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        admit_folder(&self.output)?;
        let mut settings = ExerciseSettings::default();
        settings.count = self.count;
        settings.seed = self.seed;
        settings.variables = self.variables;
        settings.clauses = self.clauses;
        settings.to = self.to;
        settings.limits.interrupt = console.interrupt.clone();
        let homework =
            console.while_spinning("drawing formulas", || teach::exercises(&settings))?;
        console.while_spinning("writing sheets", || homework.write(&self.output))?;

        if !self.json {
            let sheets = counted(homework.exercises().len(), "exercise");
            let folder = self.output.to_string_lossy();
            writeln!(
                console,
                "Wrote {sheets} to {}. Keep the files named -key to yourself.",
                printable(&folder)
            )?;
            return Ok(Status::Holds);
        }
        for exercise in homework.exercises() {
            let formula = exercise.formula.to_string();
            console.json(
                &json!({"name": exercise.name, "formula": formula, "answer": exercise.answer}),
            )?;
        }
        Ok(Status::Holds)
    }
}
