//! Tangled on a named board, for the page.

use std::cmp::Ordering;

use super::{Board, Hint, Reply, Table, View};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::game::Move;
use crate::games::tangled::Variant;
use crate::games::tangled::page::{PageGame, Prospect};

pub(super) struct TangledTable(PageGame);

impl TangledTable {
    pub fn new(name: &str, variant: Variant) -> Result<Self> {
        PageGame::new(name, variant).map(Self)
    }
}

impl Table for TangledTable {
    fn board(&self) -> Board {
        Board {
            key: self.0.title() + &self.0.rules(),
            svg: self.0.svg(),
            title: self.0.title(),
            rules: self.0.rules(),
            players: self.0.players(),
            brushes: self.0.brushes(),
            ..Board::default()
        }
    }

    fn view(&self, moves: &[Move], _: &Budget) -> Result<View> {
        let standing = self.0.standing(moves)?;
        Ok(View {
            steps: standing.steps,
            options: standing.options,
            to_move: standing.to_move,
            result: standing.result,
            ..View::default()
        })
    }

    fn reply(&self, moves: &[Move], budget: &Budget) -> Result<Reply> {
        let choice = self.0.choose(moves, budget)?;
        Ok(Reply {
            made: choice.made,
            remark: choice.remark,
            guess: choice.is_guess,
        })
    }

    fn hints(&self, moves: &[Move], budget: &Budget) -> Result<Vec<(Move, Hint)>> {
        let hint = |prospect: &Prospect| match prospect.if_certain() {
            Some(Ordering::Greater) => Hint::Win,
            Some(Ordering::Equal) => Hint::Draw,
            Some(Ordering::Less) => Hint::Loss,
            None => Hint::Unknown,
        };
        let prospects = self.0.prospects(moves, budget)?;
        Ok(prospects
            .iter()
            .map(|each| (each.made, hint(each)))
            .collect())
    }
}
