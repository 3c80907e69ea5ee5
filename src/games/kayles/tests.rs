use rustc_hash::FxHashMap;

use super::{NodeKayles, solver};
use crate::game::search::{Request, judge_moves, solve};
use crate::game::{Game, Position, Vertex, graph};
use crate::games::Kind;
use crate::testing::{budget, for_all, games, meter};

/// A path whose vertices have random numbers.
fn path(length: Vertex) -> Game {
    let edges = (1..length).map(|vertex| [vertex - 1, vertex]);
    let game = Game::marking_first(&NodeKayles, graph(length as usize, edges));
    game.shuffled(u64::from(length)).0
}

/// The definition, with no parts and no shapes.
fn plain_value(position: &mut Position, known: &mut FxHashMap<Vec<Vertex>, usize>) -> usize {
    let moves = position.moves();
    if let Some(&value) = known.get(&moves) {
        return value;
    }
    let mut reached = Vec::new();
    for &made in &moves {
        position.play(made);
        reached.push(plain_value(position, known));
        position.undo();
    }
    let value = (0..).find(|value| !reached.contains(value)).unwrap();
    known.insert(moves, value);
    value
}

#[test]
fn values_follow_the_definition() {
    for_all(500, games(Kind::NodeKayles, 16), |game| {
        let expected = plain_value(&mut Position::new(&game), &mut FxHashMap::default());
        assert_eq!(solver::value(&game, &mut meter()), Ok(expected));
    });
}

#[test]
fn moves_in_a_forest_are_judged_by_the_definition() {
    for_all(300, games(Kind::NodeKayles, 16), |dense| {
        let edges = dense.edges().step_by(4);
        let game = Game::marking_first(&NodeKayles, graph(dense.num_vertices(), edges));
        let (start, mut known) = (Position::new(&game), FxHashMap::default());
        for (made, wins) in judge_moves(&start, &Request::default(), &mut meter()) {
            let mut after = Position::after(&game, &[made]).unwrap();
            assert_eq!(wins, Ok(plain_value(&mut after, &mut known) == 0));
        }
    });
}

/// The values are in Berlekamp, Conway and Guy, *Winning Ways*, under Dawson's chess.
#[test]
fn paths_have_the_values_of_dawsons_chess() {
    let published =
        "0112031103322405223301130211045274011203110332244552330113021104537481120311033224455933";
    for (length, digit) in (0..).zip(published.bytes()) {
        assert_eq!(
            solver::value(&path(length), &mut meter()),
            Ok(usize::from(digit - b'0')),
            "{length}"
        );
    }
}

#[test]
fn a_long_path_takes_few_nodes_and_is_certified() {
    // From 52 vertices on, the values repeat with period 34.
    for (length, first_wins) in [(198, false), (200, true)] {
        let (game, mut meter) = (path(length), meter());
        let request = Request {
            certify: true,
            ..Request::default()
        };
        let solved = solve(&game, &request, &mut meter).unwrap();
        assert_eq!(solved.answer, first_wins);
        assert!(meter.nodes < 200_000, "{}", meter.nodes);
        assert_eq!(solved.certificate.unwrap().check(&game, &budget()), Ok(()));
    }
}
