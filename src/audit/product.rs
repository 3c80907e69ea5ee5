//! What a reduction that is a function may return: a built-in game, or a position of the user's own.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::api::Game;
use crate::base::budget::{Budget, Meter};
use crate::base::error::{Error, Result};
use crate::game::Player;
use crate::game::rules::{Rules, Solver, broken_rules, require_working};

/// What a function makes of one input. Any [`Game`], and any position with [`Rules`], turns into one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Product {
    /// A built-in game.
    Game(Game),
    /// A game of your own.
    Own(OwnGame),
}

impl From<Game> for Product {
    fn from(game: Game) -> Self {
        Self::Game(game)
    }
}

impl<R: Rules + Send + Sync + 'static> From<R> for Product {
    fn from(start: R) -> Self {
        Self::Own(OwnGame(Arc::new(start)))
    }
}

/// The first position of a game of your own. It prints as that position does with `Debug`.
#[derive(Clone)]
pub struct OwnGame(pub(super) Arc<dyn AnyRules>);

impl OwnGame {
    /// The position, if it is of this type.
    pub fn position<R: Rules + 'static>(&self) -> Option<&R> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl fmt::Debug for OwnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One move of a line of play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who makes it.
    pub player: Player,
    /// Its label, or in a game of your own, the move as `Debug` prints it.
    pub name: String,
}

/// A winner by a checked strategy, and a line of play.
pub(super) struct Confirmation {
    pub winner: Player,
    /// Each move's place among the legal ones.
    pub places: Vec<u32>,
    pub turns: Vec<Turn>,
    /// Whether the line ends because the loser has no move.
    pub ends_stuck: bool,
}

/// What an audit needs of a game, whatever its type.
pub(super) trait AnyRules: Any + fmt::Debug + Send + Sync {
    fn solved(&self, meter: Meter) -> Result<Player>;

    fn confirmed(&self, budget: &Budget) -> Result<Confirmation>;
}

impl<R: Rules + Send + Sync + 'static> AnyRules for R {
    fn solved(&self, meter: Meter) -> Result<Player> {
        Solver::on(meter).winner(self)
    }

    fn confirmed(&self, budget: &Budget) -> Result<Confirmation> {
        let mut solver = Solver::on(budget.meter());
        let strategy = solver.certify(self)?;
        let checked = strategy.check(self, &mut budget.meter());
        require_working(self)?;
        let winner =
            checked.map_err(|refusal| refusal.stopped().map_or_else(unrepeatable, Error::from))?;
        let (mut position, mut places, mut turns) = (self.clone(), Vec::new(), Vec::new());
        for made in solver.best_line(self)? {
            let place = position.moves().iter().position(|legal| *legal == made);
            places.push(place.ok_or_else(unrepeatable)? as u32);
            turns.push(Turn {
                player: position.to_move(),
                name: format!("{made:?}"),
            });
            position.play(&made);
        }
        Ok(Confirmation {
            winner,
            places,
            turns,
            ends_stuck: position.winner().is_none(),
        })
    }
}

pub(super) fn unrepeatable() -> Error {
    let cause = "the game does not play the same way twice: either its moves change from call to \
                 call, or two positions count as equal although they differ";
    broken_rules(cause.to_owned())
}
