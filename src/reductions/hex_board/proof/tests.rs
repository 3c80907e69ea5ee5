use std::time::Duration;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::*;
use crate::base::rng::Rng;
use crate::formula::{Cnf, Lit};
use crate::game::board::Content;
use crate::game::proof::Hints;
use crate::game::search::{Request, solve};
use crate::game::{Board, Game};
use crate::games::hex::board;
use crate::reductions::hex_board::ToHexBoard;
use crate::testing::*;

fn tiled(cnf: &Cnf, is_balanced: bool) -> Tiled {
    ToHexBoard { is_balanced }.tiled(cnf)
}

fn assert_proved(cnf: Cnf) {
    for is_balanced in [false, true] {
        let tiled = tiled(&cnf, is_balanced);
        assert_eq!(hints(&tiled).check(&cnf, &tiled.game, &budget()), Ok(()));
    }
}

#[test]
fn boards_too_large_to_search_are_proved() {
    for_all(10, cnfs(12, 25), assert_proved);
}

#[test]
fn each_tile_takes_six_steps() {
    let cnf = formula("forall x exists y z: (x or y) and (not x or z)").cnf;
    let (n, m) = (3, 2);
    assert_eq!(
        hints(&tiled(&cnf, false)).steps.len(),
        6 * n * m + n + 6 * m + 3
    );
}

/// The formula with one quantifier turned, or one literal added or removed. Its board has the same shape.
fn changed_formula(cnf: &Cnf, rng: &mut Rng) -> Cnf {
    let mut prefix = cnf.prefix().to_vec();
    let mut clauses = cnf.clauses().iter().map(<[Lit]>::to_vec).collect_vec();
    let lit = Lit::from_index(rng.below(2 * prefix.len()));
    let clause = &mut clauses[rng.below(cnf.clauses().len())];
    match clause.iter().position(|&other| other == lit) {
        _ if rng.below(3) == 0 => prefix[lit.var().index()] = !prefix[lit.var().index()],
        Some(place) => _ = clause.remove(place),
        None => clause.push(lit),
    }
    Cnf::new(prefix, clauses)
}

#[test]
fn no_proof_ties_a_board_to_a_formula_that_differs_in_one_place() {
    let has_parts = |cnf: &Cnf| cnf.num_variables() > 0 && !cnf.clauses().is_empty();
    // Both signs of a variable wall off a lane, and its other literals then rightly make no difference.
    let plain = |cnf: Cnf| {
        let once = |clause: &[Lit]| Vec::from_iter(clause.iter().copied().unique_by(|it| it.var()));
        Cnf::new(cnf.prefix().to_vec(), cnf.clauses().iter().map(once))
    };
    let formulas = cnfs(4, 4).prop_filter("", has_parts).prop_map(plain);
    let inputs = (formulas, any::<u64>());
    for_all(30, inputs, |(cnf, seed)| {
        let other = changed_formula(&cnf, &mut Rng::new(seed));
        let boards = [&cnf, &other].map(|cnf| tiled(cnf, false));
        for proof in boards.iter().map(hints) {
            let checked = proof.check(&other, &boards[0].game, &budget());
            assert!(checked.is_err(), "{other:?}");
        }
    });
}

/// What became of boards with one point changed.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    boards: u32,
    proved: u32,
    /// Proved, though the change favours the loser and alters the graph. Search confirmed the winner.
    confirmed: u32,
    /// As those, but the search did not finish.
    undecided: u32,
    /// Refused, and search found the other winner.
    flipped: u32,
}

/// Solves boards blindly, each graph once.
struct Referee {
    time: Duration,
    known: FxHashMap<Vec<[u32; 2]>, Option<bool>>,
}

