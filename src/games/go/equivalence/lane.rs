//! Jumps along an empty stretch of a ladder, in which neither player has a choice.
//!
//! ```text
//!       .
//!       X .
//!     O 2 3 .
//!   . 1 4 .
//!     . .
//! ```
//!
//! O is the prey's tip, 1 and 2 are its liberties, and White can capture nothing. The numbered and dotted
//! points are empty. If Black plays 2, White plays 1 and has three liberties. So Black plays 1, and White's
//! only move is 2, which leaves X two liberties. That is the same shape, mirrored, so 3 and 4 follow.
//! Then the shape is back as it was, one point further along the diagonal.

use super::diagonal::{Run, SIDE_STEPS, Spot};
use super::rules::Head;
use super::world::{Held, World};

/// Where each of the lane's six diagonals begins, in steps forward and sideways from the prey's tip.
const MUST_BE_CLEAR: [[i64; 2]; 6] = [[1, 0], [0, 1], [1, 1], [2, 0], [-1, 1], [1, -2]];
/// The four moves of one round, which takes the tip one point along its diagonal.
const ROUND: [([i64; 2], Held); 4] = [
    ([0, 1], Held::Black),
    ([1, 0], Held::Prey),
    ([2, 0], Held::Black),
    ([1, 1], Held::Prey),
];
/// On each diagonal, a round needs at most this many points beyond its own.
const MARGIN: i64 = 2;

/// The prey's tip, and the steps from it to White's next move and to Black's, if they lie as in the picture.
fn plain_shape(world: &World, head: &Head) -> Option<[Spot; 3]> {
    let (&[one, other], []) = (&head.liberties[..], &head.captures[..]) else {
        return None;
    };
    let corners = [[one, other], [other, one]].into_iter().flat_map(|pair| {
        let [whites, blacks] = pair;
        SIDE_STEPS.map(|forward| [whites - forward, forward, blacks - whites + forward])
    });
    corners.into_iter().find(|&[tip, forward, sideways]| {
        SIDE_STEPS.contains(&sideways)
            && sideways != forward * -1
            && world.read(tip) == Ok(Held::Prey)
            && world.read(tip + forward - sideways) == Ok(Held::Black)
    })
}

/// Plays all the rounds that the clear points ahead allow, and returns how many those were.
pub(super) fn jump(world: &mut World, head: &mut Head) -> i64 {
    let Some([tip, forward, sideways]) = plain_shape(world, head) else {
        return 0;
    };
    let place = |[ahead, aside]: [i64; 2]| tip + forward * ahead + sideways * aside;
    let (heading, mut rounds) = (forward + sideways, i64::MAX);
    for first in MUST_BE_CLEAR {
        rounds = rounds.min(world.clear_points(place(first), heading) - MARGIN);
        if rounds < 1 {
            return 0;
        }
    }
    for (first, held) in ROUND {
        world.lay(Run::new(place(first), heading, rounds), held);
    }
    for liberty in &mut head.liberties {
        *liberty = *liberty + heading * rounds;
    }
    rounds
}
