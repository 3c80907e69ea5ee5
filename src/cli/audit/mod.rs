//! `gadgetry audit`.

mod command;
mod grading;
mod json;
mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use command::{check_command, replay_command};

use super::arguments::{InputFlags, Origin, SearchFlags, gadgets_for, kind, output, seconds};
use super::console::{Console, Failure, Status};
use super::invocation::with_flags;
use crate::audit::{
    Assumption, Audit, Claim, Counterexample, Fault, Plays, Report, Settings, Source, Subject,
    Verdict,
};
use crate::output::admit_folder;

use crate::{Error, Gadgets, Kind, Output, ReadSettings, Shard, Solver};

/// Search for a formula that a reduction gets wrong, and shrink it
///
/// With only --to, it audits the built-in reduction. Without --timeout, a program gets 5 s for each
/// case and a search 2 s. Exits with 1 on a counterexample or a failed program, 0 if both true and
/// false cases were decided, and 3 otherwise.
#[derive(Args)]
pub(super) struct Arguments {
    /// The game that the reduction makes
    #[arg(long, value_name = "TARGET", value_parser = output(false), required_unless_present_any = ["gadgets", "solver"])]
    to: Option<Output>,
    /// A shell command that reads QDIMACS on standard input and prints a game
    #[arg(long, value_name = "CMD", conflicts_with = "gadgets")]
    run: Option<String>,
    /// A reduction in the gadget language, or several files or a folder of them to prove and grade
    #[arg(long, value_name = "FILE", num_args = 1..)]
    gadgets: Vec<PathBuf>,
    /// The reduction reads this game, as JSON, instead of a formula
    #[arg(long, value_name = "GAME", value_parser = kind(), conflicts_with = "gadgets")]
    from: Option<Kind>,
    /// Judge each game by this command, which exits with 10 if the first player wins and 20 if not
    #[arg(long, value_name = "'CMD {}'", value_parser = Solver::parse)]
    solver: Option<Solver>,
    /// Also check this of every game: planar, bipartite, 'degree <= 3', 'vertices <= 4n + m + L'
    #[arg(long, value_name = "CLAIM", value_parser = |text: &str| text.parse::<Claim>().map_err(|error| error.cause().to_owned()))]
    claim: Vec<Claim>,
    /// Try only the inputs that a proof assumes
    #[arg(long, value_name = "WHAT", value_enum, value_delimiter = ',')]
    assume: Vec<Assumption>,
    /// How long to search at most [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,
    /// Exit with 3 unless everything that was asked for, proofs included, was established
    #[arg(long)]
    strict: bool,
    /// Prove the gadgets right for every formula, or name the one whose lemma fails
    #[arg(long)]
    prove: bool,
    /// Remove each edge and vertex of the gadgets in turn, and say which are needed
    #[arg(long)]
    mutate: bool,
    /// Try every input up to so many variables and clauses, or vertices and edges [default: 3,3, or 4,4]
    #[arg(long, value_name = "N,M", value_parser = level)]
    up_to: Option<[usize; 2]>,
    /// Count a formula as new when only the signs of its variables differ
    #[arg(long, conflicts_with = "from")]
    all_signs: bool,
    /// The most variables, or inner vertices, of a random input
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=16))]
    largest: u8,
    /// The seed of the random inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do only part I of N
    #[arg(long, value_name = "I/N", value_parser = Shard::parse, conflicts_with = "mutate")]
    shard: Option<Shard>,
    /// Judge only this input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["prove", "mutate", "shard", "budget", "up_to", "all_signs", "largest"])]
    replay: Option<PathBuf>,
    /// The folder for a counterexample's files, for grades, and for the report of --prove [default: a new one named counterexample]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

fn level(text: &str) -> Result<[usize; 2], &'static str> {
    let (wide, long) = text.split_once(',').unwrap_or_default();
    match [wide, long].map(|number| number.trim().parse()) {
        [Ok(wide @ 0..=5), Ok(long @ 0..=12)] => Ok([wide, long]),
        _ => Err("expected two numbers up to 5 and 12, such as 3,4"),
    }
}

/// Where a counterexample was saved, and the commands that confirm it.
struct Kept {
    folder: PathBuf,
    replay: String,
    check: Option<String>,
}

fn status_of(report: &Report) -> Status {
    match report.verdict {
        Verdict::Proved | Verdict::Pass => Status::Holds,
        Verdict::Fail => Status::Fails,
        _ => Status::Undecided,
    }
}

