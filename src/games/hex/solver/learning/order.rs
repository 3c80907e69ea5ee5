//! Which move to try next. No answer depends on it.
//!
//! A *threat* is a cell that touches both terminals, so that Red must take it at once. A move of
//! Blue's is *forcing* if it makes one threat, and a *fork* if it makes more.

use super::position::{MoveMaker, Position};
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
struct Gain {
    /// Live cells that would newly touch that terminal.
    cells: i32,
    /// How many of those touch the other terminal, and one of them.
    threats: i32,
    threat: Cell,
}

/// How soon a move is tried. Each unit outweighs any difference in cost.
#[derive(Clone, Copy, PartialEq)]
enum Urgency {
    Ordinary = 0,
    Forcing = 1,
    /// A forcing move that costs nothing: the cell that Red must take had little else to offer.
    FreeForcing = 4,
    Fork = 5,
}

pub(super) struct MoveChooser {
    order: Order,
    prefers_forcing: bool,
    /// Forcing moves that this thread tries late, so that threads do not all walk the same path.
    is_postponed: Vec<bool>,
    /// For `Central`: the weight of the walks that reach each cell from each side.
    walks: [Vec<f32>; 2],
}

impl MoveChooser {
    /// How many cells an outward choice looks at. Cells are numbered outward, so these are the nearest.
    const WINDOW: usize = 12;
    /// Every worker but the first postpones a random share of the cells.
    const POSTPONES_ONE_IN: usize = 4;

    pub fn new(board: &Board, order: Order, prefers_forcing: bool, worker: usize) -> Self {
        let mut rng = Rng::new(worker as u64);
        let is_postponed = (0..board.len())
            .map(|_| worker > 0 && rng.below(Self::POSTPONES_ONE_IN) == 0)
            .collect();
        let weighed = if order == Order::Central {
            board.len()
        } else {
            0
        };
        let walks = vec![0.0; weighed];
        Self {
            order,
            prefers_forcing,
            is_postponed,
            walks: [walks.clone(), walks],
        }
    }

    fn gain<W: Words>(
        maker: &mut MoveMaker,
        position: &Position<W>,
        cell: Cell,
        side: usize,
    ) -> Gain {
        let mut gain = Gain::default();
        let (_, neighbours) = maker.group_and_neighbours(position, cell, side);
        for &next in neighbours {
            if position.live.has(next) && !position.rows[side].has(next) {
                gain.cells += 1;
                if position.rows[1 - side].has(next) {
                    gain.threats += 1;
                    gain.threat = next;
                }
            }
        }
        gain
    }

    /// Spreads weight breadth first from each row, so that many short walks make a cell heavy.
    fn weigh_walks<W: Words>(&mut self, maker: &mut MoveMaker, position: &Position<W>) {
        const DECAY: f32 = 0.25;
        for (side, walks) in self.walks.iter_mut().enumerate() {
            walks.fill(0.0);
            let mut unseen = (position.live.clone() & &position.free) - &position.rows[side];
            let mut queue: Vec<Cell> = position.rows[side].inside(&position.live).collect();
            for &cell in &queue {
                walks[cell as usize] = 1.0;
            }
            // The cells that have not passed their weight on, and so can still gain some.
            let mut waiting = unseen.clone();
            let mut done = 0;
            while let Some(&cell) = queue.get(done)
                && maker.work < MoveMaker::MOST_WORK
            {
                done += 1;
                waiting.remove(cell);
                let (_, neighbours) = maker.group_and_neighbours(position, cell, side);
                for &next in neighbours.iter().filter(|&&next| waiting.has(next)) {
                    walks[next as usize] += walks[cell as usize] * DECAY;
                    if unseen.take(next) {
                        queue.push(next);
                    }
                }
            }
        }
    }

    /// The urgency of a move of Blue's in the row of `side`.
    #[inline]
    fn urgency<W: Words>(
        &self,
        maker: &mut MoveMaker,
        position: &Position<W>,
        side: usize,
        gain: &Gain,
    ) -> Urgency {
        match gain.threats {
            0 => Urgency::Ordinary,
            1 if Self::gain(maker, position, gain.threat, 1 - side).cells == 1 => {
                Urgency::FreeForcing
            }
            1 if self.order == Order::Outward => Urgency::Forcing,
            1 => Urgency::Ordinary,
            _ => Urgency::Fork,
        }
    }

    /// Lowest for the cells that are heavy with walks from both sides.
    #[inline]
    fn central_cost(&self, cell: Cell) -> i32 {
        let weight = self.walks[0][cell as usize] * self.walks[1][cell as usize];
        -(100.0 * weight.max(1e-30).ln()) as i32
    }

    /// Lowest for the cells in the row of side 0 that gain most. `side` is the cell's row, if any.
    #[inline]
    fn outward_cost(&self, cell: Cell, side: Option<usize>, gain: &Gain, urgency: Urgency) -> i32 {
        match side {
            // Tidying up behind the front first brings different lines to the same position sooner.
            Some(side) if urgency == Urgency::FreeForcing => -(side as i32),
            _ if urgency == Urgency::Forcing && self.is_postponed[cell as usize] => 32,
            Some(0) => 16 - 8 * gain.threats.min(1) - gain.cells.min(7),
            Some(_) if gain.threats > 0 => 24 - gain.cells.min(7),
            _ => 48,
        }
    }

    /// Forks, forcing moves that cost nothing, other forcing moves, and then by the order.
    pub fn choose<W: Words>(
        &mut self,
        maker: &mut MoveMaker,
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
            self.weigh_walks(maker, position);
        }
        let window = if is_outward { Self::WINDOW } else { usize::MAX };
        let mut best = (i32::MAX, first);
        for cell in moves.inside(&position.live).take(window) {
            let side = position.rows.iter().position(|row| row.has(cell));
            let gain = match side {
                Some(side) => Self::gain(maker, position, cell, side),
                None => Gain::default(),
            };
            let urgency = match side {
                Some(side) if player == Player::BLUE && self.prefers_forcing => {
                    self.urgency(maker, position, side, &gain)
                }
                _ => Urgency::Ordinary,
            };
            let cost = match self.order {
                Order::Central => self.central_cost(cell),
                Order::Outward => self.outward_cost(cell, side, &gain, urgency),
            };
            best = best.min((cost - 100_000 * urgency as i32, cell));
            if maker.work > MoveMaker::MOST_WORK {
                break;
            }
        }
        best.1
    }
}
