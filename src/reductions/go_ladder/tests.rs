use itertools::Itertools;
use proptest::prelude::*;

use super::gadget::{EAST, Gadget, NORTH};
use super::strategy::quick_winner;
use super::*;
use crate::base::rng::Rng;
use crate::formula::{Quantifier, Var};
use crate::game::search::Engine;
use crate::games::go::WHITE;
use crate::testing::gnugo::{GnuGo, Reading};
use crate::testing::go::read_by_gnugo;
use crate::testing::{answer, budget, cnfs, for_all, formula, meter, truth};

const MIXED: &str =
    "forall x exists y forall z: (x or not y or z) and (not x or y) and (x or not z or y)";

#[test]
fn each_stone_lies_in_the_region_of_its_gadget_alone() {
    let is_within = |corners: &[[f64; 2]], point: Point| {
        let [x, y] = [point.x, point.y].map(f64::from);
        let mut sides = (corners.iter().copied()).circular_tuple_windows();
        sides.all(|([ax, ay], [bx, by])| (bx - ax) * (y - ay) > (by - ay) * (x - ax))
    };
    for_all(20, cnfs(3, 4), |cnf| {
        let course = Course::of(&cnf);
        let regions = course.regions(&cnf);
        for (index, (gadget, _)) in course.layout.gadgets.iter().enumerate() {
            for (point, _) in course.layout.stones(gadget) {
                let around = (regions.iter()).positions(|region| is_within(&region.corners, point));
                assert_eq!(around.collect_vec(), [index]);
            }
        }
    });
    let cnf = formula("forall x: not x").cnf;
    let regions = Course::of(&cnf).regions(&cnf);
    assert_eq!(
        regions.iter().map(|region| &region.title).join(", "),
        "prey, ∀x, mirror, mirror, mirror, mirror, join, breaker, mirror, clause 1, ¬x, breaker, stop"
    );
}

/// The lesson of best play by both sides, without the moves that need no remark.
fn lesson(text: &str) -> Vec<String> {
    let cnf = formula(text).cnf;
    let course = Course::of(&cnf);
    let mut line = Position::new(&course.game);
    let mut player = course.player(Oracle::new(&cnf, None)).unwrap();
    player.finish(&mut line, &mut meter()).unwrap();
    let remarks = course.remarks(&cnf, &line).into_iter();
    remarks.filter_map(|remark| remark.why).collect()
}

#[test]
fn a_lesson_tells_the_variables_the_clause_the_literal_and_the_end() {
    assert_eq!(
        lesson("exists x y: (not x or y) and x and (not x or not y or x)")[..3],
        [
            "chooses x = true, and sends the ladder straight on",
            "chooses y = true, and sends the ladder straight on",
            "challenges C1, and turns the ladder",
        ]
    );
    assert_eq!(
        lesson("exists x: not x")[2..],
        [
            "picks ¬x, which is true, so black stones line its lane",
            "captures the prey, which cannot get a second liberty",
        ]
    );
    assert_eq!(
        lesson("forall x y: (x or not y or not x) and (x or y)"),
        [
            "chooses x = false, and turns the ladder",
            "chooses y = false, and turns the ladder",
            "passes C1 by",
            "challenges C2, and turns the ladder",
            "picks y, which is false, so the way to its breaker is open",
            "escapes, since Black has no atari left",
        ]
    );
}

#[test]
fn best_play_reads_back_as_values_that_decide_the_matrix() {
    for_all(25, cnfs(4, 5), |cnf| {
        let course = Course::of(&cnf);
        let mut line = Position::new(&course.game);
        let mut player = course.player(Oracle::new(&cnf, None)).unwrap();
        let winner = player.finish(&mut line, &mut meter()).unwrap();
        let literals = course.values(&cnf, &line).into_iter();
        let values: Vec<bool> = literals.map(Lit::is_positive).collect();
        assert_eq!(values.len(), cnf.num_variables());
        let matrix = cnf.first_false_clause(&values).is_none();
        assert_eq!([winner.is_first(), matrix], [truth(&cnf); 2]);
    });
}

#[test]
fn on_every_line_a_departure_loses_within_ten_plies() {
    let cnf = formula("forall x exists y: (x or not y) and (not x or y)").cnf;
    let course = Course::of(&cnf);
    let (mut waiting, mut forks) = (vec![Position::new(&course.game)], 0);
    while let Some(mut position) = waiting.pop() {
        let (mover, mut open) = (position.to_move(), position.moves());
        if open.len() > 1 {
            let mut judge = |made| quick_winner(&mut position, made, 10, &mut meter()).unwrap();
            let winners = open.iter().map(|&made| (made, judge(made))).collect_vec();
            if winners.iter().any(|&(_, winner)| winner == Some(mover)) {
                continue;
            }
            open.retain(|&made| winners.contains(&(made, None)));
        }
        if open.len() > 1 {
            let decisions = open.iter().map(|&made| course.decision(mover, made));
            assert_eq!(decisions.flatten().count(), open.len());
            forks += 1;
        }
        for made in open {
            let mut next = position.clone();
            next.play(made);
            waiting.extend(next.winner().is_none().then_some(next));
        }
    }
    // One for x and two for y, and in each of the four games at least one for each clause.
    assert!(forks >= 3 + 4 * 2, "{forks}");
}

