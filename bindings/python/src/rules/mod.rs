//! Games whose rules are written in Python.

mod object;
mod position;

use std::time::Instant;

use gadgetry::rules::Solver;
use gadgetry::{ErrorKind, Player};
pub use position::Position;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::jobs::{Solution, Wanted};
use crate::running::Incidents;
use crate::settings::Limits;

/// Fills in as much of the solution as the limits allow.
fn search(
    py: Python,
    solver: &mut Solver<Position>,
    start: &Position,
    wanted: &Wanted,
    found: &mut Solution,
) -> gadgetry::Result<()> {
    let winner = solver.winner(start);
    found.answer = winner.clone().ok().map(Player::is_first);
    if wanted.moves {
        let judged = solver.judge_moves(start)?.into_iter();
        found.moves = judged.map(|(made, wins)| (made.name(py), wins)).collect();
    }
    winner?;
    if wanted.line {
        let line = solver.best_line(start)?;
        found.line = Some(line.iter().map(|made| made.name(py)).collect());
    }
    Ok(())
}

/// This search keeps the interpreter's lock, since it spends its time in the user's code.
#[pyfunction]
pub fn solve_own(start: &Bound<PyAny>, wanted: Wanted, limits: Limits) -> PyResult<Solution> {
    let (begun, mut limits) = (Instant::now(), limits.search()?);
    let incidents = Incidents::watch(&mut limits);
    let (mut solver, mut found) = (Solver::new(&limits), Solution::default());
    let position = Position::start(start, &incidents);
    let searched = search(start.py(), &mut solver, &position, &wanted, &mut found);
    incidents.raise_fatal()?;
    if let Err(error) = searched {
        let ErrorKind::Stopped(stop) = error.kind() else {
            return Err(incidents
                .raised_behind(&error)
                .unwrap_or_else(|| exception(error)));
        };
        found.stopped = Some(stop.to_string());
    }
    found.nodes = solver.nodes();
    found.seconds = begun.elapsed().as_secs_f64();
    Ok(found)
}
