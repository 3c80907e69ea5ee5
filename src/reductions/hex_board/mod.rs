//! QBF to a position on an ordinary Hex board. `docs/hex-board-reduction.md` explains the gadgets.
//!
//! Red attacks with a threat at every move, and Blue defends. Red passes the variables, enters the lane
//! of one clause, and crosses a tile for each variable. He gets through exactly when every literal of
//! that clause is false.

mod layout;
mod lesson;
mod proof;
mod strategy;

use std::sync::{Arc, OnceLock};

use layout::{Gadget, Layout, Role, padded};

use super::{Explanation, Facts, Instance, Oracle, Reduction, Remark, first_values};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit, Var};
use crate::game::board::Region;
use crate::game::picture::Part;
use crate::game::proof::Hints;
use crate::game::search::MoveChooser;
use crate::game::{Board, Game, Move, Player, Point, Position, Size, Vertex};
use crate::games::Kind;
use crate::games::hex::board;
use crate::games::hex::board::proof_data::BoardHints;

#[derive(Debug)]
pub(super) struct ToHexBoard {
    /// Whether Red gets idle stones until the players have equally many.
    pub is_balanced: bool,
}

/// The side of a board, and how many of its cells are red or free. The rest are blue.
struct Counts {
    side: u64,
    red: u64,
    free: u64,
}

impl ToHexBoard {
    fn counts(&self, padded: &Cnf) -> Counts {
        let layout = Layout::of(padded);
        let (side, free) = (layout.width().max(layout.height()), layout.num_free(padded));
        if !self.is_balanced {
            let red = layout.num_red(side);
            return Counts { side, red, free };
        }
        let side = balanced_side(layout, free).max(side);
        // The stones must be even in number, and a longer side never has less room.
        let side = side + (side % 2 + free % 2) % 2;
        let red = side.saturating_mul(side).saturating_sub(free) / 2;
        Counts { side, red, free }
    }
}

/// The shortest side s at which Red, with every idle point, would have as many stones as Blue.
///
/// With height h and width w there are (s − 1)² − (h − 1)(w − 1) idle points, and Red has r + s − h
/// other stones, where r is his number at s = h. Twice their sum is at least s² − free exactly when
/// (s − 1)² ≥ 2(h − 1)(w − 1) + 2h − 2r − free − 1.
fn balanced_side(layout: Layout, free: u64) -> u64 {
    let [h, w, r, free] = [
        layout.height(),
        layout.width(),
        layout.num_red(layout.height()),
        free,
    ]
    .map(u128::from);
    let least_square = (2 * (h - 1) * (w - 1) + 2 * h).saturating_sub(2 * r + free + 1);
    let root = least_square.isqrt();
    (root + u128::from(root * root < least_square) + 1) as u64
}

impl Reduction for ToHexBoard {
    fn facts(&self) -> Facts {
        let plain = Facts {
            name: "hex-board",
            kind: Kind::HexBoard,
            from: "formula",
            vertices: "side max(17n + 7, 4n + 5m + 7)",
            edges: "14nm + 8n + 2a + 5m + 1 − L free cells",
        };
        match self.is_balanced {
            false => plain,
            true => Facts {
                name: "hex-board-balanced",
                from: plain.name,
                vertices: "side up to √2 times that",
                edges: "the same free cells",
                ..plain
            },
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        let Counts { side, red, free } = self.counts(&padded(cnf));
        let listed = red.saturating_add(free);
        let blue = side.saturating_mul(side).saturating_sub(listed);
        Size::of_board(side, [blue, red], listed)
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(self.tiled(cnf))
    }

    /// Each board has a proof of its own, and no proof covers them all.
    fn is_proved(&self, _: &Budget) -> bool {
        false
    }

    fn explanation(&self) -> Explanation {
        lesson::explanation(self.is_balanced)
    }
}

impl ToHexBoard {
    fn tiled(&self, cnf: &Cnf) -> Tiled {
        let padded = padded(cnf);
        let (layout, Counts { side, red, .. }) = (Layout::of(&padded), self.counts(&padded));
        let marks = layout.draw(&padded, side);
        let idle = layout
            .idle_points(side)
            .take(red as usize - marks.red.len());
        let stones = marks.red.into_iter().chain(idle);
        let points: Vec<_> = (stones.map(|point| (point, Some(Player::RED))))
            .chain(marks.free.iter().map(|&(point, _)| (point, None)))
            .collect();
        let board = Board::new(side as u32, Some(Player::BLUE), &points);
        Tiled {
            game: board::game(board.expect("no gadgets overlap"), Player::BLUE),
            roles: marks.free.into_iter().map(|(_, role)| role).collect(),
            given: [cnf.num_variables(), cnf.clauses().len()],
            padded,
            proof: OnceLock::new(),
        }
    }
}

#[derive(Debug)]
struct Tiled {
    game: Game,
    /// The role of each move, that is, of each free cell in the board's order.
    roles: Vec<Role>,
    /// The formula that the gadgets stand for. It has at least one variable and one clause.
    padded: Cnf,
    /// How many variables and how many clauses the formula had before that.
    given: [usize; 2],
    /// Kept once a player has needed it.
    proof: OnceLock<BoardHints>,
}

impl Tiled {
    fn board(&self) -> &Board {
        self.game.board().expect("the game is on a board")
    }

