//! What an author says of a reduction's output besides its winner: its size and its shape.

pub(crate) mod read;
mod shape;

use itertools::Itertools;
use shape::{is_bipartite, is_planar};

use super::Census;
use crate::formula::Cnf;
use crate::game::{Drawing, Game, Size};

/// The letters that stand for the size of a formula, and of a game.
pub(crate) const FORMULA_LETTERS: &str = "neamL";
pub(crate) const GAME_LETTERS: &str = "VE";

/// The value of each letter.
pub(crate) type Letters = Vec<(char, u64)>;

pub(crate) fn formula_letters(cnf: &Cnf) -> Letters {
    let Census {
        variables,
        existentials,
        universals,
        clauses,
        occurrences,
    } = Census::of(cnf);
    FORMULA_LETTERS
        .chars()
        .zip([variables, existentials, universals, clauses, occurrences])
        .collect()
}

pub(crate) fn game_letters(game: &Game) -> Letters {
    GAME_LETTERS
        .chars()
        .zip([game.num_vertices() as u64, Size::of(game).edges])
        .collect()
}

#[derive(Clone, Debug)]
pub(crate) enum Polynomial {
    Number(i128),
    Letter(char),
    Sum(Vec<Polynomial>),
    Product(Vec<Polynomial>),
    Power(Box<Polynomial>, u32),
}

impl Polynomial {
    /// The first letter that has no value is the error.
    fn value(&self, letters: &Letters) -> Result<i128, char> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::Letter(letter) => letters
                .iter()
                .find(|(known, _)| known == letter)
                .ok_or(*letter)?
                .1
                .into(),
            Self::Sum(terms) => terms.iter().try_fold(0, |sum, term| {
                term.value(letters).map(|v| v.saturating_add(sum))
            })?,
            Self::Product(factors) => factors.iter().try_fold(1, |product, factor| {
                factor.value(letters).map(|v| v.saturating_mul(product))
            })?,
            Self::Power(base, exponent) => base.value(letters)?.saturating_pow(*exponent),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Vertices,
    Edges,
    Degree,
    InDegree,
    OutDegree,
    /// Of the vertices that are no terminals.
    InnerDegree,
}

impl Measure {
    fn of(self, game: &Game) -> usize {
        let ends = match self {
            Self::Vertices => return game.num_vertices(),
            Self::Edges => return Size::of(game).edges as usize,
            Self::InDegree if game.is_directed() => 1..2,
            Self::OutDegree if game.is_directed() => 0..1,
            _ => 0..2,
        };
        let mut degrees = vec![0; game.num_vertices()];
        game.edges().for_each(|edge| {
            edge[ends.clone()]
                .iter()
                .for_each(|&end| degrees[end as usize] += 1)
        });
        for set in game.sets() {
            set.iter()
                .unique()
                .for_each(|&member| degrees[member as usize] += 1);
        }
        if self == Self::InnerDegree && game.has_terminals() {
            game.setup()
                .marks
                .iter()
                .for_each(|&terminal| degrees[terminal as usize] = 0);
        }
        degrees.into_iter().max().unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Property {
    Planar,
    Bipartite,
    Bound {
        measure: Measure,
        is_exact: bool,
        bound: Polynomial,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    /// As it was written.
    pub text: String,
    pub property: Property,
}

impl Claim {
    pub fn new(text: &str, property: Property) -> Self {
        Self {
            text: text.to_owned(),
            property,
        }
    }

    /// A letter of the claim that is not among these.
    pub fn foreign_letter(&self, letters: &str) -> Option<char> {
        let Property::Bound { bound, .. } = &self.property else {
            return None;
        };
        bound
            .value(&letters.chars().map(|letter| (letter, 0)).collect())
            .err()
    }

    /// Whether the claim is false of the game, and of any that has the same vertices and more edges.
    pub fn rules_out_more_edges(&self, game: &Game, letters: &Letters) -> bool {
        match &self.property {
            Property::Bound { measure, bound, .. } if *measure != Measure::Vertices => bound
                .value(letters)
                .is_ok_and(|bound| measure.of(game) as i128 > bound),
            _ => self.breach(game, None, letters).is_some(),
        }
    }

    /// If the claim bounds by a constant how many edges lead to a vertex: whether the terminals count.
    pub fn constant_bound_on_arrivals(&self) -> Option<bool> {
        let Property::Bound { measure, .. } = self.property else {
            return None;
        };
        let counts_arrivals = matches!(
            measure,
            Measure::Degree | Measure::InDegree | Measure::InnerDegree
        );
        (counts_arrivals && self.foreign_letter("").is_none())
            .then_some(measure != Measure::InnerDegree)
    }

    /// How the game breaks the claim, if it does. `letters` describe what it was made from.
    /// A drawing is not trusted, and only saves time.
    pub fn breach(
        &self,
        game: &Game,
        drawing: Option<&Drawing>,
        letters: &Letters,
    ) -> Option<String> {
        let cause = match &self.property {
            Property::Planar => {
                (!is_planar(game, drawing)).then(|| "the graph is not planar".to_owned())
            }
            Property::Bipartite => {
                (!is_bipartite(game)).then(|| "the graph has an odd cycle".to_owned())
            }
            Property::Bound {
                measure,
                is_exact,
                bound,
            } => {
                let (found, bound) = (
                    measure.of(game) as i128,
                    bound.value(letters).expect("the letters were checked"),
                );
                let values: Vec<_> = letters
                    .iter()
                    .map(|(letter, value)| format!("{letter} = {value}"))
                    .collect();
                let given = if values.is_empty() {
                    String::new()
                } else {
                    format!(" for {}", values.join(", "))
                };
                let is_broken = found > bound || (*is_exact && found != bound);
                is_broken
                    .then(|| format!("the graph has {found}, and the claim gives {bound}{given}"))
            }
        }?;
        Some(format!("the claim `{}` is false: {cause}", self.text))
    }
}
