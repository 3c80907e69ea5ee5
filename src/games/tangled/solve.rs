//! Perfect play, by minimax with a table of two bits for each state.

use std::fmt;

use super::{Halt, Judge, Move, State, Winner, afford};
use crate::base::budget::{Budget, Meter, Stop};

/// The worst and the best that perfect play may bring red. They differ only by scores too close to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value(pub [Winner; 2]);

impl Value {
    pub fn winner(self) -> Option<Winner> {
        (self.0[0] == self.0[1]).then_some(self.0[0])
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) => winner.fmt(f),
            None => write!(
                f,
                "too close to call, between {} and {}",
                self.0[1], self.0[0]
            ),
        }
    }
}

/// Answers one question: can red get at least `goal`, with every doubtful score read one way?
struct Search<'a> {
    solver: &'a Solver<'a>,
    goal: Winner,
    /// Which end of a verdict's range counts.
    end: usize,
    met_doubt: bool,
    /// For each state: 0 if it is open, 1 for no, and 2 for yes.
    table: Vec<u8>,
    meter: Meter,
}

impl Search<'_> {
    fn answer(&self, index: usize) -> Option<bool> {
        (self.table[index / 4] >> (index % 4 * 2) & 3)
            .checked_sub(1)
            .map(|answer| answer == 1)
    }

    fn reaches(&mut self, state: &State, index: usize) -> Result<bool, Stop> {
        self.meter.node(50)?;
        let answer = if state.finished().is_some() {
            let range = self
                .solver
                .judge
                .verdict(state)
                .range
                .map(|winner| winner >= self.goal);
            self.met_doubt |= range[0] != range[1];
            range[self.end]
        } else {
            self.best(state, index)?
        };
        self.table[index / 4] |= (1 + u8::from(answer)) << (index % 4 * 2);
        Ok(answer)
    }

    fn best(&mut self, state: &State, index: usize) -> Result<bool, Stop> {
        let (solver, mover, moves) = (self.solver, state.mover(), state.moves());
        let (wanted, next) = (mover == 0, |made| index + solver.offset(mover, made));
        if moves
            .iter()
            .any(|&made| self.answer(next(made)) == Some(wanted))
        {
            return Ok(wanted);
        }
        for made in moves {
            if self.answer(next(made)).is_none()
                && self.reaches(&state.after(made), next(made))? == wanted
            {
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }
}

/// Numbers the states that follow a root, with a digit for each unplayed edge and each unclaimed vertex.
pub(crate) struct Solver<'a> {
    judge: &'a Judge,
    root: &'a State,
    edge_weights: Vec<usize>,
    claim_weights: [usize; 2],
    states: usize,
}

impl<'a> Solver<'a> {
    pub fn new(judge: &'a mut Judge, root: &'a State, budget: &Budget) -> Result<Self, Halt> {
        let (unplayed, claims) = (
            root.unplayed().count(),
            root.owned
                .map(|owned| owned.map_or(root.vertices + 1, |_| 1)),
        );
        let states = 4f64.powi(unplayed as i32) * (claims[0] * claims[1]) as f64;
        afford(
            &format!("solving {unplayed} unplayed edges"),
            states / 4.0,
            budget,
        )?;
        judge.prepare(root, budget)?;
        let mut edge_weights = vec![0; root.colours.len()];
        root.unplayed()
            .enumerate()
            .for_each(|(digit, edge)| edge_weights[edge] = 1 << (2 * digit));
        let claim_weights = [1, claims[0]].map(|weight| weight << (2 * unplayed));
        Ok(Self {
            judge,
            root,
            edge_weights,
            claim_weights,
            states: states as usize,
        })
    }

    fn offset(&self, mover: usize, made: Move) -> usize {
        match made {
            Move::Claim(vertex) => (1 + vertex) * self.claim_weights[mover],
            Move::Paint(edge, colour) => colour as usize * self.edge_weights[edge],
        }
    }

    /// The value of the root, and of each move from it.
    pub fn solve(&self, budget: &Budget) -> Result<(Value, Vec<(Move, Value)>), Stop> {
        let (moves, mover) = (self.root.moves(), self.root.mover());
        let after = moves
            .iter()
            .map(|&made| (self.root.after(made), self.offset(mover, made)));
        let states: Vec<(State, usize)> = after.chain([(self.root.clone(), 0)]).collect();
        let mut values = vec![Value([Winner::Blue; 2]); states.len()];
        for goal in [Winner::Draw, Winner::Red] {
            for end in 0..2 {
                let table = vec![0; self.states.div_ceil(4)];
                let mut search = Search {
                    solver: self,
                    goal,
                    end,
                    met_doubt: false,
                    table,
                    meter: budget.meter(),
                };
                let answers: Vec<bool> = states
                    .iter()
                    .map(|(state, index)| search.reaches(state, *index))
                    .collect::<Result<_, _>>()?;
                // Without doubt, the other end would give the same answers.
                let last = if search.met_doubt { end } else { 1 };
                values
                    .iter_mut()
                    .zip(answers)
                    .filter(|(_, reaches)| *reaches)
                    .for_each(|(value, _)| value.0[end..=last].fill(goal));
                if last == 1 {
                    break;
                }
            }
        }
        Ok((values[moves.len()], moves.into_iter().zip(values).collect()))
    }
}
