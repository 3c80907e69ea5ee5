//! Shannon's switching game, by two spanning trees.
//!
//! **Idea.** Blue wins moving second exactly when some set of vertices with both terminals carries
//! two edge-disjoint spanning trees: when Red cuts one tree, Blue mends it with an edge of the other.
//! Moving first is worth one extra edge between the terminals. So pack as many edges as possible
//! into two forests, and then see whether an edge between the terminals still fits.
//!
//! **Invariant.** The two forests share no edge, and no two forests could hold more of the edges
//! offered so far. A *clump* is a set of vertices that both forests span. It counts as one vertex,
//! its *leader*, so that no search walks through it.
//!
//! **Source.** Lehman, "A solution of the Shannon switching game" (1964). The forests are grown by
//! matroid union, with the search for an augmenting sequence of Roskind and Tarjan, "A note on
//! finding minimum-cost edge-disjoint spanning trees" (1985).

use petgraph::unionfind::UnionFind;

use crate::base::budget::{Meter, Stop};
use crate::game::search::Solved;
use crate::game::{Game, Move, Player, Position, Vertex};
use crate::games::hex::Connection;
use crate::games::hex::proof_data::Argument;

/// An edge, by its place among those that were offered and found no clump.
type EdgeId = u32;

struct Edge {
    /// With Blue's edges contracted.
    ends: [Vertex; 2],
    /// `None` for an extra edge between the terminals.
    made: Option<Move>,
    forest: Option<usize>,
    /// If the present search has reached it, the edge that would take its place.
    displaced_by: Option<EdgeId>,
}

/// One forest, with each clump shrunk to its leader, and each tree hanging from a root.
struct Forest {
    /// For each leader, the edge toward its root, and that edge's upper end.
    upward: Vec<Option<(EdgeId, Vertex)>>,
    /// Which vertices it joins.
    trees: UnionFind<Vertex>,
    /// For each leader, the number of the last search that reached it. What a search reaches is one subtree.
    reached_in: Vec<u32>,
    /// The highest leader of that subtree.
    top: Vertex,
}

/// Two forests on the same vertices, numbered 0 and 1.
struct Forests {
    edges: Vec<Edge>,
    forests: [Forest; 2],
    /// Sets that both forests span, so that no further edge inside one can be added.
    clumps: UnionFind<Vertex>,
    searches: u32,
    /// The edges that the present search has reached, in order, each with the forest that it would go to.
    queue: Vec<(EdgeId, usize)>,
    /// For each leader, the number of the last climb that passed it, and how many steps that had taken.
    passed: Vec<(u64, usize)>,
    climbs: u64,
}

impl Forests {
    fn new(vertices: usize) -> Self {
        Self {
            edges: Vec::new(),
            forests: [(); 2].map(|()| Forest {
                upward: vec![None; vertices],
                trees: UnionFind::new(vertices),
                reached_in: vec![0; vertices],
                top: 0,
            }),
            clumps: UnionFind::new(vertices),
            searches: 0,
            queue: Vec::new(),
            passed: vec![(0, 0); vertices],
            climbs: 0,
        }
    }

    fn leaders(&mut self, edge: EdgeId) -> [Vertex; 2] {
        self.edges[edge as usize]
            .ends
            .map(|end| self.clumps.find_mut(end))
    }

    /// The edge from a leader toward its root, and the leader that it leads to.
    fn parent(&mut self, forest: usize, leader: Vertex) -> Option<(EdgeId, Vertex)> {
        let (edge, above) = self.forests[forest].upward[leader as usize]?;
        Some((edge, self.clumps.find_mut(above)))
    }

    /// Joins two trees by the edge. The end that is nearer to its root becomes a root first.
    fn link(&mut self, edge: EdgeId, forest: usize, meter: &mut Meter) -> Result<(), Stop> {
        let ends = self.leaders(edge);
        let (mut climbers, mut lower) = (ends, 0);
        while let Some((_, above)) = self.parent(forest, climbers[lower]) {
            meter.work(10)?;
            climbers[lower] = above;
            lower = 1 - lower;
        }
        let mut turned = Some((edge, ends[lower]));
        let mut previous = ends[1 - lower];
        while let Some((edge, leader)) = turned {
            turned = self.parent(forest, leader);
            self.forests[forest].upward[leader as usize] = Some((edge, previous));
            previous = leader;
        }
        self.edges[edge as usize].forest = Some(forest);
        Ok(())
    }

    fn cut(&mut self, edge: EdgeId) {
        let Some(forest) = self.edges[edge as usize].forest.take() else {
            return;
        };
        for leader in self.leaders(edge) {
            self.forests[forest].upward[leader as usize].take_if(|(up, _)| *up == edge);
        }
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
        let new = self.edges.len() as EdgeId;
        self.edges.push(Edge {
            ends,
            made,
            forest: None,
            displaced_by: None,
        });
        for forest in 0..2 {
            if self.forests[forest].trees.union(ends[0], ends[1]) {
                self.link(new, forest, meter)?;
                return Ok(true);
            }
        }
        self.make_room(new, meter)
    }

