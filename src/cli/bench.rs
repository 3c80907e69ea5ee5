//! `gadgetry bench`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::arguments::seconds;
use super::console::{Console, Failure, Status, row};
use crate::output::{counted, printable};
use crate::suite::bench::{self, Report, Score, Settings, Verdict};
use crate::{Shard, Solver};

const MOST_FAULTS_SHOWN: usize = 20;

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
        let mut settings = Settings::new(self.solver);
        if settings.solvers.is_empty() {
            settings.solvers.push(console.own_solver());
        }
        settings.output = self.output;
        settings.shard = self.shard;
        settings.fresh = self.fresh;
        let limits = &mut settings.limits;
        limits.time = Some(self.timeout);
        limits.memory = (self.memory as usize) << 20;
        limits.threads = self.threads.map_or(limits.threads, usize::from);
        limits.interrupt = console.interrupt.clone();

        let mut bar = None;
        let found = bench::run(&self.suite, &settings, |done, total| {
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

pub(super) fn report(found: &Report, json: bool, console: &mut Console) -> Result<Status, Failure> {
    found.write_table_and_charts()?;
    note_faults(found, console);
    if json {
        for score in &found.scores {
            console.json(score)?;
        }
    } else {
        console.table(&table(&found.scores))?;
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
    for file in &found.disagreements {
        let note = format!("the solvers disagree on {file}");
        console.note("fault", printable(&note));
    }
}

fn table(scores: &[Score]) -> Vec<Vec<String>> {
    let heading = [
        "solver",
        "solved",
        "undecided",
        "wrong",
        "crashed",
        "PAR-2, s",
    ];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for score in scores {
        rows.push(row![
            score.solver,
            score.solved,
            score.undecided,
            score.wrong,
            score.crashed,
            format!("{:.3}", score.par2)
        ]);
    }
    rows
}
