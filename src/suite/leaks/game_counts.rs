//! The features of a game of any kind. None depends on how its vertices are numbered.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::portrait::{Few, Likeness, Portrait, Topic, fingerprint, multiset};
use crate::game::{Game, Setup};

/// A vertex with more neighbours than this is not classed by all their degrees.
const MOST_NEIGHBOURS: usize = 4;

/// The game's graph. Each set of a hypergraph is a further node, which is joined to each of its members.
struct Nodes {
    exits: Vec<Vec<usize>>,
    /// Empty lists if the graph is undirected.
    entries: Vec<Vec<usize>>,
    is_directed: bool,
    num_vertices: usize,
}

/// What a node is, and how many edges it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Class<N> {
    is_set: bool,
    exits: N,
    entries: N,
}

impl Nodes {
    fn of(game: &Game) -> Self {
        let (num_vertices, is_directed) = (game.num_vertices(), game.is_directed());
        let mut exits = vec![Vec::new(); num_vertices + game.sets().len()];
        let mut entries = exits.clone();
        for [from, to] in game.edges().map(|ends| ends.map(|end| end as usize)) {
            exits[from].push(to);
            let backward = if is_directed {
                &mut entries
            } else {
                &mut exits
            };
            backward[to].push(from);
        }
        for (node, set) in (num_vertices..).zip(game.sets()) {
            for &member in set {
                exits[node].push(member as usize);
                exits[member as usize].push(node);
            }
        }
        Self {
            exits,
            entries,
            is_directed,
            num_vertices,
        }
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.exits.len()
    }

    fn class<N>(&self, node: usize, number: impl Fn(usize) -> N) -> Class<N> {
        Class {
            is_set: node >= self.num_vertices,
            exits: number(self.exits[node].len()),
            entries: number(self.entries[node].len()),
        }
    }

    fn plural(&self, class: &Class<impl std::fmt::Display>) -> String {
        let Class { exits, entries, .. } = class;
        match (class.is_set, self.is_directed) {
            (true, _) => format!("sets of size {exits}"),
            (_, true) => format!("vertices of in-degree {entries} and out-degree {exits}"),
            _ => format!("vertices of degree {exits}"),
        }
    }
}

pub(super) fn of_game(game: &Game, portrait: &mut Portrait) {
    let nodes = Nodes::of(game);
    of_sizes(game, portrait);
    of_degrees(game, &nodes, portrait);
    of_neighbourhoods(&nodes, portrait);
    // A board with no graph would look like every other.
    if game.num_edges() + game.sets().len() > 0 {
        let graph = graph_fingerprint(game, &nodes);
        portrait.fingerprints.insert(Likeness::Graph, graph);
    }
}

fn of_sizes(game: &Game, portrait: &mut Portrait) {
    let (topic, vertices, edges) = (Topic::Sizes, game.num_vertices(), game.num_edges());
    portrait.count(topic, "vertices", vertices);
    portrait.count(topic, "edges", edges);
    portrait.count(topic, "sets", game.sets().len());
    let density = 100 * (edges + game.sets().len()) / vertices.max(1);
    portrait.count(topic, "edges or sets for 100 vertices", density);
    let loops = game.edges().filter(|[from, to]| from == to).count();
    portrait.count(topic, "loops", loops);
    for (colour, stones) in Setup::COLOURS.iter().zip(&game.setup().stones) {
        portrait.count(topic, &format!("{colour} stones"), stones.len());
    }
    let is_first = game.to_move().is_first();
    portrait.state(topic, "the first player is to move", is_first);
    portrait.state(topic, format!("the game is {}", game.about().name), true);
}

fn of_degrees(game: &Game, nodes: &Nodes, portrait: &mut Portrait) {
    let topic = Topic::Degrees;
    let degree = |node: usize| nodes.exits[node].len() + nodes.entries[node].len();
    let degrees = || (0..nodes.num_vertices).map(degree);
    let odd = degrees().filter(|degree| degree % 2 == 1).count();
    portrait.count(topic, "vertices of odd degree", odd);
    let highest = degrees().max().unwrap_or(0) as u64;
    portrait.measure(topic, "the highest degree of a vertex", highest);
    let marks = game.about().marks.iter().zip(&game.setup().marks);
    for (name, &mark) in marks {
        let words = format!("the degree of the {name}");
        portrait.measure(topic, words, degree(mark as usize) as u64);
    }
    let classes = nodes.all().map(|node| nodes.class(node, |count| count));
    portrait.histogram(topic, classes, |class| nodes.plural(class));
}

fn of_neighbourhoods(nodes: &Nodes, portrait: &mut Portrait) {
    let topic = Topic::Neighbourhoods;
    let classes = Vec::from_iter(nodes.all().map(|node| nodes.class(node, Few::of)));
    let names = nodes.all().map(fingerprint).collect_vec();
    for (side, lists) in [("", &nodes.exits), ("incoming ", &nodes.entries)] {
        let neighbours = |node: usize| multiset(lists[node].iter().map(|&other| names[other]));
        let joined = nodes.all().filter(|&node| !lists[node].is_empty());
        let distinct = FxHashSet::from_iter(joined.map(|node| (classes[node], neighbours(node))));
        let named = |class: &_| format!("distinct {side}neighbourhoods of {}", nodes.plural(class));
        portrait.histogram(topic, distinct.into_iter().map(|(class, _)| class), named);
    }

    let classes = &classes;
    let steps = nodes.all().flat_map(|from| {
        let ends = move |&to: &usize| [classes[from], classes[to]];
        nodes.exits[from].iter().map(ends)
    });
    portrait.histogram(topic, steps, |[from, to]| {
        format!("steps from {} to {}", nodes.plural(from), nodes.plural(to))
    });

    let surroundings = |node: usize| {
        let around = nodes.exits[node].iter().map(|&next| classes[next].exits);
        (classes[node], around.sorted().collect_vec())
    };
    let is_small = |&node: &usize| (1..=MOST_NEIGHBOURS).contains(&nodes.exits[node].len());
    let small = nodes.all().filter(is_small).map(surroundings);
    portrait.histogram(topic, small, |(class, around)| {
        let (plural, degrees) = (nodes.plural(class), around.iter().join(", "));
        format!("{plural} that lead on to the degrees {degrees}")
    });
}

/// Colours each node by its neighbours, a few times over.
fn graph_fingerprint(game: &Game, nodes: &Nodes) -> u64 {
    const ROUNDS: usize = 3;
    let first_colour = |node| fingerprint(nodes.class(node, |count| count));
    let mut colours = nodes.all().map(first_colour).collect_vec();
    if !game.moves_are_edges() {
        for (owner, stone) in game.setup().each_stone() {
            let colour = &mut colours[stone as usize];
            *colour = fingerprint((*colour, owner.index()));
        }
    }
    for _ in 0..ROUNDS {
        let around = |list: &[usize]| multiset(list.iter().map(|&other| colours[other]));
        let refined = |node: usize| {
            let (ahead, behind) = (around(&nodes.exits[node]), around(&nodes.entries[node]));
            fingerprint([colours[node], ahead, behind])
        };
        colours = nodes.all().map(refined).collect();
    }
    multiset(colours)
}
