//! What `audit` prints and saves.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use itertools::Itertools;
use serde_json::{Value, json};

use super::Arguments;
use super::command::Command;
use crate::audit::{Audit, Case, Evidence, Failure, Fault, Findings, Mutant, Need, Subject};
use crate::base::budget::SearchLimits;
use crate::base::error::{counted, printable};
use crate::cli::console::{self, Console, Status, row};
use crate::files::LabelledGame;
use crate::formula::files::readable;
use crate::game::{Kind, Player, Setup};
use crate::reductions::gadgets::{Part, Unproved};

const MOST_EDGES_SHOWN: usize = 80;

pub(super) struct Report<'a> {
    pub arguments: &'a Arguments,
    pub audit: &'a Audit,
    pub proof: Option<Result<usize, Unproved>>,
    pub findings: Findings,
    pub mutants: Option<Vec<Mutant>>,
    pub evidence: Evidence,
    pub seconds: f64,
}

/// Where a counterexample was saved, and the commands that confirm it.
struct Kept {
    folder: PathBuf,
    replay: String,
    check: Option<String>,
}

fn why_unproved(unproved: &Unproved) -> String {
    match unproved {
        Unproved::Shape { gadget, cause } => {
            format!("the induction does not cover the {gadget} gadget: {cause}")
        }
        Unproved::Lemma {
            gadget,
            cause,
            formula,
        } => {
            format!(
                "the lemma of the {gadget} gadget fails on {}: {cause}",
                readable::show(formula)
            )
        }
        Unproved::Target(target) => {
            format!("there are lemmas for hex, geography and edge-geography, but not for {target}")
        }
        Unproved::Stopped(stop) => stop.to_string(),
    }
}

/// The values of the first variables, by name.
fn choices(failure: &Failure) -> Vec<(String, bool)> {
    let (Case::Formula { cnf, .. }, Fault::Choice(values)) = (&failure.case, &failure.fault) else {
        return Vec::new();
    };
    cnf.variables()
        .zip(values)
        .map(|((var, _), &value)| (cnf.show(var.is(true)), value))
        .collect()
}

fn cause(failure: &Failure) -> &str {
    match &failure.fault {
        Fault::Winner => "the game has the wrong winner",
        Fault::Choice(_) => "a choice in the game does not match that value in the formula",
        Fault::Claim(cause) | Fault::Program(cause) => cause,
    }
}

fn print_game(labelled: &LabelledGame, out: &mut dyn Write) -> io::Result<()> {
    let (game, name) = (&labelled.game, |vertex| {
        printable(&labelled.vertex_name(vertex)).into_owned()
    });
    let place = match game.setup() {
        Setup::Geography { start } => format!("starting at {}", name(*start)),
        Setup::Hex(hex) => format!("between {} and {}", name(hex.source), name(hex.target)),
    };
    writeln!(
        out,
        "Game: {}, {}, {}, {place}",
        game.kind(),
        counted(game.num_vertices(), "vertex"),
        counted(game.num_edges(), "edge")
    )?;
    let arrow = if game.kind().is_directed() {
        "->"
    } else {
        "--"
    };
    for (from, edges) in &game
        .edges()
        .filter(|_| game.num_edges() <= MOST_EDGES_SHOWN)
        .sorted()
        .chunk_by(|edge| edge[0])
    {
        writeln!(
            out,
            "  {} {arrow} {}",
            name(from),
            edges.map(|edge| name(edge[1])).join(", ")
        )?;
    }
    if let Setup::Hex(hex) = game.setup() {
        for (colour, stones) in [("Blue", &hex.blue), ("Red", &hex.red)]
            .into_iter()
            .filter(|(_, stones)| !stones.is_empty())
        {
            writeln!(
                out,
                "  {colour} has {}",
                printable(
                    &stones
                        .iter()
                        .map(|&stone| labelled.move_name(stone))
                        .join(", ")
                )
            )?;
        }
    }
    Ok(())
}

