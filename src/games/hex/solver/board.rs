//! Any Hex position as a directed graph on its free cells.
//!
//! Red's stones are gone, and Blue's have become arcs between the cells around them. In the edge
//! games the cells are edges, and two parallel ones count as Blue's, who answers either with the other.
//!
//! A stone with many neighbours makes an arc for each pair of them. Where that would be too many,
//! the stones stay on the board instead: see [`crate::games::hex::solver::stones`].

use rustc_hash::FxHashMap;

use crate::base::budget::{Meter, Stop};
use crate::game::search::lists::Lists;
use crate::game::{Game, Move, Player, Position, Vertex};
use crate::games::hex::Connection;

/// Something that a player can claim, under its number on the board.
pub(super) type Cell = u32;

/// Side 0 is the terminal that the search works outward from, and side 1 the other.
pub(super) struct Board {
    /// For each side, the cells that come next on a path that leads away from that terminal.
    pub away: [Lists<Cell>; 2],
    /// For each side, the cells that touch that terminal.
    pub touching: [Vec<Cell>; 2],
    /// The move that claims each cell. Those in `stones` have none, and their entries mean nothing.
    pub original: Vec<Move>,
    /// The cells that are Blue's from the start. They are joined to neither terminal.
    pub stones: Vec<Cell>,
    /// Whether side 0 is the target.
    pub is_reversed: bool,
    pub is_directed: bool,
}

/// A board as it is first found, going forward from the source.
pub(super) struct Cells {
    pub forward: Lists<Cell>,
    pub touching: [Vec<Cell>; 2],
    pub original: Vec<Move>,
    pub stones: Vec<Cell>,
}

/// Walks through Blue's stones, to find the arcs that replace them.
struct Walker<'a> {
    game: &'a Game,
    hex: &'a Connection,
    owners: &'a [Option<Player>],
    /// The steps of all walks so far.
    steps: usize,
    /// For each vertex, the number of the last walk that visited it.
    last_walk: Vec<u32>,
    walks: u32,
}

