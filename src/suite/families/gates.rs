//! Writes a circuit as clauses. Each gate is an existential variable that its inputs determine.

use std::ops::Not;

use crate::formula::{Clauses, Cnf, Lit, Quantifier, Var};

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
    clauses: Clauses,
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
        self.clauses.push(open);
    }

    /// `sum` ⊕ (`left` ∧ `right`).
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

    fn choose(&mut self, condition: Bit, then: Bit, otherwise: Bit) -> Bit {
        match (condition, then, otherwise) {
            (ONE, chosen, _) | (ZERO, _, chosen) => chosen,
            (_, ZERO, _) => self.and(!condition, otherwise),
            (_, _, ZERO) => self.and(condition, then),
            _ => {
                let result = self.variable(Quantifier::Exists);
                for (unless, chosen) in [(!condition, then), (condition, otherwise)] {
                    self.require_any(&[unless, !chosen, result]);
                    self.require_any(&[unless, chosen, !result]);
                }
                result
            }
        }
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

    /// Wires that are all false exactly when the odd `divisor`, times some number that has the
    /// remaining digits, is `dividend`. Digits come lowest first.
    ///
    /// This is long multiplication. Each digit of the quotient is the one that makes the next digit
    /// of the product right, so that only the product's highest digits can be wrong.
    pub fn division_faults(&mut self, dividend: &[bool], divisor: &[Bit]) -> Vec<Bit> {
        assert_eq!(divisor[0], ONE);
        let (low, high) = dividend.split_at(dividend.len() - divisor.len());
        // The product so far, without the digits that are already right.
        let mut sum = vec![ZERO; divisor.len()];
        for &wanted in low {
            let digit = sum[0].negated_if(wanted);
            let mut carry = if wanted { ZERO } else { digit };
            for place in 1..divisor.len() {
                let half_sum = self.add_product(sum[place], digit, divisor[place]);
                sum[place - 1] = self.xor(half_sum, carry);
                carry = self.choose(half_sum, carry, sum[place]);
            }
            sum[divisor.len() - 1] = carry;
        }
        let differs = |(digit, &wanted): (Bit, &bool)| digit.negated_if(wanted);
        sum.into_iter().zip(high).map(differs).collect()
    }

    pub fn finish(self) -> Cnf {
        let clauses = self.clauses.iter().map(|clause| clause.iter().copied());
        Cnf::new(self.prefix, clauses)
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    /// Tries the gate on all constants and literals of three variables, so that all folding is met.
    fn assert_gate(gate: fn(&mut Gates, Bit, Bit, Bit) -> Bit, rule: fn([bool; 3]) -> bool) {
        let lits = iproduct!(0..3, [true, false]).map(|(var, sign)| Var::new(var).is(sign));
        let wires = Vec::from_iter(lits.map(Bit::Open).chain([ZERO, ONE]));
        for (&first, &second, &third) in iproduct!(&wires, &wires, &wires) {
            let mut gates = Gates::default();
            gates.prefix.extend([Quantifier::Forall; 3]);
            let result = gate(&mut gates, first, second, third);
            let cnf = gates.finish();
            let mut models = 0;
            for bits in 0..1 << cnf.num_variables() {
                let values = [0, 1, 2, 3].map(|var| bits >> var & 1 == 1);
                let value = |bit| match bit {
                    Bit::Fixed(value) => value,
                    Bit::Open(lit) => lit.holds(&values),
                };
                if cnf.first_false_clause(&values).is_none() {
                    assert_eq!(value(result), rule([first, second, third].map(value)));
                    models += 1;
                }
            }
            assert_eq!(models, 8);
        }
    }

    #[test]
    fn a_gate_has_one_value_and_it_is_right() {
        assert_gate(Gates::add_product, |[sum, left, right]| {
            sum ^ (left & right)
        });
        assert_gate(
            Gates::choose,
            |[condition, then, otherwise]| {
                if condition { then } else { otherwise }
            },
        );
    }

    #[test]
    fn the_division_is_that_of_numbers() {
        for (dividend, divisor) in iproduct!(0..512, (1..16).step_by(2)) {
            let digits = Vec::from_iter((0..9).map(|place| dividend >> place & 1 == 1));
            let wires = [0, 1, 2, 3].map(|place| Bit::Fixed(divisor >> place & 1 == 1));
            let faults = Gates::default().division_faults(&digits, &wires);
            let divides = dividend % divisor == 0 && dividend / divisor < 32;
            assert_eq!(faults == [ZERO; 4], divides, "{dividend} by {divisor}");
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
