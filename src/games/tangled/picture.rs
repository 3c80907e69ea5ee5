//! Pictures of states.

use std::f64::consts::TAU;

use itertools::Itertools;
use kurbo::{Point, Rect, Vec2};

use super::{Board, Colour, State, Verdict};
use crate::game::Player;
use crate::game::picture::shapes::colour::{FAINT, GREEN, INK, LINE, PANEL, PAPER, PURPLE};
use crate::game::picture::shapes::{
    FONT, Figure, Group, SMALL_FONT, Sample, Shape, shortened, text_width,
};
use crate::game::picture::{Picture, body, edge_id, vertex_id};

const RADIUS: f64 = 15.0;

const BARBELL: [(f64, f64); 6] = [
    (-1.1, -0.5),
    (-1.1, 0.5),
    (-0.4, 0.0),
    (1.1, -0.5),
    (1.1, 0.5),
    (0.4, 0.0),
];
const MOSER: [(f64, f64); 7] = [
    (-0.6, 0.95),
    (0.6, 0.95),
    (1.05, -0.25),
    (0.0, -1.0),
    (-1.05, -0.25),
    (0.3, 0.1),
    (-0.3, 0.1),
];

/// Within the unit circle, about. A file's graph that equals a named one is drawn like it.
fn places(board: &Board) -> Vec<Vec2> {
    let is_same_graph =
        |named: &Board| named.edges == board.edges && named.vertices() == board.vertices();
    let named = Board::names().filter_map(Board::named).find(is_same_graph);
    let on_ring = |radius: f64, index: usize, count: usize| {
        radius * Vec2::from_angle(TAU * (index as f64 / count as f64 - 0.25))
    };
    let place = |vertex: usize| match named.as_ref().map(Board::name) {
        Some("barbell") => BARBELL[vertex].into(),
        Some("moser") => MOSER[vertex].into(),
        Some("prism") => on_ring([1.15, 0.42][vertex / 3], vertex, 3) + Vec2::new(0.0, 0.25),
        Some("petersen") => on_ring([0.52, 1.05][vertex / 5], vertex - vertex / 5, 5),
        _ => on_ring(1.0, vertex, board.vertices()),
    };
    (0..board.vertices()).map(place).collect()
}

/// The colours differ in weight and dashes too, for grey print.
fn line(ends: [Point; 2], colour: Colour) -> Shape {
    let (ink, width, dash) = match colour {
        Colour::Unplayed => (FAINT, 1.5, Some([2.0, 4.0])),
        Colour::Grey => (LINE, 1.3, None),
        Colour::Green => (GREEN, 4.0, None),
        Colour::Purple => (PURPLE, 4.0, Some([7.0, 4.0])),
    };
    Figure::line(&ends).stroked("line", ink, width).dashed(dash)
}

pub(super) fn label(board: &Board, vertex: usize) -> String {
    shortened(&board.labels[vertex], 12)
}

fn pill(centre: Point, label: &str) -> Figure {
    let width = (text_width(label, FONT) + 12.0).max(2.0 * RADIUS);
    Figure::Box(Rect::from_center_size(centre, (width, 2.0 * RADIUS)).to_rounded_rect(RADIUS))
}

/// A radius at which neighbouring vertices have room for an edge between them.
fn radius(board: &Board) -> f64 {
    let widest = (0..board.vertices())
        .map(|vertex| pill(Point::ZERO, &label(board, vertex)).bounds().width())
        .fold(0.0, f64::max);
    let nearest = places(board)
        .iter()
        .array_combinations()
        .map(|[a, b]| (*a - *b).hypot())
        .fold(1.4, f64::min);
    (widest + 26.0) / nearest
}

fn centres_around(origin: Point, radius: f64, places: &[Vec2]) -> Vec<Point> {
    places
        .iter()
        .map(|&place| origin + radius * place)
        .collect()
}

/// Where the vertices lie in a picture of one state.
pub(super) fn centres(board: &Board) -> Vec<Point> {
    let radius = (1.5 * radius(board)).max(110.0);
    let centre = |place: Vec2| (radius * place).to_point();
    places(board).into_iter().map(centre).collect()
}

