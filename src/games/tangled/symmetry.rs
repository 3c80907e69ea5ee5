//! A board's automorphisms, and the orbits of terminal states under them.

use std::hash::BuildHasher;
use std::time::Duration;

use itertools::Itertools;
use petgraph::algo::subgraph_isomorphisms_iter;
use petgraph::graph::UnGraph;
use rustc_hash::FxBuildHasher;

use super::{Board, Colour, State, Variant};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Automorphism {
    /// Where each vertex goes.
    pub vertices: Vec<usize>,
    /// Where each edge comes from.
    sources: Vec<usize>,
}

impl Automorphism {
    fn new(board: &Board, vertices: Vec<usize>) -> Self {
        let image = |&edge: &usize| {
            let [a, b] = board.edges[edge].map(|end| vertices[end]);
            [a.min(b), a.max(b)]
        };
        Self {
            sources: (0..board.edges.len()).sorted_by_key(image).collect(),
            vertices,
        }
    }

    pub fn moved<'a>(&'a self, colours: &'a [Colour]) -> impl Iterator<Item = Colour> + 'a {
        self.sources.iter().map(|&edge| colours[edge])
    }

    fn keeps(&self, pair: [usize; 2]) -> bool {
        pair.iter().all(|&vertex| self.vertices[vertex] == vertex)
    }

    fn edge_cycles(&self) -> u32 {
        let is_least_of_its_cycle = |&first: &usize| {
            let mut edge = self.sources[first];
            while edge > first {
                edge = self.sources[edge];
            }
            edge == first
        };
        (0..self.sources.len())
            .filter(is_least_of_its_cycle)
            .count() as u32
    }
}

/// A group of automorphisms, with the identity first.
#[derive(Clone, Debug)]
pub(super) struct Symmetry(pub Vec<Automorphism>);

const MOST_AUTOMORPHISMS: usize = 100_000;
/// The counts then fit in 128 bits.
const MOST_EDGES: usize = 60;

impl Symmetry {
    pub fn none(board: &Board) -> Self {
        let identity = (0..board.vertices()).collect();
        Self(vec![Automorphism::new(board, identity)])
    }

    pub fn of(board: &Board, budget: &Budget) -> Result<Self> {
        let edges = board.edges.len();
        if edges > MOST_EDGES {
            return Err(Error::past_limit(format!(
                "the board has {edges} edges; to count its states, the limit is {MOST_EDGES}"
            )));
        }
        let mut graph = UnGraph::<u64, (), usize>::default();
        for hash in surroundings(board) {
            graph.add_node(hash);
        }
        graph.extend_with_edges(board.edges.iter().map(|&[a, b]| (a, b)));
        let graph = &graph;
        // Once the budget is spent no vertex matches, which ends the search.
        let mut alike = |a: &u64, b: &u64| a == b && budget.check().is_ok();
        let mut any_edge = |_: &(), _: &()| true;
        let search = subgraph_isomorphisms_iter(&graph, &graph, &mut alike, &mut any_edge);
        let found = search
            .into_iter()
            .flatten()
            .take(MOST_AUTOMORPHISMS + 1)
            .sorted();
        budget.check()?;
        if found.len() > MOST_AUTOMORPHISMS {
            return Err(Error::past_limit(format!(
                "the board has more than {MOST_AUTOMORPHISMS} automorphisms, which is the limit"
            )));
        }
        let automorphism = |vertices| Automorphism::new(board, vertices);
        Ok(Self(found.map(automorphism).collect()))
    }

    /// Where symmetry only saves time, a board with too much of it does without.
    pub fn if_quick(board: &Board, budget: &Budget) -> Self {
        let briefly = budget.at_most(Duration::from_secs(1));
        Self::of(board, &briefly).unwrap_or_else(|_| Self::none(board))
    }

    /// Those under which a state of this variant goes to another.
    pub fn within(&self, board: &Board, variant: Variant) -> Self {
        let suits = |each: &&Automorphism| variant == Variant::Free || each.keeps(board.pair);
        Self(self.0.iter().filter(suits).cloned().collect())
    }

    /// The terminal states, and by Burnside's lemma their orbits. The group must be [`Self::within`] the variant.
    pub fn counts(&self, board: &Board, variant: Variant) -> [u128; 2] {
        let pairs = pairs(board, variant);
        let states_kept = |each: &Automorphism| {
            let pairs_kept = pairs.iter().filter(|&&pair| each.keeps(pair)).count();
            pairs_kept as u128 * 3u128.pow(each.edge_cycles())
        };
        let orbits = self.0.iter().map(states_kept).sum::<u128>() / self.0.len() as u128;
        [states_kept(&self.0[0]), orbits]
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
            let entries = owned(board, *pair).entries();
            let image = |each: &Automorphism| pair.map(|vertex| each.vertices[vertex]);
            self.0
                .iter()
                .all(|each| owned(board, image(each)).entries() >= entries)
        };
        let least_pairs = pairs(board, variant).into_iter().filter(is_least);
        least_pairs.flat_map(move |pair| self.least_colourings(board, pair))
    }

    /// The states with these owners that no automorphism which keeps the owners makes less.
    fn least_colourings<'a>(
        &'a self,
        board: &Board,
        pair: [usize; 2],
    ) -> impl Iterator<Item = State> + use<'a> {
        let keeping = self.0.iter().filter(|each| each.keeps(pair)).collect_vec();
        let is_least = move |colours: &Vec<Colour>| {
            let own = || colours.iter().copied();
            keeping.iter().all(|each| each.moved(colours).ge(own()))
        };
        let start = owned(board, pair);
        let colourings = start.completions().filter(is_least);
        colourings.map(move |colours| State { colours, ..start })
    }
}

/// A number for each vertex, by colour refinement, that no automorphism changes.
fn surroundings(board: &Board) -> Vec<u64> {
    let mut hashes = vec![0; board.vertices()];
    for _ in 0..board.vertices() {
        let mut around = vec![Vec::new(); board.vertices()];
        for &[a, b] in &board.edges {
            around[a].push(hashes[b]);
            around[b].push(hashes[a]);
        }
        for (hash, mut others) in hashes.iter_mut().zip(around) {
            others.sort_unstable();
            *hash = FxBuildHasher.hash_one(others);
        }
    }
    hashes
}

fn owned(board: &Board, pair: [usize; 2]) -> State {
    State {
        owned: pair.map(Some),
        ..State::start(board, Variant::Free)
    }
}

/// The vertices that red and blue can end with, in the order of their states.
fn pairs(board: &Board, variant: Variant) -> Vec<[usize; 2]> {
    if variant == Variant::Fixed {
        return vec![board.pair];
    }
    let all = (0..board.vertices()).permutations(2);
    all.map(|pair| [pair[0], pair[1]])
        .sorted_by_cached_key(|&pair| owned(board, pair).entries())
        .collect()
}
