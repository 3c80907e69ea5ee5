//! Every position of a small game, with the moves between them.

use rustc_hash::FxHashMap;

use super::line::Line;
use super::{Rules, moves_or_winner};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;

pub(crate) struct ListedPosition {
    pub to_move: Player,
    /// If the game is over.
    pub winner: Option<Player>,
    /// One for each move of `Rules::moves`, unless the game is over.
    pub successors: Vec<u32>,
}

/// The start comes first.
pub(crate) struct PositionGraph(pub Vec<ListedPosition>);

impl PositionGraph {
    /// Nothing if there are more than `most` positions.
    pub fn of<R: Rules>(start: &R, most: usize, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let (mut line, mut numbers) = (Line::from(start), FxHashMap::default());
        let mut listed: Vec<ListedPosition> = Vec::new();
        // For each position on the line: its number, and the moves not yet followed.
        let mut open: Vec<(u32, std::vec::IntoIter<R::Move>)> = Vec::new();
        loop {
            meter.node(20 + start.size())?;
            let unused = listed.len() as u32;
            let number = *numbers.entry(line.position.key()).or_insert(unused);
            if let Some(&(parent, _)) = open.last() {
                listed[parent as usize].successors.push(number);
            }
            let mut moves = Vec::new();
            if number == unused {
                let winner = moves_or_winner(&line.position)
                    .map(|found| moves = found)
                    .err();
                listed.push(ListedPosition {
                    to_move: line.position.to_move(),
                    winner,
                    successors: Vec::new(),
                });
            }
            if listed.len() > most {
                return Ok(None);
            }
            open.push((number, moves.into_iter()));
            while let Some((_, untried)) = open.last_mut() {
                if let Some(made) = untried.next() {
                    line.play(&made);
                    break;
                }
                open.pop();
                if open.is_empty() {
                    return Ok(Some(Self(listed)));
                }
                line.undo();
            }
        }
    }
}
