//! The search itself, on an explicit stack. One frame is a move of Blue's and Red's replies to it.
//!
//! - Blue looks for a stored fact, and otherwise tries a move. If Red's reply refutes it, and the two
//!   cells can be exchanged, the position is settled at once by the pair rule.
//! - Red passes first. Blue's fact for the pass shows which cells Red must choose from.
//! - For either player, each refutation narrows the moves that remain. When none is left, the split
//!   rule joins the refutations into one fact.

use std::sync::Arc;

use super::fact::Fact;
use super::line::{Frame, Line, Turn};
use super::lookup::{self, Lookup};
use super::order::{MoveChooser, Order};
use super::position::{MoveMaker, Position};
use super::prover::Prover;
use crate::base::budget::{Meter, Stop};
use crate::game::Player;
use crate::game::search::bits::Words;
use crate::game::search::log::StepId;
use crate::game::search::proof_table::{Kept, ProofTable, Visit};
use crate::game::search::team::{Restarts, Worker};
use crate::game::search::technique::{Technique, Techniques};
use crate::games::hex::solver::board::{Board, Cell};

/// A position that was settled in fewer nodes only led to what was known.
const ROUTINE_NODES: u64 = 64;
/// The frames that are kept whole fit in a processor's cache. The tests pack all but the newest.
const WHOLE_FRAME_BYTES: usize = if cfg!(test) { 0 } else { 16 << 20 };

type Shared<W> = Arc<Fact<W>>;

struct Search<'a, W> {
    techniques: Techniques,
    meter: &'a mut Meter,
    prover: Prover<'a>,
    chooser: MoveChooser,
    table: ProofTable<Shared<W>>,
    /// The fact that Red wins once Blue is cut off.
    empty: Shared<W>,
}

/// The winner, and the step that proves it.
pub(super) fn run<W: Words>(
    board: &Board,
    to_move: Player,
    order: Order,
    techniques: Techniques,
    worker: Worker<Kept<Shared<W>>>,
) -> Result<(Player, StepId), Stop> {
    let mut prover = Prover {
        maker: MoveMaker::new(board, techniques.has(Technique::Dead)),
        log: worker.log,
        queue: Vec::new(),
    };
    let position: Position<W> = prover.maker.start();
    let fact_bytes = (5 * position.free.bytes()).max(size_of::<Fact<W>>()) + 64;
    let most_bytes = worker.meter.budget().table_bytes();
    let prefers_forcing = techniques.has(Technique::Forcing);
    let mut search = Search {
        techniques,
        table: ProofTable::new(fact_bytes, most_bytes, worker.channel),
        chooser: MoveChooser::new(board, order, prefers_forcing, worker.index),
        empty: prover.empty(),
        meter: worker.meter,
        prover,
    };
    let turn = Turn {
        untried: position.free.clone(),
        position,
        refutations: Vec::new(),
        current: None,
    };
    let root = Frame {
        blue: turn.clone(),
        red: turn,
        visit: Visit {
            key: 0,
            entered: 0,
            is_rival: false,
        },
        parent_key: 0,
    };
    let mut restarts = Restarts::new();
    loop {
        if let Some(fact) = search.run(root.clone(), to_move, &mut restarts)? {
            return Ok((fact.winner, fact.step));
        }
    }
}

