//! `gadgetry verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::arguments::{InputLimits, Origin, SearchLimits, expand_folders, gadgets_for, target_names};
use super::console::{Console, Failure, Status, row};
use crate::error::{counted, printable};
use crate::formula::Formula;
use crate::game::Player;
use crate::options::{Method, Options};
use crate::reduce::Target;
use crate::verify::{Comparison, Report, TargetReport, Verdict, verify};

/// Evaluate formulas, compile them to games, check each game, and compare
///
/// Without --timeout, each search gets 10 s, or 1 s for a game that is already proved equivalent.
/// Exits with 0 if all agree, 1 on a disagreement, 2 on bad input, and 3 if something is undecided.
#[derive(Args)]
pub(super) struct Arguments {
    /// Files, folders, or - for standard input
    #[arg(value_name = "INPUT", required_unless_present = "expression")]
    inputs: Vec<PathBuf>,
    /// A formula, such as 'forall x exists y: x <-> y'
    #[arg(short, long, value_name = "FORMULA", allow_hyphen_values = true)]
    expression: Vec<String>,
    /// The games to compile to [default: hex,geography]
    #[arg(long, value_name = "TARGET", value_delimiter = ',', value_parser = target_names(&["all"]))]
    to: Vec<String>,
    /// Compile by the reduction in this gadget file
    #[arg(long, value_name = "FILE")]
    gadgets: Option<PathBuf>,
    /// How to check each game
    #[arg(long, value_enum, default_value = "both")]
    method: MethodName,
    /// Check a certificate for each game that search decides
    #[arg(long)]
    certify: bool,
    /// The seed by which vertices are renamed before a game is checked
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    shuffle: u64,
    /// Print one JSON object for each input
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchLimits,
    #[command(flatten)]
    limits: InputLimits,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// An equivalence proof, and blind search beside it
    Both,
    /// Solve the bare graph
    Search,
    /// Read the formula back off the graph
    Equivalence,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

impl Arguments {
    fn options(&self, console: &Console) -> Result<Options, Failure> {
        let mut targets = Vec::new();
        for name in &self.to {
            let named = Target::ALL.iter().filter(|target| name == "all" || name == target.name());
            targets.extend(named.filter(|target| !targets.contains(*target)).collect::<Vec<_>>());
        }
        let method = match self.method {
            MethodName::Both => Method::Both,
            MethodName::Search => Method::Search,
            MethodName::Equivalence => Method::Equivalence,
        };
        let mut options =
            self.search.apply(self.limits.options(console)).with_method(method).with_shuffle(self.shuffle);
        if let Some(path) = &self.gadgets {
            let gadgets = gadgets_for(path, &self.to, &options)?;
            (options.targets, options.gadgets) = (vec![gadgets.target], Some(gadgets.into()));
        } else if !targets.is_empty() {
            options.targets = targets;
        }
        Ok(if self.certify { options.with_certificates() } else { options })
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let options = self.options(console)?;
        let paths = expand_folders(&self.inputs, &options.reading)?.into_iter().map(Origin::Path);
        let origins: Vec<Origin> = paths.chain(self.expression.iter().cloned().map(Origin::Expression)).collect();
        let (bar, mut statuses) = (console.progress(origins.len()), Vec::new());
        for origin in &origins {
            if console.is_interrupted() {
                statuses.push(Status::Undecided);
                continue;
            }
            let file = origin.name();
            statuses.push(match origin.read(&options, console).and_then(|input| input.into_formula()) {
                Ok(formula) => self.verify_one(&file, &formula, &options, console)?,
                Err(error) => {
                    console.error(&error.in_file(&file))?;
                    Status::BadInput
                }
            });
            if !self.json && origins.len() > 1 {
                writeln!(console)?;
            }
            console.flush()?;
            bar.inc(1);
        }
        if !self.json && origins.len() > 1 {
            let [agree, disagree, undecided, bad] = [Status::Holds, Status::Fails, Status::Undecided, Status::BadInput]
                .map(|wanted| statuses.iter().filter(|&&status| status == wanted).count());
            writeln!(
                console,
                "{} inputs: {agree} agree, {disagree} disagree, {undecided} undecided, {bad} unreadable.",
                origins.len()
            )?;
        }
        Ok(statuses.into_iter().fold(Status::Holds, Status::worse))
    }

