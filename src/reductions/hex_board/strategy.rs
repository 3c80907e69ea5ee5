//! Plays either side by following the equivalence proof, whose steps are strategies.
//!
//! A player keeps a tree of the steps that he has adopted. Their stretches do not overlap, so each move of
//! the opponent's falls to one of them, and that step's local game gives the answer. The side that should
//! lose plays as if its conditions held, which makes it follow the intended line, and win if they come to hold.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Tiled;
use crate::base::budget::{Meter, Stop};
use crate::game::search::MoveChooser;
use crate::game::{Move, Player, Position};
use crate::games::hex::board::equivalence::cases::Case;
use crate::games::hex::board::equivalence::local::{
    Items, LocalGame, MOST_CELLS, Search, State, members, premise_item,
};
use crate::games::hex::board::equivalence::{Reading, Use, last_step};
use crate::games::hex::board::proof_data::{BoardHints, Condition};
use crate::reductions::Oracle;

/// A cell, by its place in the proof's list.
type Place = u32;

/// A step that a player has adopted.
struct Node {
    step: usize,
    /// The index of the search of its local game.
    search: usize,
    uses: Vec<Use>,
    /// The premises that it has adopted, each as an item of the local game and as a node.
    children: Vec<(usize, usize)>,
    /// The premises to do without, in each attempt to win: all that have a condition, then those whose
    /// condition is less likely to hold, and then none.
    attempts: [Items; 3],
}

/// All that one player has decided so far.
#[derive(Default)]
struct Plan {
    nodes: Vec<Node>,
    values: Vec<bool>,
    /// The latest node that has a condition, which is where Red's attack has got to.
    head: usize,
    /// The node in which the opponent moved last.
    disturbed: usize,
    /// The moves that it has taken into account, and who made them.
    seen: Vec<(Move, Player)>,
    own_cells: BTreeSet<Place>,
    lost_cells: BTreeSet<Place>,
    /// The move after those, once it has been worked out. Working it out may adopt premises.
    advice: Option<Option<Place>>,
}

/// What the two players' plans share.
struct Book<'a> {
    hints: &'a BoardHints,
    reading: Reading<'a>,
    places: FxHashMap<Move, Place>,
    searches: Vec<Search>,
    search_of: FxHashMap<LocalGame, usize>,
}

impl<'a> Book<'a> {
    fn new(tiled: &'a Tiled, oracle: &Oracle<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let hints = tiled.proof.get_or_init(|| super::proof::hints(tiled));
        let reading = Reading::new(oracle.cnf, tiled.board(), hints, meter)
            .map_err(|refusal| refusal.stopped().expect("the proof is well formed"))?;
        let moves = hints.cells.iter().map(|&cell| tiled.move_at(cell));
        Ok(Self {
            hints,
            reading,
            places: moves.zip(0..).collect(),
            searches: Vec::new(),
            search_of: FxHashMap::default(),
        })
    }

    fn search_for(&mut self, game: LocalGame) -> usize {
        *self.search_of.entry(game).or_insert_with_key(|game| {
            self.searches.push(Search::new(game.clone()));
            self.searches.len() - 1
        })
    }
}

/// One player at work on his plan.
struct Planner<'a, 'b> {
    player: Player,
    plan: &'b mut Plan,
    book: &'b mut Book<'a>,
    oracle: &'b mut Oracle<'a>,
    meter: &'b mut Meter,
}

impl Planner<'_, '_> {
    /// Whether a premise is the worse of the two that the player may choose between.
    fn is_worse(&mut self, (premise, value): Use) -> Result<bool, Stop> {
        let (cnf, values) = (self.oracle.cnf, &self.plan.values);
        let is_blue = self.player == Player::BLUE;
        if let Some(value) = value {
            let Some(quantifier) = cnf.prefix().get(values.len()) else {
                return Ok(!value);
            };
            let is_best_for_owner = self.oracle.next_value(values, self.meter)? == value;
            return Ok(is_best_for_owner != (quantifier.is_exists() == is_blue));
        }
        // Red enters the first lane that he can cross, or else the last that he comes to.
        let enters = |clause: u32| {
            let is_false = || !(cnf.clauses()[clause as usize].iter()).any(|lit| lit.holds(values));
            clause == 0 || (clause as usize) < cnf.clauses().len() && is_false()
        };
        Ok(match self.book.hints.steps[premise].condition {
            _ if is_blue => false,
            Condition::Clause(clause, rows) if rows as usize == values.len() => !enters(clause),
            Condition::Clauses(count) => enters(count),
            _ => false,
        })
    }

