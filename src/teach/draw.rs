//! A picture of a game, with moves, verdicts or a strategy on top.

use std::io::{self, Write};
use std::time::Duration;

use super::Subject;
use super::named_moves::{Precedence, position_after};
use crate::base::budget::{Meter, SearchLimits};
use crate::base::error::{Error, Result, Setting};
use crate::game::Position;
use crate::game::picture::{Diagram, Medium, Overlay, Picture};
use crate::game::proof::EdgeSet;
use crate::game::search::{Request, judge_moves, study};
use crate::games::Kind;

const SEARCH_TIME: Duration = Duration::from_secs(10);

/// The settings of [`draw`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawSettings {
    /// Show the position after these moves of both players, each by its name or its number.
    pub after: Vec<String>,
    /// Mark each legal move as winning or losing.
    pub moves: bool,
    /// In a polynomial game, show the winner's matching, trees or forests.
    pub strategy: bool,
    /// The words above the picture. The default is the formula, or the kind of game.
    pub title: Option<String>,
    /// For the search behind `moves` and `strategy`, which gets 10 s without a time limit.
    pub limits: SearchLimits,
}

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Illustration {
    picture: Picture,
    undecided: usize,
}

impl Illustration {
    /// How many legal moves the search left undecided, and so unmarked.
    pub fn undecided_moves(&self) -> usize {
        self.undecided
    }

    /// How many shapes it is made of.
    pub fn num_shapes(&self) -> usize {
        self.picture.shapes().count()
    }

    /// Writes it to a stream, or to memory.
    pub fn write_to(&self, medium: Medium, out: &mut dyn Write) -> io::Result<()> {
        medium.write(&self.picture, out)
    }
}

fn strategy_edges(position: &Position, meter: &mut Meter) -> Result<Vec<EdgeSet>> {
    if !position.game().about().is_polynomial() {
        let easy = Kind::ALL
            .iter()
            .rev()
            .filter(|kind| kind.is_polynomial())
            .map(|kind| kind.name());
        let easy = easy.collect::<Vec<_>>().join(" and ");
        return Err(Error::bad_settings(format!(
            "only {easy} have a strategy that fits in a picture"
        ))
        .advise("try {}", [Setting::Moves]));
    }
    let (_, argument) = study(position, &Request::default(), meter).map_err(Error::new)?;
    Ok(argument
        .map(|argument| argument.edge_sets(position.game()))
        .unwrap_or_default())
}

/// Draws a game. Fails if it has more than 500,000 vertices and edges together.
pub fn draw(subject: &Subject, settings: &DrawSettings) -> Result<Illustration> {
    subject.admit(Diagram::MOST, "draw it")?;
    let mut diagram = subject.diagram();
    diagram.title = settings.title.clone().unwrap_or(diagram.title);
    let position = position_after(&diagram, &settings.after, Precedence::Names)?;
    let mut overlay = Overlay {
        moves: position.history().collect(),
        ..Overlay::default()
    };
    let (mut meter, mut undecided) = (settings.limits.start_or(SEARCH_TIME).meter(), 0);
    if settings.strategy {
        overlay.edge_sets = strategy_edges(&position, &mut meter)?;
    }
    if settings.moves {
        for (made, wins) in judge_moves(&position, &Request::default(), &mut meter) {
            match wins {
                Ok(wins) => overlay.verdicts.push((made, wins)),
                Err(_) => undecided += 1,
            }
        }
    }
    Ok(Illustration {
        picture: diagram.picture(&overlay),
        undecided,
    })
}
