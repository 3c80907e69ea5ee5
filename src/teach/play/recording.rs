//! A solved game as a table: every position that a player can reach against the computer, with hints and replies.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::graph_table::{remark, result};
use super::planner::{Planner, granted, passed};
use super::summary::Summary;
use crate::base::budget::{Meter, Stop};
use crate::game::picture::Step;
use crate::game::rules::after;
use crate::game::{LabelledGame, Move, Player, Position};
use crate::teach::opponent::Basis;

/// About 10 MB.
pub(super) const MOST_STATES: usize = 300_000;

/// The side to move, the side that wins, each step with the state after it, and the state after any spare step.
///
/// The game is over in a state with no steps, and the computer has just one.
#[derive(Clone, Default, Serialize)]
pub(super) struct State(pub usize, pub usize, pub Vec<[usize; 2]>, pub Option<usize>);

#[derive(Default, Serialize)]
pub(super) struct Recording {
    /// The moves that were made before the table begins, and the literals that they made true.
    pub opening: (Vec<Step>, Vec<usize>),
    pub steps: Vec<Step>,
    /// For each step, the literal that it makes true unless its variable has a value already.
    pub literals: Vec<Option<usize>>,
    pub truth: Option<bool>,
    pub states: Vec<State>,
    /// These have an entry for each side: the first state if a person plays it, and all its steps in a game with stones.
    pub first: [usize; 2],
    pub spare: [Vec<usize>; 2],
    pub results: [String; 2],
    /// For when the computer loses, and when it wins.
    pub remarks: [&'static str; 2],
}

/// The literals that the moves so far have made true, by their indices.
pub(super) type ReadLiterals<'a> = &'a dyn Fn(&Position) -> Vec<usize>;

struct Recorder<'a> {
    labelled: &'a LabelledGame,
    read_literals: ReadLiterals<'a>,
    /// The position at which the table begins.
    root: Position<'a>,
    recording: Recording,
    step_numbers: FxHashMap<(Step, Option<usize>), usize>,
    person: Player,
    /// For the side that the person plays now.
    state_numbers: FxHashMap<Summary, usize>,
    /// For each state, the moves that matter in it.
    live: Vec<Vec<Move>>,
    unexplored: Vec<(usize, Position<'a>)>,
    planner: Planner<'a>,
}

impl<'a> Recorder<'a> {
    fn literal_of(&self, position: &Position<'a>, made: Move) -> Option<usize> {
        // A state with stones stands for many lines, so there the stone is read on its own.
        let before = match position.game().has_stones() {
            false => position.clone(),
            true if self.root.to_move() == position.to_move() => self.root.clone(),
            true => passed(&self.root),
        };
        let known = (self.read_literals)(&before).len();
        (self.read_literals)(&after(&before, &made))
            .get(known)
            .copied()
    }

    fn step(&mut self, position: &Position<'a>, made: Move) -> usize {
        let key = (
            Step::of(self.labelled, position, made),
            self.literal_of(position, made),
        );
        let Recording {
            steps, literals, ..
        } = &mut self.recording;
        *self
            .step_numbers
            .entry(key)
            .or_insert_with_key(|(step, literal)| {
                steps.push(step.clone());
                literals.push(*literal);
                steps.len() - 1
            })
    }

    fn state(&mut self, position: Position<'a>) -> Result<usize, Stop> {
        let whole = self.planner.summary(&position)?;
        if let Some(&number) = self.state_numbers.get(&whole) {
            return Ok(number);
        }
        let position = if position.to_move() == self.person {
            position
        } else {
            self.planner.narrowed(&position)?
        };
        let summary = self.planner.summary(&position)?;
        let number = match self.state_numbers.get(&summary) {
            Some(&number) => number,
            None => self.add_state(&position, summary),
        };
        self.state_numbers.insert(whole, number);
        Ok(number)
    }

    /// Numbers a new state, and leaves it to be explored later.
    fn add_state(&mut self, position: &Position<'a>, summary: Summary) -> usize {
        let number = self.recording.states.len();
        // The person may have taken any dead move, so none may be left for the computer.
        let mut dead = position.moves();
        dead.retain(|made| summary.live.binary_search(made).is_err() && !summary.live.is_empty());
        let without_dead = granted(position, Player::RED, &dead);
        self.unexplored.push((number, without_dead));
        self.live.push(summary.live.clone());
        self.recording.states.push(State::default());
        self.state_numbers.insert(summary, number);
        number
    }

    fn explore(&mut self, position: &Position<'a>) -> Result<State, Stop> {
        let (mover, winner) = (position.to_move(), self.planner.winner(position)?);
        let (moves, spare) = match position.winner() {
            Some(_) => (Vec::new(), None),
            None if mover != self.person => (vec![self.planner.reply(position)?], None),
            None if position.game().has_stones() => {
                // A move that the computer would not need after a pass is as good as one.
                let spare = self.state(passed(position))?;
                (self.live[spare].clone(), Some(spare))
            }
            None => (position.moves(), None),
        };
        let mut steps = Vec::new();
        for made in moves {
            let step = self.step(position, made);
            let state = self.state(after(position, &made))?;
            steps.push([step, state]);
        }
        Ok(State(mover.index(), winner.index(), steps, spare))
    }
}

/// Nothing if it takes more than [`MOST_STATES`].
pub(super) fn record(
    labelled: &LabelledGame,
    root: &Position,
    read_literals: ReadLiterals,
    meter: &mut Meter,
) -> Result<Option<Recording>, Stop> {
    let (kind, players) = (labelled.game.kind(), [Player::First, Player::Second]);
    let recording = Recording {
        opening: (Step::history(labelled, root), read_literals(root)),
        results: players.map(|winner| result(kind, winner)),
        remarks: [Basis::Lost, Basis::Search].map(|basis| remark(basis, kind)),
        ..Recording::default()
    };
    let mut recorder = Recorder {
        labelled,
        read_literals,
        root: root.clone(),
        recording,
        step_numbers: FxHashMap::default(),
        person: players[0],
        state_numbers: FxHashMap::default(),
        live: Vec::new(),
        unexplored: Vec::new(),
        planner: Planner::new(&labelled.game, meter),
    };
    for person in players {
        let mut start = root.clone();
        recorder.person = person;
        recorder.state_numbers.clear();
        recorder.recording.first[person.index()] = recorder.state(start.clone())?;
        if labelled.game.has_stones() {
            if start.to_move() != person {
                start.pass();
            }
            for made in start.moves() {
                let step = recorder.step(&start, made);
                recorder.recording.spare[person.index()].push(step);
            }
        }
        while let Some((number, position)) = recorder.unexplored.pop() {
            recorder.planner.meter.poll()?;
            recorder.recording.states[number] = recorder.explore(&position)?;
            if recorder.recording.states.len() > MOST_STATES {
                return Ok(None);
            }
        }
    }
    Ok(Some(recorder.recording))
}
