//! `gadgetry bench`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::arguments::seconds;
use super::console::{Console, Failure, Status, row, usage};
use crate::output::{counted, printable};
use crate::suite::Collection;
use crate::suite::bench::{self, Outcome, Report, Run, Score, Settings, Verdict, VirtualBest};
use crate::{Shard, Solver};

const MOST_FAULTS_SHOWN: usize = 20;
const MOST_SKIPPED_SHOWN: usize = 5;

/// Run solvers over a suite or a folder of instances, judge their answers, and compare them
///
/// A solver answers with exit code 10 or 20, or with an `s cnf` line. A killed run goes on when the
/// same command is run again. Exits with 1 on a wrong answer, a disagreement or a crash, and 3 if something is undecided.
#[derive(Args)]
pub(super) struct Arguments {
    /// A suite from `generate`, or any folder of instances
    #[arg(value_name = "DIR")]
    suite: PathBuf,
    /// A table of the files and their answers, or the private manifest of a public copy
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Run no solver, but try to guess the answers from cheap features; exits with 1 if a guess beats chance
    #[arg(long)]
    leaks: bool,
    /// A command with {} for the file, such as 'depqbf {}'; repeat it to compare [default: gadgetry solve]
    #[arg(long, value_name = "CMD", value_parser = Solver::parse)]
    solver: Vec<Solver>,
    /// What tables and plots call a solver; give one for each --solver, in the same order [default: its command]
    #[arg(long, value_name = "NAME")]
    name: Vec<String>,
    /// The folder for the results [default: one under DIR/results for these solvers and limits]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Wall-clock time for each run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    timeout: Duration,
    /// Resident memory for each run, its child processes included and shared pages counted once
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Runs at once [default: one for each core]
    #[arg(long, visible_alias = "jobs", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Make only this part of the runs; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Discard earlier results of the same command, as after changing a solver
    #[arg(long)]
    fresh: bool,
    /// Print one JSON object for each solver, or one with every guess of --leaks
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let collection = Collection::open(&self.suite, self.answers.as_deref())?;
        note_skipped(&collection.skipped, console);
        if self.leaks {
            let for_solvers = [
                "solver", "name", "output", "timeout", "memory", "threads", "shard", "fresh",
            ];
            console.refuse_flags(
                &for_solvers,
                "is for running solvers, and --leaks runs none",
            )?;
            return super::leaks::run(&collection, self.json, console);
        }

        let mut solvers = self.solver;
        if solvers.is_empty() {
            solvers.push(console.own_solver());
        }
        let mut settings = Settings::new(with_names(solvers, self.name)?);
        settings.output = self.output;
        settings.shard = self.shard;
        settings.fresh = self.fresh;
        let limits = &mut settings.limits;
        limits.time = Some(self.timeout);
        limits.memory = (self.memory as usize) << 20;
        limits.threads = self.threads.map_or(limits.threads, usize::from);
        limits.interrupt = console.interrupt.clone();

        let mut bar = None;
        let found = bench::run_on(&collection, &settings, |done, total| {
            bar.get_or_insert_with(|| console.progress(total))
                .set_position(done as u64);
        })?;
        if found.reused > 0 {
            let runs = counted(found.reused, "run");
            let note = format!("reused {runs} from before; --fresh makes them again");
            console.note("note", note);
        }
        report(&found, self.json, console)
    }
}

/// Names have their own flag, since any mark that set one apart could also begin a command.
fn with_names(solvers: Vec<Solver>, names: Vec<String>) -> Result<Vec<Solver>, Failure> {
    if names.is_empty() {
        return Ok(solvers);
    }
    if names.len() != solvers.len() {
        let (names, solvers) = (
            counted(names.len(), "name"),
            counted(solvers.len(), "solver"),
        );
        return usage(format!(
            "give one --name for each --solver, or none; found {names} for {solvers}"
        ));
    }
    let named = |(solver, name): (Solver, String)| solver.named(name);
    Ok(solvers.into_iter().zip(names).map(named).collect())
}

