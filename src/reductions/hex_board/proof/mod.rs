//! Writes the equivalence proof of a compiled board: a few steps for each player and each gadget.
//!
//! Red's steps say that the stones by which he enters a gadget can reach his far side. Blue's say that he
//! can join his sides, if they are joined to his stones on either hand of that entrance. Each rests on the
//! step for the next gadget in play. `docs/hex-board-reduction.md` lists the steps.

mod order;
mod stones;

use order::{Letters, NO_CELLS, Order, Own, ROW_CELLS, WALL_CELLS};
use stones::Stones;

use super::Tiled;
use super::layout::Gadget;
use crate::game::{Player, Point};
use crate::games::hex::board::proof_data::Condition::{self, Any, Clause, Clauses, Formula};
use crate::games::hex::board::proof_data::{BoardHints, Join, Step};

const MOVING_FIRST: u8 = 0;
const MOVING_SECOND: u8 = 1;
const AFTER_TWO_MOVES: u8 = 2;

/// The index of a step. There is none where nothing needs proving, as for a part of a row with no tile.
type Proved = Option<u32>;

/// What a step says, apart from its condition.
struct Claim {
    lead: u8,
    given: Vec<Join>,
    joins: Vec<Join>,
}

impl Claim {
    fn joining(lead: u8, joins: &[Join]) -> Self {
        Self {
            lead,
            given: Vec::new(),
            joins: joins.to_vec(),
        }
    }
}

/// The steps that join each end of a row or a wall to its part before each lane, and after the last.
struct Chain {
    from_left: Vec<Proved>,
    from_right: Vec<Proved>,
}

impl Chain {
    fn whole(&self) -> Proved {
        self.from_right[0]
    }

    fn beside(&self, lane: usize) -> [Proved; 2] {
        [self.from_left[lane], self.from_right[lane + 1]]
    }
}

struct Writer<'a> {
    stones: &'a Stones<'a>,
    order: &'a Order,
    has_spare_clause: bool,
    player: Player,
    steps: Vec<Step>,
}

