use proptest::prelude::*;

use super::*;
use crate::base::rng::Rng;
use crate::game::search::Engine;
use crate::testing::*;

fn tiled(cnf: &Cnf) -> Tiled {
    ToHexBoard { is_balanced: false }.tiled(cnf)
}

fn player<'a>(tiled: &'a Tiled, cnf: &'a Cnf) -> Box<dyn MoveChooser + 'a> {
    tiled.player(Oracle::new(cnf, None)).unwrap()
}

fn intended_line<'a>(tiled: &'a Tiled, cnf: &Cnf) -> Position<'a> {
    let mut position = Position::new(&tiled.game);
    player(tiled, cnf)
        .finish(&mut position, &mut meter())
        .unwrap();
    position
}

#[test]
fn the_intended_line_reads_back_as_values_that_decide_the_matrix() {
    for_all(20, cnfs(5, 6), |cnf| {
        let tiled = tiled(&cnf);
        let line = intended_line(&tiled, &cnf);
        let literals = tiled.values(&cnf, &line).into_iter();
        let values: Vec<bool> = literals.map(Lit::is_positive).collect();
        assert_eq!(values.len(), cnf.num_variables());
        assert_eq!(line.winner(), Some(Player::winner(truth(&cnf))));
        assert_eq!(cnf.first_false_clause(&values).is_none(), truth(&cnf));
    });
}

/// The loser strays now and then, most often to a cell of the gadget in which play is.
fn assert_beats_straying(cnf: &Cnf, games: usize, rng: &mut Rng) {
    let (tiled, winner) = (tiled(cnf), Player::winner(truth(cnf)));
    let mut strategy = player(&tiled, cnf);
    for _ in 0..games {
        let (mut position, strays_once_in) = (Position::new(&tiled.game), 2 + rng.below(30));
        while position.winner().is_none() {
            let mut made = strategy.choose(&position, &mut meter()).unwrap().unwrap();
            if position.to_move() != winner && rng.below(strays_once_in) == 0 {
                let gadget = |made: Move| tiled.roles[made as usize].gadget;
                let (mut moves, goes_far) = (position.moves(), rng.below(3) == 0);
                moves.retain(|&other| goes_far || gadget(other) == gadget(made));
                made = rng.pick(&moves);
            }
            position.play(made);
        }
        assert_eq!(position.winner(), Some(winner));
    }
}

#[test]
fn the_winner_beats_a_loser_who_strays() {
    for_all(10, (cnfs(3, 3), any::<u64>()), |(cnf, seed)| {
        assert_beats_straying(&cnf, 10, &mut Rng::new(seed));
    });
}

#[test]
#[ignore = "long"]
fn long_games_against_a_loser_who_strays() {
    for_all(300, (cnfs(5, 6), any::<u64>()), |(cnf, seed)| {
        assert_beats_straying(&cnf, 100, &mut Rng::new(seed));
    });
}

#[test]
fn the_side_that_should_lose_punishes_every_single_mistake_on_one_tile() {
    for text in ["exists x: x", "forall x: x"] {
        let cnf = formula(text).cnf;
        let (tiled, loser) = (tiled(&cnf), Player::winner(!truth(&cnf)));
        let (mut position, mut strategy) = (Position::new(&tiled.game), player(&tiled, &cnf));
        let mut mistakes = 0;
        for intended in intended_line(&tiled, &cnf).history() {
            let moves = position.moves();
            for other in moves.into_iter().filter(|_| position.to_move() != loser) {
                let mut strayed = position.clone();
                strayed.play(other);
                if winner_of(&strayed, Engine::Auto) != loser {
                    continue;
                }
                mistakes += 1;
                let answer = strategy.choose(&strayed, &mut meter()).unwrap();
                answer.into_iter().for_each(|made| strayed.play(made));
                assert_eq!(
                    winner_of(&strayed, Engine::Auto),
                    loser,
                    "{text}: {:?}",
                    strayed
                        .history()
                        .map(|m| tiled.label(&cnf, m))
                        .collect::<Vec<_>>()
                );
            }
            position.play(intended);
        }
        assert!(mistakes > 50);
    }
}

#[test]
fn a_move_depends_on_the_position_and_not_on_what_was_asked_before() {
    let cnf = formula("forall x exists y: (x or y) and (not x or not y)").cnf;
    let tiled = tiled(&cnf);
    let (mut line, mut differences) = (intended_line(&tiled, &cnf), 0);
    loop {
        let Some(last) = line.history().next_back() else {
            break;
        };
        line.undo();
        differences +=
            usize::from(player(&tiled, &cnf).choose(&line, &mut meter()) != Ok(Some(last)));
    }
    assert_eq!(differences, 0);
}
