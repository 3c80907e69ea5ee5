//! The cover test, and the rules that derive facts, each as general as its premises allow.
//!
//! Red's facts are built from *bans*: for each side, the cells that must not touch it.

use std::sync::Arc;

use super::fact::Fact;
use super::position::{MoveMaker, Position};
use super::premises::drop_needless;
use crate::game::Player;
use crate::game::search::bits::{Set, Words};
use crate::game::search::log::{Log, StepId};
use crate::games::hex::proof_data::HexRule;
use crate::games::hex::solver::board::Cell;
use crate::games::hex::solver::steps::record;

/// Each rule returns a fact that covers the position it is given.
pub(super) struct Prover<'a> {
    pub maker: MoveMaker<'a>,
    pub log: &'a mut Log,
    /// Scratch space for the cover test.
    pub queue: Vec<Cell>,
}

impl Prover<'_> {
    fn blank<W: Words>(&self, winner: Player) -> Fact<W> {
        Fact::blank(winner, self.maker.board.len())
    }

    /// Writes the step that derives `fact` to the log, and notes its id in the fact.
    #[inline(always)]
    fn record<W: Words>(
        &mut self,
        mut fact: Fact<W>,
        rule: HexRule,
        on: &[Cell],
        premises: &[Arc<Fact<W>>],
    ) -> Arc<Fact<W>> {
        let changes = || {
            let mut changes = fact.stated();
            if let Some(base) = premises.first() {
                for (set, base) in changes.iter_mut().zip(&base.stated()) {
                    *set ^= base;
                }
            }
            changes
        };
        let steps = premises.iter().map(|premise| premise.step);
        fact.step = record(self.log, rule, on, steps, changes);
        Arc::new(fact)
    }

    /// Red wins with no cells at all. The fact covers the positions in which Blue is cut off.
    pub fn empty<W: Words>(&mut self) -> Arc<Fact<W>> {
        self.record(self.blank(Player::RED), HexRule::Empty, &[], &[])
    }

    /// Blue wins by taking a cell that touches both terminals.
    pub fn win<W: Words>(&mut self, cell: Cell) -> Arc<Fact<W>> {
        let mut fact = self.blank(Player::BLUE);
        fact.cells.insert(cell);
        for row in &mut fact.rows {
            row.insert(cell);
        }
        self.record(fact, HexRule::Win, &[], &[])
    }

    /// Whether the fact applies to the position.
    pub fn covers<W: Words>(&mut self, fact: &Fact<W>, position: &Position<W>) -> bool {
        if !fact.cells.is_within(&position.free) {
            return false;
        }
        let mut rows = fact.rows.iter().zip(&position.rows);
        match fact.winner {
            Player::BLUE => {
                fact.stones.is_within(&position.blue) && rows.all(|(need, row)| need.is_within(row))
            }
            Player::RED => {
                !rows.any(|(ban, row)| ban.meets(row)) && self.red_fits(fact, position, None, None)
            }
        }
    }

    /// Red's cover test for the cells outside the fact, once Red has taken `taken`.
    ///
    /// What side 0 or the fact's cells may lead into is *exposed*, and must not touch side 1. The
    /// rest is *sheltered*, and must not touch side 0. Those bans are added to `bans`.
    fn red_fits<W: Words>(
        &mut self,
        fact: &Fact<W>,
        position: &Position<W>,
        taken: Option<Cell>,
        bans: Option<&mut [Set<W>; 2]>,
    ) -> bool {
        let away = &self.maker.board.away;
        let mut outside = (position.free.clone() | &position.loose) - &fact.cells;
        if let Some(cell) = taken {
            outside.remove(cell);
        }
        let mut exposed = (position.rows[0].clone() | &fact.followers) & &outside;
        let mut sheltered = outside - &exposed;
        self.queue.clear();
        self.queue.extend(exposed.iter());
        // Exposed stones that lead on to a cell that is banned from side 0.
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
                let (group, around) = self.maker.group_and_neighbours(position, cell, side);
                // Where the move brings a needed cell into the row, the move is needed in its place.
                let mut brings_needed = false;
                for &brought in around {
                    brings_needed |= needed.take(brought);
                }
                if brings_needed {
                    needed.insert(cell);
                    for &stone in group {
                        fact.stones.insert(stone);
                    }
                }
            }
            fact.rows[side] |= &needed;
        }
        fact.stones.remove(cell);
    }

    /// Red's fact on the premises' cells and `extra`, given the bans that fitting them gathered.
    #[inline(always)]
    fn red_fact<W: Words>(
        &self,
        premises: &[Arc<Fact<W>>],
        extra: &[Cell],
        bans: [Set<W>; 2],
    ) -> Fact<W> {
        let first = &premises[0];
        let mut cells = first.cells.clone();
        let mut followers = first.followers.clone();
        // The cells whose followers are listed already.
        let mut followed = first.rows[1].clone();
        for premise in &premises[1..] {
            cells |= &premise.cells;
            followers |= &premise.followers;
            followed |= &premise.rows[1];
        }
        for &cell in extra {
            cells.insert(cell);
        }
        let stones = (bans[0].clone() & &bans[1]) - &cells;
        let rows = bans.map(|ban| ban & &cells);
        for cell in rows[1].outside(&followed) {
            for &next in &self.maker.board.away[0][cell] {
                followers.insert(next);
            }
        }
        Fact {
            winner: Player::RED,
            cells,
            stones,
            rows,
            followers,
            step: StepId::default(),
        }
    }

    fn no_bans<W: Words>(&self) -> [Set<W>; 2] {
        let cells = self.maker.board.len();
        [Set::new(cells), Set::new(cells)]
    }

    /// The premise's winner takes `cell`.
    pub fn first_move<W: Words>(
        &mut self,
        premise: &Arc<Fact<W>>,
        position: &Position<W>,
        cell: Cell,
    ) -> Arc<Fact<W>> {
        let premises = std::slice::from_ref(premise);
        let fact = if premise.winner == Player::BLUE {
            let mut fact = self.blank(Player::BLUE);
            self.before_blue_move(&mut fact, premise, position, cell);
            fact
        } else {
            let mut bans = self.no_bans();
            let fits = self.red_fits(premise, position, Some(cell), Some(&mut bans));
            assert!(fits, "a fact covers the position that it was found for");
            self.red_fact(premises, &[cell], bans)
        };
        self.record(fact, HexRule::Move, &[cell], premises)
    }

    /// Succeeds if Red's `premise`, found after the two moves, also holds with them exchanged.
    pub fn pair<W: Words>(
        &mut self,
        premise: &Arc<Fact<W>>,
        position: &Position<W>,
        pair: [Cell; 2],
    ) -> Option<Arc<Fact<W>>> {
        let mut bans = self.no_bans();
        for red in pair {
            if !self.red_fits(premise, position, Some(red), Some(&mut bans)) {
                return None;
            }
        }
        let premises = std::slice::from_ref(premise);
        let fact = self.red_fact(premises, &pair, bans);
        Some(self.record(fact, HexRule::Pair, &pair, premises))
    }

    /// No cell belongs to all the premises, so one of them survives any move. They are used up.
    pub fn split<W: Words>(
        &mut self,
        premises: &mut Vec<Arc<Fact<W>>>,
        position: &Position<W>,
    ) -> Arc<Fact<W>> {
        drop_needless(premises);
        let fact = if premises[0].winner == Player::BLUE {
            let mut fact = Fact::clone(&premises[0]);
            for premise in &premises[1..] {
                fact.cells |= &premise.cells;
                fact.stones |= &premise.stones;
                for (row, need) in fact.rows.iter_mut().zip(&premise.rows) {
                    *row |= need;
                }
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
        let fact = self.record(fact, HexRule::Split, &[], premises);
        premises.clear();
        fact
    }
}
