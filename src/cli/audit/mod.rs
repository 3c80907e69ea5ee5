//! `gadgetry audit`.

mod command;
mod report;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use super::arguments::{InputFlags, Origin, SearchFlags, gadgets_for, kind, seconds, target_names};
use super::console::{Console, Failure, Status, usage};
use crate::audit::{Assumption, Audit, Case, Level, Scope, Subject};
use crate::base::process::Solver;
use crate::base::shard::Shard;
use crate::game::Kind;
use crate::options::Options;
use crate::reductions as reduce;
use crate::reductions::Target;
use crate::reductions::claim::{Claim, FORMULA_LETTERS, GAME_LETTERS, read as claim};
use report::Report;

/// After a proof, the search is only a second opinion and a test of the claims.
const TIME_BESIDE_A_PROOF: Duration = Duration::from_secs(2);

const SEARCH_TIME: Duration = Duration::from_secs(30);

/// Search for a formula that a reduction gets wrong, and shrink it
///
/// With only --to, it audits the built-in reduction. Without --timeout, a program gets 5 s for each
/// case and a search 2 s. Exits with 1 on a counterexample or a failed program, 0 if both true and
/// false cases were decided, and 3 otherwise.
#[derive(Args)]
pub(super) struct Arguments {
    /// The game that the reduction makes
    #[arg(long, value_name = "TARGET", value_parser = target_names(&["edge-hex", "undirected-geography"]), required_unless_present_any = ["gadgets", "solver"])]
    to: Option<String>,
    /// A shell command that reads QDIMACS on standard input and prints a game
    #[arg(long, value_name = "CMD", conflicts_with = "gadgets")]
    run: Option<String>,
    /// A reduction in the gadget language
    #[arg(long, value_name = "FILE")]
    gadgets: Option<PathBuf>,
    /// The reduction reads this game, as JSON, instead of a formula
    #[arg(long, value_name = "GAME", value_parser = kind(), conflicts_with = "gadgets")]
    from: Option<Kind>,
    /// Judge each game by this command, which exits with 10 if the first player wins and 20 if not
    #[arg(long, value_name = "'CMD {}'", value_parser = Solver::parse)]
    solver: Option<Solver>,
    /// Also check this of every game: planar, bipartite, 'degree <= 3', 'vertices <= 4n + m + L'
    #[arg(long, value_name = "CLAIM", value_parser = |text: &str| claim::parse(text).map_err(|error| error.cause().to_owned()))]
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
    up_to: Option<Level>,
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
    /// The folder for a counterexample's files [default: a new one named counterexample]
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

fn level(text: &str) -> Result<Level, String> {
    let level = text
        .split_once(',')
        .and_then(|(wide, long)| Some([wide.trim().parse().ok()?, long.trim().parse().ok()?]));
    level
        .filter(|&[wide, long]| wide <= 5 && long <= 12)
        .ok_or_else(|| "expected two numbers up to 5 and 12, such as 3,4".to_owned())
}

impl Arguments {
    fn subject(&self, options: &Options) -> Result<Subject, Failure> {
        if (self.prove || self.mutate) && self.gadgets.is_none() {
            return usage(
                "--prove and --mutate work on the gadgets of a file, so they need --gadgets",
            );
        }
        match (&self.run, &self.gadgets, &self.to) {
            (Some(script), ..) => Ok(Subject::Program(script.clone())),
            (_, Some(path), to) => Ok(Subject::Gadgets(gadgets_for(path, to.as_slice(), options)?)),
            (_, _, None) => usage(
                "--solver judges the output of --run or --gadgets, or of the built-in reduction --to a target",
            ),
            (_, _, Some(to)) => match (Target::named(to), self.from) {
                (Some(target), None) => Ok(Subject::BuiltIn(target)),
                (Some(target), Some(from)) if reduce::is_direct(from, target.kind()) => {
                    Ok(Subject::BuiltIn(target))
                }
                _ => usage(format!(
                    "no built-in reduction leads straight to {to} from there; give your own with --run"
                )),
            },
        }
    }