impl Walker<'_> {
    /// The free moves that Blue's stones lead to from `from`, and whether they lead to the target.
    fn walk(&mut self, from: Vertex, meter: &mut Meter) -> Result<(Vec<Move>, bool), Stop> {
        self.walks += 1;
        self.last_walk[self.hex.source as usize] = self.walks;
        let mut cells = Vec::new();
        let mut arrives = false;
        let mut stack = vec![from];
        while let Some(vertex) = stack.pop() {
            if vertex == self.hex.target {
                arrives = true;
                continue;
            }
            for (made, to) in self.game.steps(vertex) {
                meter.work(10)?;
                self.steps += 1;
                match self.owners[made as usize] {
                    None => cells.push(made),
                    Some(Player::BLUE) if self.last_walk[to as usize] != self.walks => {
                        self.last_walk[to as usize] = self.walks;
                        stack.push(to);
                    }
                    Some(_) => {}
                }
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok((cells, arrives))
    }
}

/// Who holds each move, once parallel free edges are given to Blue.
fn owners(game: &Game) -> Vec<Option<Player>> {
    let position = Position::new(game);
    let mut owners: Vec<_> = (0..game.move_limit() as Move)
        .map(|made| position.owner(made))
        .collect();
    let mut first_between = FxHashMap::default();
    for (edge, ends) in game.edges().enumerate().filter(|_| game.moves_are_edges()) {
        if owners[edge].is_none() && *first_between.entry(ends).or_insert(edge) != edge {
            owners[edge] = Some(Player::BLUE);
            owners[first_between[&ends]] = Some(Player::BLUE);
        }
    }
    owners
}

/// The place of `item` in `order`, to which it is added if it is new. `numbers` holds each item's
/// place, or `Cell::MAX` if it has none yet.
#[inline]
fn number(item: u32, numbers: &mut [Cell], order: &mut Vec<u32>) -> Cell {
    let number = &mut numbers[item as usize];
    if *number == Cell::MAX {
        *number = order.len() as Cell;
        order.push(item);
    }
    *number
}

impl Board {
    /// `None` if Blue has won already. A certificate speaks of free cells alone, so it allows no stones.
    pub fn new(
        game: &Game,
        hex: &Connection,
        allows_stones: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let most_steps = if allows_stones {
            16 * game.size() + (1 << 18)
        } else {
            usize::MAX
        };
        Self::within(game, hex, most_steps, meter)
    }

    /// Holds only the cells that the source can reach, and keeps the stones if arcs take over `most_steps` to find.
    pub fn within(
        game: &Game,
        hex: &Connection,
        most_steps: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let owners = &owners(game);
        let mut walker = Walker {
            game,
            hex,
            owners,
            steps: 0,
            last_walk: vec![0; game.num_vertices()],
            walks: 0,
        };
        let (mut original, is_won) = walker.walk(hex.source, meter)?;
        if is_won {
            return Ok(None);
        }
        let mut cells = vec![Cell::MAX; game.move_limit()];
        for (cell, &made) in (0..).zip(&original) {
            cells[made as usize] = cell;
        }
        let mut forward = Lists::new();
        let mut touching = [(0..original.len() as Cell).collect(), Vec::new()];
        while let Some(&made) = original.get(forward.len()) {
            if walker.steps > most_steps {
                drop(forward);
                let with_stones = super::stones::cells(game, hex, owners);
                return Self::outward(with_stones, game, meter).map(Some);
            }
            let (next, arrives) = walker.walk(
                if game.moves_are_edges() {
                    game.edge(made)[1]
                } else {
                    made
                },
                meter,
            )?;
            if arrives {
                touching[1].push(forward.len() as Cell);
            }
            let others = next.into_iter().filter(|&other| other != made);
            forward.push(others.map(|other| number(other, &mut cells, &mut original)));
        }
        let found = Cells {
            forward,
            touching,
            original,
            stones: Vec::new(),
        };
        Self::outward(found, game, meter).map(Some)
    }

    /// Chooses the terminal to work outward from, and numbers the cells from there.
    fn outward(cells: Cells, game: &Game, meter: &mut Meter) -> Result<Self, Stop> {
        let Cells {
            forward,
            touching,
            original,
            stones,
        } = cells;
        // The arcs turned round, and then both directions again under new numbers.
        meter
            .budget()
            .afford_more(3 * size_of::<Cell>() * forward.total())?;
        let backward = forward.reversed();
        meter.work(forward.total())?;
        let is_directed = game.is_directed();
        let mut board = Self {
            away: [forward, backward],
            touching,
            original,
            stones,
            is_reversed: false,
            is_directed,
        };
        // Play is most constrained at the terminal with fewer ways out.
        if board.touching[1].len() < board.touching[0].len() {
            board.away.reverse();
            board.touching.reverse();
            board.is_reversed = true;
        }
        Ok(board.numbered_outward())
    }

    pub fn len(&self) -> usize {
        self.original.len()
    }

    /// Numbers the cells by their distance from side 0, along paths that stop on touching side 1.
    fn numbered_outward(self) -> Self {
        let mut order = self.touching[0].clone();
        let mut numbers = vec![Cell::MAX; self.len()];
        for (number, &cell) in (0..).zip(&order) {
            numbers[cell as usize] = number;
        }
        let mut ends_paths = vec![false; self.len()];
        for &cell in &self.touching[1] {
            ends_paths[cell as usize] = true;
        }
        let mut done = 0;
        while let Some(&cell) = order.get(done) {
            done += 1;
            if !ends_paths[cell as usize] {
                for &next in &self.away[0][cell] {
                    number(next, &mut numbers, &mut order);
                }
            }
        }
        // The cells that no such path reaches come last.
        for cell in 0..self.len() as Cell {
            number(cell, &mut numbers, &mut order);
        }
        self.renumbered(&order, &numbers)
    }

    /// `order` lists the old numbers in their new order, and `numbers` is its inverse.
    fn renumbered(self, order: &[Cell], numbers: &[Cell]) -> Self {
        let renumber = |cell: &Cell| numbers[*cell as usize];
        let renumber_all = |cells: &Vec<Cell>| cells.iter().map(renumber).collect();
        let mut away = Lists::new();
        for &cell in order {
            away.push(self.away[0][cell].iter().map(renumber));
        }
        let back = away.reversed();
        let original = order.iter().map(|&cell| self.original[cell as usize]);
        Self {
            away: [away, back],
            touching: self.touching.each_ref().map(renumber_all),
            original: original.collect(),
            stones: renumber_all(&self.stones),
            ..self
        }
    }
}
