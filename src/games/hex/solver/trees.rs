//! Shannon's switching game, by two spanning trees.
//!
//! **Idea.** Blue wins moving second exactly when some set of vertices with both terminals carries
//! two edge-disjoint spanning trees: when Red cuts one tree, Blue mends it with an edge of the other.
//! Moving first is worth one extra edge between the terminals. So pack as many edges as possible
//! into two forests, and then see whether an edge between the terminals still fits.
//!
//! **Invariant.** The two forests share no edge, and no two forests could hold more of the edges
//! offered so far. A *clump* is a set of vertices that both forests span.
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

/// A search outward from one vertex of a forest, which goes on when it is asked to.
#[derive(Clone)]
struct RootedTree {
    /// For each vertex reached, its edge toward the root.
    upward: Vec<Option<usize>>,
    /// The root comes first.
    reached: Vec<Vertex>,
    /// How many of those have had their edges followed.
    explored: usize,
}

impl RootedTree {
    fn restart(&mut self, root: Vertex) {
        for vertex in self.reached.drain(..) {
            self.upward[vertex as usize] = None;
        }
        self.reached.push(root);
        self.explored = 0;
    }
}

struct Edge {
    /// With Blue's edges contracted.
    ends: [Vertex; 2],
    /// `None` for an extra edge between the terminals.
    made: Option<Move>,
}

impl Edge {
    fn other_end(&self, from: Vertex) -> Vertex {
        let [a, b] = self.ends;
        a ^ b ^ from
    }
}

/// Two forests on the same vertices, numbered 0 and 1.
struct Forests {
    edges: Vec<Edge>,
    /// The forest that each edge is in.
    forest_of: Vec<Option<usize>>,
    /// For each forest, its edges at each vertex.
    around: [Vec<Vec<usize>>; 2],
    /// For each forest, which vertices it joins.
    trees: [UnionFind<Vertex>; 2],
    rooted: [RootedTree; 2],
    /// Sets that both forests span, so that no further edge inside one can be added.
    clumps: UnionFind<Vertex>,
    /// For each edge that the latest search reached, the edge that would take its place.
    displaced_by: Vec<Option<usize>>,
    /// Those edges in the order of the search, each with the forest that it would go to.
    queue: Vec<(usize, usize)>,
}

impl Forests {
    fn new(vertices: usize) -> Self {
        let tree = RootedTree {
            upward: vec![None; vertices],
            reached: Vec::new(),
            explored: 0,
        };
        Self {
            rooted: [tree.clone(), tree],
            edges: Vec::new(),
            forest_of: Vec::new(),
            around: [vec![Vec::new(); vertices], vec![Vec::new(); vertices]],
            trees: [UnionFind::new(vertices), UnionFind::new(vertices)],
            clumps: UnionFind::new(vertices),
            displaced_by: Vec::new(),
            queue: Vec::new(),
        }
    }

    fn move_to(&mut self, edge: usize, forest: usize) {
        let old = self.forest_of[edge].replace(forest);
        for end in self.edges[edge].ends {
            if let Some(old) = old {
                self.around[old][end as usize].retain(|&other| other != edge);
            }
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
        let tree = &mut self.rooted[forest];
        let around = &self.around[forest];
        while tree.upward[vertex as usize].is_none() && vertex != tree.reached[0] {
            let from = tree.reached[tree.explored];
            tree.explored += 1;
            meter.work(10 * around[from as usize].len())?;
            for &edge in &around[from as usize] {
                if tree.upward[from as usize] != Some(edge) {
                    let next = self.edges[edge].other_end(from);
                    tree.upward[next as usize] = Some(edge);
                    tree.reached.push(next);
                }
            }
        }
        Ok(tree.upward[vertex as usize])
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
        self.edges.push(Edge { ends, made });
        self.forest_of.push(None);
        self.displaced_by.push(None);
        for forest in 0..2 {
            if self.trees[forest].union(ends[0], ends[1]) {
                self.move_to(new, forest);
                return Ok(true);
            }
        }
        for tree in &mut self.rooted {
            tree.restart(ends[0]);
        }
        self.make_room(new, meter)
    }

    /// Searches breadth first for a chain of exchanges that lets `new` in. An edge that closes a
    /// cycle in one forest can displace any edge of that cycle, which must then go to the other.
    /// If no chain ends in an edge that fits, all that was reached is one clump.
    fn make_room(&mut self, new: usize, meter: &mut Meter) -> Result<bool, Stop> {
        for (edge, _) in self.queue.drain(..) {
            self.displaced_by[edge] = None;
        }
        self.queue.push((new, 0));
        let mut done = 0;
        while let Some(&(edge, forest)) = self.queue.get(done) {
            done += 1;
            let [a, b] = self.edges[edge].ends;
            if self.trees[forest].union(a, b) {
                self.exchange(edge, forest);
                return Ok(true);
            }
            for mut vertex in [a, b] {
                let path_start = self.queue.len();
                while let Some(up) = self.upward(forest, vertex, meter)?
                    && self.displaced_by[up].is_none()
                {
                    meter.work(20)?;
                    self.displaced_by[up] = Some(edge);
                    self.queue.push((up, 1 - forest));
                    vertex = self.edges[up].other_end(vertex);
                }
                self.queue[path_start..].reverse();
            }
        }
        for &(edge, _) in &self.queue {
            let [a, b] = self.edges[edge].ends;
            self.clumps.union(a, b);
        }
        Ok(false)
    }

    /// Moves `edge` to `forest`, and each earlier edge of its chain into the place that opens.
    fn exchange(&mut self, mut edge: usize, mut forest: usize) {
        self.move_to(edge, forest);
        while let Some(earlier) = self.displaced_by[edge] {
            edge = earlier;
            forest = 1 - forest;
            self.move_to(edge, forest);
        }
    }

    /// For each forest, the moves of those edges whose ends pass `keep`.
    fn listed(&self, keep: impl Fn([Vertex; 2]) -> bool) -> [Vec<Option<Move>>; 2] {
        let mut lists = [Vec::new(), Vec::new()];
        for (edge, &forest) in self.edges.iter().zip(&self.forest_of) {
            if let Some(forest) = forest
                && keep(edge.ends)
            {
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
