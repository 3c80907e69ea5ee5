//! Geography by a depth-first search in which every result says what it depends on.
//!
//! **Idea.** A [`Proof`] names the resources that must be spent and those that must be open. It
//! holds at its place whenever they are, however play got there, so a choice that did not matter is
//! never searched twice: the other way round it arrives at a proof that still holds.
//!
//! - A win needs its move's resource open, and whatever the opponent's loss needs.
//! - A loss needs the resources of its blocked moves spent, and whatever each refutation needs.
//! - Neither needs spent what its own move spends.
//!
//! **Invariant.** `used` holds the resources of the moves in `frames`, and the start's. Whenever a
//! position has just been settled, `proof` holds in it.
//!
//! **Source.** This is the counterpart of clause and cube learning in a QBF solver. Storing a set
//! of positions in place of one is also the idea of Ginsberg's "Partition search" (1996).

mod probe;
mod proof;

use proof::{Proof, Resources};

use super::map::{Exit, Map};
use crate::base::budget::Stop;
use crate::base::rng::Rng;
use crate::game::search::log::StepId;
use crate::game::search::proof_index::{ProofIndex, Query};
use crate::game::search::team::Worker;
use crate::game::search::technique::{Technique, Techniques};

/// Proofs that took fewer nodes are quicker to find again than to pass between threads.
const WORTH_SHARING: u64 = 256;

// An entry of the log is a vertex, one of these for the player to move there, and the moves.
const LOSES: u32 = 0;
const WINS: u32 = 1;

/// A position on the present line of play, and the move that is being tried in it.
struct Frame {
    place: u32,
    /// The exit being tried, as an index into the place's exits.
    current: u32,
    /// The exit tried first. The others follow it in a ring.
    first: u32,
    /// How many moves have lost. While any has, their needs are on the stack of `losses`.
    lost: u32,
    /// Whether the first move is being refuted a second time, after all the others.
    is_retrying_first: bool,
    /// Proofs are kept only where there is a choice; along a forced line they would all say the same.
    has_choice: bool,
    /// The count of nodes when the position was entered, and when the present move was made.
    entered: u64,
    move_begun: u64,
}

