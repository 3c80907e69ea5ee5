//! The part of a position that still matters, so that an exported game can store many positions as one.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Connection, Move, Player, Position, Setup, Vertex};

/// A free move, and the vertex at which a path arrives by it.
type Cell = (Move, Vertex);
/// Stands for s before a cell, and for t after one.
const TERMINAL: Cell = (Move::MAX, Vertex::MAX);

/// Positions of one game with equal essences have the same mover, the same live moves, and the same result
/// after any of those. Every other legal move is a pass.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Essence {
    mover: Player,
    /// Ascending. None if the game is over.
    pub live: Vec<Move>,
    shape: Vec<u32>,
}

/// The free cells that a path can take next from a vertex, or only t if it needs none.
fn onward(position: &Position, hex: &Connection, from: Vertex) -> BTreeSet<Cell> {
    let (mut seen, mut stack, mut cells) = (BTreeSet::from([from]), vec![from], BTreeSet::new());
    while let Some(vertex) = stack.pop() {
        if vertex == hex.target {
            return [TERMINAL].into();
        }
        for (made, to) in position.game().steps(vertex) {
            match position.owner(made) {
                None => _ = cells.insert((made, to)),
                Some(Player::First) if seen.insert(to) => stack.push(to),
                Some(_) => {}
            }
        }
    }
    cells
}

/// Which cells can follow which on a shortest path from s to t.
fn live_cells(position: &Position, hex: &Connection) -> BTreeMap<Cell, BTreeSet<Cell>> {
    let first = onward(position, hex, hex.source);
    let (mut next, mut stack) = (BTreeMap::from([(TERMINAL, first.clone())]), Vec::from_iter(first.clone()));
    while let Some(cell) = stack.pop() {
        next.entry(cell).or_insert_with(|| {
            let mut cells = onward(position, hex, cell.1);
            cells.retain(|other| other.0 != cell.0 && !first.contains(other));
            stack.extend(&cells);
            cells
        });
    }
    // A cell is dead if every path through it can go round it.
    let is_dead = |next: &BTreeMap<Cell, BTreeSet<Cell>>, cell: &Cell| {
        let mut before = next.iter().filter(|(_, cells)| cells.contains(cell));
        before.all(|(from, cells)| next[cell].iter().all(|to| (to == from && *to != TERMINAL) || cells.contains(to)))
    };
    while let Some(&dead) = next.keys().find(|&cell| *cell != TERMINAL && is_dead(&next, cell)) {
        next.remove(&dead);
        next.values_mut().for_each(|cells| _ = cells.remove(&dead));
    }
    next
}

/// The free moves that the token can still reach.
fn reachable(position: &Position) -> BTreeSet<Move> {
    let (mut moves, mut stack) = (BTreeSet::new(), vec![position.token()]);
    while let Some(vertex) = stack.pop() {
        let steps = position.game().steps(vertex).filter(|&(made, _)| position.is_free(made) && moves.insert(made));
        stack.extend(steps.map(|(_, to)| to).collect::<Vec<_>>());
    }
    moves
}

impl Essence {
    pub fn of(position: &Position) -> Self {
        let (live, shape) = match (position.winner(), position.game().setup()) {
            (Some(winner), _) => return Self { mover: winner, live: Vec::new(), shape: Vec::new() },
            (None, Setup::Geography { .. }) => {
                (position.moves(), [position.token()].into_iter().chain(reachable(position)).collect())
            }
            (None, Setup::Hex(hex)) => {
                let next = live_cells(position, hex);
                let live: BTreeSet<Move> = next.keys().filter(|&&cell| cell != TERMINAL).map(|cell| cell.0).collect();
                let row =
                    |(cell, cells): (Cell, BTreeSet<Cell>)| [(cells.len() as u32, 0), cell].into_iter().chain(cells);
                (live.into_iter().collect(), next.into_iter().flat_map(row).flat_map(<[u32; 2]>::from).collect())
            }
        };
        Self { mover: position.to_move(), live, shape }
    }
}
