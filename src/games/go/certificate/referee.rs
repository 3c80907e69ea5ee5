//! The rules of a ladder once more, for the checker alone.
//!
//! Only a stone on a liberty of the prey can put it in atari. Only a stone on its last liberty, or one
//! that captures a chain next to it, can get it out. The referee plays each such point by the rules of
//! Go, and counts the prey's liberties afterwards. Throw-ins and snapbacks need no case of their own.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::budget::{Meter, Stop};
use crate::game::{Game, Player, Point};

/// About how many simple steps it takes to look around one point.
const STEPS_FOR_A_POINT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stone {
    colour: Player,
    is_prey: bool,
}

/// A position on the present line.
struct Moment {
    /// The length of the journal when it arose.
    written: usize,
    /// Where a move would retake a ko.
    ko: Option<Point>,
    /// Once the prey's moves here have been listed: a stone of each chain that it could capture.
    targets: Vec<Point>,
}

/// What is known of one chain of stones.
struct Chain {
    stones: Vec<Point>,
    liberty: Option<Point>,
}

pub(super) struct Referee {
    size: u32,
    hunter: Player,
    stones: FxHashMap<Point, Stone>,
    /// The empty points that touch the prey.
    liberties: BTreeSet<Point>,
    /// Each change to a point, with what it held before.
    journal: Vec<(Point, Option<Stone>)>,
    line: Vec<Moment>,
}

impl Referee {
    pub fn new(game: &Game) -> Self {
        let board = game.board().expect("a ladder has a board");
        let stone = |&(point, colour): &(Point, Option<Player>)| {
            let (colour, is_prey) = (colour?, false);
            Some((point, Stone { colour, is_prey }))
        };
        let mut referee = Self {
            size: board.size(),
            hunter: game.to_move(),
            stones: board.listed().iter().filter_map(stone).collect(),
            liberties: BTreeSet::new(),
            journal: Vec::new(),
            line: Vec::new(),
        };
        referee.spread_prey(board.mark.expect("a ladder has a prey"));
        referee.arrive(None);
        referee
    }

    pub fn plies(&self) -> usize {
        self.line.len() - 1
    }

    pub fn to_move(&self) -> Player {
        [self.hunter, !self.hunter][self.plies() % 2]
    }

    fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        let step = move |(right, down)| {
            let x = point.x.checked_add_signed(right)?;
            let y = point.y.checked_add_signed(down)?;
            (x.max(y) < size).then_some(Point { x, y })
        };
        [(1, 0), (0, 1), (-1, 0), (0, -1)]
            .into_iter()
            .filter_map(step)
    }

    fn colour(&self, point: Point) -> Option<Player> {
        self.stones.get(&point).map(|stone| stone.colour)
    }

    fn is_prey(&self, point: Point) -> bool {
        self.stones.get(&point).is_some_and(|stone| stone.is_prey)
    }

    fn touches_prey(&self, point: Point) -> bool {
        self.neighbours(point).any(|other| self.is_prey(other))
    }

    /// Every change to the board comes through here, which keeps the prey's liberties right.
    fn put(&mut self, point: Point, stone: Option<Stone>) -> Option<Stone> {
        let before = match stone {
            Some(stone) => self.stones.insert(point, stone),
            None => self.stones.remove(&point),
        };
        let moves_prey = [before, stone].iter().flatten().any(|it| it.is_prey);
        let around = self.neighbours(point).filter(|_| moves_prey);
        for affected in around.chain([point]) {
            if self.colour(affected).is_none() && self.touches_prey(affected) {
                self.liberties.insert(affected);
            } else {
                self.liberties.remove(&affected);
            }
        }
        before
    }

    fn write(&mut self, point: Point, stone: Option<Stone>) {
        let before = self.put(point, stone);
        self.journal.push((point, before));
    }

    /// Marks a stone of the prey's colour as prey, and all that are joined to it.
    fn spread_prey(&mut self, from: Point) {
        let (colour, is_prey) = (!self.hunter, true);
        let mut pending = vec![from];
        while let Some(point) = pending.pop() {
            if self.colour(point) == Some(colour) && !self.is_prey(point) {
                self.write(point, Some(Stone { colour, is_prey }));
                pending.extend(self.neighbours(point));
            }
        }
    }

    /// The chain of a stone, unless it has more than `most` liberties, where `most` is 0 or 1.
    ///
    /// `seen` has the stones of earlier calls. Their chains have been returned or have too many
    /// liberties, so a chain that holds one of them is not returned.
    fn short_chain(
        &self,
        stone: Point,
        most: usize,
        seen: &mut FxHashSet<Point>,
        meter: &mut Meter,
    ) -> Result<Option<Chain>, Stop> {
        let (colour, mut liberties) = (self.colour(stone), BTreeSet::new());
        let (mut stones, mut members) = (vec![stone], FxHashSet::from_iter([stone]));
        let mut next = 0;
        while let Some(&member) = stones.get(next) {
            meter.work(STEPS_FOR_A_POINT)?;
            next += 1;
            let is_empty = |&point: &Point| self.colour(point).is_none();
            liberties.extend(self.neighbours(member).filter(is_empty));
            if !seen.insert(member) || liberties.len() > most {
                return Ok(None);
            }
            let is_new = |&point: &Point| self.colour(point) == colour && members.insert(point);
            stones.extend(self.neighbours(member).filter(is_new));
        }
        let liberty = liberties.first().copied();
        Ok(Some(Chain { stones, liberty }))
    }

    /// The stones of a chain that has no liberty, and otherwise none.
    fn smothered(&self, stone: Point, meter: &mut Meter) -> Result<Vec<Point>, Stop> {
        // The prey's liberties are known, so it is not walked. It has two whenever the hunter moves.
        if self.is_prey(stone) {
            return Ok(Vec::new());
        }
        let chain = self.short_chain(stone, 0, &mut FxHashSet::default(), meter)?;
        Ok(chain.map(|chain| chain.stones).unwrap_or_default())
    }

    fn arrive(&mut self, ko: Option<Point>) {
        let (written, targets) = (self.journal.len(), Vec::new());
        self.line.push(Moment {
            written,
            ko,
            targets,
        });
    }

    /// Puts down a stone of the player to move, and takes off what it captures.
    pub fn play(&mut self, point: Point, meter: &mut Meter) -> Result<(), Stop> {
        let (colour, is_prey, written) = (self.to_move(), false, self.journal.len());
        self.write(point, Some(Stone { colour, is_prey }));
        let mut captives = Vec::new();
        for neighbour in self.neighbours(point) {
            if self.colour(neighbour) == Some(!colour) {
                for captive in self.smothered(neighbour, meter)? {
                    self.write(captive, None);
                    captives.push(captive);
                }
            }
        }
        if colour != self.hunter && self.touches_prey(point) {
            self.spread_prey(point);
        }
        let mut open_sides = self
            .neighbours(point)
            .filter(|&other| self.colour(other) != Some(!colour));
        let is_ko = captives.len() == 1 && open_sides.all(|other| other == captives[0]);
        self.arrive(is_ko.then(|| captives[0]));
        meter.work(STEPS_FOR_A_POINT * (self.journal.len() - written))
    }

    pub fn go_back_to(&mut self, plies: usize) {
        self.line.truncate(plies + 1);
        for (point, before) in self
            .journal
            .split_off(self.line[plies].written)
            .into_iter()
            .rev()
        {
            self.put(point, before);
        }
    }

    /// Whether the player to move has had just this position earlier in the line.
    fn is_repetition(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let now = &self.line[self.plies()];
        // What each point held at the earlier moment, where that is not what it holds now.
        let (mut different, mut unread) = (FxHashSet::default(), now.written);
        for earlier in self.line.iter().rev().step_by(2).skip(1) {
            for &(point, before) in self.journal[earlier.written..unread].iter().rev() {
                meter.work(STEPS_FOR_A_POINT)?;
                if self.is_prey(point) {
                    // The prey was smaller then, and at every moment before.
                    return Ok(false);
                } else if before == self.stones.get(&point).copied() {
                    different.remove(&point);
                } else {
                    different.insert(point);
                }
            }
            if different.is_empty() && earlier.ko == now.ko {
                return Ok(true);
            }
            unread = earlier.written;
        }
        Ok(false)
    }

    /// On the prey's turn, the last liberties of the hunter's chains that touch it and are in atari.
    ///
    /// Such a chain was a target on the prey's previous turn, or a point in it or next to it has changed.
    fn capturing_points(&mut self, meter: &mut Meter) -> Result<Vec<Point>, Stop> {
        let now = self.plies();
        let previous = now.checked_sub(2).map(|plies| &self.line[plies]);
        let mut suspects = previous.map_or(Vec::new(), |moment| moment.targets.clone());
        for &(point, _) in &self.journal[previous.map_or(0, |moment| moment.written)..] {
            suspects.extend(self.neighbours(point).chain([point]));
        }
        suspects.retain(|&point| self.colour(point) == Some(self.hunter));
        let (mut seen, mut targets, mut points) = (FxHashSet::default(), Vec::new(), Vec::new());
        for suspect in suspects {
            let chain = self.short_chain(suspect, 1, &mut seen, meter)?;
            let is_target = |chain: &Chain| chain.stones.iter().any(|&it| self.touches_prey(it));
            if let Some(chain) = chain.filter(is_target) {
                targets.push(suspect);
                points.extend(chain.liberty);
            }
        }
        self.line[now].targets = targets;
        Ok(points)
    }

    /// Row by row. The hunter has none once the prey has escaped, and whoever has none has lost.
    ///
    /// It must be called at each position of a line before a move is made there.
    pub fn legal_moves(&mut self, meter: &mut Meter) -> Result<Vec<Point>, Stop> {
        let (plies, is_hunting) = (self.plies(), self.to_move() == self.hunter);
        if is_hunting && (self.liberties.len() > 2 || self.is_repetition(meter)?) {
            return Ok(Vec::new());
        }
        let mut points = self.liberties.clone();
        if !is_hunting {
            points.extend(self.capturing_points(meter)?);
        }
        let (ko, mut legal) = (self.line[plies].ko, Vec::new());
        for point in points.into_iter().filter(|&point| Some(point) != ko) {
            self.play(point, meter)?;
            let is_suicide = !self.smothered(point, meter)?.is_empty();
            if !is_suicide && (is_hunting || self.liberties.len() >= 2) {
                legal.push(point);
            }
            self.go_back_to(plies);
        }
        Ok(legal)
    }
}
