//! Quantified Boolean formulas: circuits as users write them, and the prenex CNF that is compiled.

mod circuit;
mod cnf;
pub(crate) mod evaluate;
pub(crate) mod files;
mod literal;
pub(crate) mod normal_form;
mod prenex;
mod tseitin;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

pub(crate) use circuit::{Circuit, Node, Op, Wire};
pub(crate) use cnf::{Clauses, Cnf};
use files::{qcir, qdimacs, readable};
use itertools::Itertools;
pub use literal::Quantifier;
pub(crate) use literal::{Lit, Var};
pub(crate) use prenex::{Place, Prenex};

use crate::base::error::{Error, Result, counted};
use crate::base::input::reader::is_garbled;
use crate::base::input::source::InputLimits;

/// A quantified Boolean formula, in the form it was written and in prenex CNF.
///
/// Parse one from text in any format, or build one with [`Formula::new`]. It prints as its prenex
/// CNF, in the readable syntax.
///
/// ```
/// use gadgetry::Formula;
/// use gadgetry::Quantifier::{Exists, Forall};
///
/// let formula = Formula::new(&[Forall, Exists], [[1, -2], [-1, 2]])?.with_names(["x", "y"])?;
/// assert_eq!(formula.to_string(), "∀x ∃y: (x ∨ ¬y) ∧ (¬x ∨ y)");
/// # Ok::<(), gadgetry::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    pub(crate) cnf: Cnf,
    /// `None` for a formula that was read as CNF.
    pub(crate) source: Option<Source>,
    /// The two counts of a QDIMACS header, which a result line repeats.
    pub(crate) header: Option<[u64; 2]>,
}

/// The circuit that a CNF was made from, with hints for checking that step.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub circuit: Circuit,
    /// The node of the circuit that each variable of the CNF stands for.
    pub origins: Vec<Wire>,
    /// The same for the matrix of [`Self::prenex`].
    pub wires: Vec<Wire>,
    /// The variables from here on stand for gates.
    pub first_gate: usize,
    /// The clauses from here on define the gates.
    pub first_definition: usize,
}

impl Source {
    /// The step between the circuit and the CNF. Only a check needs it, so it is not kept.
    pub fn prenex(&self) -> Prenex {
        prenex::prenex(&self.circuit, usize::MAX).expect("there is no limit to pass")
    }
}

impl Formula {
    /// A formula in prenex CNF.
    ///
    /// The variables are numbered from 1 in the order of the prefix, outermost first. As in DIMACS,
    /// a literal is a variable's number or its negative, but no 0 ends a clause. A literal that a
    /// clause repeats counts once. Fails if a literal names no variable of the prefix.
    pub fn new(
        prefix: &[Quantifier],
        clauses: impl IntoIterator<Item = impl AsRef<[i32]>>,
    ) -> Result<Self> {
        if prefix.len() > InputLimits::MOST_VERTICES {
            return Err(Error::past_limit("a formula has fewer than 2³¹ variables"));
        }
        let index = |literal: i32| (literal.unsigned_abs() as usize).wrapping_sub(1);
        let mut checked = Clauses::default();
        for clause in clauses {
            let clause = clause.as_ref();
            if let Some(stray) = clause
                .iter()
                .find(|&&literal| index(literal) >= prefix.len())
            {
                return Err(Error::new(format!(
                    "clause {} has the literal {stray}, but the prefix has {}, numbered from 1",
                    checked.len() + 1,
                    counted(prefix.len(), "variable")
                )));
            }
            checked.push(
                clause
                    .iter()
                    .map(|&literal| Var::new(index(literal)).is(literal > 0)),
            );
        }
        let clauses = checked.iter().map(|clause| clause.iter().copied());
        Ok(Self::from_cnf(Cnf::new(prefix.to_vec(), clauses)))
    }

