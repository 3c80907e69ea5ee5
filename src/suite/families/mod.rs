//! Families of formulas and games. The same key gives the same instance in every release.

mod crafted;
mod gates;
mod graphs;
mod hidden;
mod planted;
mod primes;
mod random;

pub(crate) use crafted::{completion, equality, kbkf, qparity};
pub(crate) use graphs::random_graph;
pub(crate) use hidden::{hidden, hidden_literals_per_unit};
use itertools::Itertools;
pub(crate) use planted::planted;
pub(crate) use random::Shape;
use serde::{Deserialize, Serialize};

use crate::api::Output;
use crate::base::rng::Rng;
use crate::formula::{Cnf, Lit, Var};
pub(crate) use crate::games::hex::{hex_board, random_board};
use crate::reductions::Target;

/// A family of formulas or games, with instances of every size N from some smallest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Family {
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
    /// Each player must factor a number; true and false files look alike
    Hidden,
}

impl Family {
    /// The name used in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kbkf => "kbkf",
            Self::Qparity => "qparity",
            Self::Equality => "equality",
            Self::Completion => "completion",
            Self::Random => "random",
            Self::Planted => "planted",
            Self::HexBoard => "hex-board",
            Self::RandomGraph => "random-graph",
            Self::Hidden => "hidden",
        }
    }

    pub(super) fn usual_output(self) -> Output {
        match self {
            Self::HexBoard => Output::Target(Target::Hex),
            Self::RandomGraph => Output::Target(Target::Geography),
            _ => Output::Qdimacs,
        }
    }

    pub(super) fn is_of_games(self) -> bool {
        matches!(self, Self::HexBoard | Self::RandomGraph)
    }

    pub(super) fn smallest_size(self) -> usize {
        match self {
            Self::Qparity => 2,
            Self::Planted | Self::RandomGraph => 4,
            _ => 1,
        }
    }

    /// For a family whose answers are known by construction, the form that the literature means.
    ///
    /// [`Family::Hidden`] has both forms alike, and tosses a coin if no answer is asked for.
    pub fn usual_answer(self) -> Option<bool> {
        match self {
            Self::Kbkf | Self::Qparity | Self::Equality | Self::Completion => Some(false),
            Self::Planted | Self::Hidden => Some(true),
            Self::Random | Self::HexBoard | Self::RandomGraph => None,
        }
    }
}

/// The same formula with variables permuted within their blocks, signs flipped, and clauses reordered.
pub(crate) fn scrambled(cnf: &Cnf, rng: &mut Rng) -> Cnf {
    let mut images: Vec<Lit> = (0..cnf.num_variables())
        .map(|var| Var::new(var).is(rng.coin()))
        .collect();
    for (_, block) in cnf.blocks() {
        rng.shuffle(&mut images[block]);
    }
    let image = |lit: &Lit| images[lit.var().index()].negated_if(!lit.is_positive());
    let clause = |index: u32| cnf.clauses()[index as usize].iter().map(image).sorted();
    let order = rng.permutation(cnf.clauses().len());
    Cnf::new(cnf.prefix().to_vec(), order.into_iter().map(clause))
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
        low = failing + 1;
        failing = (failing + failing.div_ceil(2)).min(high);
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
