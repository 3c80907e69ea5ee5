//! What an instance is written as.

use crate::games::Kind;
use crate::reductions::Target;

/// What `--to` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A game that formulas compile to.
    Target(Target),
    /// Any other game.
    Game(Kind),
    /// A formula in QDIMACS.
    Qdimacs,
    /// A formula in QCIR.
    Qcir,
    /// A linear program.
    Lp,
}

impl Output {
    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Target(target) => target.name(),
            Self::Game(kind) => kind.name(),
            Self::Qdimacs => "qdimacs",
            Self::Qcir => "qcir",
            Self::Lp => "lp",
        }
    }

    /// The output of this name.
    pub fn named(name: &str) -> Option<Self> {
        let mut others = [Self::Qdimacs, Self::Qcir, Self::Lp].into_iter();
        let target = Target::named(name).map(Self::Target);
        let game = target.or(Kind::named(name).map(Self::Game));
        game.or(others.find(|other| other.name() == name))
    }
}
