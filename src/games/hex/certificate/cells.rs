//! Checks a certificate for Hex on a graph of cells.
//!
//! The idea: each step derives a fact, which says who wins a small part of the board, from earlier facts
//! by one of eight rules. A fact covers a game if it carries over to that game, with the same winner and
//! turn. The last fact must cover the whole board.
//!
//! The invariant: every fact in the ledger is true of its own game, whatever lies around that game.
//!
//! The source: `join` and `split` follow the AND and OR rules of Anshelevich ("A hierarchical approach to
//! computer Hex", 2002), and dead and captured cells are usual in Hex solvers. The form that the rules
//! take here is our own, and `docs/proofs.md` says why each is sound.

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
    wins_second: bool,
}

fn difference(mut set: Set, other: &Set) -> Set {
    set.difference_with(other);
    set
}

fn intersection(mut set: Set, other: &Set) -> Set {
    set.intersect_with(other);
    set
}

fn union(mut set: Set, other: &Set) -> Set {
    set.union_with(other);
    set
}

fn toggle_all(set: &mut Set, cells: &[Move]) -> Checked {
    require(
        cells.iter().all(|&cell| (cell as usize) < set.len()),
        "it names a cell that is not in the graph",
    )?;
    for &cell in cells {
        set.toggle(cell as usize);
    }
    Ok(())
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
        let mut stack: Vec<usize> = intersection(from.clone(), through).ones().collect();
        let mut arcs = 0;
        while let Some(cell) = stack.pop() {
            arcs += self.arcs[direction][cell].len();
            for next in self.next(cell, direction) {
                let was_reached = from.put(next);
                if !was_reached && through.contains(next) {
                    stack.push(next);
                }
            }
        }
        self.count_work(arcs)?;
        Ok(from)
    }

    /// The members of `among` that come straight after a member of `after`.
    fn following(&self, after: &Set, among: &Set, direction: usize) -> Result<Set, Stop> {
        let mut arcs = 0;
        let mut next = |cell: usize, direction: usize| {
            arcs += self.arcs[direction][cell].len();
            self.next(cell, direction)
        };
        // Look from whichever set is smaller.
        let found = if after.count_ones(..) < among.count_ones(..) {
            let successors = after.ones().flat_map(|cell| next(cell, direction));
            intersection(self.set(successors), among)
        } else {
            let follows =
                |&cell: &usize| next(cell, 1 - direction).any(|before| after.contains(before));
            self.set(among.ones().filter(follows))
        };
        self.count_work(arcs)?;
        Ok(found)
    }

    /// What stones join to one end of the game, and the cells next to that.
    fn joined_to_end(&self, game: &Game, end: usize) -> Result<Set, Stop> {
        self.flood(game.ends[end].clone(), &game.stones, end)
    }

    /// `game` offers Blue the cells and stones of `part`, and those of its ends that are named.
    fn check_contains(&self, game: &Game, part: &Game, ends: &[usize]) -> Checked {
        let missing = difference(part.cells.clone(), &game.cells);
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
            Ok(is_shared || part.ends[end].is_subset(&self.joined_to_end(game, end)?))
        };
        require(is_reached(0)?, "no stones lead to its beginning")?;
        require(is_reached(1)?, "no stones lead on from its end")
    }

    /// Every blue path of `game` holds a blue path of `part`.
    fn check_paths_cross(&self, game: &Game, part: &Game) -> Checked {
        let shared = intersection(game.cells.clone(), &part.cells);
        let rest = difference(union(game.cells.clone(), &game.stones), &shared);
        let [not_first, not_last] = part
            .ends
            .each_ref()
            .map(|end| difference(shared.clone(), end));
        require(
            not_first.is_disjoint(&game.ends[0]),
            "a path can begin in its middle",
        )?;
        require(
            not_last.is_disjoint(&game.ends[1]),
            "a path can end in its middle",
        )?;
        // The rest that a path may reach before it has crossed `part`.
        let entries = union(self.following(&not_last, &rest, FORWARD)?, &game.ends[0]);
        let exposed = intersection(self.flood(entries, &rest, FORWARD)?, &rest);
        require(
            exposed.is_disjoint(&game.ends[1]),
            "a path can end without having crossed it",
        )?;
        // Of that, what a path may leave other than by entering `part` afresh.
        let reentries = self.following(&not_first, &exposed, BACKWARD)?;
        let crossed = intersection(self.flood(reentries, &exposed, BACKWARD)?, &exposed);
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
    fn check_covers(&self, fact: &Fact, game: &Game) -> Checked {
        self.count_work(0)?;
        match fact.winner {
            Player::BLUE => self.check_contains(game, &fact.game, &[0, 1]),
            Player::RED => self.check_paths_cross(game, &fact.game),
        }
    }

    /// The cell, the stones that it leads to, and what comes straight after any of those.
    fn reached_from(&self, game: &Game, cell: usize, direction: usize) -> Result<Set, Stop> {
        let through = union(self.set([cell]), &game.stones);
        self.flood(self.set([cell]), &through, direction)
    }

    /// Whether stones lead from each of `starts` to each of `goals`.
    fn all_lead_to(&self, game: &Game, starts: &Set, goals: &Set) -> Result<bool, Stop> {
        for start in starts.ones() {
            if !goals.is_subset(&self.reached_from(game, start, FORWARD)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Once `reply` is blue, every path through `cell` can go round it.
    fn check_dead_after_reply(&self, game: &Game, cell: usize, reply: usize) -> Checked {
        let game = game.after(&[(reply, Player::BLUE), (cell, Player::RED)]);
        let present = union(game.stones.clone(), &self.set([cell]));
        let after = self.reached_from(&game, cell, FORWARD)?;
        let before = self.reached_from(&game, cell, BACKWARD)?;
        let is_first = !intersection(before.clone(), &present).is_disjoint(&game.ends[0]);
        let is_last = !intersection(after.clone(), &present).is_disjoint(&game.ends[1]);
        let after = difference(
            intersection(after, &game.cells),
            &self.joined_to_end(&game, 0)?,
        );
        let before = difference(
            intersection(before, &game.cells),
            &self.joined_to_end(&game, 1)?,
        );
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

    /// Blue wins two games in a row, by answering in whichever of them Red plays.
    fn check_join(&self, game: &Game, first: &Fact, second: &Fact) -> Checked {
        require(
            first.winner == Player::BLUE && second.winner == Player::BLUE,
            "only Blue's facts can be joined",
        )?;
        require(
            first.wins_second && second.wins_second,
            "a joined premise needs the first move",
        )?;
        let (first, second) = (&first.game, &second.game);
        require_that(
            self.check_contains(game, first, &[0]),
            "its first premise is not part of its game",
        )?;
        require_that(
            self.check_contains(game, second, &[1]),
            "its second premise is not part of its game",
        )?;
        require(
            intersection(first.cells.clone(), &second.cells).is_disjoint(&game.cells),
            "its premises share a cell",
        )?;
        let meet = self.all_lead_to(game, &first.ends[1], &second.ends[0])?;
        require(
            meet,
            "its first premise does not end where the second begins",
        )
    }

    /// Whichever cell the opponent takes, some premise does not need it, or a reply leaves it dead.
    fn check_split(&self, game: &Game, replies: &[usize], premises: &[Rc<Fact>]) -> Checked {
        let winner = premises[0].winner;
        let mut unanswered = game.cells.clone();
        for fact in premises.iter().filter(|fact| fact.winner == winner) {
            require_that(
                self.check_covers(fact, game),
                "a premise does not cover its game",
            )?;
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
                self.check_dead_after_reply(game, pair[0], pair[1]),
                "a reply does not leave its cell dead",
            )?;
            unanswered.remove(pair[0]);
        }
        let first_unanswered = || format!("cell {}", unanswered.minimum().unwrap_or_default());
        require(unanswered.is_clear(), "it has no answer")
            .map_err(|refusal| refusal.within(first_unanswered()))
    }

    /// The winner answers either cell with the other.
    fn check_pair(&self, game: &Game, [a, b]: [usize; 2], fact: &Fact) -> Checked {
        require(a != b, "a cell is paired with itself")?;
        require(
            !fact.game.cells.contains(a) && !fact.game.cells.contains(b),
            "its premise needs a paired cell",
        )?;
        let covers_with = |blue, red| {
            let after_exchange = game.after(&[(blue, Player::BLUE), (red, Player::RED)]);
            self.check_covers(fact, &after_exchange)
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

    /// Both cells count as blue, since Blue answers either with the other and so leaves it dead.
    fn check_capture(&self, game: &Game, [a, b]: [usize; 2], fact: &Fact) -> Checked {
        require(a != b, "a cell is captured with itself")?;
        require(
            fact.winner == Player::BLUE,
            "only Blue's facts can use a capture",
        )?;
        require_that(
            self.check_dead_after_reply(game, a, b),
            "the first cell is not dead once the second is blue",
        )?;
        require_that(
            self.check_dead_after_reply(game, b, a),
            "the second cell is not dead once the first is blue",
        )?;
        let captured = game.after(&[(a, Player::BLUE), (b, Player::BLUE)]);
        require_that(
            self.check_covers(fact, &captured),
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
                let wins =
                    !intersection(game.cells.clone(), &game.ends[0]).is_disjoint(&game.ends[1]);
                require(wins, "no cell touches both ends")?;
                (Player::BLUE, false)
            }
            (HexRule::Path, [], []) => {
                let wins = !intersection(self.joined_to_end(game, 0)?, &game.stones)
                    .is_disjoint(&game.ends[1]);
                require(wins, "no path of stones joins the ends")?;
                (Player::BLUE, true)
            }
            (HexRule::Empty, [], []) => {
                require(game.cells.is_clear(), "its game has a cell")?;
                require(game.stones.is_clear(), "its game has a stone")?;
                (Player::RED, true)
            }
            (HexRule::Move, &[cell], [fact]) => {
                require(fact.wins_second, "its premise needs a second move in a row")?;
                let moved = game.after(&[(cell, fact.winner)]);
                require_that(
                    self.check_covers(fact, &moved),
                    "its premise does not cover the game after the move",
                )?;
                (fact.winner, false)
            }
            (HexRule::Split, replies, [first, ..]) => {
                self.check_split(game, replies, premises)?;
                (first.winner, true)
            }
            (HexRule::Pair, &[a, b], [fact]) => {
                self.check_pair(game, [a, b], fact)?;
                (fact.winner, fact.wins_second)
            }
            (HexRule::Capture, &[a, b], [fact]) => {
                self.check_capture(game, [a, b], fact)?;
                (Player::BLUE, fact.wins_second)
            }
            (HexRule::Join, [], [first, second]) => {
                self.check_join(game, first, second)?;
                (Player::BLUE, true)
            }
            _ => return Err("its cells and premises are not what its rule takes".into()),
        })
    }

    /// A step gives its game by how it differs from that of its first premise.
    fn game_of(&self, step: &HexStep, premises: &[Rc<Fact>]) -> Result<Game, Refusal> {
        let mut game = match premises.first() {
            Some(first) => first.game.clone(),
            None => Game {
                cells: self.set([]),
                stones: self.set([]),
                ends: [self.set([]), self.set([])],
            },
        };
        toggle_all(&mut game.cells, &step.cells)?;
        toggle_all(&mut game.stones, &step.stones)?;
        toggle_all(&mut game.ends[0], &step.s)?;
        toggle_all(&mut game.ends[1], &step.t)?;
        Ok(game)
    }

    fn derive(&self, step: &HexStep, ledger: &mut Ledger<Rc<Fact>>) -> Result<Rc<Fact>, Refusal> {
        self.count_work(0)?;
        let premises = step
            .from
            .iter()
            .map(|&premise| ledger.take(premise))
            .collect::<Result<Vec<_>, _>>()?;
        let game = self.game_of(step, &premises)?;
        let on: Vec<usize> = step.on.iter().map(|&cell| cell as usize).collect();
        let (winner, wins_second) = self.conclude(step.rule, &game, &on, &premises)?;
        Ok(Rc::new(Fact {
            game,
            winner,
            wins_second,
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
        for &to in next {
            backward[to as usize].push(cell);
        }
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
        checker.check_covers(&last, &whole),
        "the last step does not cover the board",
    )
    .map_err(at_last)?;
    require(
        last.wins_second || last.winner == to_move,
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
