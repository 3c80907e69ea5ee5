//! What is shown: a game, or a formula and the reduction that makes a game of it.

use crate::api::{Game, Reduction};
use crate::base::error::{Error, Result, Setting};
use crate::base::input::source::InputLimits;
use crate::formula::Formula;
use crate::game::picture::{Diagram, Style};
use crate::game::{BoardSize, Size};
use crate::reductions::diagram_by_labels;

#[derive(Clone, Debug)]
pub(super) enum Matter {
    Game(Game),
    Formula(Box<Formula>, Reduction),
}

/// A game, or a formula with the reduction that makes a game of it.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(super) matter: Matter,
    pub(super) style: Style,
    /// The formula as its author wrote it.
    pub(super) text: Option<String>,
}

impl Subject {
    /// A game as it is. If its labels name a reduction's gadgets, it is drawn by them.
    pub fn game(game: Game) -> Self {
        Self {
            matter: Matter::Game(game),
            style: Style::default(),
            text: None,
        }
    }

    /// The game of a formula. Fails if that would be over the limits.
    pub fn formula(formula: Formula, reduction: Reduction, limits: &InputLimits) -> Result<Self> {
        reduction.admit(&formula, limits)?;
        Ok(Self {
            matter: Matter::Formula(Box::new(formula), reduction),
            style: Style::default(),
            text: None,
        })
    }

    /// Chooses the layout of a formula's game. Fails if its reduction has no such layout.
    pub fn with_style(self, style: Style) -> Result<Self> {
        match &self.matter {
            _ if style == Style::default() => {}
            Matter::Formula(_, reduction) if reduction.has_style(style) => {}
            Matter::Formula(_, reduction) if reduction.gadgets().is_none() => {
                let target = reduction.target();
                return Err(Error::about(
                    "{} sipser lays out geography's diamonds",
                    [Setting::Style],
                )
                .followed_by(format!(", and {target} has its own layout")));
            }
            _ => {
                return Err(Error::bad_settings(
                    "only the game of a built-in reduction has a choice of layouts",
                ));
            }
        }
        Ok(Self { style, ..self })
    }

    /// Gives the formula as it was written, which a lesson quotes and the page offers for editing.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        Self {
            text: Some(text.to_owned()),
            ..self
        }
    }

    fn size(&self) -> Size {
        match &self.matter {
            Matter::Game(game) if game.kind().is_on_board() => game.size(),
            // A picture has a dot for each member of a set.
            Matter::Game(game) => Size {
                edges: (game.0.game.size() - game.num_vertices()) as u64,
                ..game.size()
            },
            Matter::Formula(formula, reduction) => reduction.size(formula),
        }
    }

    /// Refuses a game with more than `most` vertices and edges together.
    pub(super) fn admit(&self, most: u64, purpose: &str) -> Result<()> {
        let size @ Size {
            vertices, edges, ..
        } = self.size();
        // A picture of a board has a line for each row.
        if size
            .total()
            .saturating_add(size.board.map_or(0, |board| board.side))
            <= most
        {
            return Ok(());
        }
        if let Some(BoardSize { side, .. }) = size.board {
            return Err(Error::past_limit(format!(
                "the board has {side} rows and {vertices} points to show; to {purpose}, the limit is {most} of both together"
            )));
        }
        let things = match &self.matter {
            Matter::Game(game) if game.kind().has_sets() => "sets and members of sets",
            _ => "edges",
        };
        Err(Error::past_limit(format!(
            "the game has {vertices} vertices and {edges} {things}; to {purpose}, the limit is {most} of both together"
        )))
    }

    pub(super) fn diagram(&self) -> Diagram {
        match &self.matter {
            Matter::Game(game) => diagram_by_labels(game.0.clone()),
            Matter::Formula(formula, reduction) => reduction
                .definition()
                .build(&formula.cnf)
                .diagram(&formula.cnf, self.style),
        }
    }
}
