//! What an exercise asks, and the answers.

use itertools::Itertools;

use super::formulas::{truth, with_first};
use crate::base::budget::{Meter, SearchLimits, Stop};
use crate::base::error::{Error, Result, capitalised};
use crate::formula::{Cnf, Quantifier};
use crate::game::Player;
use crate::game::picture::{Diagram, Overlay, clause_text};
use crate::teach::document::{Block, Rows, paragraph};
use crate::teach::{Subject, best_play};

const HEADINGS: [&str; 3] = ["The formula", "The game", "The order of the quantifiers"];

pub(super) fn questions(cnf: &Cnf, diagram: &Diagram) -> Vec<Block> {
    let kind = diagram.labelled.game.kind();
    vec![
        Block::Heading(HEADINGS[0]),
        Block::Formula(cnf.clone()),
        paragraph(
            "The players ∃ and ∀ give their variables values, from left to right. ∃ wins if every clause \
             comes out true. Is the formula true? Give a strategy for the winner.",
        ),
        Block::Heading(HEADINGS[1]),
        paragraph(format!(
            "The formula has been made into this game of {kind}. {}",
            kind.rules()
        )),
        Block::Figure(diagram.picture(&Overlay::default())),
        paragraph(
            "Who wins it? Mark a whole game in which the winner makes no mistake, and say which values its moves stand for.",
        ),
        Block::Heading(HEADINGS[2]),
        paragraph(
            "Put the quantifiers into another order, each with its own variable, so that the formula has the other answer.",
        ),
    ]
}

/// Adds the values at the end of each play in which the winner makes no mistake.
fn plays(
    cnf: &Cnf,
    answer: bool,
    values: Vec<bool>,
    found: &mut Vec<Vec<bool>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Some(owner) = cnf.prefix().get(values.len()) else {
        found.push(values);
        return Ok(());
    };
    for value in [true, false] {
        let longer = [&values[..], &[value]].concat();
        if truth(&cnf.restricted(&longer), meter)? == answer {
            plays(cnf, answer, longer, found, meter)?;
            if owner.is_exists() == answer {
                break;
            }
        }
    }
    Ok(())
}

/// The winner's strategy, with a row for each way in which the loser can play.
pub(super) fn strategy(cnf: &Cnf, answer: bool, meter: &mut Meter) -> Result<Rows, Stop> {
    let mut found = Vec::new();
    plays(cnf, answer, Vec::new(), &mut found, meter)?;
    let row = |values: Vec<bool>| {
        let outcome = match cnf.first_false_clause(&values) {
            Some(clause) => format!("({}) is false", clause_text(cnf, &cnf.clauses()[clause])),
            None => "every clause is true".to_owned(),
        };
        Vec::from_iter(values.iter().map(bool::to_string).chain([outcome]))
    };
    let bound = cnf.variables().map(|(var, _)| cnf.show_bound(var));
    let heading = Vec::from_iter(bound.chain(["outcome".to_owned()]));
    Ok([heading]
        .into_iter()
        .chain(found.into_iter().map(row))
        .collect())
}

pub(super) fn answers(
    cnf: &Cnf,
    answer: bool,
    (subject, diagram): (&Subject, &Diagram),
    limits: &SearchLimits,
) -> Result<Vec<Block>> {
    let (winner, kind) = (Quantifier::wanting(answer), diagram.labelled.game.kind());
    let play = best_play(subject, &[], limits)?;
    if play.winner? != Player::winner(answer) {
        return Err(Error::internal("best play ends with the wrong winner"));
    }
    let moves = Vec::from_iter(play.moves.iter().map(|&(_, made)| made));
    let names = moves
        .iter()
        .map(|&made| play.game.move_name(made))
        .join(", ");
    let value = |(name, value): &(String, bool)| format!("{name} = {value}");
    let overlay = Overlay {
        moves,
        ..Overlay::default()
    };
    Ok(vec![
        Block::Heading(HEADINGS[0]),
        Block::Formula(cnf.clone()),
        paragraph(format!(
            "The formula is {answer}. Here is one strategy for {}, with a row for each way in which {} can play.",
            winner.symbol(),
            (!winner).symbol()
        )),
        Block::Table(strategy(cnf, answer, &mut limits.start().meter())?),
        Block::Heading(HEADINGS[1]),
        paragraph(format!(
            "{} wins. One game, with the players taking turns, is: {names}. Its moves stand for {}.",
            capitalised(&kind.player_in_prose(Player::winner(answer))),
            play.values.iter().map(value).join(", ")
        )),
        Block::Figure(diagram.picture(&overlay)),
        Block::Heading(HEADINGS[2]),
        paragraph(format!(
            "If {} must choose all its values first, the formula becomes {}. Other orders may work too.",
            winner.symbol(),
            !answer
        )),
        Block::Formula(with_first(cnf, winner)),
    ])
}