impl Report<'_> {
    /// What was asked for but not established. A verdict of `pass` can rest on less than everything.
    fn unsettled(&self) -> Vec<String> {
        let mut open = Vec::new();
        if matches!(self.proof, Some(Err(_))) {
            open.push("the proof for all formulas".to_owned());
        }
        if self.findings.undecided > 0 {
            open.push(counted(self.findings.undecided as usize, "undecided case"));
        }
        if let Some(level @ [wide, long]) = self.arguments.up_to {
            open.extend(
                (!self.findings.covers(level)).then(|| format!("every input up to {wide},{long}")),
            );
        }
        let Findings {
            true_cases,
            false_cases,
            ..
        } = self.findings;
        if !self.audit.claims.is_empty() && true_cases + false_cases == 0 {
            open.push("the claims".to_owned());
        }
        let unknown = self
            .mutants
            .iter()
            .flatten()
            .filter(|mutant| matches!(mutant.need, Need::Unknown))
            .count();
        open.extend((unknown > 0).then(|| format!("the need for {}", counted(unknown, "part"))));
        open
    }

    fn verdict(&self) -> (&'static str, Status) {
        let Findings {
            true_cases,
            false_cases,
            undecided,
            ..
        } = self.findings;
        match self.proof {
            _ if self.findings.failure.is_some() => ("fail", Status::Fails),
            _ if self.arguments.strict && !self.unsettled().is_empty() => {
                ("undecided", Status::Undecided)
            }
            Some(Ok(_)) => ("proved", Status::Holds),
            _ if true_cases.min(false_cases) > 0
                || (self.arguments.replay.is_some() && undecided == 0) =>
            {
                ("pass", Status::Holds)
            }
            _ => ("undecided", Status::Undecided),
        }
    }

    fn replay_command(&self, input: &Path) -> String {
        let Arguments {
            to,
            run,
            gadgets,
            from,
            solver,
            claim,
            assume,
            seed,
            search,
            ..
        } = self.arguments;
        let assumptions = assume
            .iter()
            .filter_map(ValueEnum::to_possible_value)
            .map(|one| one.get_name().to_owned())
            .join(",");
        let mut command = Command::new("audit");
        command.flag("--to", to.as_ref());
        command.flag("--from", *from);
        command.flag("--run", run.as_ref());
        gadgets
            .iter()
            .for_each(|path| command.file_flag("--gadgets", path));
        command.flag("--solver", solver.as_ref().map(|solver| &solver.name));
        command.flag("--assume", Some(assumptions).filter(|all| !all.is_empty()));
        command.flag("--seed", Some(seed).filter(|&&seed| seed != 1));
        command.flag("--timeout", search.timeout.map(|time| time.as_secs_f64()));
        let memory = self.audit.limits.memory;
        command.flag(
            "--memory",
            (memory != SearchLimits::default().memory).then_some(memory >> 20),
        );
        claim
            .iter()
            .for_each(|claim| command.flag("--claim", Some(&claim.text)));
        command.file_flag("--replay", input);
        command.text()
    }

    /// A replay saves nothing unless it is asked to, and no earlier counterexample is written over.
    fn keep(&self, failure: &Failure) -> crate::base::error::Result<Option<Kept>> {
        let unused = || {
            let numbered = (2..).map(|number| PathBuf::from(format!("counterexample-{number}")));
            let is_taken = |path: &PathBuf| std::fs::create_dir(path).is_err() && path.exists();
            [PathBuf::from("counterexample")]
                .into_iter()
                .chain(numbered)
                .find(|path| !is_taken(path))
        };
        let Some(folder) = self
            .arguments
            .output
            .clone()
            .or_else(|| self.arguments.replay.is_none().then(unused)?)
        else {
            return Ok(None);
        };
        let saved = self.evidence.save(&self.audit.subject, failure, &folder)?;
        let check = saved.checkable.map(|files| {
            let mut command = Command::new("check");
            files.iter().for_each(|file| command.file(file));
            command.text()
        });
        Ok(Some(Kept {
            folder,
            replay: self.replay_command(&saved.input),
            check,
        }))
    }

    fn counterexample(&self, failure: &Failure) -> Value {
        let game_answer = match failure.fault {
            Fault::Winner | Fault::Choice(_) => Some(!failure.expected),
            _ => self.evidence.answer,
        };
        let mut found = match failure.case {
            Case::Formula { .. } => {
                json!({"qdimacs": failure.case.text(), "formula_answer": failure.expected})
            }
            Case::Game(_) => {
                json!({"source": failure.case.text().parse::<Value>().ok(), "source_answer": failure.expected})
            }
        };
        (found["game_answer"], found["cause"]) = (json!(game_answer), json!(cause(failure)));
        if let Fault::Choice(_) = failure.fault {
            found["choices"] = Value::from_iter(choices(failure));
        }
        found
    }

    fn describe(&self, part: Part) -> (String, &'static str, &str) {
        let Subject::Gadgets(gadgets) = &self.audit.subject else {
            unreachable!("only gadgets are mutated")
        };
        let (gadget, text) = gadgets.describe(part);
        (
            gadget,
            if matches!(part, Part::Edge { .. }) {
                "edge"
            } else {
                "vertex"
            },
            text,
        )
    }

    fn json(&self, kept: Option<&Kept>) -> Value {
        let Findings {
            true_cases,
            false_cases,
            undecided,
            random,
            failure,
            ..
        } = &self.findings;
        let mut all = json!({
            "verdict": self.verdict().0, "true_cases": true_cases, "false_cases": false_cases, "undecided": undecided,
            "counterexample": failure.as_ref().map(|failure| self.counterexample(failure)),
            "random_cases": random, "covered": self.findings.covered(), "seconds": self.seconds,
            "unsettled": self.unsettled(),
        });
        if failure.is_some() {
            all["counterexample"]["line"] = json!(self.evidence.line);
            all["counterexample"]["folder"] = json!(kept.map(|kept| kept.folder.to_string_lossy()));
            all["counterexample"]["replay"] = json!(kept.map(|kept| &kept.replay));
        }
        if let Some(Err(unproved)) = &self.proof {
            all["unproved"] = json!(why_unproved(unproved));
        }
        let mutant = |Mutant { part, need }: &Mutant| {
            let (gadget, kind, text) = self.describe(*part);
            let (needed, witness) = match need {
                Need::Needed(failure) => (Some(true), Some(self.counterexample(failure))),
                Need::Needless => (Some(false), None),
                Need::Unknown => (None, None),
            };
            json!({"gadget": gadget, "kind": kind, "part": text, "needed": needed, "witness": witness})
        };
        if let Some(mutants) = &self.mutants {
            all["mutants"] = mutants.iter().map(mutant).collect();
        }
        all
    }

    fn print_coverage(&self, out: &mut dyn Write) -> io::Result<()> {
        let Findings {
            true_cases,
            false_cases,
            undecided,
            random,
            ..
        } = self.findings;
        let scope = &self.audit.scope;
        let [thing, wide, long] = if scope.from.is_some() {
            ["graph", "vertex", "edge"]
        } else {
            ["formula", "variable", "clause"]
        };
        let mut levels = self.findings.covered();
        if levels.iter().any(|level| !level.contains(&0)) {
            levels.retain(|level| !level.contains(&0));
        }
        let covered = levels
            .into_iter()
            .map(|level| {
                format!(
                    "{} and {}",
                    counted(level[0], wide),
                    counted(level[1], long)
                )
            })
            .join(", or ");
        if !covered.is_empty() && self.findings.failure.is_none() {
            let part = if scope.shard.is_some() {
                "this shard's part of "
            } else {
                ""
            };
            let admitted = if scope.assumptions.is_empty() {
                ""
            } else {
                "admitted "
            };
            writeln!(
                out,
                "Covered in full, up to symmetry: {part}every {admitted}{thing} with at most {covered}."
            )?;
        }
        writeln!(
            out,
            "Cases: {true_cases} true, {false_cases} false, {undecided} undecided; {random} of them random; {:.1} s.",
            self.seconds
        )?;
        if self.audit.solver.is_some() && true_cases + false_cases == 0 && undecided > 0 {
            writeln!(
                out,
                "The solver never answered. It must exit with 10 if the first player wins, and else with 20."
            )?;
        }
        if !self.audit.claims.is_empty() && self.findings.failure.is_none() {
            writeln!(
                out,
                "Claims tested on each: {}.",
                self.audit
                    .claims
                    .iter()
                    .map(|claim| printable(&claim.text))
                    .join("; ")
            )?;
        }
        Ok(())
    }

    fn print_failure(&self, failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
        let kind = self.audit.to.unwrap_or(Kind::Geography);
        let (noun, answer) = match &failure.case {
            Case::Formula { .. } => ("Formula", format!("the formula is {}", failure.expected)),
            Case::Game(game) => (
                "Source",
                format!(
                    "{} wins the source",
                    game.kind()
                        .player_in_prose(Player::winner(failure.expected))
                ),
            ),
        };
        writeln!(out, "\n{noun}: {}", printable(&failure.case.show()))?;
        if self.findings.is_minimal {
            writeln!(out, "  It is minimal: no part of it can be left out.")?;
        }
        match (&failure.output.game, &failure.output.printed) {
            (Some(game), _) => print_game(game, out)?,
            (None, Some(printed)) if !printed.is_empty() => {
                writeln!(out, "The program prints:")?;
                let start = String::from_utf8_lossy(&printed[..printed.len().min(2000)]);
                start
                    .lines()
                    .take(20)
                    .try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
            }
            _ => {}
        }
        if matches!(failure.fault, Fault::Program(_)) && !failure.output.complaint.trim().is_empty()
        {
            writeln!(out, "Its standard error ends with:")?;
            failure
                .output
                .complaint
                .lines()
                .try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
        if !matches!(failure.fault, Fault::Winner | Fault::Choice(_)) {
            return Ok(());
        }
        let chosen = choices(failure);
        let given = if chosen.is_empty() {
            "Here".to_owned()
        } else {
            format!("With {},", crate::cli::solve::show_values(&chosen))
        };
        let [right, wrong] = [failure.expected, !failure.expected]
            .map(|answer| kind.player_in_prose(Player::winner(answer)));
        writeln!(out, "{given} {answer}, so {right} should win.")?;
        let (Some(game), Some(answer)) = (&failure.output.game, self.evidence.answer) else {
            return writeln!(out, "But the solver says that {wrong} does.");
        };
        if answer == failure.expected {
            return writeln!(
                out,
                "Your solver says that {wrong} does, but a checked certificate shows that it errs."
            );
        }
        writeln!(
            out,
            "But {wrong} does, by a checked certificate.{}",
            if self.evidence.line.is_empty() {
                ""
            } else {
                " One line of play:"
            }
        )?;
        let mut mover = game.game.to_move();
        for (number, &made) in (1..).zip(&self.evidence.line) {
            let remark = if number <= failure.output.opening.len() {
                "  (the choices)"
            } else {
                ""
            };
            writeln!(
                out,
                "{number:>4}. {}: {}{remark}",
                kind.player_name(mover),
                printable(&game.move_name(made))
            )?;
            mover = !mover;
        }
        if !kind.is_hex() && mover == Player::winner(failure.expected) {
            writeln!(out, "  Now {right} has no move.")?;
        }
        Ok(())
    }

    fn print_mutants(&self, mutants: &[Mutant], console: &mut Console) -> io::Result<()> {
        let mut rows = vec![row!["gadget", "without", "result", "witness"]];
        for Mutant { part, need } in mutants {
            let (gadget, _, text) = self.describe(*part);
            rows.push(match need {
                Need::Needed(failure) => {
                    row![
                        gadget,
                        text,
                        "needed",
                        format!("{}, which is {}", failure.case.show(), failure.expected)
                    ]
                }
                Need::Needless => {
                    row![gadget, text, "not needed", "none: the rest is proved right"]
                }
                Need::Unknown => row![gadget, text, "unknown", "none found"],
            });
        }
        console.table(&rows)?;
        let [edges, vertices] = ["edge", "vertex"].map(|kind| {
            let all = mutants
                .iter()
                .filter(|mutant| self.describe(mutant.part).1 == kind);
            format!(
                "{} of {}",
                all.clone()
                    .filter(|mutant| matches!(mutant.need, Need::Needed(_)))
                    .count(),
                counted(all.count(), kind)
            )
        });
        writeln!(console, "Needed: {edges}, and {vertices}.")
    }

    fn print(&self, kept: Option<&Kept>, console: &mut Console) -> io::Result<()> {
        match &self.proof {
            Some(Ok(formulas)) => writeln!(
                console,
                "Every lemma holds, on {formulas} small formulas that show each way in which the gadgets meet."
            )?,
            Some(Err(unproved)) => writeln!(
                console,
                "Not proved: {}.",
                printable(&why_unproved(unproved))
            )?,
            None => {}
        }
        self.print_coverage(console)?;
        self.mutants
            .iter()
            .try_for_each(|mutants| self.print_mutants(mutants, console))?;
        let Some(failure) = &self.findings.failure else {
            let unsettled = self.unsettled();
            if !unsettled.is_empty() {
                writeln!(console, "Not established: {}.", unsettled.join(", "))?;
            }
            let meaning = match self.verdict().0 {
                _ if self.arguments.strict && !unsettled.is_empty() => {
                    "No counterexample was found."
                }
                "proved" => "The game has the formula's answer, for every formula.",
                "pass" => "No counterexample was found. This is a test, not a proof.",
                _ => "No counterexample was found, but true and false cases were not both decided.",
            };
            return writeln!(console, "Verdict: {}. {meaning}", self.verdict().0);
        };
        self.print_failure(failure, console)?;
        if let Some(Kept {
            folder,
            replay,
            check,
        }) = kept
        {
            writeln!(
                console,
                "\nSaved in {}. To see it again:",
                printable(&folder.to_string_lossy())
            )?;
            [replay]
                .into_iter()
                .chain(check)
                .try_for_each(|command| writeln!(console, "  {}", printable(command)))?;
        }
        writeln!(
            console,
            "Verdict: fail, because {}.",
            printable(cause(failure))
        )
    }

    pub fn deliver(self, console: &mut Console) -> Result<Status, console::Failure> {
        // A folder that cannot be written must not hide the finding.
        let kept = self
            .findings
            .failure
            .as_ref()
            .map(|failure| self.keep(failure));
        let kept = kept.and_then(|kept| {
            kept.inspect_err(|error| console.note("warning", error))
                .ok()?
        });
        if self.arguments.json {
            console.json(&self.json(kept.as_ref()))
        } else {
            self.print(kept.as_ref(), console)
        }?;
        Ok(self.verdict().1)
    }
}
