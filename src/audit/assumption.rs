//! What a proof may take for granted about its input. What it says of clauses also holds of the sets of a
//! hypergraph, which are the clauses of a positive formula.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::case::{Case, normal_edge};
use crate::formula::{Cnf, Lit, Quantifier};
use crate::game::Game;
use crate::games::Kind;

/// Something that a proof takes for granted, so that an audit leaves out all other inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Assumption {
    /// No two neighbouring quantifiers are equal
    Alternating,
    /// The prefix begins with ∃
    ExistsFirst,
    /// The prefix ends with ∃
    ExistsLast,
    /// The prefix ends with ∀
    ForallLast,
    /// Every clause has exactly three different literals
    ThreeLiterals,
    /// No clause has more than three literals
    AtMostThreeLiterals,
    /// Every clause has a literal
    NoEmptyClause,
    /// No clause has both a variable and its negation
    NoTautology,
    /// No clause repeats a literal or another clause; no graph has parallel edges
    NoRepeats,
    /// Every variable occurs in a clause
    NoUnusedVariable,
    /// There is a variable and a clause, or an edge
    NotEmpty,
    /// With --from: no edge is a loop
    NoLoops,
    /// No literal is in more than two clauses
    TwoOccurrences,
}

fn has_repeats<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.windows(2).any(|pair| pair[0] == pair[1])
}

impl Assumption {
    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Alternating => "alternating",
            Self::ExistsFirst => "exists-first",
            Self::ExistsLast => "exists-last",
            Self::ForallLast => "forall-last",
            Self::ThreeLiterals => "three-literals",
            Self::AtMostThreeLiterals => "at-most-three-literals",
            Self::NoEmptyClause => "no-empty-clause",
            Self::NoTautology => "no-tautology",
            Self::NoRepeats => "no-repeats",
            Self::NoUnusedVariable => "no-unused-variable",
            Self::NotEmpty => "not-empty",
            Self::NoLoops => "no-loops",
            Self::TwoOccurrences => "two-occurrences",
        }
    }

    /// In how many clauses a literal may be, if this bounds it.
    pub(crate) fn most_occurrences(self) -> Option<usize> {
        (self == Self::TwoOccurrences).then_some(2)
    }

    /// Whether it says anything of a kind of game, or else of formulas.
    pub(super) fn concerns(self, from: Option<Kind>) -> bool {
        match self {
            Self::NoRepeats | Self::NotEmpty => true,
            Self::NoLoops => from.is_some_and(|kind| !kind.has_sets()),
            Self::ThreeLiterals
            | Self::AtMostThreeLiterals
            | Self::NoEmptyClause
            | Self::NoUnusedVariable => from.is_none_or(Kind::has_sets),
            _ => from.is_none(),
        }
    }

    /// Of a clause, or of a set.
    pub(super) fn admits_length(self, length: usize) -> bool {
        match self {
            Self::ThreeLiterals => length == 3,
            Self::AtMostThreeLiterals => length <= 3,
            Self::NoEmptyClause => length > 0,
            _ => true,
        }
    }

    pub(super) fn admits_prefix(self, prefix: &[Quantifier]) -> bool {
        match self {
            Self::Alternating => prefix.windows(2).all(|pair| pair[0] != pair[1]),
            Self::ExistsFirst => prefix.first() == Some(&Quantifier::Exists),
            Self::ExistsLast => prefix.last() == Some(&Quantifier::Exists),
            Self::ForallLast => prefix.last() == Some(&Quantifier::Forall),
            _ => true,
        }
    }

    pub(super) fn admits_clause(self, clause: &[Lit]) -> bool {
        match self {
            Self::NoTautology => !has_repeats(clause.iter().map(|lit| lit.var())),
            _ => self.admits_length(clause.len()),
        }
    }

    fn admits_formula(self, cnf: &Cnf, repeats_literals: bool) -> bool {
        let sorted = |clause: &[Lit]| BTreeSet::from_iter(clause.iter().copied());
        let occurs = |var| cnf.clauses().literals().iter().any(|lit| lit.var() == var);
        match self {
            Self::NoRepeats
            | Self::ThreeLiterals
            | Self::AtMostThreeLiterals
            | Self::TwoOccurrences
                if repeats_literals =>
            {
                false
            }
            Self::NoRepeats => !has_repeats(cnf.clauses().iter().map(sorted)),
            Self::TwoOccurrences => {
                let counts = cnf.clauses().literals().iter().counts();
                counts.into_values().max() <= self.most_occurrences()
            }
            Self::NoUnusedVariable => cnf.variables().all(|(var, _)| occurs(var)),
            Self::NotEmpty => cnf.num_variables() > 0 && !cnf.clauses().is_empty(),
            _ => {
                let mut clauses = cnf.clauses().iter();
                self.admits_prefix(cnf.prefix()) && clauses.all(|clause| self.admits_clause(clause))
            }
        }
    }

    /// An audit makes each set ascending, with no vertex twice.
    fn admits_hypergraph(self, game: &Game) -> bool {
        let (sets, vertices) = (game.sets(), game.num_vertices());
        match self {
            Self::NoRepeats => !has_repeats(sets.iter()),
            Self::NoUnusedVariable => BTreeSet::from_iter(sets.iter().flatten()).len() == vertices,
            Self::NotEmpty => vertices > 0 && !sets.is_empty(),
            _ => sets.iter().all(|set| self.admits_length(set.len())),
        }
    }

    fn admits_game(self, game: &Game) -> bool {
        let normal = |edge| normal_edge(game.kind(), edge);
        match self {
            Self::NoRepeats => !has_repeats(game.edges().map(normal)),
            Self::NotEmpty => game.num_edges() > 0,
            Self::NoLoops => game.edges().all(|[a, b]| a != b),
            _ => true,
        }
    }

    pub(super) fn admits(self, case: &Case) -> bool {
        match case {
            Case::Formula {
                cnf,
                repeats_literals,
            } => self.admits_formula(cnf, *repeats_literals),
            Case::Game(game) if game.has_sets() => self.admits_hypergraph(game),
            Case::Game(game) => self.admits_game(game),
        }
    }
}
