//! A game's layout and its overlay, as a picture.

use kurbo::{Point, Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Frame, Layout, Node, Outline, Part, STAND_IN_RADIUS};
use super::overlay::{Overlay, edge_id, player_class, vertex_id};
use super::route::{Route, routes};
use super::shapes::colour::*;
use super::shapes::{FONT, Figure, Group, Picture, SMALL_FONT, Sample, Shape};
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
    Figure::Box(
        round
            .inflate(4.5, 4.5)
            .to_rounded_rect(round.height() / 2.0 + 4.5),
    )
    .stroked("ring", INK, 2.2)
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
        Figure::line(
            &offsets
                .iter()
                .map(|&offset| at + Vec2::from(offset))
                .collect::<Vec<_>>(),
        )
        .stroked(class, colour, 1.7)
    };
    match wins {
        true => vec![
            Figure::disc(at, 7.5).filled("win disc", GREEN),
            stroke(&[(-3.8, 0.2), (-1.1, 3.0), (3.8, -2.8)], "win sign", PAPER),
        ],
        false => vec![
            Figure::disc(at, 6.5)
                .filled("loss disc", PAPER)
                .outlined(FAINT, 1.0),
            stroke(
                &[
                    (-2.6, -2.6),
                    (2.6, 2.6),
                    (0.0, 0.0),
                    (2.6, -2.6),
                    (-2.6, 2.6),
                ],
                "loss sign",
                LINE,
            ),
        ],
    }
}

fn panel(rect: Rect) -> Shape {
    Figure::Box(rect.to_rounded_rect(8.0))
        .filled("body", PANEL)
        .outlined(FAINT, 1.0)
}

