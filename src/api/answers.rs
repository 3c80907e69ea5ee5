//! Evaluating a formula and solving a game.

use serde::Serialize;

use super::{Game, Proof};
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result, Setting};
use crate::base::host::Stopwatch;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::{Formula, Var};
use crate::game::search::{Engine, Request, Technique, Techniques, judge_moves_knowing, solve};
use crate::game::{Player, proof};
use crate::games::Kind;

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

/// The settings of [`evaluate_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EvaluateSettings {
    /// What the search may spend.
    pub limits: SearchLimits,
    /// The method to use.
    pub evaluator: Evaluator,
}

/// Decides a formula.
pub fn evaluate_with(formula: &Formula, settings: &EvaluateSettings) -> Evaluation {
    let (begun, mut meter) = (Stopwatch::start(), settings.limits.start().meter());
    let outcome = evaluate(&formula.cnf, settings.evaluator, &mut meter);
    let outer = outcome
        .iter()
        .flat_map(|outcome| &outcome.outer)
        .take(formula.num_user_variables());
    let named = |(var, &value)| (formula.cnf.name(Var::new(var)).into_owned(), value);
    Evaluation {
        values: outer.enumerate().map(named).collect(),
        answer: outcome.as_ref().ok().map(|outcome| outcome.truth),
        stopped: outcome.err(),
        nodes: meter.nodes,
        seconds: begun.seconds(),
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
    /// Every legal move, if they were asked for.
    pub moves: Vec<MoveResult>,
    /// A proof of the answer, if one was asked for, or the game is polynomial.
    pub certificate: Option<Proof>,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

/// The settings of [`solve_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveSettings {
    /// What the search may spend. Without a limit, it may take very long.
    pub limits: SearchLimits,
    /// The method to use.
    pub engine: Engine,
    /// Ways of saving work to switch off, in order to measure them. No answer depends on any.
    pub without: Vec<Technique>,
    /// Whether to make a proof of the winner.
    pub certificate: bool,
    /// Whether also to judge every legal move.
    pub moves: bool,
}

impl SolveSettings {
    fn request(&self, kind: Kind) -> Result<Request> {
        let Self {
            engine,
            certificate: certify,
            ..
        } = *self;
        let needs_table = matches!(engine, Engine::Naive | Engine::Retrograde);
        if !engine.plays(kind.definition()) {
            Err(Error::bad_settings(format!(
                "that engine cannot solve {kind}"
            )))
        } else if certify && engine.is_plain() {
            Err(Error::bad_settings("that engine writes no certificate"))
        } else if needs_table && self.without.contains(&Technique::Table) {
            Err(
                Error::bad_settings("that engine cannot do without its table")
                    .advise("take {} no-table", [Setting::Engine]),
            )
        } else {
            Ok(Request {
                engine,
                techniques: Techniques::without(self.without.clone()),
                certify,
            })
        }
    }
}

/// Decides a game from its bare graph. Fails only if the engine cannot do what is asked of it.
pub fn solve_with(game: &Game, settings: &SolveSettings) -> Result<Solution> {
    let request = settings.request(game.kind())?;
    if settings.moves || request.engine.is_plain() {
        game.kind().definition().admit_play(&game.0.game)?;
    }
    let (begun, mut meter) = (Stopwatch::start(), settings.limits.start().meter());
    let solved = solve(&game.0.game, &request, &mut meter);
    let answer = solved.as_ref().ok().map(|solved| solved.answer);
    let mut moves = Vec::new();
    if settings.moves {
        let judged = judge_moves_knowing(
            &game.position().0,
            answer.map(Player::winner),
            &request,
            &mut meter,
        );
        moves.extend(judged.into_iter().map(|(played, wins)| MoveResult {
            played,
            wins: wins.ok(),
        }));
    }
    let stopped = solved.as_ref().err().copied();
    let certificate = solved.ok().and_then(|solved| solved.certificate);
    Ok(Solution {
        answer,
        stopped,
        moves,
        certificate: certificate.map(|found| Proof(proof::Proof::Winner(found))),
        nodes: meter.nodes,
        seconds: begun.seconds(),
    })
}
