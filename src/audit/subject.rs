//! The four forms that a reduction under audit can take.

use std::fmt;

use crate::api::{self, Game};
use crate::formula::Formula;
use crate::reductions::gadgets::Gadgets;

type Closure<'a, Input> = Box<dyn Fn(&Input) -> Result<Game, String> + Sync + 'a>;

pub(super) enum Form<'a> {
    BuiltIn,
    Gadgets(Gadgets),
    Command(String),
    FormulaMap(Closure<'a, Formula>),
    GameMap(Closure<'a, Game>),
}

/// The reduction under audit.
pub struct Subject<'a>(pub(super) Form<'a>);

fn boxed<'a, Input, E: fmt::Display>(
    map: impl Fn(&Input) -> Result<Game, E> + Sync + 'a,
) -> Closure<'a, Input> {
    Box::new(move |input| map(input).map_err(|error| error.to_string()))
}

impl<'a> Subject<'a> {
    /// Our own reduction to [`Settings::to`](super::Settings::to).
    pub fn built_in() -> Self {
        Self(Form::BuiltIn)
    }

    /// A reduction in the gadget language. Only such a subject can be proved right, or mutated.
    pub fn gadgets(gadgets: api::Gadgets) -> Self {
        Self(Form::Gadgets(gadgets.0))
    }

    /// A shell command that reads QDIMACS, or a game as JSON, and prints a game.
    pub fn command(script: impl Into<String>) -> Self {
        Self(Form::Command(script.into()))
    }

    /// A function from formulas to games. An error that it returns is a counterexample.
    ///
    /// No time limit can stop the function, and a panic in it is passed on. With one thread, it is
    /// called only on the caller's thread.
    pub fn formula_map<E: fmt::Display>(
        map: impl Fn(&Formula) -> Result<Game, E> + Sync + 'a,
    ) -> Self {
        Self(Form::FormulaMap(boxed(map)))
    }

    /// As [`Self::formula_map`], for games of the kind [`Settings::from`](super::Settings::from).
    pub fn game_map<E: fmt::Display>(map: impl Fn(&Game) -> Result<Game, E> + Sync + 'a) -> Self {
        Self(Form::GameMap(boxed(map)))
    }

    pub(super) fn as_gadgets(&self) -> Option<&Gadgets> {
        match &self.0 {
            Form::Gadgets(gadgets) => Some(gadgets),
            _ => None,
        }
    }
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject").finish_non_exhaustive()
    }
}
