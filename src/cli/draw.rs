//! `gadgetry draw`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::{GraphFlags, InputFlags, OneInput, PictureFile, SearchFlags};
use super::console::{Console, Failure, Status, usage};
use super::subject::{ReductionFlags, StyleFlag};
use crate::Medium;
use crate::output::{counted, printable};
use crate::teach::{self, DrawSettings, Illustration};

const MOST_SHAPES_FOR_TEX: usize = 10_000;

/// Draw a game, or the game of a formula, as SVG, PNG, PDF or TikZ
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
    /// Show one gadget alone: a variable, a clause such as C1, or the first exists, forall, clause or crossing
    #[arg(long, value_name = "GADGET")]
    only: Option<String>,
    /// Write a numbered picture for the start and for each move of --after, or else of best play
    #[arg(long)]
    frames: bool,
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
        settings.only = self.only;
        let output = self.file.output.as_deref();
        if !self.frames {
            let picture = teach::draw(&subject, &settings)?;
            warn_of_flaws(std::slice::from_ref(&picture), medium, console);
            console.emit(output, |out| picture.write_to(medium, out))?;
            return Ok(Status::Holds);
        }

        let Some(output) = output.filter(|&path| path != Path::new("-")) else {
            return usage(
                "--frames writes a file for each move, so it needs a name such as -o slide.png",
            );
        };
        let frames = teach::draw_frames(&subject, &settings)?;
        warn_of_flaws(&frames, medium, console);
        let digits = (frames.len() - 1).to_string().len().max(2);
        let paths = Vec::from_iter((0..frames.len()).map(|moves| numbered(output, moves, digits)));
        for (frame, path) in frames.iter().zip(&paths) {
            console.emit(Some(path), |out| frame.write_to(medium, out))?;
        }
        let [first, last] = [0, paths.len() - 1].map(|index| paths[index].to_string_lossy());
        writeln!(
            console,
            "Wrote {} to {}.",
            printable(&first),
            printable(&last)
        )?;
        Ok(Status::Holds)
    }
}

/// slide.png becomes slide-07.png, and slide.svg.gz becomes slide-07.svg.gz.
fn numbered(path: &Path, number: usize, digits: usize) -> PathBuf {
    let is_packed = path.extension().is_some_and(|it| it == "gz" || it == "xz");
    let mut name = match is_packed {
        true => numbered(&path.with_extension(""), number, digits).into_os_string(),
        false => {
            let mut stem = path.with_extension("").into_os_string();
            stem.push(format!("-{number:0digits$}"));
            stem
        }
    };
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    name.into()
}

fn warn_of_flaws(pictures: &[Illustration], medium: Medium, console: &Console) {
    let undecided = pictures.iter().map(Illustration::undecided_moves).sum();
    if undecided > 0 {
        let open = counted(undecided, "move");
        console.note(
            "warning",
            format!("the search left {open} undecided, and unmarked"),
        );
    }
    let is_large = |picture: &Illustration| picture.num_shapes() > MOST_SHAPES_FOR_TEX;
    if matches!(medium, Medium::Tikz | Medium::Tex) && pictures.iter().any(is_large) {
        console.note(
            "warning",
            "a picture this large may fill pdflatex's memory; use lualatex, or SVG",
        );
    }
}