impl Writer<'_> {
    /// The spare clause is not in the formula. Blue wins its lane with any values, and Red with none.
    fn in_formula(&self, condition: Condition) -> Condition {
        match (condition, self.player) {
            _ if !self.has_spare_clause => condition,
            (Clause(_, rows), Player::BLUE) => Any(rows),
            (Clause(..) | Clauses(_), _) => Clauses(0),
            _ => condition,
        }
    }

    fn add(&mut self, condition: Condition, claim: Claim, own: Own, from: &[Proved]) -> Proved {
        self.steps.push(Step {
            answer: self.player.is_first(),
            condition: self.in_formula(condition),
            lead: claim.lead,
            own,
            given: claim.given,
            joins: claim.joins,
            from: from.iter().flatten().copied().collect(),
        });
        Some(self.steps.len() as u32 - 1)
    }

    /// `part` gives a stone of the row or the wall before each lane.
    fn chain(
        &mut self,
        variable: usize,
        letters: Letters,
        lead: u8,
        part: impl Fn(usize) -> Point,
    ) -> Chain {
        let lanes = self.stones.clauses();
        let mut extend = |ends: [usize; 2], clause, shorter| {
            let tile = Gadget::Tile { variable, clause };
            let claim = Claim::joining(lead, &[ends.map(&part)]);
            let own = self.order.some_cells(tile, letters);
            self.add(Any(0), claim, own, &[shorter])
        };
        let (mut from_left, mut from_right) = (vec![None; lanes + 1], vec![None; lanes + 1]);
        for lane in 1..lanes {
            from_left[lane] = extend([0, lane], lane - 1, from_left[lane - 1]);
        }
        for lane in (0..lanes).rev() {
            from_right[lane] = extend([lane, lanes], lane, from_right[lane + 1]);
        }
        Chain {
            from_left,
            from_right,
        }
    }

    /// Red's claim that this stone reaches his far side.
    fn attack(&self, lead: u8, stone: Point) -> Claim {
        Claim::joining(lead, &[[stone, self.stones.far_side()]])
    }

    /// Blue's claim that he joins his sides, if they are joined to these stones.
    fn defence(&self, lead: u8, [left, right]: [Point; 2]) -> Claim {
        let sides = self.stones.blue_sides();
        Claim {
            given: vec![[sides[0], left], [sides[1], right]],
            ..Claim::joining(lead, &[sides])
        }
    }

    /// Returns the step for the whole lane. `threats` gives the further premise of each row's tile.
    fn lane(
        &mut self,
        clause: usize,
        chains: &[Chain],
        threats: impl Fn(usize) -> Proved,
        claim: impl Fn(&Self, usize) -> Claim,
    ) -> Proved {
        let condition = |rows: usize| Clause(clause as u32, rows as u32);
        let mut ahead = match self.has_spare_clause {
            true => None,
            false => self.add(condition(0), claim(self, 0), NO_CELLS, &[]),
        };
        for (variable, chain) in chains.iter().enumerate() {
            let [left, right] = chain.beside(clause);
            let own = self.order.cells(Gadget::Tile { variable, clause });
            let (rows, from) = (variable + 1, [left, right, threats(variable), ahead]);
            ahead = self.add(condition(rows), claim(self, rows), own, &from);
        }
        ahead
    }

    fn write_red(&mut self) {
        let stones = self.stones;
        let (variables, clauses) = (stones.variables(), stones.clauses());
        let row = |variable| {
            let part = |lane| stones.row(variable, lane);
            self.chain(variable, ROW_CELLS, AFTER_TWO_MOVES, part)
        };
        let rows: Vec<Chain> = (0..variables).map(row).collect();

        // With any values, both ends of each row reach the far side, as long as no lane has cut the rows.
        let mut outside = vec![None];
        for (variable, row) in rows.iter().enumerate() {
            let ends = [0, clauses].map(|lane| [stones.row(variable, lane), stones.far_side()]);
            let claim = Claim::joining(AFTER_TWO_MOVES, &ends);
            let from = [row.whole(), outside[variable]];
            outside.push(self.add(Any(variable as u32 + 1), claim, NO_CELLS, &from));
        }

        let at_selectors =
            |writer: &Self, ahead| writer.attack(MOVING_FIRST, stones.among_selectors(ahead));
        let mut ahead = self.add(Clauses(0), at_selectors(self, 0), NO_CELLS, &[]);
        for clause in 0..clauses {
            let in_lane =
                |writer: &Self, rows| writer.attack(MOVING_SECOND, stones.in_lane(clause, rows));
            let lane = self.lane(clause, &rows, |variable| outside[variable], in_lane);

            // A selector's threats lead into the middle of the innermost row.
            let inner = variables - 1;
            let claim = self.attack(AFTER_TWO_MOVES, stones.row(inner, clause));
            let [left, right] = [&rows[inner].from_left, &rows[inner].from_right];
            let from = [left[clause], right[clause], outside[inner]];
            let threat = self.add(Any(variables as u32), claim, NO_CELLS, &from);

            let claim = at_selectors(self, clause + 1);
            let own = self.order.cells(Gadget::Selector(clause));
            ahead = self.add(
                Clauses(clause as u32 + 1),
                claim,
                own,
                &[threat, lane, ahead],
            );
        }

        for variable in (0..=variables).rev() {
            let claim = self.attack(MOVING_SECOND, stones.behind_gate(variable));
            let row = rows.get(variable).and_then(Chain::whole);
            let (own, from) = (self.behind_gate(variable), [row, outside[variable], ahead]);
            ahead = self.add(Formula(variable as u32), claim, own, &from);
        }
    }

    fn write_blue(&mut self) {
        let stones = self.stones;
        let (variables, clauses) = (stones.variables(), stones.clauses());
        let wall = |variable| {
            let part = |lane| stones.wall(variable, lane);
            self.chain(variable, WALL_CELLS, MOVING_SECOND, part)
        };
        let walls: Vec<Chain> = (0..variables).map(wall).collect();

        let (mut ahead, mut shut) = (None, None);
        for clause in 0..clauses {
            let in_lane = |writer: &Self, rows| {
                writer.defence(MOVING_FIRST, stones.beside_lane(clause, rows))
            };
            let lane = self.lane(clause, &walls, |_| None, in_lane);

            let flanks = stones.beside_selectors(clause + 1);
            let own = self.order.cells(Gadget::Selector(clause));
            let claim = self.defence(MOVING_SECOND, flanks);
            ahead = self.add(Clauses(clause as u32 + 1), claim, own, &[shut, lane, ahead]);
            // With a move in hand, Blue shuts this selector and all that lie beyond it.
            let claim = Claim::joining(MOVING_FIRST, &[flanks]);
            shut = self.add(Any(0), claim, own, &[shut]);
        }

        for variable in (0..=variables).rev() {
            let claim = match variable {
                0 => Claim::joining(MOVING_FIRST, &[stones.blue_sides()]),
                _ => self.defence(MOVING_FIRST, stones.beside_gate(variable)),
            };
            let wall = walls.get(variable).and_then(Chain::whole);
            let (own, from) = (self.behind_gate(variable), [wall, ahead]);
            ahead = self.add(Formula(variable as u32), claim, own, &from);
        }
    }

    /// The cells between the gate of a variable and the next gate, or those that follow the last gate.
    fn behind_gate(&self, variable: usize) -> Own {
        self.order.cells(match variable < self.stones.variables() {
            true => Gadget::Variable(variable),
            false => Gadget::LastGate,
        })
    }
}

pub(super) fn hints(tiled: &Tiled) -> BoardHints {
    let (order, cells) = Order::of(tiled);
    let stones = Stones {
        padded: &tiled.padded,
        side: tiled.board().size(),
    };
    let mut writer = Writer {
        stones: &stones,
        order: &order,
        has_spare_clause: tiled.given[1] == 0,
        player: Player::BLUE,
        steps: Vec::new(),
    };
    writer.write_blue();
    writer.player = Player::RED;
    writer.write_red();
    let meanings = (0..stones.variables()).map(|variable| stones.meaning(variable));
    BoardHints {
        cells,
        variables: meanings.collect(),
        steps: writer.steps,
    }
}

#[cfg(test)]
mod tests;
