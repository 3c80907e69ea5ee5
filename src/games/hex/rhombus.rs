//! The usual rhombus of hexagons, as a graph.

use super::{Connection, HEX};
use crate::base::rng::Rng;
use crate::game::{Game, Player, Vertex, graph};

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
    for (index, cell) in rng
        .permutation(cells)
        .into_iter()
        .take(2 * stones)
        .enumerate()
    {
        hex.stones_mut(Player::winner(index % 2 == 0)).push(cell);
    }
    (
        Game::from_graph(&HEX, graph(cells + 2, edges), hex.into()),
        labels,
    )
}
