//! Writes a circuit as clauses. Each gate is an existential variable that its inputs determine.

use std::ops::Not;

use crate::formula::{Cnf, Lit, Quantifier, Var};

/// A wire of the circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bit {
    Fixed(bool),
    Open(Lit),
}

pub(super) const ZERO: Bit = Bit::Fixed(false);
pub(super) const ONE: Bit = Bit::Fixed(true);

impl Bit {
    pub fn negated_if(self, negate: bool) -> Self {
        match self {
            Self::Fixed(value) => Self::Fixed(value != negate),
            Self::Open(lit) => Self::Open(lit.negated_if(negate)),
        }
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// A formula whose variables are quantified in the order in which they are made.
#[derive(Default)]
pub(super) struct Gates {
    prefix: Vec<Quantifier>,
    clauses: Vec<Vec<Lit>>,
}

impl Gates {
    pub fn variable(&mut self, quantifier: Quantifier) -> Bit {
        self.prefix.push(quantifier);
        Bit::Open(Var::new(self.prefix.len() - 1).is(true))
    }

    pub fn require_any(&mut self, bits: &[Bit]) {
        if bits.iter().any(|&bit| bit == ONE || bits.contains(&!bit)) {
            return;
        }
        let open = bits.iter().filter_map(|&bit| match bit {
            Bit::Open(lit) => Some(lit),
            Bit::Fixed(_) => None,
        });
        let mut clause = Vec::from_iter(open);
        clause.sort_unstable();
        clause.dedup();
        self.clauses.push(clause);
    }

    /// `sum` ⊕ (`left` ∧ `right`), which is the only kind of gate.
    pub fn add_product(&mut self, sum: Bit, left: Bit, right: Bit) -> Bit {
        match (sum, left, right) {
            _ if left == ZERO || right == ZERO || left == !right => sum,
            (_, ONE, ONE) => !sum,
            (Bit::Fixed(flip), term, ONE) | (Bit::Fixed(flip), ONE, term) => term.negated_if(flip),
            _ if left == right => self.xor(sum, left),
            _ => {
                let result = self.variable(Quantifier::Exists);
                for (old, new) in [(sum, result), (!sum, !result)] {
                    self.require_any(&[left, old, !new]);
                    self.require_any(&[right, old, !new]);
                    self.require_any(&[!left, !right, old, new]);
                }
                result
            }
        }
    }

    pub fn xor(&mut self, left: Bit, right: Bit) -> Bit {
        self.add_product(left, right, ONE)
    }

    pub fn and(&mut self, left: Bit, right: Bit) -> Bit {
        self.add_product(ZERO, left, right)
    }

    /// Whether the number with these digits, lowest first, is at most `most`, which has no more digits.
    pub fn is_at_most(&mut self, digits: &[Bit], most: usize) -> Bit {
        let mut so_far = ONE;
        for (place, &digit) in digits.iter().enumerate() {
            so_far = match most >> place & 1 {
                0 => self.and(!digit, so_far),
                _ => !self.and(digit, !so_far),
            };
        }
        so_far
    }

    /// Long division of polynomials over GF(2), lowest coefficient first. The divisor's last one is 1.
    pub fn remainder(&mut self, dividend: &[bool], divisor: &[Bit]) -> Vec<Bit> {
        let degree = divisor.len() - 1;
        let mut rest = Vec::from_iter(dividend.iter().map(|&bit| Bit::Fixed(bit)));
        while rest.len() > degree {
            let leading = rest.pop().expect("it is longer than the degree");
            let shift = rest.len() - degree;
            for (bit, &coefficient) in rest[shift..].iter_mut().zip(divisor) {
                *bit = self.add_product(*bit, leading, coefficient);
            }
        }
        rest
    }

    pub fn finish(self) -> Cnf {
        Cnf::new(self.prefix, self.clauses)
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn a_gate_has_one_value_and_it_is_right_whatever_is_folded() {
        let lits = iproduct!(0..3, [true, false]).map(|(var, sign)| Var::new(var).is(sign));
        let wires = Vec::from_iter(lits.map(Bit::Open).chain([ZERO, ONE]));
        for (&sum, &left, &right) in iproduct!(&wires, &wires, &wires) {
            let mut gates = Gates::default();
            gates.prefix.extend([Quantifier::Forall; 3]);
            let result = gates.add_product(sum, left, right);
            let cnf = gates.finish();
            let mut models = 0;
            for bits in 0..1 << cnf.num_variables() {
                let values = [0, 1, 2, 3].map(|var| bits >> var & 1 == 1);
                let value = |bit| match bit {
                    Bit::Fixed(value) => value,
                    Bit::Open(lit) => lit.holds(&values),
                };
                if cnf.first_false_clause(&values).is_none() {
                    assert_eq!(value(result), value(sum) ^ (value(left) & value(right)));
                    models += 1;
                }
            }
            assert_eq!(models, 8);
        }
    }

    #[test]
    fn the_comparison_is_that_of_numbers() {
        for (number, most) in iproduct!(0..32, 0..32) {
            let digits = [0, 1, 2, 3, 4].map(|place| Bit::Fixed(number >> place & 1 == 1));
            let said = Gates::default().is_at_most(&digits, most);
            assert_eq!(said, Bit::Fixed(number <= most));
        }
    }
}
