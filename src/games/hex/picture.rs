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

/// The neighbours of the source, as a path from the sharp corner, which has the fewest neighbours.
fn first_row(game: &Game, source: Vertex) -> Option<Vec<Vertex>> {
    let mut unplaced = neighbours(game, source);
    let degree = |cell: &Vertex| neighbours(game, *cell).len();
    let mut cell = unplaced.iter().copied().min_by_key(degree)?;
    let mut row = vec![cell];
    while unplaced.remove(&cell) && !unplaced.is_empty() {
        cell = *neighbours(game, cell).intersection(&unplaced).next()?;
        row.push(cell);
    }
    Some(row)
}

/// The edges that a board with these rows has.
fn board_edges(rows: &[Vec<Vertex>], hex: &Connection) -> Vec<[Vertex; 2]> {
    let at = |row: usize, column: usize| rows.get(row)?.get(column).copied();
    let mut edges: Vec<[Vertex; 2]> = rows[0].iter().map(|&cell| [hex.source, cell]).collect();
    edges.extend(rows[rows.len() - 1].iter().map(|&cell| [cell, hex.target]));
    for (row, cells) in rows.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            let around = [
                at(row, column + 1),
                at(row + 1, column),
                at(row + 1, column.wrapping_sub(1)),
            ];
            edges.extend(around.into_iter().flatten().map(|other| [cell, other]));
        }
    }
    edges
}

fn undirected(edges: impl IntoIterator<Item = [Vertex; 2]>) -> BTreeSet<[Vertex; 2]> {
    let sorted = |[a, b]: [Vertex; 2]| [a.min(b), a.max(b)];
    edges.into_iter().map(sorted).collect()
}

/// The cells row by row from the source, if the graph is a board.
fn rows(game: &Game, hex: &Connection) -> Option<Vec<Vec<Vertex>>> {
    let first = first_row(game, hex.source)?;
    let mut placed = BTreeSet::from([hex.source, hex.target]);
    placed.extend(&first);
    let mut rows = vec![first];
    while placed.len() < game.num_vertices() {
        let mut row = Vec::new();
        for &above in &rows[rows.len() - 1] {
            let mut around = neighbours(game, above).into_iter();
            row.push(around.find(|&next| placed.insert(next))?);
        }
        rows.push(row);
    }
    let is_board = rows[0].len() > 1
        && rows.len() > 1
        && undirected(board_edges(&rows, hex)) == undirected(game.edges());
    is_board.then_some(rows)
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
        let cells = (0..width).map(|column| centre(row, column)).collect();
        let outline = Outline::Side(side(cells, corners));
        let at =
            centre(row, 0).midpoint(centre(row, width - 1)) + (0.0, away * (HEXAGON_RADIUS + 20.0));
        nodes[terminal as usize] = Node {
            outline,
            ..Node::new(at, &labelled.vertex_name(terminal))
        };
    }
    let column = |column| (0..height).map(|row| centre(row, column)).collect();
    let mut left = side(column(0), [5, 4, 3]);
    let right = side(column(width - 1), [0, 1, 2]);
    left.pop();
    Some(Layout {
        nodes,
        red_sides: vec![left, right[1..].to_vec()],
        ..Layout::default()
    })
}
