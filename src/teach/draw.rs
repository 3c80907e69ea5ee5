//! A picture of a game, with moves, verdicts or a strategy on top.

use std::io::{self, Write};
use std::time::Duration;

use super::named_gadgets::gadget_named;
use super::named_moves::{Precedence, position_after};
use super::{Subject, best_play};
use crate::base::budget::{Meter, SearchLimits};
use crate::base::error::{Error, Result, Setting};
use crate::game::picture::{Diagram, Medium, Overlay, Part, Picture};
use crate::game::proof::EdgeSet;
use crate::game::search::{Request, judge_moves, study};
use crate::game::{Move, Position};
use crate::games::Kind;

const SEARCH_TIME: Duration = Duration::from_secs(10);
const RIM: f64 = 10.0;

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
    /// Show one gadget alone: a variable's by its name, a clause's as `C1`, or the first `exists`,
    /// `forall`, `clause` or `crossing`.
    pub only: Option<String>,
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

fn titled_diagram(subject: &Subject, settings: &DrawSettings) -> Result<(Diagram, Option<Part>)> {
    subject.admit(Diagram::MOST, "draw it")?;
    let mut diagram = subject.diagram();
    let only = settings.only.as_deref();
    let only = only
        .map(|name| gadget_named(subject, &diagram, name))
        .transpose()?;
    let title = settings.title.clone();
    let title = title.or_else(|| only.as_ref().map(|gadget| gadget.title.clone()));
    diagram.title = title.unwrap_or(diagram.title);
    Ok((diagram, only.map(|gadget| gadget.part)))
}

/// What the settings ask to see of a position, and how many moves the search left undecided.
fn overlay_of(position: &Position, settings: &DrawSettings) -> Result<(Overlay, usize)> {
    let mut overlay = Overlay {
        moves: position.history().collect(),
        ..Overlay::default()
    };
    let (mut meter, mut undecided) = (settings.limits.start_or(SEARCH_TIME).meter(), 0);
    if settings.strategy {
        overlay.edge_sets = strategy_edges(position, &mut meter)?;
    }
    if settings.moves {
        for (made, wins) in judge_moves(position, &Request::default(), &mut meter) {
            match wins {
                Ok(wins) => overlay.verdicts.push((made, wins)),
                Err(_) => undecided += 1,
            }
        }
    }
    Ok((overlay, undecided))
}

/// Draws a game. Fails if it has more than 500,000 vertices and edges together.
pub fn draw(subject: &Subject, settings: &DrawSettings) -> Result<Illustration> {
    let (diagram, only) = titled_diagram(subject, settings)?;
    let position = position_after(&diagram, &settings.after, Precedence::Names)?;
    let (overlay, undecided) = overlay_of(&position, settings)?;
    Ok(Illustration {
        picture: diagram.picture(&Overlay { only, ..overlay }),
        undecided,
    })
}

fn line_to_show(
    subject: &Subject,
    diagram: &Diagram,
    settings: &DrawSettings,
) -> Result<Vec<Move>> {
    if !settings.after.is_empty() {
        let position = position_after(diagram, &settings.after, Precedence::Names)?;
        return Ok(position.history().collect());
    }
    let mut limits = settings.limits.clone();
    limits.time.get_or_insert(SEARCH_TIME);
    let play = best_play(subject, &[], &limits)?;
    play.winner.map_err(|stop| {
        Error::stopped(stop, format!("the search for best play ran {stop}"))
            .advise("give the moves with {}", [Setting::After])
    })?;
    Ok(play.moves.into_iter().map(|(_, made)| made).collect())
}

/// Draws the start, and then the position after each move, all at one size and in one place.
///
/// The moves are those of [`DrawSettings::after`], or else a whole game of best play. Fails if the
/// pictures would have more than 2,000,000 shapes together.
pub fn draw_frames(subject: &Subject, settings: &DrawSettings) -> Result<Vec<Illustration>> {
    const MOST_SHAPES: usize = 2_000_000;
    let (diagram, only) = titled_diagram(subject, settings)?;
    let line = line_to_show(subject, &diagram, settings)?;
    let plain = Overlay {
        only,
        ..Overlay::default()
    };
    let (start, _) = diagram.unannotated(&plain);
    if start.shapes().count().saturating_mul(line.len() + 1) > MOST_SHAPES {
        let cause = format!("{} pictures of this size are too many", line.len() + 1);
        return Err(Error::past_limit(cause).advise("give fewer moves with {}", [Setting::After]));
    }

    // A token's ring or a hint may reach a little beyond the game.
    let room = Some(start.contents().inflate(RIM, RIM));
    let (mut position, mut frames) = (Position::new(&diagram.labelled.game), Vec::new());
    for made in [None].into_iter().chain(line.into_iter().map(Some)) {
        made.into_iter().for_each(|made| position.play(made));
        let (overlay, undecided) = overlay_of(&position, settings)?;
        let picture = diagram.picture(&Overlay {
            only,
            room,
            ..overlay
        });
        frames.push(Illustration { picture, undecided });
    }
    let all = frames.iter().map(|frame| frame.picture.contents());
    let page = all.reduce(|all, one| all.union(one)).unwrap_or_default();
    frames
        .iter_mut()
        .for_each(|frame| frame.picture.reserve(page));
    Ok(frames)
}
