//! Handles for formulas and for gadget files.

use std::path::PathBuf;

use gadgetry::{InputLimits, Quantifier};
use pyo3::prelude::*;

use crate::errors::{OrRaise, text_of};

#[pyclass(frozen, module = "gadgetry._native")]
pub struct Formula(pub gadgetry::Formula);

#[pymethods]
impl Formula {
    #[staticmethod]
    fn build(
        is_existential: Vec<bool>,
        clauses: Vec<Vec<i32>>,
        names: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let quantifier = |is_existential| match is_existential {
            true => Quantifier::Exists,
            false => Quantifier::Forall,
        };
        let prefix: Vec<Quantifier> = is_existential.into_iter().map(quantifier).collect();
        let formula = gadgetry::Formula::new(&prefix, clauses).or_raise()?;
        match names {
            Some(names) => formula.with_names(names).map(Self).or_raise(),
            None => Ok(Self(formula)),
        }
    }

    fn prefix(&self) -> Vec<(&'static str, usize)> {
        let letter = |&quantifier| {
            if quantifier == Quantifier::Exists {
                "e"
            } else {
                "a"
            }
        };
        self.0.prefix().iter().map(letter).zip(1..).collect()
    }

    fn clauses(&self) -> Vec<Vec<i32>> {
        self.0.clauses().collect()
    }

    fn names(&self) -> Vec<String> {
        self.0.names().map(String::from).collect()
    }

    fn size(&self) -> (usize, usize) {
        (self.0.num_variables(), self.0.num_clauses())
    }

    fn readable(&self) -> String {
        self.0.to_string()
    }

    fn qdimacs(&self) -> PyResult<String> {
        text_of(|out| self.0.write_qdimacs(out))
    }

    fn qcir(&self) -> PyResult<String> {
        text_of(|out| self.0.write_qcir(out))
    }
}

#[pyclass(frozen, module = "gadgetry._native")]
pub struct Gadgets(pub gadgetry::Gadgets);

#[pymethods]
impl Gadgets {
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.parse().map(Self).or_raise()
    }

    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        gadgetry::Gadgets::read(path, &InputLimits::default())
            .map(Self)
            .or_raise()
    }

    fn target(&self) -> &'static str {
        self.0.target().name()
    }

    fn text(&self) -> &str {
        self.0.text()
    }
}