/// The points that the ladder fills when every fork is left at random.
fn a_random_course(course: &Course, cnf: &Cnf, rng: &mut Rng) -> Vec<Point> {
    let mut line = Position::new(&course.game);
    let mut player = course.player(Oracle::new(cnf, None)).unwrap();
    while line.winner().is_none() {
        let mut moves = line.moves();
        moves.retain(|&made| course.decision(line.to_move(), made).is_some());
        let made = match moves.len() {
            2 => rng.pick(&moves),
            _ => player.choose(&line, &mut meter()).unwrap().unwrap(),
        };
        line.play(made);
    }
    let point = |made| GoLadder.point_of(&course.game, made).unwrap();
    line.history().map(point).collect()
}

/// The board with one stone added, removed, recoloured or moved, if that leaves a ladder.
fn with_one_change(board: &Board, lanes: &[Point], rng: &mut Rng) -> Option<Game> {
    let mut stones = board.listed().to_vec();
    let chosen = rng.below(stones.len());
    let near = |point: Point, rng: &mut Rng| {
        let nudge = |at: u32| (at + rng.pick(&[0, 1, 1, 2, 2, 3, 3, 4])).saturating_sub(2);
        Point::from([point.x, point.y].map(nudge))
    };
    let (point, owner) = stones[chosen];
    let colour = Some(Player::winner(rng.coin()));
    match rng.below(7) {
        0 => _ = stones.swap_remove(chosen),
        1 => stones[chosen].1 = owner.map(|owner| !owner),
        2 => stones[chosen].0 = near(point, rng),
        3 => stones.push((near(point, rng), colour)),
        4 => stones[chosen].0 = near(rng.pick(lanes), rng),
        _ => stones.push((near(rng.pick(lanes), rng), colour)),
    }
    let mut changed = Board::new(board.size(), None, &stones).ok()?;
    changed.mark = board.mark;
    (changed != *board).then(|| GoLadder.on_board(changed, BLACK).ok())?
}

/// Returns how many boards were changed, how many of them have another winner, and how many were proved.
fn change_stones(formulas: u32, changes_of_each: usize) -> [usize; 3] {
    let counts = std::cell::Cell::new([0; 3]);
    let constants = [false, true].map(|truth| (truth, formula(&truth.to_string()).cnf));
    for_all(formulas, (cnfs(3, 3), any::<u64>()), |(cnf, seed)| {
        let (course, mut rng, truth) = (Course::of(&cnf), Rng::new(seed), truth(&cnf));
        let (board, hints) = (course.game.board().unwrap(), course.hints(&cnf, &budget()));
        let lanes = [(); 3].map(|()| a_random_course(&course, &cnf, &mut rng));
        let (lanes, hints) = (lanes.concat(), hints.unwrap());
        let changed = std::iter::repeat_with(|| with_one_change(board, &lanes, &mut rng));
        for (index, game) in changed.flatten().take(changes_of_each).enumerate() {
            let black_wins = answer(&game, Engine::Auto);
            let is_proved = hints.check(&cnf, &game, &budget()).is_ok();
            assert!(!is_proved || black_wins == truth, "{:?}", game.board());
            // With no exits the checker reads the whole ladder, so it must not find the other winner.
            let (_, opposite) = &constants[usize::from(!black_wins)];
            assert!(index % 8 > 0 || Exits(Vec::new()).check(opposite, &game, &budget()).is_err());
            let [boards, others, proved] = counts.get();
            let (other, is_proved) = (usize::from(black_wins != truth), usize::from(is_proved));
            counts.set([boards + 1, others + other, proved + is_proved]);
        }
    });
    counts.get()
}

#[test]
fn no_board_whose_winner_one_stone_changes_is_proved() {
    let [_, others, proved] = change_stones(8, 40);
    assert!(others > 20 && proved > 20, "{others}, {proved}");
}

#[test]
#[ignore = "long"]
fn long_changed_stones() {
    let [boards, others, proved] = change_stones(100, 200);
    println!("{boards} boards: {others} changed winner, {proved} proved, none both");
    assert!(others > 0 && proved > 0);
}

