//! Checks that a Hex board plays a formula.
//!
//! The idea: prove that Blue can join his sides if the formula is true, and Red his if it is false. Both
//! cannot. Each step claims that a player can make some joins with a stretch of the cells, for all values
//! that meet a condition. `cases` unfolds the condition, and `local` decides each case by a small search
//! in which earlier steps stand for all but a few of the cells.
//!
//! The invariant: for each step that has been checked, and all values that meet its condition, the player
//! has a strategy on the step's stretch with this result. However groups are further connected, if the
//! step's given joins and the joins of those values are made, then so are the step's own.
//!
//! The source: the steps are Anshelevich's virtual connections, with conditions and with premises that
//! may overlap. The argument is our own, and `docs/hex-board-reduction.md` gives it.

pub(crate) mod cases;
mod groups;
pub(crate) mod local;

use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};

use cases::{Case, Unfolding};
use groups::{Group, Groups, around};
use itertools::Itertools;
use local::{Claim, Items, LocalGame, MOST_CELLS, MOST_PREMISES, Nodes, Premise, Search};
use rustc_hash::FxHashSet;

use super::proof_data::{BoardHints, Condition, Join, Step};
use crate::base::budget::{Meter, Stop};
use crate::base::refusal::{Refusal, require};
use crate::formula::Cnf;
use crate::game::{Board, Player, Point};

/// With these limits a case has at most 8 premises, and names at most 48 groups.
const MOST_STEPS_USED: usize = MOST_PREMISES / 2;
const MOST_JOINS: usize = 3;
const WORK_FOR_A_CASE: usize = 2_000;

/// Some of the proof's cells, by their places in its list.
pub(crate) type Stretch = Range<u32>;

/// An earlier step as a premise, and the value that it takes the next variable to have, if any.
pub(crate) type Use = (usize, Option<bool>);

fn overlap(one: &Stretch, other: &Stretch) -> bool {
    one.start.max(other.start) < one.end.min(other.end)
}

/// The shortest stretch that holds both.
fn hull(one: Stretch, other: &Stretch) -> Stretch {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other.clone(),
        (_, true) => one,
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}

/// Numbers the groups that a case names, in the order in which they come up.
struct Names<'a> {
    groups: &'a Groups,
    named: Vec<Group>,
}

impl Names<'_> {
    fn node(&mut self, stone: Point) -> Nodes {
        let (_, group) = self.groups.at(stone).expect("the stone is on the board");
        let index = self.named.iter().position(|&known| known == group);
        let index = index.unwrap_or_else(|| {
            self.named.push(group);
            self.named.len() - 1
        });
        1 << (MOST_CELLS + index)
    }

    /// `value` is the join of a variable's value, which counts as given.
    fn claim(&mut self, step: &Step, value: Option<Join>) -> Claim {
        let mut nodes = |&[a, b]: &Join| self.node(a) | self.node(b);
        Claim {
            joins: step.joins.iter().map(&mut nodes).collect(),
            given: step.given.iter().chain(&value).map(nodes).collect(),
        }
    }
}

/// A proof whose steps are well formed. Their claims are not yet checked.
pub(crate) struct Reading<'a> {
    hints: &'a BoardHints,
    groups: Groups,
    unfolding: Unfolding<'a>,
    /// For each step, all the cells that it and its premises may need.
    pub stretches: Vec<Stretch>,
}

