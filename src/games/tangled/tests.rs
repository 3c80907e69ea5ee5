use std::collections::{BTreeSet, HashSet};
use std::f64::consts::{PI, TAU};

use itertools::Itertools;
use proptest::prelude::*;

use super::gauge::Couplings;
use super::measurement::{correlations, influences, sign};
use super::*;
use crate::base::budget::{Budget, SearchLimits};
use crate::base::rng::Rng;
use crate::game::{self, Player};
use crate::testing::for_all;

const VARIANTS: [Variant; 2] = [Variant::Free, Variant::Fixed];

fn board(name: &str) -> Board {
    Board::named(name).unwrap()
}

fn group(board: &Board) -> Symmetry {
    Symmetry::of(board, &Budget::unlimited()).unwrap()
}

fn anneal(nanoseconds: f64) -> Anneal {
    Anneal {
        nanoseconds,
        schedule: Schedule::default(),
    }
}

fn judge(board: &Board, annealer: Annealer, symmetry: Symmetry, from: &State) -> Judge {
    let mut judge = Judge::new(board, annealer, board.epsilon, symmetry);
    judge.prepare(from, &Budget::unlimited()).unwrap();
    judge
}

fn verdict(board: &Board, annealer: Annealer, state: &str) -> Verdict {
    let state = State::parse(state, board, Variant::Free).unwrap();
    judge(board, annealer, Symmetry::none(board), &state).verdict(&state)
}

fn random_game(vertices: usize, rng: &mut Rng) -> (Board, State) {
    let edges = (0..vertices)
        .array_combinations()
        .filter(|&edge| edge == [0, 1] || rng.below(vertices) < 3);
    let labels = (0..vertices).map(|vertex| vertex.to_string()).collect();
    let board = Board::new("", labels, edges).unwrap();
    let mut state = State::start(&board, Variant::Free);
    while state.finished().is_none() {
        state = state.after(rng.pick(&state.moves()));
    }
    (board, state)
}

fn finished_games(most_vertices: usize) -> impl Strategy<Value = (Board, State)> {
    (2..=most_vertices, any::<u64>())
        .prop_map(|(vertices, seed)| random_game(vertices, &mut Rng::new(seed)))
}

fn energy(board: &Board, state: &State, spins: usize) -> f64 {
    let term = |(&[a, b], colour): (&[usize; 2], &Colour)| {
        f64::from(colour.coupling()) * sign(spins as u64, a) * sign(spins as u64, b)
    };
    board.edges.iter().zip(&state.colours).map(term).sum()
}

/// The twin of the fast evolution: every amplitude, no symmetry, and the library's sines.
fn plain_evolution(board: &Board, state: &State, anneal: &Anneal, steps: usize) -> Correlations {
    let spins = board.vertices();
    let dt = anneal.nanoseconds / steps as f64;
    let mut wave = vec![[1.0, 0.0]; 1 << spins];
    let energies = (0..1 << spins)
        .map(|z| energy(board, state, z))
        .collect_vec();
    for step in 0..steps {
        let [a, b] = anneal
            .schedule
            .during((step as f64 + 0.5) / steps as f64, 1.0 / steps as f64);
        let half_turn = |wave: &mut Vec<[f64; 2]>| {
            for (amplitude, energy) in wave.iter_mut().zip(&energies) {
                let ((sin, cos), [re, im]) = ((-PI * dt * b * energy).sin_cos(), *amplitude);
                *amplitude = [re * cos - im * sin, re * sin + im * cos];
            }
        };
        half_turn(&mut wave);
        let (sin, cos) = (TAU * dt * a).sin_cos();
        for spin in 0..spins {
            let mix = |z: usize| {
                [
                    cos * wave[z][0] - sin * wave[z ^ 1 << spin][1],
                    cos * wave[z][1] + sin * wave[z ^ 1 << spin][0],
                ]
            };
            wave = (0..1 << spins).map(mix).collect();
        }
        half_turn(&mut wave);
    }
    correlations(
        spins,
        (0..).zip(wave.iter().map(|[re, im]| re * re + im * im)),
    )
}

