//! The board after every choice of the variables so far, all at once.
//!
//! Reading a point gives what it holds under every such choice, or else names a variable that it depends on.
//! Nothing that was ever played is left out, so no step needs a premise about what was played elsewhere.

use std::cell::Cell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::diagonal::{Obstacles, Run, Spot};
use crate::formula::{Lit, Var};
use crate::game::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Held {
    Empty,
    Black,
    /// A white stone that is not part of the prey.
    White,
    Prey,
    OffBoard,
}

#[derive(Clone, Copy)]
enum Entry {
    Always(Held),
    /// What the point holds if the variable is false, and if it is true.
    Either(Var, [Held; 2]),
}

/// Like stones on a run of points that nothing had touched before.
#[derive(Clone, Copy)]
struct Stones {
    run: Run,
    held: Held,
    /// Unless this is true, they are not there.
    when: Option<Lit>,
}

impl Stones {
    /// Only the two lines of one variable can lay runs that overlap, so two shelves keep all runs apart.
    fn shelf(&self) -> usize {
        usize::from(self.when.is_some_and(Lit::is_positive))
    }
}

#[derive(Clone, Copy)]
enum Change {
    Wrote {
        spot: Spot,
        before: Option<Entry>,
        after: Entry,
    },
    Laid(Stones),
    Assumed(Var),
}

/// What one line of play did to the board.
#[derive(Default)]
pub(super) struct Line(Vec<Change>);

pub(super) struct World {
    size: i64,
    /// These points override any run.
    entries: FxHashMap<Spot, Entry>,
    /// By slope and diagonal, then by shelf, and then by their lowest place.
    runs: FxHashMap<(i64, i64), [BTreeMap<i64, Stones>; 2]>,
    assumed: FxHashMap<Var, bool>,
    /// A time is a length of this list.
    changes: Vec<Change>,
    /// Holds the changes up to the time `indexed`. Most are undone before anybody looks along a diagonal.
    obstacles: Obstacles,
    indexed: usize,
    work: Cell<usize>,
}

impl World {
    // About how many simple steps each of these takes.
    const READING: usize = 5;
    const SEARCHING: usize = 50;

    /// No clear stretch will include one of the `landmarks`.
    pub fn new(board: &Board, landmarks: impl Iterator<Item = Spot>) -> Self {
        assert!(board.background().is_none(), "a Go board lists its stones");
        let mut world = Self {
            size: board.size().into(),
            entries: FxHashMap::default(),
            runs: FxHashMap::default(),
            assumed: FxHashMap::default(),
            changes: Vec::new(),
            obstacles: Obstacles::default(),
            indexed: 0,
            work: Cell::new(0),
        };
        landmarks.for_each(|spot| world.obstacles.add(Run::single(spot), 0));
        for &(point, owner) in board.listed() {
            let is_black = owner.is_some_and(|owner| owner.is_first());
            let held = if is_black { Held::Black } else { Held::White };
            world.put(point.into(), held);
        }
        world
    }

    /// The work done since this was last called.
    pub fn take_work(&self) -> usize {
        self.work.take()
    }

    fn runs_at(&self, spot: Spot) -> impl Iterator<Item = &Stones> {
        [1, -1].into_iter().flat_map(move |slope| {
            let along = spot.along(slope);
            let shelves = self.runs.get(&(slope, spot.across(slope)));
            shelves.into_iter().flatten().filter_map(move |shelf| {
                let (_, stones) = shelf.range(..=along).next_back()?;
                (along <= stones.run.high).then_some(stones)
            })
        })
    }

    fn value(&self, var: Var) -> Result<bool, Var> {
        self.assumed.get(&var).copied().ok_or(var)
    }

    fn is_on_board(&self, Spot { x, y }: Spot) -> bool {
        0 <= x && x < self.size && 0 <= y && y < self.size
    }

    /// What a point holds, or a variable that this depends on.
    pub fn read(&self, spot: Spot) -> Result<Held, Var> {
        self.work.set(self.work.get() + Self::READING);
        match self.entries.get(&spot) {
            Some(&Entry::Always(held)) => return Ok(held),
            Some(&Entry::Either(var, held)) => return Ok(held[usize::from(self.value(var)?)]),
            None if !self.is_on_board(spot) => return Ok(Held::OffBoard),
            None => {}
        }
        for stones in self.runs_at(spot) {
            match stones.when {
                Some(lit) if self.value(lit.var())? != lit.is_positive() => {}
                _ => return Ok(stones.held),
            }
        }
        Ok(Held::Empty)
    }

