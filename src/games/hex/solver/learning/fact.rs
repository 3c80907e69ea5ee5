//! Facts, and the rules that derive them, each as general as its premises allow.

use super::position::{Mover, Position};
use crate::game::Player;
use crate::game::proof::data::HexRule;
use crate::game::search::bits::{Set, Words};
use crate::game::search::log::{Log, StepId};
use crate::game::search::proof_index::{Condition, Query};
use crate::games::hex::solver::board::Cell;
use crate::games::hex::solver::steps::record;

/// That a player wins every position that has these cells free and meets the conditions on rows.
#[derive(Clone)]
pub(super) struct Fact<W> {
    pub winner: Player,
    pub cells: Set<W>,
    /// Blue's fact needs these stones; Red's tolerates them.
    stones: Set<W>,
    /// For each side, the cells that must touch that terminal (Blue), or must not (Red).
    rows: [Set<W>; 2],
    /// Red: the cells that follow those of `rows[1]`.
    near: Set<W>,
    pub step: StepId,
}

impl<W: Words> Fact<W> {
    pub fn blank(winner: Player, cells: usize) -> Self {
        let none = || Set::new(cells);
        Self {
            winner,
            cells: none(),
            stones: none(),
            rows: [none(), none()],
            near: none(),
            step: StepId::default(),
        }
    }

    /// Cells, stones, and the cells that touch each terminal, as a certificate states them.
    fn stated(&self) -> [Set<W>; 4] {
        let [near, far] = self.rows.each_ref().map(|row| match self.winner {
            Player::BLUE => row.clone(),
            Player::RED => self.cells.clone() - row,
        });
        [self.cells.clone(), self.stones.clone(), near, far]
    }
}

/// A position as a question to the table. Conditions say that a cell touches side 1, or that it is free.
pub(super) struct Lookup<'a, 'r, W> {
    pub position: &'a Position<W>,
    pub rules: &'a mut Rules<'r>,
}

impl<W: Words> Query<Fact<W>> for Lookup<'_, '_, W> {
    fn satisfies(&self, condition: Condition) -> bool {
        let Position { rows, free, .. } = self.position;
        condition
            .holds_by(|subject| if subject % 2 == 0 { &rows[1] } else { free }.has(subject / 2))
    }

    fn obstacle(&self, fact: &Fact<W>) -> Option<Condition> {
        let Position { rows, free, .. } = self.position;
        let misplaced = match fact.winner {
            Player::BLUE => fact.rows[1].outside(&rows[1]).next(),
            Player::RED => {
                // A cell outside the fact that follows a banned one is banned too.
                let banned = ((fact.near.clone() - &fact.cells) | &fact.rows[1]) & &rows[1];
                banned
                    .iter()
                    .min_by_key(|&cell| self.rules.mover.joined_at[cell as usize])
            }
        };
        let misplaced = misplaced.map(|cell| Condition::new(2 * cell, fact.winner == Player::BLUE));
        misplaced.or_else(|| {
            fact.cells
                .outside(free)
                .next()
                .map(|cell| Condition::new(2 * cell + 1, true))
        })
    }

    fn confirms(&mut self, fact: &Fact<W>) -> bool {
        self.rules.covers(fact, self.position)
    }
}

/// Each rule returns a fact that covers the position it is given.
pub(super) struct Rules<'a> {
    pub mover: Mover<'a>,
    pub log: &'a mut Log,
    pub queue: Vec<Cell>,
}

