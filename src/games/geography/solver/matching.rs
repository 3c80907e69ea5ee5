//! Undirected vertex geography, by Edmonds's blossom algorithm.
//!
//! The first player wins exactly when every maximum matching covers the start, and wins by always
//! moving along the matching. petgraph's matching cannot be stopped and gives no barrier, which a
//! certificate needs, so it serves as the twin in the tests.

use std::collections::VecDeque;

use crate::base::budget::{Meter, Stop};
use crate::game::proof::data::Argument;
use crate::game::search::Solved;
use crate::game::{Game, Vertex};

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Unseen,
    Even,
    Odd,
    /// In a tree that found no augmenting path. No later path can pass through that tree either.
    Retired,
}

struct Matcher<'a> {
    game: &'a Game,
    /// The one vertex that is left out of the graph.
    removed: Option<Vertex>,
    mates: Vec<Option<Vertex>>,
    labels: Vec<Label>,
    /// The way back to the root from a vertex that is entered by an unmatched edge.
    parents: Vec<Vertex>,
    /// A union-find forest whose roots are the bases of the blossoms.
    bases: Vec<Vertex>,
    marks: Vec<u64>,
    mark: u64,
    /// The vertices of the last tree grown.
    tree: Vec<Vertex>,
    queue: VecDeque<Vertex>,
}

impl<'a> Matcher<'a> {
    /// A maximum matching of the graph without `removed`, and the vertices that some such matching leaves out.
    fn without(
        game: &'a Game,
        removed: Vertex,
        meter: &mut Meter,
    ) -> Result<(Self, Vec<Vertex>), Stop> {
        let count = game.num_vertices();
        meter.budget().afford(32 * count)?;
        let mut matcher = Matcher {
            game,
            removed: Some(removed),
            mates: vec![None; count],
            labels: vec![Label::Unseen; count],
            parents: vec![0; count],
            bases: (0..count as Vertex).collect(),
            marks: vec![0; count],
            mark: 0,
            tree: Vec::new(),
            queue: VecDeque::new(),
        };
        let (mut retired, mut avoidable) = (Vec::new(), Vec::new());
        for root in (0..count as Vertex).filter(|&root| root != removed) {
            if matcher.mates[root as usize].is_none() && !matcher.augment(root, meter)? {
                for vertex in matcher.tree.drain(..) {
                    if std::mem::replace(&mut matcher.labels[vertex as usize], Label::Retired)
                        == Label::Even
                    {
                        avoidable.push(vertex);
                    }
                    retired.push(vertex);
                }
            }
        }
        // The next search clears them with the last tree, since a barrier may need them.
        matcher.tree.extend(retired);
        Ok((matcher, avoidable))
    }

    fn base(&mut self, mut vertex: Vertex) -> Vertex {
        while self.bases[vertex as usize] != vertex {
            self.bases[vertex as usize] = self.bases[self.bases[vertex as usize] as usize];
            vertex = self.bases[vertex as usize];
        }
        vertex
    }

    fn label(&mut self, vertex: Vertex, label: Label) {
        if std::mem::replace(&mut self.labels[vertex as usize], label) == Label::Unseen {
            self.tree.push(vertex);
        }
        self.queue.extend((label == Label::Even).then_some(vertex));
    }

    fn common_ancestor(&mut self, a: Vertex, b: Vertex) -> Vertex {
        self.mark += 1;
        let mut climbers = [Some(a), Some(b)];
        loop {
            if let Some(vertex) = climbers[0] {
                let base = self.base(vertex);
                if std::mem::replace(&mut self.marks[base as usize], self.mark) == self.mark {
                    return base;
                }
                climbers[0] = self.mates[base as usize].map(|mate| self.parents[mate as usize]);
            }
            climbers.swap(0, 1);
        }
    }

    /// Takes one half of an odd cycle into the blossom at `base`.
    fn shrink(&mut self, mut vertex: Vertex, mut across: Vertex, base: Vertex) {
        let mut members = Vec::new();
        while self.base(vertex) != base {
            self.parents[vertex as usize] = across;
            across = self.mates[vertex as usize].expect("only the root is unmatched");
            if self.labels[across as usize] == Label::Odd {
                self.label(across, Label::Even);
            }
            members.extend([vertex, across]);
            vertex = self.parents[across as usize];
        }
        for member in members {
            let old = self.base(member);
            self.bases[old as usize] = base;
        }
    }

    /// Matches the unmatched `root` if an alternating path allows it.
    fn augment(&mut self, root: Vertex, meter: &mut Meter) -> Result<bool, Stop> {
        for vertex in self.tree.drain(..) {
            (self.labels[vertex as usize], self.bases[vertex as usize]) = (Label::Unseen, vertex);
        }
        self.queue.clear();
        self.label(root, Label::Even);
        let (game, removed) = (self.game, self.removed);
        while let Some(vertex) = self.queue.pop_front() {
            meter.node(10)?;
            for (_, next) in game
                .exits(vertex)
                .filter(|&(_, next)| Some(next) != removed)
            {
                meter.work(10)?;
                let label = self.labels[next as usize];
                match label {
                    Label::Even if self.base(vertex) != self.base(next) => {
                        let base = self.common_ancestor(vertex, next);
                        self.shrink(vertex, next, base);
                        self.shrink(next, vertex, base);
                    }
                    Label::Even | Label::Odd | Label::Retired => {}
                    Label::Unseen => {
                        self.label(next, Label::Odd);
                        self.parents[next as usize] = vertex;
                        let Some(mate) = self.mates[next as usize] else {
                            self.flip(next);
                            return Ok(true);
                        };
                        self.label(mate, Label::Even);
                    }
                }
            }
        }
        Ok(false)
    }

    fn flip(&mut self, end: Vertex) {
        let mut next = Some(end);
        while let Some(vertex) = next {
            let parent = self.parents[vertex as usize];
            self.mates[vertex as usize] = Some(parent);
            next = self.mates[parent as usize].replace(vertex);
        }
    }
}

/// For each vertex, whether moving there from `start` wins: whether the opponent can be left unmatched.
pub(crate) fn winning_destinations(
    game: &Game,
    start: Vertex,
    meter: &mut Meter,
) -> Result<Vec<bool>, Stop> {
    let mut wins = vec![false; game.num_vertices()];
    Matcher::without(game, start, meter)?
        .1
        .into_iter()
        .for_each(|vertex| wins[vertex as usize] = true);
    Ok(wins)
}

pub(crate) fn solve(game: &Game, start: Vertex, meter: &mut Meter) -> Result<Solved, Stop> {
    let (mut matcher, _) = Matcher::without(game, start, meter)?;
    matcher.removed = None;
    let answer = matcher.augment(start, meter)?;
    if let Some(opening) = matcher.mates[start as usize] {
        // After the opening move the opponent stands on an unmatched vertex; this finds the barrier.
        (matcher.removed, matcher.mates[opening as usize]) = (Some(start), None);
        matcher.augment(opening, meter)?;
    }
    let is_listed = |&[a, b]: &[Vertex; 2]| a == start || (a < b && b != start);
    let pairs = (0..)
        .zip(&matcher.mates)
        .filter_map(|(vertex, mate)| Some([vertex, (*mate)?]))
        .filter(is_listed);
    let barrier = matcher
        .tree
        .iter()
        .copied()
        .filter(|&vertex| matcher.labels[vertex as usize] == Label::Odd);
    Ok(Solved::new(
        answer,
        Some(Argument::Matching {
            matching: pairs.collect(),
            barrier: barrier.collect(),
        }),
    ))
}
