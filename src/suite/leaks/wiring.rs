//! Reads clauses off a game that was compiled from a formula, however its vertices are numbered.
//!
//! Most reductions make a chain of stages, one for each variable, and beyond it the clauses, which
//! are wired back to literals in the chain. Nothing here depends on being right, since the clauses
//! only give features to guess from. Quantifiers are not read, and each variable's sign is arbitrary.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::Game;

const UNSEEN: usize = usize::MAX;

/// `None` if the game has no such shape.
pub(super) fn clauses_of(game: &Game) -> Option<Cnf> {
    let (variables, clauses) = match game.setup().marks[..] {
        _ if game.has_sets() => of_sets(game)?,
        [start] => of_chain(&exits(game), start as usize, None)?,
        [start, end] => of_chain(&exits(game), start as usize, Some(end as usize))?,
        _ => return None,
    };
    let prefix = vec![Quantifier::Exists; variables];
    (!clauses.is_empty()).then(|| Cnf::new(prefix, clauses))
}

/// A number of variables, and clauses on them.
type Matrix = (usize, Vec<Vec<Lit>>);

/// Where each vertex leads. Where players claim arcs, one that is not doubled stands for a vertex.
fn exits(game: &Game) -> Vec<Vec<usize>> {
    let mut merged = Vec::from_iter(0..game.num_vertices());
    if game.has_terminals() && game.is_directed() && game.moves_are_edges() {
        let arcs = game.edges().sorted_unstable().dedup_with_count();
        for (_, [from, to]) in arcs.filter(|&(copies, _)| copies == 1) {
            merged[to as usize] = from as usize;
        }
    }
    let mut exits = vec![Vec::new(); merged.len()];
    for [from, to] in game
        .edges()
        .map(|ends| ends.map(|end| merged[end as usize]))
    {
        exits[from].push(to);
        if !game.is_directed() {
            exits[to].push(from);
        }
    }
    for list in &mut exits {
        list.sort_unstable();
        list.dedup();
    }
    exits
}

/// A breadth-first search that goes no further from a vertex next to the end.
struct Walk<'a> {
    exits: &'a [Vec<usize>],
    is_last_stop: Vec<bool>,
    order: Vec<usize>,
    depth: Vec<usize>,
    parent: Vec<usize>,
}

impl<'a> Walk<'a> {
    fn new(exits: &'a [Vec<usize>], start: usize, end: Option<usize>) -> Self {
        let touches_end = |list: &Vec<usize>| end.is_some_and(|end| list.contains(&end));
        let mut walk = Self {
            exits,
            is_last_stop: exits.iter().map(touches_end).collect(),
            order: vec![start],
            depth: vec![UNSEEN; exits.len()],
            parent: vec![UNSEEN; exits.len()],
        };
        walk.depth[start] = 0;
        let mut done = 0;
        while let Some(&from) = walk.order.get(done) {
            done += 1;
            for &to in walk.onward(from) {
                if walk.depth[to] == UNSEEN {
                    (walk.depth[to], walk.parent[to]) = (walk.depth[from] + 1, from);
                    walk.order.push(to);
                }
            }
        }
        walk
    }

    fn onward(&self, from: usize) -> &'a [usize] {
        match self.is_last_stop[from] {
            true => &[],
            false => &self.exits[from],
        }
    }

    /// Whether the edge leads back to a vertex from which the walk could not have come.
    fn is_wire(&self, from: usize, to: usize) -> bool {
        let slack = usize::from(!self.is_last_stop[to]);
        self.depth[to] + slack < self.depth[from]
    }

    /// Numbers the stages. A new one begins at each vertex that all ways to the deepest one pass.
    fn stages(&self) -> Vec<usize> {
        let up = |&vertex: &usize| Some(self.parent[vertex]).filter(|&above| above != UNSEEN);
        let mut spine = std::iter::successors(self.order.last().copied(), up).collect_vec();
        spine.reverse();
        let mut stages = vec![UNSEEN; self.exits.len()];
        let (mut stage, mut deepest_reached) = (0, 0);
        for (depth, &joint) in spine.iter().enumerate() {
            stage += usize::from(deepest_reached <= depth);
            stages[joint] = stage;
            let mut pending = vec![joint];
            while let Some(from) = pending.pop() {
                for &to in self.onward(from) {
                    if spine.get(self.depth[to]) == Some(&to) {
                        deepest_reached = deepest_reached.max(self.depth[to]);
                    } else if stages[to] == UNSEEN && !self.is_wire(from, to) {
                        stages[to] = stage;
                        pending.push(to);
                    }
                }
            }
        }
        stages
    }
}

