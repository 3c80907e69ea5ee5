//! The part of a Hex position that still matters: its live cells, and which can follow which.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Connection;
use crate::base::budget::{Meter, Stop};
use crate::game::{Move, Player, Position, Vertex};

/// A free move, and the vertex at which a path arrives by it.
type Cell = (Move, Vertex);
/// Stands for s before a cell, and for t after one.
const TERMINAL: Cell = (Move::MAX, Vertex::MAX);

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
    let mut seen = BTreeSet::from([from, hex.source]);
    let mut stack = vec![from];
    let mut cells = BTreeSet::new();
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
        for &to in cells {
            before.entry(to).or_default().insert(from);
        }
    }
    let mut suspects: BTreeSet<Cell> = next.keys().copied().collect();
    while let Some(cell) = suspects.pop_first() {
        if cell == TERMINAL || !is_dead(next, &before[&cell], cell, meter)? {
            continue;
        }
        let later = next.remove(&cell).unwrap_or_default();
        let earlier = before.remove(&cell).unwrap_or_default();
        meter.work(LOOKUP * (later.len() + earlier.len()))?;
        for (neighbours, arcs) in [(later, &mut before), (earlier, &mut *next)] {
            for neighbour in neighbours {
                if let Some(cells) = arcs.get_mut(&neighbour) {
                    cells.remove(&cell);
                }
                suspects.insert(neighbour);
            }
        }
    }
    Ok(())
}

/// Which cells can follow which on a shortest path from s to t.
fn live_cells(position: &Position, hex: &Connection, meter: &mut Meter) -> Result<Arcs, Stop> {
    let first = onward(position, hex, hex.source, meter)?;
    let mut next = BTreeMap::from([(TERMINAL, first.clone())]);
    let mut stack = Vec::from_iter(first.clone());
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

pub(super) fn summary(
    position: &Position,
    hex: &Connection,
    meter: &mut Meter,
) -> Result<(Vec<Move>, Vec<u32>), Stop> {
    let next = live_cells(position, hex, meter)?;
    let live: BTreeSet<Move> = next
        .keys()
        .filter(|&&cell| cell != TERMINAL)
        .map(|cell| cell.0)
        .collect();
    let mut key = Vec::new();
    for (cell, following) in next {
        key.extend([following.len() as u32, 0, cell.0, cell.1]);
        key.extend(following.into_iter().flat_map(<[u32; 2]>::from));
    }
    Ok((live.into_iter().collect(), key))
}
