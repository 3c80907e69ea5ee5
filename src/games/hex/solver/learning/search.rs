//! The search itself, on an explicit stack. One frame is a move of Blue's and Red's replies to it.
//!
//! - Blue looks for a stored fact, and otherwise tries a move. If Red's reply refutes it, and the two
//!   cells can be exchanged, the position is settled at once by the pair rule.
//! - Red passes first. Blue's fact for the pass shows which cells Red must choose from.
//! - For either player, each refutation narrows the moves that remain. When none is left, the split
//!   rule joins the refutations into one fact.

use super::fact::Fact;
use super::order::{MoveChooser, Order};
use super::position::{MoveMaker, Position};
use super::prover::Prover;
use super::table::{self, Table};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;
use crate::game::search::bits::{Set, Words};
use crate::game::search::log::StepId;
use crate::game::search::team::{Channel, Worker};
use crate::game::search::technique::{Technique, Techniques};
use crate::games::hex::solver::board::{Board, Cell};

/// A position that was settled in fewer nodes only led to what was known.
const ROUTINE_NODES: u64 = 64;
/// A fact with fewer cells is a matter of local tactics.
const TACTICAL_CELLS: u32 = 32;
/// Facts that took fewer nodes are quicker to find again than to pass between threads.
const WORTH_SHARING: u64 = 128;

/// One player's turn.
#[derive(Clone)]
struct Turn<W> {
    position: Position<W>,
    /// The moves that no refutation so far has ruled out.
    untried: Set<W>,
    refutations: Vec<Fact<W>>,
    /// The move being tried, or `None` for a pass.
    current: Option<Cell>,
}

impl<W: Words> Turn<W> {
    fn begin(&mut self) {
        self.untried.copy_from(&self.position.free);
        self.refutations.clear();
    }

    /// A move outside the refutation's cells loses in the same way.
    fn refute(&mut self, refutation: Fact<W>) {
        self.untried &= &refutation.cells;
        self.refutations.push(refutation);
    }
}

#[derive(Clone)]
struct Frame<W> {
    blue: Turn<W>,
    red: Turn<W>,
    /// The keys in the table of Blue's position here, and of that in the frame before.
    key: u64,
    parent_key: u64,
    /// The count of nodes when the frame was entered.
    entered: u64,
}

struct Search<'a, W> {
    techniques: Techniques,
    meter: &'a mut Meter,
    channel: Channel<(u64, Fact<W>)>,
    prover: Prover<'a>,
    chooser: MoveChooser,
    table: Table<W>,
    /// The fact that Red wins once Blue is cut off.
    empty: Fact<W>,
}

/// The winner, and the step that proves it.
pub(super) fn run<W: Words>(
    board: &Board,
    to_move: Player,
    order: Order,
    techniques: Techniques,
    worker: Worker<(u64, Fact<W>)>,
) -> Result<(Player, StepId), Stop> {
    let Worker {
        index,
        meter,
        log,
        channel,
    } = worker;
    let mut prover = Prover {
        maker: MoveMaker::new(board, techniques.has(Technique::Dead)),
        log,
        queue: Vec::new(),
    };
    let position: Position<W> = prover.maker.start();
    let mut search = Search {
        techniques,
        table: Table::new(position.free.bytes(), meter.budget().table_bytes()),
        chooser: MoveChooser::new(board, order, techniques.has(Technique::Forcing), index),
        empty: prover.empty(),
        meter,
        channel,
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
        key: 0,
        parent_key: 0,
        entered: 0,
    };
    let fact = search.run(root, to_move)?;
    Ok((fact.winner, fact.step))
}

impl<W: Words> Search<'_, W> {
    fn run(&mut self, root: Frame<W>, to_move: Player) -> Result<Fact<W>, Stop> {
        let node_cost =
            20 + root.blue.untried.bytes() / 4 + self.prover.maker.board.away[0].total() / 256;
        // Only the first `open` frames are on the present line. The rest are kept to save allocations.
        let mut frames = vec![root];
        let mut open = 0;
        if to_move == Player::RED {
            // As if Blue had passed.
            Self::begin_red_turn(&mut frames[0]);
            open = 1;
        }
        loop {
            let work = std::mem::take(&mut self.prover.maker.work);
            self.meter.node(node_cost + work)?;
            while let Some((key, fact)) = self.channel.receive(self.meter.nodes) {
                self.table.store(key, fact, 0);
            }
            if open == frames.len() {
                frames.push(frames[0].clone());
            }
            let (line, spare) = frames.split_at_mut(open);
            let mut settled = self.enter(line.last(), &mut spare[0]);
            while let Some(fact) = settled {
                let Some(parent) = open.checked_sub(1) else {
                    return Ok(fact);
                };
                let work = std::mem::take(&mut self.prover.maker.work);
                self.meter.work(node_cost + work)?;
                open = parent;
                settled = self.resume(&mut frames[open], fact);
            }
            open += 1;
        }
    }

    /// Settles the position after the parent's reply, or readies `frame` for its first child.
    fn enter(&mut self, parent: Option<&Frame<W>>, frame: &mut Frame<W>) -> Option<Fact<W>> {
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
            return Some(self.empty.clone());
        }
        let now = self.meter.nodes;
        frame.key = table::key(position);
        frame.parent_key = parent.map_or(0, |parent| parent.key);
        frame.entered = now;
        if let Some(fact) = self.table.find(frame.key, position, &mut self.prover, now) {
            return Some(fact.clone());
        }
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
    fn resume(&mut self, frame: &mut Frame<W>, fact: Fact<W>) -> Option<Fact<W>> {
        let red = &mut frame.red;
        if fact.winner == Player::RED {
            return self.blue_move_settled(frame, fact);
        }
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
    fn blue_move_settled(&mut self, frame: &mut Frame<W>, fact: Fact<W>) -> Option<Fact<W>> {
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

    /// Stores a copy of the frame's fact if it is likely to repay its keep, and hands the fact back.
    fn remember(&mut self, frame: &Frame<W>, fact: Fact<W>) -> Fact<W> {
        if !self.techniques.has(Technique::Table) {
            return fact;
        }
        let now = self.meter.nodes;
        let entry = self.table.entry(frame.key);
        let work = now - frame.entered;
        let is_costly = work >= WORTH_SHARING;
        let is_tactical = fact.cells.len() < TACTICAL_CELLS;
        let came_from = (work >= ROUTINE_NODES).then_some(frame.parent_key);
        let belongs_here = is_tactical || entry.is_junction(came_from);
        if belongs_here && (is_costly || entry.facts.is_worth_filling()) {
            self.table.store(frame.key, fact.clone(), now);
            if is_costly {
                self.channel.send(|| (frame.key, fact.clone()));
            }
        }
        fact
    }
}
