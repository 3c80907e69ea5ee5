//! The flags that say which game is to be shown: a game's file, or a formula and a reduction.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{Origin, gadgets_for, target};
use super::console::{Console, Failure, usage};
use crate::teach::Subject;
use crate::{Formula, InputLimits, ReadSettings, Reduction, Style, Target};

#[derive(Args)]
pub(super) struct ReductionFlags {
    /// The game to compile a formula to [default: hex]
    #[arg(long, value_name = "TARGET", value_parser = target())]
    pub to: Option<Target>,
    /// Compile by the reduction in this gadget file
    #[arg(long, value_name = "FILE")]
    pub gadgets: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct StyleFlag {
    /// The layout of a formula's game; without --to, sipser chooses geography
    #[arg(long, value_enum, default_value = "wide", conflicts_with = "gadgets")]
    pub style: Style,
}

impl ReductionFlags {
    fn of_formula(
        &self,
        formula: Formula,
        style: Style,
        limits: &InputLimits,
    ) -> Result<Subject, Failure> {
        let reduction: Reduction = match (&self.gadgets, self.to) {
            (Some(path), to) => gadgets_for(path, to.as_slice(), limits)?.into(),
            (None, Some(target)) => target.into(),
            (None, None) if style == Style::Sipser => Target::Geography.into(),
            (None, None) => Target::Hex.into(),
        };
        Ok(Subject::formula(formula, reduction, limits)?.with_style(style)?)
    }

    /// For a command that takes only a formula.
    pub fn read_formula(
        &self,
        origin: &Origin,
        style: Style,
        reading: &ReadSettings,
        console: &Console,
    ) -> Result<Subject, Failure> {
        let text = origin.text(reading)?;
        let formula = origin.parse_formula(&text, reading, console)?;
        Ok(self
            .of_formula(formula, style, &reading.limits)?
            .with_text(&text))
    }

    /// A formula or a game, unless there are gadgets, which take only a formula.
    pub fn read(
        &self,
        origin: &Origin,
        style: Style,
        reading: &ReadSettings,
        console: &Console,
    ) -> Result<Subject, Failure> {
        if self.gadgets.is_some() {
            return self.read_formula(origin, style, reading, console);
        }
        let text = origin.text(reading)?;
        let input = origin.parse(&text, reading, console)?;
        if input.is_formula() {
            return Ok(self
                .of_formula(input.into_formula()?, style, &reading.limits)?
                .with_text(&text));
        }
        let game = input.into_game()?;
        let is_another_game = self.to.is_some_and(|target| target.kind() != game.kind());
        if is_another_game || style != Style::Wide {
            let flag = if is_another_game { "--to" } else { "--style" };
            return usage(format!(
                "{flag} is for formulas, and this is a game; `compile` makes one game into another"
            ));
        }
        Ok(Subject::game(game))
    }
}
