//! A game's layout and its overlay, as a picture.

use kurbo::{Point, Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::badges::Badges;
use super::layout::{Frame, Layout, Node, Outline, Part, STAND_IN_RADIUS};
use super::overlay::{Overlay, edge_id, player_class, vertex_id};
use super::route::{Route, routes};
use super::sets;
use super::shapes::colour::*;
use super::shapes::{FONT, Figure, Group, Key, SMALL_FONT, Sample, Shape};
use crate::game::picture::layout::corner;
use crate::game::{LabelledGame, Move, Player, Position, Vertex};

pub(crate) fn body(figure: Figure, owner: Option<Player>) -> Shape {
    match owner {
        None => figure.filled("body", PAPER).outlined(INK, 1.2),
        Some(Player::First) => figure.filled("body", BLUE).outlined(DARK_BLUE, 1.2),
        Some(Player::Second) => figure.filled("body", PALE_RED).outlined(RED, 2.2),
    }
}

fn line(figure: Figure, owner: Option<Player>) -> Shape {
    match owner {
        None => figure.stroked("line", LINE, 1.2),
        Some(Player::First) => figure.stroked("line", BLUE, 3.2),
        Some(Player::Second) => figure.stroked("line", RED, 2.6).dashed(Some([6.0, 3.5])),
    }
}

fn highlight(figure: Figure, set: usize) -> Shape {
    figure
        .stroked("halo", [PALE_GREEN, YELLOW][set], 9.0)
        .dashed((set == 1).then_some([2.5, 2.5]))
}

fn token(round: Rect) -> Shape {
    let radius = round.height() / 2.0 + 4.5;
    let ring = round.inflate(4.5, 4.5).to_rounded_rect(radius);
    Figure::Box(ring).stroked("ring", INK, 2.2)
}

fn stand_in(at: Point) -> Vec<Shape> {
    let label = Shape {
        class: "mark-label",
        ..Shape::label(at, "t", SMALL_FONT, PAPER)
    };
    vec![
        Figure::disc(at, STAND_IN_RADIUS).filled("mark", BLUE),
        label,
    ]
}

/// A tick or a cross, drawn rather than typed so that no font need have it.
pub(crate) fn verdict(at: Point, wins: bool) -> Vec<Shape> {
    let stroke = |offsets: &[(f64, f64)], class, colour| {
        let points: Vec<Point> = offsets.iter().map(|&by| at + Vec2::from(by)).collect();
        Figure::line(&points).stroked(class, colour, 1.7)
    };
    if wins {
        let disc = Figure::disc(at, 7.5).filled("win disc", GREEN);
        let tick = [(-3.8, 0.2), (-1.1, 3.0), (3.8, -2.8)];
        vec![disc, stroke(&tick, "win sign", PAPER)]
    } else {
        let disc = Figure::disc(at, 6.5).filled("loss disc", PAPER);
        let cross = [
            (-2.6, -2.6),
            (2.6, 2.6),
            (0.0, 0.0),
            (2.6, -2.6),
            (-2.6, 2.6),
        ];
        vec![disc.outlined(FAINT, 1.0), stroke(&cross, "loss sign", LINE)]
    }
}

/// The key's entries for the verdicts that an overlay shows.
pub(super) fn verdict_key(position: &Position, overlay: &Overlay) -> Key {
    let mover = position.game().about().player_in_prose(position.to_move());
    let mut key: Vec<(Sample, String)> = Vec::new();
    for (wins, verb) in [(true, "wins"), (false, "loses")] {
        if overlay.verdicts.iter().any(|verdict| verdict.1 == wins) {
            let sample = move |at| verdict(at, wins);
            key.push((Box::new(sample), format!("{verb} for {mover}")));
        }
    }
    key
}

fn panel(rect: Rect) -> Shape {
    Figure::Box(rect.to_rounded_rect(8.0))
        .filled("body", PANEL)
        .outlined(FAINT, 1.0)
}

fn frame(frame: &Frame) -> Group {
    let mut shapes = vec![panel(frame.rect)];
    if !frame.title.is_empty() {
        shapes.push(Shape::caption(frame.title_at, &frame.title, FONT));
    }
    Group {
        classes: vec!["frame".to_owned(), frame.part.class()],
        ..shapes.into()
    }
}

struct Scene<'a> {
    labelled: &'a LabelledGame,
    layout: &'a Layout,
    overlay: &'a Overlay,
    position: Position<'a>,
    /// The vertices that are out of play, though nobody has played them.
    spent: FxHashSet<Vertex>,
    /// Where a token uses up vertices, who took it along each edge.
    trail: FxHashMap<u32, Player>,
}

