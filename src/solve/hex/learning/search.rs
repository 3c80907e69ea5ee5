//! The search itself, on an explicit stack. One frame is a move of Blue's and Red's replies to it.

use super::fact::{Fact, Rules};
use super::order::{Chooser, Order};
use super::position::{Mover, Position};
use super::table::{self, Table};
use crate::budget::{Meter, Stop};
use crate::game::Player;
use crate::rng::Rng;
use crate::solve::bits::{Set, Words};
use crate::solve::hex::board::{Board, Cell};
use crate::solve::log::StepId;
use crate::solve::team::{Post, Worker};
use crate::solve::technique::{Technique, Techniques};

/// A move or a fact that took fewer nodes than this is a matter of tactics, quick to find again.
const TACTICAL: u64 = 8;
const WORTH_SHARING: u64 = 512;

/// One player's turn.
#[derive(Clone)]
struct Turn<W> {
    position: Position<W>,
    /// The moves that no refutation so far has ruled out.
    untried: Set<W>,
    refutations: Vec<Fact<W>>,
    /// `None` for a pass.
    current: Option<Cell>,
    move_begun: u64,
}

impl<W: Words> Turn<W> {
    fn begin(&mut self) {
        self.untried.copy_from(&self.position.free);
        self.refutations.clear();
    }

    /// Returns whether any move is left.
    fn refute(&mut self, refutation: Fact<W>) -> bool {
        self.untried &= &refutation.cells;
        self.refutations.push(refutation);
        !self.untried.is_empty()
    }
}

#[derive(Clone)]
struct Frame<W> {
    blue: Turn<W>,
    red: Turn<W>,
    key: u64,
    entered: u64,
    killer: Option<Cell>,
    has_passed: bool,
}

struct Search<'a, W> {
    techniques: Techniques,
    meter: &'a mut Meter,
    post: Post<(u64, Fact<W>)>,
    rules: Rules<'a>,
    chooser: Chooser,
    table: Table<W>,
    empty: Fact<W>,
    /// For each move of Blue's, the reply that mattered last.
    replies: Vec<Option<Cell>>,
    /// Helpers begin with random killers, so that they do not all walk the same path.
    variety: Option<Rng>,
}

pub(super) fn run<W: Words>(
    board: &Board,
    to_move: Player,
    order: Order,
    techniques: Techniques,
    worker: Worker<(u64, Fact<W>)>,
) -> Result<(Player, StepId), Stop> {
    let Worker { index, meter, log, post } = worker;
    let mut rules = Rules { mover: Mover::new(board, techniques.has(Technique::Dead)), log, queue: Vec::new() };
    let position: Position<W> = rules.mover.start();
    let mut search = Search {
        techniques,
        table: Table::new(position.free.bytes(), meter.budget().table_bytes()),
        chooser: Chooser::new(board, order, techniques.has(Technique::Forcing)),
        empty: rules.empty(),
        replies: vec![None; board.len()],
        variety: (index > 0).then(|| Rng::new(index as u64)),
        meter,
        post,
        rules,
    };
    let turn = Turn { untried: position.free.clone(), position, refutations: Vec::new(), current: None, move_begun: 0 };
    let root = Frame { blue: turn.clone(), red: turn, key: 0, entered: 0, killer: None, has_passed: false };
    search.run(root, to_move).map(|fact| (fact.winner, fact.step))
}

