//! Reading and writing formulas and games.

use std::path::Path;
use std::str::FromStr;

use super::Game;
use crate::base::error::{Error, Result};
use crate::base::output::write_file;
use crate::files as format;
use crate::files::{Contents, Format, Parsed};
use crate::formula::Formula;
use crate::options::Options;

/// A formula or a game, as it was read.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) parsed: Parsed,
    pub(crate) name: String,
}

impl Input {
    fn mistaken(&self, cause: &str) -> Error {
        if self.name.is_empty() {
            Error::new(cause)
        } else {
            Error::new(cause).in_file(&self.name)
        }
    }

    /// What was odd about the text, such as a wrong count in its header.
    pub fn warnings(&self) -> &[Error] {
        &self.parsed.warnings
    }

    /// Whether it is a formula rather than a game.
    pub fn is_formula(&self) -> bool {
        matches!(self.parsed.contents, Contents::Formula(_))
    }

    /// Fails if it is a game.
    pub fn into_formula(self) -> Result<Formula> {
        match self.parsed.contents {
            Contents::Formula(formula) => Ok(formula),
            Contents::Game(_) => Err(self.mistaken("this is a game, but a formula is needed here")),
        }
    }

    /// Fails if it is a formula.
    pub fn into_game(self) -> Result<Game> {
        match self.parsed.contents {
            Contents::Game(game) => Ok(Game(game)),
            Contents::Formula(_) => {
                Err(self.mistaken("this is a formula, but a game is needed here"))
            }
        }
    }
}

impl FromStr for Input {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self {
            parsed: format::parse(text, Path::new(""), &Default::default())?,
            name: String::new(),
        })
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Input>()?.into_formula()
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Input>()?.into_game()
    }
}

/// Reads a formula or a game. The format is told from the content; `.gz` and `.xz` files are unpacked.
pub fn read(path: impl AsRef<Path>, options: &Options) -> Result<Input> {
    let path = path.as_ref();
    Ok(Input {
        parsed: format::read_path(path, &options.reading)?,
        name: path.display().to_string(),
    })
}

/// Writes a game in the format that the extension asks for, or else as JSON. The file appears whole or not at all.
pub fn write(game: &Game, path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    write_file(path, |out| Format::of_path(path).write(&game.0, out))
}