impl Scene<'_> {
    fn on_edges(&self) -> bool {
        self.labelled.game.moves_are_edges()
    }

    fn shows(&self, vertex: Vertex) -> bool {
        self.overlay.shows(self.layout.nodes[vertex as usize].part)
    }

    fn shows_edge(&self, edge: u32) -> bool {
        let ends = self.labelled.game.edge(edge);
        let is_unseen = |end| matches!(self.layout.nodes[end as usize].outline, Outline::Unseen);
        ends.into_iter().any(|end| self.shows(end)) && !ends.into_iter().any(is_unseen)
    }

    fn is_marked(&self, vertex: Vertex) -> bool {
        self.labelled.game.setup().marks.contains(&vertex)
    }

    fn vertex_owner(&self, vertex: Vertex) -> Option<Player> {
        if self.is_marked(vertex) {
            return self.labelled.game.has_stones().then_some(Player::BLUE);
        }
        if self.on_edges() {
            None
        } else {
            self.position.owner(vertex)
        }
    }

    fn vertex(&self, vertex: Vertex, node: &Node) -> Group {
        let owner = self.vertex_owner(vertex);
        let is_spent = self.spent.contains(&vertex);
        let mut ink = if owner == Some(Player::BLUE) {
            PAPER
        } else {
            INK
        };
        let mut classes = vec!["vertex".to_owned()];
        let outline = match &node.outline {
            Outline::Pill if is_spent => Figure::Box(node.pill())
                .filled("body", FAINT)
                .outlined(INK, 1.2),
            Outline::Pill | Outline::Joint | Outline::Unseen => {
                body(Figure::Box(node.pill()), owner)
            }
            Outline::Hexagon => body(
                Figure::polygon(&[0, 1, 2, 3, 4, 5].map(|at| corner(node.centre, at))),
                owner,
            ),
            Outline::Side(points) => {
                (ink, classes) = (BLUE, vec!["side".to_owned()]);
                Figure::line(points).stroked("band", BLUE, 14.0)
            }
        };
        let mut shapes = Vec::from_iter((!node.is_boxed_in()).then_some(outline));
        if !node.label.is_empty() {
            shapes.push(Shape::label(node.centre, &node.label, FONT, ink));
        }
        if self.labelled.game.has_token() {
            if self.is_marked(vertex) {
                classes.push("start".to_owned());
            }
            if self.overlay.is_live || self.position.token() == vertex {
                shapes.push(token(node.pill().rect()));
            }
        }
        classes.extend(owner.map(|owner| player_class(owner).to_owned()));
        classes.extend(node.part.map(Part::class));
        Group {
            id: vertex_id(vertex),
            classes,
            tooltip: self.labelled.vertex_name(vertex),
            shapes,
        }
    }

    fn edge(&self, edge: u32, route: &Route, set: Option<usize>) -> Group {
        let owner = if self.on_edges() {
            self.position.owner(edge)
        } else {
            self.trail.get(&edge).copied()
        };
        let path = || Figure::Path(route.line.clone());
        let mut shapes = Vec::new();
        // A live picture has every highlight ready, for the page to show.
        if let Some(set) = set.or(self.overlay.is_live.then_some(0)) {
            shapes.push(highlight(path(), set));
        }
        let line = line(path(), owner);
        let stroke = line.stroke;
        shapes.push(line);
        if let (Some((colour, _)), Some(head)) = (stroke, route.head) {
            shapes.push(Figure::polygon(&head).filled("head", colour));
        }
        // A wire belongs to its clause.
        let ends = self.labelled.game.edge(edge);
        let part = match ends.map(|end| self.layout.nodes[end as usize].part) {
            [Some(clause @ Part::Clause(_)), Some(Part::Variable(_))]
            | [Some(Part::Variable(_)), Some(clause @ Part::Clause(_))] => Some(clause),
            [a, b] => a.filter(|_| a == b),
        };
        let mut classes = vec!["edge".to_owned()];
        classes.extend(owner.map(|owner| player_class(owner).to_owned()));
        classes.extend(part.map(Part::class));
        let tooltip = if self.on_edges() {
            self.labelled.move_name(edge)
        } else {
            String::new()
        };
        Group {
            id: edge_id(edge),
            classes,
            tooltip,
            shapes,
        }
    }

    fn hint(&self, made: Move, verdicts: &[bool], routes: &[Route], badges: &Badges) -> Group {
        let (id, at) = if self.on_edges() {
            (edge_id(made), badges.of_edge(&routes[made as usize]))
        } else {
            let node = &self.layout.nodes[made as usize];
            (vertex_id(made), badges.of_vertex(node))
        };
        let shapes = verdicts
            .iter()
            .flat_map(|&wins| verdict(at, wins))
            .collect();
        Group {
            id,
            classes: vec!["hint".to_owned()],
            shapes,
            ..Group::default()
        }
    }

    fn edges(&self, routes: &[Route]) -> Vec<Group> {
        let mut sets: FxHashMap<u32, usize> = FxHashMap::default();
        for (set, (_, edges)) in self.overlay.edge_sets.iter().enumerate() {
            sets.extend(edges.iter().map(|&edge| (edge, set)));
        }
        let group = |(edge, route): (u32, &Route)| self.edge(edge, route, sets.get(&edge).copied());
        let shown = (0..).zip(routes).filter(|&(edge, _)| self.shows_edge(edge));
        shown.map(group).collect()
    }

    fn stand_ins(&self) -> Vec<Group> {
        let shown = (self.layout.stand_ins.iter()).filter(|&(&vertex, _)| self.shows(vertex));
        let mut places = Vec::from_iter(shown.map(|(_, &at)| at));
        places.sort_by(|a, b| {
            let order = (a.x, a.y).partial_cmp(&(b.x, b.y));
            order.expect("places are finite")
        });
        places.dedup();
        places.into_iter().map(|at| stand_in(at).into()).collect()
    }

    fn vertices(&self) -> Vec<Group> {
        let mut vertices: Vec<(Vertex, &Node)> = (0..).zip(&self.layout.nodes).collect();
        vertices.retain(|&(vertex, _)| self.shows(vertex));
        // The cells of a board cover the inner half of its sides, and a stone's outline covers
        // those of its neighbours.
        vertices.sort_by_key(|&(vertex, node)| {
            let is_side = matches!(node.outline, Outline::Side(_));
            (!is_side, self.vertex_owner(vertex).is_some())
        });
        let group = |(vertex, node): (Vertex, &Node)| self.vertex(vertex, node);
        vertices.into_iter().map(group).collect()
    }

    fn hints(&self, routes: &[Route]) -> Vec<Group> {
        if !self.overlay.is_live && self.overlay.verdicts.is_empty() {
            return Vec::new();
        }
        let (mut hints, badges) = (Vec::new(), Badges::among(routes));
        if self.overlay.is_live {
            let moves = 0..self.labelled.game.move_limit() as Move;
            for made in moves.filter(|&made| self.position.is_free(made)) {
                hints.push(self.hint(made, &[true, false], routes, &badges));
            }
        }
        for &(made, wins) in &self.overlay.verdicts {
            hints.push(self.hint(made, &[wins], routes, &badges));
        }
        hints
    }

    /// Everything in the picture, from back to front.
    fn groups(&self) -> Vec<Group> {
        let layout = self.layout;
        let frames = (layout.frames.iter()).filter(|it| self.overlay.shows(Some(it.part)));
        let mut groups: Vec<Group> = frames.map(frame).collect();
        for points in &layout.red_sides {
            let band = Figure::line(points).stroked("red band", PALE_RED, 14.0);
            groups.push(vec![band].into());
        }
        // On a board of hexagons, neighbours touch and need no lines.
        let routes = if layout.red_sides.is_empty() {
            routes(&self.labelled.game, layout)
        } else {
            Vec::new()
        };
        groups.extend(self.edges(&routes));
        groups.extend(self.stand_ins());
        if self.labelled.game.has_sets() {
            let [lines, dots] = sets::groups(layout, &self.position);
            groups.extend([lines, self.vertices(), dots].into_iter().flatten());
        } else {
            groups.extend(self.vertices());
        }
        groups.extend(self.hints(&routes));
        if let Some((gadget, layout)) = layout.opened.as_deref() {
            let (opened, _) = drawn(gadget, layout, &Overlay::default());
            groups.extend(opened.into_iter().map(|group| group.shapes.into()));
        }
        groups
    }

    fn key(&self) -> Key {
        let (game, on_edges) = (&self.labelled.game, self.on_edges());
        let has_moves = !self.overlay.moves.is_empty();
        let stretch = |at: Point| Figure::line(&[at - (15.0, 0.0), at + (15.0, 0.0)]);
        let mut key: Vec<(Sample, String)> = Vec::new();
        if game.has_sets() {
            key.push(sets::key());
        }
        if !self.layout.stand_ins.is_empty() {
            key.push((Box::new(stand_in), "the terminal t, repeated".to_owned()));
        }
        let is_crossing = |frame: &Frame| matches!(frame.part, Part::Crossing(_));
        if self.overlay.only.is_none() && self.layout.frames.iter().any(is_crossing) {
            let sample = |at| vec![panel(Rect::from_center_size(at, (26.0, 18.0)))];
            let text = match self.layout.opened {
                Some(_) => "a crossing of two wires, like the opened one",
                None => "a box of dots alone lets two wires cross",
            };
            key.push((Box::new(sample), text.to_owned()));
        }
        if game.has_token() && self.shows(self.position.token()) {
            let sample = |at| {
                let ring = token(Rect::from_center_size(at, (11.0, 11.0)));
                vec![body(Figure::disc(at, 6.0), None), ring]
            };
            let text = if has_moves { "token" } else { "start" };
            key.push((Box::new(sample), text.to_owned()));
        }
        let has_stones = game.setup().each_stone().next().is_some();
        if has_stones || has_moves {
            for player in [Player::First, Player::Second] {
                let sample = move |at| {
                    if on_edges {
                        vec![line(stretch(at), Some(player))]
                    } else {
                        vec![body(Figure::disc(at, 9.0), Some(player))]
                    }
                };
                let name = game.about().player_name(player);
                key.push((Box::new(sample), name.to_owned()));
            }
        }
        key.extend(verdict_key(&self.position, self.overlay));
        for (set, (name, _)) in self.overlay.edge_sets.iter().enumerate() {
            let sample = move |at| vec![highlight(stretch(at), set), line(stretch(at), None)];
            key.push((Box::new(sample), (*name).to_owned()));
        }
        key
    }
}

pub(super) fn drawn(
    labelled: &LabelledGame,
    layout: &Layout,
    overlay: &Overlay,
) -> (Vec<Group>, Key) {
    let game = &labelled.game;
    let (mut position, mut spent) = (Position::new(game), FxHashSet::default());
    for &made in &overlay.moves {
        spent.extend(game.definition().spent_by(&position, made));
        position.play(made);
    }
    let passed =
        |(from, to): (Vertex, Move)| Some((game.edge_between(from, to)?, position.owner(to)?));
    let has_trail = game.has_token() && !game.moves_are_edges();
    let trail = position
        .visited()
        .zip(position.history())
        .filter(|_| has_trail)
        .filter_map(passed)
        .collect();
    let scene = Scene {
        labelled,
        layout,
        overlay,
        position,
        spent,
        trail,
    };
    (scene.groups(), scene.key())
}