impl<W: Words> Search<'_, W> {
    fn run(&mut self, root: Frame<W>, to_move: Player) -> Result<Fact<W>, Stop> {
        let node_cost = 20 + root.blue.untried.bytes() / 4;
        let mut frames = vec![root];
        let mut open = 0;
        if to_move == Player::RED {
            // As if Blue had passed.
            self.begin_red_turn(&mut frames[0]);
            open = 1;
        }
        loop {
            self.meter.node(node_cost)?;
            while let Some((key, fact)) = self.post.news(self.meter.nodes) {
                self.table.store(key, fact, self.meter.nodes);
            }
            if open == frames.len() {
                frames.push(frames[0].clone());
            }
            let (above, below) = frames.split_at_mut(open);
            let frame = &mut below[0];
            if let Some(Frame { red, .. }) = above.last() {
                frame.blue.position.copy_from(&red.position);
                red.current.into_iter().for_each(|cell| self.rules.mover.play_red(&mut frame.blue.position, cell));
            }
            let mut settled = self.enter(frame);
            while let Some(fact) = settled {
                let Some(parent) = open.checked_sub(1) else { return Ok(fact) };
                self.meter.work(node_cost)?;
                open = parent;
                settled = self.resume(&mut frames[open], fact);
            }
            open += 1;
        }
    }

    /// Settles a position with Blue to move, or readies the frame for its first child.
    fn enter(&mut self, frame: &mut Frame<W>) -> Option<Fact<W>> {
        let position = &frame.blue.position;
        if let Some(cell) = position.rows[0].inside(&position.rows[1]).next() {
            return Some(self.rules.win(cell));
        }
        let now = self.meter.nodes;
        (frame.key, frame.entered, frame.killer) = (table::key(position), now, None);
        if let Some(entry) = self.table.get(frame.key) {
            frame.killer = entry.killer;
            if let Some(fact) = entry.facts.find(position, |fact| self.rules.covers(fact, position), now) {
                return Some(fact.clone());
            }
        }
        let looks_cut_off = !position.rows[0].meets(&position.live) || !self.techniques.has(Technique::Dead);
        if looks_cut_off && self.rules.covers(&self.empty, position) {
            return Some(self.empty.clone());
        }
        frame.blue.begin();
        self.next_blue_move(frame);
        None
    }

    fn next_blue_move(&mut self, frame: &mut Frame<W>) {
        let Frame { blue, red, killer, .. } = frame;
        let cell = self.chooser.choose(&mut self.rules.mover, &blue.position, &blue.untried, Player::BLUE, *killer);
        (blue.current, blue.move_begun) = (Some(cell), self.meter.nodes);
        red.position.copy_from(&blue.position);
        self.rules.mover.play_blue(&mut red.position, cell);
        self.begin_red_turn(frame);
    }

    /// Red passes first to learn where Blue's threat lies, unless a better guess is at hand.
    fn begin_red_turn(&mut self, frame: &mut Frame<W>) {
        let red = &mut frame.red;
        red.begin();
        let position = &red.position;
        let mut exits = position.rows[0].inside(&position.live);
        let cut = exits.next().filter(|_| exits.next().is_none());
        let killer = frame.blue.current.and_then(|cell| self.replies[cell as usize]).filter(|&cell| position.free.has(cell));
        let guess = cut.or(killer).filter(|_| !position.rows[0].meets(&position.rows[1]));
        drop(exits);
        (red.current, red.move_begun, frame.has_passed) = (guess, self.meter.nodes, guess.is_none());
    }

    /// Takes in the fact for the position after Red's reply. Returns the frame's own, once it has one.
    fn resume(&mut self, frame: &mut Frame<W>, fact: Fact<W>) -> Option<Fact<W>> {
        let Frame { blue, red, .. } = frame;
        let now = self.meter.nodes;
        let keeps_killers = self.techniques.has(Technique::Killer);
        if let (Some(cell), Some(_)) = (blue.current, red.current)
            && keeps_killers
            && (fact.winner == Player::RED || now - red.move_begun >= TACTICAL)
        {
            self.replies[cell as usize] = red.current;
        }
        let fact = if fact.winner == Player::RED {
            fact
        } else if red.refute(fact) {
            let must_pass = !std::mem::replace(&mut frame.has_passed, true);
            let mover = &mut self.rules.mover;
            red.current = (!must_pass).then(|| self.chooser.choose(mover, &red.position, &red.untried, Player::RED, None));
            red.move_begun = now;
            return None;
        } else {
            self.rules.split(&mut red.refutations, &red.position)
        };

        let Some(cell) = blue.current else {
            return Some(match red.current.filter(|_| fact.winner == Player::RED) {
                Some(reply) => self.rules.first_move(&fact, &red.position, reply),
                None => fact,
            });
        };
        if keeps_killers && now - blue.move_begun >= TACTICAL && frame.killer != Some(cell) {
            self.table.entry(frame.key).killer = Some(cell);
        }
        let fact = match (fact.winner, red.current) {
            (Player::BLUE, _) => self.rules.first_move(&fact, &blue.position, cell),
            (Player::RED, None) => fact,
            (Player::RED, Some(reply)) => {
                let may_pair = self.techniques.has(Technique::Pair);
                if let Some(paired) = may_pair.then(|| self.rules.pair(&fact, &blue.position, [cell, reply])).flatten() {
                    paired
                } else if blue.refute(self.rules.first_move(&fact, &blue.position, reply)) {
                    self.next_blue_move(frame);
                    return None;
                } else {
                    self.rules.split(&mut blue.refutations, &blue.position)
                }
            }
        };
        self.remember(frame, &fact);
        Some(fact)
    }

    fn remember(&mut self, frame: &Frame<W>, fact: &Fact<W>) {
        let now = self.meter.nodes;
        let work = now - frame.entered;
        if work < 3 || !self.techniques.has(Technique::Table) {
            return;
        }
        if work >= WORTH_SHARING {
            self.post.tell_others(|| (frame.key, fact.clone()));
        }
        if work >= WORTH_SHARING || self.table.entry(frame.key).facts.is_worth_filling() {
            self.table.store(frame.key, fact.clone(), now);
        }
    }
}
