//! `gadgetry solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::arguments::{GraphFlags, InputFlags, OneInput, SearchFlags};
use super::console::{Console, Failure, Status, row, usage};
use crate::output::{admit_file, counted, printable};
use crate::{
    Engine, EvaluateSettings, Evaluator, Formula, Game, Player, Solution, SolveSettings, Stop,
    Technique,
};

/// Decide a formula or a game
///
/// Exits with 10 if the formula is true or Blue or the first player wins, 20 if not, and 0 if undecided.
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// The method to use
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// Also say of every legal move whether it wins
    #[arg(long)]
    moves: bool,
    /// Write a proof of the game's winner, for `check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print a formula's result in the QDIMACS convention: an `s cnf` line and `V` lines
    #[arg(long, visible_alias = "qdo", conflicts_with_all = ["json", "moves"])]
    qdimacs: bool,
    /// Switch off ways of saving work, to measure them
    #[arg(
        long,
        value_name = "TECHNIQUE",
        value_enum,
        value_delimiter = ',',
        hide_short_help = true
    )]
    without: Vec<Technique>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum EngineName {
    /// Everything: the best method for the input
    Auto,
    /// Everything: plain expansion, or plain minimax with a table
    Naive,
    /// Formulas: counterexample-guided abstraction refinement
    Cegar,
    /// Formulas: search with clause and cube learning
    Qcdcl,
    /// Games: search that learns reusable proofs
    Learning,
    /// Hex: virtual connections and proof-number search, for open boards
    Connections,
    /// Games: plain minimax in polynomial space
    NoTable,
    /// Small games: list every position and work back from the end
    Retrograde,
}

impl EngineName {
    fn evaluator(self) -> Option<Evaluator> {
        match self {
            Self::Auto => Some(Evaluator::Auto),
            Self::Naive => Some(Evaluator::Expansion),
            Self::Cegar => Some(Evaluator::Cegar),
            Self::Qcdcl => Some(Evaluator::Qcdcl),
            _ => None,
        }
    }

    fn engine(self) -> Option<Engine> {
        match self {
            Self::Auto => Some(Engine::Auto),
            Self::Naive => Some(Engine::Naive),
            Self::Learning => Some(Engine::Learning),
            Self::Connections => Some(Engine::Connections),
            Self::NoTable => Some(Engine::NoTable),
            Self::Retrograde => Some(Engine::Retrograde),
            Self::Cegar | Self::Qcdcl => None,
        }
    }
}

const SHOWN: usize = 40;

pub(super) fn show_values(values: &[(String, bool)]) -> String {
    values
        .iter()
        .map(|(name, value)| format!("{} = {value}", printable(name)))
        .collect::<Vec<_>>()
        .join(", ")
}

fn undecided(stopped: Option<Stop>) -> String {
    stopped.map_or("undecided".to_owned(), |stop| format!("undecided: {stop}"))
}

/// Each list of edges that the winner of a polynomial game plays from, under its name.
fn witnesses(game: &Game, found: &Solution) -> Vec<(&'static str, Vec<[u32; 2]>)> {
    found
        .certificate
        .as_ref()
        .map(|proof| proof.witnesses(game))
        .unwrap_or_default()
}

fn print_solution(game: &Game, found: &Solution, console: &mut Console) -> io::Result<()> {
    let kind = game.kind();
    let result = match found.answer {
        Some(answer) => format!("{} wins", kind.player_name(Player::winner(answer))),
        None => undecided(found.stopped),
    };
    let nodes = counted(found.nodes as usize, "node");
    writeln!(
        console,
        "{kind}: {result} ({nodes}, {:.3} s)",
        found.seconds
    )?;
    let winner = found.answer.map(Player::winner);
    if let Some(outcome) = winner.and_then(|winner| game.describe_outcome(winner)) {
        writeln!(console, "{outcome}")?;
    }
    for (name, pairs) in witnesses(game, found) {
        let pair = |&[a, b]: &[u32; 2]| format!("{}–{}", game.vertex_name(a), game.vertex_name(b));
        let mut list = pairs
            .iter()
            .take(SHOWN)
            .map(pair)
            .collect::<Vec<_>>()
            .join(", ");
        if pairs.len() > SHOWN {
            list += &format!(" and {} more (see --json)", pairs.len() - SHOWN);
        }
        writeln!(
            console,
            "  {name}: {}",
            printable(if pairs.is_empty() { "empty" } else { &list })
        )?;
    }
    Ok(())
}