    /// The prenex CNF with these names for its variables, in the order of the prefix.
    ///
    /// Fails unless each variable gets one name of its own, in printable text.
    pub fn with_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        if names.len() != self.num_variables() {
            let variables = counted(self.num_variables(), "variable");
            let names = counted(names.len(), "name");
            return Err(Error::new(format!("{names} for {variables}")));
        }
        let is_unfit =
            |name: &&String| name.is_empty() || name.contains(char::is_control) || is_garbled(name);
        if let Some(name) = names.iter().find(is_unfit) {
            return Err(Error::new(format!("`{name}` cannot name a variable")));
        }
        if let Some(name) = names.iter().duplicates().next() {
            return Err(Error::new(format!("`{name}` names two variables")));
        }
        Ok(Self::from_cnf(self.cnf.named(names)))
    }

    pub(crate) fn from_cnf(cnf: Cnf) -> Self {
        Self {
            cnf,
            source: None,
            header: None,
        }
    }

    /// Fails if renaming bound variables apart takes more than `most_nodes` nodes.
    pub(crate) fn from_circuit(circuit: Circuit, most_nodes: usize) -> Result<Self> {
        let prenex = prenex::prenex(&circuit, most_nodes)?;
        let (cnf, source) = tseitin::encode(circuit, &prenex);
        Ok(Self {
            cnf,
            header: None,
            source: Some(source),
        })
    }

    /// The number of variables of the prenex CNF.
    pub fn num_variables(&self) -> usize {
        self.cnf.num_variables()
    }

    /// The number of clauses of the prenex CNF.
    pub fn num_clauses(&self) -> usize {
        self.cnf.clauses().len()
    }

    /// The quantifier of each variable of the prenex CNF, outermost first.
    pub fn prefix(&self) -> &[Quantifier] {
        self.cnf.prefix()
    }

    /// The clauses of the prenex CNF, as [`Self::new`] takes them.
    ///
    /// A variable's number here is its place in the prefix, whatever number a file gave it.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = Vec<i32>> {
        let number = |lit: &Lit| {
            let number = lit.var().index() as i32 + 1;
            if lit.is_positive() { number } else { -number }
        };
        let clauses = self.cnf.clauses().iter();
        clauses.map(move |clause| clause.iter().map(number).collect())
    }

    /// The name of each variable, in the order of the prefix. In QDIMACS, a name is a number.
    pub fn names(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        self.cnf.variables().map(|(var, _)| self.cnf.name(var))
    }

    /// Whether it was written as a circuit, in QCIR or the readable syntax, and turned into CNF.
    ///
    /// Its prenex CNF may then end in further existential variables, which stand for gates.
    pub fn is_circuit(&self) -> bool {
        self.source.is_some()
    }

    /// Writes the prenex CNF as QDIMACS, with any names in comments.
    pub fn write_qdimacs(&self, mut out: impl Write) -> io::Result<()> {
        qdimacs::write(&self.cnf, &mut out)
    }

    /// Writes the prenex CNF as cleansed QCIR-G14.
    pub fn write_qcir(&self, mut out: impl Write) -> io::Result<()> {
        qcir::write(&self.cnf, &mut out)
    }

    /// Writes a result as QDIMACS solvers do: an `s cnf` line, and a `V` line for each value.
    ///
    /// `values` are those of the first variables, as an [`Evaluation`](crate::Evaluation) has them.
    pub fn write_qdimacs_result(
        &self,
        answer: Option<bool>,
        values: &[(String, bool)],
        mut out: impl Write,
    ) -> io::Result<()> {
        qdimacs::write_names(&self.cnf, &mut out)?;
        let counts = match self.header {
            Some([variables, clauses]) => format!("{variables} {clauses}"),
            None => qdimacs::counts(&self.cnf),
        };
        writeln!(out, "s cnf {} {counts}", answer.map_or(-1, i32::from))?;
        for ((var, _), &(_, value)) in self.cnf.variables().zip(values) {
            writeln!(out, "V {} 0", self.cnf.dimacs(var.is(value)))?;
        }
        Ok(())
    }

    /// How many of the first variables are the user's own, rather than gates.
    pub(crate) fn num_user_variables(&self) -> usize {
        self.source
            .as_ref()
            .map_or(self.cnf.num_variables(), |source| source.first_gate)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&readable::show(&self.cnf))
    }
}