/// The twin of simulated annealing: the exact distribution of its chain.
fn plain_annealing(board: &Board, state: &State) -> Correlations {
    let spins = board.vertices();
    let coupled = state
        .colours
        .iter()
        .filter(|colour| colour.coupling() != 0)
        .count();
    let (hottest, mut chances) = (1.0 / (coupled as f64 + 0.001).sqrt(), vec![1.0; 1 << spins]);
    for proposal in 0..16 * spins {
        let beta = hottest * (3.0 / hottest).powf((proposal / spins) as f64 / 15.0);
        let mut next = chances.clone();
        for (z, spin) in (0..1 << spins).cartesian_product(0..spins) {
            let rise = energy(board, state, z ^ 1 << spin) - energy(board, state, z);
            let flow = chances[z] * (-beta * rise).exp().min(1.0) / spins as f64;
            next[z] -= flow;
            next[z ^ 1 << spin] += flow;
        }
        chances = next;
    }
    correlations(spins, (0..).zip(chances))
}

fn score(table: &Correlations, state: &State) -> f64 {
    let [red, blue] = state
        .finished()
        .unwrap()
        .map(|vertex| influences(table)[vertex]);
    red - blue
}

#[track_caller]
fn assert_near(found: &Correlations, expected: &Correlations, within: f64) {
    assert!(
        found
            .iter()
            .flatten()
            .zip_eq(expected.iter().flatten())
            .all(|(a, b)| (a - b).abs() < within),
        "{found:?} {expected:?}"
    );
}

fn reachable(board: &Board, variant: Variant) -> HashSet<State> {
    let mut seen = HashSet::new();
    let mut stack = vec![State::start(board, variant)];
    while let Some(state) = stack.pop() {
        stack.extend(
            state
                .moves()
                .into_iter()
                .map(|made| state.after(made))
                .filter(|_| !seen.contains(&state)),
        );
        seen.insert(state);
    }
    seen
}

#[test]
fn two_spins_pass_the_check_that_finds_a_missing_two_pi() {
    for (nanoseconds, expected) in [(0.5, 0.5917), (1.0, 0.8673)] {
        let board = board("k2");
        let annealer = Annealer::Quantum(anneal(nanoseconds));
        let state = State::parse("1,2,2", &board, Variant::Free).unwrap();
        let found =
            judge(&board, annealer, Symmetry::none(&board), &state).correlations(&state)[0][1];
        assert!((found - expected).abs() < 2e-4, "{found}");
    }
    assert_near(
        &vec![Schedule::default().during(0.5, 0.01).to_vec()],
        &vec![vec![0.095749, 2.514602]],
        1e-6,
    );
}

#[test]
fn the_kernels_equal_plain_evolution() {
    let table = Schedule::parse("0,3,0.1\n0.4,1,1\n1,0,5").unwrap();
    let check = |board: &Board, state: &State, anneal: &Anneal, steps| {
        let couplings = Couplings::new(board, &state.colours);
        let budget = Budget::unlimited();
        let fast = anneal.evolve(&couplings, steps, 3, &budget).unwrap();
        assert_near(
            &fast[2],
            &plain_evolution(board, state, anneal, steps),
            1e-10,
        );
    };
    for_all(
        60,
        (finished_games(7), any::<bool>()),
        |((board, state), is_fitted)| {
            check(
                &board,
                &state,
                &Anneal {
                    nanoseconds: 2.0,
                    schedule: if is_fitted {
                        Schedule::default()
                    } else {
                        table.clone()
                    },
                },
                211,
            );
        },
    );
    // From 14 spins, threads share one wave.
    for vertices in [13, 14, 15] {
        let (board, state) = random_game(vertices, &mut Rng::new(1));
        check(&board, &state, &anneal(0.2), 20);
    }
}

#[test]
fn one_anneal_serves_a_whole_class_of_states() {
    for_all(60, finished_games(6), |(board, state)| {
        let judge = judge(
            &board,
            Annealer::Quantum(anneal(0.3)),
            group(&board),
            &state,
        );
        let plain = plain_evolution(&board, &state, &anneal(0.3), 1000);
        assert_near(&judge.correlations(&state), &plain, 1e-3);
        assert!(
            (judge.verdict(&state).score - score(&plain, &state)).abs()
                <= judge.verdict(&state).error + 1e-5
        );
    });
    for (name, anneals) in [
        ("p3", 3),
        ("k3", 5),
        ("diamond", 19),
        ("k4", 18),
        ("barbell", 56),
        ("prism", 130),
    ] {
        let board = board(name);
        let annealer = Annealer::Simulated { reads: 1, seed: 1 };
        assert_eq!(
            judge(
                &board,
                annealer,
                group(&board),
                &State::start(&board, Variant::Fixed)
            )
            .anneals(),
            anneals
        );
    }
}

