//! Evaluating a formula and solving a game.

use std::time::Instant;

use serde::Serialize;

use super::{Game, Proof};
use crate::base::budget::Stop;
use crate::files::proof;
use crate::formula::{Formula, Var};
use crate::game::search::judge_moves_knowing;
use crate::game::{Player, Position};
use crate::options::Options;

/// The truth of a formula.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// `None` when undecided.
    pub answer: Option<bool>,
    /// Why it is undecided.
    pub stopped: Option<Stop>,
    /// Winning values for the outermost block, by name, if that block's player wins.
    pub values: Vec<(String, bool)>,
    /// A measure of the work done.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

/// Decides a formula.
pub fn evaluate(formula: &Formula, options: &Options) -> Evaluation {
    let (begun, mut meter) = (Instant::now(), options.limits.start().meter());
    let outcome = crate::formula::evaluate::evaluate(&formula.cnf, options.evaluator, &mut meter);
    let outer = outcome
        .iter()
        .flat_map(|outcome| &outcome.outer)
        .take(formula.num_user_variables());
    Evaluation {
        values: outer
            .enumerate()
            .map(|(var, &value)| (formula.cnf.name(Var::new(var)).into_owned(), value))
            .collect(),
        answer: outcome.as_ref().ok().map(|outcome| outcome.truth),
        stopped: outcome.err(),
        nodes: meter.nodes,
        seconds: begun.elapsed().as_secs_f64(),
    }
}

/// Whether one move wins for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveResult {
    /// A vertex, or in the edge games an index into the edges.
    #[serde(rename = "move")]
    pub played: u32,
    /// `None` when undecided.
    pub wins: Option<bool>,
}

/// The winner of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Whether Blue, or the first player, wins. `None` when undecided.
    pub answer: Option<bool>,
    /// Why it is undecided.
    pub stopped: Option<Stop>,
    /// Every legal move, if [`Options::with_moves`] asked for them.
    pub moves: Vec<MoveResult>,
    /// A proof of the answer, if [`Options::with_certificates`] asked for one, or the game is polynomial.
    pub certificate: Option<Proof>,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

/// Decides a game from its bare graph. Without [`Options::with_timeout`], that may take very long.
pub fn solve(game: &Game, options: &Options) -> Solution {
    let (begun, mut meter) = (Instant::now(), options.limits.start().meter());
    let game = &game.0.game;
    let solved = crate::game::search::solve(game, &options.request, &mut meter);
    let winner = solved
        .as_ref()
        .ok()
        .map(|solved| Player::winner(solved.answer));
    let moves = match options.moves {
        true => judge_moves_knowing(&Position::new(game), winner, &options.request, &mut meter),
        false => Vec::new(),
    };
    Solution {
        answer: solved.as_ref().ok().map(|solved| solved.answer),
        stopped: solved.as_ref().err().copied(),
        moves: moves
            .into_iter()
            .map(|(played, wins)| MoveResult {
                played,
                wins: wins.ok(),
            })
            .collect(),
        certificate: solved
            .ok()
            .and_then(|solved| solved.certificate)
            .map(|found| Proof(proof::Proof::Winner(found))),
        nodes: meter.nodes,
        seconds: begun.elapsed().as_secs_f64(),
    }
}