/// The edges in their order, and then the vertices.
pub(super) fn graph(board: &Board, state: &State, centres: &[Point]) -> Vec<Group> {
    let mut groups = Vec::new();
    for (edge, ends) in board.edges.iter().enumerate() {
        groups.push(Group {
            id: edge_id(edge as u32),
            classes: vec!["edge".to_owned(), "coupling".to_owned()],
            tooltip: board.edge_name(edge),
            shapes: vec![line(ends.map(|end| centres[end]), state.colours[edge])],
        });
    }
    for (vertex, &centre) in centres.iter().enumerate() {
        let owner = state.owner(vertex).map(|side| State::PLAYERS[side]);
        let is_dark = owner == Some(Player::BLUE);
        let ink = if is_dark { PAPER } else { INK };
        let text = label(board, vertex);
        groups.push(Group {
            id: vertex_id(vertex as u32),
            classes: vec!["vertex".to_owned()],
            tooltip: board.labels[vertex].clone(),
            shapes: vec![
                body(pill(centre, &text), owner),
                Shape::label(centre, &text, FONT, ink),
            ],
        });
    }
    groups
}

fn key(colours: impl IntoIterator<Item = Colour>) -> Vec<(Sample<'static>, String)> {
    let mut key: Vec<(Sample, String)> = Vec::new();
    for (player, name) in State::PLAYERS.into_iter().zip(State::NAMES) {
        let sample = move |at| vec![body(Figure::disc(at, 9.0), Some(player))];
        key.push((Box::new(sample), name.to_owned()));
    }
    for colour in colours {
        let sample = move |at: Point| vec![line([at - (15.0, 0.0), at + (15.0, 0.0)], colour)];
        let meaning = ["", ": no coupling", ": aligns", ": opposes"][colour as usize];
        key.push((Box::new(sample), format!("{}{meaning}", colour.name())));
    }
    key
}

pub(super) fn state(board: &Board, state: &State, caption: &str) -> Picture {
    let picture = Picture::new(
        format!("{}: {caption}", board.name),
        graph(board, state, &centres(board)),
    );
    picture.annotated(key(state.colours.iter().copied().sorted().dedup()))
}

/// A grid of panels, each with a state above its entries and its verdict.
pub(super) fn sheet(board: &Board, states: &[(State, Verdict)]) -> Picture {
    let radius = radius(board);
    let places = places(board);
    let graph_at = |origin, state| graph(board, state, &centres_around(origin, radius, &places));
    let captions = |(state, verdict): &(State, Verdict)| [state.to_string(), verdict.to_string()];

    let first = Picture {
        groups: graph_at(Point::ZERO, &states[0].0),
        ..Picture::default()
    };
    let bounds = first.bounds();
    let caption_width = |text: String| text_width(&text, SMALL_FONT) + 12.0;
    let caption_widths = states.iter().flat_map(captions).map(caption_width);
    let half_width = caption_widths.fold(bounds.width(), f64::max) / 2.0;
    let middle = bounds.center().x;
    let cell = Rect::new(
        middle - half_width,
        bounds.y0,
        middle + half_width,
        bounds.y1 + 28.0,
    );

    let columns = (1.2 * (states.len() as f64).sqrt()).ceil() as usize;
    let mut groups = Vec::new();
    for (index, scored) in states.iter().enumerate() {
        let shift = Vec2::new(
            (index % columns) as f64 * (cell.width() + 8.0),
            (index / columns) as f64 * (cell.height() + 8.0),
        );
        let mut panel =
            vec![Figure::Box((cell + shift).to_rounded_rect(8.0)).filled("panel", PANEL)];
        for (text, rise) in captions(scored).iter().zip([28.0, 13.0]) {
            let at = Point::new(cell.center().x, cell.y1 - rise) + shift;
            panel.push(Shape::label(at, text, SMALL_FONT, INK));
        }
        groups.push(panel.into());
        // Without their ids, which would repeat.
        for group in graph_at(shift.to_point(), &scored.0) {
            groups.push(group.shapes.into());
        }
    }
    let title = format!("{}: {} unique terminal states", board.name, states.len());
    Picture::new(title, groups).annotated(key(Colour::PLAYABLE))
}
