//! What `audit` prints for people.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Arguments, Kept, cause};
use crate::audit::{Counterexample, Fault, Mutant, Need, PartKind, Report, Source, Verdict};
use crate::cli::console::{Console, row};
use crate::cli::solve::show_values;
use crate::output::{counted, printable};
use crate::{Game, Kind, Player};

const MOST_EDGES_SHOWN: usize = 80;
const MOST_BYTES_SHOWN: usize = 2000;
const MOST_LINES_SHOWN: usize = 20;

fn print_indented<'a>(lines: impl Iterator<Item = &'a str>, out: &mut dyn Write) -> io::Result<()> {
    for line in lines {
        writeln!(out, "  {}", printable(line))?;
    }
    Ok(())
}

fn print_coverage(given: &Arguments, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let [thing, wide, long] = match given.from {
        Some(_) => ["graph", "vertex", "edge"],
        None => ["formula", "variable", "clause"],
    };
    let mut levels = report.covered.clone();
    let is_proper = |level: &[usize; 2]| !level.contains(&0);
    if levels.iter().any(is_proper) {
        levels.retain(is_proper);
    }
    if levels.is_empty() {
        return Ok(());
    }
    let size = |[n, m]: [usize; 2]| format!("{} and {}", counted(n, wide), counted(m, long));
    let sizes = levels.into_iter().map(size).join(", or ");
    let part = given.shard.map_or("", |_| "this shard's part of ");
    let admitted = given.assume.first().map_or("", |_| "admitted ");
    writeln!(
        out,
        "Covered in full, up to symmetry: {part}every {admitted}{thing} with at most {sizes}."
    )
}

fn print_search(given: &Arguments, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let has_failed = report.counterexample.is_some();
    if !has_failed {
        print_coverage(given, report, out)?;
    }
    writeln!(
        out,
        "Cases: {} true, {} false, {} undecided; {} of them random; {:.1} s.",
        report.true_cases,
        report.false_cases,
        report.undecided,
        report.random_cases,
        report.seconds
    )?;
    let decided = report.true_cases + report.false_cases;
    if given.solver.is_some() && decided == 0 && report.undecided > 0 {
        writeln!(
            out,
            "The solver never answered. It must exit with 10 if the first player wins, and else with 20."
        )?;
    }
    if !report.claims.is_empty() && !has_failed {
        let claims = report.claims.iter().join("; ");
        writeln!(out, "Claims tested on each: {}.", printable(&claims))?;
    }
    Ok(())
}

fn print_mutants(mutants: &[Mutant], console: &mut Console) -> io::Result<()> {
    let mut rows = vec![row!["gadget", "without", "result", "witness"]];
    for mutant in mutants {
        let (result, witness) = match &mutant.need {
            Need::Needed(witness) => {
                let formula = witness.describe_source();
                (
                    "needed",
                    format!("{formula}, which is {}", witness.expected),
                )
            }
            Need::Needless => ("not needed", "none: the rest is proved right".to_owned()),
            _ => ("unknown", "none found".to_owned()),
        };
        rows.push(row![mutant.gadget, mutant.part, result, witness]);
    }
    console.table(&rows)?;
    let [edges, vertices] = [PartKind::Edge, PartKind::Vertex].map(|kind| {
        let all = mutants.iter().filter(|mutant| mutant.kind == kind);
        let is_needed = |mutant: &&Mutant| matches!(mutant.need, Need::Needed(_));
        let needed = all.clone().filter(is_needed).count();
        format!("{needed} of {}", counted(all.count(), kind.name()))
    });
    writeln!(console, "Needed: {edges}, and {vertices}.")
}

fn print_game(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let kind = game.kind();
    let name = |vertex| game.vertex_name(vertex);
    let place = game
        .describe()
        .map_or(String::new(), |place| format!(", {place}"));
    let vertices = counted(game.num_vertices(), "vertex");
    let noun = if kind.has_sets() { "set" } else { "edge" };
    let edges = counted(game.size().edges as usize, noun);
    writeln!(
        out,
        "Game: {kind}, {vertices}, {edges}{}",
        printable(&place)
    )?;

    let mut lines = Vec::new();
    if game.edges().len() <= MOST_EDGES_SHOWN {
        let arrow = if kind.is_directed() { "->" } else { "--" };
        for (from, edges) in &game.edges().sorted().chunk_by(|&[from, _]| from) {
            let ends = edges.map(|[_, to]| name(to)).join(", ");
            lines.push(format!("{} {arrow} {ends}", name(from)));
        }
    }
    if game.sets().len() <= MOST_EDGES_SHOWN {
        for set in game.sets() {
            lines.push(format!(
                "{{{}}}",
                set.iter().map(|&member| name(member)).join(", ")
            ));
        }
    }
    for player in [Player::First, Player::Second] {
        let stones = game.stones(player);
        if !stones.is_empty() {
            let names = stones.iter().map(|&at| game.move_name(at)).join(", ");
            lines.push(format!("{} has {names}", kind.player_name(player)));
        }
    }
    print_indented(lines.iter().map(String::as_str), out)
}

