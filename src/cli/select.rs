//! `gadgetry select`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::arguments::{InputFlags, seconds};
use super::console::{Console, Failure, Status};
use crate::output::{counted, printable};
use crate::suite::bench::Outcome;
use crate::suite::{self, Filter, Selected, Selection};

/// Mix suites into a new one, keep what `bench` picks out, and write a public copy
///
/// An instance that occurs twice is kept once. With --results, an instance is kept if every run on it
/// meets all of the conditions.
#[derive(Args)]
pub(super) struct Arguments {
    /// Suites from `generate` or `select`
    #[arg(value_name = "DIR", required = true)]
    suites: Vec<PathBuf>,
    /// The folder of the new suite, whose manifest has the answers
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also write the instances alone to this folder: neutral names, a random order, and no twins
    #[arg(long, value_name = "DIR")]
    public: Option<PathBuf>,
    /// Keep this many in all, half of them true
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Print the numbers of instances kept and left out as JSON
    #[arg(long)]
    json: bool,
    /// The results of `bench` on a suite, as a folder or its results.json; repeat it for each suite
    #[arg(long, value_name = "DIR", help_heading = "Filter")]
    results: Vec<PathBuf>,
    /// Count only the runs of the solver with this name; may be repeated [default: all]
    #[arg(
        long,
        value_name = "NAME",
        requires = "results",
        help_heading = "Filter"
    )]
    solver: Vec<String>,
    /// How a run may have ended [default: correct and unchecked, and timeout under --harder-than alone]
    #[arg(long, value_delimiter = ',', value_parser = status(), requires = "results", help_heading = "Filter")]
    status: Vec<Outcome>,
    /// The least time of a run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "results", help_heading = "Filter")]
    harder_than: Option<Duration>,
    /// The most time of a run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "results", help_heading = "Filter")]
    easier_than: Option<Duration>,
    #[command(flatten)]
    limits: InputFlags,
}

fn status() -> impl TypedValueParser<Value = Outcome> {
    let names = "correct unchecked wrong crash timeout memout unknown".split(' ');
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}

impl Arguments {
    fn selection(&self) -> Selection {
        let mut filter = Filter::default();
        filter.results = self.results.clone();
        filter.solvers = self.solver.clone();
        filter.statuses = self.status.clone();
        filter.harder_than = self.harder_than;
        filter.easier_than = self.easier_than;
        let mut selection = Selection::default();
        selection.suites = self.suites.clone();
        selection.filter = (!self.results.is_empty()).then_some(filter);
        selection.count = self.count;
        selection.public = self.public.clone();
        selection.input_limits = self.limits.limits();
        selection
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let selected = suite::select(&self.selection(), &self.output)?;
        if selected.has_guessable_seed {
            let warning = "these instances have a small seed, so anyone can make them again and learn their answers; give `generate` a random --seed of 64 bits";
            console.note("warning", warning);
        }
        self.report(&selected, console)
    }

    fn report(&self, selected: &Selected, console: &mut Console) -> Result<Status, Failure> {
        let entries = &selected.manifest.entries;
        let count = |answer| {
            entries
                .iter()
                .filter(|entry| entry.answer == answer)
                .count()
        };
        let (trues, falses) = (count(Some(true)), count(Some(false)));
        let public = self.public.as_ref().map(|folder| folder.to_string_lossy());
        if self.json {
            console.json(&serde_json::json!({
                "instances": entries.len(),
                "true": trues,
                "false": falses,
                "filtered": selected.filtered,
                "duplicates": selected.duplicates,
                "twins": selected.twins,
                "surplus": selected.surplus,
                "folder": self.output.to_string_lossy(),
                "public": public,
            }))?;
            return Ok(Status::Holds);
        }
        super::generate::summary(entries.len(), &self.output, console)?;
        write!(console, "Kept {trues} true and {falses} false")?;
        match count(None) {
            0 => writeln!(console, ".")?,
            unknown => writeln!(console, ", and {unknown} of unknown answer.")?,
        }
        let reasons = [
            (selected.filtered, "that the results did not pick out"),
            (selected.duplicates, "that repeated another"),
            (selected.twins, "for being a twin"),
            (selected.surplus, "beyond the count"),
        ];
        for (number, reason) in reasons.into_iter().filter(|(number, _)| *number > 0) {
            writeln!(
                console,
                "Left out {} {reason}.",
                counted(number, "instance")
            )?;
        }
        if let Some(public) = public {
            writeln!(console, "The public copy is in {}.", printable(&public))?;
        }
        Ok(Status::Holds)
    }
}
