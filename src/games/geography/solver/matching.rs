//! Undirected vertex geography, by a maximum matching.
//!
//! **Idea.** The first player wins exactly when every maximum matching covers the start, and wins
//! by always moving along the matching. So match the graph without the start, and then see whether
//! the start can be matched as well.
//!
//! To match a vertex, grow a tree from it whose paths alternate between unmatched and matched
//! edges. A path that ends at another unmatched vertex is *augmenting*: exchanging its matched and
//! unmatched edges adds a pair. An edge between two even vertices closes an odd cycle, a *blossom*,
//! which from then on counts as one even vertex, its *base*.
//!
//! **Invariant.** `mates` is a matching, and an augmentation never unmatches a vertex. From each
//! even vertex, going to its mate, then to that one's parent, and so on, leads to the root.
//!
//! **Source.** Edmonds, "Paths, trees, and flowers" (1965). The theorem on geography is in Fraenkel,
//! Scheinerman and Ullman, "Undirected edge geography" (1993). petgraph's matching cannot be stopped
//! and gives no barrier, which a certificate needs, so it serves as the twin in the tests.

use std::collections::VecDeque;

use crate::base::budget::{Meter, Stop};
use crate::game::search::Solved;
use crate::game::{Game, Vertex};
use crate::games::geography::proof_data::Argument;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Unseen,
    /// An alternating path of even length leads here from the root.
    Even,
    /// In the tree, but so far only by a path of odd length.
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
    /// A base has been passed by the present `common_ancestor` if its entry equals `mark`.
    marks: Vec<u64>,
    mark: u64,
    /// The vertices of the last tree grown.
    tree: Vec<Vertex>,
    /// The even vertices whose edges are yet to be followed.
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
        let mut retired = Vec::new();
        let mut avoidable = Vec::new();
        for root in (0..count as Vertex).filter(|&root| root != removed) {
            if matcher.mates[root as usize].is_some() || matcher.augment(root, meter)? {
                continue;
            }
            for vertex in matcher.tree.drain(..) {
                let label = &mut matcher.labels[vertex as usize];
                if *label == Label::Even {
                    avoidable.push(vertex);
                }
                *label = Label::Retired;
                retired.push(vertex);
            }
        }
        // The next search clears them with the last tree, since a barrier may need them.
        matcher.tree.extend(retired);
        Ok((matcher, avoidable))
    }

    /// The base of the outermost blossom that holds `vertex`.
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
        if label == Label::Even {
            self.queue.push_back(vertex);
        }
    }

    /// Climbs from both vertices in turn, until one reaches a base that the other has passed.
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
            self.labels[vertex as usize] = Label::Unseen;
            self.bases[vertex as usize] = vertex;
        }
        self.queue.clear();
        self.label(root, Label::Even);
        let game = self.game;
        while let Some(vertex) = self.queue.pop_front() {
            meter.node(10)?;
            for (_, next) in game.exits(vertex) {
                if Some(next) == self.removed {
                    continue;
                }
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

    /// Exchanges the matched and unmatched edges on the path from `end` to the root.
    fn flip(&mut self, end: Vertex) {
        let mut next = Some(end);
        while let Some(vertex) = next {
            let parent = self.parents[vertex as usize];
            self.mates[vertex as usize] = Some(parent);
            next = self.mates[parent as usize].replace(vertex);
        }
    }

    /// Each matched pair once. The pair of `start` begins with it.
    fn pairs(&self, start: Vertex) -> Vec<[Vertex; 2]> {
        let mut pairs = Vec::new();
        for (vertex, &mate) in (0..).zip(&self.mates) {
            if let Some(mate) = mate
                && (vertex == start || (vertex < mate && mate != start))
            {
                pairs.push([vertex, mate]);
            }
        }
        pairs
    }

    /// The odd vertices of the last tree. If it found no augmenting path, they show that there is none.
    fn barrier(&self) -> Vec<Vertex> {
        let is_odd = |&vertex: &Vertex| self.labels[vertex as usize] == Label::Odd;
        self.tree.iter().copied().filter(is_odd).collect()
    }
}

/// For each vertex, whether moving there from `start` wins: whether the opponent can be left unmatched.
pub(crate) fn winning_destinations(
    game: &Game,
    start: Vertex,
    meter: &mut Meter,
) -> Result<Vec<bool>, Stop> {
    let mut wins = vec![false; game.num_vertices()];
    let (_, avoidable) = Matcher::without(game, start, meter)?;
    for vertex in avoidable {
        wins[vertex as usize] = true;
    }
    Ok(wins)
}

pub(crate) fn solve(game: &Game, start: Vertex, meter: &mut Meter) -> Result<Solved, Stop> {
    let (mut matcher, _) = Matcher::without(game, start, meter)?;
    matcher.removed = None;
    let answer = matcher.augment(start, meter)?;
    if let Some(opening) = matcher.mates[start as usize] {
        // After the opening move the opponent stands on an unmatched vertex; this finds the barrier.
        matcher.removed = Some(start);
        matcher.mates[opening as usize] = None;
        matcher.augment(opening, meter)?;
    }
    Ok(Solved::new(
        answer,
        Some(Argument::Matching {
            matching: matcher.pairs(start),
            barrier: matcher.barrier(),
        }),
    ))
}