fn frame(frame: &Frame) -> Group {
    let mut shapes = vec![panel(frame.rect)];
    shapes.extend(
        (!frame.title.is_empty()).then(|| Shape::caption(frame.title_at, &frame.title, FONT)),
    );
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
        let mut shapes = vec![match &node.outline {
            Outline::Pill if is_spent => Figure::Box(node.pill())
                .filled("body", FAINT)
                .outlined(INK, 1.2),
            Outline::Pill => body(Figure::Box(node.pill()), owner),
            Outline::Hexagon => body(
                Figure::polygon(&[0, 1, 2, 3, 4, 5].map(|at| corner(node.centre, at))),
                owner,
            ),
            Outline::Side(points) => {
                (ink, classes) = (BLUE, vec!["side".to_owned()]);
                Figure::line(points).stroked("band", BLUE, 14.0)
            }
        }];
        shapes.extend(
            (!node.label.is_empty()).then(|| Shape::label(node.centre, &node.label, FONT, ink)),
        );
        if self.labelled.game.has_token() {
            classes.extend(self.is_marked(vertex).then(|| "start".to_owned()));
            shapes.extend(
                (self.overlay.is_live || self.position.token() == vertex)
                    .then(|| token(node.pill().rect())),
            );
        }
        classes.extend(
            owner
                .map(|owner| player_class(owner).to_owned())
                .into_iter()
                .chain(node.part.map(Part::class)),
        );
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
        let mut shapes = Vec::from_iter(
            set.or(self.overlay.is_live.then_some(0))
                .map(|set| highlight(path(), set)),
        );
        let line = line(path(), owner);
        let head = line
            .stroke
            .zip(route.head)
            .map(|((colour, _), head)| Figure::polygon(&head).filled("head", colour));
        shapes.extend([line].into_iter().chain(head));
        // A wire belongs to its clause.
        let part = match self
            .labelled
            .game
            .edge(edge)
            .map(|end| self.layout.nodes[end as usize].part)
        {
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

    fn hint(&self, made: Move, verdicts: &[bool], routes: &[Route]) -> Group {
        let (id, at) = match self.on_edges() {
            true => (edge_id(made), routes[made as usize].badge),
            false => match &self.layout.nodes[made as usize] {
                Node {
                    outline: Outline::Hexagon,
                    centre,
                    ..
                } => (vertex_id(made), *centre + (0.0, -16.0)),
                node => (
                    vertex_id(made),
                    node.pill().origin()
                        + if node.label.is_empty() {
                            (-4.0, -4.0)
                        } else {
                            (1.0, 0.0)
                        },
                ),
            },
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

    fn groups(&self) -> Vec<Group> {
        let Self {
            labelled,
            layout,
            overlay,
            ..
        } = *self;
        let mut groups: Vec<Group> = layout.frames.iter().map(frame).collect();
        let red_side =
            |points: &Vec<Point>| Figure::line(points).stroked("red band", PALE_RED, 14.0);
        groups.extend(
            layout
                .red_sides
                .iter()
                .map(|points| vec![red_side(points)].into()),
        );
        let routes = if layout.red_sides.is_empty() {
            routes(&labelled.game, layout)
        } else {
            Vec::new()
        };
        let members = overlay
            .edge_sets
            .iter()
            .enumerate()
            .flat_map(|(set, (_, edges))| edges.iter().map(move |&edge| (edge, set)));
        let sets: FxHashMap<u32, usize> = members.collect();
        groups.extend(
            (0..)
                .zip(&routes)
                .map(|(edge, route)| self.edge(edge, route, sets.get(&edge).copied())),
        );
        let mut marks = Vec::from_iter(layout.stand_ins.values().copied());
        marks.sort_by(|a, b| {
            (a.x, a.y)
                .partial_cmp(&(b.x, b.y))
                .expect("places are finite")
        });
        marks.dedup();
        groups.extend(marks.into_iter().map(|at| stand_in(at).into()));
        let mut vertices: Vec<(Vertex, &Node)> = (0..).zip(&layout.nodes).collect();
        // The cells of a board cover the inner half of its sides, and a stone's outline those of its neighbours.
        vertices.sort_by_key(|&(vertex, node)| {
            (
                !matches!(node.outline, Outline::Side(_)),
                self.vertex_owner(vertex).is_some(),
            )
        });
        groups.extend(
            vertices
                .into_iter()
                .map(|(vertex, node)| self.vertex(vertex, node)),
        );
        if overlay.is_live {
            let free =
                (0..labelled.game.move_limit() as Move).filter(|&made| self.position.is_free(made));
            groups.extend(free.map(|made| self.hint(made, &[true, false], &routes)));
        }
        groups.extend(
            overlay
                .verdicts
                .iter()
                .map(|&(made, wins)| self.hint(made, &[wins], &routes)),
        );
        groups
    }

    fn key(&self) -> Vec<(Sample<'static>, String)> {
        let (game, on_edges) = (&self.labelled.game, self.on_edges());
        let stretch = |at: Point| Figure::line(&[at - (15.0, 0.0), at + (15.0, 0.0)]);
        let mut key: Vec<(Sample, String)> = Vec::new();
        if !self.layout.stand_ins.is_empty() {
            key.push((Box::new(stand_in), "the terminal t, repeated".to_owned()));
        }
        if self
            .layout
            .frames
            .iter()
            .any(|frame| matches!(frame.part, Part::Crossing(_)))
        {
            let sample = |at| vec![panel(Rect::from_center_size(at, (26.0, 18.0)))];
            key.push((
                Box::new(sample),
                "a box of dots alone lets two wires cross".to_owned(),
            ));
        }
        if game.has_token() {
            let ring = |at| {
                vec![
                    body(Figure::disc(at, 6.0), None),
                    token(Rect::from_center_size(at, (11.0, 11.0))),
                ]
            };
            key.push((
                Box::new(ring),
                if self.overlay.moves.is_empty() {
                    "start"
                } else {
                    "token"
                }
                .to_owned(),
            ));
        }
        let has_stones = game.setup().each_stone().next().is_some();
        for player in [Player::First, Player::Second]
            .into_iter()
            .filter(|_| has_stones || !self.overlay.moves.is_empty())
        {
            let sample = move |at| {
                vec![if on_edges {
                    line(stretch(at), Some(player))
                } else {
                    body(Figure::disc(at, 9.0), Some(player))
                }]
            };
            key.push((
                Box::new(sample),
                game.about().player_name(player).to_owned(),
            ));
        }
        let mover = game.about().player_in_prose(self.position.to_move());
        for (wins, verb) in [(true, "wins"), (false, "loses")] {
            if self
                .overlay
                .verdicts
                .iter()
                .any(|verdict| verdict.1 == wins)
            {
                key.push((
                    Box::new(move |at| verdict(at, wins)),
                    format!("{verb} for {mover}"),
                ));
            }
        }
        for (set, (name, _)) in self.overlay.edge_sets.iter().enumerate() {
            key.push((
                Box::new(move |at| vec![highlight(stretch(at), set), line(stretch(at), None)]),
                (*name).to_owned(),
            ));
        }
        key
    }
}

pub(super) fn picture(
    labelled: &LabelledGame,
    layout: &Layout,
    title: &str,
    overlay: &Overlay,
) -> Picture {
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
    let picture = Picture {
        title: title.to_owned(),
        groups: scene.groups(),
    };
    if overlay.is_live {
        picture
    } else {
        picture.annotated(scene.key())
    }
}
