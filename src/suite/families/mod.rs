//! Families of formulas and games. The same key gives the same instance in every release.

mod crafted;
mod graphs;
mod planted;
mod random;

use serde::{Deserialize, Serialize};

pub(crate) use crafted::{completion, equality, kbkf, qparity};
pub(crate) use graphs::{hex_board, random_graph};
pub(crate) use planted::planted;
pub(crate) use random::Shape;

use crate::base::rng::Rng;
use crate::formula::{Cnf, Lit, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Family {
    /// Kleine Büning, Karpinski and Flögel's formulas; 4N variables
    Kbkf,
    /// The universal player must name the parity of N bits; 2N variables
    Qparity,
    /// The universal player must copy N bits; 3N variables
    Equality,
    /// The completion principle on an N×N matrix
    Completion,
    /// Chen and Interian's random formulas, with N variables to a block
    Random,
    /// Parity equations on N variables, hard whether true or false
    Planted,
    /// An N×N Hex board
    HexBoard,
    /// Any game on a random graph of N vertices
    RandomGraph,
}

impl Family {
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self)
            .map(|value| value.get_name().to_owned())
            .unwrap_or_default()
    }

    pub fn is_of_games(self) -> bool {
        matches!(self, Self::HexBoard | Self::RandomGraph)
    }

    pub fn smallest_size(self) -> usize {
        match self {
            Self::Qparity => 2,
            Self::Planted | Self::RandomGraph => 4,
            _ => 1,
        }
    }

    /// The form that the literature means, if there is one.
    pub fn usual_answer(self) -> Option<bool> {
        match self {
            Self::Kbkf | Self::Qparity | Self::Equality | Self::Completion => Some(false),
            Self::Planted => Some(true),
            Self::Random | Self::HexBoard | Self::RandomGraph => None,
        }
    }
}

/// The same formula with variables permuted within their blocks, signs flipped, and clauses reordered.
pub(crate) fn scrambled(cnf: &Cnf, rng: &mut Rng) -> Cnf {
    let mut images: Vec<Lit> = (0..cnf.num_variables())
        .map(|var| Var::new(var).is(rng.coin()))
        .collect();
    cnf.blocks()
        .for_each(|(_, block)| rng.shuffle(&mut images[block]));
    let clause = |index: u32| {
        let mut literals: Vec<Lit> = cnf.clauses()[index as usize]
            .iter()
            .map(|lit| images[lit.var().index()].negated_if(!lit.is_positive()))
            .collect();
        literals.sort_unstable();
        literals
    };
    Cnf::new(
        cnf.prefix().to_vec(),
        rng.permutation(cnf.clauses().len()).into_iter().map(clause),
    )
}

/// The least number from `low` to `high` that fails the test, if larger ones fail whenever smaller ones do.
pub(crate) fn least_failing<E>(
    mut low: usize,
    high: usize,
    passes: &mut dyn FnMut(usize) -> Result<bool, E>,
) -> Result<Option<usize>, E> {
    let mut failing = low;
    while passes(failing)? {
        if failing >= high {
            return Ok(None);
        }
        (low, failing) = (failing + 1, (failing + failing.div_ceil(2)).min(high));
    }
    while low < failing {
        let middle = low.midpoint(failing);
        if passes(middle)? {
            low = middle + 1
        } else {
            failing = middle
        }
    }
    Ok(Some(failing))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::truth;

    #[test]
    fn both_forms_have_their_answers_and_the_same_size() {
        let families: [&dyn Fn(usize, bool) -> Cnf; 5] =
            [&kbkf, &qparity, &equality, &completion, &|size, answer| {
                planted(3 * size, answer, &mut Rng::new(size as u64))
            }];
        for (family, size) in families
            .into_iter()
            .flat_map(|family| [(family, 2), (family, 3), (family, 4)])
        {
            let forms =
                [true, false].map(|answer| scrambled(&family(size, answer), &mut Rng::new(1)));
            assert_eq!(forms.each_ref().map(truth), [true, false]);
            let [first, second] = forms.each_ref().map(|cnf| {
                (
                    cnf.prefix(),
                    cnf.clauses().len(),
                    cnf.clauses().literals().len(),
                )
            });
            assert_eq!(first, second);
        }
    }

    #[test]
    fn calibration_finds_the_known_transition() {
        let clauses = Shape::new("ae", &[1, 3])
            .unwrap()
            .calibrate(10, &mut crate::testing::meter())
            .unwrap();
        assert!((50..=62).contains(&clauses), "{clauses}");
    }
}