#[test]
fn simulated_annealing_follows_its_chain_and_knows_its_error() {
    let squares = std::cell::RefCell::new(Vec::new());
    for_all(
        80,
        (finished_games(5), any::<u64>()),
        |((board, state), seed)| {
            let judge = judge(
                &board,
                Annealer::Simulated { reads: 5000, seed },
                group(&board),
                &state,
            );
            let plain = plain_annealing(&board, &state);
            let verdict = judge.verdict(&state);
            assert_near(&judge.correlations(&state), &plain, 0.06);
            assert!((verdict.score - score(&judge.correlations(&state), &state)).abs() < 1e-9);
            squares.borrow_mut().extend(
                (verdict.error > 0.005)
                    .then(|| ((verdict.score - score(&plain, &state)) / verdict.error).powi(2)),
            );
        },
    );
    let squares = squares.into_inner();
    let mean = squares.iter().sum::<f64>() / squares.len() as f64;
    assert!(
        squares.len() > 25 && (0.5..1.7).contains(&mean),
        "{squares:?}"
    );
}

#[test]
fn the_adjudicators_part_where_cycles_are_frustrated() {
    for (name, state, quantum, classical) in [
        ("diamond", "102012223", 2.0002, 1.3256),
        ("barbell", "1000203223232", 0.5002, -0.4465),
        ("prism", "100020331332223", -1.0, -0.9784),
        ("moser", "001020033221223322", 0.0, 0.6301),
        ("petersen", "0000010200223223223223123", 5.0, 3.9231),
    ] {
        let board = board(name);
        assert!(
            (verdict(&board, Annealer::Quantum(anneal(board.nanoseconds)), state).score - quantum)
                .abs()
                < 1e-4,
            "{name}"
        );
        let sampled = verdict(
            &board,
            Annealer::Simulated {
                reads: 50_000,
                seed: 1,
            },
            state,
        );
        assert!(
            (sampled.score - classical).abs() < 4.0 * sampled.error,
            "{name}"
        );
    }
}

#[test]
fn a_score_near_the_threshold_is_not_called_and_a_rough_step_is_halved_again() {
    let call = |epsilon, annealer| {
        verdict(
            &Board {
                epsilon,
                ..board("k3")
            },
            annealer,
            "0,1,2,2,3,2",
        )
    };
    let quantum = || Annealer::Quantum(anneal(1.0));
    let clear = call(0.1, quantum());
    assert!(!clear.is_too_close() && clear.error > 1e-7);
    assert_eq!(
        call(clear.score + clear.error / 2.0, quantum()).range,
        Value::between(Winner::Draw, Winner::Red)
    );
    assert_eq!(
        [20, 20_000].map(|reads| call(0.5, Annealer::Simulated { reads, seed: 1 }).is_too_close()),
        [true, false]
    );
    assert_eq!(
        [-0.5, 0.5].map(|score| Winner::of(score, 0.5)),
        [Winner::Draw; 2]
    );

    let board = board("k4");
    let sudden = Anneal {
        nanoseconds: 3.0,
        schedule: Schedule::parse("0,7,7\n1,7,7").unwrap(),
    };
    let state = State::parse("1,2,0,0,3,3,2,3,1,2", &board, Variant::Free).unwrap();
    let found = judge(
        &board,
        Annealer::Quantum(sudden.clone()),
        Symmetry::none(&board),
        &state,
    )
    .correlations(&state);
    assert_near(
        &found,
        &plain_evolution(&board, &state, &sudden, 100_000),
        2e-3,
    );
}

#[test]
fn the_reader_accepts_just_the_states_that_play_reaches() {
    for (name, count) in [("k2", 11), ("p3", 169), ("k3", 721), ("diamond", 20285)] {
        let board = board(name);
        for (variant, count) in [
            (Variant::Free, count),
            (Variant::Fixed, 1 << (2 * board.edges.len())),
        ] {
            let entries = [vec![0..3; board.vertices()], vec![0..4; board.edges.len()]]
                .concat()
                .into_iter()
                .multi_cartesian_product();
            let accepted: HashSet<State> = entries
                .filter_map(|entries| State::parse(&entries.iter().join(","), &board, variant).ok())
                .collect();
            assert_eq!(
                (accepted.len(), accepted == reachable(&board, variant)),
                (count, true)
            );
        }
    }
}

