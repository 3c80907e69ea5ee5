//! Certificates for Hex: facts about small games, eight rules, and one test of when a fact covers a
//! game. `docs/proofs.md` says why each is sound.

use std::rc::Rc;

use fixedbitset::FixedBitSet as Set;

use super::Ledger;
use super::data::{HexRule, HexStep};
use crate::error::{Refusal, require};
use crate::game::{Cells, Move, Player};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// Blue wins with a path of stones and blue cells from `ends[0]` to `ends[1]`. All else is absent.
#[derive(Clone)]
struct Game {
    cells: Set,
    stones: Set,
    ends: [Set; 2],
}

impl Game {
    fn after(&self, moves: &[(usize, Player)]) -> Self {
        let mut game = self.clone();
        for &(cell, player) in moves {
            game.cells.remove(cell);
            game.stones.set(cell, player == Player::BLUE);
        }
        game
    }
}

struct Fact {
    game: Game,
    winner: Player,
    /// Whether the winner wins even moving second.
    second: bool,
}

fn minus(mut set: Set, other: &Set) -> Set {
    set.difference_with(other);
    set
}

fn both(mut set: Set, other: &Set) -> Set {
    set.intersect_with(other);
    set
}

fn either(mut set: Set, other: &Set) -> Set {
    set.union_with(other);
    set
}

struct Checker<'a> {
    arcs: [&'a [Vec<Move>]; 2],
}

