//! `gadgetry check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde_json::json;

use super::arguments::{GraphFlags, InputFlags, Origin, seconds};
use super::console::{Console, Failure, Status, usage};
use crate::output::admit_file;
use crate::{Claim, Game, Player, Proof, Refusal, SearchLimits, Stop};

/// Check a certificate of a game's winner, or with --formula an equivalence proof
///
/// Given a formula and no proof, it searches the bare graph for one. Exits with 0 if the proof holds, 1 if
/// it does not, and 3 if none is found or a limit ends the check.
#[derive(Args)]
pub(super) struct Arguments {
    /// The game
    game: PathBuf,
    /// From `solve --certificate` or `compile --proof`
    proof: Option<PathBuf>,
    /// Save the proof that is found
    #[arg(long = "proof", value_name = "FILE", conflicts_with = "proof")]
    save: Option<PathBuf>,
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
        let mut limits = SearchLimits::default();
        limits.time = self.timeout;
        limits.memory = (self.memory as usize) << 20;
        limits.interrupt = console.interrupt.clone();
        let origin = match (self.proof, &formula) {
            (Some(path), _) => Origin::Path(path),
            (None, Some(formula)) => {
                admit_file(self.save.as_deref(), "json")?;
                let found = console
                    .while_spinning("searching", || crate::find_proof(&game, formula, &limits));
                return report_search(found, &game, self.save.as_deref(), self.json, console);
            }
            (None, None) => {
                return usage(
                    "name a proof to check, or with --formula the formula to find one for",
                );
            }
        };
        let proof = Proof::parse(&origin.text(&reading)?, &origin.name())?;
        if proof.needs_formula() && formula.is_none() {
            return usage("this is an equivalence proof; name its formula with --formula");
        }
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
            Ok(_) => say_equivalent(&game, console),
            Err(refusal) => writeln!(console, "The proof is refused: {refusal}."),
        }?;
        Ok(if checked.is_ok() {
            Status::Holds
        } else {
            Status::Fails
        })
    }
}

fn say_equivalent(game: &Game, console: &mut Console) -> io::Result<()> {
    let name = game.kind().player_name(Player::winner(true));
    writeln!(
        console,
        "The proof holds: {name} wins exactly when the formula is true."
    )
}

/// A proof that goes to standard output stands there alone.
fn report_search(
    found: Result<Proof, Refusal>,
    game: &Game,
    save: Option<&Path>,
    json: bool,
    console: &mut Console,
) -> Result<Status, Failure> {
    let refusal = match found {
        Ok(proof) => {
            if save.is_some() {
                console.emit(save, |out| proof.write_to(out))?;
            }
            match save == Some(Path::new("-")) {
                true => {}
                false if json => console.json(&json!({"holds": true}))?,
                false => say_equivalent(game, console)?,
            }
            return Ok(Status::Holds);
        }
        Err(refusal) => refusal,
    };
    if json {
        let stopped = refusal.stopped().map(|stop| stop.to_string());
        console.json(&json!({"holds": null, "stopped": stopped, "cause": refusal.cause()}))?;
    } else {
        let advice = refusal.stopped().map_or("", advice);
        writeln!(console, "No proof was found: {refusal}.{advice}")?;
        writeln!(console, "That does not show that the game is wrong.")?;
    }
    Ok(Status::Undecided)
}

fn advice(stop: Stop) -> &'static str {
    match stop {
        Stop::Steps => " With --timeout, time is the limit instead.",
        Stop::Time => " A larger --timeout may settle it.",
        Stop::Memory => " A larger --memory may settle it.",
        _ => "",
    }
}

fn undecided(stop: Stop, json: bool, console: &mut Console) -> Result<Status, Failure> {
    if json {
        console.json(&json!({"holds": null, "stopped": stop.to_string()}))?;
    } else {
        writeln!(console, "The check is undecided: {stop}.{}", advice(stop))?;
    }
    Ok(Status::Undecided)
}
