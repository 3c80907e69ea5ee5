//! `gadgetry generate`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::arguments::{InputFlags, Origin, SearchFlags, expand_folders, seconds, target_names};
use super::console::{Console, Failure, Status, usage};
use crate::base::error::{Result, counted, printable};
use crate::base::output::admit_folder;
use crate::base::process::Solver;
use crate::base::shard::Shard;
use crate::files::Format;
use crate::game::Kind;
use crate::options::Options;
use crate::reductions::Target;
use crate::suite::families::Family;
use crate::suite::{self, Answers, Hardness, Labeller, Planner, Recipe, answers};

/// Write one instance, or with -o a suite with known answers and a manifest
///
/// A killed run goes on when the same command is run again.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("what").required(true).args(["family", "from", "manifest"]))]
pub(super) struct Arguments {
    #[arg(value_enum)]
    family: Option<Family>,
    /// One size, or a range with both ends included and an optional step: 8, 8..20, 8..40:4
    #[arg(long, value_name = "N[..M[:STEP]]", value_parser = sizes, required_unless_present_any = ["from", "manifest", "harder_than"])]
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
    #[arg(long, value_name = "TARGET", value_parser = target_names(&["edge-hex", "undirected-geography", "qdimacs", "qcir", "lp"]))]
    to: Option<String>,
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
    #[arg(long, value_name = "FILE", num_args = 1.., requires_all = ["output", "to"], conflicts_with_all = ["size", "count", "answer", "harder_than"])]
    from: Vec<PathBuf>,
    /// Take their answers from a table of files and answers
    #[arg(long, value_name = "TSV", conflicts_with_all = ["family", "manifest", "oracle"])]
    answers: Option<PathBuf>,
    /// Take the answers of formulas from this solver, such as 'depqbf {}'
    #[arg(long, value_name = "CMD", value_parser = Solver::parse)]
    oracle: Option<Solver>,
    /// Rebuild the suite that this manifest describes, byte for byte
    #[arg(long, value_name = "FILE", requires = "output", conflicts_with_all = ["size", "count", "seed", "answer", "to", "shard", "proofs", "harder_than"])]
    manifest: Option<PathBuf>,
    /// Keep the smallest size, from --size upward, that the solver cannot finish in this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    harder_than: Option<Duration>,
    /// That solver [default: gadgetry solve]
    #[arg(long, value_name = "CMD", value_parser = Solver::parse, requires = "harder_than")]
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

/// How far --harder-than grows when no last size is given.
const LARGEST_GROWN: usize = 10_000;

const SETTLED: &str = "cannot change a suite that is rebuilt from its manifest";

impl Arguments {
    fn target(&self) -> Result<String, Failure> {
        let usual = match self.family {
            Some(Family::HexBoard) => "hex",
            Some(Family::RandomGraph) => "geography",
            _ => "qdimacs",
        };
        let to = self.to.as_deref().unwrap_or(usual);
        let is_of_games = self.family.is_some_and(Family::is_of_games);
        let is_game = Kind::named(to).is_some() || Target::named(to).is_some();
        let fits = match self.family {
            Some(Family::HexBoard) => to == "hex",
            Some(Family::RandomGraph) => Kind::named(to).is_some(),
            _ => Target::named(to).is_some(),
        };
        if is_game && !fits {
            return usage(format!("these instances cannot be made as {to}"));
        } else if self.proofs && is_of_games {
            return usage(
                "--proofs is for formulas that are compiled to games, and this family has no formulas",
            );
        } else if self.proofs && !is_game {
            return usage(
                "--proofs is for formulas that are compiled to games; give --to hex, for example",
            );
        } else if !is_game
            && self
                .format
                .is_some_and(|format| format != Format::Pred || to == "lp")
        {
            return usage(format!("that --format is for games, not for {to}"));
        } else if is_of_games && self.oracle.is_some() {
            return usage("--oracle is for formulas");
        }
        Ok(to.to_owned())
    }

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

