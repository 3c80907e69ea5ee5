//! The checker's own rules of the ladder. They read only the points near a move.
//!
//! They have no ko and no repetition, because both need a capture by Black, and these rules never play one.

use rustc_hash::FxHashSet;

use super::diagonal::Spot;
use super::world::{Held, World};
use crate::formula::Var;

/// All that the rules need to know of the prey, however long it has grown.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Head {
    /// All its liberties, in order: two if Black is to move, and one if White is.
    pub liberties: Vec<Spot>,
    /// Points where White would capture. The last liberty of every black chain that touches the prey is here.
    pub captures: Vec<Spot>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Outcome {
    /// Whether Black has won. A move that is not allowed loses.
    Over(bool),
    GoesOn(Head),
}

/// Why the rules cannot say what a move does.
#[derive(Debug, PartialEq)]
pub(super) enum Doubt {
    DependsOn(Var),
    BlackCaptures,
}

impl From<Var> for Doubt {
    fn from(var: Var) -> Self {
        Self::DependsOn(var)
    }
}

fn add_new(spots: &mut Vec<Spot>, spot: Spot) {
    if !spots.contains(&spot) {
        spots.push(spot);
    }
}

/// A whole chain, which has one liberty or none.
struct WeakChain {
    stones: Vec<Spot>,
    liberty: Option<Spot>,
}

/// The chain of a stone, unless it has two liberties. Two that are certain settle that, whatever else is in doubt.
fn weak_chain(world: &World, first: Spot, colour: Held) -> Result<Option<WeakChain>, Var> {
    let (mut stones, mut seen) = (vec![first], FxHashSet::default());
    let (mut liberty, mut doubt, mut done) = (None, None, 0);
    while let Some(&stone) = stones.get(done) {
        done += 1;
        for next in stone.neighbours() {
            match world.read(next) {
                Ok(Held::Empty) if liberty.is_some_and(|other| other != next) => return Ok(None),
                Ok(Held::Empty) => liberty = Some(next),
                Ok(held) if held == colour && next != first && seen.insert(next) => {
                    stones.push(next)
                }
                Ok(_) => {}
                Err(var) => doubt = doubt.or(Some(var)),
            }
        }
    }
    doubt.map_or(Ok(Some(WeakChain { stones, liberty })), Err)
}

/// The stones of the chain at a point, if it has this colour and no liberty.
fn dead_stones(world: &World, spot: Spot, colour: Held) -> Result<Vec<Spot>, Var> {
    if world.read(spot)? != colour {
        return Ok(Vec::new());
    }
    let dead = weak_chain(world, spot, colour)?.filter(|chain| chain.liberty.is_none());
    Ok(dead.map_or(Vec::new(), |chain| chain.stones))
}

impl Head {
    /// The start of the game, with Black to move.
    pub fn start(world: &mut World, prey: Spot) -> Outcome {
        let mut head = Self::default();
        let outcome = (head.grow(world, prey)).and_then(|beside| head.hand_to_black(world, beside));
        outcome.expect("nothing has been chosen yet")
    }

    pub fn is_blacks_turn(&self) -> bool {
        self.liberties.len() == 2
    }

    /// Every move that could be allowed. Black must take a liberty, and White can gain one only by
    /// playing on the last or by capturing.
    pub fn moves(&self) -> Vec<Spot> {
        let mut moves = self.liberties.clone();
        if !self.is_blacks_turn() {
            let elsewhere = |&&spot: &&Spot| spot != self.liberties[0];
            moves.extend(self.captures.iter().filter(elsewhere));
        }
        moves
    }

    /// Makes one of [`Self::moves`]. After a doubt or the end of the game, the world is only fit to go back.
    pub fn play(&self, world: &mut World, spot: Spot) -> Result<Outcome, Doubt> {
        // A chain in atari stays so until its liberty is filled, since Black captures nothing.
        let mut next = self.clone();
        next.liberties.retain(|&other| other != spot);
        next.captures.retain(|&other| other != spot);
        match self.is_blacks_turn() {
            true => next.after_black(world, spot),
            false => Ok(next.after_white(world, spot)?),
        }
    }

    fn after_black(mut self, world: &mut World, spot: Spot) -> Result<Outcome, Doubt> {
        world.put(spot, Held::Black);
        for next in spot.neighbours() {
            if !dead_stones(world, next, Held::White)?.is_empty() {
                return Err(Doubt::BlackCaptures);
            }
        }
        match weak_chain(world, spot, Held::Black)?.map(|chain| chain.liberty) {
            Some(None) => return Ok(Outcome::Over(false)),
            Some(Some(last)) => add_new(&mut self.captures, last),
            None => {}
        }
        Ok(Outcome::GoesOn(self))
    }

    fn after_white(mut self, world: &mut World, spot: Spot) -> Result<Outcome, Var> {
        let is_extension = self.liberties.is_empty();
        world.put(spot, Held::White);
        for next in spot.neighbours() {
            for stone in dead_stones(world, next, Held::Black)? {
                world.put(stone, Held::Empty);
                for beside in stone.neighbours() {
                    if world.read(beside)? == Held::Prey {
                        self.add_liberty(stone);
                    }
                }
            }
        }
        let suspects = match is_extension {
            true => self.grow(world, spot)?,
            false => spot.neighbours().into(),
        };
        self.hand_to_black(world, suspects)
    }

    /// Three are as good as any more.
    fn add_liberty(&mut self, spot: Spot) {
        if self.liberties.len() < 3 {
            add_new(&mut self.liberties, spot);
        }
    }

    /// Adds the white chain at a point to the prey, and returns the black stones beside that chain.
    fn grow(&mut self, world: &mut World, first: Spot) -> Result<Vec<Spot>, Var> {
        let (mut waiting, mut beside) = (vec![first], Vec::new());
        world.put(first, Held::Prey);
        while let Some(stone) = waiting.pop() {
            for next in stone.neighbours() {
                match world.read(next)? {
                    Held::Empty => self.add_liberty(next),
                    Held::Black => beside.push(next),
                    Held::White => {
                        world.put(next, Held::Prey);
                        waiting.push(next);
                    }
                    Held::Prey | Held::OffBoard => {}
                }
            }
        }
        Ok(beside)
    }

    /// `suspects` has a stone of each black chain that has just lost a liberty or come to touch the prey.
    fn hand_to_black(mut self, world: &World, suspects: Vec<Spot>) -> Result<Outcome, Var> {
        if self.liberties.len() != 2 {
            return Ok(Outcome::Over(self.liberties.len() < 2));
        }
        for suspect in suspects {
            if world.read(suspect)? == Held::Black {
                let weak = weak_chain(world, suspect, Held::Black)?;
                self.captures.extend(weak.and_then(|chain| chain.liberty));
            }
        }
        self.liberties.sort_unstable();
        self.captures.sort_unstable();
        self.captures.dedup();
        Ok(Outcome::GoesOn(self))
    }
}
