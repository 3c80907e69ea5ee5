use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::base::rng::Rng;
use crate::formula::Cnf;
use crate::game::files::json;
use crate::game::proof::{Hints, Proof};
use crate::game::search::Engine;
use crate::game::{Drawing, LabelledGame, Size, Vertex};
use crate::testing::*;

fn hints(cnf: &Cnf, compiled: &dyn Instance) -> Box<dyn Hints> {
    compiled.hints(cnf, &budget()).unwrap()
}

fn assert_faithful(cnf: &Cnf) {
    for &target in Target::ALL {
        let compiled = target.reduction().build(cnf);
        assert_eq!(
            Size::of(compiled.game()),
            target.reduction().size(cnf),
            "{target}"
        );
        let ((game, renaming), mut hints) = (compiled.game().shuffled(7), hints(cnf, &*compiled));
        hints.rename(&renaming);
        assert_eq!(hints.check(cnf, &game, &budget()), Ok(()), "{target}");
        if is_searchable(target, cnf) {
            assert_eq!(answer(&game, Engine::Auto), truth(cnf), "{target}");
        }
    }
}

#[test]
fn every_target_agrees_and_is_proved_on_all_tiny_formulas() {
    all_tiny_cnfs().for_each(|cnf| assert_faithful(&cnf));
}

#[test]
fn every_target_agrees_and_is_proved_on_random_formulas() {
    for_all(150, cnfs(5, 8), |cnf| assert_faithful(&cnf));
}

#[test]
fn each_target_matches_its_snapshot() {
    let cnf = formula("forall x exists y: (x or not y) and y").cnf;
    for &target in Target::ALL {
        let compiled = target.reduction().build(&cnf);
        let game = compiled.game();
        if game.board().is_some() {
            let bare = LabelledGame::bare(game.clone());
            assert_snapshot(target.name(), &written(|out| json::write(&bare, out)));
            continue;
        }
        let connector = if game.is_directed() { " -> " } else { " -- " };
        let mut edges: Vec<_> = game
            .edges()
            .map(|ends| ends.map(|end| compiled.label(&cnf, end)).join(connector))
            .collect();
        let labels = |set: &Vec<Vertex>| {
            set.iter()
                .map(|&member| compiled.label(&cnf, member))
                .join(", ")
        };
        edges.extend(game.sets().iter().map(labels));
        edges.sort();
        assert_snapshot(target.name(), &edges.join("\n"));
    }
}

#[test]
fn direct_reductions_keep_the_winner_of_any_game() {
    for (from, to) in Kind::ALL
        .iter()
        .copied()
        .flat_map(|from| Kind::ALL.iter().map(move |&to| (from, to)))
    {
        let Some(reduce) = route(from, to) else {
            continue;
        };
        for_all(100, games(from, 7), |game| {
            assert_eq!(
                answer(&reduce(&game), Engine::Auto),
                answer(&game, Engine::Naive)
            )
        });
    }
}

/// Whether two segments share a point other than a common end.
fn clash([a, b]: [[i32; 2]; 2], [c, d]: [[i32; 2]; 2]) -> bool {
    let side = |p: [i32; 2], q: [i32; 2], r: [i32; 2]| {
        ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).signum()
    };
    let within = |p, q, r| side(p, q, r) == 0 && Ord::min(p, q) < r && r < Ord::max(p, q);
    (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0)
        || within(a, b, c)
        || within(a, b, d)
        || within(c, d, a)
        || within(c, d, b)
}

