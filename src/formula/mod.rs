//! Quantified Boolean formulas: circuits as users write them, and the prenex CNF that is compiled.

mod circuit;
mod cnf;
pub(crate) mod evaluate;
pub(crate) mod files;
mod literal;
pub(crate) mod normal_form;
mod prenex;
mod tseitin;

pub(crate) use circuit::{Circuit, Node, Op, Wire};
pub(crate) use cnf::{Clauses, Cnf};
pub(crate) use literal::{Lit, Quantifier, Var};
pub(crate) use prenex::{Place, Prenex};

use crate::base::error::Result;

/// A quantified Boolean formula, in the form it was written and in prenex CNF.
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

    /// How many of the first variables are the user's own, rather than gates.
    pub(crate) fn num_user_variables(&self) -> usize {
        self.source
            .as_ref()
            .map_or(self.cnf.num_variables(), |source| source.first_gate)
    }
}
