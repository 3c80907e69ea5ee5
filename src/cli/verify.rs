//! `gadgetry verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde::Serialize;

use super::arguments::{InputFlags, Origin, SearchFlags, gadgets_for, target_names};
use super::console::{Console, Failure, Status, row, usage};
use super::invocation::with_flags;
use crate::output::{counted, printable};
use crate::{
    Error, ErrorKind, Formula, Kind, Method, Player, Report, Size, Target, TargetReport, Verdict,
    VerifySettings,
};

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
    /// Compile by this shell command, which reads QDIMACS on standard input and prints a game of the kind --to
    #[arg(long, value_name = "CMD", conflicts_with = "gadgets", requires = "to")]
    run: Option<String>,
    /// How to check each game [default: both, with the search as a second opinion only]
    #[arg(long, value_enum)]
    method: Option<MethodName>,
    /// Check a certificate for each game that search decides
    #[arg(long)]
    certify: bool,
    /// Exit with 3 unless everything that was asked for, proofs included, was established
    #[arg(long)]
    strict: bool,
    /// The seed by which vertices are renamed before a game is checked
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    shuffle: u64,
    /// Print one JSON object for each input
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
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
    fn settings(&self, console: &Console) -> Result<VerifySettings, Failure> {
        let mut settings = VerifySettings::default();
        settings.method = self.method.map(|method| match method {
            MethodName::Both => Method::Both,
            MethodName::Search => Method::Search,
            MethodName::Equivalence => Method::Equivalence,
        });
        settings.certify = self.certify;
        settings.strict = self.strict;
        settings.shuffle = self.shuffle;
        settings.search = self.search.limits(console);
        settings.limits = self.limits.limits();
        if self.certify && settings.method == Some(Method::Equivalence) {
            return usage(
                "--certify checks the search's certificates, and --method equivalence does no search",
            );
        }
        if let Some(path) = &self.gadgets {
            settings.reductions = vec![gadgets_for(path, &self.to, &settings.limits)?.into()];
        } else if !self.to.is_empty() {
            let named = |name: &String| {
                Target::named(name).map_or_else(|| all_targets(&settings), |target| vec![target])
            };
            settings.reductions = self
                .to
                .iter()
                .flat_map(named)
                .unique()
                .map(Into::into)
                .collect();
        }
        if self.run.is_some() && settings.reductions.len() > 1 {
            return usage("a program makes one kind of game, so --run takes one target");
        }
        settings.program = self.run.clone();
        Ok(settings)
    }

    /// What it means that a game's winner is not the formula's.
    fn blame(&self) -> &'static str {
        match (&self.gadgets, &self.run) {
            (Some(_), _) => "The gadgets are wrong; `audit` finds a smallest example.",
            (_, Some(_)) => "The program is wrong; `audit` finds a smallest example.",
            _ => "This is a fault in gadgetry; please report it with this input.",
        }
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let (settings, reading) = (self.settings(console)?, self.limits.settings());
        let paths = crate::formulas_in(&self.inputs, &reading)?
            .into_iter()
            .map(Origin::Path);
        let origins: Vec<Origin> = paths
            .chain(self.expression.iter().cloned().map(Origin::Expression))
            .collect();
        let (bar, mut statuses) = (console.progress(origins.len()), Vec::new());
        for origin in &origins {
            if console.is_interrupted() {
                statuses.push(Status::Undecided);
                continue;
            }
            let file = origin.name();
            statuses.push(match origin.read_formula(&reading, console) {
                Ok(formula) => self.verify_one(&file, &formula, &settings, console)?,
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
            let [agree, disagree, undecided, bad] = [
                Status::Holds,
                Status::Fails,
                Status::Undecided,
                Status::BadInput,
            ]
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
        settings: &VerifySettings,
        console: &mut Console,
    ) -> io::Result<Status> {
        let report = crate::verify_with(formula, settings);
        if let Some(failure) = report
            .targets
            .iter()
            .find_map(|game| game.program_failure.clone())
        {
            let is_late = failure.kind() == ErrorKind::Limit;
            console.error(&Error::new(with_flags(&failure).to_string()).in_file(file))?;
            return Ok(if is_late {
                Status::Undecided
            } else {
                Status::BadInput
            });
        }
        for warning in warnings(&report) {
            console.note("warning", printable(&format!("{file}: {warning}")));
        }
        if self.json {
            console.json(&Line {
                file,
                report: &report,
            })?;
        } else {
            self.print(file, formula, &report, console)?;
        }
        Ok(match report.verdict {
            Verdict::Agree => Status::Holds,
            Verdict::Disagree => Status::Fails,
            _ => Status::Undecided,
        })
    }
}

fn warnings(report: &Report) -> Vec<String> {
    let mut warnings = Vec::from_iter(report.cnf_refusal.as_ref().map(ToString::to_string));
    for TargetReport {
        target,
        too_large,
        proof_refusal,
        certificate_refusal,
        breach,
        ..
    } in &report.targets
    {
        warnings.extend(
            too_large
                .iter()
                .map(|cause| format!("{target} was not built: {}", with_flags(cause))),
        );
        warnings.extend(
            breach
                .iter()
                .map(|breach| format!("the graph is not {target}: {breach}")),
        );
        for refusal in proof_refusal.iter().chain(certificate_refusal) {
            let ending = if refusal.stopped().is_some() {
                "was not checked to its end"
            } else {
                "failed"
            };
            warnings.push(format!("a proof for {target} {ending}: {refusal}"));
        }
    }
    warnings
}

/// A board has no vertices or edges to speak of, so a table that has one gives all sizes in words.
fn size_cells(game: &TargetReport, in_words: bool) -> Vec<String> {
    let Size {
        vertices, edges, ..
    } = game.size;
    match game.size.board {
        Some(board) => row![board],
        None if in_words => {
            let edge = if game.target.kind().has_sets() {
                "set"
            } else {
                "edge"
            };
            let counts = [(vertices, "vertex"), (edges, edge)];
            row![
                counts
                    .map(|(count, noun)| counted(count as usize, noun))
                    .join(", ")
            ]
        }
        None => row![vertices, edges],
    }
}

/// What `all` stands for. No search decides a compiled Hex board, so asking for one leaves those out.
fn all_targets(settings: &VerifySettings) -> Vec<Target> {
    let wants_search =
        settings.certify || matches!(settings.method, Some(Method::Search | Method::Both));
    let mut targets = Target::ALL.to_vec();
    targets.retain(|target| !wants_search || target.kind() != Kind::HexBoard);
    targets
}

fn game_row(
    game: &TargetReport,
    truth: Option<bool>,
    has_boards: bool,
    unproved: &str,
) -> Vec<String> {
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
        _ => match game.proof_refusal.as_ref().map(|refusal| refusal.stopped()) {
            Some(Some(stop)) => format!("undecided: {stop}"),
            Some(None) => unproved.to_owned(),
            None => "not run".to_owned(),
        },
    };
    [
        row![game.target],
        size_cells(game, has_boards),
        row![search, proof],
    ]
    .concat()
}