impl<'a> Reading<'a> {
    pub fn new(
        cnf: &'a Cnf,
        board: &Board,
        hints: &'a BoardHints,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        require(
            hints.variables.len() >= cnf.num_variables(),
            "it gives no meaning to some variable",
        )
        .map_err(|refusal| refusal.at(0))?;
        let mut reading = Self {
            hints,
            groups: Groups::of(board),
            unfolding: Unfolding::new(cnf, hints.variables.len() as u32),
            stretches: Vec::with_capacity(hints.steps.len()),
        };
        reading.check_points()?;
        for (index, step) in hints.steps.iter().enumerate() {
            meter.work(WORK_FOR_A_CASE)?;
            let stretch = reading.read_step(step).map_err(|cause| cause.at(index))?;
            reading.stretches.push(stretch);
        }
        Ok(reading)
    }

    fn holds(&self, point: Point, content: Option<Player>) -> bool {
        self.groups.at(point).map(|(held, _)| held) == Some(content)
    }

    fn are_stones(&self, joins: &[Join], player: Player) -> bool {
        let mut ends = joins.iter().flatten();
        ends.all(|&end| self.holds(end, Some(player)))
    }

    fn check_points(&self) -> Result<(), Refusal> {
        let BoardHints {
            cells, variables, ..
        } = self.hints;
        require(
            cells.iter().all(|&cell| self.holds(cell, None)),
            "one of its cells is not a free cell of the board",
        )?;
        let distinct: FxHashSet<_> = cells.iter().collect();
        require(distinct.len() == cells.len(), "it lists a cell twice")?;
        require(
            variables.iter().all(|meaning| {
                self.are_stones(&meaning.blue, Player::BLUE)
                    && self.are_stones(&meaning.red, Player::RED)
            }),
            "a value's join does not end on its player's stones",
        )
    }

    /// Returns the step's stretch.
    fn read_step(&self, step: &Step) -> Result<Stretch, Refusal> {
        let own = step.own[0]..step.own[1];
        let cells = self.hints.cells.get(own.start as usize..own.end as usize);
        let cells = cells.ok_or("its own cells are not a stretch of the list")?;
        require(
            cells.len() <= MOST_CELLS
                && step.from.len() <= MOST_STEPS_USED
                && step.given.len() + step.joins.len() <= MOST_JOINS
                && step.lead <= 2,
            "it has more than 16 own cells, 4 premises or 3 joins, or a lead above 2",
        )?;
        require(
            self.unfolding.is_in_formula(step.condition),
            "its condition is about no part of the formula",
        )?;
        require(
            self.are_stones(&step.given, step.player())
                && self.are_stones(&step.joins, step.player()),
            "one of its joins does not end on its player's stones",
        )?;
        let mut stretch = own.clone();
        for &premise in &step.from {
            let used = self.stretches.get(premise as usize);
            let used = used.ok_or("a premise does not come before it")?;
            require(
                self.hints.steps[premise as usize].answer == step.answer,
                "a premise is about the other player",
            )?;
            require(
                !overlap(&own, used),
                "a premise may need one of its own cells",
            )?;
            stretch = hull(stretch, used);
        }
        Ok(stretch)
    }

    /// How many variables have values in a step.
    pub fn depth(&self, step: &Step) -> usize {
        self.unfolding.depth(step.condition) as usize
    }

    /// The premises that hold in a case.
    fn uses(&self, step: &Step, case: &Case) -> Vec<Use> {
        let (mut uses, depth) = (Vec::new(), self.depth(step));
        for premise in step.from.iter().map(|&premise| premise as usize) {
            let condition = self.hints.steps[premise].condition;
            if matches!(condition, Condition::Any(values) if values as usize <= depth) {
                uses.push((premise, None));
            }
            let known = case.known.iter().filter(|known| known.0 == condition);
            uses.extend(known.map(|&(_, value)| (premise, value)));
        }
        uses
    }

    /// The join that a step takes as made, if the last of its variables has this value.
    fn value_join(&self, step: &Step, value: Option<bool>) -> Option<Join> {
        let meaning = || &self.hints.variables[self.depth(step) - 1];
        value.map(|value| meaning().join(step.player(), value))
    }

    /// For each own cell of a step: itself, and the own cells and named groups that it touches.
    fn stars(&self, step: &Step, named: &[Group]) -> Vec<Nodes> {
        let cells = &self.hints.cells[step.own[0] as usize..step.own[1] as usize];
        // Each set is connected as far as the player holds it.
        let mut cliques: Vec<(Group, Nodes)> = (named.iter().zip(MOST_CELLS..))
            .map(|(&group, node)| (group, 1 << node))
            .collect();
        let mut stars = vec![0; cells.len()];
        for (index, &cell) in cells.iter().enumerate() {
            stars[index] |= 1 << index;
            for point in around(cell) {
                if let Some(other) = cells.iter().position(|&other| other == point) {
                    stars[index] |= 1 << other;
                } else if let Some((Some(owner), group)) = self.groups.at(point)
                    && owner == step.player()
                {
                    match cliques.iter_mut().find(|clique| clique.0 == group) {
                        Some(clique) => clique.1 |= 1 << index,
                        None => cliques.push((group, 1 << index)),
                    }
                }
            }
        }
        for (index, star) in stars.iter_mut().enumerate() {
            let touched = cliques.iter().filter(|clique| clique.1 >> index & 1 == 1);
            *star = touched.fold(*star, |star, clique| star | clique.1);
        }
        stars
    }

    /// The local game of one case of a step, and what each of its premises stands for.
    pub fn local_game(&self, step: &Step, case: &Case) -> (LocalGame, Vec<Use>) {
        let uses = self.uses(step, case);
        let mut names = Names {
            groups: &self.groups,
            named: Vec::new(),
        };
        let claim = names.claim(step, self.value_join(step, case.value));
        let those = |is_wanted: &dyn Fn(&Stretch) -> bool| -> Items {
            let wanted = (uses.iter()).positions(|used| is_wanted(&self.stretches[used.0]));
            wanted.map(local::premise_item).sum()
        };
        let premise = |(index, &(used, value)): (usize, &Use)| {
            let (premise, stretch) = (&self.hints.steps[used], &self.stretches[used]);
            let itself = local::premise_item(index);
            Premise {
                claim: names.claim(premise, self.value_join(premise, value)),
                strength: premise.lead + 1,
                rivals: itself | those(&|other| overlap(stretch, other)),
                zone: itself | those(&|other| other.contains(&stretch.start)),
            }
        };
        let premises = uses.iter().enumerate().map(premise).collect();
        let game = LocalGame {
            stars: self.stars(step, &names.named),
            premises,
            claim,
            lead: step.lead,
        };
        (game, uses)
    }

    fn check_claim(&self, step: &Step, meter: &mut Meter) -> Result<(), Refusal> {
        for case in self.unfolding.cases(step.condition, step.player()) {
            meter.work(WORK_FOR_A_CASE)?;
            let (game, _) = self.local_game(step, &case);
            require(
                is_won(game, meter)?,
                "its player cannot be sure of its joins",
            )?;
        }
        Ok(())
    }
}

