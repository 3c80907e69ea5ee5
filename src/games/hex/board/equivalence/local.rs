//! The small game that stands for one case of one step, and the search that decides it.
//!
//! The game has a few cells, and a few premises. A premise is a connection that the player can make with
//! other cells, and is known here only by its *strength*:
//!
//! | Strength | The player makes the connection |
//! |---|---|
//! | 0 | not at all |
//! | 1 | when moving first |
//! | 2 | when moving second |
//! | 3 | even if the opponent moves twice first |
//!
//! The opponent may take a cell, or play among the cells of the premises, which weakens each that may
//! need the cell. The player may take a cell, or *adopt* a premise, and from then on answers each move
//! among its cells. That takes strength 2, or else strength 1 and a move. It ends every premise that
//! overlaps it.
//!
//! The invariant of the search: an outcome stays the same if the loser gets every free cell that it does
//! not name, and if a player who wins loses every open premise that it does not name. So of the loser's
//! moves, only those need be tried that touch every outcome found so far.

use rustc_hash::FxHashMap;

use crate::base::budget::{Meter, Stop};

pub(crate) const MOST_CELLS: usize = 16;
pub(crate) const MOST_PREMISES: usize = 8;

/// A set of cells and of groups of the player's stones. The groups are numbered from `MOST_CELLS`.
pub(super) type Nodes = u64;
/// A set of cells and of premises. The premises are numbered from `MOST_CELLS`.
pub(crate) type Items = u32;

const CELLS: Items = (1 << MOST_CELLS) - 1;
const WORK_FOR_A_STATE: usize = 400;

pub(crate) fn premise_item(premise: usize) -> Items {
    1 << (MOST_CELLS + premise)
}