fn of_chain(exits: &[Vec<usize>], start: usize, end: Option<usize>) -> Option<Matrix> {
    let walk = Walk::new(exits, start, end);
    let mut wires = Vec::new();
    for &from in &walk.order {
        let back = walk
            .onward(from)
            .iter()
            .filter(|&&to| walk.is_wire(from, to));
        wires.extend(back.map(|&to| (from, to)));
    }
    // If no vertex has two wires, each stands for an occurrence, and hangs below its clause.
    if wires.iter().map(|&(from, _)| from).all_unique() {
        for (from, _) in &mut wires {
            *from = walk.parent[*from];
        }
    }
    wires.sort_unstable();

    let stages = walk.stages();
    let ends = wires.iter().map(|&(_, to)| (stages[to], to));
    let ends = ends.sorted_unstable().dedup().collect_vec();
    let (mut variables, mut literals) = (0, FxHashMap::default());
    for stage in ends.chunk_by(|a, b| a.0 == b.0) {
        if stage.len() > 2 {
            return None;
        }
        for (&(_, vertex), sign) in stage.iter().zip([true, false]) {
            literals.insert(vertex, Var::new(variables).is(sign));
        }
        variables += 1;
    }
    let clause = |wires: &[(usize, usize)]| wires.iter().map(|(_, to)| literals[to]).collect();
    let clauses = wires.chunk_by(|a, b| a.0 == b.0).map(clause);
    Some((variables, clauses.collect()))
}

/// In a hypergraph the chain is the largest set. Without it, each other set must be a pair. A
/// variable is then a triangle of two literals and a spare vertex, and any other vertex is a clause.
fn of_sets(game: &Game) -> Option<Matrix> {
    let mut is_in_chain = vec![false; game.num_vertices()];
    for &vertex in game.sets().iter().max_by_key(|set| set.len())? {
        is_in_chain[vertex as usize] = true;
    }
    let mut partners = vec![Vec::new(); game.num_vertices()];
    for set in game.sets() {
        let rest = set.iter().map(|&vertex| vertex as usize);
        match rest.filter(|&vertex| !is_in_chain[vertex]).collect_vec()[..] {
            [] => {}
            [one, other] => {
                partners[one].push(other);
                partners[other].push(one);
            }
            _ => return None,
        }
    }
    partners.iter_mut().for_each(|list| list.sort_unstable());

    let (mut variables, mut literals) = (0, vec![None; partners.len()]);
    let mut is_in_variable = vec![false; partners.len()];
    for (spare, list) in partners.iter().enumerate() {
        if let [one, other] = list[..]
            && partners[one].binary_search(&other).is_ok()
            && !is_in_variable[one]
        {
            literals[one] = Some(Var::new(variables).is(true));
            literals[other] = Some(Var::new(variables).is(false));
            variables += 1;
            for vertex in [spare, one, other] {
                is_in_variable[vertex] = true;
            }
        }
    }
    let is_clause = |&vertex: &usize| !is_in_variable[vertex] && !partners[vertex].is_empty();
    let clause = |vertex: usize| partners[vertex].iter().map(|&to| literals[to]).collect();
    let clauses = (0..partners.len()).filter(is_clause).map(clause);
    Some((variables, clauses.collect::<Option<_>>()?))
}
