//! Pictures and lessons.

use std::path::PathBuf;

use gadgetry::output::write_file;
use gadgetry::teach::{self, DrawSettings, Subject};
use gadgetry::{InputLimits, Medium};
use pyo3::prelude::*;

use crate::errors::{OrRaise, text_of};
use crate::game::Handle;
use crate::running::aside;
use crate::settings::{Limits, Way, choice};

fn subject(shown: &Handle, to: &Way, style: &str) -> PyResult<Subject> {
    let subject = match shown {
        Handle::Game(game) => Subject::game(game.get().0.clone()),
        Handle::Formula(formula) => {
            let formula = formula.get().0.clone();
            Subject::formula(formula, to.reduction()?, &InputLimits::default()).or_raise()?
        }
    };
    subject.with_style(choice("style", style)?).or_raise()
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Drawing {
    to: Way,
    style: String,
    after: Vec<String>,
    moves: bool,
    strategy: bool,
    title: Option<String>,
}

#[derive(IntoPyObject)]
pub struct Picture {
    svg: String,
    tikz: String,
    tex: String,
    undecided_moves: usize,
}

#[pyfunction]
pub fn draw(py: Python, shown: Handle, asked: Drawing, limits: Limits) -> PyResult<Picture> {
    let subject = subject(&shown, &asked.to, &asked.style)?;
    let mut settings = DrawSettings::default();
    settings.after = asked.after;
    settings.moves = asked.moves;
    settings.strategy = asked.strategy;
    settings.title = asked.title;
    settings.limits = limits.search()?;
    let drawn = aside(py, &settings.limits, || teach::draw(&subject, &settings))?.or_raise()?;
    let as_text = |medium| text_of(|out| drawn.write_to(medium, out));
    Ok(Picture {
        svg: as_text(Medium::Svg)?,
        tikz: as_text(Medium::Tikz)?,
        tex: as_text(Medium::Tex)?,
        undecided_moves: drawn.undecided_moves(),
    })
}

/// The lesson as text and as a web page.
#[pyfunction]
pub fn explain(
    py: Python,
    formula: Handle,
    to: Way,
    style: &str,
    limits: Limits,
) -> PyResult<(String, String)> {
    let (subject, limits) = (subject(&formula, &to, style)?, limits.search()?);
    let job = || teach::explain(&subject, &limits).map(|lesson| (lesson.text(), lesson.html()));
    aside(py, &limits, job)?.or_raise()
}

/// The file appears whole or not at all.
#[pyfunction]
pub fn write_text(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    py.detach(|| write_file(&path, |out| out.write_all(text.as_bytes())))
        .or_raise()
}
