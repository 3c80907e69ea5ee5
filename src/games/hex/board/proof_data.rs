//! An equivalence proof for a board as plain data: all that its checker has in common with a reduction.

use serde::{Deserialize, Serialize};

use crate::game::{Player, Point};

/// Two stones of one player, which are or will be connected.
pub(crate) type Join = [Point; 2];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardHints {
    /// Free cells, in an order in which each step needs only one stretch of them.
    pub cells: Vec<Point>,
    /// One entry for each variable. Any beyond the formula's own are existential, and in no clause.
    pub variables: Vec<Meaning>,
    pub steps: Vec<Step>,
}

/// The join that each value of a variable stands for, true before false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Meaning {
    pub blue: [Join; 2],
    pub red: [Join; 2],
}

impl Meaning {
    pub fn join(&self, player: Player, value: bool) -> Join {
        [self.blue, self.red][player.index()][usize::from(!value)]
    }
}

/// The values for which a step is claimed. A step for Blue needs the named part of the formula to be
/// true, and a step for Red needs it to be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Condition {
    /// Any values of this many variables.
    Any(u32),
    /// The clause with this index, cut down to the literals of this many variables.
    Clause(u32, u32),
    /// This many clauses, once all variables have values.
    Clauses(u32),
    /// The formula, once this many variables have values.
    Formula(u32),
}

/// The claim that a player can make some joins, with the step's own cells and those of its premises.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    /// True if the player is Blue.
    pub answer: bool,
    #[serde(rename = "if")]
    pub condition: Condition,
    /// How many moves the opponent may make before the player's first.
    pub lead: u8,
    /// Where its own cells begin and end in the list of cells. The end is not among them.
    pub own: [u32; 2],
    /// Joins that the player is assumed to get elsewhere.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<Join>,
    pub joins: Vec<Join>,
    /// Its premises, which are earlier steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<u32>,
}

impl Step {
    pub fn player(&self) -> Player {
        Player::winner(self.answer)
    }
}
