//! Why neither player gains by leaving the intended line: the argument, and a search of the other moves.

use super::{Block, Subject, paragraph};
use crate::base::error::counted;
use crate::game::search::{Request, judge_moves_knowing};
use crate::game::{Move, Player, Position};
use crate::reductions::Target;
use crate::reductions::strategy::{Blind, MoveChooser, ranked_moves};

const MOST_ROWS: usize = 24;

pub(super) fn reasons(target: Target) -> Vec<String> {
    let mut reasons = match target.kind().is_hex() {
        true => vec![
            "If Red ignores a threat, Blue carries it out and reaches t.",
            "If Blue plays beyond the first free gate, Red takes that gate. Every way onward passes through it.",
            "Inside a gadget that Blue has entered, Red pairs the vertices and answers one with the other. So Blue gets at most one literal of each variable, and no short cut to t.",
            "If Blue takes the next gate before choosing a value, Red takes “no”, and pairs the key with “yes” and the lock with x. That cuts the ladder.",
            "At a false clause, Red pairs its check with the next vertex on the path.",
        ],
        false => vec![
            "The players choose the values, the clause and the literal. Every other move is forced, or as good as forced.",
            "A value that makes the rest of the formula go the other way hands the opponent a winning strategy for the rest.",
            "If the second player names a true clause, the first names its true literal and wins. If the first names a false literal, the second has the last move.",
        ],
    };
    reasons.extend(match target {
        Target::DirectedEdgeHex => {
            Some("Taking one of two parallel arcs gains nothing: Blue can always have one of them.")
        }
        Target::UndirectedEdgeGeography => {
            Some("Whoever enters a piece backward, or turns aside in one, gets stuck inside it.")
        }
        Target::PlanarGeography => {
            Some("Whoever leaves a crossing by the wrong side, or tests an honest exit, gets stuck inside it.")
        }
        _ => None,
    });
    reasons.into_iter().map(str::to_owned).collect()
}

/// The most tempting of the losing moves, which are in ascending order, and its refutation.
fn example(
    subject: &Subject,
    position: &Position,
    losing: &[Move],
    meter: &mut crate::base::budget::Meter,
) -> String {
    let Some(tempting) = ranked_moves(position)
        .into_iter()
        .find(|made| losing.binary_search(made).is_ok())
    else {
        return String::new();
    };
    let (mut position, name) = (position.clone(), |made| {
        subject.diagram.labelled.move_name(made)
    });
    position.play(tempting);
    match Blind.choose(&position, meter) {
        Ok(Some(answer)) => format!("{} loses to {}", name(tempting), name(answer)),
        _ => format!("{} loses", name(tempting)),
    }
}

/// The loser's other moves all lose, so it is the winner's that are searched.
pub(super) fn search(subject: &Subject, line: &Position, winner: Player) -> Vec<Block> {
    let mut rows = vec![
        ["move", "instead of", "others", "lose", "win", "for example"]
            .map(str::to_owned)
            .to_vec(),
    ];
    let (mut position, budget, mut undecided) =
        (Position::new(line.game()), subject.limits.start(), 0);
    let mut first_untried = None;
    for (number, made) in (1..).zip(line.history()) {
        let has_others = position.to_move() == winner && position.moves().len() > 1;
        if has_others && (rows.len() > MOST_ROWS || budget.check().is_err()) {
            first_untried = Some(number);
            break;
        } else if has_others {
            let mut meter = budget.time_share(4).meter();
            let mut others = judge_moves_knowing(&position, None, &Request::default(), &mut meter);
            others.retain(|other| other.0 != made);
            let [losing, winning] = [false, true].map(|wins| {
                others
                    .iter()
                    .filter(|other| other.1 == Ok(wins))
                    .map(|other| other.0)
                    .collect::<Vec<_>>()
            });
            undecided += others.len() - losing.len() - winning.len();
            let counts = [others.len(), losing.len(), winning.len()].map(|count| count.to_string());
            let example = example(
                subject,
                &position,
                &losing,
                &mut budget.time_share(4).meter(),
            );
            rows.push(
                [
                    &[number.to_string(), subject.diagram.labelled.move_name(made)][..],
                    &counts,
                    &[example],
                ]
                .concat(),
            );
        }
        position.play(made);
    }
    let (winner, loser) = (subject.player(winner), subject.player(!winner));
    if rows.len() == 1 {
        return vec![paragraph(format!(
            "In this line there is no other move of the winner’s to show, and every move of {loser}’s loses."
        ))];
    }
    let open = if undecided == 0 {
        String::new()
    } else {
        format!(" It left {} undecided.", counted(undecided, "move"))
    };
    let reach = first_untried.map_or("along the line".to_owned(), |number| {
        format!("before move {number}")
    });
    let about = format!(
        "Here every move of {loser}’s loses. A search of the bare graph has tried the other moves of {winner} {reach}. One that wins too picks an equally good value or witness, changes the order of forcing moves, or comes when the game is already decided.{open}"
    );
    vec![paragraph(about), Block::Table(rows)]
}
