//! What each part of a compiled game is for.

use super::{Block, Topic, paragraph};
use crate::game::Player;
use crate::game::picture::clause_text;

pub(super) fn describe(topic: &Topic) -> Vec<Block> {
    let (cnf, purposes) = (topic.cnf, &topic.explanation.gadgets);
    let mut rows = vec![vec!["gadget".to_owned(), "its job here".to_owned()]];
    rows.extend(cnf.variables().map(|(var, quantifier)| {
        let owner = topic.player(Player::winner(quantifier.is_exists()));
        vec![
            cnf.show_bound(var),
            format!(
                "{owner} chooses between {} and {}",
                cnf.show(var.is(true)),
                cnf.show(var.is(false))
            ),
        ]
    }));
    rows.extend((1..).zip(cnf.clauses().iter()).map(|(number, clause)| {
        vec![
            format!("C{number}"),
            format!("tests {}", clause_text(cnf, clause)),
        ]
    }));
    let table = (rows.len() > 1).then_some(Block::Table(rows));
    purposes.iter().map(paragraph).chain(table).collect()
}
