//! What a Hex position comes to: its free cells, and which of them lead to which.
//!
//! The checkers reason about this graph. The solvers build their own.

use rustc_hash::FxHashMap;

use super::Connection;
use crate::base::budget::{Meter, Stop};
use crate::game::{Game, Move, Player, Position, Vertex};

pub(crate) struct Cells {
    pub free: Vec<Move>,
    /// For each move, the cells that can follow it on a path with only blue between. Sorted.
    pub next: Vec<Vec<Move>>,
    pub at_source: Vec<Move>,
    pub at_target: Vec<Move>,
    /// Whether blue alone joins the terminals.
    pub is_joined: bool,
}

impl Cells {
    /// Not for undirected edge Hex, whose cells can be crossed both ways.
    pub fn of(game: &Game, hex: &Connection, meter: &mut Meter) -> Result<Self, Stop> {
        let position = Position::new(game);
        let mut owners: Vec<_> = (0..game.move_limit() as Move)
            .map(|made| position.owner(made))
            .collect();
        if game.moves_are_edges() {
            // Blue answers either of two parallel edges with the other, so they are as good as blue.
            let mut parallel: FxHashMap<[Vertex; 2], u32> = FxHashMap::default();
            position
                .moves()
                .into_iter()
                .for_each(|edge| *parallel.entry(game.edge(edge)).or_default() += 1);
            for edge in position
                .moves()
                .into_iter()
                .filter(|&edge| parallel[&game.edge(edge)] > 1)
            {
                owners[edge as usize] = Some(Player::BLUE);
            }
        }

        let mut last_seen_from = vec![None; game.num_vertices()];
        let (mut cells, mut stack) = (Vec::new(), Vec::new());
        let mut follow = |cell: Option<Move>, from: Vertex| -> Result<_, Stop> {
            let mut arrives = false;
            cells.clear();
            stack.push(from);
            while let Some(vertex) = stack.pop() {
                arrives |= vertex == hex.target;
                let is_new = last_seen_from[vertex as usize].replace(cell) != Some(cell);
                if is_new && vertex != hex.target && (vertex != hex.source || cell.is_none()) {
                    for (made, to) in game.steps(vertex) {
                        meter.work(4)?;
                        match owners[made as usize] {
                            None if Some(made) != cell => cells.push(made),
                            Some(Player::BLUE) => stack.push(to),
                            _ => {}
                        }
                    }
                }
            }
            cells.sort_unstable();
            cells.dedup();
            Ok((cells.clone(), arrives))
        };
        let (at_source, is_joined) = follow(None, hex.source)?;
        let free: Vec<Move> = (0..)
            .zip(&owners)
            .filter(|(_, owner)| owner.is_none())
            .map(|(cell, _)| cell)
            .collect();
        let (mut next, mut at_target) = (vec![Vec::new(); owners.len()], Vec::new());
        for &cell in &free {
            let arrives;
            (next[cell as usize], arrives) = follow(
                Some(cell),
                if game.moves_are_edges() {
                    game.edge(cell)[1]
                } else {
                    cell
                },
            )?;
            at_target.extend(arrives.then_some(cell));
        }
        Ok(Self {
            free,
            next,
            at_source,
            at_target,
            is_joined,
        })
    }
}
