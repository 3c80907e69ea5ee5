use std::cell::Cell;
use std::rc::Rc;

use super::minimax::Minimax;
use super::*;
use crate::base::budget::{Budget, Stop};
use crate::base::error::ErrorKind;
use crate::base::rng::Rng;
use crate::testing::meter;

#[derive(Debug)]
struct Node {
    mover: Player,
    winner: Option<Player>,
    next: Vec<usize>,
}

/// A game that is given as a table of all its positions.
#[derive(Clone, Debug)]
struct Walk {
    nodes: Rc<Vec<Node>>,
    at: usize,
}

impl Rules for Walk {
    type Move = usize;
    type Key = usize;

    fn to_move(&self) -> Player {
        self.nodes[self.at].mover
    }

    fn moves(&self) -> Vec<usize> {
        (0..self.nodes[self.at].next.len()).collect()
    }

    fn play(&mut self, made: &usize) {
        self.at = self.nodes[self.at].next[*made];
    }

    fn key(&self) -> usize {
        self.at
    }

    fn winner(&self) -> Option<Player> {
        self.nodes[self.at].winner
    }
}

/// Turns do not alternate, and some positions end the game although they have moves.
fn random_walk(seed: u64) -> Walk {
    let rng = &mut Rng::keyed([seed, 0, 0, 0]);
    let count = 1 + rng.below(25);
    let node = |index: usize| Node {
        mover: Player::winner(rng.coin()),
        winner: (rng.below(8) == 0).then(|| Player::winner(rng.coin())),
        next: (0..rng.below(5).min(index))
            .map(|_| rng.below(index))
            .collect(),
    };
    Walk {
        nodes: Rc::new((0..count).map(node).collect()),
        at: count - 1,
    }
}

fn plain_winner(position: &Walk) -> Player {
    Minimax::without_table()
        .winner(position, &mut meter())
        .unwrap()
}

#[test]
fn the_search_equals_plain_minimax_even_with_a_full_table() {
    let limits = SearchLimits::default();
    for seed in 0..2000 {
        let start = random_walk(seed);
        let winner = plain_winner(&start);
        let table_bytes = if seed % 2 == 0 { 1 << 20 } else { 600 };
        let mut solver = Solver::on(Budget::unlimited().with_table_bytes(table_bytes).meter());
        assert_eq!(solver.winner(&start), Ok(winner));
        for (made, wins) in solver.judge_moves(&start).unwrap() {
            let truth = plain_winner(&after(&start, &made)) == start.to_move();
            assert_eq!(wins, Some(truth));
        }
        let mut end = start.clone();
        for made in solver.best_line(&start).unwrap() {
            end.play(&made);
        }
        assert_eq!(moves_or_winner(&end), Err(winner));
        let strategy = solver.certify(&start).unwrap();
        assert_eq!(check(&start, &strategy, &limits), Ok(winner));
    }
}

/// One heap, from which the rules say how many stones may be taken.
#[derive(Clone)]
struct Heap<'a> {
    stones: u32,
    mover: Player,
    takes: &'a dyn Fn(u32) -> Vec<u32>,
    has_failed: &'a dyn Fn() -> bool,
}

impl Debug for Heap<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Heap({})", self.stones)
    }
}

impl Rules for Heap<'_> {
    type Move = u32;
    type Key = (u32, Player);

    fn to_move(&self) -> Player {
        self.mover
    }

    fn moves(&self) -> Vec<u32> {
        (self.takes)(self.stones)
    }

    fn play(&mut self, taken: &u32) {
        self.stones -= taken;
        self.mover = !self.mover;
    }

    fn key(&self) -> Self::Key {
        (self.stones, self.mover)
    }

    fn failure(&self) -> Option<String> {
        (self.has_failed)().then(|| "the line is down".to_owned())
    }
}

fn heap(stones: u32, takes: &dyn Fn(u32) -> Vec<u32>) -> Heap<'_> {
    Heap {
        stones,
        mover: Player::First,
        takes,
        has_failed: &|| false,
    }
}

fn one_or_two(stones: u32) -> Vec<u32> {
    (1..=stones.min(2)).collect()
}

fn complaint(position: &Heap) -> String {
    let limits = SearchLimits::default();
    let error = solve(position, &limits).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    assert!(judge_moves(position, &limits).is_err());
    error.to_string()
}

#[test]
fn a_position_that_repeats_is_an_error() {
    let may_pass_at_three = |stones| if stones == 3 { vec![0] } else { vec![1] };
    assert_eq!(
        complaint(&heap(9, &may_pass_at_three)),
        "the position Heap(3) repeats after 2 moves, [0, 0], so the game need never end"
    );
}

#[test]
fn moves_that_change_are_an_error() {
    let calls = Cell::new(0);
    let fickle_at_two = |stones: u32| {
        calls.set(calls.get() + u32::from(stones == 2));
        one_or_two(stones.min(1 + calls.get() % 2))
    };
    assert_eq!(
        complaint(&heap(9, &fickle_at_two)),
        "the rules give different moves on a second call in Heap(2): first [1, 2], and then [1]"
    );
}

#[test]
fn rules_that_have_failed_give_no_answer() {
    let (limits, is_down) = (SearchLimits::default(), Cell::new(false));
    let strategy = certify(&heap(1, &one_or_two), &limits).unwrap();
    let fails_at_the_end = |stones| {
        is_down.set(stones == 0);
        one_or_two(stones)
    };
    let failing = Heap {
        has_failed: &|| is_down.get(),
        ..heap(1, &fails_at_the_end)
    };
    assert_eq!(complaint(&failing), "the line is down");
    assert!(check(&failing, &strategy, &limits).is_err());
}

#[test]
fn a_stopped_search_does_not_take_its_own_line_for_a_repetition() {
    let limits = SearchLimits {
        steps: Some(1000),
        ..SearchLimits::default()
    };
    let (start, mut solver) = (heap(1000, &one_or_two), Solver::new(&limits));
    let stopped = ErrorKind::Stopped(Stop::Steps);
    assert_eq!(solver.winner(&start).unwrap_err().kind(), stopped);
    assert_eq!(solver.judge_moves(&start), Ok(vec![(1, None), (2, None)]));
}

#[test]
fn a_very_long_game_is_played_out() {
    let line = best_line(&heap(100_000, &one_or_two), &SearchLimits::default()).unwrap();
    assert_eq!(
        (line[0], line.iter().sum::<u32>(), line.len() % 2),
        (1, 100_000, 1)
    );
}