impl Rules<'_> {
    fn blank<W: Words>(&self, winner: Player) -> Fact<W> {
        Fact::blank(winner, self.mover.board.len())
    }

    fn record<W: Words>(
        &mut self,
        fact: &mut Fact<W>,
        rule: HexRule,
        on: &[Cell],
        premises: &[Fact<W>],
    ) {
        fact.step = record(
            self.log,
            rule,
            on,
            premises.iter().map(|premise| premise.step),
            || {
                let mut changes = fact.stated();
                if let Some(base) = premises.first() {
                    changes
                        .iter_mut()
                        .zip(&base.stated())
                        .for_each(|(set, base)| *set ^= base);
                }
                changes
            },
        );
    }

    pub fn empty<W: Words>(&mut self) -> Fact<W> {
        let mut fact = self.blank(Player::RED);
        self.record(&mut fact, HexRule::Empty, &[], &[]);
        fact
    }

    pub fn win<W: Words>(&mut self, cell: Cell) -> Fact<W> {
        let mut fact = self.blank(Player::BLUE);
        fact.cells.insert(cell);
        fact.rows.iter_mut().for_each(|row| row.insert(cell));
        self.record(&mut fact, HexRule::Win, &[], &[]);
        fact
    }

    pub fn covers<W: Words>(&mut self, fact: &Fact<W>, position: &Position<W>) -> bool {
        let rows = || fact.rows.iter().zip(&position.rows);
        fact.cells.is_within(&position.free)
            && match fact.winner {
                Player::BLUE => {
                    fact.stones.is_within(&position.blue)
                        && rows().all(|(need, row)| need.is_within(row))
                }
                Player::RED => {
                    !rows().any(|(ban, row)| ban.meets(row))
                        && self.red_fits(fact, position, None, None)
                }
            }
    }

    /// Red's cover test for the cells outside the fact, once Red has taken `taken`.
    ///
    /// What side 0 or the fact's cells may lead into must not touch side 1; the rest must not touch
    /// side 0. Those bans are added to `bans`.
    fn red_fits<W: Words>(
        &mut self,
        fact: &Fact<W>,
        position: &Position<W>,
        taken: Option<Cell>,
        bans: Option<&mut [Set<W>; 2]>,
    ) -> bool {
        let away = &self.mover.board.away;
        let mut outside = (position.free.clone() | &position.loose) - &fact.cells;
        taken.into_iter().for_each(|cell| outside.remove(cell));
        let mut exposed = (position.rows[0].clone() | &fact.near) & &outside;
        let mut sheltered = outside - &exposed;
        self.queue.clear();
        self.queue.extend(exposed.iter());
        let mut leaks = Vec::new();
        while let Some(cell) = self.queue.pop() {
            if position.rows[1].has(cell) {
                return false;
            }
            for &next in &away[0][cell] {
                if sheltered.take(next) {
                    exposed.insert(next);
                    self.queue.push(next);
                } else if fact.rows[0].has(next) {
                    if !fact.stones.has(cell) {
                        return false;
                    }
                    leaks.push(cell);
                }
            }
        }
        // What leads to a cell that is banned from side 0 must be a stone that the fact tolerates.
        while let Some(cell) = leaks.pop() {
            if exposed.has(cell) && !sheltered.has(cell) {
                if !fact.stones.has(cell) || position.rows[0].has(cell) {
                    return false;
                }
                sheltered.insert(cell);
                leaks.extend(&away[1][cell]);
            }
        }
        if let Some([near, far]) = bans {
            *near |= &(sheltered | &fact.rows[0]);
            *far |= &(exposed | &fact.rows[1]);
        }
        true
    }

    /// Adds to Blue's `fact` what the position must offer for `premise` to hold after Blue takes `cell`.
    fn before_blue_move<W: Words>(
        &mut self,
        fact: &mut Fact<W>,
        premise: &Fact<W>,
        position: &Position<W>,
        cell: Cell,
    ) {
        fact.cells |= &premise.cells;
        fact.cells.insert(cell);
        fact.stones |= &premise.stones;
        for side in 0..2 {
            let mut needed = premise.rows[side].clone();
            if position.rows[side].has(cell) {
                let (group, around) = self.mover.spread(position, cell, side);
                if around
                    .iter()
                    .filter(|&&brought| needed.take(brought))
                    .count()
                    > 0
                {
                    needed.insert(cell);
                    group.iter().for_each(|&stone| fact.stones.insert(stone));
                }
            }
            fact.rows[side] |= &needed;
        }
        fact.stones.remove(cell);
    }

    /// Red's fact on the premises' cells and `extra`, given the bans that fitting them gathered.
    fn red_fact<W: Words>(
        &self,
        premises: &[Fact<W>],
        extra: &[Cell],
        bans: [Set<W>; 2],
    ) -> Fact<W> {
        let first = &premises[0];
        let (mut cells, mut near, mut known) = (
            first.cells.clone(),
            first.near.clone(),
            first.rows[1].clone(),
        );
        for premise in &premises[1..] {
            cells |= &premise.cells;
            near |= &premise.near;
            known |= &premise.rows[1];
        }
        extra.iter().for_each(|&cell| cells.insert(cell));
        let stones = (bans[0].clone() & &bans[1]) - &cells;
        let rows = bans.map(|ban| ban & &cells);
        for cell in rows[1].outside(&known) {
            self.mover.board.away[0][cell]
                .iter()
                .for_each(|&next| near.insert(next));
        }
        Fact {
            winner: Player::RED,
            cells,
            stones,
            rows,
            near,
            step: StepId::default(),
        }
    }

    fn no_bans<W: Words>(&self) -> [Set<W>; 2] {
        [
            Set::new(self.mover.board.len()),
            Set::new(self.mover.board.len()),
        ]
    }

    /// The premise's winner takes `cell`.
    pub fn first_move<W: Words>(
        &mut self,
        premise: &Fact<W>,
        position: &Position<W>,
        cell: Cell,
    ) -> Fact<W> {
        let premises = std::slice::from_ref(premise);
        let mut fact = if premise.winner == Player::BLUE {
            let mut fact = self.blank(Player::BLUE);
            self.before_blue_move(&mut fact, premise, position, cell);
            fact
        } else {
            let mut bans = self.no_bans();
            let fits = self.red_fits(premise, position, Some(cell), Some(&mut bans));
            assert!(fits, "a fact covers the position that it was found for");
            self.red_fact(premises, &[cell], bans)
        };
        self.record(&mut fact, HexRule::Move, &[cell], premises);
        fact
    }

    /// Succeeds if Red's `premise`, found after the two moves, also holds with them exchanged.
    pub fn pair<W: Words>(
        &mut self,
        premise: &Fact<W>,
        position: &Position<W>,
        pair: [Cell; 2],
    ) -> Option<Fact<W>> {
        let mut bans = self.no_bans();
        pair.iter()
            .all(|&red| self.red_fits(premise, position, Some(red), Some(&mut bans)))
            .then(|| {
                let premises = std::slice::from_ref(premise);
                let mut fact = self.red_fact(premises, &pair, bans);
                self.record(&mut fact, HexRule::Pair, &pair, premises);
                fact
            })
    }

    /// The premises have no cell in common. They are used up.
    pub fn split<W: Words>(
        &mut self,
        premises: &mut Vec<Fact<W>>,
        position: &Position<W>,
    ) -> Fact<W> {
        drop_needless(premises);
        let mut fact = if premises[0].winner == Player::BLUE {
            let mut fact = premises[0].clone();
            for premise in &premises[1..] {
                fact.cells |= &premise.cells;
                fact.stones |= &premise.stones;
                fact.rows
                    .iter_mut()
                    .zip(&premise.rows)
                    .for_each(|(row, need)| *row |= need);
            }
            fact
        } else {
            let mut bans = self.no_bans();
            let fit = premises
                .iter()
                .all(|premise| self.red_fits(premise, position, None, Some(&mut bans)));
            assert!(fit, "a fact covers the position that it was found for");
            self.red_fact(premises, &[], bans)
        };
        if self.log.is_enabled() {
            // A step is written as changes to its first premise, so the largest goes first.
            let largest = (0..premises.len()).max_by_key(|&index| premises[index].cells.len());
            premises.swap(0, largest.unwrap_or(0));
        }
        self.record(&mut fact, HexRule::Split, &[], premises);
        premises.clear();
        fact
    }
}

