//! Checks that a small region of a Hex board behaves like an ideal game in every surrounding.
//!
//! The idea: the outcome of a coloured region is which of its terminals and border cells are joined.
//! Outcomes are ordered by how much they join, and that order extends to games. If G ≤ H and H ≤ G,
//! either can replace the other anywhere without changing the winner.
//!
//! The invariant: every outcome of a game lies between the two that `Order::range` gives, so many
//! comparisons are settled without trying a move.
//!
//! The source: Selinger, "On the combinatorial value of Hex positions", arXiv 2101.06694.

pub(crate) mod breach;

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::budget::{Meter, Stop};
use crate::base::refusal::{Refusal, require};

/// A set of the region's cells and terminals.
pub(crate) type Mask = u16;

pub(crate) const MOST_CELLS: usize = 14;
pub(crate) const SOURCE: Mask = 1 << 14;
pub(crate) const TARGET: Mask = 1 << 15;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Region {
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
            for (cell, &around) in self.adjacent.iter().enumerate() {
                let is_blue = blue >> cell & 1 == 1;
                if is_blue && (group >> cell & 1 == 1 || group & around != 0) {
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
pub(crate) enum Ideal {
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
    Ideal(u16),
}

const BLUE: usize = 0;
const RED: usize = 1;

/// An ideal game, or one of the games that play in it can reach.
struct IdealPart {
    /// The worst and the best outcome.
    range: [Outcome; 2],
    /// Blue's options and Red's.
    options: [Vec<Game>; 2],
}

struct Order<'a> {
    /// By the set of blue cells.
    outcomes: Vec<Outcome>,
    cells: Mask,
    ideals: Vec<IdealPart>,
    known: FxHashMap<(Game, Game, bool), bool>,
    meter: &'a mut Meter,
}

impl<'a> Order<'a> {
    /// The order on the region's games, with the empty region and the ideal game.
    fn new(
        region: &Region,
        ideal: &Ideal,
        meter: &'a mut Meter,
    ) -> Result<(Self, Game, Game), Stop> {
        let cells: Mask = (1 << region.adjacent.len()) - 1;
        meter.work(STEPS_FOR_A_PAIR << region.adjacent.len())?;
        let mut order = Self {
            outcomes: (0..=cells).map(|blue| region.outcome(blue)).collect(),
            cells,
            ideals: Vec::new(),
            known: FxHashMap::default(),
            meter,
        };
        let real = Game::Position {
            blue: 0,
            free: cells,
        };
        let ideal = order.game(ideal);
        Ok((order, real, ideal))
    }

    fn game(&mut self, ideal: &Ideal) -> Game {
        let (range, options) = match ideal {
            Ideal::Position { blue, red } => {
                return Game::Position {
                    blue: *blue,
                    free: self.cells & !(blue | red),
                };
            }
            Ideal::BlueWins => ([TOP, TOP], Default::default()),
            Ideal::RedWins => ([BOTTOM, BOTTOM], Default::default()),
            Ideal::Options(blue, red) => (
                [BOTTOM, TOP],
                [blue, red].map(|options| options.iter().map(|option| self.game(option)).collect()),
            ),
        };
        self.ideals.push(IdealPart { range, options });
        Game::Ideal(self.ideals.len() as u16 - 1)
    }

    /// The worst and the best outcome. The game is an atom if they are equal.
    fn range(&self, game: Game) -> [&Outcome; 2] {
        match game {
            Game::Position { blue, free } => {
                [blue, blue | free].map(|blue| &self.outcomes[blue as usize])
            }
            Game::Ideal(index) => self.ideals[index as usize].range.each_ref(),
        }
    }

    fn is_atom(&self, game: Game) -> bool {
        let [worst, best] = self.range(game);
        worst == best
    }

    fn options(&self, game: Game, player: usize) -> Vec<Game> {
        match game {
            _ if self.is_atom(game) => Vec::new(),
            Game::Ideal(index) => self.ideals[index as usize].options[player].clone(),
            Game::Position { blue, free } => {
                let cells = (0..MOST_CELLS)
                    .map(|cell| 1 << cell)
                    .filter(|cell| free & cell != 0);
                let after = |cell: Mask| Game::Position {
                    blue: if player == BLUE { blue | cell } else { blue },
                    free: free ^ cell,
                };
                cells.map(after).collect()
            }
        }
    }

    /// Whether `precedes` gives `wanted` for some of the pairs.
    fn some_pair(
        &mut self,
        pairs: impl Iterator<Item = (Game, Game)>,
        strong: bool,
        wanted: bool,
    ) -> Result<bool, Stop> {
        for (g, h) in pairs {
            if self.precedes(g, h, strong)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// G ≤ H if `strong`, and otherwise G ⊲ H: Blue does at least as well in H, given the first move.
    fn precedes(&mut self, g: Game, h: Game, strong: bool) -> Result<bool, Stop> {
        let ([g_worst, g_best], [h_worst, h_best]) = (self.range(g), self.range(h));
        if at_most(g_best, h_worst) || !at_most(g_worst, h_best) {
            return Ok(at_most(g_best, h_worst));
        }
        if let Some(&known) = self.known.get(&(g, h, strong)) {
            return Ok(known);
        }
        self.meter.work(STEPS_FOR_A_PAIR)?;
        let (mover_in_g, mover_in_h) = if strong { (BLUE, RED) } else { (RED, BLUE) };
        let moved_in_g = self.options(g, mover_in_g).into_iter().map(|g| (g, h));
        let moved_in_h = self.options(h, mover_in_h).into_iter().map(|h| (g, h));
        let pairs = moved_in_g.chain(moved_in_h);
        let holds = if strong {
            let unmoved = (self.is_atom(g) || self.is_atom(h)).then_some((g, h));
            !self.some_pair(pairs.chain(unmoved), false, false)?
        } else {
            self.some_pair(pairs, true, true)?
        };
        self.known.insert((g, h, strong), holds);
        Ok(holds)
    }
}

const STEPS_FOR_A_PAIR: usize = 250;

/// Whether the empty region is at most the ideal game, and whether it is at least that.
type Comparison = [bool; 2];

fn compare(region: &Region, ideal: &Ideal, meter: &mut Meter) -> Result<Comparison, Stop> {
    let (mut order, real, ideal) = Order::new(region, ideal, meter)?;
    Ok([
        order.precedes(real, ideal, true)?,
        order.precedes(ideal, real, true)?,
    ])
}

/// A reduction has a few dozen shapes, which recur in every game of it. So the verdicts on the latest
/// shapes are kept, in a table of bounded size, while the work behind each is freed at once.
fn compare_or_recall(region: Region, ideal: Ideal, meter: &mut Meter) -> Result<Comparison, Stop> {
    const MOST_KEPT: usize = 1024;
    static LATEST: LazyLock<Mutex<FxHashMap<(Region, Ideal), Comparison>>> =
        LazyLock::new(Mutex::default);
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let lemma = (region, ideal);
    if let Some(&known) = latest().get(&lemma) {
        return Ok(known);
    }
    let comparison = compare(&lemma.0, &lemma.1, meter)?;
    let mut latest = latest();
    if latest.len() == MOST_KEPT {
        latest.clear();
    }
    latest.insert(lemma, comparison);
    Ok(comparison)
}

/// Checks that the empty region equals the ideal game.
pub(crate) fn check(region: Region, ideal: Ideal, meter: &mut Meter) -> Result<(), Refusal> {
    let [is_at_most, is_at_least] = compare_or_recall(region, ideal, meter)?;
    require(is_at_most, "Blue can do better")?;
    require(is_at_least, "Red can do better")
}
