//! Pictures of games.

mod badges;
pub(crate) mod board;
#[cfg(feature = "images")]
mod image;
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

use kurbo::Rect;
use layout::Layout;
pub(crate) use layout::{Part, clause_text};
pub(crate) use overlay::{EDGE_SET_CLASSES, Overlay, Step, edge_id, player_class, vertex_id};
pub(crate) use scene::{body, verdict};
pub(crate) use shapes::Picture;
use shapes::{Group, Key, extent};

use super::{LabelledGame, Move};
use crate::base::error::{Error, Result, Setting};
use crate::base::output::written;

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
    /// PNG, with two pixels each way for one of the SVG
    Png,
    /// PDF, on one page as large as the picture
    Pdf,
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
            "png" => Ok(Self::Png),
            "pdf" => Ok(Self::Pdf),
            other => Err(Error::bad_settings(format!(
                "a picture is .svg, .png, .pdf, .tikz or .tex, not .{other}"
            ))
            .advise("or choose with {}", [Setting::Format])),
        }
    }

    pub(crate) fn write(self, picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Svg => svg::write(picture, out),
            Self::Tikz => tikz::write(picture, out),
            Self::Tex => tikz::write_document(picture, out),
            #[cfg(feature = "images")]
            Self::Png => out.write_all(&image::png(picture).map_err(io::Error::other)?),
            #[cfg(feature = "images")]
            Self::Pdf => out.write_all(&image::pdf(picture).map_err(io::Error::other)?),
            #[cfg(not(feature = "images"))]
            Self::Png | Self::Pdf => Err(io::Error::other(Error::bad_settings(
                "this build lacks the feature `images`, and so writes no PNG or PDF",
            ))),
        }
    }

    pub(crate) fn text_of(self, picture: &Picture) -> Result<String> {
        match self {
            Self::Png | Self::Pdf => Err(Error::bad_settings(
                "this picture can be written as SVG, TikZ or LaTeX, but not as PNG or PDF",
            )),
            _ => Ok(written(|out| self.write(picture, out))),
        }
    }
}

impl Picture {
    pub fn svg(&self) -> String {
        written(|out| svg::write(self, out))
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

    /// Gadgets stay open for a page, and wherever there is something to see inside one.
    fn layout_for(&self, overlay: &Overlay) -> &Layout {
        let looks_inside = |simplified: &Layout| {
            let is_inside =
                |&(made, _): &(Move, bool)| simplified.nodes[made as usize].is_boxed_in();
            overlay.is_live || overlay.only.is_some() || overlay.verdicts.iter().any(is_inside)
        };
        match self.layout.simplified.as_deref() {
            Some(simplified) if !looks_inside(simplified) => simplified,
            _ => &self.layout,
        }
    }

    /// The box round the only gadget that was drawn, with room for the ends of its edges.
    fn window(&self, groups: &[Group]) -> Option<Rect> {
        const SURROUNDINGS: f64 = 26.0;
        let is_frame = |group: &&Group| group.classes.iter().any(|class| class == "frame");
        let mut window = extent(groups.iter().filter(is_frame))?;
        if self.labelled.game.has_sets() {
            // The sets stand in columns beside their vertices.
            window.x1 = extent(groups)?.x1;
        }
        Some(window.inflate(SURROUNDINGS, SURROUNDINGS).expand())
    }

    /// The game without its title, and the key that is to go below it.
    pub fn unannotated(&self, overlay: &Overlay) -> (Picture, Key) {
        let (labelled, layout) = (&self.labelled, self.layout_for(overlay));
        let (groups, key) = board::drawn(&labelled.game, &layout.regions, overlay)
            .unwrap_or_else(|| scene::drawn(labelled, layout, overlay));
        let mut picture = Picture::new(&self.title, groups);
        if let Some(window) = overlay.only.and_then(|_| self.window(&picture.groups)) {
            picture.cut_to(window);
        }
        if let Some(room) = overlay.room {
            picture.reserve(room);
        }
        (picture, key)
    }

    pub fn picture(&self, overlay: &Overlay) -> Picture {
        let (picture, key) = self.unannotated(overlay);
        match overlay.is_live {
            true => picture,
            false => picture.annotated(key),
        }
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
