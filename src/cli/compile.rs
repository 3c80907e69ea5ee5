//! `gadgetry compile`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::arguments::{InputLimits, OneInput, target_names};
use super::console::{Console, Failure, Status, usage};
use crate::api;
use crate::error::counted;
use crate::format::{Format, proof, qcir, qdimacs};
use crate::formula::Formula;
use crate::options::Options;
use crate::output::Draft;
use crate::reduce::Target;

/// Compile a formula to a game, or write a formula or a game in another form
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// What to compile to
    #[arg(long, value_name = "TARGET", value_parser = target_names(&["qdimacs", "qcir"]))]
    to: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format of a game [default: by the output's extension, else json]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Rename the vertices at random and drop the labels
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
    /// Also write a proof that the game plays the formula, for `check`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print the size of the result without building it
    #[arg(long, conflicts_with_all = ["proof"])]
    size_only: bool,
    /// Print the size as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: InputLimits,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let options = Options { shuffle: self.shuffle, ..self.limits.options(console) };
        let absolute = |path: &Option<PathBuf>| path.as_ref().and_then(|path| std::path::absolute(path).ok());
        if self.proof.is_some() && absolute(&self.proof) == absolute(&self.output) {
            return usage("the game and its proof need different files");
        }
        let formula = self.input.origin().read(&options, console)?.into_formula()?;
        match Target::named(&self.to) {
            Some(target) => self.reduce(&formula, target, &options, console)?,
            None => self.write_formula(&formula, console)?,
        }
        Ok(Status::Holds)
    }

    fn emit(&self, console: &mut Console, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        console.emit(self.output.as_deref(), contents)
    }

    fn format(&self) -> Format {
        self.format.or(self.output.as_deref().map(Format::of_path)).unwrap_or_default()
    }

    fn print_size(&self, counts: [(&str, &str, u64); 2], console: &mut Console) -> Result<(), Failure> {
        if self.json {
            let [(_, first, first_count), (_, second, second_count)] = counts;
            return Ok(console.json(&serde_json::json!({"target": self.to, first: first_count, second: second_count}))?);
        }
        Ok(writeln!(console, "{}", counts.map(|(noun, _, count)| counted(count as usize, noun)).join(", "))?)
    }

    fn reduce(&self, formula: &Formula, target: Target, options: &Options, console: &mut Console) -> Result<(), Failure> {
        if self.size_only {
            let size = api::size(formula, target);
            return self.print_size([("vertex", "vertices", size.vertices), ("edge", "edges", size.edges)], console);
        }
        let Some(path) = &self.proof else {
            let game = api::compile(formula, target, options)?;
            return self.emit(console, |out| self.format().write(&game.0, out));
        };
        // Neither file replaces an old one until both are written.
        let (game, found) = api::compile_with_proof(formula, target, options)?;
        let draft = Draft::write(path, |out| proof::write(&found.0, out))?;
        self.emit(console, |out| self.format().write(&game.0, out))?;
        Ok(draft.publish()?)
    }

    fn write_formula(&self, formula: &Formula, console: &mut Console) -> Result<(), Failure> {
        if self.proof.is_some() || self.shuffle.is_some() || self.format.is_some() {
            return usage(format!("--proof, --shuffle and --format are for games, not for {}", self.to));
        }
        if self.size_only {
            let [variables, clauses] = [formula.num_variables(), formula.num_clauses()].map(|count| count as u64);
            return self.print_size([("variable", "variables", variables), ("clause", "clauses", clauses)], console);
        }
        let write = if self.to == "qcir" { qcir::write } else { qdimacs::write };
        self.emit(console, |out| write(&formula.cnf, out))
    }
}
