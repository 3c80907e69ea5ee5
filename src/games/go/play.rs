//! A ladder in progress, as the rest of the program sees it.

use super::ladder::Ladder;
use super::{board_of, names};
use crate::game::{Game, Move, OwnState, Player, Point};

/// How a move looks one reply ahead. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outlook {
    Escapes,
    Open,
    AllowsEscape,
}

/// A legal move.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub point: Point,
    pub captives: Vec<Point>,
    pub outlook: Outlook,
}

#[derive(Clone, Debug)]
pub(super) struct Play {
    size: u32,
    ladder: Ladder,
    /// Row by row. There are none once the game is over.
    choices: Vec<Choice>,
}

/// Calls `look` with each legal move on the board in turn.
fn try_each(ladder: &mut Ladder, mut look: impl FnMut(&mut Ladder, Point)) {
    let mut tried = None;
    while let Some(point) = ladder.play_next(tried) {
        look(ladder, point);
        tried = Some(ladder.undo());
    }
}

/// Of the move that has just been made.
fn outlook(ladder: &mut Ladder) -> Outlook {
    if ladder.has_escaped() {
        return Outlook::Escapes;
    }
    let mut outlook = Outlook::Open;
    if ladder.to_move() != ladder.hunter() {
        try_each(ladder, |ladder, _| {
            if ladder.has_escaped() {
                outlook = Outlook::AllowsEscape;
            }
        });
    }
    outlook
}

impl Play {
    pub fn new(game: &Game) -> Self {
        let mut play = Self {
            size: board_of(game).size(),
            ladder: Ladder::new(game),
            choices: Vec::new(),
        };
        play.list_choices();
        play
    }

    fn list_choices(&mut self) {
        self.choices.clear();
        if self.ladder.has_escaped() {
            return;
        }
        try_each(&mut self.ladder, |ladder, point| {
            self.choices.push(Choice {
                point,
                captives: ladder.captives().collect(),
                outlook: outlook(ladder),
            });
        });
    }

    pub fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    pub fn choice(&self, made: Move) -> Option<&Choice> {
        let point = names::point_of(self.size, made)?;
        let found = self.choices.binary_search_by_key(&point, |it| it.point);
        found.ok().map(|index| &self.choices[index])
    }

    pub fn numbered(&self, points: impl Iterator<Item = Point>) -> Vec<Move> {
        let number = |point| names::move_at(self.size, point);
        points.filter_map(number).collect()
    }
}

impl OwnState for Play {
    fn copy(&self) -> Box<dyn OwnState> {
        Box::new(self.clone())
    }

    fn owner(&self, made: Move) -> Option<Player> {
        self.ladder.owner(names::point_of(self.size, made)?)
    }

    fn play(&mut self, made: Move) {
        let point = self.choice(made).expect("the move is legal").point;
        self.ladder.play(point);
        self.list_choices();
    }

    fn undo(&mut self) {
        self.ladder.undo();
        self.list_choices();
    }
}
