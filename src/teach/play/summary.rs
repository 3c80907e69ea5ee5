//! The part of a position that still matters, so that an exported game can store many positions as one.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::base::budget::{Meter, Stop};
use crate::game::search::Endgames;
use crate::game::{Connection, Move, Player, Position, Setup, Vertex};

/// A free move, and the vertex at which a path arrives by it.
type Cell = (Move, Vertex);
/// Stands for s before a cell, and for t after one.
const TERMINAL: Cell = (Move::MAX, Vertex::MAX);

/// Positions of one game with equal summaries have the same mover, the same live moves, and the same result
/// after any of those. Every other legal move is a pass.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    mover: Player,
    /// Ascending. None if the game is over.
    pub live: Vec<Move>,
    shape: Vec<u32>,
}

/// For each cell, the cells that can come next.
type Arcs = BTreeMap<Cell, BTreeSet<Cell>>;

/// About what it costs to look into one of these sets, in a meter's simple steps.
const LOOKUP: usize = 20;

/// The free cells that a path can take next from a vertex, or only t if it needs none.
fn onward(
    position: &Position,
    hex: &Connection,
    from: Vertex,
    meter: &mut Meter,
) -> Result<BTreeSet<Cell>, Stop> {
    // What follows s is never needed again on a shortest path.
    let (mut seen, mut stack, mut cells) = (
        BTreeSet::from([from, hex.source]),
        vec![from],
        BTreeSet::new(),
    );
    while let Some(vertex) = stack.pop() {
        if vertex == hex.target {
            return Ok([TERMINAL].into());
        }
        for (made, to) in position.game().steps(vertex) {
            meter.work(LOOKUP)?;
            match position.owner(made) {
                None => _ = cells.insert((made, to)),
                Some(Player::First) if seen.insert(to) => stack.push(to),
                Some(_) => {}
            }
        }
    }
    Ok(cells)
}

/// A cell is dead if every path through it can go round it.
fn is_dead(
    next: &Arcs,
    before: &BTreeSet<Cell>,
    cell: Cell,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    for (from, to) in before.iter().cartesian_product(&next[&cell]) {
        meter.work(LOOKUP)?;
        if (to != from || *to == TERMINAL) && !next[from].contains(to) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn drop_dead_cells(next: &mut Arcs, meter: &mut Meter) -> Result<(), Stop> {
    let mut before: Arcs = next.keys().map(|&cell| (cell, BTreeSet::new())).collect();
    for (&from, cells) in next.iter() {
        meter.work(LOOKUP * cells.len())?;
        cells
            .iter()
            .for_each(|&to| _ = before.entry(to).or_default().insert(from));
    }
    let mut suspects: BTreeSet<Cell> = next.keys().copied().collect();
    while let Some(cell) = suspects.pop_first() {
        if cell == TERMINAL || !is_dead(next, &before[&cell], cell, meter)? {
            continue;
        }
        let [later, earlier] =
            [&mut *next, &mut before].map(|arcs| arcs.remove(&cell).unwrap_or_default());
        meter.work(LOOKUP * (later.len() + earlier.len()))?;
        for (neighbours, arcs) in [(later, &mut before), (earlier, &mut *next)] {
            for neighbour in neighbours {
                arcs.entry(neighbour)
                    .and_modify(|cells| _ = cells.remove(&cell));
                suspects.insert(neighbour);
            }
        }
    }
    Ok(())
}

/// Which cells can follow which on a shortest path from s to t.
fn live_cells(position: &Position, hex: &Connection, meter: &mut Meter) -> Result<Arcs, Stop> {
    let first = onward(position, hex, hex.source, meter)?;
    let (mut next, mut stack) = (
        BTreeMap::from([(TERMINAL, first.clone())]),
        Vec::from_iter(first.clone()),
    );
    while let Some(cell) = stack.pop() {
        if let Entry::Vacant(entry) = next.entry(cell) {
            let mut cells = onward(position, hex, cell.1, meter)?;
            cells.retain(|other| other.0 != cell.0 && !first.contains(other));
            stack.extend(entry.insert(cells).iter());
        }
    }
    drop_dead_cells(&mut next, meter)?;
    Ok(next)
}

/// The free moves that the token can still reach, in ascending order.
fn reachable(position: &Position) -> Vec<Move> {
    let game = position.game();
    let (mut is_seen, mut stack, mut moves) = (
        vec![false; game.num_vertices()],
        vec![position.token()],
        Vec::new(),
    );
    while let Some(vertex) = stack.pop() {
        if !std::mem::replace(&mut is_seen[vertex as usize], true) {
            for (made, to) in game
                .steps(vertex)
                .filter(|&(made, _)| position.is_free(made))
            {
                moves.push(made);
                stack.push(to);
            }
        }
    }
    moves.sort_unstable();
    moves.dedup();
    moves
}

impl Summary {
    pub fn of(position: &Position, endgames: &Endgames, meter: &mut Meter) -> Result<Self, Stop> {
        meter.work(position.game().size())?;
        let (live, shape) = match (position.winner(), position.game().setup()) {
            (Some(winner), _) => {
                return Ok(Self {
                    mover: winner,
                    live: Vec::new(),
                    shape: Vec::new(),
                });
            }
            // With no cycle ahead, the token's place says what it can reach.
            (None, Setup::Geography { .. }) if endgames.winner(position).is_some() => {
                (position.moves(), vec![position.token()])
            }
            (None, Setup::Geography { .. }) => (
                position.moves(),
                [position.token()]
                    .into_iter()
                    .chain(reachable(position))
                    .collect(),
            ),
            (None, Setup::Hex(hex)) => {
                let next = live_cells(position, hex, meter)?;
                let live: BTreeSet<Move> = next
                    .keys()
                    .filter(|&&cell| cell != TERMINAL)
                    .map(|cell| cell.0)
                    .collect();
                let row = |(cell, cells): (Cell, BTreeSet<Cell>)| {
                    [(cells.len() as u32, 0), cell].into_iter().chain(cells)
                };
                (
                    live.into_iter().collect(),
                    next.into_iter()
                        .flat_map(row)
                        .flat_map(<[u32; 2]>::from)
                        .collect(),
                )
            }
        };
        Ok(Self {
            mover: position.to_move(),
            live,
            shape,
        })
    }
}
