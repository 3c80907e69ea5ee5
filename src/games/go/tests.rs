use super::twin_tests::TRIPLE_KO;
use super::*;
use crate::game::search::{Engine, solve};
use crate::testing::go::drawn_ladder;
use crate::testing::{answer, budget, meter};

fn is_captured(game: &Game) -> bool {
    answer(game, Engine::Auto) == game.to_move().is_first()
}

/// A ladder that starts in the top left corner, and runs toward the far one.
fn across(size: u32, breakers: &[[u32; 2]]) -> Game {
    let (black, white) = ([[2, 2], [3, 1], [2, 3]], [&[[3, 2]], breakers].concat());
    let game = crate::Game::go_ladder(size, &black, &white, [3, 2]);
    game.unwrap().0.game
}

#[test]
fn a_ladder_works_unless_a_friend_lies_in_one_of_six_diagonals() {
    assert!(is_captured(&across(19, &[])));
    let breaks = |&x: &u32| !is_captured(&across(19, &[[x, 10]]));
    assert_eq!(
        Vec::from_iter((4..18).filter(breaks)),
        [8, 9, 10, 11, 12, 13]
    );
}

#[test]
fn a_prey_that_can_take_kos_for_ever_escapes() {
    assert!(!is_captured(&drawn_ladder(TRIPLE_KO)));
}

#[test]
fn a_long_ladder_is_read_and_checked_in_steps_that_follow_its_length() {
    const SIZE: u32 = 20_000;
    let game = across(SIZE, &[]);
    let request = Request {
        certify: true,
        ..Request::default()
    };
    let mut meter = meter();
    let solved = solve(&game, &request, &mut meter).unwrap();
    assert!(solved.answer && meter.nodes < 20 * u64::from(SIZE));
    assert_eq!(solved.certificate.unwrap().check(&game, &budget()), Ok(()));
}

#[test]
fn points_have_the_names_that_players_use() {
    for (size, point, name) in [
        (19, [3, 15], "D4"),
        (19, [8, 0], "J19"),
        (60, [25, 59], "AA1"),
    ] {
        assert_eq!(names::name(size, point.into()), name);
        assert_eq!(names::named(size, &name.to_lowercase()), Some(point.into()));
    }
    for name in ["I4", "U1", "A0", "A20", "19,0", "4", "D", ""] {
        assert_eq!(names::named(19, name), None, "{name}");
    }
}
