//! Variables, literals and quantifiers.

use std::ops::Not;

/// A variable, counted from 0. In a [`super::Cnf`] it is also the place in the prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(u32);

impl Var {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that says this variable has `value`.
    pub fn is(self, value: bool) -> Lit {
        Lit(self.0 * 2 + u32::from(!value))
    }
}

/// A variable or its negation. Literals sort by variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(u32);

impl Lit {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// Twice the variable, plus one if negated.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn var(self) -> Var {
        Var(self.0 / 2)
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub fn holds(self, values: &[bool]) -> bool {
        values[self.var().index()] == self.is_positive()
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// How a variable is bound, and so which player chooses its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantifier {
    /// Chosen by the player who wants the formula to be true.
    Exists,
    /// Chosen by the player who wants it to be false.
    Forall,
}

impl Quantifier {
    /// The player who wants the formula to have this truth value.
    pub(crate) fn wanting(truth: bool) -> Self {
        if truth { Self::Exists } else { Self::Forall }
    }

    pub(crate) fn is_exists(self) -> bool {
        self == Self::Exists
    }

    /// `∃` or `∀`.
    pub fn symbol(self) -> char {
        if self.is_exists() { '∃' } else { '∀' }
    }
}

impl Not for Quantifier {
    type Output = Self;

    fn not(self) -> Self {
        Self::wanting(!self.is_exists())
    }
}
