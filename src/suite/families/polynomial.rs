//! Polynomials over GF(2), as far as it takes to draw irreducible ones and multiply them.

use crate::base::rng::Rng;

/// The coefficients, lowest first, with no zero at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Polynomial(Vec<bool>);

fn add_to(sum: &mut [bool], term: &[bool]) {
    for (bit, other) in sum.iter_mut().zip(term) {
        *bit ^= other;
    }
}

impl Polynomial {
    fn new(mut coefficients: Vec<bool>) -> Self {
        while coefficients.pop_if(|bit| !*bit).is_some() {}
        Self(coefficients)
    }

    /// A uniform draw from the irreducible polynomials of this degree, which is at least 2.
    pub fn irreducible(degree: usize, rng: &mut Rng) -> Self {
        loop {
            let coefficient = |power| power == 0 || power == degree || rng.coin();
            let drawn = Self((0..=degree).map(coefficient).collect());
            if drawn.is_irreducible() {
                return drawn;
            }
        }
    }

    pub fn coefficients(&self) -> &[bool] {
        &self.0
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = vec![false; self.0.len() + other.0.len()];
        for power in (0..self.0.len()).filter(|&power| self.0[power]) {
            add_to(&mut product[power..], &other.0);
        }
        Self::new(product)
    }

    fn plus_x(&self) -> Self {
        let mut sum = self.0.clone();
        sum.resize(sum.len().max(2), false);
        sum[1] ^= true;
        Self::new(sum)
    }

    fn modulo(mut self, divisor: &Self) -> Self {
        while let Some(shift) = self.0.len().checked_sub(divisor.0.len()) {
            add_to(&mut self.0[shift..], &divisor.0);
            self = Self::new(self.0);
        }
        self
    }

    fn is_coprime_to(&self, other: Self) -> bool {
        let (mut common, mut rest) = (self.clone(), other);
        while !rest.0.is_empty() {
            let remainder = common.modulo(&rest);
            (common, rest) = (rest, remainder);
        }
        common.0 == [true]
    }

    /// Exact: x^(2^d) + x is the product of the irreducible polynomials whose degrees divide d, and a
    /// reducible polynomial has a factor of at most half its degree.
    fn is_irreducible(&self) -> bool {
        let degree = self.0.len() - 1;
        let mut power = Self(vec![false, true]);
        (1..=degree / 2).all(|_| {
            power = power.times(&power).modulo(self);
            self.is_coprime_to(power.plus_x())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_bits(bits: u32) -> Polynomial {
        Polynomial::new((0..32).map(|power| bits >> power & 1 == 1).collect())
    }

    #[test]
    fn the_irreducible_polynomials_are_those_that_no_product_gives() {
        let mut counts = Vec::new();
        for degree in 2..=10 {
            let mut products = std::collections::HashSet::new();
            for low in 1..=degree / 2 {
                let high = degree - low;
                for (left, right) in itertools::iproduct!(1 << low..2 << low, 1 << high..2 << high)
                {
                    products.insert(of_bits(left).times(&of_bits(right)).0);
                }
            }
            for polynomial in (1 << degree..2 << degree).map(of_bits) {
                let is_product = products.contains(&polynomial.0);
                assert_eq!(polynomial.is_irreducible(), !is_product, "{polynomial:?}");
            }
            counts.push((1 << degree) - products.len());
        }
        // Gauss's formula gives these.
        assert_eq!(counts, [1, 2, 3, 6, 9, 18, 30, 56, 99]);
    }
}
