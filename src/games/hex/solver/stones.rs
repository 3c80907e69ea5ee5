//! A board that keeps Blue's stones as cells, and so is no larger than the graph.
//!
//! In the edge games every vertex is such a stone, since a path may pass through any of them.

use super::board::{Cell, Cells};
use crate::game::search::lists::Lists;
use crate::game::{Game, Move, Player, Vertex};
use crate::games::hex::Connection;

/// The vertices that Blue has joined to a terminal. `steps` gives the edges that lead away from it.
fn joined<Steps: Iterator<Item = (u32, Vertex)>>(
    game: &Game,
    owners: &[Option<Player>],
    terminal: Vertex,
    steps: impl Fn(Vertex) -> Steps,
) -> Vec<bool> {
    let mut is_joined = vec![false; game.num_vertices()];
    let mut stack = vec![terminal];
    is_joined[terminal as usize] = true;
    while let Some(vertex) = stack.pop() {
        for (edge, next) in steps(vertex) {
            let made = if game.moves_are_edges() { edge } else { next };
            if owners[made as usize] == Some(Player::BLUE)
                && !std::mem::replace(&mut is_joined[next as usize], true)
            {
                stack.push(next);
            }
        }
    }
    is_joined
}

/// What a path can use next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Free(Move),
    Stone(Vertex),
}

/// The parts found so far, numbered as cells in the order of their finding.
struct Numbering {
    parts: Vec<Part>,
    of_move: Vec<Option<Cell>>,
    of_stone: Vec<Option<Cell>>,
}

impl Numbering {
    fn number(&mut self, part: Part) -> Cell {
        let known = match part {
            Part::Free(made) => &mut self.of_move[made as usize],
            Part::Stone(vertex) => &mut self.of_stone[vertex as usize],
        };
        *known.get_or_insert_with(|| {
            self.parts.push(part);
            self.parts.len() as Cell - 1
        })
    }
}

/// The cells that the source can reach, found breadth first. Blue must not have won already.
pub(super) fn cells(game: &Game, hex: &Connection, owners: &[Option<Player>]) -> Cells {
    let on_edges = game.moves_are_edges();
    let at_source = joined(game, owners, hex.source, |vertex| game.exits(vertex));
    let at_target = joined(game, owners, hex.target, |vertex| game.entries(vertex));
    let is_loose = |vertex: Vertex| !at_source[vertex as usize] && !at_target[vertex as usize];
    let parts_after = |vertex| {
        game.steps(vertex)
            .filter_map(|(made, to)| match owners[made as usize] {
                None => Some(Part::Free(made)),
                Some(Player::BLUE) if is_loose(to) => Some(Part::Stone(to)),
                Some(_) => None,
            })
    };

    let mut numbering = Numbering {
        parts: Vec::new(),
        of_move: vec![None; game.move_limit()],
        of_stone: vec![None; game.num_vertices()],
    };
    let source_group =
        (0..game.num_vertices() as Vertex).filter(|&vertex| at_source[vertex as usize]);
    for part in source_group.flat_map(parts_after) {
        numbering.number(part);
    }
    let touching = [(0..numbering.parts.len() as Cell).collect(), Vec::new()];

    let mut cells = Cells {
        forward: Lists::new(),
        touching,
        original: Vec::new(),
        stones: Vec::new(),
    };
    while let Some(&part) = numbering.parts.get(cells.forward.len()) {
        let cell = cells.forward.len() as Cell;
        let (Part::Free(original) | Part::Stone(original)) = part;
        let (mut next, arrives): (Vec<Part>, bool) = match part {
            Part::Free(arc) if on_edges => {
                let [_, head] = game.edge(arc);
                let stone = is_loose(head).then_some(Part::Stone(head));
                (Vec::from_iter(stone), at_target[head as usize])
            }
            Part::Free(vertex) => (
                parts_after(vertex).collect(),
                game.exits(vertex).any(|(_, to)| at_target[to as usize]),
            ),
            Part::Stone(vertex) => {
                cells.stones.push(cell);
                (parts_after(vertex).collect(), false)
            }
        };
        next.sort_unstable();
        next.dedup();
        let others = next.into_iter().filter(|&other| other != part);
        cells
            .forward
            .push(others.map(|other| numbering.number(other)));
        if arrives {
            cells.touching[1].push(cell);
        }
        cells.original.push(original);
    }
    cells
}

#[cfg(test)]
mod tests {
    use crate::game::search::{Engine, Request};
    use crate::games::Kind;
    use crate::games::hex::Connection;
    use crate::games::hex::solver::board::Board;
    use crate::games::hex::solver::learning::{self, Order};
    use crate::testing::*;

    #[test]
    fn a_board_that_keeps_its_stones_has_the_same_winner() {
        for kind in [Kind::Hex, Kind::DirectedHex, Kind::DirectedEdgeHex] {
            let with_stones = std::cell::Cell::new(0);
            for_all(
                4000,
                games(kind, if kind.moves_are_edges() { 10 } else { 16 }),
                |game| {
                    let hex = &Connection::of(&game);
                    let Some(board) = Board::within(&game, hex, 0, &mut meter()).unwrap() else {
                        return;
                    };
                    with_stones.set(with_stones.get() + u32::from(!board.stones.is_empty()));
                    for order in [Order::Outward, Order::Central] {
                        let solved = learning::solve(
                            &board,
                            hex.to_move,
                            order,
                            &Request::default(),
                            &mut meter(),
                        );
                        assert_eq!(solved.unwrap().answer, answer(&game, Engine::Learning));
                    }
                },
            );
            assert!(with_stones.get() > 100, "{kind}: {with_stones:?}");
        }
    }
}
