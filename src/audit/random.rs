//! Seeded random inputs with a chosen answer.

use super::Scope;
use super::case::{self, Case};
use crate::base::budget::{Meter, Stop};
use crate::base::rng::Rng;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::Vertex;
use crate::game::search::{Request, solve};
use crate::games::Kind;

const TRIES: usize = 100;

/// Now and then it has both literals of a variable.
fn random_clause(variables: usize, rng: &mut Rng) -> Vec<Lit> {
    let width = rng.pick(&[1, 2, 2, 3, 3, 3, 3, 4, 5]);
    let chosen = rng.permutation(variables).into_iter().take(width);
    let mut clause = Vec::from_iter(chosen.map(|var| Var::new(var as usize).is(rng.coin())));
    if rng.below(30) == 0 {
        clause.push(!clause[0]);
    }
    clause
}

impl Scope {
    fn random_prefix(&self, length: usize, rng: &mut Rng) -> Vec<Quantifier> {
        let alternates = self.assumptions.contains(&super::Assumption::Alternating);
        let first = Quantifier::wanting(rng.coin());
        let next = |before: &Quantifier| {
            Some(if alternates {
                !*before
            } else {
                Quantifier::wanting(rng.below(5) < 3)
            })
        };
        std::iter::successors(Some(first), next)
            .take(length)
            .collect()
    }

    /// Clauses are added until the formula turns false, so that either answer hangs on one clause.
    fn random_formula(
        &self,
        variables: usize,
        answer: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Cnf>, Stop> {
        let prefix = self.random_prefix(variables, rng);
        if !self.admits_prefix(&prefix) {
            return Ok(None);
        }
        let mut clauses: Vec<Vec<Lit>> = Vec::new();
        for _ in 0..20 * variables {
            let clause = random_clause(variables, rng);
            if !self.admits_clause(&clause) {
                continue;
            }
            clauses.push(clause);
            let cnf = Cnf::new(prefix.clone(), clauses.clone());
            if evaluate(&cnf, Evaluator::Expansion, meter)?.truth {
                continue;
            }
            // A formula that turns false at once shows little.
            let is_early = clauses.len() <= variables && rng.below(8) > 0;
            if answer || is_early {
                clauses.pop();
            }
            if !is_early {
                rng.shuffle(&mut clauses);
                return Ok(Some(Cnf::new(prefix, clauses)));
            }
        }
        Ok(None)
    }

    fn random_game(
        kind: Kind,
        inner: usize,
        answer: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Case>, Stop> {
        let vertices = inner + case::fixed_vertices(kind);
        let edges = (0..vertices + rng.below(2 * vertices))
            .map(|_| [(); 2].map(|()| rng.below(vertices) as Vertex));
        // An edge between the terminals would decide the game.
        let game = case::game(
            kind,
            vertices,
            edges.filter(|&edge| !kind.about().joins_first_marks(edge)),
        );
        let solved = solve(&game, &Request::default(), meter)?;
        Ok((solved.answer == answer).then_some(Case::Game(game)))
    }

    /// Sets are added until the first player wins, so that either answer hangs on one set.
    fn random_hypergraph(
        &self,
        kind: Kind,
        vertices: usize,
        answer: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Case>, Stop> {
        let mut sets: Vec<Vec<Vertex>> = Vec::new();
        for _ in 0..20 * vertices {
            let mut set = rng.permutation(vertices);
            set.truncate(rng.pick(&[1, 2, 2, 3, 3, 3, 3, 4, 4, 5]));
            set.sort_unstable();
            // A set of one vertex decides the game at once, and a repeated set changes nothing.
            let is_dull = set.len() == 1 || sets.contains(&set);
            if !self.admits_length(set.len()) || (is_dull && rng.below(10) > 0) {
                continue;
            }
            sets.push(set);
            let game = case::hypergraph(kind, vertices, sets.clone());
            if solve(&game, &Request::default(), meter)?.answer {
                if !answer {
                    sets.pop();
                }
                rng.shuffle(&mut sets);
                return Ok(Some(Case::Game(case::hypergraph(kind, vertices, sets))));
            }
        }
        Ok((!answer).then(|| Case::Game(case::hypergraph(kind, vertices, sets))))
    }

    /// Later ones may be larger. `None` if the assumptions rule out every try.
    pub(super) fn random(
        &self,
        index: usize,
        answer: bool,
        meter: &mut Meter,
    ) -> Result<Option<Case>, Stop> {
        let rng = &mut Rng::keyed([self.seed, index as u64, 1, 0]);
        let spread = 3 + (1 + index / 32).ilog2() as usize;
        for _ in 0..TRIES {
            let size = (2 + rng.below(spread)).min(self.largest);
            let case = match self.from {
                Some(kind) if kind.has_sets() => {
                    self.random_hypergraph(kind, size, answer, rng, meter)?
                }
                Some(kind) => Self::random_game(kind, size, answer, rng, meter)?,
                None => self
                    .random_formula(size, answer, rng, meter)?
                    .map(Case::from),
            };
            if let Some(case) = case.filter(|case| self.admits(case)) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}
