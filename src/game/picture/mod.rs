//! Pictures of games.

pub(crate) mod board;
pub(crate) mod layout;
mod overlay;
pub(crate) mod route;
mod scene;
mod sets;
pub(crate) mod shapes;
mod svg;
pub(crate) mod tikz;

use std::io::{self, Write};
use std::path::Path;

use layout::Layout;
pub(crate) use layout::{Part, clause_text};
pub(crate) use overlay::{EDGE_SET_CLASSES, Overlay, Step, edge_id, player_class, vertex_id};
pub(crate) use scene::{body, verdict};
pub(crate) use shapes::Picture;

use super::LabelledGame;
use crate::base::error::{Error, Result, Setting};

/// The look of a live picture, in both themes.
pub(crate) const STYLE_SHEET: &str = include_str!("theme.css");
/// Paints [`Step`]s on a live picture, and pans and zooms it.
pub(crate) const SCRIPT: &str = include_str!("board.js");

/// How compiled geography is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// The variables in a row, above the clauses
    #[default]
    Wide,
    /// Geography as in Sipser's textbook: a column of diamonds, with the clauses beside it
    Sipser,
}

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Medium {
    /// SVG
    Svg,
    /// One tikzpicture, to \input
    Tikz,
    /// A whole LaTeX document with the tikzpicture
    Tex,
}

impl Medium {
    /// Standard output and a name without an extension get SVG.
    pub fn of_path(path: Option<&Path>) -> Result<Self> {
        match path
            .map(crate::base::input::source::inner_extension)
            .unwrap_or_default()
            .as_str()
        {
            "" | "svg" => Ok(Self::Svg),
            "tikz" | "pgf" => Ok(Self::Tikz),
            "tex" => Ok(Self::Tex),
            other => Err(Error::bad_settings(format!(
                "a picture is .svg, .tikz or .tex, not .{other}"
            ))
            .advise("or choose with {}", [Setting::Format])),
        }
    }

    pub(crate) fn write(self, picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Svg => svg::write(picture, out),
            Self::Tikz => tikz::write(picture, out),
            Self::Tex => tikz::write_document(picture, out),
        }
    }
}

impl Picture {
    pub fn svg(&self) -> String {
        crate::base::output::written(|out| svg::write(self, out))
    }
}

/// A game, and where its parts lie.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub labelled: LabelledGame,
    pub title: String,
    pub layout: Layout,
}

impl Diagram {
    pub const MOST: u64 = 500_000;

    pub fn of_game(labelled: LabelledGame) -> Self {
        Self {
            layout: Layout::of_game(&labelled),
            title: labelled.game.kind().to_string(),
            labelled,
        }
    }

    pub fn picture(&self, overlay: &Overlay) -> Picture {
        let Self {
            labelled,
            title,
            layout,
        } = self;
        board::picture(&labelled.game, &layout.regions, title, overlay)
            .unwrap_or_else(|| scene::picture(labelled, layout, title, overlay))
    }

    /// For a page, whose script paints the moves.
    pub fn live_svg(&self) -> String {
        self.picture(&Overlay {
            is_live: true,
            ..Overlay::default()
        })
        .svg()
    }
}