/// Puts the fault in the command line's words.
fn name_flags(report: &mut Report) {
    if let Some(Counterexample {
        fault: Fault::Broken(error),
        ..
    }) = &mut report.counterexample
    {
        *error = with_flags(error);
    }
}

/// Takes the first free name, so that no earlier counterexample is written over.
fn new_folder() -> PathBuf {
    let mut path = PathBuf::from("counterexample");
    let mut number = 1;
    while std::fs::create_dir(&path).is_err() && path.exists() {
        number += 1;
        path = format!("counterexample-{number}").into();
    }
    path
}

impl Arguments {
    fn gadgets_in(&self, path: &Path, reading: &ReadSettings) -> Result<Gadgets, Error> {
        gadgets_for(path, self.to.as_slice(), &reading.limits)
    }

    fn settings(&self, console: &Console) -> Settings {
        let mut settings = Settings::default();
        settings.to = self.to;
        settings.from = self.from;
        settings.solver = self.solver.clone();
        settings.claims = self.claim.clone();
        settings.assumptions = self.assume.clone();
        settings.budget = self.budget.unwrap_or(settings.budget);
        settings.strict = self.strict;
        settings.prove = self.prove;
        settings.mutate = self.mutate;
        settings.up_to = self.up_to;
        settings.all_signs = self.all_signs;
        settings.largest = self.largest.into();
        settings.seed = self.seed;
        settings.shard = self.shard;
        settings.limits = self.search.limits(console);
        settings.input_limits = self.limits.limits();
        settings
    }

    fn read_source(
        &self,
        path: &Path,
        reading: &ReadSettings,
        console: &Console,
    ) -> Result<Source, Error> {
        let origin = Origin::Path(path.to_owned());
        Ok(match self.from {
            Some(_) => Source::Game(origin.read(reading, console)?.into_game()?),
            None => Source::Formula(origin.read_formula(reading, console)?),
        })
    }

    /// A replay saves nothing unless it is asked to.
    fn keep(&self, found: &Counterexample, console: &Console) -> Option<Kept> {
        let folder = match (&self.output, &self.replay) {
            (Some(folder), _) => folder.clone(),
            (None, None) => new_folder(),
            (None, Some(_)) => return None,
        };
        // A folder that cannot be written must not hide the finding.
        let warn = |error: &Error| console.warn(error);
        let saved = found.save(&folder).inspect_err(warn).ok()?;
        Some(Kept {
            folder,
            replay: replay_command(self, &saved.source),
            check: saved.checkable.as_ref().map(check_command),
        })
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let reading = self.limits.settings();
        if let Some(folder) = &self.output {
            admit_folder(folder)?;
        }
        if self.gadgets.len() > 1 || self.gadgets.iter().any(|path| path.is_dir()) {
            return self.grade_all(&reading, console);
        }
        let gadgets = self
            .gadgets
            .first()
            .map(|path| self.gadgets_in(path, &reading))
            .transpose();
        let gadgets = gadgets.inspect_err(|error| self.grade_one(Err(error.clone()), console))?;
        let subject = match (&self.run, gadgets.clone()) {
            (Some(script), _) => Subject::command(script),
            (_, Some(gadgets)) => Subject::gadgets(gadgets),
            _ => Subject::built_in(),
        };
        let audit = Audit::new(subject, self.settings(console))?;
        let spinner = console.spinner("auditing");
        let mut report = match &self.replay {
            Some(path) => audit.replay(&self.read_source(path, &reading, console)?)?,
            None => audit.run()?,
        };
        spinner.finish_and_clear();
        name_flags(&mut report);

        let found = report.counterexample.as_ref();
        let kept = found.and_then(|found| self.keep(found, console));
        if self.json {
            let mut fields = json::report(&report, kept.as_ref());
            if self.run.is_some() {
                fields["plays"] = report.plays.as_ref().is_some_and(Plays::is_proved).into();
                fields["plays_detail"] = report.plays.as_ref().map(Plays::to_string).into();
            }
            console.json(&fields)?;
        } else {
            text::print(&report, kept.as_ref(), console)?;
        }
        if let (Some(gadgets), Some(folder), true) = (&gadgets, &self.output, self.prove) {
            crate::teach::write_appendix(gadgets, &report, folder)?;
        }
        let status = status_of(&report);
        self.grade_one(Ok(report), console);
        Ok(status)
    }
}
