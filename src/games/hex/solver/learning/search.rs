//! The search itself, on an explicit stack. One frame is a move of Blue's and Red's replies to it.

use super::fact::{Fact, Lookup, Rules};
use super::order::{MoveChooser, Order};
use super::position::{Mover, Position};
use super::table::{self, Table};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;
use crate::game::search::bits::{Set, Words};
use crate::game::search::log::StepId;
use crate::game::search::team::{Post, Worker};
use crate::game::search::technique::{Technique, Techniques};
use crate::games::hex::solver::board::{Board, Cell};

/// A position that was settled in fewer nodes only led to what was known.
const ROUTINE: u64 = 64;
/// A fact with fewer cells is a matter of local tactics.
const TACTICAL: u32 = 32;
const WORTH_SHARING: u64 = 128;

/// One player's turn.
#[derive(Clone)]
struct Turn<W> {
    position: Position<W>,
    /// The moves that no refutation so far has ruled out.
    untried: Set<W>,
    refutations: Vec<Fact<W>>,
    /// `None` for a pass.
    current: Option<Cell>,
}

impl<W: Words> Turn<W> {
    fn begin(&mut self) {
        self.untried.copy_from(&self.position.free);
        self.refutations.clear();
    }

    fn refute(&mut self, refutation: Fact<W>) {
        self.untried &= &refutation.cells;
        self.refutations.push(refutation);
    }
}

#[derive(Clone)]
struct Frame<W> {
    blue: Turn<W>,
    red: Turn<W>,
    key: u64,
    parent_key: u64,
    entered: u64,
}

struct Search<'a, W> {
    techniques: Techniques,
    meter: &'a mut Meter,
    post: Post<(u64, Fact<W>)>,
    rules: Rules<'a>,
    chooser: MoveChooser,
    table: Table<W>,
    empty: Fact<W>,
}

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
        post,
    } = worker;
    let mut rules = Rules {
        mover: Mover::new(board, techniques.has(Technique::Dead)),
        log,
        queue: Vec::new(),
    };
    let position: Position<W> = rules.mover.start();
    let mut search = Search {
        techniques,
        table: Table::new(position.free.bytes(), meter.budget().table_bytes()),
        chooser: MoveChooser::new(board, order, techniques.has(Technique::Forcing), index),
        empty: rules.empty(),
        meter,
        post,
        rules,
    };
    let turn = Turn {
        untried: position.free.clone(),
        position,
        refutations: Vec::new(),
        current: None,
    };
    let (blue, red) = (turn.clone(), turn);
    let root = Frame {
        blue,
        red,
        key: 0,
        parent_key: 0,
        entered: 0,
    };
    search
        .run(root, to_move)
        .map(|fact| (fact.winner, fact.step))
}