    /// Adds a node for a step, and returns its index.
    fn open(&mut self, index: usize) -> Result<usize, Stop> {
        let steps = &self.book.hints.steps;
        let has_condition = |step: usize| !matches!(steps[step].condition, Condition::Any(_));
        let step = &steps[index];
        let mut hoped = Case::default();
        let depth = self.book.reading.depth(step);
        hoped.value = depth.checked_sub(1).map(|last| self.plan.values[last]);
        for premise in step.from.iter().map(|&premise| premise as usize) {
            match steps[premise].condition {
                Condition::Any(_) => {}
                next @ Condition::Formula(_) => {
                    (hoped.known).extend([true, false].map(|value| (next, Some(value))));
                }
                other if hoped.known.contains(&(other, None)) => {}
                other => hoped.known.push((other, None)),
            }
        }
        let (game, uses) = self.book.reading.local_game(step, &hoped);
        let mut attempts = [0; 3];
        for (premise, &used) in uses.iter().enumerate() {
            if has_condition(used.0) {
                attempts[0] |= premise_item(premise);
                attempts[1] |= premise_item(premise) * Items::from(self.is_worse(used)?);
            }
        }
        let node = self.plan.nodes.len();
        if has_condition(index) {
            self.plan.head = node;
        }
        self.plan.nodes.push(Node {
            step: index,
            search: self.book.search_for(game),
            uses,
            children: Vec::new(),
            attempts,
        });
        Ok(node)
    }

    fn adopt(&mut self, node: usize, item: usize) -> Result<usize, Stop> {
        let (step, value) = self.plan.nodes[node].uses[item - MOST_CELLS];
        self.plan.values.extend(value);
        let child = self.open(step)?;
        self.plan.nodes[node].children.push((item, child));
        Ok(child)
    }

    /// How a node's local game stands on the board, with the opponent to move.
    fn state(&self, node: usize) -> State {
        let (plan, node) = (&self.plan, &self.plan.nodes[node]);
        let game = &self.book.searches[node.search].game;
        let mut state = game.start();
        let [start, end] = self.book.hints.steps[node.step].own;
        for place in plan.own_cells.range(start..end) {
            state = game.after_player(state, (place - start) as usize);
        }
        for place in plan.lost_cells.range(start..end) {
            state.free &= !(1 << (place - start));
        }
        for (strength, &(premise, _)) in state.strengths.iter_mut().zip(&node.uses) {
            let lost = (plan.lost_cells).range(self.book.reading.stretches[premise].clone());
            *strength -= lost.take(usize::from(*strength)).count() as u8;
        }
        for &(item, _) in &node.children {
            state = game.after_player(state, item);
        }
        State { lead: 1, ..state }
    }

    /// Adopts the premises that a node must have before the opponent moves.
    fn settle(&mut self, index: usize) -> Result<(), Stop> {
        let (state, node) = (self.state(index), &self.plan.nodes[index]);
        let search = &mut self.book.searches[node.search];
        let mut due = Vec::new();
        for without in node.attempts {
            let mut state = state.without(without);
            if !search.outcome(state, self.meter)?.is_won {
                continue;
            }
            while let Some(item) = search.outcome(state, self.meter)?.first.map(usize::from) {
                // One that survives a move can wait, so that the player may punish that move instead.
                due.extend((state.strengths[item - MOST_CELLS] < 3).then_some(item));
                state = search.game.after_player(state, item);
            }
            break;
        }
        due.into_iter()
            .try_for_each(|item| self.adopt(index, item).map(drop))
    }

