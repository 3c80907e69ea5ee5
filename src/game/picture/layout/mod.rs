//! Where each vertex and edge lies, and the tools that layouts share.

pub(crate) mod blocks;
mod general;
pub(crate) mod plane;
mod sets;

use std::collections::BTreeMap;

use kurbo::{BezPath, Point, Rect, RoundedRect, Vec2};
use rustc_hash::FxHashMap;

use super::shapes::{FONT, shortened, text_width};
use crate::formula::{Cnf, Lit};
use crate::game::board::Region;
use crate::game::{Game, LabelledGame, Vertex};

const LONGEST_LABEL: usize = 48;
pub(crate) const PILL_HEIGHT: f64 = 26.0;
pub(crate) const HEXAGON_RADIUS: f64 = 28.0;
pub(crate) const STAND_IN_RADIUS: f64 = 7.5;

/// The piece of the formula that a vertex stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Variable(usize),
    Clause(usize),
    Crossing(u32),
}

impl Part {
    /// The class of everything that belongs to it, in a picture or a page.
    pub fn class(self) -> String {
        match self {
            Self::Variable(index) => format!("of-x{index}"),
            Self::Clause(index) => format!("of-c{index}"),
            Self::Crossing(_) => "crossing".to_owned(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Outline {
    /// As wide as its label, or a dot if it has none.
    #[default]
    Pill,
    Hexagon,
    /// A terminal of a Hex board, or one of Red's sides: a band along these points.
    Side(Vec<Point>),
    /// In a closed box: a mere point, at which lines meet.
    Joint,
    /// In a closed box, and neither it nor its edges are drawn.
    Unseen,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub centre: Point,
    pub label: String,
    pub outline: Outline,
    pub part: Option<Part>,
}

pub(crate) fn pill_width(label: &str) -> f64 {
    (text_width(&shortened(label, LONGEST_LABEL), FONT) + 14.0).max(PILL_HEIGHT)
}

impl Node {
    pub(crate) fn new(centre: Point, label: &str) -> Self {
        Self {
            centre,
            label: shortened(label, LONGEST_LABEL),
            ..Self::default()
        }
    }

    pub fn of_part(part: Option<Part>, centre: Point, label: &str) -> Self {
        Self {
            part,
            ..Self::new(centre, label)
        }
    }

    pub fn is_boxed_in(&self) -> bool {
        matches!(self.outline, Outline::Joint | Outline::Unseen)
    }

    pub fn pill(&self) -> RoundedRect {
        let size = if self.is_boxed_in() {
            (0.0, 0.0)
        } else if self.label.is_empty() {
            (11.0, 11.0)
        } else {
            (pill_width(&self.label), PILL_HEIGHT)
        };
        Rect::from_center_size(self.centre, size).to_rounded_rect(size.1 / 2.0)
    }
}

/// The box round a gadget.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub part: Part,
    pub rect: Rect,
    pub title: String,
    pub title_at: Point,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) nodes: Vec<Node>,
    /// From centre to centre, for the edges that are not straight. It serves both directions.
    pub(crate) ways: FxHashMap<[Vertex; 2], BezPath>,
    /// Hex: small copies of t, each beside the vertex whose edges to t end there.
    pub(crate) stand_ins: BTreeMap<Vertex, Point>,
    pub(crate) frames: Vec<Frame>,
    /// Red's two sides, if this is a Hex board, where cells touch and no edge is drawn.
    pub(crate) red_sides: Vec<Vec<Point>>,
    /// In a hypergraph, how far to the right each set's column lies.
    pub(crate) columns: Vec<f64>,
    /// On a board, where each gadget lies. A board needs no other layout.
    pub(crate) regions: Vec<Region>,
    /// A simpler layout for figures, in which some gadgets are closed boxes.
    pub(crate) simplified: Option<Box<Layout>>,
    /// One such gadget, opened beside the game.
    pub(crate) opened: Option<Box<(LabelledGame, Layout)>>,
}

/// Where a clause's title goes, to be clear of its edges.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ClauseTitles {
    Above,
    Below,
    None,
}

impl Layout {
    pub fn of_game(labelled: &LabelledGame) -> Self {
        match &labelled.drawing {
            _ if labelled.game.board().is_some() => Self::default(),
            _ if labelled.game.has_sets() => sets::layout(labelled, |_| None),
            Some(drawing) => plane::given(labelled, drawing),
            None => labelled
                .game
                .definition()
                .layout(labelled)
                .unwrap_or_else(|| general::layout(labelled)),
        }
    }

