//! Handles for games and proofs, and reading any input.

use std::path::{Path, PathBuf};

use gadgetry::output::write_file;
use gadgetry::{Format, Input, InputLimits, Player};
use pyo3::prelude::*;

use crate::errors::{OrRaise, text_of, warn};
use crate::formula::Formula;
use crate::settings::{Reading, choice, kind, optional_choice};

#[pyclass(frozen, module = "gadgetry._native")]
pub struct Game(pub gadgetry::Game);

/// The legal moves, whether the first player has won, and whether that player is to move.
type Standing = (Vec<u32>, Option<bool>, bool);

#[pymethods]
impl Game {
    /// Whether a kind of game is directed, has sets, and has edges as its moves.
    #[staticmethod]
    fn traits(name: &str) -> PyResult<(bool, bool, bool)> {
        let kind = kind(name)?;
        Ok((kind.is_directed(), kind.has_sets(), kind.moves_are_edges()))
    }

    #[staticmethod]
    fn is_on_board(name: &str) -> PyResult<bool> {
        Ok(kind(name)?.is_on_board())
    }

    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    fn size(&self) -> (u64, u64) {
        let size = self.0.size();
        (size.vertices, size.edges)
    }

    fn edges(&self) -> Vec<(u32, u32)> {
        self.0.edges().map(<(u32, u32)>::from).collect()
    }

    fn sets(&self) -> Vec<Vec<u32>> {
        self.0.sets().to_vec()
    }

    fn start(&self) -> Option<u32> {
        self.0.start()
    }

    fn terminals(&self) -> Option<(u32, u32)> {
        self.0.terminals().map(<(u32, u32)>::from)
    }

    fn labels(&self) -> Option<Vec<String>> {
        self.0.label(0)?;
        let vertices = 0..self.0.num_vertices() as u32;
        vertices.map(|vertex| self.0.label(vertex)).collect()
    }

    fn move_name(&self, made: u32) -> String {
        self.0.move_name(made)
    }

    fn after(&self, moves: Vec<u32>) -> PyResult<Standing> {
        let mut position = self.0.position();
        for made in moves {
            position.play(made).or_raise()?;
        }
        let winner = position.winner().map(Player::is_first);
        Ok((position.moves(), winner, position.to_move().is_first()))
    }

    fn shuffled(&self, seed: u64) -> Self {
        Self(self.0.shuffled(seed))
    }

    fn text(&self, format: &str) -> PyResult<String> {
        let format = choice("format", format)?;
        text_of(|out| self.0.write_to(format, out))
    }

    fn write(&self, py: Python, path: PathBuf, format: Option<&str>) -> PyResult<()> {
        let format = optional_choice("format", format)?.unwrap_or(Format::of_path(&path));
        self.0.fits(format).or_raise()?;
        py.detach(|| write_file(&path, |out| self.0.write_to(format, out)))
            .or_raise()
    }
}

#[pyclass(frozen, module = "gadgetry._native")]
pub struct Proof(pub gadgetry::Proof);

#[pymethods]
impl Proof {
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        let proof = gadgetry::Proof::parse(text, "<text>");
        proof.map(Self).or_raise()
    }

    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        let text = gadgetry::read_text(&path, &InputLimits::default()).or_raise()?;
        let proof = gadgetry::Proof::parse(&text, &path.to_string_lossy());
        proof.map(Self).or_raise()
    }

    fn needs_formula(&self) -> bool {
        self.0.needs_formula()
    }

    fn text(&self) -> PyResult<String> {
        text_of(|out| self.0.write_to(out))
    }
}

/// What Python holds, and hands back as an input.
#[derive(FromPyObject, IntoPyObject)]
pub enum Handle {
    Formula(Py<Formula>),
    Game(Py<Game>),
}

impl Handle {
    pub fn of_formula(py: Python, formula: gadgetry::Formula) -> PyResult<Self> {
        Py::new(py, Formula(formula)).map(Self::Formula)
    }

    pub fn of_game(py: Python, game: gadgetry::Game) -> PyResult<Self> {
        Py::new(py, Game(game)).map(Self::Game)
    }

    pub fn input(&self) -> Input {
        match self {
            Self::Formula(formula) => formula.get().0.clone().into(),
            Self::Game(game) => game.get().0.clone().into(),
        }
    }
}

/// Reads the text, or else the file.
fn read(py: Python, text: Option<&str>, path: &Path, reading: Reading) -> PyResult<Input> {
    let settings = reading.settings()?;
    let input = py.detach(|| match text {
        Some(text) => Input::parse(text, &path.to_string_lossy(), &settings),
        None => Input::read(path, &settings),
    });
    let input = input.or_raise()?;
    for warning in input.warnings() {
        warn(py, warning)?;
    }
    Ok(input)
}

#[pyfunction]
pub fn read_formula(
    py: Python,
    text: Option<&str>,
    path: PathBuf,
    reading: Reading,
) -> PyResult<Formula> {
    let input = read(py, text, &path, reading)?;
    input.into_formula().map(Formula).or_raise()
}

#[pyfunction]
pub fn read_game(
    py: Python,
    text: Option<&str>,
    path: PathBuf,
    reading: Reading,
) -> PyResult<Game> {
    let input = read(py, text, &path, reading)?;
    input.into_game().map(Game).or_raise()
}
