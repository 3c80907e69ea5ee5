//! Drops the premises that a split does not need, so that its fact has fewer conditions.
//!
//! A split needs only that no cell belongs to all of its premises.

use std::sync::Arc;

use super::fact::Fact;
use crate::game::search::bits::{Set, Words};

/// The last premise emptied the intersection, so only earlier ones can be needless.
pub(super) fn drop_needless<W: Words>(premises: &mut Vec<Arc<Fact<W>>>) {
    if premises.len() > 8 {
        return drop_needless_of_many(premises);
    }
    let mut index = 0;
    while index + 1 < premises.len() {
        let (last, earlier) = premises.split_last().expect("there are two or more");
        let mut common = last.cells.clone();
        for (other, premise) in earlier.iter().enumerate() {
            if other != index {
                common &= &premise.cells;
            }
        }
        if common.is_empty() {
            premises.remove(index);
        } else {
            index += 1;
        }
    }
}

/// Keeps the same premises in linear time, at the price of a set for each.
#[cold]
fn drop_needless_of_many<W: Words>(premises: &mut Vec<Arc<Fact<W>>>) {
    // For each premise but the last, what all later ones share. The first premise's is on top.
    let mut later: Vec<Set<W>> = Vec::new();
    for premise in premises[1..].iter().rev() {
        let shared = match later.last() {
            Some(common) => common.clone() & &premise.cells,
            None => premise.cells.clone(),
        };
        later.push(shared);
    }
    // What the premises kept so far share.
    let mut kept: Option<Set<W>> = None;
    premises.retain(|premise| {
        let Some(later) = later.pop() else {
            return true;
        };
        let is_needed = match &kept {
            Some(kept) => kept.meets(&later),
            None => !later.is_empty(),
        };
        if is_needed {
            *kept.get_or_insert_with(|| premise.cells.clone()) &= &premise.cells;
        }
        is_needed
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;
    use crate::game::Player;

    #[test]
    fn both_ways_drop_the_same_premises() {
        let mut rng = Rng::new(1);
        for count in (2..=8).cycle().take(500) {
            let fact = |_| Fact::<[u64; 1]> {
                cells: Set::of(6, (0..6).filter(|_| rng.below(3) > 0)),
                ..Fact::blank(Player::RED, 6)
            };
            let mut plain: Vec<_> = (0..count).map(fact).map(Arc::new).collect();
            let mut linear = plain.clone();
            drop_needless(&mut plain);
            drop_needless_of_many(&mut linear);
            assert!(
                plain
                    .iter()
                    .map(|fact| fact.cells)
                    .eq(linear.iter().map(|fact| fact.cells))
            );
        }
    }
}