    fn recipe(&self, opponent: &Solver, options: &Options) -> Result<Recipe, Failure> {
        if self
            .ratio
            .is_some_and(|ratio| !(ratio >= 0.0 && ratio.is_finite()))
        {
            return usage("--ratio is a number that is not negative");
        }
        let mut widths: Vec<usize> = self.widths.iter().map(|&width| width.into()).collect();
        if widths.is_empty() {
            widths = std::iter::repeat_n(1, self.prefix.len().saturating_sub(1))
                .chain([3])
                .collect();
        }
        let [first, last, step] = self
            .size
            .unwrap_or([if self.family.is_some() { 5 } else { 0 }; 3]);
        Ok(Recipe {
            family: self.family,
            from: expand_folders(&self.from, &options.reading)?,
            sizes: if self.harder_than.is_some() && first == last {
                [first, LARGEST_GROWN.max(first), 1]
            } else {
                [first, last, step]
            },
            count: self.count as usize,
            seed: self.seed,
            answers: self
                .answer
                .unwrap_or(if self.output.is_some() && self.family.is_some() {
                    Answers::Both
                } else {
                    Answers::Any
                }),
            to: self.target()?,
            file_format: self.format.unwrap_or_default(),
            labels: self.labels,
            proofs: self.proofs,
            prefix: self.prefix.to_ascii_lowercase(),
            widths,
            ratio: self.ratio,
            degree: self.degree,
            stones: self.stones,
            answers_from: None,
            harder_than: self.harder_than.map(|time| Hardness {
                solver: opponent.name.clone(),
                seconds: time.as_secs_f64(),
            }),
        })
    }

    /// Also notes in the recipe where given answers come from.
    fn labeller(&self, recipe: &mut Recipe, options: &Options) -> Result<Labeller> {
        if let Some(table) = self.answers.clone().map(Origin::Path) {
            let text = table.text(&options.reading)?;
            recipe.answers_from = Some(format!(
                "{} (SHA-256 {})",
                table.name(),
                suite::sha256(text.as_bytes())
            ));
            return answers::read(&text, &recipe.from)
                .map(Labeller::Table)
                .map_err(|error| error.in_file(table.name()));
        }
        recipe.answers_from = self.oracle.as_ref().map(|oracle| oracle.name.clone());
        let is_needed = self.output.is_some() || recipe.answers != Answers::Any;
        Ok(if is_needed {
            self.oracle.clone().map_or(Labeller::Own, Labeller::Oracle)
        } else {
            Labeller::Nobody
        })
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let options = self.search.apply(self.limits.options(console));
        self.refuse_idle_flags(console)?;
        self.output.as_deref().map(admit_folder).transpose()?;
        if let (Some(path), Some(folder)) = (&self.manifest, &self.output) {
            let manifest = suite::read_manifest(path, &options.reading.limits)?;
            let bar = console.progress(manifest.entries.len());
            suite::rebuild(&manifest, folder, &options, &|| bar.inc(1))?;
            return summary(manifest.entries.len(), folder, console);
        }
        let opponent = self.solver.clone().map_or_else(Solver::own, Ok)?;
        let mut recipe = self.recipe(&opponent, &options)?;
        for path in &recipe.from {
            // A bad file is better met now than an hour into the suite, and its warnings are shown once.
            Origin::Path(path.clone()).read_formula(&options, console)?;
        }
        let labeller = self.labeller(&mut recipe, &options)?;
        let mut planner = Planner::new(&recipe, &options, labeller, opponent)?;
        let Some(folder) = &self.output else {
            if planner.len() > 1 {
                return usage("several instances make a suite, which needs a folder: add -o DIR");
            }
            let (entry, files) = planner.make(0)?;
            if let Some(Hardness { solver, seconds }) = &recipe.harder_than {
                console.note(
                    "note",
                    format!(
                        "`{}` did not finish size {} in {seconds} s",
                        printable(solver),
                        entry.size
                    ),
                );
            }
            console.write_all(&files[0].1)?;
            return Ok(Status::Holds);
        };
        let count = Shard::items(self.shard, planner.len()).len();
        let bar = console.progress(count);
        suite::generate(&mut planner, self.shard, folder, &options, &|| bar.inc(1))?;
        summary(count, folder, console)
    }
}

pub(super) fn summary(
    count: usize,
    folder: &Path,
    console: &mut Console,
) -> Result<Status, Failure> {
    if console.invocation.is_json {
        console
            .json(&serde_json::json!({"instances": count, "folder": folder.to_string_lossy()}))?;
        return Ok(Status::Holds);
    }
    writeln!(
        console,
        "{} and a manifest are in {}.",
        counted(count, "instance"),
        printable(&folder.display().to_string())
    )?;
    Ok(Status::Holds)
}