pub(super) struct Search<'a> {
    map: &'a Map,
    techniques: Techniques,
    /// How far to look for a quick win before searching.
    probe_plies: u32,
    worker: Worker<'a, (u32, Proof)>,
    used: Resources,
    /// The proof of the position that was settled last.
    proof: Proof,
    frames: Vec<Frame>,
    /// For each frame with a lost move, what its refutations need. Only the first `losses_in_use`
    /// count; the rest are kept to save allocations.
    losses: Vec<Proof>,
    losses_in_use: usize,
    /// The lost moves of all open frames, as exit indices, with their refutations.
    refutations: Vec<(u32, StepId)>,
    /// The proofs that are stored at each place.
    indexes: Vec<Option<Box<ProofIndex<Proof>>>>,
    /// How many proofs that makes in all.
    stored: usize,
    /// For each place, the exit that was tried last. It is tried first next time.
    killers: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(
        map: &'a Map,
        techniques: Techniques,
        probe_plies: u32,
        worker: Worker<'a, (u32, Proof)>,
    ) -> Self {
        let mut rng = Rng::new(worker.index as u64);
        let places = 0..map.exits.len() as u32;
        // Each further worker begins with other moves, so that they do not all walk the same path.
        let first_try = |place| {
            if worker.index == 0 {
                0
            } else {
                rng.below(map.exits[place].len()) as u32
            }
        };
        Self {
            killers: places.clone().map(first_try).collect(),
            indexes: places.map(|_| None).collect(),
            used: Resources::of(map.resources, map.spent_at_start),
            proof: Proof::blank(map.resources),
            frames: Vec::new(),
            losses: Vec::new(),
            losses_in_use: 0,
            refutations: Vec::new(),
            stored: 0,
            map,
            techniques,
            probe_plies,
            worker,
        }
    }

    /// Whether the first player wins, and the step that proves it.
    pub fn run(mut self) -> Result<(bool, StepId), Stop> {
        // A node may look at every exit of a place, so a hub makes any node costly.
        let node_cost = self.used.words().len() / 2 + self.map.exits.longest() / 8;
        let mut next = Some(0);
        loop {
            next = match next {
                Some(place) => {
                    self.worker.meter.node(8 + node_cost)?;
                    while let Some((place, proof)) = self.worker.channel.receive(self.now()) {
                        self.store(place, proof);
                    }
                    self.enter(place)
                }
                None => match self.frames.pop() {
                    Some(frame) => {
                        self.worker.meter.work(node_cost)?;
                        self.resume(frame)
                    }
                    None => return Ok((self.proof.mover_wins, self.proof.step)),
                },
            };
        }
    }

    fn now(&self) -> u64 {
        self.worker.meter.nodes
    }

    fn is_open(&self, exit: &Exit) -> bool {
        exit.resource
            .is_none_or(|resource| !self.used.has(resource))
    }

    fn set_used(&mut self, exit: &Exit, used: bool) {
        match exit.resource {
            Some(resource) if used => self.used.insert(resource),
            Some(resource) => self.used.remove(resource),
            None => {}
        }
    }

    /// The first open exit from `from` onward in the ring, among the next `count`.
    fn open_exit(&self, place: u32, from: u32, count: u32) -> Option<u32> {
        let exits = &self.map.exits[place];
        let wrap = |index: u32| index.checked_sub(exits.len() as u32).unwrap_or(index);
        (from..from + count)
            .map(wrap)
            .find(|&index| self.is_open(&exits[index as usize]))
    }

    /// The next open exit in the ring, unless that would bring the frame back to its first.
    fn next_exit(&self, frame: &Frame) -> Option<u32> {
        let degree = self.map.exits[frame.place].len() as u32;
        let until_first = if frame.first > frame.current {
            frame.first
        } else {
            frame.first + degree
        };
        let remaining = until_first - frame.current - 1;
        self.open_exit(frame.place, frame.current + 1, remaining)
    }

    /// Settles the position, or returns the place to search next.
    fn enter(&mut self, place: u32) -> Option<u32> {
        let now = self.now();
        let degree = self.map.exits[place].len() as u32;
        let Some(first) = self.open_exit(place, self.killers[place as usize], degree) else {
            self.proof.spent.clear();
            self.proof.open.clear();
            self.conclude_loss(place, 0);
            return None;
        };
        let mut frame = Frame {
            place,
            current: first,
            first,
            lost: 0,
            is_retrying_first: false,
            has_choice: false,
            entered: now,
            move_begun: now,
        };
        frame.has_choice = self.next_exit(&frame).is_some();
        if frame.has_choice {
            if let Some(index) = &mut self.indexes[place as usize]
                && let Some(proof) = index.find(&mut self.used, now)
            {
                self.proof.copy_from(proof);
                return None;
            }
            frame.first = self.quick_win(place).unwrap_or(first);
            frame.current = frame.first;
        }
        Some(self.descend(frame))
    }

    /// Makes the frame's current move, and returns the place that it leads to.
    fn descend(&mut self, mut frame: Frame) -> u32 {
        let exit = self.map.exits[frame.place][frame.current as usize];
        self.set_used(&exit, true);
        frame.move_begun = self.now();
        self.frames.push(frame);
        exit.to
    }

    /// Takes in the proof of the position after the frame's move. Settles the frame's own position,
    /// or returns the place to search next.
    fn resume(&mut self, mut frame: Frame) -> Option<u32> {
        let exit = self.map.exits[frame.place][frame.current as usize];
        self.set_used(&exit, false);
        if let Some(resource) = exit.resource {
            self.proof.spent.remove(resource);
        }
        if self.techniques.has(Technique::Killer) && !frame.is_retrying_first {
            self.killers[frame.place as usize] = frame.current;
        }
        if self.proof.mover_wins {
            self.refutations.push((frame.current, self.proof.step));
            if let Some(next) = self.another_move(&mut frame) {
                frame.current = next;
                return Some(self.descend(frame));
            }
            if frame.lost > 0 {
                self.losses_in_use -= 1;
                self.proof.also_needs(&self.losses[self.losses_in_use]);
            }
            self.conclude_loss(frame.place, frame.lost as usize + 1);
        } else {
            self.conclude_win(&frame, &exit);
        }
        if frame.has_choice {
            self.remember(frame.place, self.now() - frame.entered);
        }
        None
    }

    /// After a lost move, chooses the next and sets the loss aside.
    fn another_move(&mut self, frame: &mut Frame) -> Option<u32> {
        if frame.is_retrying_first {
            return None;
        }
        let Some(next) = self.next_exit(frame) else {
            return self.retry_first_move(frame);
        };
        if frame.lost > 0 {
            self.losses[self.losses_in_use - 1].also_needs(&self.proof);
        } else {
            match self.losses.get_mut(self.losses_in_use) {
                Some(spare) => spare.copy_from(&self.proof),
                None => self.losses.push(self.proof.clone()),
            }
            self.losses_in_use += 1;
        }
        frame.lost += 1;
        Some(next)
    }

    /// Once both of two moves have lost, goes back to the first if the second's reason refutes it too.
    #[inline]
    fn retry_first_move(&mut self, frame: &mut Frame) -> Option<u32> {
        if frame.lost != 1
            || !self.techniques.has(Technique::Subsume)
            || !self.first_move_meets_newer_proof(frame)
        {
            return None;
        }
        // The first move's own refutation would only add needless conditions.
        self.losses[self.losses_in_use - 1].copy_from(&self.proof);
        self.refutations.swap_remove(self.refutations.len() - 2);
        frame.is_retrying_first = true;
        Some(frame.first)
    }

    /// Whether forced moves lead from the frame's first move to a proof that its last move used.
    fn first_move_meets_newer_proof(&mut self, frame: &Frame) -> bool {
        const LONGEST_LINE: usize = 32;
        let map = self.map;
        let mut line = [&map.exits[frame.place][frame.first as usize]; LONGEST_LINE];
        let mut length = 0;
        let meets = loop {
            let exit = line[length];
            self.set_used(exit, true);
            length += 1;
            let latest = self.indexes[exit.to as usize]
                .as_ref()
                .and_then(|index| index.latest());
            if let Some((proof, _)) = latest.filter(|(_, used)| *used > frame.move_begun) {
                break self.used.false_condition(proof).is_none();
            }
            let mut open = map.exits[exit.to].iter().filter(|exit| self.is_open(exit));
            match (open.next(), open.next()) {
                (Some(forced), None) if length < LONGEST_LINE => line[length] = forced,
                _ => break false,
            }
        };
        for exit in &line[..length] {
            self.set_used(exit, false);
        }
        meets
    }

    /// Turns `self.proof`, the opponent's loss after `exit`, into a win for the frame's position.
    #[inline]
    fn conclude_win(&mut self, frame: &Frame, exit: &Exit) {
        // The moves that lost before this one no longer matter.
        self.losses_in_use -= usize::from(frame.lost > 0);
        let earlier = self.refutations.len() - frame.lost as usize;
        self.refutations.truncate(earlier);
        if let Some(resource) = exit.resource {
            self.proof.open.insert(resource);
        }
        self.proof.mover_wins = true;
        let written = [self.map.original[frame.place as usize], WINS, exit.original];
        let log = &mut self.worker.log;
        self.proof.step = log.record([self.proof.step], |entry| entry.extend(written));
    }

    /// Turns `self.proof`, which has the needs of the last `moves` refutations, into a loss at `place`.
    fn conclude_loss(&mut self, place: u32, moves: usize) {
        let exits = &self.map.exits[place];
        for resource in exits.iter().filter_map(|exit| exit.resource) {
            if self.used.has(resource) {
                self.proof.spent.insert(resource);
            }
        }
        let earlier = self.refutations.len() - moves;
        let refutations = &self.refutations[earlier..];
        let premises = refutations.iter().map(|&(_, step)| step);
        let lost_moves = refutations
            .iter()
            .map(|&(index, _)| exits[index as usize].original);
        self.proof.mover_wins = false;
        self.proof.step = self.worker.log.record(premises, |entry| {
            entry.extend([self.map.original[place as usize], LOSES]);
            entry.extend(lost_moves);
        });
        self.refutations.truncate(earlier);
    }

    /// Stores `self.proof`, which took `work` nodes to find, if it is likely to repay its keep.
    fn remember(&mut self, place: u32, work: u64) {
        let cost_of_a_copy = 2 + self.used.words().len() as u64 / 8;
        if !self.map.is_revisited[place as usize]
            || work < cost_of_a_copy
            || !self.techniques.has(Technique::Table)
        {
            return;
        }
        let is_costly = work >= WORTH_SHARING;
        let index = self.indexes[place as usize].as_ref();
        if index.is_none_or(|index| index.is_worth_filling() || is_costly) {
            self.store(place, self.proof.clone());
            if is_costly {
                self.worker.channel.send(|| (place, self.proof.clone()));
            }
        }
    }

    /// When memory is full, every place forgets half of its proofs.
    fn store(&mut self, place: u32, proof: Proof) {
        let now = self.now();
        let bytes_each = 2 * proof.spent.bytes() + 2 * size_of::<Proof>();
        let index = self.indexes[place as usize].get_or_insert_default();
        self.stored -= index.len();
        index.store(proof, now);
        self.stored += index.len();
        if self.stored * bytes_each > self.worker.meter.budget().table_bytes() {
            self.stored = 0;
            for index in self.indexes.iter_mut().flatten() {
                index.forget_half();
                self.stored += index.len();
            }
        }
    }
}
