//! Four false families from proof complexity. The true form of each negates one literal, so the two
//! have the same size; each function says how the existential player then wins.

use crate::formula::Quantifier::{self, Exists, Forall};
use crate::formula::{Cnf, Lit, Var};

#[derive(Default)]
struct Draft {
    prefix: Vec<Quantifier>,
    clauses: Vec<Vec<Lit>>,
}

impl Draft {
    fn variable(&mut self, quantifier: Quantifier) -> Lit {
        self.prefix.push(quantifier);
        Var::new(self.prefix.len() - 1).is(true)
    }

    fn block(&mut self, quantifier: Quantifier, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.variable(quantifier)).collect()
    }

    fn add(&mut self, clause: impl Into<Vec<Lit>>) {
        self.clauses.push(clause.into());
    }

    fn finish(self) -> Cnf {
        Cnf::new(self.prefix, self.clauses)
    }
}

fn negated(literals: &[Lit]) -> Vec<Lit> {
    literals.iter().map(|&lit| !lit).collect()
}

/// True form: make every existential true.
pub(crate) fn kbkf(size: usize, answer: bool) -> Cnf {
    let mut draft = Draft::default();
    let rungs: Vec<[Lit; 3]> = (0..size)
        .map(|_| [Exists, Exists, Forall].map(|owner| draft.variable(owner)))
        .collect();
    let last = draft.block(Exists, size);
    draft.add([rungs[0][0].negated_if(!answer), !rungs[0][1]]);
    for (index, &[d, e, x]) in rungs.iter().enumerate() {
        let rest = negated(rungs.get(index + 1).map_or(&last, |next| &next[..2]));
        draft.add([&[d, x], &rest[..]].concat());
        draft.add([&[e, !x], &rest[..]].concat());
        draft.add([x, last[index]]);
        draft.add([!x, last[index]]);
    }
    draft.finish()
}

/// True form: choose bits of odd parity.
pub(crate) fn qparity(size: usize, answer: bool) -> Cnf {
    let mut draft = Draft::default();
    let (bits, z) = (draft.block(Exists, size), draft.variable(Forall));
    let mut parity = bits[0];
    for &bit in &bits[1..] {
        let sum = draft.variable(Exists);
        draft.add([!parity, !bit, !sum]);
        draft.add([parity, bit, !sum]);
        draft.add([!parity, bit, sum]);
        draft.add([parity, !bit, sum]);
        parity = sum;
    }
    draft.add([z, parity]);
    draft.add([!z, parity.negated_if(!answer)]);
    draft.finish()
}

/// True form: make the first x false, and only the first t true.
pub(crate) fn equality(size: usize, answer: bool) -> Cnf {
    let mut draft = Draft::default();
    let [x, u, t] = [Exists, Forall, Exists].map(|owner| draft.block(owner, size));
    for i in 0..size {
        draft.add([x[i].negated_if(answer && i == 0), u[i], !t[i]]);
        draft.add([!x[i], !u[i], !t[i]]);
    }
    draft.add(t);
    draft.finish()
}

/// True form: make every x and b true, and every a false.
pub(crate) fn completion(size: usize, answer: bool) -> Cnf {
    let mut draft = Draft::default();
    let (x, z) = (draft.block(Exists, size * size), draft.variable(Forall));
    let [a, mut b] = [(); 2].map(|()| draft.block(Exists, size));
    for (index, &entry) in x.iter().enumerate() {
        draft.add([entry, z, a[index / size]]);
        draft.add([!entry, !z, b[index % size]]);
    }
    b[0] = b[0].negated_if(answer);
    draft.add(negated(&a));
    draft.add(negated(&b));
    draft.finish()
}
