//! A board's automorphisms, and the orbits of terminal states under them.

use std::hash::BuildHasher;

use itertools::Itertools;
use petgraph::algo::subgraph_isomorphisms_iter;
use petgraph::graph::UnGraph;
use rustc_hash::FxBuildHasher;

use super::{Board, Colour, Halt, State, Variant};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Automorphism {
    /// Where each vertex goes.
    pub vertices: Vec<usize>,
    /// Where each edge comes from.
    sources: Vec<usize>,
}

impl Automorphism {
    fn new(board: &Board, vertices: Vec<usize>) -> Self {
        let image = |&edge: &usize| {
            board.edges[edge]
                .map(|end| vertices[end])
                .into_iter()
                .minmax()
                .into_option()
        };
        Self {
            sources: (0..board.edges.len()).sorted_by_key(image).collect(),
            vertices,
        }
    }

    pub(super) fn moved<'a>(&'a self, colours: &'a [Colour]) -> impl Iterator<Item = Colour> + 'a {
        self.sources.iter().map(|&edge| colours[edge])
    }

    fn keeps(&self, pair: [usize; 2]) -> bool {
        pair.iter().all(|&vertex| self.vertices[vertex] == vertex)
    }

    fn edge_cycles(&self) -> u32 {
        let is_least = |&first: &usize| {
            std::iter::successors(Some(self.sources[first]), |&edge| Some(self.sources[edge]))
                .find(|&edge| edge <= first)
                == Some(first)
        };
        (0..self.sources.len()).filter(is_least).count() as u32
    }
}

/// A group of automorphisms, with the identity first.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry(pub Vec<Automorphism>);

impl Symmetry {
    const MOST: usize = 100_000;
    /// The counts then fit in 128 bits.
    const MOST_EDGES: usize = 60;

    pub fn none(board: &Board) -> Self {
        Self(vec![Automorphism::new(
            board,
            (0..board.vertices()).collect(),
        )])
    }

    pub fn of(board: &Board, budget: &Budget) -> Result<Self, Halt> {
        let (edges, most) = (board.edges.len(), Self::MOST_EDGES);
        if edges > most {
            return Err(Error::new(format!(
                "the board has {edges} edges; to count its states, the limit is {most}"
            ))
            .into());
        }
        let mut graph = UnGraph::<u64, (), usize>::default();
        let nodes = surroundings(board)
            .into_iter()
            .map(|hash| graph.add_node(hash))
            .collect_vec();
        graph.extend_with_edges(board.edges.iter().map(|&[a, b]| (nodes[a], nodes[b])));
        // Once the budget is spent no vertex matches, which ends the search.
        let (graph, mut alike, mut any_edge) = (
            &graph,
            |a: &u64, b: &u64| a == b && budget.check().is_ok(),
            |_: &(), _: &()| true,
        );
        let found = subgraph_isomorphisms_iter(&graph, &graph, &mut alike, &mut any_edge)
            .into_iter()
            .flatten();
        let found = found.take(Self::MOST + 1).sorted().collect_vec();
        budget.check()?;
        if found.len() > Self::MOST {
            return Err(Error::new(format!(
                "the board has more than {} automorphisms, which is the limit",
                Self::MOST
            ))
            .into());
        }
        Ok(Self(
            found
                .into_iter()
                .map(|vertices| Automorphism::new(board, vertices))
                .collect(),
        ))
    }

    /// Those under which a state of this variant goes to another.
    pub fn within(&self, board: &Board, variant: Variant) -> Self {
        Self(
            self.0
                .iter()
                .filter(|each| variant == Variant::Free || each.keeps(board.pair))
                .cloned()
                .collect(),
        )
    }

    /// The terminal states, and by Burnside's lemma their orbits. The group must be [`Self::within`] the variant.
    pub fn counts(&self, board: &Board, variant: Variant) -> [u128; 2] {
        let pairs = pairs(board, variant);
        let kept = |each: &Automorphism| {
            pairs.iter().filter(|&&pair| each.keeps(pair)).count() as u128
                * 3u128.pow(each.edge_cycles())
        };
        [
            kept(&self.0[0]),
            self.0.iter().map(kept).sum::<u128>() / self.0.len() as u128,
        ]
    }

    pub fn orbit_size(&self, state: &State) -> usize {
        let keeps = |each: &&Automorphism| {
            state.finished().is_some_and(|pair| each.keeps(pair))
                && each.moved(&state.colours).eq(state.colours.iter().copied())
        };
        self.0.len() / self.0.iter().filter(keeps).count()
    }

    /// The least state of each orbit, in ascending order.
    pub fn orbits<'a>(
        &'a self,
        board: &'a Board,
        variant: Variant,
    ) -> impl Iterator<Item = State> + 'a {
        let is_least = |pair: &[usize; 2]| {
            self.0.iter().all(|each| {
                owned(board, pair.map(|vertex| each.vertices[vertex])).entries()
                    >= owned(board, *pair).entries()
            })
        };
        pairs(board, variant)
            .into_iter()
            .filter(is_least)
            .flat_map(move |pair| {
                let (start, keeping) = (
                    owned(board, pair),
                    self.0.iter().filter(|each| each.keeps(pair)).collect_vec(),
                );
                let is_least = move |colours: &Vec<Colour>| {
                    keeping
                        .iter()
                        .all(|each| each.moved(colours).ge(colours.iter().copied()))
                };
                start
                    .completions()
                    .filter(is_least)
                    .map(move |colours| State { colours, ..start })
            })
    }
}

/// A number for each vertex, by colour refinement, that no automorphism changes.
fn surroundings(board: &Board) -> Vec<u64> {
    let refine = |hashes: Vec<u64>, _| {
        let mut around = vec![Vec::new(); hashes.len()];
        for [from, to] in board.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            around[from].push(hashes[to]);
        }
        around
            .into_iter()
            .map(|others| FxBuildHasher.hash_one(others.into_iter().sorted().collect_vec()))
            .collect()
    };
    (0..board.vertices()).fold(vec![0; board.vertices()], refine)
}

fn owned(board: &Board, pair: [usize; 2]) -> State {
    State {
        owned: pair.map(Some),
        ..State::start(board, Variant::Free)
    }
}

/// The vertices that red and blue can end with, in the order of their states.
fn pairs(board: &Board, variant: Variant) -> Vec<[usize; 2]> {
    let all = (0..board.vertices())
        .permutations(2)
        .map(|pair| [pair[0], pair[1]]);
    all.filter(|&pair| variant == Variant::Free || pair == board.pair)
        .sorted_by_cached_key(|&pair| owned(board, pair).entries())
        .collect()
}
