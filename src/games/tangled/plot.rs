//! Pictures of states, and charts of an anneal.

use std::f64::consts::TAU;

use itertools::Itertools;
use kurbo::{Point, Rect, Vec2};

use super::measurement::{Correlations, influences};
use super::{Board, Colour, State, Verdict, Winner};
use crate::base::chart::{self, Line};
use crate::game::Player;
use crate::game::picture::shapes::colour::{FAINT, GREEN, INK, LINE, PANEL, PAPER, PURPLE};
use crate::game::picture::shapes::{
    FONT, Figure, Group, SMALL_FONT, Sample, Shape, shortened, text_width,
};
use crate::game::picture::{Picture, body, edge_id, vertex_id};

const RADIUS: f64 = 15.0;
pub(crate) const MOST_ON_A_SHEET: u128 = 2000;
/// More would not fit the key, so only the pairs with an owned vertex are then charted.
const MOST_PAIRS: usize = 60;

/// Within the unit circle, about.
fn places(board: &Board) -> Vec<Vec2> {
    let on_ring = |radius: f64, index: usize, count: usize| {
        radius * Vec2::from_angle(TAU * (index as f64 / count as f64 - 0.25))
    };
    let listed = |places: &[(f64, f64)]| places.iter().map(|&place| Vec2::from(place)).collect();
    match Board::names().find(|name| {
        Board::named(name).is_some_and(|named| {
            named.edges == board.edges && named.labels.len() == board.vertices()
        })
    }) {
        Some("barbell") => listed(&[
            (-1.1, -0.5),
            (-1.1, 0.5),
            (-0.4, 0.0),
            (1.1, -0.5),
            (1.1, 0.5),
            (0.4, 0.0),
        ]),
        Some("moser") => listed(&[
            (-0.6, 0.95),
            (0.6, 0.95),
            (1.05, -0.25),
            (0.0, -1.0),
            (-1.05, -0.25),
            (0.3, 0.1),
            (-0.3, 0.1),
        ]),
        Some("prism") => (0..6)
            .map(|vertex| on_ring([1.15, 0.42][vertex / 3], vertex, 3) + Vec2::new(0.0, 0.25))
            .collect(),
        Some("petersen") => (0..10)
            .map(|vertex| on_ring([0.52, 1.05][vertex / 5], vertex - vertex / 5, 5))
            .collect(),
        _ => (0..board.vertices())
            .map(|vertex| on_ring(1.0, vertex, board.vertices()))
            .collect(),
    }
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

fn label(board: &Board, vertex: usize) -> String {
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

/// Where the vertices lie in a picture of one state.
pub(crate) fn centres(board: &Board) -> Vec<Point> {
    let radius = (1.5 * radius(board)).max(110.0);
    places(board)
        .into_iter()
        .map(|place| (radius * place).to_point())
        .collect()
}

/// The edges in their order, and then the vertices.
pub(crate) fn graph(board: &Board, state: &State, centres: &[Point]) -> Vec<Group> {
    let edge = |(edge, ends): (usize, &[usize; 2])| Group {
        id: edge_id(edge as u32),
        classes: vec!["edge".to_owned(), "coupling".to_owned()],
        tooltip: board.edge_name(edge),
        shapes: vec![line(ends.map(|end| centres[end]), state.colours[edge])],
    };
    let vertex = |(vertex, &centre): (usize, &Point)| {
        let owner = state
            .owned
            .iter()
            .position(|&owned| owned == Some(vertex))
            .map(|player| [Player::RED, Player::BLUE][player]);
        let (text, ink) = (
            label(board, vertex),
            if owner == Some(Player::BLUE) {
                PAPER
            } else {
                INK
            },
        );
        let shapes = vec![
            body(pill(centre, &text), owner),
            Shape::label(centre, &text, FONT, ink),
        ];
        Group {
            id: vertex_id(vertex as u32),
            classes: vec!["vertex".to_owned()],
            tooltip: board.labels[vertex].clone(),
            shapes,
        }
    };
    board
        .edges
        .iter()
        .enumerate()
        .map(edge)
        .chain(centres.iter().enumerate().map(vertex))
        .collect()
}

fn key(colours: &[Colour]) -> Vec<(Sample<'static>, String)> {
    let owner = |(player, name): (Player, &str)| -> (Sample, _) {
        (
            Box::new(move |at| vec![body(Figure::disc(at, 9.0), Some(player))]),
            name.to_owned(),
        )
    };
    let edge = |&colour: &Colour| -> (Sample, _) {
        let meaning = ["", ": no coupling", ": aligns", ": opposes"][colour as usize];
        (
            Box::new(move |at| vec![line([at - (15.0, 0.0), at + (15.0, 0.0)], colour)]),
            format!("{}{meaning}", colour.name()),
        )
    };
    [(Player::RED, "red"), (Player::BLUE, "blue")]
        .map(owner)
        .into_iter()
        .chain(colours.iter().map(edge))
        .collect()
}

/// To `places` decimals, and never as −0.
pub(crate) fn decimal(number: f64, places: usize) -> String {
    let scale = 10f64.powi(places as i32);
    format!("{:.places$}", (number * scale).round() / scale + 0.0)
}

pub(crate) fn result(verdict: &Verdict) -> String {
    let outcome = match verdict.winner {
        _ if verdict.is_too_close() => "too close to call".to_owned(),
        Winner::Draw => "a draw".to_owned(),
        winner => format!("{winner} wins"),
    };
    format!("{outcome}, score {}", decimal(verdict.score, 3))
}

pub(crate) fn state(board: &Board, state: &State, verdict: Option<&Verdict>) -> Picture {
    let outcome = verdict.map_or_else(
        || format!("{} to move", State::PLAYERS[state.mover()]),
        result,
    );
    let picture = Picture {
        title: format!("{}: {outcome}", board.name),
        groups: graph(board, state, &centres(board)),
    };
    picture.annotated(key(&state
        .colours
        .iter()
        .copied()
        .sorted()
        .dedup()
        .collect_vec()))
}

pub(crate) fn sheet(board: &Board, states: &[(State, Verdict)]) -> Picture {
    let (radius, places) = (radius(board), places(board));
    let captions = |(state, verdict): &(State, Verdict)| [state.to_string(), result(verdict)];
    let centres = |origin: Point| {
        places
            .iter()
            .map(|&place| origin + radius * place)
            .collect_vec()
    };
    let one = Picture {
        groups: graph(board, &states[0].0, &centres(Point::ZERO)),
        ..Picture::default()
    }
    .bounds();
    let width = states
        .iter()
        .flat_map(captions)
        .map(|text| text_width(&text, SMALL_FONT) + 12.0)
        .fold(one.width(), f64::max);
    let cell = Rect::new(
        one.center().x - width / 2.0,
        one.y0,
        one.center().x + width / 2.0,
        one.y1 + 28.0,
    );
    let columns = (1.2 * (states.len() as f64).sqrt()).ceil() as usize;
    let mut groups = Vec::new();
    for (index, scored) in states.iter().enumerate() {
        let shift = Vec2::new(
            (index % columns) as f64 * (cell.width() + 8.0),
            (index / columns) as f64 * (cell.height() + 8.0),
        );
        let caption = |(text, rise): (&String, f64)| {
            Shape::label(
                Point::new(cell.center().x, cell.y1 - rise) + shift,
                text,
                SMALL_FONT,
                INK,
            )
        };
        let panel = Figure::Box((cell + shift).to_rounded_rect(8.0)).filled("panel", PANEL);
        groups.push(
            [panel]
                .into_iter()
                .chain(captions(scored).iter().zip([28.0, 13.0]).map(caption))
                .collect_vec()
                .into(),
        );
        groups.extend(
            graph(board, &scored.0, &centres(shift.to_point()))
                .into_iter()
                .map(|group| Group::from(group.shapes)),
        );
    }
    Picture {
        title: format!("{}: {} unique terminal states", board.name, states.len()),
        groups,
    }
    .annotated(key(&Colour::PLAYABLE))
}

/// Three charts as one SVG. `course` has the correlations at equal steps from the start to the end.
pub(crate) fn course(board: &Board, pair: [usize; 2], course: &[Correlations]) -> String {
    let line = |name: String, value: &dyn Fn(&Correlations) -> f64| -> Line {
        let time = |index: usize| board.nanoseconds * index as f64 / (course.len() - 1) as f64;
        (
            name,
            course
                .iter()
                .enumerate()
                .map(|(index, table)| (time(index), value(table)))
                .collect(),
        )
    };
    let mut pairs = (0..board.vertices()).array_combinations().collect_vec();
    if pairs.len() > MOST_PAIRS {
        pairs.retain(|[a, b]| pair.contains(a) || pair.contains(b));
    }
    let name = |vertex: usize| crate::base::error::printable(&label(board, vertex)).into_owned();
    let correlations = pairs
        .iter()
        .map(|&[a, b]| line(format!("{}–{}", name(a), name(b)), &|table| table[a][b]));
    // The chart's first two colours are blue and red.
    let order = [pair[1], pair[0]]
        .into_iter()
        .chain((0..board.vertices()).filter(|vertex| !pair.contains(vertex)));
    let owners = [" (blue)", " (red)"]
        .into_iter()
        .chain(std::iter::repeat(""));
    let each = order
        .zip(owners)
        .map(|(vertex, owner)| line(name(vertex) + owner, &|table| influences(table)[vertex]));
    let score = vec![
        line("blue wins below".to_owned(), &|_| -board.epsilon),
        line("red wins above".to_owned(), &|_| board.epsilon),
        line("score".to_owned(), &|table| {
            influences(table)[pair[0]] - influences(table)[pair[1]]
        }),
    ];
    let charts = [
        ("Correlations", "C", correlations.collect()),
        ("Influences", "I", each.collect()),
        ("Score", "I red − I blue", score),
    ];
    chart::stacked(&charts.map(|(title, up, lines): (_, _, Vec<Line>)| {
        chart::linear([title, "time, ns", up], &lines)
    }))
}