impl<W: Words> Search<'_, W> {
    fn run(&mut self, root: Frame<W>, to_move: Player) -> Result<Fact<W>, Stop> {
        let node_cost =
            20 + root.blue.untried.bytes() / 4 + self.rules.mover.board.away[0].total() / 256;
        let mut frames = vec![root];
        let mut open = 0;
        if to_move == Player::RED {
            // As if Blue had passed.
            Self::begin_red_turn(&mut frames[0]);
            open = 1;
        }
        loop {
            self.meter
                .node(node_cost + std::mem::take(&mut self.rules.mover.work))?;
            while let Some((key, fact)) = self.post.news(self.meter.nodes) {
                self.table.store(key, fact, 0);
            }
            if open == frames.len() {
                frames.push(frames[0].clone());
            }
            let (above, below) = frames.split_at_mut(open);
            let mut settled = self.enter(above.last(), &mut below[0]);
            while let Some(fact) = settled {
                let Some(parent) = open.checked_sub(1) else {
                    return Ok(fact);
                };
                self.meter
                    .work(node_cost + std::mem::take(&mut self.rules.mover.work))?;
                open = parent;
                settled = self.resume(&mut frames[open], fact);
            }
            open += 1;
        }
    }

    /// Settles the position after the parent's reply, or readies `frame` for its first child.
    fn enter(&mut self, parent: Option<&Frame<W>>, frame: &mut Frame<W>) -> Option<Fact<W>> {
        let (before, reply) = parent.map_or((&frame.blue.position, None), |parent| {
            (&parent.red.position, parent.red.current)
        });
        if let Some(cell) = before.rows[0]
            .inside(&before.rows[1])
            .find(|&cell| Some(cell) != reply)
        {
            return Some(self.rules.win(cell));
        }
        let (position, now) = (&mut frame.blue.position, self.meter.nodes);
        parent
            .into_iter()
            .for_each(|parent| position.copy_from(&parent.red.position));
        reply
            .into_iter()
            .for_each(|cell| self.rules.mover.play_red(position, cell));
        let looks_cut_off =
            !position.rows[0].meets(&position.live) || !self.techniques.has(Technique::Dead);
        if looks_cut_off && self.rules.covers(&self.empty, position) {
            return Some(self.empty.clone());
        }
        (frame.key, frame.parent_key) =
            (table::key(position), parent.map_or(0, |parent| parent.key));
        frame.entered = now;
        let shelf = self.table.get(frame.key).map(|entry| &mut entry.facts);
        if let Some(fact) = shelf.and_then(|shelf| {
            shelf.find(
                &mut Lookup {
                    position,
                    rules: &mut self.rules,
                },
                now,
            )
        }) {
            return Some(fact.clone());
        }
        frame.blue.begin();
        self.next_blue_move(frame);
        None
    }

    fn next_blue_move(&mut self, frame: &mut Frame<W>) {
        let Frame { blue, red, .. } = frame;
        let cell = self.chooser.choose(
            &mut self.rules.mover,
            &blue.position,
            &blue.untried,
            Player::BLUE,
        );
        blue.current = Some(cell);
        red.position.copy_from(&blue.position);
        self.rules.mover.play_blue(&mut red.position, cell);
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
            let fact = self.rules.split(&mut red.refutations, &red.position);
            return self.blue_move_settled(frame, fact);
        }
        // If the cut has failed, Red passes after all.
        let has_passed = red.current.is_none() || red.refutations.len() > 1;
        red.current = has_passed.then(|| {
            self.chooser.choose(
                &mut self.rules.mover,
                &red.position,
                &red.untried,
                Player::RED,
            )
        });
        None
    }

    /// `fact` is Blue's for the position after Blue's move, or Red's for that after the reply.
    fn blue_move_settled(&mut self, frame: &mut Frame<W>, fact: Fact<W>) -> Option<Fact<W>> {
        let (blue, reply) = (
            &mut frame.blue,
            frame.red.current.filter(|_| fact.winner == Player::RED),
        );
        let Some(cell) = blue.current else {
            return Some(
                reply
                    .map(|reply| self.rules.first_move(&fact, &frame.red.position, reply))
                    .unwrap_or(fact),
            );
        };
        let Some(reply) = reply else {
            let fact = if fact.winner == Player::BLUE {
                self.rules.first_move(&fact, &blue.position, cell)
            } else {
                fact
            };
            return Some(self.remember(frame, fact));
        };
        if self.techniques.has(Technique::Pair)
            && let Some(paired) = self.rules.pair(&fact, &blue.position, [cell, reply])
        {
            return Some(self.remember(frame, paired));
        }
        blue.refute(self.rules.first_move(&fact, &blue.position, reply));
        if blue.untried.is_empty() {
            let fact = self.rules.split(&mut blue.refutations, &blue.position);
            return Some(self.remember(frame, fact));
        }
        self.next_blue_move(frame);
        None
    }

    fn remember(&mut self, frame: &Frame<W>, fact: Fact<W>) -> Fact<W> {
        let now = self.meter.nodes;
        if self.techniques.has(Technique::Table) {
            let entry = self.table.entry(frame.key);
            let work = now - frame.entered;
            let is_valuable = work >= WORTH_SHARING;
            let is_tactical = fact.cells.len() < TACTICAL;
            if (is_tactical || entry.is_junction((work >= ROUTINE).then_some(frame.parent_key)))
                && (is_valuable || entry.facts.is_worth_filling())
            {
                self.table.store(frame.key, fact.clone(), now);
                if is_valuable {
                    self.post.tell_others(|| (frame.key, fact.clone()));
                }
            }
        }
        fact
    }
}