    /// The cell to take or the premise to begin in a node, unless it needs no move.
    fn wish(&mut self, index: usize) -> Result<Option<usize>, Stop> {
        let (state, node) = (self.state(index), &self.plan.nodes[index]);
        let search = &mut self.book.searches[node.search];
        let moving_first = |state| State { lead: 0, ..state };
        for state in node.attempts.map(|without| state.without(without)) {
            if search.outcome(state, self.meter)?.is_won {
                return Ok(None);
            }
            let outcome = search.outcome(moving_first(state), self.meter)?;
            if outcome.is_won {
                return Ok(outcome.first.map(usize::from));
            }
        }
        // The local game is lost, so all that is left is to make threats.
        for cell in members(state.free) {
            let after = search
                .game
                .after_player(state.without(node.attempts[0]), cell);
            if search.outcome(moving_first(after), self.meter)?.is_won {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn answer_in(&mut self, mut node: usize) -> Result<Option<Place>, Stop> {
        while let Some(item) = self.wish(node)? {
            if item < MOST_CELLS {
                let [start, _] = self.book.hints.steps[self.plan.nodes[node].step].own;
                return Ok(Some(start + item as Place));
            }
            node = self.adopt(node, item)?;
        }
        Ok(None)
    }

    /// The answer to the opponent's last move. If that needs none, it may be punished where the attack is.
    fn advice(&mut self) -> Result<Option<Place>, Stop> {
        if self.plan.advice.is_none() {
            self.plan.advice = Some(match self.answer_in(self.plan.disturbed)? {
                None => self.answer_in(self.plan.head)?,
                answer => answer,
            });
        }
        Ok(self.plan.advice.flatten())
    }

    fn child_holding(&self, node: usize, place: Place) -> Option<usize> {
        let (nodes, stretches) = (&self.plan.nodes, &self.book.reading.stretches);
        let mut children = nodes[node].children.iter().map(|&(_, child)| child);
        children.find(|&child| stretches[nodes[child].step].contains(&place))
    }

    /// Whether the opponent's move would let the player win a node without its conditional premises.
    fn punishes(&mut self, node: usize, place: Place) -> Result<bool, Stop> {
        let Node {
            search,
            attempts: [conditional, ..],
            ..
        } = self.plan.nodes[node];
        if conditional == 0 || self.child_holding(node, place).is_some() {
            return Ok(false);
        }
        self.plan.lost_cells.insert(place);
        let state = self.state(node).without(conditional);
        self.plan.lost_cells.remove(&place);
        let outcome = self.book.searches[search].outcome(State { lead: 0, ..state }, self.meter)?;
        Ok(outcome.is_won)
    }

    /// The node that answers for the cell that the opponent is about to take. It is the last on the way
    /// down the tree whose stretch holds the cell, unless an earlier one punishes the move.
    fn node_for(&mut self, place: Place) -> Result<usize, Stop> {
        let mut node = 0;
        loop {
            self.meter.work(100)?;
            if self.punishes(node, place)? {
                return Ok(node);
            }
            self.settle(node)?;
            match self.child_holding(node, place) {
                Some(child) => node = child,
                None => return Ok(node),
            }
        }
    }

    /// Brings the plan up to a position, from the start if that does not continue the last one.
    fn follow(&mut self, position: &Position) -> Result<(), Stop> {
        let with_owner = |made| (made, position.owner(made).expect("the move was made"));
        let line: Vec<_> = position.history().map(with_owner).collect();
        if self.plan.nodes.is_empty() || !line.starts_with(&self.plan.seen) {
            *self.plan = Plan::default();
            self.open(last_step(self.book.hints, self.player).expect("each player has steps"))?;
        }
        for &(made, mover) in &line[self.plan.seen.len()..] {
            let place = self.book.places[&made];
            if mover == self.player {
                self.advice()?;
                self.plan.own_cells.insert(place);
            } else {
                self.plan.disturbed = self.node_for(place)?;
                self.plan.lost_cells.insert(place);
            }
            self.plan.seen.push((made, mover));
            self.plan.advice = None;
        }
        Ok(())
    }
}

pub(super) struct Follower<'a> {
    tiled: &'a Tiled,
    oracle: Oracle<'a>,
    book: Option<Book<'a>>,
    plans: [Plan; 2],
}

impl<'a> Follower<'a> {
    pub fn new(tiled: &'a Tiled, oracle: Oracle<'a>) -> Self {
        Self {
            tiled,
            oracle,
            book: None,
            plans: Default::default(),
        }
    }
}

impl MoveChooser for Follower<'_> {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        let book = match &mut self.book {
            Some(book) => book,
            none => none.insert(Book::new(self.tiled, &self.oracle, meter)?),
        };
        let player = position.to_move();
        // A limit may stop the work halfway, and the plan is then begun again.
        let mut plan = std::mem::take(&mut self.plans[player.index()]);
        let mut planner = Planner {
            player,
            plan: &mut plan,
            book,
            oracle: &mut self.oracle,
            meter,
        };
        planner.follow(position)?;
        let advice = planner.advice()?;
        self.plans[player.index()] = plan;
        Ok(match advice {
            Some(place) => Some(self.tiled.move_at(book.hints.cells[place as usize])),
            None => {
                meter.work(position.game().size())?;
                position.ranked_moves().first().copied()
            }
        })
    }
}