fn note_skipped(skipped: &[String], console: &Console) {
    if skipped.is_empty() {
        return;
    }
    let mut shown = skipped[..skipped.len().min(MOST_SKIPPED_SHOWN)].join(", ");
    if skipped.len() > MOST_SKIPPED_SHOWN {
        shown += ", …";
    }
    let files = counted(skipped.len(), "file");
    let note = format!("skipped {files}, taken for no instance: {shown}");
    console.note("note", printable(&note));
}

/// Scripts take each line for a solver, so the virtual best has no line of its own.
#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    score: &'a Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    virtual_best: Option<&'a VirtualBest>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    disagreements: &'a [String],
}

pub(super) fn report(found: &Report, json: bool, console: &mut Console) -> Result<Status, Failure> {
    found.write_table_and_charts()?;
    note_faults(found, console);
    note_unchecked(found, console);
    if json {
        let virtual_best = found.virtual_best.as_ref();
        for score in &found.scores {
            console.json(&JsonLine {
                score,
                virtual_best,
                disagreements: &found.disagreements,
            })?;
        }
    } else {
        console.table(&table(found))?;
        let folder = found.folder.display().to_string();
        writeln!(console, "The results are in {}.", printable(&folder))?;
    }
    Ok(match found.verdict {
        Verdict::Solved => Status::Holds,
        Verdict::Faulty => Status::Fails,
        _ => Status::Undecided,
    })
}

fn note_faults(found: &Report, console: &Console) {
    let faults = found.runs.iter().filter(|run| run.is_fault());
    for run in faults.take(MOST_FAULTS_SHOWN) {
        let fault = match run.answer {
            Some(answer) => format!("wrongly says {answer}"),
            None => format!("crashed ({})", run.detail),
        };
        let note = format!("`{}` {fault} on {}", run.solver, run.file);
        console.note("fault", printable(&note));
    }
    for runs in found.disputes() {
        let claim = |run: &Run| Some(format!("`{}` says {}", run.solver, run.answer?));
        let claims = runs.iter().filter_map(claim).join(", ");
        let note = format!("the solvers disagree on {}: {claims}", runs[0].file);
        console.note("fault", printable(&note));
    }
}

fn note_unchecked(found: &Report, console: &Console) {
    let unchecked = found
        .runs
        .iter()
        .filter(|run| run.status == Outcome::Unchecked);
    if let count @ 1.. = unchecked.count() {
        let runs = counted(count, "run");
        let note =
            format!("nothing checks the answers of {runs}, since the right ones are not known");
        console.note("note", note);
    }
}

fn table(found: &Report) -> Vec<Vec<String>> {
    let figure = |number: Option<f64>, places: usize| {
        number.map_or("-".to_owned(), |number| format!("{number:.places$}"))
    };
    let mut heading = row![
        "solver",
        "solved",
        "undecided",
        "wrong",
        "crashed",
        "PAR-2, s",
        "CPU, s",
        "peak, MiB"
    ];
    heading.extend(found.virtual_best.as_ref().map(|_| "unique".to_owned()));
    let mut rows = vec![heading];
    for score in &found.scores {
        let mut row = row![
            score.solver,
            score.solved,
            score.undecided,
            score.wrong,
            score.crashed,
            format!("{:.3}", score.par2),
            figure(score.cpu_seconds, 3),
            figure(score.peak_mib, 1)
        ];
        row.extend(score.unique.map(|unique| unique.to_string()));
        rows.push(row);
    }
    if let Some(best) = &found.virtual_best {
        let par2 = format!("{:.3}", best.par2);
        rows.push(row![
            VirtualBest::NAME,
            best.solved,
            best.undecided,
            "-",
            "-",
            par2,
            "-",
            "-",
            "-"
        ]);
    }
    rows
}
