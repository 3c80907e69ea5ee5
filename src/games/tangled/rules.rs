//! Tangled as a game that one of two players wins, for the solvers and checkers that all games share.

use std::fmt;
use std::sync::Arc;

use super::{Judge, Move, Position, ScoreSettings, State, Symmetry, Value, Winner};
use crate::base::error::Result;
use crate::game::Player;
use crate::game::rules::Rules;

/// What counts as a win for Red.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub at_least: Winner,
    /// Who gets the benefit of the doubt, where a score is too close to call.
    pub favoured: Player,
}

impl Goal {
    pub fn is_met_by(self, range: Value) -> bool {
        let is_red_favoured = self.favoured == Player::RED;
        let result = if is_red_favoured {
            range.best
        } else {
            range.worst
        };
        result >= self.at_least
    }
}

/// "Can Red get at least this result?", as a game: [`Player::RED`] wins it if so, and Blue if not.
///
/// Tangled has draws, which [`Rules`] do not, so its value takes two questions. [`solve`](super::solve())
/// asks both, and is much faster than the shared search.
///
/// ```
/// use gadgetry::tangled::{Board, Position, Question, ScoreSettings, Variant, Winner};
/// use gadgetry::{Player, rules};
///
/// let start = Position::start(&Board::named("k3").expect("it is built in"), Variant::Fixed);
/// let settings = ScoreSettings::default();
/// let can_draw = Question::new(&start, Winner::Draw, Player::BLUE, &settings)?;
/// assert_eq!(rules::solve(&can_draw, &settings.limits), Ok(Player::RED));
/// # Ok::<(), gadgetry::Error>(())
/// ```
#[derive(Clone)]
pub struct Question {
    position: Position,
    goal: Goal,
    /// It has scored every way to finish the position.
    judge: Arc<Judge>,
}

impl Question {
    /// Scores every way to finish the position. A score that is too close to call goes to `favoured`.
    ///
    /// So a win is certain for the player who is not favoured, but may rest on such a score for the other.
    pub fn new(
        position: &Position,
        at_least: Winner,
        favoured: Player,
        settings: &ScoreSettings,
    ) -> Result<Self> {
        let budget = settings.limits.start();
        let board = position.board();
        let mut judge = settings.judge(board, Symmetry::if_quick(board, &budget))?;
        judge.prepare(&position.state, &budget)?;
        Ok(Self {
            position: position.clone(),
            goal: Goal { at_least, favoured },
            judge: Arc::new(judge),
        })
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl Rules for Question {
    type Move = Move;
    type Key = Vec<u8>;

    fn to_move(&self) -> Player {
        State::PLAYERS[self.position.state.mover()]
    }

    fn moves(&self) -> Vec<Move> {
        self.position.moves()
    }

    fn play(&mut self, made: &Move) {
        self.position.state.play(*made);
    }

    fn key(&self) -> Vec<u8> {
        self.position.entries()
    }

    fn winner(&self) -> Option<Player> {
        let state = &self.position.state;
        state.finished()?;
        let is_met = self.goal.is_met_by(self.judge.verdict(state).range);
        Some(if is_met { Player::RED } else { Player::BLUE })
    }
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Question({}, {:?})", self.position, self.goal)
    }
}
