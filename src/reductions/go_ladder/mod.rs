//! QBF to a ladder in Go, with the gadgets of Crâşmaru and Tromp. `docs/go-reduction.md` explains it.
//!
//! The ladder runs through each variable by a true lane or a false one. White then turns it into a clause's
//! row, and Black turns it toward a literal's lane. If that lane was run, the stones beside it end the ladder.

mod gadget;
mod layout;
mod lesson;
mod strategy;

use std::sync::Arc;

use gadget::Shape;
use layout::{Job, Layout};
use rustc_hash::FxHashMap;

use super::{Explanation, Facts, Instance, Oracle, Reduction, Remark, first_values};
use crate::base::budget::Budget;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Lit};
use crate::game::board::Region;
use crate::game::picture::Part;
use crate::game::proof::Hints;
use crate::game::search::MoveChooser;
use crate::game::{Board, BoardGame, Game, Move, Player, Point, Position, Size, Vertex};
use crate::games::Kind;
use crate::games::go::proof_data::{Exits, Stage};
use crate::games::go::{self, BLACK, GoLadder};

#[derive(Debug)]
pub(super) struct ToGoLadder;

/// The game on a board with these stones, in which the prey has two liberties.
fn ladder(side: u32, stones: impl Iterator<Item = (Point, Player)>, prey: Point) -> Game {
    let stones: Vec<_> = stones.map(|(point, owner)| (point, Some(owner))).collect();
    let mut board = Board::new(side, None, &stones).expect("the gadgets lie apart, on the board");
    board.mark = Some(prey);
    let game = go::ladder(board, BLACK);
    game.expect("every chain of a gadget has two liberties")
}

impl Reduction for ToGoLadder {
    fn facts(&self) -> Facts {
        Facts {
            name: "go-ladder",
            kind: Kind::GoLadder,
            from: "formula",
            vertices: "side 10n + 4m + 2L + max(16, n + 9)",
            edges: "28n + 2a + 7m + 5L + 9 stones",
        }
    }

    fn size(&self, cnf: &Cnf) -> Size {
        layout::size(cnf)
    }

    fn build(&self, cnf: &Cnf) -> Arc<dyn Instance> {
        Arc::new(Course::of(cnf))
    }

    /// Each board has a proof of its own, and no proof covers them all.
    fn is_proved(&self, _: &Budget) -> bool {
        false
    }

    fn explanation(&self) -> Explanation {
        lesson::explanation()
    }
}

/// A move by which a player decides which way the ladder leaves a fork.
#[derive(Clone, Copy, Debug)]
struct Decision {
    by: Player,
    job: Job,
    turns: bool,
}

/// A compiled board.
#[derive(Debug)]
struct Course {
    game: Game,
    layout: Layout,
    decisions: FxHashMap<Point, Decision>,
}

impl Course {
    fn of(cnf: &Cnf) -> Self {
        let layout = Layout::of(cnf);
        let mut decisions = FxHashMap::default();
        for &(gadget, job) in &layout.gadgets {
            let Shape::Fork(by) = gadget.shape else {
                continue;
            };
            // White takes a way out, and Black blocks the other.
            let turning = [by == BLACK, by != BLACK];
            for (place, turns) in gadget.ways_out().into_iter().zip(turning) {
                decisions.insert(layout.point(place), Decision { by, job, turns });
            }
        }
        let side = layout::size(cnf).board.map_or(0, |board| board.side);
        let side = u32::try_from(side).expect("the caller has admitted the size");
        let stones = (layout.gadgets.iter()).flat_map(|(gadget, _)| layout.stones(gadget));
        Self {
            game: ladder(side, stones, layout.prey()),
            layout,
            decisions,
        }
    }

    fn decision(&self, mover: Player, made: Move) -> Option<Decision> {
        let point = GoLadder.point_of(&self.game, made)?;
        let decision = self.decisions.get(&point).copied();
        decision.filter(|decision| decision.by == mover)
    }

    /// What each move so far has decided.
    fn history(&self, position: &Position) -> impl Iterator<Item = Option<Decision>> {
        let moves = position.history().zip(Player::BOTH.into_iter().cycle());
        moves.map(|(made, mover)| self.decision(mover, made))
    }
}

impl Decision {
    /// The literal that it makes true.
    fn value(self, cnf: &Cnf) -> Option<Lit> {
        match self.job {
            Job::Choice(var) if var.index() < cnf.num_variables() => Some(var.is(!self.turns)),
            _ => None,
        }
    }
}

impl Instance for Course {
    fn game(&self) -> &Game {
        &self.game
    }

    /// A ladder has no vertices, so this names a move.
    fn label(&self, _: &Cnf, made: Vertex) -> String {
        let (board, point) = (self.game.board(), GoLadder.point_of(&self.game, made));
        let name = |(board, point): (&Board, Point)| GoLadder.point_name(board.size(), point);
        board.zip(point).map(name).unwrap_or_default()
    }

    fn part(&self, _: Vertex) -> Option<Part> {
        None
    }

    fn values(&self, cnf: &Cnf, position: &Position) -> Vec<Lit> {
        let decisions = self.history(position).flatten();
        first_values(cnf, decisions.filter_map(|decision| decision.value(cnf)))
    }

    fn hints(&self, cnf: &Cnf, _: &Budget) -> Result<Box<dyn Hints>, Refusal> {
        let layout = &self.layout;
        let with_job = |is_wanted: fn(Job) -> bool| {
            let gadgets = layout.gadgets.iter();
            gadgets.filter_map(move |&(gadget, job)| is_wanted(job).then_some(gadget))
        };
        let choices = with_job(|job| matches!(job, Job::Choice(_)));
        let joins = with_job(|job| matches!(job, Job::Join(_)));
        let stages = choices.zip(joins).map(|(choice, join)| Stage {
            exit: join.liberties_after_join().map(|place| layout.point(place)),
            when_true: layout.point(choice.ways_out()[0]),
        });
        Ok(Box::new(Exits(stages.take(cnf.num_variables()).collect())))
    }

    fn player<'a>(&'a self, oracle: Oracle<'a>) -> Option<Box<dyn MoveChooser + 'a>> {
        Some(Box::new(strategy::Follower {
            course: self,
            oracle,
        }))
    }

    fn regions(&self, cnf: &Cnf) -> Vec<Region> {
        let region = |&(gadget, job)| Region {
            title: lesson::title(cnf, job),
            part: lesson::part(cnf, job),
            corners: self.layout.outline(&gadget),
        };
        self.layout.gadgets.iter().map(region).collect()
    }

    fn remarks(&self, cnf: &Cnf, line: &Position) -> Vec<Remark> {
        lesson::remarks(self, cnf, line)
    }
}

#[cfg(test)]
mod tests;