    fn verify_one(
        &self,
        file: &str,
        formula: &Formula,
        options: &Options,
        console: &mut Console,
    ) -> io::Result<Status> {
        let report = verify(formula, options);
        for TargetReport { target, too_large, refusals, .. } in &report.targets {
            too_large.iter().for_each(|cause| {
                console.note("warning", format!("{}: {target} was not built: {cause}", printable(file)))
            });
            refusals.iter().for_each(|refusal| {
                console.note("warning", format!("{}: a proof for {target} failed: {refusal}", printable(file)))
            });
        }
        if self.json {
            console.json(&Line { file, report: &report })?;
        } else {
            print(file, formula, &report, self.gadgets.is_some(), console)?;
        }
        Ok(match report.verdict {
            Verdict::Agree => Status::Holds,
            Verdict::Disagree => Status::Fails,
            Verdict::Undecided => Status::Undecided,
        })
    }
}

fn game_row(game: &TargetReport, truth: Option<bool>) -> Vec<String> {
    let winner = |answer| game.target.kind().player_name(Player::winner(answer));
    let search = match (game.answer, game.stopped, game.certified) {
        (Some(answer), _, None) => format!("{} wins", winner(answer)),
        (Some(answer), _, Some(true)) => format!("{} wins, certified", winner(answer)),
        (Some(answer), _, Some(false)) => format!("{} wins, CERTIFICATE REFUSED", winner(answer)),
        (None, Some(stop), _) => format!("undecided: {stop}"),
        (None, None, _) if game.too_large.is_some() => "undecided: too large".to_owned(),
        (None, None, _) => "not run".to_owned(),
    };
    let proof = match truth.filter(|_| game.answer.is_none()) {
        Some(truth) if game.proved => format!("checked, so {} wins", winner(truth)),
        _ if game.proved => "checked".to_owned(),
        _ if game.refusals.len() > usize::from(game.certified == Some(false)) => "refused".to_owned(),
        _ => "not run".to_owned(),
    };
    row![game.target, game.size.vertices, game.size.edges, search, proof]
}

fn print(file: &str, formula: &Formula, report: &Report, by_gadgets: bool, console: &mut Console) -> io::Result<()> {
    let truth =
        report.stopped.map_or_else(|| (report.answer == Some(true)).to_string(), |stop| format!("undecided: {stop}"));
    writeln!(console, "{}: the formula is {truth}", printable(file))?;
    let comparison = match (report.comparison, report.cnf_matches) {
        (None, _) => "",
        (_, None) => ", not compared with the original in time",
        (_, Some(false)) => ", which DIFFERS from the original",
        (Some(Comparison::GateByGate), _) => ", checked against the original gate by gate",
        (Some(Comparison::ByEvaluation), _) => ", with the same truth as the original",
    };
    writeln!(
        console,
        "As CNF: {}, {}{comparison}",
        counted(formula.num_variables(), "variable"),
        counted(formula.num_clauses(), "clause")
    )?;
    let mut rows = vec![row!["game", "vertices", "edges", "blind search", "equivalence proof"]];
    rows.extend(report.targets.iter().map(|game| game_row(game, report.answer)));
    console.table(&rows)?;
    let verdict = match (report.verdict, report.answer) {
        (Verdict::Agree, Some(true)) => "agree. The formula is true, and whoever moves first wins each game.",
        (Verdict::Agree, Some(false)) => "agree. The formula is false, and whoever moves first loses each game.",
        (Verdict::Agree, None) => "agree. Each game has the formula's answer, though that is not known.",
        (Verdict::Disagree, _) if by_gadgets => "DISAGREE. The gadgets are wrong; `audit` finds a smallest example.",
        (Verdict::Disagree, _) => "DISAGREE. This is a fault in gadgetry; please report it with this input.",
        (Verdict::Undecided, _) => "undecided. Nothing disagrees; a larger --timeout or --memory may settle it.",
    };
    writeln!(console, "Verdict: {verdict}")
}
