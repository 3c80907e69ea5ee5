//! The usual Hex board, recognised from its graph alone and drawn as hexagons.

use std::collections::BTreeSet;

use kurbo::Point;

use super::Connection;
use crate::game::picture::layout::{HEXAGON_RADIUS, Layout, Node, Outline, corner};
use crate::game::picture::shapes::shortened;
use crate::game::{Game, LabelledGame, Vertex};
use crate::games::hex::HEX;

fn neighbours(game: &Game, vertex: Vertex) -> BTreeSet<Vertex> {
    game.exits(vertex)
        .map(|(_, to)| to)
        .filter(|&to| to != vertex)
        .collect()
}

/// The cells row by row from the source, if the graph is a board.
fn rows(game: &Game, hex: &Connection) -> Option<Vec<Vec<Vertex>>> {
    let mut unplaced = neighbours(game, hex.source);
    let (width, cells) = (unplaced.len(), game.num_vertices() - 2);
    // The sharp corner has the fewest neighbours, and the rest of the first row is a path from it.
    let mut first = vec![
        unplaced
            .iter()
            .copied()
            .min_by_key(|&cell| neighbours(game, cell).len())?,
    ];
    while unplaced.remove(&first[first.len() - 1]) && !unplaced.is_empty() {
        first.push(
            *neighbours(game, first[first.len() - 1])
                .intersection(&unplaced)
                .next()?,
        );
    }
    let mut placed: BTreeSet<Vertex> = first
        .iter()
        .copied()
        .chain([hex.source, hex.target])
        .collect();
    let mut rows = vec![first];
    while placed.len() < cells + 2 {
        let below = |&cell: &Vertex| {
            neighbours(game, cell)
                .into_iter()
                .find(|&next| placed.insert(next))
        };
        rows.push(
            rows[rows.len() - 1]
                .iter()
                .map(below)
                .collect::<Option<_>>()?,
        );
    }
    let at = |row: usize, column: usize| rows.get(row)?.get(column).copied();
    let mut wanted: Vec<[Vertex; 2]> = rows[0].iter().map(|&cell| [hex.source, cell]).collect();
    wanted.extend(rows[rows.len() - 1].iter().map(|&cell| [cell, hex.target]));
    for (row, column) in (0..rows.len()).flat_map(|row| (0..width).map(move |column| (row, column)))
    {
        let around = [
            at(row, column + 1),
            at(row + 1, column),
            at(row + 1, column.wrapping_sub(1)),
        ];
        wanted.extend(
            around
                .into_iter()
                .flatten()
                .map(|other| [rows[row][column], other]),
        );
    }
    let set = |edges: Vec<[Vertex; 2]>| {
        edges
            .into_iter()
            .map(|[a, b]| [a.min(b), a.max(b)])
            .collect::<BTreeSet<_>>()
    };
    (width > 1 && rows.len() > 1 && set(wanted) == set(game.edges().collect())).then_some(rows)
}

pub(crate) fn layout(labelled: &LabelledGame) -> Option<Layout> {
    if !labelled.game.is(&HEX) {
        return None;
    }
    let hex = &Connection::of(&labelled.game);
    let rows = rows(&labelled.game, hex)?;
    let (height, width) = (rows.len(), rows[0].len());
    let centre = |row: usize, column: usize| {
        Point::new(
            3f64.sqrt() * HEXAGON_RADIUS * (column as f64 + row as f64 / 2.0),
            1.5 * HEXAGON_RADIUS * row as f64,
        )
    };
    let side = |cells: Vec<Point>, corners: [usize; 3]| -> Vec<Point> {
        cells
            .into_iter()
            .flat_map(|cell| corners.map(|index| corner(cell, index)))
            .collect()
    };
    let mut nodes = vec![Node::default(); labelled.game.num_vertices()];
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let label = shortened(&labelled.vertex_name(rows[row][column]), 4);
        nodes[rows[row][column] as usize] = Node {
            outline: Outline::Hexagon,
            ..Node::new(centre(row, column), &label)
        };
    }
    for (terminal, row, corners, away) in [
        (hex.source, 0, [5, 0, 1], -1.0),
        (hex.target, height - 1, [4, 3, 2], 1.0),
    ] {
        let outline = Outline::Side(side(
            (0..width).map(|column| centre(row, column)).collect(),
            corners,
        ));
        let at =
            centre(row, 0).midpoint(centre(row, width - 1)) + (0.0, away * (HEXAGON_RADIUS + 20.0));
        nodes[terminal as usize] = Node {
            outline,
            ..Node::new(at, &labelled.vertex_name(terminal))
        };
    }
    let column = |column| (0..height).map(|row| centre(row, column)).collect();
    let (mut left, right) = (
        side(column(0), [5, 4, 3]),
        side(column(width - 1), [0, 1, 2]),
    );
    left.pop();
    Some(Layout {
        nodes,
        red_sides: vec![left, right[1..].to_vec()],
        ..Layout::default()
    })
}
