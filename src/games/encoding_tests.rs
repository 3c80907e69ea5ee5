use super::Kind;
use crate::formula::evaluate::evaluate;
use crate::game::{Player, Position};
use crate::testing::{for_all, games, meter};

fn first_wins_within(position: &mut Position, depth: usize) -> bool {
    if let Some(winner) = position.winner() {
        return winner == Player::First;
    }
    let is_first = position.to_move().is_first();
    let moves = if depth > 0 {
        position.moves()
    } else {
        return false;
    };
    let suits_mover = |made| {
        position.play(made);
        let wins = first_wins_within(position, depth - 1);
        position.undo();
        wins == is_first
    };
    moves.into_iter().any(suits_mover) == is_first
}

#[test]
fn the_formula_is_true_when_the_first_player_wins_in_time() {
    let has_encoding = |kind: &&Kind| kind.definition().encoding().is_some();
    for &kind in Kind::ALL.iter().filter(has_encoding) {
        for_all(
            80,
            (games(kind, 6), proptest::option::of(0..5usize)),
            |(game, depth)| {
                let formula = crate::game::encode::formula(&game, depth, usize::MAX).unwrap();
                let truth = evaluate(&formula.cnf, Default::default(), &mut meter())
                    .unwrap()
                    .truth;
                assert_eq!(
                    truth,
                    first_wins_within(&mut Position::new(&game), depth.unwrap_or(usize::MAX))
                );
            },
        );
    }
}

#[test]
fn a_program_names_the_limit_that_stopped_it() {
    let (game, _) = crate::suite::families::hex_board(6, 0, &mut crate::base::rng::Rng::new(1));
    let cause = |most, limits: crate::base::budget::SearchLimits| {
        crate::game::encode::Program::of(&game, most, &mut limits.start().meter())
            .err()
            .unwrap()
            .to_string()
    };
    assert!(cause(100, Default::default()).contains("`max_positions`"));
    let starved = cause(
        usize::MAX,
        crate::base::budget::SearchLimits {
            memory: 0,
            ..Default::default()
        },
    );
    assert!(
        starved.contains("`memory`") && !starved.contains("`max_positions`"),
        "{starved}"
    );
}

#[test]
fn the_advice_for_a_formula_that_is_too_large_works() {
    let (game, _) = crate::suite::families::hex_board(4, 0, &mut crate::base::rng::Rng::new(1));
    let refusal = crate::game::encode::formula(&game, None, 20_000)
        .err()
        .unwrap()
        .to_string();
    let after = |words: &str| {
        refusal
            .split_once(words)
            .unwrap()
            .1
            .split(',')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    assert!(crate::game::encode::formula(&game, Some(after("`depth` ")), 20_000).is_ok());
    assert!(crate::game::encode::formula(&game, None, after("`max_vertices` to ")).is_ok());
}
