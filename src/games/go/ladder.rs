//! The rules of a ladder, with moves that can be taken back.
//!
//! The hunter moves when the prey has two liberties, and must take one of them. The prey's owner must
//! then get back to two, which only extending or capturing a neighbour can do. So few points are worth
//! trying, and they are kept up to date from what each move changes. No move walks along the prey.

use rustc_hash::FxHashSet;

use super::grid::{Cell, Grid};
use super::{board_of, prey_of};
use crate::game::{Game, Player, Point};

/// With so many liberties the prey has escaped.
const FREE: u8 = 3;

/// The prey's liberties. They are counted up to [`FREE`], and the first two are kept.
#[derive(Clone, Copy, Debug)]
struct Liberties {
    points: [Point; 2],
    count: u8,
}

impl Liberties {
    fn of(all: impl IntoIterator<Item = Point>) -> Self {
        let (mut points, mut count) = ([Point { x: 0, y: 0 }; 2], 0);
        for point in all {
            if points[..count].contains(&point) {
                continue;
            } else if count == points.len() {
                let count = FREE;
                return Self { points, count };
            }
            points[count] = point;
            count += 1;
        }
        let count = count as u8;
        Self { points, count }
    }

    fn kept(&self) -> impl Iterator<Item = Point> + use<> {
        self.points.into_iter().take(self.count.into())
    }
}

/// A chain of the hunter's that touches the prey and is in atari.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Weakness {
    liberty: Point,
    stone: Point,
}

/// A move, and how things stand after it.
#[derive(Clone, Copy, Debug)]
struct Turn {
    /// Where its changes begin. The stone that it put down comes first, and any captives come next.
    first_change: usize,
    /// Where the weaknesses that it leaves begin. Only the hunter's moves list them.
    first_weakness: usize,
    liberties: Liberties,
    takes_ko: bool,
    extends: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Ladder {
    grid: Grid,
    hunter: Player,
    /// The first stands for the set-up, whose changes mark the prey.
    turns: Vec<Turn>,
    /// Each point that has changed, and what it held before.
    changes: Vec<(Point, Cell)>,
    /// Sorted within each turn.
    weaknesses: Vec<Weakness>,
    /// The stones that have been looked at since [`Self::take_work`].
    work: usize,
}

impl Ladder {
    pub fn new(game: &Game) -> Self {
        let (board, hunter) = (board_of(game), game.to_move());
        let mut ladder = Self {
            grid: Grid::of(board, hunter),
            hunter,
            turns: Vec::new(),
            changes: Vec::new(),
            weaknesses: Vec::new(),
            work: board.listed().len(),
        };
        let liberties = Liberties::of(ladder.join_to_prey(prey_of(game)));
        ladder.turns.push(Turn {
            first_change: 0,
            first_weakness: 0,
            liberties,
            takes_ko: false,
            extends: true,
        });
        ladder
    }

    pub fn hunter(&self) -> Player {
        self.hunter
    }

    /// How many moves have been made.
    pub fn plies(&self) -> usize {
        self.turns.len() - 1
    }

    pub fn to_move(&self) -> Player {
        match self.plies() % 2 {
            0 => self.hunter,
            _ => !self.hunter,
        }
    }

