//! Certificates for Hex: facts about small games, eight rules, and one test of when a fact covers a
//! game. `docs/proofs.md` says why each is sound.

use std::cell::RefCell;
use std::rc::Rc;

use fixedbitset::FixedBitSet as Set;

use crate::base::budget::{Meter, Stop};
use crate::base::refusal::{Refusal, require, require_that};
use crate::game::proof::Ledger;
use crate::game::{Move, Player};
use crate::games::hex::Cells;
use crate::games::hex::proof_data::{HexRule, HexStep};

type Checked = Result<(), Refusal>;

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
    meter: RefCell<&'a mut Meter>,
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

    /// Counts some arcs, and a few passes over a set.
    fn count_work(&self, arcs: usize) -> Result<(), Stop> {
        self.meter.borrow_mut().work(arcs + self.arcs[0].len() / 32)
    }

    /// `from`, and all that can be reached from it by leaving only members of `through`.
    fn flood(&self, mut from: Set, through: &Set, direction: usize) -> Result<Set, Stop> {
        let mut stack: Vec<usize> = both(from.clone(), through).ones().collect();
        let mut arcs = 0;
        while let Some(cell) = stack.pop() {
            arcs += self.arcs[direction][cell].len();
            stack.extend(
                self.next(cell, direction)
                    .filter(|&next| !from.put(next) && through.contains(next)),
            );
        }
        self.count_work(arcs).map(|()| from)
    }

    /// The members of `among` that come straight after a member of `after`.
    fn following(&self, after: &Set, among: &Set, direction: usize) -> Result<Set, Stop> {
        let mut arcs = 0;
        let mut next = |cell: usize, direction: usize| {
            arcs += self.arcs[direction][cell].len();
            self.next(cell, direction)
        };
        let found = if after.count_ones(..) < among.count_ones(..) {
            both(
                self.set(after.ones().flat_map(|cell| next(cell, direction))),
                among,
            )
        } else {
            self.set(
                among
                    .ones()
                    .filter(|&cell| next(cell, 1 - direction).any(|before| after.contains(before))),
            )
        };
        self.count_work(arcs).map(|()| found)
    }

    /// What stones join to one end of the game, and the cells next to that.
    fn touching(&self, game: &Game, end: usize) -> Result<Set, Stop> {
        self.flood(game.ends[end].clone(), &game.stones, end)
    }

    /// `game` offers Blue the cells and stones of `part`, and those of its ends that are named.
    fn offers(&self, game: &Game, part: &Game, ends: &[usize]) -> Checked {
        let missing = minus(part.cells.clone(), &game.cells);
        require(
            missing.is_subset(&game.stones),
            "one of its cells is missing",
        )?;
        require(
            part.stones.is_subset(&game.stones),
            "one of its stones is missing",
        )?;
        let is_reached = |end: usize| -> Result<bool, Stop> {
            let is_shared = !ends.contains(&end) || part.ends[end].is_subset(&game.ends[end]);
            Ok(is_shared || part.ends[end].is_subset(&self.touching(game, end)?))
        };
        require(is_reached(0)?, "no stones lead to its beginning")?;
        require(is_reached(1)?, "no stones lead on from its end")
    }

    /// Every blue path of `game` holds a blue path of `part`.
    fn confines(&self, game: &Game, part: &Game) -> Checked {
        let shared = both(game.cells.clone(), &part.cells);
        let rest = minus(either(game.cells.clone(), &game.stones), &shared);
        let [not_first, not_last] = part.ends.each_ref().map(|end| minus(shared.clone(), end));
        require(
            not_first.is_disjoint(&game.ends[0]),
            "a path can begin in its middle",
        )?;
        require(
            not_last.is_disjoint(&game.ends[1]),
            "a path can end in its middle",
        )?;
        // The rest that a path may reach before it has crossed `part`.
        let entries = either(self.following(&not_last, &rest, FORWARD)?, &game.ends[0]);
        let exposed = both(self.flood(entries, &rest, FORWARD)?, &rest);
        require(
            exposed.is_disjoint(&game.ends[1]),
            "a path can end without having crossed it",
        )?;
        // Of that, what a path may leave other than by entering `part` afresh.
        let reentries = self.following(&not_first, &exposed, BACKWARD)?;
        let crossed = both(self.flood(reentries, &exposed, BACKWARD)?, &exposed);
        require(
            crossed.is_disjoint(&game.ends[0]),
            "a path can go round its beginning",
        )?;
        require(
            crossed.is_subset(&part.stones),
            "a path can take a short cut through it",
        )
    }

    /// If so, the fact's winner wins `game` with the same turn.
    fn covers(&self, fact: &Fact, game: &Game) -> Checked {
        self.count_work(0)?;
        match fact.winner {
            Player::BLUE => self.offers(game, &fact.game, &[0, 1]),
            Player::RED => self.confines(game, &fact.game),
        }
    }

    fn leads_to(&self, game: &Game, cell: usize, direction: usize) -> Result<Set, Stop> {
        self.flood(
            self.set([cell]),
            &either(self.set([cell]), &game.stones),
            direction,
        )
    }

    /// Whether stones lead from each of `starts` to each of `goals`.
    fn all_lead_to(&self, game: &Game, starts: &Set, goals: &Set) -> Result<bool, Stop> {
        for start in starts.ones() {
            if !goals.is_subset(&self.leads_to(game, start, FORWARD)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Once `reply` is blue, every path through `cell` can go round it.
    fn is_killed(&self, game: &Game, cell: usize, reply: usize) -> Checked {
        let game = game.after(&[(reply, Player::BLUE), (cell, Player::RED)]);
        let present = either(game.stones.clone(), &self.set([cell]));
        let (after, before) = (
            self.leads_to(&game, cell, FORWARD)?,
            self.leads_to(&game, cell, BACKWARD)?,
        );
        let is_first = !both(before.clone(), &present).is_disjoint(&game.ends[0]);
        let is_last = !both(after.clone(), &present).is_disjoint(&game.ends[1]);
        let after = minus(both(after, &game.cells), &self.touching(&game, 0)?);
        let before = minus(both(before, &game.cells), &self.touching(&game, 1)?);
        require(!is_first || !is_last, "the cell joins the ends")?;
        require(
            !is_first || after.is_clear(),
            "the cell joins the beginning to another",
        )?;
        require(
            !is_last || before.is_clear(),
            "the cell joins another to the end",
        )?;
        require(
            self.all_lead_to(&game, &before, &after)?,
            "the cell joins two others",
        )
    }

    fn joins(&self, game: &Game, first: &Fact, second: &Fact) -> Checked {
        require(
            [first, second]
                .iter()
                .all(|fact| fact.winner == Player::BLUE),
            "only Blue's facts can be joined",
        )?;
        require(
            first.second && second.second,
            "a joined premise needs the first move",
        )?;
        let (first, second) = (&first.game, &second.game);
        require_that(
            self.offers(game, first, &[0]),
            "its first premise is not part of its game",
        )?;
        require_that(
            self.offers(game, second, &[1]),
            "its second premise is not part of its game",
        )?;
        require(
            both(first.cells.clone(), &second.cells).is_disjoint(&game.cells),
            "its premises share a cell",
        )?;
        let meet = self.all_lead_to(game, &first.ends[1], &second.ends[0])?;
        require(
            meet,
            "its first premise does not end where the second begins",
        )
    }

    fn splits(&self, game: &Game, replies: &[usize], premises: &[Rc<Fact>]) -> Checked {
        let winner = premises[0].winner;
        let mut unanswered = game.cells.clone();
        for fact in premises.iter().filter(|fact| fact.winner == winner) {
            require_that(self.covers(fact, game), "a premise does not cover its game")?;
            unanswered.intersect_with(&fact.game.cells);
        }
        require(
            replies.is_empty() || winner == Player::BLUE,
            "only Blue can list replies",
        )?;
        require(
            replies.len().is_multiple_of(2),
            "a listed cell has no reply",
        )?;
        for pair in replies.chunks(2) {
            require(pair[0] != pair[1], "a cell is its own reply")?;
            require_that(
                self.is_killed(game, pair[0], pair[1]),
                "a reply does not leave its cell dead",
            )?;
            unanswered.remove(pair[0]);
        }
        let first_unanswered = || format!("cell {}", unanswered.minimum().unwrap_or_default());
        require(unanswered.is_clear(), "it has no answer")
            .map_err(|refusal| refusal.within(first_unanswered()))
    }

    fn pairs(&self, game: &Game, [a, b]: [usize; 2], fact: &Fact) -> Checked {
        require(a != b, "a cell is paired with itself")?;
        require(
            !fact.game.cells.contains(a) && !fact.game.cells.contains(b),
            "its premise needs a paired cell",
        )?;
        let covers_with = |blue, red| {
            self.covers(
                fact,
                &game.after(&[(blue, Player::BLUE), (red, Player::RED)]),
            )
        };
        require_that(
            covers_with(a, b),
            "its premise does not cover the game with the first cell blue",
        )?;
        require_that(
            covers_with(b, a),
            "its premise does not cover the game with the second cell blue",
        )
    }

    fn captures(&self, game: &Game, [a, b]: [usize; 2], fact: &Fact) -> Checked {
        require(a != b, "a cell is captured with itself")?;
        require(
            fact.winner == Player::BLUE,
            "only Blue's facts can use a capture",
        )?;
        require_that(
            self.is_killed(game, a, b),
            "the first cell is not dead once the second is blue",
        )?;
        require_that(
            self.is_killed(game, b, a),
            "the second cell is not dead once the first is blue",
        )?;
        let captured = game.after(&[(a, Player::BLUE), (b, Player::BLUE)]);
        require_that(
            self.covers(fact, &captured),
            "its premise does not cover the game with both cells blue",
        )
    }

    /// The winner, and whether even moving second.
    fn conclude(
        &self,
        rule: HexRule,
        game: &Game,
        on: &[usize],
        premises: &[Rc<Fact>],
    ) -> Result<(Player, bool), Refusal> {
        require(
            game.cells.is_disjoint(&game.stones),
            "a cell of its game is also a stone",
        )?;
        require(
            on.iter().all(|&cell| game.cells.contains(cell)),
            "it names a cell that its game lacks",
        )?;
        Ok(match (rule, on, premises) {
            (HexRule::Win, [], []) => {
                let wins = !both(game.cells.clone(), &game.ends[0]).is_disjoint(&game.ends[1]);
                require(wins, "no cell touches both ends")?;
                (Player::BLUE, false)
            }
            (HexRule::Path, [], []) => {
                let wins = !both(self.touching(game, 0)?, &game.stones).is_disjoint(&game.ends[1]);
                require(wins, "no path of stones joins the ends")?;
                (Player::BLUE, true)
            }
            (HexRule::Empty, [], []) => {
                require(game.cells.is_clear(), "its game has a cell")?;
                require(game.stones.is_clear(), "its game has a stone")?;
                (Player::RED, true)
            }
            (HexRule::Move, &[cell], [fact]) => {
                require(fact.second, "its premise needs a second move in a row")?;
                let moved = game.after(&[(cell, fact.winner)]);
                require_that(
                    self.covers(fact, &moved),
                    "its premise does not cover the game after the move",
                )?;
                (fact.winner, false)
            }
            (HexRule::Split, replies, [first, ..]) => {
                self.splits(game, replies, premises)?;
                (first.winner, true)
            }
            (HexRule::Pair, &[a, b], [fact]) => {
                self.pairs(game, [a, b], fact)?;
                (fact.winner, fact.second)
            }
            (HexRule::Capture, &[a, b], [fact]) => {
                self.captures(game, [a, b], fact)?;
                (Player::BLUE, fact.second)
            }
            (HexRule::Join, [], [first, second]) => {
                self.joins(game, first, second)?;
                (Player::BLUE, true)
            }
            _ => return Err("its cells and premises are not what its rule takes".into()),
        })
    }

    fn derive(&self, step: &HexStep, ledger: &mut Ledger<Rc<Fact>>) -> Result<Rc<Fact>, Refusal> {
        self.count_work(0)?;
        let premises = step
            .from
            .iter()
            .map(|&premise| ledger.take(premise))
            .collect::<Result<Vec<_>, _>>()?;
        let nothing = || Game {
            cells: self.set([]),
            stones: self.set([]),
            ends: [self.set([]), self.set([])],
        };
        let mut game = premises
            .first()
            .map_or_else(nothing, |first| first.game.clone());
        let Game {
            cells,
            stones,
            ends: [s, t],
        } = &mut game;
        for (set, changes) in [
            (cells, &step.cells),
            (stones, &step.stones),
            (s, &step.s),
            (t, &step.t),
        ] {
            require(
                changes.iter().all(|&cell| (cell as usize) < set.len()),
                "it names a cell that is not in the graph",
            )?;
            changes.iter().for_each(|&cell| set.toggle(cell as usize));
        }
        let on: Vec<usize> = step.on.iter().map(|&cell| cell as usize).collect();
        let (winner, second) = self.conclude(step.rule, &game, &on, &premises)?;
        Ok(Rc::new(Fact {
            game,
            winner,
            second,
        }))
    }
}

pub(crate) fn winner(
    board: &Cells,
    to_move: Player,
    steps: &[HexStep],
    meter: &mut Meter,
) -> Result<Player, Refusal> {
    if board.is_joined && steps.is_empty() {
        return Ok(Player::BLUE);
    }
    let mut backward = vec![Vec::new(); board.next.len()];
    for (cell, next) in (0..).zip(&board.next) {
        meter.work(4 * next.len())?;
        next.iter().for_each(|&to| backward[to as usize].push(cell));
    }
    let checker = Checker {
        arcs: [&board.next, &backward],
        meter: RefCell::new(meter),
    };
    let premises = steps.iter().flat_map(|step| step.from.iter().copied());
    let last = Ledger::new(steps.len(), premises)
        .run(steps, |step, ledger| checker.derive(step, ledger))?;

    let set = |cells: &[Move]| checker.set(cells.iter().map(|&cell| cell as usize));
    let whole = Game {
        cells: set(&board.free),
        stones: set(&[]),
        ends: [set(&board.at_source), set(&board.at_target)],
    };
    let at_last = |refusal: Refusal| refusal.at(steps.len() - 1);
    require_that(
        checker.covers(&last, &whole),
        "the last step does not cover the board",
    )
    .map_err(at_last)?;
    require(
        last.second || last.winner == to_move,
        "the last step needs the first move",
    )
    .map_err(at_last)?;
    require(
        !board.is_joined,
        "Blue has joined the terminals already, which needs no step",
    )
    .map_err(at_last)?;
    Ok(last.winner)
}