impl Referee {
    fn answer(&mut self, game: &Game) -> Option<bool> {
        let search = |game: &Game| {
            let mut meter = budget().at_most(self.time).meter();
            Some(solve(game, &Request::default(), &mut meter).ok()?.answer)
        };
        // The solver is often quicker from Red's side.
        let from_either_side = || {
            search(&board::transposed(game))
                .map(|red| !red)
                .or_else(|| search(game))
        };
        let key = game.edges().chain([[game.setup().marks[0]; 2]]).collect();
        *self.known.entry(key).or_insert_with(from_either_side)
    }
}

fn with_point(board: &Board, point: Point, content: Content) -> Game {
    let others = board.listed().iter().filter(|&&(at, _)| at != point);
    let points = others.copied().chain([(point, content)]).collect_vec();
    let changed = Board::new(board.size(), board.background(), &points).unwrap();
    board::game(changed, Player::BLUE)
}

/// Makes one in `every` of the changes to single points, and checks the old proof on each new board.
/// Only if `solves_refused` does it find out the winner of a board that is refused.
fn change_points(
    cnf: &Cnf,
    every: usize,
    solves_refused: bool,
    referee: &mut Referee,
    tally: &mut Tally,
) {
    let (tiled, is_true) = (tiled(cnf, false), truth(cnf));
    let (proof, board) = (hints(&tiled), tiled.board());
    let worth_to_winner =
        |content: Content| content.map_or(1, |owner| 2 * u8::from(owner.is_first() == is_true));
    let contents = [None, Some(Player::BLUE), Some(Player::RED)];
    let changes = iproduct!(0..board.size(), 0..board.size(), contents)
        .map(|(x, y, content)| (Point { x, y }, content))
        .filter(|&(point, content)| board.at(point) != content);
    for (point, content) in changes.step_by(every) {
        let game = with_point(board, point, content);
        let is_proved = proof.check(cnf, &game, &budget()).is_ok();
        tally.boards += 1;
        tally.proved += u32::from(is_proved);
        let helps_winner = worth_to_winner(content) > worth_to_winner(board.at(point));
        let is_same_game =
            game.setup() == tiled.game.setup() && game.edges().eq(tiled.game.edges());
        if helps_winner || is_same_game || !(is_proved || solves_refused) {
            continue;
        }
        match (
            is_proved,
            referee.answer(&game).map(|answer| answer == is_true),
        ) {
            (true, Some(false)) => panic!("{cnf:?} is proved with {content:?} on {point:?}"),
            (true, Some(true)) => tally.confirmed += 1,
            (true, None) => tally.undecided += 1,
            (false, has_same_winner) => tally.flipped += u32::from(has_same_winner == Some(false)),
        }
    }
}

fn referee(seconds: u64) -> Referee {
    Referee {
        time: Duration::from_secs(seconds),
        known: FxHashMap::default(),
    }
}

#[test]
fn no_board_whose_winner_is_changed_by_one_point_is_proved() {
    let (mut referee, mut tally) = (referee(60), Tally::default());
    for text in ["exists x: x", "forall x: not x"] {
        change_points(&formula(text).cnf, 7, true, &mut referee, &mut tally);
    }
    assert!(tally.flipped > 10 && tally.confirmed > 5, "{tally:?}");
}

#[test]
#[ignore = "long"]
fn long_boards_with_one_point_changed() {
    let tiles = |cnf: &Cnf| cnf.num_variables().max(1) * cnf.clauses().len().max(1);
    let (mut referee, mut tally) = (referee(2), Tally::default());
    for cnf in all_tiny_cnfs().filter(|cnf| tiles(cnf) == 1) {
        change_points(&cnf, 1, true, &mut referee, &mut tally);
    }
    println!("one tile: {tally:?}");
    assert!(tally.flipped > 0);

    let mut tally = Tally::default();
    for text in [
        "exists x: x and not x",
        "forall x exists y: x or y",
        "exists x forall y: not x or y",
        "forall x y: x or not y",
    ] {
        change_points(&formula(text).cnf, 1, false, &mut referee, &mut tally);
    }
    println!("two tiles: {tally:?}");
    assert!(tally.confirmed > 0);
}
