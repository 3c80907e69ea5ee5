//! Random primes of any length. Each is proved prime, since an answer rests on it.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::base::rng::Rng;

/// The most binary digits of a number that trial division decides.
const SHORT: u64 = 32;

/// A prime with this many binary digits, which is at least 2. A short one is a uniform odd prime.
pub(super) fn prime(digits: u64, rng: &mut Rng) -> BigUint {
    if digits <= SHORT {
        loop {
            let drawn = number(digits, rng) | BigUint::from(1u8);
            if u64::try_from(&drawn).is_ok_and(is_prime_by_trial) {
                return drawn;
            }
        }
    }
    loop {
        let factor = prime(digits.div_ceil(2) + 1, rng);
        let step = &factor * 2u8;
        // Few factors need so many tries, and none is then tried for ever.
        for _ in 0..4 * digits {
            let drawn = number(digits, rng).prev_multiple_of(&step) + 1u8;
            if drawn.bits() == digits && is_proved_prime(&drawn, &factor) {
                return drawn;
            }
        }
    }
}

/// A uniform number with exactly this many binary digits.
fn number(digits: u64, rng: &mut Rng) -> BigUint {
    let mut drawn = BigUint::ZERO;
    for place in 0..digits {
        drawn.set_bit(place, place == digits - 1 || rng.coin());
    }
    drawn
}

fn is_prime_by_trial(number: u64) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

/// Pocklington's test to the base 2, given a prime `factor`. It may miss a prime, but passes
/// nothing else.
///
/// If it passes, then modulo any prime p that divides the number, the order of 2 is a multiple of
/// the factor. So p is above the factor, and therefore above the number's square root.
fn is_proved_prime(number: &BigUint, factor: &BigUint) -> bool {
    let one = BigUint::from(1u8);
    let (cofactor, rest) = (number - 1u8).div_rem(factor);
    if rest != BigUint::ZERO || factor * factor <= *number {
        return false;
    }
    let power = BigUint::from(2u8).modpow(&cofactor, number);
    power.modpow(factor, number) == one && (power - 1u8).gcd(number) == one
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn trial_division_finds_the_known_number_of_primes() {
        let primes = (0..10_000).filter(|&number| is_prime_by_trial(number));
        assert_eq!(primes.count(), 1229);
    }

    #[test]
    fn the_proof_passes_only_primes() {
        let factors = (2..400).filter(|&factor| is_prime_by_trial(factor));
        let mut passed = 0;
        // Only the common divisor exposes 11,305 by 157, and only the small factor 341 by 5.
        for (factor, cofactor) in iproduct!(factors, 1..400) {
            let number = factor * cofactor + 1;
            if is_proved_prime(&number.into(), &factor.into()) {
                assert!(is_prime_by_trial(number), "{number} by {factor}");
                passed += 1;
            }
        }
        assert!(passed > 1000, "{passed}");
    }

    #[test]
    fn a_drawn_prime_is_prime_and_has_its_length() {
        for (digits, seed) in iproduct!(2..=SHORT + 8, 0..3) {
            let drawn = prime(digits, &mut Rng::new(seed));
            assert_eq!(drawn.bits(), digits);
            assert!(is_prime_by_trial(drawn.try_into().unwrap()));
        }
    }
}
