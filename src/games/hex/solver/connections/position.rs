//! Positions of the two connection games, with dead cells removed and captured ones filled in.
//!
//! A cell is *dead* if it joins nothing that is not joined without it. A pair of cells is *captured*
//! by a player who can answer either with the other and leave the first dead. Neither removing the
//! one nor giving the other to its captor changes the winner.

use super::plane::Plane;
use crate::game::Player;
use crate::game::search::bits::Set;
use crate::game::search::technique::{Technique, Techniques};
use crate::games::hex::solver::board::Cell;

/// A set of cells, in `N` words.
pub(super) type Mask<const N: usize> = Set<[u64; N]>;

/// The player's index in the arrays that hold something for each.
pub(super) fn side(player: Player) -> usize {
    usize::from(player == Player::RED)
}

/// What identifies a position in a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<const N: usize> {
    pub free: Mask<N>,
    pub stones: [Mask<N>; 2],
    pub to_move: Player,
}

#[derive(Clone)]
pub(super) struct Position<const N: usize> {
    pub key: Key<N>,
    /// For each player, the free cells around each of that player's groups. The terminals come first.
    pub groups: [Vec<Mask<N>>; 2],
    /// The pairs that were filled in after the last move, in order.
    pub captures: Vec<(Player, [Cell; 2])>,
}

/// What stays the same in all positions: the graph on which each player connects.
pub(super) struct Networks<const N: usize> {
    /// For each player, each cell's neighbours.
    pub adjacent: [Vec<Mask<N>>; 2],
    /// The position before anything is filled in.
    pub start: Position<N>,
    pub techniques: Techniques,
}

/// One player's view of which cells are joined, directly or through a group.
pub(super) struct Reach<const N: usize> {
    /// Each includes the cell itself.
    pub cells: Vec<Mask<N>>,
    /// The cells that touch each terminal.
    terminals: [Mask<N>; 2],
}

impl<const N: usize> Reach<N> {
    /// Whether the cell joins nothing new, once `stone` (if any) is this player's.
    fn is_dead(&self, cell: Cell, stone: Option<Cell>) -> bool {
        let joined = stone.map_or(Mask::empty(), |stone| self.cells[stone as usize]);
        let mut around = (self.cells[cell as usize] | joined).without(cell);
        if let Some(stone) = stone {
            around.remove(stone);
        }
        let terminals = self.terminals.map(|row| {
            if stone.is_some_and(|stone| row.has(stone)) {
                row | joined
            } else {
                row
            }
        });
        match terminals.map(|row| row.has(cell)) {
            [true, true] => false,
            [true, false] => around.is_within(&terminals[0]),
            [false, true] => around.is_within(&terminals[1]),
            [false, false] => (around - joined)
                .each()
                .all(|other| around.is_within(&self.cells[other as usize])),
        }
    }

    /// The replies by this player that would leave the cell dead.
    pub fn killers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.possible_killers(cell)
            .each()
            .filter(move |&reply| self.is_dead(cell, Some(reply)))
    }

    /// A killer must touch each neighbour to which the cell still gives something.
    #[inline]
    fn possible_killers(&self, cell: Cell) -> Mask<N> {
        let around = self.cells[cell as usize].without(cell);
        let row = self.terminals.iter().find(|row| row.has(cell));
        let mut possible = around;
        for other in row.map_or(around, |&row| around - row).each() {
            let touching = self.cells[other as usize];
            let strangers = around - touching;
            if row.is_some() || strangers.has_several() {
                possible &= touching;
            } else if !strangers.is_empty() {
                possible &= touching | strangers;
            }
            if possible.is_empty() {
                break;
            }
        }
        possible
    }

    /// A cell that makes a captured pair with this one.
    #[inline]
    fn capture_partner(&self, cell: Cell) -> Option<Cell> {
        self.killers(cell)
            .find(|&reply| self.is_dead(reply, Some(cell)))
    }
}

impl<const N: usize> Networks<N> {
    pub fn new(plane: &Plane, to_move: Player, techniques: Techniques) -> Self {
        let cells = plane.original.len();
        let mut adjacent = [vec![Mask::empty(); cells], vec![Mask::empty(); cells]];
        let groups = [0, 1].map(|side| {
            let mut kept = Vec::new();
            for (index, members) in plane.groups[side].iter().enumerate() {
                let group = Mask::from_iter(members.iter().copied());
                // The terminals and large groups become nodes; a small one just makes its cells adjacent.
                if index < 2 || members.len() > 3 {
                    kept.push(group);
                } else {
                    for &cell in members {
                        adjacent[side][cell as usize] |= group.without(cell);
                    }
                }
            }
            kept
        });
        let key = Key {
            free: Mask::from_iter(0..cells as Cell),
            stones: [Mask::empty(); 2],
            to_move,
        };
        Self {
            adjacent,
            start: Position {
                key,
                groups,
                captures: Vec::new(),
            },
            techniques,
        }
    }

