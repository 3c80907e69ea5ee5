//! A solved game as a table: every position that a player can reach against the computer, with hints and replies.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::graph_table::{remark, result, side};
use super::planner::{Planner, after, granted, passed};
use super::summary::Summary;
use crate::base::budget::{Meter, Stop};
use crate::game::picture::Step;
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
    pub steps: Vec<Step>,
    pub states: Vec<State>,
    /// These have an entry for each side: the first state if a person plays it, and all its steps in a game with stones.
    pub first: [usize; 2],
    pub spare: [Vec<usize>; 2],
    results: [String; 2],
    /// For when the computer loses, and when it wins.
    remarks: [&'static str; 2],
}

struct Recorder<'a> {
    labelled: &'a LabelledGame,
    recording: Recording,
    step_numbers: FxHashMap<Step, usize>,
    person: Player,
    /// For the side that the person plays now.
    state_numbers: FxHashMap<Summary, usize>,
    /// For each state, the moves that matter in it.
    live: Vec<Vec<Move>>,
    unexplored: Vec<(usize, Position<'a>)>,
    planner: Planner<'a>,
}

impl<'a> Recorder<'a> {
    fn step(&mut self, position: &Position, made: Move) -> usize {
        *self
            .step_numbers
            .entry(Step::of(self.labelled, position, made))
            .or_insert_with_key(|step| {
                self.recording.steps.push(step.clone());
                self.recording.steps.len() - 1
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
        let number = *self
            .state_numbers
            .entry(self.planner.summary(&position)?)
            .or_insert_with_key(|summary| {
                // The person may have taken any dead move, so none may be left for the computer.
                let mut dead = position.moves();
                dead.retain(|made| {
                    summary.live.binary_search(made).is_err() && !summary.live.is_empty()
                });
                self.unexplored.push((
                    self.recording.states.len(),
                    granted(&position, Player::RED, &dead),
                ));
                self.live.push(summary.live.clone());
                self.recording.states.push(State::default());
                self.recording.states.len() - 1
            });
        self.state_numbers.insert(whole, number);
        Ok(number)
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
        let step = |made| {
            Ok([
                self.step(position, made),
                self.state(after(position, made))?,
            ])
        };
        let steps = moves.into_iter().map(step).collect::<Result<_, Stop>>()?;
        Ok(State(side(mover), side(winner), steps, spare))
    }
}

/// Nothing if it takes more than [`MOST_STATES`].
pub(super) fn record(
    labelled: &LabelledGame,
    meter: &mut Meter,
) -> Result<Option<Recording>, Stop> {
    let (kind, players) = (labelled.game.kind(), [Player::First, Player::Second]);
    let recording = Recording {
        results: players.map(|winner| result(kind, winner)),
        remarks: [Basis::Lost, Basis::Search].map(|basis| remark(basis, kind)),
        ..Recording::default()
    };
    let ((step_numbers, state_numbers, live, unexplored), planner) =
        (Default::default(), Planner::new(&labelled.game, meter));
    let mut recorder = Recorder {
        labelled,
        recording,
        step_numbers,
        person: players[0],
        state_numbers,
        live,
        unexplored,
        planner,
    };
    for person in players {
        let mut start = Position::new(&labelled.game);
        recorder.person = person;
        recorder.state_numbers.clear();
        recorder.recording.first[side(person)] = recorder.state(start.clone())?;
        if labelled.game.has_stones() {
            if start.to_move() != person {
                start.pass();
            }
            recorder.recording.spare[side(person)] = start
                .moves()
                .into_iter()
                .map(|made| recorder.step(&start, made))
                .collect();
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
