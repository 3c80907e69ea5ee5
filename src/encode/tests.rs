use crate::evaluate::evaluate;
use crate::game::{Kind, Player, Position};
use crate::testing::{for_all, games, meter};

fn first_wins_within(position: &mut Position, depth: usize) -> bool {
    if let Some(winner) = position.winner() {
        return winner == Player::First;
    }
    let is_first = position.to_move().is_first();
    let moves = if depth > 0 { position.moves() } else { return false };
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
    for kind in Kind::ALL {
        for_all(80, (games(kind, 6), proptest::option::of(0..5usize)), |(game, depth)| {
            let formula = super::formula(&game, depth, usize::MAX).unwrap();
            let truth = evaluate(&formula.cnf, Default::default(), &mut meter()).unwrap().truth;
            assert_eq!(truth, first_wins_within(&mut Position::new(&game), depth.unwrap_or(usize::MAX)));
        });
    }
}
