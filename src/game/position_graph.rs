//! Every position of a small game, with the moves between them.

use rustc_hash::FxHashMap;

use super::{Game, Player, Position};
use crate::budget::{Meter, Stop};

pub(crate) struct ListedPosition {
    pub to_move: Player,
    /// If the game is over.
    pub winner: Option<Player>,
    /// One for each move of `Position::moves`, unless the game is over.
    pub successors: Vec<u32>,
}

/// The start comes first.
pub(crate) struct PositionGraph(pub Vec<ListedPosition>);

impl PositionGraph {
    /// Nothing if there are more than `most` positions.
    pub fn of(game: &Game, most: usize, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let (mut position, mut numbers) = (Position::new(game), FxHashMap::default());
        let mut listed: Vec<ListedPosition> = Vec::new();
        let mut line: Vec<(u32, std::vec::IntoIter<_>)> = Vec::new();
        loop {
            meter.node(20 + game.size())?;
            let fresh = listed.len() as u32;
            let number = *numbers.entry(position.key()).or_insert(fresh);
            line.last().into_iter().for_each(|&(parent, _)| listed[parent as usize].successors.push(number));
            let mut moves = Vec::new();
            if number == fresh {
                let winner = position.winner();
                listed.push(ListedPosition { to_move: position.to_move(), winner, successors: Vec::new() });
                moves = if winner.is_none() { position.moves() } else { moves };
            }
            if listed.len() > most {
                return Ok(None);
            }
            line.push((number, moves.into_iter()));
            loop {
                let Some((_, untried)) = line.last_mut() else { return Ok(Some(Self(listed))) };
                if let Some(made) = untried.next() {
                    break position.play(made);
                }
                line.pop();
                position.undo();
            }
        }
    }
}
