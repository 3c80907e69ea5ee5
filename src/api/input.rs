//! Reading formulas and games.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::Game;
use crate::base::error::{Error, Result};
use crate::base::input::source::{self, InputLimits};
use crate::files::{self, Contents, Parsed, ReadSettings};
use crate::formula::Formula;

/// A formula or a game, as it was read.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) parsed: Parsed,
    pub(crate) name: String,
}

impl Input {
    fn holding(contents: Contents) -> Self {
        Self {
            parsed: Parsed {
                contents,
                warnings: Vec::new(),
            },
            name: String::new(),
        }
    }

    fn mistaken(&self, cause: &str) -> Error {
        if self.name.is_empty() {
            Error::new(cause)
        } else {
            Error::new(cause).in_file(&self.name)
        }
    }

    /// Reads a file. The format is told from the content, and `.gz` and `.xz` files are unpacked.
    pub fn read(path: impl AsRef<Path>, settings: &ReadSettings) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self {
            parsed: files::read_path(path, settings)?,
            name: path.display().to_string(),
        })
    }

    /// Reads a text in memory. `name` goes into errors, and its extension helps to tell the format.
    pub fn parse(text: &str, name: &str, settings: &ReadSettings) -> Result<Self> {
        Ok(Self {
            parsed: files::parse(text, Path::new(name), settings)?,
            name: name.to_owned(),
        })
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
        Self::parse(text, "", &ReadSettings::default())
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

impl From<Formula> for Input {
    fn from(formula: Formula) -> Self {
        Self::holding(Contents::Formula(formula))
    }
}

impl From<Game> for Input {
    fn from(game: Game) -> Self {
        Self::holding(Contents::Game(game.0))
    }
}

/// The text of a file, unpacked if it is named `.gz` or `.xz`.
pub fn read_text(path: impl AsRef<Path>, limits: &InputLimits) -> Result<String> {
    source::read_file(path.as_ref(), limits)
}

/// The text of a stream, such as standard input. `name` goes into errors.
pub fn read_text_from(stream: impl Read, name: &str, limits: &InputLimits) -> Result<String> {
    source::read_text(stream, limits).map_err(|error| error.in_file(name))
}

/// The given files, with each folder replaced by every formula below it, in order of name.
pub fn formulas_in(paths: &[PathBuf], settings: &ReadSettings) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        for file in source::paths_below(path) {
            let file = file?;
            if file.is_file() && files::holds_formula(&file, settings) {
                found.push(file);
            }
        }
        if found.len() == before {
            return Err(Error::new("this folder holds no formula").in_file(path.display()));
        }
    }
    Ok(found)
}
