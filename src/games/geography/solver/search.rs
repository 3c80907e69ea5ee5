//! Depth-first search in which every result says what it depends on.
//!
//! A [`Proof`] names the resources that must be spent and those that must be open. It holds at its
//! vertex whenever they are, however play got there, so a choice that did not matter is never
//! searched twice: the other way round it arrives at a proof that still holds.

use super::map::{Map, Step};
use crate::base::budget::Stop;
use crate::base::rng::Rng;
use crate::game::search::bits::Set;
use crate::game::search::log::StepId;
use crate::game::search::proof_index::{Condition, ProofIndex, Query};
use crate::game::search::team::Worker;
use crate::game::search::technique::{Technique, Techniques};

type Resources = Set<Vec<u64>>;

/// Proofs that took fewer nodes are quicker to find again than to pass between threads.
const WORTH_SHARING: u64 = 256;

#[derive(Clone)]
pub(super) struct Proof {
    mover_wins: bool,
    spent: Resources,
    open: Resources,
    step: StepId,
}

impl Proof {
    fn copy_from(&mut self, other: &Self) {
        (self.mover_wins, self.step) = (other.mover_wins, other.step);
        self.spent.copy_from(&other.spent);
        self.open.copy_from(&other.open);
    }

    fn also_needs(&mut self, other: &Self) {
        self.spent |= &other.spent;
        self.open |= &other.open;
    }
}

/// The resources used so far.
impl Query<Proof> for Resources {
    fn satisfies(&self, condition: Condition) -> bool {
        condition.holds_by(|resource| self.has(resource))
    }

    fn obstacle(&self, proof: &Proof) -> Option<Condition> {
        let mut words = self
            .words()
            .iter()
            .zip(proof.spent.words())
            .zip(proof.open.words())
            .enumerate();
        let resource = words.find_map(|(index, ((used, spent), open))| {
            let wrong = spent & !used | open & used;
            (wrong != 0).then(|| index as u32 * 64 + wrong.trailing_zeros())
        })?;
        Some(Condition::new(resource, !self.has(resource)))
    }
}

struct Frame {
    place: u32,
    /// The step being tried, as an index into the place's steps.
    current: u32,
    /// The step tried first. The others follow it in a ring.
    first: u32,
    /// How many moves have lost. While any has, their needs are on the stack of `losses`.
    lost: u32,
    is_last_move: bool,
    /// Proofs are kept only where there is a choice; along a forced line they would all say the same.
    has_choice: bool,
    entered: u64,
    move_begun: u64,
}

