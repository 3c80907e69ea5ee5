use proptest::prelude::*;

use super::planner::granted;
use super::recording::{Recording, State, record};
use super::summary::Summary;
use super::*;
use crate::base::rng::Rng;
use crate::formula::{Cnf, Formula};
use crate::game::rules::after;
use crate::game::search::Engine;
use crate::game::{Game, LabelledGame, Player, Position};
use crate::games::Kind;
use crate::reductions::Target;
use crate::teach::Subject;
use crate::testing::{
    cnfs, for_all, games, has_stones, meter, targets_off_boards, truth, winner_of,
};

fn table_of(cnf: Cnf, target: Target) -> crate::Result<GraphTable> {
    GraphTable::of(&Subject::formula(
        Formula::from_cnf(cnf),
        target.into(),
        &Default::default(),
    )?)
}

/// Plays at random against the computer, whose replies and hints are held to a solver's.
fn spar(table: &GraphTable, person: Player, engine: Engine, rng: &mut Rng) {
    let (mut position, budget) = (
        Position::new(&table.diagram.labelled.game),
        Budget::unlimited(),
    );
    while position.winner().is_none() {
        let (moves, mover) = (Vec::from_iter(position.history()), position.to_move());
        let wins = |made| winner_of(&after(&position, &made), engine) == mover;
        let made = if mover == person {
            let hints = table.hints(&moves, &budget).unwrap();
            assert_eq!(
                hints,
                Vec::from_iter(
                    position
                        .moves()
                        .into_iter()
                        .map(|made| (made, Some(wins(made)).into()))
                )
            );
            let good = hints
                .iter()
                .find(|hint| hint.1 == Hint::Win)
                .filter(|_| rng.below(5) > 0);
            good.map_or_else(|| rng.pick(&hints).0, |hint| hint.0)
        } else {
            let (reply, is_winning) = (
                table.reply(&moves, &budget).unwrap(),
                winner_of(&position, engine) == mover,
            );
            assert!(
                reply.guess
                    || reply.remark.contains("no slip")
                    || (wins(reply.made), reply.remark.contains("will win"))
                        == (is_winning, is_winning)
            );
            reply.made
        };
        position.play(made);
    }
    let view = table
        .view(&Vec::from_iter(position.history()), &budget)
        .unwrap();
    assert!(view.result.is_some() && view.options.is_empty());
}

#[test]
fn the_computer_never_lets_a_win_slip_and_its_hints_are_true() {
    for &kind in Kind::ALL {
        for_all(40, (games(kind, 8), any::<u64>()), |(game, seed)| {
            let (table, mut rng) = (
                GraphTable::of(&Subject::game(crate::Game(LabelledGame::bare(game)))).unwrap(),
                Rng::new(seed),
            );
            spar(&table, Player::winner(rng.coin()), Engine::Naive, &mut rng);
        });
    }
    for_all(3, (cnfs(1, 1), any::<u64>()), |(cnf, seed)| {
        for target in [Target::GoLadder, Target::HexBoard] {
            let (table, mut rng) = (table_of(cnf.clone(), target).unwrap(), Rng::new(seed));
            spar(&table, Player::winner(rng.coin()), Engine::Auto, &mut rng);
        }
    });
    for target in targets_off_boards() {
        for_all(
            if target == Target::DirectedEdgeHex {
                3
            } else {
                12
            },
            (cnfs(2, 2), any::<u64>()),
            |(cnf, seed)| {
                let (table, mut rng) = (table_of(cnf, target).unwrap(), Rng::new(seed));
                spar(&table, Player::winner(rng.coin()), Engine::Auto, &mut rng);
            },
        );
    }
}

#[test]
fn the_formulas_winner_needs_no_search_of_the_graph() {
    for_all(20, (cnfs(7, 8), any::<u64>()), |(cnf, seed)| {
        for &target in Target::ALL {
            let (computer, mut rng) = (Player::winner(truth(&cnf)), Rng::new(seed));
            let table = table_of(cnf.clone(), target);
            let Ok(table) = table else { continue };
            let mut position = Position::new(&table.diagram.labelled.game);
            while position.winner().is_none() && position.history().len() < 40 {
                let reply = || {
                    table
                        .reply(&Vec::from_iter(position.history()), &Budget::unlimited())
                        .unwrap()
                };
                let reply = (position.to_move() == computer).then(reply);
                assert!(
                    reply
                        .as_ref()
                        .is_none_or(|reply| reply.remark.contains("formula’s strategy")),
                    "{target}"
                );
                position
                    .play(reply.map_or_else(|| rng.pick(&position.moves()), |reply| reply.made));
            }
            assert_ne!(position.winner(), Some(!computer));
        }
    });
}

/// Each move from a recorded state, as an exported page finds them.
fn exits(
    recording: &Recording,
    State(mover, _, listed, spare): &State,
    position: &Position,
) -> Vec<(Move, usize)> {
    let mut exits: Vec<_> = listed
        .iter()
        .map(|&[step, next]| (recording.steps[step].made, next))
        .collect();
    let others = recording.spare[*mover]
        .iter()
        .filter_map(|&step| Some((recording.steps[step].made, (*spare)?)));
    exits.extend(Vec::from_iter(others.filter(|&(made, _)| {
        position.is_free(made) && exits.iter().all(|exit| exit.0 != made)
    })));
    exits.sort_unstable();
    exits
}

