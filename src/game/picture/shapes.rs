//! A picture as plain shapes, from which both SVG and TikZ are written. Units are pixels, and y grows downward.

use kurbo::{BezPath, Point, Rect, RoundedRect, Shape as _, Size};
use unicode_width::UnicodeWidthChar;

use crate::base::error::printable;

/// Okabe and Ito's hues. The players differ in lightness too, so they stay apart in grey print.
pub(crate) mod colour {
    pub const INK: u32 = 0x22262b;
    pub const LINE: u32 = 0x5c6570;
    pub const FAINT: u32 = 0xb4bcc6;
    pub const PANEL: u32 = 0xf2f4f7;
    pub const PAPER: u32 = 0xffffff;
    pub const BLUE: u32 = 0x0072b2;
    pub const DARK_BLUE: u32 = 0x003a5c;
    pub const RED: u32 = 0xd55e00;
    pub const PALE_RED: u32 = 0xf9c9a4;
    pub const GREEN: u32 = 0x007a59;
    pub const PALE_GREEN: u32 = 0x7fd6bb;
    pub const PURPLE: u32 = 0xa23b8c;
    pub const YELLOW: u32 = 0xe69f00;
}

pub(crate) const FONT: f64 = 13.0;
pub(crate) const SMALL_FONT: f64 = 11.0;

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Path(BezPath),
    Box(RoundedRect),
    /// `at` is the middle of the text, or of its left edge.
    Text {
        at: Point,
        text: String,
        size: f64,
        is_centred: bool,
    },
}

/// A little more than the usual sans-serif fonts need.
pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    let ems = |letter: char| match letter {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '\'' | '(' | ')' => 0.38,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.98,
        'A'..='Z' | '&' => 0.75,
        _ if letter.is_ascii() => 0.6,
        _ => [0.0, 0.78, 1.1][letter.width().unwrap_or(1).min(2)],
    };
    size * printable(text).chars().map(ems).sum::<f64>()
}

pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

impl Figure {
    pub fn disc(centre: Point, radius: f64) -> Self {
        Self::Box(
            Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius)).to_rounded_rect(radius),
        )
    }

    pub fn line(points: &[Point]) -> Self {
        Self::Path(polyline(points))
    }

    pub fn polygon(corners: &[Point]) -> Self {
        let mut path = polyline(corners);
        path.close_path();
        Self::Path(path)
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Path(path) => path.bounding_box(),
            Self::Box(rounded) => rounded.rect(),
            Self::Text {
                at,
                text,
                size,
                is_centred,
            } => {
                let width = text_width(text, *size);
                let left = at.x - if *is_centred { width / 2.0 } else { 0.0 };
                Rect::from_origin_size((left, at.y - 0.6 * size), Size::new(width, 1.2 * size))
            }
        }
    }

    pub fn filled(self, class: &'static str, fill: u32) -> Shape {
        Shape {
            figure: self,
            class,
            fill: Some(fill),
            stroke: None,
            dash: None,
        }
    }

    pub fn stroked(self, class: &'static str, colour: u32, width: f64) -> Shape {
        Shape {
            figure: self,
            class,
            fill: None,
            stroke: None,
            dash: None,
        }
        .outlined(colour, width)
    }
}

fn polyline(points: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(points[0]);
    for &point in &points[1..] {
        path.line_to(point);
    }
    path
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub figure: Figure,
    /// What it is, for a page's style sheet.
    pub class: &'static str,
    pub fill: Option<u32>,
    /// A colour and a width.
    pub stroke: Option<(u32, f64)>,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f64; 2]>,
}

impl Shape {
    pub fn label(at: Point, text: &str, size: f64, colour: u32) -> Self {
        Figure::Text {
            at,
            text: text.to_owned(),
            size,
            is_centred: true,
        }
        .filled("label", colour)
    }

    /// Text that begins at `at`.
    pub fn caption(at: Point, text: &str, size: f64) -> Self {
        Figure::Text {
            at,
            text: text.to_owned(),
            size,
            is_centred: false,
        }
        .filled("caption", colour::INK)
    }

