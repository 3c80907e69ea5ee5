//! Checks a certificate for any kind of geography.
//!
//! The idea: a step says whether the player to move at a vertex wins. A win gives one move to an
//! earlier loss. A loss answers each move with an earlier win, or else needs that move to be spent.
//! The checker works out what each step needs, and holds the last step against the start of the game.
//!
//! The invariant: a checked step is true of every position at its vertex in which its `spent` moves
//! are used up and its `open` moves are not.
//!
//! The source: the argument is our own, and `docs/proofs.md` gives it.

use fixedbitset::FixedBitSet;

use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::proof::Ledger;
use crate::game::{Game, Move, Player, Vertex};
use crate::games::geography::proof_data::GeographyStep;

/// The moves that must be spent, and those that must be open, for a claim to hold.
#[derive(Clone)]
struct Needs {
    spent: FixedBitSet,
    open: FixedBitSet,
}

impl Needs {
    fn nothing(num_spendable: usize) -> Self {
        Self {
            spent: FixedBitSet::with_capacity(num_spendable),
            open: FixedBitSet::with_capacity(num_spendable),
        }
    }

    fn add(&mut self, other: &Self) {
        self.spent.union_with(&other.spent);
        self.open.union_with(&other.open);
    }
}

/// What a checked step has shown about the player to move at a vertex.
#[derive(Clone)]
struct Claim {
    at: Vertex,
    wins: bool,
    needs: Needs,
}

/// Numbers the moves that play might find spent, and counts them.
///
/// On a directed graph, a vertex with one way in is unvisited whenever the token stands before it,
/// and so are the arcs out of it on arrival. Such moves are always open.
fn number_spendable_moves(game: &Game, start: Vertex) -> (Vec<Option<usize>>, usize) {
    let mut ways_in = vec![0u32; game.num_vertices()];
    for [_, to] in game.edges() {
        ways_in[to as usize] += 1;
    }
    ways_in[start as usize] += 1;

    let mut numbers = Vec::with_capacity(game.move_limit());
    let mut count = 0;
    for made in 0..game.move_limit() as Move {
        let entered = if game.moves_are_edges() {
            game.edge(made)[0]
        } else {
            made
        };
        let is_spendable = !game.is_directed() || ways_in[entered as usize] > 1;
        numbers.push(is_spendable.then_some(count));
        count += usize::from(is_spendable);
    }
    (numbers, count)
}

struct Checker<'a> {
    game: &'a Game,
    /// Each spendable move's place in the sets of `Needs`.
    numbers: &'a [Option<usize>],
    num_spendable: usize,
    /// The moves from the current step's vertex, each with where it leads, in order.
    exits: Vec<(Move, Vertex)>,
    /// Whether the current step lists each of `exits`.
    is_listed: Vec<bool>,
    meter: &'a mut Meter,
}

impl Checker<'_> {
    fn find_exits(&mut self, vertex: Vertex) -> Result<(), Refusal> {
        self.exits.clear();
        self.exits.extend(self.game.steps(vertex));
        self.meter
            .work(10 * self.exits.len() + self.num_spendable / 64)?;
        self.exits.sort_unstable();
        self.exits.dedup();
        self.is_listed.clear();
        self.is_listed.resize(self.exits.len(), false);
        Ok(())
    }

    /// Checks one listed move, and returns what must hold before it for its premise to hold after it.
    fn check_move(
        &mut self,
        step: &GeographyStep,
        made: Move,
        premise: Claim,
    ) -> Result<Needs, Refusal> {
        let exit = self.exits.binary_search(&(made, premise.at));
        require(exit.is_ok(), "it does not lead to its premise's vertex")
            .map_err(about_move(made))?;
        if let Ok(exit) = exit {
            self.is_listed[exit] = true;
        }
        require(premise.wins != step.wins, "a premise has the wrong winner")?;
        let mut needs = premise.needs;
        if let Some(number) = self.numbers[made as usize] {
            require(
                !needs.open.contains(number),
                "a premise needs the move that led to it to be open",
            )?;
            // Making the move spends it. Only a winner depends on being able to make it.
            needs.spent.remove(number);
            needs.open.set(number, step.wins);
        }
        Ok(needs)
    }

    /// A loss holds only if each move that it does not refute is spent.
    fn need_unlisted_moves_spent(&self, needs: &mut Needs) -> Result<(), Refusal> {
        for (&(made, _), &is_listed) in self.exits.iter().zip(&self.is_listed) {
            if is_listed {
                continue;
            }
            let number = self.numbers[made as usize];
            require(number.is_some(), "it is not refuted").map_err(about_move(made))?;
            needs.spent.extend(number);
        }
        Ok(())
    }

    fn derive(
        &mut self,
        step: &GeographyStep,
        ledger: &mut Ledger<Claim>,
    ) -> Result<Claim, Refusal> {
        require(
            (step.at as usize) < self.game.num_vertices(),
            "its vertex is not in the graph",
        )?;
        require(
            !step.wins || step.moves.len() == 1,
            "a win needs exactly one move",
        )?;
        self.find_exits(step.at)?;

        let mut all_needs: Option<Needs> = None;
        for &(made, premise) in &step.moves {
            self.meter.work(self.num_spendable / 64)?;
            let needs = self.check_move(step, made, ledger.take(premise)?)?;
            match &mut all_needs {
                Some(all_needs) => all_needs.add(&needs),
                None => all_needs = Some(needs),
            }
        }
        let mut needs = all_needs.unwrap_or_else(|| Needs::nothing(self.num_spendable));
        if !step.wins {
            self.need_unlisted_moves_spent(&mut needs)?;
        }
        Ok(Claim {
            at: step.at,
            wins: step.wins,
            needs,
        })
    }
}

pub(crate) fn winner(
    game: &Game,
    start: Vertex,
    steps: &[GeographyStep],
    meter: &mut Meter,
) -> Result<Player, Refusal> {
    let (numbers, num_spendable) = number_spendable_moves(game, start);
    let mut checker = Checker {
        game,
        numbers: &numbers,
        num_spendable,
        exits: Vec::new(),
        is_listed: Vec::new(),
        meter,
    };
    let premises = steps
        .iter()
        .flat_map(|step| step.moves.iter().map(|&(_, premise)| premise));
    let last = Ledger::new(steps.len(), premises)
        .run(steps, |step, ledger| checker.derive(step, ledger))?;

    let spent_at_start = if game.moves_are_edges() {
        None
    } else {
        numbers[start as usize]
    };
    holds_at_start(&last, start, spent_at_start).map_err(|refusal| refusal.at(steps.len() - 1))?;
    Ok(Player::winner(last.wins))
}

fn about_move(made: Move) -> impl Fn(Refusal) -> Refusal {
    move |refusal| refusal.within(format!("move {made}"))
}

fn holds_at_start(claim: &Claim, start: Vertex, spent: Option<usize>) -> Result<(), Refusal> {
    require(
        claim.at == start,
        "the last step is not about the start of the game",
    )?;
    require(
        claim.needs.spent.ones().all(|number| Some(number) == spent),
        "the last step needs a move to be spent that is not",
    )?;
    require(
        !spent.is_some_and(|number| claim.needs.open.contains(number)),
        "the last step needs the start to be unvisited",
    )
}
