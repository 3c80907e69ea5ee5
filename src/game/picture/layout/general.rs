//! Any other graph: in layers from left to right by layout-rs, or on a circle if it is too large for that.

use std::collections::{BTreeSet, VecDeque};
use std::f64::consts::TAU;

use itertools::Itertools;
use kurbo::{BezPath, Point, Vec2};
use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point as Spot;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::{Layout, Node, PILL_HEIGHT, swerve};
use crate::game::{Game, LabelledGame, Vertex};

/// Past these, layers take seconds.
const MOST_LAYERED_VERTICES: usize = 120;
const MOST_LAYERED_EDGES: usize = 160;
const MOST_CROWDING: usize = 3_000_000;
const MOST_PATHS_WALKED: u64 = 100_000;
/// A few edges to t are clearer than marks.
const MOST_EDGES_TO_TARGET: usize = 3;

/// Keeps the points that each edge passes between its ends, and draws nothing.
#[derive(Default)]
struct Waypoints(Vec<Vec<Point>>);

impl RenderBackend for Waypoints {
    fn draw_rect(
        &mut self,
        _: Spot,
        _: Spot,
        _: &StyleAttr,
        _: Option<String>,
        _: Option<ClipHandle>,
    ) {
    }
    fn draw_line(&mut self, _: Spot, _: Spot, _: &StyleAttr, _: Option<String>) {}
    fn draw_circle(&mut self, _: Spot, _: Spot, _: &StyleAttr, _: Option<String>) {}
    fn draw_text(&mut self, _: Spot, _: &str, _: &StyleAttr) {}

    fn draw_arrow(
        &mut self,
        path: &[(Spot, Spot)],
        _: bool,
        _: (bool, bool),
        _: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        let inner = &path[1..path.len() - 1];
        let points = inner.iter().map(|(_, spot)| Point::new(spot.x, spot.y));
        self.0.push(points.collect());
    }

    fn create_clip(&mut self, _: Spot, _: Spot, _: usize) -> ClipHandle {
        0
    }
}

/// The vertices by distance from where play begins, with t last.
pub(super) fn by_distance(game: &Game) -> Vec<Vertex> {
    // With a token, the picture must not change when a player picks another start.
    let first = game.has_terminals().then(|| game.setup().marks[0]);
    let last = super::repeated_terminal(game);
    let mut is_seen = vec![false; game.num_vertices()];
    if let Some(last) = last {
        is_seen[last as usize] = true;
    }
    let mut order = Vec::new();
    for root in first.into_iter().chain(0..game.num_vertices() as Vertex) {
        let mut queue = VecDeque::from([root]);
        while let Some(vertex) = queue.pop_front() {
            if !std::mem::replace(&mut is_seen[vertex as usize], true) {
                order.push(vertex);
                let neighbours: BTreeSet<Vertex> = game.exits(vertex).map(|(_, to)| to).collect();
                queue.extend(neighbours);
            }
        }
    }
    order.into_iter().chain(last).collect()
}

/// The place of each vertex in `order`, which lists them all.
pub(super) fn ranks(order: &[Vertex]) -> Vec<usize> {
    let mut ranks = vec![0; order.len()];
    for (rank, &vertex) in order.iter().enumerate() {
        ranks[vertex as usize] = rank;
    }
    ranks
}

/// Each pair of distinct neighbours once, with the lower rank first.
pub(super) fn forward_pairs(game: &Game, ranks: &[usize]) -> BTreeSet<[Vertex; 2]> {
    let forward = |[a, b]: [Vertex; 2]| {
        let is_forward = ranks[a as usize] < ranks[b as usize];
        if is_forward { [a, b] } else { [b, a] }
    };
    game.edges().filter(|[a, b]| a != b).map(forward).collect()
}

/// Puts a stand-in for t above the vertex. Edges run from left to right, so the room is there.
pub(super) fn add_stand_in(layout: &mut Layout, vertex: Vertex) {
    let above = layout.nodes[vertex as usize].centre - (0.0, PILL_HEIGHT);
    layout.stand_ins.insert(vertex, above);
}

/// What decides the time that layout-rs takes.
struct Survey {
    /// For each vertex, the longest path to it.
    layers: Vec<usize>,
    /// The most paths that end at one vertex.
    paths: u64,
    /// The cube of each layer's width, summed. An edge widens each layer that it passes.
    crowding: usize,
}

impl Survey {
    fn of(vertices: usize, pairs: &[[Vertex; 2]]) -> Self {
        let graph = crate::game::graph(vertices, pairs.iter().copied());
        let (mut layers, mut paths) = (vec![0; vertices], vec![1u64; vertices]);
        for from in petgraph::algo::toposort(&graph, None).expect("the pairs all run forward") {
            for to in graph.neighbors(from) {
                layers[to.index()] = layers[to.index()].max(layers[from.index()] + 1);
                paths[to.index()] = paths[to.index()].saturating_add(paths[from.index()]);
            }
        }
        let passed = pairs
            .iter()
            .flat_map(|&[a, b]| layers[a as usize] + 1..layers[b as usize]);
        let widths = passed.chain(layers.iter().copied()).counts();
        let crowding = widths
            .into_values()
            .map(|width| width.saturating_pow(3))
            .fold(0, usize::saturating_add);
        Self {
            layers,
            paths: paths.into_iter().max().unwrap_or(0),
            crowding,
        }
    }
}

