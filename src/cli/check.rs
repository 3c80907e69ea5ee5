//! `gadgetry check`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::arguments::{GraphFlags, InputFlags, Origin, seconds};
use super::console::{Console, Failure, Status, usage};
use crate::{Claim, Player, Proof, SearchLimits, Stop};

/// Check a certificate of a game's winner, or with --formula an equivalence proof
///
/// Exits with 0 if the proof holds, 1 if it does not, and 3 if a limit ends the check.
#[derive(Args)]
pub(super) struct Arguments {
    /// The game
    game: PathBuf,
    /// From `solve --certificate` or `compile --proof`
    proof: PathBuf,
    /// The formula that the game is said to play
    #[arg(long, value_name = "FILE")]
    formula: Option<PathBuf>,
    /// That formula, given directly
    #[arg(
        short,
        long,
        value_name = "FORMULA",
        conflicts_with = "formula",
        allow_hyphen_values = true
    )]
    expression: Option<String>,
    /// Time for the check [default: none, but a bound on work that grows with the files]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Memory for the check, beyond that of the files
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), default_value_t = (SearchLimits::default().memory >> 20) as u32)]
    memory: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    limits: InputFlags,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let (reading, graph) = (self.limits.settings(), self.graph.settings(&self.limits));
        let game = Origin::Path(self.game).read(&graph, console)?.into_game()?;
        let formula = self
            .formula
            .map(Origin::Path)
            .or(self.expression.map(Origin::Expression));
        let formula = formula
            .map(|origin| origin.read_formula(&reading, console))
            .transpose()?;
        let origin = Origin::Path(self.proof);
        let proof = Proof::parse(&origin.text(&reading)?, &origin.name())?;
        if proof.needs_formula() && formula.is_none() {
            return usage("this is an equivalence proof; name its formula with --formula");
        }
        let mut limits = SearchLimits::default();
        limits.time = self.timeout;
        limits.memory = (self.memory as usize) << 20;
        limits.interrupt = console.interrupt.clone();
        let checked = crate::check_with(&game, &proof, formula.as_ref(), &limits);
        if let Some(stop) = checked.as_ref().err().and_then(|refusal| refusal.stopped()) {
            return undecided(stop, self.json, console);
        }

        let name = |answer| game.kind().player_name(Player::winner(answer));
        match &checked {
            Ok(Claim::Answer(answer)) if self.json => {
                console.json(&json!({"holds": true, "answer": answer}))
            }
            Ok(_) if self.json => console.json(&json!({"holds": true})),
            Err(refusal) if self.json => console
                .json(&json!({"holds": false, "step": refusal.step(), "cause": refusal.cause()})),
            Ok(Claim::Answer(answer)) => {
                writeln!(console, "The certificate holds: {} wins.", name(*answer))
            }
            Ok(_) => {
                writeln!(
                    console,
                    "The proof holds: {} wins exactly when the formula is true.",
                    name(true)
                )
            }
            Err(refusal) => writeln!(console, "The proof is refused: {refusal}."),
        }?;
        Ok(if checked.is_ok() {
            Status::Holds
        } else {
            Status::Fails
        })
    }
}

fn undecided(stop: Stop, json: bool, console: &mut Console) -> Result<Status, Failure> {
    let advice = match stop {
        Stop::Steps => " With --timeout, time is the limit instead.",
        Stop::Time => " A larger --timeout may settle it.",
        Stop::Memory => " A larger --memory may settle it.",
        _ => "",
    };
    if json {
        console.json(&json!({"holds": null, "stopped": stop.to_string()}))?;
    } else {
        writeln!(console, "The check is undecided: {stop}.{advice}")?;
    }
    Ok(Status::Undecided)
}