    /// How many points from `start` onward, along a diagonal, are on the board and have never held a stone,
    /// whatever was chosen. It may say too few.
    pub fn clear_points(&mut self, start: Spot, heading: Spot) -> i64 {
        for time in self.indexed..self.now() {
            match self.changes[time] {
                Change::Wrote { spot, .. } => self.obstacles.add(Run::single(spot), time),
                Change::Laid(stones) => self.obstacles.add(stones.run, time),
                Change::Assumed(_) => {}
            }
        }
        let searches = 1 + self.now() - self.indexed;
        self.work.set(self.work.get() + Self::SEARCHING * searches);
        self.indexed = self.now();
        if !self.is_on_board(start) || self.runs_at(start).next().is_some() {
            return 0;
        }
        let to_edge = |at: i64, step: i64| if step > 0 { self.size - at } else { at + 1 };
        let on_board = to_edge(start.x, heading.x).min(to_edge(start.y, heading.y));
        let clear = self.obstacles.points_before(start, heading);
        clear.map_or(on_board, |clear| clear.min(on_board))
    }

    fn write(&mut self, spot: Spot, after: Entry) {
        let before = self.entries.insert(spot, after);
        self.changes.push(Change::Wrote {
            spot,
            before,
            after,
        });
    }

    pub fn put(&mut self, spot: Spot, held: Held) {
        self.write(spot, Entry::Always(held));
    }

    fn shelf_for(&mut self, stones: &Stones) -> &mut BTreeMap<i64, Stones> {
        let diagonal = (stones.run.slope, stones.run.across);
        &mut self.runs.entry(diagonal).or_default()[stones.shelf()]
    }

    fn lay_stones(&mut self, stones: Stones) {
        self.shelf_for(&stones).insert(stones.run.low, stones);
        self.changes.push(Change::Laid(stones));
    }

    /// The run's points must be clear.
    pub fn lay(&mut self, run: Run, held: Held) {
        let when = None;
        self.lay_stones(Stones { run, held, when });
    }

    pub fn assume(&mut self, lit: Lit) {
        self.assumed.insert(lit.var(), lit.is_positive());
        self.changes.push(Change::Assumed(lit.var()));
    }

    pub fn assumes_nothing(&self) -> bool {
        self.assumed.is_empty()
    }

    pub fn now(&self) -> usize {
        self.changes.len()
    }

    pub fn go_back_to(&mut self, time: usize) {
        while self.now() > time {
            match self.changes.pop().expect("it is later than that") {
                Change::Wrote { spot, before, .. } => match before {
                    Some(before) => _ = self.entries.insert(spot, before),
                    None => _ = self.entries.remove(&spot),
                },
                Change::Laid(stones) => _ = self.shelf_for(&stones).remove(&stones.run.low),
                Change::Assumed(var) => _ = self.assumed.remove(&var),
            }
        }
        if self.indexed > time {
            self.obstacles.forget_since(time);
            self.indexed = time;
        }
    }

    /// The line must have assumed nothing.
    pub fn line_since(&self, time: usize) -> Line {
        Line(self.changes[time..].to_vec())
    }

    /// What these points would hold after a line that begins now.
    fn read_after(&mut self, line: &Line, spots: &[Spot]) -> Vec<Held> {
        let start = self.now();
        for &change in &line.0 {
            match change {
                Change::Wrote { spot, after, .. } => self.write(spot, after),
                Change::Laid(stones) => self.lay_stones(stones),
                Change::Assumed(_) => unreachable!("a line assumes nothing"),
            }
        }
        let read = |&spot| self.read(spot).expect("a line knew what it overwrote");
        let held = spots.iter().map(read).collect();
        self.go_back_to(start);
        held
    }

    /// Plays two lines that begin now: the first if a new variable is false, and the second if it is true.
    pub fn play_either(&mut self, var: Var, lines: &[Line; 2]) {
        let written = |change: &Change| match *change {
            Change::Wrote { spot, .. } => Some(spot),
            _ => None,
        };
        let changes = lines.iter().flat_map(|line| &line.0);
        let mut spots: Vec<Spot> = changes.filter_map(written).collect();
        spots.sort_unstable();
        spots.dedup();
        let [if_false, if_true] = lines.each_ref().map(|line| self.read_after(line, &spots));
        for (spot, (no, yes)) in spots.into_iter().zip(if_false.into_iter().zip(if_true)) {
            match no == yes {
                true => self.put(spot, yes),
                false => self.write(spot, Entry::Either(var, [no, yes])),
            }
        }
        for (line, value) in lines.iter().zip([false, true]) {
            for &change in &line.0 {
                if let Change::Laid(stones) = change {
                    let when = Some(var.is(value));
                    self.lay_stones(Stones { when, ..stones });
                }
            }
        }
    }
}
