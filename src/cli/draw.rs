//! `gadgetry draw`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::arguments::{
    GraphFlags, InputFlags, OneInput, PictureFile, SearchFlags, gadgets_for, target,
};
use super::console::{Console, Failure, Status, usage};
use crate::api::{self, Input};
use crate::base::error::{Error, counted};
use crate::files::LabelledGame;
use crate::game::picture::{Diagram, Overlay, Style};
use crate::game::search::{Request, judge_moves, solve};
use crate::game::{Kind, Move, Position, picture as draw};
use crate::options::Options;
use crate::reductions::{Size, Target};

const MOST_SHAPES_FOR_TEX: usize = 10_000;

/// Draw a game, or the game of a formula, as SVG or TikZ
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: OneInput,
    /// The game to compile a formula to [default: hex, or geography for --style sipser]
    #[arg(long, value_name = "TARGET", value_parser = target())]
    to: Option<Target>,
    /// Compile by the reduction in this gadget file
    #[arg(long, value_name = "FILE", conflicts_with = "style")]
    gadgets: Option<PathBuf>,
    #[command(flatten)]
    file: PictureFile,
    /// The layout of a formula's game
    #[arg(long, value_enum, default_value = "wide")]
    style: Style,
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

/// A name counts before a number, so that a vertex called 1 is found in a graph that counts from 1.
fn position_after<'a>(labelled: &'a LabelledGame, moves: &[String]) -> Result<Position<'a>, Error> {
    let mut position = Position::new(&labelled.game);
    let all = (0..labelled.game.move_limit() as Move)
        .rev()
        .filter(|_| !moves.is_empty());
    let by_name: HashMap<String, Move> = all.map(|made| (labelled.move_name(made), made)).collect();
    for (number, name) in (1..).zip(moves) {
        let named = by_name.get(name.trim()).copied();
        match named
            .or(name.trim().parse().ok())
            .filter(|&made| position.is_legal(made))
        {
            Some(made) => position.play(made),
            None => {
                return Err(Error::new(format!(
                    "--after: `{name}` is not legal as move number {number}"
                )));
            }
        }
    }
    Ok(position)
}

/// The target, which must suit the style.
pub(super) fn styled_target(to: Option<Target>, style: Style) -> Result<Target, Failure> {
    match to.unwrap_or(if style == Style::Sipser {
        Target::Geography
    } else {
        Target::Hex
    }) {
        target if style.suits(target) => Ok(target),
        target => usage(format!(
            "--style sipser lays out geography's diamonds, and {target} has its own layout"
        )),
    }
}

pub(super) fn refuse_formula_flags(
    to: Option<Target>,
    style: Style,
    kind: Kind,
) -> Result<(), Failure> {
    if to.is_some_and(|target| target.kind() != kind) || style == Style::Sipser {
        return usage(
            "--to and --style are for formulas, and this is a game; `compile` makes one game into another",
        );
    }
    Ok(())
}

impl Arguments {
    fn diagram(&self, input: Input, options: &Options) -> Result<Diagram, Failure> {
        let admit = |size| draw::admit(size, Diagram::MOST, "draw it");
        if !input.is_formula() {
            let labelled = input.into_game()?.0;
            refuse_formula_flags(self.to, self.style, labelled.game.kind())?;
            admit(Size::of(&labelled.game))?;
            return Ok(Diagram::of_game(labelled));
        }
        let formula = input.into_formula()?;
        if let Some(path) = &self.gadgets {
            let gadgets = gadgets_for(
                path,
                &Vec::from_iter(self.to.map(|to| to.to_string())),
                options,
            )?;
            admit(gadgets.size(&formula.cnf))?;
            options
                .reading
                .limits
                .admit_game(gadgets.size(&formula.cnf))
                .map_err(Error::new)?;
            return Ok(Diagram::of_assembled(&formula.cnf, &gadgets));
        }
        let target = styled_target(self.to, self.style)?;
        admit(target.size(&formula.cnf))?;
        Ok(Diagram::of_compiled(
            &formula.cnf,
            &api::reduce(&formula, target, options)?,
            self.style,
        ))
    }

    fn overlay(
        &self,
        labelled: &LabelledGame,
        options: &Options,
        console: &Console,
    ) -> Result<Overlay, Failure> {
        let position = position_after(labelled, &self.after)?;
        let mut overlay = Overlay {
            moves: position.history().collect(),
            ..Overlay::default()
        };
        let mut meter = options.limits.start_or(Duration::from_secs(10)).meter();
        if self.strategy {
            if !labelled.game.kind().is_polynomial() {
                return usage(
                    "only undirected-geography and edge-hex have a strategy that fits in a picture; try --moves",
                );
            }
            let solved = solve(&position.remaining_game(), &Request::default(), &mut meter)
                .map_err(Error::new)?;
            overlay.edge_sets.extend(
                solved
                    .certificate
                    .iter()
                    .flat_map(|proof| draw::edge_sets(&labelled.game, &proof.argument)),
            );
        }
        if self.moves {
            let judged = judge_moves(&position, &Request::default(), &mut meter);
            overlay.verdicts = judged
                .iter()
                .filter_map(|&(made, wins)| Some((made, wins.ok()?)))
                .collect();
            if overlay.verdicts.len() < judged.len() {
                let open = counted(judged.len() - overlay.verdicts.len(), "move");
                console.note(
                    "warning",
                    format!("the search left {open} undecided, and unmarked"),
                );
            }
        }
        Ok(overlay)
    }

    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        let options = self
            .search
            .apply(self.graph.apply(self.limits.options(console)));
        let mut diagram = self.diagram(
            self.input
                .origin()
                .read_for(self.gadgets.is_some(), &options, console)?,
            &options,
        )?;
        let medium = self.file.medium()?;
        diagram.title = self.title.clone().unwrap_or(diagram.title);
        let picture = diagram.picture(&self.overlay(&diagram.labelled, &options, console)?);
        if medium != draw::Medium::Svg && picture.shapes().count() > MOST_SHAPES_FOR_TEX {
            console.note(
                "warning",
                "a picture this large may fill pdflatex's memory; use lualatex, or SVG",
            );
        }
        console.emit(self.file.output.as_deref(), |out| {
            medium.write(&picture, out)
        })?;
        Ok(Status::Holds)
    }
}
