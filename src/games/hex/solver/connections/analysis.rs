//! What can be said of a position without search.

use std::sync::OnceLock;

use super::links::{LinkId, Links, common_cells};
use super::position::{Mask, Networks, Position, side};
use super::resistance::add_currents;
use crate::game::Player;
use crate::game::search::technique::Technique;
use crate::games::hex::solver::board::Cell;

pub(super) enum Analysis<const N: usize> {
    /// A link between the terminals decides the game.
    Won {
        winner: Player,
        carrier: Mask<N>,
        link: LinkId,
    },
    Open(Choices<N>),
}

/// Where the player to move must play.
pub(super) struct Choices<const N: usize> {
    /// The opponent's semi links between the terminals. Every move outside one of them loses.
    pub threats: Vec<(Mask<N>, LinkId)>,
    /// Moves that need no search, each with the opponent's reply that would leave it dead.
    pub dominated: Vec<[Cell; 2]>,
    /// The other moves, the most promising first.
    pub moves: Vec<Cell>,
    /// The position after each of those, once it has been needed.
    pub after: Vec<OnceLock<Box<Position<N>>>>,
}

impl<const N: usize> Choices<N> {
    /// Puts a move first, if it is among those to try. None may have been made yet.
    pub fn prefer(&mut self, cell: Cell) {
        if let Some(place) = self.moves.iter().position(|&other| other == cell) {
            self.moves[..=place].rotate_right(1);
        }
    }

    pub fn after(
        &self,
        child: usize,
        networks: &Networks<N>,
        position: &Position<N>,
    ) -> &Position<N> {
        self.after[child].get_or_init(|| Box::new(networks.play(position, self.moves[child])))
    }
}

pub(super) struct Analyser<'a, const N: usize> {
    pub networks: &'a Networks<N>,
    /// Each player's links in the position analysed last.
    pub links: [Links<N>; 2],
}

impl<'a, const N: usize> Analyser<'a, N> {
    pub fn new(networks: &'a Networks<N>) -> Self {
        Self {
            networks,
            links: Default::default(),
        }
    }

    pub fn analyse(&mut self, position: &Position<N>) -> Analysis<N> {
        let mover = position.key.to_move;
        for player in [!mover, mover] {
            let links = &mut self.links[side(player)];
            links.compute(self.networks, position, player);
            if let Some((carrier, link)) = links.win(player == mover) {
                return Analysis::Won {
                    winner: player,
                    carrier,
                    link,
                };
            }
        }
        Analysis::Open(self.choices(position))
    }

    /// Puts first the cells that carry the largest shares of the two players' currents.
    fn order(&self, position: &Position<N>, moves: &mut [Cell]) {
        if moves.len() > 1 && self.networks.techniques.has(Technique::Resistance) {
            let mut scores = vec![0.0; self.networks.adjacent[0].len()];
            for links in &self.links {
                add_currents(links, position.key.free, &mut scores);
            }
            moves.sort_by(|&a, &b| scores[b as usize].total_cmp(&scores[a as usize]));
        }
    }

    /// Both players' links must have been computed for this position.
    fn choices(&self, position: &Position<N>) -> Choices<N> {
        let mover = position.key.to_move;
        let free = position.key.free;
        let techniques = self.networks.techniques;
        let threats = self.links[side(!mover)].threats(free);
        let opponent = self.networks.reach(position, !mover);
        let mut dominated = Vec::new();
        let mut moves = Vec::new();
        for cell in common_cells(free, &threats).each() {
            match opponent.killers(cell).next() {
                Some(reply) if techniques.has(Technique::Dominated) => {
                    dominated.push([cell, reply])
                }
                _ => moves.push(cell),
            }
        }
        if threats.is_empty() && moves.is_empty() {
            // To skip a move, the opponent must be known to win by moving first.
            moves.extend(dominated.pop().map(|[cell, _]| cell));
        }
        self.order(position, &mut moves);
        Choices {
            threats,
            dominated,
            after: moves.iter().map(|_| OnceLock::new()).collect(),
            moves,
        }
    }
}
