use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::*;
use crate::base::rng::Rng;
use crate::formula::{Cnf, Lit};
use crate::game::search::{BestLine, Engine, MoveChooser};
use crate::game::{Player, Position};
use crate::games::Kind;
use crate::testing::*;

fn player<'a>(compiled: &'a dyn Instance, cnf: &'a Cnf) -> Box<dyn MoveChooser + 'a> {
    compiled.player(Oracle::new(cnf, None)).unwrap()
}

/// Tries every move of the loser's.
fn assert_beats_every_line(
    position: &mut Position,
    chooser: &mut dyn MoveChooser,
    winner: Player,
    seen: &mut FxHashSet<Vec<u64>>,
) {
    if let Some(found) = position.winner() {
        return assert_eq!(
            found,
            winner,
            "{:?}",
            position.history().collect::<Vec<_>>()
        );
    }
    let moves = if position.to_move() == winner {
        vec![chooser.choose(position, &mut meter()).unwrap().unwrap()]
    } else {
        position.moves()
    };
    for made in moves {
        position.play(made);
        if seen.insert(position.key()) {
            assert_beats_every_line(position, chooser, winner, seen);
        }
        position.undo();
    }
}

#[test]
fn the_strategy_beats_every_line_on_all_tiny_formulas() {
    for cnf in all_tiny_cnfs() {
        let winner = Player::winner(truth(&cnf));
        // Red's defence of Hex has far more lines, and its own test.
        for target in targets_off_boards().filter(|target| {
            !has_stones(target.kind()) || (*target == Target::Hex && winner.is_first())
        }) {
            let compiled = target.reduction().build(&cnf);
            assert_beats_every_line(
                &mut Position::new(compiled.game()),
                &mut *player(&*compiled, &cnf),
                winner,
                &mut FxHashSet::default(),
            );
        }
    }
}

/// Maker–Breaker has too many lines for the test above, so this takes fewer clauses.
#[test]
fn the_strategy_beats_every_line_of_maker_breaker() {
    for cnf in all_tiny_cnfs().filter(|cnf| cnf.clauses().len() <= 2) {
        let compiled = Target::MakerBreaker.reduction().build(&cnf);
        assert_beats_every_line(
            &mut Position::new(compiled.game()),
            &mut *player(&*compiled, &cnf),
            Player::winner(truth(&cnf)),
            &mut FxHashSet::default(),
        );
    }
}

/// The loser mostly follows the strategy too, so that play gets deep before it strays.
fn assert_beats_random_play(cnf: &Cnf, target: Target, winner: Player, seed: u64) {
    let (compiled, mut rng) = (target.reduction().build(cnf), Rng::new(seed));
    let (mut position, mut strategy) = (Position::new(compiled.game()), player(&*compiled, cnf));
    let strays_once_in = 1 + rng.below(4 * cnf.num_variables() + 4);
    let mut has_strayed = false;
    loop {
        let is_random = position.to_move() != winner
            && (rng.below(strays_once_in) == 0 || (has_strayed && rng.coin()));
        has_strayed |= is_random;
        let made = match is_random {
            true => Some(position.moves())
                .filter(|moves| !moves.is_empty())
                .map(|moves| rng.pick(&moves)),
            false => strategy.choose(&position, &mut meter()).unwrap(),
        };
        made.into_iter().for_each(|made| position.play(made));
        if (made.is_none() || position.history().len() % 64 == 0)
            && let Some(found) = position.winner()
        {
            return assert_eq!(found, winner, "{target}, seed {seed}");
        }
    }
}

#[test]
fn the_strategy_beats_random_play_in_every_target() {
    for_all(400, (cnfs(5, 7), any::<u64>()), |(cnf, seed)| {
        for target in targets_off_boards() {
            assert_beats_random_play(&cnf, target, Player::winner(truth(&cnf)), seed);
        }
    });
    // A game on a board has hundreds of moves.
    for_all(30, (cnfs(3, 4), any::<u64>()), |(cnf, seed)| {
        for target in [Target::GoLadder, Target::HexBoard] {
            assert_beats_random_play(&cnf, target, Player::winner(truth(&cnf)), seed);
        }
    });
}