#[test]
fn a_proof_is_refused_once_one_quantifier_or_one_literal_differs() {
    let cnf = formula(MIXED).cnf;
    let course = Course::of(&cnf);
    let hints = course.hints(&cnf, &budget()).unwrap();
    let holds_for = |prefix: &[Quantifier], clauses: &[Vec<Lit>]| {
        let other = Cnf::new(prefix.to_vec(), clauses.to_vec());
        hints.check(&other, &course.game, &budget()).is_ok()
    };
    let clauses = cnf.clauses().iter().map(<[Lit]>::to_vec).collect_vec();
    assert!(holds_for(cnf.prefix(), &clauses));
    for (var, quantifier) in cnf.variables() {
        let mut prefix = cnf.prefix().to_vec();
        prefix[var.index()] = !quantifier;
        assert!(!holds_for(&prefix, &clauses));
    }
    for (clause, literals) in clauses.iter().enumerate() {
        for (index, &lit) in literals.iter().enumerate() {
            let mut other = clauses.clone();
            other[clause][index] = !lit;
            assert!(!holds_for(cnf.prefix(), &other));
            other[clause].remove(index);
            assert!(!holds_for(cnf.prefix(), &other));
        }
    }
}

/// Alternating quantifiers, and as many clauses as variables, each with the first and two more.
fn with_long_lanes(variables: usize) -> Cnf {
    let prefix = (0..variables).map(|index| Quantifier::wanting(index % 2 == 0));
    let clause = |index: usize| {
        let literal = |var: usize| Var::new(var % variables).is((var + index).is_multiple_of(3));
        [0, index, 7 * index + 1].map(literal)
    };
    Cnf::new(prefix.collect(), (0..variables).map(clause))
}

#[test]
fn the_work_of_a_check_keeps_pace_with_the_stones() {
    const STEPS_FOR_EACH_STONE: u64 = 5_000;
    for variables in [6, 60] {
        let cnf = with_long_lanes(variables);
        let course = Course::of(&cnf);
        let steps = STEPS_FOR_EACH_STONE * course.game.size() as u64;
        let (hints, limit) = (
            course.hints(&cnf, &budget()),
            budget().or_at_most_steps(steps),
        );
        assert_eq!(hints.unwrap().check(&cnf, &course.game, &limit), Ok(()));
    }
}

/// Each gadget alone on 19 × 19, entered by each way in, with every choice of ends. Also whether Black wins.
fn trials() -> Vec<(Game, bool)> {
    let (ahead, aside) = ([11, 0], [1, -9]);
    let shapes = [
        (Shape::Mirror, EAST, vec![aside]),
        (Shape::Fork(BLACK), EAST, vec![ahead, aside]),
        (Shape::Fork(WHITE), EAST, vec![ahead, aside]),
        (Shape::Join, EAST, vec![[10, -2]]),
        (Shape::Join, NORTH, vec![[10, -2]]),
    ];
    let mut trials = Vec::new();
    for (shape, entry, exits) in shapes {
        let start = match entry {
            EAST => Gadget::new(Shape::Start, [-7, 0], [EAST, NORTH]),
            _ => Gadget::new(Shape::Start, [1, 8], [NORTH, EAST]),
        };
        let point = |place: [i64; 2]| Point::from(place.map(|at| (at + 8) as u32));
        let (prey, _) = start.stones().find(|&(_, owner)| owner == WHITE).unwrap();
        for ends in exits.iter().map(|_| Player::BOTH).multi_cartesian_product() {
            let mut gadgets = vec![start, Gadget::new(shape, [1, 0], [EAST, NORTH])];
            let end = |(&owner, &exit)| Gadget::plain(Shape::End(owner), exit);
            gadgets.extend(ends.iter().zip(&exits).map(end));
            let stones = gadgets.iter().flat_map(Gadget::stones);
            let stones = stones.map(|(place, owner)| (point(place), owner));
            let black_wins = match shape {
                Shape::Fork(BLACK) => ends.contains(&BLACK),
                _ => !ends.contains(&WHITE),
            };
            trials.push((ladder(19, stones, point(prey)), black_wins));
        }
    }
    assert_eq!(trials.len(), 14);
    trials
}

#[test]
fn each_gadget_does_its_job() {
    for (game, black_wins) in trials() {
        assert_eq!(
            answer(&game, Engine::Auto),
            black_wins,
            "{:?}",
            game.board()
        );
    }
}

#[test]
#[ignore = "needs GNU Go"]
fn peer_gnugo_confirms_each_gadget() {
    let mut gnugo = GnuGo::start();
    for (game, black_wins) in trials() {
        let expected = [Reading::Escapes, Reading::Captured][usize::from(black_wins)];
        assert_eq!(
            read_by_gnugo(&mut gnugo, &game),
            expected,
            "{:?}",
            game.board()
        );
    }
}