impl Checker<'_> {
    fn set(&self, members: impl IntoIterator<Item = usize>) -> Set {
        let mut set = Set::with_capacity(self.arcs[0].len());
        set.extend(members);
        set
    }

    fn next(&self, cell: usize, direction: usize) -> impl Iterator<Item = usize> {
        self.arcs[direction][cell].iter().map(|&next| next as usize)
    }

    /// `from`, and all that can be reached from it by leaving only members of `through`.
    fn flood(&self, mut from: Set, through: &Set, direction: usize) -> Set {
        let mut stack: Vec<usize> = both(from.clone(), through).ones().collect();
        while let Some(cell) = stack.pop() {
            stack.extend(self.next(cell, direction).filter(|&next| !from.put(next) && through.contains(next)));
        }
        from
    }

    /// The members of `among` that come straight after a member of `after`.
    fn following(&self, after: &Set, among: &Set, direction: usize) -> Set {
        if after.count_ones(..) < among.count_ones(..) {
            return both(self.set(after.ones().flat_map(|cell| self.next(cell, direction))), among);
        }
        self.set(among.ones().filter(|&cell| self.next(cell, 1 - direction).any(|before| after.contains(before))))
    }

    /// What stones join to one end of the game, and the cells next to that.
    fn touching(&self, game: &Game, end: usize) -> Set {
        self.flood(game.ends[end].clone(), &game.stones, end)
    }

    /// Whether `game` offers Blue the cells and stones of `part`, and those of its ends that are named.
    fn offers(&self, game: &Game, part: &Game, ends: &[usize]) -> bool {
        let reaches = |end: usize| {
            part.ends[end].is_subset(&game.ends[end]) || part.ends[end].is_subset(&self.touching(game, end))
        };
        minus(part.cells.clone(), &game.cells).is_subset(&game.stones)
            && part.stones.is_subset(&game.stones)
            && ends.iter().copied().all(reaches)
    }

    /// Whether every blue path of `game` holds a blue path of `part`.
    fn confines(&self, game: &Game, part: &Game) -> bool {
        let shared = both(game.cells.clone(), &part.cells);
        let rest = minus(either(game.cells.clone(), &game.stones), &shared);
        let [not_first, not_last] = part.ends.each_ref().map(|end| minus(shared.clone(), end));
        // The rest that a path may reach before it has crossed `part`; then, of that, what it may
        // leave other than by entering `part` afresh.
        let entries = either(self.following(&not_last, &rest, FORWARD), &game.ends[0]);
        let exposed = both(self.flood(entries, &rest, FORWARD), &rest);
        let crossed = both(self.flood(self.following(&not_first, &exposed, BACKWARD), &exposed, BACKWARD), &exposed);
        not_first.is_disjoint(&game.ends[0])
            && not_last.is_disjoint(&game.ends[1])
            && exposed.is_disjoint(&game.ends[1])
            && crossed.is_disjoint(&game.ends[0])
            && crossed.is_subset(&part.stones)
    }

    /// If so, the fact's winner wins `game` with the same turn.
    fn covers(&self, fact: &Fact, game: &Game) -> bool {
        match fact.winner {
            Player::BLUE => self.offers(game, &fact.game, &[0, 1]),
            Player::RED => self.confines(game, &fact.game),
        }
    }

    fn leads_to(&self, game: &Game, cell: usize, direction: usize) -> Set {
        self.flood(self.set([cell]), &either(self.set([cell]), &game.stones), direction)
    }

    /// Whether, once `reply` is blue, every path through `cell` can go round it.
    fn is_killed(&self, game: &Game, cell: usize, reply: usize) -> bool {
        let game = game.after(&[(reply, Player::BLUE), (cell, Player::RED)]);
        let present = either(game.stones.clone(), &self.set([cell]));
        let [after, before] = [FORWARD, BACKWARD].map(|direction| self.leads_to(&game, cell, direction));
        let is_first = !both(before.clone(), &present).is_disjoint(&game.ends[0]);
        let is_last = !both(after.clone(), &present).is_disjoint(&game.ends[1]);
        let after = minus(both(after, &game.cells), &self.touching(&game, 0));
        let before = minus(both(before, &game.cells), &self.touching(&game, 1));
        (!is_first || (!is_last && after.is_clear()))
            && (!is_last || before.is_clear())
            && before.ones().all(|start| after.is_subset(&self.leads_to(&game, start, FORWARD)))
    }

    fn joins(&self, game: &Game, first: &Game, second: &Game) -> Result<(), String> {
        require(
            self.offers(game, first, &[0]) && self.offers(game, second, &[1]),
            "a premise is not part of its game",
        )?;
        require(both(first.cells.clone(), &second.cells).is_disjoint(&game.cells), "its premises share a cell")?;
        let meet = first.ends[1].ones().all(|end| second.ends[0].is_subset(&self.leads_to(game, end, FORWARD)));
        require(meet, "its first premise does not end where the second begins")
    }

    fn splits(&self, game: &Game, replies: &[usize], premises: &[Rc<Fact>]) -> Result<(), String> {
        let winner = premises[0].winner;
        require(
            premises.iter().all(|fact| fact.winner == winner && self.covers(fact, game)),
            "a premise does not cover its game",
        )?;
        let mut unanswered = premises.iter().fold(game.cells.clone(), |common, fact| both(common, &fact.game.cells));
        for pair in replies.chunks(2) {
            let is_answer = matches!(*pair, [cell, reply] if cell != reply && self.is_killed(game, cell, reply));
            require(is_answer && winner == Player::BLUE, "a reply does not leave its cell dead")?;
            unanswered.remove(pair[0]);
        }
        unanswered.minimum().map_or(Ok(()), |cell| Err(format!("it has no answer to cell {cell}")))
    }

    /// The winner, and whether even moving second.
    fn conclude(
        &self,
        rule: HexRule,
        game: &Game,
        on: &[usize],
        premises: &[Rc<Fact>],
    ) -> Result<(Player, bool), String> {
        use Player as P;
        require(game.cells.is_disjoint(&game.stones), "a cell of its game is also a stone")?;
        require(on.iter().all(|&cell| game.cells.contains(cell)), "it names a cell that its game lacks")?;
        let covers_after = |fact, moves: &[_]| {
            require(self.covers(fact, &game.after(moves)), "its premise does not cover the game after the move")
        };
        match (rule, on, premises) {
            (HexRule::Win, [], []) => {
                let wins = !both(game.cells.clone(), &game.ends[0]).is_disjoint(&game.ends[1]);
                require(wins, "no cell touches both ends").map(|()| (P::BLUE, false))
            }
            (HexRule::Path, [], []) => {
                let wins = !both(self.touching(game, 0), &game.stones).is_disjoint(&game.ends[1]);
                require(wins, "no path of stones joins the ends").map(|()| (P::BLUE, true))
            }
            (HexRule::Empty, [], []) => {
                require(game.cells.is_clear() && game.stones.is_clear(), "its game is not empty")
                    .map(|()| (P::RED, true))
            }
            (HexRule::Move, &[cell], [fact]) if fact.second => {
                covers_after(fact, &[(cell, fact.winner)]).map(|()| (fact.winner, false))
            }
            (HexRule::Split, replies, [first, ..]) => {
                self.splits(game, replies, premises).map(|()| (first.winner, true))
            }
            (HexRule::Pair, &[a, b], [fact]) if a != b => {
                require(
                    !fact.game.cells.contains(a) && !fact.game.cells.contains(b),
                    "its premise needs a paired cell",
                )?;
                covers_after(fact, &[(a, P::BLUE), (b, P::RED)])?;
                covers_after(fact, &[(a, P::RED), (b, P::BLUE)]).map(|()| (fact.winner, fact.second))
            }
            (HexRule::Capture, &[a, b], [fact]) if a != b && fact.winner == P::BLUE => {
                require(self.is_killed(game, a, b) && self.is_killed(game, b, a), "the pair is not captured")?;
                covers_after(fact, &[(a, P::BLUE), (b, P::BLUE)]).map(|()| (P::BLUE, fact.second))
            }
            (HexRule::Join, [], [first, second])
                if premises.iter().all(|fact| fact.winner == P::BLUE && fact.second) =>
            {
                self.joins(game, &first.game, &second.game).map(|()| (P::BLUE, true))
            }
            _ => Err("its cells and premises are not what its rule takes".to_owned()),
        }
    }

    fn derive(&self, step: &HexStep, ledger: &mut Ledger<Rc<Fact>>) -> Result<Rc<Fact>, String> {
        let premises = step.from.iter().map(|&premise| ledger.take(premise)).collect::<Result<Vec<_>, _>>()?;
        let nothing = || Game { cells: self.set([]), stones: self.set([]), ends: [self.set([]), self.set([])] };
        let mut game = premises.first().map_or_else(nothing, |first| first.game.clone());
        let Game { cells, stones, ends: [s, t] } = &mut game;
        for (set, changes) in [(cells, &step.cells), (stones, &step.stones), (s, &step.s), (t, &step.t)] {
            require(
                changes.iter().all(|&cell| (cell as usize) < set.len()),
                "it names a cell that is not in the graph",
            )?;
            changes.iter().for_each(|&cell| set.toggle(cell as usize));
        }
        let on: Vec<usize> = step.on.iter().map(|&cell| cell as usize).collect();
        let (winner, second) = self.conclude(step.rule, &game, &on, &premises)?;
        Ok(Rc::new(Fact { game, winner, second }))
    }
}

pub(super) fn winner(board: &Cells, to_move: Player, steps: &[HexStep]) -> Result<Player, Refusal> {
    if board.is_joined && steps.is_empty() {
        return Ok(Player::BLUE);
    }
    let mut backward = vec![Vec::new(); board.next.len()];
    (0..).zip(&board.next).for_each(|(cell, next)| next.iter().for_each(|&to| backward[to as usize].push(cell)));
    let checker = Checker { arcs: [&board.next, &backward] };
    let premises = steps.iter().flat_map(|step| step.from.iter().copied());
    let last = Ledger::new(steps.len(), premises).run(steps, |step, ledger| checker.derive(step, ledger))?;

    let set = |cells: &[Move]| checker.set(cells.iter().map(|&cell| cell as usize));
    let whole =
        Game { cells: set(&board.free), stones: set(&[]), ends: [set(&board.at_source), set(&board.at_target)] };
    let holds = checker.covers(&last, &whole) && (last.second || last.winner == to_move) && !board.is_joined;
    require(holds, "the last step does not cover the board").map_err(|cause| Refusal::at(steps.len() - 1, cause))?;
    Ok(last.winner)
}
