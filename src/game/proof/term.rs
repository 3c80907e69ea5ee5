//! And-or expressions in a normal form: no constants inside, like operators merged, operands as sets.

use rustc_hash::FxHashMap;

use crate::formula::{Cnf, Lit};

/// Equal terms have equal truth tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    Constant(bool),
    Literal(Lit),
    Compound(u32),
}

/// An expression that may still take more operands.
pub(crate) enum Value {
    Closed(Term),
    Open { is_or: bool, operands: Vec<Term> },
}

impl Value {
    pub fn constant(truth: bool) -> Self {
        Self::Closed(Term::Constant(truth))
    }

    pub fn literal(lit: Lit) -> Self {
        Self::Closed(Term::Literal(lit))
    }

    pub fn is(&self, truth: bool) -> bool {
        matches!(self, Self::Closed(Term::Constant(constant)) if *constant == truth)
    }
}

/// Gives each distinct compound one number. Keys are compared in full.
#[derive(Default)]
pub(crate) struct Terms(FxHashMap<(bool, Vec<Term>), u32>);

impl Terms {
    /// The term for an expression that will take no more operands.
    pub fn close(&mut self, value: Value) -> Term {
        match value {
            Value::Closed(term) => term,
            Value::Open {
                is_or,
                mut operands,
            } => {
                operands.sort_unstable();
                operands.dedup();
                if let [only] = operands[..] {
                    return only;
                }
                let fresh = self.0.len() as u32;
                Term::Compound(*self.0.entry((is_or, operands)).or_insert(fresh))
            }
        }
    }

    /// `a` or `b` if `is_or`, and otherwise `a` and `b`.
    pub fn join(&mut self, is_or: bool, a: Value, b: Value) -> Value {
        if a.is(is_or) || b.is(!is_or) {
            return a;
        }
        if b.is(is_or) || a.is(!is_or) {
            return b;
        }
        let [mut longer, mut shorter] = [a, b].map(|value| match value {
            Value::Open {
                is_or: same,
                operands,
            } if same == is_or => operands,
            other => vec![self.close(other)],
        });
        if longer.len() < shorter.len() {
            std::mem::swap(&mut longer, &mut shorter);
        }
        longer.append(&mut shorter);
        Value::Open {
            is_or,
            operands: longer,
        }
    }

    /// The AND of the formula's clauses.
    pub fn matrix(&mut self, cnf: &Cnf) -> Term {
        let mut matrix = Value::constant(true);
        for clause in cnf.clauses().iter() {
            let clause = self.clause(clause);
            matrix = self.join(false, matrix, clause);
        }
        self.close(matrix)
    }

    fn clause(&mut self, literals: &[Lit]) -> Value {
        let mut clause = Value::constant(false);
        for &lit in literals {
            clause = self.join(true, clause, Value::literal(lit));
        }
        clause
    }
}
