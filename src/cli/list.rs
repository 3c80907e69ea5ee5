//! `gadgetry list`.

use std::io::Write;

use clap::{Args, ValueEnum};

use super::console::{Console, Failure, Status, row};
use super::solve::EngineName;
use crate::suite::Family;
use crate::{Format, Kind, Syntax, Target};

/// Show the games, targets, engines, families and formats
#[derive(Args)]
pub(super) struct Arguments {
    /// Print one JSON object, with a list for each table
    #[arg(long)]
    json: bool,
}

fn game(kind: Kind) -> Vec<String> {
    let moves = match (kind.moves_are_edges(), kind.is_directed()) {
        _ if kind.is_on_board() => "points",
        (false, _) => "vertices",
        (true, true) => "arcs",
        (true, false) => "edges",
    };
    row![kind, moves, kind.complexity(), kind.citation()]
}

fn target(target: Target) -> Vec<String> {
    let [vertices, edges] = target.size_formulas();
    row![target, target.made_from(), vertices, edges, "yes"]
}

const SYMBOLS: &str =
    "  n = e + a variables (existential, universal); m clauses, z of them empty; L literal occurrences;
  U unused literals; p pads; X crossings; V and E are the size of the game it is reduced from.
  A board is measured by its side, and by its stones or its free cells.
  With no clause, planar-geography has 2 in place of m + 2z.
  `compile` also takes qdimacs, qcir and lp, and `compile --size-only` gives exact sizes.";

fn described<T: ValueEnum>() -> Vec<Vec<String>> {
    let values = T::value_variants().iter().filter_map(T::to_possible_value);
    let rows = values.map(|value| {
        row![
            value.get_name(),
            value
                .get_help()
                .map(ToString::to_string)
                .unwrap_or_default()
        ]
    });
    [row!["name", "description"]]
        .into_iter()
        .chain(rows)
        .collect()
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let games = [row!["name", "moves", "complexity", "source"]]
            .into_iter()
            .chain(Kind::ALL.iter().copied().map(game));
        let targets = [row!["name", "from", "vertices", "edges", "proofs"]]
            .into_iter()
            .chain(Target::ALL.iter().copied().map(target));
        let tables = [
            ("games", games.collect()),
            ("targets", targets.collect()),
            ("engines", described::<EngineName>()),
            ("families", described::<Family>()),
            ("input formats", described::<Syntax>()),
            ("output formats", described::<Format>()),
        ];
        if self.json {
            let objects = |rows: &[Vec<String>]| -> serde_json::Value {
                rows[1..]
                    .iter()
                    .map(|row| {
                        serde_json::Value::from_iter(
                            rows[0].iter().cloned().zip(row.iter().cloned()),
                        )
                    })
                    .collect()
            };
            console.json(&serde_json::Value::from_iter(
                tables
                    .iter()
                    .map(|(title, rows)| (title.replace(' ', "_"), objects(rows))),
            ))?;
            return Ok(Status::Holds);
        }
        for (index, (title, rows)) in tables.iter().enumerate() {
            writeln!(
                console,
                "{}{}{}",
                if index > 0 { "\n" } else { "" },
                title[..1].to_uppercase(),
                &title[1..]
            )?;
            console.table(rows)?;
            if *title == "targets" {
                writeln!(console, "{SYMBOLS}")?;
            }
        }
        Ok(Status::Holds)
    }
}
