//! Tangled, as a user runs it and as a program calls it.

#![cfg(feature = "tangled")]

mod common;

use common::{Desk, shared_table};
use gadgetry::tangled::{
    self, Board, Colour, ListSettings, Move, Position, Question, ScoreSettings, Variant, Winner,
};
use gadgetry::{ErrorKind, Player, Setting, Stop, rules};
use serde_json::{Value, json};

fn lines(desk: &Desk, arguments: &str) -> Vec<Value> {
    desk.run(&format!("tangled {arguments} --json"))
        .exits(0)
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn tally(rows: &[Value]) -> [usize; 3] {
    ["red", "blue", "draw"].map(|winner| rows.iter().filter(|row| row["winner"] == winner).count())
}

#[test]
fn the_tables_have_the_published_winners() {
    let desk = Desk::new();
    for (arguments, expected) in [
        ("k3", [7, 7, 13]),
        ("k3 --adjudicator annealing", [7, 7, 13]),
        ("k3 --epsilon 0", [7, 7, 13]),
        ("k3 --all", [42, 42, 78]),
        ("diamond", [151, 151, 454]),
        ("k4", [79, 79, 247]),
        ("k4 --variant fixed --all", [137, 137, 455]),
        ("prism --variant fixed", [5007, 5007, 9669]),
    ] {
        assert_eq!(
            tally(&lines(&desk, &format!("states --board {arguments}"))),
            expected,
            "{arguments}"
        );
    }
    desk.run("tangled states --board k3 -o table.csv").exits(0);
    assert!(
        desk.read("table.csv").starts_with(
            "state,orbit,score,winner,error,too_close\n\"0,1,2,1,1,1\",6,0.000000,draw,"
        )
    );
}

#[test]
fn a_comparison_lists_the_disagreements() {
    let desk = Desk::new();
    desk.run("tangled states --board diamond --compare")
        .exits(0)
        .says("disagree on 0 states");
    let rows = lines(
        &desk,
        "states --board barbell --variant fixed --compare --reads 100000",
    );
    assert_eq!(rows.len(), 136);
    assert!(
        rows.iter()
            .all(|row| row["winner"] != row["annealing"]["winner"])
    );
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let desk = Desk::new();
    let run = |flags: &str| {
        lines(
            &desk,
            &format!(
                "score --board k3 --state '[0, 1, 2, 2, 3, 2]' --adjudicator annealing {flags}"
            ),
        )
    };
    assert_eq!(run("--seed 5 --threads 1"), run("--seed 5 --threads 3"));
    assert_ne!(run("--seed 5"), run("--seed 6"));
}

#[test]
fn a_file_is_a_board_and_its_numbers_keep_their_order() {
    let desk = Desk::new();
    desk.write("diamond.txt", "2 3\n3 1\n3 0\n1 2\n0 1\n1 0\n");
    desk.write("diamond.dot", "graph { a -- b -- c -- d -- a; b -- d }");
    let named = lines(&desk, "states --board diamond --variant fixed --time 40");
    assert_eq!(
        lines(
            &desk,
            "states --board diamond.txt --variant fixed --red 0 --blue 2"
        ),
        named
    );
    assert_eq!(
        lines(
            &desk,
            "states --board diamond.dot --variant fixed --red a --blue c"
        ),
        named
    );
    desk.write("from-one.txt", "2 10\n1 2\n1 10\n");
    assert_eq!(
        lines(&desk, "states --board from-one.txt --count")[0]["vertices"],
        json!(["1", "2", "10"])
    );
    desk.run("tangled solve --board $ROOT/examples/copy.qbf")
        .exits(2)
        .says("this is a formula");
    desk.write("loop.dot", "graph { a -- b -- b }");
    desk.run("tangled solve --board loop.dot")
        .exits(2)
        .says("loop.dot: a board has no loops, but `b` has one");
    desk.run("tangled solve --board k5")
        .exits(2)
        .says("k2, p3, k3");
}

#[test]
fn a_schedule_of_ones_own_is_followed() {
    let desk = Desk::new();
    // With no coupling in the Hamiltonian, the spins stay independent.
    desk.write("idle.csv", "s,A,B\n0,2,0\n1,0,0\n");
    assert_eq!(
        lines(&desk, "score --board k3 --state 012232 --schedule idle.csv")[0]["influences"],
        json!([0.0, 0.0, 0.0])
    );
    // A quench that is shorter than a step. A fine integration gives 2.383262.
    desk.write("quench.csv", "0,3,0\n0.277,2,2\n0.277001,0,5\n1,0,5\n");
    let quenched = lines(
        &desk,
        "score --board k4 --state 1020231313 --time 1 --schedule quench.csv",
    )
    .remove(0);
    assert!(
        (quenched["score"].as_f64().unwrap() - 2.383262).abs()
            < quenched["step_error"].as_f64().unwrap()
    );
    desk.write("swapped.csv", "0,0,5\n1,5,0\n");
    let swapped = desk
        .run("tangled score --board k3 --state 012232 --schedule swapped.csv")
        .exits(0);
    swapped
        .says("are A and B swapped?")
        .says("did not converge")
        .says("Too close to call");
    desk.write("bad.csv", "s,A,B\n0,2,0\n1,x,0\n");
    desk.run("tangled score --board k3 --state 012232 --schedule bad.csv")
        .exits(2)
        .says("bad.csv:3: A is `x`");
}

#[test]
fn a_bad_state_is_named_by_its_entry() {
    for (flags, message) in [
        (
            "0,1,2,1,0,1",
            "entry 4 (edge 0–2) is 0: the edge is unplayed",
        ),
        ("0,1,2,1,4,1", "entry 4 (edge 0–2) is `4`"),
        ("0,-1,2,1,1,1", "entry 1 (vertex 1) is `-1`"),
        (
            "1,1,2,1,1,1",
            "entry 1 (vertex 1) is 1, but red owns vertex 0 already",
        ),
        (
            "0,0,2,0,0,0",
            "entry 2 (vertex 2) is 2, but red moves first",
        ),
        (
            "0,0,2,1,1,1",
            "red owns no vertex, so the game is not finished",
        ),
        ("0,1,0,1,1,1", "blue owns no vertex, and had to claim one"),
        ("0,1,2,1,1", "has 6 entries here"),
        (
            "0,1,2,1,1,1 --variant fixed",
            "entry 0 (vertex 0) must be 1",
        ),
    ] {
        Desk::new()
            .run(&format!("tangled score --board k3 --state {flags}"))
            .exits(2)
            .says(message);
    }
}

#[test]
fn what_is_too_large_is_refused_and_what_is_doubtful_is_not_called() {
    let desk = Desk::new();
    desk.write(
        "path",
        (0..39)
            .map(|vertex| format!("{vertex} {}\n", vertex + 1))
            .collect::<String>(),
    );
    let state = format!("12{}{}", "0".repeat(38), "2".repeat(39));
    for command in [format!("score --state {state}"), "states".to_owned()] {
        desk.run(&format!("tangled {command} --board path"))
            .exits(2)
            .says("40 spins would need 9.0 TiB");
    }
    desk.run(&format!(
        "tangled score --board path --state {state} --adjudicator annealing"
    ))
    .exits(0);
    let forest = (0..54).filter(|vertex| ![1, 4, 8, 13, 19, 26, 34, 43, 53].contains(vertex));
    desk.write(
        "forest",
        forest
            .map(|vertex| format!("{vertex} {}\n", vertex + 1))
            .collect::<String>(),
    );
    assert_eq!(
        lines(&desk, "states --board forest --count --timeout 60")[0]["automorphisms"],
        512
    );
    desk.run("tangled states --board k4 --count --timeout 0")
        .exits(3);
    desk.run("tangled plot --board k3 --state 012232 --course --epsilon 1e308")
        .exits(2);
    desk.run("tangled solve --board petersen")
        .exits(2)
        .says("would need 30.2 GiB");
    desk.run("tangled plot --board prism")
        .exits(2)
        .says("49572 unique states");
    assert_eq!(
        desk.run("tangled solve --board moser --timeout 0 --json")
            .exits(3)
            .json()["winner"],
        Value::Null
    );
    let close = desk.run(
        "tangled score --board k3 --state 012232 --adjudicator annealing --epsilon 0.66 --json",
    );
    assert_eq!(
        close.exits(0).says("too near the draw threshold").json()["too_close"],
        true
    );
}

#[test]
fn plots_show_a_state_a_sheet_and_a_course() {
    let desk = Desk::new();
    desk.write("odd.dot", r#"graph { "<b>&" -- y -- z }"#);
    desk.run("tangled plot --board odd.dot --state 1,2,0,2,2")
        .exits(0)
        .says("a draw, score 0.000")
        .says("&lt;b&gt;&amp;");
    assert_eq!(
        desk.run("tangled plot --board k3")
            .exits(0)
            .out
            .matches("red wins")
            .count(),
        7
    );
    let course = desk
        .run("tangled plot --board odd.dot --state 1,2,0,2,3 --course")
        .exits(0);
    assert!(
        !course
            .says("Correlations")
            .says("Influences")
            .says("Score")
            .says("&lt;b&gt;&amp; (red)")
            .out
            .contains("<b>")
    );
}

#[test]
#[ignore = "needs dimod"]
fn peer_dimod_reads_our_problem_and_we_read_its_samples() {
    let desk = Desk::new();
    desk.follow("tangled");
    desk.write(
        "ring",
        (0..40)
            .map(|vertex| format!("{vertex} {}\n", (vertex + 1) % 40))
            .collect::<String>(),
    );
    let flags = format!(
        "--board ring --state 012{}{}",
        "0".repeat(37),
        "2231".repeat(10)
    );
    desk.run(&format!("tangled export {flags} -o problem.json"))
        .exits(0);
    let script = r#"
import dimod, json
model = dimod.BinaryQuadraticModel.from_serializable(json.load(open("problem.json")))
drawn = dimod.RandomSampler().sample(model, num_reads=50, seed=1)
rows = (drawn.record.sample[:, ::-1], list(drawn.variables)[::-1])
samples = dimod.SampleSet.from_samples_bqm(rows, model, sort_labels=False, num_occurrences=range(1, 51))
for name, form in [("spin", samples), ("binary", samples.change_vartype("BINARY", inplace=False))]:
    for packed in True, False:
        json.dump(form.to_serializable(pack_samples=packed), open(f"{name}-{packed}.json", "w"))
print(sum(n * (int(z[1]) - int(z[2])) * sum(map(int, z.values())) for z, n in samples.data(["sample", "num_occurrences"])) / 1275)
"#;
    desk.write("sample.py", script);
    let expected = desk
        .sh("python3 sample.py")
        .exits(0)
        .json()
        .as_f64()
        .unwrap();
    for name in ["spin-True", "spin-False", "binary-True", "binary-False"] {
        let run = desk
            .run(&format!(
                "tangled score {flags} --samples {name}.json --json"
            ))
            .exits(0);
        assert!(
            (run.json()["score"].as_f64().unwrap() - expected).abs() < 1e-8
                && !run.err.contains("energy"),
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_scores_winners_and_counts_match() {
    let desk = Desk::new();
    for board in ["k3", "p3", "diamond"] {
        let runs = [
            "--time 5",
            "--time 40",
            "--time 350",
            "--adjudicator annealing --reads 100000",
        ];
        let tables =
            runs.map(|flags| lines(&desk, &format!("states --board {board} --all {flags}")));
        for row in shared_table(&format!("tangled/{board}.tsv")) {
            let state: Value = serde_json::from_str(&format!("[{}]", row[0])).unwrap();
            let found = tables
                .each_ref()
                .map(|table| table.iter().find(|line| line["state"] == state).unwrap());
            for ((line, expected), within) in
                found.iter().zip(&row[2..]).zip([1e-3, 1e-5, 1e-5, 0.04])
            {
                assert!(
                    (line["score"].as_f64().unwrap() - expected.parse::<f64>().unwrap()).abs()
                        < within,
                    "{row:?} {line}"
                );
            }
            assert!(
                found[2..].iter().all(|line| line["winner"] == row[1]),
                "{row:?}"
            );
        }
    }
    for row in shared_table("tangled/counts.tsv") {
        for (variant, expected) in [("free", &row[2..4]), ("fixed", &row[4..6])] {
            let flags = format!("states --board {} --variant {variant}", row[0]);
            let counts = lines(&desk, &format!("{flags} --count")).remove(0);
            assert_eq!(
                ["terminal", "unique"].map(|name| counts[name].to_string()),
                expected,
                "{row:?}"
            );
            assert!(
                variant == "fixed" || counts["automorphisms"] == row[1].parse::<u64>().unwrap()
            );
            if counts["unique"].as_u64().unwrap() < 50_000 {
                let rows = lines(&desk, &format!("{flags} --time 1"));
                let terminal: u64 = rows.iter().map(|row| row["orbit"].as_u64().unwrap()).sum();
                assert_eq!([terminal.to_string(), rows.len().to_string()], expected);
            }
        }
    }
}

fn triangle() -> Board {
    Board::named("k3").unwrap()
}

#[test]
fn a_program_plays_a_game_out_and_scores_it() {
    let settings = ScoreSettings::default();
    let mut position = Position::start(&triangle(), Variant::Free);
    assert_eq!(position.to_move(), Some(Player::RED));
    assert!(position.play(Move::Paint(0, Colour::Unplayed)).is_err());
    assert!(position.play(Move::Claim(3)).is_err());
    assert!(tangled::score(&position, &settings).is_err());
    while !position.is_finished() {
        let solution = tangled::solve(&position, &settings).unwrap();
        let best = solution
            .moves
            .iter()
            .find(|(_, value)| *value == solution.value);
        position.play(best.unwrap().0).unwrap();
    }
    let verdict = tangled::score(&position, &settings).unwrap().verdict;
    assert_eq!(verdict.range.winner(), Some(Winner::Draw));
}

#[test]
fn a_program_lists_the_states_of_a_board_of_its_own() {
    let labels = ["a", "b", "c"].map(String::from).to_vec();
    assert!(Board::new("bad", labels.clone(), [[0, 3]]).is_err());
    let board = Board::new("mine", labels, [[1, 0], [2, 1], [0, 2], [0, 1]]).unwrap();
    assert_eq!(board.edges(), triangle().edges());
    let listing = tangled::list(&board, Variant::Free, &ListSettings::default()).unwrap();
    let orbits: Vec<usize> = listing.rows().map(|row| row.unwrap().orbit).collect();
    assert_eq!((orbits.len(), orbits.iter().sum()), (27, 162));
    assert_eq!(
        (listing.counts().unique, listing.counts().terminal),
        (27, 162)
    );
}

#[test]
fn a_program_exports_a_state_and_scores_its_samples() {
    let position = Position::parse(&triangle(), Variant::Free, "0,1,2,2,3,2").unwrap();
    let problem: Value = serde_json::from_str(&tangled::export(&position).unwrap()).unwrap();
    assert_eq!(problem["quadratic_biases"], json!([-1.0, 1.0, -1.0]));
    let samples = json!({
        "type": "SampleSet",
        "variable_type": "SPIN",
        "variable_labels": [0, 1, 2],
        "sample_data": {"data": [[3], [6], [7]]},
        "vectors": {"num_occurrences": {"data": [500, 300, 200]}},
    });
    let score = tangled::score_samples(&position, &samples.to_string(), None).unwrap();
    assert_eq!(score.verdict.to_string(), "red wins, score 1.000");
}

#[test]
fn the_shared_checker_confirms_that_red_can_draw_and_cannot_win() {
    let start = Position::start(&triangle(), Variant::Free);
    let settings = ScoreSettings::default();
    for (at_least, winner) in [(Winner::Draw, Player::RED), (Winner::Red, Player::BLUE)] {
        let question = Question::new(&start, at_least, !winner, &settings).unwrap();
        let strategy = rules::certify(&question, &settings.limits).unwrap();
        let checked = rules::check(&question, &strategy, &settings.limits);
        assert_eq!(checked.unwrap(), winner);
    }
}

#[test]
fn a_program_can_tell_bad_settings_from_limits() {
    let start = Position::start(&Board::named("moser").unwrap(), Variant::Free);
    let error = |change: fn(&mut ScoreSettings)| {
        let mut settings = ScoreSettings::default();
        change(&mut settings);
        tangled::solve(&start, &settings).unwrap_err()
    };
    let not_a_number = error(|settings| settings.epsilon = Some(f64::NAN));
    assert_eq!(not_a_number.kind(), ErrorKind::Settings);
    let too_large = error(|settings| settings.limits.memory = 1 << 20);
    assert_eq!(too_large.kind(), ErrorKind::Limit);
    assert_eq!(too_large.advice(), [Setting::Memory]);
    let hurried = error(|settings| settings.limits.time = Some(std::time::Duration::ZERO));
    assert_eq!(hurried.kind(), ErrorKind::Stopped(Stop::Time));
}
