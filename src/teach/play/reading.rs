//! What the page needs in order to say what a game means for its formula.

use itertools::Itertools;
use serde::Serialize;

use crate::api::Reduction;
use crate::base::budget::SearchLimits;
use crate::base::error::capitalised;
use crate::formula::{Formula, Lit, Var};
use crate::game::Player;

/// A literal goes by its index, whose lowest bit is its sign.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Reading {
    written: String,
    /// How the game's winner bears on the formula.
    claim: String,
    /// Whether the gadgets are the user's own, and so may be wrong.
    has_own_gadgets: bool,
    /// What the variables are that the author did not write, if there are any.
    helpers: Option<String>,
    /// For each literal, the value that makes it true: "x = false".
    values: Vec<String>,
    clauses: Vec<Vec<usize>>,
}

fn claim(reduction: &Reduction) -> String {
    let first = reduction.target().kind().player_in_prose(Player::First);
    let is_built_in = reduction.gadgets().is_none();
    match is_built_in
        && reduction
            .definition()
            .is_proved(&SearchLimits::default().start())
    {
        true => format!(
            "{} can force a win exactly when the formula is true.",
            capitalised(&first)
        ),
        false => format!(
            "The game is meant to let {first} force a win exactly when the formula is true."
        ),
    }
}

fn helpers(formula: &Formula) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let helpers = formula.num_user_variables()..formula.num_variables();
    let name = |var| formula.cnf.show(Var::new(var).is(true));
    let names = helpers.clone().take(MOST_NAMED).map(name).join(", ");
    let more = if helpers.len() > MOST_NAMED {
        ", …"
    } else {
        ""
    };
    (!helpers.is_empty()).then(|| {
        format!(
            "Helper variables: {names}{more}. Each stands for a part of the formula, which keeps the clauses \
             short. ∃ chooses them last, and loses unless each gets the value of its part."
        )
    })
}

impl Reading {
    pub fn of(formula: &Formula, reduction: &Reduction, written: Option<&str>) -> Self {
        let cnf = &formula.cnf;
        let literals = (0..2 * cnf.num_variables()).map(Lit::from_index);
        let indices = |clause: &[Lit]| clause.iter().map(|lit| lit.index()).collect();
        Self {
            written: written.map_or_else(|| formula.to_string(), |text| text.trim().to_owned()),
            claim: claim(reduction),
            has_own_gadgets: reduction.gadgets().is_some(),
            helpers: helpers(formula),
            values: literals.map(|lit| cnf.show_value(lit)).collect(),
            clauses: cnf.clauses().iter().map(indices).collect(),
        }
    }
}
