//! What lessons, exercise sheets and pages of feedback are made of, and the forms that they are written in.

mod html;
mod latex;
mod markdown;
mod text;

use crate::formula::Cnf;
use crate::game::picture::{Picture, Step};

/// The first row is the heading.
pub(super) type Rows = Vec<Vec<String>>;

/// Best play, with the number of steps made by the end of each row.
pub(super) struct Replay {
    pub rows: Rows,
    pub ends: Vec<usize>,
    pub steps: Vec<Step>,
    pub svg: String,
}

pub(super) enum Block {
    Heading(&'static str),
    Subheading(String),
    Paragraph(String),
    List(Vec<String>),
    Verbatim(String),
    Formula(Cnf),
    Table(Rows),
    Figure(Picture),
    Replay(Replay),
}

pub(super) fn paragraph(text: impl Into<String>) -> Block {
    Block::Paragraph(text.into())
}

pub(super) struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}