#[test]
fn orbits_equal_those_found_by_trying_every_permutation() {
    for_all(25, finished_games(4), |(board, _)| {
        let image = |state: &State, to: &Vec<usize>| {
            let mut moved = State {
                owned: state.owned.map(|owned| Some(to[owned?])),
                ..state.clone()
            };
            for (&[a, b], &colour) in board.edges.iter().zip(&state.colours) {
                moved.colours[board
                    .edges
                    .binary_search(&[to[a].min(to[b]), to[a].max(to[b])])
                    .ok()?] = colour;
            }
            Some(moved)
        };
        let permutations = (0..board.vertices())
            .permutations(board.vertices())
            .collect_vec();
        for variant in VARIANTS.into_iter().filter(|_| board.edges.len() <= 4) {
            let terminal: HashSet<State> = reachable(&board, variant)
                .into_iter()
                .filter(|state| state.finished().is_some())
                .collect();
            let orbit = |state| {
                permutations
                    .iter()
                    .filter_map(|to| image(state, to))
                    .filter(|moved| terminal.contains(moved))
                    .map(|moved| moved.entries())
                    .collect()
            };
            let orbits: BTreeSet<BTreeSet<Vec<u8>>> = terminal.iter().map(orbit).collect();
            let group = group(&board).within(&board, variant);
            let found = group
                .orbits(&board, variant)
                .map(|state| (state.entries(), group.orbit_size(&state)))
                .collect_vec();
            assert_eq!(
                found,
                orbits
                    .iter()
                    .map(|orbit| (orbit.first().unwrap().clone(), orbit.len()))
                    .collect_vec()
            );
            assert_eq!(
                group.counts(&board, variant),
                [terminal.len(), orbits.len()].map(|count| count as u128)
            );
        }
    });
}

/// A position's value by the search that all games share, and the value after each move.
fn by_shared_minimax(position: &Position, settings: &ScoreSettings) -> Solution {
    let limits = SearchLimits::default();
    let moves = position.moves();
    let mut values = vec![Value::between(Winner::Blue, Winner::Blue); moves.len() + 1];
    for at_least in [Winner::Draw, Winner::Red] {
        for favoured in State::PLAYERS {
            let question = Question::new(position, at_least, favoured, settings).unwrap();
            let after = moves.iter().map(|made| game::rules::after(&question, made));
            for (value, question) in values.iter_mut().zip(after.chain([question.clone()])) {
                match (game::rules::solve(&question, &limits).unwrap(), favoured) {
                    (Player::RED, Player::RED) => value.best = at_least,
                    (Player::RED, _) => value.worst = at_least,
                    _ => {}
                }
            }
        }
    }
    Solution {
        value: values[moves.len()],
        moves: moves.into_iter().zip(values).collect(),
    }
}

#[test]
fn the_solver_equals_the_shared_minimax_with_doubtful_scores_too() {
    let seen = std::cell::RefCell::new(BTreeSet::new());
    for_all(
        150,
        (finished_games(4), any::<u64>()),
        |((board, _), seed)| {
            let mut rng = Rng::new(seed);
            let mut position = Position::start(&board, rng.pick(&VARIANTS));
            while position.state.unplayed().count() > 4 || (rng.coin() && !position.is_finished()) {
                position.play(rng.pick(&position.moves())).unwrap();
            }
            let settings = ScoreSettings {
                adjudicator: Adjudicator::Annealing,
                reads: rng.pick(&[60, 2000]),
                seed,
                ..ScoreSettings::default()
            };
            let solution = solve(&position, &settings).unwrap();
            assert_eq!(solution, by_shared_minimax(&position, &settings));
            seen.borrow_mut()
                .insert((solution.value.worst, solution.value.best));
        },
    );
    assert!(seen.into_inner().len() >= 5);
}

#[test]
fn a_question_that_ran_out_of_time_leaves_no_work_for_the_next() {
    let board = board("petersen");
    let annealer = Annealer::Quantum(anneal(1000.0));
    let mut judge = Judge::new(&board, annealer, board.epsilon, Symmetry::none(&board));
    let state = |text| State::parse(text, &board, Variant::Fixed).unwrap();
    let hurried = Budget::unlimited().at_most(std::time::Duration::from_millis(20));
    assert!(
        judge
            .prepare(&state("0000010200223223220000000"), &hurried)
            .is_err()
    );
    judge
        .prepare(&state("0000010200111111111111111"), &Budget::unlimited())
        .unwrap();
    assert_eq!(judge.anneals(), 1);
}

