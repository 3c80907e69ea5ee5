//! Who has won, and how sure that is.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::error::capitalised;

/// The result of a game. Results are ordered by how good they are for Red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Winner {
    /// The score is below −ε.
    Blue,
    /// The score is no farther than ε from zero.
    Draw,
    /// The score is above ε.
    Red,
}

impl Winner {
    pub(super) fn of(score: f64, epsilon: f64) -> Self {
        match score {
            _ if score > epsilon => Self::Red,
            _ if score < -epsilon => Self::Blue,
            _ => Self::Draw,
        }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blue", "draw", "red"][*self as usize])
    }
}

/// The results that are possible. There are several only where a score is too close to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The worst of them for Red.
    pub worst: Winner,
    /// The best of them for Red.
    pub best: Winner,
}

impl Value {
    pub(super) fn between(worst: Winner, best: Winner) -> Self {
        Self { worst, best }
    }

    /// The result, if only one is possible.
    pub fn winner(self) -> Option<Winner> {
        (self.worst == self.best).then_some(self.worst)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { worst, best } = self;
        match self.winner() {
            Some(winner) => winner.fmt(f),
            None => write!(f, "too close to call, between {best} and {worst}"),
        }
    }
}

/// The score of a finished state, with its error. It prints as "red wins, score 1.000".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Red's influence less Blue's.
    pub score: f64,
    /// The standard error of a sample, or how far halving an evolution's step moved the score.
    pub error: f64,
    /// Whether the score comes from samples, and not from evolving the quantum state.
    pub is_sampled: bool,
    /// False if the evolution did not settle as its step was halved. The score may then be far off.
    pub has_converged: bool,
    /// The result if the score is exact. See [`Self::is_too_close`] before relying on it.
    pub winner: Winner,
    /// The results that the error leaves open.
    pub range: Value,
}

impl Verdict {
    /// Whether the error leaves more than one result open.
    pub fn is_too_close(&self) -> bool {
        self.range.winner().is_none()
    }

    /// The verdict as a sentence: "Red wins, score 1.000."
    pub fn sentence(&self) -> String {
        capitalised(&format!("{self}."))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            _ if self.is_too_close() => write!(f, "too close to call")?,
            Winner::Draw => write!(f, "a draw")?,
            winner => write!(f, "{winner} wins")?,
        }
        write!(f, ", score {:.3}", rounded(self.score, 1e3))
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let error_name = if self.is_sampled {
            "standard_error"
        } else {
            "step_error"
        };
        let mut object = serializer.serialize_struct("Verdict", 4)?;
        object.serialize_field("score", &denoised(self.score))?;
        object.serialize_field("winner", &self.winner)?;
        object.serialize_field("too_close", &self.is_too_close())?;
        object.serialize_field(error_name, &denoised(self.error))?;
        object.end()
    }
}

/// To the nearest multiple of 1 / `scale`, and never −0.
pub(super) fn rounded(number: f64, scale: f64) -> f64 {
    (number * scale).round() / scale + 0.0
}

/// Without its rounding errors.
pub(super) fn denoised(number: f64) -> f64 {
    rounded(number, 1e9)
}