impl Arguments {
    fn print(
        &self,
        file: &str,
        formula: &Formula,
        report: &Report,
        console: &mut Console,
    ) -> io::Result<()> {
        let truth = report.stopped.map_or_else(
            || (report.answer == Some(true)).to_string(),
            |stop| format!("undecided: {stop}"),
        );
        writeln!(console, "{}: the formula is {truth}", printable(file))?;
        let comparison = match report.cnf_matches {
            _ if !formula.is_circuit() => "",
            None => ", not compared with the original within the limits",
            Some(false) => ", which DIFFERS from the original",
            Some(true) => ", checked against the original gate by gate",
        };
        writeln!(
            console,
            "As CNF: {}, {}{comparison}",
            counted(formula.num_variables(), "variable"),
            counted(formula.num_clauses(), "clause")
        )?;
        let has_boards = report.targets.iter().any(|game| game.size.board.is_some());
        let sizes = match has_boards {
            true => row!["size"],
            false => row!["vertices", "edges"],
        };
        let unproved = if self.run.is_some() {
            "none found"
        } else {
            "refused"
        };
        let checks = row!["blind search", "equivalence proof"];
        let mut rows = vec![[row!["game"], sizes, checks].concat()];
        rows.extend(
            report
                .targets
                .iter()
                .map(|game| game_row(game, report.answer, has_boards, unproved)),
        );
        console.table(&rows)?;
        if !report.unsettled.is_empty() {
            writeln!(console, "Not established: {}.", report.unsettled.join(", "))?;
        }
        let is_refused = |game: &TargetReport| {
            game.proof_refusal
                .as_ref()
                .is_some_and(|refusal| refusal.stopped().is_none())
        };
        let verdict = match (report.verdict, report.answer) {
            (Verdict::Agree, Some(true)) => {
                "agree. The formula is true, and whoever moves first wins each game."
            }
            (Verdict::Agree, Some(false)) => {
                "agree. The formula is false, and whoever moves first loses each game."
            }
            (Verdict::Agree, None) => {
                "agree. Each game has the formula's answer, though that is not known."
            }
            (Verdict::Disagree, _) => &format!("DISAGREE. {}", self.blame()),
            _ if report.targets.iter().any(is_refused) && self.run.is_some() => {
                "undecided. Nothing disagrees, but no equivalence proof was found."
            }
            _ if report.targets.iter().any(is_refused) => {
                "undecided. Nothing disagrees, but an equivalence proof was refused."
            }
            _ => "undecided. Nothing disagrees; a larger --timeout or --memory may settle it.",
        };
        writeln!(console, "Verdict: {verdict}")
    }
}
