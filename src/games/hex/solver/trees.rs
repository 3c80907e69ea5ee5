//! Shannon's switching game, by Lehman's theorem (1964).
//!
//! Blue wins moving second exactly when some set of vertices with both terminals carries two
//! edge-disjoint spanning trees. Moving first is worth one extra edge between the terminals. The
//! trees are grown by matroid union, with Roskind and Tarjan's search for an augmenting sequence.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::base::budget::{Meter, Stop};
use crate::game::proof::data::Argument;
use crate::game::search::Solved;
use crate::game::{Connection, Game, Move, Player, Position, Vertex};

/// A search outward from one vertex of a forest, which goes on when it is asked to.
#[derive(Clone)]
struct Rooting {
    /// For each vertex reached, its edge toward the root.
    upward: Vec<Option<usize>>,
    /// The root comes first.
    reached: Vec<Vertex>,
    /// How many of those have had their edges followed.
    explored: usize,
}

impl Rooting {
    fn restart(&mut self, root: Vertex) {
        self.reached
            .drain(..)
            .for_each(|vertex| self.upward[vertex as usize] = None);
        self.reached.push(root);
        self.explored = 0;
    }
}

struct Forests {
    /// The ends of each edge, with Blue's edges contracted, and its move; `None` for an extra edge.
    edges: Vec<([Vertex; 2], Option<Move>)>,
    /// The forest that each edge is in.
    homes: Vec<Option<usize>>,
    around: [Vec<Vec<usize>>; 2],
    trees: [UnionFind<Vertex>; 2],
    rootings: [Rooting; 2],
    /// Sets that both forests span, so that no further edge inside one can be added.
    clumps: UnionFind<Vertex>,
}

impl Forests {
    fn across(&self, edge: usize, from: Vertex) -> Vertex {
        let [a, b] = self.edges[edge].0;
        a ^ b ^ from
    }

    fn move_to(&mut self, edge: usize, forest: usize) {
        let old = self.homes[edge].replace(forest);
        for end in self.edges[edge].0 {
            old.into_iter()
                .for_each(|old| self.around[old][end as usize].retain(|&other| other != edge));
            self.around[forest][end as usize].push(edge);
        }
    }

    /// The edge from `vertex` toward the root. The tree is explored only as far as that takes.
    fn upward(
        &mut self,
        forest: usize,
        vertex: Vertex,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Stop> {
        let (rooting, around) = (&mut self.rootings[forest], &self.around[forest]);
        while rooting.upward[vertex as usize].is_none() && vertex != rooting.reached[0] {
            let from = rooting.reached[rooting.explored];
            rooting.explored += 1;
            meter.work(10 * around[from as usize].len())?;
            for &edge in &around[from as usize] {
                if rooting.upward[from as usize] != Some(edge) {
                    let [a, b] = self.edges[edge].0;
                    rooting.upward[(a ^ b ^ from) as usize] = Some(edge);
                    rooting.reached.push(a ^ b ^ from);
                }
            }
        }
        Ok(rooting.upward[vertex as usize])
    }

    /// Adds the edge to a forest, moving others between the two to make room, if that can be done.
    fn insert(
        &mut self,
        ends: [Vertex; 2],
        made: Option<Move>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.node(20)?;
        if self.clumps.find_mut(ends[0]) == self.clumps.find_mut(ends[1]) {
            return Ok(false);
        }
        let new = self.edges.len();
        self.edges.push((ends, made));
        self.homes.push(None);
        if let Some(forest) = self
            .trees
            .iter_mut()
            .position(|trees| trees.union(ends[0], ends[1]))
        {
            self.move_to(new, forest);
            return Ok(true);
        }
        self.rootings
            .iter_mut()
            .for_each(|rooting| rooting.restart(ends[0]));
        // For each edge reached, the edge that would take its place.
        let mut displaced_by = FxHashMap::default();
        let (mut queue, mut reached) = (VecDeque::from([(new, 0)]), Vec::new());
        while let Some((edge, forest)) = queue.pop_front() {
            let [a, b] = self.edges[edge].0;
            if self.trees[forest].union(a, b) {
                let chain = std::iter::successors(Some((edge, forest)), |&(edge, forest)| {
                    Some((*displaced_by.get(&edge)?, 1 - forest))
                });
                chain.for_each(|(edge, forest)| self.move_to(edge, forest));
                return Ok(true);
            }
            reached.push([a, b]);
            for mut vertex in [a, b] {
                let mut path = Vec::new();
                while let Some(up) = self
                    .upward(forest, vertex, meter)?
                    .filter(|up| !displaced_by.contains_key(up))
                {
                    meter.work(20)?;
                    displaced_by.insert(up, edge);
                    path.push((up, 1 - forest));
                    vertex = self.across(up, vertex);
                }
                queue.extend(path.into_iter().rev());
            }
        }
        reached
            .into_iter()
            .for_each(|[a, b]| _ = self.clumps.union(a, b));
        Ok(false)
    }

    fn listed(&self, keep: impl Fn([Vertex; 2]) -> bool) -> [Vec<Option<Move>>; 2] {
        [0, 1].map(|forest| {
            let edges = self
                .edges
                .iter()
                .zip(&self.homes)
                .filter(|&(&(ends, _), &home)| home == Some(forest) && keep(ends));
            edges.map(|(&(_, made), _)| made).collect()
        })
    }
}

pub(crate) fn solve(game: &Game, hex: &Connection, meter: &mut Meter) -> Result<Solved, Stop> {
    let count = game.num_vertices();
    meter.budget().afford(128 * count)?;
    let mut blue = UnionFind::new(count);
    hex.blue
        .iter()
        .map(|&edge| game.edge(edge))
        .for_each(|[a, b]| _ = blue.union(a, b));
    let places = blue.into_labeling();
    let contracted = |ends: [Vertex; 2]| ends.map(|end| places[end as usize]);
    let rooting = Rooting {
        upward: vec![None; count],
        reached: Vec::new(),
        explored: 0,
    };
    let mut forests = Forests {
        rootings: [rooting.clone(), rooting],
        edges: Vec::new(),
        homes: Vec::new(),
        around: [vec![Vec::new(); count], vec![Vec::new(); count]],
        trees: [UnionFind::new(count), UnionFind::new(count)],
        clumps: UnionFind::new(count),
    };
    for edge in Position::new(game).moves() {
        forests.insert(contracted(game.edge(edge)), Some(edge), meter)?;
    }
    // An extra edge fails to fit exactly when the two trees exist.
    let terminals = contracted([hex.source, hex.target]);
    let red_wins = forests.insert(terminals, None, meter)?
        && (hex.to_move == Player::RED || forests.insert(terminals, None, meter)?);
    let clump = |vertex: Vertex| forests.clumps.find(vertex);
    let argument = if red_wins {
        let parts = places.iter().map(|&place| clump(place)).collect();
        Argument::Forests {
            parts,
            forests: forests.listed(|[a, b]| clump(a) != clump(b)),
        }
    } else {
        Argument::Trees(
            forests.listed(|ends| ends.iter().all(|&end| clump(end) == clump(terminals[0]))),
        )
    };
    Ok(Solved::new(!red_wins, Some(argument)))
}
