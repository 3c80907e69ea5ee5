//! Shows how a region fails to play like an ideal game. It only explains, and no verdict depends on it.

use super::{BLUE, Game, Ideal, Order, RED, Region, at_most};
use crate::base::budget::{Meter, Stop};
use crate::game::Player;

/// A line of play in the region, by the places of its cells, in which `gainer` does better than the ideal allows.
pub(crate) struct Breach {
    pub gainer: Player,
    pub line: Vec<(Player, usize)>,
}

/// The move that turns one pair of games into the next, if it is made in the region.
fn real_move(before: Game, after: Game) -> Option<(Player, usize)> {
    let (Game::Position { free, .. }, Game::Position { blue, free: left }) = (before, after) else {
        return None;
    };
    let cell = free ^ left;
    (cell != 0).then(|| {
        (
            Player::winner(blue & cell != 0),
            cell.trailing_zeros() as usize,
        )
    })
}

impl Order<'_> {
    /// The pairs on which the comparison of `g` with `h` rests.
    fn followers(&self, [g, h]: [Game; 2], strong: bool) -> Vec<[Game; 2]> {
        let (mover_in_g, mover_in_h) = if strong { (BLUE, RED) } else { (RED, BLUE) };
        let moved_in_g = self.options(g, mover_in_g).into_iter().map(|g| [g, h]);
        let moved_in_h = self.options(h, mover_in_h).into_iter().map(|h| [g, h]);
        let unmoved = (strong && (self.is_atom(g) || self.is_atom(h))).then_some([g, h]);
        moved_in_g.chain(moved_in_h).chain(unmoved).collect()
    }

    /// Follows a failed comparison down, by a move that breaks it and the answer that holds out longest.
    fn failing_line(&mut self, pair: [Game; 2], strong: bool) -> Result<Vec<[Game; 2]>, Stop> {
        let ([g_worst, _], [_, h_best]) = (self.range(pair[0]), self.range(pair[1]));
        let mut rest = Vec::new();
        if at_most(g_worst, h_best) {
            for [g, h] in self.followers(pair, strong) {
                if self.precedes(g, h, !strong)? {
                    continue;
                }
                self.meter.work(super::STEPS_FOR_A_PAIR)?;
                let line = self.failing_line([g, h], !strong)?;
                // Three moves of both players show the flaw, and to find the very longest line is slow.
                let is_enough = strong || line.len() >= 6;
                rest = std::cmp::max_by_key(line, rest, Vec::len);
                if is_enough {
                    break;
                }
            }
        }
        rest.insert(0, pair);
        Ok(rest)
    }
}

/// `None` if the empty region equals the ideal game.
pub(crate) fn find(
    region: &Region,
    ideal: &Ideal,
    meter: &mut Meter,
) -> Result<Option<Breach>, Stop> {
    let (mut order, real, ideal) = Order::new(region, ideal, meter)?;
    for (side, pair) in [[real, ideal], [ideal, real]].into_iter().enumerate() {
        if !order.precedes(pair[0], pair[1], true)? {
            let pairs = order.failing_line(pair, true)?;
            let steps = pairs.windows(2);
            return Ok(Some(Breach {
                gainer: Player::winner(side == 0),
                line: steps
                    .filter_map(|step| real_move(step[0][side], step[1][side]))
                    .collect(),
            }));
        }
    }
    Ok(None)
}