#[test]
fn planar_geography_is_planar_bipartite_and_of_degree_three() {
    for_all(60, cnfs(4, 5), |cnf| {
        let compiled = Target::PlanarGeography.reduction().build(&cnf);
        let game = compiled.game();
        let graph = rustworkx_core::petgraph::graph::UnGraph::<(), ()>::from_edges(
            game.edges().map(|[a, b]| (a, b)),
        );
        assert!(rustworkx_core::planar::is_planar(&graph));
        assert!(rustworkx_core::petgraph::algo::is_bipartite_undirected(
            &graph,
            0.into()
        ));
        assert!(
            graph
                .node_indices()
                .all(|vertex| graph.neighbors(vertex).count() <= 3)
        );

        let Drawing { points, bends } = compiled.drawing().unwrap();
        let mut segments = Vec::new();
        for (edge, [from, to]) in (0..).zip(game.edges()) {
            let route = [
                &[points[from as usize]][..],
                bends.get(&edge).map_or(&[][..], Vec::as_slice),
                &[points[to as usize]],
            ]
            .concat();
            segments.extend(route.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        let corners: Vec<_> = points.iter().chain(bends.values().flatten()).collect();
        assert_eq!(
            corners
                .iter()
                .collect::<std::collections::BTreeSet<_>>()
                .len(),
            corners.len()
        );
        assert!(
            segments
                .iter()
                .enumerate()
                .all(|(index, &one)| segments[..index].iter().all(|&other| !clash(one, other)))
        );
    });
}

/// Returns how many damaged games had another winner, and how many were still accepted.
fn damage(target: Target, cases: u32) -> [u32; 2] {
    let counts = std::cell::Cell::new([0; 2]);
    for_all(cases, (cnfs(3, 3), any::<u64>()), |(cnf, seed)| {
        let (mut rng, compiled) = (Rng::new(seed), target.reduction().build(&cnf));
        let mut text = written(|out| Proof::Equivalence(hints(&cnf, &*compiled).into()).write(out));
        if rng.below(3) == 0 {
            text = mutated_json(&text, &mut rng);
        }
        let game =
            (0..=rng.below(2)).fold(compiled.game().clone(), |game, _| damaged(&game, &mut rng));
        let has_changed = answer(&game, Engine::Auto) != truth(&cnf);
        let is_accepted = matches!(read_proof(&text), Ok(Proof::Equivalence(hints)) if hints.check(&cnf, &game, &budget()).is_ok());
        assert!(!(has_changed && is_accepted));
        counts.set([
            counts.get()[0] + u32::from(has_changed),
            counts.get()[1] + u32::from(is_accepted),
        ]);
    });
    counts.get()
}

/// Most points of a board are far from its gadgets, so each board's own tests choose the damage.
#[test]
fn no_damaged_game_with_another_winner_is_accepted() {
    for target in targets_off_boards() {
        let [changed, _] = damage(target, if has_stones(target.kind()) { 120 } else { 1500 });
        assert!(changed > 0, "{target}");
    }
}

#[test]
#[ignore = "long"]
fn long_damaged_games() {
    for target in targets_off_boards() {
        let [changed, accepted] = damage(
            target,
            if has_stones(target.kind()) {
                2_000
            } else {
                100_000
            },
        );
        println!("{target}: {changed} changed winner, {accepted} accepted, none both");
        assert!(changed > 0);
    }
}

#[test]
fn a_proof_for_one_formula_is_refused_for_another() {
    let cnf = formula("forall x exists y: (x or y) and (not x or not y)").cnf;
    let others = [
        "exists x forall y: (x or y) and (not x or not y)",
        "forall x exists y: (x or y)",
        "forall x exists y: (x or not y) and (not x or y)",
        "forall x exists y: (x or y) and (not x or not y) and y",
        "forall x exists y z: (x or y) and (not x or not y)",
        "forall x: x",
    ];
    for &target in Target::ALL {
        let compiled = target.reduction().build(&cnf);
        for other in others {
            let refusal = hints(&cnf, &*compiled)
                .check(&formula(other).cnf, compiled.game(), &budget())
                .unwrap_err();
            assert!(refusal.step().is_some(), "{target}: {other}");
        }
    }
}

#[test]
fn hex_in_which_a_choice_can_be_put_off_is_refused() {
    use hex::Role::{Gate, Key, Lock, Yes};
    let cnf = formula("exists x forall y: (x or y) and (not x or not y)").cnf;
    let hex = hex::reduce(&cnf);
    let postponed = rewired(&hex, |ends| match ends {
        [Key(var), Yes(_)] => vec![[Gate(var), Yes(var)]],
        [Key(_) | Lock(_), _] | [_, Key(_)] => vec![],
        ends => vec![ends],
    });
    assert!(answer(&postponed, Engine::Auto) && !truth(&cnf));
    assert!(
        hints(&cnf, &hex)
            .check(&cnf, &postponed, &budget())
            .is_err()
    );
}

#[test]
fn known_wrong_geographies_are_refused() {
    use geography::Role::{self, Bottom, Clause, Literal, Occurrence, Pad, Selector, Top};

    let cnf = formula("forall u exists x y: (u or not x) and (x or y)").cnf;
    let geography = geography::reduce(&cnf, Kind::Geography);
    let (u, y) = (crate::formula::Var::new(0), crate::formula::Var::new(2));
    type Flaw<'a> = &'a dyn Fn([Role; 2]) -> Option<Vec<[Role; 2]>>;
    let flaws: [Flaw; 7] = [
        &|ends| {
            if let [from @ Occurrence(..), Literal(lit)] = ends {
                Some(vec![[from, Literal(lit.var().is(true))]])
            } else {
                None
            }
        },
        &|ends| {
            if let [from @ Occurrence(..), Literal(lit)] = ends {
                Some(vec![[from, Literal(!lit)]])
            } else {
                None
            }
        },
        &|ends| {
            if let [from @ Occurrence(..), Literal(lit)] = ends {
                Some(vec![[from, Bottom(lit.var())]])
            } else {
                None
            }
        },
        &|ends| {
            if let [from @ Clause(_), Occurrence(_, lit)] = ends {
                Some(vec![[from, Literal(lit)]])
            } else {
                None
            }
        },
        &|ends| (ends[1] == Pad(y)).then(|| vec![[ends[0], Top(y)]]),
        &|ends| {
            (ends[0] == Pad(u)).then(|| {
                vec![
                    [Pad(u), Literal(u.is(true))],
                    [Pad(u), Literal(u.is(false))],
                ]
            })
        },
        &|ends| (ends[0] == Selector).then(|| vec![[Bottom(y), ends[1]]]),
    ];
    for (index, flaw) in flaws.iter().enumerate() {
        let game = rewired(&geography, |ends| flaw(ends).unwrap_or(vec![ends]));
        assert!(
            hints(&cnf, &geography)
                .check(&cnf, &game, &budget())
                .is_err(),
            "flaw {index}"
        );
    }
}

/// The compiled game with each edge replaced by what `rewire` makes of its ends' roles.
fn rewired<Role: Copy + PartialEq>(
    compiled: &Compiled<Role>,
    rewire: impl Fn([Role; 2]) -> Vec<[Role; 2]>,
) -> Game {
    let vertex = |role| {
        compiled
            .roles
            .iter()
            .position(|&other| other == role)
            .unwrap() as Vertex
    };
    let edges = compiled
        .game
        .edges()
        .flat_map(|ends| rewire(ends.map(|end| compiled.roles[end as usize])));
    let game = &compiled.game;
    Game::new(
        game.definition(),
        game.num_vertices(),
        edges.map(|ends| ends.map(vertex)).collect(),
        game.setup().clone(),
    )
    .unwrap()
}
