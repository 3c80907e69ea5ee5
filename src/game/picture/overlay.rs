//! What is shown on top of a game: the moves made, which moves win, and a polynomial strategy.

use serde::Serialize;

use crate::files::LabelledGame;
use crate::game::proof::data::Argument;
use crate::game::{Game, Move, Player, Position, Vertex};

/// A name, and the edges that it stands for.
pub(crate) type EdgeSet = (&'static str, Vec<u32>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    /// They must be legal.
    pub moves: Vec<Move>,
    /// Whether each wins for the player to move.
    pub verdicts: Vec<(Move, bool)>,
    pub edge_sets: Vec<EdgeSet>,
    /// For a page: includes, unpainted, every shape that its script may show.
    pub is_live: bool,
}

/// The classes of the first and the second edge set.
pub(crate) const EDGE_SET_CLASSES: [&str; 2] = ["set-a", "set-b"];

pub(crate) fn vertex_id(vertex: Vertex) -> String {
    format!("v{vertex}")
}

pub(crate) fn edge_id(edge: u32) -> String {
    format!("e{edge}")
}

pub(crate) fn player_class(player: Player) -> &'static str {
    if player.is_first() { "first" } else { "second" }
}

/// The matching, the trees or the forests of an argument about what remains of `game`.
pub(crate) fn edge_sets(game: &Game, argument: &Argument) -> Vec<EdgeSet> {
    let named = |names: [&'static str; 2], lists: &[Vec<Option<Move>>; 2]| {
        names
            .into_iter()
            .zip(lists)
            .map(|(name, list)| (name, list.iter().flatten().copied().collect()))
            .collect()
    };
    match argument {
        Argument::Matching { matching, .. } => {
            vec![(
                "matching",
                matching
                    .iter()
                    .filter_map(|&[a, b]| game.edge_between(a, b))
                    .collect(),
            )]
        }
        Argument::Trees(trees) => named(["Blue's first tree", "Blue's second tree"], trees),
        Argument::Forests { forests, .. } => {
            named(["Red's first forest", "Red's second forest"], forests)
        }
        _ => Vec::new(),
    }
}

/// A move as a page shows it, so that no script needs to know the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Step {
    #[serde(rename = "move")]
    pub made: Move,
    /// 0 for the first player, and 1 for the second.
    pub by: usize,
    pub name: String,
    /// The groups that the move paints, each with a class. A click on the first makes the move.
    pub paint: Vec<(String, &'static str)>,
    /// The group that then holds the token.
    pub token: Option<String>,
}

impl Step {
    /// For a legal move.
    pub fn of(labelled: &LabelledGame, position: &Position, made: Move) -> Self {
        let (game, mover, from) = (&labelled.game, position.to_move(), position.token());
        let to = (!game.kind().is_hex()).then(|| position.destination(made));
        let ids = match game.kind().moves_are_edges() {
            true => vec![edge_id(made)],
            false => [
                Some(vertex_id(made)),
                to.and_then(|to| game.edge_between(from, to)).map(edge_id),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        let mut paint: Vec<_> = ids
            .into_iter()
            .map(|id| (id, player_class(mover)))
            .collect();
        let leaves_start =
            to.is_some() && !game.kind().moves_are_edges() && position.history().len() == 0;
        paint.extend(leaves_start.then(|| (vertex_id(from), "spent")));
        Self {
            made,
            by: usize::from(!mover.is_first()),
            name: labelled.move_name(made),
            paint,
            token: to.map(vertex_id),
        }
    }

    /// Every move that led to the position.
    pub fn history(labelled: &LabelledGame, position: &Position) -> Vec<Self> {
        let mut replay = Position::new(&labelled.game);
        let step = |made| {
            let step = Self::of(labelled, &replay, made);
            replay.play(made);
            step
        };
        position.history().map(step).collect()
    }
}