/// The last premise emptied the intersection, so only earlier ones can be needless.
fn drop_needless<W: Words>(premises: &mut Vec<Fact<W>>) {
    if premises.len() > 8 {
        return drop_needless_of_many(premises);
    }
    let mut index = 0;
    while index + 1 < premises.len() {
        let (last, earlier) = premises.split_last().expect("there are two or more");
        let others = earlier
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index);
        if others
            .fold(last.cells.clone(), |common, (_, other)| {
                common & &other.cells
            })
            .is_empty()
        {
            premises.remove(index);
        } else {
            index += 1;
        }
    }
}

/// Keeps the same premises in linear time, at the price of a set for each.
#[cold]
fn drop_needless_of_many<W: Words>(premises: &mut Vec<Fact<W>>) {
    // For each premise but the last, what all later ones share. The first premise's is on top.
    let mut later: Vec<Set<W>> = Vec::new();
    for premise in premises[1..].iter().rev() {
        later.push(later.last().map_or_else(
            || premise.cells.clone(),
            |common| common.clone() & &premise.cells,
        ));
    }
    let mut kept: Option<Set<W>> = None;
    premises.retain(|premise| {
        let Some(later) = later.pop() else {
            return true;
        };
        let is_needed = kept
            .as_ref()
            .map_or(!later.is_empty(), |kept| kept.meets(&later));
        if is_needed {
            *kept.get_or_insert_with(|| premise.cells.clone()) &= &premise.cells;
        }
        is_needed
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn both_ways_drop_the_same_premises() {
        let mut rng = Rng::new(1);
        for count in (2..=8).cycle().take(500) {
            let fact = |_| Fact::<[u64; 1]> {
                cells: Set::of(6, (0..6).filter(|_| rng.below(3) > 0)),
                ..Fact::blank(Player::RED, 6)
            };
            let mut plain: Vec<_> = (0..count).map(fact).collect();
            let mut linear = plain.clone();
            drop_needless(&mut plain);
            drop_needless_of_many(&mut linear);
            assert!(
                plain
                    .iter()
                    .map(|fact| fact.cells)
                    .eq(linear.iter().map(|fact| fact.cells))
            );
        }
    }
}
