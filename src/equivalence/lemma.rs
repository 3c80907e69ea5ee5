//! Whether a small region of a Hex board behaves like an ideal game in every surrounding.
//!
//! The order on games is Selinger's ("On the combinatorial value of Hex positions", arXiv 2101.06694).
//! If G ≤ H and H ≤ G, either can replace the other anywhere without changing the winner.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// A set of the region's cells and terminals.
pub(super) type Mask = u16;

pub(crate) const MOST_CELLS: usize = 14;
pub(super) const SOURCE: Mask = 1 << 14;
pub(super) const TARGET: Mask = 1 << 15;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Region {
    /// Each cell's neighbours in the region, terminals included.
    pub adjacent: Vec<Mask>,
    /// The cells with a free neighbour outside.
    pub border: Mask,
}

impl Region {
    /// `from`, and all that it is joined to within `blue`. Terminals pass a chain on only if they are in `blue`.
    pub fn group(&self, from: Mask, blue: Mask) -> Mask {
        let mut group = from;
        loop {
            let before = group;
            for (cell, &around) in self.adjacent.iter().enumerate().filter(|(cell, _)| blue >> cell & 1 == 1) {
                if group >> cell & 1 == 1 || group & around != 0 {
                    group |= 1 << cell | around & blue;
                }
            }
            if group == before {
                return group;
            }
        }
    }

    /// Which of the terminals and the border are joined to which, once exactly `blue` is blue.
    fn outcome(&self, blue: Mask) -> Outcome {
        let (blue, visible) = (blue | SOURCE | TARGET, self.border | SOURCE | TARGET);
        match self.group(SOURCE, blue) {
            group if group & TARGET != 0 => TOP,
            group if group & self.border == 0 => BOTTOM,
            _ => std::array::from_fn(|node| match blue & visible & 1 << node {
                0 => 0,
                member => self.group(member, blue) & visible,
            }),
        }
    }
}

/// Ordered by inclusion.
type Outcome = [Mask; 16];
const TOP: Outcome = [Mask::MAX; 16];
const BOTTOM: Outcome = [0; 16];

fn at_most(a: &Outcome, b: &Outcome) -> bool {
    a.iter().zip(b).fold(0, |extra, (a, b)| extra | a & !b) == 0
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Ideal {
    BlueWins,
    RedWins,
    /// The region with some cells coloured.
    Position {
        blue: Mask,
        red: Mask,
    },
    /// {Blue's options | Red's options}.
    Options(Vec<Ideal>, Vec<Ideal>),
}

/// A position of the region, or a part of the ideal game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Game {
    Position { blue: Mask, free: Mask },
    Ideal(u32),
}

const BLUE: usize = 0;
const RED: usize = 1;

struct Order {
    /// By the set of blue cells.
    outcomes: Vec<Outcome>,
    cells: Mask,
    /// The worst and the best outcome, and each player's options.
    ideals: Vec<([Outcome; 2], [Vec<Game>; 2])>,
    known: FxHashMap<(Game, Game, bool), bool>,
}

impl Order {
    fn game(&mut self, ideal: &Ideal) -> Game {
        let entry = match ideal {
            Ideal::Position { blue, red } => return Game::Position { blue: *blue, free: self.cells & !(blue | red) },
            Ideal::BlueWins => ([TOP, TOP], Default::default()),
            Ideal::RedWins => ([BOTTOM, BOTTOM], Default::default()),
            Ideal::Options(blue, red) => {
                ([BOTTOM, TOP], [blue, red].map(|options| options.iter().map(|option| self.game(option)).collect()))
            }
        };
        self.ideals.push(entry);
        Game::Ideal(self.ideals.len() as u32 - 1)
    }

    /// The worst and the best outcome. The game is an atom if they are equal.
    fn range(&self, game: Game) -> [&Outcome; 2] {
        match game {
            Game::Position { blue, free } => [blue, blue | free].map(|blue| &self.outcomes[blue as usize]),
            Game::Ideal(index) => self.ideals[index as usize].0.each_ref(),
        }
    }

    fn is_atom(&self, game: Game) -> bool {
        let [worst, best] = self.range(game);
        worst == best
    }

    fn options(&self, game: Game, player: usize) -> Vec<Game> {
        match game {
            _ if self.is_atom(game) => Vec::new(),
            Game::Ideal(index) => self.ideals[index as usize].1[player].clone(),
            Game::Position { blue, free } => {
                let cells = (0..MOST_CELLS).map(|cell| 1 << cell).filter(|cell| free & cell != 0);
                let after = |cell: Mask| Game::Position {
                    blue: if player == BLUE { blue | cell } else { blue },
                    free: free ^ cell,
                };
                cells.map(after).collect()
            }
        }
    }

    /// G ≤ H if `strong`, and otherwise G ⊲ H: Blue does at least as well in H, given the first move.
    fn precedes(&mut self, g: Game, h: Game, strong: bool) -> bool {
        let ([g_worst, g_best], [h_worst, h_best]) = (self.range(g), self.range(h));
        if at_most(g_best, h_worst) || !at_most(g_worst, h_best) {
            return at_most(g_best, h_worst);
        }
        if let Some(&known) = self.known.get(&(g, h, strong)) {
            return known;
        }
        let holds = if strong {
            self.options(g, BLUE).into_iter().all(|g| self.precedes(g, h, false))
                && self.options(h, RED).into_iter().all(|h| self.precedes(g, h, false))
                && (!(self.is_atom(g) || self.is_atom(h)) || self.precedes(g, h, false))
        } else {
            self.options(g, RED).into_iter().any(|g| self.precedes(g, h, true))
                || self.options(h, BLUE).into_iter().any(|h| self.precedes(g, h, true))
        };
        self.known.insert((g, h, strong), holds);
        holds
    }
}

fn compare(region: &Region, ideal: &Ideal) -> bool {
    let cells: Mask = (1 << region.adjacent.len()) - 1;
    let outcomes = (0..=cells).map(|blue| region.outcome(blue)).collect();
    let mut order = Order { outcomes, cells, ideals: Vec::new(), known: FxHashMap::default() };
    let (real, ideal) = (Game::Position { blue: 0, free: cells }, order.game(ideal));
    order.precedes(real, ideal, true) && order.precedes(ideal, real, true)
}

/// Whether the empty region equals the ideal game. Each shape is worked out once in a process.
pub(super) fn holds(region: Region, ideal: Ideal) -> bool {
    static LEMMAS: LazyLock<Mutex<FxHashMap<(Region, Ideal), bool>>> = LazyLock::new(Mutex::default);
    let lemmas = || LEMMAS.lock().unwrap_or_else(PoisonError::into_inner);
    let lemma = (region, ideal);
    if let Some(&known) = lemmas().get(&lemma) {
        return known;
    }
    let holds = compare(&lemma.0, &lemma.1);
    lemmas().insert(lemma, holds);
    holds
}