    fn audit(&self, options: &Options) -> Result<Audit, Failure> {
        let (subject, mut claims) = (self.subject(options)?, self.claim.clone());
        let mut target = self.to.as_deref().and_then(Target::named);
        if let Subject::Gadgets(gadgets) = &subject {
            target = Some(gadgets.target);
            claims.extend(gadgets.claims.clone());
        }
        claims.extend(target.into_iter().flat_map(Claim::defining));
        let to = target
            .map(Target::kind)
            .or(self.to.as_deref().and_then(Kind::named));
        let (letters, input) = if self.from.is_some() {
            (GAME_LETTERS, "game")
        } else {
            (FORMULA_LETTERS, "formula")
        };
        if let Some(letter) = claims
            .iter()
            .find_map(|claim| claim.foreign_letter(letters))
        {
            let letters = letters
                .chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(", ");
            return usage(format!(
                "{letter} in a claim says nothing of a {input}, whose letters are {letters}"
            ));
        } else if to.is_none() && !claims.is_empty() {
            return usage("a claim is about a graph, so it needs --to");
        } else if let Some(idle) = self
            .assume
            .iter()
            .find(|one| !one.concerns(self.from.is_some()))
            .and_then(ValueEnum::to_possible_value)
        {
            return usage(format!(
                "--assume {} says nothing of a {input}",
                idle.get_name()
            ));
        } else if [Assumption::ExistsLast, Assumption::ForallLast]
            .iter()
            .all(|one| self.assume.contains(one))
        {
            return usage("no prefix ends with both quantifiers");
        }
        let scope = Scope {
            from: self.from,
            assumptions: self.assume.clone(),
            up_to: self
                .up_to
                .unwrap_or(if self.from.is_some() { [4, 4] } else { [3, 3] }),
            largest: self.largest.into(),
            all_signs: self.all_signs,
            seed: self.seed,
            shard: self.shard,
        };
        let (limits, reading) = (options.limits.clone(), options.reading.clone());
        Ok(Audit {
            subject,
            to,
            solver: self.solver.clone(),
            claims,
            scope,
            limits,
            reading,
        })
    }

    fn replayed(
        &self,
        path: PathBuf,
        options: &Options,
        console: &Console,
    ) -> Result<Case, Failure> {
        let origin = Origin::Path(path);
        let Some(from) = self.from else {
            return Ok(origin.read_formula(options, console)?.cnf.into());
        };
        match origin.read(options, console)?.into_game()?.0.game {
            game if game.kind() == from => Ok(Case::Game(game)),
            game => usage(format!("the game to replay is {}, not {from}", game.kind())),
        }
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let options = self.search.apply(self.limits.options(console));
        self.output
            .as_deref()
            .map(crate::base::output::admit_folder)
            .transpose()?;
        let (audit, begun) = (self.audit(&options)?, Instant::now());
        let gadgets = if let Subject::Gadgets(gadgets) = &audit.subject {
            Some(gadgets)
        } else {
            None
        };
        let spinner = console.spinner("auditing");
        let budget = self.budget.unwrap_or(SEARCH_TIME);
        let patience = options
            .limits
            .start()
            .at_most(budget.max(Duration::from_secs(60)));
        let proof = gadgets
            .filter(|_| self.prove)
            .map(|gadgets| crate::reductions::gadgets::prove(gadgets, &patience));
        let is_aside = (self.mutate || matches!(proof, Some(Ok(_)))) && self.up_to.is_none();
        let findings = match self.replay.clone() {
            Some(path) => match self.replayed(path, &options, console)? {
                case if audit.scope.admits(&case) => audit.replay(case)?,
                _ => return usage("--assume leaves out the input to replay"),
            },
            None => audit.search(if is_aside {
                budget.min(TIME_BESIDE_A_PROOF)
            } else {
                budget
            })?,
        };
        let mutable = gadgets.filter(|_| self.mutate && findings.failure.is_none());
        let mutants = mutable
            .map(|gadgets| audit.mutate(gadgets, budget))
            .transpose()?;
        let evidence = findings
            .failure
            .as_ref()
            .map(|failure| audit.evidence(failure))
            .transpose()?
            .unwrap_or_default();
        spinner.finish_and_clear();
        let seconds = begun.elapsed().as_secs_f64();
        Report {
            arguments: &self,
            audit: &audit,
            proof,
            findings,
            mutants,
            evidence,
            seconds,
        }
        .deliver(console)
    }
}
