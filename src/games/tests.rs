use std::time::Duration;

use clap::ValueEnum;
use proptest::prelude::*;

use super::Kind;
use crate::base::budget::{Meter, SearchLimits, Stop};
use crate::base::rng::Rng;
use crate::game::proof::{Certificate, Proof};
use crate::game::search::*;
use crate::game::{Game, Player, Position, Vertex, graph};
use crate::reductions::Target;
use crate::testing::*;

fn certified(
    game: &Game,
    engine: Engine,
    techniques: Techniques,
    meter: &mut Meter,
) -> Certificate {
    let certificate = solve(
        game,
        &Request {
            engine,
            techniques,
            certify: true,
        },
        meter,
    )
    .unwrap()
    .certificate
    .unwrap();
    assert_eq!(certificate.check(game, &budget()), Ok(()), "{engine:?}");
    certificate
}

fn certifying_engines(kind: Kind) -> impl Iterator<Item = Engine> {
    [Engine::Auto, Engine::Learning, Engine::Connections]
        .into_iter()
        .filter(move |engine| engine.plays(kind.definition()))
}

fn engines_agree_with_minimax(cases: u32) {
    for &kind in Kind::ALL {
        let wins = std::cell::Cell::new(0);
        for_all(
            cases,
            games(kind, if has_stones(kind) { 7 } else { 12 }),
            |game| {
                let expected = answer(&game, Engine::Naive);
                wins.set(wins.get() + u32::from(expected));
                certifying_engines(kind).for_each(|engine| {
                    assert_eq!(
                        certified(&game, engine, Techniques::default(), &mut meter()).answer,
                        expected
                    )
                });
            },
        );
        assert!(
            (cases / 300..cases - cases / 300).contains(&wins.get()),
            "both players win {kind}: {wins:?}"
        );
    }
}

#[test]
fn every_engine_agrees_with_minimax_and_proves_it() {
    engines_agree_with_minimax(1500);
}

#[test]
#[ignore = "long"]
fn long_million_graphs_of_each_game() {
    engines_agree_with_minimax(1_000_000);
}

#[test]
fn the_plain_engines_agree() {
    for &kind in Kind::ALL {
        for_all(150, games(kind, 6), |game| {
            let expected = answer(&game, Engine::Naive);
            assert_eq!(
                [Engine::NoTable, Engine::Retrograde].map(|engine| answer(&game, engine)),
                [expected; 2]
            );
        });
    }
}

fn techniques_do_not_matter(cases: u32) {
    let larger = |kind: Kind| games(kind, if kind.moves_are_edges() { 10 } else { 16 }).boxed();
    let hard = Kind::ALL
        .iter()
        .copied()
        .filter(|&kind| kind != Kind::EdgeHex)
        .map(larger);
    for inputs in hard.chain([plane_games(4).boxed()]) {
        let switches = proptest::sample::subsequence(Technique::value_variants(), 0..4);
        for_all(cases, (inputs, switches), |(game, off)| {
            let expected = answer(&game, Engine::Auto);
            for engine in certifying_engines(game.kind()) {
                assert_eq!(
                    certified(
                        &game,
                        engine,
                        Techniques::without(off.clone()),
                        &mut meter()
                    )
                    .answer,
                    expected
                );
            }
        });
    }
}

#[test]
fn no_answer_depends_on_a_technique() {
    techniques_do_not_matter(200);
}

#[test]
#[ignore = "long"]
fn long_larger_graphs_with_techniques_switched_off() {
    techniques_do_not_matter(10_000);
}

#[test]
fn virtual_connections_prove_either_winner_on_plane_graphs() {
    let duals = std::cell::Cell::new(0);
    for_all(400, plane_games(6), |game| {
        let certificate = certified(
            &game,
            Engine::Connections,
            Techniques::default(),
            &mut meter(),
        );
        duals.set(duals.get() + u32::from(certificate.argument.method() == "hex-dual"));
    });
    assert!(duals.get() > 50, "{duals:?}");
}

/// A board with a chain of bridges from edge to edge: Red's if `blocked`, and otherwise Blue's. The other player is to move.
fn bridges_across(side: u32, blocked: bool) -> Game {
    let cell = |row: u32, column: u32| 2 + row * side + column;
    let mut edges = Vec::new();
    for (row, column) in itertools::iproduct!(0..side, 0..side) {
        let here = cell(row, column);
        edges.extend((column + 1 < side).then_some([here, here + 1]));
        edges.extend((row + 1 < side).then_some([here, here + side]));
        edges.extend((row + 1 < side && column > 0).then_some([here, here + side - 1]));
        edges.extend((row == 0).then_some([0, here]));
        edges.extend((row + 1 == side).then_some([here, 1]));
    }
    let mut setup = crate::game::Setup::marking(&[0, 1]);
    let owner = Player::winner(!blocked);
    for step in 0..side / 2 {
        let [along, across] = [2 * step + 1, side - 3 - step];
        let [row, column] = if blocked {
            [across, along]
        } else {
            [along, across]
        };
        setup.add_stone(owner, cell(row, column));
    }
    setup.to_move = !owner;
    Game::new(
        Kind::Hex.definition(),
        2 + (side * side) as usize,
        edges,
        setup,
    )
    .unwrap()
}