fn print_moves(game: &Game, found: &Solution, console: &mut Console) -> io::Result<()> {
    let mover = game.kind().player_name(game.to_move());
    let mut rows = vec![row!["move", "name", format!("for {mover}")]];
    for one in &found.moves {
        let verdict = one
            .wins
            .map_or("undecided", |wins| if wins { "wins" } else { "loses" });
        rows.push(row![one.played, game.move_name(one.played), verdict]);
    }
    console.table(&rows)
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let input = self
            .input
            .origin()
            .read(&self.graph.settings(&self.limits), console)?;
        let answer = match input.is_formula() {
            true => self.evaluate(&input.into_formula()?, console)?,
            false => self.solve(&input.into_game()?, console)?,
        };
        Ok(Status::of_answer(answer))
    }

    fn evaluate(&self, formula: &Formula, console: &mut Console) -> Result<Option<bool>, Failure> {
        if self.moves || self.certificate.is_some() {
            return usage(
                "--moves and --certificate are for games; first `compile` the formula with --to hex",
            );
        }
        console.refuse_flags(&["without"], "is for games, and this is a formula")?;
        let Some(evaluator) = self.engine.evaluator() else {
            return usage("that engine is for games, and this is a formula");
        };
        let mut settings = EvaluateSettings::default();
        settings.limits = self.search.limits(console);
        settings.evaluator = evaluator;
        let found = crate::evaluate_with(formula, &settings);
        if self.json {
            console.json(&json!({
                "answer": found.answer,
                "nodes": found.nodes,
                "seconds": found.seconds,
                "stopped": found.stopped.map(|stop| stop.to_string()),
                "values": serde_json::Value::from_iter(found.values.clone()),
            }))?;
        } else if self.qdimacs {
            formula.write_qdimacs_result(found.answer, &found.values, console)?;
        } else {
            let truth = found
                .answer
                .map_or(undecided(found.stopped), |truth| truth.to_string());
            writeln!(console, "The formula is {truth}.")?;
            if !found.values.is_empty() {
                // Only the winner of the formula has winning values.
                let winner = if found.answer == Some(true) {
                    '∃'
                } else {
                    '∀'
                };
                writeln!(
                    console,
                    "{winner} wins by starting with {}.",
                    show_values(&found.values)
                )?;
            }
        }
        Ok(found.answer)
    }

    fn solve(&self, game: &Game, console: &mut Console) -> Result<Option<bool>, Failure> {
        let Some(engine) = self.engine.engine() else {
            return usage(format!("that engine cannot solve {}", game.kind()));
        };
        admit_file(self.certificate.as_deref(), "json")?;
        let mut settings = SolveSettings::default();
        settings.limits = self.search.limits(console);
        settings.engine = engine;
        settings.without = self.without.clone();
        settings.certificate = self.certificate.is_some();
        settings.moves = self.moves;
        let found = crate::solve_with(game, &settings)?;
        match (&self.certificate, &found.certificate) {
            (Some(path), Some(certificate)) => certificate.write(path)?,
            (Some(_), None) => console.note(
                "warning",
                "the game is undecided, so no certificate was written",
            ),
            (None, _) => {}
        }
        if self.json {
            console.json(&self.solution_json(game, &found))?;
        } else if self.qdimacs {
            let (result, size) = (found.answer.map_or(-1, i32::from), game.size());
            writeln!(console, "s cnf {result} {} {}", size.vertices, size.edges)?;
        } else {
            print_solution(game, &found, console)?;
            if self.moves {
                print_moves(game, &found, console)?;
            }
        }
        Ok(found.answer)
    }

    fn solution_json(&self, game: &Game, found: &Solution) -> serde_json::Value {
        let stopped = found.stopped.map(|stop| stop.to_string());
        let mut line = json!({"answer": found.answer, "nodes": found.nodes, "seconds": found.seconds, "stopped": stopped});
        if self.moves {
            line["moves"] = json!(found.moves);
        }
        for (name, pairs) in witnesses(game, found) {
            line[name.replace(' ', "_")] = json!(pairs);
        }
        line
    }
}
