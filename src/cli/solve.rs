//! `gadgetry solve`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::arguments::{GraphFlags, InputFlags, OneInput, SearchFlags};
use super::console::{Console, Failure, Status, row, usage};
use crate::api::{self, Game};
use crate::base::budget::Stop;
use crate::base::error::{counted, printable};
use crate::base::output::admit_file;
use crate::files::proof::Proof;
use crate::formula::evaluate::Evaluator;
use crate::formula::files::qdimacs;
use crate::formula::{Formula, Var};
use crate::game::proof::data::Argument;
use crate::game::search::{Engine, Technique, Techniques};
use crate::game::{Move, Player, Vertex};
use crate::options::Options;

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

/// What the winner of a polynomial game plays from, as pairs of vertices.
fn witnesses(game: &Game, proof: &api::Proof) -> Vec<(&'static str, Vec<[Vertex; 2]>)> {
    let ends = |list: &Vec<Option<Move>>| {
        list.iter()
            .flatten()
            .map(|&edge| game.0.game.edge(edge))
            .collect()
    };
    let Proof::Winner(certificate) = &proof.0 else {
        return Vec::new();
    };
    match &certificate.argument {
        Argument::Matching { matching, .. } => vec![("matching", matching.clone())],
        Argument::Trees([first, second]) => {
            vec![("first tree", ends(first)), ("second tree", ends(second))]
        }
        Argument::Forests {
            forests: [first, second],
            ..
        } => {
            vec![
                ("first forest", ends(first)),
                ("second forest", ends(second)),
            ]
        }
        _ => Vec::new(),
    }
}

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

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let options = self
            .search
            .apply(self.graph.apply(self.limits.options(console)));
        let input = self.input.origin().read(&options, console)?;
        let answer = match input.is_formula() {
            true => self.evaluate(&input.into_formula()?, options, console)?,
            false => self.solve(&input.into_game()?, options, console)?,
        };
        Ok(Status::of_answer(answer))
    }

    fn evaluate(
        &self,
        formula: &Formula,
        options: Options,
        console: &mut Console,
    ) -> Result<Option<bool>, Failure> {
        if self.moves || self.certificate.is_some() {
            return usage(
                "--moves and --certificate are for games; first `compile` the formula with --to hex",
            );
        }
        console.refuse_flags(&["without"], "is for games, and this is a formula")?;
        let Some(evaluator) = self.engine.evaluator() else {
            return usage("that engine is for games, and this is a formula");
        };
        let found = api::evaluate(
            formula,
            &Options {
                evaluator,
                ..options
            },
        );
        if self.json {
            let values = serde_json::Value::from_iter(found.values.clone());
            let stopped = found.stopped.map(|stop| stop.to_string());
            console.json(&json!({"answer": found.answer, "nodes": found.nodes, "seconds": found.seconds, "stopped": stopped, "values": values}))?;
        } else if self.qdimacs {
            qdimacs::write_names(&formula.cnf, console)?;
            let counts = formula.header.map_or_else(
                || qdimacs::counts(&formula.cnf),
                |[variables, clauses]| format!("{variables} {clauses}"),
            );
            writeln!(
                console,
                "s cnf {} {counts}",
                found.answer.map_or(-1, i32::from)
            )?;
            for (var, (_, value)) in found.values.iter().enumerate() {
                writeln!(
                    console,
                    "V {} 0",
                    formula.cnf.dimacs(Var::new(var).is(*value))
                )?;
            }
        } else {
            writeln!(
                console,
                "The formula is {}.",
                found
                    .answer
                    .map_or(undecided(found.stopped), |truth| truth.to_string())
            )?;
            if !found.values.is_empty() {
                writeln!(
                    console,
                    "{} wins by starting with {}.",
                    formula.cnf.prefix()[0].symbol(),
                    show_values(&found.values)
                )?;
            }
        }
        Ok(found.answer)
    }

    fn solve(
        &self,
        game: &Game,
        mut options: Options,
        console: &mut Console,
    ) -> Result<Option<bool>, Failure> {
        let kind = game.kind();
        let Some(engine) = self.engine.engine().filter(|engine| engine.plays(kind)) else {
            return usage(format!("that engine cannot solve {kind}"));
        };
        if self.certificate.is_some() && !engine.certifies() {
            return usage("that engine writes no certificate");
        }
        if matches!(engine, Engine::Naive | Engine::Retrograde)
            && self.without.contains(&Technique::Table)
        {
            return usage("that engine cannot do without its table; take --engine no-table");
        }
        admit_file(self.certificate.as_deref(), "json")?;
        options.request = crate::game::search::Request {
            engine,
            techniques: Techniques::without(self.without.clone()),
            certify: self.certificate.is_some(),
        };
        options.moves = self.moves;
        let found = api::solve(game, &options);
        match (&self.certificate, &found.certificate) {
            (Some(path), Some(certificate)) => certificate.write(path)?,
            (Some(_), None) => console.note(
                "warning",
                "the game is undecided, so no certificate was written",
            ),
            (None, _) => {}
        }
        let witnesses = found
            .certificate
            .as_ref()
            .map(|proof| witnesses(game, proof))
            .unwrap_or_default();
        if self.json {
            let stopped = found.stopped.map(|stop| stop.to_string());
            let mut line = json!({"answer": found.answer, "nodes": found.nodes, "seconds": found.seconds, "stopped": stopped});
            if self.moves {
                line["moves"] = json!(found.moves);
            }
            for (name, moves) in &witnesses {
                line[name.replace(' ', "_")] = json!(moves);
            }
            console.json(&line)?;
        } else if self.qdimacs {
            writeln!(
                console,
                "s cnf {} {} {}",
                found.answer.map_or(-1, i32::from),
                game.num_vertices(),
                game.edges().len()
            )?;
        } else {
            let result = found.answer.map_or(undecided(found.stopped), |answer| {
                format!("{} wins", kind.player_name(Player::winner(answer)))
            });
            writeln!(
                console,
                "{kind}: {result} ({}, {:.3} s)",
                counted(found.nodes as usize, "node"),
                found.seconds
            )?;
            for (name, pairs) in &witnesses {
                let pair = |&[a, b]: &[Vertex; 2]| {
                    format!("{}–{}", game.0.vertex_name(a), game.0.vertex_name(b))
                };
                let more = if pairs.len() > SHOWN {
                    format!(" and {} more (see --json)", pairs.len() - SHOWN)
                } else {
                    String::new()
                };
                let list = pairs
                    .iter()
                    .take(SHOWN)
                    .map(pair)
                    .collect::<Vec<_>>()
                    .join(", ");
                writeln!(
                    console,
                    "  {name}: {}{more}",
                    if list.is_empty() {
                        "empty".into()
                    } else {
                        printable(&list)
                    }
                )?;
            }
            if self.moves {
                let mut rows = vec![row![
                    "move",
                    "name",
                    format!("for {}", kind.player_name(game.0.game.to_move()))
                ]];
                let word = |wins: Option<bool>| {
                    wins.map_or("undecided", |wins| if wins { "wins" } else { "loses" })
                };
                rows.extend(
                    found
                        .moves
                        .iter()
                        .map(|one| row![one.played, game.0.move_name(one.played), word(one.wins)]),
                );
                console.table(&rows)?;
            }
        }
        Ok(found.answer)
    }
}