#[test]
#[ignore = "needs the shared data"]
fn shared_corpus_strategies_beat_random_play() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus"))
        .sort_by_file_name();
    let formulas = files.into_iter().filter_map(|file| {
        crate::read(file.ok()?.path(), &Default::default())
            .ok()?
            .into_formula()
            .ok()
    });
    let mut played = 0;
    for (seed, formula) in (0..).zip(formulas) {
        let winner = Player::winner(
            crate::evaluate(&formula, &Default::default())
                .answer
                .unwrap(),
        );
        [Target::Hex, Target::Geography]
            .into_iter()
            .for_each(|target| assert_beats_random_play(&formula.cnf, target, winner, seed));
        played += 1;
    }
    assert_eq!(played, 61);
}

#[test]
fn a_winning_line_of_the_bare_game_reads_back_as_winning_values() {
    for_all(60, cnfs(3, 4), |cnf| {
        for target in [Target::Hex, Target::Geography] {
            let (compiled, winner) = (target.reduction().build(&cnf), Player::winner(truth(&cnf)));
            // The winner sees only the graph. The loser keeps to the intended line, so every variable gets a value.
            let (mut position, mut loser) =
                (Position::new(compiled.game()), player(&*compiled, &cnf));
            while position.winner().is_none() {
                let chooser: &mut dyn MoveChooser = if position.to_move() == winner {
                    &mut BestLine::new(compiled.game())
                } else {
                    &mut *loser
                };
                let made = chooser.choose(&position, &mut meter()).unwrap().unwrap();
                position.play(made);
            }
            assert_eq!(position.winner(), Some(winner));
            let literals = compiled.values(&cnf, &position);
            let mut values = vec![None; cnf.num_variables()];
            literals
                .iter()
                .for_each(|lit| values[lit.var().index()] = Some(lit.is_positive()));
            if target == Target::Geography {
                let values: Vec<bool> = values.into_iter().map(Option::unwrap).collect();
                assert_eq!(cnf.first_false_clause(&values).is_none(), winner.is_first());
            }
        }
    });
}

#[test]
fn best_play_in_hex_reads_back_as_values_that_decide_the_matrix() {
    for_all(200, cnfs(5, 7), |cnf| {
        let compiled = Target::Hex.reduction().build(&cnf);
        let mut position = Position::new(compiled.game());
        let winner = player(&*compiled, &cnf)
            .finish(&mut position, &mut meter())
            .unwrap();
        let values: Vec<bool> = compiled
            .values(&cnf, &position)
            .into_iter()
            .map(Lit::is_positive)
            .collect();
        assert_eq!(
            [winner.is_first(), cnf.first_false_clause(&values).is_none()],
            [truth(&cnf); 2]
        );
    });
}

#[test]
fn blind_play_beats_every_line_in_every_game() {
    for &kind in Kind::ALL {
        for_all(
            if kind.is_polynomial() { 300 } else { 30 },
            games(kind, if kind.is_polynomial() { 9 } else { 6 }),
            |game| {
                let winner = Player::winner(answer(&game, Engine::Naive));
                assert_beats_every_line(
                    &mut Position::new(&game),
                    &mut BestLine::new(&game),
                    winner,
                    &mut FxHashSet::default(),
                );
            },
        );
    }
}

#[test]
fn blind_play_to_the_end_makes_the_moves_that_it_would_choose_one_by_one() {
    for &kind in Kind::ALL {
        for_all(200, games(kind, 12), |game| {
            let (mut whole, mut stepwise) = (Position::new(&game), Position::new(&game));
            BestLine::new(&game)
                .finish(&mut whole, &mut meter())
                .unwrap();
            while stepwise.winner().is_none() {
                stepwise.play(
                    BestLine::new(&game)
                        .choose(&stepwise, &mut meter())
                        .unwrap()
                        .unwrap(),
                );
            }
            assert!(whole.history().eq(stepwise.history()));
        });
    }
}

#[test]
fn one_matching_wins_a_large_game() {
    for seed in 0..20 {
        let kind = crate::games::Kind::UndirectedGeography;
        let game = crate::suite::families::random_graph(
            kind,
            1500 + seed,
            3,
            &mut crate::base::rng::Rng::new(seed as u64),
        );
        let winner = BestLine::new(&game)
            .finish(&mut Position::new(&game), &mut meter())
            .unwrap();
        assert_eq!(
            winner.is_first(),
            answer(&game, crate::game::search::Engine::Auto)
        );
    }
}
