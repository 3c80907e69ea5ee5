//! Bit sets whose width can be fixed at compile time, so that small ones live in registers.
//!
//! The operators `|`, `&`, `^` and `-` are union, intersection, symmetric difference and
//! difference. Two sets that are combined or compared must have the same width.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// The storage of a set: an array if its width is fixed, and otherwise a vector.
pub(crate) trait Words:
    Clone + Eq + std::hash::Hash + AsRef<[u64]> + AsMut<[u64]> + Send + Sync
{
    fn zeroed(words: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Vec<u64> {
    fn zeroed(words: usize) -> Self {
        vec![0; words]
    }
}

/// A set of small numbers, with one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set<W>(W);

/// The positions of the bits that are set, in increasing order.
pub(crate) fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u32> {
    let mut words = words.enumerate();
    let mut index = 0;
    let mut word = 0;
    std::iter::from_fn(move || {
        while word == 0 {
            (index, word) = words.next()?;
        }
        let member = index as u32 * 64 + word.trailing_zeros();
        word &= word - 1;
        Some(member)
    })
}

/// Looks at every word, since a loop with no early exit can be vectorised.
#[inline]
fn all_zero(words: impl Iterator<Item = u64>) -> bool {
    words.fold(0, |any, word| any | word) == 0
}

impl<W: Words> Set<W> {
    /// An empty set with room for members below `limit`.
    pub fn new(limit: usize) -> Self {
        Self(W::zeroed(limit.div_ceil(64)))
    }

    pub fn of(limit: usize, members: impl IntoIterator<Item = u32>) -> Self {
        members.into_iter().fold(Self::new(limit), Self::with)
    }

    pub fn words(&self) -> &[u64] {
        self.0.as_ref()
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_mut()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.words())
    }

    pub fn has(&self, member: u32) -> bool {
        self.words()[member as usize / 64] >> (member % 64) & 1 == 1
    }

    pub fn insert(&mut self, member: u32) {
        self.0.as_mut()[member as usize / 64] |= 1 << (member % 64);
    }

    pub fn remove(&mut self, member: u32) {
        self.0.as_mut()[member as usize / 64] &= !(1 << (member % 64));
    }

    /// Removes the member, and says whether it was there.
    pub fn take(&mut self, member: u32) -> bool {
        let had = self.has(member);
        if had {
            self.remove(member);
        }
        had
    }

    pub fn with(mut self, member: u32) -> Self {
        self.insert(member);
        self
    }

    pub fn without(mut self, member: u32) -> Self {
        self.remove(member);
        self
    }

    pub fn clear(&mut self) {
        self.0.as_mut().fill(0);
    }

    /// Unlike `clone`, never allocates.
    pub fn copy_from(&mut self, other: &Self) {
        self.0.as_mut().copy_from_slice(other.words());
    }

    pub fn is_empty(&self) -> bool {
        all_zero(self.words().iter().copied())
    }

    /// Whether it has two members or more. This is quicker than counting.
    pub fn has_several(&self) -> bool {
        let mut has_one = false;
        self.words().iter().any(|&word| {
            word != 0 && (word & (word - 1) != 0 || std::mem::replace(&mut has_one, true))
        })
    }

    pub fn len(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        members(self.words().iter().copied())
    }

    fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> impl Iterator<Item = u64> {
        self.words()
            .iter()
            .zip(other.words())
            .map(move |(&a, &b)| combine(a, b))
    }

    /// Whether the two sets have a member in common.
    pub fn meets(&self, other: &Self) -> bool {
        !all_zero(self.zip(other, |a, b| a & b))
    }

    /// Whether this set is a subset of `other`.
    pub fn is_within(&self, other: &Self) -> bool {
        all_zero(self.zip(other, |a, b| a & !b))
    }

    /// The members that `other` has too.
    pub fn inside(&self, other: &Self) -> impl Iterator<Item = u32> {
        members(self.zip(other, |a, b| a & b))
    }

    /// The members that `other` lacks.
    pub fn outside(&self, other: &Self) -> impl Iterator<Item = u32> {
        members(self.zip(other, |a, b| a & !b))
    }
}

impl<const N: usize> Set<[u64; N]> {
    pub fn empty() -> Self {
        Self([0; N])
    }

    pub fn full() -> Self {
        Self([u64::MAX; N])
    }

    /// The members, without a borrow of the set.
    pub fn each(self) -> impl Iterator<Item = u32> {
        members(self.0.into_iter())
    }
}

impl<const N: usize> FromIterator<u32> for Set<[u64; N]> {
    fn from_iter<I: IntoIterator<Item = u32>>(members: I) -> Self {
        Self::of(64 * N, members)
    }
}

/// Defines an operator word by word. Sets of fixed width may also be passed by value.
macro_rules! operator {
    ($Op:ident $op:ident, $OpAssign:ident $op_assign:ident, $combine:expr) => {
        impl<W: Words> $OpAssign<&Set<W>> for Set<W> {
            #[inline]
            fn $op_assign(&mut self, other: &Self) {
                self.0
                    .as_mut()
                    .iter_mut()
                    .zip(other.words())
                    .for_each(|(a, &b)| *a = $combine(*a, b));
            }
        }

        impl<W: Words> $Op<&Set<W>> for Set<W> {
            type Output = Self;

            #[inline]
            fn $op(mut self, other: &Self) -> Self {
                self.$op_assign(other);
                self
            }
        }

        impl<const N: usize> $OpAssign for Set<[u64; N]> {
            #[inline]
            fn $op_assign(&mut self, other: Self) {
                self.$op_assign(&other);
            }
        }

        impl<const N: usize> $Op for Set<[u64; N]> {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                self.$op(&other)
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a: u64, b: u64| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a: u64, b: u64| a & b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a: u64, b: u64| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);
