//! `gadgetry bench`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::arguments::seconds;
use super::console::{Console, Failure, Status, row, usage};
use crate::base::budget::SearchLimits;
use crate::base::error::{counted, printable};
use crate::base::input::source::InputLimits;
use crate::base::output::admit_folder;
use crate::base::process::Solver;
use crate::base::shard::Shard;
use crate::suite::bench::{
    Bench, Outcome, RESULTS, Results, Score, disagreements, scores, write_reports,
};
use crate::suite::{MANIFEST, read_manifest, sha256};

/// Run solvers over a suite, judge their answers, and compare them
///
/// A solver answers with exit code 10 or 20, or with an `s cnf` line. A killed run goes on when the
/// same command is run again. Exits with 1 on a wrong answer or a crash, and 3 if something is undecided.
#[derive(Args)]
pub(super) struct Arguments {
    /// A suite from `generate`
    #[arg(value_name = "DIR")]
    suite: PathBuf,
    /// A command with {} for the file, such as 'depqbf {}'; repeat it to compare [default: gadgetry solve]
    #[arg(long, value_name = "CMD", value_parser = Solver::parse)]
    solver: Vec<Solver>,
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
    /// Print one JSON object for each solver
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let manifest = read_manifest(
            &self.suite.join(Shard::file_name(None, MANIFEST)),
            &InputLimits::default(),
        )?;
        self.output.as_deref().map(admit_folder).transpose()?;
        let solvers = if self.solver.is_empty() {
            vec![Solver::own()?]
        } else {
            self.solver
        };
        if solvers.iter().enumerate().any(|(index, solver)| {
            solvers[..index]
                .iter()
                .any(|other| other.name == solver.name)
        }) {
            return usage("a solver is named twice");
        }
        let limits = SearchLimits {
            time: Some(self.timeout),
            memory: (self.memory as usize) << 20,
            threads: self
                .threads
                .map_or(SearchLimits::default().threads, usize::from),
            interrupt: console.interrupt.clone(),
        };
        let bench = Bench {
            folder: &self.suite,
            manifest: &manifest,
            solvers: &solvers,
            limits,
        };
        let blank = bench.blank(self.shard);
        let folder = self.output.unwrap_or_else(|| {
            self.suite
                .join(RESULTS)
                .join(&sha256(serde_json::json!(blank.recipe).to_string().as_bytes())[..8])
        });
        let path = folder.join(Shard::file_name(self.shard, RESULTS));
        if self.fresh {
            blank
                .finished(&path)?
                .map(|_| std::fs::remove_file(&path))
                .transpose()?;
            crate::suite::Journal::open(&path, &blank)?.remove()?;
        }
        let bar = console.progress(Shard::items(self.shard, blank.total).len());
        let (results, reused) = bench.run(blank, &path, &|| bar.inc(1))?;
        if reused > 0 {
            console.note(
                "note",
                format!(
                    "reused {} from before; --fresh makes them again",
                    counted(reused, "run")
                ),
            );
        }
        report(&results, &folder, self.json, console)
    }
}

pub(super) fn report(
    results: &Results,
    folder: &Path,
    json: bool,
    console: &mut Console,
) -> Result<Status, Failure> {
    if results.shard.is_none() {
        write_reports(results, folder)?;
    }
    let (scores, disputed) = (scores(results), disagreements(results));
    for run in results
        .entries
        .iter()
        .filter(|run| matches!(run.status, Outcome::Wrong | Outcome::Crash))
        .take(20)
    {
        let fault = run
            .answer
            .map_or(format!("crashed ({})", run.detail), |answer| {
                format!("wrongly says {answer}")
            });
        console.note(
            "fault",
            printable(&format!("`{}` {fault} on {}", run.solver, run.file)),
        );
    }
    disputed.iter().for_each(|file| {
        console.note(
            "fault",
            format!("the solvers disagree on {}", printable(file)),
        )
    });
    if json {
        scores.iter().try_for_each(|score| console.json(score))?;
    } else {
        let row = |Score {
                       solver,
                       solved,
                       undecided,
                       wrong,
                       crashed,
                       par2,
                   }: &Score| {
            row![
                solver,
                solved,
                undecided,
                wrong,
                crashed,
                format!("{par2:.3}")
            ]
        };
        let heading = row![
            "solver",
            "solved",
            "undecided",
            "wrong",
            "crashed",
            "PAR-2, s"
        ];
        console.table(
            &[heading]
                .into_iter()
                .chain(scores.iter().map(row))
                .collect::<Vec<_>>(),
        )?;
        writeln!(
            console,
            "The results are in {}.",
            printable(&folder.display().to_string())
        )?;
    }
    Ok(
        if !disputed.is_empty() || scores.iter().any(|score| score.wrong + score.crashed > 0) {
            Status::Fails
        } else if scores.iter().any(|score| score.undecided > 0) {
            Status::Undecided
        } else {
            Status::Holds
        },
    )
}
