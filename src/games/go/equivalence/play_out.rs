//! Plays out every line from a position, to find the winner as an expression in the literals.

use super::diagonal::Spot;
use super::lane;
use super::rules::{Doubt, Head, Outcome};
use super::world::{Held, Line, World};
use crate::base::budget::{Meter, Stop};
use crate::base::refusal::{Refusal, require};
use crate::formula::{Lit, Var};
use crate::game::proof::term::{Term, Terms, Value};

/// A move that is not decided within so many plies is followed to its end. This bears only on the cost.
const LOOK_AHEAD: usize = 10;

/// Where the play for one variable stops, and the lines that have got there.
pub(super) struct Exit {
    pub var: Var,
    pub head: Head,
    /// A point that is part of the prey on the true line alone.
    pub witness: Spot,
    /// For false, and for true.
    pub lines: [Option<Line>; 2],
}

/// A move to follow, and the literal to assume for it.
type Branch = (Spot, Option<Lit>);

/// A position on the line that is being played out.
struct Fork {
    head: Head,
    time: usize,
    /// Whether Black needs only one branch to win.
    is_or: bool,
    untried: Vec<Branch>,
    /// When Black wins, given the branches that are done.
    value: Value,
    /// What the present branch assumes.
    assumed: Option<Lit>,
}

enum Found {
    Value(Value),
    Fork(Fork),
}

pub(super) struct Reader<'a> {
    pub world: World,
    pub terms: Terms,
    pub meter: &'a mut Meter,
}

impl Reader<'_> {
    fn play(&mut self, head: &Head, spot: Spot) -> Result<Result<Outcome, Doubt>, Stop> {
        let played = head.play(&mut self.world, spot);
        let work = self.world.take_work() + head.captures.len();
        self.meter.work(work)?;
        Ok(played)
    }

    /// Whether Black wins after a move, if so many plies show that whatever is in doubt.
    fn glance(&mut self, head: &Head, spot: Spot, plies: usize) -> Result<Option<bool>, Stop> {
        let time = self.world.now();
        let verdict = match self.play(head, spot)? {
            Ok(Outcome::Over(black_wins)) => Some(black_wins),
            Ok(Outcome::GoesOn(next)) if plies > 1 => self.best_glance(&next, plies - 1)?,
            _ => None,
        };
        self.world.go_back_to(time);
        Ok(verdict)
    }

    fn best_glance(&mut self, head: &Head, plies: usize) -> Result<Option<bool>, Stop> {
        let wanted = head.is_blacks_turn();
        let mut verdict = Some(!wanted);
        for spot in head.moves() {
            match self.glance(head, spot, plies)? {
                Some(black_wins) if black_wins == wanted => return Ok(Some(wanted)),
                Some(_) => {}
                None => verdict = None,
            }
        }
        Ok(verdict)
    }

    /// The moves that are not soon seen to lose, or `None` if one is soon seen to win.
    pub fn open_moves(&mut self, head: &Head) -> Result<Option<Vec<Spot>>, Stop> {
        let mut open = head.moves();
        for plies in (2..=LOOK_AHEAD).step_by(2) {
            let mut index = 0;
            while open.len() > 1 && index < open.len() {
                match self.glance(head, open[index], plies)? {
                    Some(black_wins) if black_wins == head.is_blacks_turn() => return Ok(None),
                    Some(_) => _ = open.swap_remove(index),
                    None => index += 1,
                }
            }
        }
        Ok(Some(open))
    }

    fn fork(&self, head: Head, is_or: bool, untried: Vec<Branch>) -> Found {
        Found::Fork(Fork {
            head,
            time: self.world.now(),
            is_or,
            untried,
            value: Value::constant(!is_or),
            assumed: None,
        })
    }

    /// The literal that stands for the rest of the game, if the line since `start` has reached the exit.
    fn arrive(&self, head: &Head, exit: &mut Exit, start: usize) -> Result<Option<Lit>, Refusal> {
        if *head != exit.head || !self.world.assumes_nothing() {
            return Ok(None);
        }
        let value = self.world.read(exit.witness) == Ok(Held::Prey);
        let earlier = exit.lines[usize::from(value)].replace(self.world.line_since(start));
        require(
            earlier.is_none(),
            "two lines reach its exit with the same value",
        )?;
        Ok(Some(exit.var.is(value)))
    }

    fn consider(&mut self, mut head: Head) -> Result<Found, Stop> {
        lane::jump(&mut self.world, &mut head);
        let is_blacks = head.is_blacks_turn();
        let Some(open) = self.open_moves(&head)? else {
            return Ok(Found::Value(Value::constant(is_blacks)));
        };
        let branches = open.into_iter().map(|spot| (spot, None)).collect();
        Ok(self.fork(head, is_blacks, branches))
    }

    fn follow(
        &mut self,
        head: &Head,
        spot: Spot,
        exit: Option<&mut Exit>,
        start: usize,
    ) -> Result<Found, Refusal> {
        let time = self.world.now();
        let played = self.play(head, spot)?;
        require(
            played != Err(Doubt::BlackCaptures),
            "the result depends on a capture by Black, which could lead to a ko",
        )?;
        Ok(match played {
            Ok(Outcome::Over(black_wins)) => Found::Value(Value::constant(black_wins)),
            Ok(Outcome::GoesOn(next)) => {
                let arrival = exit.map(|exit| self.arrive(&next, exit, start));
                match arrival.transpose()?.flatten() {
                    Some(lit) => Found::Value(Value::literal(lit)),
                    None => self.consider(next)?,
                }
            }
            Err(Doubt::DependsOn(var)) => {
                self.world.go_back_to(time);
                let cases = [true, false].map(|value| (spot, Some(var.is(value))));
                self.fork(head.clone(), true, cases.into())
            }
            Err(Doubt::BlackCaptures) => Found::Value(Value::constant(false)),
        })
    }

    /// Adds the value of a fork's present branch to the fork's own.
    fn settle(&mut self, fork: &mut Fork, mut value: Value) {
        if let Some(lit) = fork.assumed {
            value = self.terms.join(false, Value::literal(lit), value);
        }
        let so_far = std::mem::replace(&mut fork.value, Value::constant(false));
        fork.value = self.terms.join(fork.is_or, so_far, value);
    }

    /// When Black wins, following every line until it ends or reaches the exit. The world stays as it was.
    pub fn play_out(&mut self, head: &Head, mut exit: Option<&mut Exit>) -> Result<Term, Refusal> {
        let start = self.world.now();
        let (mut forks, mut found) = (Vec::new(), self.consider(head.clone())?);
        loop {
            let mut fork = match found {
                Found::Fork(fork) => fork,
                Found::Value(value) => {
                    let Some(mut fork) = forks.pop() else {
                        self.world.go_back_to(start);
                        return Ok(self.terms.close(value));
                    };
                    self.settle(&mut fork, value);
                    fork
                }
            };
            let is_decided = fork.value.is(fork.is_or);
            let Some((spot, assumed)) = fork.untried.pop().filter(|_| !is_decided) else {
                found = Found::Value(fork.value);
                continue;
            };
            self.world.go_back_to(fork.time);
            assumed.into_iter().for_each(|lit| self.world.assume(lit));
            fork.assumed = assumed;
            found = self.follow(&fork.head, spot, exit.as_deref_mut(), start)?;
            forks.push(fork);
        }
    }
}
