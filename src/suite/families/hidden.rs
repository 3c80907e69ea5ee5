//! Formulas whose answer is a parity of two secrets, one for each player to find.
//!
//! A puzzle is a product of two primes, with d and d + 1 binary digits. It has exactly one divisor
//! with d digits: the secret. The existential player must name the secret of one puzzle. The
//! universal player then wins only by naming the secret of another, and only if some bits of the two
//! secrets have the wrong sum. That sum is all that the answer affects.
//!
//! Each answer costs a solver one search that ends at a secret and one that rules out all other
//! candidates, which is why they take about the same time.

use num_bigint::BigUint;

use super::gates::{Bit, Gates, ONE};
use super::primes::prime;
use crate::base::rng::Rng;
use crate::formula::{Cnf, Quantifier};

/// How many of a candidate's highest bits are bounded, to give sizes between the powers of two.
const BOUNDED_BITS: usize = 5;
const STEPS_PER_BIT: usize = 1 << (BOUNDED_BITS - 1);

/// The numbers that a player may name. Their first and last binary digits are 1.
#[derive(Clone, Copy)]
struct Candidates {
    /// The number of the other digits.
    bits: usize,
    /// The largest number that the highest of those may spell.
    most: usize,
}

impl Candidates {
    /// The existential player's and the universal player's.
    ///
    /// The latter are about 2^(3 + 1.25 √size), so that the formula grows in proportion to the size.
    /// The former are twice as many, since clause learning rules them out faster.
    fn of_size(size: usize) -> [Self; 2] {
        let steps = 3 * STEPS_PER_BIT + (400 * size as u64).isqrt() as usize;
        let bits = steps.div_ceil(STEPS_PER_BIT);
        let most = (1 << BOUNDED_BITS) - 1 - (bits * STEPS_PER_BIT - steps);
        [bits + 1, bits].map(|bits| Self { bits, most })
    }

    fn digits(self) -> u64 {
        self.bits as u64 + 2
    }

    /// Every bound admits the lower half of the numbers, and so some primes.
    fn draw_prime(self, rng: &mut Rng) -> BigUint {
        let first_too_high = BigUint::from((1 << BOUNDED_BITS) + self.most + 1);
        let end = first_too_high << (self.bits + 1 - BOUNDED_BITS);
        loop {
            let drawn = prime(self.digits(), rng);
            if drawn < end {
                return drawn;
            }
        }
    }
}

struct Puzzle {
    candidates: Candidates,
    product: BigUint,
    /// The half of a candidate's bits that count towards the answer.
    counted: Vec<usize>,
}

impl Puzzle {
    /// A puzzle, and the sum of its secret's counted bits.
    fn draw(candidates: Candidates, rng: &mut Rng) -> (Self, bool) {
        let bits = candidates.bits;
        let secret = candidates.draw_prime(rng);
        let product = &secret * prime(candidates.digits() + 1, rng);
        let mut counted = Vec::from_iter(0..bits);
        rng.shuffle(&mut counted);
        counted.truncate(bits.div_ceil(2));
        let add = |sum, &bit: &usize| sum ^ secret.bit(bit as u64 + 1);
        let sum = counted.iter().fold(false, add);
        let puzzle = Self {
            candidates,
            product,
            counted,
        };
        (puzzle, sum)
    }

    fn guess(&self, player: Quantifier, gates: &mut Gates) -> Vec<Bit> {
        Vec::from_iter((0..self.candidates.bits).map(|_| gates.variable(player)))
    }

    /// Wires that are all false exactly when the guess is the secret.
    fn faults(&self, guess: &[Bit], gates: &mut Gates) -> Vec<Bit> {
        let divisor = [&[ONE], guess, &[ONE]].concat();
        let places = 0..2 * self.candidates.digits() + 1;
        let product = Vec::from_iter(places.map(|place| self.product.bit(place)));
        let mut faults = gates.division_faults(&product, &divisor);
        let highest = &guess[guess.len() - BOUNDED_BITS..];
        faults.push(!gates.is_at_most(highest, self.candidates.most));
        faults
    }

    fn add_counted(&self, start: Bit, guess: &[Bit], gates: &mut Gates) -> Bit {
        let add = |sum, &bit: &usize| gates.xor(sum, guess[bit]);
        self.counted.iter().fold(start, add)
    }
}

/// True exactly when `offset` and the counted bits of the two secrets sum to 1.
fn formula([first, second]: [&Puzzle; 2], offset: bool) -> Cnf {
    let mut circuit = Gates::default();
    let gates = &mut circuit;
    let key = gates.variable(Quantifier::Exists);
    let guess = first.guess(Quantifier::Exists, gates);
    for fault in first.faults(&guess, gates) {
        gates.require_any(&[!fault]);
    }
    let sum = first.add_counted(Bit::Fixed(offset), &guess, gates);

    let mut reply = second.guess(Quantifier::Forall, gates);
    // The key spoils any reply that was fixed beforehand, so the order of the blocks matters.
    reply[0] = gates.xor(reply[0], key);
    let mut escapes = second.faults(&reply, gates);
    escapes.push(second.add_counted(sum, &reply, gates));
    gates.require_any(&escapes);
    circuit.finish()
}