/// A reduction has a few dozen local games, which recur on every board of it. So the latest that were won
/// are kept, in a table of bounded size, while the work behind each is freed at once.
fn is_won(game: LocalGame, meter: &mut Meter) -> Result<bool, Stop> {
    const MOST_KEPT: usize = 1024;
    static WON: LazyLock<Mutex<FxHashSet<LocalGame>>> = LazyLock::new(Mutex::default);
    let won = || WON.lock().unwrap_or_else(PoisonError::into_inner);
    if won().contains(&game) {
        return Ok(true);
    }
    let (start, mut search) = (game.start(), Search::new(game));
    if !search.outcome(start, meter)?.is_won {
        return Ok(false);
    }
    let mut won = won();
    if won.len() == MOST_KEPT {
        won.clear();
    }
    won.insert(search.game);
    Ok(true)
}

/// The index of the step that must show a player's win.
pub(crate) fn last_step(hints: &BoardHints, player: Player) -> Option<usize> {
    hints.steps.iter().rposition(|step| step.player() == player)
}

fn check_conclusion(step: &Step, size: u32, to_move: Player) -> Result<(), Refusal> {
    require(
        step.condition == Condition::Formula(0),
        "a player's last step is not about the whole formula",
    )?;
    require(
        step.given.is_empty(),
        "a player's last step takes a join as given",
    )?;
    require(
        step.lead > 0 || step.player() == to_move,
        "a player's last step needs a first move that he lacks",
    )?;
    let height = |point: Point| [point.y, point.x][step.player().index()];
    let joins_sides = |&[a, b]: &Join| height(a) == 0 && height(b) + 1 == size;
    require(
        step.joins.iter().any(joins_sides),
        "a player's last step does not join his sides",
    )
}

pub(super) fn check(
    cnf: &Cnf,
    board: &Board,
    to_move: Player,
    hints: &BoardHints,
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let reading = Reading::new(cnf, board, hints, meter)?;
    for player in Player::BOTH {
        let last = last_step(hints, player).ok_or("one of the players has no step")?;
        check_conclusion(&hints.steps[last], board.size(), to_move)
            .map_err(|refusal| refusal.at(last))?;
    }
    for (index, step) in hints.steps.iter().enumerate() {
        (reading.check_claim(step, meter)).map_err(|refusal| refusal.at(index))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
