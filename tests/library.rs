//! The public API, as a program outside the crate sees it.

use gadgetry::{Game, Kind, Options, Player};

#[test]
fn a_finished_colouring_has_a_winner() {
    let board = Game::hex(
        Kind::Hex,
        5,
        &[[0, 2], [2, 3], [3, 1], [0, 4], [4, 1]],
        0,
        1,
    )
    .unwrap();
    let winner =
        |blue: &[u32], red: &[u32]| board.with_stones(blue, red, Player::BLUE).unwrap().winner();
    assert_eq!(winner(&[2, 3], &[4]), Some(Player::BLUE));
    assert_eq!(winner(&[2], &[3, 4]), Some(Player::RED));
    assert_eq!(winner(&[2], &[4]), None);
    assert!(
        board
            .with_stones(&[0], &[], Player::BLUE)
            .unwrap_err()
            .cause()
            .contains("terminal")
    );
}

#[test]
fn a_game_survives_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, options) = (
        folder.path().join("game.graphml.gz"),
        Options::default().with_moves(),
    );
    gadgetry::write(
        &Game::geography(Kind::Geography, 3, &[[0, 1], [1, 2], [0, 2]], 0).unwrap(),
        &path,
    )
    .unwrap();
    let input = gadgetry::read(&path, &options).unwrap();
    assert!(input.clone().into_formula().is_err());
    let moves = gadgetry::solve(&input.into_game().unwrap(), &options).moves;
    assert_eq!(
        moves
            .iter()
            .map(|one| (one.played, one.wins))
            .collect::<Vec<_>>(),
        [(1, Some(false)), (2, Some(true))]
    );
}
