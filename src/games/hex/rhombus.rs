//! The usual rhombus of hexagons with stones at random, as a graph or as a board.

use super::{Connection, HEX, board};
use crate::base::rng::Rng;
use crate::game::{Board, Game, Player, Point, Vertex, graph};

/// Cells, counted row by row, of which each player gets `stones`.
fn random_stones(cells: usize, stones: usize, rng: &mut Rng) -> Vec<(Vertex, Player)> {
    let chosen = rng.permutation(cells).into_iter().take(2 * stones);
    chosen.zip(Player::BOTH.into_iter().cycle()).collect()
}

/// The position that [`hex_board`] makes from the same random numbers, as a game of hex-board.
pub(crate) fn random_board(side: usize, stones: usize, rng: &mut Rng) -> Game {
    let size = side as u32;
    let place = |(cell, owner)| (Point::from([cell % size, cell / size]), Some(owner));
    let stones = random_stones(side * side, stones, rng);
    let points: Vec<_> = stones.into_iter().map(place).collect();
    let placed = Board::new(size, None, &points).expect("the cells differ");
    board::game(placed, Player::BLUE)
}

/// The cells row by row, and then the terminals. Blue joins the first row to the last, and is to move.
/// Each player has `stones` stones at random; there must be room for them.
pub(crate) fn hex_board(side: usize, stones: usize, rng: &mut Rng) -> (Game, Vec<String>) {
    let (cells, side) = (side * side, side as Vertex);
    let mut hex = Connection::between(side * side, side * side + 1);
    let mut edges: Vec<_> = (0..side)
        .flat_map(|column| {
            [
                [hex.source, column],
                [side * (side - 1) + column, hex.target],
            ]
        })
        .collect();
    let mut labels = Vec::new();
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let around = [
            (row, column + 1),
            (row + 1, column),
            (row + 1, column.wrapping_sub(1)),
        ];
        edges.extend(
            around
                .into_iter()
                .filter(|&(r, c)| r < side && c < side)
                .map(|(r, c)| [row * side + column, r * side + c]),
        );
        labels.push(format!(
            "{}{}",
            char::from(b'a' + (column % 26) as u8)
                .to_string()
                .repeat(1 + column as usize / 26),
            row + 1
        ));
    }
    labels.extend(["s".to_owned(), "t".to_owned()]);
    for (cell, owner) in random_stones(cells, stones, rng) {
        hex.stones_mut(owner).push(cell);
    }
    (
        Game::from_graph(&HEX, graph(cells + 2, edges), hex.into()),
        labels,
    )
}
