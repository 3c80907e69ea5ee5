//! Orders the free cells so that each step of the proof needs one stretch of them.
//!
//! The rows of tiles come first, then the selectors, the last gate, and the variables from the last to the
//! first. That is the reverse of the order of play, so all that lies ahead of Red is one stretch.

use itertools::Itertools;

use crate::game::Point;
use crate::reductions::hex_board::Tiled;
use crate::reductions::hex_board::layout::{Gadget, Role};

/// Where a step's own cells begin and end.
pub(super) type Own = [u32; 2];
pub(super) const NO_CELLS: Own = [0, 0];

/// The first and the last of some letters in `TILE_ORDER`.
pub(super) type Letters = [char; 2];

const TILE_ORDER: &str = "fjldeDaAbBcCkK";
/// With these Red keeps a row whole.
pub(super) const ROW_CELLS: Letters = ['d', 'B'];
/// With these Blue keeps a wall whole.
pub(super) const WALL_CELLS: Letters = ['c', 'K'];

fn key(gadget: Gadget, letter: char) -> [usize; 4] {
    match gadget {
        Gadget::Tile { variable, clause } => {
            let place = TILE_ORDER.find(letter).expect("a tile has this letter");
            [0, variable, clause, place]
        }
        Gadget::Selector(clause) => [1, clause, 0, 0],
        Gadget::LastGate => [2, 0, 0, 0],
        Gadget::Variable(variable) => [3, usize::MAX - variable, 0, 0],
    }
}

/// The roles of the cells, in the proof's order.
pub(super) struct Order(Vec<Role>);

impl Order {
    /// Also returns the cells themselves.
    pub fn of(tiled: &Tiled) -> (Self, Vec<Point>) {
        // A gate is Red's way out of the variable before it, and belongs to that variable's steps.
        let regrouped = |&Role { gadget, letter }: &Role| {
            let gadget = match (gadget, letter) {
                (Gadget::Variable(variable), 'g') => Gadget::Variable(variable - 1),
                (Gadget::LastGate, 'g') => Gadget::Variable(tiled.padded.num_variables() - 1),
                _ => gadget,
            };
            Role { gadget, letter }
        };
        let listed = tiled.board().listed().iter();
        let free = listed.filter_map(|&(point, held)| held.is_none().then_some(point));
        let (roles, cells) = (tiled.roles.iter().map(regrouped).zip(free))
            .sorted_by_key(|(role, _)| key(role.gadget, role.letter))
            .unzip();
        (Self(roles), cells)
    }

    pub fn some_cells(&self, gadget: Gadget, letters: Letters) -> Own {
        let [first, last] = letters.map(|letter| key(gadget, letter));
        let start = (self.0).partition_point(|role| key(role.gadget, role.letter) < first);
        let end = (self.0).partition_point(|role| key(role.gadget, role.letter) <= last);
        [start as u32, end as u32]
    }

    pub fn cells(&self, gadget: Gadget) -> Own {
        self.some_cells(gadget, ['f', 'K'])
    }
}