    pub fn outlined(self, colour: u32, width: f64) -> Self {
        Self {
            stroke: Some((colour, width)),
            ..self
        }
    }

    pub fn dashed(self, dash: Option<[f64; 2]>) -> Self {
        Self { dash, ..self }
    }
}

/// The shapes of one thing, such as a vertex.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub id: String,
    pub classes: Vec<String>,
    pub tooltip: String,
    pub shapes: Vec<Shape>,
}

impl From<Vec<Shape>> for Group {
    fn from(shapes: Vec<Shape>) -> Self {
        Self {
            shapes,
            ..Self::default()
        }
    }
}

/// Draws a sample about a point.
pub(crate) type Sample<'a> = Box<dyn Fn(Point) -> Vec<Shape> + 'a>;

/// What each kind of shape in a picture means.
pub(crate) type Key = Vec<(Sample<'static>, String)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub title: String,
    /// From the back to the front.
    pub groups: Vec<Group>,
    /// A window, and groups behind the others that are seen only through it.
    pub cutting: Option<(Rect, Vec<Group>)>,
}

/// The box round some groups, if they have any shapes.
pub(crate) fn extent<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Option<Rect> {
    let shapes = groups.into_iter().flat_map(|group| &group.shapes);
    shapes
        .map(|shape| shape.figure.bounds())
        .reduce(|all, one| all.union(one))
}

impl Picture {
    pub const MARGIN: f64 = 16.0;

    pub fn new(title: impl Into<String>, groups: Vec<Group>) -> Self {
        Self {
            title: title.into(),
            groups,
            cutting: None,
        }
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let cut = self.cutting.iter().flat_map(|(_, groups)| groups);
        cut.chain(&self.groups).flat_map(|group| &group.shapes)
    }

    pub fn contents(&self) -> Rect {
        let window = self.cutting.as_ref().map(|&(window, _)| window);
        let parts = window.into_iter().chain(extent(&self.groups));
        parts.reduce(|all, one| all.union(one)).unwrap_or_default()
    }

    /// Keeps what is seen through a window, but no half of a word.
    pub fn cut_to(&mut self, window: Rect) {
        let mut groups = std::mem::take(&mut self.groups);
        let is_seen = |shape: &Shape| match shape.figure {
            Figure::Text { .. } => window.contains_rect(shape.figure.bounds()),
            _ => window.overlaps(shape.figure.bounds()),
        };
        for group in &mut groups {
            group.shapes.retain(is_seen);
        }
        groups.retain(|group| !group.shapes.is_empty());
        self.cutting = Some((window, groups));
    }

    /// Makes the contents at least this large, so that several pictures can share their bounds.
    pub fn reserve(&mut self, room: Rect) {
        let unseen = Shape {
            fill: None,
            ..Figure::Box(room.to_rounded_rect(0.0)).filled("room", colour::PAPER)
        };
        self.groups.push(vec![unseen].into());
    }

    pub fn bounds(&self) -> Rect {
        self.contents().inflate(Self::MARGIN, Self::MARGIN).expand()
    }

    /// Writes the title above the rest, and explains each sample below it.
    pub fn annotated(mut self, key: Vec<(Sample, String)>) -> Self {
        let contents = self.contents();
        let width = contents.width().max(420.0);
        let title = shortened(&self.title, 600);
        let lines = textwrap::wrap(&title, (width / 9.0) as usize);
        let mut shapes = Vec::new();
        for (index, line) in lines.iter().rev().enumerate() {
            let at = Point::new(contents.x0, contents.y0 - 24.0 - 21.0 * index as f64);
            shapes.push(Shape::caption(at, line, 15.0));
        }
        let mut at = Point::new(contents.x0, contents.y1 + 30.0);
        for (sample, meaning) in key {
            let needed = 60.0 + text_width(&meaning, FONT);
            if at.x > contents.x0 && at.x + needed > contents.x0 + width {
                at = Point::new(contents.x0, at.y + 28.0);
            }
            shapes.extend(sample(at + (15.0, 0.0)));
            shapes.push(Shape::caption(at + (38.0, 0.0), &meaning, FONT));
            at.x += needed;
        }
        self.groups.push(shapes.into());
        self
    }
}