pub(super) struct Search<'a> {
    map: &'a Map,
    techniques: Techniques,
    probe_plies: u32,
    worker: Worker<'a, (u32, Proof)>,
    used: Resources,
    /// The proof of the position that was settled last.
    proof: Proof,
    frames: Vec<Frame>,
    /// A stack of `open_losses` proofs, and spare ones above them.
    losses: Vec<Proof>,
    open_losses: usize,
    /// The lost moves of all open frames, as step indices, with their refutations.
    refutations: Vec<(u32, StepId)>,
    shelves: Vec<Option<Box<ProofIndex<Proof>>>>,
    stored: usize,
    /// For each place, the step that was tried last.
    killers: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(
        map: &'a Map,
        techniques: Techniques,
        probe_plies: u32,
        worker: Worker<'a, (u32, Proof)>,
    ) -> Self {
        let empty = Resources::new(map.resources);
        let mut rng = Rng::new(worker.index as u64);
        let places = 0..map.steps.len() as u32;
        let first_try = |place| {
            if worker.index == 0 {
                0
            } else {
                rng.below(map.steps[place].len()) as u32
            }
        };
        Self {
            killers: places.clone().map(first_try).collect(),
            shelves: places.map(|_| None).collect(),
            used: Resources::of(map.resources, map.spent_at_start),
            proof: Proof {
                mover_wins: false,
                spent: empty.clone(),
                open: empty,
                step: StepId::default(),
            },
            frames: Vec::new(),
            losses: Vec::new(),
            open_losses: 0,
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
        // A node may look at every step of a place, so a hub makes any node costly.
        let node_cost = self.used.words().len() / 2 + self.map.steps.longest() / 8;
        let mut next = Some(0);
        loop {
            next = match next {
                Some(place) => {
                    self.worker.meter.node(8 + node_cost)?;
                    while let Some((place, proof)) = self.worker.post.news(self.now()) {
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

    fn is_open(&self, step: &Step) -> bool {
        step.resource
            .is_none_or(|resource| !self.used.has(resource))
    }

    fn set_used(&mut self, step: &Step, used: bool) {
        match step.resource {
            Some(resource) if used => self.used.insert(resource),
            Some(resource) => self.used.remove(resource),
            None => {}
        }
    }

    /// The first open step from `from` onward in the ring, among the next `count`.
    fn open_step(&self, place: u32, from: u32, count: u32) -> Option<u32> {
        let steps = &self.map.steps[place];
        let wrap = |index: u32| index.checked_sub(steps.len() as u32).unwrap_or(index);
        (from..from + count)
            .map(wrap)
            .find(|&index| self.is_open(&steps[index as usize]))
    }

    fn step_after(&self, frame: &Frame) -> Option<u32> {
        let degree = self.map.steps[frame.place].len() as u32;
        let until_first = if frame.first > frame.current {
            frame.first
        } else {
            frame.first + degree
        };
        self.open_step(
            frame.place,
            frame.current + 1,
            until_first - frame.current - 1,
        )
    }

    /// Settles the position, or returns the place to search next.
    fn enter(&mut self, place: u32) -> Option<u32> {
        let now = self.now();
        let degree = self.map.steps[place].len() as u32;
        let Some(first) = self.open_step(place, self.killers[place as usize], degree) else {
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
            is_last_move: false,
            has_choice: false,
            entered: now,
            move_begun: now,
        };
        frame.has_choice = self.step_after(&frame).is_some();
        if frame.has_choice {
            if let Some(proof) = self.shelves[place as usize]
                .as_mut()
                .and_then(|shelf| shelf.find(&mut self.used, now))
            {
                self.proof.copy_from(proof);
                return None;
            }
            frame.first = self.quick_win(place).unwrap_or(first);
            frame.current = frame.first;
        }
        Some(self.descend(frame))
    }

    fn descend(&mut self, mut frame: Frame) -> u32 {
        let step = self.map.steps[frame.place][frame.current as usize];
        self.set_used(&step, true);
        frame.move_begun = self.now();
        self.frames.push(frame);
        step.to
    }

    /// Takes in the proof of the position after the frame's move.
    fn resume(&mut self, mut frame: Frame) -> Option<u32> {
        let step = self.map.steps[frame.place][frame.current as usize];
        self.set_used(&step, false);
        if let Some(resource) = step.resource {
            self.proof.spent.remove(resource);
        }
        if self.techniques.has(Technique::Killer) && !frame.is_last_move {
            self.killers[frame.place as usize] = frame.current;
        }
        if self.proof.mover_wins {
            self.refutations.push((frame.current, self.proof.step));
            if let Some(next) = self.another_move(&mut frame) {
                frame.current = next;
                return Some(self.descend(frame));
            }
            if frame.lost > 0 {
                self.open_losses -= 1;
                self.proof.also_needs(&self.losses[self.open_losses]);
            }
            self.conclude_loss(frame.place, frame.lost as usize + 1);
        } else {
            self.open_losses -= usize::from(frame.lost > 0);
            self.refutations
                .truncate(self.refutations.len() - frame.lost as usize);
            step.resource
                .into_iter()
                .for_each(|resource| self.proof.open.insert(resource));
            self.proof.mover_wins = true;
            let written = [self.map.original[frame.place as usize], 1, step.original];
            self.proof.step = self
                .worker
                .log
                .record([self.proof.step], |entry| entry.extend(written));
        }
        if frame.has_choice {
            self.remember(frame.place, self.now() - frame.entered);
        }
        None
    }

    /// After a lost move, chooses the next and sets the loss aside.
    fn another_move(&mut self, frame: &mut Frame) -> Option<u32> {
        if frame.is_last_move {
            return None;
        }
        let Some(next) = self.step_after(frame) else {
            if frame.lost != 1
                || !self.techniques.has(Technique::Subsume)
                || !self.first_move_meets_newer_proof(frame)
            {
                return None;
            }
            // The first move's own refutation would only add needless conditions.
            self.losses[self.open_losses - 1].copy_from(&self.proof);
            self.refutations.swap_remove(self.refutations.len() - 2);
            frame.is_last_move = true;
            return Some(frame.first);
        };
        if frame.lost > 0 {
            self.losses[self.open_losses - 1].also_needs(&self.proof);
        } else {
            match self.losses.get_mut(self.open_losses) {
                Some(spare) => spare.copy_from(&self.proof),
                None => self.losses.push(self.proof.clone()),
            }
            self.open_losses += 1;
        }
        frame.lost += 1;
        Some(next)
    }

    /// Whether forced moves lead from the frame's first move to a proof that its last move used.
    fn first_move_meets_newer_proof(&mut self, frame: &Frame) -> bool {
        const LONGEST_LINE: usize = 32;
        let map = self.map;
        let mut line = [&map.steps[frame.place][frame.first as usize]; LONGEST_LINE];
        let mut length = 0;
        let meets = loop {
            let step = line[length];
            self.set_used(step, true);
            length += 1;
            let latest = self.shelves[step.to as usize]
                .as_ref()
                .and_then(|shelf| shelf.latest());
            if let Some((proof, _)) = latest.filter(|(_, used)| *used > frame.move_begun) {
                break self.used.obstacle(proof).is_none();
            }
            let mut open = map.steps[step.to].iter().filter(|step| self.is_open(step));
            match (open.next(), open.next()) {
                (Some(forced), None) if length < LONGEST_LINE => line[length] = forced,
                _ => break false,
            }
        };
        line[..length]
            .iter()
            .for_each(|step| self.set_used(step, false));
        meets
    }

    /// The last `moves` refutations are this place's, and `self.proof` has their needs.
    fn conclude_loss(&mut self, place: u32, moves: usize) {
        let steps = &self.map.steps[place];
        for blocked in steps
            .iter()
            .filter_map(|step| step.resource)
            .filter(|&resource| self.used.has(resource))
        {
            self.proof.spent.insert(blocked);
        }
        let earlier = self.refutations.len() - moves;
        let refutations = &self.refutations[earlier..];
        self.proof.mover_wins = false;
        self.proof.step =
            self.worker
                .log
                .record(refutations.iter().map(|&(_, step)| step), |entry| {
                    entry.extend([self.map.original[place as usize], 0]);
                    entry.extend(
                        refutations
                            .iter()
                            .map(|&(index, _)| steps[index as usize].original),
                    );
                });
        self.refutations.truncate(earlier);
    }

    fn remember(&mut self, place: u32, work: u64) {
        let cost_of_a_copy = 2 + self.used.words().len() as u64 / 8;
        if !self.map.is_revisited[place as usize]
            || work < cost_of_a_copy
            || !self.techniques.has(Technique::Table)
        {
            return;
        }
        if self.shelves[place as usize]
            .as_ref()
            .is_none_or(|shelf| shelf.is_worth_filling() || work >= WORTH_SHARING)
        {
            self.store(place, self.proof.clone());
            if work >= WORTH_SHARING {
                self.worker.post.tell_others(|| (place, self.proof.clone()));
            }
        }
    }

    fn store(&mut self, place: u32, proof: Proof) {
        let now = self.now();
        let bytes_each = 2 * proof.spent.bytes() + 2 * size_of::<Proof>();
        let shelf = self.shelves[place as usize].get_or_insert_default();
        self.stored -= shelf.len();
        shelf.store(proof, now);
        self.stored += shelf.len();
        if self.stored * bytes_each > self.worker.meter.budget().table_bytes() {
            self.shelves
                .iter_mut()
                .flatten()
                .for_each(|shelf| shelf.forget_half());
            self.stored = self.shelves.iter().flatten().map(|shelf| shelf.len()).sum();
        }
    }

    fn quick_win(&mut self, place: u32) -> Option<u32> {
        const MOST_STEPS: u32 = 200;
        if !self.techniques.has(Technique::Probe) {
            return None;
        }
        self.win_within(place, self.probe_plies, &mut { MOST_STEPS })
    }

    /// A step that wins within `plies`, if one is found before the fuel runs out.
    fn win_within(&mut self, place: u32, plies: u32, fuel: &mut u32) -> Option<u32> {
        let map = self.map;
        let (steps, killer) = (&map.steps[place], self.killers[place as usize] as usize);
        for index in (killer..steps.len()).chain(0..killer) {
            let step = &steps[index];
            *fuel = fuel.checked_sub(1)?;
            let all_replies_lose = |search: &mut Self| {
                map.steps[step.to].iter().all(|reply| {
                    let is_answered = |search: &mut Self| {
                        plies > 1 && search.win_within(reply.to, plies - 2, fuel).is_some()
                    };
                    search.after(reply, is_answered).unwrap_or(true)
                })
            };
            if self.after(step, all_replies_lose) == Some(true) {
                return Some(index as u32);
            }
        }
        None
    }

    /// Looks at the position after a step, if the step is open.
    fn after(&mut self, step: &Step, look: impl FnOnce(&mut Self) -> bool) -> Option<bool> {
        self.is_open(step).then(|| {
            self.set_used(step, true);
            let seen = look(self);
            self.set_used(step, false);
            seen
        })
    }
}
