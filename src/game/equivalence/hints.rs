//! Hints that say where each stage of a game lies. The checker trusts none of them.

use serde::{Deserialize, Serialize};

use crate::game::{Move, Renaming, Vertex};

/// The stages of an equivalence proof, in order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hints {
    Hex(Vec<HexStage>),
    Geography(Vec<GeographyStage>),
    /// An undirected game made of one-way pieces. The stages speak of the pieces as arcs, by their place.
    OneWay {
        pieces: Vec<Piece>,
        stages: Vec<GeographyStage>,
    },
}

/// The vertex that a piece is entered from, the edge in, and the edge out.
pub(crate) type Piece = (Vertex, Move, Move);

/// Two lines of play that give the next variable its value and then meet again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GeographyStage {
    #[serde(rename = "true")]
    pub when_true: Vec<Move>,
    #[serde(rename = "false")]
    pub when_false: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum HexStageKind {
    /// Blue gives the next variable its value.
    Exists,
    /// Red gives the next variable its value.
    Forall,
    /// Play moves on.
    Step,
    /// Play moves on if a clause is true, and otherwise Red wins.
    Test,
    /// Blue wins.
    Win,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HexStage {
    pub kind: HexStageKind,
    /// The cells that this stage colours.
    pub own: Vec<Move>,
    /// Cells that its lemma needs, and that stay free.
    pub ahead: Vec<Move>,
    /// For each result, true before false, the own cells that end up blue.
    pub blue: Vec<Vec<Move>>,
}

impl Hints {
    pub fn rename(&mut self, renaming: &Renaming) {
        let rename = |made: &mut Move| *made = renaming.of_move(*made);
        match self {
            Self::Hex(stages) => {
                for HexStage {
                    own, ahead, blue, ..
                } in stages
                {
                    own.iter_mut()
                        .chain(ahead)
                        .chain(blue.iter_mut().flatten())
                        .for_each(rename);
                }
            }
            Self::Geography(stages) => {
                for GeographyStage {
                    when_true,
                    when_false,
                } in stages
                {
                    when_true.iter_mut().chain(when_false).for_each(rename);
                }
            }
            Self::OneWay { pieces, .. } => {
                for (from, entry, exit) in pieces {
                    *from = renaming.vertex(*from);
                    [entry, exit].into_iter().for_each(rename);
                }
            }
        }
    }
}