fn follow_recording(game: &Game, engine: Engine, seed: u64) {
    let (recording, mut rng) = (
        record(
            &LabelledGame::bare(game.clone()),
            &Position::new(game),
            &|_| Vec::new(),
            &mut meter(),
        )
        .unwrap()
        .unwrap(),
        Rng::new(seed),
    );
    for person in [Player::First, Player::Second].repeat(10) {
        let (mut position, mut state) = (
            Position::new(game),
            &recording.states[recording.first[person.index()]],
        );
        loop {
            let exits = exits(&recording, state, &position);
            assert_eq!(
                (state.1, exits.is_empty()),
                (
                    winner_of(&position, engine).index(),
                    position.winner().is_some()
                )
            );
            if exits.is_empty() {
                break;
            }
            assert_eq!(state.0, position.to_move().index());
            match position.to_move() == person {
                true => assert_eq!(
                    Vec::from_iter(exits.iter().map(|exit| exit.0)),
                    position.moves()
                ),
                false => assert_eq!((exits.len(), recording.states[exits[0].1].1), (1, state.1)),
            }
            let good = exits
                .iter()
                .copied()
                .find(|exit| recording.states[exit.1].1 == state.0)
                .filter(|_| rng.below(4) > 0);
            let (made, next) = good.unwrap_or_else(|| rng.pick(&exits));
            assert!(position.is_legal(made));
            position.play(made);
            state = &recording.states[next];
        }
    }
}

#[test]
fn an_exported_game_has_the_real_moves_endings_and_winners() {
    for &kind in Kind::ALL {
        for_all(40, (games(kind, 8), any::<u64>()), |(game, seed)| {
            follow_recording(&game, Engine::Naive, seed)
        });
    }
    for target in [Target::Hex, Target::DirectedHex, Target::Geography] {
        for_all(6, (cnfs(2, 3), any::<u64>()), |(cnf, seed)| {
            follow_recording(target.reduction().build(&cnf).game(), Engine::Auto, seed)
        });
    }
}

#[test]
fn a_table_that_begins_in_the_middle_of_a_game_reads_the_values_of_every_line() {
    for target in [Target::Geography, Target::Hex] {
        for_all(6, (cnfs(2, 2), any::<u64>()), |(cnf, seed)| {
            let (table, budget) = (table_of(cnf, target).unwrap(), Budget::unlimited());
            let (game, mut rng) = (&table.diagram.labelled.game, Rng::new(seed));
            let mut position = Position::new(game);
            if position.winner().is_none() {
                position.play(table.reply(&[], &budget).unwrap().made);
            }
            let history = |position: &Position| Vec::from_iter(position.history());
            let recording = table.record(&history(&position), &budget).unwrap();
            let mut state = &recording.states[recording.first[usize::from(rng.coin())]];
            let mut literals = recording.opening.1.clone();
            while let Some(&[step, next]) = state
                .2
                .iter()
                .max_by_key(|it| recording.states[it[1]].1 == state.0)
            {
                position.play(recording.steps[step].made);
                let is_new = |new: &usize| literals.iter().all(|old| old / 2 != new / 2);
                literals.extend(recording.literals[step].filter(is_new));
                state = &recording.states[next];
            }
            let view = table.view(&history(&position), &budget).unwrap();
            let is_agreed = |literal: &usize| !view.literals.contains(&(literal ^ 1));
            assert!(game.has_stones() || literals == view.literals);
            assert!(
                literals.iter().all(is_agreed),
                "{literals:?}, {:?}",
                view.literals
            );
        });
    }
}

#[test]
fn a_move_that_is_not_live_changes_no_winner() {
    for kind in Kind::ALL.iter().copied().filter(|&kind| has_stones(kind)) {
        for_all(400, games(kind, 14), |game| {
            let position = Position::new(&game);
            let summary =
                Summary::of(&position, &game.definition().endgames(&game), &mut meter()).unwrap();
            let (live, passed) = (
                summary.live,
                winner_of(&planner::passed(&position), Engine::Auto),
            );
            let mut dead = position
                .moves()
                .into_iter()
                .filter(|made| !live.contains(made));
            assert!(dead.all(|made| winner_of(&after(&position, &made), Engine::Auto) == passed));
            // Nor does the end of the game depend on it, whoever gets the live ones.
            let (mut rng, mut rest) = (Rng::new(1), position.moves());
            rest.retain(|made| !live.contains(made));
            for _ in 0..20 {
                let (blue, red): (Vec<Move>, Vec<Move>) = live.iter().partition(|_| rng.coin());
                let filled = granted(&granted(&position, Player::BLUE, &blue), Player::RED, &red);
                assert_eq!(
                    granted(&filled, Player::BLUE, &rest).winner(),
                    granted(&filled, Player::RED, &rest).winner()
                );
            }
        });
    }
}

#[test]
fn the_table_saves_work_and_matching_saves_more() {
    let lines = growth::measure(&Budget::unlimited()).unwrap().lines;
    assert!(
        lines
            .iter()
            .all(|(_, points)| points.iter().map(|point| point.0 as u32).eq(4..=15))
    );
    assert!(
        lines
            .windows(2)
            .all(|pair| pair[0].1[11].1 > pair[1].1[11].1)
    );
}
