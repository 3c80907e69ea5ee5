//! An equivalence proof for a ladder, as plain data. This is all that its maker and its checker share.

use serde::{Deserialize, Serialize};

use crate::game::Point;

/// One stage for each variable, in the order of the quantifiers.
#[derive(Debug)]
pub(crate) struct Exits(pub Vec<Stage>);

/// Where the two lines of a variable meet, and how to tell them apart.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    /// The prey's liberties at the end of either line.
    pub exit: [Point; 2],
    /// A point that the prey covers on the true line alone.
    #[serde(rename = "true")]
    pub when_true: Point,
}
