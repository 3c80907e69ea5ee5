//! `gadgetry draw`.

use clap::Args;

use super::arguments::{GraphFlags, InputFlags, OneInput, PictureFile, SearchFlags};
use super::console::{Console, Failure, Status};
use super::subject::{ReductionFlags, StyleFlag};
use crate::Medium;
use crate::output::counted;
use crate::teach::{self, DrawSettings};

const MOST_SHAPES_FOR_TEX: usize = 10_000;

/// Draw a game, or the game of a formula, as SVG or TikZ
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    #[command(flatten)]
    reduction: ReductionFlags,
    #[command(flatten)]
    file: PictureFile,
    #[command(flatten)]
    layout: StyleFlag,
    /// Show the position after these moves of both players, by name or number
    #[arg(long, value_name = "MOVE", value_delimiter = ',')]
    after: Vec<String>,
    /// Mark each legal move as winning or losing; the search gets 10 s without --timeout
    #[arg(long)]
    moves: bool,
    /// Show the winner's matching in undirected geography, or the spanning trees in edge Hex
    #[arg(long, visible_aliases = ["matching", "trees"])]
    strategy: bool,
    /// The words above the picture [default: the formula, or the kind of game]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: InputFlags,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let reading = self.graph.settings(&self.limits);
        let subject =
            self.reduction
                .read(&self.input.origin(), self.layout.style, &reading, console)?;
        let medium = self.file.medium()?;
        let mut settings = DrawSettings::default();
        settings.after = self.after;
        settings.moves = self.moves;
        settings.strategy = self.strategy;
        settings.title = self.title;
        settings.limits = self.search.limits(console);
        let picture = teach::draw(&subject, &settings)?;
        if picture.undecided_moves() > 0 {
            let open = counted(picture.undecided_moves(), "move");
            console.note(
                "warning",
                format!("the search left {open} undecided, and unmarked"),
            );
        }
        if medium != Medium::Svg && picture.num_shapes() > MOST_SHAPES_FOR_TEX {
            console.note(
                "warning",
                "a picture this large may fill pdflatex's memory; use lualatex, or SVG",
            );
        }
        console.emit(self.file.output.as_deref(), |out| {
            picture.write_to(medium, out)
        })?;
        Ok(Status::Holds)
    }
}
