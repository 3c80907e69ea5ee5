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
use crate::base::budget::{Meter, Stop};
use crate::base::rng::Rng;
use crate::game::search::log::{Log, StepId};
use crate::game::search::proof_index::Query;
use crate::game::search::proof_table::{Kept, ProofTable, Visit};
use crate::game::search::team::{Restarts, Worker};
use crate::game::search::technique::{Technique, Techniques};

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
    /// How the table was asked about the position, if it is at a junction.
    visit: Option<Visit>,
    /// The count of nodes when the present move was made.
    move_begun: u64,
}

pub(super) struct Search<'a> {
    map: &'a Map,
    techniques: Techniques,
    /// How far to look for a quick win before searching.
    probe_plies: u32,
    meter: &'a mut Meter,
    log: &'a mut Log,
    table: ProofTable<Proof>,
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
    /// For each place, the exit that was tried last. It is tried first next time.
    killers: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(
        map: &'a Map,
        techniques: Techniques,
        probe_plies: u32,
        worker: Worker<'a, Kept<Proof>>,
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
        let used = Resources::of(map.resources, map.spent_at_start);
        let proof_bytes = 2 * used.bytes() + 2 * size_of::<Proof>();
        let most_bytes = worker.meter.budget().table_bytes();
        Self {
            killers: places.map(first_try).collect(),
            table: ProofTable::new(proof_bytes, most_bytes, worker.channel),
            proof: Proof::blank(map.resources),
            frames: Vec::new(),
            losses: Vec::new(),
            losses_in_use: 0,
            refutations: Vec::new(),
            meter: worker.meter,
            log: worker.log,
            used,
            map,
            techniques,
            probe_plies,
        }
    }

    /// Whether the first player wins, and the step that proves it.
    pub fn run(mut self) -> Result<(bool, StepId), Stop> {
        // A node may look at every exit of a place, so a hub makes any node costly.
        let node_cost = self.used.words().len() / 2 + self.map.exits.longest() / 8;
        let mut next = Some(0);
        let mut restarts = Restarts::new();
        loop {
            next = match next {
                Some(place) => {
                    self.meter.node(8 + node_cost)?;
                    if self.table.receive(self.now()) && restarts.is_due(self.now()) {
                        self.restart();
                        Some(0)
                    } else {
                        self.enter(place)
                    }
                }
                None => match self.frames.pop() {
                    Some(frame) => {
                        self.meter.work(node_cost)?;
                        self.resume(frame)
                    }
                    None => return Ok((self.proof.mover_wins, self.proof.step)),
                },
            };
        }
    }

    /// Takes back every move. The killers lead the same way again, unless a new proof settles a position on it.
    fn restart(&mut self) {
        self.table.index_held();
        while let Some(frame) = self.frames.pop() {
            self.set_used(&self.map.exits[frame.place][frame.current as usize], false);
            self.killers[frame.place as usize] = frame.current;
        }
        self.losses_in_use = 0;
        self.refutations.clear();
    }

    fn now(&self) -> u64 {
        self.meter.nodes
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
            visit: None,
            move_begun: now,
        };
        // Along a forced line, proofs would all say the same.
        if self.next_exit(&frame).is_some() {
            if self.map.is_revisited[place as usize] && self.techniques.has(Technique::Table) {
                match self
                    .table
                    .find(place.into(), &mut self.used, now, |_| false)
                {
                    Ok(proof) => {
                        self.proof.clone_from(proof);
                        return None;
                    }
                    Err(visit) => frame.visit = Some(visit),
                }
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
        let cost_of_a_copy = 2 + self.used.words().len() as u64 / 8;
        if let Some(visit) = frame.visit
            && self.now() - visit.entered >= cost_of_a_copy
        {
            self.table.hold(&self.proof, visit, self.now());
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
                Some(spare) => spare.clone_from(&self.proof),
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
        self.losses[self.losses_in_use - 1].clone_from(&self.proof);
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
            if let Some(proof) = self.table.held_at(exit.to.into(), frame.move_begun) {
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
        self.proof.step = self
            .log
            .record([self.proof.step], |entry| entry.extend(written));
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
        self.proof.step = self.log.record(premises, |entry| {
            entry.extend([self.map.original[place as usize], LOSES]);
            entry.extend(lost_moves);
        });
        self.refutations.truncate(earlier);
    }
}
