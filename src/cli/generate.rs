//! `gadgetry generate`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::arguments::{InputFlags, Origin, SearchFlags, gadgets_for, output, seconds};
use super::console::{Console, Failure, Status, usage};
use crate::output::{admit_folder, counted, printable};
use crate::suite::{self, AnswerSource, Answers, Family, Generator, Recipe, Settings};
use crate::{Error, Format, InputLimits, Output, ReadSettings, Shard, Solver, formulas_in};

/// Write one instance, or with -o a suite with known answers and a manifest
///
/// A killed run goes on when the same command is run again.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("what").required(true).args(["family", "from", "manifest"]))]
#[command(group = clap::ArgGroup::new("game").multiple(true).args(["to", "gadgets"]))]
#[command(group = clap::ArgGroup::new("timed").multiple(true).args(["harder_than", "easier_than"]))]
pub(super) struct Arguments {
    #[arg(value_enum)]
    family: Option<Family>,
    /// One size, or a range with both ends included and an optional step: 8, 8..20, 8..40:4
    #[arg(long, value_name = "N[..M[:STEP]]", value_parser = sizes, required_unless_present_any = ["from", "manifest", "timed"])]
    size: Option<[usize; 3]>,
    /// Instances for each size and answer
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    count: u32,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// [default: both for a suite, and the family's usual answer for one instance]
    #[arg(long, value_enum)]
    answer: Option<Answers>,
    /// What to compile to [default: qdimacs, or the family's own game]
    #[arg(long, value_name = "TARGET", value_parser = output(true))]
    to: Option<Output>,
    /// Compile with these gadgets, and check each game's equivalence proof
    #[arg(long, value_name = "FILE")]
    gadgets: Option<PathBuf>,
    /// The folder of the suite
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The format of games, or pred for formulas [default: json for games]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Keep the order and the labels that the construction gives
    #[arg(long)]
    labels: bool,
    /// Also write each game's formula and equivalence proof, in proofs/
    #[arg(long, requires = "output")]
    proofs: bool,
    /// Make only this part of the suite; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = Shard::parse, requires = "output")]
    shard: Option<Shard>,
    /// Make games of your own formulas: files or folders
    #[arg(long, value_name = "FILE", num_args = 1.., requires_all = ["output", "game"], conflicts_with_all = ["size", "count", "answer", "timed"])]
    from: Vec<PathBuf>,
    /// Take their answers from a table of files and answers
    #[arg(long, value_name = "TSV", conflicts_with_all = ["family", "manifest", "oracle"])]
    answers: Option<PathBuf>,
    /// Take the answers of formulas from this solver, such as 'depqbf {}'
    #[arg(long, value_name = "CMD", value_parser = Solver::parse)]
    oracle: Option<Solver>,
    /// Rebuild the suite that this manifest describes, byte for byte
    #[arg(long, value_name = "FILE", requires = "output", conflicts_with_all = ["size", "count", "seed", "answer", "to", "gadgets", "shard", "proofs", "timed"])]
    manifest: Option<PathBuf>,
    /// Keep the smallest size, from --size upward, that the solver cannot finish in this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    harder_than: Option<Duration>,
    /// Keep only instances that the solver finishes in this time; with --harder-than, search the sizes for that band
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    easier_than: Option<Duration>,
    /// That solver [default: gadgetry solve]
    #[arg(long, value_name = "CMD", value_parser = Solver::parse, requires = "timed")]
    solver: Option<Solver>,
    /// random: a letter for each block, a or e
    #[arg(long, default_value = "ae", help_heading = "Families")]
    prefix: String,
    /// random: a clause's literals from each block [default: 1 from each, and 3 from the last]
    #[arg(long, value_delimiter = ',', help_heading = "Families")]
    widths: Vec<u16>,
    /// random: clauses for each variable of a block [default: the phase transition]
    #[arg(long, help_heading = "Families")]
    ratio: Option<f64>,
    /// random-graph: the out-degree, or the average degree
    #[arg(long, default_value_t = 3, help_heading = "Families")]
    degree: usize,
    /// hex-board: stones of each colour [default: none, or half the side if an answer is asked for]
    #[arg(long, help_heading = "Families")]
    stones: Option<usize>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

fn sizes(text: &str) -> Result<[usize; 3], String> {
    let (range, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    match [first, last.trim_start_matches('='), step].map(str::parse::<u32>) {
        [Ok(first), Ok(last), Ok(step @ 1..)] if first <= last => {
            Ok([first, last, step].map(|number| number as usize))
        }
        _ => {
            Err("expected a size such as 8, or a rising range such as 8..20 or 8..40:4".to_owned())
        }
    }
}

/// The size, or where --harder-than starts, when none is given.
const FIRST_GROWN: usize = 5;

const SETTLED: &str = "cannot change a suite that is rebuilt from its manifest";

impl Arguments {
    fn refuse_idle_flags(&self, console: &Console) -> Result<(), Failure> {
        let parameters: [(Family, &[&str]); 3] = [
            (Family::Random, &["prefix", "widths", "ratio"]),
            (Family::RandomGraph, &["degree"]),
            (Family::HexBoard, &["stones"]),
        ];
        for (family, flags) in parameters {
            if self.manifest.is_some() {
                console.refuse_flags(flags, SETTLED)?;
            } else if self.family != Some(family) {
                console.refuse_flags(flags, &format!("is for the family {}", family.name()))?;
            }
        }
        let is_answer_read =
            self.output.is_some() || self.answer.is_some_and(|answer| answer != Answers::Any);
        if self.manifest.is_some() {
            console.refuse_flags(&["format", "labels", "oracle"], SETTLED)?;
        } else if self.family.and_then(Family::usual_answer).is_some() {
            console.refuse_flags(
                &["oracle"],
                "is not asked here, since this family's answers are known by construction",
            )?;
        } else if !is_answer_read {
            console.refuse_flags(
                &["oracle"],
                "is asked only for a suite, or for an instance with a chosen --answer",
            )?;
        }
        if self.harder_than.is_some() && self.size.is_some_and(|[_, _, step]| step > 1) {
            return usage("--harder-than chooses among all sizes, so --size takes no step");
        }
        Ok(())
    }

    fn recipe(&self, reading: &ReadSettings) -> Result<Recipe, Failure> {
        let mut recipe = match self.family {
            Some(family) => Recipe::new(family, FIRST_GROWN),
            None => Recipe::of_files(formulas_in(&self.from, reading)?, Output::Qdimacs),
        };
        if let Some(path) = &self.gadgets {
            recipe = recipe.with_gadgets(&gadgets_for(path, self.to.as_slice(), &reading.limits)?);
        }
        if self.family.is_some() && self.output.is_some() {
            recipe.answers = Answers::Both;
        }
        recipe.answers = self.answer.unwrap_or(recipe.answers);
        recipe.sizes = self.size.unwrap_or(recipe.sizes);
        recipe.to = self.to.unwrap_or(recipe.to);
        recipe.format = self.format.unwrap_or_default();
        recipe.count = self.count as usize;
        recipe.seed = self.seed;
        recipe.labels = self.labels;
        recipe.proofs = self.proofs;
        recipe.prefix = self.prefix.clone();
        recipe.widths = self.widths.iter().map(|&width| width.into()).collect();
        recipe.ratio = self.ratio;
        recipe.degree = self.degree;
        recipe.stones = self.stones;
        recipe.check()?;

        // A recipe cannot tell JSON that was asked for from JSON by default.
        if self.format == Some(Format::Json) && recipe.to.kind().is_none() {
            return usage(format!("that --format is for games, not for {}", recipe.to));
        }
        Ok(recipe)
    }

    fn settings(&self, reading: &ReadSettings, console: &Console) -> Result<Settings, Error> {
        let mut settings = Settings::default();
        settings.shard = self.shard;
        settings.limits = self.search.limits(console);
        settings.input_limits = self.limits.limits();
        if let Some(table) = self.answers.clone().map(Origin::Path) {
            settings.answers = AnswerSource::Table {
                name: table.name(),
                text: table.text(reading)?,
            };
        } else if let Some(oracle) = self.oracle.clone() {
            settings.answers = AnswerSource::Oracle(oracle);
        }
        let solver = self.solver.clone().unwrap_or_else(|| console.own_solver());
        settings.harder_than = self.harder_than.map(|time| (solver.clone(), time));
        settings.easier_than = self.easier_than.map(|time| (solver, time));
        Ok(settings)
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let reading = self.limits.settings();
        self.refuse_idle_flags(console)?;
        if let Some(folder) = &self.output {
            admit_folder(folder)?;
        }
        if let (Some(path), Some(folder)) = (&self.manifest, &self.output) {
            let settings = self.settings(&reading, console)?;
            let manifest = suite::read_manifest(path, &settings.input_limits)?;
            let bar = console.progress(manifest.entries.len());
            suite::rebuild(&manifest, folder, &settings, |_| bar.inc(1))?;
            return summary(manifest.entries.len(), folder, console);
        }
        let recipe = self.recipe(&reading)?;
        // A bad file is better met now than an hour into the suite, and its warnings are shown once.
        for path in &recipe.from {
            Origin::Path(path.clone()).read_formula(&reading, console)?;
        }
        let files = recipe.from.len();
        let mut generator = Generator::new(recipe, self.settings(&reading, console)?)?;
        note_repeated_files(files - generator.recipe().from.len(), console);
        let count = generator.indices().len();
        match &self.output {
            Some(folder) => {
                let bar = console.progress(count);
                generator.write(folder, |_| bar.inc(1))?;
                if self.count > 1 && self.shard.is_none() {
                    warn_of_copies(folder, &self.limits.limits(), console);
                }
                summary(count, folder, console)
            }
            None if count == 1 => print_instance(&mut generator, console),
            None => usage("several instances make a suite, which needs a folder: add -o DIR"),
        }
    }
}

fn note_repeated_files(repeats: usize, console: &Console) {
    if repeats > 0 {
        let files = counted(repeats, "file");
        let note = format!("left out {files} with the same formula as an earlier one");
        console.note("note", note);
    }
}

/// The suite is whole by now, so one that is too large to read back is no failure.
pub(super) fn warn_of_copies(folder: &Path, limits: &InputLimits, console: &Console) {
    let manifest = suite::read_manifest(folder.join("manifest.json"), limits);
    let warning = match manifest.and_then(|manifest| manifest.renamed_copies(limits)) {
        Ok(0) => return,
        Ok(copies) => format!(
            "this suite has renamed copies ({}), since its family has too few different instances of a size; `gadgetry select` leaves them out",
            counted(copies, "file")
        ),
        Err(error) => format!("could not look for renamed copies: {}", error.cause()),
    };
    console.note("warning", warning);
}

fn print_instance(generator: &mut Generator, console: &mut Console) -> Result<Status, Failure> {
    let instance = generator.instance(0)?;
    let recipe = generator.recipe();
    if let (Some(bound), Some(seconds)) = (recipe.easiness(), instance.entry.seconds) {
        let (solver, size) = (printable(&bound.solver), instance.entry.size);
        console.note(
            "note",
            format!("`{solver}` took {seconds:.3} s on size {size}"),
        );
    } else if let Some(hardness) = recipe.hardness() {
        let solver = printable(&hardness.solver);
        let (size, seconds) = (instance.entry.size, hardness.seconds);
        let note = format!("`{solver}` did not finish size {size} in {seconds} s");
        console.note("note", note);
    }
    console.write_all(instance.text.as_bytes())?;
    Ok(Status::Holds)
}

pub(super) fn summary(
    count: usize,
    folder: &Path,
    console: &mut Console,
) -> Result<Status, Failure> {
    let folder = folder.to_string_lossy();
    if console.invocation.is_json {
        console.json(&serde_json::json!({"instances": count, "folder": folder}))?;
    } else {
        let (instances, folder) = (counted(count, "instance"), printable(&folder));
        writeln!(console, "{instances} and a manifest are in {folder}.")?;
    }
    Ok(Status::Holds)
}