#[test]
fn virtual_connections_reach_large_boards() {
    for (side, blocked) in [(13, false), (13, true), (19, true), (21, false)] {
        let game = bridges_across(side, blocked).shuffled(1).0;
        let mut meter = meter();
        let found = certified(
            &game,
            Engine::Connections,
            Techniques::default(),
            &mut meter,
        );
        assert_eq!((found.answer, meter.nodes), (!blocked, 1));
    }
}

/// Shaped like the benchmarks, and hard enough that threads share proofs and small tables overflow.
fn hard_game(target: Target, variables: usize) -> (Game, crate::formula::Cnf) {
    use crate::formula::{Cnf, Quantifier, Var};
    let mut rng = Rng::new(5);
    let mut clause = |_| {
        [0, 0, 0, 1].map(|parity| Var::new(2 * rng.below(variables / 2) + parity).is(rng.coin()))
    };
    let clauses: Vec<_> = (0..variables * 5 / 2).map(&mut clause).collect();
    let cnf = Cnf::new(
        (0..variables)
            .map(|var| Quantifier::wanting(var % 2 == 0))
            .collect(),
        clauses,
    );
    (target.reduction().build(&cnf).game().shuffled(1).0, cnf)
}

#[test]
fn threads_and_small_tables_keep_certificates_whole() {
    for (target, variables) in [
        (Target::Hex, 44),
        (Target::Geography, 70),
        (Target::DirectedEdgeHex, 20),
    ] {
        let (game, cnf) = hard_game(target, variables);
        let truth = crate::formula::evaluate::evaluate(&cnf, Default::default(), &mut meter())
            .unwrap()
            .truth;
        for threads in [1, 3] {
            let mut meter = crate::base::budget::Budget::unlimited()
                .with_threads(threads)
                .with_table_bytes(3 << 20)
                .meter();
            assert_eq!(
                certified(&game, Engine::Auto, Techniques::default(), &mut meter).answer,
                truth
            );
        }
    }
}

#[test]
fn limits_end_a_search_as_undecided() {
    let (game, _) = hard_game(Target::Hex, 400);
    let stopped =
        |limits: SearchLimits| solve(&game, &Request::default(), &mut limits.start().meter()).err();
    assert_eq!(
        stopped(SearchLimits {
            time: Some(Duration::from_millis(30)),
            ..SearchLimits::default()
        }),
        Some(Stop::Time)
    );
    assert_eq!(
        stopped(SearchLimits {
            interrupt: std::sync::Arc::new(true.into()),
            ..SearchLimits::default()
        }),
        Some(Stop::Interrupted)
    );
}

#[test]
fn a_game_may_last_very_long() {
    for (kind, length) in [Kind::Geography, Kind::UndirectedGeography]
        .into_iter()
        .zip([300_000, 300_001])
    {
        let path = graph(
            length as usize + 1,
            (0..length).map(|vertex: Vertex| [vertex, vertex + 1]),
        );
        let game = Game::marking_first(kind.definition(), path);
        assert_eq!(
            certified(&game, Engine::Auto, Techniques::default(), &mut meter()).answer,
            length % 2 == 1
        );
    }
}

#[test]
fn each_move_is_judged_as_minimax_would() {
    for &kind in Kind::ALL {
        for_all(300, games(kind, 7), |game| {
            let expected = judged_one_by_one(&game, Engine::Naive);
            assert_eq!(
                judge_moves(&Position::new(&game), &Request::default(), &mut meter()),
                expected
            );
        });
    }
}

fn judged_one_by_one(game: &Game, engine: Engine) -> Vec<(u32, Result<bool, Stop>)> {
    let judge = |made| {
        let after = Position::after(game, &[made]).unwrap();
        (made, Ok(winner_of(&after, engine) == game.to_move()))
    };
    Position::new(game).moves().into_iter().map(judge).collect()
}

#[test]
fn one_matching_judges_every_move() {
    for_all(500, games(Kind::UndirectedGeography, 60), |game| {
        let judged = judge_moves_knowing(
            &Position::new(&game),
            None,
            &Request::default(),
            &mut meter(),
        );
        assert_eq!(judged, judged_one_by_one(&game, Engine::Auto));
    });
}

