//! Best play, move by move, beside the assignment that it builds.

use super::{Block, Replay, Topic, paragraph};
use crate::base::error::capitalised;
use crate::formula::Lit;
use crate::game::picture::Step;
use crate::game::{Player, Position};
use crate::reductions::{Oracle, Remark};

/// Runs of so many moves with nothing to tell become one row.
const FOLDED: usize = 3;

fn heading() -> Vec<String> {
    ["move", "player", "plays", "why", "assignment"]
        .map(str::to_owned)
        .to_vec()
}

fn replay(topic: &Topic, line: &Position) -> Replay {
    let remarks = topic.instance.remarks(topic.cnf, line);
    let steps = Step::history(&topic.diagram.labelled, line);
    let [one_plays, both_play] = topic
        .explanation
        .plain_moves
        .unwrap_or(["plays on", "play on"]);
    let (mut rows, mut ends, mut done) = (vec![heading()], Vec::new(), 0);
    while let Some(Remark { why, value }) = remarks.get(done) {
        let run = remarks[done..]
            .iter()
            .take_while(|remark| remark.why.is_none())
            .count();
        if run >= FOLDED {
            let numbers = format!("{}–{}", done + 1, done + run);
            rows.push(
                [&numbers, "both", "…", both_play, ""]
                    .map(str::to_owned)
                    .to_vec(),
            );
            done += run;
        } else {
            let Step { by, name, .. } = &steps[done];
            let value = value.map_or(String::new(), |lit| topic.cnf.show_value(lit));
            let (player, why) = (
                line.game().about().players[*by],
                why.as_deref().unwrap_or(one_plays),
            );
            done += 1;
            rows.push(
                [&done.to_string(), player, name, why, &value]
                    .map(str::to_owned)
                    .to_vec(),
            );
        }
        ends.push(done);
    }
    Replay {
        rows,
        ends,
        steps,
        svg: topic.diagram.live_svg(),
    }
}

/// What the values that the line has chosen do to the clauses.
fn clauses_in_words(topic: &Topic, line: &Position) -> String {
    let (cnf, literals) = (topic.cnf, topic.instance.values(topic.cnf, line));
    let is_true = |lit: &Lit| literals.contains(lit);
    let is_false = |clause: &[Lit]| clause.iter().all(|&lit| is_true(&!lit));
    match cnf.clauses().iter().position(is_false) {
        Some(clause) => format!(" With these values C{} is false.", clause + 1),
        None if cnf
            .clauses()
            .iter()
            .all(|clause| clause.iter().any(is_true)) =>
        {
            " With these values every clause is true.".to_owned()
        }
        // Blind search may settle the game before it has given every variable a value.
        None => String::new(),
    }
}

pub(super) fn describe(topic: &Topic, line: &Position, winner: Player) -> Vec<Block> {
    let how = match topic.instance.player(Oracle::new(topic.cnf, None)) {
        Some(_) => {
            "Each player copies the best strategy for the formula. The loser holds out as long as the gadgets allow."
        }
        None => "Each player makes the best move that a search of the bare graph finds.",
    };
    let stuck = match line.game().has_token() {
        true => format!(", because {} is stuck", topic.player(!winner)),
        false => String::new(),
    };
    let ending = format!(
        "{} wins{stuck}.{}",
        capitalised(&topic.player(winner)),
        clauses_in_words(topic, line)
    );
    vec![
        paragraph(how),
        Block::Replay(replay(topic, line)),
        paragraph(ending),
    ]
}