    /// Searches breadth first for a chain of exchanges that lets `new` in. An edge that closes a
    /// cycle in one forest can displace any edge of that cycle, which must then go to the other.
    /// If no chain ends in an edge that fits, all that was reached is one clump.
    fn make_room(&mut self, new: EdgeId, meter: &mut Meter) -> Result<bool, Stop> {
        for (edge, _) in self.queue.drain(..) {
            self.edges[edge as usize].displaced_by = None;
        }
        self.searches += 1;
        let [first, _] = self.leaders(new);
        for forest in &mut self.forests {
            forest.reached_in[first as usize] = self.searches;
            forest.top = first;
        }
        self.queue.push((new, 0));
        let mut done = 0;
        while let Some(&(edge, forest)) = self.queue.get(done) {
            done += 1;
            for end in self.leaders(edge) {
                for displaced in self.reach(forest, end, meter)? {
                    self.edges[displaced as usize].displaced_by = Some(edge);
                    self.queue.push((displaced, 1 - forest));
                    let [a, b] = self.edges[displaced as usize].ends;
                    if self.forests[1 - forest].trees.union(a, b) {
                        self.exchange(displaced, 1 - forest, meter)?;
                        return Ok(true);
                    }
                }
            }
        }
        self.shrink_reached();
        Ok(false)
    }

    /// Extends the reached subtree to `leader`, which is in the same tree. Returns the new edges, going outward.
    ///
    /// The depths are unknown, so the subtree's top and the leader climb in step until their ways meet.
    fn reach(
        &mut self,
        forest: usize,
        leader: Vertex,
        meter: &mut Meter,
    ) -> Result<Vec<EdgeId>, Stop> {
        let search = self.searches;
        let is_reached = |forest: &Forest, at: Vertex| forest.reached_in[at as usize] == search;
        if is_reached(&self.forests[forest], leader) {
            return Ok(Vec::new());
        }
        let mut climbers = [leader, self.forests[forest].top];
        let mut ways = [Vec::new(), Vec::new()];
        self.climbs += 1;
        for climber in climbers {
            self.passed[climber as usize] = (self.climbs, 0);
        }
        for who in [0, 1].into_iter().cycle() {
            meter.work(10)?;
            let Some((edge, above)) = self.parent(forest, climbers[who]) else {
                continue;
            };
            ways[who].push(edge);
            climbers[who] = above;
            let (climb, steps) = std::mem::replace(
                &mut self.passed[above as usize],
                (self.climbs, ways[who].len()),
            );
            if is_reached(&self.forests[forest], above) {
                ways[1].clear();
                break;
            } else if climb == self.climbs {
                ways[1 - who].truncate(steps);
                self.forests[forest].top = above;
                break;
            }
        }
        let [from_leader, mut outward] = ways;
        outward.extend(from_leader.into_iter().rev());
        for &edge in &outward {
            for end in self.leaders(edge) {
                self.forests[forest].reached_in[end as usize] = search;
            }
        }
        Ok(outward)
    }

    /// Moves `last` to `forest`, and each earlier edge of its chain into the place that opens.
    fn exchange(&mut self, last: EdgeId, forest: usize, meter: &mut Meter) -> Result<(), Stop> {
        let earlier = |&edge: &EdgeId| self.edges[edge as usize].displaced_by;
        let chain: Vec<EdgeId> = std::iter::successors(Some(last), earlier).collect();
        for &edge in &chain {
            self.cut(edge);
        }
        for (place, &edge) in chain.iter().enumerate() {
            self.link(edge, (forest + place) % 2, meter)?;
        }
        Ok(())
    }

    /// Makes one clump of all that a failed search has reached. The edges inside it never move again.
    fn shrink_reached(&mut self) {
        for &(edge, _) in &self.queue {
            let [a, b] = self.edges[edge as usize].ends;
            self.clumps.union(a, b);
        }
        for forest in &mut self.forests {
            let leader = self.clumps.find_mut(forest.top);
            forest.upward[leader as usize] = forest.upward[forest.top as usize];
        }
    }

    /// For each forest, the moves of those edges whose ends pass `keep`.
    fn listed(&self, keep: impl Fn([Vertex; 2]) -> bool) -> [Vec<Option<Move>>; 2] {
        let mut lists = [Vec::new(), Vec::new()];
        for edge in self.edges.iter().filter(|edge| keep(edge.ends)) {
            if let Some(forest) = edge.forest {
                lists[forest].push(edge.made);
            }
        }
        lists
    }
}

pub(crate) fn solve(game: &Game, hex: &Connection, meter: &mut Meter) -> Result<Solved, Stop> {
    let count = game.num_vertices();
    meter.budget().afford(128 * count)?;
    let mut blue = UnionFind::new(count);
    for &edge in &hex.blue {
        let [a, b] = game.edge(edge);
        blue.union(a, b);
    }
    let places = blue.into_labeling();
    let contracted = |ends: [Vertex; 2]| ends.map(|end| places[end as usize]);
    let mut forests = Forests::new(count);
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
