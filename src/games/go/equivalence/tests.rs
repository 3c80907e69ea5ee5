use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::diagonal::{Run, SIDE_STEPS};
use super::world::{Held, Line};
use super::*;
use crate::base::rng::Rng;
use crate::game::search::Engine;
use crate::game::{Board, Player, Point};
use crate::games::Kind;
use crate::testing::{answer, for_all, formula, games, meter};

const SIDE: i64 = 24;

fn all_spots() -> impl Iterator<Item = Spot> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Spot { x, y }))
}

fn any_spot(rng: &mut Rng) -> Spot {
    let [x, y] = [(); 2].map(|()| rng.below(SIDE as usize) as i64);
    Spot { x, y }
}

/// Two steps at right angles.
fn any_corner(rng: &mut Rng) -> [Spot; 2] {
    let (first, turn) = (rng.below(4), rng.pick(&[1, 3]));
    [SIDE_STEPS[first], SIDE_STEPS[(first + turn) % 4]]
}

fn empty_world() -> World {
    let corner = (Point::from([0, 0]), Some(Player::First));
    let board = Board::new(SIDE as u32, None, &[corner]).unwrap();
    World::new(&board, [].into_iter())
}

/// The world's twin keeps a whole board for each assignment.
type Plain = FxHashMap<Spot, Held>;

/// Puts stones and lays runs at random, in the world and on each of the boards.
fn scribble(world: &mut World, boards: &mut [Plain], rng: &mut Rng) {
    for _ in 0..rng.below(8) {
        let (start, [forward, sideways]) = (any_spot(rng), any_corner(rng));
        let heading = forward + sideways;
        let clear = world.clear_points(start, heading);
        let mut spots: Vec<_> = (0..clear).map(|index| start + heading * index).collect();
        for board in &*boards {
            assert!(spots.iter().all(|spot| board[spot] == Held::Empty));
        }
        let held = rng.pick(&[Held::Black, Held::Prey]);
        if clear > 0 && rng.below(3) > 0 {
            spots.truncate(1 + rng.below(spots.len()));
            world.lay(Run::new(start, heading, spots.len() as i64), held);
        } else if world.read(start).is_ok() {
            spots = vec![start];
            world.put(start, held);
        } else {
            continue;
        }
        for board in &mut *boards {
            board.extend(spots.iter().map(|&spot| (spot, held)));
        }
    }
}

#[test]
fn the_world_holds_what_a_board_for_each_assignment_would() {
    const VARIABLES: usize = 3;
    for_all(100, any::<u64>(), |seed| {
        let (mut rng, mut world) = (Rng::new(seed), empty_world());
        let first = all_spots().map(|spot| (spot, world.read(spot).unwrap()));
        let mut boards: Vec<Plain> = vec![first.collect()];
        for var in (0..VARIABLES).map(Var::new) {
            let (start, mut later) = (world.now(), Vec::new());
            let lines: [Line; 2] = [(); 2].map(|()| {
                let mut copies = boards.clone();
                scribble(&mut world, &mut copies, &mut rng);
                later.extend(copies);
                let line = world.line_since(start);
                world.go_back_to(start);
                line
            });
            world.play_either(var, &lines);
            boards = later;
        }
        for (assignment, board) in boards.iter().enumerate() {
            let start = world.now();
            for index in 0..VARIABLES {
                let agrees = |spot| world.read(spot).map_or(true, |held| held == board[&spot]);
                assert!(all_spots().all(agrees));
                world.assume(Var::new(index).is(assignment >> index & 1 == 1));
            }
            assert!(all_spots().all(|spot| world.read(spot) == Ok(board[&spot])));
            world.go_back_to(start);
        }
    });
}

/// The lane's twin: one move by Black and White's answer, if the rules leave neither a choice.
fn forced_step(world: &mut World, head: &Head) -> Head {
    let mut going_on = Vec::new();
    for atari in head.moves() {
        let start = world.now();
        let Ok(Outcome::GoesOn(next)) = head.play(world, atari) else {
            panic!("Black may play on either liberty");
        };
        let [extension] = next.moves()[..] else {
            panic!("White can capture nothing");
        };
        match next.play(world, extension) {
            Ok(Outcome::GoesOn(_)) => going_on.push([atari, extension]),
            outcome => assert_eq!(outcome, Ok(Outcome::Over(false))),
        }
        world.go_back_to(start);
    }
    assert_eq!(going_on.len(), 1);
    let play = |head: Head, spot| match head.play(world, spot) {
        Ok(Outcome::GoesOn(next)) => next,
        outcome => panic!("{outcome:?}"),
    };
    going_on[0].into_iter().fold(head.clone(), play)
}

#[test]
fn a_jump_is_the_same_as_playing_move_by_move() {
    let jumps = std::cell::Cell::new(0);
    for_all(1500, any::<u64>(), |seed| {
        let (mut rng, mut world) = (Rng::new(seed), empty_world());
        let (tip, [forward, sideways]) = (any_spot(&mut rng), any_corner(&mut rng));
        scribble(&mut world, &mut [], &mut rng);
        for _ in 0..rng.below(4) {
            let near =
                tip + forward * (rng.below(8) as i64 - 2) + sideways * (rng.below(8) as i64 - 2);
            world.put(near, rng.pick(&[Held::Black, Held::White]));
        }
        for behind in [forward * -1, sideways * -1] {
            world.put(tip + behind, Held::Black);
        }
        if rng.below(8) > 0 {
            world.put(tip + forward - sideways, Held::Black);
        }
        let Outcome::GoesOn(head) = Head::start(&mut world, tip) else {
            return;
        };
        let (start, mut jumped) = (world.now(), head.clone());
        let rounds = lane::jump(&mut world, &mut jumped);
        let after_jump: Vec<_> = all_spots().map(|spot| world.read(spot)).collect();
        world.go_back_to(start);
        let walked = (0..2 * rounds).fold(head, |head, _| forced_step(&mut world, &head));
        assert_eq!(walked, jumped);
        assert!(all_spots().map(|spot| world.read(spot)).eq(after_jump));
        jumps.set(jumps.get() + usize::from(rounds > 0));
    });
    assert!(jumps.get() > 200, "{jumps:?}");
}

/// With no variables, a proof says that the ladder works, or that it fails.
#[test]
fn the_checkers_rules_agree_with_the_games() {
    let constants = [formula("false").cnf, formula("true").cnf];
    let proved = std::cell::Cell::new([0; 2]);
    for_all(1500, games(Kind::GoLadder, 12), |game| {
        let mut counts = proved.get();
        for (truth, cnf) in [false, true].into_iter().zip(&constants) {
            if check(cnf, &game, &[], &mut meter()).is_ok() {
                assert_eq!(answer(&game, Engine::Auto), truth);
                counts[usize::from(truth)] += 1;
            }
        }
        proved.set(counts);
    });
    assert!(proved.get().iter().all(|&count| count > 200), "{proved:?}");
}