    /// Puts a box round each part. `variable_titles` has a title for each variable.
    pub fn with_frames(mut self, variable_titles: &[String], clause_titles: ClauseTitles) -> Self {
        let frame = |(part, extent)| Frame::around(part, extent, variable_titles, clause_titles);
        self.frames = self.extents().into_iter().map(frame).collect();
        self
    }

    /// The room that each part takes, with its stand-ins.
    fn extents(&self) -> BTreeMap<Part, Rect> {
        let diameter = 2.0 * STAND_IN_RADIUS;
        let mut extents: BTreeMap<Part, Rect> = BTreeMap::new();
        for (vertex, node) in (0..).zip(&self.nodes) {
            let Some(part) = node.part else { continue };
            let mut own = node.pill().rect();
            if let Some(&at) = self.stand_ins.get(&vertex) {
                own = own.union(Rect::from_center_size(at, (diameter, diameter)));
            }
            extents
                .entry(part)
                .and_modify(|all| *all = all.union(own))
                .or_insert(own);
        }
        extents
    }
}

impl Frame {
    fn around(
        part: Part,
        extent: Rect,
        variable_titles: &[String],
        clause_titles: ClauseTitles,
    ) -> Self {
        const PADDING: f64 = 8.0;
        const TITLE: f64 = 20.0;
        let title = match part {
            Part::Variable(index) => shortened(&variable_titles[index], LONGEST_LABEL),
            Part::Clause(index) if clause_titles != ClauseTitles::None => format!("C{}", index + 1),
            _ => String::new(),
        };
        let mut rect = extent.inflate(PADDING, PADDING);
        let is_below = matches!(part, Part::Clause(_)) && clause_titles == ClauseTitles::Below;
        let title_room = if title.is_empty() { 0.0 } else { TITLE };
        let title_y = if is_below {
            rect.y1 += title_room;
            rect.y1 - 12.0
        } else {
            rect.y0 -= title_room;
            rect.y0 + 13.0
        };
        Self {
            part,
            rect,
            title,
            title_at: Point::new(rect.x0 + 6.0, title_y),
        }
    }
}

pub(crate) fn variable_titles(cnf: &Cnf) -> Vec<String> {
    cnf.variables()
        .map(|(var, _)| cnf.show_bound(var))
        .collect()
}

/// The terminal that so many edges lead to that a picture repeats it.
pub(crate) fn repeated_terminal(game: &Game) -> Option<Vertex> {
    game.has_terminals().then(|| game.setup().marks[1])
}

/// A corner of a hexagon. Corner 0 is the top, and they run clockwise.
pub(crate) fn corner(centre: Point, index: usize) -> Point {
    centre + HEXAGON_RADIUS * Vec2::from_angle((60.0 * index as f64 - 90.0).to_radians())
}

pub(crate) fn clause_text(cnf: &Cnf, clause: &[Lit]) -> String {
    if clause.is_empty() {
        "⊥".to_owned()
    } else {
        clause
            .iter()
            .map(|&lit| cnf.show(lit))
            .collect::<Vec<_>>()
            .join(" ∨ ")
    }
}

pub(crate) fn widest_literal(cnf: &Cnf) -> f64 {
    cnf.variables()
        .map(|(var, _)| pill_width(&cnf.show(var.is(false))))
        .fold(PILL_HEIGHT, f64::max)
}

/// The middles of things of these widths, set side by side about `middle`.
pub(crate) fn spread(widths: &[f64], middle: f64) -> Vec<f64> {
    let mut edge = middle - widths.iter().sum::<f64>() / 2.0;
    let place = |width: &f64| {
        edge += width;
        edge - width / 2.0
    };
    widths.iter().map(place).collect()
}

/// Straight from point to point, with rounded corners.
pub(crate) fn through(points: &[Point], radius: f64) -> BezPath {
    let mut points = points.to_vec();
    points.dedup();
    let mut path = BezPath::new();
    path.move_to(points[0]);
    for corner in points.windows(3) {
        let towards =
            |other: Point| corner[1].lerp(other, (radius / corner[1].distance(other)).min(0.45));
        path.line_to(towards(corner[0]));
        path.quad_to(corner[1], towards(corner[2]));
    }
    path.line_to(points[points.len() - 1]);
    path
}

/// Goes on to `to` in an S, leaving and arriving parallel to the unit vector `axis`.
pub(crate) fn swerve(path: &mut BezPath, to: Point, axis: Vec2) {
    let from = path.current_position().unwrap_or(to);
    let half = axis * (to - from).dot(axis) / 2.0;
    path.curve_to(from + half, to - half, to);
}