/// A bound on the literals for each unit of size. A step of a long multiplication has at most 44.
pub(crate) fn hidden_literals_per_unit(size: usize) -> usize {
    let size = size.clamp(1, u32::MAX as usize);
    let steps = Candidates::of_size(size).map(|candidates| (candidates.digits() + 1).pow(2));
    (44 * steps.iter().sum::<u64>()).div_ceil(size as u64) as usize
}

pub(crate) fn hidden(size: usize, answer: bool, rng: &mut Rng) -> Cnf {
    // A stream for each answer, so that no instance has a twin.
    let rng = &mut Rng::keyed([rng.word(), rng.word(), rng.word(), u64::from(answer)]);
    let [(first, first_sum), (second, second_sum)] =
        Candidates::of_size(size).map(|candidates| Puzzle::draw(candidates, rng));
    formula([&first, &second], answer ^ first_sum ^ second_sum)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::formula::evaluate::{Evaluator, evaluate};
    use crate::formula::{Lit, Var};
    use crate::testing::meter;

    /// These formulas have too many variables to try every value.
    fn truth(cnf: &Cnf) -> bool {
        evaluate(cnf, Evaluator::Auto, &mut meter()).unwrap().truth
    }

    fn drawn(size: usize, answer: bool, seed: u64) -> Cnf {
        hidden(size, answer, &mut Rng::new(seed))
    }

    /// The same matrix under another prefix, which lists old blocks with their new quantifiers.
    fn requantified(cnf: &Cnf, blocks: [(usize, Quantifier); 3]) -> Cnf {
        let ranges = cnf.blocks().map(|(_, range)| range).collect_vec();
        let (mut prefix, mut places) = (Vec::new(), vec![0; cnf.num_variables()]);
        for (block, quantifier) in blocks {
            for var in ranges[block].clone() {
                places[var] = prefix.len();
                prefix.push(quantifier);
            }
        }
        let moved = |lit: &Lit| Var::new(places[lit.var().index()]).is(lit.is_positive());
        let clauses = cnf.clauses().iter();
        Cnf::new(prefix, clauses.map(|clause| clause.iter().map(moved)))
    }

    #[test]
    fn the_evaluator_agrees_with_the_construction() {
        for (size, answer, seed) in iproduct!([1, 2, 3, 8], [true, false], 0..3) {
            let found = truth(&drawn(size, answer, seed));
            assert_eq!(found, answer, "size {size}, seed {seed}");
        }
    }

    #[test]
    fn trying_every_guess_finds_one_secret_with_the_promised_sum() {
        for (size, seed) in iproduct!(1..=12, 0..3) {
            for candidates in Candidates::of_size(size) {
                let (puzzle, sum) = Puzzle::draw(candidates, &mut Rng::new(seed));
                let gates = &mut Gates::default();
                let mut sums = Vec::new();
                for number in 0..1 << candidates.bits {
                    let digit = |place| Bit::Fixed(number >> place & 1 == 1);
                    let guess = (0..candidates.bits).map(digit).collect_vec();
                    if !puzzle.faults(&guess, gates).contains(&ONE) {
                        sums.push(puzzle.add_counted(!ONE, &guess, gates));
                    }
                }
                assert_eq!(sums, [Bit::Fixed(sum)], "size {size}, seed {seed}");
            }
        }
    }

    #[test]
    fn any_other_prefix_gives_one_answer_for_both_forms() {
        use Quantifier::{Exists as E, Forall as A};
        let changes = [
            ([(0, A), (1, A), (2, E)], false),
            // This is the bare matrix.
            ([(0, E), (1, E), (2, E)], true),
            ([(0, E), (1, A), (2, A)], false),
            ([(1, A), (0, E), (2, E)], true),
            ([(0, E), (2, E), (1, A)], false),
        ];
        for (size, answer, seed) in iproduct!(1..=2, [true, false], 0..3) {
            let cnf = drawn(size, answer, seed);
            assert_eq!(cnf.blocks().map(|(kind, _)| kind).collect_vec(), [E, A, E]);
            for (blocks, expected) in changes {
                assert_eq!(truth(&requantified(&cnf, blocks)), expected, "{blocks:?}");
            }
        }
    }

    #[test]
    fn no_two_draws_are_the_same_or_twins() {
        let mut seen = HashSet::new();
        for (answer, seed) in iproduct!([true, false], 0..100) {
            // Twins would differ only in signs.
            let cnf = drawn(8, answer, seed);
            let literals = cnf.clauses().literals().iter();
            let unsigned = literals.map(|lit| lit.var().index()).collect_vec();
            assert!(seen.insert(unsigned), "seed {seed}");
        }
    }

    #[test]
    fn the_candidates_grow_in_small_steps() {
        let count = |size| {
            let [_, Candidates { bits, most }] = Candidates::of_size(size);
            ((most + 1) << (bits - BOUNDED_BITS)) as f64
        };
        for size in 30..100 {
            let growth = count(size + 1) / count(size);
            assert!(1.0 < growth && growth < 1.2, "{growth} at size {size}");
        }
    }

    #[test]
    fn the_formula_grows_in_proportion_to_the_size() {
        for size in [1, 2, 8, 100, 2000] {
            let literals = drawn(size, true, 0).clauses().literals().len();
            assert!(
                literals <= size * hidden_literals_per_unit(size),
                "size {size}"
            );
            assert!(literals >= size * 130, "size {size}");
        }
    }
}
