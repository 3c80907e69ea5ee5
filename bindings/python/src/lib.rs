//! The native half of the Python package. It takes and returns plain values and opaque handles, and the
//! Python half, in `../python`, gives them names, types and documentation.

mod audit;
mod errors;
mod formula;
mod game;
mod jobs;
mod rules;
mod running;
mod settings;
mod suite;
mod tangled;
mod teach;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        audit::{Evidence, audit},
        formula::{Formula, Gadgets},
        game::{Game, Proof, read_formula, read_game},
        jobs::{check, compile, evaluate, find_proof, solve, verify},
        rules::solve_own,
        suite::generate,
        tangled::{score_tangled, solve_tangled},
        teach::{draw, explain, write_text},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>, launcher: Vec<String>) -> u8 {
        py.detach(|| gadgetry::run_command(&words, &launcher))
    }
}