impl<W: Words> Search<'_, W> {
    /// The fact for the root, or `None` if it is time to start again.
    fn run(
        &mut self,
        root: Frame<W>,
        to_move: Player,
        restarts: &mut Restarts,
    ) -> Result<Option<Shared<W>>, Stop> {
        let node_cost =
            20 + root.blue.untried.bytes() / 4 + self.prover.maker.board.away[0].total() / 256;
        let mut line = Line::new(root, WHOLE_FRAME_BYTES);
        if to_move == Player::RED {
            // As if Blue had passed.
            Self::begin_red_turn(line.newest_and_spare().1);
            line.push();
        }
        loop {
            let work = std::mem::take(&mut self.prover.maker.work);
            self.meter.node(node_cost + work)?;
            let now = self.meter.nodes;
            if self.table.receive(now) && restarts.is_due(now) {
                self.table.index_held();
                return Ok(None);
            }
            let (parent, spare) = line.newest_and_spare();
            let mut settled = self.enter(parent, spare);
            if settled.is_none() {
                line.push();
            }
            while let Some(fact) = settled {
                let Some(frame) = line.newest() else {
                    return Ok(Some(fact));
                };
                let work = std::mem::take(&mut self.prover.maker.work);
                self.meter.work(node_cost + work)?;
                settled = self.resume(frame, fact);
                if settled.is_some() {
                    line.pop();
                }
            }
        }
    }

    /// Settles the position after the parent's reply, or readies `frame` for its first child.
    fn enter(&mut self, parent: Option<&Frame<W>>, frame: &mut Frame<W>) -> Option<Shared<W>> {
        let (before, reply) = match parent {
            Some(parent) => (&parent.red.position, parent.red.current),
            None => (&frame.blue.position, None),
        };
        let is_left_open = |&cell: &Cell| Some(cell) != reply;
        if let Some(threat) = before.rows[0].inside(&before.rows[1]).find(is_left_open) {
            return Some(self.prover.win(threat));
        }
        let position = &mut frame.blue.position;
        if let Some(parent) = parent {
            position.copy_from(&parent.red.position);
        }
        if let Some(cell) = reply {
            self.prover.maker.play_red(position, cell);
        }
        let looks_cut_off =
            !position.rows[0].meets(&position.live) || !self.techniques.has(Technique::Dead);
        if looks_cut_off && self.prover.covers(&self.empty, position) {
            return Some(Arc::clone(&self.empty));
        }
        let (key, now) = (lookup::key(position), self.meter.nodes);
        let prover = &mut self.prover;
        let query = &mut Lookup { position, prover };
        match self.table.find(key, query, now, |fact| fact.is_tactical()) {
            Ok(fact) => return Some(Arc::clone(fact)),
            Err(visit) => frame.visit = visit,
        }
        frame.parent_key = parent.map_or(0, |parent| parent.visit.key);
        frame.blue.begin();
        self.next_blue_move(frame);
        None
    }

    #[inline]
    fn choose(&mut self, turn: &Turn<W>, player: Player) -> Cell {
        let maker = &mut self.prover.maker;
        self.chooser
            .choose(maker, &turn.position, &turn.untried, player)
    }

    fn next_blue_move(&mut self, frame: &mut Frame<W>) {
        let Frame { blue, red, .. } = frame;
        let cell = self.choose(blue, Player::BLUE);
        blue.current = Some(cell);
        red.position.copy_from(&blue.position);
        self.prover.maker.play_blue(&mut red.position, cell);
        Self::begin_red_turn(frame);
    }

    /// Red passes first to learn where Blue's threat lies, unless one move cuts side 0 off.
    fn begin_red_turn(frame: &mut Frame<W>) {
        let red = &mut frame.red;
        red.begin();
        let Position { rows, live, .. } = &red.position;
        let mut exits = rows[0].inside(live);
        let cut = exits
            .next()
            .filter(|_| exits.next().is_none() && !rows[0].meets(&rows[1]));
        drop(exits);
        red.current = cut;
    }

    /// Takes in the fact for the position after Red's reply. Returns the frame's own, once it has one.
    fn resume(&mut self, frame: &mut Frame<W>, fact: Shared<W>) -> Option<Shared<W>> {
        if fact.winner == Player::RED {
            return self.blue_move_settled(frame, fact);
        }
        let red = &mut frame.red;
        red.refute(fact);
        if red.untried.is_empty() {
            let fact = self.prover.split(&mut red.refutations, &red.position);
            return self.blue_move_settled(frame, fact);
        }
        // If the cut has failed, Red passes after all.
        let has_passed = red.current.is_none() || red.refutations.len() > 1;
        red.current = has_passed.then(|| self.choose(red, Player::RED));
        None
    }

    /// `fact` is Blue's for the position after Blue's move, or Red's for that after the reply.
    fn blue_move_settled(&mut self, frame: &mut Frame<W>, fact: Shared<W>) -> Option<Shared<W>> {
        let blue = &mut frame.blue;
        let winning_reply = frame.red.current.filter(|_| fact.winner == Player::RED);
        let Some(cell) = blue.current else {
            // This is the root, and Red was to move.
            return Some(match winning_reply {
                Some(reply) => self.prover.first_move(&fact, &frame.red.position, reply),
                None => fact,
            });
        };
        let Some(reply) = winning_reply else {
            // Blue's move wins, or Red wins even by passing.
            let fact = if fact.winner == Player::BLUE {
                self.prover.first_move(&fact, &blue.position, cell)
            } else {
                fact
            };
            return Some(self.remember(frame, fact));
        };
        if self.techniques.has(Technique::Pair)
            && let Some(paired) = self.prover.pair(&fact, &blue.position, [cell, reply])
        {
            return Some(self.remember(frame, paired));
        }
        blue.refute(self.prover.first_move(&fact, &blue.position, reply));
        if blue.untried.is_empty() {
            let fact = self.prover.split(&mut blue.refutations, &blue.position);
            return Some(self.remember(frame, fact));
        }
        self.next_blue_move(frame);
        None
    }

    /// Offers the frame's fact to the table, and hands it back.
    ///
    /// Large facts are kept only at junctions. Elsewhere an old fact would be found before the
    /// newer one that lies a few moves on, and would add its own conditions to the result.
    fn remember(&mut self, frame: &Frame<W>, fact: Shared<W>) -> Shared<W> {
        let (visit, now) = (frame.visit, self.meter.nodes);
        let work = now - visit.entered;
        let cost_of_keeping = fact.cells.bytes() as u64 / 512;
        if !self.techniques.has(Technique::Table) || work < cost_of_keeping {
            return fact;
        }
        let came_from = (work >= ROUTINE_NODES).then_some(frame.parent_key);
        if fact.is_tactical() {
            self.table.index(Arc::clone(&fact), visit, now);
        } else if self.table.is_junction(visit.key, came_from) {
            self.table.hold(&fact, visit, now);
        }
        fact
    }
}