/// In layers, or on a circle in this order if layers would take too long. `pairs` all run forward in
/// some order of the vertices, so layout-rs turns none round.
pub(super) fn place(layout: &mut Layout, order: &[Vertex], mut pairs: Vec<[Vertex; 2]>) {
    if order.is_empty() || order.len() > MOST_LAYERED_VERTICES || pairs.len() > MOST_LAYERED_EDGES {
        return on_circle(layout, order);
    }
    let Survey {
        layers,
        paths,
        crowding,
    } = Survey::of(order.len(), &pairs);
    if crowding > MOST_CROWDING {
        return on_circle(layout, order);
    }
    if paths > MOST_PATHS_WALKED {
        // layout-rs walks every path onward from each new edge. In this order there is none yet.
        pairs.sort_by_key(|pair| layers[pair[0] as usize]);
    }
    in_layers(layout, &pairs);
}

fn in_layers(layout: &mut Layout, pairs: &[[Vertex; 2]]) {
    let mut graph = VisualGraph::new(Orientation::LeftToRight);
    // Its check for cycles walks every path, of which there can be exponentially many.
    graph.dag.set_validate(false);
    let element = |node: &Node| {
        let size = Spot::new(node.pill().width() - 10.0, PILL_HEIGHT - 16.0);
        graph.add_node(Element::create(
            ShapeKind::new_circle(""),
            StyleAttr::simple(),
            Orientation::LeftToRight,
            size,
        ))
    };
    let handles: Vec<_> = layout.nodes.iter().map(element).collect();
    for &[a, b] in pairs {
        graph.add_edge(Arrow::default(), handles[a as usize], handles[b as usize]);
    }
    let mut waypoints = Waypoints::default();
    graph.do_it(false, false, false, &mut waypoints);
    for (node, handle) in layout.nodes.iter_mut().zip(handles) {
        let centre = graph.pos(handle).center();
        node.centre = Point::new(centre.x, centre.y);
    }
    for (&pair, points) in pairs.iter().zip(waypoints.0) {
        if !points.is_empty() {
            let [from, to] = pair.map(|end| layout.nodes[end as usize].centre);
            layout.ways.insert(pair, curve_through(from, &points, to));
        }
    }
}

/// A curve that is level at each of `points`, of which there is at least one.
fn curve_through(from: Point, points: &[Point], to: Point) -> BezPath {
    let (first, last) = (points[0], points[points.len() - 1]);
    let mut way = BezPath::new();
    way.move_to(from);
    way.quad_to(Point::new(from.x.midpoint(first.x), first.y), first);
    for &point in &points[1..] {
        swerve(&mut way, point, Vec2::new(1.0, 0.0));
    }
    way.quad_to(Point::new(last.x.midpoint(to.x), last.y), to);
    way
}

fn on_circle(layout: &mut Layout, order: &[Vertex]) {
    let pitch = layout
        .nodes
        .iter()
        .map(|node| node.pill().width() + 30.0)
        .fold(0.0, f64::max);
    let radius = pitch * order.len() as f64 / TAU;
    for (index, &vertex) in order.iter().enumerate() {
        let angle = TAU * (0.5 + index as f64 / order.len() as f64);
        layout.nodes[vertex as usize].centre = (radius * Vec2::from_angle(angle)).to_point();
    }
}

/// If t has many edges, removes all but one, and returns the vertices that lost theirs.
fn detach_target(
    pairs: &mut BTreeSet<[Vertex; 2]>,
    target: Vertex,
    ranks: &[usize],
) -> Vec<Vertex> {
    let into_target = pairs.iter().filter(|pair| pair[1] == target);
    let mut neighbours = into_target.map(|pair| pair[0]).collect_vec();
    if neighbours.len() <= MOST_EDGES_TO_TARGET {
        return Vec::new();
    }
    // The farthest keeps its edge, so that t stays in the picture.
    neighbours.sort_by_key(|&vertex| ranks[vertex as usize]);
    neighbours.pop();
    for &vertex in &neighbours {
        pairs.remove(&[vertex, target]);
    }
    neighbours
}

pub(super) fn layout(labelled: &LabelledGame) -> Layout {
    let (game, order) = (&labelled.game, by_distance(&labelled.game));
    let nodes = (0..game.num_vertices() as Vertex)
        .map(|vertex| Node::new(Point::ZERO, &labelled.vertex_name(vertex)));
    let mut layout = Layout {
        nodes: nodes.collect(),
        ..Layout::default()
    };
    let ranks = ranks(&order);
    let mut pairs = forward_pairs(game, &ranks);
    let marked = match super::repeated_terminal(game) {
        Some(target) if !game.moves_are_edges() => detach_target(&mut pairs, target, &ranks),
        _ => Vec::new(),
    };
    let is_dense = pairs.len() > 2 * order.len() && order.len() <= 20;
    if is_dense {
        on_circle(&mut layout, &order);
    } else {
        place(&mut layout, &order, Vec::from_iter(pairs));
    }
    for vertex in marked {
        add_stand_in(&mut layout, vertex);
    }
    layout
}