#[test]
fn a_proved_loss_settles_every_move_with_no_time_left() {
    let game = hard_game(Target::Hex, 40).0;
    let mut meter = SearchLimits {
        time: Some(Duration::ZERO),
        ..SearchLimits::default()
    }
    .start()
    .meter();
    let mut judged = |known| {
        judge_moves_knowing(
            &Position::new(&game),
            known,
            &Request::default(),
            &mut meter,
        )
    };
    assert!(
        judged(Some(Player::RED))
            .iter()
            .all(|verdict| verdict.1 == Ok(false))
    );
    assert!(
        judged(None)
            .iter()
            .all(|verdict| verdict.1 == Err(Stop::Time))
    );
}

#[test]
fn an_endgame_has_the_winner_of_minimax_however_it_is_reached() {
    for kind in [Kind::Geography, Kind::EdgeGeography] {
        let settled = std::cell::Cell::new(0);
        for_all(1000, (games(kind, 12), any::<u64>()), |(game, seed)| {
            let (endgames, mut position, mut rng) = (
                game.definition().endgames(&game),
                Position::new(&game),
                Rng::new(seed),
            );
            while position.winner().is_none() {
                if let Some(winner) = endgames.winner(&position) {
                    assert_eq!(winner, winner_of(&position, Engine::Naive));
                    settled.set(settled.get() + 1);
                }
                position.play(rng.pick(&position.moves()));
            }
        });
        assert!(settled.get() > 50, "{settled:?}");
    }
}

#[test]
fn the_matching_agrees_with_petgraph_on_larger_graphs() {
    for_all(300, games(Kind::UndirectedGeography, 80), |game| {
        let start = game.setup().marks[0];
        let largest = |without: Option<Vertex>| {
            let edges = game
                .edges()
                .filter(|&[a, b]| a != b && ![Some(a), Some(b)].contains(&without));
            petgraph::algo::maximum_matching(&petgraph::graph::UnGraph::<(), ()>::from_edges(
                edges.map(|[a, b]| (a, b)),
            ))
            .len()
        };
        let found = certified(&game, Engine::Auto, Techniques::default(), &mut meter());
        assert_eq!(found.answer, largest(None) > largest(Some(start)));
    });
}

#[test]
fn the_trees_are_certified_on_larger_graphs() {
    for_all(300, games(Kind::EdgeHex, 120), |game| {
        _ = certified(&game, Engine::Auto, Techniques::default(), &mut meter())
    });
}

#[test]
fn the_trees_are_certified_where_the_edges_only_just_suffice() {
    let blue_wins = std::cell::Cell::new(0);
    for_all(100, (480..640usize, any::<u64>()), |(edges, seed)| {
        let mut rng = Rng::new(seed);
        let edges = (0..edges).map(|_| [(); 2].map(|()| rng.below(300) as Vertex));
        let game = Game::marking_first(Kind::EdgeHex.definition(), graph(300, edges));
        let found = certified(&game, Engine::Auto, Techniques::default(), &mut meter());
        blue_wins.set(blue_wins.get() + u32::from(found.answer));
    });
    assert!((10..90).contains(&blue_wins.get()), "{blue_wins:?}");
}

#[test]
fn no_mutated_or_foreign_certificate_shows_the_wrong_winner() {
    let refused = std::cell::Cell::new(0);
    let inputs = Kind::ALL
        .iter()
        .map(|&kind| (games(kind, 9).boxed(), Engine::Auto));
    for (inputs, engine) in inputs.chain([(plane_games(4).boxed(), Engine::Connections)]) {
        for_all(150, (inputs, any::<u64>()), |(game, seed)| {
            let (mut rng, certificate) = (
                Rng::new(seed),
                certified(&game, engine, Techniques::default(), &mut meter()),
            );
            let text = written(|out| Proof::Winner(certificate.clone()).write(out));
            assert_eq!(written(|out| read_proof(&text).unwrap().write(out)), text);
            for _ in 0..10 {
                let other = damaged(&game, &mut rng);
                let expected = answer(&other, Engine::Auto);
                let mutants = [
                    text.clone(),
                    mutated_json(&text, &mut rng),
                    mutated_json(&text, &mut rng),
                ];
                for mutant in mutants.iter().filter_map(|text| read_proof(text).ok()) {
                    if let Proof::Winner(mutant) = mutant {
                        let wrong = Certificate {
                            answer: !expected,
                            ..mutant
                        };
                        assert!(wrong.check(&other, &budget()).is_err(), "{wrong:?}");
                        refused.set(refused.get() + u32::from(certificate.answer != expected));
                    }
                }
            }
        });
    }
    assert!(refused.get() > 1000, "{refused:?}");
}
