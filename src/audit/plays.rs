//! Whether a program's games play large formulas, or only have the right winner on small ones.

use std::fmt;

use itertools::Itertools;

use super::subject::Form;
use super::{Assumption, Audit, Case};
use crate::base::error::{Result, counted, printable};
use crate::base::rng::Rng;
use crate::files::program::{Mishap, Printed};
use crate::finder;
use crate::formula::{Cnf, Lit, Quantifier, Var};

/// The variables of the formulas that a program is given. Each has three times as many clauses, if it can.
const SIZES: [usize; 3] = [60, 120, 240];

/// Whether a program's games were proved to play formulas that are too large to solve by trial.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plays {
    /// Each game has a checked equivalence proof. The formulas had these numbers of variables.
    Proved(Vec<usize>),
    /// Why there is no proof. This does not show that the reduction is wrong.
    Unproved(String),
}

impl Plays {
    /// Whether every game was proved.
    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Proved(_))
    }
}

impl fmt::Display for Plays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proved(sizes) => write!(
                f,
                "The games play their formulas: proved for random ones of {} variables.",
                sizes.iter().join(", ")
            ),
            Self::Unproved(cause) => write!(
                f,
                "The games have the right winners so far, but are not shown to play their formulas: {}.",
                printable(cause)
            ),
        }
    }
}

/// A random formula with as many of `clauses` as the assumptions let it have, and with `variables` or one more.
///
/// Its answer is not known. `None` if the assumptions rule out every try.
pub(crate) fn admitted_formula(
    assumptions: &[Assumption],
    [variables, clauses]: [usize; 2],
    rng: &mut Rng,
) -> Option<Cnf> {
    const TRIES: usize = 100;
    let alternates = assumptions.contains(&Assumption::Alternating);
    let most_occurrences = assumptions
        .iter()
        .filter_map(|one| one.most_occurrences())
        .min();
    let mut attempt = |number: usize| {
        let variables = variables + number % 2;
        let first = Quantifier::wanting(rng.coin());
        let next = |&before: &Quantifier| {
            Some(if alternates || rng.coin() {
                !before
            } else {
                before
            })
        };
        let prefix: Vec<_> = std::iter::successors(Some(first), next)
            .take(variables)
            .collect();
        let mut left = vec![most_occurrences.unwrap_or(usize::MAX); 2 * variables];
        let mut matrix = Vec::new();
        for index in 0..clauses {
            let width = match rng.pick(&[1, 2, 3, 3, 3, 3, 4, 6]) {
                width if assumptions.iter().all(|one| one.admits_length(width)) => width,
                _ => 3,
            };
            // Each variable leads a clause in turn, so that none is unused.
            let others = rng
                .permutation(variables)
                .into_iter()
                .map(|var| var as usize);
            let chosen = [index % variables].into_iter().chain(others).unique();
            let literals = chosen.map(|var| Var::new(var).is(rng.coin()));
            let clause: Vec<Lit> = literals
                .filter(|lit| left[lit.index()] > 0)
                .take(width)
                .collect();
            if !clause.is_empty() && assumptions.iter().all(|one| one.admits_clause(&clause)) {
                clause.iter().for_each(|lit| left[lit.index()] -= 1);
                matrix.push(clause);
            }
        }
        let distinct = matrix
            .into_iter()
            .unique_by(|clause| clause.iter().copied().sorted().collect_vec());
        Some(Cnf::new(prefix, distinct)).filter(|cnf| admits(assumptions, cnf))
    };
    (0..TRIES).find_map(&mut attempt)
}

pub(crate) fn admits(assumptions: &[Assumption], cnf: &Cnf) -> bool {
    let case = Case::from(cnf.clone());
    assumptions.iter().all(|one| one.admits(&case))
}

impl Audit<'_> {
    /// `None` unless the subject is a program that makes a game whose proofs can be found.
    pub(super) fn plays(&self) -> Result<Option<Plays>> {
        let settings = &self.settings;
        let is_provable = settings.from.is_none()
            && settings
                .kind()
                .is_some_and(|kind| finder::KINDS.contains(&kind));
        let (Form::Command(script), true) = (&self.subject.0, is_provable) else {
            return Ok(None);
        };
        let mut sizes = Vec::new();
        for variables in SIZES {
            let rng = &mut Rng::keyed([settings.seed, variables as u64, 3, 0]);
            let Some(cnf) =
                admitted_formula(&settings.assumptions, [variables, 3 * variables], rng)
            else {
                return Ok(Some(Plays::Unproved(
                    "no large formula was found that the assumptions admit".to_owned(),
                )));
            };
            let text = Case::from(cnf.clone()).text();
            let proved = match self.program(script).run(&text, &mut Printed::default()) {
                Ok(made) => {
                    let found = finder::find(
                        &cnf,
                        &made.expect("a game was asked for"),
                        &settings.limits.start(),
                    );
                    found
                        .map(drop)
                        .map_err(|refusal| refusal.cause().to_owned())
                }
                Err(Mishap::Unrunnable(error)) => return Err(error),
                Err(Mishap::Broken(error) | Mishap::PastLimit(error)) => {
                    Err(error.cause().to_owned())
                }
                Err(Mishap::Interrupted) => Err("the audit was interrupted".to_owned()),
            };
            if let Err(cause) = proved {
                let size = counted(cnf.num_variables(), "variable");
                return Ok(Some(Plays::Unproved(format!(
                    "on a formula of {size}, {cause}"
                ))));
            }
            sizes.push(cnf.num_variables());
        }
        Ok(Some(Plays::Proved(sizes)))
    }
}
