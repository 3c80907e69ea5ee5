//! The search for a game of the user's own, of which nothing is known but its rules.
//!
//! The idea is that of plain minimax, its twin, with the moves in a better order. A move that won
//! elsewhere is likely to win here, above all as the reply to the same move. The invariant: for each
//! position on the current line, every move that has been tried there loses for its mover.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::line::Line;
use super::promises::{Questioner, repetition, require_working};
use super::{Adviser, Rules};
use crate::base::budget::Meter;
use crate::base::error::{Error, Result};
use crate::game::Player;

/// A move's hash and its player. It only ever orders moves, so a collision does no harm.
type Tag = u64;

#[derive(Clone, Copy)]
enum Entry {
    /// It is on the current line, at this depth.
    Open(usize),
    /// The winner, and the place of the last move that was tried.
    Settled(Player, u32),
}

/// What has been learned about which moves win.
#[derive(Default)]
struct Experience {
    wins: FxHashMap<Tag, u64>,
    replies: FxHashMap<Tag, Tag>,
}

impl Experience {
    /// The places of the moves with their tags, most promising last.
    fn order<R: Rules>(&self, mover: Player, moves: &[R::Move], last: Tag) -> Vec<(u32, Tag)> {
        let tags = moves
            .iter()
            .map(|made| FxBuildHasher.hash_one((mover, made)));
        let mut order: Vec<(u32, Tag)> = (0..).zip(tags).collect();
        let reply = self.replies.get(&last);
        order.sort_by_cached_key(|(place, tag)| {
            (
                reply == Some(tag),
                self.wins.get(tag).copied(),
                Reverse(*place),
            )
        });
        order
    }

    /// A win counts for more if it took much work to find.
    fn record(&mut self, last: Tag, winning: Tag, nodes: u64) {
        *self.wins.entry(winning).or_default() += nodes;
        self.replies.insert(last, winning);
    }
}

/// A position on the current line.
struct Frame<R: Rules> {
    key: Rc<R::Key>,
    mover: Player,
    moves: Vec<R::Move>,
    untried: Vec<(u32, Tag)>,
    /// The move that is being tried.
    trying: (u32, Tag),
    nodes_before: u64,
}

pub(super) struct Search<R: Rules> {
    table: FxHashMap<Rc<R::Key>, Entry>,
    experience: Experience,
    questioner: Questioner,
    frames: Vec<Frame<R>>,
}

impl<R: Rules> Search<R> {
    pub fn new() -> Self {
        Self {
            table: FxHashMap::default(),
            experience: Experience::default(),
            questioner: Questioner::default(),
            frames: Vec::new(),
        }
    }

    fn last_move(&self) -> Tag {
        self.frames.last().map_or(0, |frame| frame.trying.1)
    }

    /// The position's winner if that is plain. Otherwise the position joins the line.
    fn enter(&mut self, position: &R, meter: &Meter) -> Result<Option<Player>> {
        let key = position.key();
        match self.table.get(&key) {
            Some(&Entry::Settled(winner, _)) => return Ok(Some(winner)),
            Some(&Entry::Open(depth)) => {
                require_working(position)?;
                let tried = |frame: &Frame<R>| frame.moves[frame.trying.0 as usize].clone();
                let cycle: Vec<_> = self.frames[depth..].iter().map(tried).collect();
                return Err(repetition(position, &cycle));
            }
            None => {}
        }
        let moves = match self.questioner.moves_or_winner(position)? {
            Ok(moves) => moves,
            Err(winner) => return Ok(Some(winner)),
        };
        let (key, mover) = (Rc::new(key), position.to_move());
        self.table
            .insert(Rc::clone(&key), Entry::Open(self.frames.len()));
        self.frames.push(Frame {
            key,
            mover,
            untried: self.experience.order::<R>(mover, &moves, self.last_move()),
            moves,
            trying: (0, 0),
            nodes_before: meter.nodes,
        });
        Ok(None)
    }

    /// Takes the last position off the line. A full table keeps only the positions on the line.
    fn settle(&mut self, winner: Player, most_remembered: usize, meter: &Meter) {
        let frame = self.frames.pop().expect("the line has a position");
        let (place, tag) = frame.trying;
        if self.table.len() > most_remembered {
            self.table.remove(&frame.key);
            return;
        }
        if winner == frame.mover {
            let nodes = meter.nodes - frame.nodes_before;
            self.experience.record(self.last_move(), tag, nodes);
        }
        self.table.insert(frame.key, Entry::Settled(winner, place));
    }

    fn explore(&mut self, start: &R, meter: &mut Meter) -> Result<Player> {
        let most_remembered = meter.budget().table_bytes() / (160 + start.size() / 4);
        let mut line = Line::from(start);
        loop {
            meter.node(20 + start.size())?;
            let winner = self.enter(&line.position, meter)?;
            // Back up to a position whose mover has neither won nor run out of moves.
            loop {
                let Some(frame) = self.frames.last_mut() else {
                    return Ok(winner.expect("the start is settled"));
                };
                if winner.is_some() {
                    line.undo();
                }
                if let Some(next) = frame.untried.pop_if(|_| winner != Some(frame.mover)) {
                    frame.trying = next;
                    line.play(&frame.moves[next.0 as usize]);
                    break;
                }
                self.settle(winner.expect("a move was tried"), most_remembered, meter);
            }
        }
    }
}

impl<R: Rules> Adviser<R> for Search<R> {
    type Error = Error;

    fn winner(&mut self, start: &R, meter: &mut Meter) -> Result<Player> {
        let winner = self.explore(start, meter);
        for abandoned in self.frames.drain(..) {
            self.table.remove(&abandoned.key);
        }
        require_working(start)?;
        winner
    }

    fn remembered_move(&self, position: &R) -> Option<usize> {
        match self.table.get(&position.key())? {
            &Entry::Settled(_, place) => Some(place as usize),
            Entry::Open(_) => None,
        }
    }
}
