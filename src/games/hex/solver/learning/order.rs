//! Which move to try next.

use super::position::{Mover, Position};
use crate::base::rng::Rng;
use crate::game::Player;
use crate::game::search::bits::{Set, Words};
use crate::games::hex::solver::board::{Board, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Outward from one terminal. It suits long, narrow graphs.
    Outward,
    /// Where short paths between the terminals are thickest. It suits open boards.
    Central,
}

/// What a blue stone on a cell that touches one terminal would bring.
#[derive(Default)]
struct Outlook {
    /// Live cells that would newly touch that terminal.
    gained: i32,
    /// How many of those touch the other terminal, and one of them.
    threats: i32,
    threat: Cell,
}

pub(super) struct MoveChooser {
    order: Order,
    prefers_forcing: bool,
    /// Forcing moves that this thread tries late, so that threads do not all walk the same path.
    shunned: Vec<bool>,
    /// For `Central`: the weight of the walks that reach each cell from each side.
    walks: [Vec<f32>; 2],
}

impl MoveChooser {
    /// How many cells an outward choice looks at. Cells are numbered outward, so these are the nearest.
    const WINDOW: usize = 12;
    /// A helper shuns one cell in this many.
    const VARIETY: usize = 4;

    pub fn new(board: &Board, order: Order, prefers_forcing: bool, worker: usize) -> Self {
        let mut rng = Rng::new(worker as u64);
        let shunned = (0..board.len())
            .map(|_| worker > 0 && rng.below(Self::VARIETY) == 0)
            .collect();
        let walks = vec![
            0.0;
            if order == Order::Central {
                board.len()
            } else {
                0
            }
        ];
        Self {
            order,
            prefers_forcing,
            shunned,
            walks: [walks.clone(), walks],
        }
    }

    fn outlook<W: Words>(
        mover: &mut Mover,
        position: &Position<W>,
        cell: Cell,
        side: usize,
    ) -> Outlook {
        let mut outlook = Outlook::default();
        for &next in mover.spread(position, cell, side).1 {
            if position.live.has(next) && !position.rows[side].has(next) {
                outlook.gained += 1;
                if position.rows[1 - side].has(next) {
                    outlook.threats += 1;
                    outlook.threat = next;
                }
            }
        }
        outlook
    }

    fn weigh_walks<W: Words>(&mut self, mover: &mut Mover, position: &Position<W>) {
        const DECAY: f32 = 0.25;
        for (side, walks) in self.walks.iter_mut().enumerate() {
            walks.fill(0.0);
            let mut unseen = (position.live.clone() & &position.free) - &position.rows[side];
            let mut queue: Vec<Cell> = position.rows[side].inside(&position.live).collect();
            queue.iter().for_each(|&cell| walks[cell as usize] = 1.0);
            let (mut waiting, mut done) = (unseen.clone(), 0);
            while let Some(&cell) = queue.get(done).filter(|_| mover.work < Mover::PATIENCE) {
                done += 1;
                waiting.remove(cell);
                for &next in mover
                    .spread(position, cell, side)
                    .1
                    .iter()
                    .filter(|&&next| waiting.has(next))
                {
                    walks[next as usize] += walks[cell as usize] * DECAY;
                    queue.extend(unseen.take(next).then_some(next));
                }
            }
        }
    }

    /// Forks, forcing moves that cost nothing, other forcing moves, and then by the order.
    pub fn choose<W: Words>(
        &mut self,
        mover: &mut Mover,
        position: &Position<W>,
        moves: &Set<W>,
        player: Player,
    ) -> Cell {
        let mut all = moves.iter();
        let first = all.next().expect("there is a move to choose");
        if all.next().is_none() {
            return first;
        }
        let is_outward = self.order == Order::Outward;
        if !is_outward {
            self.weigh_walks(mover, position);
        }
        let window = if is_outward { Self::WINDOW } else { usize::MAX };
        let mut best = (i32::MAX, first);
        for cell in moves.inside(&position.live).take(window) {
            let side = position.rows.iter().position(|row| row.has(cell));
            let outlook = side
                .map(|side| Self::outlook(mover, position, cell, side))
                .unwrap_or_default();
            let urgency = match (side, outlook.threats) {
                (Some(side), 1..) if player == Player::BLUE && self.prefers_forcing => {
                    match outlook.threats {
                        1 if Self::outlook(mover, position, outlook.threat, 1 - side).gained
                            == 1 =>
                        {
                            4
                        }
                        1 => i32::from(is_outward),
                        _ => 5,
                    }
                }
                _ => 0,
            };
            let cost = match (self.order, side) {
                (Order::Central, _) => {
                    -(100.0
                        * (self.walks[0][cell as usize] * self.walks[1][cell as usize])
                            .max(1e-30)
                            .ln()) as i32
                }
                // Tidying up behind the front first brings different lines to the same position sooner.
                (_, Some(side)) if urgency == 4 => -(side as i32),
                _ if urgency == 1 && self.shunned[cell as usize] => 32,
                (_, Some(0)) => 16 - 8 * outlook.threats.min(1) - outlook.gained.min(7),
                (_, Some(_)) if outlook.threats > 0 => 24 - outlook.gained.min(7),
                _ => 48,
            };
            best = best.min((cost - 100_000 * urgency, cell));
            if mover.work > Mover::PATIENCE {
                break;
            }
        }
        best.1
    }
}
