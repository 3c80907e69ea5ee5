//! Why neither player gains by leaving the intended line: the argument, and a search of the other moves.

use super::{Block, Topic, paragraph};
use crate::base::error::counted;
use crate::game::search::{BestLine, MoveChooser, Request, judge_moves_knowing};
use crate::game::{Move, Player, Position};

const MOST_ROWS: usize = 24;

/// The most tempting of the losing moves, which are in ascending order, and its refutation.
fn example(
    topic: &Topic,
    position: &Position,
    losing: &[Move],
    meter: &mut crate::base::budget::Meter,
) -> String {
    let Some(tempting) = position
        .ranked_moves()
        .into_iter()
        .find(|made| losing.binary_search(made).is_ok())
    else {
        return String::new();
    };
    let (mut position, name) = (position.clone(), |made| {
        topic.diagram.labelled.move_name(made)
    });
    position.play(tempting);
    match BestLine::new(position.game()).choose(&position, meter) {
        Ok(Some(answer)) => format!("{} loses to {}", name(tempting), name(answer)),
        _ => format!("{} loses", name(tempting)),
    }
}

/// The loser's other moves all lose, so it is the winner's that are searched.
pub(super) fn search(topic: &Topic, line: &Position, winner: Player) -> Vec<Block> {
    let mut rows = vec![
        ["move", "instead of", "others", "lose", "win", "for example"]
            .map(str::to_owned)
            .to_vec(),
    ];
    let (mut position, budget, mut undecided) =
        (Position::new(line.game()), topic.limits.start(), 0);
    let mut first_untried = None;
    for (number, made) in (1..).zip(line.history()) {
        // A ladder has hundreds of moves whose only alternative loses at once.
        let rules = position.game().definition();
        let is_tempting =
            |&other: &Move| other != made && !rules.is_plain_blunder(&position, other);
        let has_others = position.to_move() == winner && position.moves().iter().any(is_tempting);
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
            let example = example(topic, &position, &losing, &mut budget.time_share(4).meter());
            rows.push(
                [
                    &[number.to_string(), topic.diagram.labelled.move_name(made)][..],
                    &counts,
                    &[example],
                ]
                .concat(),
            );
        }
        position.play(made);
    }
    let (winner, loser) = (topic.player(winner), topic.player(!winner));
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
    let ground = topic.ground();
    let about = format!(
        "Here every move of {loser}’s loses. A search of the bare {ground} has tried the other moves of {winner} {reach}. One that wins too picks an equally good value or witness, changes the order of forcing moves, or comes when the game is already decided.{open}"
    );
    vec![paragraph(about), Block::Table(rows)]
}