    pub fn owner(&self, point: Point) -> Option<Player> {
        match self.grid.at(point) {
            Cell::Empty => None,
            Cell::Hunter => Some(self.hunter),
            Cell::Prey | Cell::Friend => Some(!self.hunter),
        }
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    fn last(&self) -> &Turn {
        &self.turns[self.plies()]
    }

    fn changes_of(&self, turn: usize) -> &[(Point, Cell)] {
        let next = self.turns.get(turn + 1);
        let end = next.map_or(self.changes.len(), |next| next.first_change);
        &self.changes[self.turns[turn].first_change..end]
    }

    fn weaknesses_of(&self, turn: usize) -> &[Weakness] {
        let next = self.turns.get(turn + 1);
        let end = next.map_or(self.weaknesses.len(), |next| next.first_weakness);
        &self.weaknesses[self.turns[turn].first_weakness..end]
    }

    /// The point at which the reply to this turn would retake a ko.
    fn ko_after(&self, turn: usize) -> Option<Point> {
        let captive = || self.changes_of(turn)[1].0;
        self.turns[turn].takes_ko.then(captive)
    }

    /// The stones that the last move captured. A move must have been made.
    pub fn captives(&self) -> impl Iterator<Item = Point> {
        let changed = self.changes_of(self.plies()).iter().map(|&(at, _)| at);
        changed.filter(|&point| self.grid.at(point) == Cell::Empty)
    }

    pub fn has_three_liberties(&self) -> bool {
        self.last().liberties.count == FREE
    }

    /// Whether the hunter is to move, and has been before with the same stones and the same ko.
    ///
    /// The prey never shrinks, so only the moves since it last grew are looked at.
    pub fn is_repeated(&mut self) -> bool {
        if self.to_move() != self.hunter {
            return false;
        }
        // The stones that are on the board now or were on it then, but not both.
        let mut differing = FxHashSet::default();
        let now = self.plies();
        for turn in (0..=now).rev() {
            let is_comparable = turn < now && turn % 2 == 0;
            if is_comparable && differing.is_empty() && self.ko_after(turn) == self.ko_after(now) {
                return true;
            } else if self.turns[turn].extends {
                break;
            }
            let placed = [Cell::Friend, Cell::Hunter][turn % 2];
            for &(point, held) in self.changes_of(turn) {
                let stone = (point, if held == Cell::Empty { placed } else { held });
                if !differing.remove(&stone) {
                    differing.insert(stone);
                }
            }
            self.work += self.changes_of(turn).len();
        }
        false
    }

    pub fn has_escaped(&mut self) -> bool {
        self.has_three_liberties() || self.is_repeated()
    }

    /// The first point after `tried`, row by row, at which a move might be legal.
    fn candidate_after(&self, tried: Option<Point>) -> Option<Point> {
        let weak = self.weaknesses_of(self.plies());
        let next = weak.partition_point(|weakness| Some(weakness.liberty) <= tried);
        let capture = weak.get(next).map(|weakness| weakness.liberty);
        let liberties = self.last().liberties.kept();
        let untried = liberties.filter(|&point| Some(point) > tried);
        untried.chain(capture).min()
    }

    /// Whether there is more than one point at which a move might be legal.
    pub fn has_choice(&self) -> bool {
        let first = self.candidate_after(None);
        self.candidate_after(first).is_some()
    }

    /// Makes the first legal move after `tried`, row by row. The prey must not have escaped.
    pub fn play_next(&mut self, mut tried: Option<Point>) -> Option<Point> {
        loop {
            let point = self.candidate_after(tried)?;
            if self.play(point) {
                return Some(point);
            }
            tried = Some(point);
        }
    }

    /// Makes a move at one of the candidates if it is legal, and otherwise changes nothing.
    pub fn play(&mut self, point: Point) -> bool {
        if self.ko_after(self.plies()) == Some(point) {
            return false;
        }
        let is_hunting = self.to_move() == self.hunter;
        let [own, enemy] = match is_hunting {
            true => [Cell::Hunter, Cell::Friend],
            false => [Cell::Friend, Cell::Hunter],
        };
        let (first_change, before) = (self.changes.len(), self.last().liberties);
        self.change(point, own);
        self.capture_around(point, enemy);
        let captives = first_change + 1..self.changes.len();
        let extends = !is_hunting && self.grid.touches(point, Cell::Prey);
        let gained = match extends {
            true => self.join_to_prey(point),
            false => Vec::new(),
        };
        // The hunter's captives never touch the prey, or they would be part of it.
        let freed = self.changes[captives.clone()].iter().map(|&(at, _)| at);
        let freed = freed.filter(|&at| self.grid.touches(at, Cell::Prey));
        let left = before.kept().filter(|&liberty| liberty != point);
        let liberties = Liberties::of(left.chain(freed).chain(gained));
        let is_alone = !extends && !self.grid.touches(point, own);
        let is_in_atari = || self.grid.beside(point, Cell::Empty).count() == 1;
        self.turns.push(Turn {
            first_change,
            first_weakness: self.weaknesses.len(),
            liberties,
            takes_ko: captives.len() == 1 && is_alone && is_in_atari(),
            extends,
        });
        let is_legal = match is_hunting {
            true => self.dead_chain(point).is_none(),
            false => liberties.count >= 2,
        };
        if !is_legal {
            self.undo();
        } else if is_hunting {
            self.list_weaknesses();
        }
        is_legal
    }

    /// Takes back the last move, and returns its point. A move must have been made.
    pub fn undo(&mut self) -> Point {
        let turn = self.turns.pop().expect("the set-up is a turn");
        let (point, _) = self.changes[turn.first_change];
        for (changed, held) in self.changes.drain(turn.first_change..).rev() {
            self.grid.set(changed, held);
        }
        self.weaknesses.truncate(turn.first_weakness);
        point
    }

    fn change(&mut self, point: Point, cell: Cell) {
        self.work += 1;
        self.changes.push((point, self.grid.set(point, cell)));
    }

    /// The stones of this one's chain, if it has no liberty.
    fn dead_chain(&mut self, stone: Point) -> Option<Vec<Point>> {
        let walk = self.grid.walk(stone, 1, |_| false);
        self.work += walk.stones.len();
        (!walk.has_enough).then_some(walk.stones)
    }

    fn capture_around(&mut self, point: Point, enemy: Cell) {
        for neighbour in self.grid.around(point) {
            if self.grid.at(neighbour) == enemy {
                for captive in self.dead_chain(neighbour).unwrap_or_default() {
                    self.change(captive, Cell::Empty);
                }
            }
        }
    }

    /// Makes a friendly chain part of the prey, and returns its liberties, some perhaps twice.
    fn join_to_prey(&mut self, stone: Point) -> Vec<Point> {
        let (mut next, mut liberties) = (self.changes.len(), Vec::new());
        self.change(stone, Cell::Prey);
        while let Some(&(joined, _)) = self.changes.get(next) {
            next += 1;
            for point in self.grid.around(joined) {
                match self.grid.at(point) {
                    Cell::Empty => liberties.push(point),
                    Cell::Friend => self.change(point, Cell::Prey),
                    Cell::Hunter | Cell::Prey => {}
                }
            }
        }
        liberties
    }

    /// After the hunter's move, a chain is weak only if it was before, or lies at or by a change since.
    fn list_weaknesses(&mut self) {
        let (now, grid) = (self.plies(), &self.grid);
        let earlier = now.checked_sub(2).map(|turn| self.weaknesses_of(turn));
        let earlier = earlier.into_iter().flatten().map(|weak| weak.stone);
        let changes = &self.changes[self.turns[now - 1].first_change..];
        let nearby = changes
            .iter()
            .flat_map(|&(point, _)| grid.around(point).chain([point]));
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for stone in earlier.chain(nearby) {
            if grid.at(stone) != Cell::Hunter || seen.contains(&stone) {
                continue;
            }
            // A chain in atari is seen whole, so one that was seen in part has two liberties.
            let walk = grid.walk(stone, 2, |other| seen.contains(&other));
            let is_by_prey = |&member: &Point| grid.touches(member, Cell::Prey);
            if !walk.has_enough && walk.stones.iter().any(is_by_prey) {
                let liberty = walk.liberties[0];
                found.push(Weakness { liberty, stone });
            }
            seen.extend(walk.stones);
        }
        found.sort_unstable();
        self.work += seen.len();
        self.weaknesses.append(&mut found);
    }
}
