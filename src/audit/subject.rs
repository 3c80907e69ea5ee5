//! The four forms that a reduction under audit can take.

use std::fmt;

use super::Product;
use crate::api::{self, Game};
use crate::formula::Formula;
use crate::reductions::gadgets::Gadgets;

type Closure<'a, Input> = Box<dyn Fn(&Input) -> Result<Product, String> + Sync + 'a>;

pub(super) enum Form<'a> {
    BuiltIn,
    Gadgets(Gadgets),
    Command(String),
    FormulaMap(Closure<'a, Formula>),
    GameMap(Closure<'a, Game>),
}

/// The reduction under audit.
pub struct Subject<'a>(pub(super) Form<'a>);

fn boxed<'a, Input, P: Into<Product>, E: fmt::Display>(
    map: impl Fn(&Input) -> Result<P, E> + Sync + 'a,
) -> Closure<'a, Input> {
    Box::new(move |input| map(input).map(P::into).map_err(|error| error.to_string()))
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

    /// A function from formulas to games, which may be built in or [your own](crate::Rules).
    ///
    /// An error that it returns is a counterexample, and so is a panic in it or in your rules. No time
    /// limit can stop the function. With one thread, it is called only on the caller's thread.
    pub fn formula_map<P: Into<Product>, E: fmt::Display>(
        map: impl Fn(&Formula) -> Result<P, E> + Sync + 'a,
    ) -> Self {
        Self(Form::FormulaMap(boxed(map)))
    }

    /// As [`Self::formula_map`], for games of the kind [`Settings::from`](super::Settings::from).
    pub fn game_map<P: Into<Product>, E: fmt::Display>(
        map: impl Fn(&Game) -> Result<P, E> + Sync + 'a,
    ) -> Self {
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