/// If the groups of each given set are connected, then so are those of each of `joins`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    pub given: Vec<Nodes>,
    pub joins: Vec<Nodes>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Premise {
    pub claim: Claim,
    pub strength: u8,
    /// The premises that it overlaps, and itself.
    pub rivals: Items,
    /// The premises that may need its first cell, and itself. Any move weakens at most one such set.
    pub zone: Items,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LocalGame {
    /// For each cell: itself, and the nodes that it touches directly or through a group.
    pub(super) stars: Vec<Nodes>,
    pub(super) premises: Vec<Premise>,
    pub(super) claim: Claim,
    pub(super) lead: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The player's cells, and the premises that are adopted.
    pub held: Items,
    /// The cells that nobody has taken.
    pub free: Items,
    /// Of each premise that is still open, and otherwise 0.
    pub strengths: [u8; MOST_PREMISES],
    /// How many moves the opponent makes before the player's next.
    pub lead: u8,
}

impl State {
    /// The open premises that have at least this strength.
    fn premises_of(&self, strength: u8) -> Items {
        let mut strong = 0;
        for premise in 0..MOST_PREMISES {
            if self.strengths[premise] >= strength {
                strong |= premise_item(premise);
            }
        }
        strong
    }

    fn weakened(mut self, premises: Items, by: u8) -> Self {
        for item in members(premises) {
            let strength = &mut self.strengths[item - MOST_CELLS];
            *strength = strength.saturating_sub(by);
        }
        self
    }

    pub fn without(self, premises: Items) -> Self {
        self.weakened(premises, u8::MAX)
    }
}

pub(crate) fn members(mut set: Items) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// Disjoint sets of nodes, each of which is connected.
struct Parts(Vec<Nodes>);

impl Parts {
    fn connect(&mut self, mut nodes: Nodes) {
        self.0.retain(|&part| {
            let is_apart = part & nodes == 0;
            nodes |= if is_apart { 0 } else { part };
            is_apart
        });
        self.0.push(nodes);
    }

    fn has_all(&self, joins: &[Nodes]) -> bool {
        let has = |&join: &Nodes| self.0.iter().any(|part| join & !part == 0);
        joins.iter().all(|join| join.is_power_of_two() || has(join))
    }
}

impl LocalGame {
    pub fn start(&self) -> State {
        let strength = |index| self.premises.get(index).map(|it: &Premise| it.strength);
        State {
            held: 0,
            free: (1 << self.stars.len()) - 1,
            strengths: std::array::from_fn(|index| strength(index).unwrap_or(0)),
            lead: self.lead,
        }
    }

    fn premise(&self, item: usize) -> &Premise {
        &self.premises[item - MOST_CELLS]
    }

    /// Whether these cells and premises make the game's joins.
    pub(super) fn is_won_with(&self, held: Items) -> bool {
        let mut parts = Parts(Vec::with_capacity(MOST_CELLS));
        for &join in &self.claim.given {
            parts.connect(join);
        }
        let stones = Nodes::from(held & CELLS) | !Nodes::from(CELLS);
        for cell in members(held & CELLS) {
            parts.connect(self.stars[cell] & stones);
        }
        let mut waiting = held & !CELLS;
        while let Some(ready) =
            members(waiting).find(|&item| parts.has_all(&self.premise(item).claim.given))
        {
            waiting ^= 1 << ready;
            for &join in &self.premise(ready).claim.joins {
                parts.connect(join);
            }
        }
        parts.has_all(&self.claim.joins)
    }

    /// The player takes a cell or adopts a premise, and the opponent is then to move.
    pub fn after_player(&self, mut state: State, item: usize) -> State {
        state.held |= 1 << item;
        state.free &= !(1 << item);
        state.lead = 1;
        match item < MOST_CELLS {
            true => state,
            false => state.without(self.premise(item).rivals),
        }
    }

    /// What the opponent's move harms: a cell, or the zone of a premise.
    fn harm(&self, item: usize) -> Items {
        match item < MOST_CELLS {
            true => 1 << item,
            false => self.premise(item).zone,
        }
    }

    pub(super) fn after_opponent(&self, mut state: State, item: usize) -> State {
        state.free &= !(1 << item);
        state.lead -= 1;
        state.weakened(self.harm(item) & !CELLS, 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub is_won: bool,
    /// The free cells and the open premises on which it rests.
    needs: Items,
    /// The item with which the winner begins, if he is the next to act.
    pub first: Option<u8>,
}

impl Outcome {
    fn new(is_won: bool, needs: Items, first: Option<usize>) -> Self {
        Self {
            is_won,
            needs: needs | first.map_or(0, |item| 1 << item),
            first: first.map(|item| item as u8),
        }
    }
}

pub(crate) struct Search {
    pub game: LocalGame,
    known: FxHashMap<State, Outcome>,
    /// How often each item has won, which only orders the moves.
    successes: [u32; MOST_CELLS + MOST_PREMISES],
}

impl Search {
    pub fn new(game: LocalGame) -> Self {
        Self {
            game,
            known: FxHashMap::default(),
            successes: Default::default(),
        }
    }

    /// Every action uses up a cell or some strength, so the recursion is at most 40 levels deep.
    pub fn outcome(&mut self, state: State, meter: &mut Meter) -> Result<Outcome, Stop> {
        if let Some(&known) = self.known.get(&state) {
            return Ok(known);
        }
        meter.work(WORK_FOR_A_STATE)?;
        let at_best = state.held | state.free | state.premises_of(1);
        let outcome = if self.game.is_won_with(state.held) {
            return Ok(Outcome::new(true, 0, None));
        } else if !self.game.is_won_with(at_best) {
            return Ok(Outcome::new(false, 0, None));
        } else if state.lead == 0 {
            self.player_moves(state, meter)?
        } else {
            self.opponent_moves(state, meter)?
        };
        if let Some(first) = outcome.first {
            self.successes[usize::from(first)] += 1;
        }
        self.known.insert(state, outcome);
        Ok(outcome)
    }

    /// The reply that beat the last try is often the place to play first.
    fn next_try(&self, untried: Items, reply: Option<u8>) -> Option<usize> {
        let reply = reply.map(usize::from);
        let best = || members(untried).max_by_key(|&item| self.successes[item]);
        reply.filter(|item| untried >> item & 1 == 1).or_else(best)
    }

    fn player_moves(&mut self, state: State, meter: &mut Meter) -> Result<Outcome, Stop> {
        let (mut untried, mut needs, mut reply) = (state.free | state.premises_of(1), 0, None);
        while let Some(item) = self.next_try(untried, reply) {
            let after = self.outcome(self.game.after_player(state, item), meter)?;
            if after.is_won {
                return Ok(Outcome::new(true, after.needs, Some(item)));
            }
            untried &= !(1 << item);
            if item < MOST_CELLS {
                untried &= after.needs | !CELLS;
            }
            (needs, reply) = (needs | after.needs, after.first);
        }
        Ok(Outcome::new(false, needs, None))
    }

    fn opponent_moves(&mut self, state: State, meter: &mut Meter) -> Result<Outcome, Stop> {
        let open = state.premises_of(1);
        // An adopted premise is answered at once, so none is adopted before two moves in a row.
        let adoptable = (state.lead == 1).then(|| state.premises_of(2));
        let mut against_adoption = 0;
        for item in members(adoptable.unwrap_or(0)) {
            let after = self.outcome(self.game.after_player(state, item), meter)?;
            if after.is_won {
                return Ok(Outcome::new(true, after.needs, Some(item)));
            }
            against_adoption |= after.needs;
            if self.game.premise(item).rivals & open == 1 << item {
                // Adopting it cost nothing, so nothing else can do better.
                return Ok(after);
            }
        }
        let (mut untried, mut needs, mut reply) = (state.free | open, 0, None);
        while let Some(item) = self.next_try(untried, reply) {
            let after = self.outcome(self.game.after_opponent(state, item), meter)?;
            if !after.is_won {
                let needs = after.needs | against_adoption;
                return Ok(Outcome::new(false, needs, Some(item)));
            }
            untried &= !(1 << item);
            for other in members(untried) {
                if self.game.harm(other) & after.needs == 0 {
                    untried &= !(1 << other);
                }
            }
            (needs, reply) = (needs | after.needs, after.first);
        }
        Ok(Outcome::new(true, needs, None))
    }
}