fn print_line(found: &Counterexample, game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let kind = game.kind();
    let mut position = game.position();
    for (index, &played) in found.line.iter().enumerate() {
        let remark = found.opening.get(index).map_or("", |_| "  (the choices)");
        let player = kind.player_name(position.to_move());
        let name = printable(&game.move_name(played)).into_owned();
        writeln!(out, "{:>4}. {player}: {name}{remark}", index + 1)?;
        position.play(played).map_err(io::Error::other)?;
    }
    // A game with terminals ends when they are joined or cut, though moves may be left.
    let mover = position.to_move();
    if game.terminals().is_none() && position.winner() == Some(!mover) {
        writeln!(out, "  Now {} has no move.", kind.player_in_prose(mover))?;
    }
    Ok(())
}

/// Who should win, who does, and how.
fn print_wrong_winner(found: &Counterexample, out: &mut dyn Write) -> io::Result<()> {
    let given = match &found.fault {
        Fault::Choice(values) => format!("With {},", show_values(values)),
        _ => "Here".to_owned(),
    };
    let answer = match &found.source {
        Source::Game(source) => {
            let player = source
                .kind()
                .player_in_prose(Player::winner(found.expected));
            format!("{player} wins the source")
        }
        _ => format!("the formula is {}", found.expected),
    };
    // The players of a game that we cannot read are the first and the second, as in geography.
    let kind = found.game.as_ref().map_or(Kind::Geography, Game::kind);
    let right = kind.player_in_prose(Player::winner(found.expected));
    let wrong = kind.player_in_prose(Player::winner(!found.expected));
    writeln!(out, "{given} {answer}, so {right} should win.")?;

    match (&found.game, found.certified_answer) {
        (Some(game), Some(answer)) if answer != found.expected => {
            let more = found.line.first().map_or("", |_| " One line of play:");
            writeln!(out, "But {wrong} does, by a checked certificate.{more}")?;
            print_line(found, game, out)
        }
        (Some(_), Some(_)) => writeln!(
            out,
            "Your solver says that {wrong} does, but a checked certificate shows that it errs."
        ),
        _ => writeln!(out, "But the solver says that {wrong} does."),
    }
}

fn print_counterexample(found: &Counterexample, out: &mut dyn Write) -> io::Result<()> {
    let noun = match found.source {
        Source::Formula(_) => "Formula",
        _ => "Source",
    };
    writeln!(out, "\n{noun}: {}", printable(&found.describe_source()))?;
    if found.is_minimal {
        writeln!(out, "  It is minimal: no part of it can be left out.")?;
    }
    let printed = found.stdout.as_deref().unwrap_or_default();
    if let Some(game) = &found.game {
        print_game(game, out)?;
    } else if !printed.is_empty() {
        writeln!(out, "The program prints:")?;
        let start = String::from_utf8_lossy(&printed[..printed.len().min(MOST_BYTES_SHOWN)]);
        print_indented(start.lines().take(MOST_LINES_SHOWN), out)?;
    }
    if matches!(found.fault, Fault::Broken(_)) && !found.stderr.trim().is_empty() {
        writeln!(out, "Its standard error ends with:")?;
        print_indented(found.stderr.lines(), out)?;
    }
    if found.fault.is_wrong_winner() {
        print_wrong_winner(found, out)?;
    }
    Ok(())
}

fn print_verdict(given: &Arguments, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if let Some(found) = &report.counterexample {
        let cause = cause(&found.fault);
        return writeln!(out, "Verdict: fail, because {}.", printable(&cause));
    }
    let unsettled = report.unsettled.iter().join(", ");
    if !unsettled.is_empty() {
        writeln!(out, "Not established: {unsettled}.")?;
    }
    let meaning = match report.verdict {
        Verdict::Proved => "The game has the formula's answer, for every formula.",
        Verdict::Pass => "No counterexample was found. This is a test, not a proof.",
        _ if given.strict && !unsettled.is_empty() => "No counterexample was found.",
        _ => "No counterexample was found, but true and false cases were not both decided.",
    };
    writeln!(out, "Verdict: {}. {meaning}", report.verdict)
}

pub(super) fn print(
    given: &Arguments,
    report: &Report,
    kept: Option<&Kept>,
    out: &mut Console,
) -> io::Result<()> {
    match &report.proof {
        Some(Ok(formulas)) => writeln!(
            out,
            "Every lemma holds, on {formulas} small formulas that show each way in which the gadgets meet."
        )?,
        Some(Err(unproved)) => writeln!(out, "Not proved: {}.", printable(&unproved.to_string()))?,
        None => {}
    }
    print_search(given, report, out)?;
    if let Some(mutants) = &report.mutants {
        print_mutants(mutants, out)?;
    }
    if let Some(found) = &report.counterexample {
        print_counterexample(found, out)?;
    }
    if let Some(kept) = kept {
        let folder = kept.folder.to_string_lossy();
        writeln!(out, "\nSaved in {}. To see it again:", printable(&folder))?;
        let commands = std::iter::once(&kept.replay).chain(&kept.check);
        print_indented(commands.map(String::as_str), out)?;
    }
    print_verdict(given, report, out)
}