    fn move_at(&self, free: Point) -> Move {
        self.board().free_index(free).expect("the cell is free") as Move
    }

    /// `None` for a variable that the padding added.
    fn variable(&self, index: usize) -> Option<Var> {
        (index < self.given[0]).then(|| Var::new(index))
    }

    fn part_of(&self, gadget: Gadget) -> Option<Part> {
        match gadget {
            Gadget::Variable(index) => self.variable(index).map(|_| Part::Variable(index)),
            Gadget::LastGate => None,
            Gadget::Selector(clause) | Gadget::Tile { clause, .. } => {
                (clause < self.given[1]).then_some(Part::Clause(clause))
            }
        }
    }

    fn title(&self, cnf: &Cnf, gadget: Gadget) -> String {
        let variable = |index, show: &dyn Fn(Var) -> String| {
            (self.variable(index)).map_or_else(|| "spare variable".to_owned(), show)
        };
        let clause = |index: usize| match index < self.given[1] {
            true => format!("clause {}", index + 1),
            false => "spare clause".to_owned(),
        };
        match gadget {
            Gadget::Variable(index) => variable(index, &|var| cnf.show_bound(var)),
            Gadget::LastGate => "last gate".to_owned(),
            Gadget::Selector(index) => clause(index),
            Gadget::Tile {
                variable: row,
                clause: lane,
            } => {
                let name = variable(row, &|var| cnf.show(var.is(true)));
                format!("{name}, {}", clause(lane))
            }
        }
    }

    /// The literal that a stone makes true, if it is the first to settle its variable.
    ///
    /// The cells `x` and `y` are the switches at the two ends of the variable's row. It is true if Red
    /// has `x`, and false if he has `y`. For ∃, Blue's stone on `v` or on `y` leaves him just one of them.
    fn choice(&self, made: Move, mover: Player) -> Option<Lit> {
        let Role { gadget, letter } = self.roles[made as usize];
        let Gadget::Variable(index) = gadget else {
            return None;
        };
        let value = match (letter, mover) {
            ('x', Player::RED) | ('y', Player::BLUE) => true,
            ('y', Player::RED) | ('x', Player::BLUE) => false,
            ('v', Player::BLUE) if self.padded.prefix()[index].is_exists() => false,
            _ => return None,
        };
        Some(self.variable(index)?.is(value))
    }
}

impl Instance for Tiled {
    fn game(&self) -> &Game {
        &self.game
    }

    fn label(&self, cnf: &Cnf, vertex: Vertex) -> String {
        match (vertex as usize).checked_sub(self.roles.len()) {
            None => {
                let Role { gadget, letter } = self.roles[vertex as usize];
                format!("{letter}({})", self.title(cnf, gadget))
            }
            Some(0) => "s".to_owned(),
            Some(1) => "t".to_owned(),
            Some(group) => format!("group({})", group - 1),
        }
    }

    fn part(&self, vertex: Vertex) -> Option<Part> {
        self.part_of(self.roles.get(vertex as usize)?.gadget)
    }

    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit> {
        let choice = |made| self.choice(made, position.owner(made)?);
        first_values(cnf, position.history().filter_map(choice))
    }

    fn hints(&self, _: &Cnf, _: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        Ok(Box::new(proof::hints(self)))
    }

    fn player<'a>(&'a self, oracle: Oracle<'a>) -> Option<Box<dyn MoveChooser + 'a>> {
        Some(Box::new(strategy::Follower::new(self, oracle)))
    }

    fn regions(&self, cnf: &Cnf) -> Vec<Region> {
        let layout = Layout::of(&self.padded);
        let region = |gadget| {
            let [first, last] = layout.bounds(&self.padded, gadget);
            let [left, top] = [first.x, first.y].map(|at| f64::from(at) - 0.5);
            let [right, bottom] = [last.x, last.y].map(|at| f64::from(at) + 0.5);
            Region {
                title: self.title(cnf, gadget),
                part: self.part_of(gadget),
                corners: vec![[left, top], [right, top], [right, bottom], [left, bottom]],
            }
        };
        layout.gadgets().map(region).collect()
    }

    fn remarks(&self, cnf: &Cnf, line: &Position) -> Vec<Remark> {
        lesson::remarks(self, cnf, line)
    }
}

#[cfg(test)]
mod strategy_tests;
#[cfg(test)]
mod tests;
