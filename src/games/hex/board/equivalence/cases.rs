//! Unfolds the condition of a step by one level of the formula.
//!
//! The invariant: whenever a condition holds, so does all that one of its cases says.

use rustc_hash::FxHashSet;

use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::Player;
use crate::games::hex::board::proof_data::Condition::{self, Any, Clause, Clauses, Formula};

/// A condition that holds, and the value that the next variable must first take for that, if any.
pub(crate) type Known = (Condition, Option<bool>);

#[derive(Default)]
pub(crate) struct Case {
    /// The value of the last variable that has one.
    pub value: Option<bool>,
    pub known: Vec<Known>,
}

pub(super) struct Unfolding<'a> {
    cnf: &'a Cnf,
    /// At least as many as the formula has.
    variables: u32,
    occurrences: FxHashSet<(u32, Lit)>,
}

/// The cases of a part of the formula that has two operands, of which the player needs both or just one.
fn two_operands(operands: [Known; 2], needs_both: bool) -> Vec<Case> {
    let case = |known: &[Known]| Case {
        value: None,
        known: known.to_vec(),
    };
    let together = if needs_both { 2 } else { 1 };
    operands.chunks(together).map(case).collect()
}

impl<'a> Unfolding<'a> {
    pub fn new(cnf: &'a Cnf, variables: u32) -> Self {
        let numbered = (0..).zip(cnf.clauses().iter());
        let occurrences =
            numbered.flat_map(|(index, clause)| clause.iter().map(move |&lit| (index, lit)));
        Self {
            cnf,
            variables,
            occurrences: occurrences.collect(),
        }
    }

    /// How many variables have values.
    pub fn depth(&self, condition: Condition) -> u32 {
        match condition {
            Any(depth) | Clause(_, depth) | Formula(depth) => depth,
            Clauses(_) => self.variables,
        }
    }

    pub fn is_in_formula(&self, condition: Condition) -> bool {
        let clauses = self.cnf.clauses().len();
        let has_clauses = match condition {
            Clause(index, _) => (index as usize) < clauses,
            Clauses(count) => count as usize <= clauses,
            Any(_) | Formula(_) => true,
        };
        has_clauses && self.depth(condition) <= self.variables
    }

    /// A condition that never holds has no case.
    pub fn cases(&self, condition: Condition, player: Player) -> Vec<Case> {
        let is_blue = player == Player::BLUE;
        let only_if = |holds: bool| holds.then(Case::default).into_iter().collect();
        let with_value = |value, known| Case {
            value: Some(value),
            known,
        };
        match condition {
            Any(0) => only_if(true),
            Any(_) => Vec::from([true, false].map(|value| with_value(value, Vec::new()))),
            Clause(_, 0) => only_if(!is_blue),
            Clause(index, depth) => {
                let case = |value| {
                    let literal = Var::new(depth as usize - 1).is(value);
                    match self.occurrences.contains(&(index, literal)) {
                        true => is_blue.then(|| with_value(value, Vec::new())),
                        false => Some(with_value(value, vec![(Clause(index, depth - 1), None)])),
                    }
                };
                [true, false].into_iter().filter_map(case).collect()
            }
            Clauses(0) => only_if(is_blue),
            Clauses(count) => {
                let operands = [Clause(count - 1, self.variables), Clauses(count - 1)];
                two_operands(operands.map(|operand| (operand, None)), is_blue)
            }
            Formula(depth) if depth == self.variables => vec![Case {
                value: None,
                known: vec![(Clauses(self.cnf.clauses().len() as u32), None)],
            }],
            Formula(depth) => {
                let is_forall = self.cnf.prefix().get(depth as usize) == Some(&Quantifier::Forall);
                let operands = [true, false].map(|value| (Formula(depth + 1), Some(value)));
                two_operands(operands, is_forall == is_blue)
            }
        }
    }
}