#[test]
fn perfect_play_is_a_draw() {
    for (name, losing) in [
        ("p3", [4, 4]),
        ("k3", [0, 2]),
        ("diamond", [0, 0]),
        ("k4", [0, 0]),
    ] {
        let board = board(name);
        let budget = Budget::unlimited();
        let mut judge = ScoreSettings::default()
            .judge(&board, group(&board))
            .unwrap();
        for (variant, losing) in VARIANTS.into_iter().zip(losing) {
            let start = State::start(&board, variant);
            let Solution { value, moves } = solve::solve_with(&mut judge, &start, &budget).unwrap();
            assert_eq!(value.winner(), Some(Winner::Draw), "{name}");
            if variant == Variant::Free || board.vertices() == 3 {
                assert_eq!(
                    moves
                        .iter()
                        .filter(|(_, value)| value.winner() == Some(Winner::Blue))
                        .count(),
                    losing,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn a_schedule_is_read_by_its_heading_and_a_bad_one_is_placed() {
    for text in [
        "0,4,0\n1,0,6",
        "B(s) (GHz);s;A(s) (GHz);C\r\n0;0,0;4;9\r\n6,0;1;0;9\r\n",
        "My schedule\n\ns,A,B\n0,4,0\n1,0,6",
        "s,A,B\n,GHz,GHz\n0,4,0\n1,0,6",
        "s,A,B\n[-],[MHz],[GHz]\n0,4000,0\n1,0,6",
        "s A(s) (GHz) B(s) (MHz)\n0 4 0\n1 0 6000",
        "s,A,B\n-,-,-\n0,4,0\n1,0,6",
        "# s B A\n0 0 4\n1 6 0",
        "\ts\tA error\tA\tB\n0\t0\t9\t4\t0\n1\t1\t9\t0\t6",
        "note,s,A,B\nfirst,0,4,0\nlast,1,0,6",
        "# units: MHz\n0,4000,0\n1,0,6000",
        "% A and B in megahertz\ns,A,B\n0,4000,0\n1,0,6000",
        "Our second schedule (MHz)\ns,A,B\n0,4000,0\n1,0,6000",
        "Units,MHz,\ns,A (MHz),B\n0,4000,0\n1,0,6000",
        "s,A,B\n# MHz\n0,4000,0\n1,0,6000",
        "# s, A (MHz), B (GHz)\n0,4000,0\n1,0,6",
        "# For K3, by J. Smith, at 12 mK and 5 kHz\n0,4,0\n1,0,6",
        "# converted from MHz\ns,A (GHz),B (GHz)\n0,4,0\n1,0,6",
        "# mine\n0 4 0\n0.5 2 3\n1 0 6\n",
    ] {
        assert_eq!(
            Schedule::parse(text).unwrap().during(0.25, 0.25),
            [3.0, 1.5],
            "{text}"
        );
    }
    for (text, message) in [
        ("s,A\n0,1", "line 1: the heading has no column B"),
        ("0.1,1,1\n1,0,1", "line 1: s must begin at 0"),
        ("0,1,1\n0.5,1,1\n0.5,1,1", "line 3: s must rise"),
        ("0,1,1\n0.9,0,1", "line 2: s must end at 1"),
        ("s,A,B\n0,nan,1", "line 2: A is `nan`"),
        ("0,1,-1", "line 1: B is `-1`"),
        ("0,0,2,7,0,0", "line 1: this row has 6 fields"),
        ("s,A,B\n0,4,0\n#REF!,0.1,2.5\n1,0,6", "line 3: s is `#REF!`"),
        ("s;A;B\n0;4;0\n#N/A;#N/A;#N/A\n1;0;6", "line 3: s is `#N/A`"),
        ("0 4 0\n#DIV/0! 0.1 2.5\n1 0 6", "line 2: s is `#DIV/0!`"),
        ("0,4,0\n####,0.1,2.5\n1,0,6", "line 2: s is `####`"),
        ("s,A,B\nErr:502,4,0\n0,4,0\n1,0,6", "line 2: s is `Err:502`"),
        ("s,A,B\n-,J,J\n0,4,0\n1,0,6", "line 2: the unit in `J`"),
        ("s,A (K),B (K)\n0,4,0\n1,0,6", "line 1: the unit in `A (K)`"),
        (
            "s,A (GHz),B\n,MHz,MHz\n0,4,0\n1,0,6",
            "line 2: these units differ",
        ),
        (
            "# units: K\n0,4,0\n1,0,6",
            "line 1: the unit in `# units: K`",
        ),
        (
            "# units: MHz\ns,A (GHz),B\n0,4,0\n1,0,6",
            "line 1: this unit differs",
        ),
        ("# A in MHz\n0,4,0\n1,0,6", "line 1: this line may give"),
        (
            "# units: 100 MHz\n0,4,0\n1,0,6",
            "line 1: this line may give",
        ),
        (
            "# sampling rate in kHz\n0,4,0\n1,0,6",
            "line 1: this line may give",
        ),
        (
            "Measured in joules\n0,4,0\n1,0,6",
            "line 1: this line may give",
        ),
        (
            "0,4,0\n# MHz\n1,0,6000",
            "line 2: a unit holds for every row",
        ),
        ("0;4.5;0\n1;0;6,000", "line 2: B is `6,000`"),
        ("s,A,B", "a schedule has rows"),
    ] {
        let error = Schedule::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn sample_sets_are_read_in_any_order_of_columns_and_bad_ones_are_refused() {
    let board = board("k3");
    let colours = [Colour::Green, Colour::Purple, Colour::Green];
    let set = |fields: &str, rows: &str| {
        let vectors =
            r#""vectors":{"energy":{"data":[-1,-1,-1]},"num_occurrences":{"data":[5,3,2]}}"#;
        format!(r#"{{"type":"SampleSet",{fields},"sample_data":{{"data":{rows}}},{vectors}}}"#)
    };
    let packed = set(
        r#""variable_type":"SPIN","variable_labels":[0,1,2]"#,
        "[[3],[6],[7]]",
    );
    let spins = set(
        r#""variable_type":"SPIN","variable_labels":[2,0,1],"sample_packed":false"#,
        "[[-1,1,1],[1,-1,1],[1,1,1]]",
    );
    let binary = spins
        .replace("SPIN", "BINARY")
        .replace("[-1,1,1],[1,-1,1]", "[0,1,1],[1,0,1]");
    let truths = binary.replace("[0,1,1],[1,0,1]", "[false,true,true],[true,false,true]");
    let unknown = packed
        .replace("[-1,-1,-1]", "[NaN,-Infinity,-1]")
        .replace("[5,3,2]", "[5.0,3.0,2.0]");
    let remarked = packed.replacen('{', r#"{"info":{"\"NaN\\":Infinity},"#, 1);
    for text in [&packed, &spins, &binary, &truths, &unknown, &remarked] {
        let (measurement, warning) = dimod::samples(text, &board, &colours).unwrap();
        assert_eq!(
            (
                measurement.correlations()[0].clone(),
                measurement.verdict([1, 2], 0, 0.5).score,
                warning
            ),
            (vec![1.0, 0.4, -0.6], 1.0, None)
        );
    }
    assert!(
        dimod::samples(&packed, &board, &[Colour::Green; 3])
            .unwrap()
            .1
            .unwrap()
            .cause()
            .contains("another state")
    );
    for (text, from, to, cause) in [
        (&packed, "[0,1,2]", "[0,1]", "variable 2 was not sampled"),
        (&packed, "[0,1,2]", "[0,1,1]", "1 is listed twice"),
        (&packed, "[0,1,2]", "[1,2,3]", "3 is no variable"),
        (&packed, "[7]", "[15]", "bits beyond"),
        (&packed, "[5,3,2]", "[5,3]", "2 counts for 3 rows"),
        (&packed, "[5,3,2]", "[5,NaN,2]", "a finite number"),
        (&packed, "[5,3,2]", "[5,0.5,2]", "a whole number"),
        (&packed, "[7]", "[NaN]", "a finite number"),
        (&truths, "BINARY", "SPIN", "not false"),
        (&packed, "[5,3,2]", "[0,0,0]", "no reads"),
        (&spins, "[1,1,1]", "[1,0,1]", "a spin is -1 or 1, not 0"),
        (
            &spins,
            r#","sample_packed":false"#,
            "",
            "a row has 1 number here, not 3",
        ),
    ] {
        let error = dimod::samples(&text.replace(from, to), &board, &colours).unwrap_err();
        assert!(
            error.cause().contains(cause) && error.line().is_some(),
            "{error}"
        );
    }
}
