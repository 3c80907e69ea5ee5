//! What each player can force among a few vertices, found by trying every line of play.

use std::collections::BTreeSet;

/// Some of a region's vertices, a bit for each.
pub(super) type Mask = u32;

/// Bounds the lines of play in a region.
pub(super) const MOST_VERTICES: usize = 6;

/// Who has which vertices.
#[derive(Clone, Copy, Default)]
struct Claims {
    maker: Mask,
    breaker: Mask,
}

/// A game of its own, in which Maker moves first.
pub(super) struct Region<'a> {
    pub num_vertices: usize,
    pub sets: &'a BTreeSet<Mask>,
}

impl Region<'_> {
    /// A bound on the work of one question.
    pub fn cost(&self) -> usize {
        (1..=self.num_vertices).product::<usize>() * (1 + self.sets.len())
    }

    /// Whether Maker can fill a set, or else be to move again with all of `gate` and some of `wanted`.
    /// Each of her moves must be a threat, which wins if Breaker answers outside the region.
    pub fn maker_forces(&self, gate: Mask, wanted: Mask) -> bool {
        let has_passed = |claims: Claims| claims.maker & gate == gate && claims.maker & wanted != 0;
        self.forces(Claims::default(), &has_passed)
    }

    /// Whether Breaker, by answering each move at once, can block every set, and also have some of
    /// `wanted` whenever Maker is to move and has `gate`. He is asked for no vertex if `wanted` is 0.
    pub fn breaker_holds(&self, gate: Mask, wanted: Mask) -> bool {
        let has_slipped_past = |claims: Claims| {
            wanted != 0 && claims.maker & gate == gate && claims.breaker & wanted == 0
        };
        !self.reaches(Claims::default(), &has_slipped_past)
    }

    fn is_won(&self, claims: Claims) -> bool {
        self.sets.iter().any(|&set| claims.maker & set == set)
    }

    fn free(&self, claims: Claims) -> impl Iterator<Item = Mask> {
        let all = (0..self.num_vertices).map(|place| 1 << place);
        all.filter(move |vertex| (claims.maker | claims.breaker) & vertex == 0)
    }

    fn after_maker(&self, claims: Claims) -> impl Iterator<Item = Claims> {
        self.free(claims).map(move |vertex| Claims {
            maker: claims.maker | vertex,
            ..claims
        })
    }

    /// Breaker passes if the region is full.
    fn after_breaker(&self, claims: Claims) -> impl Iterator<Item = Claims> {
        let pass = self.free(claims).next().is_none().then_some(0);
        self.free(claims).chain(pass).map(move |vertex| Claims {
            breaker: claims.breaker | vertex,
            ..claims
        })
    }

    /// Whether Maker, who is to move, can fill a set or reach `aim` if both players stay in the region.
    fn reaches(&self, claims: Claims, aim: &dyn Fn(Claims) -> bool) -> bool {
        let works = |moved| {
            self.after_breaker(moved)
                .all(|next| self.reaches(next, aim))
        };
        self.is_won(claims) || aim(claims) || self.after_maker(claims).any(works)
    }

    /// As [`Self::reaches`], by threats alone.
    fn forces(&self, claims: Claims, aim: &dyn Fn(Claims) -> bool) -> bool {
        let works = |moved| {
            let is_threat = self.reaches(moved, &|_| false);
            is_threat && self.after_breaker(moved).all(|next| self.forces(next, aim))
        };
        self.is_won(claims) || aim(claims) || self.after_maker(claims).any(works)
    }
}
