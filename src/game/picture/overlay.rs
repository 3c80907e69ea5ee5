//! What is shown on top of a game: the moves made, which moves win, and a polynomial strategy.

use kurbo::Rect;
use serde::Serialize;

use super::Part;
use crate::game::proof::EdgeSet;
use crate::game::{Game, LabelledGame, Move, Player, Position, Vertex};

#[derive(Clone, Debug, Default)]
pub(crate) struct Overlay {
    /// They must be legal.
    pub moves: Vec<Move>,
    /// Whether each wins for the player to move.
    pub verdicts: Vec<(Move, bool)>,
    pub edge_sets: Vec<EdgeSet>,
    /// For a page: includes, unpainted, every shape that its script may show.
    pub is_live: bool,
    /// The one gadget to show, with the ends of the edges that meet it.
    pub only: Option<Part>,
    /// The least room to give the game, so that it lies in one place all through a series.
    pub room: Option<Rect>,
}

impl Overlay {
    pub(super) fn shows(&self, part: Option<Part>) -> bool {
        self.only.is_none() || self.only == part
    }
}

/// The classes of the first and the second edge set.
pub(crate) const EDGE_SET_CLASSES: [&str; 2] = ["set-a", "set-b"];

/// The id of the groups that a page copies to each point of a board that it needs.
pub(crate) const SPARE_ID: &str = "spare";

pub(crate) fn vertex_id(vertex: Vertex) -> String {
    format!("v{vertex}")
}

pub(crate) fn edge_id(edge: u32) -> String {
    format!("e{edge}")
}

pub(crate) fn player_class(player: Player) -> &'static str {
    if player.is_first() { "first" } else { "second" }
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
    /// On a board, where the first group lies. A picture has none for an empty point until it is needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[i64; 2]>,
}

fn place_on_board(game: &Game, made: Move) -> Option<[i64; 2]> {
    let rules = game.definition().board_game()?;
    let point = rules.point_of(game, made)?;
    let centre = rules.look().centre([point.x, point.y].map(f64::from));
    Some([centre.x as i64, centre.y as i64])
}

impl Step {
    /// For a legal move.
    pub fn of(labelled: &LabelledGame, position: &Position, made: Move) -> Self {
        let (game, mover, from) = (&labelled.game, position.to_move(), position.token());
        let to = game.has_token().then(|| position.destination(made));
        let ids = match game.moves_are_edges() {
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
        let spent = game.definition().spent_by(position, made);
        paint.extend(spent.into_iter().map(|vertex| (vertex_id(vertex), "spent")));
        Self {
            made,
            by: mover.index(),
            name: labelled.move_name(made),
            paint,
            token: to.map(vertex_id),
            at: place_on_board(game, made),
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
