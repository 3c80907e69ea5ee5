//! How the formula as it was written became a prenex CNF.

use itertools::Itertools;

use super::{Block, paragraph};
use crate::formula::{Formula, Source, Var};

const MOST_LINES_QUOTED: usize = 30;

fn quote(written: &str) -> String {
    let mut lines = written.trim().lines();
    let mut quoted = lines.by_ref().take(MOST_LINES_QUOTED).collect_vec();
    if lines.next().is_some() {
        quoted.push("…");
    }
    quoted.join("\n")
}

/// A paragraph for each way in which variables were added.
fn new_variables(formula: &Formula, source: &Source) -> Vec<Block> {
    let (cnf, own) = (&formula.cnf, formula.num_user_variables());
    let show = |var: usize| cnf.show(Var::new(var).is(true));
    let written_name = |var: usize| source.circuit.name(source.origins[var]);
    let is_added = |&var: &usize| {
        written_name(var).is_none()
            || (0..var).any(|other| written_name(other) == written_name(var))
    };
    let mut blocks = Vec::new();
    let added = (0..own).filter(is_added).map(show).join(", ");
    if !added.is_empty() {
        blocks.push(paragraph(format!(
            "Bringing the quantifiers to the front took new variables: {added}. A name that is \
             bound twice is numbered apart. A quantifier under ↔ or xor counts both ways, so it \
             gets an ∃ copy and a ∀ copy, and a gate variable states the value of its part and \
             picks the copy that must bear it out."
        )));
    }
    if own < cnf.num_variables() {
        let names = (own..cnf.num_variables()).map(show).join(", ");
        let first_clause = source.first_definition + 1;
        blocks.push(paragraph(format!(
            "Multiplying out could take exponential space, so parts of the formula got names \
             instead: {names}. Each is an innermost ∃, and the clauses from C{first_clause} on \
             make it equal to its part. Its owner has no real choice, so the truth is unchanged."
        )));
    }
    blocks
}

pub(super) fn describe(written: &str, formula: &Formula) -> Vec<Block> {
    let mut blocks = vec![
        Block::Heading("Normalisation"),
        paragraph("The formula was written as:"),
        Block::Verbatim(quote(written)),
        paragraph(
            "The reduction needs prenex CNF: every quantifier in front, and then an AND of \
             clauses, each an OR of literals. A free variable becomes an outermost ∃. That gives:",
        ),
        Block::Formula(formula.cnf.clone()),
    ];
    let source = formula.source.as_ref();
    let added = source.map_or(Vec::new(), |source| new_variables(formula, source));
    if added.is_empty() {
        blocks.push(paragraph("No new variable was needed."));
    }
    blocks.extend(added);
    blocks.push(paragraph(
        "A prenex formula is itself a game. Its variables get values from left to right: ∃ \
         chooses its own and wants every clause true, and ∀ chooses the others. The formula is \
         true exactly when ∃ can force a win.",
    ));
    blocks
}
