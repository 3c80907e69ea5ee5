//! The gadgets of Crâşmaru and Tromp, and the lanes that they sit on.
//!
//! Lanes are the board's diagonals, two points wide. Column c is where x + y is c or c + 1, and row r is
//! where y − x is r or r + 1. So the compass here is that of the board turned by 45 degrees.

use crate::game::Player;
use crate::games::go::{BLACK, WHITE};

/// A point before the layout is moved onto the board.
pub(super) type Place = [i64; 2];

pub(super) const EAST: Place = [1, 1];
pub(super) const SOUTH: Place = [-1, 1];
pub(super) const WEST: Place = [-1, -1];
pub(super) const NORTH: Place = [1, -1];

/// Half lanes ahead of a crossing, and half lanes toward the turn.
type Offset = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// The prey, about to run off.
    Start,
    /// Turns the ladder.
    Mirror,
    /// Lets this player send the ladder straight on or turn it.
    Fork(Player),
    /// Takes in a ladder that comes either along its heading or along its turn, and sends it along its heading.
    Join,
    /// A lone stone, at which its owner wins. White's is a breaker, and Black's a stop.
    End(Player),
}

impl Shape {
    /// The black stones, and the white ones.
    fn offsets(self) -> [&'static [Offset]; 2] {
        match self {
            Self::Start => [&[[-1, -1], [-1, 3], [1, -3]], &[[1, 1]]],
            Self::Mirror => [&[[1, -3], [3, -1]], &[[-1, -1], [1, 1]]],
            Self::Fork(BLACK) => [&[[1, -3], [3, 3]], &[[-1, -1], [1, 1]]],
            Self::Fork(WHITE) => [&[[1, 1], [5, -3], [3, 7]], &[[-1, -1], [3, -1], [7, 7]]],
            Self::Join => [
                &[[-1, 3], [3, -1], [1, 5], [5, 1], [3, 7]],
                &[[-1, -1], [1, 1], [3, 3]],
            ],
            Self::End(_) => [&[], &[]],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gadget {
    pub shape: Shape,
    pub column: i64,
    pub row: i64,
    pub heading: Place,
    pub turn: Place,
}

impl Gadget {
    pub fn new(shape: Shape, [column, row]: [i64; 2], [heading, turn]: [Place; 2]) -> Self {
        Self {
            shape,
            column,
            row,
            heading,
            turn,
        }
    }

    /// A start or an end, which turns nothing.
    pub fn plain(shape: Shape, crossing: [i64; 2]) -> Self {
        Self::new(shape, crossing, [EAST, NORTH])
    }

    /// The point of its crossing at which y − x is its row. A start's prey is there.
    pub fn anchor(&self) -> Place {
        let x = (self.column - self.row + 1).div_euclid(2);
        [x, x + self.row]
    }

    fn place(&self, [ahead, aside]: Offset) -> Place {
        let centre = [self.column - self.row, self.column + self.row + 1];
        [0, 1].map(|axis| {
            let quarters = 2 * centre[axis] + ahead * self.heading[axis] + aside * self.turn[axis];
            debug_assert!(quarters % 4 == 0, "the crossing has the gadget's parity");
            quarters / 4
        })
    }

    pub fn stones(&self) -> impl Iterator<Item = (Place, Player)> {
        let lone = match self.shape {
            Shape::End(owner) => Some((self.anchor(), owner)),
            _ => None,
        };
        let coloured = self.shape.offsets().into_iter().zip([BLACK, WHITE]);
        let placed = coloured.flat_map(move |(offsets, owner)| {
            (offsets.iter()).map(move |&offset| (self.place(offset), owner))
        });
        placed.chain(lone)
    }

    /// White's move at a fork when the ladder goes straight on, and when it turns.
    pub fn ways_out(&self) -> [Place; 2] {
        let offsets = match self.shape {
            Shape::Fork(WHITE) => [[3, 3], [1, 5]],
            _ => [[3, -1], [-1, 3]],
        };
        offsets.map(|offset| self.place(offset))
    }

    /// The prey's liberties as it leaves a join, whichever way it came in.
    pub fn liberties_after_join(&self) -> [Place; 2] {
        [[7, 7], [7, 3]].map(|offset| self.place(offset))
    }
}
