use clap::ValueEnum;
use itertools::Itertools;

use super::game;
use crate::base::rng::Rng;
use crate::game::search::{Engine, Request, Technique, Techniques, solve};
use crate::game::{Game, Vertex};
use crate::games::Kind;
use crate::testing::{answer, budget, for_all, games, meter};

/// The answer, once its certificate has been checked, and the number of nodes.
fn certified(game: &Game, off: &[Technique]) -> (bool, u64) {
    let request = Request {
        techniques: Techniques::without(off.iter().copied()),
        certify: true,
        ..Request::default()
    };
    let mut meter = meter();
    let solved = solve(game, &request, &mut meter).unwrap();
    assert_eq!(solved.certificate.unwrap().check(game, &budget()), Ok(()));
    (solved.answer, meter.nodes)
}

fn maker_wins(vertices: usize, sets: Vec<Vec<Vertex>>) -> bool {
    certified(&game(vertices, sets).shuffled(1).0, &[]).0
}

/// All lines of `length` cells on a square board.
fn lines(side: i32, length: i32) -> Vec<Vec<Vertex>> {
    let cell = |x, y| {
        [x, y]
            .iter()
            .all(|at| (0..side).contains(at))
            .then(|| (y * side + x) as Vertex)
    };
    let line = |(x, y, (dx, dy)): (i32, i32, (i32, i32))| {
        (0..length)
            .map(|step| cell(x + step * dx, y + step * dy))
            .collect()
    };
    let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
    itertools::iproduct!(0..side, 0..side, directions)
        .filter_map(line)
        .collect()
}

/// The players claim the edges of a complete graph, and Maker wants a triangle.
fn maker_gets_a_triangle(corners: usize) -> bool {
    let edges: Vec<[usize; 2]> = (0..corners).array_combinations().collect();
    let number = |edge| edges.binary_search(&edge).unwrap() as Vertex;
    let sides = |[a, b, c]: [usize; 3]| [[a, b], [a, c], [b, c]].map(number).into();
    maker_wins(
        edges.len(),
        (0..corners).array_combinations().map(sides).collect(),
    )
}

#[test]
fn it_equals_minimax_with_any_one_technique_off_and_with_only_one_on() {
    let all = Technique::value_variants();
    for_all(200, games(Kind::MakerBreaker, 7), |game| {
        let expected = answer(&game, Engine::Naive);
        for &one in all {
            let others = all.iter().copied().filter(|&other| other != one);
            assert_eq!(certified(&game, &[one]).0, expected, "without {one:?}");
            assert_eq!(
                certified(&game, &others.collect_vec()).0,
                expected,
                "only {one:?}"
            );
        }
    });
}

/// Small random games are mostly settled at a glance. Here each answer hangs on one set.
#[test]
fn close_games_are_certified_for_both_players() {
    let (rng, mut nodes) = (&mut Rng::new(3), 0);
    for _ in 0..25 {
        let (vertices, mut sets) = (12 + rng.below(8), Vec::new());
        loop {
            sets.push(rng.permutation(vertices)[..3 + rng.below(4).min(1)].to_vec());
            let found = certified(&game(vertices, sets.clone()), &[]);
            nodes += found.1;
            if found.0 {
                break;
            }
        }
    }
    assert!(nodes > 5000, "{nodes}");
}

#[test]
fn an_empty_set_is_won_and_no_sets_are_lost() {
    assert!(maker_wins(0, vec![vec![]]));
    assert!(maker_wins(2, vec![vec![0, 0], vec![0, 1]]));
    assert!(!maker_wins(0, vec![]));
    assert!(!maker_wins(3, vec![vec![0, 1], vec![1, 0, 1]]));
}

#[test]
fn known_games_have_their_winners() {
    assert!(maker_wins(9, lines(3, 3)));
    assert!(!maker_wins(16, lines(4, 4)));
    assert!(!maker_wins(25, lines(5, 5)));
    assert!(maker_wins(25, lines(5, 4)));
    assert!(!maker_gets_a_triangle(4));
    assert!(maker_gets_a_triangle(5));
}

/// Maker wins on the branches of a binary tree, which weigh exactly ½, and loses if one is any longer.
#[test]
fn the_bound_of_erdos_and_selfridge_is_exact() {
    let branch = |leaf: Vertex| (0..6).map(|up| leaf >> up).collect_vec();
    let mut branches = (32..64).map(branch).collect_vec();
    assert!(maker_wins(64, branches.clone()));
    branches[0].push(0);
    assert_eq!(certified(&game(64, branches), &[]), (false, 1));

    // These weigh ½ − 2^−300, which a floating-point sum would round to ½.
    let comb = |length: Vertex| (0..length - 1).chain([300 + length]).collect_vec();
    let mut sets = (2..=300).map(comb).collect_vec();
    assert_eq!(certified(&game(602, sets.clone()), &[]), (false, 1));
    sets.push((0..299).chain([601]).collect());
    assert!(maker_wins(602, sets));
}

#[test]
fn a_long_chain_of_sets_is_paired_at_once() {
    let chain = (0..2000).map(|link| vec![2 * link, 2 * link + 1, 2 * link + 2]);
    let chain = game(4001, chain.collect()).shuffled(1).0;
    for off in [Technique::Pair, Technique::Twins] {
        assert!(
            matches!(certified(&chain, &[off]), (false, ..=2)),
            "{off:?}"
        );
    }
}

#[test]
fn many_small_games_side_by_side_take_few_nodes() {
    let shifted = |copy: Vertex| {
        let shift = move |set: Vec<Vertex>| set.iter().map(|cell| cell + 16 * copy).collect();
        lines(4, 4).into_iter().map(shift)
    };
    let alone = certified(&game(16, lines(4, 4)), &[]).1;
    let (answer, nodes) = certified(&game(1600, (0..100).flat_map(shifted).collect()), &[]);
    assert!(!answer && nodes <= 100 * alone + 1, "{nodes}");
}
