//! Checks that a game of Node Kayles plays a formula.
//!
//! The idea: the proof names two moves for each turn. Any other move loses at once, to a reply that
//! takes all the rest. After the last turn the second player is to move in a clique, and so wins
//! exactly when a vertex is left. Each such vertex is a clause: the choices that would have removed it.
//!
//! The invariant: whichever of their two moves the players have made so far, every vertex of `sure` is
//! in the graph, and every vertex of the graph is in `possible`.

use std::collections::BTreeSet;

use super::proof_data::Turn;
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Game, Vertex};

#[derive(Clone)]
struct Vertices(Vec<u64>);

impl Vertices {
    fn of(vertices: impl Iterator<Item = Vertex>, limit: usize) -> Self {
        let mut words = vec![0; limit.div_ceil(64)];
        for vertex in vertices {
            words[vertex as usize / 64] |= 1 << (vertex % 64);
        }
        Self(words)
    }

    fn has(&self, vertex: Vertex) -> bool {
        self.0[vertex as usize / 64] >> (vertex % 64) & 1 == 1
    }

    fn iter(&self) -> impl Iterator<Item = Vertex> {
        (0..64 * self.0.len() as Vertex).filter(|&vertex| self.has(vertex))
    }

    fn lies_within(&self, a: &Self, b: &Self) -> bool {
        let mut words = self.0.iter().zip(a.0.iter().zip(&b.0));
        words.all(|(own, (a, b))| own & !(a | b) == 0)
    }
}

struct Play {
    /// What each move removes.
    removed_by: Vec<Vertices>,
    sure: Vertices,
    possible: Vertices,
}

impl Play {
    fn new(game: &Game, meter: &mut Meter) -> Result<Self, Refusal> {
        let count = game.num_vertices();
        let bytes = count.saturating_mul(count) / 8;
        meter.budget().afford_more(bytes)?;
        meter.work(bytes / 8 + game.size())?;
        let removed_by = |made| {
            let neighbours = game.exits(made).map(|(_, neighbour)| neighbour);
            Vertices::of(neighbours.chain([made]), count)
        };
        let all = Vertices::of(0..count as Vertex, count);
        Ok(Self {
            removed_by: (0..count as Vertex).map(removed_by).collect(),
            sure: all.clone(),
            possible: all,
        })
    }

    fn removes(&self, made: Vertex) -> &Vertices {
        &self.removed_by[made as usize]
    }

    fn follow(&mut self, turn: &Turn, meter: &mut Meter) -> Result<(), Refusal> {
        let mut named = turn.moves.iter().chain(&turn.replies);
        require(
            named.all(|&vertex| (vertex as usize) < self.removed_by.len()),
            "the turn names a vertex that the graph lacks",
        )?;
        require(
            turn.moves.iter().all(|&made| self.sure.has(made)),
            "an earlier turn may have removed a move of this one",
        )?;
        meter.work(1 + self.removed_by.len())?;
        for stray in self
            .possible
            .iter()
            .filter(|made| !turn.moves.contains(made))
        {
            meter.work(turn.replies.len() * (1 + self.possible.0.len() / 8))?;
            let takes_the_rest = |&reply: &Vertex| {
                let is_legal = self.sure.has(reply) && !self.removes(stray).has(reply);
                is_legal
                    && self
                        .possible
                        .lies_within(self.removes(stray), self.removes(reply))
            };
            require(
                turn.replies.iter().any(takes_the_rest),
                "a move out of turn has no reply that takes all the rest",
            )?;
        }
        let [a, b] = turn.moves.map(|made| &self.removed_by[made as usize].0);
        for (word, (a, b)) in a.iter().zip(b).enumerate() {
            self.sure.0[word] &= !(a | b);
            self.possible.0[word] &= !(a & b);
        }
        Ok(())
    }

    /// The choices that remove a vertex which may be left at the end.
    fn clause(&self, vertex: Vertex, turns: &[Turn]) -> Result<BTreeSet<Lit>, Refusal> {
        let (mut clause, mut variables) = (BTreeSet::new(), (0..).map(Var::new));
        for turn in turns {
            let [when_true, when_false] = turn.moves.map(|made| self.removes(made).has(vertex));
            let variable = if turn.binds { variables.next() } else { None };
            if when_true || when_false {
                require(
                    turn.binds,
                    "an idle turn decides whether a vertex is left at the end",
                )?;
                clause.extend(variable.map(|variable| variable.is(when_true)));
            }
        }
        Ok(clause)
    }
}

/// The clauses that can be false.
fn clauses_of(cnf: &Cnf) -> BTreeSet<BTreeSet<Lit>> {
    let clauses = cnf
        .clauses()
        .iter()
        .map(|clause| clause.iter().copied().collect());
    let can_be_false = |clause: &BTreeSet<Lit>| clause.iter().all(|&lit| !clause.contains(&!lit));
    clauses.filter(can_be_false).collect()
}

pub(super) fn check(
    cnf: &Cnf,
    game: &Game,
    turns: &[Turn],
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let last = turns.len().saturating_sub(1);
    let at_end = |refusal: Refusal| refusal.at(last);
    require(
        turns.len() % 2 == 1,
        "the last turn is not the first player's",
    )
    .map_err(at_end)?;
    let binding = turns.iter().enumerate().filter(|(_, turn)| turn.binds);
    let owners = binding.map(|(index, _)| Quantifier::wanting(index % 2 == 0));
    require(
        owners.eq(cnf.prefix().iter().copied()),
        "the turns do not give each variable to its owner",
    )
    .map_err(at_end)?;

    let mut play = Play::new(game, meter)?;
    for (index, turn) in turns.iter().enumerate() {
        play.follow(turn, meter)
            .map_err(|refusal| refusal.at(index))?;
    }

    let mut found = BTreeSet::new();
    for vertex in play.possible.iter() {
        meter.work(10 * turns.len())?;
        let removed = play.removes(vertex);
        require(
            play.possible.lies_within(removed, removed),
            "the vertices that may be left at the end are no clique",
        )
        .map_err(at_end)?;
        found.insert(play.clause(vertex, turns).map_err(at_end)?);
    }
    require(
        found == clauses_of(cnf),
        "the vertices that may be left at the end are not the clauses",
    )
    .map_err(at_end)
}
