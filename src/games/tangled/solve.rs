//! Perfect play, by minimax with a table of two bits for each state.
//!
//! The idea: a value is found by asking whether Red can get a draw, and whether Red can win. Each answer is
//! yes or no, so a search stops at the mover's first good move. The states that follow the root are numbered
//! densely, with a digit for each unplayed edge and each unclaimed vertex, so the table needs no keys and a
//! move only adds to the number. The invariant: a state's entry is either open or the true answer there.
//!
//! The source is plain minimax (Zermelo, 1913). Its twin is the shared search on a [`Question`](super::Question).

use super::limits::afford;
use super::rules::Goal;
use super::{Judge, Move, Position, ScoreSettings, State, Symmetry, Value, Winner};
use crate::base::budget::{Budget, Meter, Stop};
use crate::base::error::Result;
use crate::game::Player;

/// What perfect play brings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result from the position itself.
    pub value: Value,
    /// Each legal move, and the result after it.
    pub moves: Vec<(Move, Value)>,
}

/// Finds the result of perfect play from a position, and after each of its moves.
pub fn solve(position: &Position, settings: &ScoreSettings) -> Result<Solution> {
    let budget = settings.limits.start();
    let board = position.board();
    let mut judge = settings.judge(board, Symmetry::if_quick(board, &budget))?;
    solve_with(&mut judge, &position.state, &budget)
}

pub(super) fn solve_with(judge: &mut Judge, root: &State, budget: &Budget) -> Result<Solution> {
    let work = format!("solving {} unplayed edges", root.unplayed().count());
    afford(&work, Numbering::count(root) / 4.0, budget)?;
    judge.prepare(root, budget)?;
    let numbering = Numbering::new(root);

    // The root comes last, when the table holds all that it needs.
    let moves = root.moves();
    let after = |&made: &Move| (root.after(made), numbering.offset(root.mover(), made));
    let states: Vec<(State, usize)> = moves.iter().map(after).chain([(root.clone(), 0)]).collect();
    let ask = |at_least, favoured| -> Result<(Vec<bool>, bool), Stop> {
        let mut search = Search {
            judge,
            numbering: &numbering,
            goal: Goal { at_least, favoured },
            met_doubt: false,
            table: vec![0; numbering.states.div_ceil(4)],
            meter: budget.meter(),
        };
        let mut answers = Vec::new();
        for (state, index) in &states {
            answers.push(search.red_succeeds(state, *index)?);
        }
        Ok((answers, search.met_doubt))
    };

    let mut values = vec![Value::between(Winner::Blue, Winner::Blue); states.len()];
    for at_least in [Winner::Draw, Winner::Red] {
        let (surely, met_doubt) = ask(at_least, Player::BLUE)?;
        let possibly = if met_doubt {
            ask(at_least, Player::RED)?.0
        } else {
            surely.clone()
        };
        for (place, value) in values.iter_mut().enumerate() {
            if surely[place] {
                value.worst = at_least;
            }
            if possibly[place] {
                value.best = at_least;
            }
        }
    }
    Ok(Solution {
        value: values[moves.len()],
        moves: moves.into_iter().zip(values).collect(),
    })
}

/// Numbers the states that follow a root, which is 0.
struct Numbering {
    edge_weights: Vec<usize>,
    claim_weights: [usize; 2],
    states: usize,
}

impl Numbering {
    /// How many values each player's digit takes.
    fn claims(root: &State) -> [usize; 2] {
        root.owned
            .map(|owned| owned.map_or(root.vertices + 1, |_| 1))
    }

    /// How many numbers there are, which may be more than a word holds.
    fn count(root: &State) -> f64 {
        let [red, blue] = Self::claims(root);
        4f64.powi(root.unplayed().count() as i32) * (red * blue) as f64
    }

    fn new(root: &State) -> Self {
        let colourings = 1 << (2 * root.unplayed().count());
        let mut edge_weights = vec![0; root.colours.len()];
        for (digit, edge) in root.unplayed().enumerate() {
            edge_weights[edge] = 1 << (2 * digit);
        }
        Self {
            edge_weights,
            claim_weights: [colourings, colourings * Self::claims(root)[State::RED]],
            states: Self::count(root) as usize,
        }
    }

    /// What a move adds to a state's number.
    fn offset(&self, mover: usize, made: Move) -> usize {
        match made {
            Move::Claim(vertex) => (1 + vertex) * self.claim_weights[mover],
            Move::Paint(edge, colour) => colour as usize * self.edge_weights[edge],
        }
    }
}

/// Answers whether Red can meet one goal.
struct Search<'a> {
    judge: &'a Judge,
    numbering: &'a Numbering,
    goal: Goal,
    /// Whether any answer so far depended on who is favoured.
    met_doubt: bool,
    /// Two bits for each state: 0 if it is open, 1 for no, and 2 for yes.
    table: Vec<u8>,
    meter: Meter,
}

impl Search<'_> {
    fn recall(&self, index: usize) -> Option<bool> {
        let bits = self.table[index / 4] >> (index % 4 * 2) & 3;
        (bits != 0).then_some(bits == 2)
    }

    /// The recursion is no deeper than the game is long, and the judge limits that.
    fn red_succeeds(&mut self, state: &State, index: usize) -> Result<bool, Stop> {
        self.meter.node(50)?;
        let answer = if state.finished().is_some() {
            let range = self.judge.verdict(state).range;
            self.met_doubt |= range.worst < self.goal.at_least && self.goal.at_least <= range.best;
            self.goal.is_met_by(range)
        } else {
            self.try_moves(state, index)?
        };
        self.table[index / 4] |= (1 + u8::from(answer)) << (index % 4 * 2);
        Ok(answer)
    }

    fn try_moves(&mut self, state: &State, index: usize) -> Result<bool, Stop> {
        let numbering = self.numbering;
        let mover = state.mover();
        let wanted = mover == State::RED;
        let next = |made| index + numbering.offset(mover, made);
        let moves = state.moves();
        if moves
            .iter()
            .any(|&made| self.recall(next(made)) == Some(wanted))
        {
            return Ok(wanted);
        }
        for made in moves {
            if self.recall(next(made)).is_none()
                && self.red_succeeds(&state.after(made), next(made))? == wanted
            {
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }
}