    /// About how many simple steps it takes to analyse a position.
    pub fn cost_of_analysis(&self) -> usize {
        20_000 * N * N
    }

    pub fn reach(&self, position: &Position<N>, player: Player) -> Reach<N> {
        let groups = &position.groups[side(player)];
        let adjacent = (0..).zip(&self.adjacent[side(player)]);
        let mut cells: Vec<_> = adjacent
            .map(|(cell, &around)| (around & position.key.free).with(cell))
            .collect();
        for &group in groups {
            for cell in group.each() {
                cells[cell as usize] |= group;
            }
        }
        Reach {
            cells,
            terminals: [groups[0], groups[1]],
        }
    }

    /// With no owner, the cell is gone for both. It must not touch both of its owner's terminals.
    fn place(&self, position: &mut Position<N>, cell: Cell, owner: Option<Player>) {
        if let Some(own) = owner.map(side) {
            position.key.stones[own].insert(cell);
            let groups = &mut position.groups[own];
            let mut merged = self.adjacent[own][cell as usize] & position.key.free;
            for group in groups.extract_if(2.., |group| group.has(cell)) {
                merged |= group;
            }
            match groups[..2].iter_mut().find(|terminal| terminal.has(cell)) {
                Some(terminal) => *terminal |= merged,
                None => groups.push(merged),
            }
        }
        position.key.free.remove(cell);
        for groups in &mut position.groups {
            for group in groups.iter_mut() {
                group.remove(cell);
            }
            // A group with fewer than two cells around it joins nothing.
            groups
                .extract_if(2.., |group| group.len() < 2)
                .for_each(drop);
        }
    }

    /// The position after the mover takes `cell`, filled in.
    pub fn play(&self, position: &Position<N>, cell: Cell) -> Position<N> {
        let mut next = Position {
            key: position.key,
            groups: position.groups.clone(),
            captures: Vec::new(),
        };
        self.place(&mut next, cell, Some(position.key.to_move));
        next.key.to_move = !position.key.to_move;
        self.filled(next)
    }

    /// Removes dead cells and fills in captured pairs, until there are no more.
    pub fn filled(&self, mut position: Position<N>) -> Position<N> {
        loop {
            let blue_filled = self.fill_once(&mut position, Player::BLUE);
            let red_filled = self.fill_once(&mut position, Player::RED);
            if !blue_filled && !red_filled {
                break;
            }
        }
        // The links found depend on this order, and must not depend on the path to the position.
        for groups in &mut position.groups {
            groups[2..].sort_unstable_by(|a, b| a.words().cmp(b.words()));
        }
        position
    }

    /// One pass over the free cells in this player's game. Says whether it changed anything.
    fn fill_once(&self, position: &mut Position<N>, player: Player) -> bool {
        let before = position.key.free;
        let mut reach = self.reach(position, player);
        for cell in before.each() {
            if reach.terminals[0].meets(&reach.terminals[1]) {
                break;
            }
            if !position.key.free.has(cell) {
                continue;
            }
            if self.techniques.has(Technique::Dead) && reach.is_dead(cell, None) {
                self.place(position, cell, None);
            } else if self.techniques.has(Technique::Capture)
                && let Some(partner) = reach.capture_partner(cell)
            {
                self.place(position, cell, Some(player));
                self.place(position, partner, Some(player));
                position.captures.push((player, [cell, partner]));
            } else {
                continue;
            }
            reach = self.reach(position, player);
        }
        position.key.free != before
    }
}

impl<const N: usize> Position<N> {
    /// The cells that the player's proof needs in the position before it was filled in.
    pub fn with_captures(&self, carrier: Mask<N>, player: Player) -> Mask<N> {
        let own = self.captures.iter().filter(|(owner, _)| *owner == player);
        own.flat_map(|(_, pair)| *pair).fold(carrier, Mask::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hex::Connection;
    use crate::testing::{for_all, plane_games};

    #[test]
    fn the_quick_filter_loses_no_killer() {
        let killed = std::cell::Cell::new(0);
        for_all(300, plane_games(6), |game| {
            let Some(plane) = Plane::new(&game, &Connection::of(&game)) else {
                return;
            };
            let networks = Networks::<1>::new(&plane, Player::BLUE, Techniques::default());
            for player in Player::BOTH {
                let reach = networks.reach(&networks.start, player);
                for cell in networks.start.key.free.each() {
                    let replies = reach.cells[cell as usize].without(cell).each();
                    let plain: Vec<_> = replies
                        .filter(|&reply| reach.is_dead(cell, Some(reply)))
                        .collect();
                    assert_eq!(Vec::from_iter(reach.killers(cell)), plain);
                    killed.set(killed.get() + plain.len());
                }
            }
        });
        assert!(killed.get() > 1000, "{killed:?}");
    }
}
